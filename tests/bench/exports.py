"""Runs whole exports for the drawing benchmarks, and measures their time, memory and quality."""
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
RETAKE = BUILD / "retake"
SHARED = Path(os.environ.get("RETAKE_SHARED", ROOT / "../shared")).resolve()
STK_REPLAYS = Path("/usr/share/games/supertuxkart/data/replay")
CHASE = SHARED / "bench/chase.glb"
HACIENDA = STK_REPLAYS / "standard_intermediate_hacienda.replay"
RUNS = int(os.environ.get("RETAKE_BENCH_RUNS", "3"))
MEMORY_POLL_SECONDS = 0.2

T = TypeVar("T")


class Export(NamedTuple):
    """A replay or shot, and the options that go with it. The paths are absolute."""
    source: Path
    options: str
    program: Path = RETAKE

    def with_options(self, options: str) -> "Export":
        return self._replace(options=f"{self.options} {options}")


class Cost(NamedTuple):
    seconds: float  # of wall time, for the whole command
    frames: int
    sub_frames: float  # a frame
    megabytes: float

    @property
    def seconds_a_frame(self) -> float:
        return self.seconds / self.frames

    def __str__(self) -> str:
        return (f"{self.seconds:.1f} s for {self.frames} frames, {self.seconds_a_frame:.3f} s and "
                f"{self.sub_frames:.1f} sub-frames a frame, {self.megabytes:.0f} MB")


def peak_megabytes(process_id: int) -> float:
    """The sum of the peak resident sizes of a process and its workers, or 0 once it has ended."""
    folder = Path(f"/proc/{process_id}")
    try:
        peak = re.search(r"VmHWM:\s*(\d+)", (folder / "status").read_text())
        children = [int(child) for path in folder.glob("task/*/children")
                    for child in path.read_text().split()]
    except OSError:
        return 0
    return (int(peak[1]) * 1024 / 1e6 if peak else 0) + sum(map(peak_megabytes, children))


def run_export(export: Export, output: str) -> Cost:
    """Exports into the working folder."""
    command = [str(export.program), "export", str(export.source), *export.options.split()]
    with tempfile.TemporaryFile("w+") as log:
        started = time.monotonic()
        process = subprocess.Popen([*command, "-o", output], stderr=log)
        megabytes = 0.0
        while process.returncode is None:
            megabytes = max(megabytes, peak_megabytes(process.pid))
            try:
                process.wait(MEMORY_POLL_SECONDS)
            except subprocess.TimeoutExpired:
                pass
        seconds = time.monotonic() - started
        log.seek(0)
        notes = log.read()
    frames = re.search(r"drawing (\d+) frame", notes)
    sub_frames = re.search(r"with ([\d.]+) sub-frame", notes)
    if process.returncode or not frames or not sub_frames:
        sys.exit(f"{' '.join(command)} failed:\n{notes}")
    return Cost(seconds, int(frames[1]), float(sub_frames[1]), megabytes)


def take_turns(tasks: Sequence[Callable[[], T]]) -> list[list[T]]:
    """Runs the tasks in turn, so that all meet the same load. Returns the results of each."""
    turns = [[task() for task in tasks] for _ in range(RUNS)]
    return [list(results) for results in zip(*turns)]


def median_cost(costs: Sequence[Cost]) -> Cost:
    return costs[0]._replace(seconds=statistics.median(cost.seconds for cost in costs),
                             megabytes=statistics.median(cost.megabytes for cost in costs))


def measure(*exports: Export, output: str = "out.mp4") -> list[Cost]:
    def task(export: Export) -> Callable[[], Cost]:
        return lambda: run_export(export, output)
    return [median_cost(costs) for costs in take_turns([task(export) for export in exports])]


def psnr(first: object, second: object) -> float:
    """Of two picture files, in dB."""
    return float(subprocess.check_output([BUILD / "tests/bench/psnr", str(first), str(second)]))


def draw_frames(export: Export, name: str, frames: Iterable[int]) -> list[str]:
    """Exports each frame by itself, as a PNG. Returns their files."""
    paths = []
    for frame in frames:
        paths.append(f"{name}-{frame}.png")
        run_export(export.with_options(f"--frames {frame}"), paths[-1])
    return paths


def draw_references(export: Export, frames: Iterable[int]) -> list[str]:
    return draw_frames(export.with_options("--blur reference --samples 256"), "reference", frames)


def score_frames(export: Export, frames: Sequence[int], references: Sequence[str]) -> list[float]:
    return list(map(psnr, references, draw_frames(export, "frame", frames)))


def describe_scores(scores: Sequence[float]) -> str:
    return f"{statistics.median(scores):.1f} dB ({min(scores):.1f} to {max(scores):.1f})"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"
