// Nitro, bananas and gift boxes, as nodes of the track. They turn, and go when the kart takes them.
#include <string.h>

#include "import/stk/curves.h"
#include "import/stk/stk.h"
#include "io/read.h"

static const double REACH = 1.1;      // metres within which a kart takes one
static const double LONGEST_DROP = 8; // to the ground
static const double TURN_SECONDS = 2;
enum { GONE_SECONDS = 2 };

// The height at which a triangle lies under or over a point, or NAN.
static double height_over(const Vec3 at[3], Vec3 point) {
    double weights[3], sum = 0, height = 0;
    for (int i = 0; i < 3; i++) {
        weights[i] = vec_cross(vec_sub(at[(i + 1) % 3], point), vec_sub(at[(i + 2) % 3], point)).y;
        if (weights[i] < 0)
            return NAN;
        sum += weights[i];
        height += weights[i] * at[i].y;
    }
    return height / sum;
}

static double ground_under(const Model *model, const Affine *placed, size_t nodes, Vec3 point) {
    double ground = -INFINITY;
    for (size_t n = 0; n < nodes; n++) {
        int number = model->nodes.items[n].mesh;
        Mesh mesh = number < 0 ? (Mesh){0} : model->meshes.items[number];
        for (size_t p = mesh.first_primitive; p < mesh.first_primitive + mesh.primitive_count;
             p++) {
            const Primitive *primitive = &model->primitives.items[p];
            Box box = rt_box_transform(primitive->bounds, &placed[n]);
            if (point.x < box.min.x || point.x > box.max.x || point.z < box.min.z ||
                point.z > box.max.z)
                continue;
            for (size_t i = 0; i + 2 < primitive->indices.count; i += 3) {
                Vec3 at[3];
                for (size_t j = 0; j < 3; j++)
                    at[j] = affine_transform_point(
                        &placed[n],
                        vec_from_floats(
                            primitive->vertices.items[primitive->indices.items[i + j]].position));
                double height = height_over(at, point);
                ground = height < point.y + 0.1 ? fmax(ground, height) : ground;
            }
        }
    }
    return ground > point.y - LONGEST_DROP ? ground : point.y;
}

static void add_turning(Animation *turning, int node) {
    enum { KEYS = 5 };
    AnimationChannel *channel =
        animation_add_channel(turning, node, ANIMATION_PATH_ROTATION, KEYS, 4);
    for (size_t key = 0; key < KEYS; key++) {
        double share = (double)key / (KEYS - 1);
        channel->times[key] = TURN_SECONDS * share;
        quat_store(rt_quat_from_rotation_vector((Vec3){0, -2 * PI * share, 0}),
                   channel->values + 4 * key);
    }
}

// When the kart first comes within reach on its way from one state to the next, or NAN.
static double meeting(const KartState *state, Vec3 place) {
    Vec3 from = stk_vector(state[-1].position), way = vec_sub(stk_vector(state->position), from);
    double share = clamp(vec_dot(vec_sub(place, from), way) / fmax(vec_dot(way, way), 1e-9), 0, 1);
    Vec3 miss =
        vec_mul_components(vec_sub(vec_add(from, vec_scale(way, share)), place), (Vec3){1, 0.5, 1});
    if (vec_length(miss) > REACH || stk_was_rescued(state - 1, state))
        return NAN;
    return state[-1].time + (state->time - state[-1].time) * share;
}

// It shrinks away at once, and grows back.
static void add_taking(Animation *taking, int node, const StkKart *kart, Vec3 place) {
    static const double keys[][2] = {
        {-0.04, 1}, {0.04, 1e-3}, {GONE_SECONDS, 1e-3}, {GONE_SECONDS + 0.4, 1}};
    ARRAY(double) times = {0};
    for (size_t i = 1; i < kart->states.count; i++) {
        double time = meeting(&kart->states.items[i], place);
        if (time > (times.count ? times.items[times.count - 1] + GONE_SECONDS + 0.5 : 0.05) &&
            time < NEVER / 2)
            PUSH(times, time);
    }
    if (!times.count)
        return;
    size_t count = times.count * COUNT_OF(keys);
    AnimationChannel *channel =
        animation_add_channel(taking, node, ANIMATION_PATH_SCALE, count + 1, 3);
    for (size_t i = 0; i <= count; i++) {
        const double *key = keys[i % COUNT_OF(keys)];
        channel->times[i] = i < count ? times.items[i / COUNT_OF(keys)] + key[0] : NEVER;
        vec_store(vec_scale(UNIT_SCALE, key[1]), channel->values + 3 * i);
    }
    free(times.items);
}

// The mesh that an element of the scene stands for, or -1.
static int mesh_for(StkModelBuilder *art, const StkRace *race, const XmlElement *element) {
    static const char *const kinds[][2] = {{"item", "gift-box.spm"},
                                           {"banana", "banana.spm"},
                                           {"small-nitro", "nitrotank-small.spm"},
                                           {"big-nitro", "nitrotank-big.spm"}};
    int mesh = -1;
    for (size_t i = race->has_gifts ? 0 : 1; i < COUNT_OF(kinds); i++) {
        if (strcmp(element->name, kinds[i][0]) != 0 || xml_is(element, "ctf", "true"))
            continue;
        char *path = stk_locate(art->folders, "models", kinds[i][1]);
        char *folder = path ? os_path_folder(path) : NULL;
        mesh = folder ? art_mesh(art, folder, kinds[i][1]) : -1;
        free(path);
        free(folder);
    }
    return mesh;
}

void stk_add_items(StkModelBuilder *art, const StkRace *race, const XmlElement *scene) {
    Model *model = &art->model;
    size_t nodes = model->nodes.count;
    Affine *placed = model_compute_rest_transforms(model);
    Animation turning = {rt_copy_text("items turn")}, taking = {rt_copy_text("items are taken")};
    EACH (child, scene->children) {
        int mesh = race->egg_hunt ? -1 : mesh_for(art, race, *child);
        if (mesh < 0)
            continue;
        Vec3 place = stk_vector(stk_position(*child));
        if (!xml_is(*child, "drop", "false"))
            place.y = ground_under(model, placed, nodes, place);
        int node = model_adopt_node(
            model, (Node){-1, mesh, rt_affine_compose(place, QUAT_IDENTITY, UNIT_SCALE)});
        add_turning(&turning, node);
        add_taking(&taking, node, race->karts.items, place);
    }
    Animation *clips[] = {&turning, &taking};
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        if (clips[i]->channels.count)
            PUSH(model->animations, *clips[i]);
        else
            animation_free(clips[i]);
    }
    free(placed);
}
