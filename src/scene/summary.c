#include "scene/summary.h"

static int smallest_first(const void *first, const void *second) {
    double a = vec_length(*(const Vec3 *)first), b = vec_length(*(const Vec3 *)second);
    return (a > b) - (a < b);
}

// The median over a few instants, so that growing in or shrinking away does not count. A body that
// exists at none of them gets its largest.
static void find_usual_scales(Scene *scene) {
    enum { INSTANTS = 5 };
    size_t count = scene->bodies.count;
    Placement *placements = rt_alloc(INSTANTS * count, sizeof *placements);
    double start = rt_take_start(scene->take), span = rt_take_end(scene->take) - start;
    for (size_t i = 0; i < INSTANTS; i++)
        scene_place_all(scene, moment_at(start + span * ((double)i + 0.5) / INSTANTS),
                        placements + i * count);
    for (size_t body = 0; body < count; body++) {
        Vec3 all[INSTANTS], existing[INSTANTS];
        size_t found = 0;
        for (size_t i = 0; i < INSTANTS; i++) {
            const Placement *own = &placements[i * count + body];
            all[i] = (Vec3){vec_length(own->world.x), vec_length(own->world.y),
                            vec_length(own->world.z)};
            if (own->exists)
                existing[found++] = all[i];
        }
        qsort(found ? existing : all, found ? found : INSTANTS, sizeof(Vec3), smallest_first);
        scene->bodies.items[body].usual_scale = found ? existing[found / 2] : all[INSTANTS - 1];
    }
    free(placements);
}

// A body in its parent's space, as the recording starts.
static Affine local_at_start(const Scene *scene, int body) {
    const Body *own = &scene->bodies.items[body];
    if (own->is_node) {
        const Figure *figure = &scene->figures.items[own->figure];
        return figure->puppet->model.nodes.items[body - figure_body(figure, 0)].local;
    }
    Pose pose = rt_sample_entity(scene->take, own->track, moment_at(rt_take_start(scene->take)));
    return rt_affine(pose.position, pose.rotation, pose.scale);
}

static void find_family_bounds(Scene *scene) {
    EACH (body, scene->bodies)
        body->family_bounds = body->bounds;
    // Children come after their parents, so each is complete before it is added to its parent.
    for (int body = (int)scene->bodies.count - 1; body > LEVEL_BODY; body--) {
        const Body *own = &scene->bodies.items[body];
        Body *parent = &scene->bodies.items[own->parent];
        if (!box_is_empty(parent->bounds))
            continue;
        Affine local = local_at_start(scene, body);
        parent->family_bounds =
            rt_box_union(parent->family_bounds, rt_box_transform(own->family_bounds, &local));
    }
}

static void link_parts_and_lamps(Scene *scene) {
    EACH (body, scene->bodies)
        body->first_part = body->first_lamp = END_OF_LIST;
    for (size_t i = scene->lamps.count; i-- > 0;) {
        Lamp *lamp = &scene->lamps.items[i];
        lamp->next = scene->bodies.items[lamp->body].first_lamp;
        scene->bodies.items[lamp->body].first_lamp = i;
    }
    for (size_t i = scene->parts.count; i-- > 0;) {
        Part *part = &scene->parts.items[i];
        part->next = scene->bodies.items[part->body].first_part;
        scene->bodies.items[part->body].first_part = i;
        scene->has_lit_parts |= !part->material.unlit;
        scene->has_animated_parts |=
            part->bends || part->material.scroll[0] != 0 || part->material.scroll[1] != 0;
    }
}

void scene_summarise(Scene *scene) {
    link_parts_and_lamps(scene);
    find_family_bounds(scene);
    find_usual_scales(scene);
}
