// Writes a film's camera, and perhaps the scenes that it shows, as a .glb on the film's clock.
#include "export/export.h"
#include "export/scene_baker.h"
#include "export/scene_nodes.h"
#include "export/transform_keys.h"
#include "io/output.h"
#include "model/gltf.h"
#include "take/asset_scrub.h"

// The samples between two frames, as fractions of a frame after the first or before the second.
// Each is taken in its own frame's clip, so a cut or a teleport falls between the two middle
// samples, where no shutter reaches.
static const double OFFSETS_AFTER_FRAME[] = {0.25, 0.49};
static const double OFFSETS_BEFORE_FRAME[] = {-0.49, -0.25};

// An orthographic height counts as constant while it stays within this fraction of its first value.
static const double ORTHO_HEIGHT_TOLERANCE = 1e-6;

typedef struct {
    const PreparedShot *shot;
    Model model;
    int camera_node;
    TransformKeys camera_keys;
    KeyReducer fov_keys;
    ARRAY(SceneBaker *) scene_bakers; // one for each replay
} FilmBaker;

// The height of the whole frame in metres, or 0 unless the camera is fully orthographic.
static double ortho_height_at(const PreparedShot *shot, int64_t frame) {
    const Optics optics = prepared_shot_evaluate(shot, frame, 0).optics;
    if (optics.ortho_blend < 1)
        return 0;
    const double fov_degrees = export_full_frame_view(shot, frame, 0).fov_degrees;
    return 2 * optics.ortho_depth * tan(fov_degrees * RADIANS_PER_DEGREE / 2);
}

static void add_camera_node(FilmBaker *baker, int64_t frame) {
    const View view = export_full_frame_view(baker->shot, frame, 0);
    const ImageSize size = baker->shot->timeline.output.size;
    const Node node = {
        .name = rt_copy_text("camera"),
        .parent = -1,
        .mesh = -1,
        .local_transform =
            rt_affine_compose(view.position, quat_normalize(view.rotation), UNIT_SCALE),
        .fov_degrees = view.fov_degrees,
        .ortho_height = ortho_height_at(baker->shot, frame),
        .aspect_ratio = (double)size.width / size.height,
    };
    baker->camera_node = model_adopt_node(&baker->model, node);
}

static bool has_scene(const FilmBaker *baker, const Scene *scene) {
    EACH (scene_baker, baker->scene_bakers) {
        if (scene_baker_scene(*scene_baker) == scene)
            return true;
    }
    return false;
}

static void add_scenes(FilmBaker *baker, const ExportJob *job) {
    const Timeline *timeline = &job->shot->timeline;
    const Clip *first_clip = timeline_clip_at_frame(timeline, job->first_frame);
    const Clip *last_clip = timeline_clip_at_frame(timeline, job->last_frame);
    for (const Clip *clip = first_clip; clip <= last_clip; clip++) {
        const Scene *scene = clip->replay->scene;
        if (!has_scene(baker, scene))
            PUSH(baker->scene_bakers,
                 scene_baker_create(&baker->model, scene, clip->settings.look.has_stage));
    }
}

static void film_baker_init(FilmBaker *baker, const ExportJob *job, GlbContent content) {
    *baker = (FilmBaker){.shot = job->shot,
                         .fov_keys = {.path = ANIMATION_PATH_FOV, .component_count = 1}};
    transform_keys_init(&baker->camera_keys);
    model_add_animation(&baker->model, "film");
    add_camera_node(baker, job->first_frame);
    if (content == GLB_CAMERA_AND_SCENE)
        add_scenes(baker, job);
}

static void film_baker_free(FilmBaker *baker) {
    EACH (scene_baker, baker->scene_bakers)
        scene_baker_destroy(*scene_baker);
    free(baker->scene_bakers.items);
    transform_keys_free(&baker->camera_keys);
    key_reducer_free(&baker->fov_keys);
    scene_nodes_free_model(&baker->model);
}

static void add_sample(FilmBaker *baker, int64_t frame, double offset_frames) {
    const Timeline *timeline = &baker->shot->timeline;
    const double offset_seconds = offset_frames * timeline_frame_seconds(timeline);
    const KeyTime time = {.film_time = timeline_film_time(timeline, frame) + offset_seconds,
                          .is_on_frame = offset_frames == 0};

    const View view = export_full_frame_view(baker->shot, frame, offset_seconds);
    const Transform camera_transform = {
        .position = view.position, .rotation = quat_normalize(view.rotation), .scale = UNIT_SCALE};
    transform_keys_add_sample(&baker->camera_keys, time, camera_transform);
    const double fov_radians = view.fov_degrees * RADIANS_PER_DEGREE;
    key_reducer_add_sample(&baker->fov_keys, time, &fov_radians);

    const SampleTime world_time = prepared_shot_world_time(baker->shot, frame, offset_seconds);
    const Scene *shown_scene = timeline_clip_at_frame(timeline, frame)->replay->scene;
    EACH (scene_baker, baker->scene_bakers) {
        const bool is_shown = scene_baker_scene(*scene_baker) == shown_scene;
        scene_baker_add_sample(*scene_baker, time, is_shown ? &world_time : NULL);
    }
}

static void add_samples_before_frame(FilmBaker *baker, int64_t frame) {
    for (size_t i = 0; i < COUNT_OF(OFFSETS_AFTER_FRAME); i++)
        add_sample(baker, frame - 1, OFFSETS_AFTER_FRAME[i]);
    for (size_t i = 0; i < COUNT_OF(OFFSETS_BEFORE_FRAME); i++)
        add_sample(baker, frame, OFFSETS_BEFORE_FRAME[i]);
}

static bool sample_film(FilmBaker *baker, const ExportJob *job, Report *report) {
    // The height is 0 for a perspective camera, so this also detects a change of projection.
    const double first_height = baker->model.nodes.items[baker->camera_node].ortho_height;
    bool is_projection_constant = true;
    for (int64_t frame = job->first_frame; frame <= job->last_frame; frame++) {
        if (frame > job->first_frame)
            add_samples_before_frame(baker, frame);
        add_sample(baker, frame, 0);
        const double height_change = fabs(ortho_height_at(job->shot, frame) - first_height);
        is_projection_constant &= height_change <= ORTHO_HEIGHT_TOLERANCE * first_height;
        if (export_job_should_stop(job))
            return rt_fail(report, "interrupted");
    }
    if (!is_projection_constant)
        rt_warn(report,
                "%s: the projection, or the height of an orthographic picture, changes; "
                "the file keeps the first frame's",
                job->path);
    return true;
}

static bool write_model(const Model *model, const char *path, Report *report) {
    Bytes glb = {0};
    gltf_write(model, &glb);
    // The images in an older take may hold the paths of whoever made them. The scrubbed copy stays
    // empty if there is nothing to remove.
    Bytes scrubbed_glb = {0};
    rt_scrub_asset(rt_bytes_cursor(&glb), &scrubbed_glb);
    if (scrubbed_glb.has_failed)
        rt_out_of_memory();
    const Bytes *content = scrubbed_glb.count ? &scrubbed_glb : &glb;
    const bool ok =
        content->count <= UINT32_MAX
            ? output_write_file(path, content->items, content->count, report)
            : rt_fail(report, "%s: a .glb holds at most 4 GB; write fewer --frames", path);
    rt_bytes_free(&glb);
    rt_bytes_free(&scrubbed_glb);
    return ok;
}

static bool finish_and_write(FilmBaker *baker, const char *path, Report *report) {
    Model *model = &baker->model;
    transform_keys_move_to_model(&baker->camera_keys, model, baker->camera_node, KEEP_ALL_CHANNELS);
    const bool is_perspective = model->nodes.items[baker->camera_node].ortho_height == 0;
    const bool has_zoom = is_perspective && key_reducer_has_motion(&baker->fov_keys);
    if (has_zoom)
        key_reducer_move_to_channel(&baker->fov_keys, &model->animations.items[0],
                                    baker->camera_node);
    EACH (scene_baker, baker->scene_bakers)
        scene_baker_finish(*scene_baker);
    if (!write_model(model, path, report))
        return false;
    if (has_zoom)
        rt_note(report, "the camera zooms, which a reader without KHR_animation_pointer misses; "
                        "a .chan carries it too");
    return true;
}

bool export_glb(const ExportJob *job, GlbContent content, Report *report) {
    FilmBaker baker;
    film_baker_init(&baker, job, content);
    const bool ok = sample_film(&baker, job, report) && finish_and_write(&baker, job->path, report);
    film_baker_free(&baker);
    return ok;
}
