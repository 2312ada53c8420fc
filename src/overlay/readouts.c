// The timecode, at top left, and the subject's speed, at bottom right.
#include "measure/readout.h"
#include "overlay/elements.h"

void overlay_draw_timecode(const OverlayFrame *page) {
    char text[READOUT_TEXT_SIZE];
    if (page->clip->settings.overlays.timecode == TIMECODE_FILM)
        readout_format_timecode(page->frame, page->shot->timeline.output.fps, text);
    else
        readout_format_time(page->moment.time, text);
    double unit = page->unit, x = page->left + unit, y = page->top + unit;
    TextLayout words = canvas_lay_out_text(page->canvas, text, unit, false, page->width);
    canvas_set_color(page->canvas, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY);
    canvas_fill_rounded_rect(page->canvas, x, y, words.width + 1.2 * unit,
                             words.height + 0.6 * unit, 0.35 * unit);
    canvas_set_color(page->canvas, OVERLAY_WHITE, 1);
    canvas_draw_text(page->canvas, words, x + 0.6 * unit, y + 0.3 * unit);
    text_layout_free(words);
}

void overlay_draw_speed(const OverlayFrame *page) {
    static const char *const names[] = {
        [SPEED_MPS] = "m/s", [SPEED_KPH] = "km/h", [SPEED_MPH] = "mph", [SPEED_KNOTS] = "kn"};
    SpeedUnit kind = page->clip->settings.overlays.speed_unit;
    double speed = readout_speed(page->clip->replay->scene, page->prepared_clip->subject_body,
                                 page->moment, kind);
    if (isnan(speed))
        return;
    char text[READOUT_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*f", kind == SPEED_MPS, speed);
    Canvas *pen = page->canvas;
    double unit = page->unit;
    TextLayout number = canvas_lay_out_text(pen, text, 2.2 * unit, true, page->width);
    TextLayout name = canvas_lay_out_text(pen, names[kind], 0.9 * unit, false, page->width);
    double width = fmax(number.width, 4.6 * unit) + name.width + 1.6 * unit;
    double right = page->left + page->width - unit, height = number.height + 0.4 * unit;
    double top = page->top + page->height - unit - height;
    canvas_set_color(pen, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY);
    canvas_fill_rounded_rect(pen, right - width, top, width, height, 0.35 * unit);
    canvas_set_color(pen, OVERLAY_WHITE, 1);
    canvas_draw_text(pen, number, right - unit - name.width - number.width, top + 0.2 * unit);
    canvas_set_color(pen, OVERLAY_WHITE, 0.75);
    canvas_draw_text(pen, name, right - 0.6 * unit - name.width,
                     top + 0.2 * unit + 0.8 * (number.height - name.height));
    text_layout_free(number);
    text_layout_free(name);
}
