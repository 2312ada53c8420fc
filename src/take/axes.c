#include "take/axes.h"

// Retake's axis i is the engine's axis source[i], times sign[i].
static const struct {
    double sign[3];
    double metres;
    int source[3];
    bool left_handed;
    bool entities_face_back;   // along -Z once converted, where Retake's face +Z
    bool cameras_look_forward; // along +Z once converted, where Retake's look down -Z
} engines[] = {
    [AXES_GLTF] = {{1, 1, 1}, 1, {0, 1, 2}},
    [AXES_UNITY] = {{-1, 1, 1}, 1, {0, 1, 2}, .left_handed = true, .cameras_look_forward = true},
    [AXES_GODOT] = {{1, 1, 1}, 1, {0, 1, 2}, .entities_face_back = true},
    [AXES_UNREAL] =
        {{-1, 1, 1}, 0.01, {1, 2, 0}, .left_handed = true, .cameras_look_forward = true},
    [AXES_SOURCE] = {{1, 1, 1}, 0.0254, {1, 2, 0}, .cameras_look_forward = true},
};

// A half turn about the thing's own Y, written out so that it is exact.
static Quat about_face(Quat q) {
    return (Quat){-q.z, q.w, q.x, -q.y};
}

Vec3 rt_axes_scale(Axes axes, Vec3 scale) {
    const double parts[3] = {scale.x, scale.y, scale.z};
    const int *source = engines[axes].source;
    return (Vec3){parts[source[0]], parts[source[1]], parts[source[2]]};
}

Vec3 rt_axes_direction(Frame frame, Vec3 direction) {
    const double *sign = engines[frame.axes].sign;
    double back = frame.in_entity && engines[frame.axes].entities_face_back ? -1 : 1;
    Vec3 v = rt_axes_scale(frame.axes, direction);
    return (Vec3){v.x * sign[0] * back, v.y * sign[1], v.z * sign[2] * back};
}

Vec3 rt_axes_position(Frame frame, Vec3 position) {
    return vec_scale(rt_axes_direction(frame, position), engines[frame.axes].metres);
}

Vec3 rt_axes_spin(Frame frame, Vec3 spin) {
    return vec_scale(rt_axes_direction(frame, spin), engines[frame.axes].left_handed ? -1 : 1);
}

static Quat convert_rotation(Frame frame, Quat q) {
    Vec3 axis = rt_axes_spin(frame, (Vec3){q.x, q.y, q.z});
    return (Quat){axis.x, axis.y, axis.z, q.w};
}

Quat rt_axes_entity_rotation(Frame frame, Quat rotation) {
    Quat q = convert_rotation(frame, rotation);
    // A child needs no half turn of its own: it has its parent's.
    return engines[frame.axes].entities_face_back && !frame.in_entity ? about_face(q) : q;
}

Quat rt_axes_camera_rotation(Axes axes, Quat rotation) {
    Quat q = convert_rotation((Frame){axes}, rotation);
    return engines[axes].cameras_look_forward ? about_face(q) : q;
}

double rt_axes_metres(Axes axes) {
    return engines[axes].metres;
}
