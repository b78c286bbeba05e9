"""Threads, pickles, other processes, progress and Ctrl-C."""

import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tablewalk as tw


def in_parallel(table):
    """Each of these uses the thread pool."""
    squares = np.array(table.nodes)
    return (
        table.distance(squares[:, None], squares),
        table.stats().diameter,
        tw.build(n=40, piece="king").distance("a1", "z1"),
    )


def test_threads_share_a_table(table, expected):
    with ThreadPoolExecutor(4) as pool:
        assert all((found == expected).all() for found, _, _ in pool.map(in_parallel, [table] * 8))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_take_a_table_after_threads_have_started(table, expected, method):
    ours = in_parallel(table)
    with multiprocessing.get_context(method).Pool(2) as pool:
        for found, *rest in pool.map_async(in_parallel, [table] * 2).get(timeout=120):
            assert (found == expected).all() and rest == list(ours[1:])


def test_a_table_with_a_file_pickles_as_its_path():
    pickled = pickle.dumps(tw.build(n=30, piece="knight", path="t.twk"))
    assert len(pickled) < 500 and pickle.loads(pickled).distance((0, 0), (1, 1)) == 4
    tw.build(n=30, piece="king", path="t.twk")
    with pytest.raises(tw.TableError, match="rebuilt"):
        pickle.loads(pickled)
    assert pickle.loads(pickle.dumps(tw.build(graph=[((1, 2), None)]))).path((1, 2), None) == [(1, 2), None]


def test_progress_ends_at_its_total(capsys):
    reports = []
    tw.build(n=20, piece="king", progress=lambda *report: reports.append(report))
    assert reports[-1] == (400**2, 400**2)
    tw.stats(n=20, progress=True)
    assert "100%" in capsys.readouterr().err


def test_ctrl_c_from_another_thread_stops_a_build_and_leaves_no_file(request):
    """That thread can only run while the build does not hold the interpreter's lock."""
    # The tests themselves may have been started with it ignored.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, earlier))
    has_begun, reports = threading.Event(), []
    threading.Thread(target=lambda: has_begun.wait(120) and signal.raise_signal(signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        tw.build(
            n=700, piece="knight", path="t.twk", progress=lambda *report: (reports.append(report), has_begun.set())
        )
    assert reports[-1][0] < reports[-1][1] and os.listdir() == []


def test_a_build_that_is_stopped_while_it_plans_makes_no_file(request):
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGALRM, earlier))
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        tw.build(n=700, moves="-1,0@3 0,1 1,0@-2 0,-1", path="t.twk")
    assert os.listdir() == [] and tw.build(n=8, piece="king").distance((0, 0), (7, 7)) == 7
