// The timecode, at top left, and the subject's speed, at bottom right.
#include "measure/readings.h"
#include "overlay/parts.h"

void timecode_draw(const Page *page) {
    char text[READING_SIZE];
    if (page->clip->settings.overlays.timecode == TIMECODE_FILM)
        reading_of_frame(page->frame, page->shoot->timeline.output.fps, text);
    else
        reading_of_time(page->moment.time, text);
    double unit = page->unit, x = page->left + unit, y = page->top + unit;
    Words words = pen_set(page->pen, text, unit, false, page->width);
    pen_color(page->pen, PANEL, PANEL_OPACITY);
    pen_panel(page->pen, x, y, words.width + 1.2 * unit, words.height + 0.6 * unit, 0.35 * unit);
    pen_color(page->pen, WHITE, 1);
    pen_write(page->pen, words, x + 0.6 * unit, y + 0.3 * unit);
    words_free(words);
}

void speed_draw(const Page *page) {
    static const char *const names[] = {
        [SPEED_MPS] = "m/s", [SPEED_KPH] = "km/h", [SPEED_MPH] = "mph", [SPEED_KNOTS] = "kn"};
    SpeedUnit kind = page->clip->settings.overlays.speed;
    double speed =
        reading_of_speed(page->clip->reel->scene, page->setup->subject, page->moment, kind);
    if (isnan(speed))
        return;
    char text[READING_SIZE];
    snprintf(text, sizeof text, "%.*f", kind == SPEED_MPS, speed);
    Pen *pen = page->pen;
    double unit = page->unit;
    Words number = pen_set(pen, text, 2.2 * unit, true, page->width);
    Words name = pen_set(pen, names[kind], 0.9 * unit, false, page->width);
    double width = fmax(number.width, 4.6 * unit) + name.width + 1.6 * unit;
    double right = page->left + page->width - unit, height = number.height + 0.4 * unit;
    double top = page->top + page->height - unit - height;
    pen_color(pen, PANEL, PANEL_OPACITY);
    pen_panel(pen, right - width, top, width, height, 0.35 * unit);
    pen_color(pen, WHITE, 1);
    pen_write(pen, number, right - unit - name.width - number.width, top + 0.2 * unit);
    pen_color(pen, WHITE, 0.75);
    pen_write(pen, name, right - 0.6 * unit - name.width,
              top + 0.2 * unit + 0.8 * (number.height - name.height));
    words_free(number);
    words_free(name);
}
