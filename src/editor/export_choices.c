// The lists of choices, and the options that they stand for.
#include "editor/export_choices.h"

#include <inttypes.h>
#include <string.h>

#include "editor/film_time.h"
#include "export/export.h"
#include "io/output.h"
#include "media/frame_pattern.h"
#include "media/output_format.h"
#include "os/file.h"
#include "os/path.h"

#define AS_THE_SHOT "As the shot"

typedef struct {
    const char *label;
    const char *encoder, *extension; // of a format
    const char *suffix;              // of a shape, as is the next
    ImageSize aspect;
    int short_side;
    int frames_per_second;
    const char *blur_quality;
} ChoiceEntry;

static const ChoiceEntry FORMATS[] = {
    {"MP4, or by the name", .extension = ".mp4"},
    {"MP4 with HEVC: smaller", "hevc", .extension = ".mp4"},
    {"WebM", "vp9", .extension = ".webm"},
    {"ProRes: for editing", "prores", .extension = ".mov"},
    {"GIF", .extension = ".gif"},
    {"PNG for each frame", .extension = "-%04d.png"},
    {"WAV: the sound alone", .extension = ".wav"},
    {0},
};
static const ChoiceEntry SHAPES[] = {
    {.label = AS_THE_SHOT},
    {"16:9, wide", .suffix = "-16x9", .aspect = {16, 9}},
    {"9:16, for phones", .suffix = "-9x16", .aspect = {9, 16}},
    {"1:1, square", .suffix = "-1x1", .aspect = {1, 1}},
    {"4:5, portrait", .suffix = "-4x5", .aspect = {4, 5}},
    {0},
};
static const ChoiceEntry SIZES[] = {
    {.label = AS_THE_SHOT},
    {"360p", .short_side = 360},
    {"720p", .short_side = 720},
    {"1080p", .short_side = 1080},
    {"1440p", .short_side = 1440},
    {"2160p, 4K", .short_side = 2160},
    {0},
};
static const ChoiceEntry FRAME_RATES[] = {
    {.label = AS_THE_SHOT},          {"15", .frames_per_second = 15},
    {"24", .frames_per_second = 24}, {"25", .frames_per_second = 25},
    {"30", .frames_per_second = 30}, {"50", .frames_per_second = 50},
    {"60", .frames_per_second = 60}, {0},
};
static const ChoiceEntry BLURS[] = {
    {.label = AS_THE_SHOT},
    {"Off", .blur_quality = "off"},
    {"Fast: for a draft", .blur_quality = "fast"},
    {"Max: the best", .blur_quality = "max"},
    {0},
};
static const ChoiceEntry *const CHOICE_LISTS[EXPORT_CHOICE_COUNT] = {FORMATS, SHAPES, SIZES,
                                                                     FRAME_RATES, BLURS};

static const ChoiceEntry *chosen_entry(const ExportChoices *choices, ExportChoice choice) {
    return &CHOICE_LISTS[choice][choices->chosen[choice]];
}

const char *export_choice_label(ExportChoice choice, size_t index) {
    return CHOICE_LISTS[choice][index].label;
}

void export_choices_choose(ExportChoices *choices, ExportChoice choice, size_t index) {
    choices->chosen[choice] = index;
    if (choice == EXPORT_CHOICE_FORMAT && strcmp(FORMATS[index].extension, ".gif") == 0) {
        choices->chosen[EXPORT_CHOICE_SIZE] = 1; // the smallest
        choices->chosen[EXPORT_CHOICE_FRAME_RATE] = 1;
    }
}

char *export_choices_suffix(const ExportChoices *choices) {
    const char *shape = chosen_entry(choices, EXPORT_CHOICE_SHAPE)->suffix;
    if (choices->range == EXPORT_ONE_FRAME)
        return rt_format("%s-%04" PRId64 ".png", shape ? shape : "", choices->frame);
    return rt_format("%s%s", shape ? shape : "",
                     chosen_entry(choices, EXPORT_CHOICE_FORMAT)->extension);
}

static ImageSize chosen_size(const ExportChoices *choices, ImageSize size) {
    const ChoiceEntry *shape = chosen_entry(choices, EXPORT_CHOICE_SHAPE);
    const int chosen_side = chosen_entry(choices, EXPORT_CHOICE_SIZE)->short_side;
    if (!shape->aspect.width && !chosen_side)
        return size;
    const double width = shape->aspect.width ? shape->aspect.width : size.width;
    const double height = shape->aspect.width ? shape->aspect.height : size.height;
    const double short_side = chosen_side ? chosen_side : MIN(size.width, size.height);
    const double scale = short_side / fmin(width, height);
    return (ImageSize){2 * (int)round(scale * width / 2), 2 * (int)round(scale * height / 2)};
}

OutputSettings export_choices_output(const ExportChoices *choices, const Timeline *timeline) {
    OutputSettings output = timeline->output;
    const char *encoder = chosen_entry(choices, EXPORT_CHOICE_FORMAT)->encoder;
    const int fps = chosen_entry(choices, EXPORT_CHOICE_FRAME_RATE)->frames_per_second;
    output.size = chosen_size(choices, output.size);
    if (encoder)
        output.encoder = encoder;
    if (fps)
        output.fps = (FrameRate){fps, 1};
    return output;
}

typedef struct {
    int64_t first, last;
} FrameSpan;

static FrameSpan chosen_frames(const ExportChoices *choices, const Timeline *timeline) {
    const double frame_tolerance = 1e-6;
    if (choices->range == EXPORT_ONE_FRAME)
        return (FrameSpan){choices->frame, choices->frame};
    const FrameRate fps = export_choices_output(choices, timeline).fps;
    const double frames_per_second = (double)fps.numerator / fps.denominator;
    const double film_seconds = timeline_length_seconds(timeline);
    const bool is_part = choices->range == EXPORT_SECONDS;
    const double start = is_part ? choices->seconds[0] : 0;
    const double end = is_part ? fmin(choices->seconds[1], film_seconds) : film_seconds;
    return (FrameSpan){(int64_t)ceil(start * frames_per_second - frame_tolerance),
                       (int64_t)ceil(end * frames_per_second - frame_tolerance) - 1};
}

bool export_choices_check(const ExportChoices *choices, const Timeline *timeline, const char *path,
                          Report *report) {
    const FrameSpan frames = chosen_frames(choices, timeline);
    if (frames.last < frames.first)
        return rt_fail(report, "there is no frame from %g s to %g s; the film lasts %.2f s",
                       choices->seconds[0], choices->seconds[1], timeline_length_seconds(timeline));
    if (choices->range == EXPORT_ONE_FRAME && frame_pattern_has_number(path))
        return rt_fail(report,
                       "%s: that %% would stand for the frame's number; choose another name", path);
    const OutputSettings output = export_choices_output(choices, timeline);
    return (os_path_has_extension(path, ".wav") ||
            output_format_choose(&(OutputFormat){0}, path, &output, frames.last - frames.first + 1,
                                 report)) &&
           output_check_path(path, report);
}

bool export_choices_replace_files(const ExportChoices *choices, const Timeline *timeline,
                                  const char *path) {
    char *first_path = frame_pattern_expand(path, chosen_frames(choices, timeline).first);
    bool is_any_there = os_is_file(first_path);
    for (Stem stem = STEM_GAME; stem <= STEM_MUSIC; stem++) {
        char *stem_path = export_stem_path(first_path, stem);
        is_any_there |= (choices->writes_stems || timeline_sound(timeline)->writes_stems) &&
                        os_is_file(stem_path);
        free(stem_path);
    }
    free(first_path);
    return is_any_there;
}

static void adopt_option(StringList *words, const char *option, char *value) {
    PUSH(*words, rt_copy_text(option));
    if (value)
        PUSH(*words, value);
}

void export_choices_append_options(const ExportChoices *choices, const Timeline *timeline,
                                   StringList *words) {
    const OutputSettings output = export_choices_output(choices, timeline);
    const FrameSpan frames = chosen_frames(choices, timeline);
    const char *blur = chosen_entry(choices, EXPORT_CHOICE_BLUR)->blur_quality;
    if (choices->range == EXPORT_ONE_FRAME)
        adopt_option(words, "--frames", rt_format("%" PRId64, frames.first));
    else if (choices->range == EXPORT_SECONDS)
        adopt_option(words, "--frames",
                     rt_format("%" PRId64 "-%" PRId64, frames.first, frames.last));
    if (output.encoder != timeline->output.encoder)
        adopt_option(words, "--encoder", rt_copy_text(output.encoder));
    if (!image_size_equal(output.size, timeline->output.size))
        adopt_option(words, "--size", rt_format("%dx%d", output.size.width, output.size.height));
    // A picture that is narrower than the shot's keeps its subjects, and has no use for bars.
    if (choices->chosen[EXPORT_CHOICE_SHAPE] && output.size.width <= output.size.height &&
        timeline->output.size.width > timeline->output.size.height) {
        adopt_option(words, "--set", rt_copy_text("refit=true"));
        if (output.letterbox_aspect > 0)
            adopt_option(words, "--set", rt_copy_text("output.letterbox=0"));
    }
    if (choices->chosen[EXPORT_CHOICE_FRAME_RATE])
        adopt_option(words, "--fps", rt_format("%d", output.fps.numerator));
    if (blur)
        adopt_option(words, "--blur", rt_copy_text(blur));
    if (choices->writes_stems)
        adopt_option(words, "--stems", NULL);
}
