# shellcheck shell=bash
# The parts of tests/bench/run that time the drawing of frames. That script sources this file.
# shellcheck disable=SC2154 # it defines retake, race, shared and scratch
chase=$shared/bench/chase.glb

# Usage: best TIMES COMMAND...
# Prints the line with the least first number, since other work on a machine only ever adds time.
best() {
    local turn
    for ((turn = 0; turn < $1; turn++)); do "${@:2}"; done | sort -n | sed -n 1p
}

# Usage: draw REPLAY FRAMES COUNT KEY=VALUE...
draw() {
    build/tests/bench/frames "$1" "$scratch/out.png" "${@:2}"
}

quality() {
    build/tests/bench/psnr "$scratch/true.png" "$scratch/out.png"
}

ratio() {
    awk -v a="$1" -v b="$2" 'BEGIN { printf "%.1f", a / b }'
}

eevee() {
    xvfb-run -a blender -b -P "$shared/bench/blender_peer.py" -- "$chase" "$scratch" 640x360 "$1" 2>&1 |
        sed -n 's/^PEER [^ ]* \([0-9.]*\) .*/\1/p'
}

# The two take turns, so that both meet the same load.
peer() {
    local theirs ours sub_frames tolerance
    $retake export "$chase" -q --size 640x360 --frames 30 --blur reference -o "$scratch/true.png"
    for _ in 1 2 3 4; do
        command -v blender >/dev/null && eevee eevee:6:6:32 >>"$scratch/theirs"
        best 2 draw "$chase" 30 2 output.size=640x360 >>"$scratch/ours"
    done
    read -r ours sub_frames < <(sort -n "$scratch/ours")
    echo "chase, max: $ours s, $sub_frames sub-frames, $(quality) dB"
    if [[ -s $scratch/theirs ]]; then
        read -r theirs < <(sort -n "$scratch/theirs")
        eevee eevee:64:64:0:ref
        echo "chase, EEVEE: $theirs s, $(ratio "$theirs" "$ours") times as long," \
            "$(build/tests/bench/psnr "$scratch"/eevee-{64-64-0-ref,6-6-32}_0030.png) dB"
    else
        echo "chase, EEVEE: skipped; install blender, python3-numpy, xvfb and xauth"
    fi
    for tolerance in 0.5 1 4 8; do
        echo "chase, tolerance $tolerance: $(best 2 draw "$chase" 30 2 output.size=640x360 \
            blur.tolerance=$tolerance) (s, sub-frames), $(quality) dB"
    done
    echo "chase, frozen: $(best 2 draw "$chase" 1 2 output.size=640x360 from=1 to=1 duration=1)"
    echo "chase, --blur off: $(best 2 draw "$chase" 30 1 output.size=640x360 blur.quality=off)"
    echo "chase, --blur fast: $(best 2 draw "$chase" 30 2 output.size=640x360 blur.quality=fast), $(quality) dB"
}

# Finds the most plain sub-frames that are still no better than max, in steps of two.
accumulation() {
    local view=(output.size=1280x720 blur.shutter=360) ours goal samples=12 theirs
    local export=(export "$chase" -q --size 1280x720 --shutter 360 --frames 30 --blur reference)
    $retake "${export[@]}" -o "$scratch/true.png"
    draw "$chase" 30 1 "${view[@]}" >"$scratch/max"
    goal=$(quality)
    while $retake "${export[@]}" --samples $((samples + 2)) -o "$scratch/out.png" &&
        awk -v a="$(quality)" -v b="$goal" 'BEGIN { exit a > b }'; do
        samples=$((samples + 2))
    done
    for _ in 1 2 3 4; do
        draw "$chase" 30 1 "${view[@]}" >>"$scratch/max"
        draw "$chase" 30 1 "${view[@]}" blur.quality=reference blur.samples=$samples >>"$scratch/plain"
    done
    read -r ours _ < <(sort -n "$scratch/max")
    read -r theirs _ < <(sort -n "$scratch/plain")
    echo "1280x720 at 360 degrees: max $ours s, $goal dB; $samples plain sub-frames $theirs s," \
        "$(quality) dB, $(ratio "$theirs" "$ours") times as long"
}

# Boxes weave about in a block 120 m across, all of it in view.
write_crowd() {
    awk -v count="$1" 'BEGIN {
        print "{\"retake_log\":1}\n{\"t\":0,\"camera\":\"game\",\"pos\":[0,50,130],\"rot\":[-0.2,0,0,0.98],\"fov\":50}"
        for (i = 0; i < count; i++) {
            printf "{\"entity\":\"%d\",\"size\":1.5,\"color\":\"#%06x\"}\n", i, i * 2654435 % 16777216
            for (t = 0; t <= 1; t += 0.125)
                printf "{\"t\":%g,\"entity\":\"%d\",\"pos\":[%g,%g,%g]}\n", t, i, 60 * sin(0.4 * t + i),
                    6 + 5 * sin(t + 7.3 * i), 60 * cos(0.3 * t + 1.71 * i)
        }
    }' >"$scratch/crowd.jsonl"
}

scale() {
    local small large along=150,450,750,1050,1350,1650 track=(2 output.size=640x360)
    write_crowd 1000
    read -r small _ < <(best 2 draw "$scratch/crowd.jsonl" 15 "${track[@]}")
    write_crowd 10000
    read -r large _ < <(best 2 draw "$scratch/crowd.jsonl" 15 "${track[@]}")
    echo "1,000 entities $small s; 10,000 $large s, $(ratio "$large" "$small") times as long"
    [[ -f $race ]] || return 0
    read -r small _ < <(draw "$race" $along "${track[@]}")
    read -r large _ < <(draw "${race%/*}/standard_supertux_black_forest.replay" $along "${track[@]}")
    echo "hacienda $small s; black_forest $large s, $(ratio "$large" "$small") times as long"
}

memory() {
    timed "hacienda at 4K, 20 frames" "$race" --from 6 --frames 0-19 --size 3840x2160
    timed "rally, 60 frames" replays/rally.take --size 160x90 --fps 60 --frames 0-59 --blur fast
    timed "rally, all of it" replays/rally.take --size 160x90 --fps 60 --blur fast
}
