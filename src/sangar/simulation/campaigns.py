"""Whole campaigns between bots: a batch of them, playing one, and the totals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import NamedTuple

from sangar import campaigns
from sangar.campaigns import Campaign, Fog, Progress
from sangar.campaigns.telling import Narrator
from sangar.core import Dice, InvalidFile, JsonObject, Match, Message, SangarError
from sangar.core.victory import DRAW
from sangar.files.document import Document
from sangar.files.spreadsheets import write_table
from sangar.files.user_text import quoted
from sangar.i18n import Wording
from sangar.interfaces.views import TextTable
from sangar.simulation import intervals
from sangar.simulation.batch import MOST_GAMES, MOST_ORDERS
from sangar.simulation.changes import changed_campaign
from sangar.simulation.exports import estimate_json
from sangar.simulation.intervals import Estimate
from sangar.simulation.single_game import player, playing, release


class CampaignResult(NamedTuple):
    variant: int
    seed: int
    result: str
    ending: int
    """Its index in the file."""
    points: dict[str, int]
    battles: dict[str, str]
    """The result of each, in the order fought."""
    failures: dict[str, int]
    seconds: float


class CampaignTask(NamedTuple):
    variant: int
    campaign: str
    bots: tuple[str, str]
    fog: Fog
    seed: int
    release: str

    def play(self) -> CampaignResult:
        """The campaign that `sangar play` gives for the same seed and bots."""
        with playing(self.release, self.seed):
            campaign, began = campaigns.campaign_from_text(self.campaign), perf_counter()
            progress, failures = Progress.of(campaign), dict.fromkeys(campaign.sides, 0)
            while progress.battle:
                progress = self._fight(progress, failures)
        assert progress.ending
        return CampaignResult(
            self.variant,
            self.seed,
            progress.ending.winner,
            campaign.file.endings.index(progress.ending),
            dict(progress.points),
            {record.battle: record.result for record in progress.fought},
            failures,
            perf_counter() - began,
        )

    def _fight(self, progress: Progress, failures: dict[str, int]) -> Progress:
        battle = progress.next_battle.id
        names = dict(zip(progress.campaign.sides, self.bots, strict=True))
        seeds = {side: f"{self.seed}/{battle}/{side}" for side in names}
        musters = {
            side: campaigns.bot_muster(progress, side, name, Random(seeds[side]))
            for side, name in names.items()
        }
        match = Match.begin(progress.game(musters, self.fog), Dice.seeded(self.seed, battle))
        bots = {side: player(name, seeds[side]) for side, name in names.items()}
        while (side := match.to_act) is not None:
            if match.log.number >= MOST_ORDERS:
                facts = {"seed": str(self.seed), "battle": battle, "most": MOST_ORDERS}
                raise SangarError(Message("campaign.sim.endless", facts))
            match.order(bots[side].decide(match))
            match.undoable, match.log.previous = (), None  # frees the earlier states
        for side, bot in bots.items():
            failures[side] += bot.failures
        return progress.after(progress.record_of(musters, match))


@dataclass(frozen=True)
class CampaignBatch:
    """Each variant is played once with each seed. The others are compared with the first."""

    variants: Sequence[tuple[str, Campaign]]
    """Each with the text of its changes."""
    bots: tuple[str, str]
    seeds: range
    fog: Fog = "advised"

    @classmethod
    def of(
        cls,
        document: Document,
        games: int,
        bots: tuple[str, str],
        seed: int = 0,
        changes: Sequence[str] = (),
        variants: Sequence[str] = (),
    ) -> "CampaignBatch":
        for name in bots:
            player(name, "")  # an unknown name is refused here, not in every worker
        first, label = campaigns.read_campaign(document), "; ".join(changes)
        if changes:
            first = changed_campaign(first, document.name, label)
        found = [(label, first)]
        for text in variants:
            name = f"{document.name} ({quoted(text)})"
            found.append((text, varied := changed_campaign(first, name, text)))
            if varied.document == first.document:
                raise InvalidFile.because(name, "sim.change.no-difference")
        return cls(found, bots, range(seed * MOST_GAMES, seed * MOST_GAMES + games))

    def __len__(self) -> int:
        return len(self.seeds) * len(self.variants)

    def tasks(self) -> Iterator[CampaignTask]:
        for seed in self.seeds:
            for number, (_, campaign) in enumerate(self.variants):
                yield CampaignTask(number, campaign.text, self.bots, self.fog, seed, release())


class CampaignTotals:
    def __init__(self, batch: CampaignBatch) -> None:
        self.batch = batch
        self.series: list[list[CampaignResult]] = [[] for _ in batch.variants]
        self.sides = batch.variants[0][1].sides

    def add(self, result: CampaignResult) -> None:
        self.series[result.variant].append(result)

    @property
    def complete(self) -> bool:
        return sum(map(len, self.series)) == len(self.batch)

    def as_json(self) -> JsonObject:
        first, *others = map(self._json, range(len(self.series)))
        for n, other in enumerate(others, 1):
            other["difference"] = {
                side: estimate_json(self._change(n, side)) for side in self.sides
            }
        seconds = round(sum(result.seconds for series in self.series for result in series), 4)
        return first | {"seconds": seconds, "complete": self.complete, "variants": others}

    def _json(self, variant: int) -> JsonObject:
        (label, campaign), series = self.batch.variants[variant], self.series[variant]
        ends, endings = Counter(r.result for r in series), Counter(r.ending for r in series)
        return {
            "changes": label,
            "bots": dict(zip(self.sides, self.batch.bots, strict=True)),
            "games": len(series),
            "wins": {side: ends[side] for side in self.sides},
            "draws": ends[DRAW],
            "failures": {side: sum(r.failures[side] for r in series) for side in self.sides},
            "shares": {
                result: estimate_json(intervals.share(ends[result], len(series)))
                for result in (*self.sides, DRAW)
            },
            "battles": {
                id: {
                    "games": counts.total(),
                    "wins": {side: counts[side] for side in self.sides},
                    "draws": counts[DRAW],
                }
                for id, counts in self._battles(variant).items()
            },
            "endings": [endings[n] for n in range(len(campaign.file.endings))],
            "comebacks": self._comebacks(variant)[0],
        }

    def as_csv(self, words: Wording) -> bytes:
        battles = list(dict.fromkeys(id for _, c in self.batch.variants for id in c.route.battles))
        points = [f"points_{side}" for side in self.sides]
        rows: list[list[str | int]] = [["changes", "seed", "result", *points, *battles]]
        for (label, _), series in zip(self.batch.variants, self.series, strict=True):
            for each in series:
                results = [each.battles.get(id, "") for id in battles]
                rows.append([label, each.seed, each.result, *each.points.values(), *results])
        return write_table("", rows, words, "csv")

    def tables(self, words: Wording) -> Iterator[TextTable]:
        for variant, (label, campaign) in enumerate(self.batch.variants):
            tell, series = Narrator(campaign, words), self.series[variant]
            results = (*self.sides, DRAW)
            names = [*map(tell.result, results)]
            rows = [
                [tell.name(campaign.route.battles[id].title), *(str(counts[r]) for r in results)]
                for id, counts in self._battles(variant).items()
            ]
            yield TextTable(label, [words("campaign.column.battle"), *names], rows)
            ends = Counter(each.result for each in series)
            rows = [
                [name, str(ends[r]), _percents(intervals.share(ends[r], len(series)), words)]
                for name, r in zip(names, results, strict=True)
            ]
            comebacks, behind = self._comebacks(variant)
            rows.append([words("campaign.sim.comebacks"), f"{comebacks} / {behind}", ""])
            if variant:
                change = _percents(self._change(variant, self.sides[0]), words)
                rows.append([tell.words("campaign.sim.change", side=self.sides[0]), "", change])
            header = [words(f"campaign.column.{key}") for key in ("result", "campaigns", "share")]
            yield TextTable("", header, rows)

    def _battles(self, variant: int) -> dict[str, Counter[str]]:
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for each in self.series[variant]:
            for id, result in each.battles.items():
                found[id][result] += 1
        return {id: found[id] for id in self.batch.variants[variant][1].route.battles}

    def _comebacks(self, variant: int) -> tuple[int, int]:
        """Of the campaigns whose first battle had a loser: those that it won, and them all."""
        firsts = [(next(iter(r.battles.values())), r.result) for r in self.series[variant]]
        decided = [(first, last) for first, last in firsts if first != DRAW]
        return sum(last not in (first, DRAW) for first, last in decided), len(decided)

    def _change(self, variant: int, side: str) -> Estimate:
        def points(each: CampaignResult) -> float:
            return 0.5 if each.result == DRAW else float(each.result == side)

        pairs = zip(self.series[0], self.series[variant], strict=False)
        return intervals.change_of_share([points(now) - points(was) for was, now in pairs])


def _percents(estimate: Estimate, words: Wording) -> str:
    value, low, high = (words.number(100 * (each or 0), 0) for each in estimate)
    return words("campaign.sim.interval", value=value, low=low, high=high)
