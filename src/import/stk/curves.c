// Evaluates the game's curves, which are Blender's F-curves, at each of its animation frames.
#include "import/stk/curves.h"

#include <string.h>

#include "base/search.h"

enum { MAX_BAKED_STEPS = 20000 };

static const double FRAMES_PER_SECOND = 25;

typedef struct {
    double time; // seconds
    double value;
    double in_handle, out_handle; // the values of its Bézier handles; the game ignores their times
} CurveKey;

// One component of a position, a rotation or a scale, in the game's axes.
typedef struct {
    ARRAY(CurveKey) keys;       // their times increase
    bool is_bezier, is_stepped; // it is linear if neither
    bool is_cyclic;
} ScalarCurve;

// The value of a Bézier handle. Keys and handles are written as a frame, counted from 1, and a
// value.
static double read_handle(const XmlElement *point, const char *attribute, double fallback) {
    double frame_and_value[2];
    return xml_read_numbers(point, attribute, frame_and_value, 2) ? frame_and_value[1] : fallback;
}

// Keys that are malformed or out of order are skipped.
static ScalarCurve read_curve(const XmlElement *element) {
    ScalarCurve curve = {.is_bezier = xml_text_equals(element, "interpolation", "bezier"),
                         .is_stepped = xml_text_equals(element, "interpolation", "const"),
                         .is_cyclic = xml_text_equals(element, "extend", "cyclic")};
    EACH (point, element->children) {
        double frame_and_value[2];
        if (!xml_read_numbers(*point, "c", frame_and_value, 2))
            continue;
        double time = (frame_and_value[0] - 1) / FRAMES_PER_SECOND;
        double value = frame_and_value[1];
        if (curve.keys.count && time <= curve.keys.items[curve.keys.count - 1].time)
            continue;
        PUSH(curve.keys, (CurveKey){.time = time,
                                    .value = value,
                                    .in_handle = read_handle(*point, "h1", value),
                                    .out_handle = read_handle(*point, "h2", value)});
    }
    return curve;
}

// The first of an object's curves for a channel that has any keys, or else an empty curve.
static ScalarCurve find_curve(const XmlElement *object, const char *channel_name) {
    EACH (child, object->children) {
        if (!xml_has_name(*child, "curve") ||
            strcmp(xml_text(*child, "channel", ""), channel_name) != 0)
            continue;
        ScalarCurve curve = read_curve(*child);
        if (curve.keys.count)
            return curve;
    }
    return (ScalarCurve){0};
}

static bool curve_varies(const ScalarCurve *curve) {
    const double tolerance = 1e-3;
    EACH (key, curve->keys) {
        if (fabs(key->value - curve->keys.items[0].value) > tolerance)
            return true;
    }
    return false;
}

// An empty curve gives `fallback`.
static double evaluate_curve(const ScalarCurve *curve, double time, double fallback) {
    if (!curve->keys.count)
        return fallback;
    const CurveKey *first = curve->keys.items;
    const CurveKey *last = first + curve->keys.count - 1;
    double period = last->time - first->time;
    bool is_outside = time < first->time || time > last->time + 1e-6;
    if (curve->is_cyclic && period > 0 && is_outside)
        time -= period * floor((time - first->time) / period);
    const CurveKey *key =
        first + keys_last_at_or_before(SORTED_KEYS(first, curve->keys.count, time), time);
    if (key == last || time <= key->time || curve->is_stepped)
        return key->value;
    const CurveKey *next = key + 1;
    double t = (time - key->time) / (next->time - key->time);
    double s = 1 - t;
    if (!curve->is_bezier)
        return s * key->value + t * next->value;
    return s * s * (s * key->value + 3 * t * key->out_handle) +
           t * t * (3 * s * next->in_handle + t * next->value);
}

// Unlike static objects, animated objects rotate about X, then Z, then Y.
static Quat convert_animated_rotation(Vec3 degrees) {
    Vec3 radians = vec_scale(degrees, RADIANS_PER_DEGREE);
    Quat about_x = rt_quat_from_rotation_vector((Vec3){radians.x, 0, 0});
    Quat about_y = rt_quat_from_rotation_vector((Vec3){0, radians.y, 0});
    Quat about_z = rt_quat_from_rotation_vector((Vec3){0, 0, radians.z});
    return stk_convert_rotation(quat_mul(about_y, quat_mul(about_z, about_x)));
}

// Gives a key the value that the three curves have at `time`.
static void bake_value(AnimationChannel *channel, size_t key, const ScalarCurve curves[3],
                       Vec3 rest_value, double time) {
    Vec3 value = {evaluate_curve(&curves[0], time, rest_value.x),
                  evaluate_curve(&curves[1], time, rest_value.y),
                  evaluate_curve(&curves[2], time, rest_value.z)};
    double *out = channel->values + key * channel->component_count;
    if (channel->path == ANIMATION_PATH_ROTATION)
        quat_store(convert_animated_rotation(value), out);
    else if (channel->path == ANIMATION_PATH_TRANSLATION)
        vec_store(stk_convert_vector(value), out);
    else
        vec_store(value, out);
}

// Returns the number of keys added, which is 0 if the curves change nothing.
static size_t bake_animation(Model *model, int node, AnimationPath path,
                             const ScalarCurve curves[3], Vec3 rest_value) {
    double duration = 0;
    bool loops = false;
    for (int i = 0; i < 3; i++) {
        const ScalarCurve *curve = &curves[i];
        if (!curve_varies(curve))
            continue;
        double start = curve->is_cyclic ? curve->keys.items[0].time : 0;
        duration = fmax(duration, curve->keys.items[curve->keys.count - 1].time - start);
        loops = loops || curve->is_cyclic;
    }
    if (duration <= 0)
        return 0;
    size_t step_count = (size_t)clamp(ceil(duration * FRAMES_PER_SECOND), 1, MAX_BAKED_STEPS);
    // An animation that does not loop gets one more key, which holds its last value.
    size_t key_count = loops ? step_count + 1 : step_count + 2;
    char *name = rt_format("%zu", model->animations.count);
    AnimationChannel *channel =
        animation_add_channel(model_add_animation(model, name), node, path, key_count,
                              path == ANIMATION_PATH_ROTATION ? 4 : 3);
    free(name);
    for (size_t key = 0; key <= step_count; key++) {
        channel->times[key] = duration * ((double)key / (double)step_count);
        bake_value(channel, key, curves, rest_value, channel->times[key]);
    }
    if (!loops) {
        channel->times[key_count - 1] = fmax(STK_FAR_FUTURE_SECONDS, 2 * duration);
        bake_value(channel, key_count - 1, curves, rest_value, duration);
    }
    return key_count;
}

// Position, rotation and scale each get an animation, since each may loop at its own pace.
size_t stk_add_curve_animations(Model *model, int node, const XmlElement *object,
                                StkTransform rest) {
    const struct {
        AnimationPath path;
        const char *channel_names[3];
        Vec3 rest_value;
    } properties[] = {
        {ANIMATION_PATH_TRANSLATION, {"LocX", "LocY", "LocZ"}, rest.position},
        {ANIMATION_PATH_ROTATION, {"RotX", "RotY", "RotZ"}, rest.euler_degrees},
        {ANIMATION_PATH_SCALE, {"ScaleX", "ScaleY", "ScaleZ"}, rest.scale},
    };
    size_t key_count = 0;
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        ScalarCurve curves[3];
        for (int axis = 0; axis < 3; axis++)
            curves[axis] = find_curve(object, properties[i].channel_names[axis]);
        key_count +=
            bake_animation(model, node, properties[i].path, curves, properties[i].rest_value);
        for (int axis = 0; axis < 3; axis++)
            free(curves[axis].keys.items);
    }
    return key_count;
}
