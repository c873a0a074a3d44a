"""SOAP (Vyas and others, 2024): Adam, run along the principal axes of each matrix's gradients."""

import torch

MEAN_RATE, SQUARE_RATE, SPREAD_RATE, EPSILON, WEIGHT_DECAY = 0.1, 0.005, 0.02, 1e-10, 0.04
SPREAD_STEPS, AXES_STEPS = 4, 256


def principal_axes(spread: torch.Tensor) -> torch.Tensor:
    return torch.linalg.eigh(spread.double())[1].float()


class Soap:
    """Steps one matrix, or a stack of them. It turns the rows and the columns only if told to."""

    def __init__(self, weights: torch.Tensor, rate_share: float, rows: bool, columns: bool) -> None:
        self.weights, self.rate_share, self.steps = weights, rate_share, 0
        self.mean, self.square = torch.zeros_like(weights), torch.zeros_like(weights)
        sides = [side for side, turned in [(-2, rows), (-1, columns)] if turned]
        self.spreads = {side: weights.new_zeros(*weights.shape[:-2], weights.shape[side], weights.shape[side]) for side in sides}
        self.axes: dict[int, torch.Tensor] = {}

    def turn(self, matrix: torch.Tensor, back: bool = False) -> torch.Tensor:
        for side, axes in self.axes.items():
            axes = axes.mT if back else axes
            matrix = matrix @ axes if side == -1 else axes.mT @ matrix
        return matrix

    def follow(self, gradient: torch.Tensor) -> None:
        """Keeps the axes up to date, more often at first."""
        if self.steps % SPREAD_STEPS == 0:
            for side, spread in self.spreads.items():
                spread.lerp_(gradient.mT @ gradient if side == -1 else gradient @ gradient.mT, SPREAD_RATE)
        if self.steps % AXES_STEPS == 0 or self.steps in (16, 64):
            mean = self.turn(self.mean, back=True)
            self.axes = {side: principal_axes(spread) for side, spread in self.spreads.items()}
            self.mean = self.turn(mean)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        gradient, self.weights.grad = self.weights.grad, None
        assert gradient is not None
        self.follow(gradient)
        self.steps += 1
        turned = self.turn(gradient)
        # At first the moments are plain averages, so they need no correction.
        self.mean.lerp_(turned, max(MEAN_RATE, 1 / self.steps))
        square_rate = max(SQUARE_RATE, 1 / self.steps)
        self.square.mul_(1 - square_rate).addcmul_(turned, turned, value=square_rate)
        step = self.turn(self.mean / self.square.sqrt().add_(EPSILON), back=True)
        self.weights.sub_(step.add_(self.weights, alpha=WEIGHT_DECAY), alpha=rate * self.rate_share)
