"""Times all-pairs shortest paths, and harmonic centrality, in other libraries beside tablewalk, on one board.

    pip install numpy scipy rustworkx networkit igraph
    python benches/peers.py --piece knight -n 100
    python benches/peers.py --piece grid4 --map den520d.map --centrality

The arguments are tablewalk's rule flags, for a piece whose moves are reversible and cost 1. Times
are processor seconds. A peer's time leaves out making its graph; tablewalk's is the whole process,
writing included. `--centrality` leaves out the all-pairs peers, whose matrices
take up to 12 bytes a pair of memory.
"""

import csv
import importlib
import json
import math
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

BINARY = os.environ.get("TABLEWALK", str(Path(__file__).parent.parent / "target/release/tablewalk"))

Edges = list[tuple[int, int]]
# A peer takes the graph, and gives a call that does the work and returns a figure for one node:
# its distance from node 0, or its centrality.
Peer = Callable[[int, Edges], Callable[[int], float]]


def tablewalk(*arguments: str, feed: str = "") -> str:
    return subprocess.run([BINARY, *arguments], input=feed, capture_output=True, text=True, check=True).stdout


def graph_of(table: str) -> tuple[list[tuple[int, int]], Edges]:
    """The open squares, and the pairs of them that the table says are one move apart."""
    info = json.loads(tablewalk("info", table, "--format", "json"))
    rows = [line.split() for line in tablewalk("show", table).splitlines()]
    squares = [(row, col) for row, cells in enumerate(rows) for col, cell in enumerate(cells) if cell != "#"]
    index = {square: number for number, square in enumerate(squares)}
    offsets = [move["offset"] for move in info["moves"]]
    pairs = [((r, c), (r + dr, c + dc)) for r, c in squares for dr, dc in offsets if (r + dr, c + dc) in index]
    questions = "".join(f"{a[0]} {a[1]} {b[0]} {b[1]}\n" for a, b in pairs)
    distances = tablewalk("query", table, "--batch", "-", "--distance-only", feed=questions).split()
    return squares, [(index[a], index[b]) for (a, b), d in zip(pairs, distances, strict=True) if d == "1" and a < b]


def scipy_peer(nodes: int, edges: Edges) -> Callable[[int], float]:
    sparse = importlib.import_module("scipy.sparse")
    graph = sparse.csr_matrix(([1.0] * len(edges), tuple(zip(*edges, strict=True))), shape=(nodes, nodes))
    options = {"method": "D", "directed": False, "unweighted": True, "return_predecessors": True}
    return lambda goal: float(sparse.csgraph.shortest_path(graph, **options)[0][0, goal])


def rustworkx_peer(nodes: int, edges: Edges) -> Callable[[int], float]:
    rustworkx = importlib.import_module("rustworkx")
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from_no_data(edges)
    return lambda goal: float(rustworkx.distance_matrix(graph)[0, goal])


def networkit_peer(nodes: int, edges: Edges) -> Callable[[int], float]:
    networkit = importlib.import_module("networkit")
    graph = networkit.Graph(nodes)
    for a, b in edges:
        graph.addEdge(a, b)
    return lambda goal: float(networkit.distance.APSP(graph).run().getDistance(0, goal))


def igraph_centrality(nodes: int, edges: Edges) -> Callable[[int], float]:
    graph = importlib.import_module("igraph").Graph(nodes, edges)
    return lambda node: float(graph.harmonic_centrality(normalized=False)[node])


def networkit_centrality(nodes: int, edges: Edges) -> Callable[[int], float]:
    networkit = importlib.import_module("networkit")
    graph = networkit.Graph(nodes)
    for a, b in edges:
        graph.addEdge(a, b)
    return lambda node: float(networkit.centrality.HarmonicCloseness(graph, normalized=False).run().score(node))


CENTRALITY_PEERS: dict[str, Peer] = {"igraph": igraph_centrality, "networkit": networkit_centrality}

PEERS: dict[str, tuple[Peer, int, str]] = {
    "scipy": (scipy_peer, 12, "distances and paths"),
    "rustworkx": (rustworkx_peer, 8, "distances"),
    "networkit": (networkit_peer, 8, "distances"),
}


def timed(*arguments: str) -> tuple[float, str]:
    """The command's processor time, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = tablewalk(*arguments)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed


def compare_centrality(rules: list[str], nodes: int, edges: Edges) -> None:
    ours, rows = timed("measures", *rules)
    harmonic = float(next(csv.DictReader(rows.splitlines()))["harmonic"])
    print(f"{'tablewalk':10} {ours:8.2f} s  all measures")
    for name, peer in CENTRALITY_PEERS.items():
        run = peer(nodes, edges)
        started = time.process_time()
        found = run(0)
        seconds = time.process_time() - started
        if not math.isclose(found, harmonic):
            sys.exit(f"{name} says {found} where tablewalk says {harmonic}; use a piece of reversible unit leaps")
        print(f"{name:10} {seconds:8.2f} s  harmonic centrality, {seconds / ours:.0f}x the time")


def main() -> None:
    rules = [word for word in sys.argv[1:] if word != "--centrality"]
    with tempfile.TemporaryDirectory() as folder:
        table = f"{folder}/t.twk"
        ours, _ = timed("build", *rules, "-o", table)
        print(f"{'tablewalk':10} {ours:8.2f} s {Path(table).stat().st_size / 1e6:8.1f} MB  distances and paths")
        squares, edges = graph_of(table)
        from_first = tablewalk("show", table, "--from", "{},{}".format(*squares[0])).split()
    distance, goal = max(
        (int(cell), node) for node, cell in enumerate(c for c in from_first if c != "#") if cell != "-"
    )
    for name, (peer, bytes_a_pair, holds) in () if "--centrality" in sys.argv else PEERS.items():
        run = peer(len(squares), edges)
        started = time.process_time()
        found = run(goal)
        seconds = time.process_time() - started
        if found != distance:
            sys.exit(f"{name} says {found} where tablewalk says {distance}; use a piece of reversible unit leaps")
        megabytes = bytes_a_pair * len(squares) ** 2 / 1e6
        print(f"{name:10} {seconds:8.2f} s {megabytes:8.1f} MB  {holds}, {seconds / ours:.0f}x the time")
    compare_centrality(rules, len(squares), edges)


if __name__ == "__main__":
    main()
