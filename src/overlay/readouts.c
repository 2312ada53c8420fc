// The timecode, at the top left, and the subject's speed, at the bottom right.
#include "measure/readout.h"
#include "overlay/elements.h"

// In ems.
static const double PADDING_X = 0.6;
static const double TIMECODE_PADDING_Y = 0.3;
static const double SPEED_PADDING_Y = 0.2;
static const double NUMBER_FONT_SIZE = 2.2;
static const double UNIT_FONT_SIZE = 0.9;
static const double MIN_NUMBER_WIDTH = 4.6; // so that the panel keeps its size as the speed changes
static const double NUMBER_TO_UNIT_GAP = 0.4;

static const double UNIT_OPACITY = 0.75;
static const double BASELINE_FRACTION = 0.8; // of a line's height, from its top

void overlay_draw_timecode(const OverlayFrame *frame) {
    char text[READOUT_TEXT_SIZE];
    if (frame->clip->settings.overlays.timecode == TIMECODE_FILM)
        readout_format_timecode(frame->frame_index, frame->shot->timeline.output.fps, text);
    else
        readout_format_time(frame->world_time.time, text);
    Canvas *canvas = frame->canvas;
    const double em = frame->em;
    const double left = frame->left + em;
    const double top = frame->top + em;
    const double padding_x = PADDING_X * em;
    const double padding_y = TIMECODE_PADDING_Y * em;
    TextLayout layout = canvas_lay_out_text(canvas, text, em, TEXT_REGULAR, frame->width);
    canvas_set_color(canvas, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY);
    canvas_fill_rounded_rect(canvas, left, top, layout.width + 2 * padding_x,
                             layout.height + 2 * padding_y, OVERLAY_PANEL_RADIUS * em);
    canvas_set_color(canvas, OVERLAY_WHITE, 1);
    canvas_draw_text(canvas, &layout, left + padding_x, top + padding_y);
    text_layout_free(&layout);
}

// The number and the unit are aligned to the right, on one baseline.
static void draw_speed_panel(const OverlayFrame *frame, const TextLayout *number,
                             const TextLayout *unit) {
    Canvas *canvas = frame->canvas;
    const double em = frame->em;
    const double width = fmax(number->width, MIN_NUMBER_WIDTH * em) + unit->width +
                         (2 * PADDING_X + NUMBER_TO_UNIT_GAP) * em;
    const double height = number->height + 2 * SPEED_PADDING_Y * em;
    const double right = frame->left + frame->width - em;
    const double top = frame->top + frame->height - em - height;
    canvas_set_color(canvas, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY);
    canvas_fill_rounded_rect(canvas, right - width, top, width, height, OVERLAY_PANEL_RADIUS * em);

    const double number_left =
        right - (PADDING_X + NUMBER_TO_UNIT_GAP) * em - unit->width - number->width;
    const double number_top = top + SPEED_PADDING_Y * em;
    canvas_set_color(canvas, OVERLAY_WHITE, 1);
    canvas_draw_text(canvas, number, number_left, number_top);
    canvas_set_color(canvas, OVERLAY_WHITE, UNIT_OPACITY);
    canvas_draw_text(canvas, unit, right - PADDING_X * em - unit->width,
                     number_top + BASELINE_FRACTION * (number->height - unit->height));
}

void overlay_draw_speed(const OverlayFrame *frame) {
    static const char *const unit_names[] = {
        [SPEED_MPS] = "m/s", [SPEED_KPH] = "km/h", [SPEED_MPH] = "mph", [SPEED_KNOTS] = "kn"};
    const SpeedUnit speed_unit = frame->clip->settings.overlays.speed_unit;
    const double speed =
        readout_speed(frame->clip->replay->scene, frame->prepared_clip->subject_body,
                      frame->world_time, speed_unit);
    if (isnan(speed))
        return;
    const int decimals = speed_unit == SPEED_MPS ? 1 : 0;
    char text[READOUT_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*f", decimals, speed);
    TextLayout number = canvas_lay_out_text(frame->canvas, text, NUMBER_FONT_SIZE * frame->em,
                                            TEXT_BOLD, frame->width);
    TextLayout unit = canvas_lay_out_text(frame->canvas, unit_names[speed_unit],
                                          UNIT_FONT_SIZE * frame->em, TEXT_REGULAR, frame->width);
    draw_speed_panel(frame, &number, &unit);
    text_layout_free(&number);
    text_layout_free(&unit);
}
