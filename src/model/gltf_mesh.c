#include "model/gltf_mesh.h"

#include "model/gltf_animation.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

typedef struct {
    const PrimitiveSource *source;
    const json_t *attributes;
    Primitive primitive;
    float (*positions)[3]; // in place of the vertices, for an outline
    Report *report;
} Reader;

typedef struct {
    char *first;
    size_t stride;
} Floats;

static void store_floats(void *user, size_t index, const double *values, size_t count) {
    const Floats *floats = user;
    for (size_t i = 0; floats->first && i < count; i++)
        ((float *)(floats->first + index * floats->stride))[i] = (float)values[i];
}

// Reads an attribute, if the primitive has it. With no place to go, it is only checked.
static bool read_attribute(Reader *reader, const char *name, size_t least, size_t most,
                           Floats floats) {
    const Glb *glb = reader->source->glb;
    const json_t *number = json_object_get(reader->attributes, name);
    GltfAccessor shape;
    if (!number)
        return true;
    if (!glb_read_accessor_shape(glb, number, &shape, reader->report))
        return false;
    if (shape.element_count != reader->primitive.vertices.count || shape.component_count < least ||
        shape.component_count > most)
        return rt_fail(reader->report, "%s has the wrong type or count", name);
    return glb_visit_accessor(glb, number, store_floats, &floats, reader->report);
}

static Floats vertex_member(const Reader *reader, size_t offset) {
    Vertex *vertices = reader->primitive.vertices.items;
    return (Floats){.first = vertices ? (char *)vertices + offset : NULL, .stride = sizeof(Vertex)};
}

static bool read_positions(Reader *reader) {
    const Glb *glb = reader->source->glb;
    Primitive *primitive = &reader->primitive;
    const json_t *number = json_object_get(reader->attributes, "POSITION");
    GltfAccessor shape;
    if (!glb_read_accessor_shape(glb, number, &shape, reader->report) ||
        !glb_charge_memory(glb, shape.element_count, sizeof(Vertex), reader->report))
        return false;
    if (shape.component_count != 3)
        return rt_fail(reader->report, "POSITION has the wrong type or count");
    Floats floats;
    if (reader->source->is_metadata_only) {
        primitive->vertices.count = shape.element_count;
        reader->positions = rt_alloc(shape.element_count, sizeof *reader->positions);
        floats = (Floats){.first = (char *)reader->positions, .stride = sizeof *reader->positions};
    } else {
        RESERVE(primitive->vertices, shape.element_count);
        while (primitive->vertices.count < shape.element_count)
            PUSH(primitive->vertices, (Vertex){.color = {1, 1, 1, 1}});
        floats = vertex_member(reader, offsetof(Vertex, position));
    }
    return glb_visit_accessor(glb, number, store_floats, &floats, reader->report);
}

static bool read_vertices(Reader *reader) {
    const UvMappings *mappings = reader->source->uv_mappings;
    if (!read_positions(reader) ||
        !read_attribute(reader, "NORMAL", 3, 3, vertex_member(reader, offsetof(Vertex, normal))) ||
        !read_attribute(reader, "COLOR_0", 3, 4, vertex_member(reader, offsetof(Vertex, color))))
        return false;
    for (size_t way = 0; way < mappings->count; way++) {
        char name[32];
        snprintf(name, sizeof name, "TEXCOORD_%zu", mappings->items[way].uv_set);
        size_t offset = way ? offsetof(Vertex, second_uv) : offsetof(Vertex, uv);
        if (!read_attribute(reader, name, 2, 2, vertex_member(reader, offset)))
            return false;
        EACH (vertex, reader->primitive.vertices)
            uv_mapping_apply(&mappings->items[way], way ? vertex->second_uv : vertex->uv);
    }
    return true;
}

// One that is out of range stays so.
static void store_index(void *user, size_t index, const double *values, size_t count) {
    (void)count;
    uint32_t *indices = user;
    indices[index] = *values >= 0 && *values < UINT32_MAX ? (uint32_t)*values : UINT32_MAX;
}

static bool read_indices(Reader *reader) {
    const Glb *glb = reader->source->glb;
    const json_t *number = json_object_get(reader->source->json, "indices");
    Primitive *primitive = &reader->primitive;
    GltfAccessor shape = {.element_count = primitive->vertices.count, .component_count = 1};
    if (number && !glb_read_accessor_shape(glb, number, &shape, reader->report))
        return false;
    if (shape.component_count != 1)
        return rt_fail(reader->report, "its indices are not single numbers");
    uint32_t *indices = primitive->indices.items = rt_alloc(shape.element_count, sizeof *indices);
    primitive->indices.count = primitive->indices.capacity = shape.element_count;
    for (size_t i = 0; !number && i < shape.element_count; i++)
        indices[i] = (uint32_t)i;
    return !number || glb_visit_accessor(glb, number, store_index, indices, reader->report);
}

// Turns a strip or a fan into a list of triangles.
static void list_triangles(Primitive *primitive, size_t mode) {
    uint32_t *given = primitive->indices.items;
    size_t count = primitive->indices.count;
    primitive->indices.items = NULL;
    primitive->indices.count = primitive->indices.capacity = 0;
    for (size_t i = 0; i + 2 < count; i++) {
        size_t odd = mode == MODE_STRIP && i % 2;
        PUSH(primitive->indices, given[mode == MODE_FAN ? 0 : i]);
        PUSH(primitive->indices, given[i + 1 + odd]);
        PUSH(primitive->indices, given[i + 2 - odd]);
    }
    free(given);
}

static bool read_triangles(Reader *reader) {
    Primitive *primitive = &reader->primitive;
    size_t mode = glb_unsigned(json_object_get(reader->source->json, "mode"), MODE_TRIANGLES);
    if (!read_indices(reader))
        return false;
    if (mode != MODE_TRIANGLES)
        list_triangles(primitive, mode);
    primitive->indices.count -= primitive->indices.count % 3;
    EACH (index, primitive->indices) {
        if (*index >= primitive->vertices.count)
            return rt_fail(reader->report, "an index is past the last vertex");
    }
    return true;
}

static bool shade_flat(Reader *reader) {
    Primitive *primitive = &reader->primitive;
    size_t each = sizeof(Vertex) + primitive->joints_per_vertex * sizeof(JointWeight) +
                  primitive->morph_target_count * sizeof(MorphDelta);
    if (!glb_charge_memory(reader->source->glb, primitive->indices.count, each, reader->report))
        return false;
    if (reader->source->is_metadata_only ||
        !(primitive->joints_per_vertex || primitive->morph_target_count))
        primitive->lacks_normals = true;
    else
        primitive_shade_flat(primitive);
    return true;
}

static void add_outline(Reader *reader, Model *model) {
    Primitive *primitive = &reader->primitive;
    primitive->bounds =
        primitive_compute_bounds(primitive, reader->positions, sizeof *reader->positions);
    free(primitive->indices.items);
    primitive->indices.items = NULL;
    primitive->indices.capacity = 0;
    PUSH(model->primitives, *primitive);
    model->meshes.items[model->meshes.count - 1].primitive_count++;
}

bool gltf_is_triangles(const json_t *primitive) {
    size_t mode = glb_unsigned(json_object_get(primitive, "mode"), MODE_TRIANGLES);
    return mode >= MODE_TRIANGLES && mode <= MODE_FAN;
}

bool gltf_read_primitive(const PrimitiveSource *source, Model *model, Report *report) {
    Reader reader = {.source = source,
                     .attributes = json_object_get(source->json, "attributes"),
                     .primitive.material = source->material,
                     .report = report};
    if (!gltf_is_triangles(source->json) || !json_object_get(reader.attributes, "POSITION"))
        return true;
    bool valid = read_vertices(&reader) &&
                 gltf_read_deformers(source->glb, source->json, &reader.primitive, report) &&
                 read_triangles(&reader) &&
                 (json_object_get(reader.attributes, "NORMAL") || shade_flat(&reader));
    if (!valid || !reader.primitive.indices.count)
        primitive_free(&reader.primitive);
    else if (source->is_metadata_only)
        add_outline(&reader, model);
    else
        model_adopt_primitive(model, reader.primitive);
    free(reader.positions);
    return valid;
}
