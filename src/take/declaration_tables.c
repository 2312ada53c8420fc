// Every property that a take's definitions can have. docs/log-format.md describes them for users.
//
// A public row is one that is also a member of a struct in include/retake/. The recorder writes the
// public rows in this order, so reordering those changes a take's bytes. Defaults that depend on
// other properties are in take/decode.c.
#include "base/setting_table.h"
#include "take/declarations.h"
#include "take/rig_rows.h"
#include "take/rig_settings.h"

const char *const rt_shape_names[] = {
    [SHAPE_BOX] = "box",           [SHAPE_SPHERE] = "sphere", [SHAPE_CAPSULE] = "capsule",
    [SHAPE_CYLINDER] = "cylinder", [SHAPE_PLANE] = "plane",   [SHAPE_QUAD] = "quad",
    [SHAPE_DECAL] = "decal",       [SHAPE_FOG] = "fog",       NULL,
};
const char *const rt_effect_names[] = {
    [EFFECT_TRAIL] = "trail",
    [EFFECT_SKID] = "skid",
    [EFFECT_FLAME] = "flame",
    [EFFECT_SPARKS] = "sparks",
    [EFFECT_SMOKE] = "smoke",
    [EFFECT_BLAST] = "blast",
    [EFFECT_FIRE] = "fire",
    [EFFECT_JET] = "jet",
    [EFFECT_PLUME] = "plume",
    [EFFECT_VAPOR] = "vapor",
    [EFFECT_PARTICLES] = "particles",
    [EFFECT_BEAM] = "beam",
    NULL,
};
const char *const rt_stand_in_names[] = {
    [STAND_IN_CAR] = "car",
    [STAND_IN_DRONE] = "drone",
    [STAND_IN_PERSON] = "person",
    [STAND_IN_HEAD] = "head",
    [STAND_IN_HAND] = "hand",
    [STAND_IN_JET] = "jet",
    [STAND_IN_PLANE] = "plane",
    [STAND_IN_TRANSPORT] = "transport",
    [STAND_IN_HELICOPTER] = "helicopter",
    [STAND_IN_MISSILE] = "missile",
    [STAND_IN_BOMB] = "bomb",
    [STAND_IN_SHIP] = "ship",
    [STAND_IN_CARRIER] = "carrier",
    [STAND_IN_TANK] = "tank",
    [STAND_IN_PARACHUTE] = "parachute",
    [STAND_IN_BUILDING] = "building",
    NULL,
};
const char *const rt_ground_names[] = {
    [GROUND_GRID] = "grid",
    [GROUND_LAND] = "land",
    [GROUND_SEA] = "sea",
    [GROUND_TERRAIN] = "terrain",
    NULL,
};
const char *const rt_tone_curve_names[] = {
    [RETAKE_TONE_RECORDED] = "recorded",
    [RETAKE_TONE_NONE] = "none",
    [RETAKE_TONE_NEUTRAL] = "neutral",
    [RETAKE_TONE_FILMIC] = "filmic",
    NULL,
};
static const char *const fog_kind_names[] = {
    [RETAKE_FOG_LINEAR] = "linear",
    [RETAKE_FOG_EXPONENTIAL] = "exponential",
    [RETAKE_FOG_ADDITIVE] = "additive",
    NULL,
};
static const char *const weather_kind_names[] = {[RETAKE_WEATHER_CLEAR] = "clear",
                                                 [RETAKE_WEATHER_RAIN] = "rain",
                                                 [RETAKE_WEATHER_SNOW] = "snow",
                                                 NULL};
const char *const rt_input_kind_names[] = {
    [INPUT_KIND_LEVEL] = "level", [INPUT_KIND_DELTA] = "delta", NULL};
const char *const rt_noise_names[] = {
    [RETAKE_NOISE_PERLIN] = "perlin",
    [RETAKE_NOISE_RANDOM] = "random",
    [RETAKE_NOISE_SIGN] = "sign",
    NULL,
};
const char *const rt_ease_names[] = {
    [RETAKE_EASE_INSTANT] = "instant",
    [RETAKE_EASE_LINEAR] = "linear",
    [RETAKE_EASE_HALF_LIFE] = "half_life",
    NULL,
};
const char *const rt_mouse_rule_names[] = {
    [RETAKE_MOUSE_LINEAR] = "linear", [RETAKE_MOUSE_EXPONENTIAL] = "exponential", NULL};
const char *const rt_zoom_rule_names[] = {
    [RETAKE_ZOOM_ANGLE] = "angle",
    [RETAKE_ZOOM_TANGENT] = "tangent",
    [RETAKE_ZOOM_NONE] = "none",
    NULL,
};

#define ANY_VALUE RANGE(-MAX_STORED_VALUE, MAX_STORED_VALUE)
#define NOT_NEGATIVE RANGE(0, MAX_STORED_VALUE)

enum {
    LENGTH = SETTING_FLAG_LENGTH,
    DIRECTION = SETTING_FLAG_DIRECTION,
    ENVIRONMENT = SETTING_FLAG_ENVIRONMENT,
    IMAGE_ASSET = SETTING_FLAG_NAMES_FILE,
    MODEL_ASSET = SETTING_FLAG_NAMES_FILE | SETTING_FLAG_NAMES_MODEL,
};

enum { MAX_LIGHT_GRID_POINTS = 256 }; // along each axis: every OpenGL driver allows that many

#define RECORDING(key, member, type) SETTING_IN(RecordingProperties, key, member, type)
#define PUBLIC_RECORDING(member) PUBLIC_IN(PublicRecording, recording.member)
#define PUBLIC_LOOK(member) PUBLIC_IN(PublicRecording, look.member)
#define AMBIENT_FACE(key, index)                                                                   \
    RECORDING(key, ambient_faces[index], SETTING_COLOR), PUBLIC_LOOK(ambient_faces[index]),        \
        .flags = ENVIRONMENT
#define SKY_FACE(key, index)                                                                       \
    RECORDING(key, sky_images[index], SETTING_TEXT), PUBLIC_RECORDING(sky[index]),                 \
        .flags = IMAGE_ASSET | ENVIRONMENT

const Setting rt_recording_settings[] = {
    {RECORDING("start", start_time, SETTING_NUMBER), ANY_VALUE},
    {RECORDING("sun.shadows", sun.casts_shadows, SETTING_BOOLEAN), DEFAULT(true),
     .flags = ENVIRONMENT},
    {RECORDING("level_once", level_plays_once, SETTING_BOOLEAN), DEFAULT(false),
     .flags = ENVIRONMENT},
    {RECORDING("stage", has_stage, SETTING_BOOLEAN), .flags = ENVIRONMENT},
    {RECORDING("ground", ground, SETTING_CHOICE), .choices = rt_ground_names, DEFAULT(GROUND_GRID),
     .flags = ENVIRONMENT},
    {RECORDING("ground_height", ground_height, SETTING_NUMBER), ANY_VALUE, .flags = ENVIRONMENT},
    {RECORDING("seed", seed, SETTING_INTEGER), SEED_RANGE, DEFAULT(0)},
    {RECORDING("subject", subject, SETTING_TEXT), PUBLIC_RECORDING(subject),
     .flags = SETTING_FLAG_NAMES_ENTITY},
    {RECORDING("level", level, SETTING_TEXT), PUBLIC_RECORDING(level),
     .flags = MODEL_ASSET | ENVIRONMENT},
    {RECORDING("credit", credit, SETTING_TEXT), PUBLIC_RECORDING(credit)},
    {RECORDING("background", background_color, SETTING_COLOR), PUBLIC_RECORDING(background)},
    {RECORDING("zenith", zenith_color, SETTING_COLOR), PUBLIC_RECORDING(zenith),
     DEFAULT(0.1, 0.26, 0.62), .flags = ENVIRONMENT},
    {RECORDING("horizon", horizon_color, SETTING_COLOR), PUBLIC_RECORDING(horizon),
     DEFAULT(0.62, 0.72, 0.82), .flags = ENVIRONMENT},
    {SKY_FACE("sky.right", 0)},
    {SKY_FACE("sky.left", 1)},
    {SKY_FACE("sky.up", 2)},
    {SKY_FACE("sky.down", 3)},
    {SKY_FACE("sky.front", 4)},
    {SKY_FACE("sky.back", 5)},
    {RECORDING("sun.direction", sun.direction, SETTING_VECTOR), PUBLIC_RECORDING(sun_direction),
     ANY_VALUE, DEFAULT(0.45, 0.8, 0.4), .flags = DIRECTION | ENVIRONMENT},
    {RECORDING("sun.color", sun.color, SETTING_COLOR), PUBLIC_RECORDING(sun_color),
     DEFAULT(0.75, 0.7, 0.62), .flags = ENVIRONMENT},
    {RECORDING("sun.intensity", sun.intensity, SETTING_NUMBER), PUBLIC_RECORDING(sun_intensity),
     RANGE(0, 1000), DEFAULT(1), .flags = ENVIRONMENT},
    {RECORDING("ambient", ambient_color, SETTING_COLOR), PUBLIC_RECORDING(ambient),
     DEFAULT(0.34, 0.38, 0.45), .flags = ENVIRONMENT},
    {RECORDING("fog.color", fog.color, SETTING_COLOR), PUBLIC_RECORDING(fog_color),
     DEFAULT(0.6, 0.7, 0.8), .flags = ENVIRONMENT},
    {RECORDING("fog.start", fog.start, SETTING_NUMBER), PUBLIC_RECORDING(fog_start), NOT_NEGATIVE,
     DEFAULT(0), .flags = LENGTH | ENVIRONMENT},
    {RECORDING("fog.end", fog.end, SETTING_NUMBER), PUBLIC_RECORDING(fog_end), NOT_NEGATIVE,
     DEFAULT(1000), .flags = LENGTH | ENVIRONMENT},
    {RECORDING("fog.max", fog.max_opacity, SETTING_NUMBER), PUBLIC_RECORDING(fog_max), RANGE(0, 1),
     .flags = ENVIRONMENT},
    {RECORDING("fog.height", fog.height, SETTING_NUMBER), PUBLIC_RECORDING(fog_height),
     NOT_NEGATIVE, DEFAULT(0), .flags = LENGTH | ENVIRONMENT},
    {RECORDING("fog.base", fog.base, SETTING_NUMBER), PUBLIC_RECORDING(fog_base), ANY_VALUE,
     DEFAULT(0), .flags = LENGTH | ENVIRONMENT},
    {RECORDING("fog.kind", fog.kind, SETTING_CHOICE), PUBLIC_LOOK(fog_kind),
     .choices = fog_kind_names, DEFAULT(RETAKE_FOG_LINEAR), .flags = ENVIRONMENT},
    {RECORDING("fog.distance", fog.half_distance, SETTING_NUMBER), PUBLIC_LOOK(fog_distance),
     RANGE(1e-3, MAX_STORED_VALUE), DEFAULT(100), .flags = LENGTH | ENVIRONMENT},
    {RECORDING("fog.lamp_haze", fog.lamp_haze, SETTING_NUMBER), PUBLIC_LOOK(fog_lamp_haze),
     RANGE(0, 1000), DEFAULT(1), .flags = ENVIRONMENT},
    {RECORDING("panorama", panorama, SETTING_TEXT), PUBLIC_LOOK(panorama),
     .flags = IMAGE_ASSET | ENVIRONMENT},
    {RECORDING("sky_intensity", sky_intensity, SETTING_NUMBER), PUBLIC_LOOK(sky_intensity),
     RANGE(0, 1000), DEFAULT(1), .flags = ENVIRONMENT},
    {RECORDING("panorama_turn", panorama_turn_degrees, SETTING_NUMBER), PUBLIC_LOOK(panorama_turn),
     RANGE(-360, 360), DEFAULT(0), .flags = ENVIRONMENT},
    {AMBIENT_FACE("ambient_faces.right", 0)},
    {AMBIENT_FACE("ambient_faces.left", 1)},
    {AMBIENT_FACE("ambient_faces.up", 2)},
    {AMBIENT_FACE("ambient_faces.down", 3)},
    {AMBIENT_FACE("ambient_faces.front", 4)},
    {AMBIENT_FACE("ambient_faces.back", 5)},
    {RECORDING("ambient_intensity", ambient_intensity, SETTING_NUMBER),
     PUBLIC_LOOK(ambient_intensity), RANGE(0, 1000), DEFAULT(1), .flags = ENVIRONMENT},
    {RECORDING("light_grid.image", light_grid.image, SETTING_TEXT), PUBLIC_LOOK(light_grid.image),
     .flags = IMAGE_ASSET | ENVIRONMENT},
    {RECORDING("light_grid.origin", light_grid.origin, SETTING_VECTOR),
     PUBLIC_LOOK(light_grid.origin), ANY_VALUE, DEFAULT(0, 0, 0), .flags = ENVIRONMENT},
    {RECORDING("light_grid.spacing", light_grid.spacing, SETTING_EXTENTS),
     PUBLIC_LOOK(light_grid.spacing), RANGE(1e-6, 1e9), DEFAULT(1, 1, 1), .flags = ENVIRONMENT},
    {RECORDING("light_grid.counts", light_grid.counts, SETTING_VECTOR),
     PUBLIC_LOOK(light_grid.counts), RANGE(1, MAX_LIGHT_GRID_POINTS), DEFAULT(1, 1, 1),
     .flags = ENVIRONMENT},
    {RECORDING("light_grid.intensity", light_grid.intensity, SETTING_NUMBER),
     PUBLIC_LOOK(light_grid.intensity), RANGE(0, 1000), DEFAULT(1), .flags = ENVIRONMENT},
    {RECORDING("indoors", is_indoors, SETTING_BOOLEAN), DEFAULT(false)},
    {RECORDING("lamp_shadows", lamps_cast_shadows, SETTING_BOOLEAN), DEFAULT(true),
     .flags = ENVIRONMENT},
    {RECORDING("look.exposure", look.exposure_stops, SETTING_NUMBER), PUBLIC_LOOK(exposure),
     RANGE(-20, 20), .flags = ENVIRONMENT},
    {RECORDING("look.tone_curve", look.tone_curve, SETTING_CHOICE), PUBLIC_LOOK(tone_curve),
     .choices = rt_tone_curve_names, .flags = ENVIRONMENT},
    {RECORDING("look.tone_table", look.tone_table, SETTING_NUMBER_ARRAY), PUBLIC_LOOK(tone_table),
     .array_length = RETAKE_TONE_TABLE_SIZE, RANGE(0, 16), .flags = ENVIRONMENT},
    {RECORDING("look.bloom", look.bloom, SETTING_NUMBER), PUBLIC_LOOK(bloom), RANGE(0, 10),
     .flags = ENVIRONMENT},
    {RECORDING("look.bloom_threshold", look.bloom_threshold, SETTING_NUMBER),
     PUBLIC_LOOK(bloom_threshold), RANGE(0, 100), .flags = ENVIRONMENT},
    {RECORDING("look.vignette", look.vignette, SETTING_NUMBER), PUBLIC_LOOK(vignette), RANGE(0, 1),
     .flags = ENVIRONMENT},
    {RECORDING("look.occlusion", look.ambient_occlusion, SETTING_NUMBER), PUBLIC_LOOK(occlusion),
     RANGE(0, 4), .flags = ENVIRONMENT},
    {RECORDING("weather.kind", weather.kind, SETTING_CHOICE), PUBLIC_LOOK(weather.kind),
     .choices = weather_kind_names, DEFAULT(RETAKE_WEATHER_CLEAR), .flags = ENVIRONMENT},
    {RECORDING("weather.amount", weather.amount, SETTING_NUMBER), PUBLIC_LOOK(weather.amount),
     RANGE(0, 10), DEFAULT(1), .flags = ENVIRONMENT},
    {RECORDING("weather.image", weather.image, SETTING_TEXT), PUBLIC_LOOK(weather.image),
     .flags = IMAGE_ASSET | ENVIRONMENT},
    {RECORDING("weather.size", weather.size, SETTING_NUMBER), PUBLIC_LOOK(weather.size),
     RANGE(0, 1e4), .flags = LENGTH | ENVIRONMENT},
    {RECORDING("weather.velocity", weather.velocity, SETTING_VECTOR), PUBLIC_LOOK(weather.velocity),
     RANGE(-1e5, 1e5), .flags = DIRECTION | LENGTH | ENVIRONMENT},
    {RECORDING("weather.lightning", weather.lightning_seconds, SETTING_NUMBER),
     PUBLIC_LOOK(weather.lightning), RANGE(0, 1e6), DEFAULT(0), .flags = ENVIRONMENT},
    {RECORDING("clouds.cover", clouds.cover, SETTING_NUMBER), PUBLIC_LOOK(cloud_cover), RANGE(0, 1),
     .flags = ENVIRONMENT},
    {RECORDING("clouds.height", clouds.height, SETTING_NUMBER), PUBLIC_LOOK(cloud_height),
     ANY_VALUE, .flags = LENGTH | ENVIRONMENT},
    {0},
};

#define ENTITY(key, member, type) SETTING_IN(EntityProperties, key, member, type)
#define PUBLIC_ENTITY(member) PUBLIC_IN(PublicEntity, entity.member)
#define PARTICLES(key, member, type, public_member)                                                \
    ENTITY("effect." key, effect.member, type), PUBLIC_IN(PublicEntity, particles.public_member)

const Setting rt_entity_settings[] = {
    {ENTITY("parent", parent, SETTING_TEXT_OR_NULL), .flags = SETTING_FLAG_NAMES_ENTITY},
    {ENTITY("shape", shape, SETTING_CHOICE), .choices = rt_shape_names},
    {ENTITY("model", model, SETTING_TEXT), PUBLIC_ENTITY(model), .flags = MODEL_ASSET},
    {ENTITY("size", size, SETTING_EXTENTS), PUBLIC_ENTITY(size), NOT_NEGATIVE, DEFAULT(1, 1, 1),
     .flags = LENGTH},
    {ENTITY("opacity", opacity, SETTING_NUMBER), RANGE(0, 1), DEFAULT(1)},
    {ENTITY("effect.kind", effect.kind, SETTING_CHOICE), .choices = rt_effect_names},
    {ENTITY("type", type, SETTING_TEXT)},
    {ENTITY("stand_in", stand_in, SETTING_CHOICE), .choices = rt_stand_in_names},
    {ENTITY("paint", paint, SETTING_COLOR)},
    {ENTITY("reversed", is_reversed, SETTING_BOOLEAN), DEFAULT(false)},
    {ENTITY("ghost", ghost, SETTING_INTEGER), RANGE(1, 1e6), DEFAULT(0)},
    {ENTITY("fog_distance", fog_distance, SETTING_NUMBER), RANGE(1e-3, MAX_STORED_VALUE),
     DEFAULT(10), .flags = LENGTH},
    {ENTITY("bounds.centre", bounds.centre, SETTING_VECTOR), ANY_VALUE, DEFAULT(0, 0, 0),
     .flags = DIRECTION | LENGTH},
    {ENTITY("bounds.size", bounds.size, SETTING_EXTENTS), RANGE(1e-6, MAX_STORED_VALUE),
     .flags = LENGTH},
    {ENTITY("view_model", is_view_model, SETTING_BOOLEAN), DEFAULT(false)},
    {ENTITY("light.radius", light.radius, SETTING_NUMBER), NOT_NEGATIVE, DEFAULT(0),
     .flags = LENGTH},
    {ENTITY("light_grid.image", light_grid.image, SETTING_TEXT), .flags = IMAGE_ASSET},
    {ENTITY("light_grid.origin", light_grid.origin, SETTING_VECTOR), ANY_VALUE, DEFAULT(0, 0, 0)},
    {ENTITY("light_grid.spacing", light_grid.spacing, SETTING_EXTENTS), RANGE(1e-6, 1e9),
     DEFAULT(1, 1, 1)},
    {ENTITY("light_grid.counts", light_grid.counts, SETTING_VECTOR),
     RANGE(1, MAX_LIGHT_GRID_POINTS), DEFAULT(1, 1, 1)},
    {ENTITY("light_grid.intensity", light_grid.intensity, SETTING_NUMBER), RANGE(0, 1000),
     DEFAULT(1)},
    {ENTITY("color", color, SETTING_COLOR), PUBLIC_ENTITY(color)},
    {ENTITY("unlit", is_unlit, SETTING_BOOLEAN), PUBLIC_ENTITY(unlit), DEFAULT(false)},
    {ENTITY("socket", socket, SETTING_TEXT), PUBLIC_ENTITY(socket)},
    {ENTITY("joint", joint, SETTING_TEXT), PUBLIC_ENTITY(joint)},
    {ENTITY("label", label, SETTING_TEXT), PUBLIC_ENTITY(label)},
    {ENTITY("camera", camera, SETTING_TEXT), PUBLIC_ENTITY(camera),
     .flags = SETTING_FLAG_NAMES_CAMERA},
    {ENTITY("interest.inner", interest.inner_radius, SETTING_NUMBER), PUBLIC_ENTITY(interest.inner),
     NOT_NEGATIVE, DEFAULT(0), .flags = LENGTH},
    {ENTITY("interest.outer", interest.outer_radius, SETTING_NUMBER), PUBLIC_ENTITY(interest.outer),
     NOT_NEGATIVE, .flags = LENGTH},
    {ENTITY("interest.importance", interest.importance, SETTING_NUMBER),
     PUBLIC_ENTITY(interest.importance), NOT_NEGATIVE, DEFAULT(1)},
    {ENTITY("glow", glow, SETTING_NUMBER), PUBLIC_ENTITY(glow), RANGE(0, 1e4), DEFAULT(0)},
    {ENTITY("metallic", metallic, SETTING_NUMBER), PUBLIC_ENTITY(metallic), RANGE(0, 1)},
    {ENTITY("roughness", roughness, SETTING_NUMBER), PUBLIC_ENTITY(roughness), RANGE(0, 1)},
    {ENTITY("image", image, SETTING_TEXT), PUBLIC_ENTITY(image), .flags = IMAGE_ASSET},
    {ENTITY("pixelated", is_pixelated, SETTING_BOOLEAN), PUBLIC_ENTITY(pixelated), DEFAULT(false)},
    {ENTITY("billboard", is_billboard, SETTING_BOOLEAN), PUBLIC_ENTITY(billboard), DEFAULT(false)},
    {ENTITY("sheet.columns", sprite_sheet.columns, SETTING_NUMBER), PUBLIC_ENTITY(sheet.columns),
     RANGE(1, 4096), DEFAULT(1)},
    {ENTITY("sheet.rows", sprite_sheet.rows, SETTING_NUMBER), PUBLIC_ENTITY(sheet.rows),
     RANGE(1, 4096), DEFAULT(1)},
    {ENTITY("sheet.fps", sprite_sheet.fps, SETTING_NUMBER), PUBLIC_ENTITY(sheet.fps),
     RANGE(0, 1000), DEFAULT(10)},
    {ENTITY("light.color", light.color, SETTING_COLOR), PUBLIC_ENTITY(light.color),
     DEFAULT(1, 1, 1)},
    {ENTITY("light.intensity", light.intensity, SETTING_NUMBER), PUBLIC_ENTITY(light.intensity),
     RANGE(0, 1e9), DEFAULT(5)},
    {ENTITY("light.range", light.range, SETTING_NUMBER), PUBLIC_ENTITY(light.range), NOT_NEGATIVE,
     DEFAULT(0), .flags = LENGTH},
    {ENTITY("light.cone", light.cone_degrees, SETTING_NUMBER), PUBLIC_ENTITY(light.cone),
     RANGE(0, 180), DEFAULT(0)},
    {ENTITY("effect.color", effect.color, SETTING_COLOR), PUBLIC_ENTITY(effect.color)},
    {ENTITY("effect.size", effect.size, SETTING_NUMBER), PUBLIC_ENTITY(effect.size), NOT_NEGATIVE,
     .flags = LENGTH},
    {ENTITY("effect.seconds", effect.seconds, SETTING_NUMBER), PUBLIC_ENTITY(effect.seconds),
     RANGE(0, MAX_EFFECT_SECONDS)},
    {ENTITY("effect.opacity", effect.opacity, SETTING_NUMBER), RANGE(0, 1), DEFAULT(1)},
    {PARTICLES("image", image, SETTING_TEXT, image), .flags = IMAGE_ASSET},
    {PARTICLES("columns", columns, SETTING_NUMBER, columns), RANGE(1, 256), DEFAULT(1)},
    {PARTICLES("rows", rows, SETTING_NUMBER, rows), RANGE(1, 256), DEFAULT(1)},
    {PARTICLES("rate", rate, SETTING_NUMBER, rate), RANGE(0, 1e5)},
    {PARTICLES("burst", burst, SETTING_NUMBER, burst), RANGE(0, MAX_EMITTER_PARTICLES), DEFAULT(0)},
    {PARTICLES("growth", growth, SETTING_NUMBER, growth), RANGE(-1, 1000), DEFAULT(0)},
    {PARTICLES("end_color", end_color, SETTING_COLOR, end_color)},
    {PARTICLES("glow", glow, SETTING_NUMBER, glow), RANGE(0, 1e4), DEFAULT(0)},
    {PARTICLES("additive", is_additive, SETTING_BOOLEAN, additive), DEFAULT(false)},
    {PARTICLES("velocity", velocity, SETTING_VECTOR, velocity), RANGE(-1e6, 1e6), DEFAULT(0, 0, 0),
     .flags = DIRECTION | LENGTH},
    {PARTICLES("box", box, SETTING_EXTENTS, box), RANGE(0, 1e6), DEFAULT(0, 0, 0), .flags = LENGTH},
    {PARTICLES("spread", spread_degrees, SETTING_NUMBER, spread), RANGE(0, 180), DEFAULT(0)},
    {PARTICLES("gravity", gravity, SETTING_NUMBER, gravity), RANGE(-1e6, 1e6), DEFAULT(0),
     .flags = LENGTH},
    {PARTICLES("drag", drag, SETTING_NUMBER, drag), RANGE(0, 1000), DEFAULT(0)},
    {PARTICLES("variation", variation, SETTING_NUMBER, variation), RANGE(0, 1), DEFAULT(0)},
    {PARTICLES("spin", spin_degrees, SETTING_NUMBER, spin), RANGE(0, 1e5), DEFAULT(0)},
    {PARTICLES("max_distance", max_distance, SETTING_NUMBER, max_distance), NOT_NEGATIVE,
     DEFAULT(0), .flags = LENGTH},
    {PARTICLES("to", to, SETTING_TEXT, to), .flags = SETTING_FLAG_NAMES_ENTITY},
    {0},
};

const Setting rt_input_settings[] = {
    {SETTING_IN(InputProperties, "kind", kind, SETTING_CHOICE), .choices = rt_input_kind_names,
     DEFAULT(INPUT_KIND_LEVEL)},
    {0},
};

// The defaults of a shake and of a rig are retake_shake_default's and retake_rig_default's.
#define SHAKE(key, member, type)                                                                   \
    SETTING_IN(RetakeShake, key, member, type), PUBLIC_IN(RetakeShake, member)

const Setting rt_shake_settings[] = {
    {SHAKE("tick_rate", tick_rate, SETTING_NUMBER), RANGE(0.001, 1e6)},
    {SHAKE("shake.decay", decay, SETTING_NUMBER), RANGE(0, 1000)},
    {SHAKE("shake.exponent", exponent, SETTING_NUMBER), RANGE(0.1, 16)},
    {SHAKE("shake.frequency", frequency, SETTING_NUMBER), RANGE(0, 1000)},
    {SHAKE("shake.noise", noise, SETTING_CHOICE), .choices = rt_noise_names},
    {SHAKE("shake.max_angle", max_angle, SETTING_VECTOR), RANGE(0, 180)},
    {SHAKE("shake.max_offset", max_offset, SETTING_VECTOR), NOT_NEGATIVE, .flags = LENGTH},
    {0},
};

#define RIG(key, member, type)                                                                     \
    SETTING_IN(RetakeRig, key, member, type), PUBLIC_IN(RetakeRig, member)

const Setting rt_rig_settings[] = {RIG_SETTINGS(RIG, ), {0}};

// The table describes an array of RIG_INPUT_COUNT names.
#define RIG_INPUT(input, name)                                                                     \
    [input] = {.key = RIG_INPUT_KEY_PREFIX name,                                                   \
               .offset = (input) * sizeof(const char *),                                           \
               .type = SETTING_TEXT,                                                               \
               .flags = SETTING_FLAG_NAMES_INPUT}

const Setting rt_rig_input_settings[RIG_INPUT_COUNT + 1] = {
    RIG_INPUT(RIG_LOOK_X, "look_x"),
    RIG_INPUT(RIG_LOOK_Y, "look_y"),
    RIG_INPUT(RIG_TURN_X, "turn_x"),
    RIG_INPUT(RIG_TURN_Y, "turn_y"),
    RIG_INPUT(RIG_STICK_X, "stick_x"),
    RIG_INPUT(RIG_STICK_Y, "stick_y"),
    RIG_INPUT(RIG_PEEK, "peek"),
    RIG_INPUT(RIG_STANCE, "stance"),
    RIG_INPUT(RIG_FIRST_PERSON, "first_person"),
    RIG_INPUT(RIG_AIRBORNE, "airborne"),
    RIG_INPUT(RIG_LOCKED, "locked"),
    RIG_INPUT(RIG_BREATH, "breath"),
};
