// Sun shadows: four nested maps around what is being filmed. What rests is drawn when a map moves
// on, and kept. What moves is drawn over that for each sub-frame, so shadows blur as their casters
// do.
#include <string.h>

#include "render/passes.h"

enum { MAP_UNIT = 8 };

// The nearest map's radius in sizes of the subject; and the farthest's, in those and in metres.
static const double NEAREST_RADIUS = 4, FARTHEST_RADIUS = 170, LEVEL_RADIUS = 340;
// The farthest is at most this many sizes, or depth would be too coarse for a tiny subject.
static const double WIDEST_RADIUS = 4000;
// A map moves in steps of this share of its radius. They are whole texels, so edges do not crawl.
static const double STEP = 0.25;
// Beyond these shares of its radius the next map takes over.
static const double INNER_EDGE = 0.84, OUTER_EDGE = 0.96;

static int side_of(const Shadows *shadows) {
    return shadows->live.size.height / 2;
}

// Casters beyond it are flattened onto its ends.
static double depth_range(const Shadows *shadows) {
    return 12 * shadows->cascades[CASCADES - 1].radius;
}

static void place_cascades(Renderer *renderer) {
    Shadows *shadows = &renderer->shadows;
    Affine to_world = rt_affine_compose(
        (Vec3){0}, rt_quat_look_along(vec_scale(renderer->scene->environment.to_sun, -1)),
        UNIT_SCALE);
    shadows->to_sun = rt_affine_inverse(&to_world);
    double level = vec_length(box_size(renderer->scene->bodies.items[LEVEL_BODY].bounds));
    double nearest = NEAREST_RADIUS * renderer->frame.scale;
    double farthest = fmax(FARTHEST_RADIUS * renderer->frame.scale, fmin(level, LEVEL_RADIUS));
    farthest = fmin(farthest, WIDEST_RADIUS * renderer->frame.scale);
    const Affine *eye = &renderer->frame.sweep->centre->lens.to_world;
    for (int i = 0; i < CASCADES; i++) {
        double radius = nearest * pow(farthest / nearest, i / (CASCADES - 1.0));
        double ahead = fmax(0.65 * radius,
                            renderer->frame.distance - (i + 1 < CASCADES ? 0.3 : 0.65) * radius);
        Vec3 centre = affine_transform_vector(&shadows->to_sun,
                                              affine_transform_point(eye, (Vec3){0, 0, -ahead}));
        centre = (Vec3){round(centre.x / (STEP * radius)) * STEP * radius,
                        round(centre.y / (STEP * radius)) * STEP * radius,
                        round(centre.z / farthest) * farthest};
        shadows->cascades[i].radius = radius;
        shadows->cascades[i].centre = affine_transform_vector(&to_world, centre);
    }
}

// From the world to -1..1 across a cascade.
static Affine cascade_transform(const Shadows *shadows, const Cascade *cascade) {
    Affine fit = rt_affine_compose(
        (Vec3){0}, QUAT_IDENTITY,
        (Vec3){1 / cascade->radius, 1 / cascade->radius, -2 / depth_range(shadows)});
    Affine transform = affine_mul(&fit, &shadows->to_sun);
    transform.origin = vec_scale(affine_transform_vector(&transform, cascade->centre), -1);
    return transform;
}

static Program *prepare(Renderer *renderer, const Batching *batching, const Draw *draw,
                        const Draw *last) {
    Program *program =
        program_use(&renderer->programs, "surface.vert", "shadow.frag", draw->options);
    if (!last || last->options != draw->options)
        uniform_matrix(program, "to_clip", batching->user);
    if (draw->options & OPTION_CUTOUT) {
        stock_bind_map(&renderer->stock, program, &draw->part->material, TEXTURE_BASE_COLOR,
                       READ_JITTERED);
        uniform_1(program, "cutoff", draw->part->material.alpha_cutoff);
        batches_set_crop(renderer, program, draw->part, batching->sub_frame->instant->moment);
    }
    return program;
}

static void draw_casters(Renderer *renderer, const Target *map, int number, const Draws *draws,
                         const Instant *instant) {
    const Cascade *cascade = &renderer->shadows.cascades[number];
    int side = side_of(&renderer->shadows);
    Affine m = cascade_transform(&renderer->shadows, cascade);
    const Matrix to_clip = {
        {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}, {0, 0, 0, 1}}};
    target_use(map, 0);
    glViewport(number % 2 * side, number / 2 * side, side, side);
    depth_convention(false);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_DEPTH_CLAMP);
    batches_draw(renderer, draws->items, draws->count,
                 &(Batching){&(SubFrame){instant}, cascade->centre, prepare, &to_clip});
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_DEPTH_TEST);
}

// Copies cells from the still map to the live one, in as few rectangles as come easily.
static void restore(const Shadows *shadows, int number, Cells cells) {
    int side = side_of(shadows), cell = side / SHADOW_CELLS;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, shadows->still.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shadows->live.framebuffer);
    for (int row = 0, end; row < SHADOW_CELLS; row = end) {
        uint32_t bits = cells.rows[row];
        for (end = row + 1; end < SHADOW_CELLS && cells.rows[end] == bits;)
            end++;
        for (int column = 0, stop; column < SHADOW_CELLS; column = stop + 1) {
            for (stop = column; stop < SHADOW_CELLS && bits >> stop & 1;)
                stop++;
            Rectangle r = {number % 2 * side + column * cell, number / 2 * side + row * cell,
                           number % 2 * side + stop * cell, number / 2 * side + end * cell};
            if (stop > column)
                glBlitFramebuffer(r.x, r.y, r.right, r.top, r.x, r.y, r.right, r.top,
                                  GL_DEPTH_BUFFER_BIT, GL_NEAREST);
        }
    }
}

static uint32_t row_bits(Rectangle cells) {
    return (uint32_t)((1ULL << cells.right) - (1ULL << cells.x));
}

static void mark(Cells *cells, Rectangle rectangle) {
    for (int row = rectangle.y; row < rectangle.top; row++)
        cells->rows[row] |= row_bits(rectangle);
}

static bool touches(const Cells *cells, Rectangle rectangle) {
    uint32_t found = 0;
    for (int row = rectangle.y; row < rectangle.top; row++)
        found |= cells->rows[row] & row_bits(rectangle);
    return found;
}

static int cell_at(double place, int end) {
    const double slack = 0.1; // for motion that curves between two steps
    return (int)clamp(floor((place + 1) / 2 * SHADOW_CELLS + (end ? 1 + slack : -slack)), 0,
                      SHADOW_CELLS);
}

// In -1..1 across a cascade, over the whole shutter. `travel` is how far its box moves there.
static Box swept_box(const Sweep *sweep, const MeshPart *part, Box box, const Affine *to_cascade,
                     double *travel) {
    Box all = BOX_EMPTY;
    Vec3 corners[2];
    *travel = 0;
    for (int step = 0; step <= (part_moves(sweep, part) ? sweep->steps : 0); step++) {
        Affine placing = part_placing(sweep, part, &sweep->instants[step]);
        placing = affine_mul(to_cascade, &placing);
        all = rt_box_union(all, rt_box_transform(box, &placing));
        for (int i = 0; i < 2; i++) {
            Vec3 corner = affine_transform_point(&placing, box_corner(box, i ? 3 : 0));
            corners[i] = step ? corners[i] : corner;
            *travel = fmax(*travel, vec_distance(corner, corners[i]));
        }
    }
    return all;
}

// Whether the cascade before this one answers for all of a box.
static bool is_inner(const Shadows *shadows, int number, Box box) {
    const Cascade *own = &shadows->cascades[number];
    if (number == 0)
        return false;
    Affine to_cascade = cascade_transform(shadows, own);
    Vec3 centre = affine_transform_point(&to_cascade, own[-1].centre);
    double reach = (INNER_EDGE - 0.03) * own[-1].radius / own->radius;
    return fmax(fmax(box.max.x - centre.x, centre.x - box.min.x),
                fmax(box.max.y - centre.y, centre.y - box.min.y)) < reach;
}

static bool casts(const Renderer *renderer, const MeshPart *part) {
    return part_is_present(renderer, part) && !part->casts_no_shadow && !part->is_billboard &&
           part->material.alpha_mode < ALPHA_BLEND &&
           renderer->frame.dressing->material_overrides[part->body].transparency < 0.6;
}

static bool is_cut_out(const MeshPart *part) {
    return part->material.alpha_mode == ALPHA_CUTOUT &&
           part->material.textures[TEXTURE_BASE_COLOR].is_present;
}

static bool rests(const Renderer *renderer, const MeshPart *part) {
    const double *scroll = part->material.uv_scroll_per_second;
    bool shifts = part->sprite_sheet.columns * part->sprite_sheet.rows > 1 || scroll[0] != 0 ||
                  scroll[1] != 0;
    return renderer->frame.sweep->roles[part->body].rests && !part->is_deformed &&
           !(shifts && is_cut_out(part));
}

static bool misses(Box box) {
    return !(box.min.x <= 1 && box.min.y <= 1 && box.max.x >= -1 && box.max.y >= -1);
}

// Adds the pieces of a part that fall in a cascade. A draw's rank says whether it is too fast to be
// drawn only once a frame.
static void add_caster(Renderer *renderer, int number, const Affine *to_cascade,
                       const MeshPart *part, bool is_resting, Draws *draws) {
    const Shadows *shadows = &renderer->shadows;
    const Sweep *sweep = renderer->frame.sweep;
    double texel = 2.0 / side_of(shadows), travel;
    Box bounds = meshes_bounds(&renderer->meshes, part);
    Box whole = swept_box(sweep, part, bounds, to_cascade, &travel);
    Affine placing = part_placing(sweep, part, sweep->centre);
    double error = texel * shadows->cascades[number].radius / part_stretch(&placing);
    if (misses(whole) || vec_length(box_size(bounds)) < error ||
        (!is_resting && is_inner(shadows, number, whole)))
        return;
    const LodSet *detail = meshes_detail(&renderer->meshes, part);
    Draw draw = {part,
                 .options = OPTION_DEPTH_ONLY | (is_cut_out(part) ? OPTION_CUTOUT : 0) |
                            (part->is_deformed ? OPTION_BENT : 0),
                 .finish = is_cut_out(part) || part->is_deformed
                               ? renderer->finishes[part - renderer->scene->parts.items]
                               : -1 - part->material.is_double_sided,
                 .rank = travel > texel / 2 || meshes_is_bending(&renderer->meshes, part),
                 .mirrored = affine_determinant(&placing) < 0};
    EACH (piece, detail->chunks) {
        Box box = detail->chunks.count > 1
                      ? swept_box(sweep, part, piece->bounds, to_cascade, &travel)
                      : whole;
        const Lod *grade = mesh_chunk_select_lod(piece, error);
        draw.first = grade->first_index;
        draw.count = grade->index_count;
        draw.reach.tiles = (Rectangle){cell_at(box.min.x, 0), cell_at(box.min.y, 0),
                                       cell_at(box.max.x, 1), cell_at(box.max.y, 1)};
        if (!misses(box))
            PUSH(*draws, draw);
    }
}

static void list_casters(Renderer *renderer, int number, bool resting, Draws *draws) {
    Affine to_cascade = cascade_transform(&renderer->shadows, &renderer->shadows.cascades[number]);
    draws->count = 0;
    EACH (listed, renderer->frame.sweep->active.parts) {
        const MeshPart *part = &renderer->scene->parts.items[*listed];
        if (casts(renderer, part) && rests(renderer, part) == resting)
            add_caster(renderer, number, &to_cascade, part, resting, draws);
    }
    if (draws->count)
        qsort(draws->items, draws->count, sizeof(Draw), draws_cheapest_first);
}

static uint64_t hashed(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 0x100000001b3;
    return hash;
}

static uint64_t resting_key(const Renderer *renderer) {
    uint64_t key = hashed(1, &(double){depth_range(&renderer->shadows)}, sizeof(double));
    EACH (number, renderer->frame.sweep->active.parts) {
        const MeshPart *part = &renderer->scene->parts.items[*number];
        if (part->body != LEVEL_BODY && casts(renderer, part) && rests(renderer, part))
            key = hashed(hashed(key, number, sizeof *number),
                         &renderer->frame.sweep->centre->placements[part->body].world,
                         sizeof(Affine));
    }
    return key;
}

static void refresh_still(Renderer *renderer, int number, uint64_t key) {
    Shadows *shadows = &renderer->shadows;
    Cascade *cascade = &shadows->cascades[number];
    key = hashed(hashed(key, &cascade->centre, sizeof(Vec3)), &cascade->radius, sizeof(double));
    if (key == cascade->key)
        return;
    int side = side_of(shadows);
    cascade->key = key;
    memset(&cascade->stale, 0xff, sizeof cascade->stale);
    list_casters(renderer, number, true, &shadows->casters);
    target_use(&shadows->still, 0);
    glScissor(number % 2 * side, number / 2 * side, side, side);
    glEnable(GL_SCISSOR_TEST);
    glClearBufferfv(GL_DEPTH, 0, &(float){1});
    glDisable(GL_SCISSOR_TEST);
    draw_casters(renderer, &shadows->still, number, &shadows->casters,
                 renderer->frame.sweep->centre);
}

// A slow caster is drawn now, and again whenever a fast one's cells wipe out some of it.
static void begin_live(Renderer *renderer, int number) {
    Shadows *shadows = &renderer->shadows;
    Cascade *cascade = &shadows->cascades[number];
    restore(shadows, number, cascade->stale);
    cascade->stale = cascade->busy = (Cells){0};
    cascade->fast.count = cascade->slow.count = 0;
    list_casters(renderer, number, false, &shadows->casters);
    EACH (draw, shadows->casters) {
        mark(&cascade->stale, draw->reach.tiles);
        if (draw->rank)
            mark(&cascade->busy, draw->reach.tiles);
    }
    EACH (draw, shadows->casters) {
        if (draw->rank)
            PUSH(cascade->fast, *draw);
        else if (touches(&cascade->busy, draw->reach.tiles))
            PUSH(cascade->slow, *draw);
    }
    draw_casters(renderer, &shadows->live, number, &shadows->casters,
                 renderer->frame.sweep->centre);
}

// After a jump in time every map is drawn again, which is most of what a small draft costs.
static int wanted_side(const Renderer *renderer) {
    double pixels = fmin(renderer->picture_size.width, renderer->picture_size.height);
    if (renderer->frame.is_draft && pixels <= 360)
        return pixels > 200 ? 512 : 256;
    return (pixels > 540 ? 2048 : 1024) / (renderer->frame.is_split ? 2 : 1);
}

void shadows_begin(Renderer *renderer) {
    Shadows *shadows = &renderer->shadows;
    if (!shadows->enabled)
        return;
    int side = wanted_side(renderer);
    if (side_of(shadows) != side) {
        Target *maps[] = {&shadows->still, &shadows->live};
        for (int number = 0; number < CASCADES; number++)
            shadows->cascades[number].key = 0;
        for (size_t i = 0; i < COUNT_OF(maps); i++) {
            target_free(maps[i]);
            *maps[i] = target_create((ImageSize){2 * side, 2 * side}, 0, 0);
            target_add_depth(maps[i], 0);
        }
    }
    place_cascades(renderer);
    uint64_t key = resting_key(renderer);
    for (int number = 0; number < CASCADES; number++) {
        refresh_still(renderer, number, key);
        begin_live(renderer, number);
    }
    shadows->place = 0;
}

void shadows_update(Renderer *renderer, const Instant *instant) {
    Shadows *shadows = &renderer->shadows;
    if (!shadows->enabled || instant->place == shadows->place)
        return;
    shadows->place = instant->place;
    for (int number = 0; number < CASCADES; number++)
        restore(shadows, number, shadows->cascades[number].busy);
    for (int number = 0; number < CASCADES; number++) {
        const Cascade *cascade = &shadows->cascades[number];
        if (cascade->fast.count)
            draw_casters(renderer, &shadows->live, number, &cascade->fast, instant);
        if (cascade->slow.count)
            draw_casters(renderer, &shadows->live, number, &cascade->slow,
                         renderer->frame.sweep->centre);
    }
}

void shadows_bind(const Renderer *renderer, Program *program, const SubFrame *sub_frame) {
    const Shadows *shadows = &renderer->shadows;
    Matrix cascades;
    for (int i = 0; i < CASCADES; i++) {
        const Cascade *cascade = &shadows->cascades[i];
        vec_store(
            affine_transform_vector(&shadows->to_sun, vec_sub(cascade->centre, renderer->origin)),
            cascades.rows[i]);
        cascades.rows[i][3] = 1 / cascade->radius;
    }
    // Edges are as soft at any size of map.
    double spread = 1.3 * renderer->frame.look->shadow_softness * side_of(shadows) / 1024;
    uniform_matrix(program, "cascades", &cascades);
    uniform_columns(program, "to_sun_space", shadows->to_sun.x, shadows->to_sun.y,
                    shadows->to_sun.z);
    uniform_4(program, "shadow_lookup",
              (Vec3){spread * sub_frame->sun_point[0], spread * sub_frame->sun_point[1],
                     2.0 / side_of(shadows)},
              1 / depth_range(shadows));
    uniform_1(program, "cascade_edge",
              INNER_EDGE + (OUTER_EDGE - INNER_EDGE) * sub_frame->sun_point[2]);
    uniform_texture(program, "shadow_map", MAP_UNIT, GL_TEXTURE_2D, shadows->live.depth, 0);
}

void shadows_free(Shadows *shadows) {
    target_free(&shadows->still);
    target_free(&shadows->live);
    for (int number = 0; number < CASCADES; number++) {
        free(shadows->cascades[number].fast.items);
        free(shadows->cascades[number].slow.items);
    }
    free(shadows->casters.items);
}
