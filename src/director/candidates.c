// Places cameras of each kind around the subject, and writes their settings as JSON.
//
// - An angle is in degrees round the subject: 0 is behind it, and 90 is to its right.
// - A side is 1 for the subject's right, or -1 for its left, and multiplies an angle.
// - The subject's size is the diagonal of its bounds. A distance "in sizes" is a multiple of that.
// - A fill is how large the subject looks: its size over the largest size that would fit the frame.
#include "director/candidates.h"

#include "base/json.h"

const char *const candidate_kind_names[] = {
    [CANDIDATE_TRACKSIDE] = "trackside", [CANDIDATE_CHASE] = "chase",
    [CANDIDATE_TRACKING] = "tracking",   [CANDIDATE_MOUNT] = "mount",
    [CANDIDATE_LOCK_ON] = "lock_on",     [CANDIDATE_ORBIT] = "orbit",
    [CANDIDATE_CRANE] = "crane",         NULL,
};

#define FILL_VERY_WIDE 0.12
#define FILL_WIDE 0.23
#define FILL_MEDIUM 0.48
#define FILL_MEDIUM_CLOSE 0.55
#define FILL_CLOSE 0.8

// Stands for the angle of a camera that is not placed by one. It counts as just to one side of
// straight behind.
#define NOMINAL_ANGLE 1.0

typedef struct {
    const DirectedClipContext *context;
    const SubjectMotion *motion;
    const PlannedClip *clip;
    double subject_size;
    double key_time; // the world time in the clip that matters most
    bool is_travelling;
    // Added to an angle for a subject that does not travel, whose cameras use the world's axes.
    double heading_degrees;
    bool allows_all_kinds;
    CameraCandidates candidates;
} CandidateBuilder;

// ---- Numbers that people can read. Adding 0.0 turns -0 into 0.

// Removes only rounding errors, since the film's length is a sum of these times.
static double round_time(const SubjectMotion *motion, double time) {
    const double steps_per_second = 1e10;
    return clamp(round(time * steps_per_second) / steps_per_second, motion->range.start,
                 motion->range.end) +
           0.0;
}

static double round_scaled(double value, double scale) {
    return round(value * scale) / scale + 0.0;
}

// Four significant digits, and at least two decimals for a number too large to be an angle.
static json_t *rounded_number(double value) {
    const double min_magnitude = 1e-6;
    const double min_decimals = fabs(value) > 360 ? 2 : 0;
    const double decimals = fmax(3 - floor(log10(fmax(fabs(value), min_magnitude))), min_decimals);
    return json_real(round_scaled(value, pow(10, decimals)));
}

// To a hundredth of the subject's size, or finer.
static json_t *rounded_position(Vec3 position, double subject_size) {
    const double scale = pow(10, ceil(2 - log10(subject_size)));
    return json_pack("[fff]", round_scaled(position.x, scale), round_scaled(position.y, scale),
                     round_scaled(position.z, scale));
}

// ---- Framing

// A narrow picture gets a wider lens, so that the camera need not stand far off.
static double fov_for_aspect(const CandidateBuilder *builder, double fov_degrees) {
    const double exponent = 0.3;
    const double narrowness = fmax(REFERENCE_ASPECT / builder->context->aspect, 1);
    return round(fov_of_scaled_image(fov_degrees, pow(narrowness, exponent)));
}

static double distance_for_fill(const CandidateBuilder *builder, double fill, double fov_degrees) {
    return builder->subject_size / 2 / fill /
           fitting_half_size(fov_tangents(fov_degrees, builder->context->aspect));
}

// The size of the largest subject that fits the frame, as a fraction of the frame's height.
static double fitting_height_fraction(double aspect) {
    return fitting_half_size((FovTangents){.x = aspect, .y = 1});
}

// Puts the subject on a third, with room ahead of it, as far as its fill allows.
static json_t *screen_position(const CandidateBuilder *builder, double angle, double fill) {
    const double aspect = builder->context->aspect;
    const double width_fraction = fill * fitting_height_fraction(aspect) / aspect;
    const double max_sideways = fmin(1.0 / 6, 0.4 * (1 - width_fraction));
    const double sideways = max_sideways * clamp(2.5 * sin(angle * RADIANS_PER_DEGREE), -1, 1);
    const double downwards = fmin(0.15, 0.25 * (1 - fill));
    return json_pack("[ff]", round_to_hundredths(0.5 - sideways),
                     round_to_hundredths(0.5 + downwards));
}

// From the subject to a camera, in axes in which the subject heads along +Z.
static Vec3 camera_offset(double angle, double elevation_degrees, double distance) {
    const Quat rotation = quat_mul(yaw_rotation(angle * RADIANS_PER_DEGREE),
                                   pitch_rotation(elevation_degrees * RADIANS_PER_DEGREE));
    return quat_rotate(rotation, (Vec3){0, 0, -distance});
}

static double line_of_action_degrees(const SubjectMotion *motion, double time) {
    const Vec3 line = subject_motion_line_of_action(motion, time);
    return atan2(line.x, line.z) / RADIANS_PER_DEGREE;
}

static double middle_time(TimeRange range) {
    return (range.start + range.end) / 2;
}

// ---- A candidate's clip

static void set_number(json_t *object, const char *key, double value) {
    json_object_set_new(object, key, json_real(value));
}

static void set_text(json_t *object, const char *key, const char *text) {
    json_object_set_new(object, key, json_string(text));
}

static json_t *create_camera(CameraType type) {
    return json_pack("{ss}", "type", camera_type_names[type]);
}

// `turn_half_life` is in seconds.
static void set_heading(const CandidateBuilder *builder, json_t *camera, double turn_half_life) {
    set_text(camera, "heading", builder->is_travelling ? "travel" : "world");
    if (builder->is_travelling)
        set_number(camera, "turn_half_life", turn_half_life);
}

// The direction of a bullet time's orbit depends on the angle from which it starts.
static void set_climax_effect(json_t *clip_json, const PlannedClip *clip, double angle) {
    const TimedItem *item = &clip->climax_item;
    if (clip->climax_effect == CLIMAX_EFFECT_NONE)
        return;
    json_t *effect = json_pack("{sf}", "at", item->at.seconds);
    if (clip->climax_effect == CLIMAX_EFFECT_BULLET_TIME) {
        const bool is_behind = fabs(angle) < 90;
        const double direction = (angle > 0) == is_behind ? 1 : -1;
        set_number(effect, "hold", item->hold_seconds);
        set_number(effect, "ease", item->ease_seconds);
        set_number(effect, "orbit", direction * item->orbit_degrees);
        json_object_set_new(clip_json, "bullet_time", json_pack("[o]", effect));
    } else {
        set_number(effect, "before", item->seconds_before);
        set_number(effect, "after", item->seconds_after);
        set_number(effect, "speed", item->speed);
        set_number(effect, "ease", item->ease_seconds);
        json_object_set_new(clip_json, "slow_motion", json_pack("[o]", effect));
    }
}

bool candidate_kind_is_allowed(const DirectorSettings *settings, CandidateKind kind) {
    const size_t count = name_list_count(settings->cameras);
    for (size_t i = 0; i < count; i++) {
        if (rt_choices_find(candidate_kind_names, name_list_at(settings->cameras, i)) == (int)kind)
            return true;
    }
    return count == 0;
}

// What a higher `director.energy` adds to the score of each kind.
static double bonus_per_energy(CandidateKind kind) {
    switch (kind) {
    case CANDIDATE_TRACKSIDE:
        return -2;
    case CANDIDATE_CRANE:
        return -0.3;
    default:
        return 0.4;
    }
}

// Adds `candidate`, which has its kind, name and bonus, with a clip that uses `camera`. The
// camera's `angle` only decides which way a bullet time orbits.
static void adopt_camera(CandidateBuilder *builder, CameraCandidate candidate, double angle,
                         json_t *camera) {
    const double neutral_energy = 0.5;
    const double distant_shake_factor = 0.3;
    const DirectedClipContext *context = builder->context;
    const PlannedClip *clip = builder->clip;
    if (!builder->allows_all_kinds &&
        !candidate_kind_is_allowed(context->settings, candidate.kind)) {
        json_decref(camera);
        return;
    }
    set_text(camera, "subject", builder->motion->name);
    json_t *json = json_object();
    set_number(json, "from", round_time(builder->motion, clip->range.start));
    set_number(json, "to", round_time(builder->motion, clip->range.end));
    if (!isnan(clip->duration_seconds))
        set_number(json, "duration", clip->duration_seconds);
    json_object_set_new(json, "camera", camera);
    set_climax_effect(json, clip, angle);
    // These cameras stand apart from whatever shakes the subject.
    if (candidate.kind == CANDIDATE_TRACKSIDE || candidate.kind == CANDIDATE_CRANE)
        json_object_set_new(
            json, "shake", json_pack("{sf}", "scale", distant_shake_factor * context->shake_scale));
    candidate.clip_json = json;
    candidate.score_bonus +=
        (context->settings->energy - neutral_energy) * bonus_per_energy(candidate.kind);
    PUSH(builder->candidates, candidate);
}

// ---- Following and orbiting cameras

typedef struct {
    CandidateKind kind;
    const char *name;
    double angle;
    double elevation_degrees;
    double fill;
    double fov_degrees;
    double spin_degrees_per_second; // of an orbit
} FollowPreset;

static const FollowPreset follow_presets[] = {
    {.kind = CANDIDATE_CHASE,
     .name = "low chase",
     .angle = 22,
     .elevation_degrees = 3,
     .fill = FILL_CLOSE,
     .fov_degrees = 62},
    {.kind = CANDIDATE_CHASE,
     .name = "chase",
     .angle = 12,
     .elevation_degrees = 14,
     .fill = FILL_MEDIUM,
     .fov_degrees = 55},
    {.kind = CANDIDATE_CHASE,
     .name = "high chase",
     .angle = 30,
     .elevation_degrees = 20,
     .fill = FILL_WIDE,
     .fov_degrees = 50},
    {.kind = CANDIDATE_TRACKING,
     .name = "side tracking",
     .angle = 80,
     .elevation_degrees = 6,
     .fill = FILL_MEDIUM,
     .fov_degrees = 42},
    {.kind = CANDIDATE_TRACKING,
     .name = "low front quarter",
     .angle = 135,
     .elevation_degrees = 3,
     .fill = FILL_CLOSE,
     .fov_degrees = 55},
    {.kind = CANDIDATE_TRACKING,
     .name = "leading",
     .angle = 160,
     .elevation_degrees = 10,
     .fill = FILL_MEDIUM,
     .fov_degrees = 42},
    {.kind = CANDIDATE_TRACKING,
     .name = "high leading",
     .angle = 145,
     .elevation_degrees = 17,
     .fill = FILL_WIDE,
     .fov_degrees = 48},
    {.kind = CANDIDATE_ORBIT,
     .name = "orbit",
     .angle = 45,
     .elevation_degrees = 12,
     .fill = FILL_MEDIUM,
     .fov_degrees = 50,
     .spin_degrees_per_second = 24},
    {.kind = CANDIDATE_ORBIT,
     .name = "orbit",
     .angle = 140,
     .elevation_degrees = 8,
     .fill = FILL_CLOSE,
     .fov_degrees = 50,
     .spin_degrees_per_second = -22},
};

// Returns 0, for no lag, if the subject is fast, even if it only climbs or circles. With a lag, its
// size on screen would change with its speed.
static double follow_half_life(const CandidateBuilder *builder) {
    const double half_life = 0.12;
    const double max_lag_distance = 3 * builder->subject_size;
    const SubjectMotion *motion = builder->motion;
    if (builder->is_travelling)
        return 0;
    const size_t last = subject_motion_nearest_sample(motion, builder->clip->range.end);
    for (size_t i = subject_motion_nearest_sample(motion, builder->clip->range.start); i <= last;
         i++) {
        if (vec_length(motion->velocities[i]) * half_life / log(2) > max_lag_distance)
            return 0;
    }
    return half_life;
}

// An orbit suits a subject that stays in one place, and a clip that is slowed.
static double orbit_bonus(const CandidateBuilder *builder) {
    const bool is_slowed =
        builder->clip->climax_effect != CLIMAX_EFFECT_NONE || builder->clip->is_repeat;
    return (builder->is_travelling ? -0.15 : 0.2) + (is_slowed ? 0.4 : 0);
}

static void add_follow(CandidateBuilder *builder, const FollowPreset *preset, double side) {
    const double mean_orbit_angle = 80; // for which an orbit is composed
    const bool is_orbit = preset->kind == CANDIDATE_ORBIT;
    const double fov_degrees = fov_for_aspect(builder, preset->fov_degrees);
    const double distance = distance_for_fill(builder, preset->fill, fov_degrees);
    const double elevation = preset->elevation_degrees * RADIANS_PER_DEGREE;
    const double angle = side * preset->angle;

    json_t *camera = create_camera(is_orbit ? CAMERA_ORBIT : CAMERA_FOLLOW);
    json_object_set_new(camera, "angle",
                        rounded_number(round(remainder(angle + builder->heading_degrees, 360))));
    json_object_set_new(camera, "distance", rounded_number(distance * cos(elevation)));
    json_object_set_new(camera, "height", rounded_number(distance * sin(elevation)));
    set_number(camera, "fov", fov_degrees);
    json_object_set_new(
        camera, "screen",
        screen_position(builder, is_orbit ? mean_orbit_angle * side : angle, preset->fill));
    set_heading(builder, camera, 0.25);
    set_number(camera, "half_life", follow_half_life(builder));
    set_number(camera, "smoothing", 0.12);
    // Moving to avoid a wall spoils a camera's angle. Chase cameras do it even so, as a fallback
    // for places where walls block all the others. The wide one does it only in the first clip,
    // since a film must open wide.
    const bool avoids_walls = preset->kind == CANDIDATE_CHASE &&
                              (preset->fill != FILL_WIDE || builder->context->is_first);
    if (!avoids_walls)
        json_object_set_new(camera, "avoid", json_false());
    if (is_orbit)
        set_number(camera, "spin", side * preset->spin_degrees_per_second);

    const CameraCandidate candidate = {.kind = preset->kind,
                                       .name = preset->name,
                                       .score_bonus = is_orbit ? orbit_bonus(builder) : 0};
    adopt_camera(builder, candidate, angle, camera);
}

// An orthographic game can be seen from only one direction, so these cameras differ only in fill.
static void add_orthographic(CandidateBuilder *builder, double fill) {
    const double side_on_angle = 90;
    const Vec3 offset = vec_scale(builder->context->orthographic_direction,
                                  distance_for_fill(builder, fill, DEFAULT_FOV_DEGREES));
    json_t *camera = create_camera(CAMERA_FOLLOW);
    set_text(camera, "projection", "orthographic");
    set_text(camera, "heading", "world");
    json_object_set_new(camera, "angle",
                        rounded_number(atan2(-offset.x, -offset.z) / RADIANS_PER_DEGREE));
    json_object_set_new(camera, "distance", rounded_number(hypot(offset.x, offset.z)));
    json_object_set_new(camera, "height", rounded_number(offset.y));
    set_number(camera, "smoothing", 0.3);
    set_number(camera, "lead", 0.12);
    json_object_set_new(camera, "avoid", json_false());
    adopt_camera(builder, (CameraCandidate){.kind = CANDIDATE_TRACKING, .name = "flat tracking"},
                 side_on_angle, camera);
}

// ---- Cranes

static json_t *crane_key(const CandidateBuilder *builder, double angle, double elevation_degrees,
                         double distance) {
    const Vec3 position = camera_offset(angle, elevation_degrees, distance);
    return json_pack("{soss}", "pos", rounded_position(position, builder->subject_size), "look_at",
                     builder->motion->name);
}

// A crane comes down to the subject or, at the film's end, rises away from it.
static void add_crane(CandidateBuilder *builder, double angle, double distance_factor) {
    const DirectedClipContext *context = builder->context;
    const double fov_degrees = fov_for_aspect(builder, 50);
    const double distance = distance_factor * distance_for_fill(builder, FILL_WIDE, fov_degrees);
    const double low_angle = angle + builder->heading_degrees;
    const double high_angle = low_angle + copysign(28, angle);
    const double high_elevation_degrees = 30, low_elevation_degrees = 11;
    json_t *high = crane_key(builder, high_angle, high_elevation_degrees, distance * 1.35);
    json_t *low = crane_key(builder, low_angle, low_elevation_degrees, distance * 0.65);
    const bool rises = context->is_last && !context->is_first;

    json_t *camera = create_camera(CAMERA_PATH);
    set_text(camera, "relative_to", builder->motion->name);
    json_object_set_new(camera, "eased", json_true());
    set_number(camera, "fov", fov_degrees);
    json_object_set_new(camera, "screen", screen_position(builder, angle, FILL_WIDE));
    json_object_set_new(camera, "keys",
                        rises ? json_pack("[oo]", low, high) : json_pack("[oo]", high, low));
    set_number(camera, "smoothing", 0.3);
    set_heading(builder, camera, 0.6);

    const double score_bonus = context->is_first || context->is_last ? 1 : -0.2;
    adopt_camera(
        builder,
        (CameraCandidate){.kind = CANDIDATE_CRANE, .name = "crane", .score_bonus = score_bonus},
        angle, camera);
}

static void add_cranes(CandidateBuilder *builder, double side) {
    const double rear_angle = 15 * side, front_angle = 130 * side;
    const double nearer_factor = 0.75;
    add_crane(builder, rear_angle, 1);
    add_crane(builder, front_angle, 1);
    if (builder->context->is_first || builder->context->is_last) {
        add_crane(builder, rear_angle, nearer_factor);
        add_crane(builder, front_angle, nearer_factor);
    }
}

// ---- Trackside cameras, which stand by the subject's path, and pan and zoom

typedef struct {
    double time; // the camera is placed around where the subject is then
    double angle;
    double elevation_degrees;
    double distance_in_sizes; // from the subject
    double fill;
} TracksidePlacement;

// The vector from the subject to the camera. It is shortened to stop before any wall in the way.
static Vec3 trackside_offset(const CandidateBuilder *builder, const TracksidePlacement *placement,
                             Vec3 subject_position) {
    // The camera stands further from a fast subject, whose size is taken to be at least the
    // distance that it travels in this time.
    const double travel_seconds = 0.17;
    const double wall_margin_factor = 0.9;
    const SubjectMotion *motion = builder->motion;
    const double size = builder->subject_size;
    const double speed = vec_length(subject_motion_velocity(motion, placement->time));
    const Vec3 offset =
        camera_offset(placement->angle + line_of_action_degrees(motion, placement->time),
                      placement->elevation_degrees,
                      placement->distance_in_sizes * fmax(size, travel_seconds * speed));
    const CollisionQuery query = {
        .sphere_cast = {.from = subject_position,
                        .to = vec_add(subject_position, offset),
                        .radius = size / 5,
                        .back_face_tolerance = size / 4},
        .world_time = placement->time,
        .subject_body = motion->subject.observed.body,
        .subject_size = size,
    };
    const double free_fraction = collision_free_fraction(motion->replay->collision_world, &query);
    return free_fraction < 1 ? vec_scale(offset, wall_margin_factor * free_fraction) : offset;
}

// The value of `camera.coverage` that gives the subject this fill.
static double coverage_for_fill(const CandidateBuilder *builder, double fill) {
    const Vec3 extent =
        vec_length(builder->motion->extent) > 0 ? builder->motion->extent : DEFAULT_SUBJECT_EXTENT;
    const double aspect = builder->context->aspect;
    const double half_height = builder->subject_size / 2 / fill / fitting_height_fraction(aspect);
    return pow(half_height_for_coverage(extent, 1, aspect) / half_height, 2);
}

static void add_trackside(CandidateBuilder *builder, TracksidePlacement placement, double side) {
    const double min_distance_in_sizes = 1.3;
    const double max_cutaway_fill = 0.3;
    const double high_elevation_degrees = 15;
    placement.angle *= side;
    const Vec3 subject_position = subject_motion_position(builder->motion, placement.time);
    const Vec3 offset = trackside_offset(builder, &placement, subject_position);
    if (vec_length(offset) < min_distance_in_sizes * builder->subject_size)
        return;
    const double fill =
        builder->context->is_cutaway ? fmin(placement.fill, max_cutaway_fill) : placement.fill;

    json_t *camera = create_camera(CAMERA_FIXED);
    json_object_set_new(camera, "pos",
                        rounded_position(vec_add(subject_position, offset), builder->subject_size));
    json_object_set_new(camera, "coverage", rounded_number(coverage_for_fill(builder, fill)));
    set_number(camera, "smoothing", 0.2);
    json_object_set_new(camera, "screen", screen_position(builder, placement.angle, fill));

    const CameraCandidate candidate = {
        .kind = CANDIDATE_TRACKSIDE,
        .name = placement.elevation_degrees > high_elevation_degrees ? "high trackside zoom"
                                                                     : "trackside zoom",
        .score_bonus = builder->is_travelling ? 0.35 : 0,
    };
    adopt_camera(builder, candidate, placement.angle, camera);
}

static void add_tracksides(CandidateBuilder *builder, double side) {
    const TimeRange range = builder->clip->range;
    const double key = builder->key_time;
    const double middle = middle_time(range);
    const double late = range.start + 0.85 * range_seconds(range);
    const double early = (range.start + late) / 2;
    const double end = range.end;
    const TracksidePlacement placements[] = {
        {.time = key,
         .angle = 90,
         .elevation_degrees = 4,
         .distance_in_sizes = 2.6,
         .fill = FILL_MEDIUM},
        {.time = middle,
         .angle = 90,
         .elevation_degrees = 18,
         .distance_in_sizes = 2.2,
         .fill = FILL_MEDIUM},
        {.time = early,
         .angle = 100,
         .elevation_degrees = 8,
         .distance_in_sizes = 5,
         .fill = FILL_MEDIUM},
        {.time = late,
         .angle = 110,
         .elevation_degrees = 2,
         .distance_in_sizes = 2,
         .fill = FILL_MEDIUM_CLOSE},
        {.time = end,
         .angle = 155,
         .elevation_degrees = 5,
         .distance_in_sizes = 4,
         .fill = FILL_MEDIUM},
        {.time = end,
         .angle = 140,
         .elevation_degrees = 16,
         .distance_in_sizes = 5,
         .fill = FILL_WIDE},
        {.time = key,
         .angle = 75,
         .elevation_degrees = 22,
         .distance_in_sizes = 5,
         .fill = FILL_WIDE},
    };
    for (size_t i = 0; i < COUNT_OF(placements); i++)
        add_trackside(builder, placements[i], side);
    if (!builder->context->is_first)
        return;
    static const double opening_angles[] = {10, 80, 150};
    TracksidePlacement opening = {
        .time = range.start, .elevation_degrees = 20, .distance_in_sizes = 3, .fill = FILL_WIDE};
    for (size_t i = 0; i < COUNT_OF(opening_angles); i++) {
        opening.angle = opening_angles[i];
        add_trackside(builder, opening, side);
    }
}

// ---- Cameras on a vehicle

typedef struct {
    const char *name;
    // -1 puts the camera behind the vehicle, looking forwards past it. 1 puts it ahead, looking
    // back.
    double forward_sign;
    double height_fraction; // of the vehicle's height, above its centre
} MountPreset;

static const MountPreset mount_presets[] = {
    {.name = "wheel mount", .forward_sign = -1, .height_fraction = 0},
    {.name = "body mount", .forward_sign = -1, .height_fraction = 0.55},
    {.name = "wheel mount", .forward_sign = 1, .height_fraction = 0.1},
};

static void add_mount(CandidateBuilder *builder, const MountPreset *preset, double side) {
    const SubjectMotion *motion = builder->motion;
    const Vec3 extent = motion->extent;
    const double size = builder->subject_size;
    // In an upright picture, the camera moves out along the vehicle, and aims nearer to its centre.
    const double stretch = pow(fmax(1 / builder->context->aspect, 1), 0.7);
    const Vec3 offset = {
        .x = -side * (0.5 * extent.x + 0.2 * size),
        .y = preset->height_fraction * extent.y,
        .z = stretch * (preset->forward_sign * (0.5 * extent.z + 0.27 * size)),
    };
    const Vec3 target = {0, 0.1 * extent.y,
                         -preset->forward_sign * 0.35 * extent.z / stretch / stretch};
    const Vec3 position =
        vec_add(motion->local_centre, quat_rotate(motion->front_rotation, offset));
    const Quat rotation =
        quat_mul(motion->front_rotation, rt_quat_look_along(vec_sub(target, offset)));

    json_t *camera = create_camera(CAMERA_MOUNTED);
    json_object_set_new(camera, "pos", rounded_position(position, size));
    json_object_set_new(camera, "rot",
                        json_pack("[oooo]", rounded_number(rotation.x), rounded_number(rotation.y),
                                  rounded_number(rotation.z), rounded_number(rotation.w)));
    set_number(camera, "fov", fov_for_aspect(builder, 66));
    set_number(camera, "smoothing", 0.06);
    adopt_camera(
        builder,
        (CameraCandidate){.kind = CANDIDATE_MOUNT, .name = preset->name, .score_bonus = 0.15},
        side * NOMINAL_ANGLE, camera);
}

// ---- Cameras that show the subject and another body

int directed_clip_other_body(const DirectedClipContext *context) {
    const double max_rival_distance_in_sizes = 12;
    const Highlight *highlight = context->clip->highlight;
    if (highlight && highlight->other_body > LEVEL_BODY)
        return highlight->other_body == context->motion->subject.observed.body
                   ? -1
                   : highlight->other_body;
    const double time = highlight ? highlight->time : middle_time(context->clip->range);
    const BodyTrajectory *rival =
        subject_motion_nearest_rival(context->motion, time, max_rival_distance_in_sizes);
    return rival ? rival->observed.body : -1;
}

static void add_lock_on(CandidateBuilder *builder, int target_body, double side,
                        double base_fov_degrees, double fill) {
    const double fov_degrees = fov_for_aspect(builder, base_fov_degrees);
    const double distance = distance_for_fill(builder, fill, fov_degrees);
    json_t *camera = create_camera(CAMERA_LOCK_ON);
    set_text(camera, "target", builder->motion->replay->scene->bodies.items[target_body].name);
    set_number(camera, "fov", fov_degrees);
    json_object_set_new(camera, "distance", rounded_number(distance));
    json_object_set_new(camera, "screen", json_pack("[ff]", side > 0 ? 0.33 : 0.67, 0.64));
    set_number(camera, "smoothing", 0.15);
    json_object_set_new(camera, "min_distance", rounded_number(0.8 * distance));
    set_number(camera, "max_elevation", 20);
    json_object_set_new(camera, "avoid", json_false());
    adopt_camera(
        builder,
        (CameraCandidate){.kind = CANDIDATE_LOCK_ON, .name = "lock-on", .score_bonus = 0.1},
        side * NOMINAL_ANGLE, camera);
}

// ---- All candidates

static void add_cameras_on_side(CandidateBuilder *builder, double side) {
    // The subject of a cutaway tends to explode, which needs room in the frame.
    const bool stands_back = builder->context->is_cutaway;
    for (size_t i = 0; i < COUNT_OF(follow_presets); i++) {
        if (!stands_back || follow_presets[i].fill == FILL_WIDE)
            add_follow(builder, &follow_presets[i], side);
    }
    add_cranes(builder, side);
    add_tracksides(builder, side);
    if (stands_back)
        return;
    if (builder->motion->is_vehicle && builder->is_travelling &&
        builder->clip->climax_effect != CLIMAX_EFFECT_BULLET_TIME) {
        for (size_t i = 0; i < COUNT_OF(mount_presets); i++)
            add_mount(builder, &mount_presets[i], side);
    }
    const int other_body = directed_clip_other_body(builder->context);
    if (other_body > LEVEL_BODY) {
        const double normal_fov_degrees = 52, telephoto_fov_degrees = 26;
        add_lock_on(builder, other_body, side, normal_fov_degrees, FILL_MEDIUM);
        add_lock_on(builder, other_body, side, telephoto_fov_degrees, FILL_MEDIUM_CLOSE);
    }
}

static void add_cameras(CandidateBuilder *builder) {
    static const double orthographic_fills[] = {FILL_VERY_WIDE, FILL_WIDE, 0.4};
    if (directed_clip_is_orthographic(builder->context)) {
        for (size_t i = 0; i < COUNT_OF(orthographic_fills); i++)
            add_orthographic(builder, orthographic_fills[i]);
    } else {
        add_cameras_on_side(builder, 1);
        add_cameras_on_side(builder, -1);
    }
}

CameraCandidates candidates_generate(const DirectedClipContext *context) {
    const PlannedClip *clip = context->clip;
    const double middle = middle_time(clip->range);
    const bool is_travelling = subject_motion_travels(context->motion, clip->range);
    CandidateBuilder builder = {
        .context = context,
        .motion = context->motion,
        .clip = clip,
        .subject_size = subject_motion_size(context->motion),
        .key_time = clip->highlight ? clip->highlight->time : middle,
        .is_travelling = is_travelling,
        .heading_degrees = is_travelling ? 0 : line_of_action_degrees(context->motion, middle),
    };
    add_cameras(&builder);
    if (!builder.candidates.count) {
        builder.allows_all_kinds = true;
        add_cameras(&builder);
    }
    return builder.candidates;
}

void candidates_free(CameraCandidates *candidates) {
    EACH (candidate, *candidates)
        json_decref(candidate->clip_json);
    free(candidates->items);
    *candidates = (CameraCandidates){0};
}
