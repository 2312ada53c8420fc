// Where a body is in a picture, how much of that it covers, and whether anything is in the way.
#pragma once

#include "camera/lens.h"
#include "shot/replay_cache.h"

// A body, with what is costly to find out about it.
typedef struct {
    const Replay *reel;
    int body; // or -1
    Box bounds;
    double size; // their diagonal in metres; about that of a person if it has none
} ObservedBody;

ObservedBody observed_body(const Replay *reel, int body);

typedef struct {
    bool exists;        // if not, the rest means nothing
    bool holds_camera;  // the camera is its eyes
    bool is_off_screen; // all of its box is
    bool is_hidden; // it is on screen, and neither its middle nor any point near its sides can be
                    // seen
    Vec3 centre;
    NdcPoint centre_ndc; // of that; NAN behind the camera
    double coverage;     // its box's share of the frame; NAN if it has no size
} Visibility;

Visibility visibility_measure(const ObservedBody *watched, const Lens *lens, SampleTime moment);
NdcPoint project_to_ndc(const Lens *lens, Vec3 place); // NAN behind the camera
// To the nearest crossing of the thirds, in shares of the frame's width and height.
double distance_from_thirds(NdcPoint spot);
// Whether a camera that films `subject`, which is at `centre` or at NAN, is inside something.
bool is_in_geometry(const ObservedBody *subject, Vec3 centre, Vec3 camera, double world_time);

static inline bool ndc_is_on_screen(NdcPoint spot) {
    return fabs(spot.x) <= 1 && fabs(spot.y) <= 1;
}
