#include "shot/hits.h"

#include "take/sample.h"

Shake shake_retuned(const RecordedCamera *recorded, const ShakeSettings *settings) {
    Shake shake = recorded->shake;
    if (settings->seed != SEED_RECORDED)
        shake.seed = (uint32_t)settings->seed;
    if (settings->noise != NOISE_RECORDED)
        shake.noise = (RetakeNoise)settings->noise;
    shake.decay = given_or(settings->decay, shake.decay);
    shake.exponent = given_or(settings->exponent, shake.exponent);
    shake.frequency = given_or(settings->frequency, shake.frequency);
    shake.max_angle = vec_scale(
        isnan(settings->max_angle.x) ? shake.max_angle : settings->max_angle, settings->scale);
    shake.max_offset = vec_scale(
        isnan(settings->max_offset.x) ? shake.max_offset : settings->max_offset, settings->scale);
    return shake;
}

static void add_recorded(void *beats, int track, const double *row) {
    (void)track;
    PUSH(*(Beats *)beats, (Beat){{true, NULL, row[ROW_TIME]}, .amount = row[TRAUMA_AMOUNT]});
}

bool hits_list(Hits *hits, Events *events, const RecordedCamera *recorded,
               const ShakeSettings *settings, bool is_borrowed, Report *report) {
    Beats beats = {0};
    if (settings->recorded && recorded->trauma >= 0)
        rt_take_visit(events->take, recorded->trauma, add_recorded, &beats);
    bool listed = events_beats(events, settings->trauma, (BeatRules){"shake.trauma", is_borrowed},
                               &beats, report);
    double decay = shake_retuned(recorded, settings).decay;
    Trauma trauma = {0};
    EACH (beat, beats) {
        trauma = retake_trauma_add(trauma, decay, beat->at.seconds, beat->amount);
        PUSH(*hits, trauma);
    }
    free(beats.items);
    return listed;
}

static void release_hits(void *hits) {
    free(((Hits *)hits)->items);
}

const Hits *hits_of_clip(const Clip *clip, const RecordedCamera *recorded,
                         const ShakeSettings *settings, Report *report) {
    static const char *const paths[] = {"shake.trauma", NULL};
    bool is_borrowed = clip_borrows(clip, "shake"), is_new;
    char *key = clip_key(clip, paths, "hits %d %a %d", settings->recorded ? recorded->trauma : -1,
                         shake_retuned(recorded, settings).decay, is_borrowed);
    Hits *hits = memo_get(clip->memo, key, (MemoType){sizeof(Hits), release_hits}, &is_new);
    if (is_new && !hits_list(hits, &clip->reel->events, recorded, settings, is_borrowed, report))
        return NULL;
    return hits;
}

double hits_trauma(const Hits *hits, double decay, double time) {
    Rows rows = {(const double *)hits->items, hits->count, sizeof(Trauma) / sizeof(double)};
    size_t passed = rt_rows_until(rows, time + SAMPLE_SLACK);
    if (!passed)
        return 0;
    Trauma latest = hits->items[passed - 1];
    return retake_trauma_at(latest, decay, fmax(time, latest.time));
}

double hits_strongest(const Hits *hits, double low, double high) {
    Trauma strongest = {NAN, 0};
    EACH (hit, *hits) {
        if (hit->time >= low && hit->time <= high && hit->level > strongest.level)
            strongest = *hit;
    }
    return strongest.time;
}
