"""Reads and writes network files of version 3, as docs/formats.md lays them out."""

import zlib
from pathlib import Path

import numpy as np
import torch

from kernels import HEADS
from student import COMMON_ROWS, FIRST_UNIT, INPUT_UNIT, LATER_UNIT, LAYER_UNITS, ZONE_ROWS, Student

MAGIC, VERSION, FEATURE_SET = b"HTWSNNUE", 3, b"chess-threats"
FIRST_SUM_UNIT = 128 * FIRST_UNIT
LATER_SUM_UNIT = FIRST_SUM_UNIT * LATER_UNIT
HEADER = np.dtype([("magic", "S8"), ("version", "<u4"), ("width", "<u4"), ("zones", "u1", 32), ("biases", "<i4", HEADS),
                   ("name", "S28"), ("rows", "<u2", 2)])  # fmt: skip


def layout(width: int, zone_count: int) -> np.dtype:
    n = LAYER_UNITS
    later = [("first_biases", "<i4", n), ("second_biases", "<i4", n), ("second", "<i2", (n, n, 2)), ("last", "<i2", 4 * n)]
    return np.dtype([("header", HEADER), ("zoned", "<i2", (zone_count * ZONE_ROWS, 2, width // 2)), ("common", "i1", (COMMON_ROWS, 2, width // 2)),
                     ("first", "i1", (HEADS, width // 4, n, 4)), ("later", later, HEADS)])  # fmt: skip


def places(file: np.ndarray, rows: torch.Tensor, student: Student) -> list[tuple[np.ndarray, torch.Tensor, int]]:
    """Pairs each part of a file with a view of the same weights in a student, and gives its unit."""
    pairs, later = rows.unflatten(1, (-1, 2)).mT, file["later"]
    return [
        (file["zoned"], pairs[:-COMMON_ROWS], INPUT_UNIT),
        (file["common"], pairs[-COMMON_ROWS:], INPUT_UNIT),
        (file["first"], student.first[:, :-1].unflatten(1, (-1, 4)).mT, FIRST_UNIT),
        (later["first_biases"], student.first[:, -1], FIRST_SUM_UNIT),
        (later["second"], student.second[:, :-1].unflatten(1, (-1, 2)).mT, LATER_UNIT),
        (later["second_biases"], student.second[:, -1], LATER_SUM_UNIT),
        (later["last"], student.last[:, :-1, 0], LATER_UNIT),
        (file["header"]["biases"], student.last[:, -1, 0], LATER_SUM_UNIT),
    ]


@torch.no_grad()
def write(student: Student, path: Path) -> None:
    """The file appears whole or not at all."""
    width, zones = student.shared.shape[1], student.zones.tolist()
    file = np.zeros((), layout(width, max(zones) + 1))
    file["header"] = (MAGIC, VERSION, width, zones, 0, FEATURE_SET, (ZONE_ROWS, COMMON_ROWS))
    for stored, weights, unit in places(file, student.rows(), student):
        stored[...] = (weights * unit).round().int().cpu().numpy()
    data, draft = file.tobytes(), path.with_name(path.name + ".part")
    draft.write_bytes(data + zlib.crc32(data).to_bytes(4, "little"))
    draft.replace(path)


@torch.no_grad()
def read(path: Path) -> Student:
    data = path.read_bytes()
    if len(data) < HEADER.itemsize or zlib.crc32(data[:-4]).to_bytes(4, "little") != data[-4:]:
        raise ValueError(f"{path} is damaged, or is no halftwist network")
    header: np.ndarray = np.frombuffer(data, HEADER, 1).reshape(())
    if (header["magic"], header["version"], header["name"]) != (MAGIC, VERSION, FEATURE_SET):
        raise ValueError(f"{path} is no network with chess-threats and layered heads")
    width, zones = int(header["width"]), header["zones"].tolist()
    student = Student(width, zones)
    rows = student.rows()
    for stored, weights, unit in places(np.frombuffer(data, layout(width, max(zones) + 1), 1).reshape(()), rows, student):
        weights.copy_(torch.from_numpy(stored / unit))
    zoned = rows[:-COMMON_ROWS].view(-1, ZONE_ROWS, width)
    student.shared.copy_((zoned.amax(0) + zoned.amin(0)) / 2)
    student.zoned.copy_((zoned - student.shared).flatten(0, 1))
    student.common.copy_(rows[-COMMON_ROWS:])
    return student
