// A clip's camera: a pure function from an instant to a view.
#pragma once

#include "camera/lens.h"
#include "camera/partition.h"
#include "camera/path_spline.h"
#include "shot/timeline.h"
#include "take/recorded_camera.h"

typedef struct Camera Camera;

typedef struct {
    View view; // shake included
    double trauma;
    Vec3 focus;      // what the camera is about; its own position if there is nothing
    int hidden_body; // the body whose eyes these are, which is not drawn; or LEVEL_BODY
    Optics optics;
    View unshaken_view; // without the shake and the sway, as far as the recording keeps them apart
} CameraState;

// One instant, on every clock.
typedef struct {
    double film_time;
    double clip_seconds; // into the clip
    SampleTime moment;
    int view_index; // of a split screen; the first is the subject's
} FilmInstant;

// Says what it chose, where the clip leaves the camera or its subject open, if `announce`. The clip
// must outlive it.
Camera *camera_create(const Clip *clip, ImageSize size, bool announce, Report *report);
// One of a split screen's cameras, with these settings in place of the clip's.
Camera *camera_create_part(const Clip *clip, const CameraSettings *settings, double aspect,
                           Report *report);
void camera_destroy(Camera *camera);
CameraState camera_evaluate(Camera *camera, FilmInstant timing);
ScreenPartition camera_partition(Camera *camera, FilmInstant timing);
View camera_apply_shake(const Camera *camera, FilmInstant timing,
                        View view); // as it shakes its own

// A framing's wearer, for a view from this place.
int camera_hidden_body(const Camera *camera, Vec3 position, Vec3 focus);
bool camera_avoids_walls(const Camera *camera);
double camera_trauma(const Camera *camera, double world_time);
int camera_lock_on_target(const Camera *camera,
                          double world_time); // the body that it locks on to, or -1
// The body that it is meant to show at an instant, or -1; `usual` if that never changes.
int camera_subject(const Camera *camera, FilmInstant timing, int usual);
bool camera_cuts_between(Camera *camera, double from, double to); // between two world times
const PathSpline *camera_path_spline(const Camera *camera);       // NULL unless it is a path
// What a path's key must say, to give this view so many seconds into the clip.
View camera_view_to_path_key(Camera *camera, double seconds, View view);

const Clip *camera_clip(const Camera *camera);
// The clip's camera settings, after the camera has made its choices. The type is never CAMERA_AUTO.
const CameraSettings *camera_settings(const Camera *camera);
CameraType camera_type(const Camera *camera);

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

typedef struct {
    InterestPoint point; // with defaults filled in
    int body;            // -1 for a fixed position
    Vec3 position;
} PlacedInterestPoint;

typedef ARRAY(PlacedInterestPoint) PlacedInterestPoints;

// The clip's points of interest that exist at a moment, whether or not this camera uses them. The
// caller frees the items.
PlacedInterestPoints camera_interest_points(const Camera *camera, SampleTime moment);
