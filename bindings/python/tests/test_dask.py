"""The example, as a program, on workers that are processes of their own."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster

EXAMPLE = Path(__file__).parents[1] / "examples" / "label_parquet.py"
DEPTH = 4


@pytest.fixture
def cluster():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


@pytest.fixture
def job(cluster, tmp_path, games, engine):
    return Job(cluster, tmp_path, games[10:42].reshape(-1, 2), engine)


class Job:
    def __init__(self, cluster, folder, boards, engine):
        self.source, self.output, self.address = folder / "in", folder / "out", cluster.scheduler_address
        self.boards, self.engine = boards, engine
        self.source.mkdir()
        table = pa.table({"id": range(len(boards)), "mover": boards[:, 0], "opponent": boards[:, 1]})
        pq.write_table(table[:700], self.source / "a.parquet", row_group_size=300)
        pq.write_table(table[700:], self.source / "b.parquet")

    def start(self, depth=DEPTH):
        flags = ["--depth", str(depth), "--rows", "64", "--scheduler", self.address]
        command = [sys.executable, EXAMPLE, self.source, self.output, *flags]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def parts(self):
        return {path: path.stat().st_mtime_ns for path in self.output.glob("*.parquet")}

    def start_and_wait_for_a_part(self):
        process = self.start()
        while not self.parts():
            assert process.poll() is None, process.stdout.read()
            time.sleep(0.005)
        return process

    def assert_ends_as_one_process_would(self, process):
        report = process.communicate(timeout=300)[0]
        assert process.returncode == 0, report
        table, (scores, exact) = pq.read_table(self.output), self.engine.label(self.boards, DEPTH)
        assert table["id"].to_pylist() == list(range(len(self.boards)))
        np.testing.assert_equal(np.stack(table["scores"].to_numpy()), scores)
        np.testing.assert_equal(table["exact"].to_numpy(), exact)


def test_a_killed_worker_loses_no_row(job, cluster):
    process = job.start_and_wait_for_a_part()
    os.kill(cluster.workers[0].pid, signal.SIGKILL)
    done_by_then = len(job.parts())
    job.assert_ends_as_one_process_would(process)
    assert done_by_then < len(job.parts())


def test_a_job_that_is_started_again_keeps_its_parts(job):
    process = job.start_and_wait_for_a_part()
    process.kill()
    process.communicate()
    kept = job.parts()
    job.assert_ends_as_one_process_would(job.start())
    assert kept.items() < job.parts().items()
    assert "holds the output of other boards, options" in job.start(depth=DEPTH + 1).communicate()[0]


def test_files_may_differ_in_their_columns_and_sides_in_their_sign(job):
    sides = {"mover": job.boards[:1, 0].view(np.int64), "opponent": job.boards[:1, 1]}
    pq.write_table(pa.table(sides), job.source / "a.parquet")
    pq.write_table(pa.table({**sides, "extra": [7]}), job.source / "b.parquet")
    job.start().communicate()
    table = pq.read_table(job.output)
    assert table["extra"].to_pylist() == [None, 7]
    np.testing.assert_equal(table["scores"].to_numpy()[1], job.engine.label(job.boards[:1], DEPTH)[0][0])


def test_bad_boards_are_named_with_their_file(job):
    where = f"counted from row 0 of group 0 in {job.source}"
    for columns, *words in [
        ({"mover": [1, 3]}, "row 1: both sides have a disc on b1", where),
        ({"mover": [1, None]}, "row 1: mover is null", where),
        ({"mover": [1.0, 4.0]}, "needs a column mover of uint64 or int64"),
        ({"mover": [1, 4], "scores": [0, 0]}, "has a column scores or exact already"),
    ]:
        for name in "ab":
            pq.write_table(pa.table({**columns, "opponent": [2, 2]}), job.source / f"{name}.parquet")
        report = job.start().communicate()[0]
        assert all(part in report for part in words), report
