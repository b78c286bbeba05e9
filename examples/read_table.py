"""Reads a table of either version and either layout with the standard library alone, following docs/format.md.

    python examples/read_table.py TABLE < questions

A question is a line `[FLOOR,]ROW,COL [FLOOR,]ROW,COL`, with any heading after the start, or two names of nodes.
Each answer is printed as `tablewalk query --batch` does.
"""

import itertools
import math
import re
import shlex
import struct
import sys
import zlib
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

NONE = 0xFFFFFFFF
PAGE = 16384
STEPPED = 63
LEVELS, PARENTS = 0, 1
HEADINGS = "ESWN"


class Move(NamedTuple):
    name: str
    offset: tuple[int, int]
    cost: Fraction
    slides: bool
    climb: int = 0


class Values:
    """The values of a header, one after another."""

    def __init__(self, data: bytes) -> None:
        self.data, self.at = data, 0

    def take(self, form: str) -> tuple[Any, ...]:
        self.at += struct.calcsize("<" + form)
        return struct.unpack_from("<" + form, self.data, self.at - struct.calcsize("<" + form))

    def count(self) -> int:
        return int(self.take("Q")[0])

    def raw(self) -> bytes:
        return bytes(self.take(f"{self.count()}s")[0])

    def string(self) -> str:
        return self.raw().decode()

    def optional_list(self, form: str) -> list[int]:
        return list(self.take(f"{self.count()}{form}")) if self.take("?")[0] else []

    def move(self) -> Move:
        move = Move(self.string(), self.take("ii"), Fraction(*self.take("qQ")), self.take("?")[0])
        self.take(f"{2 * self.count()}i")  # Blockers: the table has already obeyed them.
        return move


def field(body: bytes, array: int, index: int, bits: int) -> int:
    start = array + index * bits // 8
    return int.from_bytes(body[start : start + 17], "little") >> (index * bits % 8) & ((1 << bits) - 1)


def record(body: bytes, array: int, index: int, widths: bytes) -> list[int]:
    """The fields of an entry, an item or a part. `widths` is its bytes, and then each field's bits."""
    whole, values = field(body, array, index, 8 * widths[0]), []
    for bits in widths[1:]:
        whole, value = divmod(whole, 1 << bits)
        values.append(value)
    return values


class Table:
    """What the versions share."""

    unit: Fraction
    tie_scale: int

    def __init__(self, body: bytes) -> None:
        self.body, self.poses, self.floors = body, 1, 0
        self.hex: int | None = None
        self.moves: list[Move] = []
        self.names: list[str] = []

    def read_board(self, header: Values) -> None:
        self.rows, self.cols, _wrap, _corners, self.has_terrain = header.take("IIBB?")
        self.entry_unit, _board_name, _piece_name = Fraction(*header.take("qQ")), header.string(), header.string()
        self.moves = [header.move() for _ in range(header.count())]
        self.turns = [0] * len(self.moves)

    def value(self, layer: int, label: int, pose: int, goal: int) -> int | None:
        raise NotImplementedError

    def column(self, name: str, index: int) -> int:
        raise NotImplementedError

    def answer(self, at: int, poses: list[int], goal: int) -> tuple[Fraction, list[str]] | None:
        """The distance and the moves from the best of some poses, or None if there is no path."""
        levels = {pose: level for pose in poses if (level := self.value(LEVELS, at, pose, goal)) is not None}
        if not levels:
            return None
        pose, names = min(levels, key=lambda pose: levels[pose] // self.tie_scale), []
        distance = levels[pose] // self.tie_scale * self.unit
        while at != goal or self.value(LEVELS, at, pose, goal):
            parent = self.value(PARENTS, at, pose, goal) or 0
            if parent < len(self.moves):
                at, name = self.make(self.moves[parent], at, pose, goal)
                pose = (pose + self.turns[parent]) % self.poses
            else:
                at = self.column("edge_ends", self.column("edge_starts", at) + parent - len(self.moves))
                name = self.names[at] if self.names else "to:" + ",".join(map(str, self.square(at)[not self.floors :]))
            names.append(name)
        return distance, names

    def square(self, label: int) -> tuple[int, int, int]:
        """Its floor, its row and its column."""
        row, col = divmod(label, self.cols)
        return *divmod(row, self.rows), col

    def hop(self, label: int, climb: int, down: int, right: int) -> int:
        floor, row, col = self.square(label)
        if self.hex in (0, 1):
            right += (row + down + self.hex) // 2 - (row + self.hex) // 2
        elif self.hex is not None:
            down += (col + right + self.hex) // 2 - (col + self.hex) // 2
        row = (floor + climb) * self.rows + (row + down) % self.rows
        return int(row * self.cols + (col + right) % self.cols)

    def make(self, move: Move, at: int, pose: int, goal: int) -> tuple[int, str]:
        """Where a move ends, and what it is called."""
        (down, right), level, hops = move.offset, self.value(LEVELS, at, pose, goal) or 0, 0
        for _ in range((pose + 1) % self.poses):
            down, right = right, -down
        while True:
            at, hops = self.hop(at, move.climb, down, right), hops + 1
            if not move.slides:
                return at, move.name
            step = move.cost * self.entry_unit / self.unit * (self.column("entries", at) if self.has_terrain else 1)
            if self.value(LEVELS, at, pose, goal) == level - step * self.tie_scale - (self.tie_scale > 1):
                return at, f"{move.name}{'x' * move.name[-1].isdigit()}{hops}"


class Version2(Table):
    def __init__(self, header: Values, body: bytes) -> None:
        super().__init__(body)
        kind, description = header.string(), Values(header.raw())
        _fingerprint, self.unit = header.take("Q"), Fraction(*header.take("qQ"))
        self.tie_scale, _sites, _components, _pairs, self.tiles, self.blocks, self.place_bits = header.take("qIIQIIB")
        self.first, self.stride, self.width, _length, self.address_bytes = header.take("IIIIB")
        self.sections, at = {}, 0
        for _ in range(header.count()):
            name = header.string()
            self.sections[name], at = at, at + header.count()
        if header.take("?")[0] or kind not in ("square", "pose", "hexagon", "floor", "node"):
            raise ValueError("this is one shard's part of a table, or a table of a newer kind")
        if kind == "node":
            _name, (nodes, _edges, counts_up) = description.string(), description.take("II?")
            first = description.take("I")[0] if counts_up else None
            self.names = [self.listed_name(node) if first is None else str(first + node) for node in range(nodes)]
        else:
            self.read_board(description)
        if kind == "pose":
            self.poses, self.turns = 4, list(description.take(f"{description.count()}b"))
        elif kind == "hexagon":
            (self.hex,) = description.take("B")
        elif kind == "floor":
            self.floors, has_hex = description.take("I?")
            self.rows //= self.floors
            self.hex = description.take("B")[0] if has_hex else None
            for index, climb in enumerate(description.optional_list("i")):
                self.moves[index] = self.moves[index]._replace(climb=climb)
            if turns := description.optional_list("b"):
                self.poses, self.turns = 4, turns

    def listed_name(self, node: int) -> str:
        start, end = self.column("name_starts", node), self.column("name_starts", node + 1)
        return bytes(self.column("name_bytes", at) for at in range(start, end)).decode()

    def column(self, name: str, index: int) -> int:
        _count, least, palette, bits = struct.unpack_from("<QqQQ", self.body, self.sections[name])
        code = field(self.body, self.sections[name] + 32 + 8 * palette, index, bits)
        in_palette = self.sections[name] + 32 + 8 * code
        return int(struct.unpack_from("<q", self.body, in_palette)[0] if palette else least + code)

    def block_and_place(self, label: int) -> tuple[int, int]:
        row, col = divmod(label - self.first, self.stride)
        address = field(self.body, 0, row * self.width + col, 8 * self.address_bytes)
        return divmod(address, int(1 << self.place_bits))

    def value(self, layer: int, label: int, pose: int, goal: int) -> int | None:
        body, (block, place), (goal_block, goal_place) = self.body, *map(self.block_and_place, (label, goal))
        tile = len(body) - 64 * (self.tiles - field(body, self.sections["blocks"], 2 * goal_block, 32))
        dictionary, own_start, _own_end, group_start, group_end, baseline = struct.unpack_from("<Q4Iq", body, tile)
        if not group_start <= block < group_end:
            return None
        entries, entry = struct.unpack_from("<Q4s", body, tile + 32 + 16 * layer)
        shapes, lists, rows, chunks, item, part = struct.unpack_from("<4Q2s3s", body, dictionary + 40 * layer)
        shape, items, base = record(body, entries, block - group_start, entry)
        cell, shape = place * self.poses + pose, shapes + shape
        if layer == LEVELS:
            offset, kind = divmod(field(body, shape + 2, cell, body[shape] + body[shape + 1]), 1 << body[shape])
        else:
            offset, kind = 0, body[shape + cell]
        (row,) = record(body, lists, items + kind, item)
        chunk, least = record(body, rows, row + goal_block - own_start, part)
        code = field(body, chunks + chunk + 1, goal_place, bits := body[chunks + chunk])
        if layer == PARENTS:
            return code
        return None if code == (1 << bits) - 1 else int(baseline + base + offset + least + code)


class Compact(Version2):
    """The compact layout of version 2. It opens every common tile, and asks afresh at each step."""

    def records(self, name: str, index: int, fields: int) -> list[int]:
        head = struct.unpack_from(f"<{2 * fields}q", self.body, self.sections[name])
        bit, values = 8 * (self.sections[name] + 16 * fields) + index * sum(head[1::2]), []
        for least, bits in zip(head[::2], head[1::2], strict=True):
            values.append(least + self.bits(bit, bits))
            bit += bits
        return values

    def bits(self, bit: int, count: int) -> int:
        return field(self.body, bit // 8, 0, bit % 8 + count) >> (bit % 8)

    def level_of(self, code: int, tie_bits: int) -> int:
        return code + ((code + (1 << tie_bits >> 1)) >> tie_bits) * (self.tie_scale - (1 << tie_bits))

    def chunk(self, at: int) -> list[int | None]:
        head = self.bits(8 * at, 16)
        bits, lanes, tie_bits = head % 64, 1 + (head >> 6) % 32, head >> 11
        if bits != STEPPED:
            codes = (field(self.body, at + 2, lane, bits) for lane in range(lanes))
            return [None if code == (1 << bits) - 1 else self.level_of(code, tie_bits) for code in codes]
        bits, choice_bits = self.body[at + 2], self.body[at + 3].bit_length()
        first = 8 * (at + 4) + (lanes - 1) * choice_bits
        levels = [self.level_of(self.bits(first, bits + 4), tie_bits)]
        for lane in range(lanes - 1):
            rise = self.bits(first + bits + 4 + field(self.body, at + 4, lane, choice_bits) * bits, bits)
            levels.append(levels[-1] + self.level_of(rise - (rise >> (bits - 1) << bits), tie_bits))
        return [*levels]

    def lanes(self, name: str, block: int, cell: int, tile: int) -> list[int | None]:
        base, shape, items = self.records(name, field(self.body, self.sections["blocks"], 2 * block, 32) + tile, 3)
        shape += self.sections["shapes"]
        last_class, offset_bits, tie_bits = self.body[shape : shape + 3]
        class_bits = last_class.bit_length()
        offset, kind = divmod(field(self.body, shape + 3, cell, class_bits + offset_bits), 1 << class_bits)
        chunk = self.chunk(
            self.sections["chunks"] + (self.records("lists", items + kind, 1)[0] if last_class else items)
        )
        return [None if lane is None else base + self.level_of(offset, tie_bits) + lane for lane in chunk]

    def common_tiles(self, one: int, other: int) -> int:
        region, start, end = 0, 0, self.blocks
        while True:
            middle, depth = struct.unpack_from("<II", self.body, self.sections["regions"] + 8 * region)
            if middle == end or (one < middle) != (other < middle):
                return int(depth)
            region, start, end = (
                (region + 1, start, middle) if one < middle else (region + 2 * (middle - start), middle, end)
            )

    def value(self, layer: int, label: int, pose: int, goal: int) -> int | None:
        (block, place), (goal_block, goal_place) = map(self.block_and_place, (label, goal))
        cell = place * self.poses + pose
        if layer == PARENTS:
            node = field(self.body, self.sections["blocks"], 2 * block + 1, 32) * self.poses + cell
            level = self.value(LEVELS, label, pose, goal) or 0
            for index in itertools.count(self.records("step_starts", node, 1)[0]):
                kind, shift, cost, _skips = self.records("steps", index, 4)
                if self.value(LEVELS, *divmod(label * self.poses + pose + shift, self.poses), goal) == level - cost:
                    return kind // 2
        from_hubs = "from_hubs" if "from_hubs" in self.sections else "to_hubs"
        sums = (
            to + rest
            for tile in range(self.common_tiles(block, goal_block))
            for to, rest in zip(
                self.lanes("to_hubs", block, cell, tile),
                self.lanes(from_hubs, goal_block, goal_place, tile),
                strict=True,
            )
            if to is not None and rest is not None
        )
        return min(sums, default=None)


class OldTile:
    """A tile of version 1."""

    def __init__(self, body: bytes, entry: int) -> None:
        fields = struct.unpack_from("<QqIIIIIIH7B", body, entry)
        self.body = body
        self.records, self.baseline, self.first_node, self.places, self.first_target = fields[:5]
        level_patterns, parent_patterns, palette_length, self.lanes, self.encoding = fields[5:10]
        self.base_bits, self.id_bits, self.delta_bits, self.palette_bits = fields[10:14]
        self.parent_id_bits, self.parent_bits = fields[14:]
        self.codes = self.records + (self.places * (self.base_bits + self.id_bits) + 7) // 8
        self.palette = self.codes + (level_patterns * self.lanes * self.delta_bits + 7) // 8
        self.parent_ids = self.palette + (palette_length * self.palette_bits + 7) // 8
        self.parents = self.parent_ids + (self.places * self.parent_id_bits + 7) // 8
        self.lane_bytes = (parent_patterns + 7) // 8 * self.parent_bits

    def level(self, node: int, target: int) -> int | None:
        place, lane = node - self.first_node, target - self.first_node - self.first_target
        if not 0 <= place < self.places:
            return None
        level_id, base = divmod(
            field(self.body, self.records, place, self.base_bits + self.id_bits), 1 << self.base_bits
        )
        code = field(self.body, self.codes, level_id * self.lanes + lane, self.delta_bits)
        if code == (1 << self.delta_bits) - 1:
            return None
        return int(
            self.baseline + base + (field(self.body, self.palette, code, self.palette_bits) if self.encoding else code)
        )

    def parent(self, node: int, target: int) -> int:
        lane = target - self.first_node - self.first_target
        parent_id = field(self.body, self.parent_ids, node - self.first_node, self.parent_id_bits)
        return field(self.body, self.parents + lane * self.lane_bytes, parent_id, self.parent_bits)


class Version1(Table):
    def __init__(self, header: Values, body: bytes) -> None:
        super().__init__(body)
        self.read_board(header)
        _fingerprint, self.tie_scale, _nodes, _components, _pairs, self.tiles, is_part = header.take("QqIIQI?")
        if is_part:
            raise ValueError("this is one shard's part of a table")
        numerators, denominators = zip(*(move.cost.as_integer_ratio() for move in self.moves), strict=True)
        self.unit = Fraction(math.gcd(*numerators) or 1, math.lcm(*denominators)) * self.entry_unit

    def column(self, name: str, index: int) -> int:
        return int(struct.unpack_from("<q", self.body, 8 * (self.rows * self.cols + index))[0])

    def value(self, layer: int, label: int, pose: int, goal: int) -> int | None:
        node, target, index = (field(self.body, 0, at, 32) for at in (label, goal, self.rows * self.cols + goal))
        if index == NONE:
            return 0 if label == goal else None
        tile = OldTile(self.body, len(self.body) - 64 * (self.tiles - index))
        return tile.level(node, target) if layer == LEVELS else tile.parent(node, target)


def read(data: bytes) -> Table:
    magic, version, header_length, body_length, checksum = struct.unpack_from("<8sIIQI", data)
    start = 28 + header_length
    body = data[start : start + body_length]
    pages = (body[at : at + PAGE + 8] for at in range(0, body_length, PAGE))
    if magic != b"\x89TWK\r\n\x1a\n" or version not in (1, 2):
        raise ValueError("not a table of version 1 or 2")
    if zlib.crc32(data[:24] + data[28:start]) != checksum:
        raise ValueError("the header is damaged")
    if data[start + body_length :] != b"".join(struct.pack("<I", zlib.crc32(page)) for page in pages):
        raise ValueError("the body is damaged")
    if version == 1:
        return Version1(Values(data[28:start]), body)
    table = Version2(Values(data[28:start]), body)
    return Compact(Values(data[28:start]), body) if "regions" in table.sections else table


def question(table: Table, line: str) -> tuple[int, list[int], int]:
    """The start's label, the poses that it may have, and the goal's label."""
    if table.names:
        start, goal = map(table.names.index, shlex.split(line))
        return start, [0], goal
    numbers = [int(digits) for digits in re.findall(r"\d+", line)]
    ends = (numbers[:3], numbers[3:]) if table.floors else ([0, *numbers[:2]], [0, *numbers[2:]])
    start, goal = ((floor * table.rows + row) * table.cols + col for floor, row, col in ends)
    poses = [HEADINGS.index(letter) % table.poses for letter in re.findall("[ESWN]", line.upper()) or "NESW"]
    return start, poses, goal


def printed(distance: Fraction, names: list[str]) -> str:
    words = [f'"{name}"' if " " in name else name for name in names]
    if distance.denominator == 1:
        return " ".join([str(distance), *words])
    return " ".join([str(float(distance)) if 10**18 % distance.denominator == 0 else f"{float(distance):.6f}", *words])


if __name__ == "__main__":
    table = read(Path(sys.argv[1]).read_bytes())
    for line in sys.stdin:
        found = table.answer(*question(table, line))
        print("Impossible" if found is None else printed(*found))
