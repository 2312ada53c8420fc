#include "model/model.h"

#include <string.h>

#include "take/path_scrub.h"

int model_adopt_node(Model *model, Node node) {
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

Animation *model_add_animation(Model *model, const char *name) {
    PUSH(model->animations, (Animation){rt_copy_text(name)});
    return &model->animations.items[model->animations.count - 1];
}

Box primitive_compute_bounds(const Primitive *primitive, const void *positions, size_t stride) {
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < primitive_draw_vertex_count(primitive); i++) {
        size_t vertex = primitive->lacks_normals ? primitive->indices.items[i] : i;
        box_add_point(&bounds, (const float *)((const char *)positions + vertex * stride));
    }
    return bounds;
}

void model_adopt_primitive(Model *model, Primitive primitive) {
    if (!primitive.indices.count) {
        primitive_free(&primitive);
        return;
    }
    primitive.bounds =
        primitive_compute_bounds(&primitive, primitive.vertices.items, sizeof(Vertex));
    PUSH(model->primitives, primitive);
    model->meshes.items[model->meshes.count - 1].primitive_count++;
}

Affine *model_compute_rest_transforms(const Model *model) {
    Affine *placed = rt_alloc(model->nodes.count, sizeof *placed);
    for (size_t n = 0; n < model->nodes.count; n++) {
        const Node *node = &model->nodes.items[n];
        placed[n] = node->parent < 0 ? node->local_transform
                                     : affine_mul(&placed[node->parent], &node->local_transform);
    }
    return placed;
}

Box model_mesh_bounds(const Model *model, int mesh) {
    Mesh range = model->meshes.items[mesh];
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < range.primitive_count; i++)
        bounds = rt_box_union(bounds, model->primitives.items[range.first_primitive + i].bounds);
    return bounds;
}

// A name that was a file's path lost its folders when the model was packed.
static bool is_named(const char *own, const char *name) {
    return own &&
           (strcmp(own, name) == 0 || (strchr(own, '.') && strcmp(own, rt_scrub_path(name)) == 0));
}

int model_find_node(const Model *model, const char *name) {
    EACH (node, model->nodes) {
        if (is_named(node->name, name))
            return (int)(node - model->nodes.items);
    }
    return -1;
}

const Animation *model_find_animation(const Model *model, const char *name) {
    EACH (animation, model->animations) {
        if (is_named(animation->name, name))
            return animation;
    }
    return NULL;
}

static void node_free(Node *node) {
    free(node->name);
    free(node->skin.items);
    free(node->morph_weights.items);
}

void model_keep_nodes(Model *model, int *numbers) {
    int kept = 0;
    for (size_t n = 0; n < model->nodes.count; n++)
        numbers[n] = numbers[n] < 0 ? -1 : kept++;
    for (size_t n = 0; n < model->nodes.count; n++) {
        Node node = model->nodes.items[n];
        node.parent = node.parent < 0 ? -1 : numbers[node.parent];
        EACH (joint, node.skin)
            joint->node = numbers[joint->node];
        if (numbers[n] < 0)
            node_free(&node);
        else
            model->nodes.items[numbers[n]] = node;
    }
    model->nodes.count = (size_t)kept;
    EACH (animation, model->animations)
        animation_remap_nodes(animation, numbers);
}

void model_free(Model *model) {
    EACH (node, model->nodes)
        node_free(node);
    EACH (animation, model->animations)
        animation_free(animation);
    free(model->animations.items);
    EACH (primitive, model->primitives)
        primitive_free(primitive);
    EACH (image, model->images)
        rt_bytes_free(image);
    free(model->nodes.items);
    free(model->meshes.items);
    free(model->primitives.items);
    free(model->materials.items);
    free(model->images.items);
    *model = (Model){0};
}

void triangle_shade_flat(Vertex corners[3]) {
    Vec3 at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = vec_from_floats(corners[i].position);
    Vec3 normal = vec_normalize(vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])));
    for (size_t i = 0; i < 3; i++)
        vec_to_floats(normal, corners[i].normal);
}

void primitive_copy_draw_vertices(const Primitive *primitive, size_t first, size_t count,
                                  Vertex *out) {
    for (size_t i = 0; i < count; i++) {
        size_t own = primitive->lacks_normals ? primitive->indices.items[first + i] : first + i;
        out[i] = primitive->vertices.items[own];
        if (primitive->lacks_normals && i % 3 == 2)
            triangle_shade_flat(&out[i - 2]);
    }
}

void primitive_shade_flat(Primitive *primitive) {
    size_t count = primitive->indices.count, each = primitive->joints_per_vertex;
    Primitive flat = {.material = primitive->material,
                      .is_flat_shaded = true,
                      .joint_weights = rt_alloc(count * each, sizeof(JointWeight)),
                      .joints_per_vertex = each,
                      .morph_deltas =
                          rt_alloc(count * primitive->morph_target_count, sizeof(MorphDelta)),
                      .morph_target_count = primitive->morph_target_count};
    for (size_t i = 0; i < count; i++) {
        size_t source = primitive->indices.items[i];
        PUSH(flat.vertices, primitive->vertices.items[source]);
        PUSH(flat.indices, (uint32_t)i);
        for (size_t pull = 0; pull < each; pull++)
            flat.joint_weights[i * each + pull] = primitive->joint_weights[source * each + pull];
        for (size_t morph = 0; morph < flat.morph_target_count; morph++)
            flat.morph_deltas[morph * count + i] =
                primitive->morph_deltas[morph * primitive->vertices.count + source];
        if (i % 3 == 2)
            triangle_shade_flat(&flat.vertices.items[i - 2]);
    }
    primitive_free(primitive);
    *primitive = flat;
}

void primitive_free(Primitive *primitive) {
    free(primitive->vertices.items);
    free(primitive->indices.items);
    free(primitive->joint_weights);
    free(primitive->morph_deltas);
    *primitive = (Primitive){0};
}
