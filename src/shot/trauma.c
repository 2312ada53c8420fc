// Merges recorded and added hits into a history of trauma, and looks up levels in it.
#include "shot/trauma.h"

#include "base/search.h"
#include "take/sample.h"

// `vector`, or `fallback` if that setting was left out.
static Vec3 vector_or(Vec3 vector, Vec3 fallback) {
    return isnan(vector.x) ? fallback : vector;
}

Shake shake_with_settings(const RecordedCamera *camera, const ShakeSettings *settings) {
    Shake shake = camera->shake;
    if (settings->seed != UNSET_INTEGER)
        shake.seed = (uint32_t)settings->seed;
    if (settings->noise != NO_CHOICE)
        shake.noise = (RetakeNoise)settings->noise;
    shake.decay = number_or(settings->decay, shake.decay);
    shake.exponent = number_or(settings->exponent, shake.exponent);
    shake.frequency = number_or(settings->frequency, shake.frequency);
    shake.max_angle = vec_scale(vector_or(settings->max_angle, shake.max_angle), settings->scale);
    shake.max_offset =
        vec_scale(vector_or(settings->max_offset, shake.max_offset), settings->scale);
    return shake;
}

static void add_recorded_hit(void *user, int track, const double *row) {
    (void)track;
    TimedItems *hits = user;
    const TimedItem hit = {
        .at = {.is_set = true, .seconds = row[ROW_TIME]},
        .trauma_amount = row[TRAUMA_AMOUNT],
    };
    PUSH(*hits, hit);
}

static TimedItems recorded_hits(Take *take, const RecordedCamera *camera) {
    TimedItems hits = {0};
    if (camera->trauma_track >= 0)
        rt_take_visit_rows(take, camera->trauma_track, add_recorded_hit, &hits);
    return hits;
}

static TraumaHistory sum_hits(const TimedItems *hits, double decay) {
    TraumaHistory history = {0};
    Trauma trauma = {0};
    EACH (hit, *hits) {
        trauma = retake_trauma_add(trauma, decay, hit->at.seconds, hit->trauma_amount);
        PUSH(history, trauma);
    }
    return history;
}

TraumaHistory trauma_history_recorded(Take *take, const RecordedCamera *camera) {
    TimedItems hits = recorded_hits(take, camera);
    const TraumaHistory history = sum_hits(&hits, camera->shake.decay);
    free(hits.items);
    return history;
}

static void release_history(void *result) {
    TraumaHistory *history = result;
    free(history->items);
}

const TraumaHistory *trauma_history_for_clip(const Clip *clip, const RecordedCamera *camera,
                                             const ShakeSettings *settings, Report *report) {
    const CachedResultType type = {.size = sizeof(TraumaHistory), .release = release_history};
    const TimedItemOptions options = {
        .key = "shake.trauma",
        .is_from_other_replay = clip_inherits_across_replays(clip, "shake"),
    };
    const double decay = shake_with_settings(camera, settings).decay;
    const int track = settings->uses_recorded_trauma ? camera->trauma_track : -1;
    bool is_new;
    TraumaHistory *history =
        clip_cached_result(clip, type, &is_new, SETTING_FLAG_TRAUMA_INPUT, "trauma %d %a %d", track,
                           decay, options.is_from_other_replay);
    if (!is_new)
        return history;
    TimedItems hits = {0};
    if (settings->uses_recorded_trauma)
        hits = recorded_hits(clip->replay->take, camera);
    const bool is_valid = event_index_resolve_items(&clip->replay->events, settings->added_trauma,
                                                    options, &hits, report);
    *history = sum_hits(&hits, decay);
    free(hits.items);
    return is_valid ? history : NULL;
}

double trauma_history_level_at(const TraumaHistory *history, double decay, double time) {
    const size_t past_count = keys_upper_bound(SORTED_KEYS(history->items, history->count, time),
                                               time + SAMPLE_TIME_TOLERANCE);
    if (!past_count)
        return 0;
    const Trauma latest = history->items[past_count - 1];
    return retake_trauma_at(latest, decay, fmax(time, latest.time));
}

double trauma_history_peak_time(const TraumaHistory *history, double start, double end) {
    Trauma strongest = {.time = NAN, .level = 0};
    EACH (hit, *history) {
        if (hit->time >= start && hit->time <= end && hit->level > strongest.level)
            strongest = *hit;
    }
    return strongest.time;
}
