// The recording's values, such as a score, in a panel at the top right.
#include <string.h>

#include "overlay/elements.h"
#include "shot/titles.h"

enum { MAX_SHOWN_VALUES = 8 };

// In ems.
static const double PADDING_X = 0.6, PADDING_Y = 0.3;
static const double NAME_FONT_SIZE = 0.9, VALUE_FONT_SIZE = 1.4;
static const double NAME_TO_VALUE_GAP = 0.8;

static const double NAME_OPACITY = 0.75;
static const double MAX_TEXT_WIDTH = 0.25; // a fraction of the picture's

typedef struct {
    TextLayout name, value;
} ValueRow;

typedef struct {
    ValueRow rows[MAX_SHOWN_VALUES];
    size_t count;
} ValuePanel;

static char *format_number(double number, ValueFormat format) {
    if (format == VALUE_FORMAT_NUMBER)
        return rt_format("%.*f", number == floor(number) ? 0 : 2, number);
    const long long hundredths = (long long)floor(100 * (fabs(number) + SAMPLE_TIME_TOLERANCE));
    const char *sign = number < 0 ? "-" : "";
    const long long minutes = hundredths / 6000, seconds = hundredths / 100 % 60;
    return format == VALUE_FORMAT_CLOCK
               ? rt_format("%s%lld:%02lld", sign, minutes, seconds)
               : rt_format("%s%lld:%02lld.%02lld", sign, minutes, seconds, hundredths % 100);
}

char *overlay_format_value(const OverlayFrame *frame, const char *name, ValueFormat format) {
    Take *take = frame->clip->replay->take;
    const int track = rt_take_find(take, KIND_VALUE, name);
    if (track < 0 && strcmp(name, WORLD_TIME_VALUE) == 0)
        return format_number(frame->world_time.time, format);
    const double *sample = rt_sample_latest_row(take, track, frame->world_time.time);
    if (!sample)
        return NULL;
    const Definition *word = rt_take_definition(take, KIND_INTERNED_NAME, sample[VALUE_TEXT]);
    return word ? rt_copy_text(word->name) : format_number(sample[VALUE_NUMBER], format);
}

// A value has no row before it is first recorded.
static void add_row(ValuePanel *panel, const OverlayFrame *frame, const char *name) {
    char *text = panel->count < MAX_SHOWN_VALUES
                     ? overlay_format_value(frame, name, VALUE_FORMAT_NUMBER)
                     : NULL;
    if (!text)
        return;
    const double max_width = MAX_TEXT_WIDTH * frame->width;
    panel->rows[panel->count++] =
        (ValueRow){canvas_lay_out_text(frame->canvas, name, NAME_FONT_SIZE * frame->em,
                                       TEXT_REGULAR, max_width),
                   canvas_lay_out_text(frame->canvas, text, VALUE_FONT_SIZE * frame->em, TEXT_BOLD,
                                       max_width)};
    free(text);
}

static ValuePanel lay_out_rows(const OverlayFrame *frame) {
    const json_t *names = frame->clip->settings.overlays.values;
    ValuePanel panel = {0};
    for (size_t i = 0; i < name_list_count(names); i++)
        add_row(&panel, frame, name_list_at(names, i));
    EACH (definition, rt_take_catalog(frame->clip->replay->take)->definitions) {
        if (json_is_true(names) && definition->kind == KIND_VALUE)
            add_row(&panel, frame, definition->name);
    }
    return panel;
}

static double row_height(const ValueRow *row) {
    return fmax(row->name.height, row->value.height);
}

void overlay_draw_values(const OverlayFrame *frame) {
    ValuePanel panel = lay_out_rows(frame);
    Canvas *canvas = frame->canvas;
    const double em = frame->em;
    double width = 0, height = 0;
    for (const ValueRow *row = panel.rows; row < panel.rows + panel.count; row++) {
        width = fmax(width, row->name.width + NAME_TO_VALUE_GAP * em + row->value.width);
        height += row_height(row);
    }
    if (!panel.count)
        return;
    const double right = frame->left + frame->width - (1 + PADDING_X) * em;
    double top = frame->top + (1 + PADDING_Y) * em;
    canvas_set_color(canvas, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY);
    canvas_fill_rounded_rect(canvas, right - width - PADDING_X * em, top - PADDING_Y * em,
                             width + 2 * PADDING_X * em, height + 2 * PADDING_Y * em,
                             OVERLAY_PANEL_RADIUS * em);
    for (ValueRow *row = panel.rows; row < panel.rows + panel.count; row++) {
        canvas_set_color(canvas, OVERLAY_WHITE, NAME_OPACITY);
        canvas_draw_text(canvas, &row->name, right - width,
                         top + (row_height(row) - row->name.height) / 2);
        canvas_set_color(canvas, OVERLAY_WHITE, 1);
        canvas_draw_text(canvas, &row->value, right - row->value.width, top);
        top += row_height(row);
        text_layout_free(&row->name);
        text_layout_free(&row->value);
    }
}
