// Builds strips of quads: along the path that an emitter has taken, or straight to another entity.
#include "scene/effect_builder.h"

enum { RIBBON_SEGMENTS = 96 }; // alive at once
enum { BEAM_SEGMENTS = 16 };

// A line across a strip.
typedef struct {
    ParticleVertex vertex; // without its position and its u
    Vec3 centre;           // relative to the camera
    Vec3 half_width;
} StripEdge;

// A strip that would be thinner than two pixels is drawn that wide. Sets the edge's half width, and
// returns the factor by which that makes it fainter.
static double set_width(StripEdge *edge, const ParticleView *view, Vec3 across, double width) {
    const double half_width =
        fmax(width / 2, particle_view_pixel_size(view, vec_length(edge->centre)));
    edge->half_width = vec_scale(vec_normalize(across), half_width);
    return sqrt(width / 2 / half_width);
}

static void set_color(ParticleVertex *vertex, Vec3 color, double glow, double opacity) {
    vec_to_floats(vec_scale(color, opacity * (glow > 0 ? glow : 1)),
                  glow > 0 ? vertex->emission : vertex->albedo);
    vertex->opacity = (float)opacity;
}

static void add_segment(const EffectBuilder *builder, ParticleQuad quad, const StripEdge edges[2],
                        UvRect cell) {
    const double seconds = fmax(builder->view->world_time - builder->start_time,
                                builder->end_time - builder->view->world_time);
    quad.bounds = BOX_EMPTY;
    for (int i = 0; i < 4; i++) {
        const StripEdge *edge = &edges[i / 2];
        const Vec3 position = vec_add(edge->centre, vec_scale(edge->half_width, i % 2 ? 1 : -1));
        const Vec3 extent =
            vec_scale(UNIT_SCALE, seconds * vec_length(vec_from_floats(edge->vertex.velocity)));
        quad.corners[i] = edge->vertex;
        quad.corners[i].uv[0] = (float)(i % 2 ? cell.right : cell.left);
        vec_to_floats(position, quad.corners[i].position);
        quad.bounds =
            rt_box_union(quad.bounds, (Box){vec_sub(position, extent), vec_add(position, extent)});
    }
    PUSH(*builder->quads, quad);
}

// ---- Ribbons

// One that passes close to a perspective camera would fill the frame, so it fades out there.
static double near_camera_fade(const EffectBuilder *builder, const RibbonStyle *style,
                               double distance, double width) {
    const double fade_length_in_widths = style->glow > 0 ? 24 : 8, invisible_fraction = 0.15;
    if (style->lies_on_ground || builder->view->ortho_pixel_size != 0)
        return 1;
    return smooth_step(
        clamp(distance / (fade_length_in_widths * width) - invisible_fraction, 0, 1));
}

// Where the ribbon was emitted at `time`. A skid mark lies flat, and others face the camera.
static StripEdge ribbon_edge(const EffectBuilder *builder, const RibbonStyle *style,
                             SampleTime time) {
    const Emitter *emitter = builder->emitter;
    const ParticleView *view = builder->view;
    const Affine world = emitter_place(builder->scene, emitter, time).world;
    const UvRect cell = sprite_atlas_cell(style->sprite, 0);
    const double birth_time = time.time - view->world_time;
    const double life = clamp(-birth_time / emitter->lifetime_seconds, 0, 1);
    StripEdge edge = {
        .centre = vec_sub(world.origin, view->camera_position),
        .vertex = {.birth_time = (float)birth_time,
                   .death_time = (float)(birth_time + emitter->lifetime_seconds),
                   .uv[1] = (float)((cell.top + cell.bottom) / 2)},
    };
    const double widening = 1 + (style->end_width - 1) * sqrt(life);
    const double width = emitter->size * widening;
    const Vec3 across = vec_cross(emitter_velocity(builder->scene, emitter, time),
                                  style->lies_on_ground ? world.y : edge.centre);
    const double strength = set_width(&edge, view, across, width) / sqrt(widening) *
                            near_camera_fade(builder, style, vec_length(edge.centre), width) *
                            (style->fade_in > 0 ? smooth_ramp(life, 0, style->fade_in) : 1) *
                            (1 - life * life);
    set_color(&edge.vertex, emitter->color, style->glow, style->opacity * strength);
    return edge;
}

// Vapour thickens and thins over a few segments, where it starts and stops. A cue does that by
// itself.
static double end_taper(const EffectBuilder *builder, const RibbonStyle *style, double time,
                        double interval) {
    enum { TAPER_SEGMENTS = 4 };
    if (style->fade_in == 0 || builder->emitter->cue != CUE_NONE)
        return emitter_strength(builder->emitter, sample_time_at(time));
    int count = 0;
    for (int step = -TAPER_SEGMENTS; step <= TAPER_SEGMENTS; step++) {
        const double other_time =
            fmin(time + 2 * step * interval, rt_take_end(builder->scene->take));
        count += emitter_place(builder->scene, builder->emitter, sample_time_at(other_time)).exists;
    }
    return fmax((double)(count - TAPER_SEGMENTS - 1) / TAPER_SEGMENTS, 0);
}

static void fade_edge(StripEdge *edge, double factor) {
    ParticleVertex *vertex = &edge->vertex;
    vec_to_floats(vec_scale(vec_from_floats(vertex->albedo), factor), vertex->albedo);
    vec_to_floats(vec_scale(vec_from_floats(vertex->emission), factor), vertex->emission);
    vertex->opacity *= (float)factor;
}

void effect_add_ribbon(const EffectBuilder *builder, const RibbonStyle *style) {
    const double lifetime = builder->emitter->lifetime_seconds;
    const double interval = lifetime / RIBBON_SEGMENTS;
    const double first_serial = floor((builder->start_time - lifetime) / interval);
    const int last_offset = (int)(floor(builder->end_time / interval) - first_serial);
    const ParticleQuad quad = {.moves_with = LEVEL_BODY, .lies_on_ground = style->lies_on_ground};
    for (int offset = 0; offset <= last_offset; offset++) {
        const double start = (first_serial + offset) * interval;
        const double end = (first_serial + offset + 1) * interval;
        if (!emitter_place(builder->scene, builder->emitter, sample_time_at(start)).exists)
            continue;
        const double tapers[2] = {end_taper(builder, style, start, interval),
                                  end_taper(builder, style, end, interval)};
        if (tapers[0] + tapers[1] == 0)
            continue;
        // The end is anchored at the start, so that the segment never stretches across a teleport.
        StripEdge edges[2] = {
            ribbon_edge(builder, style, sample_time_at(start)),
            ribbon_edge(builder, style, (SampleTime){.time = end, .anchor = start})};
        fade_edge(&edges[0], tapers[0]);
        fade_edge(&edges[1], tapers[1]);
        add_segment(builder, quad, edges, sprite_atlas_cell(style->sprite, 0));
    }
}

// ---- Beams

typedef struct {
    Vec3 position, velocity;
} BeamEnd;

static BeamEnd find_beam_end(const Scene *scene, const Emitter *end, SampleTime time) {
    return (BeamEnd){emitter_place(scene, end, time).world.origin,
                     emitter_velocity(scene, end, time)};
}

// `along` runs from 0 at the emitter to 1. A picture repeats at each width, and slides along.
static StripEdge beam_edge(const EffectBuilder *builder, const BeamEnd ends[2], double along) {
    const Emitter *emitter = builder->emitter;
    const EffectProperties *beam = &emitter->custom;
    const ParticleView *view = builder->view;
    const Vec3 span = vec_sub(ends[1].position, ends[0].position);
    const UvRect cell = sprite_atlas_cell(SPRITE_SOFT_BAND, 0);
    const double slide = fmod(view->world_time * vec_length(beam->velocity) / emitter->size, 1);
    const double v = emitter->texture.is_present ? slide - along * vec_length(span) / emitter->size
                                                 : (cell.top + cell.bottom) / 2;
    StripEdge edge = {
        .centre =
            vec_sub(vec_lerp(ends[0].position, ends[1].position, along), view->camera_position),
        .vertex = {.birth_time = -FOREVER_SECONDS,
                   .death_time = FOREVER_SECONDS,
                   .uv[1] = (float)v},
    };
    vec_to_floats(vec_lerp(ends[0].velocity, ends[1].velocity, along), edge.vertex.velocity);
    const double strength = set_width(&edge, view, vec_cross(span, edge.centre),
                                      emitter->size * (1 + beam->growth * along));
    const Vec3 color = isnan(beam->end_color.x) ? emitter->color
                                                : vec_lerp(emitter->color, beam->end_color, along);
    set_color(&edge.vertex, color, beam->glow, beam->opacity * strength);
    if (beam->is_additive)
        edge.vertex.opacity = 0;
    return edge;
}

void effect_add_beam(const EffectBuilder *builder) {
    const Emitter *emitter = builder->emitter;
    const SampleTime now = sample_time_at(builder->view->world_time);
    const Emitter far_end = {.body = emitter->end_body, .local_transform = AFFINE_IDENTITY};
    if (!emitter_place(builder->scene, emitter, now).exists ||
        !emitter_place(builder->scene, &far_end, now).exists)
        return;
    const BeamEnd ends[2] = {find_beam_end(builder->scene, emitter, now),
                             find_beam_end(builder->scene, &far_end, now)};
    const bool has_texture = emitter->texture.is_present;
    const ParticleQuad quad = {.texture = has_texture ? &emitter->texture : NULL,
                               .moves_with = emitter->body};
    const UvRect cell = has_texture ? (UvRect){.right = 1} : sprite_atlas_cell(SPRITE_SOFT_BAND, 0);
    for (int i = 0; i < BEAM_SEGMENTS; i++) {
        const StripEdge edges[2] = {beam_edge(builder, ends, (double)i / BEAM_SEGMENTS),
                                    beam_edge(builder, ends, (i + 1.0) / BEAM_SEGMENTS)};
        add_segment(builder, quad, edges, cell);
    }
}
