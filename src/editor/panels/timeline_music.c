// Draws the music's waveform, its beats, and the taps that are correcting them.
#include "editor/panels/timeline_panel.h"

static const UiColor WAVEFORM_COLOR = 0x4f8f7fffU, BEAT_COLOR = 0xe4e6ebc0U;
static const UiColor BEAT_GUIDE_COLOR = 0xffffff12U;
static const double COLUMN_POINTS = 2, MIN_BEAT_POINTS = 5;
// A column that covers more frames than this looks at only so many of them.
enum { MAX_FRAMES_PER_COLUMN = 64 };

// The root mean square of the peaks, which shows the beats of loud music better than the largest.
static double column_level(const OnsetFrames *frames, double start_seconds, double end_seconds) {
    const double first = fmax(floor(start_seconds * ONSET_FRAMES_PER_SECOND), 0);
    const double end = fmin(ceil(end_seconds * ONSET_FRAMES_PER_SECOND), (double)frames->count);
    if (end <= first)
        return 0;
    const size_t stride = 1 + (size_t)(end - first) / MAX_FRAMES_PER_COLUMN;
    double sum = 0, count = 0;
    for (size_t i = (size_t)first; i < (size_t)end; i += stride) {
        sum += frames->items[i].peak * frames->items[i].peak;
        count++;
    }
    return fmin(sqrt(sum / count), 1);
}

static void draw_waveform(const TimelinePanel *panel, const OnsetFrames *frames,
                          const Timeline *timeline) {
    const UiRect lane = panel->music_lane;
    const double offset_seconds = timeline_sound(timeline)->offset_seconds;
    const double column_seconds = COLUMN_POINTS / panel->points_per_second;
    for (int column = 0; column * COLUMN_POINTS < lane.width; column++) {
        const double x = lane.x + column * COLUMN_POINTS;
        const double film_time = timeline_panel_film_time(panel, x);
        const double height =
            (lane.height - 3) * column_level(frames, film_time + offset_seconds,
                                             film_time + offset_seconds + column_seconds);
        const bool is_heard = film_time >= 0 && film_time < timeline_length_seconds(timeline);
        ui_fill_rect((UiRect){x, rect_centre(lane).y - height / 2, COLUMN_POINTS, height},
                     is_heard ? WAVEFORM_COLOR : UI_COLOR_BORDER, 0);
    }
}

static void draw_beats(const TimelinePanel *panel, const BeatGrid *beats) {
    const UiRect lane = panel->music_lane;
    const double first = ceil(beat_grid_position(beats, fmax(panel->left_film_time, 0)));
    const double last =
        beat_grid_position(beats, timeline_panel_film_time(panel, rect_right(lane)));
    if ((last - first) * MIN_BEAT_POINTS > lane.width)
        return;
    for (int i = 0; first + i <= last; i++) {
        const double x = round(timeline_panel_x(panel, beat_grid_film_time(beats, first + i)));
        if (lane.height > 0)
            ui_fill_rect((UiRect){x, lane.y + 1, 1, lane.height - 1}, BEAT_COLOR, 0);
        ui_fill_rect((UiRect){x, panel->title_lane.y, 1, panel->all_lanes.height}, BEAT_GUIDE_COLOR,
                     0);
    }
}

// Without its lane, only the beats' guides across the other lanes are left.
void timeline_music_draw(const TimelinePanel *panel, const Editor *editor) {
    const UiRect lane = panel->music_lane;
    if (lane.height > 0 && editor->music.onsets)
        draw_waveform(panel, editor->music.onsets, editor_timeline(editor));
    else if (lane.height > 0 && !editor_beats(editor))
        ui_draw_text((UiPoint){lane.x + 12, lane.y + 6},
                     ui_color_with_opacity(UI_COLOR_DIM_TEXT, 0.5),
                     "Choose music, or drop it on the window");
    if (editor_beats(editor))
        draw_beats(panel, editor_beats(editor));
    EACH (tap, editor->music.taps)
        ui_fill_circle((UiPoint){timeline_panel_x(panel, *tap), rect_centre(lane).y}, 4,
                       UI_COLOR_YELLOW);
}
