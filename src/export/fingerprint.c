// What tells one film from another. Files count by their content, so that machines may keep them
// anywhere.
#include "base/names.h"
#include "export/export.h"
#include "media/digest.h"
#include "shot/file_references.h"

typedef ARRAY(const Replay *) ReelList;

// A file or a replay that comes again counts by its place in these.
typedef struct {
    Digest *digest;
    NameMap *seen;
    ReelList *reels;
} Reading;

static void add_number(const Reading *reading, size_t number) {
    char text[24];
    snprintf(text, sizeof text, "%zu", number);
    digest_add_text(reading->digest, text);
}

static void add_file(const Reading *reading, const char *path) {
    int number = rt_name_map_find(reading->seen, path);
    if (number < 0) {
        digest_add_file(reading->digest, path);
        rt_name_map_set(reading->seen, path, number = (int)reading->seen->count);
    }
    add_number(reading, (size_t)number);
}

// An entity may be named after its file, and overlays show that name.
static void add_replay(const Reading *reading, const Replay *reel) {
    size_t number = 0;
    while (number < reading->reels->count && reading->reels->items[number] != reel)
        number++;
    add_number(reading, number);
    if (number < reading->reels->count)
        return;
    PUSH(*reading->reels, reel);
    EACH (path, reel->input_files.paths)
        add_file(reading, *path);
    EACH (definition, rt_take_catalog(reel->take)->definitions) {
        if (definition->kind == KIND_ENTITY)
            digest_add_text(reading->digest, definition->name);
    }
}

static void add_and_blank(json_t *name, const void *reading) {
    add_file(reading, json_string_value(name));
    json_string_set(name, "");
}

// A setting that is the same as in the clip before becomes null, since a shared list may be long.
static json_t *changed_settings(const Clip *clip, const Clip *before) {
    json_t *changes = json_object(), *value;
    const char *key;
    json_object_foreach (clip->merged_json, key, value) {
        bool is_same = before && json_equal(value, json_object_get(before->merged_json, key));
        json_object_set(changes, key, is_same ? json_null() : value);
    }
    return changes;
}

static void add_shoot(const Reading *reading, const PreparedShot *shoot) {
    static const char *const idle[] = {"replay",  "presets", "clips",    "description",
                                       "markers", "review",  "director", "$schema"};
    EACH (clip, shoot->timeline.clips) {
        json_t *changes =
            changed_settings(clip, clip > shoot->timeline.clips.items ? clip - 1 : NULL);
        for (size_t i = 0; i < COUNT_OF(idle); i++)
            json_object_del(changes, idle[i]);
        json_t *json = json_deep_copy(changes);
        json_decref(changes);
        file_references_visit_settings(json, add_and_blank, reading);
        json_object_set_new(json, "played",
                            json_pack("[ff]", clip->trimmed_seconds, clip->length_seconds));
        char *text = json_dumps(json, JSON_SORT_KEYS | JSON_REAL_PRECISION(12));
        digest_add_text(reading->digest, text ? text : "");
        add_replay(reading, clip->replay);
        free(text);
        json_decref(json);
    }
}

FilmPart export_job_frame_range(const ExportJob *job) {
    const FilmPart whole = {.fps = job->shot->timeline.output.fps,
                            .first_frame = job->first_frame,
                            .last_frame = job->last_frame,
                            .film_first_frame = job->first_frame,
                            .film_last_frame = job->last_frame};
    return job->part_count ? film_part_split(whole, job->part_number, job->part_count) : whole;
}

FilmPart export_job_fingerprinted_part(const ExportJob *job) {
    NameMap seen = {0};
    ReelList reels = {0};
    const Reading reading = {digest_create(), &seen, &reels};
    digest_add_text(reading.digest, RETAKE_VERSION);
    digest_add_text(reading.digest,
                    job->is_depth ? "depth" : container_for_path(job->path)->extension);
    for (const char *const *option = job->encoder_options; option && *option; option++)
        digest_add_text(reading.digest, *option);
    add_shoot(&reading, job->shot);
    if (job->versus_shot) {
        add_shoot(&reading, job->versus_shot);
        digest_add_text(reading.digest, job->labels[0]);
        digest_add_text(reading.digest, job->labels[1]);
    }
    FilmPart part = export_job_frame_range(job);
    digest_finish(reading.digest, part.fingerprint);
    rt_name_map_free(&seen);
    free(reels.items);
    return part;
}
