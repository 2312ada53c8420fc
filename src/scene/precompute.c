#include "scene/precompute.h"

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
        scene_place_all_bodies(scene, sample_time_at(start + span * ((double)i + 0.5) / INSTANTS),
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
        scene->bodies.items[body].typical_scale = found ? existing[found / 2] : all[INSTANTS - 1];
    }
    free(placements);
}

// A body in its parent's space, as the recording starts.
static Affine local_at_start(const Scene *scene, int body) {
    const Body *own = &scene->bodies.items[body];
    if (own->is_model_node) {
        const AnimatedInstance *figure = &scene->animated_instances.items[own->animated_instance];
        return figure->animated_model->model.nodes
            .items[body - animated_instance_node_body(figure, 0)]
            .local_transform;
    }
    EntityPose pose =
        rt_sample_entity(scene->take, own->track, sample_time_at(rt_take_start(scene->take)));
    return rt_affine_compose(pose.position, pose.rotation, pose.scale);
}

static void find_family_bounds(Scene *scene) {
    EACH (body, scene->bodies)
        body->framing_bounds = body->bounds;
    // Children come after their parents, so each is complete before it is added to its parent.
    for (int body = (int)scene->bodies.count - 1; body > LEVEL_BODY; body--) {
        const Body *own = &scene->bodies.items[body];
        Body *parent = &scene->bodies.items[own->parent];
        if (!box_is_empty(parent->bounds))
            continue;
        Affine local = local_at_start(scene, body);
        parent->framing_bounds =
            rt_box_union(parent->framing_bounds, rt_box_transform(own->framing_bounds, &local));
    }
}

static void link_parts_and_lamps(Scene *scene) {
    EACH (body, scene->bodies)
        body->first_part = body->first_light = END_OF_LIST;
    for (size_t i = scene->lights.count; i-- > 0;) {
        SceneLight *lamp = &scene->lights.items[i];
        lamp->next_light = scene->bodies.items[lamp->body].first_light;
        scene->bodies.items[lamp->body].first_light = i;
    }
    for (size_t i = scene->parts.count; i-- > 0;) {
        MeshPart *part = &scene->parts.items[i];
        part->next_part = scene->bodies.items[part->body].first_part;
        scene->bodies.items[part->body].first_part = i;
        scene->has_lit_parts |= !part->material.is_unlit;
        scene->has_animated_parts |= part->is_deformed ||
                                     part->material.uv_scroll_per_second[0] != 0 ||
                                     part->material.uv_scroll_per_second[1] != 0;
    }
}

void scene_precompute(Scene *scene) {
    link_parts_and_lamps(scene);
    find_family_bounds(scene);
    find_usual_scales(scene);
}
