// Follows the corners of a body's bounding box across the shutter samples.
#include "film/screen_motion.h"

// Within a slice, what is hidden has to be guessed, and the error grows with the slice's length.
// But a longer streak is also fainter, so the slices need only grow as the root of its length.
static const double SLICES_PER_ROOT_PIXEL = 1;
// Motion within a slice is taken to be straight. This is how far from straight it may be.
static const double MAX_CURVE_ERROR_PIXELS = 0.25;
// One sample in each pixel sees something thinner than this as a whole number of pixels, so that
// its streak flickers. That shows once the streak is longer than the second.
static const double THIN_PIXELS = 5;
static const double MIN_THIN_STREAK_PIXELS = 20;
// A wider picture's lengths are scaled down to this width, so that it needs no more slices.
static const double REFERENCE_WIDTH_PIXELS = 640;

// The scenery is measured at two points, so that roll and zoom count too. They are this far from
// the centre, where the picture's side is 1, and this many of the subject's sizes away.
static const double SCENERY_SPREAD = 0.6;
static const double SCENERY_DEPTH_IN_SUBJECTS = 10;

enum { BOX_CORNER_COUNT = 8 };

static double picture_scale(const RenderFrame *frame) {
    return fmax(1, frame->output->picture_size.width / REFERENCE_WIDTH_PIXELS);
}

double screen_motion_slices_for_streak(const RenderFrame *frame, double streak_pixels) {
    return SLICES_PER_ROOT_PIXEL * sqrt(streak_pixels / picture_scale(frame));
}

// Whether the bounds of a segment between two projected points overlap the band.
static bool is_segment_in_view(Vec3 a, Vec3 b, double near_plane) {
    return a.z > near_plane && b.z > near_plane && fmin(a.x, b.x) < 1 && fmax(a.x, b.x) > -1 &&
           fmin(a.y, b.y) < 1 && fmax(a.y, b.y) > -1;
}

// Counts only the steps during which the point is in view.
static ScreenMotion measure_point(const RenderFrame *frame, int body, Vec3 local_point) {
    const ShutterSamples *shutter = frame->shutter;
    const bool uses_frozen_camera = shutter->body_flags[body].uses_frozen_camera;
    const Vec3 ndc_to_pixels = {frame->band_size.width / 2.0, frame->band_size.height / 2.0, 0};
    double path_pixels = 0;
    double shutters_in_view = 0;
    double velocity_change = 0;
    Vec3 previous_point = {0};
    Vec3 previous_velocity = {0};
    bool was_in_view = false;
    for (int step = 0; step <= shutter->step_count; step++) {
        const SceneInstant *instant = &shutter->instants[step];
        const Vec3 point =
            lens_project(shutter_lens(shutter, instant, uses_frozen_camera),
                         affine_transform_point(&instant->placements[body].world, local_point));
        const bool is_in_view =
            step > 0 && is_segment_in_view(previous_point, point, shutter->centre->lens.near_plane);
        if (is_in_view) {
            const double shutters =
                (instant->shutter_time - shutter->instants[step - 1].shutter_time) / 2;
            const Vec3 moved = vec_mul_components(vec_sub(point, previous_point), ndc_to_pixels);
            const Vec3 velocity = vec_scale(moved, 1 / shutters);
            path_pixels += vec_length(velocity) * shutters;
            shutters_in_view += shutters;
            if (was_in_view)
                velocity_change += vec_distance(velocity, previous_velocity);
            previous_velocity = velocity;
        }
        was_in_view = is_in_view;
        previous_point = point;
    }
    if (shutters_in_view == 0)
        return (ScreenMotion){0};
    const double streak_pixels = path_pixels / shutters_in_view;
    // With an acceleration a, each of n slices is a / (8 n^2) from straight.
    const double acceleration = velocity_change / shutters_in_view;
    const double slices_for_curve =
        sqrt(acceleration / (8 * MAX_CURVE_ERROR_PIXELS * picture_scale(frame)));
    return (ScreenMotion){.streak_pixels = streak_pixels, .slice_count = slices_for_curve};
}

// It goes by the body's median dimension, since the smallest may be turned away from the camera.
static double thickness_pixels(const RenderFrame *frame, int body) {
    const SceneInstant *centre = frame->shutter->centre;
    const Affine *to_world = &centre->placements[body].world;
    const Box bounds = frame->scene->bodies.items[body].bounds;
    const Vec3 scale = {vec_length(to_world->x), vec_length(to_world->y), vec_length(to_world->z)};
    const Vec3 size = vec_mul_components(box_size(bounds), scale);
    const double median_size = fmax(fmin(size.x, size.y), fmin(fmax(size.x, size.y), size.z));
    const double distance = vec_distance(affine_transform_point(to_world, box_centre(bounds)),
                                         centre->lens.to_world.origin);
    return median_size * lens_pixels_per_metre(&centre->lens, frame->band_size, distance);
}

static void include_motion(ScreenMotion *motion, ScreenMotion of_point) {
    motion->streak_pixels = fmax(motion->streak_pixels, of_point.streak_pixels);
    motion->slice_count = fmax(motion->slice_count, of_point.slice_count);
}

ScreenMotion screen_motion_of_scenery(const RenderFrame *frame) {
    const Lens *lens = &frame->shutter->centre->lens;
    const double depth =
        fmax(SCENERY_DEPTH_IN_SUBJECTS * frame->subject_size, frame->subject_depth);
    const double half_width =
        SCENERY_SPREAD * (lens->w_per_depth * depth + lens->w_offset) / lens->scale_x;
    ScreenMotion motion = {0};
    for (int side = -1; side <= 1; side += 2) {
        const Vec3 point =
            affine_transform_point(&lens->to_world, (Vec3){side * half_width, 0, -depth});
        include_motion(&motion, measure_point(frame, LEVEL_BODY, point));
    }
    return motion;
}

ScreenMotion screen_motion_of_body(const RenderFrame *frame, int body) {
    const Box bounds = frame->scene->bodies.items[body].bounds;
    ScreenMotion motion = {0};
    for (int corner = 0; corner < BOX_CORNER_COUNT; corner++)
        include_motion(&motion, measure_point(frame, body, box_corner(bounds, corner)));
    motion.is_thin_and_fast = motion.streak_pixels > MIN_THIN_STREAK_PIXELS &&
                              thickness_pixels(frame, body) < THIN_PIXELS;
    return motion;
}
