// Draws the clips, with their thumbnails, names, lengths and transitions; or the source's marks.
#include "base/text.h"
#include "editor/panels/timeline_panel.h"

static const UiColor CLIP_COLOR = 0x323d52ffU, CURRENT_CLIP_COLOR = 0x3d5a85ffU;
static const UiColor BLEND_COLOR = 0xffffff24U, TRIM_GRIP_COLOR = 0xffffff70U;
static const UiColor TRANSITION_COLOR = 0xe4e6ebe0U, DETAILS_COLOR = 0xc0c6d4ffU;
static const double TRANSITION_HEIGHT = 11, MIN_TRANSITION_WIDTH = 10;
static const double TWO_LINES_HEIGHT = 36;
// A clip has a thumbnail if it is this many times as wide as it is high.
static const double MIN_THUMBNAIL_ASPECT = 1.2;

// The clip's description, or else the name of its replay.
static void draw_clip_name(const Clip *clip, UiPoint top_left, double width) {
    const char *description = json_string_value(json_object_get(clip->source_json, "description"));
    if (description)
        ui_draw_text(top_left, UI_COLOR_TEXT, description);
    else
        replay_name_draw(clip->replay, top_left, width, UI_COLOR_TEXT);
}

// For free().
static char *describe_clip(const Editor *editor, const Clip *clip) {
    const double whole_beat_tolerance = 0.02;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%.2f s", clip->length_seconds);
    const BeatGrid *beats = editor_beats(editor);
    const double beat_count = beats ? clip_length_beats(clip, beats) : NAN;
    if (fabs(remainder(beat_count, 1)) < whole_beat_tolerance)
        g_string_append_printf(text, ", %.0f beat%s", beat_count, beat_count < 1.5 ? "" : "s");
    const double speed = clip_base_speed(clip);
    if (speed == 0)
        g_string_append(text, ", frozen");
    else if (fabs(speed - 1) > 1e-3)
        g_string_append_printf(text, ", %.3gx", speed);
    g_string_append_printf(text, ", %s",
                           camera_type_names[camera_type(document_camera(editor->document, clip))]);
    return rt_adopt_string(text);
}

// A wedge over the time in which the camera blends in from the previous clip's.
static void draw_blend(const TimelinePanel *panel, const Clip *clip, UiRect box) {
    const double end_x = timeline_panel_x(panel, clip->film_start + clip->settings.blend_seconds);
    const UiPoint corners[] = {
        {box.x, box.y}, {clamp(end_x, box.x, rect_right(box)), box.y}, {box.x, rect_bottom(box)}};
    ui_fill_polygon(corners, COUNT_OF(corners), BLEND_COLOR);
}

static void draw_trim_grips(UiRect box) {
    const double min_clip_width = 16;
    if (box.width <= min_clip_width)
        return;
    UiRect grip = {box.x + 2, box.y + 7, 3, box.height - 14};
    ui_fill_rect(grip, TRIM_GRIP_COLOR, 1);
    grip.x = rect_right(box) - 5;
    ui_fill_rect(grip, TRIM_GRIP_COLOR, 1);
}

// The text comes after the thumbnail, or over it if there would be no room.
static void draw_clip_content(TimelinePanel *panel, Editor *editor, const Clip *clip, UiRect box) {
    const double min_text_width = 50;
    UiRect rest = box;
    rect_cut_left(&rest, fmax(panel->all_lanes.x - box.x, 0) + 7);
    bool has_name = box.height > TWO_LINES_HEIGHT;
    if (rest.width > MIN_THUMBNAIL_ASPECT * box.height) {
        const Thumbnail *thumbnail =
            thumbnails_find(&editor->preview.thumbnails, editor->document->snapshot, clip);
        const double width = thumbnail_draw(&panel->thumbnail_textures, editor, thumbnail,
                                            (UiRect){rest.x, rest.y + 1, 0, rest.height - 2});
        if (rest.width - width > min_text_width) {
            rect_cut_left(&rest, width + 2);
        } else if (thumbnail) {
            ui_fill_rect((UiRect){rest.x, rect_bottom(rest) - 20, width, 20}, 0x00000090U, 0);
            has_name = false;
        }
    }
    if (has_name)
        draw_clip_name(clip, (UiPoint){rest.x + 3, box.y + 4}, rest.width - 10);
    char *details = describe_clip(editor, clip);
    ui_draw_text((UiPoint){rest.x + 3, rect_bottom(box) - 21}, DETAILS_COLOR, details);
    free(details);
}

static void draw_clip(TimelinePanel *panel, Editor *editor, const Clip *clip) {
    UiRect box =
        timeline_panel_span(panel, panel->clip_lane, clip->film_start, clip_film_end(clip));
    if (box.width <= 0)
        return;
    box.width = fmax(box.width - 1, 1); // leaves a gap before the next clip
    const bool is_current = clip == editor_clip(editor);
    ui_fill_rect(box, is_current ? CURRENT_CLIP_COLOR : CLIP_COLOR, 3);
    ui_scissor_begin((UiRect){box.x, box.y, fmax(box.width - 7, 0), box.height});
    draw_clip_content(panel, editor, clip, box);
    ui_scissor_end();
    if (clip->index > 0 && clip[-1].blends_into_next)
        draw_blend(panel, clip, box);
    if (is_current)
        draw_trim_grips(box);
}

UiRect timeline_transition_rect(const TimelinePanel *panel, const Clip *clip) {
    if (clip->transition.type == TRANSITION_CUT)
        return (UiRect){.width = -1};
    const double radius_seconds =
        fmax(clip->transition.seconds, MIN_TRANSITION_WIDTH / panel->points_per_second) / 2;
    UiRect rect = timeline_panel_span(panel, panel->clip_lane, clip->film_start - radius_seconds,
                                      clip->film_start + radius_seconds);
    rect.height = TRANSITION_HEIGHT;
    return rect;
}

// A box with a cross, as in other editors.
static void draw_transition(UiRect box) {
    if (box.width <= 0)
        return;
    ui_fill_rect(box, TRANSITION_COLOR, 2);
    ui_draw_line((UiPoint){box.x, box.y}, (UiPoint){rect_right(box), rect_bottom(box)}, CLIP_COLOR,
                 1);
    ui_draw_line((UiPoint){box.x, rect_bottom(box)}, (UiPoint){rect_right(box), box.y}, CLIP_COLOR,
                 1);
}

static void draw_world_span(const TimelinePanel *panel, const Clip *source, TimeRange range,
                            UiRect lane, UiColor color) {
    UiRect box = timeline_panel_span(panel, lane, clip_film_time(source, range.start),
                                     clip_film_time(source, range.end));
    if (box.width < 0)
        return;
    box.width = fmax(box.width, 2);
    ui_fill_rect(box, color, 2);
}

// Under the marked range, a strip shows what the film uses already.
static void draw_marks(const TimelinePanel *panel, Editor *editor) {
    const Clip *source = editor_clip(editor);
    const BinEntry *entry = editor_source_entry(editor);
    thumbnails_find(&editor->preview.thumbnails, editor_playhead_snapshot(editor), source);
    UiRect lane = panel->clip_lane;
    draw_world_span(panel, source, clip_world_range(source), lane, UI_COLOR_CONTROL);
    const bool is_marked = !isnan(entry->mark_in) || !isnan(entry->mark_out);
    draw_world_span(panel, source, editor_marked_range(editor), lane,
                    is_marked ? UI_COLOR_SELECTED : UI_COLOR_BORDER);
    lane = rect_cut_bottom(&lane, 8);
    EACH (clip, document_timeline(editor->document)->clips) {
        if (clip->replay == source->replay)
            draw_world_span(panel, source, clip_world_range(clip), lane, UI_COLOR_BLUE);
    }
}

void timeline_clips_draw(TimelinePanel *panel, Editor *editor) {
    if (editor_is_showing_source(editor)) {
        draw_marks(panel, editor);
        return;
    }
    EACH (clip, editor_timeline(editor)->clips)
        draw_clip(panel, editor, clip);
    EACH (clip, editor_timeline(editor)->clips)
        draw_transition(timeline_transition_rect(panel, clip));
}
