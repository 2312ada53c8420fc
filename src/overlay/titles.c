// Titles: text or a picture that comes in and goes out at a place in the frame. They may lie on
// letterbox bars.
#include "shot/titles.h"

#include <string.h>

#include "overlay/elements.h"

static const ScreenPoint DEFAULT_POSITION = {.is_set = true, .x = 0.5, .y = 0.8};
static const double SIDE_MARGIN = 0.03;  // of text, as a fraction of the frame's width
static const double SHADOW_WIDTH = 0.25; // as a fraction of the font's size
static const double SHADOW_OPACITY = 0.45;
static const double ZOOM_START_SCALE = 0.3;

// A title at rest, in pixels. With neither text nor an image, it has nothing to show.
typedef struct {
    TextLayout text;
    const Image *image;
    double font_size;
    double left, top, width, height;
} PlacedTitle;

// For free(). NULL if it shows a value that has not been recorded.
static char *compose_text(const OverlayFrame *frame, const Title *title) {
    if (!title->value)
        return rt_copy_text(title->text);
    char *value = overlay_format_value(frame, title->value, title->value_format);
    if (!value || !title->text)
        return value;
    const char *slot = strstr(title->text, "{}");
    char *text =
        slot ? rt_format("%.*s%s%s", (int)(slot - title->text), title->text, value, slot + 2)
             : rt_format("%s %s", title->text, value);
    free(value);
    return text;
}

// The title is centred on its position, as far as it then stays within the frame.
static PlacedTitle place_title(const OverlayFrame *frame, const Title *title) {
    const ImageSize size = frame->shot->timeline.output.size;
    PlacedTitle placed = {.font_size = title->size * fmin(size.width, size.height)};
    const double margin = title->image_path ? 0 : SIDE_MARGIN * size.width;
    char *text = title->image_path ? NULL : compose_text(frame, title);
    if (text) {
        placed.text = canvas_lay_out_text(frame->canvas, text, placed.font_size, TEXT_BOLD,
                                          size.width - 2 * margin);
        placed.width = placed.text.width;
        placed.height = placed.text.height;
        free(text);
    }
    placed.image =
        title->image_path ? title_image(frame->clip, title, frame->canvas->report) : NULL;
    if (placed.image) {
        placed.width =
            fmin(placed.font_size * placed.image->width / placed.image->height, size.width);
        placed.height = placed.width * placed.image->height / placed.image->width;
    }
    const ScreenPoint centre =
        title->screen_position.is_set ? title->screen_position : DEFAULT_POSITION;
    placed.left =
        clamp(centre.x * size.width - placed.width / 2, margin, size.width - margin - placed.width);
    placed.top =
        fmax(fmin(centre.y * size.height - placed.height / 2, size.height - placed.height), 0);
    return placed;
}

TitleBounds overlay_measure_title(const OverlayFrame *frame, const Title *title) {
    const ImageSize size = frame->shot->timeline.output.size;
    PlacedTitle placed = place_title(frame, title);
    text_layout_free(&placed.text);
    return (TitleBounds){.left = placed.left / size.width,
                         .top = placed.top / size.height,
                         .width = placed.width / size.width,
                         .height = placed.height / size.height};
}

// How far a title has come in, or still has to go out.
typedef struct {
    TitleMotion motion;
    double presence; // from 0 to 1
} TitlePhase;

// A title that is there from the start does not fade in.
static TitlePhase title_phase(const Title *title, double seconds) {
    const double until_end = number_or(title->to_seconds, INFINITY) - seconds;
    if (seconds < title->from_seconds || until_end <= 0)
        return (TitlePhase){0};
    const bool comes_in = title->from_seconds > 0 || title->enter != TITLE_FADE;
    const double since_start = comes_in ? seconds - title->from_seconds : INFINITY;
    return (TitlePhase){.motion = since_start < until_end ? title->enter : title->exit,
                        .presence =
                            title->fade_seconds > 0
                                ? fmin(fmin(since_start, until_end) / title->fade_seconds, 1)
                                : 1};
}

// Moves or scales what is drawn next, and returns its opacity. It slows down as it arrives.
static double apply_motion(const OverlayFrame *frame, const PlacedTitle *placed, TitlePhase phase) {
    const ImageSize size = frame->shot->timeline.output.size;
    const double remaining = pow(1 - phase.presence, 3);
    const double shadow = SHADOW_WIDTH * placed->font_size;
    cairo_t *cairo = frame->canvas->cairo;
    const double centre_x = placed->left + placed->width / 2,
                 centre_y = placed->top + placed->height / 2;
    const double scale = 1 - (1 - ZOOM_START_SCALE) * remaining;
    switch (phase.motion) {
    case TITLE_LEFT:
        cairo_translate(cairo, -remaining * (placed->left + placed->width + shadow), 0);
        return 1;
    case TITLE_RIGHT:
        cairo_translate(cairo, remaining * (size.width - placed->left + shadow), 0);
        return 1;
    case TITLE_TOP:
        cairo_translate(cairo, 0, -remaining * (placed->top + placed->height + shadow));
        return 1;
    case TITLE_BOTTOM:
        cairo_translate(cairo, 0, remaining * (size.height - placed->top + shadow));
        return 1;
    case TITLE_ZOOM:
        cairo_translate(cairo, centre_x * (1 - scale), centre_y * (1 - scale));
        cairo_scale(cairo, scale, scale);
        return 1 - remaining;
    default:
        return smooth_step(phase.presence);
    }
}

static void draw_title(const OverlayFrame *frame, const Title *title, TitlePhase phase) {
    Canvas *canvas = frame->canvas;
    PlacedTitle placed = place_title(frame, title);
    cairo_save(canvas->cairo);
    const double opacity = title->opacity * apply_motion(frame, &placed, phase);
    if (placed.image)
        canvas_draw_image(canvas, placed.image, placed.left, placed.top, placed.width, opacity);
    if (placed.text.pango_layout) {
        canvas_draw_text_shadow(canvas, &placed.text, placed.left, placed.top,
                                SHADOW_WIDTH * placed.font_size, SHADOW_OPACITY * opacity);
        canvas_set_color(canvas, title->color, opacity);
        canvas_draw_text(canvas, &placed.text, placed.left, placed.top);
    }
    cairo_restore(canvas->cairo);
    text_layout_free(&placed.text);
}

void overlay_draw_titles(const OverlayFrame *frame) {
    const SettingList titles = frame->clip->settings.overlays.titles;
    const double seconds =
        titles_clock(frame->clip, timeline_film_time(&frame->shot->timeline, frame->frame_index));
    for (size_t i = 0; i < setting_list_count(titles); i++) {
        Title title = {0};
        setting_list_read_item(titles, i, &title);
        // The tolerance keeps rounding from delaying a start or an end that is exactly on a frame.
        const TitlePhase phase = title_phase(&title, seconds + SAMPLE_TIME_TOLERANCE);
        if (phase.presence > 0)
            draw_title(frame, &title, phase);
    }
}
