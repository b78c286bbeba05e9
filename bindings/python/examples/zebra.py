"""Plots how the zebra's distances grow with the board, into zebra.png."""

import matplotlib.pyplot as plt
import tablewalk as tw

sizes = range(10, 121, 10)
boards = tw.stats(n=sizes, piece="zebra", progress=True)

figure, (growth, shape) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
growth.plot(sizes, [board.diameter for board in boards], "o-", label="diameter")
growth.plot(sizes, [board.mean for board in boards], "o-", label="mean")
growth.set(xlabel="n", ylabel="moves", title="The zebra on an n x n board")
growth.legend()
for n, board in list(zip(sizes, boards, strict=True))[2::3]:
    shape.plot(board.distances / n, board.counts * n / board.reachable_pairs, label=f"n = {n}")
shape.set(xlabel="moves / n", ylabel="density", title="Scaled, the distributions meet")
shape.legend()
figure.savefig("zebra.png")
print(f"wrote zebra.png; the diameter at n = {sizes[-1]} is {boards[-1].diameter:.0f}")
