// Reads the vertices and triangles of a glTF primitive.
#include "model/gltf_mesh.h"

#include "model/gltf_animation.h"

// glTF's values for a primitive's "mode".
enum { MODE_TRIANGLES = 4, MODE_TRIANGLE_STRIP = 5, MODE_TRIANGLE_FAN = 6 };

typedef struct {
    const PrimitiveSource *source;
    const json_t *attributes;
    Primitive primitive;
    float (*positions)[3]; // stands in for the vertices when only metadata is read
    Report *report;
} PrimitiveReader;

// Where an attribute's values are stored.
typedef struct {
    char *first_element; // NULL if they are only to be checked
    size_t stride;       // bytes
} AttributeDestination;

// An ElementVisitor whose `user` is an AttributeDestination.
static void store_floats(void *user, size_t element_index, const double *components,
                         size_t component_count) {
    const AttributeDestination *destination = user;
    if (!destination->first_element)
        return;
    float *out = (float *)(destination->first_element + element_index * destination->stride);
    for (size_t i = 0; i < component_count; i++)
        out[i] = (float)components[i];
}

// The member of each vertex that is at `member_offset`.
static AttributeDestination vertex_destination(const PrimitiveReader *reader,
                                               size_t member_offset) {
    Vertex *vertices = reader->primitive.vertices.items;
    return (AttributeDestination){.first_element =
                                      vertices ? (char *)vertices + member_offset : NULL,
                                  .stride = sizeof(Vertex)};
}

// Reads an attribute into a member of the vertices, if the primitive has it.
static bool read_attribute(PrimitiveReader *reader, const char *name, size_t min_components,
                           size_t max_components, size_t member_offset) {
    const Glb *glb = reader->source->glb;
    const json_t *index = json_object_get(reader->attributes, name);
    if (!index)
        return true;
    GltfAccessor shape;
    if (!glb_read_accessor_shape(glb, index, &shape, reader->report))
        return false;
    if (shape.element_count != reader->primitive.vertices.count ||
        shape.component_count < min_components || shape.component_count > max_components)
        return rt_fail(reader->report, "%s has the wrong type or count", name);
    AttributeDestination destination = vertex_destination(reader, member_offset);
    return glb_visit_accessor(glb, index, store_floats, &destination, reader->report);
}

// Also sets the number of vertices.
static bool read_positions(PrimitiveReader *reader) {
    const Glb *glb = reader->source->glb;
    Primitive *primitive = &reader->primitive;
    const json_t *index = json_object_get(reader->attributes, "POSITION");
    GltfAccessor shape;
    if (!glb_read_accessor_shape(glb, index, &shape, reader->report) ||
        !glb_charge_memory(glb, shape.element_count, sizeof(Vertex), reader->report))
        return false;
    if (shape.component_count != 3)
        return rt_fail(reader->report, "POSITION has the wrong type or count");
    AttributeDestination destination;
    if (reader->source->is_metadata_only) {
        primitive->vertices.count = shape.element_count; // `items` stays NULL
        reader->positions = rt_alloc(shape.element_count, sizeof *reader->positions);
        destination = (AttributeDestination){.first_element = (char *)reader->positions,
                                             .stride = sizeof *reader->positions};
    } else {
        RESERVE(primitive->vertices, shape.element_count);
        for (size_t i = 0; i < shape.element_count; i++)
            PUSH(primitive->vertices, (Vertex){.color = {1, 1, 1, 1}});
        destination = vertex_destination(reader, offsetof(Vertex, position));
    }
    return glb_visit_accessor(glb, index, store_floats, &destination, reader->report);
}

static bool read_uvs(PrimitiveReader *reader, const UvMapping *mapping, bool is_second) {
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%zu", mapping->uv_set);
    size_t member_offset = is_second ? offsetof(Vertex, second_uv) : offsetof(Vertex, uv);
    if (!read_attribute(reader, name, 2, 2, member_offset))
        return false;
    EACH (vertex, reader->primitive.vertices) // none, if only metadata is read
        uv_mapping_apply(mapping, is_second ? vertex->second_uv : vertex->uv);
    return true;
}

static bool read_vertices(PrimitiveReader *reader) {
    if (!read_positions(reader) ||
        !read_attribute(reader, "NORMAL", 3, 3, offsetof(Vertex, normal)) ||
        !read_attribute(reader, "COLOR_0", 3, 4, offsetof(Vertex, color)))
        return false;
    const UvMappings *mappings = reader->source->uv_mappings;
    for (size_t i = 0; i < mappings->count; i++) {
        bool is_second = i == 1;
        if (!read_uvs(reader, &mappings->items[i], is_second))
            return false;
    }
    return true;
}

// An ElementVisitor whose `user` is an array of uint32_t. A value that does not fit becomes
// UINT32_MAX, which is then refused as past the last vertex.
static void store_index(void *user, size_t element_index, const double *components,
                        size_t component_count) {
    (void)component_count;
    uint32_t *indices = user;
    double value = components[0];
    indices[element_index] = value >= 0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
}

// A primitive with no indices uses its vertices in order.
static bool read_indices(PrimitiveReader *reader) {
    const Glb *glb = reader->source->glb;
    const json_t *index = json_object_get(reader->source->json, "indices");
    Primitive *primitive = &reader->primitive;
    GltfAccessor shape = {.element_count = primitive->vertices.count, .component_count = 1};
    if (index && !glb_read_accessor_shape(glb, index, &shape, reader->report))
        return false;
    if (shape.component_count != 1)
        return rt_fail(reader->report, "its indices are not single numbers");
    uint32_t *indices = rt_alloc(shape.element_count, sizeof *indices);
    primitive->indices.items = indices;
    primitive->indices.count = shape.element_count;
    primitive->indices.capacity = shape.element_count;
    if (index)
        return glb_visit_accessor(glb, index, store_index, indices, reader->report);
    for (size_t i = 0; i < shape.element_count; i++)
        indices[i] = (uint32_t)i;
    return true;
}

// For the indices of a strip or a fan.
static void convert_to_triangle_list(Primitive *primitive, size_t mode) {
    uint32_t *source = primitive->indices.items;
    size_t source_count = primitive->indices.count;
    primitive->indices.items = NULL;
    primitive->indices.count = 0;
    primitive->indices.capacity = 0;
    for (size_t i = 0; i + 2 < source_count; i++) {
        if (mode == MODE_TRIANGLE_FAN)
            primitive_add_triangle(primitive, source[0], source[i + 1], source[i + 2]);
        else if (i % 2 == 0)
            primitive_add_triangle(primitive, source[i], source[i + 1], source[i + 2]);
        else // every other triangle of a strip winds the other way
            primitive_add_triangle(primitive, source[i], source[i + 2], source[i + 1]);
    }
    free(source);
}

static bool read_triangles(PrimitiveReader *reader) {
    Primitive *primitive = &reader->primitive;
    if (!read_indices(reader))
        return false;
    size_t mode = glb_unsigned(json_object_get(reader->source->json, "mode"), MODE_TRIANGLES);
    if (mode != MODE_TRIANGLES)
        convert_to_triangle_list(primitive, mode);
    primitive->indices.count -= primitive->indices.count % 3;
    EACH (index, primitive->indices) {
        if (*index >= primitive->vertices.count)
            return rt_fail(reader->report, "an index is past the last vertex");
    }
    return true;
}

// glTF asks for flat shading where a primitive has no normals.
static bool shade_flat_if_no_normals(PrimitiveReader *reader) {
    if (json_object_get(reader->attributes, "NORMAL"))
        return true;
    Primitive *primitive = &reader->primitive;
    size_t vertex_size = sizeof(Vertex) + primitive->joints_per_vertex * sizeof(JointWeight) +
                         primitive->morph_target_count * sizeof(MorphDelta);
    if (!glb_charge_memory(reader->source->glb, primitive->indices.count, vertex_size,
                           reader->report))
        return false;
    bool is_deformed = primitive->joints_per_vertex || primitive->morph_target_count;
    if (is_deformed && !reader->source->is_metadata_only)
        primitive_shade_flat(primitive);
    else
        primitive->lacks_normals = true;
    return true;
}

// Moves the primitive into the model, with its count of indices but not the indices themselves.
static void add_metadata_primitive(PrimitiveReader *reader, Model *model) {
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
    return mode >= MODE_TRIANGLES && mode <= MODE_TRIANGLE_FAN;
}

bool gltf_read_primitive(const PrimitiveSource *source, Model *model, Report *report) {
    PrimitiveReader reader = {.source = source,
                              .attributes = json_object_get(source->json, "attributes"),
                              .primitive.material = source->material,
                              .report = report};
    if (!gltf_is_triangles(source->json) || !json_object_get(reader.attributes, "POSITION"))
        return true;
    bool ok = read_vertices(&reader) &&
              gltf_read_deformers(source->glb, source->json, &reader.primitive, report) &&
              read_triangles(&reader) && shade_flat_if_no_normals(&reader);
    if (!ok || !reader.primitive.indices.count)
        primitive_free(&reader.primitive);
    else if (source->is_metadata_only)
        add_metadata_primitive(&reader, model);
    else
        model_adopt_primitive(model, reader.primitive);
    free(reader.positions);
    return ok;
}
