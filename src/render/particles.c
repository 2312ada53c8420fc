// Uploads quads, and draws them with particle.vert and particle.frag.
#include "render/particles.h"

#include <assert.h>

#include "render/float_math.h"
#include "render/projection.h"
#include "render/vertex_layout.h"

enum { QUAD_INDEX_COUNT = 6, ATTRIBUTE_COUNT = 8 };

static_assert(sizeof(ParticleVertex) == ATTRIBUTE_COUNT * sizeof(vec4s),
              "particle.vert reads vec4s");

static void create_buffers(ParticleBuffer *buffer) {
    glGenVertexArrays(1, &buffer->vertex_array);
    glGenBuffers(1, &buffer->vertex_buffer);
    glGenBuffers(1, &buffer->index_buffer);
    glBindVertexArray(buffer->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->index_buffer);
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++)
        vertex_attributes_enable(&(VertexAttribute){i, 4, i * sizeof(vec4s)}, 1,
                                 sizeof(ParticleVertex), 0);
}

static void upload_indices(ParticleBuffer *buffer, size_t quad_count) {
    static const uint32_t corners[QUAD_INDEX_COUNT] = {0, 1, 2, 2, 1, 3};
    const size_t count = QUAD_INDEX_COUNT * quad_count;
    uint32_t *indices = rt_alloc(count, sizeof *indices);
    for (size_t i = 0; i < count; i++)
        indices[i] = (uint32_t)(i / QUAD_INDEX_COUNT * 4) + corners[i % QUAD_INDEX_COUNT];
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *indices), indices,
                 GL_STATIC_DRAW);
    free(indices);
    buffer->indexed_count = quad_count;
}

void particle_buffer_upload(ParticleBuffer *buffer, const ParticleVertex *vertices,
                            size_t quad_count) {
    if (!buffer->vertex_array)
        create_buffers(buffer);
    glBindVertexArray(buffer->vertex_array);
    if (quad_count > buffer->indexed_count)
        upload_indices(buffer, 2 * quad_count);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(4 * quad_count * sizeof *vertices), vertices,
                 GL_STREAM_DRAW);
}

static ParticleUniforms make_uniforms(const PassContext *pass, const Draw *draw) {
    const RenderFrame *frame = pass->frame;
    const SubFrame *sub_frame = pass->sub_frame;
    const Lens *lens = shutter_lens(frame->shutter, sub_frame->instant, draw->uses_frozen_camera);
    ParticleUniforms uniforms = {
        .eye = to_vec3(vec_sub(lens->to_world.origin, frame->origin)),
        .up = to_vec3(frame->is_cube_face ? (Vec3){0, 1, 0} : lens->to_world.y),
        .seconds =
            (float)(sub_frame->instant->world_time.time - frame->shutter->centre->world_time.time),
        .pixel_size = (float)lens_pixel_size(lens, frame->band_size),
    };
    if (sub_frame->before) {
        const double seconds =
            sub_frame->after->world_time.time - sub_frame->before->world_time.time;
        uniforms.shutter_seconds = (float)(seconds * sub_frame_change_scale(sub_frame));
    }
    return uniforms;
}

void particle_buffer_draw(const ParticleBuffer *buffer, const ParticlePass *particle_pass,
                          const Draw *draw) {
    assert(!draw->part);
    const PassContext *pass = particle_pass->pass;
    const FrameLighting *lighting = particle_pass->lighting;
    ShaderCache *shaders = pass->gpu->shaders;
    const ParticleVertOptions options = {
        .sky_light.has_light_grid = lighting->environment->light_grid != 0,
        .has_sun_shadows = lighting->sun_shadows != NULL,
        .has_fog = lighting_has_fog_on_sprites(lighting),
    };
    const CameraUniforms camera =
        projection_camera_uniforms(pass->frame, pass->sub_frame, draw->uses_frozen_camera);
    const ParticleUniforms uniforms = make_uniforms(pass, draw);
    shader_use(
        shaders, particle_vert(options),
        particle_frag((ParticleFragOptions){.has_own_texture = draw->particle_texture != NULL}));
    SET_UNIFORMS(shaders, &camera);
    SET_UNIFORMS(shaders, &uniforms);
    if (options.has_sun_shadows)
        sun_shadows_bind_texture(lighting->sun_shadows, shaders);
    shader_bind_texture(shaders, "light_grid", lighting->environment->light_grid);
    shader_bind_texture(shaders, "gbuffer_motion", particle_pass->gbuffer->colors[GBUFFER_MOTION]);
    texture_cache_bind_sprite(particle_pass->textures, pass->gpu, draw->particle_texture);
    glBindVertexArray(buffer->vertex_array);
    glDrawElements(GL_TRIANGLES, (GLsizei)(QUAD_INDEX_COUNT * draw->count), GL_UNSIGNED_INT,
                   (void *)(draw->first * sizeof(uint32_t[QUAD_INDEX_COUNT])));
}

void particle_buffer_free(ParticleBuffer *buffer) {
    glDeleteVertexArrays(1, &buffer->vertex_array);
    glDeleteBuffers(1, &buffer->vertex_buffer);
    glDeleteBuffers(1, &buffer->index_buffer);
    *buffer = (ParticleBuffer){0};
}
