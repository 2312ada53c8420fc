// Building, searching and freeing models and their primitives.
#include "model/model.h"

#include <assert.h>
#include <string.h>

#include "model/float_box.h"
#include "model/stages.h"
#include "take/path_scrub.h"

int model_adopt_node(Model *model, Node node) {
    assert(node.parent < (int)model->nodes.count);
    PUSH(model->nodes, node);
    return (int)model->nodes.count - 1;
}

int model_add_material(Model *model, Material material) {
    PUSH(model->materials, material);
    return (int)model->materials.count - 1;
}

int model_add_image(Model *model, ByteCursor encoded) {
    Bytes copy = {0};
    rt_bytes_put(&copy, encoded.data, encoded.remaining);
    if (copy.has_failed)
        rt_out_of_memory();
    PUSH(model->images, copy);
    return (int)model->images.count - 1;
}

int model_add_mesh(Model *model) {
    PUSH(model->meshes, (Mesh){.first_primitive = model->primitives.count});
    return (int)model->meshes.count - 1;
}

const StagedShading *model_add_staged_shading(Model *model, const StagedShading *shading) {
    StagedShading *copy = rt_alloc(1, sizeof *copy);
    *copy = *shading;
    PUSH(model->staged_shadings, copy);
    return copy;
}

static void allow_for_displacement(Primitive *primitive, const StagedShading *shading) {
    double sprite_radius = 0;
    if (shading->facing != SPRITE_FACING_FIXED) {
        EACH (vertex, primitive->vertices)
            sprite_radius = fmax(sprite_radius, hypotf(vertex->second_uv[0], vertex->second_uv[1]));
    }
    const double reach = staged_shading_reach(shading) + sprite_radius;
    const Vec3 margin = vec_scale(UNIT_SCALE, reach);
    primitive->bounds =
        (Box){vec_sub(primitive->bounds.min, margin), vec_add(primitive->bounds.max, margin)};
    primitive->is_displaced = reach > 0;
}

void model_adopt_primitive(Model *model, Primitive primitive) {
    assert(model->meshes.count > 0);
    if (!primitive.indices.count) {
        primitive_free(&primitive);
        return;
    }
    primitive.bounds =
        primitive_compute_bounds(&primitive, primitive.vertices.items, sizeof(Vertex));
    if ((size_t)primitive.material < model->materials.count &&
        model->materials.items[primitive.material].staged)
        allow_for_displacement(&primitive, model->materials.items[primitive.material].staged);
    PUSH(model->primitives, primitive);
    model->meshes.items[model->meshes.count - 1].primitive_count++;
}

Animation *model_add_animation(Model *model, const char *name) {
    PUSH(model->animations, (Animation){.name = rt_copy_text(name)});
    return &model->animations.items[model->animations.count - 1];
}

Affine *model_compute_rest_transforms(const Model *model) {
    Affine *transforms = rt_alloc(model->nodes.count, sizeof *transforms);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const Node *node = &model->nodes.items[i];
        if (node->parent < 0)
            transforms[i] = node->local_transform;
        else
            transforms[i] = affine_mul(&transforms[node->parent], &node->local_transform);
    }
    return transforms;
}

Mesh model_node_mesh(const Model *model, const Node *node) {
    return node->mesh < 0 ? (Mesh){0} : model->meshes.items[node->mesh];
}

Box model_mesh_bounds(const Model *model, int mesh) {
    Mesh range = model->meshes.items[mesh];
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < range.primitive_count; i++)
        bounds = rt_box_union(bounds, model->primitives.items[range.first_primitive + i].bounds);
    return bounds;
}

// A stored name that was a file's path lost its folders when the model was packed, so the whole
// path matches it too.
static bool name_matches(const char *stored_name, const char *name) {
    if (!stored_name)
        return false;
    if (strcmp(stored_name, name) == 0)
        return true;
    return strchr(stored_name, '.') && strcmp(stored_name, rt_scrub_path(name)) == 0;
}

int model_find_node(const Model *model, const char *name) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        if (name_matches(model->nodes.items[i].name, name))
            return (int)i;
    }
    return -1;
}

const Animation *model_find_animation(const Model *model, const char *name) {
    EACH (animation, model->animations) {
        if (name_matches(animation->name, name))
            return animation;
    }
    return NULL;
}

static void free_node(Node *node) {
    free(node->name);
    json_decref(node->effect);
    free(node->skin.items);
    free(node->morph_weights.items);
}

void model_keep_nodes(Model *model, const bool *is_kept, int *new_indices) {
    int kept_count = 0;
    for (size_t i = 0; i < model->nodes.count; i++) {
        new_indices[i] = -1;
        if (is_kept[i])
            new_indices[i] = kept_count++;
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        Node *node = &model->nodes.items[i];
        if (!is_kept[i]) {
            free_node(node);
            continue;
        }
        if (node->parent >= 0) {
            assert(is_kept[node->parent]);
            node->parent = new_indices[node->parent];
        }
        EACH (joint, node->skin) {
            assert(is_kept[joint->node]);
            joint->node = new_indices[joint->node];
        }
        model->nodes.items[new_indices[i]] = *node;
    }
    model->nodes.count = (size_t)kept_count;
    EACH (animation, model->animations)
        animation_remap_nodes(animation, new_indices);
}

void model_free(Model *model) {
    EACH (shading, model->staged_shadings)
        free(*shading);
    free(model->staged_shadings.items);
    EACH (node, model->nodes)
        free_node(node);
    EACH (primitive, model->primitives)
        primitive_free(primitive);
    EACH (image, model->images)
        rt_bytes_free(image);
    EACH (animation, model->animations)
        animation_free(animation);
    free(model->nodes.items);
    free(model->meshes.items);
    free(model->primitives.items);
    free(model->materials.items);
    free(model->images.items);
    free(model->animations.items);
    *model = (Model){0};
}

// The normal is computed in doubles, and not with cglm, since importers store it in takes, which
// must be the same on every machine.
void triangle_shade_flat(Vertex corners[3]) {
    Vec3 a = vec_from_floats(corners[0].position);
    Vec3 b = vec_from_floats(corners[1].position);
    Vec3 c = vec_from_floats(corners[2].position);
    Vec3 normal = vec_normalize(vec_cross(vec_sub(b, a), vec_sub(c, a)));
    for (size_t i = 0; i < 3; i++)
        vec_to_floats(normal, corners[i].normal);
}

void primitive_copy_draw_vertices(const Primitive *primitive, size_t first, size_t count,
                                  Vertex *out) {
    assert(first % 3 == 0);
    for (size_t i = 0; i < count; i++) {
        out[i] = primitive->vertices.items[primitive_source_vertex(primitive, first + i)];
        if (primitive->lacks_normals && i % 3 == 2)
            triangle_shade_flat(&out[i - 2]);
    }
}

Box primitive_compute_bounds(const Primitive *primitive, const void *positions, size_t stride) {
    FloatBox bounds = FLOAT_BOX_EMPTY;
    size_t count = primitive_draw_vertex_count(primitive);
    for (size_t i = 0; i < count; i++) {
        size_t offset = primitive_source_vertex(primitive, i) * stride;
        float_box_add_point(&bounds, (const float *)((const char *)positions + offset));
    }
    return float_box_to_doubles(bounds);
}

void primitive_add_triangle(Primitive *primitive, uint32_t a, uint32_t b, uint32_t c) {
    PUSH(primitive->indices, a);
    PUSH(primitive->indices, b);
    PUSH(primitive->indices, c);
}

void primitive_shade_flat(Primitive *primitive) {
    size_t count = primitive->indices.count;
    size_t joints_per_vertex = primitive->joints_per_vertex;
    size_t target_count = primitive->morph_target_count;
    Primitive flat = {.material = primitive->material,
                      .is_flat_shaded = true,
                      .joint_weights = rt_alloc(count * joints_per_vertex, sizeof(JointWeight)),
                      .joints_per_vertex = joints_per_vertex,
                      .morph_deltas = rt_alloc(count * target_count, sizeof(MorphDelta)),
                      .morph_target_count = target_count};
    const RareAttributes *rare_attributes = primitive->rare_attributes;
    if (rare_attributes)
        flat.rare_attributes = rt_alloc(count, sizeof(RareAttributes));
    for (size_t i = 0; i < count; i++) {
        size_t source = primitive->indices.items[i];
        if (rare_attributes)
            flat.rare_attributes[i] = rare_attributes[source];
        PUSH(flat.vertices, primitive->vertices.items[source]);
        PUSH(flat.indices, (uint32_t)i);
        for (size_t j = 0; j < joints_per_vertex; j++)
            flat.joint_weights[i * joints_per_vertex + j] =
                primitive->joint_weights[source * joints_per_vertex + j];
        for (size_t target = 0; target < target_count; target++)
            flat.morph_deltas[target * count + i] =
                primitive->morph_deltas[target * primitive->vertices.count + source];
        if (i % 3 == 2)
            triangle_shade_flat(&flat.vertices.items[i - 2]);
    }
    primitive_free(primitive);
    *primitive = flat;
}

void primitive_free(Primitive *primitive) {
    free(primitive->vertices.items);
    free(primitive->indices.items);
    free(primitive->rare_attributes);
    free(primitive->joint_weights);
    free(primitive->morph_deltas);
    *primitive = (Primitive){0};
}

const char *const motion_cue_names[] = {
    [CUE_NONE] = "none",       [CUE_PITCH] = "pitch",
    [CUE_ROLL] = "roll",       [CUE_YAW] = "yaw",
    [CUE_TIME] = "time",       [CUE_AFTERBURNER] = "afterburner",
    [CUE_LOAD] = "load",       [CUE_ALTITUDE] = "altitude",
    [CUE_LANDING] = "landing", NULL,
};
