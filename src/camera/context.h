// What every type of camera is given, and what it gives back.
#pragma once

#include "camera/camera.h"
#include "camera/tracked_point.h"
#include "shot/timeline.h"
#include "take/recorded_camera.h"

typedef struct {
    const Clip *clip;
    const Scene *scene;
    CameraSettings settings; // its type is never CAMERA_AUTO
    RecordedCamera recorded; // that goes with the subject
    double aspect;           // to compose for
    double fov;              // as given, or the usual one
    bool announces;          // what it chooses, where the shot leaves that open
    bool has_chosen;         // its subject
    Report *report;          // only while the camera is being set up
    Pool pool;
    Segment spell;
    TrackedPoint *subject; // NULL until it is asked for
    TrackedPoint *focus;   // what the camera is about, for orbits, blends and walls; or NULL
    Vec3 arm;              // of a camera that follows: crew_arm,
    double half_life;      // and its lag, whether or not the shot gives them
} CameraContext;

CameraContext *camera_crew(Camera *camera);

// An instant on both clocks.
typedef struct {
    double seconds;    // of film time into the clip
    SampleTime moment; // within the crew's spell
} CameraTime;

typedef struct {
    void *self;
    View (*view)(void *self, CameraTime cue);
    // Has the last word, once walls have moved the camera. May be NULL.
    View (*finish)(void *self, CameraTime cue, View view);
    bool carries_itself; // round a bullet time's orbit, by bullet_carry
    // Of a path: its keys, and the pose that their positions and rotations are relative to.
    const PathSpline *route;
    View (*key_space)(void *self, CameraTime cue);
    // Of a lock-on: the body that it is locked on to, or is changing to; or -1.
    int (*target)(void *self, double world_time);
    // Of a path whose keys aim at things: the body that it keeps to just then, or -1.
    int (*aim)(void *self, double seconds);
} CameraController;

// One for each type. They fail with the cause in the crew's report.
typedef bool OperatorSetUp(CameraContext *crew, CameraController *hands);
OperatorSetUp game_set_up, fixed_set_up, follow_set_up, lock_on_set_up, mounted_set_up,
    driven_set_up, path_set_up, file_set_up;

// These give NULL on failure, which names `key`.
TrackedPoint *crew_subject(CameraContext *crew);
TrackedPoint *crew_entity(CameraContext *crew, const char *name, const char *key);
// With no aim given, it is the subject.
TrackedPoint *crew_aim(CameraContext *crew, EntityOrPoint aim, const char *key);
// The body that the shot or the recording names as the subject, or -1.
int crew_named_subject(const CameraContext *crew);
// The body in a column of the recorded camera's focus, FOCUS_SUBJECT or FOCUS_TARGET; or -1.
int crew_recorded_focus(const CameraContext *crew, int column, double world_time);
// Whether the game's camera is orthographic. If so, `arm` is set to the way from what it shows to
// it.
bool crew_is_flat(const CameraContext *crew, Vec3 *arm);
bool crew_has_rig_ticks(const CameraContext *crew);
// Turns +Z to a mark's front, in its body's axes. Says so, once, if that is another axis.
Quat crew_front(const CameraContext *crew, const TrackedPoint *mark);
// From now on the camera cuts when the mark appears or teleports. It accepts and returns NULL.
TrackedPoint *crew_watch(CameraContext *crew, TrackedPoint *mark);

// From the focus to a camera behind it, as the focus faces +Z. Unless the shot says how far that
// is, it is `sizes` times the focus's diagonal.
Vec3 crew_arm(const CameraContext *crew, double sizes);

// For a grid on the world's clock, whose views must not depend on film time.
CameraTime crew_cue_at_world(CameraContext *crew, double time);
CameraTime crew_cue_at_film(CameraContext *crew, double seconds);
// The same, in the spell of that instant itself. Only for setting up.
CameraTime crew_visit(CameraContext *crew, double seconds);
