// The player's inputs, at bottom left: a pad for each pair named NAME_x and NAME_y, a bar for any
// other axis, and a key for what is only ever off or on.
#include <string.h>

#include "overlay/elements.h"

#define LIT ((Vec3){1, 0.45, 0.04})

static const InputControl *partner_of(const InputControls *controls, const InputControl *control,
                                      char last) {
    size_t length = strlen(control->name);
    if (length < 3 || control->name[length - 2] != '_' ||
        control->name[length - 1] != 'x' + 'y' - last)
        return NULL;
    EACH (other, *controls) {
        if (strncmp(other->name, control->name, length - 1) == 0 &&
            strcmp(other->name + length - 1, (char[]){last, 0}) == 0)
            return other;
    }
    return NULL;
}

// Draws in the panel of a control, whose top left is at (x, y).
static void gauge_draw(const OverlayFrame *page, const InputControl *control,
                       const InputControl *upright, double x, double y, double width) {
    Canvas *pen = page->canvas;
    Take *take = page->clip->replay->take;
    double unit = page->unit, value = input_control_level(take, control, page->moment.time);
    canvas_set_color(pen, OVERLAY_WHITE, 0.2);
    if (upright) {
        double radius = 1.15 * unit, dot = 0.36 * unit,
               up = input_control_level(take, upright, page->moment.time);
        double reach = (radius - dot / 2) / fmax(hypot(value, up), 1);
        x += width / 2;
        y += 0.4 * unit + radius;
        canvas_fill_rounded_rect(pen, x - radius, y - radius, 2 * radius, 2 * radius, radius);
        canvas_set_color(pen, LIT, 1);
        canvas_fill_rounded_rect(pen, x + value * reach - dot, y - up * reach - dot, 2 * dot,
                                 2 * dot, dot);
        return;
    }
    double length = width - 0.8 * unit, zero = control->is_signed ? 0.5 : 0;
    double end = zero + value * (1 - zero);
    canvas_fill_rounded_rect(pen, x + 0.4 * unit, y + 0.4 * unit, length, 0.45 * unit, 0.12 * unit);
    canvas_set_color(pen, LIT, 1);
    canvas_fill_rounded_rect(pen, x + 0.4 * unit + length * fmin(zero, end), y + 0.4 * unit,
                             length * fabs(end - zero), 0.45 * unit, 0.12 * unit);
}

void overlay_draw_inputs(const OverlayFrame *page) {
    Canvas *pen = page->canvas;
    double unit = page->unit, left = page->left + unit, x = left, tallest = 0;
    double bottom = page->top + page->height - unit, right = page->left + page->width - 10 * unit;
    EACH (control, *page->controls) {
        if (partner_of(page->controls, control, 'x'))
            continue;
        const InputControl *upright = partner_of(page->controls, control, 'y');
        bool is_key = control->is_button && !upright;
        char *name =
            rt_format("%.*s", (int)strlen(control->name) - (upright ? 2 : 0), control->name);
        TextLayout words = canvas_lay_out_text(pen, name, 0.75 * unit, false, 8 * unit);
        double above = (upright  ? 2.8
                        : is_key ? 0.3
                                 : 1) *
                       unit,
               height = above + words.height + 0.3 * unit;
        double width = fmax(words.width + unit, (upright ? 3.2 : is_key ? 0 : 5.5) * unit);
        if (x > left && x + width > right) {
            x = left;
            bottom -= tallest + 0.3 * unit;
            tallest = 0;
        }
        bool is_down =
            is_key && input_control_level(page->clip->replay->take, control, page->moment.time) > 0;
        canvas_set_color(pen, is_down ? LIT : OVERLAY_PANEL_COLOR,
                         is_down ? 1 : OVERLAY_PANEL_OPACITY);
        canvas_fill_rounded_rect(pen, x, bottom - height, width, height, 0.35 * unit);
        if (!is_key)
            gauge_draw(page, control, upright, x, bottom - height, width);
        canvas_set_color(pen, is_down ? OVERLAY_PANEL_COLOR : OVERLAY_WHITE, 0.9);
        canvas_draw_text(pen, words, x + (width - words.width) / 2, bottom - height + above);
        x += width + 0.3 * unit;
        tallest = fmax(tallest, height);
        text_layout_free(words);
        free(name);
    }
}
