// Builds the camera's matrices. The camera's position is made relative to frame space in doubles,
// and all else is in floats.
#include "render/projection.h"

#include <cglm/struct/mat3.h>
#include <cglm/struct/mat4.h>
#include <cglm/struct/vec3.h>

#include "render/float_math.h"

// A view that is not wholly in perspective has its far plane at this many times its `ortho_depth`.
static const double ORTHO_FAR_PLANE_FACTOR = 500;
// The largest circle of confusion that the blur gather handles, as a fraction of the picture's
// shorter side. The spread of the sub-frames' own lens points has no limit.
static const double MAX_COC_FRACTION = 0.06;

// The gather's blur is straight and even, which holds only while a surface's depth changes by less
// than this fraction. At very high speed, a longer blur would reach past the vanishing point, into
// the sky.
static const double MAX_APPROACH_PER_SLICE = 0.3;
// These two hold for a whole shutter interval, however many slices it has, because a longer blur
// picks up the colours of whatever it passes.
static const double MAX_APPROACH = 1.5;           // as a fraction of the depth
static const double MAX_VELOCITY_IN_PICTURES = 1; // the unit is the picture's longer side

// Where a sub-frame takes its sample in the pixel and on the lens.
typedef struct {
    vec2s jitter_pixels;
    vec2s lens_offset; // metres
} CameraSample;

static CameraSample camera_sample(const SubFrame *sub_frame, const Lens *lens) {
    const double radius = lens->optics.aperture_radius;
    return (CameraSample){
        .jitter_pixels = to_vec2(sub_frame->jitter[0], sub_frame->jitter[1]),
        .lens_offset =
            to_vec2(sub_frame->lens_point[0] * radius, sub_frame->lens_point[1] * radius),
    };
}

static mat4s frame_to_eye(const RenderFrame *frame, const Lens *lens) {
    Affine to_eye = lens->to_eye;
    to_eye.origin = affine_transform_vector(&to_eye, vec_sub(frame->origin, lens->to_world.origin));
    return to_mat4(&to_eye);
}

// A blend of a perspective and an orthographic projection, with reversed depth. A lens offset
// shears it, so that what is nearer than the focus moves one way, and what is farther the other.
static mat4s eye_to_clip(const Lens *lens, ImageSize size, CameraSample sample) {
    const Optics *optics = &lens->optics;
    const double scale[2] = {lens->scale_x, lens->scale_y};
    const double shift[2] = {lens->shift_x - 2.0 * sample.jitter_pixels.x / size.width,
                             lens->shift_y - 2.0 * sample.jitter_pixels.y / size.height};
    mat4s rows = GLMS_MAT4_ZERO_INIT;
    for (int axis = 0; axis < 2; axis++) {
        const double shear = scale[axis] * sample.lens_offset.raw[axis];
        rows.raw[axis][axis] = (float)scale[axis];
        rows.raw[axis][2] =
            (float)-(shear * optics->inverse_focus_distance + shift[axis] * lens->w_per_depth);
        rows.raw[axis][3] = (float)(shift[axis] * lens->w_offset - shear);
    }
    // z / w runs from 1 at the near plane to 0 at the far plane, which in perspective is infinity.
    const double near_w = lens_clip_w(lens, lens->near_plane);
    const double z_fall_per_metre =
        optics->ortho_blend > 0 ? near_w / (ORTHO_FAR_PLANE_FACTOR * optics->ortho_depth) : 0;
    rows.col[2] =
        to_vec4((Vec3){.z = z_fall_per_metre}, near_w + z_fall_per_metre * lens->near_plane);
    rows.col[3] = to_vec4((Vec3){.z = -lens->w_per_depth}, lens->w_offset);
    return glms_mat4_transpose(rows);
}

static mat4s frame_to_clip(const RenderFrame *frame, const Lens *lens, CameraSample sample) {
    return glms_mat4_mul(eye_to_clip(lens, frame->band_size, sample), frame_to_eye(frame, lens));
}

// How much a matrix changes in a whole shutter interval, at the sub-frame's rate.
static mat4s change_per_shutter(const SubFrame *sub_frame, mat4s before, mat4s after) {
    mat4s difference;
    for (int i = 0; i < 4; i++)
        glm_vec4_sub(after.raw[i], before.raw[i], difference.raw[i]);
    return glms_mat4_scale(difference, (float)sub_frame_change_scale(sub_frame));
}

// The inverse of frame_to_clip, in the form that camera.glsl has.
typedef struct {
    mat3s to_origin, to_step;
} PixelRays;

static PixelRays pixel_rays(const RenderFrame *frame, const Lens *lens, CameraSample sample) {
    const ImageSize size = frame->band_size;
    const double pixel_width = 2 / (lens->scale_x * size.width);
    const double pixel_height = 2 / (lens->scale_y * size.height);
    const Vec3 bottom_left = {
        pixel_width * (sample.jitter_pixels.x - size.width * (1 + lens->shift_x) / 2),
        pixel_height * (sample.jitter_pixels.y - size.height * (1 + lens->shift_y) / 2),
    };
    // From (pixel, 1) to the x and y of eye space, where clip-space w is 1.
    const mat3s pixel_to_plane = {
        .col = {to_vec3((Vec3){.x = pixel_width}), to_vec3((Vec3){.y = pixel_height}),
                to_vec3(bottom_left)},
    };
    const vec3s lens_offset = {{sample.lens_offset.x, sample.lens_offset.y, 0}};
    const vec3s forward = {{0, 0, -1}};

    mat3s to_origin = glms_mat3_scale(pixel_to_plane, (float)lens->w_offset);
    to_origin.col[2] = glms_vec3_add(to_origin.col[2], lens_offset);
    mat3s to_step = glms_mat3_scale(pixel_to_plane, (float)lens->w_per_depth);
    const vec3s convergence =
        glms_vec3_scale(lens_offset, (float)lens->optics.inverse_focus_distance);
    to_step.col[2] = glms_vec3_add(to_step.col[2], glms_vec3_sub(forward, convergence));

    const mat3s eye_to_frame = to_mat3(&lens->to_world);
    PixelRays rays = {
        .to_origin = glms_mat3_mul(eye_to_frame, to_origin),
        .to_step = glms_mat3_mul(eye_to_frame, to_step),
    };
    const vec3s eye = to_vec3(vec_sub(lens->to_world.origin, frame->origin));
    rays.to_origin.col[2] = glms_vec3_add(rays.to_origin.col[2], eye);
    return rays;
}

// The radius of the aperture in pixels, where clip-space w is 1.
static double aperture_pixels(const RenderFrame *frame, const Lens *lens) {
    return lens->optics.aperture_radius * lens->scale_y * frame->band_size.height / 2;
}

CameraUniforms projection_camera_uniforms(const RenderFrame *frame, const SubFrame *sub_frame,
                                          bool uses_frozen_camera) {
    const Lens *lens = shutter_lens(frame->shutter, sub_frame->instant, uses_frozen_camera);
    const CameraSample sample = camera_sample(sub_frame, lens);
    const PixelRays rays = pixel_rays(frame, lens, sample);
    const Vec3 backward = lens->to_world.z;
    const double origin_depth = vec_dot(backward, vec_sub(lens->to_world.origin, frame->origin));
    const double aperture = aperture_pixels(frame, lens);
    CameraUniforms camera = {
        .to_clip = frame_to_clip(frame, lens, sample),
        .depth_plane = to_vec4(vec_scale(backward, -1), origin_depth),
        .pixel_to_ray_origin = std140_mat3(rays.to_origin),
        .pixel_to_ray_step = std140_mat3(rays.to_step),
        .viewport_size = size_to_vec2(frame->band_size),
        .w_per_depth = (float)lens->w_per_depth,
        .w_offset = (float)lens->w_offset,
        .coc_offset = (float)-aperture,
        .coc_per_depth = (float)(aperture * lens->optics.inverse_focus_distance),
        .max_coc = (float)(MAX_COC_FRACTION * picture_shorter_side(frame)),
        .is_frozen = uses_frozen_camera,
    };
    if (sub_frame->before && !uses_frozen_camera) {
        // Both have the sub-frame's jitter, or what keeps up with a fast camera would seem to move.
        const Lens *before = &sub_frame->before->lens;
        const Lens *after = &sub_frame->after->lens;
        camera.to_clip_change = change_per_shutter(
            sub_frame, frame_to_clip(frame, before, camera_sample(sub_frame, before)),
            frame_to_clip(frame, after, camera_sample(sub_frame, after)));
    }
    return camera;
}

void projection_limit_velocities(CameraUniforms *camera, const RenderFrame *frame,
                                 const SubFrame *sub_frame) {
    const BlurFilter *blur = sub_frame->blur;
    if (!blur)
        return;
    const double blurred_shutters =
        blur->slice_length / 2 * fmax(blur->slices_back, blur->slices_forward);
    const ImageSize picture = frame->output->picture_size;
    camera->inverse_max_approach =
        (float)fmax(blurred_shutters / MAX_APPROACH_PER_SLICE, 1 / MAX_APPROACH);
    camera->inverse_max_velocity =
        (float)(1 / (MAX_VELOCITY_IN_PICTURES * fmax(picture.width, picture.height)));
}

static Lens in_perspective(Lens lens) {
    lens.w_per_depth = 1;
    lens.w_offset = 0;
    return lens;
}

SkyUniforms projection_sky_uniforms(const RenderFrame *frame, const SubFrame *sub_frame) {
    const bool uses_frozen_camera = frame->shutter->body_flags[LEVEL_BODY].uses_frozen_camera;
    const Lens lens =
        in_perspective(*shutter_lens(frame->shutter, sub_frame->instant, uses_frozen_camera));
    const double coc = aperture_pixels(frame, &lens) * lens.optics.inverse_focus_distance;
    const PixelRays rays = pixel_rays(frame, &lens, camera_sample(sub_frame, &lens));
    SkyUniforms sky = {
        .pixel_to_ray = std140_mat3(rays.to_step),
        .viewport_size = size_to_vec2(frame->band_size),
        .coc = (float)fmin(coc, MAX_COC_FRACTION * picture_shorter_side(frame)),
    };
    if (sub_frame->before && !uses_frozen_camera) {
        const Lens before = in_perspective(sub_frame->before->lens);
        const Lens after = in_perspective(sub_frame->after->lens);
        const CameraSample centred = {0};
        sky.to_clip_change = change_per_shutter(sub_frame, frame_to_clip(frame, &before, centred),
                                                frame_to_clip(frame, &after, centred));
    }
    return sky;
}
