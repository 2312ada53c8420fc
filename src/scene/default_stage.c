// Chooses stand-ins by how entities move, and chooses the height and the scale of the default
// ground.
#include "scene/default_stage.h"

#include "base/color.h"
#include "scene/effect_styles.h"
#include "scene/effects.h"

static void add_ellipsoid(PrefabCache *cache, int body, Vec3 size, Vec3 color) {
    MeshPart part = prefab_cache_get_shape(cache, SHAPE_SPHERE, UNIT_SCALE)->parts.items[0];
    part.body = body;
    part.local_transform = rt_affine_compose((Vec3){0}, QUAT_IDENTITY, size);
    part.is_stand_in = true;
    part.material.base_color = color;
    part.material.roughness = 0.3;
    part.material.specular = 1;
    PUSH(cache->scene->parts, part);
}

// Its stripe shows how it spins.
static void add_ball(PrefabCache *cache, int body, Vec3 color) {
    const Vec3 stripe_color = {0.8, 0.8, 0.8};
    add_ellipsoid(cache, body, (Vec3){0.8, 0.8, 0.8}, color);
    add_ellipsoid(cache, body, (Vec3){0.82, 0.5, 0.82}, stripe_color);
}

static void add_model(PrefabCache *cache, int body, StandIn kind, Vec3 color) {
    EACH (prefab_part, prefab_cache_get_stand_in(cache, kind, color)->parts) {
        MeshPart part = *prefab_part;
        part.body = body;
        part.is_stand_in = true;
        PUSH(cache->scene->parts, part);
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
    bool moves;
    bool heads_forward; // its +Z mostly points where it is going
    bool is_upright;    // its +Y always points roughly up
    bool keeps_level;   // it climbs and falls no more steeply than a road
    double top_speed;   // metres a second
} MotionSummary;

// Judges from a few times across the recording.
static MotionSummary summarise_motion(const Scene *scene, int track) {
    enum { STEPS = 24 };
    const double seconds = 0.1, max_gradient = 0.2;
    const double start = rt_take_start(scene->take), duration = rt_take_end(scene->take) - start;
    const Vec3 first_position =
        rt_sample_entity(scene->take, track, sample_time_at(start)).position;
    MotionSummary motion = {.is_upright = true};
    double distance = 0, forward_distance = 0, climb = 0;
    for (int step = 0; step <= STEPS; step++) {
        const double time = start + duration * step / STEPS;
        const EntityPose pose = rt_sample_entity(scene->take, track, sample_time_at(time));
        const EntityPose later =
            rt_sample_entity(scene->take, track, (SampleTime){time + seconds, time});
        const Vec3 moved = vec_sub(later.position, pose.position);
        motion.moves |= vec_distance(pose.position, first_position) > 0;
        motion.is_upright &= quat_rotate(pose.rotation, (Vec3){0, 1, 0}).y > 0.85;
        motion.top_speed = fmax(motion.top_speed, vec_length(moved) / seconds);
        distance += vec_length(moved);
        forward_distance += vec_dot(moved, quat_rotate(pose.rotation, (Vec3){0, 0, 1}));
        climb += fabs(moved.y);
    }
    motion.heads_forward = forward_distance > 0.7 * distance;
    motion.keeps_level = climb < max_gradient * distance;
    return motion;
}

// What does not face its motion gets a ball, since a nose would often point the wrong way.
static void add_stand_in(PrefabCache *cache, int body, MotionSummary motion, Vec3 color) {
    const double max_running_speed = 8, max_driving_speed = 100, max_drone_speed = 25;
    if (!motion.heads_forward)
        add_ball(cache, body, color);
    else if (motion.is_upright && motion.top_speed < max_running_speed)
        add_model(cache, body, STAND_IN_PERSON, color);
    else if (motion.is_upright && motion.keeps_level && motion.top_speed < max_driving_speed)
        add_model(cache, body, STAND_IN_CAR, color);
    else
        add_model(cache, body, motion.top_speed < max_drone_speed ? STAND_IN_DRONE : STAND_IN_PLANE,
                  color);
}

static void add_trail(Scene *scene, int body, Vec3 color) {
    Emitter trail = emitter_default(body, EFFECT_TRAIL);
    trail.color = color;
    trail.size = 0.12;
    trail.is_stand_in = true;
    scene_add_emitter(scene, trail, false);
}

void default_stage_add_stand_ins(PrefabCache *cache) {
    enum { MAX_TRAILS = 16 };
    Scene *scene = cache->scene;
    if (!scene->environment.uses_default_stage)
        return;
    bool *is_visible = find_visible_bodies(scene);
    // A ribbon alone does not show where its entity is.
    bool has_art = scene->parts.count > 0;
    EACH (emitter, scene->emitters)
        has_art |= effect_style(emitter->kind)->ribbon.opacity == 0;
    size_t stand_in_count = 0;
    for (int body = LEVEL_BODY + 1; body < (int)scene->bodies.count; body++) {
        if (!body_is_root_entity(&scene->bodies.items[body]) || (has_art && is_visible[body]))
            continue;
        MotionSummary motion = summarise_motion(scene, scene->bodies.items[body].track);
        if (has_art && !motion.moves)
            continue;
        Vec3 color = rt_color_from_palette(stand_in_count);
        add_stand_in(cache, body, motion, color);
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

DefaultStage default_stage_fit_flat(const Scene *scene) {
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

DefaultStage default_stage_fit(const Scene *scene) {
    DefaultStage stage = default_stage_fit_flat(scene);
    if (scene->environment.ground == GROUND_TERRAIN)
        stage.terrain = terrain_create(scene, stage.ground_height);
    return stage;
}

void default_stage_free(DefaultStage *stage) {
    terrain_destroy(stage->terrain);
    *stage = (DefaultStage){0};
}
