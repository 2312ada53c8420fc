#include "editor/free_camera.h"

static const double STEEPEST = 89 * RADIANS_PER_DEGREE;
static const double NEAREST = 0.05, FARTHEST = 1e6, USUAL_REACH = 10;

static Vec3 ahead_of(const FreeCamera *flight) {
    return quat_rotate(flight_view(flight).rotation, (Vec3){0, 0, -1});
}

static void face(FreeCamera *flight, Vec3 way) {
    way = vec_normalize(way);
    flight->yaw = atan2(-way.x, -way.z);
    flight->pitch = clamp(asin(clamp(way.y, -1, 1)), -STEEPEST, STEEPEST);
}

FreeCamera flight_from(View view, Vec3 focus) {
    double reach = vec_distance(view.position, focus);
    FreeCamera flight = {view.position, .fov = view.fov_degrees,
                         .reach = reach > NEAREST ? reach : USUAL_REACH};
    face(&flight, quat_rotate(view.rotation, (Vec3){0, 0, -1}));
    return flight;
}

View flight_view(const FreeCamera *flight) {
    return (View){flight->position,
                  quat_mul(yaw_rotation(flight->yaw), pitch_rotation(flight->pitch)), flight->fov};
}

void flight_turn(FreeCamera *flight, double right, double up) {
    flight->yaw = remainder(flight->yaw - right, 2 * PI);
    flight->pitch = clamp(flight->pitch + up, -STEEPEST, STEEPEST);
}

static Vec3 pivot_of(const FreeCamera *flight) {
    return vec_add(flight->position, vec_scale(ahead_of(flight), flight->reach));
}

static void stand_off(FreeCamera *flight, Vec3 pivot) {
    flight->position = vec_sub(pivot, vec_scale(ahead_of(flight), flight->reach));
}

void flight_orbit(FreeCamera *flight, double right, double up) {
    Vec3 pivot = pivot_of(flight);
    flight_turn(flight, right, up);
    stand_off(flight, pivot);
}

void flight_move(FreeCamera *flight, Vec3 way) {
    Vec3 step = quat_rotate(flight_view(flight).rotation, (Vec3){way.x, 0, -way.z});
    step.y += way.y;
    flight->position = vec_add(flight->position, vec_scale(step, flight->reach));
}

void flight_dolly(FreeCamera *flight, double factor) {
    Vec3 pivot = pivot_of(flight);
    flight->reach = clamp(flight->reach * factor, NEAREST, FARTHEST);
    stand_off(flight, pivot);
}

void flight_frame(FreeCamera *flight, Vec3 point, double size) {
    face(flight, vec_sub(point, flight->position));
    flight->reach = clamp(size / fov_tangents(flight->fov, 1).y, NEAREST, FARTHEST);
    stand_off(flight, point);
}
