#include "camera/group_framing.h"

#include "camera/curve_filters.h"
#include "camera/interest_points.h"

static const double RATE = 15;
static const double SHIFT_SECONDS = 0.7, STRETCH_SECONDS = 0.7;

typedef enum { MEMBER, SECONDARY, POINT } Rank;

typedef struct {
    TrackedPoint *mark;
    Rank rank;
    RetakeInterest interest;
    double pull, zoom;
    Vec3 position; // this and the next are at the instant last surveyed
    double weight;
} Focus;

struct GroupFraming {
    CameraContext *crew;
    Follower *trail;
    Vec3 arm;
    FovTangents gate; // the part of it that may be filled
    double max_distance;
    bool has_group;
    ARRAY(Focus) all; // the subject is first
    BakedCurve *shift, *stretch;
};

static bool add_names(GroupFraming *foci, const json_t *names, const char *key, Focus focus) {
    for (size_t i = 0; i < name_list_count(names); i++) {
        if (!(focus.mark = crew_entity(foci->crew, name_list_at(names, i), key)))
            return false;
        if (focus.mark->body != foci->crew->focus->body)
            PUSH(foci->all, focus);
    }
    return true;
}

static bool is_listed(const GroupFraming *foci, int body) {
    EACH (focus, foci->all) {
        if (body >= 0 && focus->mark->body == body)
            return true;
    }
    return false;
}

static void add_point(void *user, TrackedPoint *mark, InterestPoint point) {
    GroupFraming *foci = user;
    if (!is_listed(foci, mark->body))
        PUSH(foci->all, (Focus){mark,
                                POINT,
                                {point.inner_radius, point.outer_radius, point.importance},
                                point.pull,
                                point.zoom});
}

// The camera's rotation, as it is before anything is shifted.
static Quat survey(GroupFraming *foci, double time) {
    SampleTime moment = crew_cue_at_world(foci->crew, time).moment;
    FollowerPose trailing = trail_at(foci->trail, moment);
    EACH (focus, foci->all) {
        Placement placement = mark_place(focus->mark, moment);
        focus->position = placement.world.origin;
        double distance = vec_distance(focus->position, trailing.subject);
        focus->weight = !placement.exists && focus != foci->all.items ? 0
                        : focus->rank == MEMBER                       ? 1
                                                : retake_interest_weight(focus->interest, distance);
    }
    return rt_quat_look_along(quat_rotate(trail_axes(&trailing), vec_scale(foci->arm, -1)));
}

// To the middle of the group, and from there across the picture towards the rest. A shift along the
// line of sight would only bring the camera nearer to its subject.
static void sample_shift(void *user, double time, double *point) {
    GroupFraming *foci = user;
    Quat rotation = survey(foci, time);
    View view = {foci->all.items[0].position, rotation};
    Box group = BOX_EMPTY;
    Vec3 pulled = {0};
    double total = 1;
    EACH (focus, foci->all) {
        Vec3 seen = view_to_eye_space(view, focus->position);
        if (focus->rank == MEMBER && focus->weight > 0)
            group = rt_box_union(group, (Box){seen, seen});
        pulled = vec_add(pulled, vec_scale(seen, focus->weight * focus->pull));
        total += focus->weight * focus->pull;
    }
    Vec3 middle = box_centre(group), shift = vec_scale(vec_add(middle, pulled), 1 / total);
    shift.z = middle.z;
    vec_store(quat_rotate(rotation, shift), point);
}

// How far back from the view's position a camera must be to fit a focus in.
static double distance_to_fit(const GroupFraming *foci, View view, const Focus *focus) {
    Vec3 seen = view_to_eye_space(view, focus->position), extent = focus->mark->extent;
    double half_width = fmax(extent.x, extent.z) / 2;
    return seen.z + fmax((fabs(seen.x) + half_width) / foci->gate.x,
                         (fabs(seen.y) + extent.y / 2) / foci->gate.y);
}

static void sample_stretch(void *user, double time, double *point) {
    GroupFraming *foci = user;
    Vec3 shift = foci_shift(foci, spell_time(&foci->crew->spell, time));
    Quat rotation = survey(foci, time);
    View view = {vec_add(foci->all.items[0].position, shift), rotation};
    double usual = vec_length(foci->arm), distance = usual;
    double for_subject = distance_to_fit(foci, view, foci->all.items);
    EACH (focus, foci->all) {
        double fitting = distance_to_fit(foci, view, focus);
        if (focus->rank != MEMBER)
            fitting = fmin(fmax(fitting, for_subject), foci->max_distance);
        double share = focus->rank == MEMBER ? foci->has_group * focus->weight
                                             : fmin(1, focus->weight * focus->zoom);
        distance = fmax(distance, usual + share * (fitting - usual));
    }
    *point = usual > 0 ? distance / usual : 1;
}

bool foci_create(GroupFraming **made, CameraContext *crew, Follower *trail, Vec3 arm) {
    const CameraSettings *settings = &crew->settings;
    Pool *pool = &crew->pool;
    GroupFraming *foci = POOL_NEW(pool, 1, GroupFraming);
    FovTangents gate = fov_tangents(crew->fov, crew->aspect);
    *foci = (GroupFraming){crew,
                           trail,
                           arm,
                           {gate.x * settings->group_fill, gate.y * settings->group_fill},
                           number_or(settings->max_distance, 4 * hypot(arm.x, arm.z))};
    // A secondary focus is let go once it is too far off to be fitted in.
    double span = 2 * foci->max_distance * fmax(foci->gate.x, foci->gate.y);
    PUSH(foci->all, (Focus){crew->focus, MEMBER});
    bool added = add_names(foci, settings->group, "group", (Focus){.rank = MEMBER});
    foci->has_group = foci->all.count > 1;
    added = added && add_names(foci, settings->secondary_group, "secondary",
                               (Focus){NULL, SECONDARY, {span, 2 * span, 1}, 1, 1});
    points_visit(crew, add_point, foci);
    pool_adopt(pool, foci->all.items);
    BakedCurveParams plan = {
        RATE, 3, .spell = &crew->spell, .user = foci, .sample = sample_shift, .block = 8};
    foci->shift = filter_blur(pool, grid_create(pool, plan), SHIFT_SECONDS);
    plan.width = 1;
    plan.sample = sample_stretch;
    foci->stretch = filter_swell(pool, grid_create(pool, plan), STRETCH_SECONDS);
    *made = foci->all.count > 1 ? foci : NULL;
    return added;
}

Vec3 foci_shift(GroupFraming *foci, double time) {
    double point[GRID_MAX_WIDTH];
    grid_sample(foci->shift, time, point);
    return vec_load(point);
}

double foci_stretch(GroupFraming *foci, double time) {
    return grid_value(foci->stretch, time);
}

View foci_hold_group(GroupFraming *foci, SampleTime moment, View view) {
    if (!foci->has_group)
        return view;
    FovTangents gate = fov_tangents(view.fov_degrees, foci->crew->aspect);
    double furthest = 0;
    EACH (focus, foci->all) {
        if (focus->rank != MEMBER)
            break;
        Placement placement = mark_place(focus->mark, moment);
        NdcPoint spot = ndc_from_eye_point(view_to_eye_space(view, placement.world.origin), gate);
        if (placement.exists)
            furthest = fmax(furthest, fmax(fabs(spot.x), fabs(spot.y)));
    }
    double kept = soft_limit(furthest, 0.8, 0.92);
    if (kept < furthest)
        view.fov_degrees = fmax(view.fov_degrees, fov_to_fit(gate.y * furthest / kept, 1));
    return view;
}
