"""A real nginx with TLS in front of a real Sangar, on loopback, set up as the manual says."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.serving import Server, unused_port

MANUAL = Path(__file__).parents[1] / "docs" / "hosting.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Proxy(NamedTuple):
    url: str
    certificate: Path
    server: Server


@contextmanager
def behind_nginx(folder):
    nginx = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    if not (nginx and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs nginx and openssl.")
    port = unused_port()
    url = f"https://127.0.0.1:{port}"
    _make_certificate(folder)
    server = Server(folder, hosted=True, address=url)
    (folder / "nginx.conf").write_text(_configuration(folder, port, server.port))
    process = subprocess.Popen([nginx, "-e", "stderr", "-c", str(folder / "nginx.conf")])
    try:
        _wait_for(process, port)
        yield Proxy(url, folder / "fullchain.pem", server)
    finally:
        process.terminate()
        process.wait()
        server.kill()


def _make_certificate(folder):
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
    subject = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    command = f"openssl req -x509 -days 1 {key} {subject} -out fullchain.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)


def _configuration(folder, port, upstream):
    """The manual's, with only its ports, name and folder changed."""
    [site] = re.findall(r"(?s)```nginx\n(.*?)```", MANUAL.read_text("utf-8"))
    for old, new in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "sangar.example.org": "127.0.0.1",
        "/etc/ssl/sangar": folder.as_posix(),
        "127.0.0.1:1916": f"127.0.0.1:{upstream}",
    }.items():
        assert old in site
        site = site.replace(old, new)
    paths = " ".join(f"{kind}_temp_path {folder / kind};" for kind in TEMPORARY)
    return (
        f"daemon off; master_process off; pid {folder / 'nginx.pid'}; events {{}}\n"
        f"http {{ access_log {folder / 'access.log'}; {paths}\n{site}}}"
    )


def _wait_for(process, port):
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise AssertionError("nginx did not start")
