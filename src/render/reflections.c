// Runs reflections.frag where there are glossy surfaces.
#include "render/reflections.h"

#include "render/projection.h"

// These are multiples of the subject's size.
static const double MAX_DISTANCE = 30, THICKNESS = 0.3;

IntRect reflections_find_tiles(const RenderFrame *frame, const DrawList *opaque_draws) {
    IntRect tiles = {0};
    if (frame->look->reflections <= 0)
        return tiles;
    if (frame_has_sea(frame))
        return tile_grid_bounds(frame->tiles);
    EACH (draw, *opaque_draws) {
        if (draw->material->is_glossy)
            tiles = int_rect_union(tiles, draw->bounds.tiles);
    }
    return tiles;
}

// Leaves `reflecting_pixels` bound. The depth test then passes only where there is a reflection.
static void draw_mask(const PassContext *pass, ShadingOptions shading, SceneTargets *targets) {
    ShaderCache *shaders = pass->gpu->shaders;
    scene_targets_ensure_reflecting_pixels(targets, pass->gpu);
    framebuffer_bind_depth_only(&targets->reflecting_pixels);
    glDepthMask(GL_TRUE);
    framebuffer_clear_depth(1);
    glDepthFunc(GL_ALWAYS);
    tile_region_use_shader(pass->region, shaders,
                           reflection_mask_frag((ReflectionMaskFragOptions){.brdf = shading.brdf}));
    scene_targets_bind_gbuffer_textures(targets, shaders);
    tile_region_draw(pass->region, shaders);
    glDepthFunc(GL_GEQUAL);
    glDepthMask(GL_FALSE);
    framebuffer_bind(&targets->reflecting_pixels);
}

void reflections_draw(const PassContext *pass, const FrameLighting *lighting,
                      ShadingOptions shading, SceneTargets *targets, IntRect tiles) {
    const RenderFrame *frame = pass->frame;
    const EnvironmentTextures *environment = lighting->environment;
    ShaderCache *shaders = pass->gpu->shaders;
    const ReflectionsFragOptions options = {
        .brdf = shading.brdf,
        .sky_light = shading.sky_light,
        .has_skybox = environment->skybox != 0,
        .has_fog = lighting_has_fog(lighting),
    };
    const CameraUniforms camera = projection_camera_uniforms(frame, pass->sub_frame, false);
    const ReflectionUniforms uniforms = {
        .max_distance = (float)(MAX_DISTANCE * frame->subject_size),
        .thickness = (float)(THICKNESS * frame->subject_size),
        .dither = (float)pass->sub_frame->dither,
        .sky_intensity = (float)frame->scene->environment.sky_intensity,
        .skybox_levels = (float)log2(fmax(environment->skybox_size, 1)),
    };
    framebuffer_enable_scissor(int_rect_scale(tiles, frame->tiles.tile_size));
    SET_UNIFORMS(shaders, &camera);
    draw_mask(pass, shading, targets);
    tile_region_use_shader(pass->region, shaders, reflections_frag(options));
    scene_targets_bind_gbuffer_textures(targets, shaders);
    shader_bind_texture(shaders, "opaque_copy", targets->opaque_copy.colors[0]);
    shader_bind_texture(shaders, "skybox", environment->skybox);
    shader_bind_texture(shaders, "light_grid", environment->light_grid);
    SET_UNIFORMS(shaders, &uniforms);
    gpu_enable_additive_blending();
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS); // for the skybox's small mipmaps
    tile_region_draw(pass->region, shaders);
    glDisable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_BLEND);
    framebuffer_bind(&targets->opaque_color);
}
