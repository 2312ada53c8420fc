#include "scene/animated_instance.h"

PlayingAnimation animated_instance_autoplay(const AnimatedInstance *figure, const Animation *clip,
                                            SampleTime moment) {
    if (!figure->autoplays || clip->is_overridden)
        return (PlayingAnimation){0};
    bool loops = !figure->autoplays_once && clip->duration_seconds > 0;
    // As with a teleport, the anchor decides which time round it is.
    return (PlayingAnimation){
        clip,
        moment.time -
            (loops ? clip->duration_seconds * floor(moment.anchor / clip->duration_seconds) : 0)};
}

static void pose_nodes(const AnimatedInstance *figure, PlayingAnimation play, SampleTime moment,
                       Transform *nodes) {
    const Model *model = &figure->animated_model->model;
    for (size_t n = 0; n < model->nodes.count; n++)
        nodes[n] = model->nodes.items[n].rest_pose;
    if (play.animation)
        animation_sample_transforms(play.animation, play.time, nodes);
    EACH (clip, model->animations) {
        play = animated_instance_autoplay(figure, clip, moment);
        if (play.animation)
            animation_sample_transforms(clip, play.time, nodes);
    }
}

// What the recording never gives of a joint is left to the model and its clips.
static void drive_joint(const Scene *scene, const Body *body, SampleTime moment, Transform *node) {
    EntityPose pose = rt_sample_entity(scene->take, body->track, moment);
    if (!pose.exists)
        return;
    if (body->first_row_flags & ROW_FLAG_RECORDED(POSE_POSITION) || vec_length(pose.position) > 0)
        node->position = pose.position;
    if (body->first_row_flags & ROW_FLAG_RECORDED(POSE_ROTATION) || pose.rotation.w != 1)
        node->rotation = pose.rotation;
    if (body->first_row_flags & ROW_FLAG_RECORDED(ENTITY_SCALE) ||
        vec_distance(pose.scale, UNIT_SCALE) > 0)
        node->scale = pose.scale;
}

void animated_instance_place_nodes(const Scene *scene, const AnimatedInstance *figure,
                                   SampleTime moment, const Placement *own, Placement *nodes) {
    const Model *model = &figure->animated_model->model;
    size_t count = model->nodes.count;
    AnimationBlend playback =
        animation_playback_at(scene->take, figure->animation_track, figure->animated_model, moment);
    Transform *posed = rt_alloc(2 * count, sizeof *posed), *faded = posed + count;
    pose_nodes(figure, playback.current, moment, posed);
    if (playback.previous_weight > 0)
        pose_nodes(figure, playback.previous, moment, faded);
    for (size_t n = 0; n < count; n++) {
        const Node *node = &model->nodes.items[n];
        const Body *body = &scene->bodies.items[animated_instance_node_body(figure, (int)n)];
        Transform now = playback.previous_weight > 0
                            ? transform_interpolate(posed[n], faded[n], playback.previous_weight)
                            : posed[n];
        if (body->track >= 0)
            drive_joint(scene, body, moment, &now);
        Affine local = node->is_sheared ? node->local_transform
                                        : rt_affine_compose(now.position, now.rotation, now.scale);
        const Placement *parent = node->parent < 0 ? own : &nodes[node->parent];
        nodes[n] = (Placement){affine_mul(&parent->world, &local), own->exists};
    }
    free(posed);
}
