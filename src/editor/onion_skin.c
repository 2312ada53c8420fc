#include "editor/onion_skin.h"

static const double FAINTEST = 8, FULLEST = 70; // differences, of 255: grain; and a sure edge
static const double OPACITY = 0.55, SATURATION = 0.25; // the second, so that the tints stand out

static double difference(const uint8_t *a, const uint8_t *b) {
    return fmax(fmax(abs(a[0] - b[0]), abs(a[1] - b[1])), abs(a[2] - b[2]));
}

static double weight_of(const uint8_t *own, const uint8_t *other, size_t at) {
    return other ? clamp((difference(own + at, other + at) - FAINTEST) / (FULLEST - FAINTEST), 0, 1)
                 : 0;
}

// What has just moved to a place differs there from both neighbours, and so has no tint.
static void blend(uint8_t *pixels, const uint8_t *before, const uint8_t *after, size_t count) {
    static const double red[3] = {255, 40, 40}, blue[3] = {30, 130, 255};
    for (size_t at = 0; at < 4 * count; at += 4) {
        double lean = weight_of(pixels, after, at) - weight_of(pixels, before, at);
        double grey = 0.3 * pixels[at] + 0.59 * pixels[at + 1] + 0.11 * pixels[at + 2];
        for (size_t i = 0; i < 3; i++) {
            double own = grey + SATURATION * (pixels[at + i] - grey);
            pixels[at + i] =
                (uint8_t)lround(own + OPACITY * fabs(lean) * ((lean > 0 ? blue : red)[i] - own));
        }
    }
}

bool onion_draw(FilmRenderer *film, const Timeline *timeline, int64_t frame, FrameRequest exposure,
                uint8_t *pixels, Report *report) {
    size_t count = (size_t)timeline->output.size.width * (size_t)timeline->output.size.height;
    uint8_t *pictures[3] = {NULL, pixels, NULL};
    exposure.skips_motion_blur = true;
    bool drawn = true;
    for (int i = 0; drawn && i < 3; i++) {
        int64_t other = frame + i - 1;
        if (other < 0 || other >= timeline->frame_count ||
            timeline_clip_at_frame(timeline, other) != timeline_clip_at_frame(timeline, frame))
            continue;
        pictures[i] = i == 1 ? pixels : rt_alloc(count, 4);
        drawn = film_renderer_draw_frame(film, other, &exposure, report) &&
                film_renderer_read_frame(film, pictures[i], report);
    }
    blend(pixels, pictures[0], pictures[2], count);
    free(pictures[0]);
    free(pictures[2]);
    return drawn;
}
