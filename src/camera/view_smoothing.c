// Bakes a controller's views into a curve, and blurs that.
#include "camera/view_smoothing.h"

#include "camera/curve_filters.h"

// A long average needs fewer points.
static const double LONG_SMOOTHING_SECONDS = 0.5;
static const double LONG_POINTS_PER_SECOND = 60, SHORT_POINTS_PER_SECOND = 120;

// Averaging rotations adds a little roll. So the world's up in eye space is averaged too, and the
// roll is corrected to match it.
enum {
    VIEW_ROTATION = 0,
    VIEW_POSITION = 4,
    VIEW_FOV = 7,
    VIEW_EYE_UP = 8,
    VIEW_CHANNEL_COUNT = 11
};

typedef struct {
    CameraContext *context;
    CameraController source;
    BakedCurve *smoothed_views;
} ViewSmoothing;

static View source_view_at(const ViewSmoothing *smoothing, double world_time) {
    const CameraTime time = context_time_from_world(smoothing->context, world_time);
    return smoothing->source.evaluate(smoothing->source.state, time);
}

static Vec3 source_position_at(void *smoothing, double world_time) {
    return source_view_at(smoothing, world_time).position;
}

static void bake_view(void *user, double world_time, double *point) {
    ViewSmoothing *smoothing = user;
    Segment *segment = &smoothing->context->segment;
    View view = source_view_at(smoothing, world_time);
    if (!segment_contains(segment, world_time))
        view.position = segment_extrapolate(segment, world_time, source_position_at, smoothing);
    quat_store(view.rotation, point + VIEW_ROTATION);
    vec_store(view.position, point + VIEW_POSITION);
    point[VIEW_FOV] = view.fov_degrees;
    vec_store(world_up_in_eye_space(view.rotation), point + VIEW_EYE_UP);
}

static View evaluate(void *state, CameraTime time) {
    const ViewSmoothing *smoothing = state;
    double point[VIEW_CHANNEL_COUNT];
    baked_curve_evaluate(smoothing->smoothed_views, time.world.time, point);
    const Quat rotation = quat_normalize(quat_load(point + VIEW_ROTATION));
    return (View){.position = vec_load(point + VIEW_POSITION),
                  .rotation = match_horizon_roll(rotation, vec_load(point + VIEW_EYE_UP)),
                  .fov_degrees = point[VIEW_FOV]};
}

void view_smoothing_wrap(CameraController *controller, CameraContext *context) {
    const double seconds = context->settings.smoothing_seconds;
    if (seconds == 0)
        return;
    Pool *pool = &context->pool;
    ViewSmoothing *smoothing = POOL_NEW(pool, 1, ViewSmoothing);
    const BakedCurveParams params = {
        .points_per_second =
            seconds > LONG_SMOOTHING_SECONDS ? LONG_POINTS_PER_SECOND : SHORT_POINTS_PER_SECOND,
        .channel_count = VIEW_CHANNEL_COUNT,
        .starts_with_rotation = true,
        .segment = &context->segment,
        .user = smoothing,
        .bake_point = bake_view,
    };
    *smoothing = (ViewSmoothing){
        .context = context,
        .source = *controller,
        .smoothed_views =
            curve_blur_within_segment(pool, baked_curve_create(pool, params), seconds),
    };
    *controller = (CameraController){.state = smoothing, .evaluate = evaluate};
}
