// Draws each decal's box with decal.frag, and each fog volume's with fog_volume.frag.
#include "render/decals.h"

#include "render/float_math.h"
#include "render/frame_parts.h"
#include "render/projection.h"
#include "scene/appearance_playback.h"

enum { DECAL_ATTACHMENT_COUNT = 2 };

// What bind_decal_state needs.
typedef struct {
    const PassContext *pass;
    GpuScene *resources;
    const Framebuffer *gbuffer;
} DecalPass;

// A decal faces +Y, and its picture lies as on a plane.
static DecalUniforms make_uniforms(const DecalPass *decal_pass, const Draw *draw) {
    const RenderFrame *frame = decal_pass->pass->frame;
    const SceneInstant *instant = decal_pass->pass->sub_frame->instant;
    const MeshPart *part = draw->part;
    const Box box = scene_part_primitive(frame->scene, part)->bounds;
    const Vec3 size = box_size(box);
    const Affine box_to_part = {
        .x = {size.x, 0, 0}, .y = {0, 0, size.z}, .z = {0, size.y, 0}, .origin = box.min};
    const Affine to_world = part_to_world(frame, part, instant);
    Affine box_to_frame = affine_mul(&to_world, &box_to_part);
    box_to_frame.origin = vec_sub(box_to_frame.origin, frame->origin);
    const Affine to_box = rt_affine_inverse(&box_to_frame);
    const MaterialUniforms material = material_uniforms_at(&decal_pass->resources->materials, part,
                                                           instant->world_time, draw->override);
    return (DecalUniforms){
        .to_box = to_mat4(&to_box),
        .color = to_vec4(part_appearance_at(frame->scene, part, instant->world_time).base_color,
                         part->material.opacity * material.override_opacity),
        .normal = to_vec3(vec_normalize(to_world.y)),
        .glow = material.glow,
        .uv_scale = material.uv_scale,
        .uv_offset = material.uv_offset,
        .is_unlit = material.is_unlit,
    };
}

// No two decals share a material, so this is called for each.
static void bind_decal_state(const void *user, const Draw *draw, const Draw *previous) {
    (void)previous;
    const DecalPass *decal_pass = user;
    const PassContext *pass = decal_pass->pass;
    ShaderCache *shaders = pass->gpu->shaders;
    const CameraUniforms camera =
        projection_camera_uniforms(pass->frame, pass->sub_frame, draw->uses_frozen_camera);
    const DecalUniforms uniforms = make_uniforms(decal_pass, draw);
    const bool is_fog = draw->part->fog_distance > 0;
    shader_use(shaders, mesh_vert((MeshVertOptions){.is_depth_only = true}),
               is_fog ? fog_volume_frag() : decal_frag());
    SET_UNIFORMS(shaders, &camera);
    shader_bind_texture(shaders, "gbuffer_surface", decal_pass->gbuffer->colors[GBUFFER_SURFACE]);
    shader_bind_texture(shaders, "gbuffer_motion", decal_pass->gbuffer->colors[GBUFFER_MOTION]);
    if (is_fog) {
        SET_UNIFORMS(shaders, &(FogVolumeUniforms){.to_box = uniforms.to_box,
                                                   .color = uniforms.color,
                                                   .inverse_distance =
                                                       (float)(1 / draw->part->fog_distance)});
        return;
    }
    SET_UNIFORMS(shaders, &uniforms);
    texture_cache_bind(&decal_pass->resources->textures, pass->gpu, &draw->part->material,
                       TEXTURE_BASE_COLOR,
                       texture_filter_choose(pass->gpu, pass->frame->look->anisotropy,
                                             pass->frame->is_supersampled));
}

const Framebuffer *decals_draw(Framebuffer *buffer, const PassContext *pass, const DrawList *draws,
                               GpuScene *resources, const Framebuffer *gbuffer) {
    const FramebufferDesc desc = {
        .name = "the decals",
        .size = gbuffer->desc.size,
        .color_format = GL_RGBA32F,
        .color_count = DECAL_ATTACHMENT_COUNT,
    };
    if (!draws->count || !framebuffer_ensure(buffer, pass->gpu, desc))
        return NULL;
    framebuffer_bind(buffer);
    for (int attachment = 0; attachment < DECAL_ATTACHMENT_COUNT; attachment++)
        framebuffer_clear_color(attachment, (vec4s){0});
    const BatchSetup setup = {
        .shaders = pass->gpu->shaders,
        .frame = pass->frame,
        .sub_frame = pass->sub_frame,
        .origin = pass->frame->origin,
        .bind_state = bind_decal_state,
        .user = &(DecalPass){.pass = pass, .resources = resources, .gbuffer = gbuffer},
    };
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    mesh_batcher_draw(&resources->batcher, &setup, draws->items, draws->count);
    glDisable(GL_BLEND);
    return buffer;
}
