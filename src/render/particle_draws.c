// Culls, lights and sorts quads, and cuts them into runs that can each be drawn in one call.
#include "render/particle_draws.h"

#include "base/sort.h"
#include "scene/clouds.h"
#include "scene/effects.h"
#include "scene/weather.h"

// A run is kept this short, so that transparent meshes can be sorted in among the runs, and so that
// a round can skip those that are outside its tiles.
enum { MAX_RUN_QUADS = 96 };
// A particle faces no way in particular, so it gets this fraction of the light of lamps.
static const double LAMP_LIGHT_FRACTION = 0.5;
static const double PERSON_SIZE_METRES = 2;

typedef struct {
    const ParticleQuad *quad;
    Draw draw; // of this quad alone
} SortedQuad;

typedef ARRAY(SortedQuad) SortedQuads;

static ParticleView make_particle_view(const RenderFrame *frame) {
    const ShutterSamples *shutter = frame->shutter;
    const Lens *lens = &shutter->centre->lens;
    const double world_time = shutter->centre->world_time.time;
    ParticleView view = {
        .camera_position = frame->origin,
        .world_time = world_time,
        .shutter_start_time = world_time,
        .shutter_end_time = world_time,
        .pixel_size_per_metre = lens->w_per_depth * lens_pixel_size(lens, frame->band_size),
        .ortho_pixel_size = lens->w_offset * lens_pixel_size(lens, frame->band_size),
    };
    for (int step = 0; step <= shutter->step_count; step++) {
        const double time = shutter->instants[step].world_time.time;
        view.shutter_start_time = fmin(view.shutter_start_time, time);
        view.shutter_end_time = fmax(view.shutter_end_time, time);
    }
    return view;
}

static ParticleQuads gather_quads(const RenderFrame *frame) {
    const ParticleView view = make_particle_view(frame);
    const MaterialOverride *overrides = frame->decorations->material_overrides;
    ParticleQuads quads = {0};
    EACH (emitter_index, frame->shutter->active.emitters) {
        const Emitter *emitter = &frame->scene->emitters.items[*emitter_index];
        if (frame->look->has_effects && (frame->stage || !emitter->is_stand_in) &&
            overrides[emitter->body].transparency < 1)
            emitter_add_quads(frame->scene, emitter, &view, &quads);
    }
    EACH (trail, frame->decorations->trails) {
        if (overrides[trail->body].transparency < 1)
            emitter_add_quads(frame->scene, trail, &view, &quads);
    }
    if (frame->look->has_weather && frame->scene->clouds)
        clouds_add_quads(frame->scene->clouds, &view, &quads);
    return quads;
}

static SortedQuad place_quad(const RenderFrame *frame, const SweptFrustum *frustum,
                             const ParticleQuad *quad) {
    const Box box = {vec_add(quad->bounds.min, frame->origin),
                     vec_add(quad->bounds.max, frame->origin)};
    const bool uses_frozen_camera = frame->shutter->body_flags[quad->moves_with].uses_frozen_camera;
    const Lens *lens = frustum_centre_lens(frustum);
    // By distance, the order does not change as the camera turns.
    const double depth = lens->w_offset > 0 ? lens_project(lens, box_centre(box)).z
                                            : vec_length(box_centre(quad->bounds));
    const Draw draw = {
        .count = 1,
        .particle_texture = quad->texture,
        .uses_frozen_camera = uses_frozen_camera,
        .sort_depth = quad->lies_on_ground ? INFINITY : depth,
        .bounds = frustum_project_still_box(frustum, box, uses_frozen_camera),
    };
    return (SortedQuad){.quad = quad, .draw = draw};
}

static int compare_far_to_near(const void *first, const void *second) {
    const double a = ((const SortedQuad *)first)->draw.sort_depth;
    const double b = ((const SortedQuad *)second)->draw.sort_depth;
    return (a < b) - (a > b);
}

static void copy_lit_corners(const ParticleQuad *quad, const LocalLights *lights,
                             ParticleVertex *corners) {
    const ParticleVertex *first = &quad->corners[0];
    Vec3 light = {0};
    if (vec_length(vec_from_floats(first->albedo)) > 0)
        light = vec_scale(local_lights_at(lights, vec_from_floats(first->position)),
                          LAMP_LIGHT_FRACTION);
    for (int i = 0; i < 4; i++) {
        corners[i] = quad->corners[i];
        vec_to_floats(light, corners[i].lamp_light);
    }
}

static bool can_extend_run(const Draw *run, const Draw *next) {
    return run->count < MAX_RUN_QUADS && run->particle_texture == next->particle_texture &&
           run->uses_frozen_camera == next->uses_frozen_camera &&
           isinf(run->sort_depth) == isinf(next->sort_depth);
}

static void add_runs(DrawList *draws, const SortedQuads *sorted) {
    for (size_t i = 0; i < sorted->count;) {
        Draw run = sorted->items[i].draw;
        run.first = (uint32_t)i;
        for (i++; i < sorted->count && can_extend_run(&run, &sorted->items[i].draw); i++) {
            const ScreenBounds *bounds = &sorted->items[i].draw.bounds;
            run.count++;
            run.bounds.pixels = int_rect_union(run.bounds.pixels, bounds->pixels);
            run.bounds.tiles = int_rect_union(run.bounds.tiles, bounds->tiles);
            run.bounds.min_depth = fmin(run.bounds.min_depth, bounds->min_depth);
        }
        run.sort_depth = sorted->items[run.first + run.count / 2].draw.sort_depth;
        PUSH(*draws, run);
    }
}

void particles_add_to_view(ParticleBuffer *buffer, RenderView *view, const RenderFrame *frame,
                           const LocalLights *lights) {
    const ParticleQuads quads = gather_quads(frame);
    SortedQuads sorted = {0};
    EACH (quad, quads) {
        const SortedQuad placed = place_quad(frame, &view->frustum, quad);
        if (placed.draw.bounds.is_visible)
            PUSH(sorted, placed);
    }
    if (sorted.count) {
        stable_sort(sorted.items, sorted.count, sizeof(SortedQuad), compare_far_to_near);
        ParticleVertex *vertices = rt_alloc(4 * sorted.count, sizeof *vertices);
        for (size_t i = 0; i < sorted.count; i++)
            copy_lit_corners(sorted.items[i].quad, lights, vertices + 4 * i);
        particle_buffer_upload(buffer, vertices, sorted.count);
        free(vertices);
        add_runs(&view->draws.transparent, &sorted);
    }
    free(sorted.items);
    free(quads.items);
}

// ---- Weather

static WeatherCamera make_weather_camera(const RenderFrame *frame) {
    const double margin_radians = 0.2;
    const ShutterSamples *shutter = frame->shutter;
    const Lens *lens = &shutter->centre->lens;
    const bool is_frozen = shutter->body_flags[LEVEL_BODY].uses_frozen_camera;
    const double corner_tangent =
        hypot((1 + fabs(lens->shift_x)) / lens->scale_x, (1 + fabs(lens->shift_y)) / lens->scale_y);
    return (WeatherCamera){
        .to_world =
            {shutter_lens(shutter, &shutter->instants[0], is_frozen)->to_world,
             shutter_lens(shutter, &shutter->instants[shutter->step_count], is_frozen)->to_world},
        .centre_to_world = lens->to_world,
        .cone_cosine = lens->w_offset > 0 ? 0 : cos(atan(corner_tangent) + margin_radians),
        .aperture_radius = lens->optics.aperture_radius,
        .inverse_focus_distance = lens->optics.inverse_focus_distance,
        .scale = frame->subject_size / PERSON_SIZE_METRES,
    };
}

void particles_add_weather_to_band(ParticleBuffer *buffer, const ParticlePass *particle_pass,
                                   const Framebuffer *band_sum) {
    const RenderFrame *frame = particle_pass->pass->frame;
    if (!frame->look->has_weather)
        return;
    const ParticleView view = make_particle_view(frame);
    const WeatherCamera camera = make_weather_camera(frame);
    ParticleQuads quads = {0};
    weather_add_quads(frame->scene, frame->collision_world, &view, &camera, &quads);
    if (!quads.count)
        return;
    ParticleVertex *vertices = rt_alloc(4 * quads.count, sizeof *vertices);
    for (size_t i = 0; i < quads.count; i++)
        copy_lit_corners(&quads.items[i], particle_pass->lighting->local_lights, vertices + 4 * i);
    particle_buffer_upload(buffer, vertices, quads.count);
    framebuffer_bind(band_sum);
    gpu_enable_blending_over_sum();
    particle_buffer_draw(
        buffer, particle_pass,
        &(Draw){.count = (uint32_t)quads.count, .particle_texture = quads.items[0].texture});
    glDisable(GL_BLEND);
    free(vertices);
    free(quads.items);
}
