#include "shot/settings.h"

#include <stdlib.h>
#include <string.h>

#include "base/choice.h"

enum { MAX_SIDE = 8192 };

// Reads "<digits><separator><digits>" and nothing else.
static bool parse_pair(const char *text, const char *separators, long *first, long *second) {
    static const char digits[] = "0123456789";
    size_t length = text ? strspn(text, digits) : 0;
    if (!length || !text[length] || !strchr(separators, text[length]))
        return false;
    const char *rest = text + length + 1;
    *first = strtol(text, NULL, 10);
    *second = strtol(rest, NULL, 10);
    return *rest && !rest[strspn(rest, digits)];
}

static bool read_size(const Field *field, json_t *value, void *out, Report *report) {
    (void)field;
    long width, height;
    if (!parse_pair(json_string_value(value), "xX", &width, &height) || width < 1 || height < 1 ||
        width > MAX_SIDE || height > MAX_SIDE)
        return rt_fail_expected("a size such as 1920x1080, at most 8192 a side", value, report);
    *(Size *)out = (Size){(int)width, (int)height};
    return true;
}

// 23.976, 29.97 and their like are how people write the rates that end in /1001.
static Rate rate_from_number(double fps) {
    double nominal = round(fps * 1.001);
    if (nominal >= 24 && fps != floor(fps) && fabs(fps - nominal / 1.001) < 0.005)
        return (Rate){(int)nominal * 1000, 1001};
    return (Rate){(int)lround(fps * 1000), 1000};
}

static bool read_rate(const Field *field, json_t *value, void *out, Report *report) {
    const char *text = json_string_value(value);
    long numerator = 0, denominator = 1;
    bool is_ratio = parse_pair(text, "/", &numerator, &denominator);
    char *end = NULL;
    double fps = is_ratio ? (double)numerator / (double)denominator
                 : text   ? strtod(text, &end)
                          : json_number_value(value);
    if ((end && *end) || !(fps >= field->low && fps <= field->high) || numerator > 1000000 ||
        denominator > 1000000)
        return rt_fail_expected("a frame rate from 0.01 to 1000, such as 30 or 24000/1001", value,
                                report);
    Rate rate = is_ratio ? (Rate){(int)numerator, (int)denominator} : rate_from_number(fps);
    int divisor = rate.numerator;
    for (int other = rate.denominator, rest; other; other = rest) {
        rest = divisor % other;
        divisor = other;
    }
    *(Rate *)out = (Rate){rate.numerator / divisor, rate.denominator / divisor};
    return true;
}

static bool read_aim(const Field *field, json_t *value, void *out, Report *report) {
    Aim *aim = out;
    aim->entity = json_string_value(value);
    return aim->entity || rt_read_vector(field, value, &aim->point, report) ||
           rt_fail_expected("an entity's name or a point [x, y, z]", value, report);
}

static bool is_list_of(json_t *value, json_type type) {
    size_t i;
    json_t *item;
    json_array_foreach (value, i, item) {
        if (json_typeof(item) != type)
            return false;
    }
    return json_is_array(value);
}

static bool read_names(const Field *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    return json_is_string(value) || is_list_of(value, JSON_STRING) ||
           rt_fail_expected("a name, or a list of names", value, report);
}

static bool read_clips(const Field *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    return is_list_of(value, JSON_OBJECT) ||
           rt_fail_expected("a list of clips, [{...}]", value, report);
}

static bool read_version(const Field *field, json_t *value, void *out, Report *report) {
    (void)field;
    *(json_t **)out = value;
    if (json_number_value(value) > 1)
        return rt_fail(report, "version %g needs a newer Retake; this one reads 1",
                       json_number_value(value));
    return json_number_value(value) == 1 || rt_fail_expected("1", value, report);
}

#define SETTING(member, reader) #member, reader, offsetof(Settings, member)
#define DOCUMENT_KEY(key, reader) key, reader, offsetof(Settings, document_key)
#define ANY .low = -1e15, .high = 1e15

// Defaults that the preset `cinematic` sets are there, not here.
const Field settings_table[] = {
    {DOCUMENT_KEY("retake_shot", read_version), .help = "The format's version"},
    {DOCUMENT_KEY("replay", read_names), .help = "The replay, or several to play together"},
    {DOCUMENT_KEY("presets", read_names), .help = "Presets that the shot builds on"},
    {DOCUMENT_KEY("clips", read_clips), .help = "The clips, joined by cuts"},

    {SETTING(from, rt_read_number), ANY, .help = "World time at the clip's start"},
    {SETTING(to, rt_read_number), ANY, .help = "World time at the clip's end"},
    {SETTING(speed, rt_read_number), 1e-6, 1e6, .initial = "1",
     .help = "World seconds per film second"},
    {SETTING(duration, rt_read_number), 1e-6, 1e7, .help = "Film seconds, in place of a speed"},

    {SETTING(output.size, read_size), .help = "Width and height in pixels"},
    {SETTING(output.fps, read_rate), 0.01, 1000, .help = "Frames a second"},
    {SETTING(output.encoder, rt_read_text), .help = "FFmpeg's name for the video encoder"},
    {SETTING(output.pixel_format, rt_read_text), .help = "FFmpeg's name for the pixel format"},
    {SETTING(output.crf, rt_read_number), 0, 51, .help = "Compression; lower is better and larger"},

    {SETTING(blur.quality, rt_read_choice), .choices = "off|fast|max|reference",
     .help = "How motion blur is made"},
    {SETTING(blur.shutter, rt_read_number), 0, 720,
     .help = "Exposure in degrees; 360 is one frame"},
    {SETTING(blur.shape, rt_read_choice), .choices = "box|triangle|gaussian",
     .help = "How instants across the shutter are weighted"},
    {SETTING(blur.camera, rt_read_flag), .initial = "true",
     .help = "Whether the camera's own motion blurs"},
    {SETTING(blur.tolerance, rt_read_number), 0, 255, .initial = "2",
     .help = "The change, in steps of 255, at which max and off stop adding sub-frames"},
    {SETTING(blur.samples, rt_read_integer), 1, 16384, .initial = "256",
     .help = "Sub-frames of the reference quality"},

    {SETTING(look.exposure, rt_read_number), -20, 20, .initial = "0",
     .help = "Stops of brightness"},
    {SETTING(look.tone_curve, rt_read_choice), .choices = "none|neutral",
     .help = "How highlights are brought into range"},
    {SETTING(look.pixel_filter, rt_read_choice), .choices = "box|soft",
     .help = "The anti-aliasing filter"},
    {SETTING(look.shadows, rt_read_flag), .initial = "true", .help = "Sun shadows"},
    {SETTING(look.fog, rt_read_flag), .help = "The recording's fog"},
    {SETTING(look.stage, rt_read_flag), .help = "A sky for a recording that has no surroundings"},
    {SETTING(look.dither, rt_read_flag), .help = "Fine noise that hides banding"},

    {SETTING(camera.type, rt_read_choice), .choices = CAMERA_TYPE_NAMES, .initial = "\"auto\"",
     .help = "The kind of camera"},
    {SETTING(camera.subject, rt_read_text), .help = "The entity to film"},
    {SETTING(camera.fov, rt_read_number), 0.01, 179, .help = "Vertical field of view in degrees"},
    {SETTING(camera.pos, rt_read_vector), ANY, .help = "Where a fixed camera stands"},
    {SETTING(camera.rot, rt_read_rotation), .help = "A fixed camera's rotation"},
    {SETTING(camera.look_at, read_aim), ANY, .help = "The entity or point a fixed camera aims at"},
    {SETTING(camera.distance, rt_read_number), 0, 1e7, .help = "Metres behind the subject"},
    {SETTING(camera.height, rt_read_number), -1e7, 1e7, .help = "Metres above the subject"},
    {SETTING(camera.half_life, rt_read_number), 0, 10, .initial = "0.03",
     .help = "Seconds to make up half of a lag in position"},
    {SETTING(camera.turn_half_life, rt_read_number), 0, 10, .initial = "0.15",
     .help = "Seconds to make up half of a lag in heading"},
    {SETTING(camera.heading, rt_read_choice), .choices = "auto|facing|travel|world",
     .initial = "\"auto\"", .help = "What a follow camera stays behind"},

    {SETTING(shake.scale, rt_read_number), 0, 100, .initial = "1",
     .help = "Multiplies the recorded shake"},
    {SETTING(shake.seed, rt_read_integer), -0x1p53, 0x1p53, .help = "Replaces the recorded seed"},
    {0},
};

const char *camera_key_owner(const char *key) {
    if (rt_choice_place("pos|rot|look_at", key) >= 0)
        return "fixed";
    return rt_choice_place("distance|height|half_life|turn_half_life|heading", key) >= 0 ? "follow"
                                                                                         : NULL;
}

Settings settings_initial(void) {
    Settings settings = {.from = NAN,
                         .to = NAN,
                         .duration = NAN,
                         .camera = {.fov = NAN,
                                    .pos.x = NAN,
                                    .rot.x = NAN,
                                    .look_at.point.x = NAN,
                                    .distance = NAN,
                                    .height = NAN},
                         .shake.seed = SEED_RECORDED};
    rt_schema_defaults(settings_table, &settings);
    return settings;
}
