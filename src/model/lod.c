// Splits a primitive into chunks, and has meshoptimizer make their LODs and meshlets.
#include "model/lod.h"

#include <meshoptimizer.h>
#include <string.h>

#include "model/float_box.h"

enum {
    MAX_CHUNK_TRIANGLES = 1500, // a larger chunk is always split
    MIN_SPLIT_TRIANGLES = 128,  // a chunk of up to this many never is
    MAX_SPLIT_DEPTH = 32,
    MIN_SIMPLIFY_TRIANGLES = 24,
    MESHLET_TRIANGLES = 64,
    MESHLET_VERTICES = 128,
};

// Between MIN_SPLIT_TRIANGLES and MAX_CHUNK_TRIANGLES, a chunk is split only if the diagonals of
// its halves add up to no more than this fraction of its own: that is, if there is much empty space
// between them.
static const double SPARSE_CHUNK_RATIO = 0.8;
// The simplifier sees only shape, but colours and textures slide too. So a LOD's error is at least
// this fraction of its triangles' size, and several times more once its seams are welded.
static const double TEXTURE_SLIDE_FRACTION = 0.05, WELDED_SLIDE_FACTOR = 5;
// The error at which the simplifier gives up, as a fraction of the chunk's size.
static const float MAX_RELATIVE_ERROR = 0.25F;
// How much meshlets favour facing one way over being compact, from 0 to 1.
static const float MESHLET_CONE_WEIGHT = 0.4F;

typedef struct {
    uint32_t vertices[3]; // of the primitive's draw vertices
    vec3 centroid;
} LodTriangle;

typedef struct {
    const Primitive *primitive;
    LodSet *set;
    bool keep_whole, is_cutout;
} LodBuilder;

// A chunk with vertices of its own, since meshoptimizer's costs follow the number of vertices.
typedef struct {
    ARRAY(uint32_t) source_vertices; // the primitive's index for each vertex
    vec3 *positions;
    uint32_t *indices;
    size_t index_count;
} CompactMesh;

// An entry of an index buffer, and its position there.
typedef struct {
    uint32_t vertex, slot;
} VertexUse;

// A radix sort, since qsort would use up a fifth of the time that a large level takes. `scratch` is
// as long as `uses`.
static void sort_by_vertex(VertexUse *uses, VertexUse *scratch, size_t count) {
    for (int shift = 0; shift < 32; shift += 8) {
        size_t bucket_starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            bucket_starts[1 + (uses[i].vertex >> shift & 255)]++;
        for (size_t digit = 1; digit < 256; digit++)
            bucket_starts[digit] += bucket_starts[digit - 1];
        for (size_t i = 0; i < count; i++) {
            uint32_t digit = uses[i].vertex >> shift & 255;
            scratch[bucket_starts[digit]++] = uses[i];
        }
        memcpy(uses, scratch, count * sizeof *uses);
    }
}

static CompactMesh build_compact_mesh(const Primitive *primitive, const LodTriangle *triangles,
                                      size_t triangle_count) {
    size_t index_count = 3 * triangle_count;
    CompactMesh mesh = {.indices = rt_alloc(index_count, sizeof(uint32_t)),
                        .index_count = index_count};
    VertexUse *uses = rt_alloc(2 * index_count, sizeof *uses); // the second half is scratch space
    for (size_t i = 0; i < index_count; i++)
        uses[i] = (VertexUse){.vertex = triangles[i / 3].vertices[i % 3], .slot = (uint32_t)i};
    sort_by_vertex(uses, uses + index_count, index_count);
    for (size_t i = 0; i < index_count; i++) {
        if (i == 0 || uses[i].vertex != uses[i - 1].vertex)
            PUSH(mesh.source_vertices, uses[i].vertex);
        mesh.indices[uses[i].slot] = (uint32_t)mesh.source_vertices.count - 1;
    }
    free(uses);
    mesh.positions = rt_alloc(mesh.source_vertices.count, sizeof(vec3));
    for (size_t i = 0; i < mesh.source_vertices.count; i++)
        memcpy(mesh.positions[i], primitive_draw_position(primitive, mesh.source_vertices.items[i]),
               sizeof(vec3));
    return mesh;
}

static void free_compact_mesh(CompactMesh *mesh) {
    free(mesh->source_vertices.items);
    free(mesh->positions);
    free(mesh->indices);
}

// A triangle's size here is the square root of twice its area.
static double mean_triangle_size(const CompactMesh *mesh, const uint32_t *indices,
                                 size_t index_count) {
    double sum = 0;
    for (size_t i = 0; i < index_count; i += 3) {
        Vec3 a = vec_from_floats(mesh->positions[indices[i]]);
        Vec3 b = vec_from_floats(mesh->positions[indices[i + 1]]);
        Vec3 c = vec_from_floats(mesh->positions[indices[i + 2]]);
        sum += sqrt(vec_length(vec_cross(vec_sub(b, a), vec_sub(c, a))));
    }
    return 3 * sum / (double)index_count;
}

static void add_indices(LodSet *set, const CompactMesh *mesh, const uint32_t *indices,
                        size_t index_count) {
    for (size_t i = 0; i < index_count; i++)
        PUSH(set->indices, mesh->source_vertices.items[indices[i]]);
}

static void add_meshlet(LodSet *set, const CompactMesh *mesh, const uint32_t *indices,
                        size_t index_count) {
    struct meshopt_Bounds cone = meshopt_computeClusterBounds(
        indices, index_count, mesh->positions[0], mesh->source_vertices.count, sizeof(vec3));
    FloatBox bounds = FLOAT_BOX_EMPTY;
    for (size_t i = 0; i < index_count; i++)
        float_box_add_point(&bounds, mesh->positions[indices[i]]);
    PUSH(set->meshlets, (Meshlet){.first_index = (uint32_t)set->indices.count,
                                  .index_count = (uint32_t)index_count,
                                  .bounds = float_box_to_doubles(bounds),
                                  .cone_axis = vec_from_floats(cone.cone_axis),
                                  .cone_cutoff = cone.cone_cutoff});
    add_indices(set, mesh, indices, index_count);
}

// Adds the triangles to the set, grouped into meshlets. Returns the number of meshlets.
static size_t add_meshlets(LodSet *set, const CompactMesh *mesh, const uint32_t *indices,
                           size_t index_count) {
    size_t capacity = meshopt_buildMeshletsBound(index_count, MESHLET_VERTICES, MESHLET_TRIANGLES);
    struct meshopt_Meshlet *meshlets = rt_alloc(capacity, sizeof *meshlets);
    uint32_t *vertices = rt_alloc(capacity * MESHLET_VERTICES, sizeof *vertices);
    uint8_t *local_indices = rt_alloc(capacity * MESHLET_TRIANGLES, 3);
    size_t meshlet_count =
        meshopt_buildMeshlets(meshlets, vertices, local_indices, indices, index_count,
                              mesh->positions[0], mesh->source_vertices.count, sizeof(vec3),
                              MESHLET_VERTICES, MESHLET_TRIANGLES, MESHLET_CONE_WEIGHT);
    for (size_t m = 0; m < meshlet_count; m++) {
        const struct meshopt_Meshlet *meshlet = &meshlets[m];
        uint32_t meshlet_indices[3 * MESHLET_TRIANGLES];
        size_t count = 3 * (size_t)meshlet->triangle_count;
        for (size_t i = 0; i < count; i++)
            meshlet_indices[i] =
                vertices[meshlet->vertex_offset + local_indices[meshlet->triangle_offset + i]];
        add_meshlet(set, mesh, meshlet_indices, count);
    }
    free(meshlets);
    free(vertices);
    free(local_indices);
    return meshlet_count;
}

static void add_lod(const LodBuilder *builder, MeshChunk *chunk, const CompactMesh *mesh,
                    const uint32_t *indices, size_t index_count, double error) {
    LodSet *set = builder->set;
    Lod lod = {.first_index = (uint32_t)set->indices.count,
               .index_count = (uint32_t)index_count,
               .error = (float)error,
               .first_meshlet = (uint32_t)set->meshlets.count};
    if (!builder->keep_whole && index_count / 3 > 2 * (size_t)MESHLET_TRIANGLES)
        lod.meshlet_count = (uint32_t)add_meshlets(set, mesh, indices, index_count);
    else
        add_indices(set, mesh, indices, index_count);
    chunk->lods[chunk->lod_count++] = lod;
}

// Each LOD aims at half of the triangles of the one before. Seams in normals and texture
// coordinates stop the simplifier sooner or later. The mesh is then welded by position alone, which
// only goes unseen where its triangles are about a pixel in size.
static void add_simplified_lods(const LodBuilder *builder, MeshChunk *chunk, CompactMesh *mesh) {
    const float *positions = mesh->positions[0];
    size_t vertex_count = mesh->source_vertices.count;
    unsigned options = builder->is_cutout ? 0 : meshopt_SimplifyLockBorder;
    double chunk_size = meshopt_simplifyScale(positions, vertex_count, sizeof(vec3));
    uint32_t *simplified = rt_alloc(mesh->index_count, sizeof *simplified);
    size_t previous_count = mesh->index_count;
    double error = 0;
    bool is_welded = false;
    while (chunk->lod_count < MAX_LODS && previous_count / 3 >= MIN_SIMPLIFY_TRIANGLES) {
        size_t target_count = previous_count / 6 * 3; // half of the indices, in whole triangles
        float relative_error = 0;
        size_t count = meshopt_simplify(simplified, mesh->indices, mesh->index_count, positions,
                                        vertex_count, sizeof(vec3), target_count,
                                        MAX_RELATIVE_ERROR, options, &relative_error);
        bool saves_a_quarter = count > 0 && 4 * count <= 3 * previous_count;
        if (saves_a_quarter) {
            double slide = (is_welded ? WELDED_SLIDE_FACTOR : 1) * TEXTURE_SLIDE_FRACTION *
                           mean_triangle_size(mesh, simplified, count);
            error = fmax(fmax(error, relative_error * chunk_size), slide);
            add_lod(builder, chunk, mesh, simplified, count, error);
            previous_count = count;
        } else if (is_welded || builder->is_cutout) {
            break;
        } else {
            // This welds the mesh: all the vertices at one position get the same index.
            meshopt_generateShadowIndexBuffer(mesh->indices, mesh->indices, mesh->index_count,
                                              positions, vertex_count, sizeof(vec3), sizeof(vec3));
            is_welded = true;
        }
    }
    free(simplified);
}

static Box compute_bounds(const Primitive *primitive, const LodTriangle *triangles, size_t count) {
    FloatBox bounds = FLOAT_BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        for (int corner = 0; corner < 3; corner++)
            float_box_add_point(&bounds,
                                primitive_draw_position(primitive, triangles[i].vertices[corner]));
    }
    return float_box_to_doubles(bounds);
}

static void add_chunk(const LodBuilder *builder, const LodTriangle *triangles, size_t count) {
    MeshChunk chunk = {.bounds = compute_bounds(builder->primitive, triangles, count)};
    CompactMesh mesh = build_compact_mesh(builder->primitive, triangles, count);
    const double full_detail_error = 0;
    add_lod(builder, &chunk, &mesh, mesh.indices, mesh.index_count, full_detail_error);
    add_simplified_lods(builder, &chunk, &mesh);
    PUSH(builder->set->chunks, chunk);
    free_compact_mesh(&mesh);
}

static int longest_axis(Box box) {
    Vec3 size = box_size(box);
    if (size.x >= fmax(size.y, size.z))
        return 0;
    return size.y >= size.z ? 1 : 2;
}

// Moves to the front the triangles whose centroids lie below the middle of the longest axis.
// Returns their number.
static size_t partition_at_midpoint(LodTriangle *triangles, size_t count) {
    FloatBox centroids = FLOAT_BOX_EMPTY;
    for (size_t i = 0; i < count; i++)
        float_box_add_point(&centroids, triangles[i].centroid);
    Box bounds = float_box_to_doubles(centroids);
    int axis = longest_axis(bounds);
    double midpoint[3];
    vec_store(box_centre(bounds), midpoint);
    size_t lower_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (triangles[i].centroid[axis] < midpoint[axis]) {
            LodTriangle swapped = triangles[lower_count];
            triangles[lower_count] = triangles[i];
            triangles[i] = swapped;
            lower_count++;
        }
    }
    return lower_count;
}

static double bounds_diagonal(const Primitive *primitive, const LodTriangle *triangles,
                              size_t count) {
    return vec_length(box_size(compute_bounds(primitive, triangles, count)));
}

static bool is_worth_splitting(const Primitive *primitive, const LodTriangle *triangles,
                               size_t count, size_t lower_count) {
    if (lower_count == 0 || lower_count == count)
        return false;
    if (count > MAX_CHUNK_TRIANGLES)
        return true;
    double halves = bounds_diagonal(primitive, triangles, lower_count) +
                    bounds_diagonal(primitive, triangles + lower_count, count - lower_count);
    return halves <= SPARSE_CHUNK_RATIO * bounds_diagonal(primitive, triangles, count);
}

static void split_into_chunks(const LodBuilder *builder, LodTriangle *triangles, size_t count,
                              int depth) {
    size_t lower_count = 0;
    if (count > MIN_SPLIT_TRIANGLES && depth < MAX_SPLIT_DEPTH)
        lower_count = partition_at_midpoint(triangles, count);
    if (!is_worth_splitting(builder->primitive, triangles, count, lower_count)) {
        add_chunk(builder, triangles, count);
        return;
    }
    split_into_chunks(builder, triangles, lower_count, depth + 1);
    split_into_chunks(builder, triangles + lower_count, count - lower_count, depth + 1);
}

// One chunk with one LOD, which has only the indices that are drawn.
static LodSet build_single_lod(const Primitive *primitive) {
    LodSet set = {0};
    for (size_t i = 0; i < primitive->indices.count; i++) {
        if (i % 3 < topology_corner_count(primitive->topology))
            PUSH(set.indices, primitive_draw_index(primitive, i));
    }
    PUSH(set.chunks, (MeshChunk){.bounds = primitive->bounds,
                                 .lods[0].index_count = (uint32_t)set.indices.count,
                                 .lod_count = 1});
    return set;
}

LodSet lod_set_build(const Primitive *primitive, bool keep_whole, bool is_cutout) {
    if (primitive->topology != TOPOLOGY_TRIANGLES || primitive->is_displaced)
        return build_single_lod(primitive);
    size_t count = primitive->indices.count / 3;
    LodTriangle *triangles = rt_alloc(count, sizeof *triangles);
    for (size_t i = 0; i < 3 * count; i++) {
        LodTriangle *triangle = &triangles[i / 3];
        triangle->vertices[i % 3] = primitive_draw_index(primitive, i);
        vec3 third;
        glm_vec3_divs(primitive->vertices.items[primitive->indices.items[i]].position, 3, third);
        glm_vec3_add(triangle->centroid, third, triangle->centroid);
    }
    LodSet set = {0};
    const LodBuilder builder = {
        .primitive = primitive, .set = &set, .keep_whole = keep_whole, .is_cutout = is_cutout};
    if (keep_whole)
        add_chunk(&builder, triangles, count);
    else
        split_into_chunks(&builder, triangles, count, 0);
    free(triangles);
    return set;
}

void lod_set_free(LodSet *set) {
    free(set->indices.items);
    free(set->chunks.items);
    free(set->meshlets.items);
    *set = (LodSet){0};
}

const Lod *mesh_chunk_select_lod(const MeshChunk *chunk, double max_error) {
    int level = 0;
    while (max_error > 0 && level + 1 < chunk->lod_count &&
           chunk->lods[level + 1].error <= max_error)
        level++;
    return &chunk->lods[level];
}

bool meshlet_is_back_facing(const Meshlet *meshlet, Vec3 camera_position) {
    Vec3 from_camera = vec_sub(box_centre(meshlet->bounds), camera_position);
    double radius = vec_length(box_size(meshlet->bounds)) / 2;
    return vec_dot(from_camera, meshlet->cone_axis) >=
           meshlet->cone_cutoff * vec_length(from_camera) + radius;
}
