// Each engine's axes and units, and the conversions between those and Retake's.
#include "take/axes.h"

#include "base/memory.h"
#include "take/declarations.h"

const char *const rt_axes_names[] = {
    [RETAKE_AXES_GLTF] = "gltf",     [RETAKE_AXES_UNITY] = "unity",   [RETAKE_AXES_GODOT] = "godot",
    [RETAKE_AXES_UNREAL] = "unreal", [RETAKE_AXES_SOURCE] = "source", NULL,
};

// Retake's axis i is the engine's axis source_axis[i], times sign[i].
typedef struct {
    int source_axis[3];
    double sign[3];
    double metres_per_unit;
    bool is_left_handed;
    bool entities_face_back;   // along -Z once converted, where Retake's face +Z
    bool cameras_look_forward; // along +Z once converted, where Retake's look down -Z
} AxesConvention;

static const AxesConvention conventions[] = {
    [RETAKE_AXES_GLTF] = {.source_axis = {0, 1, 2}, .sign = {1, 1, 1}, .metres_per_unit = 1},
    [RETAKE_AXES_UNITY] = {.source_axis = {0, 1, 2},
                           .sign = {-1, 1, 1},
                           .metres_per_unit = 1,
                           .is_left_handed = true,
                           .cameras_look_forward = true},
    [RETAKE_AXES_GODOT] = {.source_axis = {0, 1, 2},
                           .sign = {1, 1, 1},
                           .metres_per_unit = 1,
                           .entities_face_back = true},
    [RETAKE_AXES_UNREAL] = {.source_axis = {1, 2, 0},
                            .sign = {-1, 1, 1},
                            .metres_per_unit = 0.01,
                            .is_left_handed = true,
                            .cameras_look_forward = true},
    [RETAKE_AXES_SOURCE] = {.source_axis = {1, 2, 0},
                            .sign = {1, 1, 1},
                            .metres_per_unit = 0.0254,
                            .cameras_look_forward = true},
};

// Adds a half turn about the local Y axis. It is written out so that it is exact.
static Quat add_half_turn(Quat q) {
    return (Quat){-q.z, q.w, q.x, -q.y};
}

static Quat remove_half_turn(Quat q) {
    return (Quat){q.z, -q.w, -q.x, q.y};
}

// Mirroring the axes reverses the sense of a rotation.
static double handedness_sign(Axes axes) {
    return conventions[axes].is_left_handed ? -1 : 1;
}

CoordinateFrame rt_axes_entity_frame(Axes axes, const Bytes *properties) {
    return (CoordinateFrame){
        .axes = rt_properties_get_text(properties, "joint") ? RETAKE_AXES_GLTF : axes,
        .is_relative_to_parent = rt_properties_get_text(properties, "parent") != NULL,
    };
}

double rt_axes_metres_per_unit(Axes axes) {
    return conventions[axes].metres_per_unit;
}

Vec3 rt_axes_convert_scale(Axes axes, Vec3 scale) {
    const double xyz[3] = {scale.x, scale.y, scale.z};
    const int *source_axis = conventions[axes].source_axis;
    return (Vec3){xyz[source_axis[0]], xyz[source_axis[1]], xyz[source_axis[2]]};
}

Vec3 rt_axes_convert_direction(CoordinateFrame frame, Vec3 direction) {
    const AxesConvention *convention = &conventions[frame.axes];
    const double *sign = convention->sign;
    // A parent that was given a half turn has its X and Z axes reversed.
    double flip = frame.is_relative_to_parent && convention->entities_face_back ? -1 : 1;
    // Converting a scale only reorders the axes.
    Vec3 permuted = rt_axes_convert_scale(frame.axes, direction);
    return (Vec3){permuted.x * sign[0] * flip, permuted.y * sign[1], permuted.z * sign[2] * flip};
}

Vec3 rt_axes_convert_position(CoordinateFrame frame, Vec3 position) {
    return vec_scale(rt_axes_convert_direction(frame, position),
                     conventions[frame.axes].metres_per_unit);
}

Vec3 rt_axes_convert_spin(CoordinateFrame frame, Vec3 spin) {
    return vec_scale(rt_axes_convert_direction(frame, spin), handedness_sign(frame.axes));
}

// A quaternion's vector part changes axes as an angular velocity does.
static Quat convert_rotation(CoordinateFrame frame, Quat rotation) {
    Vec3 axis = rt_axes_convert_spin(frame, (Vec3){rotation.x, rotation.y, rotation.z});
    return (Quat){axis.x, axis.y, axis.z, rotation.w};
}

Quat rt_axes_convert_entity_rotation(CoordinateFrame frame, Quat rotation) {
    Quat converted = convert_rotation(frame, rotation);
    // A child needs no half turn of its own: it has its parent's.
    if (conventions[frame.axes].entities_face_back && !frame.is_relative_to_parent)
        return add_half_turn(converted);
    return converted;
}

Quat rt_axes_convert_camera_rotation(Axes axes, Quat rotation) {
    Quat converted = convert_rotation((CoordinateFrame){.axes = axes}, rotation);
    return conventions[axes].cameras_look_forward ? add_half_turn(converted) : converted;
}

// Appends one of `properties` to `converted`.
static void convert_property(Axes axes, const Bytes *properties, Property property,
                             Bytes *converted) {
    const double metres_per_unit = conventions[axes].metres_per_unit;
    const char *key = property.key;
    const bool has_numbers = property.type == PROPERTY_NUMBERS;
    if (has_numbers && rt_property_has_flag(key, SETTING_FLAG_DIRECTION)) {
        // An entity's vector is in its own axes, as its children's positions are.
        const CoordinateFrame frame = {.axes = axes,
                                       .is_relative_to_parent =
                                           rt_settings_find(rt_entity_settings, key) != NULL};
        const Vec3 vector = rt_properties_get_vector(properties, key, (Vec3){0});
        rt_properties_put_vector(converted, key,
                                 rt_property_has_flag(key, SETTING_FLAG_LENGTH)
                                     ? rt_axes_convert_position(frame, vector)
                                     : rt_axes_convert_direction(frame, vector));
    } else if (!has_numbers || !rt_property_has_flag(key, SETTING_FLAG_LENGTH)) {
        rt_properties_put(converted, property);
    } else if (property.value.remaining == sizeof(double)) {
        double length = rt_cursor_read_double(&property.value);
        rt_properties_put_number(converted, key, length * metres_per_unit);
    } else {
        Vec3 lengths = rt_properties_get_vector(properties, key, (Vec3){0});
        rt_properties_put_vector(converted, key,
                                 vec_scale(rt_axes_convert_scale(axes, lengths), metres_per_unit));
    }
}

void rt_axes_convert_properties(Axes axes, Bytes *properties) {
    Bytes converted = {.has_failed = properties->has_failed};
    ByteCursor cursor = rt_bytes_cursor(properties);
    Property property;
    while (rt_properties_next(&cursor, &property))
        convert_property(axes, properties, property, &converted);

    // Unity and Godot show a sprite to a camera that looks the way that the sprite faces.
    const char *shape = rt_properties_get_text(properties, "shape");
    bool is_fixed_sprite = rt_properties_get_text(properties, "image") &&
                           rt_choices_find(rt_shape_names, shape) != SHAPE_DECAL &&
                           !rt_properties_get_boolean(properties, "billboard", false);
    if (is_fixed_sprite && (axes == RETAKE_AXES_UNITY || axes == RETAKE_AXES_GODOT)) {
        bool is_reversed = rt_properties_get_boolean(properties, "reversed", false);
        rt_properties_put_boolean(&converted, "reversed", !is_reversed);
    }
    rt_bytes_free(properties);
    *properties = converted;
}

// The public functions below take any number that a game passes.
static Axes valid_or_gltf(Axes axes) {
    return (unsigned)axes < COUNT_OF(conventions) ? axes : RETAKE_AXES_GLTF;
}

Vec3 retake_position_from_axes(Axes axes, Vec3 position) {
    return rt_axes_convert_position((CoordinateFrame){.axes = valid_or_gltf(axes)}, position);
}

View retake_view_from_axes(Axes axes, View view) {
    return (View){
        .position = retake_position_from_axes(axes, view.position),
        .rotation = rt_axes_convert_camera_rotation(valid_or_gltf(axes), view.rotation),
        .fov_degrees = view.fov_degrees,
    };
}

static Vec3 vector_to_engine(Axes axes, Vec3 vector, double divisor) {
    const AxesConvention *convention = &conventions[axes];
    double retake_xyz[3], engine_xyz[3];
    vec_store(vector, retake_xyz);
    for (int i = 0; i < 3; i++)
        engine_xyz[convention->source_axis[i]] = retake_xyz[i] * convention->sign[i] / divisor;
    return vec_load(engine_xyz);
}

Vec3 retake_position_to_axes(Axes axes, Vec3 position) {
    axes = valid_or_gltf(axes);
    return vector_to_engine(axes, position, conventions[axes].metres_per_unit);
}

View retake_view_to_axes(Axes axes, View view) {
    axes = valid_or_gltf(axes);
    Quat rotation = view.rotation;
    if (conventions[axes].cameras_look_forward)
        rotation = remove_half_turn(rotation);
    Vec3 axis =
        vector_to_engine(axes, (Vec3){rotation.x, rotation.y, rotation.z}, handedness_sign(axes));
    return (View){
        .position = retake_position_to_axes(axes, view.position),
        .rotation = {axis.x, axis.y, axis.z, rotation.w},
        .fov_degrees = view.fov_degrees,
    };
}
