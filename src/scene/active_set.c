#include "scene/active_set.h"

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
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_indices);
}

static void add_with_nodes(const Scene *scene, int body, BodyList *bodies) {
    PUSH(*bodies, body);
    int figure = scene->bodies.items[body].animated_instance;
    size_t nodes =
        figure < 0 ? 0 : scene->animated_instances.items[figure].animated_model->model.nodes.count;
    for (size_t node = 0; node < nodes; node++)
        PUSH(*bodies,
             animated_instance_node_body(&scene->animated_instances.items[figure], (int)node));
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
    TrackList tracks = {0};
    rt_take_list_entities(scene->take, from, to + SAMPLE_TIME_TOLERANCE, &tracks);
    bodies->count = 0;
    add_with_nodes(scene, LEVEL_BODY, bodies);
    EACH (track, tracks) {
        int body = scene->body_of_track[*track];
        if (!scene->bodies.items[body].is_model_node)
            add_with_nodes(scene, body, bodies);
    }
    free(tracks.items);
}

void scene_list_existing_bodies(const Scene *scene, double from, double to, BodyList *bodies) {
    collect_living(scene, from, to, bodies);
    normalise(scene, bodies);
}

static void add_with_ancestors(const Scene *scene, int body, BodyList *bodies) {
    for (; body != LEVEL_BODY; body = scene->bodies.items[body].parent) {
        if (!scene->bodies.items[body].is_model_node)
            add_with_nodes(scene, body, bodies);
    }
}

void active_set_fill(ActiveSet *set, const Scene *scene, SampleTime moment) {
    set->parts.count = set->lights.count = set->emitters.count = 0;
    collect_living(scene, moment.anchor, moment.anchor, &set->bodies);
    EACH (emitter, scene->emitters) {
        if (!emitter_may_be_visible(scene, emitter, moment.time))
            continue;
        PUSH(set->emitters, (size_t)(emitter - scene->emitters.items));
        add_with_ancestors(scene, emitter->body, &set->bodies);
    }
    normalise(scene, &set->bodies);
    EACH (body, set->bodies) {
        const Body *own = &scene->bodies.items[*body];
        for (size_t i = own->first_part; i != END_OF_LIST; i = scene->parts.items[i].next_part)
            PUSH(set->parts, i);
        for (size_t i = own->first_light; i != END_OF_LIST; i = scene->lights.items[i].next_light)
            PUSH(set->lights, i);
    }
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

void scene_place_listed_bodies(const Scene *scene, const BodyList *bodies, SampleTime moment,
                               Placement *placements) {
    EACH (body, *bodies)
        scene_place_body_and_nodes(scene, *body, moment, placements);
}
