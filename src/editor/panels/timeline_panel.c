#include "editor/panels/timeline_panel.h"

#include <string.h>

#include "base/word_list.h"
#include "io/read.h"

static const double NAMES_WIDTH = 66, MARGIN = 8, LEAST_CURVES = 44; // points
static const double CLOSEST_FRAMES = 6, ZOOM_STEP = 1.4;

static double film_length(const Timeline *timeline) {
    const Clip *last = &timeline->clips.items[timeline->clips.count - 1];
    return last->film_start + last->length_seconds;
}

static void lay_lanes(TimelinePanel *view, UiRect place, bool is_reviewing) {
    view->names_x = place.x + 10;
    UiRect rest = view->lanes =
        (UiRect){place.x + NAMES_WIDTH, place.y, place.width - NAMES_WIDTH - MARGIN, place.height};
    view->ruler = cut_top(&rest, 22);
    view->clips = cut_top(&rest, 30);
    view->events = cut_top(&rest, 19);
    view->camera = cut_top(&rest, 19);
    view->curves_place = cut_top(&rest, is_reviewing ? LEAST_CURVES : rest.height);
    view->plots_place = rest;
}

// The film may not be fitted anew while something is dragged, or it would move under the mouse.
static void choose_stretch(TimelinePanel *view, Editor *editor, UiMouse pointer) {
    const Timeline *timeline = editor_timeline(editor);
    double whole = 1.04 * film_length(timeline), now = playhead_time(&editor->playhead, timeline);
    double steps = editor->zoom + pointer.wheel.y, span = view->span > 0 ? view->span : whole;
    editor->zoom = 0;
    if (view->grip.kind > GRIP_VIEW)
        return;
    if (steps != 0) {
        double pivot = pointer.wheel.y != 0 ? time_at(view, pointer.at.x) : now;
        double next =
            fmax(span * pow(ZOOM_STEP, -steps), CLOSEST_FRAMES * timeline_frame_seconds(timeline));
        view->start = pivot - (pivot - view->from) * next / span;
        span = view->span = next;
    }
    view->start -= pointer.wheel.x * span / 10;
    if (view->frame != editor->playhead.frame && !view->grip.kind &&
        (now < view->start || now > view->start + span))
        view->start = now - 0.1 * span;
    view->frame = editor->playhead.frame;
    view->span = view->span < whole ? view->span : 0;
    span = view->span > 0 ? view->span : whole;
    view->start = view->span > 0 ? clamp(view->start, 0, whole - span) : 0;
    view->scale = (view->lanes.width - MARGIN) / span;
    view->from = view->start - MARGIN / view->scale;
}

static void ruler_draw(const TimelinePanel *view) {
    static const double steps[] = {0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1,    2,   5,
                                   10,   30,   60,   120, 300, 600, 1800, 3600};
    double step = steps[0];
    for (size_t i = 1; step * view->scale < 70; i++)
        step = i < COUNT_OF(steps) ? steps[i] : 2 * step;
    UiRect lane = view->ruler;
    for (long i = lround(fmax(floor(view->from / step), 0));
         x_of(view, (double)i * step) < right_of(lane); i++) {
        double time = (double)i * step, x = round(x_of(view, time));
        int decimals = step < 0.1 ? 2 : step < 1;
        char text[48];
        snprintf(text, sizeof text, "%.0f:%0*.*f", floor(time / 60 + 1e-9),
                 decimals ? 3 + decimals : 2, decimals,
                 fmax(time - 60 * floor(time / 60 + 1e-9), 0));
        ui_fill((UiRect){x, lane.y + 6, 1, lane.height - 6}, INK_DIM, 0);
        ui_write((UiPoint){x + 4, lane.y + 2}, INK_DIM, text);
    }
}

static void clip_label(const Document *document, const Clip *clip, char *text, size_t size) {
    char type[32], speed[32] = "";
    rt_word_list_get(CAMERA_TYPE_NAMES, camera_type(document_setup(document, clip)->camera), type,
                     sizeof type);
    if (clip_usual_speed(clip) == 0)
        strcpy(speed, ", frozen");
    else if (clip_usual_speed(clip) != 1)
        snprintf(speed, sizeof speed, ", %.3gx", clip_usual_speed(clip));
    const char *own = json_string_value(json_object_get(clip->source_json, "description"));
    const char *replay = json_object_get(clip->source_json, "replay")
                             ? os_path_base_name(clip->replay->paths.items[0])
                             : NULL;
    snprintf(text, size, "%s%s%s%s    %.2f s to %.2f s",
             own      ? own
             : replay ? replay
                      : "",
             own || replay ? ": " : "", type, speed, clip->time_map.from, clip->time_map.to);
}

// Far beyond the window, floats lose the edges that are in it.
static UiRect stretch_in(const TimelinePanel *view, UiRect lane, double from, double to) {
    double left = fmax(x_of(view, from), lane.x - 20),
           right = fmin(x_of(view, to), right_of(lane) + 20);
    return (UiRect){left, lane.y + 1, right - left, lane.height - 2};
}

static void clips_draw(const TimelinePanel *view, const Editor *editor) {
    EACH (clip, editor_timeline(editor)->clips) {
        UiRect box = stretch_in(view, view->clips, clip->film_start,
                                clip->film_start + clip->length_seconds);
        if (box.width <= 0)
            continue;
        bool is_present = clip == editor_clip(editor);
        box.width = fmax(box.width - 1, 1);
        ui_fill(box, is_present ? 0x3d5a85ffU : 0x323d52ffU, 3);
        if (clip->index > 0 && clip->settings.blend_seconds > 0) {
            double end =
                fmin(x_of(view, clip->film_start + clip->settings.blend_seconds), right_of(box));
            ui_polygon(
                (UiPoint[]){{box.x, box.y}, {fmax(end, box.x), box.y}, {box.x, bottom_of(box)}}, 3,
                0xffffff24U);
        }
        for (int end = 0; is_present && box.width > 16 && end < 2; end++)
            ui_fill((UiRect){end ? right_of(box) - 5 : box.x + 2, box.y + 7, 3, box.height - 14},
                    0xffffff70U, 1);
        char text[256];
        clip_label(editor->document, clip, text, sizeof text);
        ui_clip_begin((UiRect){box.x, box.y, fmax(box.width - 7, 0), box.height});
        ui_write((UiPoint){fmax(box.x, view->lanes.x) + 10, box.y + 5}, INK_TEXT, text);
        ui_clip_end();
    }
}

static void events_draw(const TimelinePanel *view, const Editor *editor, UiMouse pointer) {
    UiRect lane = view->events;
    double last = -INFINITY, nearest = 6;
    const Event *pointed = NULL;
    EACH (happening, editor->happenings) {
        double x = round(x_of(view, happening->time));
        if (x <= last || x < lane.x - 100 || x > right_of(lane))
            continue;
        last = x;
        ui_fill((UiRect){x, lane.y + 3, 2, lane.height - 6}, INK_DIM, 0);
        bool is_last = happening + 1 == editor->happenings.items + editor->happenings.count;
        if (is_last ||
            x_of(view, happening[1].time) > x + ui_text_size(happening->event->name).x + 8)
            ui_write((UiPoint){x + 5, lane.y}, INK_DIM, happening->event->name);
        if (is_within(lane, pointer.at) && fabs(pointer.at.x - x) < nearest) {
            nearest = fabs(pointer.at.x - x);
            pointed = happening->event;
        }
    }
    if (pointed) {
        char text[256];
        snprintf(text, sizeof text, "%s%s%s at %.3f s", pointed->name, pointed->entity ? "@" : "",
                 pointed->entity ? pointed->entity : "", pointed->time);
        ui_tip(text);
    }
}

UiRect handle_place(const TimelinePanel *view, const TimelineHandle *handle) {
    double x = x_of(view, handle->time);
    if (handle->kind == HANDLE_BULLET_TIME || handle->kind == HANDLE_HIT_STOP) {
        UiRect box = stretch_in(view, view->curves_place, handle->time, handle->end);
        return (UiRect){box.x - fmax(6 - box.width, 0) / 2, box.y + 2,
                        box.width < 0 ? 0 : fmax(box.width, 6), 20};
    }
    double y = handle->kind <= HANDLE_SLOW_MOTION ? speed_height(view, handle->beat.speed)
               : handle->kind == HANDLE_MARKER    ? view->ruler.y + 15
               : handle->kind == HANDLE_TRAUMA    ? view->events.y + view->events.height / 2
                                                  : view->camera.y + view->camera.height / 2;
    return (UiRect){x - 7, y - 7, 14, 14};
}

static void handle_draw(const TimelinePanel *view, const TimelineHandle *handle, bool is_selected) {
    static const uint32_t inks[HANDLE_KINDS] = {INK_GREEN,  INK_GREEN, 0x7a5fc0ffU, 0x7a5fc0ffU,
                                                INK_ACCENT, INK_RED,   INK_TEXT,    INK_BLUE};
    UiRect box = handle_place(view, handle);
    UiPoint at = {box.x + box.width / 2, box.y + box.height / 2};
    uint32_t ink = is_selected ? INK_YELLOW : inks[handle->kind];
    if (right_of(box) < view->lanes.x || box.x > right_of(view->lanes) || box.width == 0)
        return;
    if (handle->kind == HANDLE_BULLET_TIME || handle->kind == HANDLE_HIT_STOP) {
        const char *noun = handle_lists[handle->kind].noun;
        ui_fill(box, inks[handle->kind], 3);
        if (is_selected)
            ui_outline(box, ink, 3, 1.5);
        if (box.width > ui_text_size(noun).x + 6)
            ui_write((UiPoint){at.x - ui_text_size(noun).x / 2, box.y + 1}, INK_TEXT, noun);
    } else if (handle->kind <= HANDLE_SLOW_MOTION) {
        char text[32];
        snprintf(text, sizeof text, "%.3gx", handle->beat.speed);
        if (handle->kind == HANDLE_SLOW_MOTION) {
            double scale = view->scale / fmax(handle->beat.speed, 0.01);
            ui_line(
                (UiPoint){fmax(at.x - handle->beat.seconds_before * scale, view->lanes.x), at.y},
                (UiPoint){fmin(at.x + handle->beat.seconds_after * scale, right_of(view->lanes)),
                          at.y},
                ink, 4);
        }
        ui_disc(at, 5, ink);
        ui_write((UiPoint){at.x + 7, fmax(at.y - 18, view->curves_place.y)}, ink, text);
    } else if (handle->kind == HANDLE_MARKER) {
        ui_polygon((UiPoint[]){{at.x - 6, at.y - 5}, {at.x + 6, at.y - 5}, {at.x, at.y + 6}}, 3,
                   ink);
        const char *name = handle->beat.name ? handle->beat.name : "";
        ui_fill((UiRect){at.x + 7, view->ruler.y + 2, ui_text_size(name).x + (*name ? 4 : 0), 18},
                INK_PANEL, 0);
        ui_write((UiPoint){at.x + 9, view->ruler.y + 2}, ink, name);
    } else {
        ui_polygon(
            (UiPoint[]){{at.x, at.y - 6}, {at.x + 6, at.y}, {at.x, at.y + 6}, {at.x - 6, at.y}}, 4,
            ink);
    }
}

static void playhead_draw(const TimelinePanel *view, const Editor *editor) {
    double x = round(x_of(view, playhead_time(&editor->playhead, editor_timeline(editor)))),
           top = view->lanes.y;
    ui_fill((UiRect){x - 1, top, 2, view->lanes.height}, INK_ACCENT, 0);
    ui_polygon(
        (UiPoint[]){{x - 6, top}, {x + 6, top}, {x + 6, top + 5}, {x, top + 11}, {x - 6, top + 5}},
        5, INK_ACCENT);
}

static void names_draw(const TimelinePanel *view) {
    double x = view->names_x;
    ui_write((UiPoint){x, view->clips.y + 6}, INK_DIM, "Clips");
    ui_write((UiPoint){x, view->events.y}, INK_DIM, "Events");
    ui_write((UiPoint){x, view->camera.y}, INK_BLUE, "Camera");
    ui_write((UiPoint){x, view->curves_place.y + 4}, INK_GREEN, "Speed");
    ui_write((UiPoint){x, view->curves_place.y + 23}, INK_RED, "Trauma");
    const UiRect lanes[] = {view->clips, view->camera, view->curves_place};
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        ui_fill((UiRect){lanes[i].x, lanes[i].y - (i == 0), lanes[i].width, 1}, INK_CONTROL, 0);
}

void timeline_draw(TimelinePanel *view, Editor *editor, UiRect place, unsigned chosen) {
    ui_panel_begin("timeline", place, PANEL_BARE);
    lay_lanes(view, place, editor->trial.a);
    UiMouse pointer = ui_area("lanes", view->lanes);
    choose_stretch(view, editor, pointer);
    Grip grip = timeline_grip(view, editor, pointer);
    names_draw(view);
    if (editor->trial.a)
        plots_draw(view, editor, chosen, pointer);
    ui_clip_begin(view->lanes);
    ruler_draw(view);
    clips_draw(view, editor);
    if (grip.kind == GRIP_HANDLE)
        ui_tip(handle_lists[grip.handle].noun);
    events_draw(view, editor, grip.kind == GRIP_HANDLE ? (UiMouse){0} : pointer);
    curves_draw(view, editor);
    playhead_draw(view, editor);
    const TimelineHandle *selected = editor_handle(editor);
    EACH (handle, editor->handles)
        handle_draw(view, handle,
                    selected && handle->kind == selected->kind && handle->clip == selected->clip &&
                        handle->item == selected->item);
    ui_clip_end();
    ui_panel_end();
}

void timeline_view_free(TimelinePanel *view) {
    free(view->curves.readings.items);
    for (int i = 0; i < SIDES * CHANNEL_COUNT; i++)
        free(view->traced[i % SIDES][i / SIDES].outline.items);
}
