// Adds nitro, bananas and gift boxes as nodes of the track's model. They spin, and vanish for a
// while when the first kart collects them.
#include "import/stk/curves.h"
#include "import/stk/sounds.h"
#include "os/path.h"

static const double PICKUP_RADIUS = 1.1; // metres
static const double MAX_DROP_HEIGHT = 8; // an item falls at most this many metres to the ground
static const double SPIN_PERIOD_SECONDS = 2;
enum { RESPAWN_SECONDS = 2 };

// The part of the model that was there before any item was added.
typedef struct {
    const Model *model;
    size_t node_count;
    Affine *node_transforms; // into the model's space
} TrackGround;

// The height of a triangle that faces up, where it lies under or over a point; otherwise NAN.
static double triangle_height_at(const Vec3 corners[3], Vec3 point) {
    double total_weight = 0, weighted_height = 0;
    for (int i = 0; i < 3; i++) {
        // A barycentric weight, as seen from above.
        Vec3 to_next = vec_sub(corners[(i + 1) % 3], point);
        Vec3 to_last = vec_sub(corners[(i + 2) % 3], point);
        double weight = vec_cross(to_next, to_last).y;
        if (weight < 0)
            return NAN;
        total_weight += weight;
        weighted_height += weight * corners[i].y;
    }
    return weighted_height / total_weight;
}

// The height of the primitive's highest surface under a point, or -INFINITY.
static double primitive_height_under(const Primitive *primitive, const Affine *transform,
                                     Vec3 point) {
    const double tolerance = 0.1; // an item may be sunk into the ground by this much
    double highest = -INFINITY;
    Box box = rt_box_transform(primitive->bounds, transform);
    if (point.x < box.min.x || point.x > box.max.x || point.z < box.min.z || point.z > box.max.z)
        return highest;
    for (size_t i = 0; i + 2 < primitive->indices.count; i += 3) {
        Vec3 corners[3];
        for (size_t j = 0; j < 3; j++) {
            const Vertex *vertex = &primitive->vertices.items[primitive->indices.items[i + j]];
            corners[j] = affine_transform_point(transform, vec_from_floats(vertex->position));
        }
        double height = triangle_height_at(corners, point);
        if (height < point.y + tolerance)
            highest = fmax(highest, height);
    }
    return highest;
}

static Vec3 drop_to_ground(const TrackGround *ground, Vec3 point) {
    const Model *model = ground->model;
    double height = -INFINITY;
    for (size_t node = 0; node < ground->node_count; node++) {
        Mesh mesh = model_node_mesh(model, &model->nodes.items[node]);
        for (size_t i = 0; i < mesh.primitive_count; i++) {
            const Primitive *primitive = &model->primitives.items[mesh.first_primitive + i];
            height = fmax(height,
                          primitive_height_under(primitive, &ground->node_transforms[node], point));
        }
    }
    if (height > point.y - MAX_DROP_HEIGHT)
        point.y = height;
    return point;
}

static void add_spin_channel(Animation *animation, int node) {
    enum { KEY_COUNT = 5 }; // a quarter of a turn apart
    AnimationChannel *channel =
        animation_add_channel(animation, node, ANIMATION_PATH_ROTATION, KEY_COUNT, 4);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        double turns = (double)key / (KEY_COUNT - 1);
        channel->times[key] = SPIN_PERIOD_SECONDS * turns;
        quat_store(rt_quat_from_rotation_vector((Vec3){0, -2 * PI * turns, 0}),
                   channel->values + 4 * key);
    }
}

// When the kart passes nearest to an item between two states. NAN if that is not near enough.
static double find_pickup_time(const KartState *before, const KartState *after,
                               Vec3 item_position) {
    const Vec3 axis_weights = {1, 0.5, 1}; // a kart reaches twice as far up and down
    Vec3 start = stk_convert_vector(before->position);
    Vec3 motion = vec_sub(stk_convert_vector(after->position), start);
    double fraction = clamp(
        vec_dot(vec_sub(item_position, start), motion) / fmax(vec_dot(motion, motion), 1e-9), 0, 1);
    Vec3 offset = vec_sub(vec_add(start, vec_scale(motion, fraction)), item_position);
    if (vec_length(vec_mul_components(offset, axis_weights)) > PICKUP_RADIUS ||
        kart_was_rescued(before, after))
        return NAN;
    return before->time + (after->time - before->time) * fraction;
}

// Each time that the kart collects the item, it sounds, shrinks away, and later grows back.
static void add_pickups(Animation *animation, int node, const StkKart *kart, Vec3 item_position,
                        const StkSounds *sounds, StkSound sound) {
    static const struct {
        double seconds_after_pickup, scale;
    } pickup_keys[] = {
        {-0.04, 1}, {0.04, 1e-3}, {RESPAWN_SECONDS, 1e-3}, {RESPAWN_SECONDS + 0.4, 1}};
    ARRAY(double) pickup_times = {0};
    // The earliest time of the next pickup. Its margins keep the keys' times above 0 and
    // increasing.
    double available_time = 0.05;
    for (size_t i = 1; i < kart->states.count; i++) {
        double time =
            find_pickup_time(&kart->states.items[i - 1], &kart->states.items[i], item_position);
        if (time > available_time && time < STK_FAR_FUTURE_SECONDS / 2) {
            PUSH(pickup_times, time);
            stk_add_one_shot(sounds, time, sound, HEADER_ITEM);
            available_time = time + RESPAWN_SECONDS + 0.5;
        }
    }
    if (!pickup_times.count)
        return;
    size_t key_count = pickup_times.count * COUNT_OF(pickup_keys) + 1;
    AnimationChannel *channel =
        animation_add_channel(animation, node, ANIMATION_PATH_SCALE, key_count, 3);
    size_t key = 0;
    EACH (pickup_time, pickup_times) {
        for (size_t i = 0; i < COUNT_OF(pickup_keys); i++) {
            channel->times[key] = *pickup_time + pickup_keys[i].seconds_after_pickup;
            vec_store(vec_scale(UNIT_SCALE, pickup_keys[i].scale), channel->values + 3 * key);
            key++;
        }
    }
    channel->times[key] = STK_FAR_FUTURE_SECONDS;
    vec_store(UNIT_SCALE, channel->values + 3 * key);
    free(pickup_times.items);
}

// The file name of an item's mesh. NULL if the element is no item, or is not in this kind of race.
static const char *find_item_mesh_name(const StkRace *race, const XmlElement *element) {
    if (race->is_egg_hunt || xml_text_equals(element, "ctf", "true")) // capture the flag
        return NULL;
    if (xml_has_name(element, "item"))
        return race->has_gift_boxes ? "gift-box.spm" : NULL;
    if (xml_has_name(element, "banana"))
        return "banana.spm";
    if (xml_has_name(element, "small-nitro"))
        return "nitrotank-small.spm";
    if (xml_has_name(element, "big-nitro"))
        return "nitrotank-big.spm";
    return NULL;
}

// Returns -1, with no warning, if the game's shared models are not installed.
static int get_item_mesh(StkModelBuilder *builder, const char *mesh_name) {
    char *path = stk_find_in_roots(builder->folders, "models", mesh_name);
    if (!path)
        return -1;
    char *folder = os_path_folder(path);
    int mesh = stk_builder_get_mesh(builder, folder, mesh_name);
    free(folder);
    free(path);
    return mesh;
}

// An animation that has no channels is freed instead.
static void adopt_animation(Model *model, Animation animation) {
    if (animation.channels.count)
        PUSH(model->animations, animation);
    else
        animation_free(&animation);
}

void stk_add_items(TakeBuilder *take, StkModelBuilder *builder, const StkRace *race,
                   const XmlElement *scene_xml) {
    const StkSounds sounds = {take, builder->folders, builder->report};
    Model *model = &builder->model;
    TrackGround ground = {.model = model,
                          .node_count = model->nodes.count,
                          .node_transforms = model_compute_rest_transforms(model)};
    Animation spinning = {.name = rt_copy_text("items turn")};
    Animation pickups = {.name = rt_copy_text("items are taken")};
    EACH (element, scene_xml->children) {
        const char *mesh_name = find_item_mesh_name(race, *element);
        int mesh = mesh_name ? get_item_mesh(builder, mesh_name) : -1;
        if (mesh < 0)
            continue;
        Vec3 position = stk_convert_vector(stk_read_position(*element));
        if (!xml_text_equals(*element, "drop", "false"))
            position = drop_to_ground(&ground, position);
        Affine transform = rt_affine_compose(position, QUAT_IDENTITY, UNIT_SCALE);
        int node = model_adopt_node(
            model, (Node){.parent = -1, .mesh = mesh, .local_transform = transform});
        add_spin_channel(&spinning, node);
        const StkSound sound = {
            xml_has_name(*element, "banana") ? "ugh.ogg" : "grab_collectable.ogg", 0.6, 1};
        add_pickups(&pickups, node, &race->karts.items[0], position, &sounds, sound);
    }
    adopt_animation(model, spinning);
    adopt_animation(model, pickups);
    free(ground.node_transforms);
}
