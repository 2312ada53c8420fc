// Titles: text that fades in and out at a place in the frame. They may lie on letterbox bars.
#include "overlay/elements.h"

static const ScreenPoint DEFAULT_POSITION = {.is_set = true, .x = 0.5, .y = 0.8};
static const double SIDE_MARGIN = 0.03;  // as a fraction of the frame's width
static const double SHADOW_WIDTH = 0.25; // as a fraction of the font's size
static const double SHADOW_OPACITY = 0.45;

// A title that is there from the start does not fade in.
static double title_opacity(const Title *title, double seconds) {
    const double end_seconds = number_or(title->to_seconds, INFINITY);
    if (seconds < title->from_seconds || seconds >= end_seconds)
        return 0;
    if (title->fade_seconds <= 0)
        return 1;
    const double since_start = title->from_seconds > 0 ? seconds - title->from_seconds : INFINITY;
    return smooth_ramp(fmin(since_start, end_seconds - seconds), 0, title->fade_seconds);
}

// The title is centred on its position, as far as it then stays within the frame.
static void draw_title(Canvas *canvas, const Title *title, double opacity) {
    const double frame_width = canvas->image->width;
    const double frame_height = canvas->image->height;
    const double font_size = title->size * fmin(frame_width, frame_height);
    const double margin = SIDE_MARGIN * frame_width;
    TextLayout layout =
        canvas_lay_out_text(canvas, title->text, font_size, TEXT_BOLD, frame_width - 2 * margin);
    const ScreenPoint centre =
        title->screen_position.is_set ? title->screen_position : DEFAULT_POSITION;
    const double left = clamp(centre.x * frame_width - layout.width / 2, margin,
                              frame_width - margin - layout.width);
    const double top =
        fmax(fmin(centre.y * frame_height - layout.height / 2, frame_height - layout.height), 0);
    canvas_draw_text_shadow(canvas, &layout, left, top, SHADOW_WIDTH * font_size,
                            SHADOW_OPACITY * opacity);
    canvas_set_color(canvas, title->color, opacity);
    canvas_draw_text(canvas, &layout, left, top);
    text_layout_free(&layout);
}

void overlay_draw_titles(const OverlayFrame *frame) {
    const Clip *clip = frame->clip;
    const SettingList titles = clip->settings.overlays.titles;
    // A clip's own titles are timed from the clip's start, and any others from the film's.
    double seconds = timeline_film_time(&frame->shot->timeline, frame->frame_index);
    if (clip_owns_setting(clip, "overlays.titles"))
        seconds = clip_seconds(clip, seconds);
    for (size_t i = 0; i < setting_list_count(titles); i++) {
        Title title = {0};
        setting_list_read_item(titles, i, &title);
        // The tolerance keeps rounding from delaying a start or an end that is exactly on a frame.
        const double opacity = title_opacity(&title, seconds + SAMPLE_TIME_TOLERANCE);
        if (opacity > 0)
            draw_title(frame->canvas, &title, opacity);
    }
}
