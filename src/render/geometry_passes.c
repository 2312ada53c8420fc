// Draws opaque meshes into the G-buffer, and blends transparent meshes and particles over them.
#include "render/geometry_passes.h"

#include "render/float_math.h"
#include "render/frame_parts.h"
#include "render/projection.h"
#include "render/staged_draws.h"

// The motion texel of a pixel with no surface. Its depth is EMPTY_DEPTH in common.glsl.
static const vec4s EMPTY_MOTION = {{0, 0, 1e30F, 0}};

// A point is a pixel wide in a picture with this shorter side, and grows with a larger picture.
static const double POINT_REFERENCE_PIXELS = 360;

// ---- Meshes

static void use_program(const MeshPass *mesh_pass, const Draw *draw) {
    ShaderCache *shaders = mesh_pass->pass->gpu->shaders;
    const RenderMaterial *material = draw->material;
    const ShaderVariant vertex = mesh_vert((MeshVertOptions){
        .mesh_instance = {.is_moving = draw->is_moving, .is_deformed = draw->part->is_deformed},
        .has_extra_uvs = material->options.has_extra_uvs,
        .has_tangents = draw->has_tangents,
        .is_points = draw->topology == TOPOLOGY_POINTS,
    });
    MaterialOptions material_options = material->options;
    material_options.has_tangents = draw->has_tangents;
    if (!mesh_pass->lighting) {
        const GbufferFragOptions options = {
            .material = material_options,
            .is_emissive = material->is_emissive,
            .writes_lobes = material->has_extra_lobes,
        };
        shader_use(shaders, vertex, gbuffer_frag(options));
        return;
    }
    SurfaceFeatures features = {0};
    surface_features_add(&features, material);
    ShadingOptions shading = lighting_options(mesh_pass->lighting, features);
    if (draw->part->is_billboard)
        shading.lighting.has_fog = lighting_has_fog_on_sprites(mesh_pass->lighting);
    const TransparentFragOptions options = {
        SHADING_OPTIONS(shading),
        .material = material_options,
        .has_transmission = material->source->transmission > 0,
    };
    shader_use(shaders, vertex, transparent_frag(options));
    lighting_bind_textures(mesh_pass->lighting, shaders, shading);
    if (options.has_transmission)
        shader_bind_texture(shaders, "opaque_copy", mesh_pass->targets->opaque_copy.colors[0]);
}

static bool stands_still(const Draw *draw) {
    return !draw->is_moving && !draw->part->is_deformed;
}

static void set_camera(const PassContext *pass, const Draw *draw) {
    CameraUniforms camera =
        projection_camera_uniforms(pass->frame, pass->sub_frame, draw->uses_frozen_camera);
    if (stands_still(draw))
        projection_limit_velocities(&camera, pass->frame, pass->sub_frame);
    SET_UNIFORMS(pass->gpu->shaders, &camera);
}

static void bind_material(const MeshPass *mesh_pass, const Draw *draw) {
    const PassContext *pass = mesh_pass->pass;
    const SceneInstant *instant = pass->sub_frame->instant;
    MaterialUniforms uniforms = material_uniforms_at(&mesh_pass->resources->materials, draw->part,
                                                     instant->world_time, draw->override);
    uniforms.point_size =
        (float)fmax(picture_shorter_side(pass->frame) / POINT_REFERENCE_PIXELS, 1);
    if (uniforms.thickness > 0) { // the material has it in the mesh's own units
        const Affine to_world = part_to_world(pass->frame, draw->part, instant);
        uniforms.thickness *= (float)affine_max_scale(&to_world);
    }
    SET_UNIFORMS(pass->gpu->shaders, &uniforms);
    if (draw->material->source->staged)
        return;
    if (draw->material->options.has_layer) {
        const LayerUniforms layers = layer_uniforms_at(draw->material->source, instant->world_time);
        SET_UNIFORMS(pass->gpu->shaders, &layers);
    }
    const TextureFilter filter = texture_filter_choose(pass->gpu, pass->frame->look->anisotropy,
                                                       pass->frame->is_supersampled);
    for (TextureSlot slot = 0; slot < TEXTURE_SLOT_COUNT; slot++) {
        if (render_material_reads_slot(draw->material, slot))
            texture_cache_bind(&mesh_pass->resources->textures, pass->gpu, draw->material->source,
                               slot, filter);
    }
}

static void bind_mesh_state(const void *user, const Draw *draw, const Draw *previous) {
    const MeshPass *mesh_pass = user;
    const bool has_lobes = draw->material->has_extra_lobes;
    if (!mesh_pass->lighting && has_lobes != (previous && previous->material->has_extra_lobes))
        framebuffer_bind(has_lobes ? &mesh_pass->targets->gbuffer_with_lobes
                                   : &mesh_pass->targets->gbuffer);
    if (draw->material->source->staged)
        staged_draw_bind(mesh_pass, draw);
    else
        use_program(mesh_pass, draw);
    if (!previous || previous->uses_frozen_camera != draw->uses_frozen_camera ||
        stands_still(previous) != stands_still(draw))
        set_camera(mesh_pass->pass, draw);
    bind_material(mesh_pass, draw);
}

static void draw_meshes(const MeshPass *mesh_pass, const Draw *draws, size_t count) {
    const PassContext *pass = mesh_pass->pass;
    const BatchSetup setup = {
        .shaders = pass->gpu->shaders,
        .frame = pass->frame,
        .sub_frame = pass->sub_frame,
        .origin = pass->frame->origin,
        .bind_state = bind_mesh_state,
        .user = mesh_pass,
    };
    mesh_batcher_draw(&mesh_pass->resources->batcher, &setup, draws, count);
}

static void clear_region(const PassContext *pass) {
    tile_region_use_shader(pass->region, pass->gpu->shaders, clear_frag());
    tile_region_draw(pass->region, pass->gpu->shaders);
}

// ---- The G-buffer

void gbuffer_pass_mask_all(const SceneTargets *targets) {
    framebuffer_bind_depth_only(&targets->gbuffer);
    framebuffer_clear_depth(1);
}

void gbuffer_pass_clear(const PassContext *pass, const SceneTargets *targets) {
    if (pass->region->is_whole_band) {
        framebuffer_bind(&targets->gbuffer);
        framebuffer_clear_depth(gpu_reversed_far_depth());
        return;
    }
    framebuffer_bind_depth_only(&targets->gbuffer);
    glDepthFunc(GL_ALWAYS);
    clear_region(pass);
    glDepthFunc(GL_GEQUAL);
    framebuffer_bind(&targets->gbuffer);
}

void gbuffer_pass_draw(const PassContext *pass, const SceneTargets *targets, const DrawList *draws,
                       GpuScene *resources) {
    const MeshPass mesh_pass = {.pass = pass, .targets = targets, .resources = resources};
    draw_meshes(&mesh_pass, draws->items, draws->count);
}

// ---- Transparent surfaces

void transparent_pass_begin_layer(const PassContext *pass, const Framebuffer *layer,
                                  IntRect tiles) {
    framebuffer_bind(layer);
    if (pass->sub_frame->is_first) {
        framebuffer_clear_color(LAYER_COLOR, (vec4s){0});
        framebuffer_clear_color(LAYER_MOTION, EMPTY_MOTION);
    }
    framebuffer_enable_scissor(int_rect_scale(tiles, pass->frame->tiles.tile_size));
    if (!pass->sub_frame->is_first) {
        glDisable(GL_DEPTH_TEST);
        clear_region(pass);
        glEnable(GL_DEPTH_TEST);
    }
}

// A ghost is a body that an override has made transparent. Returns that override, or NULL.
static const MaterialOverride *ghost_of(const Draw *draw) {
    return draw->override && draw->override->transparency > 0 ? draw->override : NULL;
}

// With this, a ghost shows only its nearest surfaces, and not its own insides.
static void draw_depth_prepass(const MeshPass *mesh_pass, const Draw *draws, size_t count) {
    DrawList occluders = {0};
    for (size_t i = 0; i < count; i++) {
        if (!material_is_transparent(draws[i].material->source))
            PUSH(occluders, draws[i]);
    }
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_TRUE);
    draw_meshes(mesh_pass, occluders.items, occluders.count);
    glDepthMask(GL_FALSE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    free(occluders.items);
}

// Counts the meshes at the start of a list that belong to the same ghost, or to none.
static size_t count_mesh_run(const Draw *draws, size_t count) {
    size_t length = 1;
    while (length < count && draws[length].part && ghost_of(&draws[length]) == ghost_of(draws))
        length++;
    return length;
}

void transparent_pass_draw(const PassContext *pass, const SceneTargets *targets,
                           const DrawList *draws, GpuScene *resources,
                           const ParticleBuffer *particles, const FrameLighting *lighting) {
    const MeshPass mesh_pass = {
        .pass = pass, .targets = targets, .resources = resources, .lighting = lighting};
    const ParticlePass particle_pass = {.pass = pass,
                                        .lighting = lighting,
                                        .textures = &resources->textures,
                                        .gbuffer = &targets->gbuffer};
    // Motion is not blended: the nearest surface, which is drawn last, sets it.
    glEnablei(GL_BLEND, LAYER_COLOR);
    const GLenum color_factor = pass->frame->mode == RENDER_SKY_MATTE ? GL_ZERO : GL_ONE;
    glBlendFuncSeparate(color_factor, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    size_t index = 0;
    while (index < draws->count) {
        const Draw *draw = &draws->items[index];
        if (!draw->part) {
            particle_buffer_draw(particles, &particle_pass, draw);
            index++;
            continue;
        }
        const size_t run_length = count_mesh_run(draw, draws->count - index);
        if (ghost_of(draw))
            draw_depth_prepass(&mesh_pass, draw, run_length);
        draw_meshes(&mesh_pass, draw, run_length);
        index += run_length;
    }
    glDisable(GL_BLEND);
}
