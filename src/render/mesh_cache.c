// Uploads rigid meshes once, and deformed meshes once in each frame.
#include "render/mesh_cache.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "render/vertex_layout.h"
#include "scene/deformer.h"

// Between two keyframes a vertex moves in a straight line. It may then be off by this many pixels,
// plus this fraction of the error that the frame allows an LOD.
static const double KEYFRAME_ERROR_PIXELS = 0.05;
static const double KEYFRAME_ERROR_PER_LOD_ERROR = 0.3;

typedef struct {
    LodSet lods;
    GLuint vertex_array; // 0 until the mesh is uploaded
    GLuint vertex_buffer, index_buffer;
    GLuint rare_buffer; // 0 unless the primitive has RareAttributes
} RigidMesh;

// What a deformed part has in place of its primitive's positions and normals.
typedef struct {
    GLuint vertex_array, keyframe_buffer;
    bool is_up_to_date;     // for this frame
    int steps_per_keyframe; // of the shutter samples; 0 if there is only one keyframe
    Box bounds;             // of all the keyframes
} DeformedMesh;

typedef struct {
    float position[3], normal[3];
} KeyframeVertex;

struct MeshCache {
    const Scene *scene;
    const RenderFrame *frame;
    RigidMesh *rigid;       // by primitive
    DeformedMesh *deformed; // by part
    // Working space, for the part that is being deformed.
    Deformer poses[SHUTTER_STEPS + 1];
    ARRAY(Vertex) posed_vertices;
    ARRAY(KeyframeVertex) keyframe_vertices;
};

MeshCache *mesh_cache_create(const Scene *scene) {
    MeshCache *meshes = rt_alloc(1, sizeof *meshes);
    meshes->scene = scene;
    meshes->rigid = rt_alloc(scene->assets.primitives.count, sizeof *meshes->rigid);
    meshes->deformed = rt_alloc(scene->parts.count, sizeof *meshes->deformed);
    return meshes;
}

void mesh_cache_destroy(MeshCache *meshes) {
    if (!meshes)
        return;
    for (size_t i = 0; i < meshes->scene->assets.primitives.count; i++) {
        RigidMesh *mesh = &meshes->rigid[i];
        lod_set_free(&mesh->lods);
        glDeleteVertexArrays(1, &mesh->vertex_array);
        glDeleteBuffers(1, &mesh->vertex_buffer);
        glDeleteBuffers(1, &mesh->index_buffer);
        glDeleteBuffers(1, &mesh->rare_buffer);
    }
    for (size_t i = 0; i < meshes->scene->parts.count; i++) {
        glDeleteVertexArrays(1, &meshes->deformed[i].vertex_array);
        glDeleteBuffers(1, &meshes->deformed[i].keyframe_buffer);
    }
    for (size_t i = 0; i < COUNT_OF(meshes->poses); i++)
        deformer_free(&meshes->poses[i]);
    free(meshes->rigid);
    free(meshes->deformed);
    free(meshes->posed_vertices.items);
    free(meshes->keyframe_vertices.items);
    free(meshes);
}

void mesh_cache_begin_frame(MeshCache *meshes, const RenderFrame *frame) {
    assert(frame->scene == meshes->scene);
    meshes->frame = frame;
    EACH (part_index, frame->shutter->active.parts)
        meshes->deformed[*part_index].is_up_to_date = false;
}

// ---- Rigid meshes

// Leaves the vertex array and the mesh's two buffers bound.
static GLuint create_vertex_array(const RigidMesh *mesh) {
    static const VertexAttribute attributes[] = {
        {MESH_POSITION, 3, offsetof(Vertex, position)},
        {MESH_NORMAL, 3, offsetof(Vertex, normal)},
        {MESH_UV, 2, offsetof(Vertex, uv)},
        {MESH_COLOR, 4, offsetof(Vertex, color)},
        {MESH_SECOND_UV, 2, offsetof(Vertex, second_uv)},
    };
    static const VertexAttribute rare_attributes[] = {
        {MESH_TANGENT, 4, offsetof(RareAttributes, tangent)},
        {MESH_THIRD_UV, 2, offsetof(RareAttributes, third_uv)},
    };
    GLuint vertex_array;
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    if (mesh->rare_buffer) {
        glBindBuffer(GL_ARRAY_BUFFER, mesh->rare_buffer);
        vertex_attributes_enable(rare_attributes, COUNT_OF(rare_attributes), sizeof(RareAttributes),
                                 0);
    }
    glBindBuffer(GL_ARRAY_BUFFER, mesh->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->index_buffer);
    vertex_attributes_enable(attributes, COUNT_OF(attributes), sizeof(Vertex), 0);
    for (GLuint i = 0; i < MESH_INSTANCE_ATTRIBUTE_COUNT; i++) {
        glEnableVertexAttribArray(MESH_FIRST_INSTANCE_ATTRIBUTE + i);
        glVertexAttribDivisor(MESH_FIRST_INSTANCE_ATTRIBUTE + i, 1);
    }
    return vertex_array;
}

// Every part that uses the primitive has a say, so the result is the same whichever is drawn first.
static LodSet build_lods(const Scene *scene, size_t primitive_index) {
    const Primitive *primitive = &scene->assets.primitives.items[primitive_index];
    bool stays_whole = primitive->morph_target_count || primitive->joints_per_vertex;
    bool is_always_cutout = true;
    EACH (part, scene->parts) {
        if (part->primitive == primitive_index) {
            stays_whole |= material_is_transparent(&part->material);
            is_always_cutout &= part->material.alpha_mode == ALPHA_CUTOUT;
        }
    }
    return lod_set_build(primitive, stays_whole, is_always_cutout);
}

// Works in slices, since a primitive without normals has many more vertices to draw than it holds.
static void upload_vertices(const Primitive *primitive) {
    const size_t max_slice_count = 3 << 14;
    const size_t total_count = primitive_draw_vertex_count(primitive);
    Vertex *slice = rt_alloc(MIN(total_count, max_slice_count), sizeof *slice);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(total_count * sizeof *slice), NULL, GL_STATIC_DRAW);
    for (size_t first = 0; first < total_count; first += max_slice_count) {
        const size_t count = MIN(total_count - first, max_slice_count);
        primitive_copy_draw_vertices(primitive, first, count, slice);
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * sizeof *slice),
                        (GLsizeiptr)(count * sizeof *slice), slice);
    }
    free(slice);
}

static const RigidMesh *rigid_mesh(MeshCache *meshes, const MeshPart *part) {
    RigidMesh *mesh = &meshes->rigid[part->primitive];
    if (mesh->vertex_array)
        return mesh;
    mesh->lods = build_lods(meshes->scene, part->primitive);
    glGenBuffers(1, &mesh->vertex_buffer);
    glGenBuffers(1, &mesh->index_buffer);
    const Primitive *primitive = scene_part_primitive(meshes->scene, part);
    if (primitive->rare_attributes) {
        glGenBuffers(1, &mesh->rare_buffer);
        glBindBuffer(GL_ARRAY_BUFFER, mesh->rare_buffer);
        glBufferData(GL_ARRAY_BUFFER,
                     (GLsizeiptr)(primitive->vertices.count * sizeof(RareAttributes)),
                     primitive->rare_attributes, GL_STATIC_DRAW);
    }
    mesh->vertex_array = create_vertex_array(mesh);
    upload_vertices(primitive);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->lods.indices.count * sizeof(uint32_t)),
                 mesh->lods.indices.items, GL_STATIC_DRAW);
    free(mesh->lods.indices.items);
    mesh->lods.indices.items = NULL;
    return mesh;
}

const LodSet *mesh_cache_lods(MeshCache *meshes, const MeshPart *part) {
    return &rigid_mesh(meshes, part)->lods;
}

// ---- Deformed meshes

// How far the part's probe vertices are from straight lines between keyframes, in its own units.
// With 0 steps per keyframe, it is how far they are from standing still.
static double interpolation_error(const MeshCache *meshes, const MeshPart *part,
                                  int steps_per_keyframe) {
    const SceneInstant *instants = meshes->frame->shutter->instants;
    double max_error = 0;
    EACH (vertex, part->probe_vertices) {
        Vec3 positions[SHUTTER_STEPS + 1];
        for (int step = 0; step <= SHUTTER_STEPS; step++)
            positions[step] = deformer_vertex_position(&meshes->poses[step], *vertex);
        for (int step = 0; step < SHUTTER_STEPS; step++) {
            Vec3 interpolated = positions[SHUTTER_STEPS];
            if (steps_per_keyframe) {
                const int from = step - step % steps_per_keyframe;
                const int to = from + steps_per_keyframe;
                const double blend = (instants[step].shutter_time - instants[from].shutter_time) /
                                     (instants[to].shutter_time - instants[from].shutter_time);
                interpolated = vec_lerp(positions[from], positions[to], blend);
            }
            max_error = fmax(max_error, vec_distance(positions[step], interpolated));
        }
    }
    return max_error;
}

// In the part's own units, judged at its probe vertex that is nearest to the camera.
static double allowed_interpolation_error(const MeshCache *meshes, const MeshPart *part) {
    const RenderFrame *frame = meshes->frame;
    const SceneInstant *centre = frame->shutter->centre;
    const Deformer *centre_pose = &meshes->poses[frame->shutter->step_count / 2];
    const Affine *to_world = &centre->placements[part->body].world;
    double min_distance = INFINITY;
    EACH (vertex, part->probe_vertices) {
        const Vec3 position =
            affine_transform_point(to_world, deformer_vertex_position(centre_pose, *vertex));
        min_distance = fmin(min_distance, vec_distance(position, centre->lens.to_world.origin));
    }
    const double pixels_per_unit =
        vec_length(to_world->x) *
        lens_pixels_per_metre(&centre->lens, frame->band_size, min_distance);
    return (KEYFRAME_ERROR_PIXELS + KEYFRAME_ERROR_PER_LOD_ERROR * frame->lod_error_pixels) /
           pixels_per_unit;
}

static int choose_steps_per_keyframe(const MeshCache *meshes, const MeshPart *part) {
    if (!meshes->frame->shutter->step_count)
        return 0;
    const double allowed_error = allowed_interpolation_error(meshes, part);
    const bool changes_visibly = interpolation_error(meshes, part, 0) > allowed_error / 2;
    if (!changes_visibly)
        return 0;
    int steps = SHUTTER_STEPS;
    while (steps > 1 && interpolation_error(meshes, part, steps) > allowed_error)
        steps /= 2;
    return steps;
}

// Appends the vertices in one pose to `keyframe_vertices`, and returns their bounds.
static Box add_keyframe(MeshCache *meshes, const Deformer *pose) {
    const size_t vertex_count = pose->primitive->vertices.count;
    RESERVE(meshes->posed_vertices, vertex_count);
    RESERVE(meshes->keyframe_vertices, meshes->keyframe_vertices.count + vertex_count);
    const Box bounds = deformer_deform_vertices(pose, meshes->posed_vertices.items);
    for (size_t i = 0; i < vertex_count; i++) {
        const Vertex *posed = &meshes->posed_vertices.items[i];
        KeyframeVertex *stored = &meshes->keyframe_vertices.items[meshes->keyframe_vertices.count];
        memcpy(stored->position, posed->position, sizeof stored->position);
        memcpy(stored->normal, posed->normal, sizeof stored->normal);
        meshes->keyframe_vertices.count++;
    }
    return bounds;
}

static const DeformedMesh *deformed_mesh(MeshCache *meshes, const MeshPart *part) {
    DeformedMesh *mesh = &meshes->deformed[part - meshes->scene->parts.items];
    if (mesh->is_up_to_date)
        return mesh;
    const ShutterSamples *shutter = meshes->frame->shutter;
    for (int step = 0; step <= shutter->step_count; step++)
        deformer_set_pose(&meshes->poses[step], meshes->scene, part,
                          shutter->instants[step].placements, shutter->instants[step].world_time);
    mesh->steps_per_keyframe = choose_steps_per_keyframe(meshes, part);
    meshes->keyframe_vertices.count = 0;
    if (mesh->steps_per_keyframe) {
        mesh->bounds = BOX_EMPTY;
        for (int step = 0; step <= SHUTTER_STEPS; step += mesh->steps_per_keyframe)
            mesh->bounds = rt_box_union(mesh->bounds, add_keyframe(meshes, &meshes->poses[step]));
    } else {
        mesh->bounds = add_keyframe(meshes, &meshes->poses[shutter->step_count / 2]);
    }
    if (!mesh->vertex_array) {
        mesh->vertex_array = create_vertex_array(rigid_mesh(meshes, part));
        glGenBuffers(1, &mesh->keyframe_buffer);
    }
    glBindBuffer(GL_ARRAY_BUFFER, mesh->keyframe_buffer);
    glBufferData(GL_ARRAY_BUFFER,
                 (GLsizeiptr)(meshes->keyframe_vertices.count * sizeof(KeyframeVertex)),
                 meshes->keyframe_vertices.items, GL_STREAM_DRAW);
    mesh->is_up_to_date = true;
    return mesh;
}

Box mesh_cache_bounds(MeshCache *meshes, const MeshPart *part) {
    return part->is_deformed ? deformed_mesh(meshes, part)->bounds
                             : scene_part_primitive(meshes->scene, part)->bounds;
}

bool mesh_cache_is_changing_shape(MeshCache *meshes, const MeshPart *part) {
    return part->is_deformed && deformed_mesh(meshes, part)->steps_per_keyframe > 0;
}

static void point_at_keyframe(GLuint position_location, GLuint normal_location, size_t start) {
    const VertexAttribute attributes[] = {
        {position_location, 3, offsetof(KeyframeVertex, position)},
        {normal_location, 3, offsetof(KeyframeVertex, normal)},
    };
    vertex_attributes_enable(attributes, COUNT_OF(attributes), sizeof(KeyframeVertex), start);
}

void mesh_cache_bind(MeshCache *meshes, ShaderCache *shaders, const MeshPart *part,
                     double shutter_time) {
    if (!part->is_deformed) {
        glBindVertexArray(rigid_mesh(meshes, part)->vertex_array);
        return;
    }
    const DeformedMesh *mesh = deformed_mesh(meshes, part);
    const size_t steps = (size_t)mesh->steps_per_keyframe;
    size_t keyframe = 0;
    size_t next_keyframe = 0;
    DeformationUniforms deformation = {0};
    if (steps) {
        const SceneInstant *instants = meshes->frame->shutter->instants;
        next_keyframe = 1;
        while (next_keyframe * steps < SHUTTER_STEPS &&
               instants[next_keyframe * steps].shutter_time <= shutter_time)
            next_keyframe++;
        keyframe = next_keyframe - 1;
        const double start = instants[keyframe * steps].shutter_time;
        const double length = instants[next_keyframe * steps].shutter_time - start;
        deformation.blend = (float)((shutter_time - start) / length);
        deformation.blend_per_shutter = (float)(2 / length);
    }
    const size_t keyframe_bytes =
        scene_part_primitive(meshes->scene, part)->vertices.count * sizeof(KeyframeVertex);
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->keyframe_buffer);
    point_at_keyframe(MESH_POSITION, MESH_NORMAL, keyframe * keyframe_bytes);
    point_at_keyframe(MESH_NEXT_POSITION, MESH_NEXT_NORMAL, next_keyframe * keyframe_bytes);
    SET_UNIFORMS(shaders, &deformation);
}
