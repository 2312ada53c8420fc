// Interpolates two cameras' rotations, focus points and optics, and keeps the result out of walls.
#include "camera/blend.h"

#include "camera/camera_internal.h"
#include "camera/unwrapped_rotation.h"
#include "camera/wall_avoidance.h"

enum { UPSIDE_DOWN_TEST_STEPS = 32 };

struct Blend {
    Camera *outgoing, *incoming;
    double duration_seconds;
    WallAvoidance *wall_avoidance; // or NULL
    // Wall avoidance needs a segment. This one never changes, as each camera has its own.
    Segment constant_segment;

    // These two are computed for the first frame that is blended.
    bool goes_upside_down;      // either camera does, and so has no meaningful yaw
    UnwrappedRotation relative; // from the outgoing camera's rotation to the incoming one's
};

static bool shares_replay(const Blend *blend) {
    return camera_clip(blend->outgoing)->replay == camera_clip(blend->incoming)->replay;
}

static double incoming_weight(const Blend *blend, double clip_seconds) {
    return smooth_ramp(clip_seconds, 0, blend->duration_seconds);
}

static FilmInstant instant_at(const Blend *blend, double clip_seconds) {
    const Clip *clip = camera_clip(blend->incoming);
    return (FilmInstant){.film_time = clip->film_start + clip_seconds - clip->trimmed_seconds,
                         .clip_seconds = clip_seconds,
                         .world_time = sample_time_at(clip_world_time(clip, clip_seconds))};
}

// The outgoing camera goes on past its clip's end, in the incoming clip's world time. If that clip
// plays another replay, the outgoing camera holds its last view instead.
static FilmInstant outgoing_instant(const Blend *blend, FilmInstant instant) {
    const Clip *clip = camera_clip(blend->outgoing);
    const double length = clip->time_map.length_seconds;
    if (shares_replay(blend)) {
        instant.clip_seconds += length;
    } else {
        instant.clip_seconds = length;
        instant.world_time = sample_time_at(clip_world_time(clip, length));
    }
    return instant;
}

static CameraState evaluate_outgoing(const Blend *blend, FilmInstant instant) {
    return camera_evaluate(blend->outgoing, outgoing_instant(blend, instant));
}

// ---- Rotation

static Quat relative_rotation_at(void *user, double clip_seconds) {
    const Blend *blend = user;
    const FilmInstant instant = instant_at(blend, clip_seconds);
    const Quat from = evaluate_outgoing(blend, instant).view.rotation;
    const Quat to = camera_evaluate(blend->incoming, instant).view.rotation;
    return blend->goes_upside_down ? quat_mul(to, quat_inverse(from))
                                   : yaw_rotation(rotation_yaw(to) - rotation_yaw(from));
}

static bool either_goes_upside_down(const Blend *blend) {
    for (int i = 0; i <= UPSIDE_DOWN_TEST_STEPS; i++) {
        const FilmInstant instant =
            instant_at(blend, blend->duration_seconds * i / UPSIDE_DOWN_TEST_STEPS);
        if (is_upside_down(evaluate_outgoing(blend, instant).view.rotation) ||
            is_upside_down(camera_evaluate(blend->incoming, instant).view.rotation))
            return true;
    }
    return false;
}

static void bake_relative_rotation(Blend *blend) {
    blend->goes_upside_down = either_goes_upside_down(blend);
    const UnwrapParams params = {.rotation_at = relative_rotation_at,
                                 .user = blend,
                                 .start_time = 0,
                                 .end_time = blend->duration_seconds,
                                 .reference_time = blend->duration_seconds / 2};
    blend->relative = unwrapped_rotation_bake(&camera_context(blend->incoming)->pool, params);
}

// Yaw and tilt are interpolated separately, which keeps two level cameras level.
static Quat mix_rotations(const Blend *blend, double clip_seconds, Quat from, Quat to) {
    const double weight = incoming_weight(blend, clip_seconds);
    if (blend->goes_upside_down) {
        const Quat relative = quat_mul(to, quat_inverse(from));
        return quat_mul(
            unwrapped_rotation_fraction(&blend->relative, clip_seconds, relative, weight), from);
    }
    const double from_yaw = rotation_yaw(from);
    const double to_yaw = rotation_yaw(to);
    const double yaw_change =
        unwrapped_rotation_yaw(&blend->relative, clip_seconds, to_yaw - from_yaw);
    const Quat tilt = retake_slerp(rotation_without_yaw(from, from_yaw),
                                   rotation_without_yaw(to, to_yaw), weight);
    return quat_mul(yaw_rotation(from_yaw + weight * yaw_change), tilt);
}

// ---- The whole state

static double lerp(double from, double to, double weight) {
    return from + (to - from) * weight;
}

// The focus in eye space, with the zoom divided out. Interpolating this keeps the focus still on
// the screen if both cameras show it at the same position.
static Vec3 unzoomed_eye_focus(FocusedView focused) {
    const double scale = 1 / fov_tangents(focused.view.fov_degrees, 1).y;
    return vec_mul_components(view_to_eye_space(focused.view, focused.focus),
                              (Vec3){scale, scale, 1});
}

static View mix_views(const Blend *blend, double clip_seconds, FocusedView from, FocusedView to) {
    const double weight = incoming_weight(blend, clip_seconds);
    View view = {.rotation =
                     mix_rotations(blend, clip_seconds, from.view.rotation, to.view.rotation),
                 .fov_degrees = lerp(from.view.fov_degrees, to.view.fov_degrees, weight)};
    const double tangent = fov_tangents(view.fov_degrees, 1).y;
    const Vec3 unzoomed = vec_lerp(unzoomed_eye_focus(from), unzoomed_eye_focus(to), weight);
    const Vec3 eye_focus = vec_mul_components(unzoomed, (Vec3){tangent, tangent, 1});
    view.position =
        vec_sub(vec_lerp(from.focus, to.focus, weight), quat_rotate(view.rotation, eye_focus));
    return view;
}

static Optics mix_optics(Optics from, Optics to, double weight) {
    // A pinhole has no focus distance of its own, and takes the other lens's.
    const Optics *from_focus = from.aperture_radius > 0 ? &from : &to;
    const Optics *to_focus = to.aperture_radius > 0 ? &to : &from;
    return (Optics){
        .ortho_blend = lerp(from.ortho_blend, to.ortho_blend, weight),
        .ortho_depth = lerp(from.ortho_depth, to.ortho_depth, weight),
        .aperture_radius = lerp(from.aperture_radius, to.aperture_radius, weight),
        .inverse_focus_distance =
            lerp(from_focus->inverse_focus_distance, to_focus->inverse_focus_distance, weight),
        .shift = {lerp(from.shift.x, to.shift.x, weight), lerp(from.shift.y, to.shift.y, weight)},
        .near_plane = lerp(from.near_plane, to.near_plane, weight),
    };
}

// This leaves out wall avoidance and the hidden body.
static CameraState mix_states(const Blend *blend, FilmInstant instant) {
    CameraState from = evaluate_outgoing(blend, instant);
    CameraState to = camera_evaluate(blend->incoming, instant);
    if (!camera_context(blend->outgoing)->focus || !camera_context(blend->incoming)->focus) {
        from.focus = from.view.position;
        to.focus = to.view.position;
    }
    const double seconds = instant.clip_seconds;
    const double weight = incoming_weight(blend, seconds);
    return (CameraState){
        .view = mix_views(blend, seconds, (FocusedView){.view = from.view, .focus = from.focus},
                          (FocusedView){.view = to.view, .focus = to.focus}),
        .trauma = lerp(from.trauma, to.trauma, weight),
        .focus = vec_lerp(from.focus, to.focus, weight),
        .optics = mix_optics(from.optics, to.optics, weight),
        .unshaken_view = mix_views(blend, seconds,
                                   (FocusedView){.view = from.unshaken_view, .focus = from.focus},
                                   (FocusedView){.view = to.unshaken_view, .focus = to.focus}),
    };
}

static FocusedView desired_view_at(void *user, double clip_seconds) {
    const Blend *blend = user;
    const FilmInstant instant = instant_at(blend, clamp(clip_seconds, 0, blend->duration_seconds));
    const CameraState state = mix_states(blend, instant);
    return (FocusedView){
        .view = state.view, .focus = state.focus, .world_time = instant.world_time.time};
}

Blend *blend_create(Camera *outgoing, Camera *incoming) {
    CameraContext *context = camera_context(incoming);
    const Clip *clip = context->clip;
    Blend *blend = POOL_NEW(&context->pool, 1, Blend);
    *blend = (Blend){.outgoing = outgoing,
                     .incoming = incoming,
                     .duration_seconds =
                         fmin(clip->settings.blend_seconds, clip->time_map.length_seconds)};
    if (camera_avoids_walls(outgoing) && camera_avoids_walls(incoming)) {
        const WallAvoidanceParams params = {.desired_view_at = desired_view_at,
                                            .user = blend,
                                            .segment = &blend->constant_segment,
                                            .prefers_rising = true};
        blend->wall_avoidance = wall_avoidance_create(context, params);
    }
    return blend;
}

// The correction fades out towards each end of the blend, where one camera has avoided walls
// itself.
static void avoid_walls(const Blend *blend, double clip_seconds, CameraState *state) {
    const double seconds_from_end = fmin(clip_seconds, blend->duration_seconds - clip_seconds);
    const double weight = smooth_ramp(seconds_from_end, 0, blend->duration_seconds / 4);
    state->view = wall_avoidance_apply(blend->wall_avoidance, clip_seconds, state->view,
                                       state->focus, weight);
    state->unshaken_view = wall_avoidance_apply(blend->wall_avoidance, clip_seconds,
                                                state->unshaken_view, state->focus, weight);
}

CameraState blend_evaluate(Blend *blend, FilmInstant instant) {
    if (instant.clip_seconds >= blend->duration_seconds)
        return camera_evaluate(blend->incoming, instant);
    if (!blend->relative.count) // it has not been baked yet
        bake_relative_rotation(blend);
    CameraState state = mix_states(blend, instant);
    if (blend->wall_avoidance)
        avoid_walls(blend, instant.clip_seconds, &state);
    state.hidden_body =
        camera_hidden_body(blend->incoming, instant, state.view.position, state.focus);
    if (state.hidden_body == LEVEL_BODY && shares_replay(blend))
        state.hidden_body =
            camera_hidden_body(blend->outgoing, instant, state.view.position, state.focus);
    return state;
}

// Between a split screen and a single view, the split's views diverge from the single one or
// converge on it, and the borders fade to match.
ScreenPartition blend_partition(Blend *blend, FilmInstant instant) {
    const ScreenPartition to = camera_partition(blend->incoming, instant);
    if (instant.clip_seconds >= blend->duration_seconds)
        return to;
    const ScreenPartition from =
        camera_partition(blend->outgoing, outgoing_instant(blend, instant));
    const double weight = incoming_weight(blend, instant.clip_seconds);
    ScreenPartition partition = to;
    double border_scale = 1;
    if (to.cell_count == 1) {
        partition = from;
        border_scale = 1 - weight;
    } else if (from.cell_count == 1) {
        border_scale = weight;
    }
    for (int i = 0; i < partition.cell_count; i++) {
        for (int j = 0; j < partition.cell_count; j++)
            partition.border_strengths[i][j] *= border_scale;
    }
    return partition;
}
