// The bin of replays, and the panel that goes with the source viewer.
#include <string.h>

#include "editor/panels/panels.h"
#include "measure/readout.h"
#include "os/path.h"

static const double BIN_THUMBNAIL_HEIGHT = 72, BIN_TEXT_HEIGHT = 38;
// Of a long replay's events, only so many on each side of the playhead are listed.
enum { MAX_LISTED_EVENTS = 200 };

double thumbnail_draw(ThumbnailTextures *textures, const Editor *editor, const Thumbnail *thumbnail,
                      UiRect rect) {
    if (!thumbnail)
        return 0;
    const size_t slot = (size_t)(thumbnail - editor->preview.thumbnails.slots);
    if (textures->serials[slot] != thumbnail->serial)
        window_gl_upload_image(&textures->textures[slot], &thumbnail->image, true);
    textures->serials[slot] = thumbnail->serial;
    rect.width = round(rect.height * thumbnail->image.width / thumbnail->image.height);
    ui_draw_texture(textures->textures[slot].name, rect);
    return rect.width;
}

void replay_name_draw(const Replay *replay, UiPoint top_left, double width, UiColor color) {
    static const char ellipsis[] = "\u2026";
    char *name = rt_copy_text(os_path_base_name(replay->paths.items[0]));
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    const char *rest = name;
    if (ui_text_size(name).x > width) {
        ui_draw_text(top_left, color, ellipsis);
        top_left.x += ui_text_size(ellipsis).x;
        while (*rest && ui_text_size(rest).x > width - ui_text_size(ellipsis).x)
            rest = g_utf8_find_next_char(rest, NULL);
    }
    ui_draw_text(top_left, color, rest);
    free(name);
}

static void format_minutes(double seconds, char *text, size_t size) {
    snprintf(text, size, "%.0f:%04.1f", floor(seconds / 60), floor(10 * fmod(seconds, 60)) / 10);
}

static void draw_bin_entry(ThumbnailTextures *textures, Editor *editor, size_t index) {
    const Replay *replay = editor->bin.items[index].replay;
    const bool is_open =
        editor_is_showing_source(editor) && editor->source_viewer.bin_index == index;
    const bool was_pressed = ui_selectable_area(BIN_THUMBNAIL_HEIGHT + BIN_TEXT_HEIGHT, is_open);
    ui_tooltip(replay->paths.items[0]);
    UiRect rect = ui_last_control_rect();
    rect = (UiRect){rect.x + 3, rect.y + 3, rect.width - 6, rect.height - 3};
    ui_scissor_begin(rect);
    const UiRect picture = rect_cut_top(&rect, BIN_THUMBNAIL_HEIGHT);
    if (thumbnail_draw(textures, editor,
                       thumbnails_find_of_replay(&editor->preview.thumbnails, replay),
                       picture) == 0)
        ui_fill_rect(picture, UI_COLOR_FIELD, 0);
    size_t clip_count = 0;
    EACH (clip, document_timeline(editor->document)->clips)
        clip_count += clip->replay == replay;
    char length[32], details[64];
    format_minutes(rt_take_end(replay->take) - rt_take_start(replay->take), length, sizeof length);
    snprintf(details, sizeof details, "%s, %zu clip%s", length, clip_count,
             clip_count == 1 ? "" : "s");
    replay_name_draw(replay, (UiPoint){rect.x, rect.y + 2}, rect.width,
                     is_open ? UI_COLOR_ACCENT : UI_COLOR_TEXT);
    ui_draw_text((UiPoint){rect.x, rect.y + 19}, UI_COLOR_DIM_TEXT, details);
    ui_scissor_end();
    if (was_pressed && !is_open)
        editor_open_source(editor, index);
}

static void draw_wide_button(Editor *editor, ActionId id, const char *label, bool is_highlighted) {
    const bool was_pressed = ui_button(label, ui_available_width(), is_highlighted);
    action_tooltip_draw(editor, id);
    if (was_pressed)
        action_run(id, editor);
}

void bin_panel_draw(ThumbnailTextures *textures, Editor *editor, UiRect rect) {
    ui_panel_begin("bin", rect, UI_PANEL_SCROLLING);
    draw_wide_button(editor, ACTION_ADD_REPLAY, "Add replay", false);
    draw_wide_button(editor, ACTION_CHOOSE_MUSIC, "Choose music", false);
    ui_separator();
    for (size_t i = 0; i < editor->bin.count; i++)
        draw_bin_entry(textures, editor, i);
    ui_panel_end();
}

static void draw_mark_row(Editor *editor, ActionId id, const char *label, double world_time) {
    char text[READOUT_TEXT_SIZE] = "not marked";
    if (!isnan(world_time))
        readout_format_time(world_time, text);
    const bool was_pressed = ui_button(label, 90, false);
    action_tooltip_draw(editor, id);
    ui_same_line();
    ui_text(isnan(world_time) ? UI_COLOR_DIM_TEXT : UI_COLOR_TEXT, text);
    if (was_pressed)
        action_run(id, editor);
}

static void draw_event_list(Editor *editor) {
    const TimelineEvents *events = &editor->events;
    const Timeline *timeline = editor_timeline(editor);
    size_t next = 0;
    while (next < events->count && events->items[next].film_time < editor_film_time(editor))
        next++;
    if (!events->count)
        ui_paragraph(UI_COLOR_DIM_TEXT, "The replay records no events.");
    for (size_t i = next - MIN(next, MAX_LISTED_EVENTS);
         i < MIN(events->count, next + MAX_LISTED_EVENTS); i++) {
        const TimelineEvent *entry = &events->items[i];
        const int64_t frame = first_frame_at_or_after(timeline, entry->film_time);
        char time[32], text[200];
        format_minutes(entry->film_time, time, sizeof time);
        snprintf(text, sizeof text, "%s    %s%s%s", time, entry->event->name,
                 entry->event->entity ? ", " : "",
                 entry->event->entity ? entry->event->entity : "");
        if (ui_selectable(text, frame == editor->playhead.frame))
            editor_seek(editor, timeline_film_time(timeline, frame));
    }
}

void source_panel_draw(Editor *editor, UiRect rect) {
    ui_panel_begin("source", rect, UI_PANEL_SCROLLING);
    const BinEntry entry = *editor_source_entry(editor);
    const TimeRange range = editor_marked_range(editor);
    ui_paragraph(UI_COLOR_ACCENT, os_path_base_name(entry.replay->paths.items[0]));
    draw_mark_row(editor, ACTION_TRIM_START, "Mark in", entry.mark_in);
    draw_mark_row(editor, ACTION_TRIM_END, "Mark out", entry.mark_out);
    char label[64];
    snprintf(label, sizeof label, "Add %.2f s to the film", range.end - range.start);
    ui_push_id("add");
    draw_wide_button(editor, ACTION_ADD_MARKED_CLIP, label, true);
    ui_pop_id();
    draw_wide_button(editor, ACTION_DESELECT, "Back to the film", false);
    ui_text(UI_COLOR_DIM_TEXT, "Events");
    ui_list_begin(0);
    if (editor_is_showing_source(editor))
        draw_event_list(editor);
    ui_list_end();
    ui_panel_end();
}
