#include "film/film_renderer.h"

#include <assert.h>

#include "film/print.h"
#include "overlay/overlay.h"
#include "render/tray.h"

enum { TRAYS = 2 };

struct FilmRenderer {
    const PreparedShot *shoot;
    Report *report;
    const Scene *scene;
    Booth *booth; // of that scene
    OverlayRenderer *overlays;
    Tray trays[TRAYS];
    int64_t frames[TRAYS];
    bool overlaid[TRAYS];
    size_t exposed, collected;
};

// Makes ready to draw the replay that a frame shows, unless that is the one in hand.
static bool stage(FilmRenderer *film, int64_t frame) {
    const Scene *scene = timeline_clip_at_frame(&film->shoot->timeline, frame)->replay->scene;
    if (film->booth && scene == film->scene)
        return true;
    booth_destroy(film->booth);
    film->scene = scene;
    film->booth = booth_create(film->shoot, scene, film->report);
    return film->booth != NULL;
}

FilmRenderer *film_renderer_create(const PreparedShot *shoot, int64_t first_frame, Report *report) {
    FilmRenderer *film = rt_alloc(1, sizeof *film);
    *film = (FilmRenderer){shoot, report, .overlays = overlay_renderer_create(shoot, report)};
    if (stage(film, first_frame))
        return film;
    film_renderer_destroy(film);
    return NULL;
}

void film_renderer_destroy(FilmRenderer *film) {
    if (!film)
        return;
    booth_destroy(film->booth);
    overlay_renderer_destroy(film->overlays);
    for (size_t i = 0; i < TRAYS; i++)
        tray_free(&film->trays[i]);
    free(film);
}

void film_renderer_set_shot(FilmRenderer *film, const PreparedShot *shoot) {
    assert(film->exposed == film->collected);
    film->shoot = shoot;
    overlay_renderer_destroy(film->overlays);
    film->overlays = overlay_renderer_create(shoot, film->report);
    if (film->booth)
        booth_use(film->booth, shoot);
}

bool film_renderer_draw_frame(FilmRenderer *film, int64_t frame, FrameRequest *exposure,
                              Report *report) {
    assert(film->exposed - film->collected < TRAYS);
    if (!stage(film, frame))
        return report != film->report && rt_fail(report, "%s", film->report->message);
    if (!booth_expose(film->booth, frame, exposure, report))
        return false;
    film->frames[film->exposed % TRAYS] = frame;
    film->overlaid[film->exposed % TRAYS] =
        !exposure->free_camera && !film->shoot->timeline.output.is_depth;
    tray_fill(&film->trays[film->exposed++ % TRAYS], film->shoot->timeline.output.picture_size,
              film->shoot->timeline.output.pixel_encoding);
    return true;
}

// Cairo draws only on bytes.
static void add_overlays(FilmRenderer *film, int64_t frame, uint8_t *pixels) {
    const OutputSettings *output = &film->shoot->timeline.output;
    Image image = {output->size.width, output->size.height, pixels};
    if (output->pixel_encoding == PIXELS_SRGB8) {
        overlay_renderer_draw(film->overlays, frame, &image);
        return;
    }
    image.pixels = rt_alloc((size_t)image.width * (size_t)image.height, 4);
    overlay_renderer_draw(film->overlays, frame, &image);
    print_overlay(pixels, output->pixel_encoding, &image);
    free(image.pixels);
}

bool film_renderer_read_frame(FilmRenderer *film, uint8_t *pixels, Report *report) {
    assert(film->collected < film->exposed);
    const OutputSettings *output = &film->shoot->timeline.output;
    const ImageSize size = output->size, picture = output->picture_size;
    const size_t slot = film->collected++ % TRAYS, each = bytes_per_pixel(output->pixel_encoding),
                 stride = each * (size_t)size.width;
    if (!image_size_equal(picture, size))
        print_blacken(pixels, size, output->pixel_encoding);
    if (!tray_empty(&film->trays[slot],
                    pixels + stride * (size_t)((size.height - picture.height) / 2) +
                        each * (size_t)((size.width - picture.width) / 2),
                    stride, report))
        return false;
    if (film->overlaid[slot])
        add_overlays(film, film->frames[slot], pixels);
    return true;
}
