// Applies morph targets, and then linear blend skinning.
#include "scene/deformer.h"

#include <assert.h>
#include <cglm/mat4.h>
#include <string.h>

#include "model/float_box.h"
#include "scene/animated_instance.h"

// Fills `weights` with the node's rest weights, as changed by the animation.
static void sample_morph_weights(const Model *model, int node, PlayingAnimation playing,
                                 double *weights) {
    const Node *model_node = &model->nodes.items[node];
    memcpy(weights, model_node->morph_weights.items,
           model_node->morph_weights.count * sizeof *weights);
    if (playing.animation)
        animation_sample_morph_weights(playing.animation, playing.time, node, weights);
}

static void set_morph_weights(Deformer *deformer, const Scene *scene,
                              const AnimatedInstance *instance, int node, SampleTime time) {
    const Model *model = &instance->animated_model->model;
    size_t count = model->nodes.items[node].morph_weights.count;
    deformer->morph_weights.count = count;
    if (!count)
        return;
    RESERVE(deformer->morph_weights, 2 * count); // the second half is scratch space
    double *weights = deformer->morph_weights.items;
    double *previous_weights = weights + count;
    AnimationBlend blend = animation_playback_at(scene->take, instance->animation_track,
                                                 instance->animated_model, time);
    sample_morph_weights(model, node, blend.current, weights);
    sample_morph_weights(model, node, blend.previous, previous_weights);
    for (size_t i = 0; i < count; i++)
        weights[i] += (previous_weights[i] - weights[i]) * blend.previous_weight;
    EACH (animation, model->animations) {
        PlayingAnimation playing = animated_instance_autoplay(instance, animation, time);
        if (playing.animation)
            animation_sample_morph_weights(animation, playing.time, node, weights);
    }
}

// Leaves the fourth row as it is, since skinning ignores the w of its results.
static void affine_to_columns(const Affine *affine, vec4 columns[4]) {
    vec_to_floats(affine->x, columns[0]);
    vec_to_floats(affine->y, columns[1]);
    vec_to_floats(affine->z, columns[2]);
    vec_to_floats(affine->origin, columns[3]);
}

void deformer_set_pose(Deformer *deformer, const Scene *scene, const MeshPart *part,
                       const Placement *placements, SampleTime time) {
    assert(part->is_deformed);
    const AnimatedInstance *instance = scene_body_instance(scene, part->body);
    deformer->primitive = scene_part_primitive(scene, part);
    set_morph_weights(deformer, scene, instance, part->node, time);
    deformer->active_targets.count = 0;
    for (size_t target = 0; target < deformer->primitive->morph_target_count; target++) {
        if (deformer->morph_weights.items[target] != 0)
            PUSH(deformer->active_targets, target);
    }
    deformer->joint_matrices.count = 0;
    deformer->skinning_matrices.count = 0;
    if (!deformer->primitive->joints_per_vertex)
        return;
    // World space is too large for floats, so the matrices are made in doubles.
    Affine world_to_body = rt_affine_inverse(&placements[part->body].world);
    EACH (joint, instance->animated_model->model.nodes.items[part->node].skin) {
        int joint_body = animated_instance_node_body(instance, joint->node);
        Affine joint_to_body = affine_mul(&world_to_body, &placements[joint_body].world);
        Affine joint_matrix = affine_mul(&joint_to_body, &joint->inverse_bind);
        Affine normal_matrix = rt_affine_normal_matrix(&joint_matrix);
        SkinningMatrices matrices = {0};
        affine_to_columns(&joint_matrix, matrices.for_positions);
        affine_to_columns(&normal_matrix, matrices.for_normals);
        PUSH(deformer->joint_matrices, joint_matrix);
        PUSH(deformer->skinning_matrices, matrices);
    }
}

void deformer_free(Deformer *deformer) {
    free(deformer->morph_weights.items);
    free(deformer->active_targets.items);
    free(deformer->joint_matrices.items);
    free(deformer->skinning_matrices.items);
    *deformer = (Deformer){0};
}

static void morph_vertex(const Deformer *deformer, size_t index, Vertex *vertex) {
    const Primitive *primitive = deformer->primitive;
    EACH (target, deformer->active_targets) {
        float weight = (float)deformer->morph_weights.items[*target];
        MorphDelta *delta = &primitive->morph_deltas[*target * primitive->vertices.count + index];
        glm_vec3_muladds(delta->position, weight, vertex->position);
        glm_vec3_muladds(delta->normal, weight, vertex->normal);
    }
}

// Leaves the normal at whatever length the blend gives it.
static void skin_vertex(const Deformer *deformer, size_t index, Vertex *vertex) {
    const Primitive *primitive = deformer->primitive;
    const JointWeight *influences = primitive->joint_weights + index * primitive->joints_per_vertex;
    vec4 position, normal;
    glm_vec4(vertex->position, 1, position);
    glm_vec4(vertex->normal, 0, normal);
    vec4 position_sum = GLM_VEC4_ZERO_INIT, normal_sum = GLM_VEC4_ZERO_INIT;
    float total_weight = 0; // not always 1, since exporters round the weights
    for (size_t i = 0; i < primitive->joints_per_vertex; i++) {
        float weight = influences[i].weight;
        if (weight == 0)
            continue;
        SkinningMatrices *matrices = &deformer->skinning_matrices.items[influences[i].joint];
        vec4 transformed;
        glm_mat4_mulv(matrices->for_positions, position, transformed);
        glm_vec4_muladds(transformed, weight, position_sum);
        glm_mat4_mulv(matrices->for_normals, normal, transformed);
        glm_vec4_muladds(transformed, weight, normal_sum);
        total_weight += weight;
    }
    if (total_weight > 0) {
        glm_vec3_divs(position_sum, total_weight, vertex->position);
        glm_vec3_divs(normal_sum, total_weight, vertex->normal);
    }
}

Box deformer_deform_vertices(const Deformer *deformer, Vertex *out) {
    const Primitive *primitive = deformer->primitive;
    FloatBox bounds = FLOAT_BOX_EMPTY;
    for (size_t i = 0; i < primitive->vertices.count; i++) {
        out[i] = primitive->vertices.items[i];
        morph_vertex(deformer, i, &out[i]);
        if (deformer->skinning_matrices.count)
            skin_vertex(deformer, i, &out[i]);
        float_box_add_point(&bounds, out[i].position);
        if (!primitive->is_flat_shaded)
            glm_vec3_normalize(out[i].normal);
        else if (i % 3 == 2)
            triangle_shade_flat(&out[i - 2]);
    }
    return float_box_to_doubles(bounds);
}

Vec3 deformer_vertex_position(const Deformer *deformer, size_t vertex) {
    const Primitive *primitive = deformer->primitive;
    Vec3 position = vec_from_floats(primitive->vertices.items[vertex].position);
    EACH (target, deformer->active_targets) {
        const MorphDelta *delta =
            &primitive->morph_deltas[*target * primitive->vertices.count + vertex];
        double weight = deformer->morph_weights.items[*target];
        position = vec_add(position, vec_scale(vec_from_floats(delta->position), weight));
    }
    if (!deformer->joint_matrices.count)
        return position;
    Vec3 sum = {0};
    double total_weight = 0;
    for (size_t i = 0; i < primitive->joints_per_vertex; i++) {
        JointWeight influence = primitive->joint_weights[vertex * primitive->joints_per_vertex + i];
        if (influence.weight == 0)
            continue;
        const Affine *matrix = &deformer->joint_matrices.items[influence.joint];
        sum = vec_add(sum, vec_scale(affine_transform_point(matrix, position), influence.weight));
        total_weight += influence.weight;
    }
    return total_weight > 0 ? vec_scale(sum, 1 / total_weight) : position;
}

Box deformer_compute_bounds(const Deformer *deformer) {
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < deformer->primitive->vertices.count; i++) {
        Vec3 position = deformer_vertex_position(deformer, i);
        bounds = rt_box_union(bounds, (Box){position, position});
    }
    return bounds;
}

// The vertex that one morph target or joint has most effect on, so far.
typedef struct {
    size_t vertex;
    double displacement;
} ProbeCandidate;

static void keep_larger_displacement(ProbeCandidate *best, size_t vertex, double displacement) {
    if (displacement > best->displacement)
        *best = (ProbeCandidate){.vertex = vertex, .displacement = displacement};
}

// A joint that turns moves a vertex in proportion to its weight, and to its distance from the
// joint.
static void find_joint_probes(const Primitive *primitive, const Skin *skin,
                              ProbeCandidate *best_by_joint) {
    for (size_t vertex = 0; vertex < primitive->vertices.count; vertex++) {
        Vec3 position = vec_from_floats(primitive->vertices.items[vertex].position);
        for (size_t i = 0; i < primitive->joints_per_vertex; i++) {
            JointWeight influence =
                primitive->joint_weights[vertex * primitive->joints_per_vertex + i];
            const Affine *inverse_bind = &skin->items[influence.joint].inverse_bind;
            double distance = vec_length(affine_transform_point(inverse_bind, position));
            keep_larger_displacement(&best_by_joint[influence.joint], vertex,
                                     influence.weight * distance);
        }
    }
}

VertexIndices deformer_choose_probe_vertices(const Primitive *primitive, const Node *node) {
    size_t vertex_count = primitive->vertices.count;
    size_t target_count = primitive->morph_target_count;
    size_t candidate_count = target_count + node->skin.count;
    ProbeCandidate *candidates = rt_alloc(candidate_count, sizeof *candidates);
    for (size_t target = 0; target < target_count; target++) {
        const MorphDelta *deltas = primitive->morph_deltas + target * vertex_count;
        for (size_t vertex = 0; vertex < vertex_count; vertex++)
            keep_larger_displacement(&candidates[target], vertex,
                                     vec_length(vec_from_floats(deltas[vertex].position)));
    }
    if (node->skin.count)
        find_joint_probes(primitive, &node->skin, candidates + target_count);
    VertexIndices probes = {0};
    bool *is_probe = rt_alloc(vertex_count, sizeof *is_probe);
    for (size_t i = 0; i < candidate_count; i++) {
        if (candidates[i].displacement > 0 && !is_probe[candidates[i].vertex]) {
            is_probe[candidates[i].vertex] = true;
            PUSH(probes, candidates[i].vertex);
        }
    }
    free(is_probe);
    free(candidates);
    return probes;
}
