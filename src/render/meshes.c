#include "render/meshes.h"

#include <string.h>

enum { POSITION, NORMAL, LATER_POSITION = 5, LATER_NORMAL };

// Between two keys a vertex goes straight. It may then be off by this many pixels, and this share
// of the frame's detail.
static const double KEY_PIXELS = 0.05, KEY_DETAIL = 0.3;

Meshes meshes_create(const Scene *scene) {
    return (Meshes){scene, rt_alloc(scene->assets.primitives.count, sizeof(RigidMesh)),
                    rt_alloc(scene->parts.count, sizeof(BentMesh))};
}

void meshes_free(Meshes *meshes) {
    for (size_t i = 0; i < meshes->scene->assets.primitives.count; i++) {
        RigidMesh *mesh = &meshes->rigid[i];
        lod_set_free(&mesh->detail);
        glDeleteVertexArrays(1, &mesh->array);
        glDeleteBuffers(2, (GLuint[]){mesh->vertices, mesh->indices});
    }
    for (size_t i = 0; i < meshes->scene->parts.count; i++) {
        glDeleteVertexArrays(1, &meshes->bent[i].array);
        glDeleteBuffers(1, &meshes->bent[i].keys);
    }
    for (size_t i = 0; i < COUNT_OF(meshes->bends); i++)
        deformer_free(&meshes->bends[i]);
    free(meshes->rigid);
    free(meshes->bent);
    free(meshes->vertices.items);
    free(meshes->keys.items);
}

void meshes_begin(Meshes *meshes, const Sweep *sweep, double detail) {
    meshes->sweep = sweep;
    meshes->detail = detail;
    EACH (part, sweep->active.parts)
        meshes->bent[*part].is_current = false;
}

// GL takes an offset into a buffer in the guise of a pointer.
static void point_at(GLuint attribute, GLint floats, size_t stride, size_t offset) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offset);
}

static GLuint array_create(const RigidMesh *mesh) {
    static const struct {
        GLint floats;
        size_t offset;
    } attributes[] = {{3, offsetof(Vertex, position)},
                      {3, offsetof(Vertex, normal)},
                      {2, offsetof(Vertex, uv)},
                      {4, offsetof(Vertex, color)},
                      {2, offsetof(Vertex, second_uv)}};
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++)
        point_at(i, attributes[i].floats, sizeof(Vertex), attributes[i].offset);
    for (GLuint i = FIRST_INSTANCE_ATTRIBUTE; i < FIRST_INSTANCE_ATTRIBUTE + INSTANCE_ATTRIBUTES;
         i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    return array;
}

// Parts that share a primitive must agree on its pieces, whichever comes first.
static LodSet detail_for(const Scene *scene, size_t number) {
    const Primitive *primitive = &scene->assets.primitives.items[number];
    bool whole = primitive->morph_target_count || primitive->joints_per_vertex, cut_out = true;
    EACH (part, scene->parts) {
        if (part->primitive == number) {
            whole |= part->material.alpha_mode >= ALPHA_BLEND;
            cut_out &= part->material.alpha_mode == ALPHA_CUTOUT;
        }
    }
    return lod_set_build(primitive, whole, cut_out);
}

// In batches, since a primitive that lacks normals has many more vertices to draw than it holds.
static void upload_vertices(const Primitive *primitive) {
    enum { BATCH = 3 << 14 };
    size_t total = primitive_draw_vertex_count(primitive);
    Vertex *batch = rt_alloc(total < BATCH ? total : BATCH, sizeof *batch);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(total * sizeof *batch), NULL, GL_STATIC_DRAW);
    for (size_t first = 0; first < total; first += BATCH) {
        size_t count = total - first < BATCH ? total - first : BATCH;
        primitive_copy_draw_vertices(primitive, first, count, batch);
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * sizeof *batch),
                        (GLsizeiptr)(count * sizeof *batch), batch);
    }
    free(batch);
}

const LodSet *meshes_detail(Meshes *meshes, const MeshPart *part) {
    RigidMesh *mesh = &meshes->rigid[part->primitive];
    if (mesh->array)
        return &mesh->detail;
    const Primitive *primitive = &meshes->scene->assets.primitives.items[part->primitive];
    mesh->detail = detail_for(meshes->scene, part->primitive);
    glGenBuffers(1, &mesh->vertices);
    glGenBuffers(1, &mesh->indices);
    mesh->array = array_create(mesh);
    upload_vertices(primitive);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)(mesh->detail.indices.count * sizeof(uint32_t)),
                 mesh->detail.indices.items, GL_STATIC_DRAW);
    free(mesh->detail.indices.items);
    mesh->detail.indices.items = NULL;
    return &mesh->detail;
}

// How far the part's probes stray from straight lines between keys; with no stride, from one place.
static double stray(const Meshes *meshes, const MeshPart *part, int stride) {
    const Instant *instants = meshes->sweep->instants;
    double most = 0;
    EACH (vertex, part->probe_vertices) {
        Vec3 at[SWEEP_STEPS + 1];
        for (int step = 0; step <= SWEEP_STEPS; step++)
            at[step] = deformer_vertex_position(&meshes->bends[step], *vertex);
        for (int step = 0; step < SWEEP_STEPS; step++) {
            int from = stride ? step - step % stride : SWEEP_STEPS, to = from + stride;
            double share = stride ? (instants[step].place - instants[from].place) /
                                        (instants[to].place - instants[from].place)
                                  : 0;
            most = fmax(most, vec_distance(at[step], vec_lerp(at[from], at[to], share)));
        }
    }
    return most;
}

static int choose_stride(const Meshes *meshes, const MeshPart *part) {
    const Sweep *sweep = meshes->sweep;
    const Affine *world = &sweep->centre->placements[part->body].world;
    double distance = INFINITY;
    EACH (vertex, part->probe_vertices) {
        Vec3 at = affine_transform_point(
            world, deformer_vertex_position(&meshes->bends[sweep->steps / 2], *vertex));
        distance = fmin(distance, vec_distance(at, sweep->centre->lens.to_world.origin));
    }
    double pixels =
        vec_length(world->x) * lens_pixels_per_metre(&sweep->centre->lens, sweep->size, distance);
    double allowed = (KEY_PIXELS + KEY_DETAIL * meshes->detail) / pixels;
    if (!sweep->steps || !(stray(meshes, part, 0) > allowed / 2))
        return 0;
    int stride = SWEEP_STEPS;
    while (stride > 1 && stray(meshes, part, stride) > allowed)
        stride /= 2;
    return stride;
}

static const BentMesh *bent_mesh(Meshes *meshes, const MeshPart *part) {
    BentMesh *mesh = &meshes->bent[part - meshes->scene->parts.items];
    const Sweep *sweep = meshes->sweep;
    if (mesh->is_current)
        return mesh;
    for (int step = 0; step <= sweep->steps; step++)
        deformer_set_pose(&meshes->bends[step], meshes->scene, part,
                          sweep->instants[step].placements, sweep->instants[step].moment);
    *mesh = (BentMesh){mesh->array, mesh->keys, true, choose_stride(meshes, part), BOX_EMPTY};
    size_t count = meshes->bends->primitive->vertices.count;
    size_t keys = mesh->stride ? (size_t)(SWEEP_STEPS / mesh->stride + 1) : 1;
    RESERVE(meshes->vertices, count);
    RESERVE(meshes->keys, keys * count);
    for (size_t key = 0; key < keys; key++) {
        int step = mesh->stride ? (int)key * mesh->stride : sweep->steps / 2;
        mesh->bounds = rt_box_union(
            mesh->bounds, deformer_deform_vertices(&meshes->bends[step], meshes->vertices.items));
        for (size_t i = 0; i < count; i++) {
            MorphDelta *out = &meshes->keys.items[key * count + i];
            memcpy(out->position, meshes->vertices.items[i].position, sizeof out->position);
            memcpy(out->normal, meshes->vertices.items[i].normal, sizeof out->normal);
        }
    }
    if (!mesh->array) {
        meshes_detail(meshes, part);
        mesh->array = array_create(&meshes->rigid[part->primitive]);
        glGenBuffers(1, &mesh->keys);
    }
    glBindBuffer(GL_ARRAY_BUFFER, mesh->keys);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(keys * count * sizeof(MorphDelta)),
                 meshes->keys.items, GL_STREAM_DRAW);
    return mesh;
}

Box meshes_bounds(Meshes *meshes, const MeshPart *part) {
    return part->is_deformed ? bent_mesh(meshes, part)->bounds
                             : meshes->scene->assets.primitives.items[part->primitive].bounds;
}

bool meshes_is_bending(Meshes *meshes, const MeshPart *part) {
    return part->is_deformed && bent_mesh(meshes, part)->stride > 0;
}

void meshes_bind(Meshes *meshes, Program *program, const MeshPart *part, double place) {
    if (!part->is_deformed) {
        glBindVertexArray(meshes->rigid[part->primitive].array);
        return;
    }
    const BentMesh *mesh = bent_mesh(meshes, part);
    const Instant *instants = meshes->sweep->instants;
    size_t key = 0, stride = (size_t)mesh->stride;
    while (stride && (key + 1) * stride < SWEEP_STEPS &&
           instants[(key + 1) * stride].place <= place)
        key++;
    double from = instants[key * stride].place, span = instants[(key + 1) * stride].place - from;
    size_t bytes =
        meshes->scene->assets.primitives.items[part->primitive].vertices.count * sizeof(MorphDelta);
    size_t first = key * bytes, later = first + (stride ? bytes : 0);
    glBindVertexArray(mesh->array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->keys);
    point_at(POSITION, 3, sizeof(MorphDelta), first + offsetof(MorphDelta, position));
    point_at(NORMAL, 3, sizeof(MorphDelta), first + offsetof(MorphDelta, normal));
    point_at(LATER_POSITION, 3, sizeof(MorphDelta), later + offsetof(MorphDelta, position));
    point_at(LATER_NORMAL, 3, sizeof(MorphDelta), later + offsetof(MorphDelta, normal));
    uniform_2(program, "bending", stride ? (place - from) / span : 0, stride ? 2 / span : 0);
}
