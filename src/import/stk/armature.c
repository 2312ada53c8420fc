#include "import/stk/armature.h"

#include "import/stk/race.h"

enum { FRAMES = 1 + POSES }; // the stored pose comes first

static Transform get_transform(ByteCursor *in) {
    double numbers[10];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = rt_cursor_read_float(in);
        in->has_failed |= !isfinite(numbers[i]);
    }
    return (Transform){stk_vector(vec_load(numbers)),
                       stk_rotation(quat_normalize(quat_load(numbers + 3))), vec_load(numbers + 7)};
}

// Poses each joint at each frame, between the keys on either side of that.
static void get_keys(ByteCursor *in, size_t joints, const double frames[FRAMES], Transform *posed) {
    double last = -INFINITY;
    for (uint64_t keys = rt_cursor_read_uint(in, 2); keys > 0 && !in->has_failed; keys--) {
        double frame = (double)rt_cursor_read_uint(in, 2);
        for (size_t joint = 0; joint < joints; joint++) {
            Transform key = get_transform(in);
            for (size_t i = 0; i < FRAMES; i++) {
                Transform *own = &posed[joint * FRAMES + i];
                if (isinf(last) || frame <= frames[i])
                    *own = key;
                else if (last < frames[i])
                    *own = transform_interpolate(*own, key, (frames[i] - last) / (frame - last));
            }
        }
        last = frame;
    }
}

// A parent may come after its child. A loop of them is cut short.
static Affine world_of(const Transform *posed, const int *parents, size_t joints, int joint,
                       size_t frame) {
    Affine world = AFFINE_IDENTITY;
    for (size_t depth = 0; joint >= 0 && (size_t)joint < joints && depth < joints; depth++) {
        const Transform *own = &posed[(size_t)joint * FRAMES + frame];
        Affine local = rt_affine_compose(own->position, own->rotation, own->scale);
        world = affine_mul(&local, &world);
        joint = parents[joint];
    }
    return world;
}

static void get_armature(ByteCursor *in, const double frames[FRAMES], JointMoves *moves) {
    enum { MOST_JOINTS = 1024 };
    size_t used = rt_cursor_read_uint(in, 2), joints = rt_cursor_read_uint(in, 2);
    in->has_failed |= used > joints || joints > MOST_JOINTS;
    if (in->has_failed)
        return;
    int *parents = rt_alloc(joints, sizeof *parents);
    Transform *posed = rt_alloc(joints * FRAMES, sizeof *posed);
    for (size_t joint = 0; joint < joints; joint++)
        rt_cursor_read(in, rt_cursor_read_uint(in, 1)); // its name
    rt_cursor_read(in,
                   joints * 10 * sizeof(float)); // binds, which the vertices have already undergone
    for (size_t joint = 0; joint < joints; joint++)
        parents[joint] = (int16_t)rt_cursor_read_uint(in, 2);
    get_keys(in, joints, frames, posed);
    for (int joint = 0; joint < (int)used; joint++) {
        Affine stored = world_of(posed, parents, joints, joint, 0),
               undo = rt_affine_inverse(&stored);
        for (size_t frame = 1; frame < FRAMES; frame++) {
            Affine world = world_of(posed, parents, joints, joint, frame);
            PUSH(*moves,
                 affine_determinant(&undo) != 0 ? affine_mul(&world, &undo) : AFFINE_IDENTITY);
        }
    }
    free(parents);
    free(posed);
}

void armature_read(ByteCursor *in, const double frames[POSES], JointMoves *moves) {
    uint64_t armatures = rt_cursor_read_uint(in, 1);
    const double all[FRAMES] = {(double)rt_cursor_read_uint(in, 2), frames[0], frames[1]};
    for (; armatures > 0 && !in->has_failed; armatures--)
        get_armature(in, all, moves);
}

// Returns how far the vertex moves.
static double shift_vertex(const JointMoves *moves, const Primitive *primitive, size_t vertex,
                           size_t pose) {
    Vec3 position = vec_from_floats(primitive->vertices.items[vertex].position), moved = {0};
    Vec3 normal = vec_from_floats(primitive->vertices.items[vertex].normal), turned = {0};
    for (size_t i = 0; i < primitive->joints_per_vertex; i++) {
        JointWeight pull = primitive->joint_weights[vertex * primitive->joints_per_vertex + i];
        if (!(pull.weight > 0) || pull.joint >= moves->count / POSES)
            continue;
        const Affine *move = &moves->items[(size_t)pull.joint * POSES + pose];
        moved = vec_add(moved, vec_scale(vec_sub(affine_transform_point(move, position), position),
                                         pull.weight));
        turned = vec_add(
            turned, vec_scale(vec_sub(vec_normalize(affine_transform_vector(move, normal)), normal),
                              pull.weight));
    }
    MorphDelta *shift = &primitive->morph_deltas[pose * primitive->vertices.count + vertex];
    vec_to_floats(moved, shift->position);
    vec_to_floats(turned, shift->normal);
    return vec_length(moved);
}

void armature_morph(const JointMoves *moves, Primitive *primitive) {
    size_t count = primitive->vertices.count;
    double furthest = 0;
    free(primitive->morph_deltas);
    primitive->morph_deltas = rt_alloc(POSES * count, sizeof(MorphDelta));
    for (size_t i = 0; i < POSES * count; i++)
        furthest = fmax(furthest, shift_vertex(moves, primitive, i % count, i / count));
    primitive->morph_target_count = furthest > 1e-3 && furthest < 100 ? POSES : 0;
    primitive->joints_per_vertex = 0;
}
