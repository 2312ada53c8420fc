// `retake beats`: prints the tempo and the beats of a piece of music.
#include "shot/beats.h"
#include "cli/cli.h"

static bool parse_bpm(const char *text, double *bpm, Report *report) {
    char *end = NULL;
    *bpm = text ? strtod(text, &end) : NAN;
    return !text || (!*end && *bpm >= MIN_BPM && *bpm <= MAX_BPM) ||
           rt_fail(report, "--bpm: expected a number from %d to %d, not \"%s\"", MIN_BPM, MAX_BPM,
                   text);
}

static void print_beats(const BeatTimes *times, bool prints_json) {
    const double bpm = beats_typical_bpm(times->items, times->count);
    if (prints_json)
        printf("{\"bpm\": %.1f, \"beats\": [", bpm);
    else
        printf("%.1f BPM, with %zu beats at these seconds:\n", bpm, times->count);
    EACH (time, *times) {
        if (prints_json)
            printf("%s%.3f", time == times->items ? "" : ", ", *time);
        else
            printf("%.3f\n", *time);
    }
    if (prints_json)
        puts("]}");
}

static ExitStatus run_beats(const Arguments *arguments, Report *report) {
    if (arguments->inputs.count != 1) {
        rt_fail(report, "give one music file; usage: retake beats FILE");
        return STATUS_USAGE;
    }
    SoundSettings settings = {.music_path = arguments->inputs.items[0]};
    if (!parse_bpm(arguments->bpm, &settings.bpm_hint, report))
        return STATUS_USAGE;
    ResultCache *file_cache = result_cache_create();
    BeatGrid grid;
    const bool is_found = beat_grid_init(&grid, file_cache, &settings, report);
    if (is_found)
        print_beats(&grid.music_times, arguments->prints_json);
    beat_grid_free(&grid);
    result_cache_destroy(file_cache);
    return is_found ? STATUS_OK : STATUS_FAILED;
}

const Command beats_command = {
    .name = "beats",
    .usage = "FILE",
    .summary = "Prints the tempo and the beats of a piece of music",
    .option_groups = OPTIONS_BEATS | OPTIONS_JSON,
    .run = run_beats,
};
