// What a take declares about its recording, its entities, its cameras and its inputs.
//
// The tables here list every property that a definition can have. The recorder stores its public
// structs by them, the log is checked against them, and take/decode.h decodes by them.
#pragma once

#include <retake/record.h>

#include "base/report.h"
#include "base/setting.h"
#include "take/properties.h"
#include "take/track_layout.h"

typedef enum {
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,
    SHAPE_CYLINDER,
    SHAPE_PLANE,
    SHAPE_QUAD,
    SHAPE_DECAL,
    SHAPE_FOG
} Shape;

typedef enum {
    EFFECT_TRAIL,
    EFFECT_SKID,
    EFFECT_FLAME,
    EFFECT_SPARKS,
    EFFECT_SMOKE,
    EFFECT_BLAST,
    EFFECT_FIRE,
    EFFECT_JET,
    EFFECT_PLUME,
    EFFECT_VAPOR,
    EFFECT_PARTICLES,
    EFFECT_BEAM
} EffectKind;

typedef enum { GROUND_GRID, GROUND_LAND, GROUND_SEA, GROUND_TERRAIN } GroundType;
typedef RetakeToneCurve ToneCurve;
typedef RetakeFogKind FogKind;
typedef RetakeWeatherKind WeatherKind;
// A level holds until the next sample, as a stick's does. Deltas are summed, as a mouse's are.
typedef enum { INPUT_KIND_LEVEL, INPUT_KIND_DELTA } InputKind;

// The built-in models, for entities that have none of their own.
typedef enum {
    STAND_IN_CAR,
    STAND_IN_DRONE,
    STAND_IN_PERSON,
    STAND_IN_HEAD,
    STAND_IN_HAND,
    STAND_IN_JET,
    STAND_IN_PLANE,
    STAND_IN_TRANSPORT,
    STAND_IN_HELICOPTER,
    STAND_IN_MISSILE,
    STAND_IN_BOMB,
    STAND_IN_SHIP,
    STAND_IN_CARRIER,
    STAND_IN_TANK,
    STAND_IN_PARACHUTE,
    STAND_IN_BUILDING
} StandIn;

// The type of an entity that falls through the terrain, which makes no room for it.
#define WRECK_TYPE "wreck"

// The names of those enums' values (base/choices.h), and of RetakeNoise's.
extern const char *const rt_shape_names[];
extern const char *const rt_effect_names[];
extern const char *const rt_ground_names[];
extern const char *const rt_tone_curve_names[];
extern const char *const rt_input_kind_names[];
extern const char *const rt_stand_in_names[];
extern const char *const rt_noise_names[];

enum { MAX_EFFECT_SECONDS = 60, MAX_EMITTER_PARTICLES = 4096 }; // the second are alive at once
// Of a sky box or an ambient cube: right, left, up, down, front and back, as seen facing +Z.
enum { CUBE_FACE_COUNT = 6 };

// How the game finishes its picture. Each number is NAN if the recording does not say.
typedef struct {
    double exposure_stops;
    int tone_curve; // a ToneCurve, or NO_CHOICE
    bool has_tone_table;
    double tone_table[RETAKE_TONE_TABLE_SIZE];
    double bloom, bloom_threshold, vignette, ambient_occlusion;
} RecordedLook;

typedef struct {
    const char *image; // an asset, or NULL if there is no grid
    Vec3 origin, spacing, counts;
    double intensity;
} LightGridProperties;

typedef struct {
    WeatherKind kind;
    double amount;
    const char *image;        // an asset
    double size;              // NAN for the kind's default
    Vec3 velocity;            // x is NAN for the kind's default
    double lightning_seconds; // the mean time between flashes; 0 for none
} WeatherProperties;

typedef struct {
    double cover;  // from 0 to 1
    double height; // of their base; NAN to fit it to the entities
} CloudProperties;

// A take's header. Colours are linear, and lengths are in metres. Text is borrowed from the
// properties, and is NULL if absent.
typedef struct {
    const char *subject; // the name of the entity to follow
    const char *credit;
    double start_time; // where playing begins, or NAN for the first sample
    int64_t seed;      // of the shake

    const char *level;     // the asset of a model that stands at the origin
    bool level_plays_once; // its animations hold their ends, and do not loop
    bool has_stage;        // the default stage is added
    GroundType ground;
    double ground_height; // NAN to fit it to the entities

    bool has_background; // a flat colour replaces the sky
    Vec3 background_color;
    bool has_sky_gradient; // the recording gave the zenith's or the horizon's colour
    Vec3 zenith_color, horizon_color;
    const char *sky_images[CUBE_FACE_COUNT]; // assets
    const char *panorama;                    // an asset
    double sky_intensity, panorama_turn_degrees;
    bool has_ambient; // the recording gave the ambient colour
    Vec3 ambient_color;
    bool has_ambient_faces; // it gave all six
    Vec3 ambient_faces[CUBE_FACE_COUNT];
    double ambient_intensity;
    LightGridProperties light_grid;
    bool lamps_cast_shadows;
    bool is_indoors; // play is in tight rooms, where a camera cannot rise over walls
    struct {
        Vec3 direction; // towards the sun; not zero, and not normalised
        Vec3 color;
        double intensity;
        bool casts_shadows;
    } sun;
    struct {
        FogKind kind;
        Vec3 color;
        double half_distance; // of fog that is not linear
        double lamp_haze;
        double start, end;  // distances from the camera
        double max_opacity; // from `end` on; 0 for no fog
        double height;      // above 0, it thins by a factor e in each such height above `base`
        double base;
    } fog;
    RecordedLook look;
    WeatherProperties weather;
    CloudProperties clouds;
} RecordingProperties;

// What an entity emits. From `image` on, it is only for EFFECT_PARTICLES and EFFECT_BEAM, and is as
// RetakeParticles has it.
typedef struct {
    int kind;       // an EffectKind, or NO_CHOICE
    Vec3 color;     // x is NAN for the kind's default
    double size;    // NAN for the kind's default
    double seconds; // that each particle lasts; NAN for the kind's default

    const char *image; // an asset
    double columns, rows;
    double rate; // NAN for a default that depends on `burst`
    double burst, growth;
    Vec3 end_color; // x is NAN to keep the first
    double opacity, glow;
    bool is_additive;
    Vec3 velocity, box;
    double spread_degrees, gravity, drag, variation, spin_degrees, max_distance;
    const char *to; // an entity's name
} EffectProperties;

// An entity's declaration, with the same conventions.
typedef struct {
    const char *parent; // an entity's name
    const char *joint;  // the node of the parent's model that it moves
    const char *socket; // the node of the parent's model that it rides on
    const char *label;  // a name to show to people
    const char *type;   // what kind of thing it is, for --model to match
    const char *camera; // the recorded camera that goes with it
    int64_t ghost;      // which of several recordings it came from, the first being 0

    const char *model; // an asset
    int stand_in;      // a StandIn, or NO_CHOICE
    Vec3 paint;        // the stand-in's colour; x is NAN if absent
    bool has_shape;    // it gave a shape, a size, a colour or an image
    Shape shape;       // if it gave none, a quad for an image, and otherwise a box
    Vec3 size;         // the shape's full extents

    double fog_distance; // through which a shape of fog hides everything
    // The box by which cameras frame it, in place of that of its parts. The size's x is NAN if
    // absent.
    struct {
        Vec3 centre, size;
    } bounds;
    bool is_view_model; // its pose is relative to the game's first-person camera, and only that
                        // shows it
    LightGridProperties
        light_grid; // in the world; it replaces the recording's while the entity exists

    bool has_color;
    Vec3 color;
    double opacity;
    double glow;                // its colour, times this, is emitted light
    double metallic, roughness; // each NAN if absent
    bool is_unlit;
    bool is_billboard;

    const char *image; // an asset, mapped on the shape
    bool is_pixelated; // the image is magnified without filtering
    bool is_reversed;  // the shape is turned to face -Z
    struct {
        double columns, rows;
        double fps; // columns per second of animation
    } sprite_sheet;

    struct {
        Vec3 color;
        bool is_declared;
        double intensity;    // 0 if it is not
        double range;        // 0 for a range that suits the intensity
        double radius;       // as a Light's
        double cone_degrees; // the full angle of a spot light; 0 for a point light
    } light;
    EffectProperties effect;
    struct {
        double inner_radius;
        double outer_radius; // NAN if absent
        double importance;
    } interest;
} EntityProperties;

typedef struct {
    InputKind kind;
} InputProperties;

// The public structs, each with a copy of the optional one that it points to.
typedef struct {
    RetakeRecording recording;
    RetakeLook look;
} PublicRecording;

typedef struct {
    RetakeEntity entity;
    RetakeParticles particles;
} PublicEntity;

// Each table's comment names the structs that it describes.
extern const Setting rt_recording_settings[]; // RecordingProperties; in part, PublicRecording
extern const Setting rt_entity_settings[];    // EntityProperties; in part, PublicEntity
extern const Setting rt_input_settings[];     // InputProperties
extern const Setting rt_shake_settings[];     // RetakeShake, in a header or a camera's declaration
extern const Setting rt_rig_settings[];       // RetakeRig, in a camera's declaration
// The names of a rig's input tracks, in a camera's declaration. Indexed by RigInputId.
extern const Setting rt_rig_input_settings[];

// Appends the members of a struct from include/retake/, by its table. Empty text and false are
// left out, and with `omits_zeros` so are zeros. Fails, naming the key, on an invalid value.
bool rt_properties_encode(Bytes *properties, const Setting *table, const void *public_struct,
                          bool omits_zeros, Report *report);
// Appends the shake's seed and all of its settings.
bool rt_properties_put_shake(Bytes *properties, const Shake *shake, Report *report);

// Whether any of the tables above declares the property with this flag.
bool rt_property_has_flag(const char *key, SettingFlag flag);
// Whether the property's text is the name of an asset.
bool rt_property_names_asset(const char *key);
// The kind of definition that the property's text names, or KIND_UNKNOWN. A camera is KIND_FOCUS,
// which holds its declaration.
DefinitionKind rt_property_referent_kind(const char *key);

// Fails unless `text` is UTF-8 and not empty, as all text in a take is. `what` starts the message.
bool rt_check_text(const char *text, const char *what, Report *report);
// Fails unless `text` is "#rrggbb".
bool rt_check_color(const char *text, const char *what, Report *report);
