"""Sends the nearest free robot to each order in a warehouse, and prints the first few routes."""

import numpy as np
import tablewalk as tw

ROBOTS, ORDERS = 40, 1000

rows, cols = np.indices((40, 90))
shelves = (rows % 4 >= 2) & (cols % 12 >= 4) & (rows < 36) & (cols < 84)
# East, south, west, north and a turn. Aisles run east and west in turn, and the wrong way costs three times as much.
weights = np.ones((*shelves.shape, 5))
weights[rows % 2 == 0, 2] = weights[rows % 2 == 1, 0] = 3
table = tw.build(walls=shelves, piece="robot", weights=weights)
print(table)

random, floor = np.random.default_rng(1), np.argwhere(~shelves)
poses = np.column_stack([random.choice(floor, ROBOTS, replace=False), random.integers(4, size=ROBOTS)])
free_at = np.zeros(ROBOTS)
for number, order in enumerate(random.choice(floor, ORDERS)):
    # One call asks about every robot.
    arrivals = np.maximum(free_at, number) + table.distance(poses, order)
    robot = arrivals.argmin()
    path, moves = table.path(poses[robot], order), table.moves(poses[robot], order)
    assert path is not None and moves is not None, "every aisle can be reached"
    if number < 3:
        print(f"robot {robot} from {path[0]} to {path[-1]}: {' '.join(moves)}")
    row, col, heading = path[-1]
    poses[robot], free_at[robot] = (row, col, "ESWN".index(heading)), arrivals[robot]
print(f"{ORDERS} orders served by time {free_at.max():.0f}")
