#include "director/candidates.h"

#include "base/json.h"
#include "base/word_list.h"
#include "camera/composition.h"

// The subject's diagonal, as a share of what the lens holds.
#define WIDE 0.23
#define MEDIUM 0.48
#define CLOSE 0.8

typedef struct {
    const DirectedClipContext *brief;
    const SubjectMotion *course;
    const PlannedClip *slot;
    double size, key; // the subject's; and the time that matters most
    bool travels;
    double heading; // degrees to add to an angle from behind, for a subject that does not travel
    CameraCandidates angles;
} Scouting;

// Only rounding errors go, as the film's length is a sum of these.
static double tidy_time(const SubjectMotion *course, double time) {
    return clamp(round(time * 1e10) / 1e10, course->span.from, course->span.to) + 0.0;
}

static json_t *tidy(double value) {
    double unit =
        pow(10, fmax(3 - floor(log10(fmax(fabs(value), 1e-6))), fabs(value) > 360 ? 2 : 0));
    return json_real(round(value * unit) / unit + 0.0);
}

static json_t *vector_json(Vec3 v, double size) {
    double unit = pow(10, ceil(2 - log10(size)));
    return json_pack("[fff]", round(v.x * unit) / unit + 0.0, round(v.y * unit) / unit + 0.0,
                     round(v.z * unit) / unit + 0.0);
}

// A narrow picture gets a wider lens, so that the camera need not stand far off.
static double lens_of(const Scouting *scouting, double fov) {
    return round(
        fov_of_scaled_image(fov, pow(fmax(REFERENCE_ASPECT / scouting->brief->aspect, 1), 0.3)));
}

static double distance_for(const Scouting *scouting, double share, double fov) {
    return scouting->size / 2 / share / holding(fov_tangents(fov, scouting->brief->aspect));
}

// On a third, with room ahead of it, as far as its size allows. `angle` is from behind it.
static json_t *screen_for(const Scouting *scouting, double angle, double share) {
    const double aspect = scouting->brief->aspect,
                 across = share * holding((FovTangents){aspect, 1}) / aspect;
    double aside =
        fmin(1.0 / 6, 0.4 * (1 - across)) * clamp(2.5 * sin(angle * RADIANS_PER_DEGREE), -1, 1);
    return json_pack("[ff]", round(100 * (0.5 - aside)) / 100,
                     round(100 * (0.5 + fmin(0.15, 0.25 * (1 - share)))) / 100);
}

static void add_slowing(json_t *clip, const PlannedClip *slot, double side) {
    const TimedItem *own = &slot->slowing;
    if (slot->beat == CLIMAX_EFFECT_BULLET_TIME)
        json_object_set_new(clip, "bullet_time",
                            json_pack("[{sfsfsfsf}]", "at", own->at.seconds, "hold",
                                      own->hold_seconds, "ease", own->ease_seconds, "orbit",
                                      side * own->orbit_degrees));
    if (slot->beat == CLIMAX_EFFECT_SLOW_MOTION)
        json_object_set_new(clip, "slow_motion",
                            json_pack("[{sfsfsfsfsf}]", "at", own->at.seconds, "before",
                                      own->seconds_before, "after", own->seconds_after, "speed",
                                      own->speed, "ease", own->ease_seconds));
}

bool angle_is_allowed(const DirectedClipContext *brief, CandidateKind kind) {
    const json_t *allowed = brief->style->cameras;
    bool is_listed = !name_list_count(allowed);
    for (size_t i = 0; i < name_list_count(allowed); i++)
        is_listed |= rt_word_list_find(ANGLE_NAMES, name_list_at(allowed, i)) == (int)kind;
    return is_listed;
}

// Takes over the camera. `angle` is from behind the subject, which a bullet time turns away from.
static void offer(Scouting *scouting, CandidateKind kind, const char *name, double taste,
                  double angle, json_t *camera) {
    const PlannedClip *slot = scouting->slot;
    if (!angle_is_allowed(scouting->brief, kind)) {
        json_decref(camera);
        return;
    }
    json_object_set_new(camera, "subject", json_string(scouting->course->name));
    json_t *clip = json_pack("{sfsf}", "from", tidy_time(scouting->course, slot->span.from), "to",
                             tidy_time(scouting->course, slot->span.to));
    if (!isnan(slot->duration))
        json_object_set_new(clip, "duration", json_real(slot->duration));
    json_object_set_new(clip, "camera", camera);
    add_slowing(clip, slot, (angle > 0) == (fabs(angle) < 90) ? 1 : -1);
    bool is_apart = kind == ANGLE_TRACKSIDE || kind == ANGLE_CRANE; // from what shakes the subject
    if (is_apart)
        json_object_set_new(clip, "shake",
                            json_pack("{sf}", "scale", 0.3 * scouting->brief->shake));
    taste += (scouting->brief->style->energy - 0.5) * (kind == ANGLE_TRACKSIDE ? -2
                                                       : is_apart              ? -0.3
                                                                               : 0.4);
    PUSH(scouting->angles, (CameraCandidate){kind, name, taste, clip});
}

static void set_heading(const Scouting *scouting, json_t *camera, double turn_half_life) {
    json_object_set_new(camera, "heading", json_string(scouting->travels ? "travel" : "world"));
    if (scouting->travels)
        json_object_set_new(camera, "turn_half_life", json_real(turn_half_life));
}

static const struct Arm {
    CandidateKind kind;
    const char *name;
    double angle, elevation, share, fov, spin;
} arms[] = {
    {ANGLE_CHASE, "low chase", 22, 3, CLOSE, 62},
    {ANGLE_CHASE, "chase", 12, 14, MEDIUM, 55},
    {ANGLE_CHASE, "high chase", 30, 20, WIDE, 50},
    {ANGLE_TRACKING, "side tracking", 80, 6, MEDIUM, 42},
    {ANGLE_TRACKING, "low front quarter", 135, 3, CLOSE, 55},
    {ANGLE_TRACKING, "leading", 160, 10, MEDIUM, 42},
    {ANGLE_TRACKING, "high leading", 145, 17, WIDE, 48},
    {ANGLE_ORBIT, "orbit", 45, 12, MEDIUM, 50, 24},
    {ANGLE_ORBIT, "orbit", 140, 8, CLOSE, 50, -22},
};

// A lag would change a fast subject's size with its speed, even if it only climbs or circles.
static double half_life_for(const Scouting *scouting) {
    const double gentle = 0.12, longest_lag = 3 * scouting->size;
    const SubjectMotion *course = scouting->course;
    const Span span = scouting->slot->span;
    bool is_fast = scouting->travels;
    for (size_t i = course_sample(course, span.from); i <= course_sample(course, span.to); i++)
        is_fast |= vec_length(course->velocities[i]) * gentle / log(2) > longest_lag;
    return is_fast ? 0 : gentle;
}

static void offer_arm(Scouting *scouting, const struct Arm *arm, double side) {
    const double fov = lens_of(scouting, arm->fov),
                 distance = distance_for(scouting, arm->share, fov),
                 elevation = arm->elevation * RADIANS_PER_DEGREE, angle = side * arm->angle;
    json_t *camera = json_pack(
        "{sssosososfso}", "type", arm->spin != 0 ? "orbit" : "follow", "angle",
        tidy(round(remainder(angle + scouting->heading, 360))), "distance",
        tidy(distance * cos(elevation)), "height", tidy(distance * sin(elevation)), "fov", fov,
        "screen", screen_for(scouting, arm->spin != 0 ? 80 * side : angle, arm->share));
    set_heading(scouting, camera, 0.25);
    json_object_set_new(camera, "half_life", json_real(half_life_for(scouting)));
    json_object_set_new(camera, "smoothing", json_real(0.12));
    // Dodging a wall would spoil the angle. One kind may, for where nothing else gets through.
    if (arm->kind != ANGLE_CHASE || (arm->share == WIDE && !scouting->brief->is_first))
        json_object_set_new(camera, "avoid", json_false());
    if (arm->spin != 0)
        json_object_set_new(camera, "spin", json_real(side * arm->spin));
    double taste = arm->kind == ANGLE_ORBIT
                       ? (scouting->travels ? -0.15 : 0.2) +
                             0.4 * (scouting->slot->beat || scouting->slot->is_repeat)
                       : 0;
    offer(scouting, arm->kind, arm->name, taste, angle, camera);
}

static Vec3 arm_at(double angle, double elevation, double distance) {
    Quat turn = quat_mul(yaw_rotation(angle * RADIANS_PER_DEGREE),
                         pitch_rotation(elevation * RADIANS_PER_DEGREE));
    return quat_rotate(turn, (Vec3){0, 0, -distance});
}

// It comes down to the subject, or at the film's end rises away.
static void offer_crane(Scouting *scouting, double angle, double reach) {
    const DirectedClipContext *brief = scouting->brief;
    const double fov = lens_of(scouting, 50), distance = reach * distance_for(scouting, WIDE, fov),
                 turn = copysign(28, angle);
    json_t *keys[2];
    for (int i = 0; i < 2; i++) {
        Vec3 place = arm_at(angle + scouting->heading + (i ? 0 : turn), i ? 11 : 30,
                            distance * (i ? 0.65 : 1.35));
        keys[i != (brief->is_last && !brief->is_first)] = json_pack(
            "{soss}", "pos", vector_json(place, scouting->size), "look_at", scouting->course->name);
    }
    json_t *camera =
        json_pack("{sssssbsfsos[oo]sf}", "type", "path", "relative_to", scouting->course->name,
                  "eased", true, "fov", fov, "screen", screen_for(scouting, angle, WIDE), "keys",
                  keys[0], keys[1], "smoothing", 0.3);
    set_heading(scouting, camera, 0.6);
    offer(scouting, ANGLE_CRANE, "crane", brief->is_first || brief->is_last ? 1 : -0.2, angle,
          camera);
}

// It stands by the subject's path, and comes in from a wall that would be in the way.
static void offer_trackside(Scouting *scouting, double time, double angle, double elevation,
                            double sizes, double share) {
    const SubjectMotion *course = scouting->course;
    const Vec3 passed = course_place(course, time), line = course_line(course, time);
    const double size = scouting->size,
                 speed = vec_length(course->velocities[course_sample(course, time)]);
    Vec3 way = arm_at(angle + atan2(line.x, line.z) / RADIANS_PER_DEGREE, elevation,
                      sizes * fmax(size, 0.17 * speed));
    CollisionQuery cast = {{passed, vec_add(passed, way), size / 5, size / 4},
                           time,
                           course->subject.watched.body,
                           size};
    double free_share = collision_free_fraction(course->reel->solids, &cast);
    way = vec_scale(way, free_share < 1 ? 0.9 * free_share : 1);
    if (vec_length(way) < 1.3 * size)
        return;
    share = scouting->brief->is_cutaway ? fmin(share, 0.3) : share;
    const Vec3 extent = vec_length(course->extent) > 0 ? course->extent : DEFAULT_SUBJECT_EXTENT;
    const double aspect = scouting->brief->aspect,
                 half_height = size / 2 / share / holding((FovTangents){aspect, 1});
    json_t *camera = json_pack(
        "{sssososfso}", "type", "fixed", "pos", vector_json(vec_add(passed, way), size), "coverage",
        tidy(pow(half_height_for_coverage(extent, 1, aspect) / half_height, 2)), "smoothing", 0.2,
        "screen", screen_for(scouting, angle, share));
    offer(scouting, ANGLE_TRACKSIDE, elevation > 15 ? "high trackside zoom" : "trackside zoom",
          scouting->travels ? 0.35 : 0, angle, camera);
}

// Beside a back wheel, looking past the body; or ahead of a front one, looking back.
static void offer_mount(Scouting *scouting, double side, double end, double height) {
    const SubjectMotion *course = scouting->course;
    const Vec3 extent = course->extent,
               fit = {1, 1, pow(fmax(1 / scouting->brief->aspect, 1), 0.7)};
    Vec3 place = vec_mul_components(fit, (Vec3){-side * (0.5 * extent.x + 0.2 * scouting->size),
                                                height * extent.y,
                                                end * (0.5 * extent.z + 0.27 * scouting->size)});
    Quat look = rt_quat_look_along(
        vec_sub((Vec3){0, 0.1 * extent.y, -end * 0.35 * extent.z / fit.z / fit.z}, place));
    place = quat_rotate(course->front, place);
    look = quat_mul(course->front, look);
    json_t *camera = json_pack("{sssos[oooo]sfsf}", "type", "mounted", "pos",
                               vector_json(vec_add(course->centre, place), scouting->size), "rot",
                               tidy(look.x), tidy(look.y), tidy(look.z), tidy(look.w), "fov",
                               lens_of(scouting, 66), "smoothing", 0.06);
    offer(scouting, ANGLE_MOUNT, height > 0.2 ? "body mount" : "wheel mount", 0.15, side, camera);
}

static void offer_lock_on(Scouting *scouting, int other, double side, double fov, double share) {
    fov = lens_of(scouting, fov);
    double distance = distance_for(scouting, share, fov);
    json_t *camera =
        json_pack("{sssssfsos[ff]sf}", "type", "lock_on", "target",
                  scouting->course->reel->scene->bodies.items[other].name, "fov", fov, "distance",
                  tidy(distance), "screen", side > 0 ? 0.33 : 0.67, 0.64, "smoothing", 0.15);
    json_object_set_new(camera, "min_distance", tidy(0.8 * distance));
    json_object_set_new(camera, "max_elevation", json_real(20));
    json_object_set_new(camera, "avoid", json_false());
    offer(scouting, ANGLE_LOCK_ON, "lock-on", 0.1, side, camera);
}

int slot_other(const SubjectMotion *course, const PlannedClip *slot) {
    const Highlight *highlight = slot->highlight;
    const Trajectory *rival = course_rival(
        course, highlight ? highlight->time : (slot->span.from + slot->span.to) / 2, 12);
    int other = highlight && highlight->other > 0 ? highlight->other
                : rival                           ? rival->watched.body
                                                  : -1;
    return other == course->subject.watched.body ? -1 : other;
}

// Only the size can vary.
static void offer_flat(Scouting *scouting, double share) {
    const Vec3 arm =
        vec_scale(scouting->brief->flat_arm, distance_for(scouting, share, DEFAULT_FOV_DEGREES));
    offer(scouting, ANGLE_TRACKING, "flat tracking", 0, 90,
          json_pack("{sssssssosososfsfsb}", "type", "follow", "projection", "orthographic",
                    "heading", "world", "angle", tidy(atan2(-arm.x, -arm.z) / RADIANS_PER_DEGREE),
                    "distance", tidy(hypot(arm.x, arm.z)), "height", tidy(arm.y), "smoothing", 0.3,
                    "lead", 0.12, "avoid", false));
}

static void offer_side(Scouting *scouting, double side) {
    const SubjectMotion *course = scouting->course;
    const PlannedClip *slot = scouting->slot;
    const Span span = slot->span;
    // What is cut away to tends to blow up, which needs room.
    const bool stands_back = scouting->brief->is_cutaway;
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        if (!stands_back || arms[i].share == WIDE)
            offer_arm(scouting, &arms[i], side);
    }
    for (int near = 0; near <= (scouting->brief->is_first || scouting->brief->is_last); near++) {
        offer_crane(scouting, 15 * side, near ? 0.75 : 1);
        offer_crane(scouting, 130 * side, near ? 0.75 : 1);
    }
    const double late = span.from + 0.85 * (span.to - span.from);
    offer_trackside(scouting, scouting->key, 90 * side, 4, 2.6, MEDIUM);
    offer_trackside(scouting, (span.from + span.to) / 2, 90 * side, 18, 2.2, MEDIUM);
    offer_trackside(scouting, (span.from + late) / 2, 100 * side, 8, 5, MEDIUM);
    offer_trackside(scouting, late, 110 * side, 2, 2, 0.55);
    offer_trackside(scouting, span.to, 155 * side, 5, 4, MEDIUM);
    offer_trackside(scouting, span.to, 140 * side, 16, 5, WIDE);
    offer_trackside(scouting, scouting->key, 75 * side, 22, 5, WIDE);
    for (int i = 0; scouting->brief->is_first && i < 3; i++)
        offer_trackside(scouting, span.from, (10 + 70 * i) * side, 20, 3, WIDE);
    if (stands_back)
        return;
    if (course->is_vehicle && scouting->travels && slot->beat != CLIMAX_EFFECT_BULLET_TIME) {
        offer_mount(scouting, side, -1, 0);
        offer_mount(scouting, side, -1, 0.55);
        offer_mount(scouting, side, 1, 0.1);
    }
    const int other = slot_other(course, slot);
    if (other > 0) {
        offer_lock_on(scouting, other, side, 52, MEDIUM);
        offer_lock_on(scouting, other, side, 26, 0.55);
    }
}

CameraCandidates angles_for(const DirectedClipContext *brief) {
    const PlannedClip *slot = brief->slot;
    const Span span = slot->span;
    const double middle = (span.from + span.to) / 2;
    Scouting scouting = {brief,
                         brief->course,
                         slot,
                         brief->course->subject.watched.size,
                         slot->highlight ? slot->highlight->time : middle,
                         course_travels(brief->course, span)};
    Vec3 line = course_line(brief->course, middle);
    scouting.heading = scouting.travels ? 0 : atan2(line.x, line.z) / RADIANS_PER_DEGREE;
    static const double flat_shares[] = {0.12, WIDE, 0.4};
    const bool is_flat = vec_length(brief->flat_arm) > 0;
    for (size_t i = 0; is_flat && i < COUNT_OF(flat_shares); i++)
        offer_flat(&scouting, flat_shares[i]);
    for (int side = 1; !is_flat && side >= -1; side -= 2)
        offer_side(&scouting, side);
    // The kinds that were asked for may not suit it.
    DirectorSettings any = *brief->style;
    DirectedClipContext loose = *brief;
    any.cameras = NULL;
    loose.style = &any;
    return scouting.angles.count ? scouting.angles : angles_for(&loose);
}

void angles_free(CameraCandidates *angles) {
    EACH (angle, *angles)
        json_decref(angle->clip);
    free(angles->items);
}
