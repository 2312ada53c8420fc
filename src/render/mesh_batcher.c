// Merges neighbouring draws into instanced draw calls.
#include "render/mesh_batcher.h"

#include <assert.h>
#include <cglm/struct/mat4.h>
#include <string.h>

#include "render/float_math.h"
#include "render/frame_parts.h"
#include "scene/appearance_playback.h"

static_assert(sizeof(MeshInstance) == MESH_INSTANCE_ATTRIBUTE_COUNT * sizeof(vec4s),
              "each vec4 of an instance is one vertex attribute");

// A halo would fill the picture as the camera passed through it, so it fades out between these
// distances, which are multiples of its size.
static const double HALO_INVISIBLE_DISTANCE = 0.2;
static const double HALO_FULL_DISTANCE = 1;

static const GLenum DRAW_MODES[] = {[TOPOLOGY_TRIANGLES] = GL_TRIANGLES,
                                    [TOPOLOGY_LINES] = GL_LINES,
                                    [TOPOLOGY_POINTS] = GL_POINTS};

// One draw call, which stands for `draw_count` neighbouring draws.
typedef struct {
    size_t draw_count;
    size_t instance_count;
    size_t index_count;
} MeshBatch;

void mesh_batcher_init(MeshBatcher *batcher, MeshCache *meshes) {
    *batcher = (MeshBatcher){.meshes = meshes};
    glGenBuffers(1, &batcher->instance_buffer);
}

void mesh_batcher_free(MeshBatcher *batcher) {
    glDeleteBuffers(1, &batcher->instance_buffer);
    free(batcher->instances.items);
    *batcher = (MeshBatcher){0};
}

// ---- Instances

static void store_rows(vec4s rows[3], const Affine *transform) {
    const mat4s transposed = glms_mat4_transpose(to_mat4(transform));
    memcpy(rows, transposed.col, 3 * sizeof *rows);
}

// How much the part's transform changes in a whole shutter interval, at the sub-frame's rate.
static Affine transform_change(const BatchSetup *setup, const MeshPart *part) {
    const Affine before = part_to_world(setup->frame, part, setup->sub_frame->before);
    const Affine after = part_to_world(setup->frame, part, setup->sub_frame->after);
    const double scale = sub_frame_change_scale(setup->sub_frame);
    return (Affine){
        .x = vec_scale(vec_sub(after.x, before.x), scale),
        .y = vec_scale(vec_sub(after.y, before.y), scale),
        .z = vec_scale(vec_sub(after.z, before.z), scale),
        .origin = vec_scale(vec_sub(after.origin, before.origin), scale),
    };
}

static double halo_opacity(const Scene *scene, const MeshPart *part, const Affine *to_frame_space) {
    const Vec3 local_size = box_size(scene_part_primitive(scene, part)->bounds);
    const double size = vec_length(affine_transform_vector(to_frame_space, local_size));
    return smooth_ramp(vec_length(to_frame_space->origin) / size, HALO_INVISIBLE_DISTANCE,
                       HALO_FULL_DISTANCE);
}

static MeshInstance make_instance(const BatchSetup *setup, const Draw *draw) {
    const MeshPart *part = draw->part;
    Affine transform = part_to_world(setup->frame, part, setup->sub_frame->instant);
    transform.origin = vec_sub(transform.origin, setup->origin);
    const PartAppearance appearance =
        part_appearance_at(setup->frame->scene, part, setup->sub_frame->instant->world_time);
    MeshInstance instance = {.color = to_vec4(appearance.base_color, part->material.opacity)};
    if (part->is_halo)
        instance.color.w *= (float)halo_opacity(setup->frame->scene, part, &transform);
    store_rows(instance.transform_rows, &transform);
    if (draw->is_moving && setup->sub_frame->before) {
        const Affine change = transform_change(setup, part);
        store_rows(instance.transform_change_rows, &change);
    }
    return instance;
}

// Neighbouring draws of one part share an instance.
static bool starts_instance(const Draw *draws, size_t index) {
    return index == 0 || draws[index].part != draws[index - 1].part;
}

static void upload_instances(MeshBatcher *batcher, const BatchSetup *setup, const Draw *draws,
                             size_t count) {
    batcher->instances.count = 0;
    for (size_t i = 0; i < count; i++) {
        assert(draws[i].part);
        if (starts_instance(draws, i))
            PUSH(batcher->instances, make_instance(setup, &draws[i]));
    }
    glBindBuffer(GL_ARRAY_BUFFER, batcher->instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(batcher->instances.count * sizeof(MeshInstance)),
                 batcher->instances.items, GL_STREAM_DRAW);
}

// OpenGL 3.3 cannot start a draw call at a later instance, so the attributes are moved instead.
static void point_at_instance(const MeshBatcher *batcher, size_t instance) {
    glBindBuffer(GL_ARRAY_BUFFER, batcher->instance_buffer);
    for (GLuint i = 0; i < MESH_INSTANCE_ATTRIBUTE_COUNT; i++) {
        const size_t offset = instance * sizeof(MeshInstance) + i * sizeof(vec4s);
        glVertexAttribPointer(MESH_FIRST_INSTANCE_ATTRIBUTE + i, 4, GL_FLOAT, GL_FALSE,
                              sizeof(MeshInstance), (void *)offset);
    }
}

// ---- Batches

static bool have_same_state(const Draw *a, const Draw *b) {
    return a->material == b->material && a->override == b->override &&
           a->is_moving == b->is_moving && a->uses_frozen_camera == b->uses_frozen_camera &&
           a->is_mirrored == b->is_mirrored && a->part->is_billboard == b->part->is_billboard &&
           a->topology == b->topology && a->has_tangents == b->has_tangents;
}

static bool have_same_triangles(const Draw *a, const Draw *b) {
    return a->part->primitive == b->part->primitive && a->first == b->first;
}

// The longest batch that starts with the first draw. It is either many instances of the same
// triangles, or adjacent runs of triangles of one instance.
static MeshBatch find_batch(const Draw *draws, size_t count) {
    const Draw *first = &draws[0];
    size_t taken = 1;
    while (taken < count && have_same_state(first, &draws[taken]) &&
           have_same_triangles(first, &draws[taken]))
        taken++;
    if (taken > 1)
        return (MeshBatch){
            .draw_count = taken, .instance_count = taken, .index_count = first->count};
    size_t index_count = first->count;
    while (taken < count && draws[taken].part == first->part &&
           draws[taken].first == first->first + index_count) {
        index_count += draws[taken].count;
        taken++;
    }
    return (MeshBatch){.draw_count = taken, .instance_count = 1, .index_count = index_count};
}

// Shadow maps cull back faces too. So a ceiling that cannot be seen from above casts no shadow,
// which games' levels rely on.
static void set_face_culling(const Draw *draw) {
    if (draw->part->material.is_double_sided)
        glDisable(GL_CULL_FACE);
    else
        glEnable(GL_CULL_FACE);
    // A decal is drawn by the far side of its box, which shows even if the camera is inside.
    glFrontFace(draw->is_mirrored != draw->part->is_decal ? GL_CW : GL_CCW);
}

void mesh_batcher_draw(MeshBatcher *batcher, const BatchSetup *setup, const Draw *draws,
                       size_t count) {
    upload_instances(batcher, setup, draws, count);
    size_t next_instance = 0;
    size_t bound_instance = SIZE_MAX;
    size_t index = 0;
    while (index < count) {
        const Draw *draw = &draws[index];
        const Draw *previous = index > 0 ? draw - 1 : NULL;
        if (!previous || !have_same_state(draw, previous)) {
            setup->bind_state(setup->user, draw, previous);
            set_face_culling(draw);
        }
        const size_t instance = starts_instance(draws, index) ? next_instance : next_instance - 1;
        if (instance != bound_instance) {
            mesh_cache_bind(batcher->meshes, setup->shaders, draw->part,
                            setup->sub_frame->instant->shutter_time);
            point_at_instance(batcher, instance);
            bound_instance = instance;
        }
        const MeshBatch batch = find_batch(draw, count - index);
        glDrawElementsInstanced(DRAW_MODES[draw->topology], (GLsizei)batch.index_count,
                                GL_UNSIGNED_INT, (void *)(draw->first * sizeof(uint32_t)),
                                (GLsizei)batch.instance_count);
        next_instance = instance + batch.instance_count;
        index += batch.draw_count;
    }
    glDisable(GL_CULL_FACE);
}
