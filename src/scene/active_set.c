// Lists the bodies that exist, from the entities that the take's chunks hold around a time.
#include "scene/active_set.h"

#include <assert.h>

#include "base/sort.h"
#include "scene/effects.h"

static int compare_bodies(const void *first, const void *second) {
    int a = *(const int *)first, b = *(const int *)second;
    return (a > b) - (a < b);
}

static int compare_indices(const void *first, const void *second) {
    size_t a = *(const size_t *)first, b = *(const size_t *)second;
    return (a > b) - (a < b);
}

static void sort_indices(IndexList *list) {
    stable_sort(list->items, list->count, sizeof *list->items, compare_indices);
}

// Does nothing if the body is a model's node, since nodes are added with their instance's own body.
static void add_body_and_nodes(const Scene *scene, int body, BodyList *bodies) {
    if (scene->bodies.items[body].is_model_node)
        return;
    PUSH(*bodies, body);
    if (scene->bodies.items[body].next_variant)
        add_body_and_nodes(scene, scene->bodies.items[body].next_variant, bodies);
    const AnimatedInstance *instance = scene_body_instance(scene, body);
    if (!instance)
        return;
    for (int node = 0; node < (int)instance->animated_model->model.nodes.count; node++)
        PUSH(*bodies, animated_instance_node_body(instance, node));
}

// An orphan is a body whose parent is not in the list. Duplicates are dropped too.
static void sort_and_drop_orphans(const Scene *scene, BodyList *bodies) {
    stable_sort(bodies->items, bodies->count, sizeof *bodies->items, compare_bodies);
    assert(bodies->items[0] == LEVEL_BODY);
    size_t kept_count = 1;
    for (size_t i = 1; i < bodies->count; i++) {
        int body = bodies->items[i];
        if (body == bodies->items[kept_count - 1])
            continue;
        int parent = scene->bodies.items[body].parent;
        if (parent == LEVEL_BODY ||
            bsearch(&parent, bodies->items, kept_count, sizeof parent, compare_bodies))
            bodies->items[kept_count++] = body;
    }
    bodies->count = kept_count;
}

// The result is unsorted, and may have duplicates and orphans.
static void collect_bodies(const Scene *scene, double from_time, double to_time, BodyList *bodies) {
    TrackList tracks = {0};
    rt_take_list_entities(scene->take, from_time, to_time + SAMPLE_TIME_TOLERANCE, &tracks);
    bodies->count = 0;
    add_body_and_nodes(scene, LEVEL_BODY, bodies);
    EACH (track, tracks)
        add_body_and_nodes(scene, scene->body_of_track[*track], bodies);
    free(tracks.items);
}

void scene_list_existing_bodies(const Scene *scene, double from_time, double to_time,
                                BodyList *bodies) {
    collect_bodies(scene, from_time, to_time, bodies);
    sort_and_drop_orphans(scene, bodies);
}

void scene_place_listed_bodies(const Scene *scene, const BodyList *bodies, SampleTime time,
                               Placement *placements) {
    EACH (body, *bodies)
        scene_place_body_and_nodes(scene, *body, time, placements);
}

static void add_body_and_ancestors(const Scene *scene, int body, BodyList *bodies) {
    while (body != LEVEL_BODY) {
        add_body_and_nodes(scene, body, bodies);
        body = scene->bodies.items[body].parent;
    }
}

static void add_parts_and_lights(ActiveSet *set, const Scene *scene, const Body *body) {
    for (size_t i = body->first_part; i != END_OF_LIST; i = scene->parts.items[i].next_part)
        PUSH(set->parts, i);
    for (size_t i = body->first_light; i != END_OF_LIST; i = scene->lights.items[i].next_light)
        PUSH(set->lights, i);
}

void active_set_fill(ActiveSet *set, const Scene *scene, SampleTime time) {
    set->parts.count = 0;
    set->lights.count = 0;
    set->emitters.count = 0;
    collect_bodies(scene, time.anchor, time.anchor, &set->bodies);
    for (size_t i = 0; i < scene->emitters.count; i++) {
        const Emitter *emitter = &scene->emitters.items[i];
        if (emitter_may_be_visible(scene, emitter, time.time)) {
            PUSH(set->emitters, i);
            add_body_and_ancestors(scene, emitter->body, &set->bodies);
        }
    }
    sort_and_drop_orphans(scene, &set->bodies);
    EACH (body, set->bodies)
        add_parts_and_lights(set, scene, &scene->bodies.items[*body]);
    sort_indices(&set->parts);
    sort_indices(&set->lights);
}

void active_set_free(ActiveSet *set) {
    free(set->bodies.items);
    free(set->parts.items);
    free(set->lights.items);
    free(set->emitters.items);
    *set = (ActiveSet){0};
}
