"""Labels the boards of a Parquet data set on Dask.

    python label_parquet.py boards/ labelled/ --depth 8 --scheduler tcp://scheduler:8786

The input has the columns `mover` and `opponent`, as in `othello.arrays`. The output keeps every column and
the order of the rows, and adds `scores` and `exact`. Every worker must see both folders at the same paths.
A job that was stopped goes on from where it was.
"""

import argparse
import json
import os
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from distributed import Client, as_completed
from numpy.typing import NDArray

import othello

SIDES, LABELS = ("mover", "opponent"), ("scores", "exact")


class Part(NamedTuple):
    """Some rows of one row group: a task, and a file of the output."""

    group: ds.ParquetFileFragment
    schema: pa.Schema
    first: int
    rows: int


def open_boards(source: Path) -> ds.Dataset:
    boards = ds.dataset(source, partitioning="hive")
    # Left to itself, Arrow takes only the first file's columns.
    schema = pa.unify_schemas([boards.schema, *(file.physical_schema for file in boards.get_fragments())])
    for name in SIDES:
        if name not in schema.names or schema.field(name).type not in (pa.uint64(), pa.int64()):
            sys.exit(
                f"{source} needs a column {name} of uint64 or int64; it has:\n{schema.remove_metadata()}"
            )
    if set(LABELS) & set(schema.names):
        sys.exit(f"{source} has a column scores or exact already; drop or rename it")
    return boards.replace_schema(schema)


def split(boards: ds.Dataset, rows: int) -> Iterator[Part]:
    for file in boards.get_fragments():
        for group in file.split_by_row_group():
            for first in range(0, group.row_groups[0].num_rows, rows):
                yield Part(group, boards.schema, first, rows)


def bits(table: pa.Table, side: str) -> NDArray[np.uint64]:
    if table[side].null_count:
        raise ValueError(f"row {table[side].is_null().index(True)}: {side} is null")
    return np.asarray(table[side]).view(np.uint64)


def label(engine: othello.Engine, part: Part, depth: int, output: Path) -> None:
    table = part.group.to_table(part.schema).slice(part.first, part.rows)
    try:
        scores, exact = engine.label(np.column_stack([bits(table, side) for side in SIDES]), depth)
    except ValueError as error:
        error.add_note(
            f"counted from row {part.first} of group {part.group.row_groups[0].id} in {part.group.path}"
        )
        raise
    table = table.append_column("scores", pa.FixedSizeListArray.from_arrays(scores.ravel(), 65))
    write_whole(output, table.append_column("exact", pa.array(exact)))


def write_whole(path: Path, table: pa.Table) -> None:
    """A worker may die at any moment. Readers of Parquet pass over names that start with a dot."""
    draft = path.with_name(f".{uuid.uuid4()}")
    with draft.open("wb") as file:
        pq.write_table(table, file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def claim(folder: Path, job: object) -> None:
    """Keeps the parts of different jobs from being mixed."""
    folder.mkdir(parents=True, exist_ok=True)
    record, text = folder / "_job.json", json.dumps(job)
    if not any(folder.glob("*.parquet")):
        record.write_text(text)
    elif not record.exists() or record.read_text() != text:
        sys.exit(f"{folder} holds the output of other boards, options or weights; name an empty folder")


def run(client: Client, source: Path, folder: Path, depth: int, rows: int) -> None:
    boards = open_boards(source)
    files = {file: os.stat(file).st_mtime_ns for file in boards.files}
    claim(folder, {"version": othello.__version__, "depth": depth, "rows": rows, "files": files})
    outputs = {folder / f"part-{number:08}.parquet": part for number, part in enumerate(split(boards, rows))}
    # Dask gives each task one thread, and a search leaves the interpreter free for the others.
    engine = othello.Engine(threads=1, hash_mb=1)
    missing = {path: part for path, part in outputs.items() if not path.exists()}
    tasks = [client.submit(label, engine, part, depth, path) for path, part in missing.items()]
    print(f"{len(tasks)} of {len(outputs)} parts to do", flush=True)
    for task in as_completed(tasks):
        task.result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("source", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--depth", type=int, default=7)
    parser.add_argument("--rows", type=int, default=1024, help="in each task")
    parser.add_argument("--scheduler", help="its address; without one, workers start on this machine")
    options = parser.parse_args()
    source, folder = options.source.resolve(), options.folder.resolve()
    if options.rows < 1:
        parser.error("--rows must be at least 1")
    if folder.is_relative_to(source):
        parser.error("the output must not be inside the source")
    local = {} if options.scheduler else {"dashboard_address": None}
    with Client(options.scheduler, **local) as client:
        run(client, source, folder, options.depth, options.rows)
