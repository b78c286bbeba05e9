"""Reads a table with the standard library alone, following docs/format.md.

    python examples/read_table.py TABLE < questions

Each question is a line `ROW,COL ROW,COL`, and each answer is printed as `tablewalk query --batch` does.
"""

import math
import re
import struct
import sys
import zlib
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

NONE = 0xFFFFFFFF
BLOCK = 16384
Square = tuple[int, int]


class Move(NamedTuple):
    name: str
    offset: Square
    cost: Fraction
    slides: bool


class Header:
    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0
        self.rows, self.cols, _wrap, _corners, self.has_terrain = self.take("IIBB?")
        self.entry_unit = Fraction(*self.take("qQ"))
        self.board_name, self.piece_name = self.string(), self.string()
        self.moves = [self.move() for _ in range(*self.take("Q"))]
        _fingerprint, self.tie_scale, _nodes, _components, _pairs, self.tiles, self.is_part = self.take("QqIIQI?")

    def take(self, form: str) -> tuple[Any, ...]:
        self.at += struct.calcsize("<" + form)
        return struct.unpack_from("<" + form, self.data, self.at - struct.calcsize("<" + form))

    def string(self) -> str:
        return str(self.take(f"{self.take('Q')[0]}s")[0], "utf-8")

    def move(self) -> Move:
        move = Move(self.string(), self.take("ii"), Fraction(*self.take("qQ")), *self.take("?"))
        self.take(f"{2 * self.take('Q')[0]}i")  # Blockers: the table has already obeyed them.
        return move


class Tile:
    def __init__(self, body: bytes, entry: int) -> None:
        fields = struct.unpack_from("<QqIIIIIIH7B", body, entry)
        self.body = body
        self.records, self.floor, self.first_node, self.places, self.first_target = fields[:5]
        level_patterns, parent_patterns, palette_length, self.lanes, self.encoding = fields[5:10]
        self.base_bits, self.id_bits, self.delta_bits, self.palette_bits = fields[10:14]
        self.parent_id_bits, self.parent_bits = fields[14:]
        self.codes = self.records + (self.places * (self.base_bits + self.id_bits) + 7) // 8
        self.palette = self.codes + (level_patterns * self.lanes * self.delta_bits + 7) // 8
        self.parent_ids = self.palette + (palette_length * self.palette_bits + 7) // 8
        self.parents = self.parent_ids + (self.places * self.parent_id_bits + 7) // 8
        self.lane_bytes = (parent_patterns + 7) // 8 * self.parent_bits

    def field(self, array: int, index: int, bits: int) -> int:
        start = array + index * bits // 8
        return int.from_bytes(self.body[start : start + 16], "little") >> (index * bits % 8) & ((1 << bits) - 1)

    def level(self, node: int, target: int) -> int | None:
        place, lane = node - self.first_node, target - self.first_node - self.first_target
        if not 0 <= place < self.places:
            return None
        level_id, base = divmod(self.field(self.records, place, self.base_bits + self.id_bits), 1 << self.base_bits)
        code = self.field(self.codes, level_id * self.lanes + lane, self.delta_bits)
        if code == (1 << self.delta_bits) - 1:
            return None
        return int(self.floor + base + (self.field(self.palette, code, self.palette_bits) if self.encoding else code))

    def parent(self, node: int, target: int) -> int:
        lane = target - self.first_node - self.first_target
        parent_id = self.field(self.parent_ids, node - self.first_node, self.parent_id_bits)
        return self.field(self.parents + lane * self.lane_bytes, parent_id, self.parent_bits)


class Table:
    def __init__(self, data: bytes) -> None:
        magic, version, header_length, body_length, checksum = struct.unpack_from("<8sIIQI", data)
        start = 28 + header_length
        self.body = data[start : start + body_length]
        blocks = (self.body[at : at + BLOCK + 8] for at in range(0, body_length, BLOCK))
        if (magic, version) != (b"\x89TWK\r\n\x1a\n", 1):
            raise ValueError("not a version 1 table")
        if zlib.crc32(data[:24] + data[28:start]) != checksum:
            raise ValueError("the header is damaged")
        if data[start + body_length :] != b"".join(struct.pack("<I", zlib.crc32(block)) for block in blocks):
            raise ValueError("the body is damaged")
        self.header = Header(data[28:start])
        if self.header.is_part:
            raise ValueError("this is one shard's part of a table")
        costs = [move.cost for move in self.header.moves]
        self.move_unit = Fraction(
            math.gcd(*(c.numerator for c in costs)) or 1, math.lcm(*(c.denominator for c in costs))
        )

    def on(self, square: Square, section: int, form: str) -> int:
        """A square's value in the section that starts `section` bytes a square into the body."""
        rows, cols = self.header.rows, self.header.cols
        at = section * rows * cols + struct.calcsize(form) * (square[0] * cols + square[1])
        return int(struct.unpack_from(form, self.body, at)[0])

    def answer(self, at: Square, goal: Square) -> tuple[Fraction, list[str]] | None:
        """The distance and the moves between two open squares, or None if there is no path."""
        header, target, index = self.header, self.on(goal, 0, "<I"), self.on(goal, 4, "<I")
        if index == NONE:
            return (Fraction(0), []) if at == goal else None
        tile = Tile(self.body, len(self.body) - 64 * (header.tiles - index))
        level = tile.level(self.on(at, 0, "<I"), target)
        if level is None:
            return None
        distance, names = level // header.tie_scale * self.move_unit * header.entry_unit, []
        while at != goal:
            move, hops = header.moves[tile.parent(self.on(at, 0, "<I"), target)], 0
            while True:
                at, hops = ((at[0] + move.offset[0]) % header.rows, (at[1] + move.offset[1]) % header.cols), hops + 1
                step = int(move.cost / self.move_unit) * (self.on(at, 8, "<q") if header.has_terrain else 1)
                step = step if header.tie_scale == 1 else step * header.tie_scale + 1
                if not move.slides or tile.level(self.on(at, 0, "<I"), target) == level - step:
                    break
            level -= step
            names.append(f"{move.name}{'x' * move.name[-1].isdigit()}{hops}" if move.slides else move.name)
        return distance, names


def printed(distance: Fraction) -> str:
    if distance.denominator == 1:
        return str(distance)
    return str(float(distance)) if 10**18 % distance.denominator == 0 else f"{float(distance):.6f}"


if __name__ == "__main__":
    table = Table(Path(sys.argv[1]).read_bytes())
    for line in sys.stdin:
        a, b, c, d = map(int, re.findall(r"\d+", line))
        found = table.answer((a, b), (c, d))
        print("Impossible" if found is None else " ".join([printed(found[0]), *found[1]]))
