// Reads the vertices, and the triangles, lines or points, of a glTF primitive.
#include "model/gltf_mesh.h"

#include "model/gltf_animation.h"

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

// The member of each vertex's rare attributes that is at `member_offset`.
static bool find_rare_destination(PrimitiveReader *reader, size_t member_offset,
                                  AttributeDestination *destination) {
    Primitive *primitive = &reader->primitive;
    *destination = (AttributeDestination){.stride = sizeof(RareAttributes)};
    if (!glb_charge_memory(reader->source->glb, primitive->vertices.count, sizeof(RareAttributes),
                           reader->report))
        return false;
    if (reader->source->is_metadata_only)
        return true;
    if (!primitive->rare_attributes)
        primitive->rare_attributes = rt_alloc(primitive->vertices.count, sizeof(RareAttributes));
    destination->first_element = (char *)primitive->rare_attributes + member_offset;
    return true;
}

// Does nothing if the primitive lacks the attribute.
static bool read_attribute(PrimitiveReader *reader, const char *name, size_t min_components,
                           size_t max_components, AttributeDestination destination) {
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

static bool read_uvs(PrimitiveReader *reader, size_t uv_set) {
    const UvMapping *mapping = &reader->source->uv_mappings->items[uv_set];
    AttributeDestination destination =
        vertex_destination(reader, uv_set ? offsetof(Vertex, second_uv) : offsetof(Vertex, uv));
    if (uv_set == 2 &&
        !find_rare_destination(reader, offsetof(RareAttributes, third_uv), &destination))
        return false;
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%zu", mapping->uv_set);
    if (!read_attribute(reader, name, 2, 2, destination))
        return false;
    for (size_t i = 0; destination.first_element && i < reader->primitive.vertices.count; i++)
        uv_mapping_apply(mapping, (float *)(destination.first_element + i * destination.stride));
    return true;
}

// Only a normal map needs them, and glTF says to ignore them where there are no normals.
static bool read_tangents(PrimitiveReader *reader) {
    if (!reader->source->has_normal_map || !json_object_get(reader->attributes, "TANGENT") ||
        !json_object_get(reader->attributes, "NORMAL"))
        return true;
    reader->primitive.has_tangents = true;
    AttributeDestination destination;
    return find_rare_destination(reader, offsetof(RareAttributes, tangent), &destination) &&
           read_attribute(reader, "TANGENT", 4, 4, destination);
}

static bool read_vertices(PrimitiveReader *reader) {
    if (!read_positions(reader) ||
        !read_attribute(reader, "NORMAL", 3, 3,
                        vertex_destination(reader, offsetof(Vertex, normal))) ||
        !read_attribute(reader, "COLOR_0", 3, 4,
                        vertex_destination(reader, offsetof(Vertex, color))))
        return false;
    for (size_t uv_set = 0; uv_set < reader->source->uv_mappings->count; uv_set++) {
        if (!read_uvs(reader, uv_set))
            return false;
    }
    return read_tangents(reader);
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

// Appends the triangle, line or point that starts at `source[i]`, if one does.
static void add_element(Primitive *primitive, size_t mode, const uint32_t *source, size_t count,
                        size_t i) {
    const bool has_next = i + 1 < count, has_two_more = i + 2 < count;
    if (mode == GLTF_POINTS) {
        primitive_add_triangle(primitive, source[i], source[i], source[i]);
    } else if (mode == GLTF_LINE_LOOP || (mode == GLTF_LINE_STRIP && has_next) ||
               (mode == GLTF_LINES && has_next && i % 2 == 0)) {
        const uint32_t end = source[(i + 1) % count];
        primitive_add_triangle(primitive, source[i], end, end);
    } else if (mode == GLTF_TRIANGLE_FAN && has_two_more) {
        primitive_add_triangle(primitive, source[0], source[i + 1], source[i + 2]);
    } else if (mode == GLTF_TRIANGLE_STRIP && has_two_more) {
        const size_t odd = i % 2; // every other triangle of a strip winds the other way
        primitive_add_triangle(primitive, source[i], source[i + 1 + odd], source[i + 2 - odd]);
    }
}

// Gives each triangle, line or point three indices of its own.
static void convert_to_triangle_list(Primitive *primitive, size_t mode) {
    uint32_t *source = primitive->indices.items;
    size_t source_count = primitive->indices.count;
    primitive->indices.items = NULL;
    primitive->indices.count = 0;
    primitive->indices.capacity = 0;
    for (size_t i = 0; i < source_count; i++)
        add_element(primitive, mode, source, source_count, i);
    free(source);
}

static size_t read_mode(const json_t *primitive) {
    return glb_unsigned(json_object_get(primitive, "mode"), GLTF_TRIANGLES);
}

static bool read_elements(PrimitiveReader *reader) {
    Primitive *primitive = &reader->primitive;
    const size_t mode = read_mode(reader->source->json);
    if (mode > GLTF_TRIANGLE_FAN)
        return rt_fail(reader->report, "its mode is not one of glTF's, which run from 0 to %d",
                       GLTF_TRIANGLE_FAN);
    if (!read_indices(reader))
        return false;
    if (mode < GLTF_TRIANGLES)
        primitive->topology = mode == GLTF_POINTS ? TOPOLOGY_POINTS : TOPOLOGY_LINES;
    if (mode != GLTF_TRIANGLES)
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
    Primitive *primitive = &reader->primitive;
    if (json_object_get(reader->attributes, "NORMAL") || primitive->topology != TOPOLOGY_TRIANGLES)
        return true;
    size_t vertex_size = sizeof(Vertex) + primitive->joints_per_vertex * sizeof(JointWeight) +
                         primitive->morph_target_count * sizeof(MorphDelta);
    if (!glb_charge_memory(reader->source->glb, primitive->indices.count, vertex_size,
                           reader->report))
        return false;
    bool has_more_attributes =
        primitive->joints_per_vertex || primitive->morph_target_count || primitive->rare_attributes;
    if (has_more_attributes && !reader->source->is_metadata_only)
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

bool gltf_read_primitive(const PrimitiveSource *source, Model *model, Report *report) {
    PrimitiveReader reader = {.source = source,
                              .attributes = json_object_get(source->json, "attributes"),
                              .primitive.material = source->material,
                              .report = report};
    if (!json_object_get(reader.attributes, "POSITION"))
        return true;
    bool ok = read_vertices(&reader) &&
              gltf_read_deformers(source->glb, source->json, &reader.primitive, report) &&
              read_elements(&reader) && shade_flat_if_no_normals(&reader);
    if (!ok || !reader.primitive.indices.count)
        primitive_free(&reader.primitive);
    else if (source->is_metadata_only)
        add_metadata_primitive(&reader, model);
    else
        model_adopt_primitive(model, reader.primitive);
    free(reader.positions);
    return ok;
}
