"""Measures how cost grows with the job. Usage: growth.py RETAKE GROW_PY [KIND]...

The kinds are clips, bullets, rig and triangles. GROW_PY writes the inputs. Each figure is the
median of $RETAKE_BENCH_RUNS runs, or of three.
"""
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple, Optional

RETAKE = os.path.abspath(sys.argv[1])
GROW = os.path.abspath(sys.argv[2])
RUNS = int(os.environ.get("RETAKE_BENCH_RUNS", "3"))
FRAME = "--frames 100 --size 160x90 -o x.png"


class Cost(NamedTuple):
    cpu_seconds: float
    wall_seconds: float
    megabytes: float


def grow(scratch: str, kind: str, count: int) -> str:
    """Writes one input, and returns its folder."""
    folder = os.path.join(scratch, f"{kind}-{count}")
    os.mkdir(folder)
    subprocess.run([sys.executable, GROW, kind, str(count)], cwd=folder, check=True)
    return folder


def start(folder: str, command: str) -> "subprocess.Popen[bytes]":
    with open(os.path.join(folder, "log"), "w") as log:
        return subprocess.Popen([RETAKE, *command.split()], cwd=folder,
                                stdout=subprocess.DEVNULL, stderr=log)


def run_once(folder: str, command: str) -> Cost:
    started = time.monotonic()
    process = start(folder, command)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        with open(os.path.join(folder, "log")) as log:
            sys.exit(f"retake {command} failed in {folder}:\n{log.read()}")
    return Cost(cpu_seconds=usage.ru_utime + usage.ru_stime,
                wall_seconds=time.monotonic() - started, megabytes=usage.ru_maxrss * 1024 / 1e6)


def measure(folder: str, command: str) -> Cost:
    runs = [run_once(folder, command) for _ in range(RUNS)]
    return Cost(cpu_seconds=statistics.median(run.cpu_seconds for run in runs),
                wall_seconds=statistics.median(run.wall_seconds for run in runs),
                megabytes=statistics.median(run.megabytes for run in runs))


def against(value: float, limit: float, unit: str = "") -> str:
    return f"at most {limit}{unit}: {'met' if value <= limit else 'MISSED'}"


def describe(cost: Cost) -> str:
    return f"{cost.cpu_seconds:.2f} s, {cost.megabytes:.0f} MB"


def compare(small: str, large: str, command: str, most_ratio: float) -> Cost:
    """Prints both costs and their ratio, and returns the larger job's."""
    costs = measure(small, command), measure(large, command)
    ratio = costs[1].cpu_seconds / costs[0].cpu_seconds
    print(f"  {command}: {describe(costs[0])}; {describe(costs[1])}; "
          f"{ratio:.1f} times ({against(ratio, most_ratio)})")
    return costs[1]


def time_to_stop(folder: str, command: str, delay: float) -> Optional[float]:
    """Seconds from a SIGTERM after `delay` to the exit, or None if the job ended first."""
    process = start(folder, command)
    time.sleep(delay)
    if process.poll() is not None:
        return None
    sent = time.monotonic()
    process.send_signal(signal.SIGTERM)
    process.wait()
    return time.monotonic() - sent


def print_stopping(folder: str, command: str, wall_seconds: float) -> None:
    delays = [share * wall_seconds for share in (0.1, 0.3, 0.5, 0.7, 0.9)]
    tries = [time_to_stop(folder, command, delay) for delay in delays]
    times = [seconds for seconds in tries if seconds is not None]
    if not times:
        print("    SIGTERM: the job always ended first")
        return
    print(f"    SIGTERM to exit, at {len(times)} moments: median {statistics.median(times):.3f} s, "
          f"slowest {max(times):.3f} s ({against(max(times), 1, ' s')})")


def clips(scratch: str) -> None:
    for count in (300, 1000):
        print(f"{count} clips; {10 * count} clips")
        small, large = grow(scratch, "clips", count), grow(scratch, "clips", 10 * count)
        for command in (f"export clips.json {FRAME}", "review clips.json --table summary",
                        "camera clips.json -o c.csv"):
            cost = compare(small, large, command, 12)
            if count == 1000:
                print(f"    memory {against(cost.megabytes, 500, ' MB')}")
                print_stopping(large, command, cost.wall_seconds)


def bullets(scratch: str) -> None:
    print("1000 bullets in 50 s; 10000 in 500 s")
    small, large = grow(scratch, "bullets", 1000), grow(scratch, "bullets", 10000)
    for command in ("review bullets.jsonl --table summary", "info bullets.jsonl",
                    "import bullets.jsonl -o bullets.take", "camera bullets.jsonl -o c.csv",
                    "direct bullets.jsonl -o shot.json",
                    "export bullets.take --frames 300-599 --size 160x90 --blur fast -o x.mp4"):
        compare(small, large, command, 12)


def rig(scratch: str) -> None:
    print("10 third_person clips in an hour; 100")
    compare(grow(scratch, "rig", 10), grow(scratch, "rig", 100), "camera rig.json -o c.csv", 2)


def triangles(scratch: str) -> None:
    print("A level of 4.5 million triangles")
    folder = grow(scratch, "triangles", 4500000)
    command = "import triangles.jsonl -o t.take"
    cost = measure(folder, command)
    print(f"  {command}: {describe(cost)} ({against(cost.megabytes, 400, ' MB')})")
    for command in ("camera t.take -o c.csv", f"export t.take {FRAME}"):
        print(f"  {command}: {describe(measure(folder, command))}")


def main() -> None:
    kinds = {kind.__name__: kind for kind in (clips, bullets, rig, triangles)}
    print(f"CPU time and peak memory, as medians of {RUNS}")
    for name in sys.argv[3:] or kinds:
        if name not in kinds:
            sys.exit(f"unknown kind {name}; there are {', '.join(kinds)}")
        with tempfile.TemporaryDirectory() as scratch:
            kinds[name](scratch)


main()
