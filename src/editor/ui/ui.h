// Dear ImGui, for C. Lengths are in points, which are pixels at a scale of 1. Text is only ever
// shown as it is, whatever it holds. A control is told from its neighbours by its label, or by
// ui_push.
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

// 0xrrggbbaa.
#define INK_PANEL 0x1c1e24ffU
#define INK_WELL 0x111216ffU
#define INK_LINE 0x353944ffU
#define INK_CONTROL 0x2c303affU
#define INK_TEXT 0xe4e6ebffU
#define INK_DIM 0x969cabffU
#define INK_ACCENT 0xff9438ffU
#define INK_CHOSEN 0x8a4d18ffU
#define INK_BLUE 0x58b4ffffU
#define INK_GREEN 0x6fd68affU
#define INK_YELLOW 0xffd84affU
#define INK_RED 0xff6464ffU

static inline uint32_t ink_faded(uint32_t ink, double opacity) {
    return (ink & 0xffffff00U) | (uint32_t)(255 * opacity);
}

// frame.cpp
union SDL_Event;
void ui_start(const char *font_path); // which may be NULL. A GL context must be current
void ui_stop(void);
// Returns false if the next event must wait for the next frame, or this one would be missed.
bool ui_event(const union SDL_Event *event);
// `scale` is pixels to a point, and `density` pixels to a unit of the mouse.
void ui_begin(int width, int height, double scale, double density, double seconds);
bool ui_end(void); // says whether it looks any different from the frame before
void ui_render(void);
bool ui_is_typing(void);
void ui_leave_field(void); // as Enter would; before the field is drawn
bool ui_is_held(void);     // some control is being used

// layout.cpp
typedef enum { PANEL_BARE, PANEL_ROW, PANEL_SCROLLING } UiPanelKind;
void ui_panel_begin(const char *name, UiRect place, UiPanelKind kind);
void ui_panel_end(void);
// Over everything else, which it keeps from the mouse.
void ui_dialog_begin(const char *title, double width);
void ui_dialog_end(void);
// Text across the top of `place`, as high as it needs. Says whether it was clicked.
bool ui_banner(UiRect place, uint32_t ink, const char *text);
void ui_list_begin(double height);
void ui_list_end(void);
bool ui_menu_bar_begin(void);
double ui_menu_bar_end(void); // gives its height
bool ui_menu_begin(const char *label);
void ui_menu_end(void);
bool ui_menu_item(const char *label, const char *keys, bool is_on, bool is_enabled);
bool ui_section(const char *title, bool starts_open, bool must_open);
void ui_push(const char *name);
void ui_push_number(size_t number);
void ui_pop(void);
void ui_same_line(void);
void ui_same_line_at(double x); // from the panel's left or, if negative, its right
void ui_gap(double height);
void ui_rule(void);
void ui_next_width(double width); // if negative, all that is left but that much
double ui_width_left(void);
void ui_disable(bool is_disabled);
void ui_enable(void);

// controls.cpp. Each says whether it was pressed or changed.
void ui_text(uint32_t ink, const char *text);
void ui_paragraph(uint32_t ink, const char *text);
void ui_heading(const char *text);
void ui_tip(const char *text);                               // for the last control
bool ui_button(const char *label, double width, bool is_on); // a width of 0 fits it
UiRect ui_last_place(void);
bool ui_last_is_held(void);
bool ui_check(const char *label, bool is_on);
bool ui_choice(const char *text, bool is_on); // a row of a list
bool ui_was_double_clicked(void);
bool ui_combo_begin(const char *shown); // with NULL, it is only an arrow
void ui_combo_end(void);
// They are dragged, or clicked and typed.
bool ui_numbers(double *values, int count, double step, double low, double high,
                const char *format);
// Its value has three digits.
bool ui_slider(double *value, double low, double high);
bool ui_color(float srgb[3]);
// The first changes `text` with each key. The second does so once, as the field is left.
bool ui_text_live(char *text, size_t size, const char *hint, bool takes_focus);
bool ui_text_field(char *text, size_t size, const char *hint);
void ui_progress(double share, double width);

// canvas.cpp: drawing, and the mouse, anywhere in the present panel.
typedef enum { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE } UiMouseButton;
typedef enum { CURSOR_HAND, CURSOR_ACROSS, CURSOR_UP_DOWN, CURSOR_ALL } UiCursor;

typedef struct {
    bool is_over, was_pressed, is_held, was_released;
    bool is_dragging; // it has moved far enough since the press to be no click
    UiMouseButton button;
    UiPoint at, moved, dragged; // the last two: since the last frame, and since the press
    UiPoint wheel;
} UiMouse;

UiMouse ui_area(const char *name, UiRect place);
void ui_cursor(UiCursor cursor);
void ui_clip_begin(UiRect place);
void ui_clip_end(void);
void ui_fill(UiRect place, uint32_t ink, double rounding);
void ui_outline(UiRect place, uint32_t ink, double rounding, double thickness);
void ui_line(UiPoint from, UiPoint to, uint32_t ink, double thickness);
void ui_disc(UiPoint centre, double radius, uint32_t ink);
void ui_polygon(const UiPoint *corners, int count, uint32_t ink); // convex, and clockwise
void ui_write(UiPoint top_left, uint32_t ink, const char *text);
UiPoint ui_text_size(const char *text);
void ui_image(unsigned texture, UiRect place);

#ifdef __cplusplus
}
#endif
