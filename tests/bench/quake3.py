"""Times Quake III demos: importing one, and blurring one beside the game's own engine."""
import os
import shutil
import statistics
import subprocess
import time
import zipfile
from pathlib import Path

from exports import (RETAKE, SHARED, Export, describe_scores, draw_references, psnr, run_export,
                     score_frames, take_turns, verdict)

ARCHIVE = Path("/usr/share/games/openarena/baseoa/pak6-patch088.pk3")
ENGINE = Path("/usr/games/openarena")
MATCH = SHARED / "data/openarena/aggressor.dm_71"
FRAMES = [3, 8, 13, 18, 23, 28]  # of the first second at 30 a second; their quality is checked
# The engine's clock counts milliseconds, so these are all the sub-frames of a 180 degree shutter.
ALL_SUB_FRAMES = 16
ENGINE_SETTINGS = {
    "net_enabled": 0, "s_initsound": 0, "cl_renderer": "opengl1", "r_ignorehwgamma": 1,
    "r_picmip": 0, "r_textureMode": "GL_LINEAR_MIPMAP_LINEAR", "r_fullscreen": 0, "r_mode": -1,
    "r_customwidth": 640, "r_customheight": 360, "com_introplayed": 1, "com_maxfps": 0,
    "cl_aviFrameRate": 1000, "cl_aviMotionJpeg": 0}

# The targets.
MAX_IMPORT_SECONDS = 10
MAX_IMPORT_MEGABYTES = 1000
GOAL_DB = 40
MIN_TIMES_ENGINE = 3


def time_import() -> None:
    demo = zipfile.ZipFile(ARCHIVE).extract("demos/demo088-test1.dm_71")

    def run() -> tuple[float, float]:
        started = time.monotonic()
        process = subprocess.Popen([RETAKE, "import", demo, "-o", "a.take"],
                                   stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return time.monotonic() - started, usage.ru_maxrss * 1024 / 1e6

    runs = take_turns([run])[0]
    seconds = statistics.median(elapsed for elapsed, _ in runs)
    megabytes = statistics.median(peak for _, peak in runs)
    is_met = seconds < MAX_IMPORT_SECONDS and megabytes < MAX_IMPORT_MEGABYTES
    print(f"importing Debian's demo: {seconds:.1f} s and {megabytes:.0f} MB, at most "
          f"{MAX_IMPORT_SECONDS} s and {MAX_IMPORT_MEGABYTES} MB: {verdict(is_met)}")


def run_engine(milliseconds: int) -> float:
    """Captures the match's start to a video, a frame a millisecond. Returns the seconds taken."""
    folder = Path(".openarena/baseoa")
    (folder / "demos").mkdir(parents=True, exist_ok=True)
    shutil.copy(MATCH, folder / "demos/a.dm_71")
    (folder / "a.cfg").write_text(  # `wait` counts two a frame
        f"cg_draw2D 0\ncon_notifytime -1\ndemo a\nvideo a\nwait {2 * milliseconds}\nquit\n")
    settings = [word for key, value in ENGINE_SETTINGS.items() for word in ("+set", key, value)]
    started = time.monotonic()
    subprocess.run(["xvfb-run", "-a", ENGINE, *map(str, settings), "+exec", "a.cfg"], check=True,
                   env={**os.environ, "HOME": os.getcwd()}, capture_output=True)
    return time.monotonic() - started


def average_engine_frames(frame: int, count: int) -> str:
    """Averages `count` sub-frames, spread over that frame's shutter. Returns the picture's file."""
    chosen = "+".join(f"eq(n,{int((index + 0.5) * ALL_SUB_FRAMES / count)})"
                      for index in range(count))
    path = f"engine-{frame}-{count}.png"
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-ss", f"{frame / 30:.3f}", "-i",
                    ".openarena/baseoa/videos/a.avi", "-frames:v", "1", "-fps_mode", "passthrough",
                    "-vf", f"select='{chosen}',tmix={count},select='eq(n,{count - 1})'", path],
                   check=True)
    return path


def engine_sub_frames_needed() -> tuple[int, list[float]]:
    """The fewest whose average is within the goal of the average of all, and its scores."""
    run_engine(1000)
    references = [average_engine_frames(frame, ALL_SUB_FRAMES) for frame in FRAMES]
    for count in range(2, ALL_SUB_FRAMES):
        scores = [psnr(reference, average_engine_frames(frame, count))
                  for frame, reference in zip(FRAMES, references)]
        if statistics.median(scores) >= GOAL_DB:
            break
    return count, scores


def cheapest_at_goal(film: Export) -> tuple[str, list[float]]:
    references = draw_references(film, FRAMES)
    for options in ("--tolerance 8", "--tolerance 6", "--tolerance 4", "--tolerance 3",
                    "--blur max", "--tolerance 1"):
        scores = score_frames(film.with_options(options), FRAMES, references)
        if statistics.median(scores) >= GOAL_DB:
            break
    return options, scores


def compare_with_engine() -> None:
    """Each is timed for a long run less a short one, which leaves out its start and its loading."""
    subprocess.run([RETAKE, "import", "-q", MATCH, "-o", "a.take"], check=True)
    film = Export(Path("a.take").resolve(), "--to 1 --size 640x360")
    options, our_scores = cheapest_at_goal(film)
    count, their_scores = engine_sub_frames_needed()

    def our_seconds(frames: str) -> float:
        return run_export(film.with_options(f"{options} --frames {frames}"), "out.mp4").seconds

    ours, theirs = (statistics.median(turns) for turns in take_turns([
        lambda: (our_seconds("0-29") - our_seconds("0-3")) / 26,
        lambda: count * (run_engine(500) - run_engine(50)) / 450]))
    print(f"Retake, {options}: {ours:.3f} s a frame, {describe_scores(our_scores)}")
    print(f"the engine, {count} sub-frames: {theirs:.3f} s a frame, "
          f"{describe_scores(their_scores)}; {theirs / ours:.2f} times as long, at least "
          f"{MIN_TIMES_ENGINE}: {verdict(theirs / ours >= MIN_TIMES_ENGINE)}")


def quake3() -> None:
    if not ENGINE.exists():
        print("quake3: skipped; install openarena, ffmpeg, xvfb and xauth")
        return
    time_import()
    if MATCH.exists():
        compare_with_engine()
