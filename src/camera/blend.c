#include "camera/blend.h"

#include "camera/lens_controller.h"
#include "camera/unwrapped_rotation.h"
#include "camera/wall_avoidance.h"

struct Blend {
    Camera *earlier, *later;
    const Clip *earlier_clip, *clip;
    double seconds;
    UnwrappedRotation winding; // this and the next are worked out for the first frame that is mixed
    bool turns_over;           // one of the two does, and so has no yaw to speak of
    WallAvoidance *clearance;  // or NULL
    Segment whole;             // never changes, as each camera enters its own
};

// The earlier camera carries on past its clip's end, in the later one's world. In another replay's
// it cannot, and holds its last view.
static FilmInstant earlier_timing(const Blend *blend, FilmInstant timing) {
    const Clip *clip = blend->earlier_clip;
    if (clip->replay == blend->clip->replay)
        return (FilmInstant){timing.film_time, clip->time_map.length_seconds + timing.clip_seconds,
                             timing.moment, timing.view_index};
    return (FilmInstant){timing.film_time, clip->time_map.length_seconds,
                         sample_time_at(clip_world_time(clip, clip->time_map.length_seconds)),
                         timing.view_index};
}

static CameraState earlier_framing(const Blend *blend, FilmInstant timing) {
    return camera_evaluate(blend->earlier, earlier_timing(blend, timing));
}

static FilmInstant timing_at(const Blend *blend, double seconds) {
    return (FilmInstant){blend->clip->film_start + seconds - blend->clip->trimmed_seconds, seconds,
                         sample_time_at(clip_world_time(blend->clip, seconds))};
}

static Quat turn_between(void *user, double seconds) {
    const Blend *blend = user;
    FilmInstant timing = timing_at(blend, seconds);
    Quat a = earlier_framing(blend, timing).view.rotation,
         b = camera_evaluate(blend->later, timing).view.rotation;
    return blend->turns_over ? quat_mul(b, quat_inverse(a))
                             : yaw_rotation(rotation_yaw(b) - rotation_yaw(a));
}

static bool either_turns_over(const Blend *blend) {
    const int steps = 32;
    for (int i = 0; i <= steps; i++) {
        FilmInstant timing = timing_at(blend, blend->seconds * i / steps);
        if (is_upside_down(earlier_framing(blend, timing).view.rotation) ||
            is_upside_down(camera_evaluate(blend->later, timing).view.rotation))
            return true;
    }
    return false;
}

// Yaw and tilt are mixed apart, which keeps two level cameras level.
static Quat mix_rotations(const Blend *blend, double seconds, Quat a, Quat b, double weight) {
    if (blend->turns_over)
        return quat_mul(
            winding_share(&blend->winding, seconds, quat_mul(b, quat_inverse(a)), weight), a);
    double yaw = rotation_yaw(a), later_yaw = rotation_yaw(b);
    Quat tilt = rotation_without_yaw(a, yaw), later_tilt = rotation_without_yaw(b, later_yaw);
    yaw += weight * winding_unwind(&blend->winding, seconds, later_yaw - yaw);
    return quat_mul(yaw_rotation(yaw), retake_slerp(tilt, later_tilt, weight));
}

// The focus in the camera's axes, with the zoom taken out. So where both cameras have it on one
// spot, it stays there.
static Vec3 focus_seen(FocusedView sight) {
    double zoom = 1 / fov_tangents(sight.view.fov_degrees, 1).y;
    return vec_mul_components(view_to_eye_space(sight.view, sight.focus), (Vec3){zoom, zoom, 1});
}

static View mix_views(const Blend *blend, double seconds, FocusedView a, FocusedView b,
                      double weight) {
    View view = {
        .rotation = mix_rotations(blend, seconds, a.view.rotation, b.view.rotation, weight),
        .fov_degrees = a.view.fov_degrees + (b.view.fov_degrees - a.view.fov_degrees) * weight};
    double zoom = fov_tangents(view.fov_degrees, 1).y;
    Vec3 seen =
        vec_mul_components(vec_lerp(focus_seen(a), focus_seen(b), weight), (Vec3){zoom, zoom, 1});
    view.position = vec_sub(vec_lerp(a.focus, b.focus, weight), quat_rotate(view.rotation, seen));
    return view;
}

static CameraState mix(const Blend *blend, FilmInstant timing) {
    CameraState a = earlier_framing(blend, timing), b = camera_evaluate(blend->later, timing);
    if (!camera_crew(blend->earlier)->focus || !camera_crew(blend->later)->focus) {
        a.focus = a.view.position;
        b.focus = b.view.position;
    }
    double weight = smooth_ramp(timing.clip_seconds, 0, blend->seconds);
    return (CameraState){
        mix_views(blend, timing.clip_seconds, (FocusedView){a.view, a.focus},
                  (FocusedView){b.view, b.focus}, weight),
        a.trauma + (b.trauma - a.trauma) * weight, vec_lerp(a.focus, b.focus, weight),
        .optics = optics_mix(a.optics, b.optics, weight),
        mix_views(blend, timing.clip_seconds, (FocusedView){a.unshaken_view, a.focus},
                  (FocusedView){b.unshaken_view, b.focus}, weight)};
}

static FocusedView sight_for_clearance(void *user, double seconds) {
    const Blend *blend = user;
    FilmInstant timing = timing_at(blend, clamp(seconds, 0, blend->seconds));
    CameraState framing = mix(blend, timing);
    return (FocusedView){framing.view, framing.focus, timing.moment.time};
}

Blend *blend_create(Camera *earlier, Camera *later) {
    CameraContext *crew = camera_crew(later);
    Blend *blend = POOL_NEW(&crew->pool, 1, Blend);
    *blend = (Blend){earlier, later, camera_crew(earlier)->clip, crew->clip,
                     fmin(crew->clip->settings.blend_seconds, crew->clip->time_map.length_seconds)};
    if (camera_avoids_walls(earlier) && camera_avoids_walls(later))
        blend->clearance = clearance_create(
            crew, (WallAvoidanceParams){sight_for_clearance, blend, &blend->whole, true});
    return blend;
}

CameraState blend_frame(Blend *blend, FilmInstant timing) {
    if (timing.clip_seconds >= blend->seconds)
        return camera_evaluate(blend->later, timing);
    if (!blend->winding.count) {
        blend->turns_over = either_turns_over(blend);
        blend->winding = winding_follow(
            &camera_crew(blend->later)->pool,
            (UnwrapParams){turn_between, blend, 0, blend->seconds, blend->seconds / 2});
    }
    CameraState framing = mix(blend, timing);
    // At each end a camera has cleared itself.
    double share = smooth_ramp(fmin(timing.clip_seconds, blend->seconds - timing.clip_seconds), 0,
                               blend->seconds / 4);
    View *views[] = {&framing.view, &framing.unshaken_view};
    for (size_t i = 0; blend->clearance && i < COUNT_OF(views); i++)
        *views[i] = clearance_apply(blend->clearance, timing.clip_seconds,
                                    (FocusedView){*views[i], framing.focus}, share);
    framing.hidden_body = camera_hidden_body(blend->later, framing.view.position, framing.focus);
    if (framing.hidden_body == LEVEL_BODY && blend->earlier_clip->replay == blend->clip->replay)
        framing.hidden_body =
            camera_hidden_body(blend->earlier, framing.view.position, framing.focus);
    return framing;
}

// A split's views come out of one that is not split, or go into it, and its borders fade with that.
ScreenPartition blend_divide(Blend *blend, FilmInstant timing) {
    ScreenPartition later = camera_partition(blend->later, timing);
    if (timing.clip_seconds >= blend->seconds)
        return later;
    ScreenPartition earlier = camera_partition(blend->earlier, earlier_timing(blend, timing));
    double weight = smooth_ramp(timing.clip_seconds, 0, blend->seconds);
    ScreenPartition division = later.cell_count > 1 ? later : earlier;
    double share = later.cell_count == 1 ? 1 - weight : earlier.cell_count == 1 ? weight : 1;
    for (int i = 0; i < division.cell_count; i++) {
        for (int j = 0; j < division.cell_count; j++)
            division.border_strengths[i][j] *= share;
    }
    return division;
}
