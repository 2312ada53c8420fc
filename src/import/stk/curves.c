#include "import/stk/curves.h"

#include <string.h>

#include "base/word_list.h"
#include "import/stk/race.h"

enum { CHANNELS = 9, MOST_KEYS = 20000 };

static const double FRAMES_A_SECOND = 25;

// A key and its two handles. x is in seconds.
typedef struct {
    RetakeVec2 at, before, after;
} Knot;

typedef struct {
    ARRAY(Knot) knots;
    bool is_bezier, is_stepped, is_cyclic;
} Curve;

static RetakeVec2 point_of(const XmlElement *element, const char *attribute, RetakeVec2 otherwise) {
    double numbers[2];
    return xml_numbers(element, attribute, numbers, 2)
               ? (RetakeVec2){(numbers[0] - 1) / FRAMES_A_SECOND, numbers[1]}
               : otherwise;
}

static Curve curve_of(const XmlElement *element) {
    Curve curve = {.is_bezier = xml_is(element, "interpolation", "bezier"),
                   .is_stepped = xml_is(element, "interpolation", "const"),
                   .is_cyclic = xml_is(element, "extend", "cyclic")};
    EACH (point, element->children) {
        RetakeVec2 at = point_of(*point, "c", (RetakeVec2){NAN});
        if (at.x > (curve.knots.count ? curve.knots.items[curve.knots.count - 1].at.x : -INFINITY))
            PUSH(curve.knots, (Knot){at, point_of(*point, "h1", at), point_of(*point, "h2", at)});
    }
    return curve;
}

static bool varies(const Curve *curve) {
    EACH (knot, curve->knots) {
        if (fabs(knot->at.y - curve->knots.items->at.y) > 1e-3)
            return true;
    }
    return false;
}

// As in the game, the handles' times are not heeded.
static double value_at(const Curve *curve, double time, double otherwise) {
    if (!curve->knots.count)
        return otherwise;
    const Knot *knot = curve->knots.items, *last = knot + curve->knots.count - 1;
    double period = last->at.x - knot->at.x;
    if (curve->is_cyclic && period > 0 && (time < knot->at.x || time > last->at.x + 1e-6))
        time -= period * floor((time - knot->at.x) / period);
    while (knot < last && knot[1].at.x <= time)
        knot++;
    if (knot == last || time <= knot->at.x || curve->is_stepped)
        return knot->at.y;
    double u = (time - knot->at.x) / (knot[1].at.x - knot->at.x), v = 1 - u;
    if (!curve->is_bezier)
        return v * knot->at.y + u * knot[1].at.y;
    return v * v * (v * knot->at.y + 3 * u * knot->after.y) +
           u * u * (3 * v * knot[1].before.y + u * knot[1].at.y);
}

// Moving objects turn about X, then Z, then Y.
static Quat rotation_of(Vec3 degrees) {
    Vec3 turn = vec_scale(degrees, RADIANS_PER_DEGREE);
    return stk_rotation(quat_mul(rt_quat_from_rotation_vector((Vec3){0, turn.y, 0}),
                                 quat_mul(rt_quat_from_rotation_vector((Vec3){0, 0, turn.z}),
                                          rt_quat_from_rotation_vector((Vec3){turn.x, 0, 0}))));
}

static void bake(AnimationChannel *channel, const Curve curves[3], Vec3 start, double seconds,
                 bool loops) {
    size_t steps = channel->key_count - 1 - !loops;
    for (size_t key = 0; key < channel->key_count; key++) {
        double time = seconds * fmin((double)key / (double)steps, 1);
        Vec3 value = {value_at(&curves[0], time, start.x), value_at(&curves[1], time, start.y),
                      value_at(&curves[2], time, start.z)};
        double *out = channel->values + key * channel->component_count;
        channel->times[key] = key > steps ? fmax(NEVER, 2 * seconds) : time;
        if (channel->path == ANIMATION_PATH_ROTATION)
            quat_store(rotation_of(value), out);
        else
            vec_store(channel->path == ANIMATION_PATH_TRANSLATION ? stk_vector(value) : value, out);
    }
}

// Position, rotation and scale each get a clip, as each may loop at its own pace.
static void add_clip(Model *model, int node, AnimationPath path, const Curve curves[3],
                     Vec3 start) {
    double seconds = 0;
    bool loops = false;
    for (const Curve *curve = curves; curve < curves + 3; curve++) {
        if (!curve->knots.items || !varies(curve))
            continue;
        double end = curve->knots.items[curve->knots.count - 1].at.x;
        seconds = fmax(seconds, end - (curve->is_cyclic ? curve->knots.items->at.x : 0));
        loops |= curve->is_cyclic;
    }
    if (seconds <= 0)
        return;
    char *name = rt_format("%zu", model->animations.count);
    size_t keys = (size_t)clamp(ceil(seconds * FRAMES_A_SECOND), 1, MOST_KEYS) + 1 + !loops;
    bake(animation_add_channel(model_add_animation(model, name), node, path, keys,
                               path == ANIMATION_PATH_ROTATION ? 4 : 3),
         curves, start, seconds, loops);
    free(name);
}

void stk_add_curves(Model *model, int node, const XmlElement *object, const Vec3 start[3]) {
    Curve curves[CHANNELS] = {0};
    EACH (child, object->children) {
        int channel = rt_word_list_find("LocX|LocY|LocZ|RotX|RotY|RotZ|ScaleX|ScaleY|ScaleZ",
                                        xml_text(*child, "channel", NULL));
        if (strcmp((*child)->name, "curve") == 0 && channel >= 0 && !curves[channel].knots.count)
            curves[channel] = curve_of(*child);
    }
    for (size_t path = ANIMATION_PATH_TRANSLATION; path <= ANIMATION_PATH_SCALE; path++)
        add_clip(model, node, (AnimationPath)path, curves + 3 * path, start[path]);
    for (int channel = 0; channel < CHANNELS; channel++)
        free(curves[channel].knots.items);
}
