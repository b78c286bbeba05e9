"""Two ways for a Python planner to use a table.

    python examples/planner.py tables/warehouse-grid4.twk

It needs NumPy, and tablewalk on the PATH.
"""

import json
import subprocess
import sys
import tempfile

import numpy as np


def goal_maps(table: str) -> None:
    """One array holds the exact distance from every square to each goal."""
    with tempfile.TemporaryDirectory() as folder:
        goals = ["--to", "2,0", "--to", "9,30"]
        subprocess.run(["tablewalk", "export", table, *goals, "-o", f"{folder}/goals.npy"], check=True)
        heuristic = np.load(f"{folder}/goals.npy", mmap_mode="r")
        print("from 0,15 the goals are", heuristic[:, 0, 15].tolist(), "moves away")


def conversation(table: str) -> None:
    """Each answer arrives as soon as its question is sent."""
    command = ["tablewalk", "query", table, "--batch", "-", "--format", "jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as oracle:
        assert oracle.stdin and oracle.stdout
        print("0,15 2,11", file=oracle.stdin, flush=True)
        print("the path to 2,11 is", " ".join(json.loads(oracle.stdout.readline())["moves"]))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    goal_maps(sys.argv[1])
    conversation(sys.argv[1])
