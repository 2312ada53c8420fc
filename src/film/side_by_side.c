#include "film/side_by_side.h"

#include <string.h>

#include "overlay/captions.h"

struct SideBySide {
    size_t count;
    PreparedShot shoots[2]; // at the size of a pane
    FilmRenderer *films[2];
    const char *const *labels;
    ImageSize size;
    Image pane;
    Canvas pen;
};

static ImageSize pane_size(const OutputSettings *output) {
    double scale = fmin(floor(output->size.width / 2.0) / output->picture_size.width,
                        (double)output->size.height / output->picture_size.height);
    return (ImageSize){(int)fmax(round(output->picture_size.width * scale), 1),
                       (int)fmax(round(output->picture_size.height * scale), 1)};
}

SideBySide *side_by_side_create(const PreparedShot *const shoots[2], const char *const labels[2],
                                int64_t first_frame, Report *report) {
    SideBySide *spread = rt_alloc(1, sizeof *spread);
    const OutputSettings *output = &shoots[0]->timeline.output;
    *spread = (SideBySide){shoots[1] ? 2 : 1, .labels = labels, output->size, .pen = {report}};
    ImageSize pane = pane_size(output);
    if (shoots[1])
        spread->pane = image_allocate(pane.width, pane.height);
    bool made = !shoots[1] || output->size.width > 1 ||
                rt_fail(report, "two films need a frame at least 2 pixels wide");
    for (size_t i = 0; made && i < spread->count; i++) {
        spread->shoots[i] = shoots[1] ? shoot_at_size(shoots[i], pane) : *shoots[0];
        made = (spread->films[i] = film_renderer_create(&spread->shoots[i], first_frame, report));
    }
    if (made)
        return spread;
    side_by_side_destroy(spread);
    return NULL;
}

void side_by_side_destroy(SideBySide *spread) {
    if (!spread)
        return;
    film_renderer_destroy(spread->films[0]);
    film_renderer_destroy(spread->films[1]);
    free(spread->pane.pixels);
    canvas_free(&spread->pen);
    free(spread);
}

bool side_by_side_draw_frame(SideBySide *spread, int64_t frame, FrameRequest *exposure,
                             Report *report) {
    double sub_frames = 0;
    for (size_t i = 0; i < spread->count; i++) {
        if (!film_renderer_draw_frame(spread->films[i], frame, exposure, report))
            return false;
        sub_frames += exposure->mean_sub_frames / (double)spread->count;
    }
    exposure->mean_sub_frames = sub_frames;
    return true;
}

bool side_by_side_read_frame(SideBySide *spread, uint8_t *pixels, Report *report) {
    if (spread->count == 1)
        return film_renderer_read_frame(spread->films[0], pixels, report);
    Image frame = {spread->size.width, spread->size.height, pixels};
    const Image *pane = &spread->pane;
    int top = (frame.height - pane->height) / 2;
    image_fill_black(&frame);
    for (int i = 0; i < 2; i++) {
        if (!film_renderer_read_frame(spread->films[i], pane->pixels, report))
            return false;
        for (int y = 0; y < pane->height; y++)
            memcpy(image_pixel(&frame, frame.width / 2 + (i - 1) * pane->width, top + y),
                   image_pixel(pane, 0, y), 4 * (size_t)pane->width);
    }
    canvas_begin(&spread->pen, &frame,
                 spread->shoots[0].timeline.clips.items->settings.overlays.font);
    captions_draw_side_by_side(&spread->pen, spread->labels, pane->width, top);
    canvas_end(&spread->pen);
    return true;
}
