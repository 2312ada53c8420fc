#include "film/film.h"

#include <assert.h>

#include "film/print.h"
#include "overlay/overlay.h"
#include "render/tray.h"

enum { TRAYS = 2 };

struct Film {
    const Shoot *shoot;
    Report *report;
    const Scene *scene;
    Booth *booth; // of that scene
    Overlays *overlays;
    Tray trays[TRAYS];
    int64_t frames[TRAYS];
    bool overlaid[TRAYS];
    size_t exposed, collected;
};

// Makes ready to draw the replay that a frame shows, unless that is the one in hand.
static bool stage(Film *film, int64_t frame) {
    const Scene *scene = timeline_clip(&film->shoot->timeline, frame)->reel->scene;
    if (film->booth && scene == film->scene)
        return true;
    booth_destroy(film->booth);
    film->scene = scene;
    film->booth = booth_create(film->shoot, scene, film->report);
    return film->booth != NULL;
}

Film *film_create(const Shoot *shoot, int64_t first_frame, Report *report) {
    Film *film = rt_alloc(1, sizeof *film);
    *film = (Film){shoot, report, .overlays = overlays_create(shoot, report)};
    if (stage(film, first_frame))
        return film;
    film_destroy(film);
    return NULL;
}

void film_destroy(Film *film) {
    if (!film)
        return;
    booth_destroy(film->booth);
    overlays_destroy(film->overlays);
    for (size_t i = 0; i < TRAYS; i++)
        tray_free(&film->trays[i]);
    free(film);
}

void film_use(Film *film, const Shoot *shoot) {
    assert(film->exposed == film->collected);
    film->shoot = shoot;
    overlays_destroy(film->overlays);
    film->overlays = overlays_create(shoot, film->report);
    if (film->booth)
        booth_use(film->booth, shoot);
}

bool film_expose(Film *film, int64_t frame, Exposure *exposure, Report *report) {
    assert(film->exposed - film->collected < TRAYS);
    if (!stage(film, frame))
        return report != film->report && rt_fail(report, "%s", film->report->message);
    if (!booth_expose(film->booth, frame, exposure, report))
        return false;
    film->frames[film->exposed % TRAYS] = frame;
    film->overlaid[film->exposed % TRAYS] =
        !exposure->view && !film->shoot->timeline.output.is_depth;
    tray_fill(&film->trays[film->exposed++ % TRAYS], film->shoot->timeline.output.picture,
              film->shoot->timeline.output.pixels);
    return true;
}

// Cairo draws only on bytes.
static void add_overlays(Film *film, int64_t frame, uint8_t *pixels) {
    const OutputSettings *output = &film->shoot->timeline.output;
    Image image = {output->size.width, output->size.height, pixels};
    if (output->pixels == PIXELS_BYTES) {
        overlays_draw(film->overlays, frame, &image);
        return;
    }
    image.pixels = rt_alloc((size_t)image.width * (size_t)image.height, 4);
    overlays_draw(film->overlays, frame, &image);
    print_overlay(pixels, output->pixels, &image);
    free(image.pixels);
}

bool film_collect(Film *film, uint8_t *pixels, Report *report) {
    assert(film->collected < film->exposed);
    const OutputSettings *output = &film->shoot->timeline.output;
    const Size size = output->size, picture = output->picture;
    const size_t slot = film->collected++ % TRAYS, each = pixel_bytes(output->pixels),
                 stride = each * (size_t)size.width;
    if (!same_size(picture, size))
        print_blacken(pixels, size, output->pixels);
    if (!tray_empty(&film->trays[slot],
                    pixels + stride * (size_t)((size.height - picture.height) / 2) +
                        each * (size_t)((size.width - picture.width) / 2),
                    stride, report))
        return false;
    if (film->overlaid[slot])
        add_overlays(film, film->frames[slot], pixels);
    return true;
}
