// The actions of the View and Review menus.
#include "editor/actions/handlers.h"

static const double UI_SCALE_STEP = 0.25, ROLL_STEP_RADIANS = 2.5 * RADIANS_PER_DEGREE;
static const double MIN_FOCUSED_SIZE = 0.5; // metres

bool action_is_using_free_camera(const Editor *editor, int unused) {
    (void)unused;
    return editor->uses_free_camera;
}

void action_toggle_free_camera(Editor *editor) {
    if (editor->uses_free_camera)
        editor->uses_free_camera = false;
    else
        editor_use_free_camera(editor);
}

// With nothing selected, the camera goes to the subject.
void action_focus_on_selection(Editor *editor) {
    editor_use_free_camera(editor);
    int body = editor_selected_body(editor);
    if (body == LEVEL_BODY)
        body = editor->followed_subject.body;
    if (body <= LEVEL_BODY)
        return;
    const Scene *scene = editor_clip(editor)->replay->scene;
    const Vec3 centre = scene_body_centre(scene, body, sample_time_at(editor_world_time(editor)));
    free_camera_focus_on(&editor->free_camera, centre,
                         fmax(scene_body_size(scene, body), MIN_FOCUSED_SIZE));
}

// `direction` is 1 to lean left, -1 to lean right, and 0 to be level.
void action_roll_free_camera(Editor *editor, int direction) {
    editor_use_free_camera(editor);
    double *roll = &editor->free_camera.angles.roll;
    *roll = direction ? remainder(*roll + direction * ROLL_STEP_RADIANS, 2 * PI) : 0;
}

bool action_is_display_option_on(const Editor *editor, int option) {
    return editor->display_options[option];
}

void action_toggle_display_option(Editor *editor, int option) {
    editor->display_options[option] = !editor->display_options[option];
}

void action_zoom_timeline(Editor *editor, int direction) {
    editor->pending_zoom_steps += direction;
}

void action_zoom_to_fit(Editor *editor) {
    editor->pending_zoom_steps = -INFINITY;
}

void action_change_ui_scale(Editor *editor, int direction) {
    editor->ui_scale =
        clamp(editor->ui_scale + UI_SCALE_STEP * direction, MIN_UI_SCALE, MAX_UI_SCALE);
}

bool action_is_reviewing(const Editor *editor, int unused) {
    (void)unused;
    return ab_comparison_is_active(&editor->comparison);
}

void action_toggle_review(Editor *editor) {
    if (ab_comparison_is_active(&editor->comparison))
        editor_stop_review(editor);
    else
        editor_start_review(editor);
}

void action_flip_sides(Editor *editor) {
    editor_show_side(editor, ab_comparison_is_showing_a(&editor->comparison) ? SIDE_B : SIDE_A);
}
