// Everything that a shot, a preset or an option can set, and the one table that declares it.
//
// A number that was left out and has no default is NAN, as is the x of such a vector.
#pragma once

#include <retake/rig.h>

#include "import/camera_file.h"
#include "shot/readers.h"

static inline double given_or(double given, double otherwise) {
    return isnan(given) ? otherwise : given;
}

// Four channels of: sRGB in bytes; sRGB in 16 bits; or light as floats, with its alpha multiplied
// in.
typedef enum { PIXELS_BYTES, PIXELS_DEEP, PIXELS_LINEAR } PixelKind;

static inline size_t pixel_bytes(PixelKind kind) {
    return (size_t)4 << kind;
}

typedef struct {
    Size size;
    int64_t max_side; // 0 for no limit
    Rate fps;
    const char *encoder, *pixel_format, *profile; // NULL to choose
    double crf, bitrate, keyframe_seconds;
    int64_t bits; // under 8 to choose
    bool alpha;
    double depth_range;
    CameraAxes axes;  // of a camera file,
    EulerOrder euler; // and its order of angles
    double letterbox; // the picture's width over its height; 0 fills the frame
    Size picture;     // what the bars leave
    // An export sets these two. Bytes have no alpha.
    PixelKind pixels;
    bool is_depth;
} OutputSettings;

typedef enum { BLUR_OFF, BLUR_FAST, BLUR_MAX, BLUR_REFERENCE } BlurQuality;
typedef enum { SHUTTER_BOX, SHUTTER_TRIANGLE, SHUTTER_GAUSSIAN } ShutterShape;

typedef struct {
    BlurQuality quality;
    double shutter; // degrees; 360 is one frame
    ShutterShape shape;
    bool camera;
    int64_t samples;
    double tolerance;
} BlurSettings;

typedef enum { TONE_NONE, TONE_NEUTRAL, TONE_FILMIC } ToneCurve;
typedef enum { FILTER_BOX, FILTER_SOFT } PixelFilter;

typedef struct {
    double exposure; // stops
    ToneCurve tone_curve;
    PixelFilter pixel_filter;
    bool shadows, fog, stage, effects, dither;
    double softness, occlusion, lamps;
    struct {
        double distance, height, base;
        Vec3 color;
    } mist;
    double bloom, vignette, grain;
    int64_t grain_seed;
    const char *lut; // from the working folder, or NULL
    double lut_strength;
} LookSettings;

typedef struct {
    double at, ease;
    Focal focus;
} FocusPull;

typedef struct {
    double f_stop; // 0 for a pinhole
    Focal focus;
    List pulls; // of FocusPull
} LensSettings;

typedef struct {
    json_t *entities, *color;
    double seconds, width;
} TrailSettings;

typedef struct {
    json_t *entities, *color;
    double opacity;
} GhostSettings;

typedef struct {
    const char *text;
    double from, to, fade, size;
    ScreenPoint screen;
    Vec3 color;
} Title;

typedef enum { TIMECODE_OFF, TIMECODE_FILM, TIMECODE_WORLD } TimecodeKind;
typedef enum { SPEED_OFF, SPEED_MPS, SPEED_KPH, SPEED_MPH, SPEED_KNOTS } SpeedUnit;

typedef struct {
    const char *font;
    double scale;
    TimecodeKind timecode;
    SpeedUnit speed;
    bool thirds;
    json_t *inputs, *tags; // true, false or names
    List titles;           // of Title
} OverlaySettings;

typedef enum { PROJECTION_AUTO, PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGRAPHIC } Projection;

typedef enum {
    CAMERA_AUTO,
    CAMERA_GAME,
    CAMERA_FIXED,
    CAMERA_FOLLOW,
    CAMERA_ORBIT,
    CAMERA_LOCK_ON,
    CAMERA_MOUNTED,
    CAMERA_FIRST_PERSON,
    CAMERA_THIRD_PERSON,
    CAMERA_PATH,
    CAMERA_FILE,
    CAMERA_SPLIT,
    CAMERA_TYPES
} CameraType;
#define CAMERA_TYPE_NAMES                                                                          \
    "auto|game|fixed|follow|orbit|lock_on|mounted|first_person|third_person|path|file|split"

static inline bool camera_is_driven(CameraType type) {
    return type == CAMERA_FIRST_PERSON || type == CAMERA_THIRD_PERSON;
}

// Whether it is the view that the player steered.
static inline bool camera_is_players(CameraType type) {
    return type == CAMERA_GAME || camera_is_driven(type);
}

typedef enum { HEADING_AUTO, HEADING_FACING, HEADING_TRAVEL, HEADING_WORLD } HeadingKind;
typedef enum { LAYOUT_MIRRORED, LAYOUT_CENTERED, LAYOUT_ZOOM, LAYOUT_GRID } SplitLayout;
typedef enum { LOCK_THIRDS, LOCK_CLASSIC } LockMethod;
enum { STANCE_RECORDED }; // the others are a RetakeStanceName plus one

typedef struct {
    CameraType type;
    const char *subject;
    double fov, smoothing, coverage;
    Projection projection;
    double ortho_height;
    ScreenPoint screen;
    Vec3 pos;
    Quat rot;
    Aim look_at;

    double distance, height, angle;
    double half_life, up_half_life, down_half_life, turn_half_life, jump_height;
    HeadingKind heading;
    double dead_zone, recenter_half_life, lead;
    json_t *group, *secondary;
    double fill, max_distance;
    double spin, orbit;
    bool eased;

    Aim target;
    List targets; // of Beat
    double target_blend;
    ScreenPoint target_screen;
    LockMethod method;
    Vec3 offset;
    double min_distance, max_elevation;

    const char *joint;
    bool level_horizon;
    List keys; // of PathKey
    const char *relative_to;
    bool dolly_zoom;
    int stance;
    bool body;
    RetakeRig rig; // only the keys that were given mean anything

    const char *file;
    double start, fps;
    CameraAxes axes;
    EulerOrder euler;
    LengthUnit length_unit;
    bool shaken;

    SplitLayout layout;
    double border;
    Vec3 border_color;

    bool avoid;
    double clearance;
} CameraSettings;

// Something that is done at a world time, or at every event of a kind. Each list has some of these.
typedef struct {
    When at;
    const char *every;
    double speed, ease, before, after, hold, orbit, amount, blend, gain;
    Aim target;
    const char *name, *file;
    size_t item; // of its list
} Beat;

typedef struct {
    double at;
    Vec3 pos;
    Quat rot;
    Aim look_at;
    double roll, fov;
} PathKey;

typedef struct {
    const char *entity;
    Vec3 pos;
    double inner, outer, importance, pull, zoom;
} InterestPoint;

typedef struct {
    bool recorded;
    double pull, zoom;
    List points; // of InterestPoint
} InterestSettings;

typedef struct {
    double amount, frequency;
    int64_t seed;
} Wobble;

#define SEED_RECORDED INT64_MIN
#define NOISE_RECORDED (-1)

typedef struct {
    double scale;
    int64_t seed;
    int noise;
    double decay, exponent, frequency;
    Vec3 max_angle, max_offset;
    bool recorded;
    List trauma; // of Beat
    Wobble handheld;
} ShakeSettings;

typedef struct {
    double jump, depth, lost, grace, wall, jitter, full_trauma, pinned, hitch;
    int64_t jitter_swings, pictures;
    double still, settled, acquired, dpi, dead_zone;
    json_t *look, *stick; // two names each
} ReviewSettings;

typedef struct {
    const char *music; // from the working folder, or NULL
    double offset, gain, fade_in, fade_out;
    List events; // of Beat
} SoundSettings;

typedef enum { BEAT_NONE, BEAT_AUTO, BEAT_SLOW_MOTION, BEAT_BULLET_TIME } BestBeat;

typedef struct {
    double length, max_length;
    bool continuous, cutaways;
    int64_t seed;
    json_t *events, *cameras; // names
    double shot, least_shot, energy;
    BestBeat best_beat;
} DirectorSettings;

typedef struct {
    When from, to;
    double speed, duration, blend;
    List ramps, slow_motion, hit_stop, bullet_time, markers; // of Beat
    Wobble waver;
    bool refit;
    OutputSettings output;
    BlurSettings blur;
    LookSettings look;
    LensSettings lens;
    TrailSettings trails;
    GhostSettings ghosts;
    OverlaySettings overlays;
    CameraSettings camera;
    InterestSettings interest;
    ShakeSettings shake;
    ReviewSettings review;
    DirectorSettings director;
    SoundSettings sound;
    Mapping import;
    json_t *document_key; // where the table puts keys that shape the shot, not a clip
} Settings;

// A field's tags have bit n set if it is for cameras of type n. With none of those, it is for all.
enum { TAG_WHOLE_FILM = 1 << CAMERA_TYPES }; // a clip cannot have it
extern const Field settings_table[];
const Field *field_named(const char *path); // which must be in the table

// The tags of a key of `camera`, or of the first key in a section of it.
unsigned camera_key_tags(const char *key);
// Writes "fixed, mounted or path" for those tags.
void camera_type_list(unsigned tags, char *text, size_t size);
// What holds before any layer is applied.
Settings settings_initial(void);
