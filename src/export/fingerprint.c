// A film's fingerprint: a hash of everything that decides its pictures and sound. Files count by
// their content and not by their paths, so that each machine may keep them anywhere.
#include "base/names.h"
#include "export/export.h"
#include "media/digest.h"
#include "shot/file_references.h"

// Settings are hashed with numbers of this many significant digits.
enum { HASHED_DIGITS = 12 };

// A file or a replay is hashed in full only once. After that, its index stands for it.
typedef struct {
    Digest *digest;
    NameMap file_indices;
    ARRAY(const Replay *) replays;
} FilmHasher;

static void hash_index(FilmHasher *hasher, size_t index) {
    char *text = rt_format("%zu", index);
    digest_add_text(hasher->digest, text);
    free(text);
}

static void hash_file(FilmHasher *hasher, const char *path) {
    int index = rt_name_map_find(&hasher->file_indices, path);
    if (index < 0) {
        digest_add_file(hasher->digest, path);
        index = (int)hasher->file_indices.count;
        rt_name_map_set(&hasher->file_indices, path, index);
    }
    hash_index(hasher, (size_t)index);
}

static void hash_replay(FilmHasher *hasher, const Replay *replay) {
    size_t index = 0;
    while (index < hasher->replays.count && hasher->replays.items[index] != replay)
        index++;
    hash_index(hasher, index);
    if (index < hasher->replays.count)
        return; // it has been hashed already
    PUSH(hasher->replays, replay);
    EACH (path, replay->input_files.paths)
        hash_file(hasher, *path);
    // An entity may be named after its file, and overlays show that name.
    EACH (definition, rt_take_catalog(replay->take)->definitions) {
        if (definition->kind == KIND_ENTITY)
            digest_add_text(hasher->digest, definition->name);
    }
}

// Hashes the file that a setting names, and blanks the path. `context` is a FilmHasher **.
static void hash_and_blank_reference(json_t *reference, const void *context) {
    FilmHasher *const *hasher = context;
    hash_file(*hasher, json_string_value(reference));
    json_string_set(reference, "");
}

// Returns a deep copy of the clip's settings, less those that change no picture or sound. One that
// `previous_clip` has too becomes null, since a list that all clips share may be long.
static json_t *copy_rendered_settings(const Clip *clip, const Clip *previous_clip) {
    json_t *copy = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (clip->merged_json, key, value) {
        if (shot_key_has_flag(key, SETTING_FLAG_NOT_RENDERED))
            continue;
        const bool is_unchanged =
            previous_clip && json_equal(value, json_object_get(previous_clip->merged_json, key));
        json_object_set_new(copy, key, is_unchanged ? json_null() : json_deep_copy(value));
    }
    return copy;
}

// `previous_clip` is NULL for the first clip.
static void hash_clip(FilmHasher *hasher, const Clip *clip, const Clip *previous_clip) {
    json_t *settings = copy_rendered_settings(clip, previous_clip);
    file_references_visit_settings(settings, hash_and_blank_reference, &hasher);
    // "played" is not a setting. It makes the hash depend on which stretch of the clip is played.
    json_object_set_new(settings, "played",
                        json_pack("[ff]", clip->trimmed_seconds, clip->length_seconds));
    char *text = json_dumps(settings, JSON_SORT_KEYS | JSON_REAL_PRECISION(HASHED_DIGITS));
    digest_add_text(hasher->digest, text ? text : "");
    free(text);
    json_decref(settings);
    hash_replay(hasher, clip->replay);
}

static void hash_shot(FilmHasher *hasher, const PreparedShot *shot) {
    const Clip *previous_clip = NULL;
    EACH (clip, shot->timeline.clips) {
        hash_clip(hasher, clip, previous_clip);
        previous_clip = clip;
    }
}

FilmPart export_job_fingerprinted_part(const ExportJob *job) {
    FilmHasher hasher = {.digest = digest_create()};
    digest_add_text(hasher.digest, RETAKE_VERSION);
    digest_add_text(hasher.digest,
                    job->is_depth ? "depth" : container_for_path(job->path)->extension);
    for (const char *const *option = job->encoder_options; option && *option; option++)
        digest_add_text(hasher.digest, *option);
    hash_shot(&hasher, job->shot);
    if (job->versus_shot) {
        hash_shot(&hasher, job->versus_shot);
        digest_add_text(hasher.digest, job->labels[0]);
        digest_add_text(hasher.digest, job->labels[1]);
    }
    FilmPart part = export_job_frame_range(job);
    digest_finish(hasher.digest, part.fingerprint);
    digest_destroy(hasher.digest);
    rt_name_map_free(&hasher.file_indices);
    free(hasher.replays.items);
    return part;
}
