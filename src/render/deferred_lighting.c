// Chooses the cheapest variant of the lighting shader that a frame allows, and runs it.
#include "render/deferred_lighting.h"

#include "render/float_math.h"
#include "render/projection.h"

// A shadow within this fraction of the subject's size from its centre is taken to be the subject's.
static const double SUBJECT_SHADOW_RADIUS = 0.5;
// Sub-frames spread their lookups of ambient occlusion over this many texels, to smooth them.
static const double OCCLUSION_JITTER_TEXELS = 1.5;

void deferred_lighting_begin_frame(DeferredLighting *deferred, const RenderFrame *frame,
                                   const FrameLighting *lighting, const DrawList *opaque_draws) {
    SurfaceFeatures features = {.is_lit = frame->stage != NULL,
                                .has_specular = frame_has_sea(frame)};
    deferred->has_frozen_camera = frame->shutter->body_flags[LEVEL_BODY].uses_frozen_camera;
    EACH (draw, *opaque_draws) {
        surface_features_add(&features, draw->material);
        deferred->has_frozen_camera |= draw->uses_frozen_camera;
    }
    deferred->shading = lighting_options(lighting, features);
    deferred->has_ambient_occlusion = features.is_lit && frame->look->ambient_occlusion > 0;
}

static void add_occlusion_lookup(DeferredLightingUniforms *uniforms,
                                 const AmbientOcclusion *occlusion, const SubFrame *sub_frame) {
    const double texel_pixels = occlusion->pixels_per_texel;
    const ImageSize size = occlusion->result.desc.size;
    uniforms->pixel_to_occlusion_uv =
        to_vec2(1 / (texel_pixels * size.width), 1 / (texel_pixels * size.height));
    uniforms->lens_point = to_vec2(sub_frame->lens_point[0], sub_frame->lens_point[1]);
    uniforms->time_from_centre = (float)(sub_frame->instant->shutter_time / 2);
    uniforms->occlusion_jitter_pixels =
        (float)((sub_frame->dither - 0.5) * texel_pixels * OCCLUSION_JITTER_TEXELS);
}

static void set_uniforms(const DeferredLighting *deferred, const PassContext *pass,
                         const FrameLighting *lighting) {
    const RenderFrame *frame = pass->frame;
    const SubFrame *sub_frame = pass->sub_frame;
    const CameraUniforms camera = projection_camera_uniforms(frame, sub_frame, false);
    const CameraUniforms frozen_camera = projection_camera_uniforms(frame, sub_frame, true);
    // The subject is taken to keep up with the camera.
    const Vec3 camera_travel = vec_sub(sub_frame->instant->lens.to_world.origin, frame->origin);
    const Vec3 subject = vec_add(vec_sub(frame->subject_position, frame->origin), camera_travel);
    const double subject_radius = SUBJECT_SHADOW_RADIUS * frame->subject_size;
    DeferredLightingUniforms uniforms = {
        .frozen_pixel_to_ray_origin = frozen_camera.pixel_to_ray_origin,
        .frozen_pixel_to_ray_step = frozen_camera.pixel_to_ray_step,
        .subject_position = to_vec3(subject),
        .inverse_subject_radius_squared = (float)(1 / (subject_radius * subject_radius)),
        .sun_to_sky_ratio = lighting->sun_to_sky_ratio,
        .unblurred_shadow_strength = sub_frame->blur ? 1 : 0,
        .skips_shading = !render_mode_has_color(frame->mode),
        .depth_factor = frame->mode == RENDER_DEPTH ? 1 : 0,
    };
    if (deferred->has_ambient_occlusion)
        add_occlusion_lookup(&uniforms, &deferred->occlusion, sub_frame);
    SET_UNIFORMS(pass->gpu->shaders, &camera);
    SET_UNIFORMS(pass->gpu->shaders, &uniforms);
}

void deferred_lighting_draw(DeferredLighting *deferred, const PassContext *pass,
                            const FrameLighting *lighting, const SceneTargets *targets,
                            const Framebuffer *decals) {
    ShaderCache *shaders = pass->gpu->shaders;
    const DeferredLightingFragOptions options = {
        SHADING_OPTIONS(deferred->shading),
        .has_ambient_occlusion = deferred->has_ambient_occlusion,
        .has_frozen_camera = deferred->has_frozen_camera,
        .has_decals = decals != NULL,
    };
    if (deferred->has_ambient_occlusion && pass->sub_frame->is_first)
        ambient_occlusion_draw(&deferred->occlusion, pass, &targets->gbuffer);
    framebuffer_bind(&targets->opaque_color);
    tile_region_use_shader(pass->region, shaders, deferred_lighting_frag(options));
    scene_targets_bind_gbuffer_textures(targets, shaders);
    if (decals) {
        shader_bind_texture(shaders, "decal_color", decals->colors[0]);
        shader_bind_texture(shaders, "decal_emissive", decals->colors[1]);
    }
    shader_bind_texture(shaders, "ambient_occlusion", deferred->occlusion.result.colors[0]);
    lighting_bind_textures(lighting, shaders, deferred->shading);
    set_uniforms(deferred, pass, lighting);
    // The region is drawn at the far plane, so this test passes wherever a surface is nearer.
    glDepthFunc(GL_LESS);
    tile_region_draw(pass->region, shaders);
    glDepthFunc(GL_GEQUAL);
}

void deferred_lighting_free(DeferredLighting *deferred) {
    ambient_occlusion_free(&deferred->occlusion);
}
