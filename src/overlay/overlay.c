#include "overlay/overlay.h"

#include "overlay/elements.h"

struct OverlayRenderer {
    const PreparedShot *shoot;
    Canvas pen;
    const Clip *clip; // that these are of
    InputControls controls;
};

OverlayRenderer *overlay_renderer_create(const PreparedShot *shoot, Report *report) {
    OverlayRenderer *overlays = rt_alloc(1, sizeof *overlays);
    *overlays = (OverlayRenderer){shoot, {report}};
    return overlays;
}

void overlay_renderer_destroy(OverlayRenderer *overlays) {
    if (!overlays)
        return;
    canvas_free(&overlays->pen);
    free(overlays->controls.items);
    free(overlays);
}

static void thirds_draw(const OverlayFrame *page) {
    cairo_t *cairo = page->canvas->cairo;
    cairo_new_path(cairo);
    for (int third = 1; third <= 2; third++) {
        cairo_move_to(cairo, page->left + page->width * third / 3, page->top);
        cairo_rel_line_to(cairo, 0, page->height);
        cairo_move_to(cairo, page->left, page->top + page->height * third / 3);
        cairo_rel_line_to(cairo, page->width, 0);
    }
    for (int core = 0; core <= 1; core++) {
        canvas_set_color(page->canvas, core ? OVERLAY_WHITE : OVERLAY_PANEL_COLOR,
                         core ? 0.7 : 0.2);
        cairo_set_line_width(cairo, fmax(page->unit / 16, 1) * (core ? 1 : 3));
        cairo_stroke_preserve(cairo);
    }
    cairo_new_path(cairo);
}

static double title_opacity(const Title *title, double time) {
    double to = number_or(title->to_seconds, INFINITY);
    if (time < title->from_seconds || time >= to)
        return 0;
    double least = fmin(title->from_seconds > 0 ? time - title->from_seconds : INFINITY, to - time);
    return title->fade_seconds > 0 ? smooth_ramp(least, 0, title->fade_seconds) : 1;
}

static void titles_draw(const OverlayFrame *page) {
    const Clip *clip = page->clip;
    const Image *image = page->canvas->image;
    SettingList titles = clip->settings.overlays.titles;
    double time = timeline_film_time(&page->shot->timeline, page->frame);
    if (json_equal(titles.json,
                   json_object_get(json_object_get(clip->source_json, "overlays"), "titles")))
        time = clip_seconds(clip, time);
    for (size_t i = 0; i < setting_list_count(titles); i++) {
        Title title = {0};
        setting_list_read_item(titles, i, &title);
        double opacity = title_opacity(&title, time + SAMPLE_TIME_TOLERANCE);
        if (opacity <= 0)
            continue;
        ScreenPoint place =
            title.screen_position.is_set ? title.screen_position : (ScreenPoint){true, 0.5, 0.8};
        double size = title.size * fmin(image->width, image->height), edge = 0.03 * image->width;
        TextLayout words =
            canvas_lay_out_text(page->canvas, title.text, size, true, image->width - 2 * edge);
        double x = clamp(place.x * image->width - words.width / 2, edge,
                         image->width - edge - words.width);
        double y =
            fmax(fmin(place.y * image->height - words.height / 2, image->height - words.height), 0);
        canvas_draw_text_shadow(page->canvas, words, x, y, size / 4, 0.45 * opacity);
        canvas_set_color(page->canvas, title.color, opacity);
        canvas_draw_text(page->canvas, words, x, y);
        text_layout_free(words);
    }
}

void overlay_renderer_draw(OverlayRenderer *overlays, int64_t frame, Image *image) {
    const PreparedShot *shoot = overlays->shoot;
    const Clip *clip = timeline_clip_at_frame(&shoot->timeline, frame);
    const OverlaySettings *settings = &clip->settings.overlays;
    ImageSize picture = shoot->timeline.output.picture_size;
    bool has_inputs = json_is_true(settings->inputs) || name_list_count(settings->inputs) > 0;
    if (has_inputs && overlays->clip != clip) {
        free(overlays->controls.items);
        overlays->clip = clip;
        overlays->controls = input_controls_find(clip->replay->take, settings->inputs);
        if (!overlays->controls.count)
            rt_warn(overlays->pen.report, "the replay holds no inputs to show");
    }
    const OverlayFrame page = {&overlays->pen,
                               shoot,
                               frame,
                               clip,
                               prepared_shot_clip(shoot, frame),
                               prepared_shot_moment(shoot, frame, 0),
                               (image->width - picture.width) / 2.0,
                               (image->height - picture.height) / 2.0,
                               picture.width,
                               picture.height,
                               settings->scale * fmin(image->width, image->height) / 30,
                               &overlays->controls};
    const struct {
        bool wanted;
        void (*draw)(const OverlayFrame *page);
    } parts[] = {{settings->shows_thirds, thirds_draw},
                 {page.prepared_clip->decorations.name_tags.count > 0, overlay_draw_tags},
                 {settings->timecode != TIMECODE_OFF, overlay_draw_timecode},
                 {settings->speed_unit != SPEED_OFF && page.prepared_clip->subject_body > 0,
                  overlay_draw_speed},
                 {has_inputs, overlay_draw_inputs},
                 {setting_list_count(settings->titles) > 0, titles_draw}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].wanted && !overlays->pen.cairo)
            canvas_begin(&overlays->pen, image, settings->font);
        if (parts[i].wanted)
            parts[i].draw(&page);
    }
    if (overlays->pen.cairo)
        canvas_end(&overlays->pen);
}
