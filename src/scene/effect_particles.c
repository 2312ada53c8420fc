// Finds which particles of a layer are alive during a frame, and the state of each.
#include "scene/effect_builder.h"
#include "scene/noise.h"

// A joined stream leaves out particles, in blocks of this many, that would be closer together on
// screen than MIN_JOINED_SPACING_PIXELS.
enum { LOD_BLOCK_SIZE = 32 };
static const double MIN_JOINED_SPACING_PIXELS = 3;
// A joined particle is stretched each way by this fraction of the gap to the next.
static const double JOIN_OVERLAP = 1.25;

// One layer of one emitter.
typedef struct {
    const EffectBuilder *effect;
    const ParticleLayer *layer;
    uint64_t seed;
    double length_unit, time_unit; // of the layer, in metres and seconds
} LayerBuilder;

// The circumstances of one particle's birth.
typedef struct {
    uint64_t seed;
    double time;
    Affine to_world;
    Vec3 emitter_velocity;
    Vec3 gap;          // to where the next particle is born
    double size_scale; // of this particle
} Birth;

// A path under drag and a steady upward acceleration, in metres and seconds.
typedef struct {
    Vec3 start, velocity;
    double drag, upward_acceleration;
    double terminal_speed; // upwards: drag takes the velocity towards this
} Trajectory;

static Vec3 trajectory_position(const Trajectory *path, double age) {
    const double travel_seconds = path->drag > 0 ? -expm1(-path->drag * age) / path->drag : age;
    Vec3 position = vec_add(path->start, vec_scale(path->velocity, travel_seconds));
    position.y +=
        path->upward_acceleration * age * age / 2 + path->terminal_speed * (age - travel_seconds);
    return position;
}

static Vec3 trajectory_velocity(const Trajectory *path, double age) {
    Vec3 velocity = vec_scale(path->velocity, exp(-path->drag * age));
    velocity.y += path->upward_acceleration * age - path->terminal_speed * expm1(-path->drag * age);
    return velocity;
}

// Turns a vector from the emitter's axes to the world's, and ignores the emitter's scale.
static Vec3 rotate_to_world(const Affine *to_world, Vec3 v) {
    const Affine rotation = {.x = vec_normalize(to_world->x),
                             .y = vec_normalize(to_world->y),
                             .z = vec_normalize(to_world->z)};
    return affine_transform_vector(&rotation, v);
}

// A random direction, evenly within a cone, at the same length.
static Vec3 scatter_in_cone(Vec3 axis, double max_radians, uint64_t *seed) {
    const Vec3 side = vec_normalize(vec_cross(axis, random_direction(seed)));
    const double cosine = 1 - (1 - cos(max_radians)) * random_fraction(seed);
    return vec_add(vec_scale(axis, cosine),
                   vec_scale(side, vec_length(axis) * sqrt(1 - cosine * cosine)));
}

// A random factor, from 1 - variation to 1.
static double vary(const ParticleLayer *layer, uint64_t *seed) {
    return 1 - layer->variation * random_fraction(seed);
}

static Trajectory launch(const LayerBuilder *builder, const Birth *birth, uint64_t *seed) {
    const ParticleLayer *layer = builder->layer;
    const double unit_speed = builder->length_unit / builder->time_unit;
    const Vec3 offset = vec_mul_components(random_in_cube(seed), layer->box);
    Vec3 velocity = rotate_to_world(&birth->to_world, layer->velocity);
    if (layer->spread_radians > 0)
        velocity = scatter_in_cone(velocity, layer->spread_radians, seed);
    const Vec3 random_velocity = vec_scale(random_direction(seed), layer->random_speed);
    velocity = vec_scale(vec_add(velocity, random_velocity), unit_speed * vary(layer, seed));
    return (Trajectory){
        .start =
            vec_add(birth->to_world.origin,
                    rotate_to_world(&birth->to_world, vec_scale(offset, builder->length_unit))),
        .velocity =
            vec_add(velocity, vec_scale(birth->emitter_velocity, layer->inherited_velocity)),
        .drag = layer->drag / builder->time_unit,
        .upward_acceleration = layer->upward_acceleration * unit_speed / builder->time_unit,
        .terminal_speed = layer->terminal_speed * unit_speed,
    };
}

// ---- A particle's look, at a fraction of its life

static double radius_at(const ParticleLayer *layer, double life_fraction) {
    return layer->start_radius +
           (layer->end_radius - layer->start_radius) * pow(life_fraction, layer->growth_exponent);
}

static double strength_at(const ParticleLayer *layer, double life_fraction) {
    const double rise = layer->fade_in > 0 ? smooth_ramp(life_fraction, 0, layer->fade_in) : 1;
    return layer->opacity * rise * smooth_ramp(1 - life_fraction, 0, layer->fade_out);
}

static void set_colors(const LayerBuilder *builder, double life_fraction, double fade,
                       uint64_t *seed, ParticleVertex *vertex) {
    const ParticleLayer *layer = builder->layer;
    const Emitter *emitter = builder->effect->emitter;
    const bool changes_color =
        emitter->kind == EFFECT_PARTICLES && !isnan(emitter->custom.end_color.x);
    const Vec3 color = changes_color
                           ? vec_lerp(emitter->color, emitter->custom.end_color, life_fraction)
                           : emitter->color;
    const double strength = fade * strength_at(layer, life_fraction);
    if (layer->is_lit)
        vec_to_floats(vec_scale(vec_length(layer->albedo) > 0 ? layer->albedo : color, strength),
                      vertex->albedo);
    vertex->opacity = layer->is_additive ? 0 : (float)strength;
    vertex->erosion = (float)(layer->end_erosion * life_fraction * life_fraction);
    const double warmth =
        fmax(1 - life_fraction / (layer->cooling_time > 0 ? layer->cooling_time : 1), 0);
    const double heat =
        (layer->end_heat + (layer->start_heat - layer->end_heat) * pow(warmth, 1.5)) *
        (1 - 0.5 * layer->variation * random_fraction(seed));
    vertex->heat = (float)heat;
    if (layer->start_heat == 0 || heat > 0)
        vec_to_floats(vec_scale(color, layer->glow * strength), vertex->emission);
}

// A recording's own picture may be a grid of frames, which play once.
static UvRect frame_at(const Emitter *emitter, double life_fraction) {
    const double columns = floor(emitter->custom.columns), rows = floor(emitter->custom.rows);
    const double frame = fmin(floor(life_fraction * columns * rows), columns * rows - 1);
    const double row = floor(frame / columns), column = frame - row * columns;
    return (UvRect){column / columns, row / rows, (column + 1) / columns, (row + 1) / rows};
}

// `vertex` has its motion and its times.
static void add_sprite(const LayerBuilder *builder, ParticleVertex *vertex, double life_fraction,
                       double fade, uint64_t *seed) {
    const Emitter *emitter = builder->effect->emitter;
    const ParticleLayer *layer = builder->layer;
    const bool has_texture = emitter->texture.is_present;
    set_colors(builder, life_fraction, fade, seed, vertex);
    const double start_angle =
        has_texture && layer->spin_radians == 0 ? 0 : PI * random_signed(seed);
    vertex->angle = (float)(start_angle + random_signed(seed) * layer->spin_radians *
                                              layer->lifetime * life_fraction);
    const ParticleQuad quad = {.texture = has_texture ? &emitter->texture : NULL,
                               .moves_with =
                                   layer->inherited_velocity > 0.5 || layer->spawn == SPAWN_ATTACHED
                                       ? emitter->body
                                       : LEVEL_BODY};
    const UvRect cell = has_texture ? frame_at(emitter, life_fraction)
                                    : sprite_atlas_cell(layer->sprite, *seed >> 20);
    particle_add_sprite(builder->effect->quads, builder->effect->view, quad, vertex, cell);
}

// Its state is taken in the middle of the time for which the shutter sees it.
static void add_particle(const LayerBuilder *builder, const Birth *birth) {
    const ParticleLayer *layer = builder->layer;
    const EffectBuilder *effect = builder->effect;
    const ParticleView *view = effect->view;
    uint64_t seed = birth->seed;
    const double lifetime = layer->lifetime * builder->time_unit * vary(layer, &seed);
    const double first_age = fmax(effect->start_time - birth->time, 0);
    const double last_age = fmin(effect->end_time + SAMPLE_TIME_TOLERANCE - birth->time, lifetime);
    if (first_age > last_age || lifetime <= 0)
        return;
    const double age = (first_age + last_age) / 2;
    const Trajectory path = launch(builder, birth, &seed);
    const Vec3 velocity = trajectory_velocity(&path, age);
    const double size = builder->length_unit * birth->size_scale * vary(layer, &seed);
    const double growth =
        radius_at(layer, last_age / lifetime) - radius_at(layer, first_age / lifetime);
    const double birth_time = birth->time - view->world_time;
    ParticleVertex vertex = {
        .time = (float)(birth_time + age),
        .upward_acceleration = (float)path.upward_acceleration,
        .radius = (float)(size * radius_at(layer, age / lifetime)),
        .radius_per_second = (float)(size * growth / fmax(last_age - first_age, 1e-6)),
        .birth_time = (float)(birth_time - SAMPLE_TIME_TOLERANCE),
        .death_time = (float)(birth_time + lifetime),
    };
    vec_to_floats(vec_sub(trajectory_position(&path, age), view->camera_position), vertex.position);
    vec_to_floats(velocity, vertex.velocity);

    // Neighbours start a gap apart, less what they keep of the emitter's velocity.
    const double kept_velocity = layer->inherited_velocity * exp(-path.drag * age);
    const Vec3 own_velocity = vec_sub(velocity, vec_scale(birth->emitter_velocity, kept_velocity));
    Vec3 stretch = vec_scale(own_velocity, layer->streak * builder->time_unit);
    if (layer->is_joined)
        stretch = vec_sub(stretch, vec_scale(birth->gap, JOIN_OVERLAP * (1 - kept_velocity)));
    vec_to_floats(stretch, vertex.stretch);
    add_sprite(builder, &vertex, age / lifetime, 1, &seed);
}

// ---- Births

// Returns false if the emitter does not exist then.
static bool find_birth(const LayerBuilder *builder, double time, Birth *birth) {
    const EffectBuilder *effect = builder->effect;
    const Placement placement = emitter_place(effect->scene, effect->emitter, sample_time_at(time));
    *birth = (Birth){.time = time,
                     .to_world = placement.world,
                     .size_scale = emitter_strength(effect->emitter, sample_time_at(time))};
    const ParticleLayer *layer = builder->layer;
    if (placement.exists &&
        (layer->inherited_velocity > 0 || layer->is_joined || layer->spawn == SPAWN_ATTACHED))
        birth->emitter_velocity =
            emitter_velocity(effect->scene, effect->emitter, sample_time_at(time));
    return placement.exists && birth->size_scale > 0;
}

// Returns n, a power of two: only every nth particle of the block is drawn.
static int choose_stride(const LayerBuilder *builder, double block_time, double interval) {
    Birth birth;
    if (!builder->layer->is_joined || !find_birth(builder, block_time, &birth))
        return 1;
    const ParticleView *view = builder->effect->view;
    const double distance = vec_distance(birth.to_world.origin, view->camera_position);
    const double min_spacing = MIN_JOINED_SPACING_PIXELS * particle_view_pixel_size(view, distance);
    // Particles that overlap anyway cannot be thinned without making the stream fainter.
    const double spacing = vec_length(birth.emitter_velocity) * interval;
    int stride = 1;
    while (spacing > builder->layer->end_radius * builder->length_unit / 2 &&
           stride < LOD_BLOCK_SIZE && 2 * stride * spacing < min_spacing)
        stride *= 2;
    return stride;
}

static void add_stream(const LayerBuilder *builder) {
    const EffectBuilder *effect = builder->effect;
    const double lifetime = builder->layer->lifetime * builder->time_unit;
    const double interval = lifetime / builder->layer->count;
    const double max_serial = 0x1p60;
    // A layer of short lives would have very many births in a long shutter.
    const double start_time = fmax(effect->start_time, effect->view->world_time - 2 * lifetime);
    const double end_time = fmin(effect->end_time, effect->view->world_time + 2 * lifetime);
    const int64_t first =
        (int64_t)clamp(ceil((start_time - lifetime) / interval), -max_serial, max_serial);
    const int64_t last = (int64_t)clamp(floor(end_time / interval), -max_serial, max_serial);
    int stride = 1;
    for (int64_t serial = first; serial <= last; serial++) {
        if (serial == first || serial % LOD_BLOCK_SIZE == 0)
            stride =
                choose_stride(builder, (double)(serial & -LOD_BLOCK_SIZE) * interval, interval);
        Birth birth;
        if (serial % stride != 0 || !find_birth(builder, (double)serial * interval, &birth))
            continue;
        birth.seed = seed_mix(builder->seed, serial);
        birth.gap = vec_scale(birth.emitter_velocity, interval * stride);
        add_particle(builder, &birth);
    }
}

// Moves a birth along the arc of the sub-emitter that has this seed, by `delay` seconds.
static void move_to_sub_emitter(const LayerBuilder *builder, uint64_t seed, double delay,
                                Birth *birth) {
    const ParticleLayer *layer = builder->layer;
    const SubEmitters *sub_emitters = &layer->sub_emitters;
    const double unit_speed = builder->length_unit / builder->time_unit;
    const double upward_bias = 0.35;
    Vec3 direction = random_direction(&seed);
    direction.y += upward_bias;
    const double speed = sub_emitters->speed * unit_speed * (0.45 + 0.55 * random_fraction(&seed));
    const Trajectory arc = {
        .start = birth->to_world.origin,
        .velocity = vec_add(vec_scale(direction, speed),
                            vec_scale(birth->emitter_velocity, layer->inherited_velocity)),
        .drag = sub_emitters->drag / builder->time_unit,
        .upward_acceleration = -sub_emitters->gravity * unit_speed / builder->time_unit,
    };
    const double total_seconds = layer->delay * builder->time_unit;
    birth->to_world.origin = trajectory_position(&arc, delay);
    birth->emitter_velocity = (Vec3){0};
    birth->gap = vec_scale(trajectory_velocity(&arc, delay),
                           total_seconds * sub_emitters->count / layer->count);
    birth->size_scale = 1.25 - 0.8 * delay / total_seconds; // it burns out
}

static void add_burst(const LayerBuilder *builder, double time) {
    const ParticleLayer *layer = builder->layer;
    Birth first;
    if (!find_birth(builder, time, &first))
        return;
    const uint64_t seed = seed_mix(builder->seed, (int64_t)fmod(time * 1e3, 0x1p52));
    for (int i = 0; i < (int)layer->count; i++) {
        const double delay = layer->delay * builder->time_unit * i / layer->count;
        Birth birth = first;
        birth.seed = seed_mix(seed, i);
        birth.time += delay;
        if (layer->sub_emitters.count)
            move_to_sub_emitter(builder, seed_mix(~seed, i % layer->sub_emitters.count), delay,
                                &birth);
        add_particle(builder, &birth);
    }
}

static void add_bursts(const LayerBuilder *builder) {
    const EffectBuilder *effect = builder->effect;
    const double duration = (builder->layer->delay + builder->layer->lifetime) * builder->time_unit;
    TimeList times = emitter_start_times(effect->scene, effect->emitter,
                                         effect->start_time - duration, effect->end_time);
    // An entity that reappears on every tick would make too many. The latest count.
    const size_t max_count = (size_t)ceil(MAX_EMITTER_PARTICLES / builder->layer->count);
    for (size_t i = times.count > max_count ? times.count - max_count : 0; i < times.count; i++)
        add_burst(builder, times.items[i]);
    free(times.items);
}

static void add_attached(const LayerBuilder *builder) {
    const double flickers_per_second = 37, flicker = 0.08;
    const ParticleLayer *layer = builder->layer;
    const ParticleView *view = builder->effect->view;
    Birth now;
    if (!find_birth(builder, view->world_time, &now))
        return;
    const double length =
        layer->lifetime * builder->length_unit * now.size_scale *
        (1 + flicker * noise_2d(builder->seed, view->world_time * flickers_per_second, 0.5));
    const Vec3 axis = rotate_to_world(&now.to_world, layer->velocity);
    const Vec3 start = vec_sub(now.to_world.origin, view->camera_position);
    for (int i = 0; i < (int)layer->count; i++) {
        const double life_fraction = (i + 0.5) / layer->count;
        ParticleVertex vertex = {.radius = (float)(builder->length_unit * sqrt(now.size_scale) *
                                                   radius_at(layer, life_fraction)),
                                 .birth_time = -FOREVER_SECONDS,
                                 .death_time = FOREVER_SECONDS};
        vec_to_floats(vec_add(start, vec_scale(axis, life_fraction * length)), vertex.position);
        vec_to_floats(now.emitter_velocity, vertex.velocity);
        vec_to_floats(vec_scale(axis, layer->streak * builder->length_unit * now.size_scale),
                      vertex.stretch);
        uint64_t seed = seed_mix(builder->seed, i);
        add_sprite(builder, &vertex, life_fraction, now.size_scale, &seed);
    }
}

void effect_add_particles(const EffectBuilder *effect, const ParticleLayer *layer,
                          int layer_index) {
    const LayerBuilder builder = {.effect = effect,
                                  .layer = layer,
                                  .seed = seed_mix(seed_mix(0, effect->emitter->seed), layer_index),
                                  .length_unit = effect->emitter->size,
                                  .time_unit = effect->emitter->lifetime_seconds};
    if (layer->spawn == SPAWN_STREAM)
        add_stream(&builder);
    else if (layer->spawn == SPAWN_BURST)
        add_bursts(&builder);
    else
        add_attached(&builder);
}
