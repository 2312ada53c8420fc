// Everything that a shot, a preset or an option can set, and the one table that declares it.
//
// A number that was left out and has no default is NAN, as is the x of such a vector.
#pragma once

#include <retake/rig.h>

#include "import/camera_file.h"
#include "io/setting_values.h"

static inline double number_or(double given, double otherwise) {
    return isnan(given) ? otherwise : given;
}

// Four channels of: sRGB in bytes; sRGB in 16 bits; or light as floats, with its alpha multiplied
// in.
typedef enum { PIXELS_SRGB8, PIXELS_SRGB16, PIXELS_LINEAR_FLOAT } PixelEncoding;

static inline size_t bytes_per_pixel(PixelEncoding kind) {
    return (size_t)4 << kind;
}

typedef struct {
    ImageSize size;
    int64_t max_side; // 0 for no limit
    FrameRate fps;
    const char *encoder, *pixel_format, *profile; // NULL to choose
    double crf, megabits_per_second, keyframe_seconds;
    int64_t bit_depth; // under 8 to choose
    bool has_alpha;
    double depth_range;
    CameraAxes camera_file_axes; // of a camera file,
    EulerOrder euler_order;      // and its order of angles
    double letterbox_aspect;     // the picture's width over its height; 0 fills the frame
    ImageSize picture_size;      // what the bars leave
    // An export sets these two. Bytes have no alpha.
    PixelEncoding pixel_encoding;
    bool is_depth;
} OutputSettings;

typedef enum { BLUR_OFF, BLUR_FAST, BLUR_MAX, BLUR_REFERENCE } BlurQuality;
typedef enum { SHUTTER_BOX, SHUTTER_TRIANGLE, SHUTTER_GAUSSIAN } ShutterShape;

typedef struct {
    BlurQuality quality;
    double shutter_degrees; // degrees; 360 is one frame
    ShutterShape shutter_shape;
    bool includes_camera_motion;
    int64_t reference_samples;
    double tolerance;
} BlurSettings;

typedef enum { TONE_NONE, TONE_NEUTRAL, TONE_FILMIC } ToneCurve;
typedef enum { FILTER_BOX, FILTER_SOFT } PixelFilter;

typedef struct {
    double exposure_stops; // stops
    ToneCurve tone_curve;
    PixelFilter pixel_filter;
    bool has_shadows, has_fog, has_stage, has_effects, has_dither;
    double shadow_softness, ambient_occlusion, light_scale;
    struct {
        double distance, height, base;
        Vec3 color;
    } mist;
    double bloom, vignette, grain;
    int64_t grain_seed;
    const char *lut_path; // from the working folder, or NULL
    double lut_strength;
} LookSettings;

typedef struct {
    double start_seconds, ease_seconds;
    FocusTarget focus;
} FocusPull;

typedef struct {
    double f_stop; // 0 for a pinhole
    FocusTarget focus;
    SettingList focus_pulls; // of FocusPull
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
    double from_seconds, to_seconds, fade_seconds, size;
    ScreenPoint screen_position;
    Vec3 color;
} Title;

typedef enum { TIMECODE_OFF, TIMECODE_FILM, TIMECODE_WORLD } TimecodeKind;
typedef enum { SPEED_OFF, SPEED_MPS, SPEED_KPH, SPEED_MPH, SPEED_KNOTS } SpeedUnit;

typedef struct {
    const char *font;
    double scale;
    TimecodeKind timecode;
    SpeedUnit speed_unit;
    bool shows_thirds;
    json_t *inputs, *name_tags; // true, false or names
    SettingList titles;         // of Title
} OverlaySettings;

typedef enum { PROJECTION_AUTO, PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGRAPHIC } ProjectionMode;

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
    CAMERA_TYPE_COUNT
} CameraType;
#define CAMERA_TYPE_NAMES                                                                          \
    "auto|game|fixed|follow|orbit|lock_on|mounted|first_person|third_person|path|file|split"

static inline bool camera_type_uses_rig(CameraType type) {
    return type == CAMERA_FIRST_PERSON || type == CAMERA_THIRD_PERSON;
}

// Whether it is the view that the player steered.
static inline bool camera_type_is_player_view(CameraType type) {
    return type == CAMERA_GAME || camera_type_uses_rig(type);
}

typedef enum { HEADING_AUTO, HEADING_FACING, HEADING_TRAVEL, HEADING_WORLD } HeadingKind;
typedef enum { LAYOUT_MIRRORED, LAYOUT_CENTERED, LAYOUT_ZOOM, LAYOUT_GRID } SplitLayout;
typedef enum { LOCK_THIRDS, LOCK_CLASSIC } LockMethod;
enum { STANCE_RECORDED }; // the others are a RetakeStanceName plus one

typedef struct {
    CameraType type;
    const char *subject;
    double fov_degrees, smoothing_seconds, coverage;
    ProjectionMode projection;
    double ortho_height;
    ScreenPoint screen_position;
    Vec3 position;
    Quat rotation;
    EntityOrPoint look_at;

    double distance, height, angle_degrees;
    double half_life, up_half_life, down_half_life, turn_half_life, jump_height;
    HeadingKind heading;
    double dead_zone, recenter_half_life, lead;
    json_t *group, *secondary_group;
    double group_fill, max_distance;
    double spin_degrees_per_second, orbit_degrees;
    bool is_eased;

    EntityOrPoint target;
    SettingList target_changes; // of Beat
    double target_blend_seconds;
    ScreenPoint target_screen_position;
    LockMethod lock_method;
    Vec3 lock_offset;
    double min_distance, max_elevation_degrees;

    const char *joint;
    bool keeps_horizon_level;
    SettingList path_keys; // of PathKey
    const char *relative_to;
    bool has_dolly_zoom;
    int stance;
    bool draws_subject;
    RetakeRig rig; // only the keys that were given mean anything

    const char *file;
    double file_start_seconds, file_fps;
    CameraAxes file_axes;
    EulerOrder euler_order;
    LengthUnit length_unit;
    bool file_includes_shake;

    SplitLayout split_layout;
    double border_width;
    Vec3 border_color;

    bool avoids_walls;
    double wall_clearance;
} CameraSettings;

// Something that is done at a world time, or at every event of a kind. Each list has some of these.
typedef struct {
    TimeReference at;
    const char *every;
    double speed, ease_seconds, seconds_before, seconds_after, hold_seconds, orbit_degrees,
        trauma_amount, blend_seconds, gain_db;
    EntityOrPoint target;
    const char *name, *file;
    size_t list_index; // of its list
} TimedItem;

typedef struct {
    double clip_seconds;
    Vec3 position;
    Quat rotation;
    EntityOrPoint look_at;
    double roll_degrees, fov_degrees;
} PathKey;

typedef struct {
    const char *entity;
    Vec3 position;
    double inner_radius, outer_radius, importance, pull, zoom;
} InterestPoint;

typedef struct {
    bool uses_recorded_points;
    double pull, zoom;
    SettingList points; // of InterestPoint
} InterestSettings;

typedef struct {
    double amount, frequency;
    int64_t seed;
} NoiseSettings;

#define SEED_RECORDED INT64_MIN
#define NOISE_RECORDED (-1)

typedef struct {
    double scale;
    int64_t seed;
    int noise;
    double decay, exponent, frequency;
    Vec3 max_angle, max_offset;
    bool uses_recorded_trauma;
    SettingList added_trauma; // of Beat
    NoiseSettings handheld;
} ShakeSettings;

typedef struct {
    double jump_degrees, default_depth, lost_seconds, grace_seconds, wall_seconds, jitter_degrees,
        full_trauma, pinned_seconds, hitch_ticks;
    int64_t jitter_swings, max_filmstrips;
    double rest_speed, settled_fraction, acquired_fraction, mouse_dpi, stick_dead_zone;
    json_t *look_inputs, *stick_inputs; // two names each
} ReviewSettings;

typedef struct {
    const char *music_path; // from the working folder, or NULL
    double offset_seconds, gain_db, fade_in_seconds, fade_out_seconds;
    SettingList events; // of Beat
} SoundSettings;

typedef enum {
    CLIMAX_EFFECT_NONE,
    CLIMAX_EFFECT_AUTO,
    CLIMAX_EFFECT_SLOW_MOTION,
    CLIMAX_EFFECT_BULLET_TIME
} ClimaxEffect;

typedef struct {
    double length_seconds, max_length_seconds;
    bool is_continuous, allows_cutaways;
    int64_t seed;
    json_t *events, *cameras; // names
    double typical_clip_seconds, min_clip_seconds, energy;
    ClimaxEffect climax_effect;
} DirectorSettings;

typedef struct {
    TimeReference from, to;
    double speed, duration_seconds, blend_seconds;
    SettingList ramps, slow_motion, hit_stop, bullet_time, markers; // of Beat
    NoiseSettings waver;
    bool refits_cameras;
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
    ImportMapping import;
    json_t *document_key; // where the table puts keys that shape the shot, not a clip
} Settings;

// A field's tags have bit n set if it is for cameras of type n. With none of those, it is for all.
enum { SETTING_FLAG_WHOLE_FILM = 1 << CAMERA_TYPE_COUNT }; // a clip cannot have it
extern const Setting shot_settings[];
const Setting *shot_setting_find(const char *path); // which must be in the table

// The tags of a key of `camera`, or of the first key in a section of it.
unsigned camera_key_types(const char *key);
// Writes "fixed, mounted or path" for those tags.
void camera_types_describe(unsigned tags, char *text, size_t size);
// What holds before any layer is applied.
Settings settings_defaults(void);
