// Chooses each cutaway's subject, and the side from which its orbit is clearest of walls.
#include "camera/cutaway.h"

#include "camera/camera_internal.h"

// In world time: how long before the stop the film cuts away, and how long after it the film cuts
// back.
static const double LEAD_SECONDS = 0.03, TAIL_SECONDS = 1.25;
static const double DISTANCE_SIZES = 1.6, HEIGHT_SIZES = 0.3; // in multiples of the subject's size
// The orbit starts near the player's own line of sight, but not on it, where a shot would pass
// through the lens.
static const double PREFERRED_OFFSET_DEGREES = 20;
// Starting on the far side is as bad as this share of the whole orbit being blocked.
static const double FAR_SIDE_COST = 0.2;
enum { START_COUNT = 18, PROBE_COUNT = 9 };

typedef struct {
    TimeRange range; // of world time
    Camera *camera;
} Cutaway;

struct Cutaways {
    ARRAY(Cutaway) list;
};

// From 0 to 1.
static double blocked_share(const CameraContext *context, CollisionQuery query,
                            double start_degrees, double orbit_degrees) {
    const Vec3 arm = vec_scale((Vec3){0, HEIGHT_SIZES, -DISTANCE_SIZES}, query.subject_size);
    double sum = 0;
    for (int probe = 0; probe < PROBE_COUNT; probe++) {
        const double degrees = start_degrees + orbit_degrees * probe / (PROBE_COUNT - 1);
        query.sphere_cast.to = vec_add(
            query.sphere_cast.from, quat_rotate(yaw_rotation(degrees * RADIANS_PER_DEGREE), arm));
        sum += 1 - collision_free_fraction(context->clip->replay->collision_world, &query);
    }
    return sum / PROBE_COUNT;
}

// Returns a yaw in the convention of `camera.angle`.
static double choose_start_degrees(const CameraContext *context, const BulletTimeOrbit *orbit,
                                   int subject) {
    const SampleTime time = sample_time_at(orbit->world_time);
    const double size = scene_body_size(context->scene, subject);
    const CollisionQuery query = {
        .sphere_cast = {.from = scene_body_centre(context->scene, subject, time),
                        .radius = size / 10},
        .world_time = orbit->world_time,
        .subject_body = subject,
        .subject_size = size};
    const View view =
        rt_sample_camera(context->scene->take, context_recorded_view_track(context), time);
    Vec3 sight = vec_sub(query.sphere_cast.from, view.position);
    if (vec_length(sight) < size) // the subject is the player
        sight = quat_rotate(view.rotation, (Vec3){0, 0, -1});
    const double preferred = atan2(sight.x, sight.z) / RADIANS_PER_DEGREE -
                             copysign(PREFERRED_OFFSET_DEGREES, orbit->degrees);
    double best = preferred, best_cost = INFINITY;
    for (int i = 0; i < START_COUNT; i++) {
        const double offset = remainder(360.0 * i / START_COUNT, 360);
        const double cost = blocked_share(context, query, preferred + offset, orbit->degrees) +
                            FAR_SIDE_COST * fabs(offset) / 180;
        if (cost < best_cost) {
            best = preferred + offset;
            best_cost = cost;
        }
    }
    return best;
}

// The player's target, or else the player. It is -1 if neither is there.
static int find_subject(const CameraContext *context, double world_time) {
    const double *row =
        rt_sample_latest_row(context->scene->take, context->recorded.focus_track, world_time);
    const int candidates[] = {context_focus_row_body(context, row, FOCUS_TARGET),
                              context_focus_row_body(context, row, FOCUS_SUBJECT)};
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (candidates[i] > LEVEL_BODY &&
            scene_place_body(context->scene, candidates[i], sample_time_at(world_time)).exists)
            return candidates[i];
    }
    return -1;
}

// Every camera of a clip keeps the turns of the orbits before, which `earlier_degrees` makes up
// for.
static Camera *create_camera(const CameraContext *context, const BulletTimeOrbit *orbit,
                             int subject, double earlier_degrees, double aspect) {
    const double size = scene_body_size(context->scene, subject);
    CameraSettings settings = context->settings;
    settings.type = CAMERA_FOLLOW;
    settings.subject = context->scene->bodies.items[subject].name;
    settings.heading = HEADING_WORLD;
    settings.angle_degrees = choose_start_degrees(context, orbit, subject) - earlier_degrees;
    settings.distance = DISTANCE_SIZES * size;
    settings.height = HEIGHT_SIZES * size;
    return camera_create_nested(context->clip, &settings, aspect, context->report);
}

static TimeRange cutaway_range(const TimeMap *map, const BulletTimeOrbit *orbit) {
    const double first = time_map_world_time(map, orbit->start_seconds),
                 last = time_map_world_time(map, orbit->start_seconds + orbit->duration_seconds);
    return (TimeRange){.start = fmin(first, last) - LEAD_SECONDS,
                       .end = fmax(first, last) + TAIL_SECONDS};
}

Cutaways *cutaways_create(CameraContext *context, double aspect) {
    Cutaways *cutaways = rt_alloc(1, sizeof *cutaways);
    double earlier_degrees = 0;
    EACH (orbit, context->clip->time_map.orbits) {
        const int subject = orbit->degrees == 0 ? -1 : find_subject(context, orbit->world_time);
        if (subject >= 0) {
            const Cutaway cutaway = {
                .range = cutaway_range(&context->clip->time_map, orbit),
                .camera = create_camera(context, orbit, subject, earlier_degrees, aspect)};
            if (!cutaway.camera) {
                cutaways_destroy(cutaways);
                return NULL;
            }
            PUSH(cutaways->list, cutaway);
            segment_add_cut(&context->segment, cutaway.range.start);
            segment_add_cut(&context->segment, cutaway.range.end);
            if (context->reports_choices)
                rt_note(context->report,
                        "bullet time at %.3f s leaves the first-person view, and orbits \"%s\"",
                        orbit->world_time, context->scene->bodies.items[subject].name);
        } else if (orbit->degrees != 0 && context->reports_choices) {
            rt_warn(context->report,
                    "bullet time at %.3f s has no orbit, since neither the player nor a target is "
                    "there",
                    orbit->world_time);
        }
        earlier_degrees += orbit->degrees;
    }
    return cutaways;
}

void cutaways_destroy(Cutaways *cutaways) {
    if (!cutaways)
        return;
    EACH (cutaway, cutaways->list)
        camera_destroy(cutaway->camera);
    free(cutaways->list.items);
    free(cutaways);
}

// Of two that overlap, the one that starts later is shown.
Camera *cutaways_camera_at(const Cutaways *cutaways, FilmInstant instant) {
    const double time = instant.world_time.anchor + SAMPLE_TIME_TOLERANCE;
    const Cutaway *shown = NULL;
    for (size_t i = 0; cutaways && i < cutaways->list.count; i++) {
        const Cutaway *cutaway = &cutaways->list.items[i];
        if (time >= cutaway->range.start && time < cutaway->range.end &&
            (!shown || cutaway->range.start > shown->range.start))
            shown = cutaway;
    }
    return shown ? shown->camera : NULL;
}
