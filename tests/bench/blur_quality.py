"""Compares motion blur with pictures that are known to be right."""
import json
import math
import subprocess
from pathlib import Path
from typing import NamedTuple

from exports import HACIENDA, SHARED, Export, describe_scores, psnr, run_export, verdict

TEST_FRAME = "--preset plain --size 320x180 --frames 15"
MIN_DB_FROM_CYCLES = 44
MIN_DB_ON_BARS = 40

# From 10 m away, this field of view shows 10 pixels to the metre.
WIDTH, HEIGHT, PIXELS_PER_METRE, FOV_DEGREES = 320, 180, 10, 83.97442499163333
BAR_HEIGHT = 140
SHUTTERS_PER_SECOND = 60


class Bars(NamedTuple):
    """White, upright bars that move to the right over black. All are in pixels."""
    width: float
    spacing: float
    streak: float

    def centres(self) -> list[float]:
        count = math.ceil((WIDTH / 2 + self.streak) / self.spacing)
        return [self.spacing * index for index in range(-count, count + 1)]


def write_bars_log(bars: Bars, path: Path) -> None:
    lines: list[object] = [{"retake_log": 1, "background": "#000000"},
                           {"t": 0, "camera": "game", "pos": [0, 0, 10], "fov": FOV_DEGREES}]
    size = [bars.width / PIXELS_PER_METRE, BAR_HEIGHT / PIXELS_PER_METRE, 0]
    for index, centre in enumerate(bars.centres()):
        lines.append({"entity": f"bar{index}", "unlit": True, "size": size, "color": "#ffffff"})
        for time in 0, 1:
            x = centre + bars.streak * SHUTTERS_PER_SECOND * (time - 0.5)
            lines.append({"t": time, "entity": f"bar{index}", "pos": [x / PIXELS_PER_METRE, 0, 0]})
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def bars_coverage(bars: Bars, column: int) -> float:
    """How much of a pixel the bars cover, as a mean over the shutter."""
    instants = 1000
    left = column - WIDTH / 2
    shifts = [bars.streak * ((instant + 0.5) / instants - 0.5) for instant in range(instants)]
    return sum(max(min(left + 1, centre + shift + bars.width / 2) -
                   max(left, centre + shift - bars.width / 2), 0)
               for centre in bars.centres() if abs(centre - left) < bars.streak + bars.width + 1
               for shift in shifts) / instants


def encode_srgb(light: float) -> int:
    value = 12.92 * light if light <= 0.0031308 else 1.055 * math.pow(light, 1 / 2.4) - 0.055
    return round(255 * value)


def write_bars_picture(bars: Bars, path: str) -> None:
    row = bytes(encode_srgb(bars_coverage(bars, column)) for column in range(WIDTH))
    border = bytes(WIDTH * (HEIGHT - BAR_HEIGHT) // 2)
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "gray",
                    "-s", f"{WIDTH}x{HEIGHT}", "-i", "-", "-pix_fmt", "rgb24", path],
                   input=border + row * BAR_HEIGHT + border, check=True)


def score_qualities(title: str, log: Path, truth: object, min_db: float) -> None:
    line = f"  {title}:"
    for quality in "reference", "fast", "max":
        cost = run_export(Export(log, f"{TEST_FRAME} --blur {quality}"), "out.png")
        decibels = psnr(truth, "out.png")
        line += f" {quality} {decibels:.1f} ({cost.sub_frames:.1f}),"
    print(f"{line} at least {min_db}: {verdict(decibels >= min_db)}")


def blur() -> None:
    print("PSNR in dB (sub-frames)")
    truth = SHARED / "data/truth"
    for scene in "wheel", "glass":
        if truth.is_dir():
            score_qualities(scene, truth / f"{scene}.jsonl", truth / f"{scene}.png",
                            MIN_DB_FROM_CYCLES)
        else:
            print(f"  {scene}: skipped; {truth} is absent")
    for bars in Bars(1.3, 17.3, 9), Bars(2.5, 31, 24), Bars(3.6, 13.7, 5.3):
        write_bars_log(bars, Path("bars.jsonl"))
        write_bars_picture(bars, "bars.png")
        score_qualities(f"bars of {bars.width} pixels that move {bars.streak}",
                        Path("bars.jsonl").resolve(), "bars.png", MIN_DB_ON_BARS)


def flicker() -> None:
    """Pans across a race that stands still, at about two pixels a frame."""
    frame_count = 24
    keys = [{"pos": [-13.8, 0, 84.1], "rot": [0, math.sin(yaw / 2), 0, math.cos(yaw / 2)]}
            for yaw in (math.radians(126), math.radians(134))]
    shot = Path("pan.json").resolve()
    shot.write_text(json.dumps({"from": 6, "to": 6, "duration": frame_count / 30,
                                "camera": {"type": "path", "keys": keys}}))
    pan = Export(HACIENDA, f"--shot {shot} --size 640x360")
    run_export(pan.with_options("--blur reference --samples 256"), "reference-%d.png")
    run_export(pan, "frame-%d.png")
    scores = [psnr(f"reference-{frame}.png", f"frame-{frame}.png") for frame in range(frame_count)]
    largest_step = max(abs(later - earlier) for earlier, later in zip(scores, scores[1:]))
    print(f"A slow pan of {frame_count} frames: {describe_scores(scores)}; "
          f"neighbouring frames differ by at most {largest_step:.1f} dB")
