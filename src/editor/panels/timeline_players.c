// Draws a line for each player, along the times at which the replay holds that player.
#include "editor/film_time.h"
#include "editor/panels/timeline_panel.h"

static const double ROW_HEIGHT = 5, PADDING = 2, MAX_LANE_HEIGHT = 48;

double timeline_players_height(const Editor *editor) {
    int row_count = 0;
    EACH (clip, editor_timeline(editor)->clips) {
        if (clip->replay->presence.has_absences)
            row_count = MAX(row_count, clip->replay->presence.player_count);
    }
    if (row_count < 2 || timeline_panel_has_plots(editor))
        return 0;
    return clamp(row_count * ROW_HEIGHT + 2 * PADDING, THIN_LANE_HEIGHT, MAX_LANE_HEIGHT);
}

static void show_span_tooltip(const Scene *scene, const PresenceSpan *span) {
    char text[256];
    snprintf(text, sizeof text, "%s is known from %.2f to %.2f s",
             scene->bodies.items[span->body].name, span->range.start, span->range.end);
    ui_tooltip(text);
}

static void draw_clip_spans(const TimelinePanel *panel, const Clip *clip, int subject_body,
                            const UiPoint *mouse_position) {
    const Presence *presence = &clip->replay->presence;
    const TimeRange played = clip_world_range(clip);
    const double row_height = (panel->player_lane.height - 2 * PADDING) / presence->player_count;
    EACH (span, presence->spans) {
        const double start = fmax(span->range.start, played.start),
                     end = fmin(span->range.end, played.end);
        if (end <= start)
            continue;
        const double a = clip_film_time(clip, start), b = clip_film_time(clip, end);
        UiRect row = timeline_panel_span(panel, panel->player_lane, fmin(a, b), fmax(a, b));
        if (row.width < 0)
            continue;
        row.y = panel->player_lane.y + PADDING + span->player * row_height;
        row.height = row_height;
        const bool is_hovered = mouse_position && rect_contains(row, *mouse_position);
        ui_fill_rect((UiRect){row.x, row.y + 1, fmax(row.width, 1), fmax(row_height - 2, 1)},
                     is_hovered                   ? UI_COLOR_TEXT
                     : span->body == subject_body ? UI_COLOR_BLUE
                                                  : UI_COLOR_DIM_TEXT,
                     0);
        if (is_hovered)
            show_span_tooltip(clip->replay->scene, span);
    }
}

void timeline_players_draw(const TimelinePanel *panel, const Editor *editor, bool shows_tooltip,
                           UiPoint mouse_position) {
    EACH (clip, editor_timeline(editor)->clips) {
        if (panel->player_lane.height > 0 && clip->replay->presence.has_absences)
            draw_clip_spans(panel, clip,
                            snapshot_subject_body(editor_playhead_snapshot(editor), clip),
                            shows_tooltip ? &mouse_position : NULL);
    }
}
