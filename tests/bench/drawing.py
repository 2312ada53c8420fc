"""Times whole exports. Usage: drawing.py PART

Each time is the median of $RETAKE_BENCH_RUNS runs, or of three.
"""
import contextlib
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from blur_quality import blur, flicker
from exports import (CHASE, HACIENDA, ROOT, SHARED, STK_REPLAYS, Export, describe_scores,
                     draw_references, measure, median_cost, psnr, run_export, score_frames,
                     take_turns, verdict)
from quake3 import quake3

FIRST_RELEASE = "d124afe"
WITHOUT_GAME_LOOK = "7e1bc62"  # the last commit that lit a race by the sun and plain lamps alone
NIGHT_RACE = Export(STK_REPLAYS / "standard_expert_candela_city.replay",
                    "--from 20 --to 21 --size 640x360")
RACE = Export(HACIENDA, "--from 6 --to 12 --size 640x360")
RACE_FRAMES = [20, 62, 104, 146, 170]  # those whose quality is checked
CHASE_FILM = Export(CHASE, "--size 640x360")
CHASE_FRAMES = [5, 15, 26, 30, 34, 45, 55]
PICTURES = "out-%d.png"

# The targets.
MIN_TIMES_EEVEE = 7
MIN_CHASE_DB = 40
MAX_SHARE_OF_FIRST_RELEASE = 0.55
MAX_DB_BELOW_FIRST_RELEASE = 1
MAX_COST_OF_GAME_LOOK = 1.5


def run_eevee(*settings: str) -> float:
    """Returns Blender's seconds a frame, without its start and its first frame."""
    command = ["xvfb-run", "-a", str(shutil.which("blender")), "-b", "--python-exit-code", "1",
               "-P", f"{SHARED}/bench/blender_peer.py", "--", str(CHASE), os.getcwd(), "640x360"]
    # Blender takes its library from the first Python on the path, which must be the system's.
    printed = subprocess.check_output([*command, *settings], text=True,
                                      env={**os.environ, "PATH": os.defpath})
    return statistics.median(map(float, re.findall(r"^PEER \S+ ([\d.]+)", printed, re.MULTILINE)))


def peer() -> None:
    if not shutil.which("blender"):
        print("peer: skipped; install blender, python3-numpy, xvfb and xauth")
        return
    scores = score_frames(CHASE_FILM, CHASE_FRAMES, draw_references(CHASE_FILM, CHASE_FRAMES))
    # Each setting draws three frames, so Blender too draws over twenty in a turn.
    eevee_settings = ["eevee:6:6:32"] * 7
    turns = take_turns([lambda: (run_export(CHASE_FILM, PICTURES), run_eevee(*eevee_settings))])[0]
    ours = median_cost([cost for cost, _ in turns])
    theirs = statistics.median(seconds for _, seconds in turns)
    run_eevee("eevee:64:64:0:ref", eevee_settings[0])
    ratio = theirs / ours.seconds_a_frame
    print(f"chase, max: {ours}; {describe_scores(scores)}, "
          f"at least {MIN_CHASE_DB}: {verdict(min(scores) >= MIN_CHASE_DB)}")
    print(f"chase, EEVEE: {theirs:.2f} s a frame, "
          f"{psnr('eevee-64-64-0-ref_0030.png', 'eevee-6-6-32_0030.png'):.1f} dB; {ratio:.1f} "
          f"times as long, at least {MIN_TIMES_EEVEE}: {verdict(ratio >= MIN_TIMES_EEVEE)}")


def qualities() -> None:
    frames = [26, 30, 34]
    references = draw_references(CHASE_FILM, frames)
    choices = ["--tolerance 0.5", "--tolerance 1", "--blur max", "--jobs 1", "--tolerance 4",
               "--blur fast", "--blur off"]
    exports = [CHASE_FILM.with_options(choice) for choice in choices]
    costs = measure(*(export.with_options("--frames 20-39") for export in exports), output=PICTURES)
    for choice, export, cost in zip(choices, exports, costs):
        scores = score_frames(export, frames, references)
        print(f"chase, {choice}: {cost}; {describe_scores(scores)}")


def accumulation() -> None:
    """Finds the most plain sub-frames that are still no better than max, in steps of two."""
    film = Export(CHASE, "--size 1280x720 --shutter 360")
    references = draw_references(film, [30])

    def plain(samples: int) -> Export:
        return film.with_options(f"--blur reference --samples {samples}")

    def score(export: Export) -> float:
        return score_frames(export, [30], references)[0]

    goal = score(film)
    samples = next(count for count in range(2, 256, 2) if score(plain(count + 2)) > goal)
    ours, theirs = measure(film.with_options("--frames 20-39"),
                           plain(samples).with_options("--frames 20-39"))
    print(f"1280x720 at 360 degrees, max: {ours}; {goal:.1f} dB")
    print(f"  plain sub-frames: {theirs}; {score(plain(samples)):.1f} dB; "
          f"{theirs.seconds / ours.seconds:.1f} times as long")


def build_commit(commit: str) -> Path:
    folder = ROOT / f"build-{commit}"
    if not (folder / "build/build.ninja").exists():
        folder.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run(["meson", "setup", "build", "-Dtests=disabled", "-Deditor=disabled"],
                       cwd=folder, check=True, stdout=subprocess.DEVNULL)
    subprocess.run(["ninja", "-C", folder / "build", "retake"], check=True,
                   stdout=subprocess.DEVNULL)
    return folder / "build/retake"


def race() -> None:
    exports = RACE, RACE._replace(program=build_commit(FIRST_RELEASE))
    scores = [score_frames(export, RACE_FRAMES, draw_references(export, RACE_FRAMES))
              for export in exports]
    costs = measure(*exports)
    share = costs[0].seconds / costs[1].seconds
    loss = max(before - now for now, before in zip(*scores))
    print(f"race: {costs[0]}; {describe_scores(scores[0])}")
    print(f"race, at {FIRST_RELEASE}: {costs[1]}; {describe_scores(scores[1])}")
    print(f"  {share:.0%} of its time, at most {MAX_SHARE_OF_FIRST_RELEASE:.0%}: "
          f"{verdict(share <= MAX_SHARE_OF_FIRST_RELEASE)}; the worst frame loses {loss:.1f} dB, "
          f"at most {MAX_DB_BELOW_FIRST_RELEASE}: {verdict(loss <= MAX_DB_BELOW_FIRST_RELEASE)}")


def night() -> None:
    ours, plain = measure(NIGHT_RACE, NIGHT_RACE._replace(program=build_commit(WITHOUT_GAME_LOOK)))
    ratio = ours.seconds / plain.seconds
    print(f"night race: {ours}; at {WITHOUT_GAME_LOOK}: {plain}; {ratio:.2f} times as long, "
          f"at most {MAX_COST_OF_GAME_LOOK}: {verdict(ratio <= MAX_COST_OF_GAME_LOOK)}")


def write_crowd(count: int) -> Path:
    """Boxes weave about in a block 120 m across, all of it in view."""
    lines: list[object] = [
        {"retake_log": 1},
        {"t": 0, "camera": "game", "pos": [0, 50, 130], "rot": [-0.2, 0, 0, 0.98], "fov": 50}]
    for box in range(count):
        lines.append({"entity": str(box), "size": 1.5, "color": f"#{box * 2654435 % 2**24:06x}"})
        for time in (eighths / 8 for eighths in range(9)):
            position = [60 * math.sin(0.4 * time + box), 6 + 5 * math.sin(time + 7.3 * box),
                        60 * math.cos(0.3 * time + 1.71 * box)]
            lines.append({"t": time, "entity": str(box), "pos": position})
    path = Path(f"crowd-{count}.jsonl").resolve()
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def compare(title: str, small: Export, large: Export) -> None:
    costs = measure(small, large)
    ratio = costs[1].seconds / costs[0].seconds
    print(f"{title}: {costs[0]}; {costs[1]}; {ratio:.1f} times as long")


def scale() -> None:
    compare("1,000 and 10,000 entities",
            *(Export(write_crowd(count), "--size 640x360") for count in (1000, 10000)))
    options = "--from 25 --to 27 --size 640x360"
    compare("hacienda and black_forest", Export(HACIENDA, options),
            Export(STK_REPLAYS / "standard_supertux_black_forest.replay", options))


def memory() -> None:
    rally = Export(ROOT / "replays/rally.take", "--size 160x90 --fps 60 --blur fast")
    race_start = Export(HACIENDA, "--from 6 --frames 0-19")
    for title, export in [("race at 1080p", race_start.with_options("--size 1920x1080")),
                          ("race at 4K", race_start.with_options("--size 3840x2160")),
                          ("rally, 60 frames", rally.with_options("--frames 0-59")),
                          ("rally, all of it", rally)]:
        print(f"{title}: {measure(export)[0]}")


def demo() -> None:
    print(f"demo: {measure(Export(ROOT / 'replays/demo.json', ''))[0]}")


def split() -> None:
    stretch = Export(ROOT / "replays/coop.take", "--from 10 --to 11.5 --size 640x360")
    print(f"One view, by follow: {measure(stretch.with_options('--set camera.type=follow'))[0]}")
    for layout in "zoom", "mirrored", "centered", "grid":
        export = stretch.with_options(f"--set camera.type=split --set camera.layout={layout}")
        print(f"Four players, as {layout}: {measure(export)[0]}")


# Each part, and the file that it cannot run without.
PARTS = {"blur": (blur, ROOT), "flicker": (flicker, HACIENDA), "peer": (peer, CHASE),
         "qualities": (qualities, CHASE), "accumulation": (accumulation, CHASE),
         "race": (race, HACIENDA), "scale": (scale, HACIENDA), "memory": (memory, HACIENDA),
         "night": (night, HACIENDA), "quake3": (quake3, ROOT),
         "demo": (demo, ROOT), "split": (split, ROOT)}

if __name__ == "__main__":
    run_part, needed_file = PARTS[sys.argv[1]]
    if needed_file.exists():
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            run_part()
    else:
        print(f"{sys.argv[1]}: skipped; {needed_file} is absent")
