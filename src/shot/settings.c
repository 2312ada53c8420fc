#include "shot/settings.h"

#include <string.h>

#include "take/declarations.h"
#include "take/rig_settings.h"

#define ANY .min = -1e15, .max = 1e15
#define LENGTH 0, 1e7
#define SPEED 1e-6, 1e6
#define SECONDS 0, 1e4
#define HALF_LIFE 0, 10
#define TURN -36000, 36000
#define FOV 0.01, 179
#define SEED -0x1p53, 0x1p53

#define BEAT(key, member, reader) key, reader, offsetof(TimedItem, member)
#define AT(text)                                                                                   \
    { BEAT("at", at, SETTING_WORLD_TIME), ANY, .help = (text) }
#define EVERY                                                                                      \
    { BEAT("every", every, SETTING_TEXT), .help = "Or at each such event: `hit`, or `hit@boss`" }
#define EASE(seconds, text)                                                                        \
    { BEAT("ease", ease_seconds, SETTING_NUMBER), SECONDS, .initial = (seconds), .help = (text) }

static const Setting ramp_keys[] = {
    AT("World time from which the speed holds"),
    {BEAT("speed", speed, SETTING_NUMBER), SPEED, .initial = "1",
     .help = "World seconds per film second"},
    EASE("0.4", "Film seconds that the change takes, centred on `at`"),
    {0},
};

static const Setting slow_motion_keys[] = {
    AT("World time"),
    EVERY,
    {BEAT("before", seconds_before, SETTING_NUMBER), SECONDS, .initial = "0.15",
     .help = "World seconds before it"},
    {BEAT("after", seconds_after, SETTING_NUMBER), SECONDS, .initial = "0.35",
     .help = "World seconds after it"},
    {BEAT("speed", speed, SETTING_NUMBER), SPEED, .initial = "0.25",
     .help = "World seconds per film second"},
    EASE("0.25", "Film seconds that each change of speed takes"),
    {0},
};

static const Setting hit_stop_keys[] = {
    AT("World time"),
    EVERY,
    {BEAT("hold", hold_seconds, SETTING_NUMBER), SECONDS, .initial = "0.1",
     .help = "Film seconds to stop for"},
    {0},
};

static const Setting bullet_time_keys[] = {
    AT("World time. Left out, the clip's strongest trauma, or else its middle"),
    EVERY,
    {BEAT("hold", hold_seconds, SETTING_NUMBER), SECONDS, .initial = "2",
     .help = "Film seconds to stop for"},
    EASE("0.3", "Film seconds of slowing down, and again of speeding up"),
    {BEAT("speed", speed, SETTING_NUMBER), 0, 1e6, .initial = "0",
     .help = "World seconds per film second of a crawl, centred on `at`, in place of a stop"},
    {BEAT("orbit", orbit_degrees, SETTING_NUMBER), TURN, .initial = "0",
     .help = "Degrees round the subject during the hold, anticlockwise from above"},
    {0},
};

static const Setting marker_keys[] = {
    AT("World time"),
    {BEAT("name", name, SETTING_TEXT), .help = "What the timeline shows"},
    {0},
};

static const Setting trauma_keys[] = {
    AT("World time"),
    EVERY,
    {BEAT("amount", trauma_amount, SETTING_NUMBER), 0, 1, .initial = "0.5",
     .help = "Trauma to add"},
    {0},
};

static const Setting sound_keys[] = {
    AT("World time"),
    EVERY,
    {BEAT("file", file, SETTING_FILE), .help = "A sound of up to a minute"},
    {BEAT("gain", gain_db, SETTING_NUMBER), -100, 40, .initial = "0", .help = "In dB"},
    {0},
};

static const Setting target_keys[] = {
    AT("World time at which the change begins"),
    {BEAT("target", target, SETTING_ENTITY_OR_NULL), .help = "The new target; `null` releases"},
    {BEAT("blend", blend_seconds, SETTING_NUMBER), HALF_LIFE,
     .help = "World seconds that it takes; 0 cuts. Left out, `target_blend`"},
    {0},
};

#define KEY(key, member, reader) key, reader, offsetof(PathKey, member)
static const Setting path_keys[] = {
    {KEY("at", clip_seconds, SETTING_NUMBER), -1e7, 1e7,
     .help = "Film seconds into the clip; it may lie beyond either end. Left out, the key is paced "
             "by distance"},
    {KEY("pos", position, SETTING_VECTOR), ANY, .help = "Left out, the same as in the key before"},
    {KEY("rot", rotation, SETTING_ROTATION), .help = "A rotation"},
    {KEY("look_at", look_at, SETTING_ENTITY_OR_POINT), ANY,
     .help = "Or what to aim at. With neither, the same as in the key before"},
    {KEY("roll", roll_degrees, SETTING_NUMBER), TURN,
     .help = "Added about the view's axis; more leans the camera left"},
    {KEY("fov", fov_degrees, SETTING_NUMBER), FOV, .help = "Vertical field of view"},
    {0},
};

#define POINT(key, member, reader) key, reader, offsetof(InterestPoint, member)
static const Setting point_keys[] = {
    {POINT("entity", entity, SETTING_TEXT),
     .help = "An entity. This replaces what the recording says of it"},
    {POINT("pos", position, SETTING_VECTOR), ANY, .help = "Or a place"},
    {POINT("inner", inner_radius, SETTING_NUMBER), LENGTH, .initial = "3",
     .help = "Within this radius it has its full weight"},
    {POINT("outer", outer_radius, SETTING_NUMBER), LENGTH,
     .help = "Beyond this it has none. Left out, three times `inner`"},
    {POINT("importance", importance, SETTING_NUMBER), 0, 1000, .initial = "1",
     .help = "That full weight"},
    {POINT("pull", pull, SETTING_NUMBER), 0, 10, .help = "In place of `interest.pull`"},
    {POINT("zoom", zoom, SETTING_NUMBER), 0, 1, .help = "In place of `interest.zoom`"},
    {0},
};

#define PULL(key, member, reader) key, reader, offsetof(FocusPull, member)
static const Setting pull_keys[] = {
    {PULL("at", start_seconds, SETTING_NUMBER), 0, 1e7, .initial = "0",
     .help = "Film seconds into the clip at which it begins"},
    {PULL("focus", focus, SETTING_FOCUS_TARGET), ANY,
     .help = "What becomes sharp. Left out, the subject"},
    {PULL("ease", ease_seconds, SETTING_NUMBER), SECONDS, .initial = "0.6",
     .help = "Film seconds that it takes"},
    {0},
};

#define TITLE(key, member, reader) key, reader, offsetof(Title, member)
static const Setting title_keys[] = {
    {TITLE("text", text, SETTING_TEXT), .help = "Plain text. `\\n` breaks a line"},
    {TITLE("from", from_seconds, SETTING_NUMBER), 0, 1e7, .initial = "0",
     .help = "Seconds into the film, or into the clip if the title is a clip's own"},
    {TITLE("to", to_seconds, SETTING_NUMBER), 0, 1e7, .help = "The same. Left out, it stays"},
    {TITLE("fade", fade_seconds, SETTING_NUMBER), SECONDS, .initial = "0.3",
     .help = "Seconds of fading in and out. One that starts at 0 is there at once"},
    {TITLE("screen", screen_position, SETTING_SCREEN_POINT), 0, 1,
     .help = "Where its middle is. Left out, `[0.5, 0.8]`"},
    {TITLE("size", size, SETTING_NUMBER), 0.005, 1, .initial = "0.08",
     .help = "Of its letters, as a share of the frame's shorter side"},
    {TITLE("color", color, SETTING_COLOR), .initial = "\"#ffffff\"", .help = "Of its letters"},
    {0},
};

#define SETTING(key, member, reader) key, reader, offsetof(Settings, member)
#define DOCUMENT_KEY(key, reader) key, reader, offsetof(Settings, document_key)
#define WHOLE_FILM .flags = SETTING_FLAG_WHOLE_FILM

enum {
    FIXED = 1 << CAMERA_FIXED,
    FOLLOW = 1 << CAMERA_FOLLOW,
    ORBIT = 1 << CAMERA_ORBIT,
    LOCK_ON = 1 << CAMERA_LOCK_ON,
    MOUNTED = 1 << CAMERA_MOUNTED,
    THIRD_PERSON = 1 << CAMERA_THIRD_PERSON,
    PATH = 1 << CAMERA_PATH,
    FILED = 1 << CAMERA_FILE,
    SPLIT = 1 << CAMERA_SPLIT,
    CHASING = FOLLOW | ORBIT | LOCK_ON,
    DRIVEN = 1 << CAMERA_FIRST_PERSON | THIRD_PERSON,
};

#define RIG(key, member, reader)                                                                   \
    "camera." key, reader, offsetof(Settings, camera.rig.member), .flags = 1 << CAMERA_GAME | DRIVEN
#define RIG_NUMBER(key, member, least, most, text)                                                 \
    { RIG(key, member, SETTING_NUMBER), .min = (least), .max = (most), .help = (text) }
#define RIG_VECTOR(key, member, text)                                                              \
    { RIG(key, member, SETTING_VECTOR), .min = -RIG_REACH, .max = RIG_REACH, .help = (text) }
#define RIG_CHOICE(key, member, names, text)                                                       \
    { RIG(key, member, SETTING_CHOICE), .choices = (names), .help = (text) }

#define COLUMN(key, role, text)                                                                    \
    {                                                                                              \
        "import.columns." key, SETTING_TABLE_COLUMN, offsetof(Settings, import.columns[role]),     \
            WHOLE_FILM, .help = (text)                                                             \
    }
#define IMPORT_CHOICE(key, member, names, text)                                                    \
    {                                                                                              \
        "import." key, SETTING_CHOICE, offsetof(Settings, import.member),                          \
            .choices = (names), .initial = "\"auto\"", WHOLE_FILM, .help = (text)                  \
    }

// Defaults that the preset `cinematic` sets are there, not here. Help is Markdown.
const Setting shot_settings[] = {
    {DOCUMENT_KEY("retake_shot", SETTING_VERSION), WHOLE_FILM, .help = "The format's version"},
    {DOCUMENT_KEY("$schema", SETTING_TEXT), WHOLE_FILM,
     .help = "For text editors; Retake ignores it"},
    {DOCUMENT_KEY("description", SETTING_TEXT), .help = "A note for people; Retake ignores it"},
    {DOCUMENT_KEY("replay", SETTING_NAMES), .help =
                                                "A file, or several to play together. A replay on "
                                                "the command line replaces the top level's"},
    {DOCUMENT_KEY("presets", SETTING_NAMES), WHOLE_FILM,
     .help = "Presets to build on, by name or file"},
    {DOCUMENT_KEY("clips", SETTING_CLIPS), WHOLE_FILM,
     .help = "The clips. Each takes any key but `retake_shot`, `presets`, `clips`, `output`, "
             "`sound`, `director`, `review` and `import`"},

    {SETTING("from", from, SETTING_WORLD_TIME), ANY,
     .help = "World time at the clip's start. Left out, when its subject appears, or else the "
             "replay's"},
    {SETTING("to", to, SETTING_WORLD_TIME), ANY,
     .help = "World time at the clip's end. Left out, 2 s after its subject has gone, or else the "
             "replay's"},
    {SETTING("speed", speed, SETTING_NUMBER), SPEED, .initial = "1",
     .help = "World seconds per film second"},
    {SETTING("duration", duration_seconds, SETTING_NUMBER), 1e-6, 1e7,
     .help = "Film seconds, in place of `speed`. Ramps and stops then alter the length"},
    {SETTING("blend", blend_seconds, SETTING_NUMBER), SECONDS, .initial = "0",
     .help = "Film seconds over which the camera comes from the last clip's; 0 cuts"},
    {SETTING("refit", refits_cameras, SETTING_BOOLEAN), .initial = "false",
     .help = "Widen and pan cameras that were framed for 16:9, so that a narrower picture keeps "
             "their subjects"},
    {SETTING("ramps", ramps, SETTING_LIST), .item_settings = ramp_keys, .help = "Changes of speed"},
    {SETTING("slow_motion", slow_motion, SETTING_LIST), .item_settings = slow_motion_keys,
     .help = "Slow stretches"},
    {SETTING("hit_stop", hit_stop, SETTING_LIST), .item_settings = hit_stop_keys,
     .help = "Sudden, brief stops"},
    {SETTING("bullet_time", bullet_time, SETTING_LIST), .item_settings = bullet_time_keys,
     .help = "Eased stops"},
    {SETTING("markers", markers, SETTING_LIST), .item_settings = marker_keys,
     .help = "Notes on [the editor's](editor.md) timeline. They change no picture"},
    {SETTING("waver.amount", waver.amount, SETTING_NUMBER), 0, 1, .initial = "0",
     .help = "The largest share by which the speed wavers"},
    {SETTING("waver.frequency", waver.frequency, SETTING_NUMBER), 0.001, 100, .initial = "1",
     .help = "Of its noise, in Hz of film time"},
    {SETTING("waver.seed", waver.seed, SETTING_INTEGER), SEED, .initial = "0",
     .help = "Of its noise"},

    {SETTING("output.size", output.size, SETTING_IMAGE_SIZE), WHOLE_FILM,
     .help = "Width and height in pixels, up to 8192 a side"},
    {SETTING("output.max_side", output.max_side, SETTING_INTEGER), 2, 8192, WHOLE_FILM,
     .help = "Shrinks the size to this, and keeps its shape. A later `size` cancels it"},
    {SETTING("output.fps", output.fps, SETTING_FRAME_RATE), 0.01, 1000, WHOLE_FILM,
     .help = "Frames a second"},
    {SETTING("output.encoder", output.encoder, SETTING_TEXT), WHOLE_FILM,
     .help = "[A codec](output.md#formats), or FFmpeg's name for any video encoder. Left out, by "
             "the file's name"},
    {SETTING("output.bits", output.bit_depth, SETTING_INTEGER), 8, 16, WHOLE_FILM,
     .help = "Of each channel: 8, 10 or 16. Left out, the codec's usual"},
    {SETTING("output.pixel_format", output.pixel_format, SETTING_TEXT), WHOLE_FILM,
     .help = "FFmpeg's name for a pixel format, in place of that"},
    {SETTING("output.profile", output.profile, SETTING_TEXT), WHOLE_FILM,
     .help = "The encoder's, as `lt` for ProRes"},
    {SETTING("output.crf", output.crf, SETTING_NUMBER), 0, 63, WHOLE_FILM,
     .help = "Compression; lower is better and larger. Left out, by the codec"},
    {SETTING("output.bitrate", output.megabits_per_second, SETTING_NUMBER), 0.001, 2000, WHOLE_FILM,
     .help = "Megabits a second, in place of that"},
    {SETTING("output.keyframe_seconds", output.keyframe_seconds, SETTING_NUMBER), 0, 1000,
     WHOLE_FILM, .help = "The most between key frames"},
    {SETTING("output.alpha", output.has_alpha, SETTING_BOOLEAN), WHOLE_FILM, .initial = "false",
     .help = "The sky or background is [see-through](output.md#for-compositing)"},
    {SETTING("output.depth_range", output.depth_range, SETTING_NUMBER), 1e-6, 1e9, WHOLE_FILM,
     .initial = "100", .help = "The metres that are white in a PNG of depth"},
    {SETTING("output.letterbox", output.letterbox_aspect, SETTING_NUMBER), 0, 10, WHOLE_FILM,
     .initial = "0",
     .help = "Above 0, black bars leave a picture of this shape, as 2.39. Cameras frame for it"},
    {SETTING("output.axes", output.camera_file_axes, SETTING_CHOICE), .choices = CAMERA_AXES_NAMES,
     WHOLE_FILM, .initial = "\"auto\"",
     .help = "Of a [camera file](camera-files.md) that is written, as `camera.axes`"},
    {SETTING("output.euler", output.euler_order, SETTING_CHOICE), .choices = EULER_NAMES,
     WHOLE_FILM, .initial = "\"auto\"", .help = "The order of its angles, as `camera.euler`"},

    {SETTING("blur.quality", blur.quality, SETTING_CHOICE), .choices = "off|fast|max|reference",
     .help = "How [motion blur](blur.md) is made"},
    {SETTING("blur.shutter", blur.shutter_degrees, SETTING_NUMBER), 0, 720,
     .help = "Exposure in degrees; 360 is one frame"},
    {SETTING("blur.shape", blur.shutter_shape, SETTING_CHOICE), .choices = "box|triangle|gaussian",
     .help = "How instants across the shutter are weighted"},
    {SETTING("blur.camera", blur.includes_camera_motion, SETTING_BOOLEAN), .initial = "true",
     .help = "Whether the camera's own motion blurs"},
    {SETTING("blur.tolerance", blur.tolerance, SETTING_NUMBER), 0, 255, .initial = "2",
     .help = "[Trades time for error](blur.md#time-and-error) in `max` and `off`: the error to aim "
             "for, in steps of 255"},
    {SETTING("blur.samples", blur.reference_samples, SETTING_INTEGER), 1, 16384, .initial = "256",
     .help = "Sub-frames of `reference`"},

    {SETTING("look.exposure", look.exposure_stops, SETTING_NUMBER), -20, 20, .initial = "0",
     .help = "Stops of brightness"},
    {SETTING("look.tone_curve", look.tone_curve, SETTING_CHOICE), .choices = "none|neutral|filmic",
     .help = "`neutral` rolls off highlights and leaves the rest; `filmic` adds contrast, and "
             "whitens highlights; `none` clips them"},
    {SETTING("look.pixel_filter", look.pixel_filter, SETTING_CHOICE), .choices = "box|soft",
     .help = "`soft` is a tent 1.5 pixels wide; `box` is one pixel"},
    {SETTING("look.shadows", look.has_shadows, SETTING_BOOLEAN), .initial = "true",
     .help = "The sun's shadows"},
    {SETTING("look.softness", look.shadow_softness, SETTING_NUMBER), 0, 4, .initial = "1",
     .help = "Of their edges"},
    {SETTING("look.occlusion", look.ambient_occlusion, SETTING_NUMBER), 0, 4,
     .help = "How much corners and contacts are kept from the sky's light"},
    {SETTING("look.lamps", look.light_scale, SETTING_NUMBER), 0, 1000, .initial = "1",
     .help = "Multiplies point and spot lights"},
    {SETTING("look.fog", look.has_fog, SETTING_BOOLEAN), .help = "The recording's fog, and mist"},
    {SETTING("look.mist.distance", look.mist.distance, SETTING_NUMBER), LENGTH, .initial = "0",
     .help = "Above 0, mist replaces the recording's fog, and hides half at this distance"},
    {SETTING("look.mist.height", look.mist.height, SETTING_NUMBER), LENGTH, .initial = "0",
     .help = "Above 0, it thins by a factor e in each such height"},
    {SETTING("look.mist.base", look.mist.base, SETTING_NUMBER), ANY, .initial = "0",
     .help = "The height at which `distance` holds"},
    {SETTING("look.mist.color", look.mist.color, SETTING_COLOR), .help = "Left out, the horizon's"},
    {SETTING("look.stage", look.has_stage, SETTING_BOOLEAN),
     .help = "A sky for a recording that has none, and [a stage](picture.md#the-stage) for a bare "
             "one. Without it, black"},
    {SETTING("look.effects", look.has_effects, SETTING_BOOLEAN),
     .help = "The recording's trails, marks and particles"},
    {SETTING("look.bloom", look.bloom, SETTING_NUMBER), 0, 10,
     .help = "The glow around highlights"},
    {SETTING("look.vignette", look.vignette, SETTING_NUMBER), 0, 1,
     .help = "The share of light that corners lose"},
    {SETTING("look.lut", look.lut_path, SETTING_FILE),
     .help = "A `.cube` file, applied after the tone curve"},
    {SETTING("look.lut_strength", look.lut_strength, SETTING_NUMBER), 0, 1, .initial = "1",
     .help = "Its share"},
    {SETTING("look.grain", look.grain, SETTING_NUMBER), 0, 1, .initial = "0",
     .help = "Film grain; 0.2 is slight"},
    {SETTING("look.grain_seed", look.grain_seed, SETTING_INTEGER), SEED, .initial = "0",
     .help = "Of its noise"},
    {SETTING("look.dither", look.has_dither, SETTING_BOOLEAN),
     .help = "Fine noise that hides banding"},

    {SETTING("lens.f_stop", lens.f_stop, SETTING_NUMBER), 0, 1000, .initial = "0",
     .help =
         "Above 0, [depth of field](picture.md#the-lens). Lower is shallower, and may be under 1"},
    {SETTING("lens.focus", lens.focus, SETTING_FOCUS_TARGET), ANY,
     .help = "What is sharp. Left out, the subject"},
    {SETTING("lens.pulls", lens.focus_pulls, SETTING_LIST), .item_settings = pull_keys,
     .help = "Changes of focus"},

    {SETTING("trails.entities", trails.entities, SETTING_NAMES_OR_BOOLEAN),
     .help = "What leaves a trail; `true` is the subject and its ghosts"},
    {SETTING("trails.color", trails.color, SETTING_COLORS),
     .help = "Given out in turn. `each` is a set of eight"},
    {SETTING("trails.seconds", trails.seconds, SETTING_NUMBER), 0.01, MAX_EFFECT_SECONDS,
     .initial = "1.5", .help = "World seconds over which it fades"},
    {SETTING("trails.width", trails.width, SETTING_NUMBER), LENGTH,
     .help = "Left out, a sixteenth of the entity's diagonal"},
    {SETTING("ghosts.opacity", ghosts.opacity, SETTING_NUMBER), 0, 1, .initial = "1",
     .help = "Of the entities of every replay but the first"},
    {SETTING("ghosts.color", ghosts.color, SETTING_COLORS),
     .help = "Their tints, given out in turn; or `each`"},
    {SETTING("ghosts.entities", ghosts.entities, SETTING_NAMES),
     .help = "These are the ghosts, in place of those"},

    {SETTING("overlays.font", overlays.font, SETTING_TEXT),
     .help = "An installed font, as `\"DejaVu Serif Bold\"`. Others fill in what it lacks"},
    {SETTING("overlays.scale", overlays.scale, SETTING_NUMBER), 0.1, 10, .initial = "1",
     .help = "Multiplies the size of all but titles"},
    {SETTING("overlays.timecode", overlays.timecode, SETTING_CHOICE), .choices = "off|film|world",
     .initial = "\"off\"",
     .help = "Hours, minutes, seconds and frames of the film; or the replay's own time"},
    {SETTING("overlays.speed", overlays.speed_unit, SETTING_CHOICE),
     .choices = "off|m/s|km/h|mph|knots", .initial = "\"off\"", .help = "The subject's speed"},
    {SETTING("overlays.tags", overlays.name_tags, SETTING_NAMES_OR_BOOLEAN),
     .help = "Name tags; `true` is the subject, its ghosts and whatever has a `label`"},
    {SETTING("overlays.inputs", overlays.inputs, SETTING_NAMES_OR_BOOLEAN),
     .help = "The player's inputs; `true` is all that are used"},
    {SETTING("overlays.thirds", overlays.shows_thirds, SETTING_BOOLEAN), .initial = "false",
     .help = "Rule-of-thirds guides"},
    {SETTING("overlays.titles", overlays.titles, SETTING_LIST), .item_settings = title_keys,
     .help = "Titles"},

    {SETTING("camera.type", camera.type, SETTING_CHOICE), .choices = CAMERA_TYPE_NAMES,
     .initial = "\"auto\"",
     .help = "`auto` is `file` if one is named, `game` if the replay has a camera, and otherwise "
             "`follow`"},
    {SETTING("camera.subject", camera.subject, SETTING_TEXT),
     .help = "The entity to film. Left out, the recording's, or else the one that moves most"},
    {SETTING("camera.fov", camera.fov_degrees, SETTING_NUMBER), FOV,
     .help = "Vertical field of view. Left out, the game's or the rig's, or else 55"},
    {SETTING("camera.projection", camera.projection, SETTING_CHOICE),
     .choices = "auto|perspective|orthographic", .initial = "\"auto\"",
     .help = "`orthographic` keeps the picture that `fov` gives at the subject's distance. `auto` "
             "is as the game recorded it, for `game`"},
    {SETTING("camera.ortho_height", camera.ortho_height, SETTING_NUMBER), 1e-6, 1e7,
     .flags = 1 << CAMERA_GAME | FIXED | MOUNTED | PATH,
     .help = "Makes it orthographic, with a picture this many metres high"},
    {SETTING("camera.smoothing", camera.smoothing_seconds, SETTING_NUMBER), 0, 3, .initial = "0",
     .help = "World seconds each way over which motion is averaged, with no lag"},
    {SETTING("camera.pos", camera.position, SETTING_VECTOR), ANY, .flags = FIXED | MOUNTED,
     .help = "Where it stands. On a mount, in metres along the entity's axes; left out, on top"},
    {SETTING("camera.rot", camera.rotation, SETTING_ROTATION), .flags = FIXED | MOUNTED,
     .help = "Its rotation. A camera looks down its own -Z"},
    {SETTING("camera.look_at", camera.look_at, SETTING_ENTITY_OR_POINT), ANY,
     .flags = FIXED | MOUNTED | ORBIT | PATH, .help = "What to aim at, if not the subject"},
    {SETTING("camera.screen", camera.screen_position, SETTING_SCREEN_POINT), 0, 1,
     .flags = FIXED | CHASING | PATH,
     .help = "Where the subject sits in the frame. Left out, the middle, or for `lock_on` the "
             "lower left third"},
    {SETTING("camera.coverage", camera.coverage, SETTING_NUMBER), 1e-6, 4,
     .flags = FIXED | CHASING | PATH | SPLIT,
     .help = "The subject's share of the frame's area. It sets `distance`, or else `fov`"},
    {SETTING("camera.distance", camera.distance, SETTING_NUMBER), LENGTH, .flags = CHASING | SPLIT,
     .help = "Behind the subject. Left out, 1.35 times its diagonal, or for `lock_on` 2 times"},
    {SETTING("camera.height", camera.height, SETTING_NUMBER), -1e7, 1e7, .flags = CHASING | SPLIT,
     .help = "Above the subject. Left out, a quarter of `distance`"},
    {SETTING("camera.angle", camera.angle_degrees, SETTING_NUMBER), TURN, .initial = "0",
     .flags = FOLLOW | ORBIT | SPLIT,
     .help = "Degrees round from behind, anticlockwise from above: 90 is the subject's right"},
    {SETTING("camera.heading", camera.heading, SETTING_CHOICE),
     .choices = "auto|facing|travel|world", .initial = "\"auto\"", .flags = CHASING | PATH | SPLIT,
     .help = "What is ahead: the subject's +Z, its way, or the world's +Z. `auto` is `travel` for "
             "a subject that starts with `spin`, and otherwise the axis that it travels along; for "
             "`orbit` it is `world`"},
    {SETTING("camera.half_life", camera.half_life, SETTING_NUMBER), HALF_LIFE, .flags = CHASING,
     .help = "Seconds to make up half of a lag in position; 0 is rigid. Left out, 0.03, which "
             "fades out at very high speed; for `lock_on`, 0"},
    {SETTING("camera.turn_half_life", camera.turn_half_life, SETTING_NUMBER), HALF_LIFE,
     .initial = "0.15", .flags = CHASING | PATH | SPLIT, .help = "The same for heading"},
    {SETTING("camera.up_half_life", camera.up_half_life, SETTING_NUMBER), HALF_LIFE,
     .flags = FOLLOW | ORBIT, .help = "The same for rising. Left out, `half_life`"},
    {SETTING("camera.down_half_life", camera.down_half_life, SETTING_NUMBER), HALF_LIFE,
     .flags = FOLLOW | ORBIT, .help = "The same for falling"},
    {SETTING("camera.jump_height", camera.jump_height, SETTING_NUMBER), LENGTH, .initial = "0",
     .flags = FOLLOW | ORBIT, .help = "Above 0, how high a jump may go before the camera rises"},
    {SETTING("camera.dead_zone", camera.dead_zone, SETTING_NUMBER), 0, 0.8, .initial = "0",
     .flags = FOLLOW,
     .help = "The share of the frame's width and height in which the subject moves freely"},
    {SETTING("camera.recenter_half_life", camera.recenter_half_life, SETTING_NUMBER), HALF_LIFE,
     .initial = "2", .flags = FOLLOW, .help = "Of the drift back to that zone's middle"},
    {SETTING("camera.lead", camera.lead, SETTING_NUMBER), 0, 0.4, .initial = "0", .flags = FOLLOW,
     .help = "The share of the frame's width that is added ahead of sideways motion"},
    {SETTING("camera.group", camera.group, SETTING_NAMES), .flags = FOLLOW | SPLIT,
     .help = "More entities that never leave the frame; or for `split`, that get a view each"},
    {SETTING("camera.secondary", camera.secondary_group, SETTING_NAMES), .flags = FOLLOW,
     .help = "Entities to keep in frame while `max_distance` allows"},
    {SETTING("camera.fill", camera.group_fill, SETTING_NUMBER), 0.05, 1, .initial = "0.8",
     .flags = FOLLOW | SPLIT,
     .help = "The share of the frame's width or height that these may fill"},
    {SETTING("camera.max_distance", camera.max_distance, SETTING_NUMBER), LENGTH,
     .flags = FOLLOW | SPLIT,
     .help = "How far it backs off for anything but its group. Left out, 4 times `distance`. For "
             "`split`, how far before it parts"},
    {SETTING("camera.spin", camera.spin_degrees_per_second, SETTING_NUMBER), TURN, .initial = "30",
     .flags = ORBIT, .help = "Degrees per film second, anticlockwise from above"},
    {SETTING("camera.orbit", camera.orbit_degrees, SETTING_NUMBER), TURN, .flags = ORBIT,
     .help = "Or degrees over the whole clip"},
    {SETTING("camera.eased", camera.is_eased, SETTING_BOOLEAN), .initial = "false",
     .flags = ORBIT | PATH, .help = "Start and end at rest"},
    {SETTING("camera.target", camera.target, SETTING_ENTITY_OR_NULL), .flags = LOCK_ON,
     .help = "The entity to lock on to; `null` for none. Without it or `targets`, the recording's"},
    {SETTING("camera.target_blend", camera.target_blend_seconds, SETTING_NUMBER), HALF_LIFE,
     .initial = "0.8", .flags = LOCK_ON, .help = "World seconds that a change of target takes"},
    {SETTING("camera.target_screen", camera.target_screen_position, SETTING_SCREEN_POINT), 0, 1,
     .flags = LOCK_ON,
     .help = "Where the target sits. Left out, the upper third on the other side from `screen`"},
    {SETTING("camera.min_distance", camera.min_distance, SETTING_NUMBER), LENGTH, .flags = LOCK_ON,
     .help = "How near it comes to hold both points. Left out, 0.9 times the subject's diagonal, "
             "or 0.7 times the target's if that is more, and less with a wide lens"},
    {SETTING("camera.max_elevation", camera.max_elevation_degrees, SETTING_NUMBER), 20, 60,
     .initial = "50", .flags = LOCK_ON,
     .help = "It comes nearer rather than look down on level ground by more than this"},
    {SETTING("camera.method", camera.lock_method, SETTING_CHOICE), .choices = "thirds|classic",
     .initial = "\"thirds\"", .flags = LOCK_ON,
     .help = "Solve for two screen points, or use `offset` and `distance`"},
    {SETTING("camera.offset", camera.lock_offset, SETTING_VECTOR), -1e7, 1e7, .flags = LOCK_ON,
     .help = "Of `classic`: right, up and back from the subject, or in the world's axes with the "
             "`world` heading"},
    {SETTING("camera.joint", camera.joint, SETTING_TEXT), .flags = MOUNTED,
     .help = "A node of the subject's model to ride on"},
    {SETTING("camera.level_horizon", camera.keeps_horizon_level, SETTING_BOOLEAN),
     .initial = "false", .flags = MOUNTED,
     .help = "Take only the mount's yaw, so that the horizon stays level"},
    {SETTING("camera.relative_to", camera.relative_to, SETTING_TEXT), .flags = PATH,
     .help = "An entity whose centre and heading the keys' `pos` and `rot` go with"},
    {SETTING("camera.dolly_zoom", camera.has_dolly_zoom, SETTING_BOOLEAN), .initial = "false",
     .flags = PATH, .help = "Zoom so that the subject keeps the size which it starts with"},
    {SETTING("camera.stance", camera.stance, SETTING_CHOICE),
     .choices = "recorded|stand|crouch|prone|shoulder|sights", .initial = "\"recorded\"",
     .flags = DRIVEN, .help = "A stance to hold throughout"},
    {SETTING("camera.body", camera.draws_subject, SETTING_BOOLEAN), .initial = "false",
     .flags = 1 << CAMERA_FIRST_PERSON,
     .help = "Draw the subject, which otherwise only casts its shadow"},
    {SETTING("camera.avoid", camera.avoids_walls, SETTING_BOOLEAN), .initial = "true",
     .flags = CHASING | THIRD_PERSON | SPLIT,
     .help = "Stay out of walls, and keep the subject unhidden"},
    {SETTING("camera.clearance", camera.wall_clearance, SETTING_NUMBER), LENGTH,
     .flags = CHASING | THIRD_PERSON | SPLIT,
     .help = "The room to keep from them. Left out, an eighth of the subject's diagonal"},
    {SETTING("camera.targets", camera.target_changes, SETTING_LIST), .item_settings = target_keys,
     .flags = LOCK_ON, .help = "Changes of target"},
    {SETTING("camera.keys", camera.path_keys, SETTING_LIST), .item_settings = path_keys,
     .flags = PATH, .help = "The path's keys"},
    {SETTING("camera.file", camera.file, SETTING_FILE), .flags = FILED,
     .help = "A [`.chan` or `.cam`](camera-files.md) to play"},
    {SETTING("camera.start", camera.file_start_seconds, SETTING_NUMBER), -1e6, 1e6, .initial = "0",
     .flags = FILED, .help = "Seconds into the file at which the clip starts"},
    {SETTING("camera.fps", camera.file_fps, SETTING_NUMBER), 0.001, 1e5, .flags = FILED,
     .help = "Frames a second of a `.chan`. Left out, the film's"},
    {SETTING("camera.axes", camera.file_axes, SETTING_CHOICE), .choices = CAMERA_AXES_NAMES,
     .initial = "\"auto\"", .flags = FILED,
     .help = "`source` is a `.cam` in the game's own places; `blender` is a `.chan` with Z up"},
    {SETTING("camera.euler", camera.euler_order, SETTING_CHOICE), .choices = EULER_NAMES,
     .initial = "\"auto\"", .flags = FILED,
     .help = "The order of a `.chan`'s angles. Nuke's is `zxy`, and Blender's `xyz`"},
    {SETTING("camera.length_unit", camera.length_unit, SETTING_CHOICE),
     .choices = LENGTH_UNIT_NAMES, .initial = "\"auto\"", .flags = FILED,
     .help = "Of the file's positions"},
    {SETTING("camera.shaken", camera.file_includes_shake, SETTING_BOOLEAN), .initial = "true",
     .flags = FILED,
     .help = "Whether the file holds the shake already; if not, the recording's is added"},
    {SETTING("camera.layout", camera.split_layout, SETTING_CHOICE),
     .choices = "mirrored|centered|zoom|grid", .initial = "\"mirrored\"", .flags = SPLIT,
     .help = "How [the screen is shared](split-screen.md)"},
    {SETTING("camera.border", camera.border_width, SETTING_NUMBER), 0, 0.2, .initial = "0.01",
     .flags = SPLIT, .help = "The width of a border, as a share of the picture's shorter side"},
    {SETTING("camera.border_color", camera.border_color, SETTING_COLOR), .initial = "\"#000000\"",
     .flags = SPLIT, .help = "Its colour"},
    RIG_KEYS,

    {SETTING("interest.recorded", interest.uses_recorded_points, SETTING_BOOLEAN),
     .initial = "true", .help = "Whether `follow` heeds the recording's points of interest"},
    {SETTING("interest.pull", interest.pull, SETTING_NUMBER), 0, 10, .initial = "0.5",
     .help = "How much points move the camera. At 1, a point of weight 1 shares the middle with "
             "the subject"},
    {SETTING("interest.zoom", interest.zoom, SETTING_NUMBER), 0, 1, .initial = "0.5",
     .help = "How much they make it back off. At 1, a point of weight 1 is fitted in"},
    {SETTING("interest.points", interest.points, SETTING_LIST), .item_settings = point_keys,
     .help = "More points"},

    {SETTING("shake.scale", shake.scale, SETTING_NUMBER), 0, 100, .initial = "1",
     .help = "Multiplies the shake; 0 removes it"},
    {SETTING("shake.seed", shake.seed, SETTING_INTEGER), SEED,
     .help = "This and the next six replace [the recording's](shake.md)"},
    {SETTING("shake.noise", shake.noise, SETTING_CHOICE), .choices = NOISE_NAMES,
     .help = "The kind of noise"},
    {SETTING("shake.frequency", shake.frequency, SETTING_NUMBER), 0, 1000,
     .help = "Of `perlin`, in Hz of world time"},
    {SETTING("shake.decay", shake.decay, SETTING_NUMBER), 0, 1000,
     .help = "Trauma lost per second"},
    {SETTING("shake.exponent", shake.exponent, SETTING_NUMBER), 0.1, 16,
     .help = "Strength is trauma to this power"},
    {SETTING("shake.max_angle", shake.max_angle, SETTING_VECTOR), 0, 180,
     .help = "Yaw, pitch and roll"},
    {SETTING("shake.max_offset", shake.max_offset, SETTING_VECTOR), LENGTH,
     .help = "Along the camera's own axes"},
    {SETTING("shake.recorded", shake.uses_recorded_trauma, SETTING_BOOLEAN), .initial = "true",
     .help = "Whether the recording's trauma counts"},
    {SETTING("shake.handheld.amount", shake.handheld.amount, SETTING_NUMBER), 0, 45, .initial = "0",
     .help = "Degrees of hand-held sway, on the film's clock"},
    {SETTING("shake.handheld.frequency", shake.handheld.frequency, SETTING_NUMBER), 0.001, 100,
     .initial = "0.6", .help = "Of its noise, in Hz of film time"},
    {SETTING("shake.handheld.seed", shake.handheld.seed, SETTING_INTEGER), SEED, .initial = "0",
     .help = "Of its noise"},
    {SETTING("shake.trauma", shake.added_trauma, SETTING_LIST), .item_settings = trauma_keys,
     .help = "Hits to add"},

    {SETTING("sound.music", sound.music_path, SETTING_FILE), WHOLE_FILM,
     .help = "[Music](output.md#sound), on the film's clock"},
    {SETTING("sound.offset", sound.offset_seconds, SETTING_NUMBER), -1e5, 1e5, WHOLE_FILM,
     .initial = "0",
     .help = "Seconds into it at which the film starts. Below 0, it comes in that late"},
    {SETTING("sound.gain", sound.gain_db, SETTING_NUMBER), -100, 40, WHOLE_FILM, .initial = "0",
     .help = "Of the music, in dB"},
    {SETTING("sound.fade_in", sound.fade_in_seconds, SETTING_NUMBER), SECONDS, WHOLE_FILM,
     .initial = "0", .help = "Seconds, from where it comes in"},
    {SETTING("sound.fade_out", sound.fade_out_seconds, SETTING_NUMBER), SECONDS, WHOLE_FILM,
     .initial = "0", .help = "Seconds, to the film's end"},
    {SETTING("sound.events", sound.events, SETTING_LIST), .item_settings = sound_keys, WHOLE_FILM,
     .help = "Sounds on the world's clock"},

    {SETTING("director.length", director.length_seconds, SETTING_NUMBER), 0.1, 7200, WHOLE_FILM,
     .help = "Seconds that [a directed film](director.md) lasts, exactly"},
    {SETTING("director.max_length", director.max_length_seconds, SETTING_NUMBER), 0.1, 7200,
     WHOLE_FILM, .initial = "30",
     .help = "Without that, the most that it lasts, unless it is continuous"},
    {SETTING("director.continuous", director.is_continuous, SETTING_BOOLEAN), WHOLE_FILM,
     .initial = "false", .help = "It skips nothing"},
    {SETTING("director.cutaways", director.allows_cutaways, SETTING_BOOLEAN), WHOLE_FILM,
     .initial = "true",
     .help = "Unless a subject is named, it may leave its own for another's great moment far away"},
    {SETTING("director.seed", director.seed, SETTING_INTEGER), SEED, WHOLE_FILM, .initial = "0",
     .help = "Another gives another edit"},
    {SETTING("director.events", director.events, SETTING_NAMES), WHOLE_FILM,
     .help = "The kinds of [moment](director.md#moments) that count. Left out, all"},
    {SETTING("director.cameras", director.cameras, SETTING_NAMES), WHOLE_FILM,
     .help = "The kinds of [camera](director.md#cameras) that it may use. Left out, all"},
    {SETTING("director.shot", director.typical_clip_seconds, SETTING_NUMBER), 0.5, 30, WHOLE_FILM,
     .initial = "3", .help = "Seconds that a clip usually lasts"},
    {SETTING("director.least_shot", director.min_clip_seconds, SETTING_NUMBER), 0.2, 30, WHOLE_FILM,
     .initial = "1.5", .help = "And the least"},
    {SETTING("director.energy", director.energy, SETTING_NUMBER), 0, 1, WHOLE_FILM,
     .initial = "0.5", .help = "0 favours cameras that stand apart, and 1 those that ride along"},
    {SETTING("director.best_beat", director.climax_effect, SETTING_CHOICE),
     .choices = "none|auto|slow_motion|bullet_time", WHOLE_FILM, .initial = "\"auto\"",
     .help = "What is done to time there. `auto` is bullet time for a great moment of the "
             "subject's, and otherwise slow motion"},

    {SETTING("review.jump", review.jump_degrees, SETTING_NUMBER), 0.01, 180, WHOLE_FILM,
     .initial = "10", .help = "Degrees in one tick that make [a jump](review.md#findings)"},
    {SETTING("review.depth", review.default_depth, SETTING_NUMBER), 0.01, 1e7, WHOLE_FILM,
     .initial = "4",
     .help =
         "The distance at which a move is taken as an angle, when there is no subject to look at"},
    {SETTING("review.lost", review.lost_seconds, SETTING_NUMBER), SECONDS, WHOLE_FILM,
     .initial = "0.25",
     .help = "Seconds off screen or hidden after which the subject or the target is lost"},
    {SETTING("review.grace", review.grace_seconds, SETTING_NUMBER), SECONDS, WHOLE_FILM,
     .initial = "1", .help = "Seconds that a new target may take to come into view"},
    {SETTING("review.wall", review.wall_seconds, SETTING_NUMBER), SECONDS, WHOLE_FILM,
     .initial = "0", .help = "The fewest seconds inside geometry that make a finding"},
    {SETTING("review.jitter", review.jitter_degrees, SETTING_NUMBER), 0.001, 180, WHOLE_FILM,
     .initial = "0.1", .help = "Degrees each way from which a quick swing counts towards jitter"},
    {SETTING("review.jitter_swings", review.jitter_swings, SETTING_INTEGER), 2, 100, WHOLE_FILM,
     .initial = "6", .help = "So many of those in half a second are jitter"},
    {SETTING("review.full_trauma", review.full_trauma, SETTING_NUMBER), 0.01, 1, WHOLE_FILM,
     .initial = "0.9", .help = "Trauma from which the shake is full"},
    {SETTING("review.pinned", review.pinned_seconds, SETTING_NUMBER), SECONDS, WHOLE_FILM,
     .initial = "0.5", .help = "Seconds of that after which it is pinned"},
    {SETTING("review.hitch", review.hitch_ticks, SETTING_NUMBER), 1.1, 1e6, WHOLE_FILM,
     .initial = "2.5",
     .help = "A gap in the recording of more than so many usual ticks is a hitch"},
    {SETTING("review.still", review.rest_speed, SETTING_NUMBER), 1e-4, 1e3, WHOLE_FILM,
     .initial = "0.05", .help = "Metres a second under which the subject is at rest"},
    {SETTING("review.settled", review.settled_fraction, SETTING_NUMBER), 0.001, 0.5, WHOLE_FILM,
     .initial = "0.05",
     .help = "After a stop, the share of its lag within which the camera has settled"},
    {SETTING("review.acquired", review.acquired_fraction, SETTING_NUMBER), 0.001, 1, WHOLE_FILM,
     .initial = "0.05",
     .help = "The share of the screen within which a new target has reached its place"},
    {SETTING("review.dpi", review.mouse_dpi, SETTING_NUMBER), 1, 1e6, WHOLE_FILM,
     .help = "The mouse's counts an inch, for cm per 360"},
    {SETTING("review.dead_zone", review.stick_dead_zone, SETTING_NUMBER), 0, 0.99, WHOLE_FILM,
     .help = "Of the stick, for a game that declares no rig"},
    {SETTING("review.look", review.look_inputs, SETTING_NAMES), WHOLE_FILM,
     .help = "The mouse's inputs, across and then up, if not `look_x` and `look_y`"},
    {SETTING("review.stick", review.stick_inputs, SETTING_NAMES), WHOLE_FILM,
     .help = "The look stick's, if not `stick_x` and `stick_y`"},
    {SETTING("review.pictures", review.max_filmstrips, SETTING_INTEGER), 0, 1000, WHOLE_FILM,
     .initial = "20",
     .help = "The most findings that get a filmstrip in the page. With 0, it needs no OpenGL"},

    {SETTING("import.logger", import.logger, SETTING_TEXT), WHOLE_FILM,
     .help = "The [known logger](tables.md#known-loggers) that wrote a table, or `none`. Left out, "
             "its titles tell"},
    {SETTING("import.recognised_by", import.recognised_by, SETTING_NAMES), WHOLE_FILM,
     .help = "In a known logger's file, the titles by which it is recognised. A copy ignores it"},
    {SETTING("import.titles", import.titles, SETTING_NAMES), WHOLE_FILM,
     .help = "The titles of a table's columns, in order, in place of any that it has"},
    COLUMN("time", ROLE_TIME, "The column of time"),
    COLUMN("entity", ROLE_ENTITY, "The column that says which thing a row is about"),
    COLUMN("x", ROLE_X, "Position"),
    COLUMN("y", ROLE_Y, "The same"),
    COLUMN("z", ROLE_Z, "The same"),
    COLUMN("longitude", ROLE_LONGITUDE, "Position on the globe, in degrees"),
    COLUMN("latitude", ROLE_LATITUDE, "The same"),
    COLUMN("altitude", ROLE_ALTITUDE, "The same"),
    COLUMN("qx", ROLE_QX, "Rotation as a quaternion"),
    COLUMN("qy", ROLE_QY, "The same"),
    COLUMN("qz", ROLE_QZ, "The same"),
    COLUMN("qw", ROLE_QW, "The same"),
    COLUMN("rx", ROLE_RX, "Rotation as angles about x, y and z"),
    COLUMN("ry", ROLE_RY, "The same"),
    COLUMN("rz", ROLE_RZ, "The same"),
    COLUMN("yaw", ROLE_YAW, "Rotation as the engine names its angles"),
    COLUMN("pitch", ROLE_PITCH, "The same"),
    COLUMN("roll", ROLE_ROLL, "The same"),
    IMPORT_CHOICE("axes", axes, ENGINE_NAMES,
                  "Whose axes a table's positions and rotations are in"),
    IMPORT_CHOICE("time_unit", time_unit, TIME_UNIT_NAMES, "Of a table's time"),
    {SETTING("import.rate", import.rate, SETTING_NUMBER), 1e-6, 1e12, WHOLE_FILM,
     .help = "Ticks or timecode frames a second; rows a second, of a table with no time; or a "
             "`.chan` file's frames"},
    IMPORT_CHOICE("length_unit", length_unit, LENGTH_UNIT_NAMES, "Of a table's positions"),
    IMPORT_CHOICE("angle_unit", angle_unit, ANGLE_UNIT_NAMES, "Of a table's angles"),
    IMPORT_CHOICE("geo_unit", geo_unit, GEO_UNIT_NAMES, "Of its longitudes and latitudes"),
    IMPORT_CHOICE("euler", euler, EULER_NAMES,
                  "The order in which its angles turn, about the fixed axes"),
    IMPORT_CHOICE("decimal", decimal, DECIMAL_NAMES, "The mark before its decimals"),
    IMPORT_CHOICE("facing", facing, FACING_NAMES,
                  "Whether things face as recorded, or along their motion"),
    {SETTING("import.backwards", import.backwards, SETTING_CHOICE), .choices = BACKWARDS_NAMES,
     .initial = "\"refuse\"", WHOLE_FILM,
     .help = "When its time runs backwards: stop, sort the rows, or go on as a new lap"},
    {SETTING("import.gap", import.gap, SETTING_NUMBER), 1e-6, 1e12, WHOLE_FILM,
     .help = "Seconds without a row, beyond which a thing waits and then jumps. Left out, 2 or ten "
             "usual steps"},
    {SETTING("import.jump", import.jump, SETTING_NUMBER), 1e-6, 1e12, WHOLE_FILM,
     .help = "Metres, beyond which a step is a teleport. Left out, the steps beside it tell"},
    {SETTING("import.inputs", import.inputs, SETTING_NAMES_OR_BOOLEAN), WHOLE_FILM,
     .help = "Other columns that become inputs. Left out, those with a control's name"},
    {SETTING("import.models", import.models, SETTING_MODEL_MAP), WHOLE_FILM,
     .help = "For any replay: a glTF file or a stand-in, by an entity's name or type, or a pattern "
             "with `*`"},
    {SETTING("import.level", import.level, SETTING_FILE), WHOLE_FILM,
     .help = "For any replay: a glTF file to play it in"},
    IMPORT_CHOICE("ground", ground, "auto|" GROUND_NAMES,
                  "For any replay: the endless ground under it"),
    {0},
};

unsigned camera_key_types(const char *key) {
    static const char section[] = "camera.";
    size_t length = strlen(key);
    for (const Setting *field = shot_settings; field->key; field++) {
        if (strncmp(field->key, section, strlen(section)) != 0)
            continue;
        const char *own = field->key + strlen(section);
        if (strncmp(own, key, length) == 0 && (!own[length] || own[length] == '.'))
            return field->flags;
    }
    return 0;
}

void camera_types_describe(unsigned tags, char *text, size_t size) {
    const char *name = CAMERA_TYPE_NAMES;
    size_t used = 0;
    *text = '\0';
    for (tags %= SETTING_FLAG_WHOLE_FILM; tags && used < size; tags >>= 1) {
        size_t length = strcspn(name, "|");
        const char *before = !used ? "" : tags == 1 ? " or " : ", ";
        if (tags & 1)
            used += (size_t)snprintf(text + used, size - used, "%s%.*s", before, (int)length, name);
        name += length + 1;
    }
}

Settings settings_defaults(void) {
    Settings settings = {.shake = {.seed = SEED_RECORDED, .noise = NOISE_RECORDED}};
    rt_settings_store_defaults(shot_settings, &settings);
    return settings;
}

const Setting *shot_setting_find(const char *path) {
    const Setting *field = shot_settings;
    while (strcmp(field->key, path) != 0)
        field++;
    return field;
}
