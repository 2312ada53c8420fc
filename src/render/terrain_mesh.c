// Continuous distance-dependent LOD: a tile is split while the camera is within a number of its
// sizes.
#include "render/terrain_mesh.h"

#include "base/sort.h"
#include "render/float_math.h"
#include "render/projection.h"
#include "render/vertex_layout.h"
#include "scene/noise.h"

enum {
    TILE_QUADS = 16,
    TILE_SIDE = TILE_QUADS + 1,
    TILE_INDEX_COUNT = 6 * TILE_QUADS * TILE_QUADS
};
enum { BORDER = 2, GRID_SIDE = TILE_SIDE + 2 * BORDER }; // the border is for the slopes
enum { ROOT_LEVEL = 9, ROOT_REACH = 3, MAX_CACHED_TILES = 4096 };

static const double FINEST_TILE_METRES = 256;
// These are in tile sizes. A tile's neighbour can be one level coarser only beyond twice the first,
// and one level finer only within the first plus a diagonal, so the morph lies between those.
static const double SPLIT_DISTANCE = 2.6, MORPH_START = 4.1;
// The sea's and the land's pattern repeats after this far: PERIOD cells, in ground_patterns.glsl.
static const double PATTERN_CELL_METRES = 10, PATTERN_PERIOD_CELLS = 16384;
// The shore may wander by this much height.
static const double SHORE_MARGIN = 1;

typedef struct {
    vec2s offset;
    float fine[4], coarse[4];
} TerrainVertex;

struct TerrainTile {
    int64_t column, row;
    int level;
    double min_height, max_height;
    GLuint vertex_array, vertex_buffer;
};

typedef TerrainPoint PointGrid[GRID_SIDE][GRID_SIDE];

static double tile_size(const TerrainTile *tile) {
    return ldexp(FINEST_TILE_METRES, tile->level);
}

static guint hash_tile(const void *key) {
    const TerrainTile *tile = key;
    return (guint)seed_mix(seed_mix((uint64_t)tile->level, tile->column), tile->row);
}

static gboolean tiles_equal(const void *first, const void *second) {
    const TerrainTile *a = first, *b = second;
    return a->level == b->level && a->column == b->column && a->row == b->row;
}

static void destroy_tile(void *data) {
    TerrainTile *tile = data;
    glDeleteVertexArrays(1, &tile->vertex_array);
    glDeleteBuffers(1, &tile->vertex_buffer);
    free(tile);
}

// ---- Building a tile

// Adds half of a point's shape, with its slopes taken over `step` points each way.
static void add_half_shape(PointGrid grid, int column, int row, int step, double spacing,
                           float shape[4]) {
    const int x = column + BORDER, z = row + BORDER;
    const double run = 2 * step * spacing;
    shape[0] += (float)(grid[z][x].height / 2);
    shape[1] += (float)((grid[z][x + step].height - grid[z][x - step].height) / run / 2);
    shape[2] += (float)((grid[z + step][x].height - grid[z - step][x].height) / run / 2);
    shape[3] += (float)(grid[z][x].runway_mask / 2);
}

// In the coarser tile, an odd vertex lies half way along an edge or a diagonal.
static TerrainVertex make_vertex(PointGrid grid, int column, int row, double spacing) {
    TerrainVertex vertex = {.offset = to_vec2(column * spacing, row * spacing)};
    for (int side = -1; side <= 1; side += 2) {
        add_half_shape(grid, column, row, 1, spacing, vertex.fine);
        add_half_shape(grid, column + side * (column % 2), row + side * (row % 2), 2, spacing,
                       vertex.coarse);
    }
    return vertex;
}

static void build_tile(TerrainTile *tile, const Terrain *terrain, GLuint index_buffer) {
    static const VertexAttribute attributes[] = {{0, 2, offsetof(TerrainVertex, offset)},
                                                 {1, 4, offsetof(TerrainVertex, fine)},
                                                 {2, 4, offsetof(TerrainVertex, coarse)}};
    const double spacing = tile_size(tile) / TILE_QUADS;
    PointGrid grid;
    terrain_sample(terrain,
                   (TerrainGrid){.first_x = (double)(tile->column * TILE_QUADS - BORDER) * spacing,
                                 .first_z = (double)(tile->row * TILE_QUADS - BORDER) * spacing,
                                 .spacing = spacing,
                                 .side = GRID_SIDE},
                   (TerrainPoint *)grid);
    TerrainVertex vertices[TILE_SIDE * TILE_SIDE];
    tile->min_height = INFINITY;
    tile->max_height = -INFINITY;
    for (int i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        vertices[i] = make_vertex(grid, i % TILE_SIDE, i / TILE_SIDE, spacing);
        tile->min_height = fmin(tile->min_height, vertices[i].fine[0]);
        tile->max_height = fmax(tile->max_height, vertices[i].fine[0]);
    }
    glGenVertexArrays(1, &tile->vertex_array);
    glGenBuffers(1, &tile->vertex_buffer);
    glBindVertexArray(tile->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, tile->vertex_buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof vertices, vertices, GL_STATIC_DRAW);
    vertex_attributes_enable(attributes, COUNT_OF(attributes), sizeof(TerrainVertex), 0);
}

static GLuint create_index_buffer(void) {
    static const int corners[6] = {0, TILE_SIDE, TILE_SIDE + 1, 0, TILE_SIDE + 1, 1};
    uint16_t indices[TILE_INDEX_COUNT];
    for (int i = 0; i < TILE_INDEX_COUNT; i++)
        indices[i] =
            (uint16_t)(i / 6 / TILE_QUADS * TILE_SIDE + i / 6 % TILE_QUADS + corners[i % 6]);
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    return buffer;
}

// ---- Choosing tiles

static bool is_in_view(const RenderFrame *frame, const SweptFrustum *frustum,
                       const TerrainTile *tile) {
    const double size = tile_size(tile), sea_level = frame->stage->ground_height;
    const Vec3 corner = {(double)tile->column * size, sea_level + fmax(tile->min_height, 0),
                         (double)tile->row * size};
    const Box box = {corner,
                     {corner.x + size, sea_level + fmax(tile->max_height, 0), corner.z + size}};
    return frustum_project_still_box(frustum, box,
                                     frame->shutter->body_flags[LEVEL_BODY].uses_frozen_camera)
        .is_visible;
}

static bool needs_split(const TerrainMesh *mesh, Vec3 camera, const TerrainTile *tile) {
    const double size = tile_size(tile);
    const Vec3 offset = {fmax(fabs(((double)tile->column + 0.5) * size - camera.x) - size / 2, 0),
                         mesh->camera_clearance,
                         fmax(fabs(((double)tile->row + 0.5) * size - camera.z) - size / 2, 0)};
    return tile->level > 0 && vec_length(offset) < SPLIT_DISTANCE * size;
}

static void add_if_visible(TerrainMesh *mesh, const RenderFrame *frame, const SweptFrustum *frustum,
                           const TerrainTile *key) {
    TerrainTile *tile = g_hash_table_lookup(mesh->tiles, key);
    if (!tile) {
        tile = rt_alloc(1, sizeof *tile);
        *tile = *key;
        build_tile(tile, frame->stage->terrain, mesh->index_buffer);
        g_hash_table_add(mesh->tiles, tile);
    }
    if (is_in_view(frame, frustum, tile))
        PUSH(mesh->visible, tile);
}

// Finer tiles are nearer, and so hide more.
static int compare_levels(const void *first, const void *second) {
    return (*(TerrainTile *const *)first)->level - (*(TerrainTile *const *)second)->level;
}

static double camera_clearance(const RenderFrame *frame) {
    const double nearby_rise = 400; // of the land, above what is right under the camera
    TerrainPoint below;
    terrain_sample(frame->stage->terrain, (TerrainGrid){frame->origin.x, frame->origin.z, 1, 1},
                   &below);
    return fmax(frame->origin.y - frame->stage->ground_height - fmax(below.height, 0) - nearby_rise,
                0);
}

void terrain_mesh_cull(TerrainMesh *mesh, const RenderFrame *frame, const SweptFrustum *frustum) {
    mesh->visible.count = 0;
    if (!frame->stage || !frame->stage->terrain)
        return;
    if (!mesh->tiles) {
        mesh->tiles = g_hash_table_new_full(hash_tile, tiles_equal, destroy_tile, NULL);
        mesh->index_buffer = create_index_buffer();
    }
    if (g_hash_table_size(mesh->tiles) > MAX_CACHED_TILES)
        g_hash_table_remove_all(mesh->tiles);
    mesh->camera_clearance = camera_clearance(frame);
    TerrainTile root = {.level = ROOT_LEVEL,
                        .max_height = terrain_max_height(frame->stage->terrain)};
    ARRAY(TerrainTile) pending = {0};
    for (int i = 0; i < 4 * ROOT_REACH * ROOT_REACH; i++) {
        root.column =
            llround(frame->origin.x / tile_size(&root)) + i % (2 * ROOT_REACH) - ROOT_REACH;
        root.row = llround(frame->origin.z / tile_size(&root)) + i / (2 * ROOT_REACH) - ROOT_REACH;
        PUSH(pending, root);
    }
    while (pending.count) {
        const TerrainTile tile = pending.items[--pending.count];
        if (!is_in_view(frame, frustum, &tile))
            continue;
        if (!needs_split(mesh, frame->origin, &tile)) {
            add_if_visible(mesh, frame, frustum, &tile);
            continue;
        }
        for (int child = 0; child < 4; child++)
            PUSH(pending, (TerrainTile){.column = 2 * tile.column + child % 2,
                                        .row = 2 * tile.row + child / 2,
                                        .level = tile.level - 1,
                                        .max_height = tile.max_height});
    }
    free(pending.items);
    stable_sort(mesh->visible.items, mesh->visible.count, sizeof(TerrainTile *), compare_levels);
}

// ---- Drawing

static TerrainTileUniforms make_uniforms(const TerrainMesh *mesh, const RenderFrame *frame,
                                         const TerrainTile *tile) {
    const double size = tile_size(tile);
    const Vec3 corner = {(double)tile->column * size, frame->stage->ground_height,
                         (double)tile->row * size};
    const Vec3 offset = vec_sub(corner, frame->origin);
    return (TerrainTileUniforms){
        .corner = to_vec3(offset),
        .corner_cell =
            to_vec2(remainder(frame->origin.x / PATTERN_CELL_METRES, PATTERN_PERIOD_CELLS) +
                        offset.x / PATTERN_CELL_METRES,
                    remainder(frame->origin.z / PATTERN_CELL_METRES, PATTERN_PERIOD_CELLS) +
                        offset.z / PATTERN_CELL_METRES),
        .morph_start = (float)(MORPH_START * size),
        .inverse_morph_length = (float)(1 / ((2 * SPLIT_DISTANCE - MORPH_START) * size)),
        .camera_clearance = (float)mesh->camera_clearance,
    };
}

void terrain_mesh_draw(const TerrainMesh *mesh, const PassContext *pass) {
    const RenderFrame *frame = pass->frame;
    ShaderCache *shaders = pass->gpu->shaders;
    CameraUniforms camera = projection_camera_uniforms(
        frame, pass->sub_frame, frame->shutter->body_flags[LEVEL_BODY].uses_frozen_camera);
    projection_limit_velocities(&camera, frame, pass->sub_frame);
    SET_UNIFORMS(shaders, &camera);
    glFrontFace(GL_CCW);
    glEnable(GL_CULL_FACE);
    EACH (tile, mesh->visible) {
        const TerrainFragOptions options = {.has_land = (*tile)->max_height > -SHORE_MARGIN,
                                            .has_sea = (*tile)->min_height < SHORE_MARGIN};
        const TerrainTileUniforms uniforms = make_uniforms(mesh, frame, *tile);
        shader_use(shaders, terrain_vert(), terrain_frag(options));
        SET_UNIFORMS(shaders, &uniforms);
        glBindVertexArray((*tile)->vertex_array);
        glDrawElements(GL_TRIANGLES, TILE_INDEX_COUNT, GL_UNSIGNED_SHORT, NULL);
    }
    glDisable(GL_CULL_FACE);
}

void terrain_mesh_free(TerrainMesh *mesh) {
    if (mesh->tiles)
        g_hash_table_destroy(mesh->tiles);
    glDeleteBuffers(1, &mesh->index_buffer);
    free(mesh->visible.items);
    *mesh = (TerrainMesh){0};
}
