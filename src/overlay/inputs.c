// The player's inputs, in rows of panels from the bottom left: a stick for each pair of inputs
// named NAME_x and NAME_y, a bar for any other axis, and a key for a button.
#include <string.h>

#include "overlay/elements.h"

#define X_SUFFIX "_x"
#define Y_SUFFIX "_y"

static const Vec3 HIGHLIGHT_COLOR = {1, 0.45, 0.04};
static const double TRACK_OPACITY = 0.2; // of the shape in which a stick or a bar moves
static const double LABEL_OPACITY = 0.9;

// In ems.
static const double LABEL_FONT_SIZE = 0.75;
static const double MAX_LABEL_WIDTH = 8;
static const double LABEL_BOTTOM_PADDING = 0.3;
static const double PANEL_GAP = 0.3;
static const double RIGHT_MARGIN = 10; // which leaves room for the speed readout
static const double GAUGE_PADDING = 0.4;
static const double STICK_RADIUS = 1.15;
static const double STICK_DOT_RADIUS = 0.36;
static const double BAR_HEIGHT = 0.45;
static const double BAR_CORNER_RADIUS = 0.12;

typedef enum { INPUT_PANEL_KEY, INPUT_PANEL_BAR, INPUT_PANEL_STICK } InputPanelKind;

// In ems.
static const struct {
    double label_top; // below the panel's top
    double min_width;
} panel_metrics[] = {
    [INPUT_PANEL_KEY] = {.label_top = 0.3, .min_width = 0},
    [INPUT_PANEL_BAR] = {.label_top = 1, .min_width = 5.5},
    [INPUT_PANEL_STICK] = {.label_top = 2.8, .min_width = 3.2},
};

typedef struct {
    InputPanelKind kind;
    const InputControl *control;
    const InputControl *y_control; // of a stick, whose `control` is its x
    TextLayout label;
    double left, top, width, height; // in pixels
} InputPanel;

// If the control's name is a stem followed by `suffix`, returns the control whose name is that stem
// followed by `other_suffix`. Otherwise, or if there is none, returns NULL.
static const InputControl *find_other_axis(const InputControls *controls,
                                           const InputControl *control, const char *suffix,
                                           const char *other_suffix) {
    const size_t length = strlen(control->name);
    if (length <= strlen(suffix) || !g_str_has_suffix(control->name, suffix))
        return NULL;
    const size_t stem_length = length - strlen(suffix);
    EACH (other, *controls) {
        if (strncmp(other->name, control->name, stem_length) == 0 &&
            strcmp(other->name + stem_length, other_suffix) == 0)
            return other;
    }
    return NULL;
}

// Fills in all but the panel's position. The caller frees its label.
static InputPanel lay_out_panel(const OverlayFrame *frame, const InputControl *control) {
    InputPanel panel = {
        .kind = control->is_button ? INPUT_PANEL_KEY : INPUT_PANEL_BAR,
        .control = control,
        .y_control = find_other_axis(frame->input_controls, control, X_SUFFIX, Y_SUFFIX),
    };
    char *name = rt_copy_text(control->name);
    if (panel.y_control) {
        panel.kind = INPUT_PANEL_STICK;
        name[strlen(name) - strlen(X_SUFFIX)] = '\0';
    }
    const double em = frame->em;
    panel.label = canvas_lay_out_text(frame->canvas, name, LABEL_FONT_SIZE * em, TEXT_REGULAR,
                                      MAX_LABEL_WIDTH * em);
    free(name);
    panel.width = fmax(panel.label.width + em, panel_metrics[panel.kind].min_width * em);
    panel.height =
        panel_metrics[panel.kind].label_top * em + panel.label.height + LABEL_BOTTOM_PADDING * em;
    return panel;
}

// From -1 to 1.
static double level_of(const OverlayFrame *frame, const InputControl *control) {
    return input_control_level(frame->clip->replay->take, control, frame->world_time.time);
}

static void fill_disc(const Canvas *canvas, double centre_x, double centre_y, double radius) {
    canvas_fill_rounded_rect(canvas, centre_x - radius, centre_y - radius, 2 * radius, 2 * radius,
                             radius);
}

static void draw_stick(const OverlayFrame *frame, const InputPanel *panel) {
    const double radius = STICK_RADIUS * frame->em;
    const double centre_x = panel->left + panel->width / 2;
    const double centre_y = panel->top + (GAUGE_PADDING * frame->em + radius);
    canvas_set_color(frame->canvas, OVERLAY_WHITE, TRACK_OPACITY);
    fill_disc(frame->canvas, centre_x, centre_y, radius);

    const double x_level = level_of(frame, panel->control);
    const double y_level = level_of(frame, panel->y_control);
    const double dot_radius = STICK_DOT_RADIUS * frame->em;
    // A diagonal of more than full deflection is scaled back onto the circle.
    const double pixels_per_level = (radius - dot_radius / 2) / fmax(hypot(x_level, y_level), 1);
    canvas_set_color(frame->canvas, HIGHLIGHT_COLOR, 1);
    fill_disc(frame->canvas, centre_x + x_level * pixels_per_level,
              centre_y - y_level * pixels_per_level, dot_radius);
}

// The bar of a signed input fills from its middle.
static void draw_bar(const OverlayFrame *frame, const InputPanel *panel) {
    const double padding = GAUGE_PADDING * frame->em;
    const double left = panel->left + padding;
    const double top = panel->top + padding;
    const double width = panel->width - 2 * padding;
    const double height = BAR_HEIGHT * frame->em;
    const double radius = BAR_CORNER_RADIUS * frame->em;
    canvas_set_color(frame->canvas, OVERLAY_WHITE, TRACK_OPACITY);
    canvas_fill_rounded_rect(frame->canvas, left, top, width, height, radius);

    const double zero_fraction = panel->control->is_signed ? 0.5 : 0;
    const double level_fraction =
        zero_fraction + level_of(frame, panel->control) * (1 - zero_fraction);
    canvas_set_color(frame->canvas, HIGHLIGHT_COLOR, 1);
    canvas_fill_rounded_rect(frame->canvas, left + width * fmin(zero_fraction, level_fraction), top,
                             width * fabs(level_fraction - zero_fraction), height, radius);
}

static void draw_panel(const OverlayFrame *frame, const InputPanel *panel) {
    Canvas *canvas = frame->canvas;
    const bool is_pressed = panel->kind == INPUT_PANEL_KEY && level_of(frame, panel->control) > 0;
    if (is_pressed)
        canvas_set_color(canvas, HIGHLIGHT_COLOR, 1);
    else
        canvas_set_color(canvas, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY);
    canvas_fill_rounded_rect(canvas, panel->left, panel->top, panel->width, panel->height,
                             OVERLAY_PANEL_RADIUS * frame->em);
    if (panel->kind == INPUT_PANEL_STICK)
        draw_stick(frame, panel);
    else if (panel->kind == INPUT_PANEL_BAR)
        draw_bar(frame, panel);
    canvas_set_color(canvas, is_pressed ? OVERLAY_PANEL_COLOR : OVERLAY_WHITE, LABEL_OPACITY);
    canvas_draw_text(canvas, &panel->label, panel->left + (panel->width - panel->label.width) / 2,
                     panel->top + panel_metrics[panel->kind].label_top * frame->em);
}

void overlay_draw_inputs(const OverlayFrame *frame) {
    const double gap = PANEL_GAP * frame->em;
    const double row_left = frame->left + frame->em;
    const double row_right = frame->left + frame->width - RIGHT_MARGIN * frame->em;
    double row_bottom = frame->top + frame->height - frame->em;
    double row_height = 0;
    double next_left = row_left;
    EACH (control, *frame->input_controls) {
        if (find_other_axis(frame->input_controls, control, Y_SUFFIX, X_SUFFIX))
            continue; // a stick is drawn once, for its x
        InputPanel panel = lay_out_panel(frame, control);
        if (next_left > row_left && next_left + panel.width > row_right) {
            next_left = row_left;
            row_bottom -= row_height + gap;
            row_height = 0;
        }
        panel.left = next_left;
        panel.top = row_bottom - panel.height;
        draw_panel(frame, &panel);
        next_left += panel.width + gap;
        row_height = fmax(row_height, panel.height);
        text_layout_free(&panel.label);
    }
}
