#include "scene/figure.h"

Play figure_scenery_play(const Figure *figure, const Animation *clip, Moment moment) {
    if (!figure->plays_all || clip->clashes)
        return (Play){0};
    bool loops = !figure->plays_once && clip->seconds > 0;
    // As with a teleport, the anchor decides which time round it is.
    return (Play){clip,
                  moment.time - (loops ? clip->seconds * floor(moment.anchor / clip->seconds) : 0)};
}

static void pose_nodes(const Figure *figure, Play play, Moment moment, Transform *nodes) {
    const Model *model = &figure->puppet->model;
    for (size_t n = 0; n < model->nodes.count; n++)
        nodes[n] = model->nodes.items[n].rest;
    if (play.clip)
        animation_pose(play.clip, play.time, nodes);
    EACH (clip, model->animations) {
        play = figure_scenery_play(figure, clip, moment);
        if (play.clip)
            animation_pose(clip, play.time, nodes);
    }
}

// What the recording never gives of a joint is left to the model and its clips.
static void drive_joint(const Scene *scene, const Body *body, Moment moment, Transform *node) {
    Pose pose = rt_sample_entity(scene->take, body->track, moment);
    if (!pose.exists)
        return;
    if (body->given & FLAG_GIVEN(POSE_POS) || vec_length(pose.position) > 0)
        node->position = pose.position;
    if (body->given & FLAG_GIVEN(POSE_ROT) || pose.rotation.w != 1)
        node->rotation = pose.rotation;
    if (body->given & FLAG_GIVEN(ENTITY_SCALE) || vec_distance(pose.scale, UNIT_SCALE) > 0)
        node->scale = pose.scale;
}

void figure_place(const Scene *scene, const Figure *figure, Moment moment, const Placement *own,
                  Placement *nodes) {
    const Model *model = &figure->puppet->model;
    size_t count = model->nodes.count;
    Playback playback = playback_at(scene->take, figure->track, figure->puppet, moment);
    Transform *posed = rt_alloc(2 * count, sizeof *posed), *faded = posed + count;
    pose_nodes(figure, playback.now, moment, posed);
    if (playback.fade > 0)
        pose_nodes(figure, playback.from, moment, faded);
    for (size_t n = 0; n < count; n++) {
        const Node *node = &model->nodes.items[n];
        const Body *body = &scene->bodies.items[figure_body(figure, (int)n)];
        Transform now =
            playback.fade > 0 ? transform_mix(posed[n], faded[n], playback.fade) : posed[n];
        if (body->track >= 0)
            drive_joint(scene, body, moment, &now);
        Affine local =
            node->sheared ? node->local : rt_affine(now.position, now.rotation, now.scale);
        const Placement *parent = node->parent < 0 ? own : &nodes[node->parent];
        nodes[n] = (Placement){affine_mul(&parent->world, &local), own->exists};
    }
    free(posed);
}
