#include "shot/trauma.h"

#include "take/sample.h"

Shake shake_with_settings(const RecordedCamera *recorded, const ShakeSettings *settings) {
    Shake shake = recorded->shake;
    if (settings->seed != UNSET_INTEGER)
        shake.seed = (uint32_t)settings->seed;
    if (settings->noise != NO_CHOICE)
        shake.noise = (RetakeNoise)settings->noise;
    shake.decay = number_or(settings->decay, shake.decay);
    shake.exponent = number_or(settings->exponent, shake.exponent);
    shake.frequency = number_or(settings->frequency, shake.frequency);
    shake.max_angle = vec_scale(
        isnan(settings->max_angle.x) ? shake.max_angle : settings->max_angle, settings->scale);
    shake.max_offset = vec_scale(
        isnan(settings->max_offset.x) ? shake.max_offset : settings->max_offset, settings->scale);
    return shake;
}

static void add_recorded(void *beats, int track, const double *row) {
    (void)track;
    PUSH(*(TimedItems *)beats,
         (TimedItem){{true, NULL, row[ROW_TIME]}, .trauma_amount = row[TRAUMA_AMOUNT]});
}

bool trauma_history_build(TraumaHistory *hits, EventIndex *events, const RecordedCamera *recorded,
                          const ShakeSettings *settings, bool is_borrowed, Report *report) {
    TimedItems beats = {0};
    if (settings->uses_recorded_trauma && recorded->trauma_track >= 0)
        rt_take_visit_rows(events->take, recorded->trauma_track, add_recorded, &beats);
    bool listed =
        event_index_resolve_items(events, settings->added_trauma,
                                  (TimedItemOptions){"shake.trauma", is_borrowed}, &beats, report);
    double decay = shake_with_settings(recorded, settings).decay;
    Trauma trauma = {0};
    EACH (beat, beats) {
        trauma = retake_trauma_add(trauma, decay, beat->at.seconds, beat->trauma_amount);
        PUSH(*hits, trauma);
    }
    free(beats.items);
    return listed;
}

static void release_hits(void *hits) {
    free(((TraumaHistory *)hits)->items);
}

const TraumaHistory *trauma_history_for_clip(const Clip *clip, const RecordedCamera *recorded,
                                             const ShakeSettings *settings, Report *report) {
    static const char *const paths[] = {"shake.trauma", NULL};
    bool is_borrowed = clip_inherits_across_replays(clip, "shake"), is_new;
    char *key = clip_cache_key(clip, paths, "hits %d %a %d",
                               settings->uses_recorded_trauma ? recorded->trauma_track : -1,
                               shake_with_settings(recorded, settings).decay, is_borrowed);
    TraumaHistory *hits = result_cache_get(
        clip->result_cache, key, (CachedResultType){sizeof(TraumaHistory), release_hits}, &is_new);
    if (is_new &&
        !trauma_history_build(hits, &clip->replay->events, recorded, settings, is_borrowed, report))
        return NULL;
    return hits;
}

double trauma_history_level_at(const TraumaHistory *hits, double decay, double time) {
    RowSpan rows = {(const double *)hits->items, hits->count, sizeof(Trauma) / sizeof(double)};
    size_t passed = rt_rows_count_until(rows, time + SAMPLE_TIME_TOLERANCE);
    if (!passed)
        return 0;
    Trauma latest = hits->items[passed - 1];
    return retake_trauma_at(latest, decay, fmax(time, latest.time));
}

double trauma_history_peak_time(const TraumaHistory *hits, double low, double high) {
    Trauma strongest = {NAN, 0};
    EACH (hit, *hits) {
        if (hit->time >= low && hit->time <= high && hit->level > strongest.level)
            strongest = *hit;
    }
    return strongest.time;
}
