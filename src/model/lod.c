#include "model/lod.h"

#include <meshoptimizer.h>
#include <string.h>

// A piece is split while it has more triangles than the first; or than the second, and lies in
// lumps with much room between them.
enum { MOST_TRIANGLES = 1500, FEWEST_TRIANGLES = 128, FEWEST_TO_SIMPLIFY = 24 };
enum { CLUSTER_TRIANGLES = 64, CLUSTER_VERTICES = 128 };

// Simplifying sees only shape, but colours and textures slide too. So a grade also counts as
// erring by this share of its triangles' size.
static const double SLIDE = 0.05;

typedef struct {
    uint32_t corners[3];
    float centre[3];
} Triangle;

typedef struct {
    const Primitive *primitive;
    LodSet *detail;
    bool whole, cut_out;
} Work;

// A piece as a mesh of its own, since the library's costs go by the count of vertices.
typedef struct {
    ARRAY(uint32_t) sources; // the primitive's number for each vertex
    float *positions;
    uint32_t *indices;
    size_t count;
} Extract;

typedef struct {
    uint32_t vertex, place;
} Corner;

// A radix sort by vertex, since qsort took a fifth of the time for a large level. `spare` is as
// long as `corners`.
static void sort_corners(Corner *corners, Corner *spare, size_t count) {
    for (int shift = 0; shift < 32; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[1 + (corners[i].vertex >> shift & 255)]++;
        for (size_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            spare[starts[corners[i].vertex >> shift & 255]++] = corners[i];
        memcpy(corners, spare, count * sizeof *corners);
    }
}

static Extract extract(const Primitive *primitive, const Triangle *triangles, size_t count) {
    Extract mesh = {.indices = rt_alloc(3 * count, sizeof(uint32_t)), .count = 3 * count};
    Corner *corners = rt_alloc(2 * mesh.count, sizeof *corners);
    for (size_t i = 0; i < mesh.count; i++)
        corners[i] = (Corner){.vertex = triangles[i / 3].corners[i % 3], .place = (uint32_t)i};
    sort_corners(corners, corners + mesh.count, mesh.count);
    for (size_t i = 0; i < mesh.count; i++) {
        if (i == 0 || corners[i].vertex != corners[i - 1].vertex)
            PUSH(mesh.sources, corners[i].vertex);
        mesh.indices[corners[i].place] = (uint32_t)mesh.sources.count - 1;
    }
    free(corners);
    mesh.positions = rt_alloc(mesh.sources.count, 3 * sizeof(float));
    for (size_t i = 0; i < mesh.sources.count; i++)
        memcpy(mesh.positions + 3 * i, primitive_draw_position(primitive, mesh.sources.items[i]),
               3 * sizeof(float));
    return mesh;
}

static double mean_side(const Extract *mesh, const uint32_t *indices, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i += 3) {
        Vec3 at[3];
        for (size_t j = 0; j < 3; j++)
            at[j] = vec_from_floats(mesh->positions + 3 * (size_t)indices[i + j]);
        sum += sqrt(vec_length(vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0]))));
    }
    return 3 * sum / (double)count;
}

static void add_cluster(LodSet *detail, const Extract *mesh, const uint32_t *indices,
                        size_t count) {
    struct meshopt_Bounds cone = meshopt_computeClusterBounds(
        indices, count, mesh->positions, mesh->sources.count, 3 * sizeof(float));
    Meshlet cluster = {(uint32_t)detail->indices.count, (uint32_t)count, BOX_EMPTY,
                       vec_from_floats(cone.cone_axis), cone.cone_cutoff};
    for (size_t i = 0; i < count; i++) {
        box_add_point(&cluster.bounds, mesh->positions + 3 * (size_t)indices[i]);
        PUSH(detail->indices, mesh->sources.items[indices[i]]);
    }
    PUSH(detail->meshlets, cluster);
}

static size_t add_clusters(LodSet *detail, const Extract *mesh, const uint32_t *indices,
                           size_t count) {
    size_t most = meshopt_buildMeshletsBound(count, CLUSTER_VERTICES, CLUSTER_TRIANGLES);
    struct meshopt_Meshlet *meshlets = rt_alloc(most, sizeof *meshlets);
    uint32_t *vertices = rt_alloc(most * CLUSTER_VERTICES, sizeof *vertices);
    uint8_t *corners = rt_alloc(most * CLUSTER_TRIANGLES, 3);
    size_t made = meshopt_buildMeshlets(meshlets, vertices, corners, indices, count,
                                        mesh->positions, mesh->sources.count, 3 * sizeof(float),
                                        CLUSTER_VERTICES, CLUSTER_TRIANGLES, 0.4F);
    for (const struct meshopt_Meshlet *meshlet = meshlets; meshlet < meshlets + made; meshlet++) {
        uint32_t own[3 * CLUSTER_TRIANGLES];
        for (size_t i = 0; i < 3 * (size_t)meshlet->triangle_count; i++)
            own[i] = vertices[meshlet->vertex_offset + corners[meshlet->triangle_offset + i]];
        add_cluster(detail, mesh, own, 3 * (size_t)meshlet->triangle_count);
    }
    free(meshlets);
    free(vertices);
    free(corners);
    return made;
}

static void add_grade(const Work *work, MeshChunk *piece, const Extract *mesh,
                      const uint32_t *indices, size_t count, double error) {
    LodSet *detail = work->detail;
    Lod *grade = &piece->lods[piece->lod_count++];
    *grade = (Lod){(uint32_t)detail->indices.count, (uint32_t)count, (float)error,
                   (uint32_t)detail->meshlets.count};
    if (!work->whole && count / 3 > 2 * (size_t)CLUSTER_TRIANGLES)
        grade->meshlet_count = (uint32_t)add_clusters(detail, mesh, indices, count);
    for (size_t i = 0; !grade->meshlet_count && i < count; i++)
        PUSH(detail->indices, mesh->sources.items[indices[i]]);
}

// Seams in normals and textures hold a mesh up. Once they do, it is welded by position alone, which
// can only pass where its triangles are about a pixel in size.
static void add_coarse_grades(const Work *work, MeshChunk *piece, Extract *mesh) {
    const size_t stride = 3 * sizeof(float), vertices = mesh->sources.count;
    uint32_t *fewer = rt_alloc(mesh->count, sizeof *fewer);
    double scale = meshopt_simplifyScale(mesh->positions, vertices, stride), error = 0;
    bool welded = false;
    for (size_t count = mesh->count;
         piece->lod_count < MAX_LODS && count / 3 >= FEWEST_TO_SIMPLIFY;) {
        float share = 0;
        size_t left = meshopt_simplify(fewer, mesh->indices, mesh->count, mesh->positions, vertices,
                                       stride, count / 6 * 3, 0.25F,
                                       work->cut_out ? 0 : meshopt_SimplifyLockBorder, &share);
        if (left > 0 && 4 * left <= 3 * count) {
            error = fmax(fmax(error, share * scale),
                         (welded ? 5 : 1) * SLIDE * mean_side(mesh, fewer, left));
            add_grade(work, piece, mesh, fewer, left, error);
            count = left;
        } else if (welded || work->cut_out) {
            break;
        } else {
            meshopt_generateShadowIndexBuffer(mesh->indices, mesh->indices, mesh->count,
                                              mesh->positions, vertices, stride, stride);
            welded = true;
        }
    }
    free(fewer);
}

static Box bounds_of(const Primitive *primitive, const Triangle *triangles, size_t count) {
    Box bounds = BOX_EMPTY;
    for (size_t i = 0; i < 3 * count; i++)
        box_add_point(&bounds, primitive_draw_position(primitive, triangles[i / 3].corners[i % 3]));
    return bounds;
}

static void add_piece(const Work *work, const Triangle *triangles, size_t count) {
    MeshChunk piece = {bounds_of(work->primitive, triangles, count)};
    Extract mesh = extract(work->primitive, triangles, count);
    add_grade(work, &piece, &mesh, mesh.indices, mesh.count, 0);
    add_coarse_grades(work, &piece, &mesh);
    PUSH(work->detail->chunks, piece);
    free(mesh.sources.items);
    free(mesh.positions);
    free(mesh.indices);
}

// Moves those that lie below the middle of the longest side to the front, and counts them.
static size_t halve(Triangle *triangles, size_t count) {
    Box centres = BOX_EMPTY;
    for (size_t i = 0; i < count; i++)
        box_add_point(&centres, triangles[i].centre);
    double size[3], middle[3];
    vec_store(box_size(centres), size);
    vec_store(box_centre(centres), middle);
    int axis = size[0] >= fmax(size[1], size[2]) ? 0 : size[1] >= size[2] ? 1 : 2;
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        if (triangles[i].centre[axis] < middle[axis]) {
            Triangle moved = triangles[below];
            triangles[below++] = triangles[i];
            triangles[i] = moved;
        }
    }
    return below;
}

static double span_of(const Work *work, const Triangle *triangles, size_t count) {
    return vec_length(box_size(bounds_of(work->primitive, triangles, count)));
}

static void split(const Work *work, Triangle *triangles, size_t count, int depth) {
    size_t below = count > FEWEST_TRIANGLES && depth < 32 ? halve(triangles, count) : 0;
    if (below == 0 || below == count ||
        (count <= MOST_TRIANGLES &&
         span_of(work, triangles, below) + span_of(work, triangles + below, count - below) >
             0.8 * span_of(work, triangles, count))) {
        add_piece(work, triangles, count);
        return;
    }
    split(work, triangles, below, depth + 1);
    split(work, triangles + below, count - below, depth + 1);
}

LodSet lod_set_build(const Primitive *primitive, bool whole, bool cut_out) {
    LodSet detail = {0};
    size_t count = primitive->indices.count / 3;
    Triangle *triangles = rt_alloc(count, sizeof *triangles);
    for (size_t i = 0; i < 3 * count; i++) {
        Triangle *triangle = &triangles[i / 3];
        triangle->corners[i % 3] = primitive_draw_index(primitive, i);
        for (int axis = 0; axis < 3; axis++)
            triangle->centre[axis] +=
                primitive->vertices.items[primitive->indices.items[i]].position[axis] / 3;
    }
    const Work work = {primitive, &detail, whole, cut_out};
    if (whole)
        add_piece(&work, triangles, count);
    else
        split(&work, triangles, count, 0);
    free(triangles);
    return detail;
}

void lod_set_free(LodSet *detail) {
    free(detail->indices.items);
    free(detail->chunks.items);
    free(detail->meshlets.items);
    *detail = (LodSet){0};
}

const Lod *mesh_chunk_select_lod(const MeshChunk *piece, double error) {
    int grade = 0;
    while (grade + 1 < piece->lod_count && error > 0 && piece->lods[grade + 1].error <= error)
        grade++;
    return &piece->lods[grade];
}

bool meshlet_is_back_facing(const Meshlet *cluster, Vec3 camera) {
    Vec3 way = vec_sub(box_centre(cluster->bounds), camera);
    return vec_dot(way, cluster->cone_axis) >=
           cluster->cone_cutoff * vec_length(way) + vec_length(box_size(cluster->bounds)) / 2;
}
