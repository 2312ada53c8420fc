// A view, ready for projecting points.
#pragma once

#include "base/geometry.h"
#include "feel/shake.h"
#include "shot/settings.h"

#define NEAR_PLANE 0.02 // metres; there is no far one

typedef struct {
    Affine to_world, to_eye;
    double zoom_x, zoom_y; // from the tangent of an angle to -1..1 across the frame
} Lens;

static inline Lens lens_for(View view, Size size) {
    Lens lens = {rt_affine(view.position, quat_unit(view.rotation), UNIT_SCALE)};
    lens.to_eye = rt_affine_inverse(&lens.to_world);
    lens.zoom_y = 1 / tan(view.fov_degrees * RADIANS_PER_DEGREE / 2);
    lens.zoom_x = lens.zoom_y * size.height / size.width;
    return lens;
}

// x and y run from -1 to 1 across the frame, up and to the right. z is metres in front of the lens;
// x and y mean nothing unless it is positive.
static inline Vec3 lens_project(const Lens *lens, Vec3 world) {
    Vec3 eye = affine_point(&lens->to_eye, world);
    return (Vec3){eye.x * lens->zoom_x / -eye.z, eye.y * lens->zoom_y / -eye.z, -eye.z};
}

static inline Vec3 lens_unproject(const Lens *lens, Vec3 seen) {
    Vec3 eye = {seen.x * seen.z / lens->zoom_x, seen.y * seen.z / lens->zoom_y, -seen.z};
    return affine_point(&lens->to_world, eye);
}
