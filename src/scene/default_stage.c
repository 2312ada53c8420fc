// Builds stand-ins out of ellipsoids, and chooses the height and the scale of the default ground.
#include "scene/default_stage.h"

#include "base/color.h"
#include "scene/effects.h"

static void add_ellipsoid(PrefabCache *cache, int body, Vec3 centre, Vec3 size, Vec3 color) {
    MeshPart part = prefab_cache_get_shape(cache, SHAPE_SPHERE, UNIT_SCALE)->parts.items[0];
    part.body = body;
    part.local_transform = rt_affine_compose(centre, QUAT_IDENTITY, size);
    part.is_stand_in = true;
    part.material.base_color = color;
    part.material.roughness = 0.3;
    part.material.specular = 1;
    PUSH(cache->scene->parts, part);
}

// An entity that rotates gets a small aircraft. One that never does gets a flying saucer, since a
// nose would often point the wrong way.
static void add_stand_in(PrefabCache *cache, int body, bool rotates, Vec3 color) {
    const Vec3 canopy_color = {0.01, 0.012, 0.02}, wing_color = {0.8, 0.8, 0.8};
    if (rotates) {
        add_ellipsoid(cache, body, (Vec3){0}, (Vec3){0.62, 0.42, 1.1}, color);
        add_ellipsoid(cache, body, (Vec3){0, 0.12, 0.14}, (Vec3){0.36, 0.3, 0.56}, canopy_color);
        add_ellipsoid(cache, body, (Vec3){0, 0, -0.26}, (Vec3){1.2, 0.07, 0.36}, wing_color);
    } else {
        add_ellipsoid(cache, body, (Vec3){0}, (Vec3){0.8, 0.6, 0.8}, color);
        add_ellipsoid(cache, body, (Vec3){0}, (Vec3){1.2, 0.07, 1.2}, wing_color);
    }
}

// For each body, whether it or any descendant has a part, a light or an emitter. The caller frees
// the array.
static bool *find_visible_bodies(const Scene *scene) {
    bool *is_visible = rt_alloc(scene->bodies.count, sizeof *is_visible);
    EACH (part, scene->parts)
        is_visible[part->body] = true;
    EACH (light, scene->lights)
        is_visible[light->body] = true;
    EACH (emitter, scene->emitters)
        is_visible[emitter->body] = true;
    // Children come after their parents, so one pass backwards reaches every ancestor.
    for (size_t body = scene->bodies.count - 1; body > LEVEL_BODY; body--) {
        if (is_visible[body])
            is_visible[scene->bodies.items[body].parent] = true;
    }
    return is_visible;
}

typedef struct {
    bool moves, rotates;
} MotionSummary;

// Judges from a few times across the recording.
static MotionSummary summarise_motion(const Scene *scene, int track) {
    enum { STEPS = 7 };
    double start = rt_take_start(scene->take);
    double duration = rt_take_end(scene->take) - start;
    EntityPose first_pose = rt_sample_entity(scene->take, track, sample_time_at(start));
    // Only the identity rotation has a w of 1 or -1.
    MotionSummary motion = {.rotates = fabs(first_pose.rotation.w) < 1};
    for (int step = 1; step <= STEPS; step++) {
        SampleTime time = sample_time_at(start + duration * step / STEPS);
        EntityPose pose = rt_sample_entity(scene->take, track, time);
        if (vec_distance(pose.position, first_pose.position) > 0)
            motion.moves = true;
        if (fabs(pose.rotation.w) < 1)
            motion.rotates = true;
    }
    return motion;
}

static void add_trail(Scene *scene, int body, Vec3 color) {
    Emitter trail = emitter_default(body, EFFECT_TRAIL);
    trail.color = color;
    trail.size = 0.12;
    trail.is_stand_in = true;
    PUSH(scene->emitters, trail);
}

void default_stage_add_stand_ins(PrefabCache *cache) {
    enum { MAX_TRAILS = 16 };
    Scene *scene = cache->scene;
    if (!scene->environment.uses_default_stage)
        return;
    bool *is_visible = find_visible_bodies(scene);
    bool has_meshes = scene->parts.count > 0;
    size_t stand_in_count = 0;
    for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
        if (!body_is_root_entity(&scene->bodies.items[body]) || (has_meshes && is_visible[body]))
            continue;
        MotionSummary motion = summarise_motion(scene, scene->bodies.items[body].track);
        if (has_meshes && !motion.moves)
            continue;
        Vec3 color = rt_color_from_palette(stand_in_count);
        add_stand_in(cache, body, motion.rotates, color);
        if (stand_in_count < MAX_TRAILS)
            add_trail(scene, body, color);
        stand_in_count++;
    }
    free(is_visible);
}

// The world bounds of all that exists. Deformed parts count through their instances' rest bounds.
static Box compute_world_bounds(const Scene *scene, const Placement *placements) {
    Box bounds = BOX_EMPTY;
    EACH (part, scene->parts) {
        if (!placements[part->body].exists || part->is_deformed)
            continue;
        Affine to_world = affine_mul(&placements[part->body].world, &part->local_transform);
        Box box = scene_part_primitive(scene, part)->bounds;
        bounds = rt_box_union(bounds, rt_box_transform(box, &to_world));
    }
    EACH (instance, scene->animated_instances) {
        const Placement *placement = &placements[instance->body];
        Box box = scene->bodies.items[instance->body].bounds;
        if (placement->exists)
            bounds = rt_box_union(bounds, rt_box_transform(box, &placement->world));
    }
    return bounds;
}

// The union of the world bounds at times across the recording, which are fewer in a larger scene.
static Box compute_motion_bounds(const Scene *scene) {
    const double placement_budget = 1e5;
    int step_count = (int)clamp(placement_budget / (double)scene->bodies.count, 8, 128);
    double start = rt_take_start(scene->take);
    double duration = rt_take_end(scene->take) - start;
    Placement *placements = rt_alloc(scene->bodies.count, sizeof *placements);
    Box bounds = BOX_EMPTY;
    for (int step = 0; step <= step_count; step++) {
        SampleTime time = sample_time_at(start + duration * step / step_count);
        scene_place_all_bodies(scene, time, placements);
        bounds = rt_box_union(bounds, compute_world_bounds(scene, placements));
    }
    free(placements);
    return bounds;
}

static double fit_ground_height(Box motion_bounds, double extent, double entity_size) {
    double lowest = box_is_empty(motion_bounds) ? 0 : motion_bounds.min.y;
    // The ground is at zero if that is not far below, so that a flight keeps its altitude.
    double height = lowest > 0 && lowest < extent / 2 ? 0 : lowest;
    // A small gap keeps it from z-fighting with a floor of the game's own.
    double gap = 0.005 * fmin(entity_size, 4);
    return height - gap;
}

DefaultStage default_stage_fit(const Scene *scene) {
    const double landscape_cell_size = 10; // the shader sizes its fields and waves by this
    Box motion_bounds = compute_motion_bounds(scene);
    double entity_size = scene_typical_entity_size(scene);
    DefaultStage stage = {.ground_height = scene->environment.ground_height,
                          .cell_size = landscape_cell_size,
                          .extent = fmax(vec_length(box_size(motion_bounds)), entity_size)};
    if (isnan(stage.ground_height))
        stage.ground_height = fit_ground_height(motion_bounds, stage.extent, entity_size);
    if (scene->environment.ground == GROUND_GRID) // the power of ten nearest to half of an entity
        stage.cell_size = pow(10, round(log10(entity_size / 2)));
    return stage;
}
