// Creates emitters, and works out where they are, when they appear, and how much light they give.
#include "scene/effects.h"

#include "scene/effect_builder.h"
#include "scene/motion_cues.h"
#include "scene/noise.h"

// However much world time a shutter spans, only this many lifetimes are drawn each side of the
// frame's time.
static const double MAX_SHUTTER_LIFETIMES = 2;
static const double MIN_LIFETIME_SECONDS = 0.01;
// Of an effect's light, in units of its size.
static const double LIGHT_RADIUS = 0.8, LIGHT_RANGE = 9;
// A blast's light falls by a factor of e in this fraction of its lifetime, and is off after the
// next.
static const double FLASH_DECAY = 0.22, FLASH_END = 1.5;

Emitter emitter_default(int body, EffectKind kind) {
    const EffectStyle *style = effect_style(kind);
    return (Emitter){.body = body,
                     .kind = kind,
                     .color = style->default_color,
                     .size = style->default_size,
                     .lifetime_seconds = style->default_lifetime_seconds,
                     .local_transform = AFFINE_IDENTITY,
                     .node = -1};
}

Emitter emitter_from_properties(int body, const EffectProperties *effect) {
    Emitter emitter = emitter_default(body, (EffectKind)effect->kind);
    if (!isnan(effect->color.x))
        emitter.color = effect->color;
    emitter.size = number_or(effect->size, emitter.size);
    emitter.lifetime_seconds =
        fmax(number_or(effect->seconds, emitter.lifetime_seconds), MIN_LIFETIME_SECONDS);
    emitter.custom = *effect;
    emitter.custom.image = NULL;
    emitter.custom.to = NULL;
    return emitter;
}

static void add_light(Scene *scene, const Emitter *emitter, double intensity) {
    const Vec3 color = vec_lerp(emitter->color, UNIT_SCALE, 0.15); // its hottest parts are whiter
    const Light light = {.kind = LIGHT_POINT,
                         .color = vec_scale(color, intensity * emitter->size * emitter->size),
                         .range = LIGHT_RANGE * emitter->size,
                         .radius = LIGHT_RADIUS * emitter->size,
                         .casts_no_shadow = true};
    PUSH(scene->lights, (SceneLight){.body = emitter->body,
                                     .node = -1,
                                     .local_transform = emitter->local_transform,
                                     .light = light,
                                     .level_source = LIGHT_LEVEL_EFFECT,
                                     .emitter = scene->emitters.count});
}

void scene_add_emitter(Scene *scene, Emitter emitter, bool may_add_light) {
    const double intensity = effect_style(emitter.kind)->light;
    if (may_add_light && intensity > 0 && emitter.size > 0)
        add_light(scene, &emitter, intensity);
    emitter.seed = (uint32_t)scene->emitters.count;
    PUSH(scene->emitters, emitter);
}

Placement emitter_place(const Scene *scene, const Emitter *emitter, SampleTime time) {
    Placement placement = scene_place_body(scene, emitter->body, time);
    placement.world = affine_mul(&placement.world, &emitter->local_transform);
    if (time.anchor > rt_take_end(scene->take) &&
        body_has_entity(&scene->bodies.items[emitter->body]))
        placement.exists = false;
    return placement;
}

double emitter_strength(const Emitter *emitter, SampleTime time) {
    return emitter->cue_source.take
               ? clamp(motion_cue_at(&emitter->cue_source, emitter->cue, time), 0, 1)
               : 1;
}

Vec3 emitter_velocity(const Scene *scene, const Emitter *emitter, SampleTime time) {
    const double step_seconds = 1e-3;
    SampleTime earlier = {.time = time.time - step_seconds, .anchor = time.anchor};
    SampleTime later = {.time = time.time + step_seconds, .anchor = time.anchor};
    Vec3 from = emitter_place(scene, emitter, earlier).world.origin;
    Vec3 to = emitter_place(scene, emitter, later).world.origin;
    return vec_scale(vec_sub(to, from), 0.5 / step_seconds);
}

// The track that says when the emitter exists: its own entity's, or that of the entity whose model
// it is in. -1 if it is the level's.
static int existence_track(const Scene *scene, const Emitter *emitter) {
    const Body *body = &scene->bodies.items[emitter->body];
    while (body != &scene->bodies.items[LEVEL_BODY] &&
           (body->is_model_node || !body_has_entity(body)))
        body = &scene->bodies.items[body->parent];
    return body->track;
}

TimeList emitter_start_times(const Scene *scene, const Emitter *emitter, double from, double to) {
    TimeList times = {0};
    const int track = existence_track(scene, emitter);
    if (track < 0) {
        const double start = rt_take_start(scene->take);
        if (start >= from && start <= to)
            PUSH(times, start);
        return times;
    }
    // The rows include any before `from`, so a first row within the range is the track's own first.
    const RowSpan rows = rt_take_rows(scene->take, track, from, to + SAMPLE_TIME_TOLERANCE);
    for (size_t i = 0; i < rows.count; i++) {
        const double *row = rows_at(rows, i);
        const bool was_absent = i == 0 || row_flags(rows_at(rows, i - 1)) & ROW_FLAG_GONE;
        if (was_absent && !(row_flags(row) & ROW_FLAG_GONE) && row[ROW_TIME] >= from &&
            row[ROW_TIME] <= to + SAMPLE_TIME_TOLERANCE)
            PUSH(times, row[ROW_TIME]);
    }
    return times;
}

// In units of the emitter's lifetime: the longest that anything lasts after it is emitted.
static double longest_life(const Emitter *emitter) {
    double longest = 1;
    for (const ParticleLayer *layer = effect_style(emitter->kind)->layers;
         layer && layer->count > 0; layer++)
        longest = fmax(longest, layer->delay + layer->lifetime);
    return longest;
}

bool emitter_may_be_visible(const Scene *scene, const Emitter *emitter, double world_time) {
    const double birth_interval = 0.1; // more than a ribbon has, in lifetimes
    const int track = existence_track(scene, emitter);
    const double lifetime = emitter->lifetime_seconds;
    const double max_age =
        (MAX_SHUTTER_LIFETIMES + longest_life(emitter) + birth_interval) * lifetime;
    return track < 0 || rt_sample_exists_during(scene->take, track, world_time - max_age,
                                                world_time + MAX_SHUTTER_LIFETIMES * lifetime);
}

static double flash_level(const Scene *scene, const Emitter *emitter, double world_time) {
    const double lifetime = emitter->lifetime_seconds;
    TimeList times =
        emitter_start_times(scene, emitter, world_time - FLASH_END * lifetime, world_time);
    double level = 0;
    EACH (time, times)
        level =
            exp((*time - world_time) / (FLASH_DECAY * lifetime)) - exp(-FLASH_END / FLASH_DECAY);
    free(times.items);
    return level;
}

double emitter_light_level(const Scene *scene, const Emitter *emitter, double world_time) {
    const double flickers_per_second = 11, burning_blast_level = 0.15;
    const bool exists = emitter_place(scene, emitter, sample_time_at(world_time)).exists;
    const double flame_level =
        exists ? 0.8 + 0.2 * noise_2d(emitter->seed, world_time * flickers_per_second, 0.5) : 0;
    if (emitter->kind != EFFECT_BLAST)
        return flame_level * emitter_strength(emitter, sample_time_at(world_time));
    return fmax(flash_level(scene, emitter, world_time), burning_blast_level * flame_level);
}

static bool is_too_far(const Scene *scene, const Emitter *emitter, const ParticleView *view) {
    if (!(emitter->custom.max_distance > 0))
        return false;
    const Vec3 position =
        emitter_place(scene, emitter, sample_time_at(view->world_time)).world.origin;
    return vec_distance(position, view->camera_position) > emitter->custom.max_distance;
}

void emitter_add_quads(const Scene *scene, const Emitter *emitter, const ParticleView *view,
                       ParticleQuads *quads) {
    if (emitter->size <= 0 || !emitter_may_be_visible(scene, emitter, view->world_time) ||
        is_too_far(scene, emitter, view))
        return;
    const double max_span = MAX_SHUTTER_LIFETIMES * emitter->lifetime_seconds;
    const EffectBuilder builder = {
        .scene = scene,
        .emitter = emitter,
        .view = view,
        .quads = quads,
        .start_time = fmax(view->shutter_start_time, view->world_time - max_span),
        .end_time = fmin(view->shutter_end_time, view->world_time + max_span),
    };
    const EffectStyle *style = effect_style(emitter->kind);
    if (emitter->kind == EFFECT_BEAM)
        effect_add_beam(&builder);
    if (style->ribbon.opacity > 0)
        effect_add_ribbon(&builder, &style->ribbon);
    ParticleLayer storage[MAX_CUSTOM_LAYERS + 1];
    const ParticleLayer *layers = emitter_layers(emitter, storage);
    for (int i = 0; layers && layers[i].count > 0; i++)
        effect_add_particles(&builder, &layers[i], i);
}
