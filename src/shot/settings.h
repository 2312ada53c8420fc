// Everything that a shot, a preset or an option can set, as typed structs. The table that ties
// keys to these members, with their ranges, defaults and help, is in shot/settings_table.c.
//
// World time is a recording's clock, and film time is the output video's. Lengths are in metres,
// and half-lives in world seconds. A setting that was left out and has no default is NAN (for a
// vector, its x), NULL, UNSET_INTEGER or NO_CHOICE. Text and JSON are borrowed from the JSON that
// the settings were read from.
#pragma once

#include <retake/rig.h>

#include "import/camera_file.h"
#include "io/settings_json.h"
#include "take/declarations.h"

// How the four channels of a finished pixel are stored.
typedef enum {
    PIXELS_SRGB8,
    PIXELS_SRGB16,
    PIXELS_LINEAR_FLOAT // linear light, with premultiplied alpha
} PixelEncoding;

static inline size_t bytes_per_pixel(PixelEncoding encoding) {
    static const size_t sizes[] = {
        [PIXELS_SRGB8] = 4, [PIXELS_SRGB16] = 8, [PIXELS_LINEAR_FLOAT] = 16};
    return sizes[encoding];
}

static inline size_t picture_bytes(ImageSize size, PixelEncoding encoding) {
    return (size_t)size.width * (size_t)size.height * bytes_per_pixel(encoding);
}

typedef struct {
    ImageSize size;
    int64_t max_side; // pixels; 0 for no limit
    FrameRate fps;
    const char *encoder, *pixel_format, *profile; // each NULL to choose automatically
    double crf;
    double megabits_per_second;
    double keyframe_seconds;
    int64_t bit_depth; // bits in each channel; 0 to choose automatically
    bool has_alpha;
    double depth_range;          // the distance that is white in an image of depth
    CameraAxes camera_file_axes; // of a camera file that is written
    EulerOrder euler_order;      // of a camera file that is written
    double letterbox_aspect;     // the picture's width over its height; 0 fills the frame
    double band_megapixels;      // the most that is drawn in one go; 0 to choose by the memory

    // No key sets the remaining members.
    ImageSize picture_size;       // what the letterbox bars leave of `size`
    bool is_panorama;             // its cameras are equirectangular
    PixelEncoding pixel_encoding; // chosen by an export. PIXELS_SRGB8 has no alpha
    bool is_depth;                // an export wants depth in place of colour
} OutputSettings;

typedef enum { BLUR_OFF, BLUR_FAST, BLUR_MAX, BLUR_REFERENCE } BlurQuality;
typedef enum { SHUTTER_BOX, SHUTTER_TRIANGLE, SHUTTER_GAUSSIAN } ShutterShape;

typedef struct {
    BlurQuality quality;
    double shutter_degrees; // 360 is one frame
    ShutterShape shutter_shape;
    bool includes_camera_motion;
    int64_t reference_samples; // the sub-frames of BLUR_REFERENCE
    double tolerance;          // the error to aim for, in 255ths of full brightness
} BlurSettings;

typedef enum { FILTER_BOX, FILTER_SOFT } PixelFilter;
typedef enum { ANISOTROPY_AUTO, ANISOTROPY_ON, ANISOTROPY_OFF } AnisotropyMode;

typedef struct {
    double exposure_stops;
    ToneCurve tone_curve;
    PixelFilter pixel_filter;
    AnisotropyMode anisotropy;
    bool has_shadows, has_fog, has_stage, has_effects, has_dither;
    double shadow_softness;
    double ambient_occlusion;
    double light_scale; // multiplies point and spot lights
    struct {
        double distance; // at which mist hides half; above 0, it replaces the recording's fog
        double height;   // above 0, it thins by a factor e in each such height above `base`
        double base;
        Vec3 color;
    } mist;
    double reflections; // how much of the scene glossy surfaces show
    double lamp_haze;   // multiplies the haze round lamps
    bool has_weather;   // rain, snow, lightning and clouds
    double bloom, bloom_threshold, vignette, grain;
    double white_balance_kelvin, tint;
    double contrast, saturation;
    Vec3 lift, gamma, gain; // for red, green and blue
    int64_t grain_seed;
    const char *lut_path; // from the working folder, or NULL
    double lut_strength;
} LookSettings;

// A change of focus.
typedef struct {
    double start_seconds; // film seconds into the clip
    double ease_seconds;
    FocusTarget focus;
} FocusPull;

typedef struct {
    double f_stop; // 0 for a pinhole
    FocusTarget focus;
    SettingList focus_pulls; // of FocusPull
} LensSettings;

typedef struct {
    json_t *entities; // true, false or names
    json_t *color;    // a colour, a list of them, or "each"
    double seconds;   // world seconds over which a trail fades
    double width;
} TrailSettings;

typedef struct {
    json_t *entities; // the names of the ghosts, or NULL for the entities of later replays
    json_t *color;    // a tint, a list of them, or "each"
    double opacity;
} GhostSettings;

// The edge of the frame that a title comes from or leaves by, or how else it does so.
typedef enum {
    TITLE_FADE,
    TITLE_LEFT,
    TITLE_RIGHT,
    TITLE_TOP,
    TITLE_BOTTOM,
    TITLE_ZOOM
} TitleMotion;
typedef enum { VALUE_FORMAT_NUMBER, VALUE_FORMAT_CLOCK, VALUE_FORMAT_STOPWATCH } ValueFormat;

// It has an image, or else a text, a value or both.
typedef struct {
    const char *text;
    const char *image_path;
    const char *value; // the name of one of the recording's
    ValueFormat value_format;
    TitleMotion enter, exit;
    double opacity;
    double from_seconds, to_seconds; // into the film, or into the clip that owns the title
    double fade_seconds;
    double size; // of the letters or the image's height, as a fraction of the frame's shorter side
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
    json_t *inputs, *name_tags, *values, *feed; // each true, false or names
    SettingList titles;                         // of Title
} OverlaySettings;

typedef enum {
    PROJECTION_AUTO,
    PROJECTION_PERSPECTIVE,
    PROJECTION_ORTHOGRAPHIC,
    PROJECTION_EQUIRECTANGULAR
} ProjectionMode;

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

extern const char *const camera_type_names[]; // base/choices.h

// Whether the player's camera rig always drives a camera of this type.
static inline bool camera_type_uses_rig(CameraType type) {
    return type == CAMERA_FIRST_PERSON || type == CAMERA_THIRD_PERSON;
}

// Whether a camera of this type shows the view that the player steered.
static inline bool camera_type_is_player_view(CameraType type) {
    return type == CAMERA_GAME || camera_type_uses_rig(type);
}

typedef enum { HEADING_AUTO, HEADING_FACING, HEADING_TRAVEL, HEADING_WORLD } HeadingKind;
typedef enum { LAYOUT_MIRRORED, LAYOUT_CENTERED, LAYOUT_ZOOM, LAYOUT_GRID } SplitLayout;
typedef enum { LOCK_THIRDS, LOCK_CLASSIC } LockMethod;
enum { STANCE_RECORDED };

typedef struct {
    CameraType type;
    const char *subject;
    double fov_degrees;
    double smoothing_seconds;
    double coverage; // the subject's fraction of the frame's area
    ProjectionMode projection;
    double ortho_height;
    ScreenPoint screen_position; // of the subject
    Vec3 position;
    Quat rotation;
    EntityOrPoint look_at;

    // Following and orbiting.
    double distance, height, angle_degrees; // behind, above and round the subject
    double half_life, up_half_life, down_half_life, turn_half_life;
    double jump_height; // how high a jump may go before the camera rises
    HeadingKind heading;
    double dead_zone; // the fraction of the frame in which the subject moves freely
    double recenter_half_life;
    double lead;             // the fraction of the frame's width that is added ahead of the motion
    json_t *group;           // the names of entities that never leave the frame
    json_t *secondary_group; // the names of entities that stay in it while `max_distance` allows
    double group_fill;       // the fraction of the frame that those may fill
    double max_distance;
    double spin_degrees_per_second;
    double orbit_degrees; // over the whole clip
    bool is_eased;        // an orbit or a path starts and ends at rest

    // Lock-on.
    EntityOrPoint target;
    SettingList target_changes; // of TimedItem
    double target_blend_seconds;
    ScreenPoint target_screen_position;
    LockMethod lock_method;
    Vec3 lock_offset;
    double min_distance;
    double max_elevation_degrees;

    // Mounted cameras.
    const char *joint;
    bool keeps_horizon_level;

    // Paths.
    SettingList path_keys;   // of PathKey
    const char *relative_to; // an entity that the keys move with
    bool has_dolly_zoom;

    // The player's rig.
    int stance; // STANCE_RECORDED, or a RetakeStanceName plus one
    bool draws_subject;
    RetakeRig rig; // only the members that were given mean anything: use settings_apply_rig

    // Camera files.
    const char *file;
    double file_start_seconds;
    double file_fps;
    CameraAxes file_axes;
    EulerOrder euler_order;
    LengthUnit length_unit;
    bool file_includes_shake;

    // Split screens.
    SplitLayout split_layout;
    double border_width; // as a fraction of the picture's shorter side
    Vec3 border_color;

    // Walls.
    bool avoids_walls;
    double wall_clearance;
} CameraSettings;

// An item of a list that acts at a world time, or at every event of a kind: a ramp, slow motion, a
// stop, a marker, a hit, a sound or a change of target. Each list's table uses some of the members.
typedef struct {
    TimeReference at;
    const char *every;                    // an event's name, in place of `at`
    double speed;                         // world seconds per film second
    double ease_seconds;                  // film time
    double seconds_before, seconds_after; // world time that slow motion reaches on each side
    double hold_seconds;                  // film time that a stop lasts
    double orbit_degrees;                 // round the subject, during a bullet time
    double trauma_amount;
    EntityOrPoint target; // a lock-on's new target
    double blend_seconds; // world time that a change of target takes
    const char *name;     // of a marker
    const char *file;     // of a sound
    double gain_db;
    size_t list_index; // no key sets it: which item of its list this came from
} TimedItem;

typedef struct {
    double clip_seconds; // film time into the clip; NAN to pace the key by distance
    Vec3 position;
    Quat rotation;
    EntityOrPoint look_at;
    double roll_degrees;
    double fov_degrees;
    bool is_eased; // the camera comes to rest there
    FocusTarget focus;
    double exposure_stops;
} PathKey;

typedef struct {
    const char *entity; // or NULL
    Vec3 position;      // if there is no entity
    double inner_radius, outer_radius;
    double importance;
    double pull, zoom; // each NAN for InterestSettings' value
} InterestPoint;

typedef struct {
    bool uses_recorded_points;
    double pull;        // how much points of interest move the camera
    double zoom;        // how much they make it back off
    SettingList points; // of InterestPoint
} InterestSettings;

typedef struct {
    double amount;
    double frequency; // Hz of film time
    int64_t seed;
} NoiseSettings;

typedef struct {
    double scale;

    // Each of these that is given replaces the recording's value.
    int64_t seed;
    int noise; // a RetakeNoise
    double decay, exponent, frequency;
    Vec3 max_angle, max_offset;

    bool uses_recorded_trauma;
    SettingList added_trauma; // of TimedItem
    NoiseSettings handheld;   // its amount is in degrees
} ShakeSettings;

// The thresholds of a review's findings and measurements.
typedef struct {
    double jump_degrees;   // in one tick
    double default_depth;  // at which a move is taken as an angle, without a subject
    double lost_seconds;   // off screen or hidden, before a subject or target counts as lost
    double grace_seconds;  // that a new target may take to come into view
    double wall_seconds;   // inside geometry
    double jitter_degrees; // each way, for a swing to count
    int64_t jitter_swings; // in half a second
    double full_trauma;    // from which the shake counts as full
    double pinned_seconds; // of full shake
    double hitch_ticks;    // the longest gap in the recording, in usual ticks, that is no hitch
    int64_t max_filmstrips;
    double rest_speed;        // metres per second, under which the subject is at rest
    double settled_fraction;  // of its lag, within which the camera has settled
    double acquired_fraction; // of the screen, within which a new target has reached its place
    double mouse_dpi;
    double stick_dead_zone;
    json_t *look_inputs, *stick_inputs; // two names each: across, and up
} ReviewSettings;

typedef struct {
    const char *music_path; // from the working folder, or NULL
    double offset_seconds;  // into the music, at which the film starts
    double gain_db;
    double fade_in_seconds, fade_out_seconds;
    SettingList events; // of TimedItem: sounds on the world's clock
    double bpm_hint;
    json_t *beats; // seconds into the music, in place of those that are found; or NULL
    bool plays_recording;
    double game_gain_db, duck_db;
    bool has_drone;
    bool writes_stems;
} SoundSettings;

typedef enum {
    TRANSITION_CUT,
    TRANSITION_DISSOLVE,
    TRANSITION_DIP,
    TRANSITION_FLASH,
    TRANSITION_WHIP,
    TRANSITION_WIPE
} TransitionType;

extern const char *const transition_type_names[]; // base/choices.h

typedef enum { TOWARDS_LEFT, TOWARDS_RIGHT, TOWARDS_TOP, TOWARDS_BOTTOM } ScreenDirection;

// How a clip takes over from the one before.
typedef struct {
    TransitionType type;
    double seconds;
    Vec3 color;
    ScreenDirection direction;
} Transition;

// What the director does to time at the film's best moment.
typedef enum {
    CLIMAX_EFFECT_NONE,
    CLIMAX_EFFECT_AUTO,
    CLIMAX_EFFECT_SLOW_MOTION,
    CLIMAX_EFFECT_BULLET_TIME
} ClimaxEffect;

typedef struct {
    double length_seconds, max_length_seconds;
    bool is_continuous;
    bool allows_cutaways;
    int64_t seed;
    json_t *events, *cameras; // the names of the kinds that it may use; NULL for all
    double typical_clip_seconds, min_clip_seconds;
    double energy; // 0 favours cameras that stand apart, and 1 those that ride along
    ClimaxEffect climax_effect;
} DirectorSettings;

typedef struct {
    TimeReference from, to;
    double speed;                        // world seconds per film second
    double duration_seconds;             // film time, in place of `speed`
    double length_seconds, length_beats; // film time in all, to which the speeds are scaled
    Transition transition;
    double volume_db;     // of the game's sound
    double blend_seconds; // film time over which the camera comes from the previous clip's
    SettingList ramps, slow_motion, hit_stop, bullet_time, markers; // of TimedItem
    NoiseSettings waver;                                            // of the speed
    bool refits_cameras; // adapts cameras that were framed for 16:9 to a narrower picture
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

    const void *ignored_value; // receives keys such as "presets", which shape the shot's layers
    const json_t *source_json; // that settings_from_json read; or NULL
} Settings;

// The lists whose items the editor's timeline shows.
typedef enum {
    TIMELINE_ITEM_NONE,
    TIMELINE_ITEM_RAMP,
    TIMELINE_ITEM_SLOW_MOTION,
    TIMELINE_ITEM_HIT_STOP,
    TIMELINE_ITEM_BULLET_TIME,
    TIMELINE_ITEM_MARKER,
    TIMELINE_ITEM_TRAUMA,
    TIMELINE_ITEM_TARGET,
    TIMELINE_ITEM_CAMERA_KEY,
    TIMELINE_ITEM_TITLE,
    TIMELINE_ITEM_KIND_COUNT
} TimelineItemKind;

// ---- Values

// What holds before any layer, even the preset `cinematic`, is applied.
Settings settings_defaults(void);
// The defaults with `json` over them. It must be valid, as a shot's layers and their merges are.
Settings settings_from_json(const json_t *json);

// Whether any layer gave this key, or this section, even an empty one.
bool settings_is_given(const Settings *settings, const char *path);
// The keys that were given directly in a section, in the JSON's order. NULL after the last.
const char *settings_given_key(const Settings *settings, const char *section, size_t index);

// `rig`, with whichever settings of `camera.rig` were given.
RetakeRig settings_apply_rig(const Settings *settings, RetakeRig rig);
// `output` at another size. Its letterbox bars keep their fraction of the frame.
OutputSettings output_at_size(OutputSettings output, ImageSize size);
// Sets what the finished pixels hold. Depth has no alpha.
void output_set_pixels(OutputSettings *output, PixelEncoding encoding, bool is_depth);

// ---- The table

extern const Setting shot_settings[]; // describes Settings

// The row with this key, which must be in the table.
const Setting *shot_setting_find(const char *key);
// The row `section`.`key`, or the first row under it; or NULL.
const Setting *shot_setting_first_within(const char *section, const char *key);
// The list whose items are of this kind.
const Setting *timeline_item_setting(TimelineItemKind kind);
// Whether any setting under the first part of `key` has the flag. So a flag on one setting of a
// top-level section holds for all of that section.
bool shot_key_has_flag(const char *key, SettingFlag flag);
// Whether two top-level keys say one thing in two ways, as `speed` and `duration` do.
bool shot_keys_exclude_each_other(const char *key, const char *other_key);

bool setting_applies_to_camera(const Setting *setting, CameraType type);
// These take a key or a section directly in `camera`, such as "distance" or "rig".
unsigned camera_key_types(const char *key); // as Setting.camera_types
bool camera_key_applies(const char *key, CameraType type);
// Writes "fixed, mounted or path" for a Setting.camera_types.
void camera_types_describe(unsigned camera_types, char *text, size_t size);
