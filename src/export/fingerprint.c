// What tells one film from another. Files count by their content, so that machines may keep them
// anywhere.
#include "base/names.h"
#include "export/export.h"
#include "media/digest.h"

typedef struct {
    Digest *digest;
    Names *seen;
} Reading;

static void add_file(const Reading *reading, const char *path) {
    int number = rt_names_find(reading->seen, path);
    if (number < 0) {
        digest_add_file(reading->digest, path);
        rt_names_set(reading->seen, path, number = (int)reading->seen->count);
    }
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    digest_add(reading->digest, text);
}

static void add_and_blank(json_t *name, const void *reading) {
    add_file(reading, json_string_value(name));
    json_string_set(name, "");
}

static void add_shoot(const Reading *reading, const Shoot *shoot) {
    static const char *const idle[] = {"replay",  "presets", "clips",    "description",
                                       "markers", "review",  "director", "$schema"};
    EACH (clip, shoot->timeline.clips) {
        json_t *json = json_deep_copy(clip->json);
        for (size_t i = 0; i < COUNT_OF(idle); i++)
            json_object_del(json, idle[i]);
        shot_visit_files(json, add_and_blank, reading);
        json_object_set_new(json, "played", json_pack("[ff]", clip->skipped, clip->length));
        char *text = json_dumps(json, JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
        digest_add(reading->digest, text ? text : "");
        EACH (path, clip->reel->paths)
            add_file(reading, *path);
        free(text);
        json_decref(json);
    }
}

FilmPart job_part(const Job *job) {
    Names seen = {0};
    const Reading reading = {digest_create(), &seen};
    digest_add(reading.digest, RETAKE_VERSION);
    digest_add(reading.digest, job->is_depth ? "depth" : container_for(job->path)->extension);
    for (const char *const *option = job->encoder_options; option && *option; option++)
        digest_add(reading.digest, *option);
    add_shoot(&reading, job->shoot);
    if (job->versus)
        add_shoot(&reading, job->versus);
    FilmPart whole = {"",
                      job->shoot->timeline.output.fps,
                      job->first_frame,
                      job->last_frame,
                      job->first_frame,
                      job->last_frame};
    digest_finish(reading.digest, whole.film);
    rt_names_free(&seen);
    return job->part_count ? part_share(whole, job->part_number, job->part_count) : whole;
}
