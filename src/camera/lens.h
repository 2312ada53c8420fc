// A view, ready for projecting points.
#pragma once

#include "camera/composition.h"

#define DEFAULT_NEAR_PLANE                                                                         \
    0.02 // metres, unless the subject is small. In perspective there is no far one

typedef struct {
    double ortho_blend;            // 0 is perspective, and 1 orthographic
    double ortho_depth;            // the distance at which both show the same
    double aperture_radius;        // the opening's radius in metres; 0 for a pinhole
    double inverse_focus_distance; // 1 / the distance that is sharp
    NdcPoint shift;                // where on the screen the lens's axis is
    double near_plane;             // metres; 0 for DEFAULT_NEAR_PLANE
} Optics;

typedef struct {
    Affine to_world, to_eye;
    double scale_x, scale_y;      // from the tangent of an angle to -1..1 across the frame
    double shift_x, shift_y;      // added to x and y there, when the lens's axis is off centre
    double w_per_depth, w_offset; // clip-space w is taper x depth + flat
    double near_plane;            // metres
    Optics optics;
} Lens;

static inline Lens lens_from_view(View view, Optics optics, ImageSize size) {
    Lens lens = {rt_affine_compose(view.position, quat_normalize(view.rotation), UNIT_SCALE),
                 .shift_x = optics.shift.x,
                 optics.shift.y,
                 1 - optics.ortho_blend,
                 .w_offset = optics.ortho_blend * optics.ortho_depth,
                 .near_plane = optics.near_plane > 0 ? optics.near_plane : DEFAULT_NEAR_PLANE,
                 .optics = optics};
    lens.to_eye = rt_affine_inverse(&lens.to_world);
    lens.scale_y = 1 / tan(view.fov_degrees * RADIANS_PER_DEGREE / 2);
    lens.scale_x = lens.scale_y * size.height / size.width;
    return lens;
}

// Narrows it to a part of a frame, which has its bottom left at a pixel.
static inline void lens_crop(Lens *lens, ImageSize frame, int x, int y, ImageSize part) {
    lens->scale_x *= (double)frame.width / part.width;
    lens->scale_y *= (double)frame.height / part.height;
    lens->shift_x = (frame.width * (1 + lens->shift_x) - 2 * x - part.width) / part.width;
    lens->shift_y = (frame.height * (1 + lens->shift_y) - 2 * y - part.height) / part.height;
}

static inline double lens_clip_w(const Lens *lens, double depth) {
    return lens->w_per_depth * depth + lens->w_offset;
}

// x and y run from -1 to 1 across the frame, up and to the right. z is metres in front of the lens;
// x and y mean nothing unless it is positive.
static inline Vec3 lens_project(const Lens *lens, Vec3 world) {
    Vec3 eye = affine_transform_point(&lens->to_eye, world);
    double w = lens_clip_w(lens, -eye.z);
    return (Vec3){eye.x * lens->scale_x / w + lens->shift_x,
                  eye.y * lens->scale_y / w + lens->shift_y, -eye.z};
}

// The opposite of lens_project.
static inline Vec3 lens_unproject(const Lens *lens, Vec3 seen) {
    double w = lens_clip_w(lens, seen.z);
    return affine_transform_point(&lens->to_world,
                                  (Vec3){(seen.x - lens->shift_x) * w / lens->scale_x,
                                         (seen.y - lens->shift_y) * w / lens->scale_y, -seen.z});
}

// Of a metre across the view, at a depth.
static inline double lens_pixels_per_metre(const Lens *lens, ImageSize size, double depth) {
    return lens->scale_y * size.height / 2 / lens_clip_w(lens, fmax(depth, lens->near_plane));
}
