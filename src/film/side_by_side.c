// Draws two films side by side, under their labels.
#include "film/side_by_side.h"

#include <string.h>

#include "overlay/captions.h"

enum { PANE_COUNT = 2 };

struct SideBySide {
    PreparedShot shots[PANE_COUNT]; // these share the given shots, at the size of a pane
    FilmRenderer *films[PANE_COUNT];
    const char *const *labels;
    ImageSize frame_size;
    Image pane; // holds each film's picture in turn
    Canvas canvas;
};

static ImageSize fit_pane(const OutputSettings *output) {
    const ImageSize picture = output->picture_size;
    const double scale = fmin(floor(output->size.width / 2.0) / picture.width,
                              (double)output->size.height / picture.height);
    return (ImageSize){(int)fmax(round(picture.width * scale), 1),
                       (int)fmax(round(picture.height * scale), 1)};
}

SideBySide *side_by_side_create(const PreparedShot *const shots[2], const char *const labels[2],
                                int64_t first_frame, Report *report) {
    const OutputSettings *output = &shots[0]->timeline.output;
    if (output->size.width < PANE_COUNT) {
        rt_fail(report, "two films need a frame at least 2 pixels wide");
        return NULL;
    }
    const ImageSize pane_size = fit_pane(output);
    SideBySide *side_by_side = rt_alloc(1, sizeof *side_by_side);
    *side_by_side = (SideBySide){
        .labels = labels,
        .frame_size = output->size,
        .pane = image_allocate(pane_size.width, pane_size.height),
        .canvas = {.report = report},
    };
    for (int i = 0; i < PANE_COUNT; i++) {
        prepared_shot_init_shared(&side_by_side->shots[i], shots[i]);
        timeline_resize(&side_by_side->shots[i].timeline, pane_size);
        side_by_side->films[i] = film_renderer_create(&side_by_side->shots[i], first_frame, report);
        if (!side_by_side->films[i]) {
            side_by_side_destroy(side_by_side);
            return NULL;
        }
    }
    return side_by_side;
}

void side_by_side_destroy(SideBySide *side_by_side) {
    if (!side_by_side)
        return;
    for (int i = 0; i < PANE_COUNT; i++) {
        film_renderer_destroy(side_by_side->films[i]);
        prepared_shot_free(&side_by_side->shots[i]);
    }
    free(side_by_side->pane.pixels);
    canvas_free(&side_by_side->canvas);
    free(side_by_side);
}

bool side_by_side_draw_frame(SideBySide *side_by_side, int64_t frame, FrameRequest *request,
                             Report *report) {
    double mean_sub_frames = 0;
    for (int i = 0; i < PANE_COUNT; i++) {
        if (!film_renderer_draw_frame(side_by_side->films[i], frame, request, report))
            return false;
        mean_sub_frames += request->mean_sub_frames / PANE_COUNT;
    }
    request->mean_sub_frames = mean_sub_frames;
    return true;
}

bool side_by_side_read_frame(SideBySide *side_by_side, uint8_t *pixels, Report *report) {
    const ImageSize size = side_by_side->frame_size;
    Image frame = {.width = size.width, .height = size.height, .pixels = pixels};
    const Image *pane = &side_by_side->pane;
    const size_t row_bytes = bytes_per_pixel(PIXELS_SRGB8) * (size_t)pane->width;
    const int top = (frame.height - pane->height) / 2;
    image_fill_black(&frame);
    for (int i = 0; i < PANE_COUNT; i++) {
        if (!film_renderer_read_frame(side_by_side->films[i], pane->pixels, report))
            return false;
        const int left = frame.width / 2 + (i - 1) * pane->width;
        for (int y = 0; y < pane->height; y++)
            memcpy(image_pixel(&frame, left, top + y), image_pixel(pane, 0, y), row_bytes);
    }
    const char *font = side_by_side->shots[0].timeline.clips.items[0].settings.overlays.font;
    canvas_begin(&side_by_side->canvas, &frame, font);
    captions_draw_side_by_side(&side_by_side->canvas, side_by_side->labels, pane->width, top);
    canvas_end(&side_by_side->canvas);
    return true;
}
