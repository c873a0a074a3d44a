"""Labels positions and trains a chess network on one NVIDIA GPU. See docs/training.md."""

import argparse
import sys
import time
from pathlib import Path

import torch

import network
from games import Games, Pool, draw_openings, read_shard
from soap import Soap
from student import Student
from teacher import Teacher

SCALE, WIDE_WEIGHT = 400, 0.5
BATCH, GAMES, WARMUP_STEPS, REPORT_SECONDS = 65536, 131072, 200, 60
# All games begin together, so it takes this many positions of each to fill the pool with all phases.
FIRST_ADVANCES = 1000
# These are the layouts of ../internal/train/zones.go.
ZONES = {8: "0123 4455 6666 6666 7777 7777 7777 7777", 16: "0123 4567 8899 ::;; <<== <<== >>?? >>??"}


def losses(student: Student, boards: torch.Tensor, scores: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Returns the loss of ../internal/train/loss.go, and its narrow part."""
    outputs, targets = student(boards), scores / SCALE
    narrow, wide = (torch.nn.functional.mse_loss((outputs / k).sigmoid(), (targets / k).sigmoid()) for k in (1, 4))
    return narrow + WIDE_WEIGHT * wide, narrow.detach()


def optimisers(s: Student) -> list[Soap]:
    # A zone sees only a part of each batch, so its own steps are noisier than the shared ones.
    inputs = [Soap(s.shared, 1, True, True), Soap(s.zoned, 0.5, False, True), Soap(s.common, 0.5, False, True)]
    return [*inputs, Soap(s.first, 1, True, True), Soap(s.second, 1, True, True), Soap(s.last, 1, True, False)]


def learn(student: Student, steppers: list[Soap], boards: torch.Tensor, scores: torch.Tensor, rate: float) -> torch.Tensor:
    loss, narrow = losses(student, boards, scores)
    loss.backward()
    for stepper in steppers:
        stepper.step(rate)
    student.clip()
    return narrow


def check(teacher: Teacher, shard: Path) -> None:
    boards, scores = read_shard(shard, BATCH)
    if wrong := int((teacher.score(boards) != scores).sum()):
        raise ValueError(f"the teacher differs from {shard} in {wrong} of {len(scores)} scores")


def train(flags: argparse.Namespace) -> None:
    end = time.monotonic() + 60 * flags.minutes
    if flags.out.exists() and flags.out != flags.start:
        raise ValueError(f"{flags.out} exists: delete it, or give it as --from to go on")
    if not torch.cuda.is_available():
        raise ValueError("PyTorch finds no NVIDIA GPU; 'trainer train' needs none")
    torch.set_float32_matmul_precision("high")
    teacher = Teacher(flags.teacher)
    check(teacher, flags.check)
    zones = [ord(zone) - ord("0") for zone in ZONES[flags.zones].replace(" ", "")]
    student = network.read(flags.start) if flags.start else Student(flags.width, zones)
    # A path that cannot be written should fail now.
    network.write(student, flags.out)
    games, pool = Games(teacher, draw_openings(flags.book), flags.tries, GAMES), Pool(flags.pool * 1_000_000)
    for _ in range(FIRST_ADVANCES):
        pool.keep(*games.advance())
    print("positions by head:", pool.totals.tolist(), flush=True)

    steppers, recent, step = optimisers(student), [], 0
    start = reported = time.monotonic()
    while (now := time.monotonic()) < end:
        if step * BATCH % (flags.uses * GAMES) == 0:
            pool.keep(*games.advance())
        step += 1
        rate = flags.rate * (end - now) / (end - start) * min(step / WARMUP_STEPS, 1)
        recent.append(learn(student, steppers, *pool.draw(BATCH), rate))
        if now > reported + REPORT_SECONDS:
            print(f"{step * BATCH:,} samples of {int(pool.totals.sum()):,} positions: loss {torch.stack(recent).mean():.6f}", flush=True)
            network.write(student, flags.out)
            reported, recent = now, []
    network.write(student, flags.out)
    print(f"wrote {flags.out} after {step * BATCH:,} samples of {int(pool.totals.sum()):,} positions")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    flag = parser.add_argument
    flag("--teacher", type=Path, required=True, help="the file that export_net of Stockfish 19 wrote")
    flag("--check", type=Path, required=True, help="a shard that 'trainer label' made with that teacher, whose scores the GPU must match")
    flag("--book", type=Path, required=True, action="append", help="an EPD file of openings; each gets an equal share of the games")
    flag("--out", type=Path, required=True, help="the network file, which is written every minute")
    flag("--from", type=Path, dest="start", help="a network to go on from, which sets the width and the zones")
    flag("--width", type=int, default=512, choices=range(128, 2049, 128), metavar="N", help="a multiple of 128 (%(default)s)")
    flag("--zones", type=int, default=16, choices=ZONES, help="king zones (%(default)s)")
    flag("--minutes", type=float, default=20, help="the whole run, over which the rate falls to zero (%(default)s)")
    flag("--rate", type=float, default=0.001, help="the highest learning rate (%(default)s)")
    flag("--tries", type=positive, default=6, help="quiet moves to try at each ply (%(default)s)")
    flag("--uses", type=positive, default=3, help="samples for each new position (%(default)s)")
    flag("--pool", type=positive, default=1000, help="millions of positions to hold, at 34 bytes each (%(default)s)")
    try:
        train(parser.parse_args())
    except (OSError, ValueError) as error:
        print("train.py:", error, file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
