// The timeline's curves: the speed of play, trauma, and how fast a path camera moves.
#include "editor/panels/timeline_panel.h"
#include "os/clock.h"

static const double POINTS_APART = 2;
static const double BUDGET_SECONDS = 0.008; // of a frame of the window

double speed_height(const TimelinePanel *view, double speed) {
    UiRect lane = view->curves_place;
    // A stop is at the bottom, normal speed near the middle, and each doubling gets less room.
    double share = 1 - 1 / (1 + 1.5 * pow(fabs(speed), 0.7));
    return bottom_of(lane) - 4 - share * (lane.height - 8);
}

static Gauges gauges_at(const Document *document, double film_time) {
    const Timeline *timeline = document_timeline(document);
    const Clip *clip = &timeline->clips.items[timeline->clips.count - 1];
    if (film_time < 0 || film_time > clip->film_start + clip->length_seconds)
        return (Gauges){NAN, 0, NAN};
    while (clip->film_start > film_time)
        clip--;
    const double instant = 1e-3;
    double seconds = film_time - clip->film_start;
    const Camera *camera = document_setup(document, clip)->camera;
    const PathSpline *route = camera_path_spline(camera);
    return (Gauges){(float)clip_speed_at(clip, seconds),
                    (float)camera_trauma(camera, clip_world_time(clip, seconds)),
                    route && route->count > 1
                        ? (float)(vec_distance(path_spline_position(route, seconds - instant),
                                               path_spline_position(route, seconds + instant)) /
                                  (2 * instant))
                        : NAN};
}

static void take_readings(TimelinePanel *view, const Document *document) {
    Curves *curves = &view->curves;
    double step = POINTS_APART / view->scale, deadline = os_steady_seconds() + BUDGET_SECONDS;
    if (curves->revision != document->revision || curves->start != view->from ||
        curves->step != step)
        *curves = (Curves){document->revision, view->from, step,
                           .readings = {curves->readings.items, 0, curves->readings.capacity}};
    curves->wanted = (size_t)(fmax(view->lanes.width, 0) / POINTS_APART) + 2;
    while (!curves_are_whole(curves) && os_steady_seconds() < deadline)
        PUSH(curves->readings,
             gauges_at(document, curves->start + step * (double)curves->readings.count));
}

// Where it is level, one line will do.
static void curve_draw(const TimelinePanel *view, const double *heights, uint32_t ink) {
    size_t count = view->curves.readings.count;
    for (size_t i = 0, end; i + 1 < count; i = end) {
        for (end = i + 1; end + 1 < count && fabs(heights[end] - heights[i]) < 0.05 &&
                          fabs(heights[end + 1] - heights[i]) < 0.05;)
            end++;
        if (!isnan(heights[i] + heights[end]))
            ui_line((UiPoint){view->lanes.x + POINTS_APART * (double)i, heights[i]},
                    (UiPoint){view->lanes.x + POINTS_APART * (double)end, heights[end]}, ink, 1.5);
    }
}

// Each leg of a path is labelled with its mean speed.
static void legs_draw(const TimelinePanel *view, const Document *document) {
    EACH (clip, document_timeline(document)->clips) {
        const PathSpline *route = camera_path_spline(document_setup(document, clip)->camera);
        for (size_t i = 1; route && i < route->count; i++) {
            const Waypoint *point = &route->waypoints[i];
            double left = x_of(view, clip->film_start +
                                         clamp(point[-1].clip_seconds, 0, clip->length_seconds));
            double right =
                x_of(view, clip->film_start + clamp(point->clip_seconds, 0, clip->length_seconds));
            char text[32];
            snprintf(text, sizeof text, "%.1f m/s",
                     (point->arc_length - point[-1].arc_length) /
                         (point->clip_seconds - point[-1].clip_seconds));
            if (right - left > ui_text_size(text).x + 18)
                ui_write((UiPoint){(left + right - ui_text_size(text).x) / 2, view->camera.y},
                         INK_BLUE, text);
        }
    }
}

void curves_draw(TimelinePanel *view, const Editor *editor) {
    take_readings(view, editor->document);
    UiRect lane = view->curves_place;
    size_t count = view->curves.readings.count;
    const Gauges *readings = view->curves.readings.items;
    double *heights = rt_alloc(count, sizeof *heights), fastest = 1e-6;
    ui_fill((UiRect){lane.x, round(speed_height(view, 1)), lane.width, 1}, INK_LINE, 0);
    for (size_t i = 0; i < count; i++) {
        double height = readings[i].trauma * (lane.height - 4);
        if (height > 0.3)
            ui_fill((UiRect){lane.x + POINTS_APART * (double)i, bottom_of(lane) - height,
                             POINTS_APART, height},
                    0x8c3a40ffU, 0);
        fastest = fmax(fastest, readings[i].camera_speed);
    }
    for (size_t i = 0; i < count; i++)
        heights[i] = bottom_of(lane) - 4 - readings[i].camera_speed / fastest * (lane.height - 8);
    curve_draw(view, heights, INK_BLUE);
    for (size_t i = 0; i < count; i++)
        heights[i] = speed_height(view, readings[i].speed);
    curve_draw(view, heights, INK_GREEN);
    free(heights);
    legs_draw(view, editor->document);
}
