#include "take/axes.h"

#include "base/memory.h"
#include "base/word_list.h"

#define LENGTH_KEYS                                                                                \
    "size|shake.max_offset|interest.inner|interest.outer|fog.start|fog.end|"                       \
    "fog.height|fog.base|light.range|effect.size"

// Retake's axis i is the engine's axis source[i], times sign[i].
static const struct {
    double sign[3];
    double metres;
    int source[3];
    bool left_handed;
    bool entities_face_back;   // along -Z once converted, where Retake's face +Z
    bool cameras_look_forward; // along +Z once converted, where Retake's look down -Z
} engines[] = {
    [RETAKE_AXES_GLTF] = {{1, 1, 1}, 1, {0, 1, 2}},
    [RETAKE_AXES_UNITY] =
        {{-1, 1, 1}, 1, {0, 1, 2}, .left_handed = true, .cameras_look_forward = true},
    [RETAKE_AXES_GODOT] = {{1, 1, 1}, 1, {0, 1, 2}, .entities_face_back = true},
    [RETAKE_AXES_UNREAL] =
        {{-1, 1, 1}, 0.01, {1, 2, 0}, .left_handed = true, .cameras_look_forward = true},
    [RETAKE_AXES_SOURCE] = {{1, 1, 1}, 0.0254, {1, 2, 0}, .cameras_look_forward = true},
};

// A half turn about the thing's own Y, written out so that it is exact.
static Quat about_face(Quat q) {
    return (Quat){-q.z, q.w, q.x, -q.y};
}

CoordinateFrame rt_axes_entity_frame(Axes axes, const Bytes *props) {
    return (CoordinateFrame){rt_properties_get_text(props, "joint") ? RETAKE_AXES_GLTF : axes,
                             rt_properties_get_text(props, "parent") != NULL};
}

double rt_axes_metres_per_unit(Axes axes) {
    return engines[axes].metres;
}

Vec3 rt_axes_convert_scale(Axes axes, Vec3 scale) {
    const double parts[3] = {scale.x, scale.y, scale.z};
    const int *source = engines[axes].source;
    return (Vec3){parts[source[0]], parts[source[1]], parts[source[2]]};
}

Vec3 rt_axes_convert_direction(CoordinateFrame frame, Vec3 direction) {
    const double *sign = engines[frame.axes].sign;
    double back = frame.is_relative_to_parent && engines[frame.axes].entities_face_back ? -1 : 1;
    Vec3 v = rt_axes_convert_scale(frame.axes, direction);
    return (Vec3){v.x * sign[0] * back, v.y * sign[1], v.z * sign[2] * back};
}

Vec3 rt_axes_convert_position(CoordinateFrame frame, Vec3 position) {
    return vec_scale(rt_axes_convert_direction(frame, position), engines[frame.axes].metres);
}

Vec3 rt_axes_convert_spin(CoordinateFrame frame, Vec3 spin) {
    return vec_scale(rt_axes_convert_direction(frame, spin),
                     engines[frame.axes].left_handed ? -1 : 1);
}

static Quat convert_rotation(CoordinateFrame frame, Quat q) {
    Vec3 axis = rt_axes_convert_spin(frame, (Vec3){q.x, q.y, q.z});
    return (Quat){axis.x, axis.y, axis.z, q.w};
}

Quat rt_axes_convert_entity_rotation(CoordinateFrame frame, Quat rotation) {
    Quat q = convert_rotation(frame, rotation);
    // A child needs no half turn of its own: it has its parent's.
    return engines[frame.axes].entities_face_back && !frame.is_relative_to_parent ? about_face(q)
                                                                                  : q;
}

Quat rt_axes_convert_camera_rotation(Axes axes, Quat rotation) {
    Quat q = convert_rotation((CoordinateFrame){axes}, rotation);
    return engines[axes].cameras_look_forward ? about_face(q) : q;
}

void rt_axes_convert_properties(Axes axes, Bytes *props) {
    Bytes converted = {.has_failed = props->has_failed};
    ByteCursor cursor = rt_bytes_cursor(props);
    double metres = engines[axes].metres;
    for (Property prop; rt_properties_next(&cursor, &prop);) {
        Vec3 vector = rt_properties_get_vector(props, prop.key, (Vec3){0});
        if (strcmp(prop.key, "sun.direction") == 0)
            rt_properties_put_vector(&converted, prop.key,
                                     rt_axes_convert_direction((CoordinateFrame){axes}, vector));
        else if (rt_word_list_find(LENGTH_KEYS, prop.key) < 0)
            rt_properties_put(&converted, prop);
        else if (prop.value.remaining == sizeof(double))
            rt_properties_put_number(&converted, prop.key,
                                     rt_cursor_read_double(&prop.value) * metres);
        else
            rt_properties_put_vector(&converted, prop.key,
                                     vec_scale(rt_axes_convert_scale(axes, vector), metres));
    }
    // These engines show a sprite to a camera that looks the way that it faces.
    if (rt_properties_get_text(props, "image") &&
        !rt_properties_get_boolean(props, "billboard", false) &&
        (axes == RETAKE_AXES_UNITY || axes == RETAKE_AXES_GODOT))
        rt_properties_put_boolean(&converted, "reversed",
                                  !rt_properties_get_boolean(props, "reversed", false));
    rt_bytes_free(props);
    *props = converted;
}

static Axes known(Axes axes) {
    return (unsigned)axes < COUNT_OF(engines) ? axes : RETAKE_AXES_GLTF;
}

Vec3 retake_position_from_axes(Axes axes, Vec3 position) {
    return rt_axes_convert_position((CoordinateFrame){known(axes)}, position);
}

View retake_view_from_axes(Axes axes, View view) {
    return (View){retake_position_from_axes(axes, view.position),
                  rt_axes_convert_camera_rotation(known(axes), view.rotation), view.fov_degrees};
}

static Vec3 direction_to(Axes axes, Vec3 direction, double unit) {
    double ours[3], theirs[3];
    vec_store(direction, ours);
    for (int i = 0; i < 3; i++)
        theirs[engines[axes].source[i]] = ours[i] * engines[axes].sign[i] / unit;
    return vec_load(theirs);
}

Vec3 retake_position_to_axes(Axes axes, Vec3 position) {
    return direction_to(known(axes), position, engines[known(axes)].metres);
}

View retake_view_to_axes(Axes axes, View view) {
    axes = known(axes);
    Quat q = view.rotation;
    if (engines[axes].cameras_look_forward)
        q = (Quat){q.z, -q.w, -q.x, q.y}; // undoes about_face
    Vec3 axis = direction_to(axes, (Vec3){q.x, q.y, q.z}, engines[axes].left_handed ? -1 : 1);
    return (View){retake_position_to_axes(axes, view.position),
                  {axis.x, axis.y, axis.z, q.w},
                  view.fov_degrees};
}
