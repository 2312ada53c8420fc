// Checks a .bsp file, decodes its records on demand, and tessellates its Bézier patches.
#include "import/quake3/bsp.h"

#include <assert.h>
#include <glib.h>

#include "base/color.h"
#include "import/quake3/axes.h"
#include "import/quake3/tokens.h"

enum { BSP_VERSION = 46 };
enum {
    LUMP_ENTITIES,
    LUMP_SHADERS,
    LUMP_PLANES,
    LUMP_MODELS = 7,
    LUMP_BRUSHES,
    LUMP_BRUSH_SIDES,
    LUMP_VERTICES,
    LUMP_INDICES,
    LUMP_FOGS,
    LUMP_SURFACES,
    LUMP_LIGHTMAPS,
    LUMP_LIGHT_GRID
};
enum { SURFACE_PLANAR = 1, SURFACE_PATCH, SURFACE_MESH };
enum {
    SURFACE_FLAG_SKY = 4,
    SURFACE_FLAG_NO_IMPACT = 0x10,
    SURFACE_FLAG_NOT_DRAWN = 0x80,
    CONTENTS_SOLID = 1
};
// Every curved block of a patch gets the same number of segments, so that neighbours meet.
enum { CURVE_SEGMENTS = 6, MAX_PATCH_SIDE = 255 };
// Of all surfaces together, since they may share their records.
enum { MAX_VERTICES = 1 << 22, MAX_INDICES = 1 << 24, MAX_LIGHTMAPS = 1024, MAX_FOGS = 256 };

static const size_t record_sizes[BSP_LUMP_COUNT] = {[LUMP_SHADERS] = 72,
                                                    [LUMP_PLANES] = 16,
                                                    [LUMP_MODELS] = 40,
                                                    [LUMP_BRUSHES] = 12,
                                                    [LUMP_BRUSH_SIDES] = 8,
                                                    [LUMP_VERTICES] = 44,
                                                    [LUMP_INDICES] = 4,
                                                    [LUMP_FOGS] = 72,
                                                    [LUMP_SURFACES] = 104,
                                                    [LUMP_LIGHTMAPS] =
                                                        (size_t)3 * LIGHTMAP_SIDE * LIGHTMAP_SIDE,
                                                    [LUMP_LIGHT_GRID] = LIGHT_GRID_POINT_BYTES};

static size_t record_count(const Bsp *bsp, int lump) {
    return bsp->lumps[lump].remaining / record_sizes[lump];
}

static ByteCursor record(const Bsp *bsp, int lump, uint64_t index) {
    return quake_record(bsp->lumps[lump], index, record_sizes[lump]);
}

// ---- Records

BspModel bsp_model(const Bsp *bsp, size_t index) {
    ByteCursor data = record(bsp, LUMP_MODELS, index);
    BspModel model;
    model.bounds.min = quake_read_vector(&data);
    model.bounds.max = quake_read_vector(&data);
    model.first_surface = quake_read_word(&data);
    model.surface_count = quake_read_word(&data);
    if ((uint64_t)model.first_surface + model.surface_count > record_count(bsp, LUMP_SURFACES))
        model.surface_count = 0;
    return model;
}

BspSurface bsp_surface(const Bsp *bsp, size_t index) {
    enum { UNUSED_WORDS = 16 };
    ByteCursor data = record(bsp, LUMP_SURFACES, index);
    ByteCursor shader = record(bsp, LUMP_SHADERS, quake_read_word(&data));
    BspSurface surface;
    quake_read_name(&shader, surface.shader);
    const uint32_t flags = quake_read_word(&shader);
    surface.is_solid = quake_read_word(&shader) & CONTENTS_SOLID;
    surface.takes_marks = !(flags & (SURFACE_FLAG_SKY | SURFACE_FLAG_NO_IMPACT));
    quake_read_word(&data); // its fog
    surface.type = quake_read_word(&data);
    surface.is_drawn = !(flags & SURFACE_FLAG_NOT_DRAWN) && surface.type >= SURFACE_PLANAR &&
                       surface.type <= SURFACE_MESH;
    surface.first_vertex = quake_read_word(&data);
    surface.vertex_count = quake_read_word(&data);
    surface.first_index = quake_read_word(&data);
    surface.index_count = quake_read_word(&data);
    const uint32_t lightmap = quake_read_word(&data);
    surface.lightmap = lightmap < bsp_lightmap_count(bsp) ? (int)lightmap : -1;
    rt_cursor_read(&data, sizeof(uint32_t[UNUSED_WORDS]));
    surface.patch_width = quake_read_word(&data);
    surface.patch_height = quake_read_word(&data);
    return surface;
}

size_t bsp_lightmap_count(const Bsp *bsp) {
    return record_count(bsp, LUMP_LIGHTMAPS);
}

const uint8_t *bsp_lightmap(const Bsp *bsp, size_t index) {
    return record(bsp, LUMP_LIGHTMAPS, index).data;
}

Vec3 bsp_light_color(const uint8_t stored[3]) {
    const double overbright = 4;
    const double brightest = fmax(stored[0], fmax(stored[1], stored[2]));
    return vec_scale((Vec3){stored[0], stored[1], stored[2]},
                     1 / fmax(brightest, UINT8_MAX / overbright));
}

// The first entity is the world.
static Vec3 read_grid_spacing(const Bsp *bsp) {
    const ByteCursor lump = bsp->lumps[LUMP_ENTITIES];
    char *text = g_strndup(lump.remaining ? (const char *)lump.data : "", lump.remaining);
    double spacing[3] = {64, 64, 128};
    Tokenizer tokens = tokenizer_start(text);
    while (tokenizer_next(&tokens) && !token_is(&tokens, "}")) {
        if (!token_is(&tokens, "gridsize") || !tokenizer_next(&tokens))
            continue;
        Tokenizer numbers = tokenizer_start(tokens.token);
        for (int axis = 0; axis < 3; axis++)
            spacing[axis] = fmax(tokenizer_number(&numbers), 1);
    }
    g_free(text);
    return vec_load(spacing);
}

BspLightGrid bsp_light_grid(const Bsp *bsp) {
    const Box bounds = bsp_model(bsp, 0).bounds;
    BspLightGrid grid = {.spacing = read_grid_spacing(bsp),
                         .points = bsp->lumps[LUMP_LIGHT_GRID].data};
    double spacing[3], min[3], max[3], point_count = 1;
    vec_store(grid.spacing, spacing);
    vec_store(bounds.min, min);
    vec_store(bounds.max, max);
    for (int axis = 0; axis < 3; axis++) {
        const double first = ceil(min[axis] / spacing[axis]);
        grid.counts[axis] = (int)fmax(floor(max[axis] / spacing[axis]) - first + 1, 0);
        min[axis] = first * spacing[axis];
        point_count *= grid.counts[axis];
    }
    grid.origin = vec_load(min);
    return point_count > 0 && point_count == (double)record_count(bsp, LUMP_LIGHT_GRID)
               ? grid
               : (BspLightGrid){0};
}

size_t bsp_fog_count(const Bsp *bsp) {
    return record_count(bsp, LUMP_FOGS);
}

// A brush's first six sides are its box. A fog with no brush fills the map.
BspFog bsp_fog(const Bsp *bsp, size_t index) {
    ByteCursor data = record(bsp, LUMP_FOGS, index);
    BspFog fog = {.bounds = bsp_model(bsp, 0).bounds};
    quake_read_name(&data, fog.shader);
    ByteCursor brush = record(bsp, LUMP_BRUSHES, quake_read_word(&data));
    if (brush.has_failed)
        return fog;
    const uint64_t first_side = quake_read_word(&brush);
    double distances[6];
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        ByteCursor side = record(bsp, LUMP_BRUSH_SIDES, first_side + i);
        ByteCursor plane = record(bsp, LUMP_PLANES, quake_read_word(&side));
        quake_read_vector(&plane);
        distances[i] = quake_read_float(&plane);
    }
    fog.bounds = (Box){.min = {-distances[0], -distances[2], -distances[4]},
                       .max = {distances[1], distances[3], distances[5]}};
    return fog;
}

// ---- Triangles

static Vertex read_vertex(const Bsp *bsp, size_t index) {
    ByteCursor data = record(bsp, LUMP_VERTICES, index);
    Vertex vertex;
    vec_to_floats(quake_convert_position(quake_read_vector(&data)), vertex.position);
    for (int axis = 0; axis < 2; axis++)
        vertex.uv[axis] = quake_read_float(&data);
    for (int axis = 0; axis < 2; axis++)
        vertex.second_uv[axis] = quake_read_float(&data);
    vec_to_floats(vec_normalize(quake_convert_direction(quake_read_vector(&data))), vertex.normal);
    const Vec3 light = bsp_light_color(data.data);
    vec_to_floats((Vec3){rt_linear_from_srgb(light.x), rt_linear_from_srgb(light.y),
                         rt_linear_from_srgb(light.z)},
                  vertex.color);
    vertex.color[3] = (float)data.data[3] / UINT8_MAX;
    return vertex;
}

static uint32_t read_index(const Bsp *bsp, size_t index) {
    ByteCursor data = record(bsp, LUMP_INDICES, index);
    return quake_read_word(&data);
}

// A quadratic Bézier curve with these control points.
static Vertex evaluate_curve(const Vertex controls[3], float along) {
    enum { FLOAT_COUNT = sizeof(Vertex) / sizeof(float) };
    const float weights[3] = {(1 - along) * (1 - along), 2 * along * (1 - along), along * along};
    float sum[FLOAT_COUNT] = {0};
    for (size_t i = 0; i < 3; i++) {
        float values[FLOAT_COUNT];
        memcpy(values, &controls[i], sizeof values);
        for (size_t j = 0; j < FLOAT_COUNT; j++)
            sum[j] += weights[i] * values[j];
    }
    Vertex vertex;
    memcpy(&vertex, sum, sizeof vertex);
    vec_to_floats(vec_normalize(vec_from_floats(vertex.normal)), vertex.normal);
    return vertex;
}

// Whether three columns of a grid of control points, from the one at `controls`, are straight in
// every row.
static bool is_straight(const Vertex *controls, size_t width, size_t height) {
    const double tolerance = 0.1 / QUAKE_UNITS_PER_METRE;
    for (const Vertex *row = controls; row < controls + width * height; row += width) {
        const Vec3 middle =
            vec_lerp(vec_from_floats(row[0].position), vec_from_floats(row[2].position), 0.5);
        if (vec_distance(middle, vec_from_floats(row[1].position)) > tolerance)
            return false;
    }
    return true;
}

// Subdivides a grid of control points along its rows, and transposes it. Returns its new height.
static size_t subdivide_and_transpose(Primitive *grid, size_t width, size_t height) {
    assert(height > 0);
    Primitive result = {0};
    for (size_t column = 0; column + 2 < width; column += 2) {
        const Vertex *controls = grid->vertices.items + column;
        const int segments = is_straight(controls, width, height) ? 1 : CURVE_SEGMENTS;
        for (int step = column ? 1 : 0; step <= segments; step++) {
            for (size_t row = 0; row < height; row++)
                PUSH(result.vertices,
                     evaluate_curve(controls + row * width, (float)step / (float)segments));
        }
    }
    primitive_free(grid);
    *grid = result;
    return result.vertices.count / height;
}

void bsp_triangulate(const Bsp *bsp, const BspSurface *surface, Primitive *mesh) {
    mesh->vertices.count = 0;
    mesh->indices.count = 0;
    for (size_t i = 0; i < surface->vertex_count; i++)
        PUSH(mesh->vertices, read_vertex(bsp, surface->first_vertex + i));
    if (surface->type != SURFACE_PATCH) {
        for (size_t i = 0; i < surface->index_count; i++)
            PUSH(mesh->indices, read_index(bsp, surface->first_index + i));
        return;
    }
    const uint32_t width =
        (uint32_t)subdivide_and_transpose(mesh, surface->patch_width, surface->patch_height);
    const uint32_t height = (uint32_t)subdivide_and_transpose(mesh, surface->patch_height, width);
    for (uint32_t row = 0; row + 1 < height; row++) {
        for (uint32_t corner = row * width; corner + 1 < (row + 1) * width; corner++) {
            primitive_add_triangle(mesh, corner, corner + width, corner + 1);
            primitive_add_triangle(mesh, corner + 1, corner + width, corner + width + 1);
        }
    }
}

// ---- The file

static bool is_patch_side(uint32_t count) {
    return count >= 3 && count <= MAX_PATCH_SIDE && count % 2 == 1;
}

static bool is_valid_surface(const Bsp *bsp, const BspSurface *surface) {
    if ((uint64_t)surface->first_vertex + surface->vertex_count > record_count(bsp, LUMP_VERTICES))
        return false;
    if (surface->type == SURFACE_PATCH)
        return is_patch_side(surface->patch_width) && is_patch_side(surface->patch_height) &&
               surface->patch_width * surface->patch_height == surface->vertex_count;
    if ((uint64_t)surface->first_index + surface->index_count > record_count(bsp, LUMP_INDICES))
        return false;
    for (size_t i = 0; i < surface->index_count; i++) {
        if (read_index(bsp, surface->first_index + i) >= surface->vertex_count)
            return false;
    }
    return true;
}

static bool check_surfaces(const Bsp *bsp, Report *report) {
    uint64_t vertex_count = 0, index_count = 0, models_surface_count = 0;
    for (size_t i = 0; i < record_count(bsp, LUMP_MODELS); i++)
        models_surface_count += bsp_model(bsp, i).surface_count;
    if (models_surface_count > record_count(bsp, LUMP_SURFACES))
        return rt_fail(report, "its models share surfaces, so it is damaged");
    for (size_t i = 0; i < record_count(bsp, LUMP_SURFACES); i++) {
        const BspSurface surface = bsp_surface(bsp, i);
        if (!surface.is_drawn)
            continue;
        if (!is_valid_surface(bsp, &surface))
            return rt_fail(report, "its surface %zu is damaged", i);
        const bool is_patch = surface.type == SURFACE_PATCH;
        vertex_count +=
            (uint64_t)surface.vertex_count * (is_patch ? CURVE_SEGMENTS * CURVE_SEGMENTS / 4 : 1);
        index_count += is_patch ? 0 : surface.index_count;
        if (vertex_count > MAX_VERTICES || index_count > MAX_INDICES)
            return rt_fail(report, "it has over %d vertices or %d indices, which are the limits",
                           MAX_VERTICES, MAX_INDICES);
    }
    return true;
}

static bool read_lumps(Bsp *bsp, Report *report) {
    const ByteCursor file = rt_bytes_cursor(&bsp->file);
    ByteCursor header = file;
    const ByteCursor signature = rt_cursor_read(&header, 4);
    const uint32_t version = quake_read_word(&header);
    if (header.has_failed || memcmp(signature.data, "IBSP", 4) != 0)
        return rt_fail(report, "it is not a Quake III map");
    if (version != BSP_VERSION)
        return rt_fail(report, "it is a map of version %u, and Quake III's are of %d", version,
                       BSP_VERSION);
    for (int lump = 0; lump < BSP_LUMP_COUNT; lump++) {
        const uint32_t offset = quake_read_word(&header);
        bsp->lumps[lump] = quake_records_at(file, offset, quake_read_word(&header), 1);
        if (bsp->lumps[lump].has_failed || header.has_failed)
            return rt_fail(report, "it is cut short");
    }
    if (bsp_lightmap_count(bsp) > MAX_LIGHTMAPS || bsp_fog_count(bsp) > MAX_FOGS)
        return rt_fail(report, "it has over %d lightmaps or %d fog volumes, which are the limits",
                       MAX_LIGHTMAPS, MAX_FOGS);
    return true;
}

bool bsp_adopt_file(Bsp *bsp, Bytes file, Report *report) {
    *bsp = (Bsp){.file = file};
    if (read_lumps(bsp, report) && check_surfaces(bsp, report))
        return true;
    bsp_free(bsp);
    return false;
}

void bsp_free(Bsp *bsp) {
    rt_bytes_free(&bsp->file);
    *bsp = (Bsp){0};
}
