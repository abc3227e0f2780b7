"""The fuzzer. It caps its own memory and time, so it runs in a process of its own.

python -m tests.fuzz [KIND...] [--rounds 100] [--seed 0] [--everywhere 10] [--keep FOLDER]

Each round has the next seed, so `KIND --seed N --rounds 1` repeats one.
"""

import argparse
import os
import sys
import time
import traceback
from collections import Counter
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import httpx2
import pytest

from tests.fuzz import caps, entry_points, huge_inputs, positions, samples
from tests.serving import Server

KINDS = (*positions.KINDS, *samples.KINDS, *huge_inputs.KINDS)
FAULTS = (Exception, caps.OutOfTime, pytest.fail.Exception)


class Fuzzer:
    def __init__(self, stack, everywhere, keep):
        self.stack, self.everywhere, self.keep = stack, everywhere, keep
        self.failures = 0
        self.serving = cache(self._serve)

    def _serve(self):
        server = Server(Path(self.stack.enter_context(TemporaryDirectory())))
        self.stack.callback(server.kill)
        client = httpx2.Client(
            base_url=server.url, timeout=300, trust_env=False, cookies=server.cookies
        )
        return server, self.stack.enter_context(client)

    def run(self, kind, seeds):
        counts, times = Counter(), [0]
        for seed in seeds:
            start = time.process_time()
            try:
                counts.update(self._round(kind, seed))
            except FAULTS:
                self.failures += 1
                print(f"FAILED: {kind} --seed {seed} --rounds 1\n{traceback.format_exc(-6)}")
            times.append(time.process_time() - start)
        told = ", ".join(
            f"{counts[key]} {key}" for key in ("accepted", "refused", "at every entry point")
        )
        print(f"{kind}: {told}, {sum(times):.0f} s, {max(times):.1f} s at most", flush=True)

    def _round(self, kind, seed):
        if kind in positions.KINDS:
            with caps.time_capped():
                tried = positions.KINDS[kind](Random(f"{kind}/{seed}"))
                return ["accepted" if ok else "refused" for ok in tried]
        caps.allow(os.getpid(), 60)
        if kind in huge_inputs.KINDS:
            file = huge_inputs.HUGE_INPUTS[huge_inputs.KINDS[kind][seed]]()
        else:
            file = samples.spoilt_file(kind, seed)
        if self.keep:
            (self.keep / f"{kind}-{seed}-{file.name}").write_bytes(file.content)
        with TemporaryDirectory() as name:
            folder, random = Path(name), Random(seed)
            with caps.time_capped():
                accepted = entry_points.by_the_api(file, folder, random)
            outcome = "accepted" if accepted else "refused"
            if not self.everywhere or seed % self.everywhere:
                return [outcome]
            with caps.time_capped(3 * caps.SECONDS):  # four commands, or five
                entry_points.by_the_commands(file, folder, random, accepted)
        server, client = self.serving()
        caps.allow(server.process.pid, 2 * caps.SECONDS)
        try:
            entry_points.by_the_server(file, client, random, accepted)
        except httpx2.TransportError:
            self.serving.cache_clear()
            raise
        return [outcome, "at every entry point"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", help=f"by default, all: {', '.join(KINDS)}")
    parser.add_argument("--rounds", type=int, default=100, help="of each kind")
    parser.add_argument("--seed", type=int, default=0, help="that of the first round")
    parser.add_argument(
        "--everywhere",
        type=int,
        default=10,
        metavar="N",
        help="one file in N also goes to the commands and a server; with 0, none does",
    )
    parser.add_argument("--keep", type=Path, help="a folder for the files that it makes")
    given = parser.parse_args()
    if unknown := set(given.kinds) - set(KINDS):
        parser.error(f"no such kind: {', '.join(unknown)}")
    sys.stdout.reconfigure(errors="backslashreplace")
    caps.cap_memory()
    with ExitStack() as stack:
        fuzzer = Fuzzer(stack, given.everywhere, given.keep)
        for kind in given.kinds or KINDS:
            last = len(huge_inputs.KINDS[kind]) if kind in huge_inputs.KINDS else sys.maxsize
            fuzzer.run(kind, range(given.seed, min(given.seed + given.rounds, last)))
    print(f"{fuzzer.failures} failed")
    return 1 if fuzzer.failures else 0


if __name__ == "__main__":
    raise SystemExit(main())
