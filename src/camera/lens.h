// A camera's projection, between world space and the screen.
#pragma once

#include "camera/composition.h"

// In metres. It is nearer if the subject is small. A perspective projection has no far plane.
#define DEFAULT_NEAR_PLANE 0.02

// What a projection needs besides a View's pose and field of view. Lengths are in metres.
typedef struct {
    double ortho_blend;            // 0 is perspective, and 1 orthographic
    double ortho_depth;            // the depth at which both projections have the same scale
    double aperture_radius;        // 0 for a pinhole
    double inverse_focus_distance; // 1 / the distance that is sharp
    NdcPoint shift;                // where the optical axis is on the screen
    double near_plane;             // 0 for DEFAULT_NEAR_PLANE
} Optics;

typedef struct {
    Affine to_world, to_eye;
    double scale_x, scale_y;      // from eye space to clip space
    double shift_x, shift_y;      // added in normalised device coordinates
    double w_per_depth, w_offset; // clip-space w is w_per_depth * depth + w_offset
    double near_plane;            // metres
    Optics optics;
} Lens;

static inline Lens lens_from_view(View view, Optics optics, ImageSize size) {
    const Affine to_world =
        rt_affine_compose(view.position, quat_normalize(view.rotation), UNIT_SCALE);
    const double scale_y = 1 / tan(view.fov_degrees * RADIANS_PER_DEGREE / 2);
    return (Lens){.to_world = to_world,
                  .to_eye = rt_affine_inverse(&to_world),
                  .scale_x = scale_y * size.height / size.width,
                  .scale_y = scale_y,
                  .shift_x = optics.shift.x,
                  .shift_y = optics.shift.y,
                  .w_per_depth = 1 - optics.ortho_blend,
                  .w_offset = optics.ortho_blend * optics.ortho_depth,
                  .near_plane = optics.near_plane > 0 ? optics.near_plane : DEFAULT_NEAR_PLANE,
                  .optics = optics};
}

// Narrows the lens to a rectangle of the frame. `left` and `bottom` are in pixels, with +y up.
static inline void lens_crop(Lens *lens, ImageSize frame, int left, int bottom, ImageSize crop) {
    lens->scale_x *= (double)frame.width / crop.width;
    lens->scale_y *= (double)frame.height / crop.height;
    lens->shift_x = (frame.width * (1 + lens->shift_x) - 2 * left - crop.width) / crop.width;
    lens->shift_y = (frame.height * (1 + lens->shift_y) - 2 * bottom - crop.height) / crop.height;
}

static inline double lens_clip_w(const Lens *lens, double depth) {
    return lens->w_per_depth * depth + lens->w_offset;
}

// The result's x and y are normalised device coordinates, and its z is the depth in metres. Its x
// and y mean nothing unless the depth is positive.
static inline Vec3 lens_project(const Lens *lens, Vec3 world_point) {
    const Vec3 eye_point = affine_transform_point(&lens->to_eye, world_point);
    const double w = lens_clip_w(lens, -eye_point.z);
    return (Vec3){eye_point.x * lens->scale_x / w + lens->shift_x,
                  eye_point.y * lens->scale_y / w + lens->shift_y, -eye_point.z};
}

// The inverse of lens_project.
static inline Vec3 lens_unproject(const Lens *lens, Vec3 projected) {
    const double w = lens_clip_w(lens, projected.z);
    const Vec3 eye_point = {(projected.x - lens->shift_x) * w / lens->scale_x,
                            (projected.y - lens->shift_y) * w / lens->scale_y, -projected.z};
    return affine_transform_point(&lens->to_world, eye_point);
}

// How many pixels a metre across the view covers at a depth.
static inline double lens_pixels_per_metre(const Lens *lens, ImageSize size, double depth) {
    return lens->scale_y * size.height / 2 / lens_clip_w(lens, fmax(depth, lens->near_plane));
}
