// The state that all parts of one camera share, and their ways of finding what to film.
#pragma once

#include "camera/composition.h"
#include "camera/tracked_point.h"
#include "shot/timeline.h"
#include "take/recorded_camera.h"

typedef struct {
    const Clip *clip;
    const Scene *scene;
    CameraSettings settings; // once the camera is set up, its type is not CAMERA_AUTO
    RecordedCamera recorded; // the game's camera that goes with the subject
    double aspect;           // to compose for
    double fov_degrees;      // the shot's, or the default
    Report *report;          // valid only while the camera is being set up
    bool reports_choices;    // the camera notes what it chooses where the shot leaves that open
    Pool pool;               // owns all parts of the camera
    Segment segment;         // the range of world time, between two cuts, that is being evaluated

    TrackedPoint *subject;   // NULL until context_require_subject is called
    bool has_chosen_subject; // the shot did not name it
    // What the camera frames, and so what orbits, blends and wall avoidance pivot on; or NULL.
    TrackedPoint *focus;

    // A following camera stores the values that it uses, whether or not the shot gave them.
    Vec3 follow_arm; // from context_compute_arm
    double follow_half_life;
} CameraContext;

// An instant as a controller sees it.
typedef struct {
    double clip_seconds; // film time into the clip
    SampleTime world;    // world time, within the context's segment
} CameraTime;

// ---- What to film
//
// The pool owns the points. On failure these return NULL, and the report names `setting_key`.

// The subject, which is chosen on the first call if the shot does not name it.
TrackedPoint *context_require_subject(CameraContext *context);
TrackedPoint *context_track_entity(CameraContext *context, const char *name,
                                   const char *setting_key);
// A target that is not set means the subject.
TrackedPoint *context_track_target(CameraContext *context, EntityOrPoint target,
                                   const char *setting_key);
// Tracks a body, with the camera's smoothing. It cannot fail.
TrackedPoint *context_track_body(CameraContext *context, int body);

// Makes the camera cut when the point's body appears or teleports.
void context_cut_on_teleports(CameraContext *context, const TrackedPoint *point);
// Tracks `look_at`, or else the subject, makes it the focus, and cuts on its teleports.
bool context_focus_on_look_at(CameraContext *context);
// Does the same for the subject, whatever `look_at` is.
bool context_focus_on_subject(CameraContext *context);

// The body that the shot or the recording names as the subject, or -1.
int context_named_subject(const CameraContext *context);
// The rotation from +Z to a body's front, in the body's space. The first time that the front is
// found to be another axis, a note is added to the report.
Quat context_front_rotation(const CameraContext *context, int body);
// The arm is the vector from the focus to the camera, for a focus that faces +Z. Unless the shot
// gives a distance or a coverage, the camera is `default_sizes` times the focus's size behind it.
Vec3 context_compute_arm(const CameraContext *context, double default_sizes);

// ---- The game's own camera

// The track of its views: the unshaken one if there is one, or else the shaken one, or else -1.
int context_recorded_view_track(const CameraContext *context);
// The body in the column FOCUS_SUBJECT or FOCUS_TARGET of a row of its focus track, or -1. The row
// may be NULL.
int context_focus_row_body(const CameraContext *context, const double *row, int column);
// See camera_recording_is_orthographic and camera_has_rig_ticks.
bool context_recording_is_orthographic(const CameraContext *context, Vec3 *to_camera);
bool context_has_rig_ticks(const CameraContext *context);

// ---- Time

// For a curve that is baked in world time, whose points must not depend on film time.
CameraTime context_time_from_world(CameraContext *context, double world_time);
CameraTime context_time_from_clip(CameraContext *context, double clip_seconds);
// The same, after moving to the segment that holds that instant. It is only for setting up.
CameraTime context_seek(CameraContext *context, double clip_seconds);
