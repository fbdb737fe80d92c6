"""What the schemas cannot see: whether the manifests and the Compose file agree with the program."""

import os
import re
import subprocess
from pathlib import Path

import yaml

DEPLOY = Path(__file__).parents[2] / "deploy"
COMPOSE = yaml.safe_load((DEPLOY / "compose.yaml").read_text())
COMPOSE_VARIABLES = COMPOSE["services"]["othello"]["environment"]
DEPLOYMENT = DEPLOY / "kubernetes/deployment.yaml"
POD = yaml.safe_load(DEPLOYMENT.read_text())["spec"]["template"]["spec"]
VARIABLES = {variable["name"]: variable["value"] for variable in POD["containers"][0]["env"]}


def test_the_program_reads_every_variable():
    usage = subprocess.check_output([os.environ["BINARY"], "--help"], text=True)
    assert [name for name in VARIABLES | COMPOSE_VARIABLES if f"{name}=" not in usage] == []


def test_a_pod_has_time_to_stop_before_it_is_killed():
    stopping_ms = int(VARIABLES["OTHELLO_DRAIN_MS"]) + int(VARIABLES["OTHELLO_GRACE_MS"])
    assert POD["terminationGracePeriodSeconds"] * 1000 > stopping_ms


def test_a_rollout_waits_for_the_longest_batch_of_the_image():
    [longest_ms] = re.findall(r"OTHELLO_MAX_BATCH_MS=(\d+)", (DEPLOY.parent / "Dockerfile").read_text())
    assert int(longest_ms) <= int(VARIABLES["OTHELLO_GRACE_MS"])


def published_on(**variables):
    command = [os.environ["COMPOSE"], "--file", DEPLOY / "compose.yaml", "config"]
    services = yaml.safe_load(subprocess.check_output(command, env=variables))["services"]
    return [port.get("host_ip") for service in services.values() for port in service.get("ports", [])]


def test_compose_listens_on_loopback_until_told_otherwise():
    assert published_on() == ["127.0.0.1"]
    assert published_on(PUBLISH_ON="0.0.0.0") == ["0.0.0.0"]


def test_the_parts_of_the_book_job_grow_and_merge(tmp_path):
    openings, job = yaml.safe_load_all((DEPLOY / "book/job.yaml").read_text())
    template = " ".join(job["spec"]["template"]["spec"]["containers"][0]["args"])
    for folder in ["/books/", "/openings/"]:
        template = template.replace(folder, f"{tmp_path}/")
    for index in range(job["spec"]["completions"]):
        (tmp_path / str(index)).write_text(openings["data"][str(index)])
        arguments = template.replace("$(INDEX)", str(index)).replace("10000", "1").split()
        subprocess.run([os.environ["BINARY"], *arguments, "--depth=2"], check=True)
    merge = [os.environ["BINARY"], "book", "merge", tmp_path / "all.book", *tmp_path.glob("part-*.book")]
    assert subprocess.check_output(merge, text=True).endswith("has 4 positions\n")
