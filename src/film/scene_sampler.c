// Places the camera and the bodies at given shutter times.
#include "film/scene_sampler.h"

#include "film/body_flags.h"

// A body counts as static if it is in the same place this many world seconds before and after.
static const double STATIC_TEST_SECONDS = 0.2;
// How far the shutter samples are from evenly spaced, in steps.
static const double STEP_IRREGULARITY = 0.3;
// A long slice may hold a whole turn of a wheel, so velocities are taken from at most this much
// shutter time on each side of its centre.
static const double MAX_VELOCITY_HALF_INTERVAL = 0.125;
// A straight blur cannot follow a wheel round, and only makes it look transparent. So velocities
// are reduced until no body turns by more than this in a slice.
static const double MAX_RADIANS_PER_SLICE = 0.2;

enum { SLICE_INSTANT_COUNT = 3, INSTANT_COUNT = SLICE_INSTANT_COUNT + SHUTTER_STEPS + 1 };

void scene_sampler_init(SceneSampler *sampler, const Scene *scene) {
    const size_t body_count = scene->bodies.count;
    *sampler = (SceneSampler){
        .scene = scene,
        .shutter.body_flags = rt_alloc(body_count, sizeof(BodyFlags)),
        .placements = rt_alloc(INSTANT_COUNT * body_count, sizeof(Placement)),
    };
    SceneInstant *instants[INSTANT_COUNT] = {&sampler->slice_centre, &sampler->slice_before,
                                             &sampler->slice_after};
    for (int step = 0; step <= SHUTTER_STEPS; step++)
        instants[SLICE_INSTANT_COUNT + step] = &sampler->shutter.instants[step];
    for (size_t i = 0; i < INSTANT_COUNT; i++)
        instants[i]->placements = sampler->placements + i * body_count;
}

void scene_sampler_free(SceneSampler *sampler) {
    free(sampler->placements);
    free(sampler->shutter.body_flags);
    active_set_free(&sampler->shutter.active);
    *sampler = (SceneSampler){0};
}

// `offset_seconds` is film time from the frame's own.
static CameraState evaluate_camera(const SceneSamplerInput *input, double offset_seconds) {
    const CameraState camera = prepared_shot_evaluate_view(input->shot, input->frame,
                                                           offset_seconds, input->band->view_index);
    if (!input->free_camera)
        return camera;
    return (CameraState){
        .view = *input->free_camera,
        .focus = camera.focus,
        .optics.near_plane = camera.optics.near_plane,
    };
}

static void place_bodies(const SceneSampler *sampler, SampleTime time, Placement *placements) {
    scene_place_listed_bodies(sampler->scene, &sampler->shutter.active.bodies, time, placements);
}

// The faces of a cube must meet, so they are all seen through one pinhole. It is kept level, since
// a viewer who looks round expects the horizon to stay where it is.
static Lens band_lens(const Band *band, const CameraState *camera, ImageSize picture) {
    const ImageSize size = int_rect_size(band->drawn);
    if (band->is_cube_face) {
        const View view = {.position = camera->view.position,
                           .rotation = quat_mul(camera->view.rotation, band->face_rotation),
                           .fov_degrees = 2 * atan(CUBE_FACE_EXTENT) / RADIANS_PER_DEGREE};
        return lens_from_view(view, (Optics){.near_plane = camera->optics.near_plane}, size);
    }
    Lens lens = lens_from_view(camera->view, camera->optics, picture);
    lens_crop(&lens, picture, band->drawn.left, band->drawn.bottom, size);
    return lens;
}

static void attach_view_models(const SceneSampler *sampler, View view, Placement *placements) {
    const Affine camera_to_world =
        rt_affine_compose(view.position, quat_normalize(view.rotation), UNIT_SCALE);
    EACH (body, sampler->shutter.active.bodies) {
        if (sampler->scene->bodies.items[*body].is_view_model)
            placements[*body].world = affine_mul(&camera_to_world, &placements[*body].world);
    }
}

static void sample_instant(const SceneSampler *sampler, double shutter_time,
                           SceneInstant *instant) {
    const SceneSamplerInput *input = &sampler->input;
    const double offset_seconds = shutter_time * input->shutter_seconds / 2;
    const CameraState camera = evaluate_camera(input, offset_seconds);
    instant->shutter_time = shutter_time;
    instant->world_time = prepared_shot_world_time(input->shot, input->frame, offset_seconds);
    instant->lens = band_lens(input->band, &camera, input->shot->timeline.output.picture_size);
    place_bodies(sampler, instant->world_time, instant->placements);
    attach_view_models(sampler, camera.view, instant->placements);
}

// The steps are uneven, so that no rate of spin can pass for standing still. The ends and the
// middle are exact.
static double shutter_time_of_step(int step) {
    const bool is_exact = step % (SHUTTER_STEPS / 2) == 0;
    const double offset = is_exact ? 0 : STEP_IRREGULARITY * sin(step * step);
    return 2 * (step + offset) / SHUTTER_STEPS - 1;
}

static void sample_shutter(SceneSampler *sampler, int step_count) {
    ShutterSamples *shutter = &sampler->shutter;
    shutter->step_count = step_count;
    shutter->centre = &shutter->instants[step_count / 2];
    for (int step = 0; step <= step_count; step++)
        sample_instant(sampler, step_count ? shutter_time_of_step(step) : 0,
                       &shutter->instants[step]);
}

static void compute_body_flags(SceneSampler *sampler) {
    // No slice has been sampled yet, so the slices' placements are free to borrow.
    Placement *earlier = sampler->slice_before.placements;
    Placement *later = sampler->slice_after.placements;
    const double time = sampler->shutter.centre->world_time.time;
    place_bodies(sampler, sample_time_at(time - STATIC_TEST_SECONDS), earlier);
    place_bodies(sampler, sample_time_at(time + STATIC_TEST_SECONDS), later);
    const BodyFlagOptions options = {
        .includes_camera_motion = sampler->input.includes_camera_motion,
        .hidden_body = sampler->centre_camera.hidden_body,
        .shows_view_models = sampler->centre_camera.shows_view_models,
        .earlier = earlier,
        .later = later,
    };
    body_flags_compute(&sampler->shutter, sampler->scene, &options);
}

void scene_sampler_begin_band(SceneSampler *sampler, const SceneSamplerInput *input) {
    ShutterSamples *shutter = &sampler->shutter;
    sampler->input = *input;
    sampler->centre_camera = evaluate_camera(input, 0);
    active_set_fill(&shutter->active, sampler->scene,
                    prepared_shot_world_time(input->shot, input->frame, 0));
    sample_shutter(sampler, input->shutter_seconds > 0 ? SHUTTER_STEPS : 0);
    compute_body_flags(sampler);
    const bool has_trails = prepared_shot_clip(input->shot, input->frame)->decorations.trails.count;
    if (shutter->step_count && !shutter_has_change(shutter, sampler->scene, has_trails))
        sample_shutter(sampler, 0);
}

// Moves the axes in `slice_after` back towards those in `slice_before`, where they turn too far.
static void limit_rotations(SceneSampler *sampler, double max_radians) {
    EACH (body, sampler->shutter.active.bodies) {
        if (!sampler->shutter.body_flags[*body].is_moving)
            continue;
        const Affine *before = &sampler->slice_before.placements[*body].world;
        Affine *after = &sampler->slice_after.placements[*body].world;
        const double radians =
            fmax(vec_distance(vec_normalize(before->x), vec_normalize(after->x)),
                 vec_distance(vec_normalize(before->y), vec_normalize(after->y)));
        if (radians > max_radians) {
            after->x = vec_lerp(before->x, after->x, max_radians / radians);
            after->y = vec_lerp(before->y, after->y, max_radians / radians);
            after->z = vec_lerp(before->z, after->z, max_radians / radians);
        }
    }
}

void scene_sampler_sample_slice(SceneSampler *sampler, const BlurFilter *slice,
                                SubFrame *sub_frame) {
    if (!sampler->shutter.step_count) {
        sub_frame->instant = sampler->shutter.centre;
        sub_frame->before = NULL;
        sub_frame->after = NULL;
        return;
    }
    const double half_interval = fmin(slice->slice_length / 2, MAX_VELOCITY_HALF_INTERVAL);
    sample_instant(sampler, slice->slice_centre, &sampler->slice_centre);
    sample_instant(sampler, slice->slice_centre - half_interval, &sampler->slice_before);
    sample_instant(sampler, slice->slice_centre + half_interval, &sampler->slice_after);
    limit_rotations(sampler, MAX_RADIANS_PER_SLICE * 2 * half_interval / slice->slice_length);
    sub_frame->instant = &sampler->slice_centre;
    sub_frame->before = &sampler->slice_before;
    sub_frame->after = &sampler->slice_after;
}
