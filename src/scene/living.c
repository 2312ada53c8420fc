#include "scene/living.h"

#include "scene/effects.h"

static int compare_bodies(const void *first, const void *second) {
    int a = *(const int *)first, b = *(const int *)second;
    return (a > b) - (a < b);
}

static int compare_parts(const void *first, const void *second) {
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    return (a > b) - (a < b);
}

static void add_with_nodes(const Scene *scene, int body, BodyList *bodies) {
    PUSH(*bodies, body);
    int figure = scene->bodies.items[body].figure;
    size_t nodes = figure < 0 ? 0 : scene->figures.items[figure].puppet->model.nodes.count;
    for (size_t node = 0; node < nodes; node++)
        PUSH(*bodies, figure_body(&scene->figures.items[figure], (int)node));
}

// Sorts the list, and drops repeats and bodies whose parents are not in it.
static void normalise(const Scene *scene, BodyList *bodies) {
    qsort(bodies->items, bodies->count, sizeof *bodies->items, compare_bodies);
    size_t kept = 1; // the level
    for (size_t i = 1; i < bodies->count; i++) {
        int body = bodies->items[i], parent = scene->bodies.items[body].parent;
        if (body != bodies->items[kept - 1] &&
            (parent == LEVEL_BODY ||
             bsearch(&parent, bodies->items, kept, sizeof parent, compare_bodies)))
            bodies->items[kept++] = body;
    }
    bodies->count = kept;
}

static void collect_living(const Scene *scene, double from, double to, BodyList *bodies) {
    Tracks tracks = {0};
    rt_take_list_entities(scene->take, from, to + SAMPLE_SLACK, &tracks);
    bodies->count = 0;
    add_with_nodes(scene, LEVEL_BODY, bodies);
    EACH (track, tracks) {
        int body = scene->body_of_track[*track];
        if (!scene->bodies.items[body].is_node)
            add_with_nodes(scene, body, bodies);
    }
    free(tracks.items);
}

void scene_list_living(const Scene *scene, double from, double to, BodyList *bodies) {
    collect_living(scene, from, to, bodies);
    normalise(scene, bodies);
}

static void add_with_ancestors(const Scene *scene, int body, BodyList *bodies) {
    for (; body != LEVEL_BODY; body = scene->bodies.items[body].parent) {
        if (!scene->bodies.items[body].is_node)
            add_with_nodes(scene, body, bodies);
    }
}

void active_set_fill(ActiveSet *set, const Scene *scene, double world_time) {
    collect_living(scene, world_time, world_time, &set->bodies);
    EACH (emitter, scene->emitters) {
        if (emitter_may_show(scene, emitter, world_time))
            add_with_ancestors(scene, emitter->body, &set->bodies);
    }
    normalise(scene, &set->bodies);
    set->parts.count = 0;
    EACH (body, set->bodies) {
        for (size_t part = scene->bodies.items[*body].first_part; part != NO_PART;
             part = scene->parts.items[part].next_part)
            PUSH(set->parts, part);
    }
    if (set->parts.count)
        qsort(set->parts.items, set->parts.count, sizeof *set->parts.items, compare_parts);
}

void active_set_free(ActiveSet *set) {
    free(set->bodies.items);
    free(set->parts.items);
    *set = (ActiveSet){0};
}

void scene_place_listed(const Scene *scene, const BodyList *bodies, Moment moment,
                        Placement *placements) {
    EACH (body, *bodies)
        scene_place_next(scene, *body, moment, placements);
}
