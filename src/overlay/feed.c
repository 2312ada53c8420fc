// The latest events of chosen kinds, as a kill feed at the top left.
#include "overlay/elements.h"
#include "shot/event_feed.h"

// In ems.
static const double PADDING_X = 0.5, PADDING_Y = 0.15, ROW_GAP = 0.2, WORD_GAP = 0.5;
static const double FONT_SIZE = 0.9, TIMECODE_HEIGHT = 2.2;

static const Vec3 CAUSE_COLOR = {1, 0.55, 0.12};
static const double MAX_TEXT_WIDTH = 0.28; // a fraction of the picture's

// Who did it, with what, and to whom. Returns the row's height.
static double draw_row(const OverlayFrame *frame, const FeedRow *row, double top) {
    enum { ACTOR, CAUSE, TARGET, PART_COUNT };
    Canvas *canvas = frame->canvas;
    const double em = frame->em;
    const char *const texts[PART_COUNT] = {row->actor, row->cause, row->target};
    TextLayout layouts[PART_COUNT];
    double width = 2 * PADDING_X * em - WORD_GAP * em, height = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        if (!texts[part])
            continue;
        layouts[part] = canvas_lay_out_text(canvas, texts[part], FONT_SIZE * em,
                                            part == CAUSE ? TEXT_REGULAR : TEXT_BOLD,
                                            MAX_TEXT_WIDTH * frame->width);
        width += layouts[part].width + WORD_GAP * em;
        height = fmax(height, layouts[part].height + 2 * PADDING_Y * em);
    }
    double left = frame->left + em;
    canvas_set_color(canvas, OVERLAY_PANEL_COLOR, OVERLAY_PANEL_OPACITY * row->opacity);
    canvas_fill_rounded_rect(canvas, left, top, width, height, OVERLAY_PANEL_RADIUS * em);
    left += PADDING_X * em;
    for (int part = 0; part < PART_COUNT; part++) {
        if (!texts[part])
            continue;
        canvas_set_color(canvas, part == CAUSE ? CAUSE_COLOR : OVERLAY_WHITE, row->opacity);
        canvas_draw_text(canvas, &layouts[part], left, top + (height - layouts[part].height) / 2);
        left += layouts[part].width + WORD_GAP * em;
        text_layout_free(&layouts[part]);
    }
    return height;
}

void overlay_draw_feed(const OverlayFrame *frame) {
    const OverlaySettings *settings = &frame->clip->settings.overlays;
    const Feed feed =
        event_feed_at(&frame->clip->replay->events, settings->feed, frame->world_time.time);
    double top =
        frame->top + (1 + (settings->timecode == TIMECODE_OFF ? 0 : TIMECODE_HEIGHT)) * frame->em;
    for (size_t i = 0; i < feed.count; i++)
        top += draw_row(frame, &feed.rows[i], top) + ROW_GAP * frame->em;
}
