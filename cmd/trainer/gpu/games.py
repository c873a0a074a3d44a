"""Makes labelled positions with games.cuh, and keeps the latest of them on the GPU."""

import random
import re
from pathlib import Path

import numpy as np
import torch

from kernels import DEVICE, HEADS, launch
from teacher import Teacher

# A batch is chunks of one head each, in about the shares that a search meets.
CHUNK_HEADS = [head for head, chunks in enumerate([1, 6, 10, 11, 11, 11, 9, 5]) for _ in range(chunks)]
OPENINGS, RANDOM_SHARE, GAME_WORDS = 1 << 19, 0.12, 128


def opening(fen: str, random_plies: int) -> list[int]:
    """Returns the words of an Opening."""
    if not (fields := re.match(r"\s*([pnbrqk1-8/]+)\s+([wb])\s+(-|[kqa-h]+)(\s|;|$)", fen, re.IGNORECASE)):
        raise ValueError("it must begin with the men, w or b, and the castling rights")
    ranks, castling = re.sub(r"\d", lambda gap: "." * int(gap[0]), fields[1]).split("/"), fields[3].strip("-")
    if fields[2] in "bB":
        squares, castling = "".join(ranks).swapcase(), castling.swapcase()
    else:
        squares = "".join(reversed(ranks))
    if list(map(len, ranks)) != [8] * 8 or squares.count("K") != 1 or squares.count("k") != 1 or squares.count(".") < 32:
        raise ValueError("it needs 8 ranks of 8 squares, a king for each side and at most 32 men")
    if "P" in (squares[:8] + squares[56:]).upper():
        raise ValueError("a pawn is on a back rank")
    words = [0] * 5
    for square, man in enumerate(squares):
        if man != ".":
            code = ".PNBRQK..pnbrqk".index(man)
            for plane in range(4):
                words[plane] |= (code >> plane & 1) << square
    for right in castling:
        rook, king, start = ("R", "K", 0) if right.isupper() else ("r", "k", 56)
        rank = squares[start : start + 8]
        file = {"k": rank.rfind(rook), "q": rank.find(rook)}.get(right.lower(), ord(right.lower()) - ord("a"))
        if rank[file] != rook or king not in rank:
            raise ValueError("a castling right lacks its king or its rook")
        words[4] |= 1 << start + file
    return [*words, random_plies]


def read_book(path: Path) -> np.ndarray:
    openings = []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig", errors="replace").splitlines(), 1):
        try:
            openings += [opening(line, 1)] if line.strip() else []
        except ValueError as error:
            raise ValueError(f"{path}:{number}: this is no position: {error}") from None
    if not openings:
        raise ValueError(f"{path} holds no positions")
    return np.array(openings, np.uint64)


def random_array() -> str:
    """Returns a back rank of Chess960."""
    while True:
        rank = "".join(random.sample("RNBQKBNR", 8))
        if (rank.index("B") + rank.rindex("B")) % 2 and rank.index("R") < rank.index("K") < rank.rindex("R"):
            return rank


def draw_openings(paths: list[Path]) -> torch.Tensor:
    """Gives each book an equal share, beside that of double Chess960."""
    books = {path: read_book(path) for path in set(paths)}
    fens = (f"{random_array().lower()}/pppppppp/8/8/8/8/PPPPPPPP/{random_array()} w KQkq" for _ in range(int(OPENINGS * RANDOM_SHARE)))
    parts = [np.array([opening(fen, 3) for fen in fens], np.uint64)]
    for path in paths:
        parts.append(np.resize(np.random.permutation(books[path]), ((OPENINGS - len(parts[0])) // len(paths), 6)))
    return torch.from_numpy(np.concatenate(parts).view(np.int64)).to(DEVICE)


def read_shard(path: Path, most: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the first boards and scores of a chess shard of version 1."""
    record = np.dtype([("occupied", "u1", 8), ("men", "u1", 16), ("score", "<i2"), ("result", "u1", 2)])
    with path.open("rb") as file:
        if file.read(16)[:12] != b"HTWSDATA\1\0\0\0":
            raise ValueError(f"{path} is not halftwist's training data for chess")
        records: np.ndarray = np.fromfile(file, np.dtype([("records", record, 512), ("checksum", "<u4")]))["records"].reshape(-1)[:most]
    occupied = np.unpackbits(records["occupied"], axis=1, bitorder="little")
    men = np.stack([records["men"] & 15, records["men"] >> 4], -1).reshape(-1, 32)
    squares = np.take_along_axis(men, occupied.cumsum(1, dtype=np.int8) - 1, 1) * occupied
    planes = np.packbits(np.stack([squares >> plane & 1 for plane in range(4)], 1), axis=2, bitorder="little")
    return torch.from_numpy(planes.view(np.int64)[..., 0].copy()).to(DEVICE), torch.from_numpy(records["score"].copy()).to(DEVICE)


class Pool:
    """Holds the latest positions of each head, from which batches are drawn at random."""

    def __init__(self, size: int) -> None:
        self.chunk_heads = torch.tensor(CHUNK_HEADS, device=DEVICE)
        self.sizes = self.chunk_heads.bincount() * (size // len(CHUNK_HEADS))
        self.starts, self.totals = self.sizes.cumsum(0) - self.sizes, self.sizes.new_zeros(HEADS)
        self.boards, self.scores = self.sizes.new_empty(size, 4), self.sizes.new_empty(size, dtype=torch.int16)

    def keep(self, boards: torch.Tensor, scores: torch.Tensor) -> None:
        kept = self.boards, self.scores, self.starts, self.sizes, self.totals
        launch("keepPositions", -(-len(boards) // 256), 256, boards, scores, len(boards), *kept)

    def draw(self, count: int) -> tuple[torch.Tensor, torch.Tensor]:
        heads = self.chunk_heads[:, None]
        lots = torch.randint(1 << 62, (len(heads), count // len(heads)), device=DEVICE)
        places = (self.starts[heads] + lots % self.totals.minimum(self.sizes)[heads]).flatten()
        return self.boards[places], self.scores[places]


class Games:
    def __init__(self, teacher: Teacher, openings: torch.Tensor, tries: int, count: int) -> None:
        self.teacher = teacher
        self.setting = openings, len(openings), tries, torch.zeros(3, 8, 64, 64, device=DEVICE)
        self.states, self.leaves = openings.new_zeros(count, GAME_WORDS), openings.new_empty(count, 4)
        self.states[:, 0] = torch.randint(1 << 62, (count,), device=DEVICE)
        self.scores = openings.new_zeros(count, dtype=torch.int16)

    def advance(self) -> tuple[torch.Tensor, torch.Tensor]:
        """Returns a new position from each game, and the scores."""
        launch("advanceGames", len(self.states) // 64, 64, self.states, self.leaves, self.scores, *self.setting)
        self.scores = self.teacher.score(self.leaves)
        return self.leaves, self.scores
