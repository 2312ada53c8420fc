#include "scene/default_stage.h"

#include "base/color.h"
#include "scene/effects.h"

static void add_ball(PrefabCache *kits, int body, Vec3 place, Vec3 size, Vec3 color) {
    MeshPart part = prefab_cache_get_shape(kits, SHAPE_SPHERE, UNIT_SCALE)->parts.items[0];
    part.body = body;
    part.local_transform = rt_affine_compose(place, QUAT_IDENTITY, size);
    part.is_stand_in = true;
    part.material.base_color = color;
    part.material.roughness = 0.3;
    part.material.specular = 1;
    PUSH(kits->scene->parts, part);
}

// By body: whether it, or anything that it carries, is drawn, shines or gives something off.
static bool *find_shown(const Scene *scene) {
    bool *shown = rt_alloc(scene->bodies.count, sizeof *shown);
    EACH (part, scene->parts)
        shown[part->body] = true;
    EACH (lamp, scene->lights)
        shown[lamp->body] = true;
    EACH (emitter, scene->emitters)
        shown[emitter->body] = true;
    for (size_t body = scene->bodies.count; body-- > 1;)
        shown[scene->bodies.items[body].parent] |= shown[body];
    return shown;
}

typedef struct {
    bool moves, turns;
} Habits;

static Habits habits_of(const Scene *scene, int track) {
    enum { STEPS = 7 };
    double start = rt_take_start(scene->take), span = rt_take_end(scene->take) - start;
    EntityPose first = rt_sample_entity(scene->take, track, sample_time_at(start));
    Habits habits = {false, fabs(first.rotation.w) < 1};
    for (int step = 1; step <= STEPS; step++) {
        EntityPose pose =
            rt_sample_entity(scene->take, track, sample_time_at(start + span * step / STEPS));
        habits.moves |= vec_distance(pose.position, first.position) > 0;
        habits.turns |= fabs(pose.rotation.w) < 1;
    }
    return habits;
}

// What never turns gets no nose, since that would often point the wrong way.
static void add_stand_in(PrefabCache *kits, int body, bool turns, Vec3 color) {
    static const Vec3 DARK = {0.01, 0.012, 0.02}, PALE = {0.8, 0.8, 0.8};
    add_ball(kits, body, (Vec3){0}, turns ? (Vec3){0.62, 0.42, 1.1} : (Vec3){0.8, 0.6, 0.8}, color);
    if (turns)
        add_ball(kits, body, (Vec3){0, 0.12, 0.14}, (Vec3){0.36, 0.3, 0.56}, DARK);
    add_ball(kits, body, (Vec3){0, 0, turns ? -0.26 : 0}, (Vec3){1.2, 0.07, turns ? 0.36 : 1.2},
             PALE);
}

void default_stage_add_stand_ins(PrefabCache *kits) {
    enum { MOST_TRAILS = 16 };
    Scene *scene = kits->scene;
    if (!scene->environment.uses_default_stage)
        return;
    bool *shown = find_shown(scene), has_shapes = scene->parts.count > 0;
    size_t number = 0;
    for (int body = 1; body < (int)scene->bodies.count; body++) {
        const Body *own = &scene->bodies.items[body];
        if (!body_is_root_entity(own) || (has_shapes && shown[body]))
            continue;
        Habits habits = habits_of(scene, own->track);
        if (has_shapes && !habits.moves)
            continue;
        Emitter trail = emitter_default(body, EFFECT_TRAIL);
        trail.color = rt_color_from_palette(number++);
        trail.size = 0.12;
        trail.is_stand_in = true;
        add_stand_in(kits, body, habits.turns, trail.color);
        if (number <= MOST_TRAILS)
            PUSH(scene->emitters, trail);
    }
    free(shown);
}

static int smallest_first(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double scene_typical_entity_size(const Scene *scene) {
    ARRAY(double) sizes = {0};
    EACH (body, scene->bodies) {
        double size = vec_length(vec_mul_components(box_size(body->bounds), body->typical_scale));
        if (body->track >= 0 && body->parent == LEVEL_BODY && size > 0)
            PUSH(sizes, size);
    }
    if (!sizes.count)
        return 2;
    qsort(sizes.items, sizes.count, sizeof(double), smallest_first);
    double median = sizes.items[(sizes.count - 1) / 2];
    free(sizes.items);
    return median;
}

static Box reach_of_all(const Scene *scene) {
    int instants = (int)clamp(1e5 / (double)scene->bodies.count, 8, 128);
    double start = rt_take_start(scene->take), span = rt_take_end(scene->take) - start;
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    Box reach = BOX_EMPTY;
    for (int i = 0; i <= instants; i++) {
        scene_place_all_bodies(scene, sample_time_at(start + span * i / instants), placements);
        EACH (part, scene->parts) {
            if (!placements[part->body].exists || part->is_deformed)
                continue;
            Affine world = affine_mul(&placements[part->body].world, &part->local_transform);
            Box box = scene->assets.primitives.items[part->primitive].bounds;
            reach = rt_box_union(reach, rt_box_transform(box, &world));
        }
        EACH (figure, scene->animated_instances) {
            if (placements[figure->body].exists)
                reach =
                    rt_box_union(reach, rt_box_transform(scene->bodies.items[figure->body].bounds,
                                                         &placements[figure->body].world));
        }
    }
    free(placements);
    return reach;
}

DefaultStage default_stage_fit(const Scene *scene) {
    static const double LANDSCAPE_CELL = 10; // stage.frag sizes its fields and waves by this
    Box reach = reach_of_all(scene);
    double size = scene_typical_entity_size(scene),
           extent = fmax(vec_length(box_size(reach)), size);
    double lowest = box_is_empty(reach) ? 0 : reach.min.y;
    // Zero is the ground if that is near: a flight keeps its height. The gap is for a game's own
    // floor.
    double ground = lowest > 0 && lowest < extent / 2 ? 0 : lowest;
    const Environment *environment = &scene->environment;
    return (DefaultStage){isnan(environment->ground_height) ? ground - 0.005 * fmin(size, 4)
                                                            : environment->ground_height,
                          environment->ground == GROUND_GRID ? pow(10, round(log10(size / 2)))
                                                             : LANDSCAPE_CELL,
                          extent};
}
