// Draws only the depth of meshes, with holes where their textures cut them out.
#include "render/shadow_casters.h"

// What bind_caster_state needs.
typedef struct {
    const CasterPass *pass;
    SampleTime world_time;
} CasterState;

static void bind_caster_state(const void *user, const Draw *draw, const Draw *previous) {
    (void)previous;
    const CasterState *state = user;
    Gpu *gpu = state->pass->gpu;
    GpuScene *resources = state->pass->resources;
    const bool has_alpha_test = render_material_has_cutout_map(draw->material);
    shader_use(gpu->shaders,
               mesh_vert((MeshVertOptions){.mesh_instance.is_deformed = draw->part->is_deformed,
                                           .is_depth_only = true}),
               shadow_caster_frag((ShadowCasterFragOptions){.has_alpha_test = has_alpha_test}));
    if (!has_alpha_test)
        return;
    const MaterialUniforms material =
        material_uniforms_at(&resources->materials, draw->part, state->world_time, NULL);
    SET_UNIFORMS(gpu->shaders, &material);
    texture_cache_bind(&resources->textures, gpu, draw->material->source, TEXTURE_BASE_COLOR,
                       TEXTURE_FILTER_SUPERSAMPLED);
}

void shadow_casters_draw(const CasterPass *pass, const CasterProjection *projection,
                         const DrawList *casters) {
    if (!casters->count)
        return;
    SET_UNIFORMS(pass->gpu->shaders, &(CameraUniforms){.to_clip = projection->to_clip});
    view_bind_target(projection->view);
    gpu_use_standard_depth();
    glEnable(GL_DEPTH_TEST);
    const BatchSetup setup = {
        .shaders = pass->gpu->shaders,
        .frame = pass->frame,
        .sub_frame = &(SubFrame){.instant = projection->instant},
        .origin = projection->origin,
        .bind_state = bind_caster_state,
        .user = &(CasterState){.pass = pass, .world_time = projection->instant->world_time},
    };
    mesh_batcher_draw(&pass->resources->batcher, &setup, casters->items, casters->count);
    glDisable(GL_DEPTH_TEST);
}

void shadow_map_clear(const RenderView *view) {
    view_bind_target(view);
    framebuffer_enable_scissor(view->viewport);
    framebuffer_clear_depth(1);
    glDisable(GL_SCISSOR_TEST);
}
