// Sorts draw lists. The orders are total, so that a frame is the same with any qsort.
#include "render/draw_list.h"

#include <string.h>

// Returns from a comparison function, unless its two keys are equal.
#define RETURN_IF_DIFFERENT(a_key, b_key)                                                          \
    do {                                                                                           \
        if ((a_key) != (b_key))                                                                    \
            return (a_key) < (b_key) ? -1 : 1;                                                     \
    } while (false)

static int compare_programs(const Draw *a, const Draw *b) {
    RETURN_IF_DIFFERENT(a->material->has_extra_lobes, b->material->has_extra_lobes);
    RETURN_IF_DIFFERENT(a->part->is_deformed, b->part->is_deformed);
    RETURN_IF_DIFFERENT(a->is_moving, b->is_moving);
    RETURN_IF_DIFFERENT(a->material->is_emissive, b->material->is_emissive);
    return memcmp(&a->material->options, &b->material->options, sizeof a->material->options);
}

// Near things hide more if they come first, and each change of program, material or mesh has a
// cost.
static int compare_opaque(const void *first, const void *second) {
    const Draw *a = first;
    const Draw *b = second;
    RETURN_IF_DIFFERENT(a->sort_layer, b->sort_layer);
    const int program_order = compare_programs(a, b);
    if (program_order)
        return program_order;
    RETURN_IF_DIFFERENT(a->uses_frozen_camera, b->uses_frozen_camera);
    RETURN_IF_DIFFERENT(a->material, b->material);
    RETURN_IF_DIFFERENT(a->is_mirrored, b->is_mirrored);
    RETURN_IF_DIFFERENT(a->part->primitive, b->part->primitive);
    RETURN_IF_DIFFERENT(a->is_meshlet, b->is_meshlet);
    if (a->is_meshlet) // one part's meshlets stay together, so that neighbours can be merged
        RETURN_IF_DIFFERENT(a->part, b->part);
    RETURN_IF_DIFFERENT(a->first, b->first);
    RETURN_IF_DIFFERENT(a->sort_depth, b->sort_depth);
    RETURN_IF_DIFFERENT(b->part, a->part);
    return 0;
}

// Of two parts at one depth, the one declared later is on top. Particles are over both.
static int compare_transparent(const void *first, const void *second) {
    const Draw *a = first;
    const Draw *b = second;
    RETURN_IF_DIFFERENT(b->sort_depth, a->sort_depth);
    RETURN_IF_DIFFERENT(a->part == NULL, b->part == NULL);
    RETURN_IF_DIFFERENT(a->part, b->part);
    RETURN_IF_DIFFERENT(a->first, b->first);
    return 0;
}

static int compare_decals(const void *first, const void *second) {
    const Draw *a = first;
    const Draw *b = second;
    RETURN_IF_DIFFERENT(a->part->fog_distance > 0, b->part->fog_distance > 0);
    RETURN_IF_DIFFERENT(a->part, b->part);
    return 0;
}

void draw_lists_sort(DrawLists *lists) {
    if (lists->decals.count)
        qsort(lists->decals.items, lists->decals.count, sizeof(Draw), compare_decals);
    if (lists->opaque.count)
        qsort(lists->opaque.items, lists->opaque.count, sizeof(Draw), compare_opaque);
    if (lists->transparent.count)
        qsort(lists->transparent.items, lists->transparent.count, sizeof(Draw),
              compare_transparent);
}

void draw_lists_clear(DrawLists *lists) {
    lists->opaque.count = 0;
    lists->decals.count = 0;
    lists->transparent.count = 0;
}

void draw_lists_free(DrawLists *lists) {
    free(lists->opaque.items);
    free(lists->decals.items);
    free(lists->transparent.items);
    *lists = (DrawLists){0};
}

IntRect draw_list_tile_bounds(const DrawList *list) {
    IntRect bounds = {0};
    EACH (draw, *list)
        bounds = int_rect_union(bounds, draw->bounds.tiles);
    return bounds;
}
