// Where a body is in a picture, how much of the picture it covers, and whether it is occluded.
#pragma once

#include "camera/lens.h"
#include "shot/replay_cache.h"

// A body of a replay, with its bounds, which are costly to find.
typedef struct {
    const Replay *replay;
    int body;    // or -1
    Box bounds;  // in the body's own space
    double size; // the bounds' diagonal in metres; about a person's height if it has no bounds
} ObservedBody;

ObservedBody observed_body(const Replay *replay, int body);

typedef struct {
    bool exists;        // if false, the other members mean nothing
    bool holds_camera;  // the camera is at the body's eyes, as in a first-person view
    bool is_off_screen; // no part of its bounds is in the frame
    bool is_hidden; // it is on screen, but its centre and points near its sides are all occluded
    Vec3 centre;    // of its bounds, in world space
    NdcPoint centre_ndc; // NAN behind the camera
    double coverage;     // the fraction of the frame that its bounds cover; NAN if it has none
} Visibility;

Visibility visibility_measure(const ObservedBody *observed, const Lens *lens, SampleTime when);
NdcPoint project_to_ndc(const Lens *lens, Vec3 point); // NAN behind the camera
// The distance to the nearest crossing of the thirds, in fractions of the frame's width and height.
double distance_from_thirds(NdcPoint point);
// Whether a camera that films `subject` is inside solid geometry. The x of `subject_centre` is NAN
// if the subject does not exist.
bool is_in_geometry(const ObservedBody *subject, Vec3 subject_centre, Vec3 camera_position,
                    double world_time);

static inline bool ndc_is_on_screen(NdcPoint point) {
    return fabs(point.x) <= 1 && fabs(point.y) <= 1;
}
