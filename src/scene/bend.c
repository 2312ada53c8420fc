#include "scene/bend.h"

#include <string.h>

#include "scene/figure.h"

static void set_weights(Bend *bend, const Scene *scene, const Figure *figure, int node,
                        Moment moment) {
    const Node *source = &figure->puppet->model.nodes.items[node];
    size_t count = bend->weights.count = source->weights.count;
    if (!count)
        return;
    RESERVE(bend->weights, 2 * count);
    Playback playback = playback_at(scene->take, figure->track, figure->puppet, moment);
    const Play plays[2] = {playback.now, playback.from};
    double *weights = bend->weights.items;
    for (size_t i = 0; i < 2; i++) {
        memcpy(weights + i * count, source->weights.items, count * sizeof *weights);
        if (plays[i].clip)
            animation_weights(plays[i].clip, plays[i].time, node, weights + i * count);
    }
    for (size_t i = 0; i < count; i++)
        weights[i] += (weights[count + i] - weights[i]) * playback.fade;
    EACH (clip, figure->puppet->model.animations) {
        Play play = figure_scenery_play(figure, clip, moment);
        if (play.clip)
            animation_weights(clip, play.time, node, weights);
    }
}

void bend_set(Bend *bend, const Scene *scene, const Part *part, const Placement *placements,
              Moment moment) {
    const Figure *figure = &scene->figures.items[scene->bodies.items[part->body].figure];
    bend->primitive = &scene->art.primitives.items[part->primitive];
    set_weights(bend, scene, figure, part->node, moment);
    bend->joints.count = bend->normals.count = 0;
    if (!bend->primitive->pulls_each)
        return;
    Affine to_body = rt_affine_inverse(&placements[part->body].world);
    EACH (joint, figure->puppet->model.nodes.items[part->node].skin) {
        Affine placed = affine_mul(&to_body, &placements[figure_body(figure, joint->node)].world);
        placed = affine_mul(&placed, &joint->inverse_bind);
        PUSH(bend->joints, placed);
        PUSH(bend->normals, rt_affine_for_normals(&placed));
    }
}

void bend_free(Bend *bend) {
    free(bend->joints.items);
    free(bend->normals.items);
    free(bend->weights.items);
}

// Bends a vertex's position, or its normal.
static Vec3 bent(const Bend *bend, size_t vertex, bool is_normal) {
    const Primitive *primitive = bend->primitive;
    const Vertex *source = &primitive->vertices.items[vertex];
    Vec3 morphed = vec_from_floats(is_normal ? source->normal : source->position), sum = {0};
    for (size_t morph = 0; morph < primitive->morphs; morph++) {
        const Shift *shift = &primitive->shifts[morph * primitive->vertices.count + vertex];
        if (bend->weights.items[morph] != 0)
            morphed = vec_add(
                morphed, vec_scale(vec_from_floats(is_normal ? shift->normal : shift->position),
                                   bend->weights.items[morph]));
    }
    const Affine *joints = is_normal ? bend->normals.items : bend->joints.items;
    double total = 0; // exporters round the weights
    for (size_t i = 0; bend->joints.count && i < primitive->pulls_each; i++) {
        Pull pull = primitive->pulls[vertex * primitive->pulls_each + i];
        if (pull.weight > 0)
            sum = vec_add(sum, vec_scale(affine_point(&joints[pull.joint], morphed), pull.weight));
        total += pull.weight;
    }
    return total > 0 ? vec_scale(sum, 1 / total) : morphed;
}

Vec3 bend_position(const Bend *bend, size_t vertex) {
    return bent(bend, vertex, false);
}

Box bend_vertices(const Bend *bend, Vertex *out) {
    const Primitive *primitive = bend->primitive;
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < primitive->vertices.count; i++) {
        Vec3 position = bend_position(bend, i);
        bounds = rt_box_union(bounds, (Box){position, position});
        out[i] = primitive->vertices.items[i];
        vec_to_floats(position, out[i].position);
        if (!primitive->flat)
            vec_to_floats(vec_unit(bent(bend, i, true)), out[i].normal);
        else if (i % 3 == 2)
            triangle_shade_flat(&out[i - 2]);
    }
    return bounds;
}

typedef struct {
    size_t vertex;
    double reach;
} Furthest;

static void offer(Furthest *furthest, size_t vertex, double reach) {
    if (reach > furthest->reach)
        *furthest = (Furthest){vertex, reach};
}

Probes bend_probes(const Primitive *primitive, const Node *node) {
    size_t count = primitive->vertices.count, movers = primitive->morphs + node->skin.count;
    Furthest *furthest = rt_alloc(movers, sizeof *furthest);
    for (size_t i = 0; i < count * primitive->morphs; i++)
        offer(&furthest[i / count], i % count,
              vec_length(vec_from_floats(primitive->shifts[i].position)));
    for (size_t i = 0; node->skin.count && i < count * primitive->pulls_each; i++) {
        Pull pull = primitive->pulls[i];
        size_t vertex = i / primitive->pulls_each;
        Vec3 from_joint = affine_point(&node->skin.items[pull.joint].inverse_bind,
                                       vec_from_floats(primitive->vertices.items[vertex].position));
        offer(&furthest[primitive->morphs + pull.joint], vertex,
              pull.weight * vec_length(from_joint));
    }
    Probes probes = {0};
    for (size_t i = 0; i < movers; i++) {
        if (furthest[i].reach > 0)
            PUSH(probes, furthest[i].vertex);
    }
    free(furthest);
    return probes;
}
