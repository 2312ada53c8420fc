// Samples a .spm skeleton's keyframes at three frames, and skins vertices from one to the others.
#include "import/stk/armature.h"

#include "import/stk/axes.h"

// The pose in which the mesh is stored comes first, and the steering poses follow.
enum { SAMPLED_POSE_COUNT = 1 + STEERING_POSE_COUNT };
enum { MAX_JOINTS = 1024 };
enum { TRANSFORM_FLOATS = 10 }; // a position, a quaternion and a scale

typedef struct {
    int parent;                          // may come after this joint; negative for a root
    Transform poses[SAMPLED_POSE_COUNT]; // in the parent's space
} ArmatureJoint;

static Transform read_transform(ByteCursor *input) {
    double numbers[TRANSFORM_FLOATS];
    for (size_t i = 0; i < TRANSFORM_FLOATS; i++) {
        numbers[i] = rt_cursor_read_float(input);
        if (!isfinite(numbers[i]))
            input->has_failed = true;
    }
    return (Transform){.position = stk_convert_vector(vec_load(numbers)),
                       .rotation = stk_convert_rotation(quat_normalize(quat_load(numbers + 3))),
                       .scale = vec_load(numbers + 7)};
}

// Reads the keyframes one by one, and leaves each joint posed at each of `frames`.
static void sample_keyframes(ByteCursor *input, const double frames[SAMPLED_POSE_COUNT],
                             ArmatureJoint *joints, size_t joint_count) {
    uint64_t key_count = rt_cursor_read_uint(input, 2);
    double previous_frame = 0;
    for (uint64_t key = 0; key < key_count && !input->has_failed; key++) {
        double key_frame = (double)rt_cursor_read_uint(input, 2);
        for (size_t joint = 0; joint < joint_count; joint++) {
            Transform key_pose = read_transform(input);
            for (size_t i = 0; i < SAMPLED_POSE_COUNT; i++) {
                Transform *pose = &joints[joint].poses[i];
                if (key == 0 || key_frame <= frames[i]) {
                    *pose = key_pose;
                } else if (previous_frame < frames[i]) {
                    double weight = (frames[i] - previous_frame) / (key_frame - previous_frame);
                    *pose = transform_interpolate(*pose, key_pose, weight);
                }
            }
        }
        previous_frame = key_frame;
    }
}

// From a joint's space into the mesh's. A cycle of parents in a damaged file is cut short.
static Affine joint_to_mesh(const ArmatureJoint *joints, size_t joint_count, int joint,
                            size_t pose_index) {
    Affine transform = AFFINE_IDENTITY;
    for (size_t depth = 0; depth < joint_count; depth++) {
        if (joint < 0 || (size_t)joint >= joint_count)
            break;
        const Transform *pose = &joints[joint].poses[pose_index];
        Affine local = rt_affine_compose(pose->position, pose->rotation, pose->scale);
        transform = affine_mul(&local, &transform);
        joint = joints[joint].parent;
    }
    return transform;
}

static void read_one_armature(ByteCursor *input, const double frames[SAMPLED_POSE_COUNT],
                              JointTransforms *transforms) {
    size_t weighted_joint_count = rt_cursor_read_uint(input, 2); // these come first
    size_t joint_count = rt_cursor_read_uint(input, 2);
    if (weighted_joint_count > joint_count || joint_count > MAX_JOINTS)
        input->has_failed = true;
    if (input->has_failed)
        return;
    for (size_t joint = 0; joint < joint_count; joint++) {
        uint64_t name_length = rt_cursor_read_uint(input, 1);
        rt_cursor_read(input, name_length);
    }
    // The bind matrices are skipped: they have been applied to the vertices already.
    rt_cursor_read(input, joint_count * TRANSFORM_FLOATS * sizeof(float));
    ArmatureJoint *joints = rt_alloc(joint_count, sizeof *joints);
    for (size_t joint = 0; joint < joint_count; joint++)
        joints[joint].parent = (int16_t)rt_cursor_read_uint(input, 2);
    sample_keyframes(input, frames, joints, joint_count);
    for (int joint = 0; joint < (int)weighted_joint_count; joint++) {
        Affine stored = joint_to_mesh(joints, joint_count, joint, 0);
        Affine inverse_stored = rt_affine_inverse(&stored);
        bool is_invertible = affine_determinant(&inverse_stored) != 0;
        for (size_t pose = 1; pose < SAMPLED_POSE_COUNT; pose++) {
            Affine steered = joint_to_mesh(joints, joint_count, joint, pose);
            PUSH(*transforms,
                 is_invertible ? affine_mul(&steered, &inverse_stored) : AFFINE_IDENTITY);
        }
    }
    free(joints);
}

JointTransforms armature_read(ByteCursor *input,
                              const double steering_frames[STEERING_POSE_COUNT]) {
    uint64_t armature_count = rt_cursor_read_uint(input, 1);
    double stored_frame = (double)rt_cursor_read_uint(input, 2);
    const double frames[SAMPLED_POSE_COUNT] = {stored_frame, steering_frames[0],
                                               steering_frames[1]};
    JointTransforms transforms = {0};
    for (uint64_t i = 0; i < armature_count && !input->has_failed; i++)
        read_one_armature(input, frames, &transforms);
    return transforms;
}

// Fills in one vertex's delta for one pose, and returns how far the vertex moves.
static double bake_vertex(const JointTransforms *transforms, Primitive *primitive, size_t vertex,
                          size_t pose) {
    Vec3 position = vec_from_floats(primitive->vertices.items[vertex].position);
    Vec3 normal = vec_from_floats(primitive->vertices.items[vertex].normal);
    Vec3 position_delta = {0}, normal_delta = {0};
    for (size_t i = 0; i < primitive->joints_per_vertex; i++) {
        JointWeight influence = primitive->joint_weights[vertex * primitive->joints_per_vertex + i];
        if (!(influence.weight > 0) || influence.joint >= transforms->count / STEERING_POSE_COUNT)
            continue;
        const Affine *transform =
            &transforms->items[(size_t)influence.joint * STEERING_POSE_COUNT + pose];
        Vec3 new_position = affine_transform_point(transform, position);
        Vec3 new_normal = vec_normalize(affine_transform_vector(transform, normal));
        position_delta =
            vec_add(position_delta, vec_scale(vec_sub(new_position, position), influence.weight));
        normal_delta =
            vec_add(normal_delta, vec_scale(vec_sub(new_normal, normal), influence.weight));
    }
    MorphDelta *delta = &primitive->morph_deltas[pose * primitive->vertices.count + vertex];
    vec_to_floats(position_delta, delta->position);
    vec_to_floats(normal_delta, delta->normal);
    return vec_length(position_delta);
}

void armature_bake_morph_targets(const JointTransforms *transforms, Primitive *primitive) {
    // In metres. Less than the first is rounding, and more than the second is a damaged file.
    const double min_displacement = 1e-3, max_displacement = 100;
    size_t vertex_count = primitive->vertices.count;
    free(primitive->morph_deltas);
    primitive->morph_deltas = rt_alloc(STEERING_POSE_COUNT * vertex_count, sizeof(MorphDelta));
    double displacement = 0;
    for (size_t pose = 0; pose < STEERING_POSE_COUNT; pose++) {
        for (size_t vertex = 0; vertex < vertex_count; vertex++)
            displacement = fmax(displacement, bake_vertex(transforms, primitive, vertex, pose));
    }
    bool is_moved = displacement > min_displacement && displacement < max_displacement;
    primitive->morph_target_count = is_moved ? STEERING_POSE_COUNT : 0;
    primitive->joints_per_vertex = 0;
}
