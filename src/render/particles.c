// Gathers, uploads and draws the vertices of a frame's emitters.
#include "render/particles.h"

#include <assert.h>

#include "render/float_math.h"
#include "render/projection.h"
#include "render/vertex_layout.h"

// The locations of the inputs in particle.vert.
typedef enum {
    PARTICLE_POSITION_AND_BIRTH,
    PARTICLE_VELOCITY_AND_LIFETIME,
    PARTICLE_CORNER_AND_RADII,
    PARTICLE_COLOR,
    PARTICLE_UPWARD_ACCELERATION,
} ParticleAttribute;

// A particle faces no way in particular, so it gets this fraction of the sun's light.
static const double SUNLIGHT_FRACTION = 0.5;

// Metres across a pixel, where clip-space w is 1.
static double pixel_size(const RenderFrame *frame, const Lens *lens) {
    return 2 / (lens->scale_y * frame->band_size.height);
}

static ParticleView make_particle_view(const RenderFrame *frame, const SkyLighting *sky_lighting) {
    const ShutterSamples *shutter = frame->shutter;
    const Lens *lens = &shutter->centre->lens;
    const double world_time = shutter->centre->world_time.time;
    const Vec3 light_from_above = sky_lighting->ambient_cube[1][0];
    const Vec3 sunlight = vec_scale(frame->scene->environment.sun_color, SUNLIGHT_FRACTION);
    ParticleView view = {
        .camera_position = frame->origin,
        .world_time = world_time,
        .shutter_start_time = world_time,
        .shutter_end_time = world_time,
        .pixel_size_per_metre = lens->w_per_depth * pixel_size(frame, lens),
        .ortho_pixel_size = lens->w_offset * pixel_size(frame, lens),
        .incident_light = vec_add(light_from_above, sunlight),
    };
    for (int step = 0; step <= shutter->step_count; step++) {
        const double time = shutter->instants[step].world_time.time;
        view.shutter_start_time = fmin(view.shutter_start_time, time);
        view.shutter_end_time = fmax(view.shutter_end_time, time);
    }
    return view;
}

static void add_emitter(ParticleBuffer *particles, RenderView *view, const RenderFrame *frame,
                        const ParticleView *particle_view, const Emitter *emitter) {
    if (frame->decorations->material_overrides[emitter->body].transparency >= 1)
        return;
    const size_t first = particles->vertices.count;
    const Box in_frame_space =
        emitter_add_vertices(frame->scene, emitter, particle_view, &particles->vertices);
    if (particles->vertices.count == first)
        return;
    const Box box = {vec_add(in_frame_space.min, frame->origin),
                     vec_add(in_frame_space.max, frame->origin)};
    const bool is_ribbon = emitter->kind == EFFECT_TRAIL || emitter->kind == EFFECT_SKID;
    // A ribbon is left behind in the level, and particles stay near their emitter.
    const int moves_with = is_ribbon ? LEVEL_BODY : emitter->body;
    const bool uses_frozen_camera = frame->shutter->body_flags[moves_with].uses_frozen_camera;
    const double depth = lens_project(frustum_centre_lens(&view->frustum), box_centre(box)).z;
    const Draw draw = {
        .first = (uint32_t)first,
        .count = (uint32_t)(particles->vertices.count - first),
        .uses_frozen_camera = uses_frozen_camera,
        .is_ribbon = is_ribbon,
        // Skid marks lie on the ground, under all else.
        .sort_depth = emitter->kind == EFFECT_SKID ? INFINITY : depth,
        .bounds = frustum_project_still_box(&view->frustum, box, uses_frozen_camera),
    };
    if (draw.bounds.is_visible)
        PUSH(view->draws.transparent, draw);
    else
        particles->vertices.count = first;
}

static void upload_vertices(ParticleBuffer *particles) {
    static const VertexAttribute attributes[] = {
        {PARTICLE_POSITION_AND_BIRTH, 4, offsetof(ParticleVertex, position)},
        {PARTICLE_VELOCITY_AND_LIFETIME, 4, offsetof(ParticleVertex, velocity)},
        {PARTICLE_CORNER_AND_RADII, 4, offsetof(ParticleVertex, corner)},
        {PARTICLE_COLOR, 4, offsetof(ParticleVertex, color)},
        {PARTICLE_UPWARD_ACCELERATION, 1, offsetof(ParticleVertex, upward_acceleration)},
    };
    if (!particles->vertex_array) {
        glGenVertexArrays(1, &particles->vertex_array);
        glGenBuffers(1, &particles->vertex_buffer);
    }
    glBindVertexArray(particles->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, particles->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(particles->vertices.count * sizeof(ParticleVertex)),
                 particles->vertices.items, GL_STREAM_DRAW);
    vertex_attributes_enable(attributes, COUNT_OF(attributes), sizeof(ParticleVertex), 0);
}

void particles_add_to_view(ParticleBuffer *particles, RenderView *view, const RenderFrame *frame,
                           const SkyLighting *sky_lighting) {
    const ParticleView particle_view = make_particle_view(frame, sky_lighting);
    particles->vertices.count = 0;
    EACH (emitter_index, frame->shutter->active.emitters) {
        const Emitter *emitter = &frame->scene->emitters.items[*emitter_index];
        if (frame->look->has_effects && (frame->stage || !emitter->is_stand_in))
            add_emitter(particles, view, frame, &particle_view, emitter);
    }
    EACH (trail, frame->decorations->trails)
        add_emitter(particles, view, frame, &particle_view, trail);
    if (particles->vertices.count)
        upload_vertices(particles);
}

void particles_draw(const ParticleBuffer *particles, const PassContext *pass, const Draw *draw,
                    bool has_fog) {
    assert(!draw->part);
    const RenderFrame *frame = pass->frame;
    const SubFrame *sub_frame = pass->sub_frame;
    ShaderCache *shaders = pass->gpu->shaders;
    const Lens *lens = shutter_lens(frame->shutter, sub_frame->instant, draw->uses_frozen_camera);
    const CameraUniforms camera =
        projection_camera_uniforms(frame, sub_frame, draw->uses_frozen_camera);
    ParticleUniforms uniforms = {
        .camera_right = to_vec3(lens->to_world.x),
        .camera_up = to_vec3(lens->to_world.y),
        .seconds =
            (float)(sub_frame->instant->world_time.time - frame->shutter->centre->world_time.time),
        .pixel_size = (float)pixel_size(frame, lens),
    };
    if (sub_frame->before) {
        const double seconds =
            sub_frame->after->world_time.time - sub_frame->before->world_time.time;
        uniforms.shutter_seconds = (float)(seconds * sub_frame_change_scale(sub_frame));
    }
    shader_use(shaders, particle_vert(), particle_frag((ParticleFragOptions){.has_fog = has_fog}));
    SET_UNIFORMS(shaders, &camera);
    SET_UNIFORMS(shaders, &uniforms);
    SET_UNIFORMS(shaders, &(ParticleShapeUniforms){.is_ribbon = draw->is_ribbon});
    glBindVertexArray(particles->vertex_array);
    glDrawArrays(GL_TRIANGLES, (GLint)draw->first, (GLsizei)draw->count);
}

void particles_free(ParticleBuffer *particles) {
    glDeleteVertexArrays(1, &particles->vertex_array);
    glDeleteBuffers(1, &particles->vertex_buffer);
    free(particles->vertices.items);
    *particles = (ParticleBuffer){0};
}
