#include "model/gltf_mesh.h"

#include "model/gltf_figure.h"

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
    Accessor shape;
    if (!number)
        return true;
    if (!glb_accessor_shape(glb, number, &shape, reader->report))
        return false;
    if (shape.count != reader->primitive.vertices.count || shape.components < least ||
        shape.components > most)
        return rt_fail(reader->report, "%s has the wrong type or count", name);
    return glb_accessor_visit(glb, number, store_floats, &floats, reader->report);
}

static Floats vertex_member(const Reader *reader, size_t offset) {
    Vertex *vertices = reader->primitive.vertices.items;
    return (Floats){.first = vertices ? (char *)vertices + offset : NULL, .stride = sizeof(Vertex)};
}

static bool read_positions(Reader *reader) {
    const Glb *glb = reader->source->glb;
    Primitive *primitive = &reader->primitive;
    const json_t *number = json_object_get(reader->attributes, "POSITION");
    Accessor shape;
    if (!glb_accessor_shape(glb, number, &shape, reader->report) ||
        !glb_spend(glb, shape.count, sizeof(Vertex), reader->report))
        return false;
    if (shape.components != 3)
        return rt_fail(reader->report, "POSITION has the wrong type or count");
    Floats floats;
    if (reader->source->is_outline) {
        primitive->vertices.count = shape.count;
        reader->positions = rt_alloc(shape.count, sizeof *reader->positions);
        floats = (Floats){.first = (char *)reader->positions, .stride = sizeof *reader->positions};
    } else {
        RESERVE(primitive->vertices, shape.count);
        while (primitive->vertices.count < shape.count)
            PUSH(primitive->vertices, (Vertex){.color = {1, 1, 1, 1}});
        floats = vertex_member(reader, offsetof(Vertex, position));
    }
    return glb_accessor_visit(glb, number, store_floats, &floats, reader->report);
}

static bool read_vertices(Reader *reader) {
    const Mappings *mappings = reader->source->mappings;
    if (!read_positions(reader) ||
        !read_attribute(reader, "NORMAL", 3, 3, vertex_member(reader, offsetof(Vertex, normal))) ||
        !read_attribute(reader, "COLOR_0", 3, 4, vertex_member(reader, offsetof(Vertex, color))))
        return false;
    for (size_t way = 0; way < mappings->count; way++) {
        char name[32];
        snprintf(name, sizeof name, "TEXCOORD_%zu", mappings->ways[way].uv_set);
        size_t offset = way ? offsetof(Vertex, second_uv) : offsetof(Vertex, uv);
        if (!read_attribute(reader, name, 2, 2, vertex_member(reader, offset)))
            return false;
        EACH (vertex, reader->primitive.vertices)
            mapping_apply(&mappings->ways[way], way ? vertex->second_uv : vertex->uv);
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
    Accessor shape = {.count = primitive->vertices.count, .components = 1};
    if (number && !glb_accessor_shape(glb, number, &shape, reader->report))
        return false;
    if (shape.components != 1)
        return rt_fail(reader->report, "its indices are not single numbers");
    uint32_t *indices = primitive->indices.items = rt_alloc(shape.count, sizeof *indices);
    primitive->indices.count = primitive->indices.capacity = shape.count;
    for (size_t i = 0; !number && i < shape.count; i++)
        indices[i] = (uint32_t)i;
    return !number || glb_accessor_visit(glb, number, store_index, indices, reader->report);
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
    size_t mode = glb_size(json_object_get(reader->source->json, "mode"), MODE_TRIANGLES);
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
    size_t each =
        sizeof(Vertex) + primitive->pulls_each * sizeof(Pull) + primitive->morphs * sizeof(Shift);
    if (!glb_spend(reader->source->glb, primitive->indices.count, each, reader->report))
        return false;
    if (reader->source->is_outline || !(primitive->pulls_each || primitive->morphs))
        primitive->lacks_normals = true;
    else
        primitive_shade_flat(primitive);
    return true;
}

static void add_outline(Reader *reader, Model *model) {
    Primitive *primitive = &reader->primitive;
    primitive->bounds = primitive_bounds(primitive, reader->positions, sizeof *reader->positions);
    free(primitive->indices.items);
    primitive->indices.items = NULL;
    primitive->indices.capacity = 0;
    PUSH(model->primitives, *primitive);
    model->meshes.items[model->meshes.count - 1].count++;
}

bool gltf_is_triangles(const json_t *primitive) {
    size_t mode = glb_size(json_object_get(primitive, "mode"), MODE_TRIANGLES);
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
    else if (source->is_outline)
        add_outline(&reader, model);
    else
        model_add_primitive(model, reader.primitive);
    free(reader.positions);
    return valid;
}
