// A C interface to Dear ImGui. Lengths are in points, which are pixels at a scale of 1. Text is
// shown literally, and never used as a format. A control is identified by its label and by the ids
// that have been pushed with ui_push_id.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    double x, y;
} UiPoint;

typedef struct {
    double x, y, width, height;
} UiRect;

typedef uint32_t UiColor; // 0xrrggbbaa

#define UI_COLOR_PANEL 0x1c1e24ffU
#define UI_COLOR_FIELD 0x111216ffU
#define UI_COLOR_BORDER 0x353944ffU
#define UI_COLOR_CONTROL 0x2c303affU
#define UI_COLOR_TEXT 0xe4e6ebffU
#define UI_COLOR_DIM_TEXT 0x969cabffU
#define UI_COLOR_ACCENT 0xff9438ffU
#define UI_COLOR_SELECTED 0x8a4d18ffU
#define UI_COLOR_BLUE 0x58b4ffffU
#define UI_COLOR_GREEN 0x6fd68affU
#define UI_COLOR_YELLOW 0xffd84affU
#define UI_COLOR_RED 0xff6464ffU

static inline UiColor ui_color_with_opacity(UiColor color, double opacity) {
    return (color & 0xffffff00U) | (uint32_t)(255 * opacity);
}

// Starting up, and each frame (frame.cpp and events.cpp).

union SDL_Event;
// A GL context must be current. `font_path` must outlive ImGui; NULL chooses its built-in font.
void ui_init(const char *font_path);
void ui_shutdown(void);
// Returns false if a frame must be drawn before the next event is passed, or ImGui would miss this
// one.
bool ui_process_event(const union SDL_Event *event);
// A window unit is what SDL measures the window and the mouse in.
void ui_begin_frame(int width_pixels, int height_pixels, double pixels_per_point,
                    double pixels_per_window_unit, double elapsed_seconds);
// Returns whether the frame looks different from the previous frame.
bool ui_end_frame(void);
void ui_render(void);
bool ui_is_typing(void);
// Leaves the active text field, as Enter would. Call it before that field is drawn.
void ui_end_typing(void);
// Closes any open menu or drop-down list, and returns whether there was one.
bool ui_close_popups(void);
// Whether any control is being dragged, pressed or typed in.
bool ui_is_any_control_active(void);

// Containers and layout (layout.cpp).

typedef enum {
    UI_PANEL_CANVAS,   // no padding, for content that draws itself
    UI_PANEL_ROW,      // one row of controls, centred vertically
    UI_PANEL_SCROLLING // a column of controls
} UiPanelKind;

void ui_panel_begin(const char *id, UiRect rect, UiPanelKind kind);
void ui_panel_end(void);
void ui_scroll_to_top(void); // of the current panel
// A modal dialog: it covers all panels, and keeps the mouse from them.
void ui_dialog_begin(const char *title, double width);
void ui_dialog_end(void);
// Shows text across the top of `rect`, as high as the text needs. Returns whether it was clicked.
bool ui_banner(UiRect rect, UiColor background, const char *text);
void ui_list_begin(double height);
void ui_list_end(void);
// The menu bar and each menu must be ended only if their begin function returned true.
bool ui_menu_bar_begin(void);
double ui_menu_bar_end(void); // returns the bar's height
bool ui_menu_begin(const char *label);
void ui_menu_end(void);
bool ui_menu_item(const char *label, const char *shortcut, bool is_checked, bool is_enabled);
// A collapsible header. Returns whether the section is open.
bool ui_section(const char *title, bool is_open_by_default, bool is_forced_open);
void ui_push_id(const char *id);
void ui_push_index(size_t index); // pushes the number as an id
void ui_pop_id(void);
void ui_same_line(void);
// `x` is from the panel's left edge or, if it is negative, from its right edge.
void ui_same_line_at(double x);
void ui_vertical_space(double height);
void ui_separator(void);
// A negative width fills the rest of the line, less that many points.
void ui_set_next_width(double width);
#define UI_FILL_WIDTH (-0.01)
double ui_available_width(void);
void ui_disabled_begin(bool is_disabled);
void ui_disabled_end(void);

// Text and controls (controls.cpp). A control returns whether it was pressed or changed.

void ui_text(UiColor color, const char *text);      // one line, aligned with controls
void ui_paragraph(UiColor color, const char *text); // wrapped
void ui_heading(const char *text);
// Shows `text` while the mouse is over the last control.
void ui_tooltip(const char *text);
// A width of 0 fits the label.
bool ui_button(const char *label, double width, bool is_highlighted);
UiRect ui_last_control_rect(void);
bool ui_is_last_control_active(void);
bool ui_checkbox(const char *label, bool is_checked);
// A row of a list or of a combo box.
bool ui_selectable(const char *text, bool is_selected);
// An empty row, as wide as the panel, to draw on.
bool ui_selectable_area(double height, bool is_selected);
bool ui_was_double_clicked(void);
// With NULL for `current_text`, the combo box is only an arrow. Returns whether it is open.
bool ui_combo_begin(const char *current_text);
void ui_combo_end(void);

enum { UI_MAX_DRAG_NUMBERS = 3, UI_MAX_TEXT_SIZE = 4096 };

typedef enum { UI_NUMBERS_UNCHANGED, UI_NUMBERS_CHANGED, UI_NUMBERS_MISTYPED } UiNumbersResult;

// Numbers that are dragged, or clicked and typed. What is typed counts once its field is left.
UiNumbersResult ui_drag_numbers(double *values, int count, double step_per_point, double min,
                                double max, const char *format);
// The value is rounded to three significant digits.
bool ui_slider(double *value, double min, double max);
bool ui_color_editor(float srgb[3]);
// Changes `text` with each key.
bool ui_live_text_field(char *text, size_t size, const char *hint, bool takes_focus);
// Reports a change once, when the field is left. `size` is at most UI_MAX_TEXT_SIZE.
bool ui_text_field(char *text, size_t size, const char *hint, bool takes_focus);
void ui_progress_bar(double fraction, double width);

// Free drawing, and the mouse, anywhere in the current panel (canvas.cpp).

typedef enum { UI_MOUSE_LEFT, UI_MOUSE_RIGHT, UI_MOUSE_MIDDLE } UiMouseButton;

typedef enum {
    UI_CURSOR_HAND,
    UI_CURSOR_LEFT_RIGHT,
    UI_CURSOR_UP_DOWN,
    UI_CURSOR_ALL_DIRECTIONS
} UiCursor;

// What the mouse does to one area in this frame.
typedef struct {
    bool is_hovering, was_pressed, is_held, was_released;
    bool is_dragging;            // it has moved too far since the press for a click
    UiMouseButton button;        // the last that was pressed
    bool has_control, has_shift; // those keys are held
    UiPoint position;
    UiPoint frame_delta; // since the previous frame, while a button is held
    UiPoint drag_delta;  // since the press
    UiPoint wheel_steps;
} UiMouse;

// Whether it has moved in this frame, while a button is held.
static inline bool ui_mouse_has_moved(UiMouse mouse) {
    return mouse.frame_delta.x != 0 || mouse.frame_delta.y != 0;
}

UiMouse ui_mouse_area(const char *id, UiRect rect);
void ui_set_cursor(UiCursor cursor);
void ui_scissor_begin(UiRect rect);
void ui_scissor_end(void);
void ui_fill_rect(UiRect rect, UiColor color, double corner_radius);
void ui_outline_rect(UiRect rect, UiColor color, double corner_radius, double thickness);
void ui_draw_line(UiPoint from, UiPoint to, UiColor color, double thickness);
void ui_fill_circle(UiPoint centre, double radius, UiColor color);
// The polygon must be convex, with its corners in clockwise order.
void ui_fill_polygon(const UiPoint *corners, int count, UiColor color);
void ui_draw_text(UiPoint top_left, UiColor color, const char *text);
UiPoint ui_text_size(const char *text);
void ui_draw_texture(unsigned gl_texture, UiRect rect);

#ifdef __cplusplus
}
#endif
