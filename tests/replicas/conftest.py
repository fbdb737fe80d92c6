"""deploy/nginx.conf over two real replicas, with only its addresses and paths changed."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

import httpx
import pytest

NGINX_CONF = Path(__file__).parents[2] / "deploy/nginx.conf"


class Replica:
    def __init__(self):
        self.address = "127.0.0.1:0"
        self.start()

    def start(self):
        # A short grace period, so that a test need not wait long for a search to be cut short.
        flags = f"--listen {self.address} --threads 1 --hash-mb 16 --grace-ms 300 --log-level warn"
        self.process = subprocess.Popen([os.environ["BINARY"], *flags.split()], stdout=subprocess.PIPE)
        with self.process.stdout as output:
            self.address = output.readline().decode().split("http://")[1].strip()

    def stop(self):
        self.process.terminate()
        assert self.process.wait(timeout=10) == 0

    def metric(self, name):
        """The sum, since this replica last started, of the series that begin with `name`."""
        lines = httpx.get(f"http://{self.address}/metrics", trust_env=False).text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))


class Proxy:
    def __init__(self, port):
        self.port = port

    def client(self, number=1):
        """Each number is a loopback address of its own, and so a different client to nginx."""
        transport = httpx.HTTPTransport(local_address=f"127.0.0.{number}", verify=False)
        return httpx.Client(base_url=f"http://127.0.0.1:{self.port}", transport=transport, timeout=20)

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    @staticmethod
    def wait_until(condition):
        deadline = time.monotonic() + 10
        while not condition():
            assert time.monotonic() < deadline, "waited for 10 s"
            time.sleep(0.02)


@pytest.fixture
def replicas():
    pair = [Replica(), Replica()]
    yield pair
    for replica in pair:
        replica.process.kill()
        replica.process.wait()


@pytest.fixture
def proxy(replicas, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        proxy = Proxy(free.getsockname()[1])

    def both_replicas(line):
        return "".join(line[0].replace("othello:8080", replica.address) for replica in replicas)

    text = NGINX_CONF.read_text()
    for pattern, replacement in [
        ("/tmp/", f"{tmp_path}/"),
        ("/dev/stdout", f"{tmp_path}/access.log"),
        ("listen 8080", f"listen 127.0.0.1:{proxy.port}"),
        ("server othello:8080.*;", both_replicas),
    ]:
        text, count = re.subn(pattern, replacement, text)
        assert count, f"nginx.conf has no {pattern}"
    (tmp_path / "nginx.conf").write_text(text)

    # Under root the workers would become `nobody`, who cannot enter the temporary folder.
    directives = "daemon off;" + (" user root;" if os.geteuid() == 0 else "")
    with subprocess.Popen(["nginx", "-c", tmp_path / "nginx.conf", "-g", directives]) as nginx:
        try:
            proxy.wait_until(proxy.is_listening)
            yield proxy
        finally:
            nginx.terminate()
