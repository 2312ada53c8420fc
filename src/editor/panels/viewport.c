// The picture, and what the mouse does in it.
#include "editor/panels/panels.h"
#include "editor/picking.h"
#include "render/window_gl.h"

static const double PICK_POINTS = 14;
static const double ORBIT_A_POINT = 0.006; // radians

// A picture that is larger than its room slides as the mouse moves over it.
static double start_of(double room_start, double room, double length, double mouse, double pixels) {
    double share = length > room ? clamp(((mouse - room_start) / room - 0.1) / 0.8, 0, 1) : 0.5;
    return round((room_start + (room - length) * share) * pixels) / pixels;
}

static UiRect frame_in(UiRect room, ImageSize output, bool shows_pixels, UiPoint mouse,
                       double pixels) {
    double zoom =
        shows_pixels ? 1 : pixels * fmin(room.width / output.width, room.height / output.height);
    double width = round(output.width * zoom) / pixels,
           height = round(output.height * zoom) / pixels;
    return (UiRect){start_of(room.x, room.width, width, mouse.x, pixels),
                    start_of(room.y, room.height, height, mouse.y, pixels), width, height};
}

static UiRect inside_bars(UiRect frame, const OutputSettings *output) {
    double width = frame.width * output->picture_size.width / output->size.width;
    double height = frame.height * output->picture_size.height / output->size.height;
    return (UiRect){frame.x + (frame.width - width) / 2, frame.y + (frame.height - height) / 2,
                    width, height};
}

static Shown shown_by(const Editor *editor, UiRect frame) {
    const PreparedShot *shoot = &editor_cut(editor)->shoot;
    const Timeline *timeline = &shoot->timeline;
    PreviewKey sighting = editor->monitor.sighting;
    if (sighting.frame >= timeline->frame_count)
        sighting = editor_sighting(editor);
    const Clip *clip = timeline_clip_at_frame(timeline, sighting.frame);
    double seconds =
        clip_seconds(clip, timeline_film_time(timeline, sighting.frame) + sighting.phase);
    CameraState framing = sighting.is_free
                              ? (CameraState){sighting.view}
                              : prepared_shot_evaluate(shoot, sighting.frame, sighting.phase);
    return (Shown){editor,
                   inside_bars(frame, &timeline->output),
                   shoot,
                   clip,
                   seconds,
                   sample_time_at(clip_world_time(clip, seconds)),
                   lens_from_view(framing.view, framing.optics, timeline->output.picture_size)};
}

static void fly(Editor *editor, UiMouse pointer, double height) {
    bool drags = pointer.is_held && pointer.is_dragging;
    if (!drags && pointer.wheel.y == 0)
        return;
    editor_free_camera(editor);
    FreeCamera *flight = &editor->flight;
    double angle = 2 * fov_tangents(flight->fov, 1).y / height; // of a point
    UiPoint by = drags ? pointer.moved : (UiPoint){0};
    if (pointer.button == BUTTON_LEFT)
        flight_orbit(flight, by.x * ORBIT_A_POINT, -by.y * ORBIT_A_POINT);
    else if (pointer.button == BUTTON_RIGHT)
        flight_turn(flight, 1.5 * by.x * angle, -1.5 * by.y * angle);
    else
        flight_move(flight, (Vec3){-by.x * angle, by.y * angle});
    if (pointer.is_held && pointer.button == BUTTON_RIGHT)
        flight->fov = clamp(flight->fov * pow(0.92, pointer.wheel.y), 1, 150);
    else if (pointer.wheel.y != 0)
        flight_dolly(flight, pow(0.85, pointer.wheel.y));
}

static void use_pointer(Editor *editor, const Shown *shown, UiMouse pointer) {
    UiRect place = shown->place;
    bool is_in_picture = pointer.is_over && is_within(place, pointer.at);
    editor->aim = is_in_picture ? (NdcPoint){2 * (pointer.at.x - place.x) / place.width - 1,
                                             1 - 2 * (pointer.at.y - place.y) / place.height}
                                : (NdcPoint){0};
    if (pointer.was_released && !pointer.is_dragging && pointer.button == BUTTON_LEFT) {
        const Scene *scene = shown->clip->replay->scene;
        editor->selection = (Selection){
            scene, is_in_picture ? pick_entity(scene, &shown->lens, shown->moment, editor->aim,
                                               2 * PICK_POINTS / place.height)
                                 : LEVEL_BODY};
    }
    fly(editor, pointer, place.height);
}

const InputControls *viewport_controls(Viewport *viewport, const Editor *editor, Take *take) {
    if (viewport->take != take || viewport->revision != editor->document->opened) {
        free(viewport->controls.items);
        viewport->controls = input_controls_find(take, json_true());
        viewport->take = take;
        viewport->revision = editor->document->opened;
    }
    return &viewport->controls;
}

// It says what the picture is of, which may not yet be what was asked for. It covers none of that
// if there is room beside it.
static void side_draw(const Editor *editor, UiRect frame, UiRect place) {
    const char *name = editor->monitor.sighting.revision == editor->trial.a->revision ? "A" : "B";
    UiRect box = {fmax(frame.x - 30, place.x), fmax(frame.y, place.y), 24, 22};
    ui_fill(box, INK_CHOSEN, 4);
    ui_write((UiPoint){box.x + (box.width - ui_text_size(name).x) / 2, box.y + 2}, INK_TEXT, name);
}

void viewport_draw(Viewport *viewport, Editor *editor, UiRect place, double pixels) {
    const Preview *monitor = &editor->monitor;
    ui_panel_begin("viewport", place, PANEL_BARE);
    UiMouse pointer = ui_area("picture", place);
    UiPoint mouse = pointer.is_over
                        ? pointer.at
                        : (UiPoint){place.x + place.width / 2, place.y + place.height / 2};
    UiRect frame =
        frame_in(place, editor_timeline(editor)->output.size, editor->shows_pixels, mouse, pixels);
    ImageSize room = {(int)fmax(round(frame.width * pixels), 2),
                      (int)fmax(round(frame.height * pixels), 2)};
    if (monitor->fineness > FINENESS_NONE &&
        (viewport->serial != monitor->serial || !image_size_equal(room, viewport->room))) {
        viewport->texture = window_gl_upload_image(viewport->texture, &monitor->image,
                                                   monitor->image.height > 1.6 * room.height);
        viewport->serial = monitor->serial;
    }
    viewport->room = room;
    if (monitor->fineness == FINENESS_NONE) {
        ui_fill(frame, INK_WELL, 0);
        const char *text = monitor->quick.has_failed ? "There is no picture" : "Loading";
        ui_write((UiPoint){frame.x + (frame.width - ui_text_size(text).x) / 2,
                           frame.y + frame.height / 2},
                 INK_DIM, text);
    } else {
        Shown shown = shown_by(editor, frame);
        ui_image(viewport->texture, frame);
        ui_clip_begin(frame);
        guides_draw(viewport, &shown);
        ui_clip_end();
        if (trial_can_compare(&editor->trial))
            side_draw(editor, frame, place);
        use_pointer(editor, &shown, pointer);
    }
    ui_panel_end();
}
