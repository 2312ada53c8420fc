// Draws the labels of side-by-side films and of thumbnails.
#include "overlay/captions.h"

#include "overlay/elements.h"

// A side-by-side picture's width, divided by these, gives the size of its label's font and half the
// width of the line beside it.
static const double WIDTH_PER_FONT_SIZE = 22;
static const double WIDTH_PER_HALF_DIVIDER = 480;

// In ems of the label's font.
static const double LABEL_GAP_ABOVE_PICTURE = 0.5;
static const double LABEL_INSET = 0.7;
static const double LABEL_PADDING_X = 0.5;
static const double LABEL_PADDING_Y = 0.2;
static const double LABEL_CORNER_RADIUS = 0.3;

static const double THUMBNAIL_FONT_FRACTION = 0.65; // of the box's height
static const double THUMBNAIL_TEXT_OPACITY = 0.85;
enum { THUMBNAIL_INDENT_PIXELS = 2 };

// The label stands above its picture if there is room, and otherwise on a panel within it.
static void draw_picture_label(Canvas *canvas, const char *text, double centre_x,
                               double picture_width, double picture_top) {
    const double em = picture_width / WIDTH_PER_FONT_SIZE;
    char *valid_text = g_utf8_make_valid(text, -1); // a file's name need not be UTF-8
    TextLayout layout =
        canvas_lay_out_text(canvas, valid_text, em, TEXT_BOLD, picture_width - 2 * em);
    g_free(valid_text);
    const double left = centre_x - layout.width / 2;
    double top = picture_top - layout.height - LABEL_GAP_ABOVE_PICTURE * em;
    if (top < 0) {
        top = picture_top + LABEL_INSET * em;
        const double padding_x = LABEL_PADDING_X * em;
        const double padding_y = LABEL_PADDING_Y * em;
        canvas_set_color(canvas, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY);
        canvas_fill_rounded_rect(canvas, left - padding_x, top - padding_y,
                                 layout.width + 2 * padding_x, layout.height + 2 * padding_y,
                                 LABEL_CORNER_RADIUS * em);
    }
    canvas_set_color(canvas, OVERLAY_WHITE, 1);
    canvas_draw_text(canvas, &layout, left, top);
    text_layout_free(&layout);
}

void captions_draw_side_by_side(Canvas *canvas, const char *const labels[2], int picture_width,
                                int picture_top) {
    const double divider_x = floor(canvas->image->width / 2.0);
    const double half_divider_width = ceil(picture_width / WIDTH_PER_HALF_DIVIDER);
    canvas_set_color(canvas, (Vec3){0}, 1);
    canvas_fill_rounded_rect(canvas, divider_x - half_divider_width, 0, 2 * half_divider_width,
                             canvas->image->height, 0);
    for (int side = 0; side < 2; side++) {
        char *text = rt_format("%c: %s", 'A' + side, labels[side]);
        const double centre_x = divider_x + (side - 0.5) * picture_width;
        draw_picture_label(canvas, text, centre_x, picture_width, picture_top);
        free(text);
    }
}

void captions_draw_thumbnail_label(Canvas *canvas, const char *text, int left, int top, int width,
                                   int height) {
    TextLayout layout =
        canvas_lay_out_text(canvas, text, THUMBNAIL_FONT_FRACTION * height, TEXT_REGULAR, width);
    canvas_set_color(canvas, OVERLAY_WHITE, THUMBNAIL_TEXT_OPACITY);
    canvas_draw_text(canvas, &layout, left + THUMBNAIL_INDENT_PIXELS,
                     top + (height - layout.height) / 2);
    text_layout_free(&layout);
}
