// Places the shadow cascades, and keeps their maps up to date with as little drawing as possible.
#include "render/sun_shadows.h"

#include <cglm/cam.h>
#include <cglm/struct/mat4.h>
#include <string.h>

#include "render/float_math.h"
#include "render/frame_parts.h"
#include "render/shadow_casters.h"

// These radii are multiples of the subject's size. Beyond the last one, depth would be too coarse
// for a tiny subject.
static const double FIRST_CASCADE_RADIUS = 4;
static const double MIN_LAST_CASCADE_RADIUS = 170;
static const double MAX_LAST_CASCADE_RADIUS = 4000;
// The last cascade grows to cover a level up to this size.
static const double MAX_COVERED_LEVEL_METRES = 340;
// The depth that the maps span, in radii of the last cascade. Casters beyond are clamped to its
// ends.
static const double DEPTH_RANGE_IN_RADII = 12;

// The rest are fractions of a cascade's own radius.
// Its centre is this far ahead of the camera, unless the subject would then be farther beyond it
// than the next fraction, or for the last cascade than this one.
static const double CENTRE_AHEAD = 0.65;
static const double MAX_SUBJECT_BEYOND_CENTRE = 0.3;
// It moves in steps of this size. They are whole texels, so that edges do not shimmer.
static const double SNAP_STEP = 0.25;
// The next cascade takes over between these two.
static const double BLEND_START = 0.84;
static const double BLEND_END = 0.96;
// What lies this far inside the start of the blend is not needed in the next cascade.
static const double BLEND_MARGIN = 0.03;

// For motion that curves between two shutter samples.
static const double SLACK_TILES = 0.1;
// The radius of the jitter at a softness of 1, in a map of the reference size.
static const double SOFTNESS_TEXELS = 1.3;
enum { REFERENCE_MAP_SIZE = 1024 };

// What is needed while the maps are drawn.
typedef struct {
    SunShadows *shadows;
    Gpu *gpu;
    const RenderFrame *frame;
    GpuScene *resources;
} ShadowPass;

static int map_size(const SunShadows *shadows) {
    return shadows->live_atlas.desc.size.height / 2;
}

static double depth_range(const SunShadows *shadows) {
    return DEPTH_RANGE_IN_RADII * shadows->cascades[CASCADE_COUNT - 1].radius;
}

// ---- Placing the cascades

// An orthographic lens that looks along the sunlight. It has no near plane, since depth is clamped.
static Lens cascade_lens(const ShadowCascade *cascade, const Affine *sun_to_world) {
    Lens lens = {
        .to_world = *sun_to_world,
        .scale_x = 1 / cascade->radius,
        .scale_y = 1 / cascade->radius,
        .w_offset = 1,
        .near_plane = -INFINITY,
    };
    lens.to_world.origin = cascade->centre;
    lens.to_eye = rt_affine_inverse(&lens.to_world);
    return lens;
}

static void set_cascade_view(SunShadows *shadows, int index, const Affine *sun_to_world) {
    const int size = map_size(shadows);
    const int tile_size = size / CASCADE_TILES_PER_SIDE;
    RenderView *view = &shadows->cascades[index].view;
    view->frustum = (SweptFrustum){
        .lenses = {cascade_lens(&shadows->cascades[index], sun_to_world)},
        .size = {size, size},
        .tile_size = tile_size,
        .slack_pixels = SLACK_TILES * tile_size,
    };
    view->lod_error_pixels = 1;
    const TileGrid atlas = {.tile_size = size, .columns = 2, .rows = 2};
    view->viewport = int_rect_scale(tile_rect(atlas, index), size);
}

static double last_cascade_radius(const RenderFrame *frame) {
    const double level_size = vec_length(box_size(frame->scene->bodies.items[LEVEL_BODY].bounds));
    const double radius = fmax(MIN_LAST_CASCADE_RADIUS * frame->subject_size,
                               fmin(level_size, MAX_COVERED_LEVEL_METRES));
    return fmin(radius, MAX_LAST_CASCADE_RADIUS * frame->subject_size);
}

static void place_cascades(SunShadows *shadows, const RenderFrame *frame) {
    const Quat sun_rotation = rt_quat_look_along(vec_scale(frame->scene->environment.to_sun, -1));
    const Affine sun_to_world = rt_affine_compose((Vec3){0}, sun_rotation, UNIT_SCALE);
    shadows->to_sun_space = rt_affine_inverse(&sun_to_world);
    const Affine *camera_to_world = &frame->shutter->centre->lens.to_world;
    const double first_radius = FIRST_CASCADE_RADIUS * frame->subject_size;
    const double last_radius = last_cascade_radius(frame);
    for (int i = 0; i < CASCADE_COUNT; i++) {
        const double radius =
            first_radius * pow(last_radius / first_radius, i / (CASCADE_COUNT - 1.0));
        const double subject_beyond =
            i + 1 < CASCADE_COUNT ? MAX_SUBJECT_BEYOND_CENTRE : CENTRE_AHEAD;
        const double ahead =
            frame->is_cube_face
                ? 0
                : fmax(CENTRE_AHEAD * radius, frame->subject_depth - subject_beyond * radius);
        const Vec3 centre = affine_transform_vector(
            &shadows->to_sun_space, affine_transform_point(camera_to_world, (Vec3){0, 0, -ahead}));
        const double step = SNAP_STEP * radius;
        const Vec3 snapped = {round(centre.x / step) * step, round(centre.y / step) * step,
                              round(centre.z / last_radius) * last_radius};
        shadows->cascades[i].radius = radius;
        shadows->cascades[i].centre = affine_transform_vector(&sun_to_world, snapped);
        set_cascade_view(shadows, i, &sun_to_world);
    }
}

// ---- Drawing casters

// Draws into the target of the cascade's view.
static void draw_casters(const ShadowPass *pass, const ShadowCascade *cascade,
                         const DrawList *casters, const SceneInstant *instant) {
    const float radius = (float)cascade->radius;
    const float half_depth = (float)(depth_range(pass->shadows) / 2);
    mat4s projection;
    glm_ortho(-radius, radius, -radius, radius, -half_depth, half_depth, projection.raw);
    const CasterProjection caster_projection = {
        .view = &cascade->view,
        .instant = instant,
        .origin = cascade->centre,
        .to_clip = glms_mat4_mul(projection, to_mat4(&pass->shadows->to_sun_space)),
    };
    glEnable(GL_DEPTH_CLAMP);
    shadow_casters_draw(&(CasterPass){pass->gpu, pass->frame, pass->resources}, &caster_projection,
                        casters);
    glDisable(GL_DEPTH_CLAMP);
}

// Points the cascade's view at an atlas, and returns the casters of one kind that it sees.
static DrawList *cull_casters(const ShadowPass *pass, ShadowCascade *cascade, ViewContents contents,
                              const Framebuffer *atlas) {
    RenderView *view = &cascade->view;
    view->contents = contents;
    view->target = atlas;
    view_cull(view, pass->frame, pass->resources);
    draw_lists_sort(&view->draws);
    return &view->draws.opaque;
}

// ---- Tile masks

static uint32_t column_bits(IntRect tiles) {
    return (uint32_t)((1ULL << tiles.right) - (1ULL << tiles.left));
}

static void mask_add(CascadeTileMask *mask, IntRect tiles) {
    for (int row = tiles.bottom; row < tiles.top; row++)
        mask->rows[row] |= column_bits(tiles);
}

static bool mask_overlaps(const CascadeTileMask *mask, IntRect tiles) {
    for (int row = tiles.bottom; row < tiles.top; row++) {
        if (mask->rows[row] & column_bits(tiles))
            return true;
    }
    return false;
}

static void blit_tiles(const RenderView *view, IntRect tiles) {
    const IntRect texels = int_rect_scale(tiles, view->frustum.tile_size);
    const int left = view->viewport.left + texels.left;
    const int bottom = view->viewport.bottom + texels.bottom;
    const int right = view->viewport.left + texels.right;
    const int top = view->viewport.bottom + texels.top;
    glBlitFramebuffer(left, bottom, right, top, left, bottom, right, top, GL_DEPTH_BUFFER_BIT,
                      GL_NEAREST);
}

// Copies tiles from the static map to the live one. Equal rows, and runs within them, are merged.
static void restore_tiles(const SunShadows *shadows, const ShadowCascade *cascade,
                          const CascadeTileMask *mask) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, shadows->static_atlas.handle);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadows->live_atlas.handle);
    IntRect run = {0};
    for (run.bottom = 0; run.bottom < CASCADE_TILES_PER_SIDE; run.bottom = run.top) {
        const uint32_t bits = mask->rows[run.bottom];
        run.top = run.bottom + 1;
        while (run.top < CASCADE_TILES_PER_SIDE && mask->rows[run.top] == bits)
            run.top++;
        for (run.left = 0; run.left < CASCADE_TILES_PER_SIDE; run.left = run.right + 1) {
            run.right = run.left;
            while (run.right < CASCADE_TILES_PER_SIDE && ((bits >> run.right) & 1))
                run.right++;
            if (run.right > run.left)
                blit_tiles(&cascade->view, run);
        }
    }
}

// ---- The static maps

static uint64_t fnv1a_add(uint64_t hash, const void *data, size_t size) {
    const uint64_t prime = 0x100000001b3;
    const uint8_t *bytes = data;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * prime;
    return hash;
}

// The level is left out, since it is the same in every frame.
static uint64_t hash_static_casters(const SunShadows *shadows, const RenderFrame *frame) {
    const double range = depth_range(shadows);
    uint64_t hash = fnv1a_add(1, &range, sizeof range);
    EACH (part_index, frame->shutter->active.parts) {
        const MeshPart *part = &frame->scene->parts.items[*part_index];
        if (part->body == LEVEL_BODY || !part_casts_shadow(frame, part) ||
            !part_has_static_shadow(frame, part))
            continue;
        const Affine *to_world = &frame->shutter->centre->placements[part->body].world;
        hash = fnv1a_add(hash, part_index, sizeof *part_index);
        hash = fnv1a_add(hash, to_world, sizeof *to_world);
    }
    return hash;
}

static void update_static_map(const ShadowPass *pass, ShadowCascade *cascade,
                              uint64_t casters_hash) {
    uint64_t hash = fnv1a_add(casters_hash, &cascade->centre, sizeof cascade->centre);
    hash = fnv1a_add(hash, &cascade->radius, sizeof cascade->radius);
    if (hash == cascade->static_hash)
        return;
    cascade->static_hash = hash;
    memset(&cascade->dirty, 0xff, sizeof cascade->dirty);
    const DrawList *casters =
        cull_casters(pass, cascade, VIEW_STATIC_SHADOW_CASTERS, &pass->shadows->static_atlas);
    shadow_map_clear(&cascade->view);
    draw_casters(pass, cascade, casters, pass->frame->shutter->centre);
}

// ---- The live maps

// Drops the casters whose shadows are looked up only in the next nearer cascade.
static void drop_inner_casters(DrawList *casters, const ShadowCascade *cascade,
                               const ShadowCascade *inner) {
    const SweptFrustum *frustum = &cascade->view.frustum;
    const Vec3 centre_ndc = lens_project(frustum_centre_lens(frustum), inner->centre);
    const double half_size = frustum->size.width / 2.0;
    const double centre_x = (centre_ndc.x + 1) * half_size;
    const double centre_y = (centre_ndc.y + 1) * half_size;
    // The casters' bounds include the frustum's slack.
    const double radius =
        (BLEND_START - BLEND_MARGIN) * inner->radius / cascade->radius * half_size +
        frustum->slack_pixels;
    size_t kept_count = 0;
    EACH (caster, *casters) {
        const IntRect texels = caster->bounds.pixels;
        const double from_centre = fmax(fmax(texels.right - centre_x, centre_x - texels.left),
                                        fmax(texels.top - centre_y, centre_y - texels.bottom));
        if (from_centre >= radius)
            casters->items[kept_count++] = *caster;
    }
    casters->count = kept_count;
}

// Whether a caster changes shape, or moves by over half a texel, while the shutter is open.
static bool is_fast_caster(const ShadowPass *pass, const ShadowCascade *cascade,
                           const MeshPart *part) {
    if (mesh_cache_is_changing_shape(pass->resources->meshes, part))
        return true;
    if (!part_is_moving(pass->frame, part))
        return false;
    const SunShadows *shadows = pass->shadows;
    const ShutterSamples *shutter = pass->frame->shutter;
    const Vec3 to_ndc = {1 / cascade->radius, 1 / cascade->radius, 2 / depth_range(shadows)};
    const double half_texel = 1.0 / map_size(shadows);
    const Box bounds = mesh_cache_bounds(pass->resources->meshes, part);
    const Vec3 probes[] = {bounds.min, {bounds.max.x, bounds.max.y, bounds.min.z}};
    const Affine start = part_to_world(pass->frame, part, &shutter->instants[0]);
    for (int step = 1; step <= shutter->step_count; step++) {
        const Affine later = part_to_world(pass->frame, part, &shutter->instants[step]);
        for (size_t i = 0; i < COUNT_OF(probes); i++) {
            const Vec3 moved = vec_sub(affine_transform_point(&later, probes[i]),
                                       affine_transform_point(&start, probes[i]));
            const Vec3 in_sun_space = affine_transform_vector(&shadows->to_sun_space, moved);
            if (vec_length(vec_mul_components(in_sun_space, to_ndc)) > half_texel)
                return true;
        }
    }
    return false;
}

// A slow caster has to be drawn again only where restoring a fast one's tiles erases some of it.
static void classify_casters(const ShadowPass *pass, ShadowCascade *cascade,
                             const DrawList *casters) {
    cascade->dirty = (CascadeTileMask){0};
    cascade->changing = (CascadeTileMask){0};
    cascade->fast_casters.count = 0;
    DrawList *slow = &cascade->slow_casters;
    slow->count = 0;
    EACH (caster, *casters) {
        mask_add(&cascade->dirty, caster->bounds.tiles);
        if (is_fast_caster(pass, cascade, caster->part)) {
            mask_add(&cascade->changing, caster->bounds.tiles);
            PUSH(cascade->fast_casters, *caster);
        } else {
            PUSH(*slow, *caster);
        }
    }
    size_t kept_count = 0;
    EACH (caster, *slow) {
        if (mask_overlaps(&cascade->changing, caster->bounds.tiles))
            slow->items[kept_count++] = *caster;
    }
    slow->count = kept_count;
}

static void begin_live_map(const ShadowPass *pass, int index) {
    SunShadows *shadows = pass->shadows;
    ShadowCascade *cascade = &shadows->cascades[index];
    restore_tiles(shadows, cascade, &cascade->dirty);
    DrawList *casters =
        cull_casters(pass, cascade, VIEW_DYNAMIC_SHADOW_CASTERS, &shadows->live_atlas);
    if (index > 0)
        drop_inner_casters(casters, cascade, &shadows->cascades[index - 1]);
    classify_casters(pass, cascade, casters);
    draw_casters(pass, cascade, casters, pass->frame->shutter->centre);
}

static void redraw_live_maps(const ShadowPass *pass, const SceneInstant *instant) {
    const SunShadows *shadows = pass->shadows;
    for (int i = 0; i < CASCADE_COUNT; i++)
        restore_tiles(shadows, &shadows->cascades[i], &shadows->cascades[i].changing);
    for (int i = 0; i < CASCADE_COUNT; i++) {
        const ShadowCascade *cascade = &shadows->cascades[i];
        draw_casters(pass, cascade, &cascade->fast_casters, instant);
        draw_casters(pass, cascade, &cascade->slow_casters, pass->frame->shutter->centre);
    }
}

// ---- Frames and sub-frames

// After a jump in time every map is drawn again, which is most of the cost of a small draft.
static int choose_map_size(const RenderFrame *frame) {
    const double picture_pixels = picture_shorter_side(frame);
    if (frame->is_draft && picture_pixels <= 360)
        return picture_pixels > 200 ? 512 : 256;
    const int size = picture_pixels > 540 ? 2 * REFERENCE_MAP_SIZE : REFERENCE_MAP_SIZE;
    return frame->is_split_screen ? size / 2 : size;
}

static bool ensure_atlases(SunShadows *shadows, Gpu *gpu, int size) {
    if (map_size(shadows) == size)
        return true;
    for (int i = 0; i < CASCADE_COUNT; i++)
        shadows->cascades[i].static_hash = 0;
    const FramebufferDesc desc = {
        .name = "the shadow atlas",
        .size = {2 * size, 2 * size},
        .has_own_depth = true,
    };
    framebuffer_free(&shadows->live_atlas);
    return framebuffer_ensure(&shadows->static_atlas, gpu, desc) &&
           framebuffer_ensure(&shadows->live_atlas, gpu, desc);
}

void sun_shadows_begin_frame(SunShadows *shadows, Gpu *gpu, const RenderFrame *frame,
                             GpuScene *resources) {
    if (!ensure_atlases(shadows, gpu, choose_map_size(frame)))
        return;
    const ShadowPass pass = {
        .shadows = shadows, .gpu = gpu, .frame = frame, .resources = resources};
    place_cascades(shadows, frame);
    const uint64_t casters_hash = hash_static_casters(shadows, frame);
    for (int i = 0; i < CASCADE_COUNT; i++) {
        update_static_map(&pass, &shadows->cascades[i], casters_hash);
        begin_live_map(&pass, i);
    }
    shadows->shutter_time = 0;
}

static ShadowUniforms make_uniforms(const SunShadows *shadows, const RenderFrame *frame,
                                    const SubFrame *sub_frame) {
    // Edges are equally soft at any size of map.
    const double jitter_radius =
        SOFTNESS_TEXELS * frame->look->shadow_softness * map_size(shadows) / REFERENCE_MAP_SIZE;
    ShadowUniforms uniforms = {
        .to_sun_space = std140_mat3(to_mat3(&shadows->to_sun_space)),
        .jitter_texels = to_vec2(jitter_radius * sub_frame->sun_point[0],
                                 jitter_radius * sub_frame->sun_point[1]),
        .texel_size = (float)(2.0 / map_size(shadows)),
        .inverse_depth_range = (float)(1 / depth_range(shadows)),
        .cascade_edge = (float)(BLEND_START + (BLEND_END - BLEND_START) * sub_frame->dither),
    };
    for (int i = 0; i < CASCADE_COUNT; i++) {
        const ShadowCascade *cascade = &shadows->cascades[i];
        const vec3s centre = to_vec3(affine_transform_vector(
            &shadows->to_sun_space, vec_sub(cascade->centre, frame->origin)));
        uniforms.centre_x.raw[i] = centre.x;
        uniforms.centre_y.raw[i] = centre.y;
        uniforms.centre_z.raw[i] = centre.z;
        uniforms.inverse_radius.raw[i] = (float)(1 / cascade->radius);
    }
    return uniforms;
}

void sun_shadows_update(SunShadows *shadows, Gpu *gpu, const RenderFrame *frame,
                        const SubFrame *sub_frame, GpuScene *resources) {
    if (shadows->shutter_time != sub_frame->instant->shutter_time) {
        const ShadowPass pass = {
            .shadows = shadows, .gpu = gpu, .frame = frame, .resources = resources};
        redraw_live_maps(&pass, sub_frame->instant);
        shadows->shutter_time = sub_frame->instant->shutter_time;
    }
    const ShadowUniforms uniforms = make_uniforms(shadows, frame, sub_frame);
    SET_UNIFORMS(gpu->shaders, &uniforms);
}

void sun_shadows_bind_texture(const SunShadows *shadows, ShaderCache *shaders) {
    shader_bind_texture(shaders, "shadow_atlas", shadows->live_atlas.depth);
}

void sun_shadows_free(SunShadows *shadows) {
    framebuffer_free(&shadows->static_atlas);
    framebuffer_free(&shadows->live_atlas);
    for (int i = 0; i < CASCADE_COUNT; i++) {
        draw_lists_free(&shadows->cascades[i].view.draws);
        free(shadows->cascades[i].fast_casters.items);
        free(shadows->cascades[i].slow_casters.items);
    }
    memset(shadows, 0, sizeof *shadows);
}
