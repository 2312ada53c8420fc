#include "film/spread.h"

#include <string.h>

#include "overlay/captions.h"

struct Spread {
    size_t count;
    Shoot shoots[2]; // at the size of a pane
    Film *films[2];
    const char *const *labels;
    Size size;
    Image pane;
    Pen pen;
};

static Size pane_size(const OutputSettings *output) {
    double scale = fmin(floor(output->size.width / 2.0) / output->picture.width,
                        (double)output->size.height / output->picture.height);
    return (Size){(int)fmax(round(output->picture.width * scale), 1),
                  (int)fmax(round(output->picture.height * scale), 1)};
}

Spread *spread_create(const Shoot *const shoots[2], const char *const labels[2],
                      int64_t first_frame, Report *report) {
    Spread *spread = rt_alloc(1, sizeof *spread);
    const OutputSettings *output = &shoots[0]->timeline.output;
    *spread = (Spread){shoots[1] ? 2 : 1, .labels = labels, output->size, .pen = {report}};
    Size pane = pane_size(output);
    if (shoots[1])
        spread->pane = image_create(pane.width, pane.height);
    bool made = !shoots[1] || output->size.width > 1 ||
                rt_fail(report, "two films need a frame at least 2 pixels wide");
    for (size_t i = 0; made && i < spread->count; i++) {
        spread->shoots[i] = shoots[1] ? shoot_at_size(shoots[i], pane) : *shoots[0];
        made = (spread->films[i] = film_create(&spread->shoots[i], first_frame, report));
    }
    if (made)
        return spread;
    spread_destroy(spread);
    return NULL;
}

void spread_destroy(Spread *spread) {
    if (!spread)
        return;
    film_destroy(spread->films[0]);
    film_destroy(spread->films[1]);
    free(spread->pane.pixels);
    pen_free(&spread->pen);
    free(spread);
}

bool spread_expose(Spread *spread, int64_t frame, Exposure *exposure, Report *report) {
    double sub_frames = 0;
    for (size_t i = 0; i < spread->count; i++) {
        if (!film_expose(spread->films[i], frame, exposure, report))
            return false;
        sub_frames += exposure->sub_frames / (double)spread->count;
    }
    exposure->sub_frames = sub_frames;
    return true;
}

bool spread_collect(Spread *spread, uint8_t *pixels, Report *report) {
    if (spread->count == 1)
        return film_collect(spread->films[0], pixels, report);
    Image frame = {spread->size.width, spread->size.height, pixels};
    const Image *pane = &spread->pane;
    int top = (frame.height - pane->height) / 2;
    image_blacken(&frame);
    for (int i = 0; i < 2; i++) {
        if (!film_collect(spread->films[i], pane->pixels, report))
            return false;
        for (int y = 0; y < pane->height; y++)
            memcpy(image_pixel(&frame, frame.width / 2 + (i - 1) * pane->width, top + y),
                   image_pixel(pane, 0, y), 4 * (size_t)pane->width);
    }
    pen_begin(&spread->pen, &frame, spread->shoots[0].timeline.clips.items->settings.overlays.font);
    captions_draw(&spread->pen, spread->labels, pane->width, top);
    pen_end(&spread->pen);
    return true;
}
