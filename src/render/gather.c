// Culls the scene once for a whole shutter, chooses each piece's detail, and sorts what is left.
#include "render/passes.h"

// All of a part's material but its colour and opacity, which go with each instance.
static char *finish_key(const Scene *scene, const MeshPart *part) {
    const Material *m = &part->material;
    if (part->is_deformed || part->sprite_sheet.columns * part->sprite_sheet.rows > 1)
        return rt_format("%td", part - scene->parts.items);
    long maps[TEXTURE_SLOT_COUNT];
    for (TextureSlot kind = 0; kind < TEXTURE_SLOT_COUNT; kind++) {
        const MaterialTexture *map = &m->textures[kind];
        maps[kind] = !map->is_present ? -1
                                      : 64L * map->image + 16L * map->wrap[0] + 4L * map->wrap[1] +
                                            2L * map->is_pixelated + map->uses_second_uv;
    }
    return rt_format("%a %a %a %a %a %a %a %a %a %a %a %a %d %d %d %ld %ld %ld %ld %ld",
                     m->emissive.x, m->emissive.y, m->emissive.z, m->metallic, m->roughness,
                     m->specular, m->normal_scale, m->occlusion_strength,
                     m->uv_scroll_per_second[0], m->uv_scroll_per_second[1],
                     m->uv_scroll_step_seconds, m->alpha_cutoff, m->alpha_mode, m->is_double_sided,
                     m->is_unlit, maps[0], maps[1], maps[2], maps[3], maps[4]);
}

int *finishes_number(const Scene *scene) {
    int *finishes = rt_alloc(scene->parts.count, sizeof *finishes);
    NameMap known = {0};
    for (size_t i = 0; i < scene->parts.count; i++) {
        char *key = finish_key(scene, &scene->parts.items[i]);
        if (rt_name_map_find(&known, key) < 0)
            rt_name_map_set(&known, key, (int)i);
        finishes[i] = rt_name_map_find(&known, key);
        free(key);
    }
    rt_name_map_free(&known);
    return finishes;
}

Affine part_placing(const Sweep *sweep, const MeshPart *part, const Instant *instant) {
    Affine world = affine_mul(&instant->placements[part->body].world, &part->local_transform);
    if (!part->is_billboard)
        return world;
    const Affine *eye = &sweep_lens(sweep, instant, sweep->roles[part->body].held)->to_world;
    double side = affine_determinant(&world) < 0 ? -1 : 1;
    return (Affine){vec_scale(eye->x, side * vec_length(world.x)),
                    vec_scale(eye->y, vec_length(world.y)), vec_scale(eye->z, vec_length(world.z)),
                    world.origin};
}

bool part_is_present(const Renderer *renderer, const MeshPart *part) {
    return renderer->frame.sweep->centre->placements[part->body].exists &&
           (renderer->staged || !part->is_stand_in) &&
           (part->material.opacity > 0 || part->material.alpha_mode < ALPHA_BLEND) &&
           renderer->frame.dressing->material_overrides[part->body].transparency < 1;
}

bool part_moves(const Sweep *sweep, const MeshPart *part) {
    return sweep->steps && (sweep->roles[part->body].moves || part->is_billboard);
}

void part_boxes(const Sweep *sweep, const MeshPart *part, Box box, Box *boxes) {
    for (int step = 0; step <= (part_moves(sweep, part) ? sweep->steps : 0); step++) {
        Affine placing = part_placing(sweep, part, &sweep->instants[step]);
        boxes[step] = rt_box_transform(box, &placing);
    }
}

double part_stretch(const Affine *placing) {
    return sqrt(fmax(vec_dot(placing->x, placing->x),
                     fmax(vec_dot(placing->y, placing->y), vec_dot(placing->z, placing->z))));
}

static unsigned options_for(const Renderer *renderer, const MeshPart *part,
                            const MaterialOverride *costume) {
    const Material *material = &part->material;
    unsigned options = (material->textures[TEXTURE_BASE_COLOR].is_present ? OPTION_TEXTURED : 0) |
                       (material->alpha_mode == ALPHA_CUTOUT ? OPTION_CUTOUT : 0) |
                       (vec_length(material->emissive) > 0 ? OPTION_GLOWING : 0) |
                       (part_moves(renderer->frame.sweep, part) ? OPTION_MOVING : 0) |
                       (part->is_deformed ? OPTION_BENT : 0);
    for (TextureSlot kind = TEXTURE_BASE_COLOR + 1; kind < TEXTURE_SLOT_COUNT; kind++)
        options |= material->textures[kind].is_present ? OPTION_MAPPED : 0;
    if (material->alpha_mode >= ALPHA_BLEND || costume->transparency > 0)
        options |= OPTION_BLENDED | lighting_options(renderer, material);
    return options;
}

static Reach reach_of(const Renderer *renderer, const MeshPart *part, Box box) {
    const Sweep *sweep = renderer->frame.sweep;
    Box boxes[SWEEP_STEPS + 1];
    part_boxes(sweep, part, box, boxes);
    return sweep_reach(sweep, renderer->tiling, sweep->roles[part->body].held, boxes,
                       part_moves(sweep, part));
}

// Along the view axis, so that panes which face the camera sort by their true order. A ghost's
// parts all stay together.
static double glass_distance(const Sweep *sweep, const Draw *draw, Vec3 centre) {
    if (draw->costume && draw->costume->transparency > 0)
        centre = sweep->centre->placements[draw->costume->root_body].world.origin;
    return lens_project(&sweep->centre->lens, centre).z;
}

// Where the camera is in a part's space, at each step. Fails if no face of it can be culled.
static bool find_cameras(const Sweep *sweep, const Draw *draw, Vec3 *cameras) {
    for (int step = 0; step <= sweep->steps; step++) {
        const Instant *instant = &sweep->instants[step];
        Affine placing = part_placing(sweep, draw->part, instant),
               inverse = rt_affine_inverse(&placing);
        cameras[step] = affine_transform_point(
            &inverse, sweep_lens(sweep, instant, draw->held)->to_world.origin);
    }
    const Optics *optics = &sweep->centre->lens.optics;
    return !draw->part->material.is_double_sided && optics->ortho_blend == 0 &&
           optics->aperture_radius < 0.05 * draw->reach.nearest;
}

// What is large on screen is culled cluster by cluster, and is then no longer drawn as an instance.
static void gather_clusters(Renderer *renderer, Draw draw, const Meshlet *clusters, size_t count) {
    const Sweep *sweep = renderer->frame.sweep;
    Vec3 cameras[SWEEP_STEPS + 1];
    bool has_backs = find_cameras(sweep, &draw, cameras);
    draw.is_cluster = true;
    for (const Meshlet *cluster = clusters; cluster < clusters + count; cluster++) {
        bool faces_away = has_backs;
        for (int step = 0; faces_away && step <= sweep->steps; step++)
            faces_away = meshlet_is_back_facing(cluster, cameras[step]);
        if (faces_away)
            continue;
        draw.first = cluster->first_index;
        draw.count = cluster->index_count;
        draw.reach = reach_of(renderer, draw.part, cluster->bounds);
        if (!isinf(draw.reach.nearest))
            PUSH(renderer->solids, draw);
    }
}

static void gather_part(Renderer *renderer, const MeshPart *part) {
    const Sweep *sweep = renderer->frame.sweep;
    const MaterialOverride *costume = &renderer->frame.dressing->material_overrides[part->body];
    Box bounds = meshes_bounds(&renderer->meshes, part);
    Reach whole = reach_of(renderer, part, bounds);
    if (isinf(whole.nearest))
        return;
    Affine placing = part_placing(sweep, part, sweep->centre);
    double stretch = part_stretch(&placing);
    Draw draw = {part,
                 costume->is_tinted || costume->transparency > 0 ? costume : NULL,
                 .options = options_for(renderer, part, costume),
                 .finish = renderer->finishes[part - renderer->scene->parts.items],
                 .held = sweep->roles[part->body].held,
                 .mirrored = affine_determinant(&placing) < 0};
    if (draw.costume)
        draw.costume = &renderer->frame.dressing->material_overrides[costume->root_body];
    bool is_glass = draw.options & OPTION_BLENDED;
    bool is_scenery = part->body == LEVEL_BODY && !is_glass && !(draw.options & OPTION_GLOWING);
    const LodSet *detail = meshes_detail(&renderer->meshes, part);
    EACH (piece, detail->chunks) {
        draw.reach = detail->chunks.count > 1 ? reach_of(renderer, part, piece->bounds) : whole;
        if (isinf(draw.reach.nearest))
            continue;
        double pixels =
            stretch * lens_pixels_per_metre(&sweep->centre->lens, sweep->size, draw.reach.nearest);
        double error = renderer->frame.detail / pixels;
        if (is_scenery && !part->is_deformed && vec_length(box_size(piece->bounds)) < 2 * error)
            continue;
        const Lod *grade = mesh_chunk_select_lod(piece, error);
        draw.first = grade->first_index;
        draw.count = grade->index_count;
        draw.rank = (draw.reach.nearest > 6 * renderer->frame.scale) +
                    (draw.reach.nearest > 24 * renderer->frame.scale);
        if (sweep->centre->lens.w_offset > 0 &&
            !is_scenery) // of two sprites at one depth, the later
            draw.rank = 3 + (int)(part - renderer->scene->parts.items);
        draw.distance =
            is_glass
                ? glass_distance(sweep, &draw, affine_transform_point(&placing, box_centre(bounds)))
                : draw.reach.nearest;
        if (is_glass)
            PUSH(renderer->glasses, draw);
        else if (grade->meshlet_count &&
                 vec_length(box_size(piece->bounds)) * pixels > 3 * renderer->tiling.side)
            gather_clusters(renderer, draw, detail->meshlets.items + grade->first_meshlet,
                            grade->meshlet_count);
        else
            PUSH(renderer->solids, draw);
    }
}

#define ORDER_BY(value)                                                                            \
    if (a->value != b->value)                                                                      \
    return a->value < b->value ? -1 : 1

// Near things first hide more, and each change of program, material or mesh costs.
int draws_cheapest_first(const void *first, const void *second) {
    const Draw *a = first, *b = second;
    ORDER_BY(rank);
    ORDER_BY(options);
    ORDER_BY(held);
    ORDER_BY(finish);
    ORDER_BY(mirrored);
    ORDER_BY(part->primitive);
    ORDER_BY(is_cluster);
    if (a->is_cluster && a->part != b->part)
        return a->part < b->part ? -1 : 1;
    ORDER_BY(first);
    ORDER_BY(distance);
    return (a->part < b->part) - (a->part > b->part);
}

// Of two at one distance, the later declared is on top, and wisps are over both.
static int farthest_first(const void *first, const void *second) {
    const Draw *b = first, *a = second;
    ORDER_BY(distance);
    if (!a->part || !b->part || a->part == b->part)
        return a->part == b->part ? (a->first < b->first) - (a->first > b->first)
               : a->part          ? 1
                                  : -1;
    return a->part < b->part ? 1 : -1;
}

void gather_frame(Renderer *renderer) {
    renderer->solids.count = renderer->glasses.count = 0;
    EACH (number, renderer->frame.sweep->active.parts) {
        const MeshPart *part = &renderer->scene->parts.items[*number];
        if (part_is_present(renderer, part) && !renderer->frame.sweep->roles[part->body].unseen)
            gather_part(renderer, part);
    }
    wisps_gather(renderer);
    if (renderer->solids.count)
        qsort(renderer->solids.items, renderer->solids.count, sizeof(Draw), draws_cheapest_first);
    if (renderer->glasses.count)
        qsort(renderer->glasses.items, renderer->glasses.count, sizeof(Draw), farthest_first);
}

static bool can_show(const Renderer *renderer, const TileOrder *orders, Reach reach) {
    EACH_TILE (tile, renderer->tiling, reach.tiles) {
        if (renderer->region.touched[tile] && reach.nearest <= orders[tile].farthest &&
            region_meets(&renderer->region, tile, reach.pixels))
            return true;
    }
    return false;
}

static void keep_showing(const Renderer *renderer, const TileOrder *orders, const Draws *all,
                         Draws *kept) {
    kept->count = 0;
    EACH (draw, *all) {
        if (!orders || can_show(renderer, orders, draw->reach))
            PUSH(*kept, *draw);
    }
}

void gather_round(Renderer *renderer, const TileOrder *orders) {
    keep_showing(renderer, orders, &renderer->solids, &renderer->round_solids);
    keep_showing(renderer, orders, &renderer->glasses, &renderer->round_glasses);
    Rectangle bounds = {0};
    EACH (draw, renderer->round_glasses)
        bounds = rectangle_around(bounds, draw->reach.tiles);
    renderer->glass_bounds = rectangle_within(bounds, renderer->region.bounds);
}
