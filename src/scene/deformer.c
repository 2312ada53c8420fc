#include "scene/deformer.h"

#include <string.h>

#include "scene/animated_instance.h"

static void set_weights(Deformer *bend, const Scene *scene, const AnimatedInstance *figure,
                        int node, SampleTime moment) {
    const Node *source = &figure->animated_model->model.nodes.items[node];
    size_t count = bend->morph_weights.count = source->morph_weights.count;
    if (!count)
        return;
    RESERVE(bend->morph_weights, 2 * count);
    AnimationBlend playback =
        animation_playback_at(scene->take, figure->animation_track, figure->animated_model, moment);
    const PlayingAnimation plays[2] = {playback.current, playback.previous};
    double *weights = bend->morph_weights.items;
    for (size_t i = 0; i < 2; i++) {
        memcpy(weights + i * count, source->morph_weights.items, count * sizeof *weights);
        if (plays[i].animation)
            animation_sample_morph_weights(plays[i].animation, plays[i].time, node,
                                           weights + i * count);
    }
    for (size_t i = 0; i < count; i++)
        weights[i] += (weights[count + i] - weights[i]) * playback.previous_weight;
    EACH (clip, figure->animated_model->model.animations) {
        PlayingAnimation play = animated_instance_autoplay(figure, clip, moment);
        if (play.animation)
            animation_sample_morph_weights(clip, play.time, node, weights);
    }
}

void deformer_set_pose(Deformer *bend, const Scene *scene, const MeshPart *part,
                       const Placement *placements, SampleTime moment) {
    const AnimatedInstance *figure =
        &scene->animated_instances.items[scene->bodies.items[part->body].animated_instance];
    bend->primitive = &scene->assets.primitives.items[part->primitive];
    set_weights(bend, scene, figure, part->node, moment);
    bend->joint_matrices.count = bend->normal_matrices.count = 0;
    if (!bend->primitive->joints_per_vertex)
        return;
    Affine to_body = rt_affine_inverse(&placements[part->body].world);
    EACH (joint, figure->animated_model->model.nodes.items[part->node].skin) {
        Affine placed = affine_mul(
            &to_body, &placements[animated_instance_node_body(figure, joint->node)].world);
        placed = affine_mul(&placed, &joint->inverse_bind);
        PUSH(bend->joint_matrices, placed);
        PUSH(bend->normal_matrices, rt_affine_normal_matrix(&placed));
    }
}

void deformer_free(Deformer *bend) {
    free(bend->joint_matrices.items);
    free(bend->normal_matrices.items);
    free(bend->morph_weights.items);
}

// Bends a vertex's position, or its normal.
static Vec3 bent(const Deformer *bend, size_t vertex, bool is_normal) {
    const Primitive *primitive = bend->primitive;
    const Vertex *source = &primitive->vertices.items[vertex];
    Vec3 morphed = vec_from_floats(is_normal ? source->normal : source->position), sum = {0};
    for (size_t morph = 0; morph < primitive->morph_target_count; morph++) {
        const MorphDelta *shift =
            &primitive->morph_deltas[morph * primitive->vertices.count + vertex];
        if (bend->morph_weights.items[morph] != 0)
            morphed = vec_add(
                morphed, vec_scale(vec_from_floats(is_normal ? shift->normal : shift->position),
                                   bend->morph_weights.items[morph]));
    }
    const Affine *joints = is_normal ? bend->normal_matrices.items : bend->joint_matrices.items;
    double total = 0; // exporters round the weights
    for (size_t i = 0; bend->joint_matrices.count && i < primitive->joints_per_vertex; i++) {
        JointWeight pull = primitive->joint_weights[vertex * primitive->joints_per_vertex + i];
        if (pull.weight > 0)
            sum = vec_add(
                sum, vec_scale(affine_transform_point(&joints[pull.joint], morphed), pull.weight));
        total += pull.weight;
    }
    return total > 0 ? vec_scale(sum, 1 / total) : morphed;
}

Vec3 deformer_vertex_position(const Deformer *bend, size_t vertex) {
    return bent(bend, vertex, false);
}

Box deformer_deform_vertices(const Deformer *bend, Vertex *out) {
    const Primitive *primitive = bend->primitive;
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < primitive->vertices.count; i++) {
        Vec3 position = deformer_vertex_position(bend, i);
        bounds = rt_box_union(bounds, (Box){position, position});
        out[i] = primitive->vertices.items[i];
        vec_to_floats(position, out[i].position);
        if (!primitive->is_flat_shaded)
            vec_to_floats(vec_normalize(bent(bend, i, true)), out[i].normal);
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

VertexIndices deformer_choose_probe_vertices(const Primitive *primitive, const Node *node) {
    size_t count = primitive->vertices.count,
           movers = primitive->morph_target_count + node->skin.count;
    Furthest *furthest = rt_alloc(movers, sizeof *furthest);
    for (size_t i = 0; i < count * primitive->morph_target_count; i++)
        offer(&furthest[i / count], i % count,
              vec_length(vec_from_floats(primitive->morph_deltas[i].position)));
    for (size_t i = 0; node->skin.count && i < count * primitive->joints_per_vertex; i++) {
        JointWeight pull = primitive->joint_weights[i];
        size_t vertex = i / primitive->joints_per_vertex;
        Vec3 from_joint =
            affine_transform_point(&node->skin.items[pull.joint].inverse_bind,
                                   vec_from_floats(primitive->vertices.items[vertex].position));
        offer(&furthest[primitive->morph_target_count + pull.joint], vertex,
              pull.weight * vec_length(from_joint));
    }
    VertexIndices probes = {0};
    for (size_t i = 0; i < movers; i++) {
        if (furthest[i].reach > 0)
            PUSH(probes, furthest[i].vertex);
    }
    free(furthest);
    return probes;
}
