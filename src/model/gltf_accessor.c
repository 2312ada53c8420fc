// Accessors of every component type and shape, strided, normalised or sparse, read as doubles.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "model/glb.h"

enum { MAX_ELEMENTS = 1 << 24 };

typedef struct {
    size_t type, rows, columns;
    bool normalised;
} Element;

static size_t component_size(size_t type) {
    switch (type) {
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

static double get_component(ByteCursor *in, Element element) {
    if (element.type == GLTF_FLOAT)
        return rt_cursor_read_float(in);
    size_t size = component_size(element.type);
    double range = size == 1 ? 0x1p8 : size == 2 ? 0x1p16 : 0x1p32;
    double value = (double)rt_cursor_read_uint(in, size);
    if (element.type == GLTF_BYTE || element.type == GLTF_SHORT) {
        value -= value >= range / 2 ? range : 0;
        range /= 2;
    }
    return element.normalised ? fmax(value / (range - 1), -1) : value;
}

// `source` has a bufferView and perhaps a byteOffset.
static bool read_elements(const Glb *glb, const json_t *source, Element element, size_t count,
                          ElementVisitor *visit, void *user, Report *report) {
    ByteCursor data;
    size_t stride;
    if (!glb_read_buffer_view(glb, json_object_get(source, "bufferView"), &data, &stride, report))
        return false;
    size_t column_size = element.rows * component_size(element.type);
    if (!column_size)
        return rt_fail(report, "unknown type or componentType");
    if (element.columns > 1) // each column of a matrix starts on a multiple of four bytes
        column_size = (column_size + 3) / 4 * 4;
    if (!stride)
        stride = column_size * element.columns;
    if (stride > 252)
        return rt_fail(report, "byteStride is over 252");
    rt_cursor_read(&data, glb_unsigned(json_object_get(source, "byteOffset"), 0));
    for (size_t i = 0; i < count; i++) {
        double values[16], *value = values;
        for (size_t column = 0; column < element.columns; column++) {
            ByteCursor in = data;
            rt_cursor_read(&in, i * stride + column * column_size);
            for (size_t row = 0; row < element.rows; row++) {
                *value = get_component(&in, element);
                if (!isfinite(*value++))
                    return rt_fail(report, "holds a value that is not a finite number");
            }
            if (in.has_failed)
                return rt_fail(report, "runs past its buffer view");
        }
        visit(user, i, values, element.rows * element.columns);
    }
    return true;
}

static void store_doubles(void *user, size_t index, const double *values, size_t components) {
    memcpy((double *)user + index * components, values, components * sizeof *values);
}

typedef struct {
    double *places;
    ElementVisitor *visit;
    void *user;
} Sparse;

static void visit_sparse(void *user, size_t index, const double *values, size_t components) {
    const Sparse *sparse = user;
    sparse->visit(sparse->user, (size_t)sparse->places[index], values, components);
}

static bool apply_sparse(const Glb *glb, const json_t *json, Element element, size_t total,
                         Sparse sparse, Report *report) {
    size_t count = glb_unsigned(json_object_get(json, "count"), SIZE_MAX);
    if (count > total)
        return rt_fail(report, "has more sparse values than elements");
    const json_t *indices = json_object_get(json, "indices");
    Element index = {glb_unsigned(json_object_get(indices, "componentType"), 0), 1, 1};
    sparse.places = rt_alloc(count, sizeof *sparse.places);
    bool valid = read_elements(glb, indices, index, count, store_doubles, sparse.places, report);
    for (size_t i = 0; valid && i < count; i++)
        valid = (sparse.places[i] >= 0 && sparse.places[i] < (double)total) ||
                rt_fail(report, "has a sparse index past its end");
    valid = valid && read_elements(glb, json_object_get(json, "values"), element, count,
                                   visit_sparse, &sparse, report);
    free(sparse.places);
    return valid;
}

static Element element_of(const json_t *accessor) {
    static const struct {
        const char *name;
        size_t rows, columns;
    } shapes[] = {{"SCALAR", 1, 1}, {"VEC2", 2, 1}, {"VEC3", 3, 1}, {"VEC4", 4, 1},
                  {"MAT2", 2, 2},   {"MAT3", 3, 3}, {"MAT4", 4, 4}};
    Element element = {.type = glb_unsigned(json_object_get(accessor, "componentType"), 0),
                       .normalised = json_is_true(json_object_get(accessor, "normalized"))};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (glb_string_equals(accessor, "type", shapes[i].name)) {
            element.rows = shapes[i].rows;
            element.columns = shapes[i].columns;
        }
    }
    return element;
}

static bool fail_in_accessor(const json_t *number, Report *report) {
    return rt_fail_in(report, "accessors[%g]", json_number_value(number));
}

static bool read_shape(const Glb *glb, const json_t *json, GltfAccessor *shape, Report *report) {
    Element element = element_of(json);
    size_t count = glb_unsigned(json_object_get(json, "count"), SIZE_MAX);
    if (count > MAX_ELEMENTS)
        return rt_fail(report, "count must be a whole number up to %d", MAX_ELEMENTS);
    if (!element.rows)
        return rt_fail(report, "unknown type or componentType");
    if (!glb_charge_memory(glb, count, element.rows * element.columns * sizeof(double), report))
        return false;
    *shape =
        (GltfAccessor){.element_count = count, .component_count = element.rows * element.columns};
    return true;
}

bool glb_read_accessor_shape(const Glb *glb, const json_t *number, GltfAccessor *shape,
                             Report *report) {
    *shape = (GltfAccessor){0};
    const json_t *json = glb_find_item(glb, "accessors", number, report);
    return json && (read_shape(glb, json, shape, report) || fail_in_accessor(number, report));
}

bool glb_visit_accessor(const Glb *glb, const json_t *number, ElementVisitor *visit, void *user,
                        Report *report) {
    const json_t *json = glb_find_item(glb, "accessors", number, report);
    const json_t *sparse = json_object_get(json, "sparse");
    Element element = element_of(json);
    size_t count = glb_unsigned(json_object_get(json, "count"), 0);
    bool valid = (!json_object_get(json, "bufferView") ||
                  read_elements(glb, json, element, count, visit, user, report)) &&
                 (!sparse || apply_sparse(glb, sparse, element, count,
                                          (Sparse){.visit = visit, .user = user}, report));
    return valid || fail_in_accessor(number, report);
}

bool glb_read_accessor(const Glb *glb, const json_t *number, GltfAccessor *accessor,
                       Report *report) {
    if (!glb_read_accessor_shape(glb, number, accessor, report))
        return false;
    accessor->values =
        rt_alloc(accessor->element_count * accessor->component_count, sizeof(double));
    if (glb_visit_accessor(glb, number, store_doubles, accessor->values, report))
        return true;
    free(accessor->values);
    *accessor = (GltfAccessor){0};
    return false;
}
