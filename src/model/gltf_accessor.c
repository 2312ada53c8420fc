// Reads glTF accessors as doubles: every component type and shape, strided, normalised or sparse.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "model/glb.h"

enum { MAX_ELEMENTS = 1 << 24, MAX_BYTE_STRIDE = 252, MAX_COMPONENTS = 16 };

// How one element of an accessor is stored. A vector has one column.
typedef struct {
    size_t component_type;
    size_t rows, columns;
    bool is_normalised;
} ElementFormat;

// In bytes, or 0 for an unknown type.
static size_t component_size(size_t component_type) {
    switch (component_type) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static double read_component(ByteCursor *input, ElementFormat format) {
    if (format.component_type == GLTF_FLOAT)
        return rt_cursor_read_float(input);
    size_t size = component_size(format.component_type);
    int64_t value_count = (int64_t)1 << 8 * size;
    int64_t value = (int64_t)rt_cursor_read_uint(input, size);
    int64_t max_value = value_count - 1;
    if (format.component_type == GLTF_BYTE || format.component_type == GLTF_SHORT) {
        max_value = value_count / 2 - 1;
        if (value > max_value) // two's complement
            value -= value_count;
    }
    if (format.is_normalised)
        return fmax((double)value / (double)max_value, -1);
    return (double)value;
}

// `source` is the JSON object that has the "bufferView", and perhaps a "byteOffset".
static bool visit_elements(const Glb *glb, const json_t *source, ElementFormat format, size_t count,
                           ElementVisitor *visit, void *user, Report *report) {
    ByteCursor data;
    size_t stride;
    if (!glb_read_buffer_view(glb, json_object_get(source, "bufferView"), &data, &stride, report))
        return false;
    size_t column_size = format.rows * component_size(format.component_type);
    if (!column_size)
        return rt_fail(report, "unknown type or componentType");
    if (format.columns > 1) // each column of a matrix starts on a multiple of four bytes
        column_size = (column_size + 3) / 4 * 4;
    if (!stride)
        stride = column_size * format.columns;
    if (stride > MAX_BYTE_STRIDE)
        return rt_fail(report, "byteStride is over %d", MAX_BYTE_STRIDE);
    rt_cursor_read(&data, glb_unsigned(json_object_get(source, "byteOffset"), 0));
    for (size_t i = 0; i < count; i++) {
        double components[MAX_COMPONENTS];
        for (size_t column = 0; column < format.columns; column++) {
            ByteCursor input = data;
            rt_cursor_read(&input, i * stride + column * column_size);
            for (size_t row = 0; row < format.rows; row++) {
                double component = read_component(&input, format);
                if (!isfinite(component))
                    return rt_fail(report, "holds a value that is not a finite number");
                components[column * format.rows + row] = component;
            }
            if (input.has_failed)
                return rt_fail(report, "runs past its buffer view");
        }
        visit(user, i, components, format.rows * format.columns);
    }
    return true;
}

// An ElementVisitor whose `user` is an array of doubles.
static void store_doubles(void *user, size_t element_index, const double *components,
                          size_t component_count) {
    double *values = user;
    memcpy(values + element_index * component_count, components,
           component_count * sizeof *components);
}

// Passes each sparse value on to another visitor, with the index of the element that it replaces.
typedef struct {
    double *element_indices;
    ElementVisitor *visit;
    void *user;
} SparseVisitor;

static void visit_sparse_value(void *user, size_t value_index, const double *components,
                               size_t component_count) {
    const SparseVisitor *sparse = user;
    sparse->visit(sparse->user, (size_t)sparse->element_indices[value_index], components,
                  component_count);
}

static bool read_sparse_indices(const Glb *glb, const json_t *json, size_t count,
                                size_t element_count, double *indices, Report *report) {
    ElementFormat format = {.component_type =
                                glb_unsigned(json_object_get(json, "componentType"), 0),
                            .rows = 1,
                            .columns = 1};
    if (!visit_elements(glb, json, format, count, store_doubles, indices, report))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (indices[i] < 0 || indices[i] >= (double)element_count)
            return rt_fail(report, "has a sparse index past its end");
    }
    return true;
}

static bool visit_sparse_elements(const Glb *glb, const json_t *json, ElementFormat format,
                                  size_t element_count, ElementVisitor *visit, void *user,
                                  Report *report) {
    size_t count = glb_unsigned(json_object_get(json, "count"), SIZE_MAX);
    if (count > element_count)
        return rt_fail(report, "has more sparse values than elements");
    SparseVisitor sparse = {
        .element_indices = rt_alloc(count, sizeof(double)), .visit = visit, .user = user};
    bool ok = read_sparse_indices(glb, json_object_get(json, "indices"), count, element_count,
                                  sparse.element_indices, report) &&
              visit_elements(glb, json_object_get(json, "values"), format, count,
                             visit_sparse_value, &sparse, report);
    free(sparse.element_indices);
    return ok;
}

// An unknown "type" gives no rows and no columns.
static ElementFormat read_element_format(const json_t *accessor) {
    static const struct {
        const char *name;
        size_t rows, columns;
    } types[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
                 {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    ElementFormat format = {.component_type =
                                glb_unsigned(json_object_get(accessor, "componentType"), 0),
                            .is_normalised = json_is_true(json_object_get(accessor, "normalized"))};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (glb_string_equals(accessor, "type", types[i].name)) {
            format.rows = types[i].rows;
            format.columns = types[i].columns;
        }
    }
    return format;
}

static bool fail_in_accessor(const json_t *index, Report *report) {
    return rt_fail_in(report, "accessors[%g]", json_number_value(index));
}

static bool read_shape(const Glb *glb, const json_t *json, GltfAccessor *shape, Report *report) {
    ElementFormat format = read_element_format(json);
    size_t element_count = glb_unsigned(json_object_get(json, "count"), SIZE_MAX);
    size_t component_count = format.rows * format.columns;
    if (element_count > MAX_ELEMENTS)
        return rt_fail(report, "count must be a whole number up to %d", MAX_ELEMENTS);
    if (!component_count)
        return rt_fail(report, "unknown type or componentType");
    if (!glb_charge_memory(glb, element_count, component_count * sizeof(double), report))
        return false;
    *shape = (GltfAccessor){.element_count = element_count, .component_count = component_count};
    return true;
}

bool glb_read_accessor_shape(const Glb *glb, const json_t *index, GltfAccessor *shape,
                             Report *report) {
    *shape = (GltfAccessor){0};
    const json_t *json = glb_find_item(glb, "accessors", index, report);
    if (!json)
        return false;
    if (!read_shape(glb, json, shape, report))
        return fail_in_accessor(index, report);
    return true;
}

bool glb_visit_accessor(const Glb *glb, const json_t *index, ElementVisitor *visit, void *user,
                        Report *report) {
    const json_t *json = glb_find_item(glb, "accessors", index, report);
    const json_t *sparse = json_object_get(json, "sparse");
    ElementFormat format = read_element_format(json);
    size_t count = glb_unsigned(json_object_get(json, "count"), 0);
    // With no buffer view, all elements but the sparse ones are zero.
    if (json_object_get(json, "bufferView") &&
        !visit_elements(glb, json, format, count, visit, user, report))
        return fail_in_accessor(index, report);
    if (sparse && !visit_sparse_elements(glb, sparse, format, count, visit, user, report))
        return fail_in_accessor(index, report);
    return true;
}

bool glb_read_accessor(const Glb *glb, const json_t *index, GltfAccessor *accessor,
                       Report *report) {
    if (!glb_read_accessor_shape(glb, index, accessor, report))
        return false;
    accessor->values =
        rt_alloc(accessor->element_count * accessor->component_count, sizeof(double));
    if (glb_visit_accessor(glb, index, store_doubles, accessor->values, report))
        return true;
    free(accessor->values);
    *accessor = (GltfAccessor){0};
    return false;
}
