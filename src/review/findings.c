#include "review/findings.h"

#include "base/sort.h"
#include "measure/lock_on_stats.h"
#include "review/finding_text.h"

const FindingKindInfo finding_kinds[FINDING_KIND_COUNT] = {
    [FINDING_JUMP] = {.name = "jump",
                      .title = "Jump",
                      .unit = "deg",
                      .count_figure_name = "jumps",
                      .channel = CHANNEL_JUMP,
                      .size_at_severity_one = 10},
    [FINDING_SUBJECT_LOST] = {.name = "subject_lost",
                              .title = "Subject lost",
                              .unit = "s",
                              .count_figure_name = "subject_losses",
                              .channel = CHANNEL_SUBJECT + FRAMING_OFF_SCREEN,
                              .size_at_severity_one = 0.25},
    [FINDING_TARGET_LOST] = {.name = "target_lost",
                             .title = "Target lost",
                             .unit = "s",
                             .count_figure_name = "target_losses",
                             .channel = CHANNEL_TARGET + FRAMING_OFF_SCREEN,
                             .size_at_severity_one = 0.25},
    [FINDING_WALL] = {.name = "wall",
                      .title = "In a wall",
                      .unit = "s",
                      .count_figure_name = "walls",
                      .channel = CHANNEL_IN_GEOMETRY,
                      .size_at_severity_one = 0.05},
    [FINDING_JITTER] = {.name = "jitter",
                        .title = "Jitter",
                        .unit = "deg",
                        .count_figure_name = "jitters",
                        .channel = CHANNEL_JITTER,
                        .size_at_severity_one = 0.1},
    [FINDING_PINNED_SHAKE] = {.name = "pinned_shake",
                              .title = "Shake pinned",
                              .unit = "s",
                              .count_figure_name = "pinned_shakes",
                              .channel = CHANNEL_TRAUMA,
                              .size_at_severity_one = 0.5},
    [FINDING_HITCH] = {.name = "hitch",
                       .title = "Hitch",
                       .unit = "s",
                       .count_figure_name = "hitches",
                       .channel = CHANNEL_TICK_INTERVAL,
                       .size_at_severity_one = 0.05},
};

// Channels are floats and thresholds are doubles, so a value on a threshold may round past it.
static const double THRESHOLD_TOLERANCE = 1e-6;

// Faulty ticks that are less than this many seconds apart make one finding.
static double merge_gap_seconds(const Trace *trace, FindingKind kind) {
    switch (kind) {
    case FINDING_JITTER:
        return 0.25;
    case FINDING_HITCH:
        return 0;
    case FINDING_JUMP:
        return 1.5 * trace->tick_seconds;
    default:
        return 0.1;
    }
}

// `body_channels` is CHANNEL_SUBJECT or CHANNEL_TARGET, the index of the body's first channel.
// From inside a wall nothing can be seen, but that is reported as FINDING_WALL.
static bool is_out_of_sight(const Tick *tick, int body_channels) {
    const float *framing = tick->values + body_channels;
    return framing[FRAMING_OFF_SCREEN] == 1 ||
           (framing[FRAMING_HIDDEN] == 1 && tick->values[CHANNEL_IN_GEOMETRY] != 1);
}

static bool is_faulty(const Trace *trace, const Tick *tick, FindingKind kind) {
    const ReviewSettings *settings = &trace->settings;
    const double value = tick->values[finding_kinds[kind].channel];
    switch (kind) {
    case FINDING_JUMP:
        return value > settings->jump_degrees * (1 + THRESHOLD_TOLERANCE);
    case FINDING_SUBJECT_LOST:
        return is_out_of_sight(tick, CHANNEL_SUBJECT);
    case FINDING_TARGET_LOST:
        return is_out_of_sight(tick, CHANNEL_TARGET);
    case FINDING_PINNED_SHAKE:
        return value >= settings->full_trauma - THRESHOLD_TOLERANCE;
    case FINDING_HITCH:
        return value > settings->hitch_ticks * trace->tick_seconds * (1 + THRESHOLD_TOLERANCE);
    default:
        return value > 0;
    }
}

// A finding that lasts less than this is not reported.
static double min_reported_seconds(const Trace *trace, const Finding *finding) {
    const ReviewSettings *settings = &trace->settings;
    switch (finding->kind) {
    case FINDING_SUBJECT_LOST:
        return settings->lost_seconds;
    case FINDING_TARGET_LOST:
        if (tick_switches_target(&trace->ticks.items[finding->ticks.first]))
            return settings->lost_seconds + settings->grace_seconds;
        return settings->lost_seconds;
    case FINDING_WALL:
        return settings->wall_seconds;
    case FINDING_PINNED_SHAKE:
        return settings->pinned_seconds;
    default:
        return 0;
    }
}

static const char *entity_concerned(const Tick *tick, FindingKind kind) {
    switch (kind) {
    case FINDING_TARGET_LOST:
        return tick->target_name;
    case FINDING_SUBJECT_LOST:
        return tick->subject_name;
    case FINDING_JITTER:
        return tick->is_subject_jitter ? tick->subject_name : NULL;
    default:
        return NULL;
    }
}

// The finding that begins on the faulty tick `first`. It has no text yet.
static Finding finding_from(const Trace *trace, size_t first, FindingKind kind) {
    const Tick *ticks = trace->ticks.items;
    const FindingKindInfo *info = &finding_kinds[kind];
    const char *first_entity = entity_concerned(&ticks[first], kind);
    Finding finding = {.kind = kind, .ticks = {first, first}};
    size_t worst = first;
    for (size_t i = first; i < trace->ticks.count; i++) {
        const double gap_seconds = ticks[i].film_time - ticks[finding.ticks.end].film_time;
        if (i > finding.ticks.end && gap_seconds >= merge_gap_seconds(trace, kind))
            break;
        // One finding of jitter may be partly the camera's and partly the subject's.
        if (kind != FINDING_JITTER && entity_concerned(&ticks[i], kind) != first_entity)
            break;
        if (!is_faulty(trace, &ticks[i], kind))
            continue;
        finding.ticks.end = i + 1;
        finding.seconds += ticks[i].duration;
        if (ticks[i].values[info->channel] > ticks[worst].values[info->channel])
            worst = i;
    }
    const bool is_sized_by_peak =
        kind == FINDING_JUMP || kind == FINDING_JITTER || kind == FINDING_HITCH;
    finding.key_tick = kind == FINDING_JUMP ? worst : first;
    finding.entity = entity_concerned(&ticks[worst], kind);
    finding.size = is_sized_by_peak ? ticks[worst].values[info->channel] : finding.seconds;
    finding.severity = finding.size / info->size_at_severity_one;
    return finding;
}

// Severities are compared as floats, so that rounding in their sums does not decide the order.
static int compare_most_severe_first(const void *first, const void *second) {
    const Finding *a = first;
    const Finding *b = second;
    if ((float)a->severity != (float)b->severity)
        return a->severity < b->severity ? 1 : -1;
    if (a->key_tick != b->key_tick)
        return a->key_tick > b->key_tick ? 1 : -1;
    return (int)a->kind - (int)b->kind;
}

static void add_findings_of_kind(Findings *findings, const Trace *trace, FindingKind kind) {
    size_t index = 0;
    while (index < trace->ticks.count) {
        if (!is_faulty(trace, &trace->ticks.items[index], kind)) {
            index++;
            continue;
        }
        Finding finding = finding_from(trace, index, kind);
        index = finding.ticks.end;
        if (finding.seconds < min_reported_seconds(trace, &finding) - THRESHOLD_TOLERANCE)
            continue;
        finding.text = finding_describe(trace, &finding);
        PUSH(*findings, finding);
    }
}

Findings findings_detect(const Trace *trace) {
    Findings findings = {0};
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        add_findings_of_kind(&findings, trace, kind);
    stable_sort(findings.items, findings.count, sizeof(Finding), compare_most_severe_first);
    return findings;
}

void findings_free(Findings *findings) {
    EACH (finding, *findings)
        free(finding->text);
    free(findings->items);
    *findings = (Findings){0};
}
