// Builds the vertices of an emitter's particles or ribbon for one frame.
#include "scene/effects.h"

#include <retake/feel.h>

enum { RIBBON_SEGMENTS = 96 }; // alive at once

// However much world time a shutter spans, only this many lifetimes are drawn each side of the
// frame's time.
static const double MAX_SHUTTER_LIFETIMES = 2;

// What defines one kind of effect. Lengths are in units of the emitter's size, and times in units
// of its lifetime.
typedef struct {
    Vec3 default_color;
    double default_size, default_lifetime_seconds;
    double emission;           // how many times its colour it emits; 0 if it is lit instead
    double opacity;            // 0 if it is additive
    double particle_count;     // alive at once; 0 for a ribbon
    double inherited_velocity; // the fraction of its emitter's velocity that a particle keeps
    double backward_speed, upward_speed; // along the emitter's axes
    double random_speed;                 // up to this much is added along each world axis
    double upward_acceleration;
    double start_radius, end_radius;
    bool has_random_heat; // its particles range from soot to white heat
} EffectStyle;

static const EffectStyle effect_styles[] = {
    [EFFECT_TRAIL] = {.default_color = {1, 0.55, 0.1},
                      .default_size = 0.2,
                      .default_lifetime_seconds = 1.5,
                      .emission = 1.2,
                      .opacity = 0.8},
    [EFFECT_SKID] = {.default_color = {0.012, 0.011, 0.01},
                     .default_size = 0.2,
                     .default_lifetime_seconds = 4,
                     .opacity = 0.6},
    [EFFECT_FLAME] = {.default_color = {1, 0.3, 0.04},
                      .default_size = 0.2,
                      .default_lifetime_seconds = 0.14,
                      .emission = 1.3,
                      .particle_count = 48,
                      .inherited_velocity = 0.98,
                      .backward_speed = 5,
                      .upward_speed = 0.3,
                      .random_speed = 0.5,
                      .upward_acceleration = 1.5,
                      .start_radius = 0.42,
                      .end_radius = 0.16},
    [EFFECT_SPARKS] = {.default_color = {1, 0.5, 0.12},
                       .default_size = 0.2,
                       .default_lifetime_seconds = 0.35,
                       .emission = 14,
                       .particle_count = 36,
                       .inherited_velocity = 0.75,
                       .backward_speed = 2,
                       .upward_speed = 4,
                       .random_speed = 3,
                       .upward_acceleration = -9,
                       .start_radius = 0.07,
                       .end_radius = 0.04},
    [EFFECT_SMOKE] = {.default_color = {0.75, 0.73, 0.7},
                      .default_size = 0.4,
                      .default_lifetime_seconds = 0.8,
                      .opacity = 0.2,
                      .particle_count = 28,
                      .inherited_velocity = 0.55,
                      .backward_speed = 0.5,
                      .upward_speed = 0.8,
                      .random_speed = 0.8,
                      .upward_acceleration = 1,
                      .start_radius = 0.3,
                      .end_radius = 1.4},
    [EFFECT_BLAST] = {.default_color = {1, 0.22, 0.02},
                      .default_size = 2,
                      .default_lifetime_seconds = 1,
                      .emission = 3,
                      .opacity = 0.9,
                      .particle_count = 120,
                      .inherited_velocity = 0.3,
                      .upward_speed = 0.1,
                      .random_speed = 0.9,
                      .upward_acceleration = 0.4,
                      .start_radius = 0.24,
                      .end_radius = 0.34,
                      .has_random_heat = true},
};

// One emitter, being built for one frame.
typedef struct {
    const Scene *scene;
    const Emitter *emitter;
    const EffectStyle *style;
    const ParticleView *view;
    ParticleVertices *vertices;
    Box bounds; // of what has been added, relative to the camera
} EffectBuilder;

Emitter emitter_default(int body, EffectKind kind) {
    const EffectStyle *style = &effect_styles[kind];
    return (Emitter){.body = body,
                     .kind = kind,
                     .color = style->default_color,
                     .size = style->default_size,
                     .lifetime_seconds = style->default_lifetime_seconds};
}

// Nothing is emitted after the recording ends.
static Placement place_emitter(const EffectBuilder *builder, SampleTime time) {
    Placement placement = scene_place_body(builder->scene, builder->emitter->body, time);
    placement.world.origin =
        affine_transform_point(&placement.world, builder->emitter->local_position);
    if (time.anchor > rt_take_end(builder->scene->take))
        placement.exists = false;
    return placement;
}

static Vec3 emitter_velocity(const EffectBuilder *builder, SampleTime time) {
    const double step_seconds = 1e-3;
    SampleTime earlier = {.time = time.time - step_seconds, .anchor = time.anchor};
    SampleTime later = {.time = time.time + step_seconds, .anchor = time.anchor};
    Vec3 from = place_emitter(builder, earlier).world.origin;
    Vec3 to = place_emitter(builder, later).world.origin;
    return vec_scale(vec_sub(to, from), 0.5 / step_seconds);
}

// `strength` fades the colour: 0 is invisible, and 1 is full.
static void set_color(const EffectBuilder *builder, ParticleVertex *vertex, double strength) {
    const EffectStyle *style = builder->style;
    Vec3 color = style->emission > 0
                     ? vec_scale(builder->emitter->color, style->emission)
                     : vec_mul_components(builder->emitter->color, builder->view->incident_light);
    double premultiplier = style->opacity > 0 ? style->opacity : 1;
    vec_to_floats(vec_scale(color, strength * premultiplier), vertex->color);
    vertex->color[3] = (float)(style->opacity * strength);
}

// The corners are in the order of a triangle strip.
static void add_quad(EffectBuilder *builder, const ParticleVertex corners[4]) {
    static const int indices[] = {0, 1, 2, 2, 1, 3};
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        PUSH(*builder->vertices, corners[indices[i]]);
}

static void grow_bounds(EffectBuilder *builder, Vec3 centre, double radius) {
    Vec3 extent = {radius, radius, radius};
    Box box = {.min = vec_sub(centre, extent), .max = vec_add(centre, extent)};
    builder->bounds = rt_box_union(builder->bounds, box);
}

// A trail that passes close to a perspective camera would fill the frame, so it fades out there.
static double near_camera_fade(const EffectBuilder *builder, double distance) {
    const double fade_length_in_widths = 24, invisible_fraction = 0.15;
    if (builder->emitter->kind != EFFECT_TRAIL || builder->view->ortho_pixel_size != 0)
        return 1;
    double fade_length = fade_length_in_widths * builder->emitter->size;
    return smooth_step(clamp(distance / fade_length - invisible_fraction, 0, 1));
}

// Fills the vertices on the two edges of a ribbon, where it was emitted at `time`. A skid mark lies
// flat, and a trail is turned to face the camera.
static void build_ribbon_edges(const EffectBuilder *builder, SampleTime time,
                               ParticleVertex edges[2]) {
    const Emitter *emitter = builder->emitter;
    const ParticleView *view = builder->view;
    Affine world = place_emitter(builder, time).world;
    Vec3 centre = vec_sub(world.origin, view->camera_position);
    double distance = vec_length(centre);
    Vec3 normal = emitter->kind == EFFECT_SKID ? world.y : centre;
    Vec3 across = vec_normalize(vec_cross(emitter_velocity(builder, time), normal));
    // A ribbon that would be thinner than two pixels is drawn that wide, and fainter.
    double pixel_size = view->pixel_size_per_metre * distance + view->ortho_pixel_size;
    double half_width = fmax(emitter->size / 2, pixel_size);
    double strength = sqrt(emitter->size / 2 / half_width) * near_camera_fade(builder, distance);
    for (int i = 0; i < 2; i++) {
        float side = i == 0 ? -1 : 1;
        edges[i] = (ParticleVertex){.birth_seconds = (float)(time.time - view->world_time),
                                    .lifetime_seconds = (float)emitter->lifetime_seconds,
                                    .corner = {side, 0}};
        vec_to_floats(vec_add(centre, vec_scale(across, side * half_width)), edges[i].position);
        set_color(builder, &edges[i], strength);
    }
}

static void add_ribbon_segment(EffectBuilder *builder, double start_time, double end_time) {
    ParticleVertex corners[4];
    build_ribbon_edges(builder, sample_time_at(start_time), corners);
    // Anchored at its start, so that it never stretches across a teleport.
    build_ribbon_edges(builder, (SampleTime){.time = end_time, .anchor = start_time}, corners + 2);
    add_quad(builder, corners);
    for (int i = 0; i < 4; i++)
        grow_bounds(builder, vec_from_floats(corners[i].position), 0);
}

// The independent random numbers that each particle has.
typedef enum {
    RANDOM_VELOCITY_X,
    RANDOM_VELOCITY_Y,
    RANDOM_VELOCITY_Z,
    RANDOM_SIZE,
    RANDOM_LIFETIME,
    RANDOM_HEAT,
    RANDOM_STREAMS_PER_BODY = 8
} RandomStream;

// From -1 to 1. `serial` counts the emitter's particles from world time 0.
static double particle_random(const EffectBuilder *builder, double serial, RandomStream stream) {
    uint32_t seed = RANDOM_STREAMS_PER_BODY * (uint32_t)builder->emitter->body + stream;
    return retake_random(seed, serial);
}

// `world` is the emitter's transform at `birth_time`.
static Vec3 particle_velocity(const EffectBuilder *builder, const Affine *world, double serial,
                              double birth_time) {
    const EffectStyle *style = builder->style;
    Vec3 random = {particle_random(builder, serial, RANDOM_VELOCITY_X),
                   particle_random(builder, serial, RANDOM_VELOCITY_Y),
                   particle_random(builder, serial, RANDOM_VELOCITY_Z)};
    Vec3 backward = vec_scale(vec_normalize(world->z), -style->backward_speed);
    Vec3 upward = vec_scale(vec_normalize(world->y), style->upward_speed);
    Vec3 launch = vec_add(vec_add(backward, upward), vec_scale(random, style->random_speed));
    Vec3 inherited =
        vec_scale(emitter_velocity(builder, sample_time_at(birth_time)), style->inherited_velocity);
    double unit_speed = builder->emitter->size / builder->emitter->lifetime_seconds;
    return vec_add(inherited, vec_scale(launch, unit_speed));
}

// As in a fire, green and then blue rise with the heat more steeply than red does.
static void apply_random_heat(const EffectBuilder *builder, double serial, float color[4]) {
    static const double exponents[3] = {3, 4, 5}, gains[3] = {1, 1.5, 1.5};
    const double soot_brightness = 0.01;
    double heat = 0.65 + 0.6 * particle_random(builder, serial, RANDOM_HEAT);
    for (int i = 0; i < 3; i++)
        color[i] *= (float)(soot_brightness + pow(heat, exponents[i]) * gains[i]);
}

static void add_particle(EffectBuilder *builder, double serial, double birth_time) {
    const Emitter *emitter = builder->emitter;
    const EffectStyle *style = builder->style;
    const ParticleView *view = builder->view;
    Affine world = place_emitter(builder, sample_time_at(birth_time)).world;
    Vec3 position = vec_sub(world.origin, view->camera_position);
    Vec3 velocity = particle_velocity(builder, &world, serial, birth_time);
    double size = emitter->size * (1 + 0.3 * particle_random(builder, serial, RANDOM_SIZE));
    double max_lifetime = emitter->lifetime_seconds;
    double lifetime =
        max_lifetime * (0.8 + 0.2 * particle_random(builder, serial, RANDOM_LIFETIME));
    double acceleration =
        style->upward_acceleration * emitter->size / (max_lifetime * max_lifetime);
    ParticleVertex particle = {.birth_seconds = (float)(birth_time - view->world_time),
                               .lifetime_seconds = (float)lifetime,
                               .start_radius = (float)(size * style->start_radius),
                               .end_radius = (float)(size * style->end_radius),
                               .upward_acceleration = (float)acceleration};
    vec_to_floats(position, particle.position);
    vec_to_floats(velocity, particle.velocity);
    set_color(builder, &particle, 1);
    if (style->has_random_heat)
        apply_random_heat(builder, serial, particle.color);

    ParticleVertex corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = particle;
        corners[i].corner[0] = i & 1 ? 1 : -1;
        corners[i].corner[1] = i & 2 ? 1 : -1;
    }
    add_quad(builder, corners);

    // A quad's corners are up to the square root of 2 radii from its centre.
    double bounding_radius = 1.5 * size * fmax(style->start_radius, style->end_radius);
    const double shutter_times[] = {view->shutter_start_time, view->shutter_end_time};
    for (size_t i = 0; i < COUNT_OF(shutter_times); i++) {
        double age = clamp(shutter_times[i] - birth_time, 0, particle.lifetime_seconds);
        Vec3 centre = vec_add(position, vec_scale(velocity, age));
        centre.y += particle.upward_acceleration * age * age / 2;
        grow_bounds(builder, centre, bounding_radius);
    }
}

bool emitter_may_be_visible(const Scene *scene, const Emitter *emitter, double world_time) {
    // The oldest particle was born a lifetime, and up to one interval, before the shutter opened.
    const double max_age_in_lifetimes = 1.1;
    const Body *body = &scene->bodies.items[emitter->body];
    // The level and a model's nodes have no track that says when they exist.
    if (body->is_model_node || !body_has_entity(body))
        return true;
    double lifetime = emitter->lifetime_seconds;
    return rt_sample_exists_during(scene->take, body->track,
                                   world_time -
                                       (MAX_SHUTTER_LIFETIMES + max_age_in_lifetimes) * lifetime,
                                   world_time + MAX_SHUTTER_LIFETIMES * lifetime);
}

Box emitter_add_vertices(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                         ParticleVertices *vertices) {
    if (emitter->size <= 0 || !emitter_may_be_visible(scene, emitter, view->world_time))
        return BOX_EMPTY;
    EffectBuilder builder = {.scene = scene,
                             .emitter = emitter,
                             .style = &effect_styles[emitter->kind],
                             .view = view,
                             .vertices = vertices,
                             .bounds = BOX_EMPTY};
    bool is_ribbon = builder.style->particle_count == 0;
    double lifetime = emitter->lifetime_seconds;
    double birth_interval =
        lifetime / (is_ribbon ? RIBBON_SEGMENTS : builder.style->particle_count);
    double max_span = MAX_SHUTTER_LIFETIMES * lifetime;
    double start_time = fmax(view->shutter_start_time, view->world_time - max_span);
    double end_time = fmin(view->shutter_end_time, view->world_time + max_span);
    double first_serial = floor((start_time - lifetime) / birth_interval);
    int last_offset = (int)(floor(end_time / birth_interval) - first_serial);
    for (int offset = 0; offset <= last_offset; offset++) {
        double serial = first_serial + offset;
        double birth_time = serial * birth_interval;
        if (!place_emitter(&builder, sample_time_at(birth_time)).exists)
            continue;
        if (is_ribbon)
            add_ribbon_segment(&builder, birth_time, (serial + 1) * birth_interval);
        else
            add_particle(&builder, serial, birth_time);
    }
    return builder.bounds;
}
