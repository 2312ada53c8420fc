#include "scene/effects.h"

#include <retake/feel.h>

enum { RIBBON_STEPS = 96 };

// Speeds are in sizes a lifetime, and radii in sizes.
static const struct Recipe {
    Vec3 color;
    double size, seconds;
    double glow, opacity;
    double count;     // alive at once; 0 for a ribbon
    double inherited; // the share of its emitter's velocity that a particle keeps
    double back, up, spread, lift;
    double radius, end_radius;
    bool is_mottled; // from soot to white heat
} recipes[] = {
    [EFFECT_TRAIL] = {{1, 0.55, 0.1}, 0.2, 1.5, .glow = 1.2, .opacity = 0.8},
    [EFFECT_SKID] = {{0.012, 0.011, 0.01}, 0.2, 4, .opacity = 0.6},
    [EFFECT_FLAME] = {{1, 0.3, 0.04}, 0.2, 0.14, 1.3, 0, 48, 0.98, 5, 0.3, 0.5, 1.5, 0.42, 0.16},
    [EFFECT_SPARKS] = {{1, 0.5, 0.12}, 0.2, 0.35, 14, 0, 36, 0.75, 2, 4, 3, -9, 0.07, 0.04},
    [EFFECT_SMOKE] = {{0.75, 0.73, 0.7}, 0.4, 0.8, 0, 0.2, 28, 0.55, 0.5, 0.8, 0.8, 1, 0.3, 1.4},
    [EFFECT_BLAST] = {{1, 0.22, 0.02}, 2, 1, 3, 0.9, 120, 0.3, 0, 0.1, 0.9, 0.4, 0.24, 0.34, true},
};

Emitter emitter_default(int body, EffectKind kind) {
    return (Emitter){body, kind, recipes[kind].color, recipes[kind].size, recipes[kind].seconds};
}

static void paint(ParticleVertex *wisp, const Emitter *emitter, const ParticleView *view,
                  double strength) {
    const struct Recipe *recipe = &recipes[emitter->kind];
    Vec3 color = recipe->glow > 0 ? vec_scale(emitter->color, recipe->glow)
                                  : vec_mul_components(emitter->color, view->incident_light);
    vec_to_floats(vec_scale(color, strength * (recipe->opacity > 0 ? recipe->opacity : 1)),
                  wisp->color);
    wisp->color[3] = (float)(recipe->opacity * strength);
}

static Placement source_at(const Scene *scene, const Emitter *emitter, SampleTime moment) {
    Placement placement = scene_place_body(scene, emitter->body, moment);
    placement.world.origin = affine_transform_point(&placement.world, emitter->local_position);
    placement.exists &= moment.anchor <= rt_take_end(scene->take);
    return placement;
}

static void add_quad(ParticleVertices *wisps, const ParticleVertex corners[4]) {
    static const int order[] = {0, 1, 2, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(order); i++)
        PUSH(*wisps, corners[order[i]]);
}

static Box grown(Box box, Vec3 point, double radius) {
    Vec3 reach = vec_scale(UNIT_SCALE, radius);
    return rt_box_union(box, (Box){vec_sub(point, reach), vec_add(point, reach)});
}

static const double INSTANT = 1e-3; // seconds over which a velocity is taken

static Vec3 velocity_at(const Scene *scene, const Emitter *emitter, SampleTime moment) {
    Vec3 before =
        source_at(scene, emitter, (SampleTime){moment.time - INSTANT, moment.anchor}).world.origin;
    Vec3 after =
        source_at(scene, emitter, (SampleTime){moment.time + INSTANT, moment.anchor}).world.origin;
    return vec_scale(vec_sub(after, before), 0.5 / INSTANT);
}

// Fills both sides of a ribbon. A skid mark lies flat, and a trail is turned to the camera.
static void ribbon_end(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                       SampleTime moment, ParticleVertex sides[2]) {
    Affine world = source_at(scene, emitter, moment).world;
    Vec3 place = vec_sub(world.origin, view->camera_position);
    Vec3 facing = emitter->kind == EFFECT_SKID ? world.y : place;
    Vec3 across = vec_normalize(vec_cross(velocity_at(scene, emitter, moment), facing));
    // What would be thinner than a pixel or two is that wide, and fainter.
    double half = fmax(emitter->size / 2,
                       view->pixel_size_per_metre * vec_length(place) + view->ortho_pixel_size);
    // A trail that passes close by the lens would fill the picture.
    double room = emitter->kind == EFFECT_TRAIL && view->ortho_pixel_size == 0
                      ? smooth_step(clamp(vec_length(place) / (24 * emitter->size) - 0.15, 0, 1))
                      : 1;
    for (int side = 0; side < 2; side++) {
        ParticleVertex *wisp = &sides[side];
        *wisp = (ParticleVertex){.birth_seconds = (float)(moment.time - view->world_time),
                                 .lifetime_seconds = (float)emitter->lifetime_seconds,
                                 .corner = {side ? 1 : -1}};
        vec_to_floats(vec_add(place, vec_scale(across, side ? half : -half)), wisp->position);
        paint(wisp, emitter, view, sqrt(emitter->size / 2 / half) * room);
    }
}

static Box add_stretch(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                       double from, double to, ParticleVertices *wisps) {
    ParticleVertex corners[4];
    ribbon_end(scene, emitter, view, sample_time_at(from), corners);
    ribbon_end(scene, emitter, view, (SampleTime){to, from},
               corners + 2); // never across a teleport
    add_quad(wisps, corners);
    Box bounds = BOX_EMPTY;
    for (int i = 0; i < 4; i++)
        bounds = grown(bounds, vec_from_floats(corners[i].position), 0);
    return bounds;
}

// From -1 to 1.
static double chance(const Emitter *emitter, double number, uint32_t what) {
    return retake_random(8 * (uint32_t)emitter->body + what, number);
}

static Box add_particle(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                        double number, double born, ParticleVertices *wisps) {
    const struct Recipe *recipe = &recipes[emitter->kind];
    Affine world = source_at(scene, emitter, sample_time_at(born)).world;
    Vec3 scatter = {chance(emitter, number, 0), chance(emitter, number, 1),
                    chance(emitter, number, 2)};
    Vec3 thrown = vec_add(vec_add(vec_scale(vec_normalize(world.z), -recipe->back),
                                  vec_scale(vec_normalize(world.y), recipe->up)),
                          vec_scale(scatter, recipe->spread));
    Vec3 velocity =
        vec_add(vec_scale(velocity_at(scene, emitter, sample_time_at(born)), recipe->inherited),
                vec_scale(thrown, emitter->size / emitter->lifetime_seconds));
    Vec3 place = vec_sub(world.origin, view->camera_position);
    double size = emitter->size * (1 + 0.3 * chance(emitter, number, 3));
    ParticleVertex corners[4] = {
        {.birth_seconds = (float)(born - view->world_time),
         .lifetime_seconds =
             (float)(emitter->lifetime_seconds * (0.8 + 0.2 * chance(emitter, number, 4))),
         .start_radius = (float)(size * recipe->radius),
         .end_radius = (float)(size * recipe->end_radius),
         .upward_acceleration = (float)(recipe->lift * emitter->size /
                                        (emitter->lifetime_seconds * emitter->lifetime_seconds))}};
    vec_to_floats(place, corners->position);
    vec_to_floats(velocity, corners->velocity);
    paint(corners, emitter, view, 1);
    for (int i = 0; recipe->is_mottled && i < 3; i++)
        corners->color[i] *=
            (float)(0.01 + pow(0.65 + 0.6 * chance(emitter, number, 5), 3 + i) * (i ? 1.5 : 1));
    for (int i = 0; i < 4; i++) {
        corners[i] = corners[0];
        corners[i].corner[0] = i & 1 ? 1 : -1;
        corners[i].corner[1] = i & 2 ? 1 : -1;
    }
    add_quad(wisps, corners);
    Box bounds = BOX_EMPTY;
    for (int end = 0; end < 2; end++) {
        double age = clamp((end ? view->shutter_end_time : view->shutter_start_time) - born, 0,
                           corners->lifetime_seconds);
        Vec3 then = vec_add(place, vec_scale(velocity, age));
        then.y += corners->upward_acceleration * age * age / 2;
        bounds = grown(bounds, then, 1.5 * size * fmax(recipe->radius, recipe->end_radius));
    }
    return bounds;
}

// However much time a shutter spans, only this many of an effect's lifetimes each way are drawn.
static const double MOST_LIFETIMES = 2;

bool emitter_may_be_visible(const Scene *scene, const Emitter *emitter, double time) {
    const Body *body = &scene->bodies.items[emitter->body];
    if (body->is_model_node || body->track < 0)
        return true;
    // What is oldest was born a lifetime and a step before the shutter opened.
    return rt_sample_exists_during(scene->take, body->track,
                                   time - (MOST_LIFETIMES + 1.1) * emitter->lifetime_seconds,
                                   time + MOST_LIFETIMES * emitter->lifetime_seconds);
}

Box emitter_add_vertices(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                         ParticleVertices *wisps) {
    if (!emitter_may_be_visible(scene, emitter, view->world_time))
        return BOX_EMPTY;
    double count = recipes[emitter->kind].count;
    double step = emitter->lifetime_seconds / (count > 0 ? count : RIBBON_STEPS);
    double earliest = fmax(view->shutter_start_time,
                           view->world_time - MOST_LIFETIMES * emitter->lifetime_seconds);
    double latest =
        fmin(view->shutter_end_time, view->world_time + MOST_LIFETIMES * emitter->lifetime_seconds);
    double first = floor((earliest - emitter->lifetime_seconds) / step);
    Box bounds = BOX_EMPTY;
    for (int i = 0; i <= (int)(floor(latest / step) - first) && emitter->size > 0; i++) {
        double number = first + i, born = number * step;
        if (!source_at(scene, emitter, sample_time_at(born)).exists)
            continue;
        bounds =
            rt_box_union(bounds, count > 0 ? add_particle(scene, emitter, view, number, born, wisps)
                                           : add_stretch(scene, emitter, view, born,
                                                         (number + 1) * step, wisps));
    }
    return bounds;
}
