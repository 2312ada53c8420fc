// A clip's camera: a pure function from an instant to a view.
//
// World time is the replay's clock, and film time is the finished video's. Both are in seconds.
#pragma once

#include "camera/lens.h"
#include "camera/partition.h"
#include "camera/path_spline.h"
#include "shot/timeline.h"
#include "take/recorded_camera.h"

typedef struct Camera Camera;

typedef struct {
    View view;     // shake included
    double trauma; // the strength of the shake, from 0 to 1
    Vec3 focus;    // the point that the camera frames, or its own position if there is none
    // A first-person camera's own body, which is not drawn. For none it is LEVEL_BODY, and not -1
    // as elsewhere in this file, so that a zeroed state hides nothing. The level is never hidden.
    int hidden_body;
    bool shows_view_models; // it is the game's own first-person view
    Optics optics;
    // Without shake or hand-held motion, unless the recording has the shake baked in.
    View unshaken_view;
} CameraState;

// One instant, on every clock.
typedef struct {
    double film_time;
    double clip_seconds; // film time into the clip
    SampleTime world_time;
    int view_index; // of a split screen; view 0 is the subject's
} FilmInstant;

// Where the clip leaves the camera's type or subject open, the camera chooses, and adds a note to
// the report if `reports_choices`. The clip must outlive the camera.
Camera *camera_create(const Clip *clip, ImageSize size, bool reports_choices, Report *report);
void camera_destroy(Camera *camera);

CameraState camera_evaluate(Camera *camera, FilmInstant instant);
ScreenPartition camera_partition(Camera *camera, FilmInstant instant);

// ---- What the camera does over time

double camera_trauma(const Camera *camera, double world_time);
// What a path's keys add to the look's exposure.
double camera_exposure_stops(const Camera *camera, double clip_seconds);
// Whether it is the game's camera, and that is declared `first_person`.
bool camera_is_recorded_first_person(const Camera *camera);
// The body that the camera is locked on to, or -1.
int camera_lock_on_target(const Camera *camera, double world_time);
// The body that the camera is meant to show at an instant, or -1. It is `default_body` unless the
// shot names a subject, or a path's keys or the game's camera change the subject over time.
int camera_subject(const Camera *camera, FilmInstant instant, int default_body);
bool camera_cuts_between(Camera *camera, double from_world_time, double to_world_time);

// ---- Settings

const Clip *camera_clip(const Camera *camera);
// The clip's camera settings, after the camera has made its choices. The type is never CAMERA_AUTO.
const CameraSettings *camera_settings(const Camera *camera);
CameraType camera_type(const Camera *camera);

// The values that a following camera uses, whether they were set in the shot or chosen.
typedef struct {
    double subject_size; // the diagonal of its bounds, in metres
    double half_life;    // seconds
    double distance;     // metres behind the subject
    double height;       // metres above the subject
    double fov_degrees;
} FollowValues;

// The camera's type must be follow, orbit or lock_on.
FollowValues camera_follow_values(const Camera *camera);

// NULL unless the camera's type is path.
const PathSpline *camera_path_spline(const Camera *camera);
// A path's own view in world space, without shake or smoothing. The camera's type must be path.
View camera_path_view(Camera *camera, double clip_seconds);
// Converts a view in world space to the space of a path's keys. The camera's type must be path.
View camera_view_to_path_key(Camera *camera, double clip_seconds, View view);

typedef struct {
    InterestPoint point; // with defaults filled in
    int body;            // -1 for a fixed position
    Vec3 position;
} PlacedInterestPoint;

typedef ARRAY(PlacedInterestPoint) PlacedInterestPoints;

// The clip's points of interest that exist at a time, whether or not this camera uses them. The
// caller frees the items.
PlacedInterestPoints camera_interest_points(const Camera *camera, SampleTime world_time);

// ---- The game's own camera

// The game's recorded camera that goes with this camera's subject.
const RecordedCamera *camera_recording(const Camera *camera);
// Whether the recorded camera is orthographic. If it is, sets `to_camera` to the unit vector from
// what it shows towards it.
bool camera_recording_is_orthographic(const Camera *camera, Vec3 *to_camera);
// Moves `view` as the game's own shake moved the recorded camera, which must have been recorded
// both with and without its shake.
View camera_apply_recorded_shake(const Camera *camera, double world_time, View view);
// Whether the game recorded the ticks of its rig, so that the rig can be run again exactly.
bool camera_has_rig_ticks(const Camera *camera);
// Sets `rig` to the rig's settings at a world time: the recording's, with the shot's over them, and
// not scaled to the subject. Returns false if neither the recording nor the shot uses a rig.
bool camera_rig_at(const Camera *camera, double world_time, RetakeRig *rig);
