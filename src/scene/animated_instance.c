// Samples, blends and overrides the local transforms of a model's nodes, and then chains them.
#include "scene/animated_instance.h"

#include "scene/motion_cues.h"

PlayingAnimation animated_instance_autoplay(const AnimatedInstance *instance,
                                            const Animation *animation, SampleTime time) {
    if (!instance->autoplays || animation->is_overridden)
        return (PlayingAnimation){0};
    PlayingAnimation playing = {.animation = animation, .time = time.time};
    double duration = animation->duration_seconds;
    // The loop is chosen at `time.anchor`, which all the instants of one exposure share, so that
    // motion blur does not smear the loop's end into its start.
    if (!instance->autoplays_once && duration > 0)
        playing.time -= duration * floor(time.anchor / duration);
    return playing;
}

// Fills `pose`, which has an entry for each node: the rest pose, then the recorded animation, then
// any that autoplay.
static void sample_pose(const AnimatedInstance *instance, PlayingAnimation recorded,
                        SampleTime time, Transform *pose) {
    const Model *model = &instance->animated_model->model;
    for (size_t i = 0; i < model->nodes.count; i++)
        pose[i] = model->nodes.items[i].rest_pose;
    if (recorded.animation)
        animation_sample_transforms(recorded.animation, recorded.time, pose);
    EACH (animation, model->animations) {
        PlayingAnimation playing = animated_instance_autoplay(instance, animation, time);
        if (playing.animation)
            animation_sample_transforms(animation, playing.time, pose);
    }
}

// A joint entity overrides only what it records: a value that its first row has, or that is no
// longer the default.
static void apply_joint_entity(const Scene *scene, const Body *body, SampleTime time,
                               Transform *transform) {
    EntityPose pose = rt_sample_entity(scene->take, body->track, time);
    if (!pose.exists)
        return;
    unsigned flags = body->first_row_flags;
    if (flags & ROW_FLAG_RECORDED(POSE_POSITION) || vec_length(pose.position) > 0)
        transform->position = pose.position;
    if (flags & ROW_FLAG_RECORDED(POSE_ROTATION) || pose.rotation.w != 1)
        transform->rotation = pose.rotation;
    if (flags & ROW_FLAG_RECORDED(ENTITY_SCALE) || vec_distance(pose.scale, UNIT_SCALE) > 0)
        transform->scale = pose.scale;
}

static void apply_drive(const AnimatedInstance *instance, const NodeDrive *drive, SampleTime time,
                        Transform *transform) {
    const double min_scale = 1e-3; // so that the transform can still be inverted
    const double cue = motion_cue_at(&instance->cue_source, drive->cue, time);
    if (vec_length(drive->turn_degrees) > 0)
        transform->rotation = quat_mul(
            transform->rotation,
            rt_quat_from_rotation_vector(vec_scale(drive->turn_degrees, cue * RADIANS_PER_DEGREE)));
    else
        transform->scale = vec_scale(transform->scale, clamp(cue, min_scale, 1));
}

void animated_instance_place_nodes(const Scene *scene, const AnimatedInstance *instance,
                                   SampleTime time, const Placement *root, Placement *nodes) {
    const Model *model = &instance->animated_model->model;
    size_t node_count = model->nodes.count;
    AnimationBlend blend = animation_playback_at(scene->take, instance->animation_track,
                                                 instance->animated_model, time);
    Transform *pose =
        rt_alloc(2 * node_count, sizeof *pose); // the second half is the previous pose
    sample_pose(instance, blend.current, time, pose);
    if (blend.previous_weight > 0) {
        Transform *previous_pose = pose + node_count;
        sample_pose(instance, blend.previous, time, previous_pose);
        for (size_t i = 0; i < node_count; i++)
            pose[i] = transform_interpolate(pose[i], previous_pose[i], blend.previous_weight);
    }
    for (size_t i = 0; i < node_count; i++) {
        const Node *node = &model->nodes.items[i];
        const Body *body = &scene->bodies.items[animated_instance_node_body(instance, (int)i)];
        if (node->drive.cue != CUE_NONE && !node->effect && instance->cue_source.take)
            apply_drive(instance, &node->drive, time, &pose[i]);
        if (body_has_entity(body))
            apply_joint_entity(scene, body, time, &pose[i]);
        Affine local = node->is_sheared
                           ? node->local_transform
                           : rt_affine_compose(pose[i].position, pose[i].rotation, pose[i].scale);
        const Placement *parent = node->parent < 0 ? root : &nodes[node->parent];
        nodes[i] = (Placement){.world = affine_mul(&parent->world, &local), .exists = root->exists};
    }
    free(pose);
}
