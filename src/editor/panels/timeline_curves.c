// The timeline's curves: the speed of play, trauma (the strength of the shake), and how fast a path
// camera moves.
#include "editor/panels/timeline_panel.h"
#include "os/clock.h"

static const double POINTS_PER_SAMPLE = 2;
static const double SAMPLING_BUDGET_SECONDS = 0.008; // in each frame of the window
static const double LANE_PADDING = 4;
static const UiColor TRAUMA_COLOR = 0x8c3a40ffU;

// The y that is `fraction` of the way up the curve lane.
static double lane_y(const TimelinePanel *panel, double fraction) {
    const UiRect lane = panel->curve_lane;
    return rect_bottom(lane) - LANE_PADDING - fraction * (lane.height - 2 * LANE_PADDING);
}

static double sample_x(const TimelinePanel *panel, size_t index) {
    return panel->all_lanes.x + POINTS_PER_SAMPLE * (double)index;
}

// A stop is at the bottom, normal speed is near the middle, and each doubling gets less room.
double timeline_curves_speed_y(const TimelinePanel *panel, double speed) {
    return lane_y(panel, 1 - 1 / (1 + 1.5 * pow(fabs(speed), 0.7)));
}

// In metres per film second; NAN unless the camera is a path that moves.
static double path_camera_speed(const Camera *camera, double clip_seconds) {
    const double step_seconds = 1e-3;
    const PathSpline *spline = camera_path_spline(camera);
    if (!spline || spline->count < 2)
        return NAN;
    return vec_distance(path_spline_position(spline, clip_seconds - step_seconds),
                        path_spline_position(spline, clip_seconds + step_seconds)) /
           (2 * step_seconds);
}

static TimelineCurveSample sample_curves(const Document *document, double film_time) {
    const Timeline *timeline = document_timeline(document);
    const Clip *clip = &timeline->clips.items[timeline->clips.count - 1];
    if (film_time < 0 || film_time > clip->film_start + clip->length_seconds)
        return (TimelineCurveSample){.speed = NAN, .camera_speed = NAN};
    while (clip->film_start > film_time)
        clip--;
    const double clip_seconds = film_time - clip->film_start;
    const Camera *camera = document_camera(document, clip);
    return (TimelineCurveSample){
        .speed = (float)clip_speed_at(clip, clip_seconds),
        .trauma = (float)camera_trauma(camera, clip_world_time(clip, clip_seconds)),
        .camera_speed = (float)path_camera_speed(camera, clip_seconds)};
}

// Starts again if the shot or the visible time has changed, and adds samples until time is up.
static void update_samples(TimelinePanel *panel, const Document *document) {
    TimelineCurves *curves = &panel->curves;
    const double step_seconds = POINTS_PER_SAMPLE / panel->points_per_second;
    if (curves->revision != document_revision(document) ||
        curves->start_film_time != panel->left_film_time || curves->step_seconds != step_seconds) {
        curves->revision = document_revision(document);
        curves->start_film_time = panel->left_film_time;
        curves->step_seconds = step_seconds;
        curves->samples.count = 0;
    }
    curves->target_count = (size_t)(fmax(panel->all_lanes.width, 0) / POINTS_PER_SAMPLE) + 2;
    const double deadline = os_steady_seconds() + SAMPLING_BUDGET_SECONDS;
    while (!timeline_curves_are_complete(curves) && os_steady_seconds() < deadline) {
        const double film_time =
            curves->start_film_time + step_seconds * (double)curves->samples.count;
        PUSH(curves->samples, sample_curves(document, film_time));
    }
}

static bool is_same_height(double a, double b) {
    return fabs(a - b) < 0.05;
}

// `sample_ys` has a y, or NAN, for each sample. A level stretch is drawn as one line.
static void draw_curve(const TimelinePanel *panel, const double *sample_ys, UiColor color) {
    const size_t count = panel->curves.samples.count;
    size_t start = 0;
    while (start + 1 < count) {
        size_t end = start + 1;
        while (end + 1 < count && is_same_height(sample_ys[end], sample_ys[start]) &&
               is_same_height(sample_ys[end + 1], sample_ys[start]))
            end++;
        if (!isnan(sample_ys[start]) && !isnan(sample_ys[end]))
            ui_draw_line((UiPoint){sample_x(panel, start), sample_ys[start]},
                         (UiPoint){sample_x(panel, end), sample_ys[end]}, color, 1.5);
        start = end;
    }
}

static void draw_trauma(const TimelinePanel *panel) {
    const double min_visible_height = 0.3;
    const UiRect lane = panel->curve_lane;
    for (size_t i = 0; i < panel->curves.samples.count; i++) {
        const double height = panel->curves.samples.items[i].trauma * (lane.height - LANE_PADDING);
        if (height > min_visible_height)
            ui_fill_rect(
                (UiRect){sample_x(panel, i), rect_bottom(lane) - height, POINTS_PER_SAMPLE, height},
                TRAUMA_COLOR, 0);
    }
}

// The camera's speed is scaled so that its fastest in view fills the lane.
static void draw_speeds(const TimelinePanel *panel) {
    const TimelineCurveSample *samples = panel->curves.samples.items;
    const size_t count = panel->curves.samples.count;
    double max_camera_speed = 1e-6;
    for (size_t i = 0; i < count; i++)
        max_camera_speed = fmax(max_camera_speed, samples[i].camera_speed);
    double *sample_ys = rt_alloc(count, sizeof *sample_ys);
    for (size_t i = 0; i < count; i++)
        sample_ys[i] = lane_y(panel, samples[i].camera_speed / max_camera_speed);
    draw_curve(panel, sample_ys, UI_COLOR_BLUE);
    for (size_t i = 0; i < count; i++)
        sample_ys[i] = timeline_curves_speed_y(panel, samples[i].speed);
    draw_curve(panel, sample_ys, UI_COLOR_GREEN);
    free(sample_ys);
}

static double waypoint_x(const TimelinePanel *panel, const Clip *clip, const Waypoint *waypoint) {
    return timeline_panel_x(panel, clip->film_start +
                                       clamp(waypoint->clip_seconds, 0, clip->length_seconds));
}

// Writes the mean speed between each two keys of a path, where there is room.
static void draw_path_speeds(const TimelinePanel *panel, const Clip *clip,
                             const PathSpline *spline) {
    const double room_for_keys = 18;
    // `spline` is NULL unless the clip's camera is a path.
    for (size_t i = 1; spline && i < spline->count; i++) {
        const Waypoint *from = &spline->waypoints[i - 1], *to = &spline->waypoints[i];
        char text[32];
        snprintf(text, sizeof text, "%.1f m/s",
                 (to->arc_length - from->arc_length) / (to->clip_seconds - from->clip_seconds));
        const double left = waypoint_x(panel, clip, from), right = waypoint_x(panel, clip, to);
        const double text_width = ui_text_size(text).x;
        if (right - left > text_width + room_for_keys)
            ui_draw_text((UiPoint){(left + right - text_width) / 2, panel->camera_lane.y},
                         UI_COLOR_BLUE, text);
    }
}

void timeline_curves_draw(TimelinePanel *panel, const Document *document) {
    update_samples(panel, document);
    const UiRect normal_speed_line = {panel->curve_lane.x, round(timeline_curves_speed_y(panel, 1)),
                                      panel->curve_lane.width, 1};
    ui_fill_rect(normal_speed_line, UI_COLOR_BORDER, 0);
    draw_trauma(panel);
    draw_speeds(panel);
    EACH (clip, document_timeline(document)->clips)
        draw_path_speeds(panel, clip, camera_path_spline(document_camera(document, clip)));
}
