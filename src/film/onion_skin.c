// Draws three frames, and tints the middle one where the others differ from it.
#include "film/onion_skin.h"

// In 8-bit levels. A difference below the first is taken for film grain, and one above the second
// gets the full tint.
static const double MIN_DIFFERENCE = 8, FULL_DIFFERENCE = 70;
static const double TINT_OPACITY = 0.55;
static const double SATURATION = 0.25; // of the frame itself, so that the tints stand out
static const double PREVIOUS_TINT[3] = {255, 40, 40}, NEXT_TINT[3] = {30, 130, 255};

// How much a pixel differs in a neighbouring frame, from 0 to 1. `neighbour` may be NULL.
static double change_at(const uint8_t *pixels, const uint8_t *neighbour, size_t offset) {
    if (!neighbour)
        return 0;
    double difference = 0;
    for (size_t i = offset; i < offset + 3; i++)
        difference = fmax(difference, abs(pixels[i] - neighbour[i]));
    return clamp((difference - MIN_DIFFERENCE) / (FULL_DIFFERENCE - MIN_DIFFERENCE), 0, 1);
}

// Where a moving thing is now, the frame differs from both neighbours, and so the tints cancel.
static void tint_changes(uint8_t *pixels, const uint8_t *previous, const uint8_t *next,
                         size_t byte_count) {
    for (size_t offset = 0; offset < byte_count; offset += 4) {
        const double balance =
            change_at(pixels, next, offset) - change_at(pixels, previous, offset);
        const double *tint = balance > 0 ? NEXT_TINT : PREVIOUS_TINT;
        uint8_t *pixel = pixels + offset;
        const double luma = 0.3 * pixel[0] + 0.59 * pixel[1] + 0.11 * pixel[2];
        for (size_t i = 0; i < 3; i++) {
            const double faded = luma + SATURATION * (pixel[i] - luma);
            pixel[i] = (uint8_t)lround(faded + TINT_OPACITY * fabs(balance) * (tint[i] - faded));
        }
    }
}

static bool is_in_same_clip(const Timeline *timeline, int64_t frame, int64_t other_frame) {
    return other_frame >= 0 && other_frame < timeline->frame_count &&
           timeline_clip_at_frame(timeline, other_frame) == timeline_clip_at_frame(timeline, frame);
}

static bool draw_into(uint8_t *pixels, FilmRenderer *renderer, int64_t frame, FrameRequest *request,
                      Report *report) {
    return film_renderer_draw_frame(renderer, frame, request, report) &&
           film_renderer_read_frame(renderer, pixels, report);
}

bool onion_skin_draw(FilmRenderer *renderer, const Timeline *timeline, int64_t frame,
                     FrameRequest request, uint8_t *pixels, Report *report) {
    const ImageSize size = timeline->output.size;
    const size_t byte_count = 4 * (size_t)size.width * (size_t)size.height;
    uint8_t *previous =
        is_in_same_clip(timeline, frame, frame - 1) ? rt_alloc(byte_count, 1) : NULL;
    uint8_t *next = is_in_same_clip(timeline, frame, frame + 1) ? rt_alloc(byte_count, 1) : NULL;
    request.skips_motion_blur = true;
    const bool is_drawn =
        (!previous || draw_into(previous, renderer, frame - 1, &request, report)) &&
        draw_into(pixels, renderer, frame, &request, report) &&
        (!next || draw_into(next, renderer, frame + 1, &request, report));
    if (is_drawn)
        tint_changes(pixels, previous, next, byte_count);
    free(previous);
    free(next);
    return is_drawn;
}
