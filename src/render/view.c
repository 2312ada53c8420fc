// Culls the scene for a view, once for the whole shutter interval, and chooses each chunk's LOD.
#include "render/view.h"

#include "render/float_math.h"
#include "render/frame_parts.h"

// Opaque draws are sorted into layers at these depths, which are multiples of the subject's size.
static const double SORT_LAYER_DEPTHS[] = {6, 24};
// A chunk that is wider than this many tiles is culled meshlet by meshlet. It can then no longer be
// drawn as one instance among many.
static const double MESHLET_CULLING_TILES = 3;
// A wide aperture sees round the side of a meshlet. This is its radius over the meshlet's depth.
static const double MAX_APERTURE_FOR_CONE_CULLING = 0.05;

// What is needed while one part is culled.
typedef struct {
    RenderView *view;
    const RenderFrame *frame;
    const MeshPart *part;
    int step_count;                     // 0 if the part does not move
    Affine to_world[SHUTTER_STEPS + 1]; // at each step
    Box local_bounds;
    double max_scale; // of its transform
    bool is_transparent;
    bool is_scenery; // an opaque part of the level, which gives off no light
    Draw draw;       // what all of its draws have in common
} PartCuller;

static bool is_shadow_view(const RenderView *view) {
    return view->contents != VIEW_VISIBLE_PARTS;
}

static bool view_contains(const RenderView *view, const RenderFrame *frame, const MeshPart *part) {
    if (!is_shadow_view(view))
        return part_is_visible(frame, part);
    if (view->contents == VIEW_ALL_SHADOW_CASTERS)
        return part_casts_shadow(frame, part);
    const bool wants_static = view->contents == VIEW_STATIC_SHADOW_CASTERS;
    return part_casts_shadow(frame, part) && part_has_static_shadow(frame, part) == wants_static;
}

static const Affine *centre_to_world(const PartCuller *culler) {
    return &culler->to_world[culler->step_count / 2];
}

static ScreenBounds project_local_box(const PartCuller *culler, Box box) {
    SweptBox swept;
    swept.step_count = culler->step_count;
    for (int step = 0; step <= culler->step_count; step++)
        swept.boxes[step] = rt_box_transform(box, &culler->to_world[step]);
    return frustum_project_box(&culler->view->frustum, &swept, culler->draw.uses_frozen_camera);
}

// How many pixels one of the part's own units covers at a depth.
static double pixels_per_unit(const PartCuller *culler, double depth) {
    const SweptFrustum *frustum = &culler->view->frustum;
    return culler->max_scale *
           lens_pixels_per_metre(frustum_centre_lens(frustum), frustum->size, depth);
}

// ---- Sort keys

static int opaque_sort_layer(const PartCuller *culler, double depth) {
    const RenderFrame *frame = culler->frame;
    const int depth_layer_count = (int)COUNT_OF(SORT_LAYER_DEPTHS) + 1;
    // In an orthographic view, of two sprites at one depth, the one declared later is on top.
    const bool is_orthographic = frustum_centre_lens(&culler->view->frustum)->w_offset > 0;
    if (is_orthographic && !culler->is_scenery)
        return depth_layer_count + (int)(culler->part - frame->scene->parts.items);
    int layer = 0;
    while (layer + 1 < depth_layer_count && depth > SORT_LAYER_DEPTHS[layer] * frame->subject_size)
        layer++;
    return layer;
}

// The depth is along the view axis, so that sheets which face the camera sort in their true order.
// All the parts of a ghost get the same depth, and so stay together.
static double transparent_sort_depth(const PartCuller *culler) {
    const MaterialOverride *override = culler->draw.override;
    const Vec3 centre =
        override && override->transparency > 0
            ? culler->frame->shutter->centre->placements[override->root_body].world.origin
            : affine_transform_point(centre_to_world(culler), box_centre(culler->local_bounds));
    return lens_project(frustum_centre_lens(&culler->view->frustum), centre).z;
}

// ---- Meshlets

static bool can_cull_back_faces(const PartCuller *culler, double depth) {
    const Optics *optics = &frustum_centre_lens(&culler->view->frustum)->optics;
    return !culler->part->material.is_double_sided && optics->ortho_blend == 0 &&
           optics->aperture_radius < MAX_APERTURE_FOR_CONE_CULLING * depth;
}

// Finds where the eye is in the part's space, at each step of the frustum.
static void find_local_eyes(const PartCuller *culler, Vec3 eyes[SHUTTER_STEPS + 1]) {
    const SweptFrustum *frustum = &culler->view->frustum;
    for (int step = 0; step <= frustum->step_count; step++) {
        const Affine to_local = rt_affine_inverse(&culler->to_world[culler->step_count ? step : 0]);
        const Lens *lens =
            culler->draw.uses_frozen_camera ? frustum_centre_lens(frustum) : &frustum->lenses[step];
        eyes[step] = affine_transform_point(&to_local, lens->to_world.origin);
    }
}

static bool is_always_back_facing(const Meshlet *meshlet, const Vec3 *eyes, int step_count) {
    for (int step = 0; step <= step_count; step++) {
        if (!meshlet_is_back_facing(meshlet, eyes[step]))
            return false;
    }
    return true;
}

// `draw` is that of the whole chunk.
static void cull_meshlets(const PartCuller *culler, Draw draw, const Meshlet *meshlets,
                          size_t count) {
    RenderView *view = culler->view;
    const bool culls_back_faces = can_cull_back_faces(culler, draw.bounds.min_depth);
    Vec3 eyes[SHUTTER_STEPS + 1];
    find_local_eyes(culler, eyes);
    draw.is_meshlet = true;
    for (const Meshlet *meshlet = meshlets; meshlet < meshlets + count; meshlet++) {
        if (culls_back_faces && is_always_back_facing(meshlet, eyes, view->frustum.step_count))
            continue;
        draw.first = meshlet->first_index;
        draw.count = meshlet->index_count;
        draw.bounds = project_local_box(culler, meshlet->bounds);
        if (draw.bounds.is_visible)
            PUSH(view->draws.opaque, draw);
    }
}

// ---- Chunks and parts

static void add_chunk(const PartCuller *culler, const LodSet *lods, const MeshChunk *chunk,
                      ScreenBounds bounds) {
    RenderView *view = culler->view;
    const double pixels = pixels_per_unit(culler, bounds.min_depth);
    const double max_error = view->lod_error_pixels / pixels;
    const double chunk_size = vec_length(box_size(chunk->bounds));
    if (culler->is_scenery && !culler->part->is_deformed && chunk_size < 2 * max_error)
        return;
    const Lod *lod = mesh_chunk_select_lod(chunk, max_error);
    Draw draw = culler->draw;
    draw.first = lod->first_index;
    draw.count = lod->index_count;
    draw.bounds = bounds;
    if (is_shadow_view(view)) {
        PUSH(view->draws.opaque, draw);
        return;
    }
    if (culler->part->is_decal) {
        PUSH(view->draws.decals, draw);
        return;
    }
    if (culler->is_transparent) {
        draw.sort_depth = transparent_sort_depth(culler);
        PUSH(view->draws.transparent, draw);
        return;
    }
    draw.sort_layer = opaque_sort_layer(culler, bounds.min_depth);
    draw.sort_depth = bounds.min_depth;
    if (lod->meshlet_count && chunk_size * pixels > MESHLET_CULLING_TILES * view->frustum.tile_size)
        cull_meshlets(culler, draw, lods->meshlets.items + lod->first_meshlet, lod->meshlet_count);
    else
        PUSH(view->draws.opaque, draw);
}

static void set_shaded_state(PartCuller *culler, const MaterialTable *materials) {
    const MeshPart *part = culler->part;
    const MaterialOverride *overrides = culler->frame->decorations->material_overrides;
    const MaterialOverride *override = &overrides[part->body];
    Draw *draw = &culler->draw;
    draw->material = material_table_get(materials, part);
    draw->is_moving = culler->step_count > 0;
    draw->uses_frozen_camera = culler->frame->shutter->body_flags[part->body].uses_frozen_camera;
    const Primitive *primitive = scene_part_primitive(culler->frame->scene, part);
    draw->topology = primitive->topology;
    draw->has_tangents =
        draw->material->options.has_normal_map && primitive->has_tangents && !part->is_deformed;
    // All the bodies under one root share the root's override, so that they can be batched.
    if (override->is_tinted || override->transparency > 0)
        draw->override = &overrides[override->root_body];
    culler->is_transparent =
        material_is_transparent(&part->material) || part_opacity(culler->frame, part) < 1;
    culler->is_scenery = part->body == LEVEL_BODY && !culler->is_transparent &&
                         !draw->material->is_emissive && draw->topology == TOPOLOGY_TRIANGLES;
}

// Sets the members one by one, since clearing all the transforms would cost more than the culling.
static void part_culler_init(PartCuller *culler, RenderView *view, const RenderFrame *frame,
                             GpuScene *resources, const MeshPart *part) {
    culler->view = view;
    culler->frame = frame;
    culler->part = part;
    culler->step_count = part_is_moving(frame, part) ? frame->shutter->step_count : 0;
    for (int step = 0; step <= culler->step_count; step++)
        culler->to_world[step] = part_to_world(frame, part, &frame->shutter->instants[step]);
    culler->local_bounds = mesh_cache_bounds(resources->meshes, part);
    culler->max_scale = affine_max_scale(centre_to_world(culler));
    culler->is_transparent = false;
    culler->is_scenery = false;
    culler->draw =
        (Draw){.part = part, .is_mirrored = affine_determinant(centre_to_world(culler)) < 0};
    if (is_shadow_view(view))
        culler->draw.material = material_table_get_depth_only(&resources->materials, part);
    else
        set_shaded_state(culler, &resources->materials);
}

static void cull_part(const PartCuller *culler, MeshCache *meshes) {
    const ScreenBounds part_bounds = project_local_box(culler, culler->local_bounds);
    if (!part_bounds.is_visible)
        return;
    // A tiny part may still glint in the picture, but it casts no shadow that could be seen.
    const double size_pixels =
        vec_length(box_size(culler->local_bounds)) * pixels_per_unit(culler, part_bounds.min_depth);
    if (is_shadow_view(culler->view) && size_pixels < culler->view->lod_error_pixels)
        return;
    const LodSet *lods = mesh_cache_lods(meshes, culler->part);
    EACH (chunk, lods->chunks) {
        const ScreenBounds bounds =
            lods->chunks.count > 1 ? project_local_box(culler, chunk->bounds) : part_bounds;
        if (bounds.is_visible)
            add_chunk(culler, lods, chunk, bounds);
    }
}

void view_cull(RenderView *view, const RenderFrame *frame, GpuScene *resources) {
    draw_lists_clear(&view->draws);
    EACH (part_index, frame->shutter->active.parts) {
        const MeshPart *part = &frame->scene->parts.items[*part_index];
        if (!view_contains(view, frame, part))
            continue;
        PartCuller culler;
        part_culler_init(&culler, view, frame, resources, part);
        cull_part(&culler, resources->meshes);
    }
}

void view_bind_target(const RenderView *view) {
    framebuffer_bind(view->target);
    framebuffer_set_viewport(view->viewport);
}
