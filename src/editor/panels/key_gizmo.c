// The keys of a path, as the free camera sees them. The selected one has handles that move it, aim
// it and roll it.
#include "editor/edit/edits.h"
#include "editor/panels/world_drawing.h"

static const double ARM_POINTS = 64, GRAB_POINTS = 10;
static const double AIM_ARMS = 1.5, ROLL_ARMS = 0.6; // the lengths of those two handles
static const double MIN_DISTANCE = 0.3; // in metres; any nearer, the free camera is at the key

static const struct {
    UiColor color;
    const char *label;
} PART_STYLES[GIZMO_PART_COUNT] = {
    [GIZMO_MOVE] = {UI_COLOR_YELLOW, ""},   [GIZMO_MOVE_X] = {UI_COLOR_RED, "X"},
    [GIZMO_MOVE_Y] = {UI_COLOR_GREEN, "Y"}, [GIZMO_MOVE_Z] = {UI_COLOR_BLUE, "Z"},
    [GIZMO_AIM] = {UI_COLOR_TEXT, "Aim"},   [GIZMO_ROLL] = {0xbc9cffffU, "Roll"},
};

// The handles have a constant size on the screen.
static double arm_metres(const VisibleFrame *frame, Vec3 position) {
    const double depth = lens_project(&frame->lens, position).z;
    return 2 * ARM_POINTS * depth / (frame->lens.scale_y * frame->picture_rect.height);
}

// From the key to a handle, in the world.
static Vec3 part_offset(const VisibleFrame *frame, View view, GizmoPart part) {
    const Vec3 directions[GIZMO_PART_COUNT] = {
        [GIZMO_MOVE_X] = {1, 0, 0},
        [GIZMO_MOVE_Y] = {0, 1, 0},
        [GIZMO_MOVE_Z] = {0, 0, 1},
        [GIZMO_AIM] = quat_rotate(view.rotation, (Vec3){0, 0, -AIM_ARMS}),
        [GIZMO_ROLL] = quat_rotate(view.rotation, (Vec3){0, ROLL_ARMS, 0})};
    return vec_scale(directions[part], arm_metres(frame, view.position));
}

// Where a point goes if it moves across the view, as far as the mouse has.
static Vec3 move_with_mouse(const VisibleFrame *frame, Vec3 position, UiPoint delta) {
    Vec3 projected = lens_project(&frame->lens, position);
    projected.x += 2 * delta.x / frame->picture_rect.width;
    projected.y -= 2 * delta.y / frame->picture_rect.height;
    return lens_unproject(&frame->lens, projected);
}

static Vec3 move_along_axis(const VisibleFrame *frame, Vec3 position, Vec3 axis, UiPoint delta) {
    const double min_squared_points = 100; // an axis that points at the viewer would jump
    UiPoint start, end;
    world_to_screen(frame, position, &start);
    world_to_screen(frame, vec_add(position, axis), &end);
    const UiPoint along = {end.x - start.x, end.y - start.y};
    const double fraction = (delta.x * along.x + delta.y * along.y) /
                            fmax(along.x * along.x + along.y * along.y, min_squared_points);
    return vec_add(position, vec_scale(axis, fraction));
}

static View dragged_view(const VisibleFrame *frame, const GizmoDrag *drag, UiPoint delta) {
    const double roll_radians_per_point = 0.5 * RADIANS_PER_DEGREE;
    View view = drag->key_view;
    const Vec3 offset = part_offset(frame, view, drag->part);
    ViewAngles angles = view_angles_from_rotation(view.rotation);
    if (drag->part == GIZMO_AIM) {
        const Vec3 tip = move_with_mouse(frame, vec_add(view.position, offset), delta);
        const ViewAngles aim = view_angles_facing(vec_sub(tip, view.position));
        angles = (ViewAngles){aim.yaw, aim.pitch, angles.roll};
    } else if (drag->part == GIZMO_ROLL) {
        // The handle follows the mouse, whether the key is seen from behind or from the front.
        const Vec3 right = affine_transform_vector(&frame->lens.to_eye,
                                                   quat_rotate(view.rotation, (Vec3){1, 0, 0}));
        angles.roll -= copysign(roll_radians_per_point, right.x) * delta.x;
    } else {
        view.position = drag->part == GIZMO_MOVE
                            ? move_with_mouse(frame, view.position, delta)
                            : move_along_axis(frame, view.position, offset, delta);
    }
    view.rotation = view_angles_to_rotation(angles);
    return view;
}

static void apply_drag(const GizmoDrag *drag, Editor *editor, const VisibleFrame *frame,
                       UiPoint delta) {
    const TimelineHandle *handle = timeline_handles_find(&editor->handles, drag->id);
    if (!handle)
        return;
    const Clip *clip = document_clip(editor->document, drag->id.clip_index);
    const View key_view = camera_view_to_path_key(document_camera(editor->document, clip),
                                                  handle->film_time - clip->film_start,
                                                  dragged_view(frame, drag, delta));
    const bool turns = drag->part == GIZMO_AIM || drag->part == GIZMO_ROLL;
    editor_report_result(editor,
                         edit_pose_camera_key(editor->document, drag->id, key_view,
                                              turns ? KEY_PART_ROTATION : KEY_PART_POSITION));
}

// The handle that is nearest to the mouse so far.
typedef struct {
    GizmoDrag drag;
    double distance;
} NearestPart;

static void draw_part(const VisibleFrame *frame, GizmoDrag part, UiColor color, UiPoint mouse,
                      NearestPart *nearest) {
    const View view = part.key_view;
    const Vec3 position = vec_add(view.position, part_offset(frame, view, part.part));
    UiPoint point;
    if (!world_to_screen(frame, position, &point))
        return;
    const double distance = hypot(point.x - mouse.x, point.y - mouse.y);
    if (distance < nearest->distance)
        *nearest = (NearestPart){part, distance};
    const double radius = distance < GRAB_POINTS ? 7 : 5;
    draw_world_line(frame, view.position, position, color, 2);
    ui_fill_circle(point, radius + 1.5, 0x000000a0U);
    ui_fill_circle(point, radius, color);
    ui_draw_text((UiPoint){point.x + 9, point.y - 8}, 0x000000c0U, PART_STYLES[part.part].label);
    ui_draw_text((UiPoint){point.x + 8, point.y - 9}, color, PART_STYLES[part.part].label);
}

static NearestPart draw_keys(const Editor *editor, const VisibleFrame *frame, UiPoint mouse) {
    NearestPart nearest = {.distance = GRAB_POINTS};
    EACH (handle, editor->handles) {
        if (handle->id.kind != TIMELINE_ITEM_CAMERA_KEY ||
            handle->id.clip_index != frame->clip->index)
            continue;
        Camera *camera =
            document_camera(editor->document, timeline_handle_clip(editor->document, handle->id));
        GizmoDrag part = {.id = handle->id,
                          .key_view = camera_key_view(camera, handle->id.list_index)};
        if (vec_distance(part.key_view.position, frame->lens.to_world.origin) < MIN_DISTANCE)
            continue;
        const bool is_selected = handle == editor_selected_handle(editor);
        for (part.part = is_selected ? GIZMO_ROLL : GIZMO_MOVE; part.part >= GIZMO_MOVE;
             part.part--)
            draw_part(frame, part, is_selected ? PART_STYLES[part.part].color : UI_COLOR_BLUE,
                      mouse, &nearest);
    }
    return nearest;
}

// The playhead goes to the key, so that the inset shows it, but the free camera stays.
static void select_key(Editor *editor, TimelineHandleId id) {
    const Vec3 position = editor->free_camera.position;
    editor_select_handle(editor, id);
    editor_show_selected_handle(editor);
    editor->free_camera.position = position;
}

bool key_gizmo_draw(Viewport *viewport, Editor *editor, const VisibleFrame *frame, UiMouse mouse) {
    const NearestPart nearest = draw_keys(editor, frame, mouse.position);
    GizmoDrag *drag = &viewport->drag;
    if (mouse.was_pressed && mouse.button == UI_MOUSE_LEFT && nearest.drag.part != GIZMO_NONE) {
        *drag = nearest.drag;
        select_key(editor, drag->id);
    }
    if (drag->part == GIZMO_NONE || drag->id.kind != TIMELINE_ITEM_CAMERA_KEY)
        return false;
    if (mouse.is_dragging && ui_mouse_has_moved(mouse))
        apply_drag(drag, editor, frame, mouse.drag_delta);
    return true;
}
