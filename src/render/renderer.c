// Owns the passes, and runs them in order. Only this file knows which pass feeds which.
#include "render/renderer.h"

#include <assert.h>

#include "render/accumulator.h"
#include "render/backdrop.h"
#include "render/compositor.h"
#include "render/decals.h"
#include "render/deferred_lighting.h"
#include "render/geometry_passes.h"
#include "render/lamp_haze.h"
#include "render/motion_blur.h"
#include "render/occlusion_culling.h"
#include "render/particle_draws.h"
#include "render/post_process.h"
#include "render/reflections.h"
#include "render/terrain_mesh.h"

struct Renderer {
    Gpu gpu;
    GpuScene resources;

    // The band that is being drawn.
    RenderFrame frame;
    RenderView camera_view;
    FrameLighting lighting;
    bool is_composited; // it is one of several

    // The round that is being drawn.
    TileRegion region;
    DrawLists round_draws;
    IntRect transparent_tiles;  // the bounds of its transparent draws
    IntRect glossy_tiles;       // where it may have reflections
    bool reads_opaque_color;    // some of its transparent draws do
    bool has_transparent_layer; // its latest sub-frame used that layer

    // The passes' own state.
    SceneTargets targets;
    SunShadows sun_shadows[MAX_SPLIT_VIEWS]; // each view keeps its static maps between frames
    LocalLights local_lights;
    LampShadows lamp_shadows;
    LampHaze lamp_haze;
    TerrainMesh terrain;
    Framebuffer decals;
    ParticleBuffer particles;
    DeferredLighting deferred_lighting;
    BlurTiles opaque_blur_tiles, transparent_blur_tiles;
    OcclusionCuller occlusion_culler;
    Accumulator accumulator;
    Compositor compositor;
    PostProcess post_process;
};

Renderer *renderer_create(const Scene *scene, Report *warnings) {
    Renderer *renderer = rt_alloc(1, sizeof *renderer);
    gpu_init(&renderer->gpu);
    gpu_scene_init(&renderer->resources, &renderer->gpu, scene, warnings);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer)
        return;
    post_process_free(&renderer->post_process);
    compositor_free(&renderer->compositor);
    accumulator_free(&renderer->accumulator);
    occlusion_culler_free(&renderer->occlusion_culler);
    blur_tiles_free(&renderer->transparent_blur_tiles);
    blur_tiles_free(&renderer->opaque_blur_tiles);
    deferred_lighting_free(&renderer->deferred_lighting);
    particle_buffer_free(&renderer->particles);
    framebuffer_free(&renderer->decals);
    terrain_mesh_free(&renderer->terrain);
    lamp_haze_free(&renderer->lamp_haze);
    lamp_shadows_free(&renderer->lamp_shadows);
    local_lights_free(&renderer->local_lights);
    for (int view = 0; view < MAX_SPLIT_VIEWS; view++)
        sun_shadows_free(&renderer->sun_shadows[view]);
    scene_targets_free(&renderer->targets);
    draw_lists_free(&renderer->round_draws);
    tile_region_free(&renderer->region);
    draw_lists_free(&renderer->camera_view.draws);
    gpu_scene_free(&renderer->resources);
    gpu_free(&renderer->gpu);
    free(renderer);
}

bool renderer_check_driver(Renderer *renderer, ImageSize picture_size, Report *report) {
    Gpu *gpu = &renderer->gpu;
    const int tile_size = tile_size_for_picture(picture_size);
    gpu_check_size(gpu, "the picture", picture_size, gpu->limits.framebuffer_size);
    gpu_check_size(gpu, "a tile's point sprite", (ImageSize){tile_size, tile_size},
                   gpu->limits.point_size);
    return gpu_check(gpu, picture_size, report);
}

void renderer_forget_shot(Renderer *renderer) {
    lut_textures_free(&renderer->post_process.lut);
}

// ---- Bands and rounds

// Returns NULL if the sun casts no shadows in this frame.
static SunShadows *current_sun_shadows(Renderer *renderer) {
    const RenderFrame *frame = &renderer->frame;
    return frame_has_sun_shadows(frame) ? &renderer->sun_shadows[frame->split_view_index] : NULL;
}

static void ensure_band_targets(Renderer *renderer) {
    const RenderFrame *frame = &renderer->frame;
    Gpu *gpu = &renderer->gpu;
    scene_targets_ensure(&renderer->targets, gpu, frame->band_size);
    blur_tiles_ensure(&renderer->opaque_blur_tiles, gpu, frame->tiles);
}

static void cull_camera_view(Renderer *renderer) {
    const RenderFrame *frame = &renderer->frame;
    RenderView *view = &renderer->camera_view;
    view->contents = VIEW_VISIBLE_PARTS;
    frustum_init_from_camera(&view->frustum, frame);
    view->lod_error_pixels = frame->lod_error_pixels;
    view->target = &renderer->targets.gbuffer;
    view->viewport = int_rect_of_size(frame->band_size);
    view_cull(view, frame, &renderer->resources);
    local_lights_cull(&renderer->local_lights, frame, &view->frustum,
                      daylight_luminance(&frame->scene->environment,
                                         &renderer->resources.environment.sky_lighting));
    particles_add_to_view(&renderer->particles, view, frame, &renderer->local_lights);
    draw_lists_sort(&view->draws);
    terrain_mesh_cull(&renderer->terrain, frame, &view->frustum);
}

static CasterPass caster_pass(Renderer *renderer) {
    return (CasterPass){
        .gpu = &renderer->gpu, .frame = &renderer->frame, .resources = &renderer->resources};
}

static void prepare_lighting(Renderer *renderer) {
    const RenderFrame *frame = &renderer->frame;
    Gpu *gpu = &renderer->gpu;
    const CasterPass casters = caster_pass(renderer);
    SunShadows *sun_shadows = current_sun_shadows(renderer);
    if (sun_shadows)
        sun_shadows_begin_frame(sun_shadows, gpu, frame, &renderer->resources);
    lamp_shadows_begin_frame(&renderer->lamp_shadows, &casters, &renderer->local_lights);
    renderer->lighting = (FrameLighting){
        .environment = &renderer->resources.environment,
        .sun_shadows = sun_shadows,
        .local_lights = &renderer->local_lights,
        .lamp_shadows = &renderer->lamp_shadows,
    };
    lighting_begin_frame(&renderer->lighting, gpu->shaders, frame);
    deferred_lighting_begin_frame(&renderer->deferred_lighting, frame, &renderer->lighting,
                                  &renderer->camera_view.draws.opaque);
    if (renderer->deferred_lighting.shading.brdf.has_extra_lobes)
        scene_targets_ensure_lobes(&renderer->targets, gpu);
    lamp_haze_begin_band(&renderer->lamp_haze, gpu, frame, &renderer->lighting);
}

static bool reads_opaque_color(const DrawList *transparent) {
    EACH (draw, *transparent) {
        if (draw->part && (draw->part->material.transmission > 0 || draw->part->material.staged))
            return true;
    }
    return false;
}

// `plans` is NULL for the whole band.
static void select_region(Renderer *renderer, const TilePlan *plans) {
    const RenderFrame *frame = &renderer->frame;
    Gpu *gpu = &renderer->gpu;
    TileRegion *region = &renderer->region;
    tile_region_set(region, frame, plans);
    tile_region_filter_draws(region, plans, &renderer->camera_view.draws, &renderer->round_draws);
    local_lights_assign_to_tiles(&renderer->local_lights, gpu->shaders, frame, plans);
    const DrawList *transparent = &renderer->round_draws.transparent;
    renderer->transparent_tiles =
        int_rect_intersection(draw_list_tile_bounds(transparent), region->tile_bounds);
    renderer->glossy_tiles = int_rect_intersection(
        reflections_find_tiles(frame, &renderer->round_draws.opaque), region->tile_bounds);
    renderer->reads_opaque_color = reads_opaque_color(transparent);
    if (transparent->count) {
        scene_targets_ensure_transparent_layer(&renderer->targets, gpu);
        blur_tiles_ensure(&renderer->transparent_blur_tiles, gpu, frame->tiles);
        blur_tiles_clear(&renderer->transparent_blur_tiles);
    }
    if (!region->is_whole_band)
        gbuffer_pass_mask_all(&renderer->targets);
}

bool renderer_begin_band(Renderer *renderer, const RenderFrame *frame, Report *report) {
    assert(frame->split_view_index < MAX_SPLIT_VIEWS);
    renderer->frame = *frame;
    renderer->is_composited = false;
    mesh_cache_begin_frame(renderer->resources.meshes, &renderer->frame);
    environment_textures_begin_frame(&renderer->resources.environment, frame);
    ensure_band_targets(renderer);
    cull_camera_view(renderer);
    prepare_lighting(renderer);
    select_region(renderer, NULL);
    accumulator_begin_band(&renderer->accumulator, &renderer->gpu, frame);
    return renderer_check_driver(renderer, frame->output->picture_size, report);
}

void renderer_measure_first_sub_frame(Renderer *renderer, TileStats *stats) {
    const BlurTiles *transparent_tiles =
        renderer->has_transparent_layer ? &renderer->transparent_blur_tiles : NULL;
    motion_blur_read_stats(&renderer->opaque_blur_tiles, transparent_tiles, renderer->frame.tiles,
                           stats);
    occlusion_culler_run(&renderer->occlusion_culler, &renderer->gpu, &renderer->frame,
                         &renderer->targets.gbuffer, stats, &renderer->camera_view.draws);
}

void renderer_begin_round(Renderer *renderer, const TilePlan *plans) {
    select_region(renderer, plans);
    accumulator_begin_round(&renderer->accumulator, &renderer->gpu, &renderer->frame);
}

void renderer_end_round(Renderer *renderer, TileMeasures *measures) {
    accumulator_end_round(&renderer->accumulator, &renderer->gpu, &renderer->frame,
                          &renderer->region, measures);
}

// ---- Sub-frames

static void update_lights(Renderer *renderer, const PassContext *pass) {
    SunShadows *sun_shadows = current_sun_shadows(renderer);
    if (sun_shadows)
        sun_shadows_update(sun_shadows, pass->gpu, pass->frame, pass->sub_frame,
                           &renderer->resources);
    const CasterPass casters = caster_pass(renderer);
    lamp_shadows_update(&renderer->lamp_shadows, &casters, &renderer->local_lights,
                        pass->sub_frame);
    local_lights_update(&renderer->local_lights, pass->frame, pass->sub_frame);
}

static void scissor_to_region(const PassContext *pass) {
    if (pass->region->is_whole_band)
        glDisable(GL_SCISSOR_TEST);
    else
        framebuffer_enable_scissor(
            int_rect_scale(pass->region->tile_bounds, pass->frame->tiles.tile_size));
}

static void draw_gbuffer(Renderer *renderer, const PassContext *pass) {
    const DefaultStage *stage = pass->frame->stage;
    gbuffer_pass_clear(pass, &renderer->targets);
    if (stage && stage->terrain)
        terrain_mesh_draw(&renderer->terrain, pass);
    else if (stage)
        ground_draw(pass);
    gbuffer_pass_draw(pass, &renderer->targets, &renderer->round_draws.opaque,
                      &renderer->resources);
}

// Leaves the opaque colour bound.
static void draw_opaque_layer(Renderer *renderer, const PassContext *pass) {
    SceneTargets *targets = &renderer->targets;
    const FrameLighting *lighting = &renderer->lighting;
    fog_set_uniforms(&lighting->fog, pass->gpu->shaders, pass->frame);
    sky_draw(pass, lighting, &targets->opaque_layer);
    lamp_haze_add_sub_frame(&renderer->lamp_haze, pass, lighting, &targets->gbuffer);
    const Framebuffer *decals = decals_draw(&renderer->decals, pass, &renderer->round_draws.decals,
                                            &renderer->resources, &targets->gbuffer);
    deferred_lighting_draw(&renderer->deferred_lighting, pass, lighting, targets, decals);
    const ImageSize glossy_size = int_rect_size(renderer->glossy_tiles);
    if (glossy_size.width > 0 && glossy_size.height > 0) {
        scene_targets_copy_opaque_color(targets, pass, lighting->sun_to_sky_ratio);
        reflections_draw(pass, lighting, renderer->deferred_lighting.shading, targets,
                         renderer->glossy_tiles);
        scissor_to_region(pass);
    }
}

// Without blur, transparent surfaces go straight onto the opaque colour.
static void draw_transparent_surfaces(Renderer *renderer, const PassContext *pass) {
    SceneTargets *targets = &renderer->targets;
    const FrameLighting *lighting = &renderer->lighting;
    const Fog fog = fog_for_transparent_surfaces(pass->frame, &lighting->fog);
    fog_set_uniforms(&fog, pass->gpu->shaders, pass->frame);
    if (renderer->reads_opaque_color)
        scene_targets_copy_opaque_color(targets, pass, lighting->sun_to_sky_ratio);
    if (renderer->has_transparent_layer)
        transparent_pass_begin_layer(pass, &targets->transparent_layer,
                                     renderer->transparent_tiles);
    if (pass->frame->mode != RENDER_DEPTH)
        transparent_pass_draw(pass, targets, &renderer->round_draws.transparent,
                              &renderer->resources, &renderer->particles, lighting);
}

static void draw_layers(Renderer *renderer, const PassContext *pass) {
    scissor_to_region(pass);
    gpu_use_reversed_depth();
    glEnable(GL_DEPTH_TEST);
    draw_gbuffer(renderer, pass);
    glDepthMask(GL_FALSE);
    draw_opaque_layer(renderer, pass);
    draw_transparent_surfaces(renderer, pass);
    glDepthMask(GL_TRUE);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
}

static void accumulate_layers(Renderer *renderer, const PassContext *pass) {
    const BlurLayer opaque = {
        .pixels = &renderer->targets.opaque_layer,
        .tiles = &renderer->opaque_blur_tiles,
        .tile_bounds = renderer->region.tile_bounds,
    };
    const BlurLayer transparent = {
        .pixels = &renderer->targets.transparent_layer,
        .tiles = &renderer->transparent_blur_tiles,
        .tile_bounds = renderer->transparent_tiles,
    };
    // The first sub-frame is summarised even without blur, for renderer_measure_first_sub_frame.
    if (pass->sub_frame->blur || pass->sub_frame->is_first)
        motion_blur_summarise(pass, &opaque);
    if (renderer->has_transparent_layer)
        motion_blur_summarise(pass, &transparent);
    if (pass->sub_frame->blur)
        motion_blur_add(pass, &opaque, renderer->has_transparent_layer ? &transparent : NULL,
                        renderer->lighting.sun_to_sky_ratio,
                        accumulator_target(&renderer->accumulator));
    else
        accumulator_add(&renderer->accumulator, pass, opaque.pixels->colors[LAYER_COLOR]);
}

void renderer_add_sub_frame(Renderer *renderer, const SubFrame *sub_frame) {
    assert(!sub_frame->is_first || renderer->region.is_whole_band);
    const PassContext pass = {
        .gpu = &renderer->gpu,
        .frame = &renderer->frame,
        .sub_frame = sub_frame,
        .region = &renderer->region,
    };
    renderer->has_transparent_layer = sub_frame->blur && renderer->round_draws.transparent.count;
    update_lights(renderer, &pass);
    draw_layers(renderer, &pass);
    accumulate_layers(renderer, &pass);
}

void renderer_end_band(Renderer *renderer) {
    const SubFrame sub_frame = centre_sub_frame(&renderer->frame);
    const ParticlePass particle_pass = {
        .pass = &(
            PassContext){.gpu = &renderer->gpu, .frame = &renderer->frame, .sub_frame = &sub_frame},
        .lighting = &renderer->lighting,
        .textures = &renderer->resources.textures,
        .gbuffer = &renderer->targets.gbuffer,
    };
    lamp_haze_add_to_band(&renderer->lamp_haze, &renderer->gpu, &renderer->accumulator.sum);
    if (renderer->frame.mode == RENDER_COLOR)
        particles_add_weather_to_band(&renderer->particles, &particle_pass,
                                      &renderer->accumulator.sum);
}

// ---- The whole picture

void renderer_composite_band(Renderer *renderer, const Band *band) {
    compositor_add_band(&renderer->compositor, &renderer->gpu, &renderer->frame, band,
                        &renderer->accumulator.sum);
    renderer->is_composited = true;
}

bool renderer_finish_picture(Renderer *renderer, Report *report) {
    const RenderFrame *frame = &renderer->frame;
    const Framebuffer *light =
        renderer->is_composited ? &renderer->compositor.picture : &renderer->accumulator.sum;
    if (frame->mode == RENDER_SKY_MATTE)
        post_process_store_sky_matte(&renderer->post_process, &renderer->gpu, light);
    else
        post_process_draw(&renderer->post_process, &renderer->gpu, frame, light,
                          renderer->resources.environment.tone_table);
    return gpu_check(&renderer->gpu, frame->output->picture_size, report);
}
