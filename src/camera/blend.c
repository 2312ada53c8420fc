#include "camera/blend.h"

#include "camera/winding.h"

struct Blend {
    Camera *earlier, *later;
    const Clip *earlier_clip, *clip;
    double seconds;
    Winding winding;      // this and the next are worked out for the first frame that is mixed
    bool turns_over;      // one of the two does, and so has no yaw to speak of
    Clearance *clearance; // or NULL
    Spell whole;          // never changes, as each camera enters its own
};

// The earlier camera carries on past its clip's end, in the later one's world. In another replay's
// it cannot, and holds its last view.
static Timing earlier_timing(const Blend *blend, Timing timing) {
    const Clip *clip = blend->earlier_clip;
    if (clip->reel == blend->clip->reel)
        return (Timing){timing.film_time, clip->pace.length + timing.seconds, timing.moment,
                        timing.view};
    return (Timing){timing.film_time, clip->pace.length,
                    moment_at(clip_world_time(clip, clip->pace.length)), timing.view};
}

static Framing earlier_framing(const Blend *blend, Timing timing) {
    return camera_frame(blend->earlier, earlier_timing(blend, timing));
}

static Timing timing_at(const Blend *blend, double seconds) {
    return (Timing){blend->clip->film_start + seconds - blend->clip->skipped, seconds,
                    moment_at(clip_world_time(blend->clip, seconds))};
}

static Quat turn_between(void *user, double seconds) {
    const Blend *blend = user;
    Timing timing = timing_at(blend, seconds);
    Quat a = earlier_framing(blend, timing).view.rotation,
         b = camera_frame(blend->later, timing).view.rotation;
    return blend->turns_over ? quat_mul(b, quat_inverse(a)) : yaw_turn(yaw_of(b) - yaw_of(a));
}

static bool either_turns_over(const Blend *blend) {
    const int steps = 32;
    for (int i = 0; i <= steps; i++) {
        Timing timing = timing_at(blend, blend->seconds * i / steps);
        if (is_turned_over(earlier_framing(blend, timing).view.rotation) ||
            is_turned_over(camera_frame(blend->later, timing).view.rotation))
            return true;
    }
    return false;
}

// Yaw and tilt are mixed apart, which keeps two level cameras level.
static Quat mix_rotations(const Blend *blend, double seconds, Quat a, Quat b, double weight) {
    if (blend->turns_over)
        return quat_mul(
            winding_share(&blend->winding, seconds, quat_mul(b, quat_inverse(a)), weight), a);
    double yaw = yaw_of(a), later_yaw = yaw_of(b);
    Quat tilt = tilt_of(a, yaw), later_tilt = tilt_of(b, later_yaw);
    yaw += weight * winding_unwind(&blend->winding, seconds, later_yaw - yaw);
    return quat_mul(yaw_turn(yaw), retake_slerp(tilt, later_tilt, weight));
}

// The focus in the camera's axes, with the zoom taken out. So where both cameras have it on one
// spot, it stays there.
static Vec3 focus_seen(Sight sight) {
    double zoom = 1 / gate_of(sight.view.fov_degrees, 1).y;
    return vec_times(seen_from(sight.view, sight.focus), (Vec3){zoom, zoom, 1});
}

static View mix_views(const Blend *blend, double seconds, Sight a, Sight b, double weight) {
    View view = {
        .rotation = mix_rotations(blend, seconds, a.view.rotation, b.view.rotation, weight),
        .fov_degrees = a.view.fov_degrees + (b.view.fov_degrees - a.view.fov_degrees) * weight};
    double zoom = gate_of(view.fov_degrees, 1).y;
    Vec3 seen = vec_times(vec_mix(focus_seen(a), focus_seen(b), weight), (Vec3){zoom, zoom, 1});
    view.position = vec_sub(vec_mix(a.focus, b.focus, weight), quat_rotate(view.rotation, seen));
    return view;
}

static Framing mix(const Blend *blend, Timing timing) {
    Framing a = earlier_framing(blend, timing), b = camera_frame(blend->later, timing);
    if (!camera_crew(blend->earlier)->focus || !camera_crew(blend->later)->focus) {
        a.focus = a.view.position;
        b.focus = b.view.position;
    }
    double weight = fade_in(timing.seconds, 0, blend->seconds);
    return (Framing){mix_views(blend, timing.seconds, (Sight){a.view, a.focus},
                               (Sight){b.view, b.focus}, weight),
                     a.trauma + (b.trauma - a.trauma) * weight, vec_mix(a.focus, b.focus, weight),
                     .optics = optics_mix(a.optics, b.optics, weight),
                     mix_views(blend, timing.seconds, (Sight){a.unshaken, a.focus},
                               (Sight){b.unshaken, b.focus}, weight)};
}

static Sight sight_for_clearance(void *user, double seconds) {
    const Blend *blend = user;
    Timing timing = timing_at(blend, clamp(seconds, 0, blend->seconds));
    Framing framing = mix(blend, timing);
    return (Sight){framing.view, framing.focus, timing.moment.time};
}

Blend *blend_create(Camera *earlier, Camera *later) {
    Crew *crew = camera_crew(later);
    Blend *blend = POOL_NEW(&crew->pool, 1, Blend);
    *blend = (Blend){earlier, later, camera_crew(earlier)->clip, crew->clip,
                     fmin(crew->clip->settings.blend, crew->clip->pace.length)};
    if (camera_avoids_walls(earlier) && camera_avoids_walls(later))
        blend->clearance = clearance_create(
            crew, (ClearancePlan){sight_for_clearance, blend, &blend->whole, true});
    return blend;
}

Framing blend_frame(Blend *blend, Timing timing) {
    if (timing.seconds >= blend->seconds)
        return camera_frame(blend->later, timing);
    if (!blend->winding.count) {
        blend->turns_over = either_turns_over(blend);
        blend->winding = winding_follow(
            &camera_crew(blend->later)->pool,
            (WindingPlan){turn_between, blend, 0, blend->seconds, blend->seconds / 2});
    }
    Framing framing = mix(blend, timing);
    // At each end a camera has cleared itself.
    double share =
        fade_in(fmin(timing.seconds, blend->seconds - timing.seconds), 0, blend->seconds / 4);
    View *views[] = {&framing.view, &framing.unshaken};
    for (size_t i = 0; blend->clearance && i < COUNT_OF(views); i++)
        *views[i] = clearance_apply(blend->clearance, timing.seconds,
                                    (Sight){*views[i], framing.focus}, share);
    framing.wearer = camera_wearer(blend->later, framing.view.position, framing.focus);
    if (framing.wearer == LEVEL_BODY && blend->earlier_clip->reel == blend->clip->reel)
        framing.wearer = camera_wearer(blend->earlier, framing.view.position, framing.focus);
    return framing;
}

// A split's views come out of one that is not split, or go into it, and its borders fade with that.
Division blend_divide(Blend *blend, Timing timing) {
    Division later = camera_divide(blend->later, timing);
    if (timing.seconds >= blend->seconds)
        return later;
    Division earlier = camera_divide(blend->earlier, earlier_timing(blend, timing));
    double weight = fade_in(timing.seconds, 0, blend->seconds);
    Division division = later.count > 1 ? later : earlier;
    double share = later.count == 1 ? 1 - weight : earlier.count == 1 ? weight : 1;
    for (int i = 0; i < division.count; i++) {
        for (int j = 0; j < division.count; j++)
            division.borders[i][j] *= share;
    }
    return division;
}
