// A clip's camera: a pure function from an instant to a view.
#pragma once

#include "camera/clearance.h"
#include "camera/division.h"
#include "camera/optics.h"

typedef struct Camera Camera;

typedef struct {
    View view; // shake included
    double trauma;
    Vec3 focus; // what the camera is about; its own position if there is nothing
    int wearer; // the body whose eyes these are, which is not drawn; or LEVEL_BODY
    Optics optics;
    View unshaken; // without the shake and the sway, as far as the recording keeps them apart
} Framing;

// One instant, on every clock.
typedef struct {
    double film_time;
    double seconds; // into the clip
    Moment moment;
    int view; // of a split screen; the first is the subject's
} Timing;

// Says what it chose, where the clip leaves the camera or its subject open, if `announce`. The clip
// must outlive it.
Camera *camera_create(const Clip *clip, Size size, bool announce, Report *report);
// One of a split screen's cameras, with these settings in place of the clip's.
Camera *camera_create_part(const Clip *clip, const CameraSettings *settings, double aspect,
                           Report *report);
void camera_destroy(Camera *camera);
Framing camera_frame(Camera *camera, Timing timing);
Division camera_divide(Camera *camera, Timing timing);
View camera_shake(const Camera *camera, Timing timing, View view); // as it shakes its own

// A framing's wearer, for a view from this place.
int camera_wearer(const Camera *camera, Vec3 position, Vec3 focus);
Crew *camera_crew(Camera *camera);
bool camera_avoids_walls(const Camera *camera);
double camera_trauma(const Camera *camera, double world_time);
int camera_target(const Camera *camera, double world_time); // the body that it locks on to, or -1
// The body that it is meant to show at an instant, or -1; `usual` if that never changes.
int camera_subject(const Camera *camera, Timing timing, int usual);
bool camera_cuts(Camera *camera, double from, double to); // between two world times
const Route *camera_route(const Camera *camera);          // NULL unless it is a path
// What a path's key must say, to give this view so many seconds into the clip.
View camera_key_for(Camera *camera, double seconds, View view);
