// Builds and evaluates a piecewise linear map whose changes of speed follow a smoothstep.
#include "shot/time_warp.h"

#include <math.h>

#include "base/search.h"

void time_warp_append(TimeWarp *warp, double input_seconds, double output_end, double speed,
                      double ease_seconds) {
    if (!(input_seconds > 0))
        return;
    const size_t count = warp->pieces.count;
    if (!count || warp->pieces.items[count - 1].speed != speed) {
        const TimeWarpPiece piece = {
            .input_start = warp->input_end,
            .output_start = warp->output_end,
            .speed = speed,
            .ease_radius = count ? ease_seconds / 2 : 0,
        };
        PUSH(warp->pieces, piece);
    }
    warp->input_end += input_seconds;
    warp->output_end = output_end;
}

void time_warp_fit_eases(TimeWarp *warp) {
    TimeWarpPiece sentinel = {.input_start = warp->input_end};
    for (size_t i = 0; i < warp->pieces.count; i++) {
        TimeWarpPiece *piece = &warp->pieces.items[i];
        TimeWarpPiece *next = i + 1 < warp->pieces.count ? piece + 1 : &sentinel;
        const double scale =
            (next->input_start - piece->input_start) / (piece->ease_radius + next->ease_radius);
        if (scale < 1) {
            piece->ease_radius *= scale;
            next->ease_radius *= scale;
        }
    }
}

// What the rounded corner at the start of a piece adds to the output. The first piece has no such
// corner, since its radius is 0.
static double corner_offset(const TimeWarpPiece *piece, double input) {
    const double seconds_into_ease = piece->ease_radius - fabs(input - piece->input_start);
    if (seconds_into_ease <= 0)
        return 0;
    const TimeWarpPiece *previous = piece - 1;
    const double u = seconds_into_ease / (2 * piece->ease_radius);
    // The integral of the smoothstep in speed, less that of the sudden step which it replaces.
    return (piece->speed - previous->speed) * seconds_into_ease * u * u * (1 - u / 2);
}

double time_warp_evaluate(const TimeWarp *warp, double input) {
    const size_t count = warp->pieces.count;
    if (!count)
        return input;
    const size_t index =
        keys_last_at_or_before(SORTED_KEYS(warp->pieces.items, count, input_start), input);
    const TimeWarpPiece *piece = &warp->pieces.items[index];
    const double linear = piece->output_start + piece->speed * (input - piece->input_start);
    const double next_corner_offset = index + 1 < count ? corner_offset(piece + 1, input) : 0;
    return linear + corner_offset(piece, input) + next_corner_offset;
}
