"""Our network with layered heads, as PyTorch trains it. The forward pass rounds as the engine will."""

import itertools
from typing import Any

import torch

from games import CHUNK_HEADS
from kernels import DEVICE, HEADS, launch

ZONE_ROWS, THREAT_ROWS, COMMON_ROWS, LAYER_UNITS = 768, 8960, 10448, 32
# These are student.cuh's.
CHUNK_VIEWS, GATHER_USES, MOST_ROWS = 16384, 128, 192
INPUT_UNIT, FIRST_UNIT, LATER_UNIT = 255, 64, 1024


def number_pairs() -> torch.Tensor:
    rows, count = [[0] * 128 for _ in range(128)], itertools.count(THREAT_ROWS)
    pawns = [pawn for pawn in range(128) if 8 <= pawn % 64 < 56]
    for a, b in itertools.product(pawns, pawns):
        if b < a and abs(a % 8 - b % 8) <= 1 and a % 64 != b % 64:
            rows[a][b] = rows[b][a] = next(count)
    return torch.tensor(rows, dtype=torch.int32, device=DEVICE)


class InputLayer(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: torch.Tensor, boards: torch.Tensor, zones: torch.Tensor, pair_rows: torch.Tensor) -> torch.Tensor:
        (row_count, width), views = rows.shape, 2 * len(boards)
        rounded, products = zones.new_empty(row_count, width // 2), rows.new_empty(len(boards), width)
        ctx.shape, ctx.pairs, ctx.lists = rows.shape, zones.new_empty(views, width // 2), zones.new_empty(views, 1 + MOST_ROWS // 2)
        ctx.counts = zones.new_zeros(-(-views // CHUNK_VIEWS) * row_count)
        launch("roundWeights", rounded.numel() // 256, 256, rows, rounded)
        layout = width, zones, pair_rows, row_count - COMMON_ROWS, row_count
        launch("sumRows", len(boards), max(width // 4, 128), boards, rounded, *layout, products, ctx.pairs, ctx.lists, ctx.counts)
        return products

    @staticmethod
    def backward(ctx: Any, *slopes: torch.Tensor) -> tuple[torch.Tensor, None, None, None]:
        (row_count, width), views = ctx.shape, len(ctx.lists)
        ends, gradients = ctx.counts.cumsum(0, dtype=torch.int32), slopes[0].new_zeros(ctx.shape)
        uses = ends.new_empty(views * MOST_ROWS, 2)
        launch("sortUses", views // 8, 256, ctx.lists, row_count, ends - ctx.counts, uses)
        launch("findSlopes", ctx.pairs.numel() // 256, 256, slopes[0].contiguous(), ctx.pairs)
        launch("gatherSlopes", len(uses) // GATHER_USES, width // 8, uses, ends[-1:], ctx.pairs, gradients)
        return gradients, None, None, None


def activate(sums: torch.Tensor) -> torch.Tensor:
    """Gives each unit two outputs: its sum and its square, both clamped to 0..1."""
    clamped = sums.clamp(-1, 1)
    return torch.stack([clamped.relu(), clamped.square()], -1).flatten(-2)


class Student:
    """Each head's layers have a row for each input, and then one of biases."""

    def __init__(self, width: int, zones: list[int]) -> None:
        def noise(deviation: float, *shape: int) -> torch.Tensor:
            return torch.randn(shape, device=DEVICE) * deviation

        def layer(deviation: float, inputs: int, outputs: int) -> torch.Tensor:
            return noise(deviation, inputs + 1, outputs).repeat(HEADS, 1, 1)

        self.zones, self.pair_rows = torch.tensor(zones, dtype=torch.int32, device=DEVICE), number_pairs()
        self.chunk_heads = torch.tensor(CHUNK_HEADS, device=DEVICE)
        # What all zones have in common is learnt once.
        self.shared, self.zoned = noise(0.05, ZONE_ROWS, width), noise(0, (max(zones) + 1) * ZONE_ROWS, width)
        self.common = noise(0, COMMON_ROWS, width)
        # The viewer's own king is always there, so its rows serve as a bias.
        self.shared[320:384] += 0.15
        self.first = layer(2 / width**0.5, width, LAYER_UNITS)
        self.second, self.last = layer(0.15, 2 * LAYER_UNITS, LAYER_UNITS), layer(0.1, 4 * LAYER_UNITS, 1)
        for weights in self.shared, self.zoned, self.common, self.first, self.second, self.last:
            weights.requires_grad_()

    def rows(self) -> torch.Tensor:
        return torch.cat([(self.zoned.view(-1, *self.shared.shape) + self.shared).flatten(0, 1), self.common])

    def products(self, boards: torch.Tensor) -> torch.Tensor:
        return InputLayer.apply(self.rows(), boards, self.zones, self.pair_rows)

    def apply(self, layer: torch.Tensor, inputs: torch.Tensor) -> torch.Tensor:
        chosen = layer.index_select(0, self.chunk_heads)
        return torch.baddbmm(chosen[:, -1:], inputs, chosen[:, :-1].contiguous())

    def __call__(self, boards: torch.Tensor) -> torch.Tensor:
        """Scores a batch from a Pool, in steps of the logistic curve."""
        products = self.products(boards).view(len(CHUNK_HEADS), -1, self.shared.shape[1])
        rounding = ((self.first * FIRST_UNIT).round() / FIRST_UNIT - self.first).detach()
        rounding[:, -1] = 0
        hidden = activate(self.apply(self.first + rounding, products))
        return self.apply(self.last, torch.cat([hidden, activate(self.apply(self.second, hidden))], -1)).flatten()

    @torch.no_grad()
    def clip(self) -> None:
        """Keeps the weights within what the engine can hold."""
        for weights, limit in (self.shared, 1.98), (self.zoned, 1.98), (self.common, 127 / INPUT_UNIT), (self.first, 127 / FIRST_UNIT):
            weights.clamp_(-limit, limit)
        for weights in self.second, self.last:
            weights.clamp_(-3.99, 3.99)
