// The recorder: open, declare what there is, say each tick what it does, and close.
//
// One thread at a time may use a recorder. It compresses and writes on a thread of its own, and
// copies whatever it is given. It never ends the process, and of its calls only retake_open,
// retake_wait and retake_close wait for the disk. Every call accepts a NULL recorder, and fails.
//
// Positions, rotations and lengths are in the recording's `axes`, unless a comment says otherwise.
#ifndef RETAKE_RECORD_H
#define RETAKE_RECORD_H

#include "rig.h"

typedef struct RetakeRecorder RetakeRecorder;
typedef uint32_t RetakeId; // of an entity; 0 is none

typedef enum RetakeStatus {
    RETAKE_OK,
    RETAKE_DROPPED, // something was refused, such as a NaN; the recording goes on without it
    RETAKE_STOPPED  // the recording has ended, as on a full disk; what was written still plays
} RetakeStatus;

typedef enum RetakeSaveState {
    RETAKE_SAVE_NONE,
    RETAKE_SAVE_BUSY,
    RETAKE_SAVE_DONE,
    RETAKE_SAVE_FAILED
} RetakeSaveState;

// In these descriptions zero is the default of every field. Colours are sRGB "#rrggbb". A model,
// picture or sound is the name given to retake_declare_asset, or else the path of a file.

typedef enum RetakeToneCurve {
    RETAKE_TONE_RECORDED, // the look's `tone_table`; without one, RETAKE_TONE_NEUTRAL
    RETAKE_TONE_NONE,
    RETAKE_TONE_NEUTRAL,
    RETAKE_TONE_FILMIC
} RetakeToneCurve;

typedef enum RetakeFogKind {
    RETAKE_FOG_LINEAR, // or, with a `fog_distance`, exponential
    RETAKE_FOG_EXPONENTIAL,
    RETAKE_FOG_ADDITIVE // exponential, and it adds its colour without hiding anything
} RetakeFogKind;

typedef enum RetakeWeatherKind {
    RETAKE_WEATHER_CLEAR,
    RETAKE_WEATHER_RAIN,
    RETAKE_WEATHER_SNOW
} RetakeWeatherKind;

enum { RETAKE_TONE_TABLE_SIZE = 33 };

// Baked ambient light, at the points of a grid. It is in Retake's axes, as models are.
typedef struct RetakeLightGrid {
    const char *image;
    RetakeVec3 origin, spacing, counts;
    double intensity;
} RetakeLightGrid;

typedef struct RetakeWeather {
    RetakeWeatherKind kind;
    double amount;     // 1 is a steady fall
    const char *image; // of one drop or flake
    double size;
    RetakeVec3 velocity;
    double lightning; // the mean seconds between flashes
} RetakeWeather;

// How the game lights and finishes its picture. docs/look.md describes each field.
typedef struct RetakeLook {
    double exposure; // stops
    RetakeToneCurve tone_curve;
    // What the screen shows, from 0 to 1, for light from 2^-12 to 2^4 in steps of half a stop.
    double tone_table[RETAKE_TONE_TABLE_SIZE];
    double bloom, vignette, occlusion;
    int32_t no_bloom, no_vignette, no_occlusion; // the game has none at all
    double bloom_threshold;
    const char *panorama; // an equirectangular sky
    double sky_intensity;
    double panorama_turn;         // degrees about +Y, in Retake's axes
    const char *ambient_faces[6]; // the light on a surface that faces each way, ordered as `sky`
    double ambient_intensity;
    RetakeLightGrid light_grid;
    RetakeFogKind fog_kind;
    double fog_distance;  // at which exponential fog is half complete
    double fog_lamp_haze; // the strength of the haze round lamps
    int32_t no_lamp_shadows;
    RetakeWeather weather;
    double cloud_cover, cloud_height;
    uint64_t reserved[16];
} RetakeLook;

typedef struct RetakeRecording {
    // The take to write; NULL writes no file. An earlier "run.take" is kept, as "run.1.take" or the
    // next number that is free.
    const char *path;
    double keep_seconds; // above 0, the last so many seconds stay in memory for retake_save
    RetakeAxes axes;
    const RetakeShake *shake; // in Retake's axes
    const char *subject;      // the name of the entity to follow
    const char *level;        // a model that stands at the origin
    const char *credit;
    const char *background;       // a flat colour behind everything
    const char *zenith, *horizon; // the colours of a plain sky, in place of a background
    const char *sky[6];           // a sky box instead: right, left, up, down, front, back
    RetakeVec3 sun_direction;     // towards the sun
    const char *sun_color;
    double sun_intensity;
    const char *ambient;
    const char *fog_color;
    double fog_start, fog_end, fog_max;
    // Fog thins by a factor of e in each `fog_height` above `fog_base`.
    double fog_height, fog_base;
    int32_t no_shadows;
    const RetakeLook *look;
    uint64_t reserved[15];
} RetakeRecording;

typedef enum RetakeShape {
    RETAKE_SHAPE_NONE,
    RETAKE_SHAPE_BOX,
    RETAKE_SHAPE_SPHERE,
    RETAKE_SHAPE_CAPSULE,
    RETAKE_SHAPE_CYLINDER,
    RETAKE_SHAPE_PLANE, // faces up
    RETAKE_SHAPE_QUAD,  // stands upright, and shows on both sides
    RETAKE_SHAPE_DECAL  // a box, through which its image is projected downwards
} RetakeShape;

// An image cut into cells. The entity's clip, "0", "1" and so on, chooses the row.
typedef struct RetakeSheet {
    double columns, rows;
    double fps; // columns a second of the clip's time
} RetakeSheet;

typedef struct RetakeLight {
    const char *color;
    double intensity; // the light on a white surface one metre away; daylight is about 1
    double range;
    double cone; // above 0, a spot this many degrees wide, which shines ahead
} RetakeLight;

typedef enum RetakeEffectKind {
    RETAKE_EFFECT_NONE,
    RETAKE_EFFECT_TRAIL,
    RETAKE_EFFECT_SKID,
    RETAKE_EFFECT_FLAME,
    RETAKE_EFFECT_SPARKS,
    RETAKE_EFFECT_SMOKE,
    RETAKE_EFFECT_BLAST,
    RETAKE_EFFECT_FIRE,
    RETAKE_EFFECT_JET,
    RETAKE_EFFECT_PLUME,
    RETAKE_EFFECT_VAPOR,
    RETAKE_EFFECT_PARTICLES, // as the entity's `particles` say
    RETAKE_EFFECT_BEAM
} RetakeEffectKind;

// What an entity gives off while it exists.
typedef struct RetakeEffect {
    RetakeEffectKind kind;
    const char *color;
    double size;
    double seconds; // how long each particle lasts
} RetakeEffect;

// The rest of an effect that is the game's own: particles, or a beam. docs/effects.md describes
// each field. `color`, `size` and `seconds` are the RetakeEffect's.
typedef struct RetakeParticles {
    const char *image;
    double columns, rows; // of frames in the image, which play once in a particle's life
    double rate;          // particles a second
    double burst;         // particles at once, whenever the entity appears
    double growth;        // the last size is the first times 1 + this, which may be -1
    const char *end_color;
    double transparency; // 0 to 1
    double glow;         // it emits its colour times this, in place of being lit
    int32_t additive;
    RetakeVec3 velocity; // in the entity's axes
    RetakeVec3 box;      // the full extents of the space in which particles start
    double spread;       // degrees from `velocity`, at the most
    double gravity;      // a downward acceleration
    double drag;         // velocity falls by a factor of e in 1 / drag seconds
    double variation;    // 0 to 1: how much sizes, speeds and lifetimes differ
    double spin;         // degrees a second, at the most
    double max_distance; // from the camera, beyond which it is not drawn
    const char *to;      // the name of the entity at a beam's other end
    uint64_t reserved[8];
} RetakeParticles;

typedef struct RetakeEntity {
    const char *name;  // a name that is taken gets a number: "arrow", "arrow (2)"
    const char *model; // a .glb that needs no other file
    RetakeShape shape; // a shape in place of a model, centred on the entity's origin
    RetakeVec3 size;   // the shape's full extents
    const char *color;
    double transparency; // 0 to 1
    int32_t unlit;
    RetakeId parent;    // an entity that this one's pose is relative to
    const char *socket; // a node of the parent's model that the pose is relative to
    const char *joint;  // a node of the parent's model that the pose moves, in the model's axes
    const char *label;  // a name to show people
    const char *camera; // the camera that shows this entity in a split screen
    RetakeInterest interest;
    double glow;                // it emits its colour, times this
    double metallic, roughness; // 0 to 1. With neither, a shape is matte
    const char *image;          // a PNG, JPEG or WebP for a shape
    RetakeSheet sheet;
    int32_t pixelated; // the image is magnified without filtering
    int32_t billboard; // it is turned to face the camera
    RetakeLight light;
    RetakeEffect effect;
    const RetakeParticles *particles;
    uint64_t reserved[7];
} RetakeEntity;

typedef struct RetakeCamera {
    const char *name;         // NULL is the main camera, "game", here and in the calls below
    const RetakeShake *shake; // NULL is the recording's shake
    const RetakeRig *rig;     // for retake_record_rig
    uint64_t reserved[4];
} RetakeCamera;

typedef struct RetakeAnimation {
    const char *clip; // of the entity's model; NULL is the rest pose
    double time;      // seconds into the clip
    int32_t once;     // hold the clip's end, and do not loop
    double fade;      // the weight, 0 to 1, of `from_clip`, which is fading out
    const char *from_clip;
    double from_time;
    int32_t from_once;
} RetakeAnimation;

// A sound is heard from its entity, or else from its position. With neither it is heard alike
// everywhere, and in stereo if the file is.
typedef struct RetakeSound {
    const char *file; // WAV, Ogg, FLAC or MP3
    RetakeId entity;
    const RetakeVec3 *position;
    double distance;     // within which it has its full gain; 5 m by default
    double max_distance; // beyond which it is silent
    uint64_t reserved[4];
} RetakeSound;

enum {
    RETAKE_CUT = 1,         // the camera jumped here
    RETAKE_SHAKEN = 2,      // this is the final camera, and not the one before shake
    RETAKE_KIT_AXES = 4,    // the view is in Retake's axes, as the feel kit gives it
    RETAKE_ORTHOGRAPHIC = 8 // `fov_degrees` holds the picture's height, which is a length
};

// Returns NULL only if memory has run out. Otherwise close it, whatever retake_status says.
RETAKE_API RetakeRecorder *retake_open(const RetakeRecording *recording);
// The worst status so far. A failure on the recorder's thread shows at a later tick.
RETAKE_API RetakeStatus retake_status(const RetakeRecorder *recorder);
// The latest failure as one line, or "". Valid until the next call with this recorder.
RETAKE_API const char *retake_error(const RetakeRecorder *recorder);
// Writes what is left and frees the recorder. Returns the worst status of the recording, and copies
// the first message with that status into `error`, which may be NULL.
RETAKE_API RetakeStatus retake_close(RetakeRecorder *recorder, char *error, size_t error_size);

// Declarations may come at any time.

// Returns 0 on failure. The entity exists from its first pose; one with a parent also from a first
// scale or spin.
RETAKE_API RetakeId retake_declare_entity(RetakeRecorder *recorder, const RetakeEntity *entity);
// Ends the entity, and gives up its id and name to a later declaration that is the same in every
// field. A game that spawns things for hours then needs no more memory than at its busiest.
RETAKE_API RetakeStatus retake_release_entity(RetakeRecorder *recorder, RetakeId entity);
// Declares a model, a picture or a sound from memory. Give it no later than the tick in which it is
// first named.
RETAKE_API RetakeStatus retake_declare_asset(RetakeRecorder *recorder, const char *name,
                                             const void *data, size_t size);
// Only a camera with a rig or a shake of its own needs this, before anything is recorded for it.
RETAKE_API RetakeStatus retake_declare_camera(RetakeRecorder *recorder, const RetakeCamera *camera);

// Starts a tick: what is recorded until the next happens at `time`, in seconds. Time must not run
// backwards, and a tick at the same time goes on with the one before. What is recorded before the
// first tick belongs to it.
RETAKE_API RetakeStatus retake_tick(RetakeRecorder *recorder, double time);

// Motion between two poses is interpolated, so give one each tick while the entity might move.
RETAKE_API RetakeStatus retake_record_pose(RetakeRecorder *recorder, RetakeId entity,
                                           RetakeVec3 position, RetakeQuat rotation);
// A pose that was jumped to: nothing is interpolated or blurred across it.
RETAKE_API RetakeStatus retake_record_teleport(RetakeRecorder *recorder, RetakeId entity,
                                               RetakeVec3 position, RetakeQuat rotation);
RETAKE_API RetakeStatus retake_record_scale(RetakeRecorder *recorder, RetakeId entity,
                                            RetakeVec3 scale);
// The angular velocity in degrees a second, in the parent's axes. It says how many turns lie
// between two poses.
RETAKE_API RetakeStatus retake_record_spin(RetakeRecorder *recorder, RetakeId entity,
                                           RetakeVec3 spin);
RETAKE_API RetakeStatus retake_record_animation(RetakeRecorder *recorder, RetakeId entity,
                                                const RetakeAnimation *animation);

// These six change what the entity was declared with, until it is gone. Only changes are stored, so
// they may be called on every tick. A NULL model is the declared one again.
RETAKE_API RetakeStatus retake_record_model(RetakeRecorder *recorder, RetakeId entity,
                                            const char *model);
RETAKE_API RetakeStatus retake_record_color(RetakeRecorder *recorder, RetakeId entity,
                                            const char *color);
RETAKE_API RetakeStatus retake_record_opacity(RetakeRecorder *recorder, RetakeId entity,
                                              double opacity);
RETAKE_API RetakeStatus retake_record_glow(RetakeRecorder *recorder, RetakeId entity, double glow);
RETAKE_API RetakeStatus retake_record_light(RetakeRecorder *recorder, RetakeId entity,
                                            double intensity);
// A cell of its sheet, counted from 0 along each row.
RETAKE_API RetakeStatus retake_record_frame(RetakeRecorder *recorder, RetakeId entity,
                                            uint32_t frame);

// Makes the entity disappear. A later pose brings it back.
RETAKE_API RetakeStatus retake_record_gone(RetakeRecorder *recorder, RetakeId entity);

// A level, such as a stick or a button, holds until it changes. A delta, such as mouse counts, is
// summed. One name is always the one or the other.
RETAKE_API RetakeStatus retake_record_input(RetakeRecorder *recorder, const char *name,
                                            double level);
RETAKE_API RetakeStatus retake_record_delta(RetakeRecorder *recorder, const char *name,
                                            double delta);
// A value is a number or a text that overlays can show, such as a score. It holds until it changes.
RETAKE_API RetakeStatus retake_record_value(RetakeRecorder *recorder, const char *name,
                                            double number);
RETAKE_API RetakeStatus retake_record_text(RetakeRecorder *recorder, const char *name,
                                           const char *text);
// `entity` and `value` may be 0, and `position` NULL.
RETAKE_API RetakeStatus retake_record_event(RetakeRecorder *recorder, const char *name,
                                            RetakeId entity, double value,
                                            const RetakeVec3 *position);

// Plays a sound once. `gain` multiplies its amplitude, and `pitch` its rate; 1 leaves each alone.
RETAKE_API RetakeStatus retake_record_sound(RetakeRecorder *recorder, const RetakeSound *sound,
                                            double gain, double pitch);
// Starts the loop of this name, or changes it as it plays. Only changes are stored, so it may be
// called on every tick. A loop on an entity is silent while that entity is gone.
RETAKE_API RetakeStatus retake_record_loop(RetakeRecorder *recorder, const char *name,
                                           const RetakeSound *sound, double gain, double pitch);
// Does nothing unless the loop is playing.
RETAKE_API RetakeStatus retake_stop_loop(RetakeRecorder *recorder, const char *name);

RETAKE_API RetakeStatus retake_record_trauma(RetakeRecorder *recorder, const char *camera,
                                             double amount);
RETAKE_API RetakeStatus retake_record_camera(RetakeRecorder *recorder, const char *camera,
                                             RetakeView view, uint32_t flags);
// What the camera follows and locks on to.
RETAKE_API RetakeStatus retake_record_focus(RetakeRecorder *recorder, const char *camera,
                                            RetakeId subject, RetakeId target);
// Call this after each retake_rig_step, with the same arguments. It records the inputs, the state,
// any change of settings, and the camera before shake. These are in Retake's axes.
RETAKE_API RetakeStatus retake_record_rig(RetakeRecorder *recorder, const char *camera,
                                          const RetakeRig *rig, const RetakeRigState *state,
                                          const RetakeRigInput *input);

// Starts to save the last `keep_seconds`, up to this call. The file appears when it is whole.
// An earlier one is kept, as at RetakeRecording's `path`.
RETAKE_API RetakeStatus retake_save(RetakeRecorder *recorder, const char *path);
// How the latest save stands. Never waits. After a failure, retake_error gives its cause.
RETAKE_API RetakeSaveState retake_save_state(RetakeRecorder *recorder);
// Waits until the recorder's thread has caught up. Returns the worst status on that thread
// since the previous wait.
RETAKE_API RetakeStatus retake_wait(RetakeRecorder *recorder);

#endif
