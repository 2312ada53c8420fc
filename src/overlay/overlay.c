#include "overlay/overlay.h"

#include "overlay/parts.h"

struct Overlays {
    const Shoot *shoot;
    Pen pen;
    const Clip *clip; // that these are of
    Controls controls;
};

Overlays *overlays_create(const Shoot *shoot, Report *report) {
    Overlays *overlays = rt_alloc(1, sizeof *overlays);
    *overlays = (Overlays){shoot, {report}};
    return overlays;
}

void overlays_destroy(Overlays *overlays) {
    if (!overlays)
        return;
    pen_free(&overlays->pen);
    free(overlays->controls.items);
    free(overlays);
}

static void thirds_draw(const Page *page) {
    cairo_t *cairo = page->pen->cairo;
    cairo_new_path(cairo);
    for (int third = 1; third <= 2; third++) {
        cairo_move_to(cairo, page->left + page->width * third / 3, page->top);
        cairo_rel_line_to(cairo, 0, page->height);
        cairo_move_to(cairo, page->left, page->top + page->height * third / 3);
        cairo_rel_line_to(cairo, page->width, 0);
    }
    for (int core = 0; core <= 1; core++) {
        pen_color(page->pen, core ? WHITE : PANEL, core ? 0.7 : 0.2);
        cairo_set_line_width(cairo, fmax(page->unit / 16, 1) * (core ? 1 : 3));
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

static double title_opacity(const Title *title, double time) {
    double to = given_or(title->to, INFINITY);
    if (time < title->from || time >= to)
        return 0;
    double least = fmin(title->from > 0 ? time - title->from : INFINITY, to - time);
    return title->fade > 0 ? fade_in(least, 0, title->fade) : 1;
}

static void titles_draw(const Page *page) {
    const Clip *clip = page->clip;
    const Image *image = page->pen->image;
    List titles = clip->settings.overlays.titles;
    double time = timeline_film_time(&page->shoot->timeline, page->frame);
    if (json_equal(titles.json, json_object_get(json_object_get(clip->own, "overlays"), "titles")))
        time = clip_seconds(clip, time);
    for (size_t i = 0; i < rt_list_size(titles); i++) {
        Title title = {0};
        rt_list_item(titles, i, &title);
        double opacity = title_opacity(&title, time + SAMPLE_SLACK);
        if (opacity <= 0)
            continue;
        ScreenPoint place = title.screen.given ? title.screen : (ScreenPoint){true, 0.5, 0.8};
        double size = title.size * fmin(image->width, image->height), edge = 0.03 * image->width;
        Words words = pen_set(page->pen, title.text, size, true, image->width - 2 * edge);
        double x = clamp(place.x * image->width - words.width / 2, edge,
                         image->width - edge - words.width);
        double y =
            fmax(fmin(place.y * image->height - words.height / 2, image->height - words.height), 0);
        pen_shade(page->pen, words, x, y, size / 4, 0.45 * opacity);
        pen_color(page->pen, title.color, opacity);
        pen_write(page->pen, words, x, y);
        words_free(words);
    }
}

void overlays_draw(Overlays *overlays, int64_t frame, Image *image) {
    const Shoot *shoot = overlays->shoot;
    const Clip *clip = timeline_clip(&shoot->timeline, frame);
    const OverlaySettings *settings = &clip->settings.overlays;
    Size picture = shoot->timeline.output.picture;
    bool has_inputs = json_is_true(settings->inputs) || names_count(settings->inputs) > 0;
    if (has_inputs && overlays->clip != clip) {
        free(overlays->controls.items);
        overlays->clip = clip;
        overlays->controls = controls_of(clip->reel->take, settings->inputs);
        if (!overlays->controls.count)
            rt_warn(overlays->pen.report, "the replay holds no inputs to show");
    }
    const Page page = {&overlays->pen,
                       shoot,
                       frame,
                       clip,
                       shoot_setup(shoot, frame),
                       shoot_moment(shoot, frame, 0),
                       (image->width - picture.width) / 2.0,
                       (image->height - picture.height) / 2.0,
                       picture.width,
                       picture.height,
                       settings->scale * fmin(image->width, image->height) / 30,
                       &overlays->controls};
    const struct {
        bool wanted;
        void (*draw)(const Page *page);
    } parts[] = {{settings->thirds, thirds_draw},
                 {page.setup->dressing.tags.count > 0, tags_draw},
                 {settings->timecode != TIMECODE_OFF, timecode_draw},
                 {settings->speed != SPEED_OFF && page.setup->subject > 0, speed_draw},
                 {has_inputs, inputs_draw},
                 {rt_list_size(settings->titles) > 0, titles_draw}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].wanted && !overlays->pen.cairo)
            pen_begin(&overlays->pen, image, settings->font);
        if (parts[i].wanted)
            parts[i].draw(&page);
    }
    if (overlays->pen.cairo)
        pen_end(&overlays->pen);
}
