// The free camera's movements.
#include "editor/free_camera.h"

static const double MAX_PITCH_RADIANS = 89 * RADIANS_PER_DEGREE;
static const double MIN_PIVOT_DISTANCE = 0.05, MAX_PIVOT_DISTANCE = 1e6;
static const double DEFAULT_PIVOT_DISTANCE = 10;

static void face_direction(FreeCamera *camera, Vec3 direction) {
    const ViewAngles angles = view_angles_facing(direction);
    camera->angles.yaw = angles.yaw;
    camera->angles.pitch = clamp(angles.pitch, -MAX_PITCH_RADIANS, MAX_PITCH_RADIANS);
}

FreeCamera free_camera_from_view(View view, Vec3 focus) {
    const double distance = vec_distance(view.position, focus);
    FreeCamera camera = {.position = view.position,
                         .fov_degrees = view.fov_degrees,
                         .pivot_distance =
                             distance > MIN_PIVOT_DISTANCE ? distance : DEFAULT_PIVOT_DISTANCE};
    face_direction(&camera, view_forward(view.rotation));
    return camera;
}

View free_camera_view(const FreeCamera *camera) {
    return (View){.position = camera->position,
                  .rotation = view_angles_to_rotation(camera->angles),
                  .fov_degrees = camera->fov_degrees};
}

void free_camera_turn(FreeCamera *camera, double right_radians, double up_radians) {
    camera->angles.yaw = remainder(camera->angles.yaw - right_radians, 2 * PI);
    camera->angles.pitch =
        clamp(camera->angles.pitch + up_radians, -MAX_PITCH_RADIANS, MAX_PITCH_RADIANS);
}

static Vec3 offset_to_pivot(const FreeCamera *camera) {
    return vec_scale(view_forward(free_camera_view(camera).rotation), camera->pivot_distance);
}

static Vec3 pivot_position(const FreeCamera *camera) {
    return vec_add(camera->position, offset_to_pivot(camera));
}

static void move_behind_pivot(FreeCamera *camera, Vec3 pivot) {
    camera->position = vec_sub(pivot, offset_to_pivot(camera));
}

void free_camera_orbit(FreeCamera *camera, double right_radians, double up_radians) {
    const Vec3 pivot = pivot_position(camera);
    free_camera_turn(camera, right_radians, up_radians);
    move_behind_pivot(camera, pivot);
}

void free_camera_move(FreeCamera *camera, Vec3 offset) {
    Vec3 step = quat_rotate(free_camera_view(camera).rotation, (Vec3){offset.x, 0, -offset.z});
    step.y += offset.y;
    camera->position = vec_add(camera->position, vec_scale(step, camera->pivot_distance));
}

void free_camera_dolly(FreeCamera *camera, double factor) {
    const Vec3 pivot = pivot_position(camera);
    camera->pivot_distance =
        clamp(camera->pivot_distance * factor, MIN_PIVOT_DISTANCE, MAX_PIVOT_DISTANCE);
    move_behind_pivot(camera, pivot);
}

void free_camera_focus_on(FreeCamera *camera, Vec3 centre, double size) {
    face_direction(camera, vec_sub(centre, camera->position));
    camera->pivot_distance = clamp(size / fov_tangents(camera->fov_degrees, 1).y,
                                   MIN_PIVOT_DISTANCE, MAX_PIVOT_DISTANCE);
    move_behind_pivot(camera, centre);
}
