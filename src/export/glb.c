// The camera, and perhaps all that it films, as a .glb on the film's clock.
#include "export/export.h"
#include "export/scene_nodes.h"
#include "io/output.h"
#include "model/gltf.h"
#include "take/asset_scrub.h"

typedef struct {
    const PreparedShot *shoot;
    Model model;
    ARRAY(SceneNodes) replicas; // one for each replay
    int camera;
    TransformKeys movement;
    KeyReducer zoom;
} Baking;

static void add_replicas(Baking *baking, const ExportJob *job) {
    const Timeline *timeline = &job->shot->timeline;
    for (const Clip *clip = timeline_clip_at_frame(timeline, job->first_frame);
         clip <= timeline_clip_at_frame(timeline, job->last_frame); clip++) {
        bool is_known = false;
        EACH (replica, baking->replicas)
            is_known |= replica->scene == clip->replay->scene;
        if (!is_known)
            PUSH(baking->replicas,
                 scene_nodes_build(clip->replay->scene, clip->settings.look.has_stage,
                                   &baking->model));
    }
}

// The height of the whole frame, in metres, if it is orthographic; or 0.
static double flat_height(const PreparedShot *shoot, int64_t frame) {
    Optics optics = prepared_shot_evaluate(shoot, frame, 0).optics;
    return optics.ortho_blend < 1 ? 0
                                  : 2 * optics.ortho_depth *
                                        tan(export_full_frame_view(shoot, frame, 0).fov_degrees *
                                            RADIANS_PER_DEGREE / 2);
}

static void add_camera(Baking *baking, int64_t frame) {
    View view = export_full_frame_view(baking->shoot, frame, 0);
    ImageSize size = baking->shoot->timeline.output.size;
    baking->camera = model_adopt_node(
        &baking->model,
        (Node){-1, -1, rt_affine_compose(view.position, quat_normalize(view.rotation), UNIT_SCALE),
               .name = rt_copy_text("camera"), .fov_degrees = view.fov_degrees,
               .ortho_height = flat_height(baking->shoot, frame),
               .aspect_ratio = (double)size.width / size.height});
}

static void sample(Baking *baking, int64_t frame, double frames) {
    const Timeline *timeline = &baking->shoot->timeline;
    double offset = frames * timeline_frame_seconds(timeline),
           time = timeline_film_time(timeline, frame) + offset;
    View view = export_full_frame_view(baking->shoot, frame, offset);
    transform_keys_add_sample(&baking->movement, time,
                              (Transform){view.position, quat_normalize(view.rotation), UNIT_SCALE},
                              frames == 0);
    key_reducer_add_sample(&baking->zoom, time, &(double){view.fov_degrees * RADIANS_PER_DEGREE},
                           frames == 0);
    SampleTime moment = prepared_shot_moment(baking->shoot, frame, offset);
    EACH (replica, baking->replicas) {
        bool is_on = replica->scene == timeline_clip_at_frame(timeline, frame)->replay->scene;
        scene_nodes_add_sample(replica, &baking->model, time, is_on ? &moment : NULL, frames == 0);
    }
}

static bool bake(Baking *baking, const ExportJob *job, Report *report) {
    double height = baking->model.nodes.items[baking->camera].ortho_height;
    bool keeps_lens = true;
    for (int64_t frame = job->first_frame; frame <= job->last_frame; frame++) {
        for (int i = 0; frame > job->first_frame && i < BETWEEN_SAMPLES; i++)
            sample(baking, frame - (BETWEEN[i] > 0), BETWEEN[i]);
        sample(baking, frame, 0);
        keeps_lens &= fabs(flat_height(job->shot, frame) - height) <= 1e-6 * height;
        if (job->should_stop && job->should_stop(job->user))
            return rt_fail(report, "interrupted");
    }
    if (!keeps_lens)
        rt_warn(report,
                "%s: the projection, or the height of an orthographic picture, changes; "
                "the file keeps the first frame's",
                job->path);
    return true;
}

// An older take's pictures may hold the folders of whoever painted them.
static void pack_without_paths(const Model *model, Bytes *packed) {
    Bytes scrubbed = {0};
    gltf_write(model, packed);
    rt_scrub_asset(rt_bytes_cursor(packed), &scrubbed);
    if (scrubbed.has_failed)
        rt_out_of_memory();
    if (scrubbed.count) {
        rt_bytes_free(packed);
        *packed = scrubbed;
    }
}

bool export_glb(const ExportJob *job, GlbContent content, Report *report) {
    Baking baking = {job->shot, .movement = MOVEMENT_EMPTY, .zoom = {ANIMATION_PATH_FOV, 1}};
    Model *model = &baking.model;
    model_add_animation(model, "film");
    add_camera(&baking, job->first_frame);
    if (content == GLB_CAMERA_AND_SCENE)
        add_replicas(&baking, job);
    bool written = bake(&baking, job, report);
    transform_keys_finish(&baking.movement, model, baking.camera, true);
    bool zooms =
        key_reducer_has_motion(&baking.zoom) && model->nodes.items[baking.camera].ortho_height == 0;
    key_reducer_finish(&baking.zoom, model->animations.items, baking.camera, zooms);
    EACH (replica, baking.replicas)
        scene_nodes_finish(replica, model);
    Bytes packed = {0};
    if (written)
        pack_without_paths(model, &packed);
    written = written &&
              (packed.count <= UINT32_MAX ||
               rt_fail(report, "%s: a .glb holds at most 4 GB; write fewer --frames", job->path)) &&
              output_write_file(job->path, packed.items, packed.count, report);
    if (written && zooms)
        rt_note(report, "the camera zooms, which a reader without KHR_animation_pointer misses; "
                        "a .chan carries it too");
    rt_bytes_free(&packed);
    free(baking.replicas.items);
    scene_nodes_free_model(model);
    return written;
}
