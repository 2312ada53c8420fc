// A view, ready for projecting points.
#pragma once

#include "camera/optics.h"

typedef struct {
    Affine to_world, to_eye;
    double zoom_x, zoom_y; // from the tangent of an angle to -1..1 across the frame
    double slide, rise;    // added to x and y there, when the lens's axis is off centre
    double taper, flat;    // clip-space w is taper x depth + flat
    double near_plane;     // metres
    Optics optics;
} Lens;

static inline Lens lens_for(View view, Optics optics, Size size) {
    Lens lens = {rt_affine(view.position, quat_unit(view.rotation), UNIT_SCALE),
                 .slide = optics.shift.x,
                 optics.shift.y,
                 1 - optics.flatness,
                 .flat = optics.flatness * optics.flat_depth,
                 .near_plane = optics.near_plane > 0 ? optics.near_plane : NEAR_PLANE,
                 .optics = optics};
    lens.to_eye = rt_affine_inverse(&lens.to_world);
    lens.zoom_y = 1 / tan(view.fov_degrees * RADIANS_PER_DEGREE / 2);
    lens.zoom_x = lens.zoom_y * size.height / size.width;
    return lens;
}

// Narrows it to a part of a frame, which has its bottom left at a pixel.
static inline void lens_crop(Lens *lens, Size frame, int x, int y, Size part) {
    lens->zoom_x *= (double)frame.width / part.width;
    lens->zoom_y *= (double)frame.height / part.height;
    lens->slide = (frame.width * (1 + lens->slide) - 2 * x - part.width) / part.width;
    lens->rise = (frame.height * (1 + lens->rise) - 2 * y - part.height) / part.height;
}

static inline double lens_w(const Lens *lens, double depth) {
    return lens->taper * depth + lens->flat;
}

// x and y run from -1 to 1 across the frame, up and to the right. z is metres in front of the lens;
// x and y mean nothing unless it is positive.
static inline Vec3 lens_project(const Lens *lens, Vec3 world) {
    Vec3 eye = affine_point(&lens->to_eye, world);
    double w = lens_w(lens, -eye.z);
    return (Vec3){eye.x * lens->zoom_x / w + lens->slide, eye.y * lens->zoom_y / w + lens->rise,
                  -eye.z};
}

// The opposite of lens_project.
static inline Vec3 lens_unproject(const Lens *lens, Vec3 seen) {
    double w = lens_w(lens, seen.z);
    return affine_point(&lens->to_world, (Vec3){(seen.x - lens->slide) * w / lens->zoom_x,
                                                (seen.y - lens->rise) * w / lens->zoom_y, -seen.z});
}

// Of a metre across the view, at a depth.
static inline double lens_pixels(const Lens *lens, Size size, double depth) {
    return lens->zoom_y * size.height / 2 / lens_w(lens, fmax(depth, lens->near_plane));
}
