#include "review/findings.h"

#include "measure/lock_on_stats.h"

const struct FindingKindInfo finding_kinds[FINDING_KIND_COUNT] = {
    {"jump", "Jump", "deg", "jumps", CHANNEL_JUMP, 10},
    {"subject_lost", "Subject lost", "s", "subject_losses", CHANNEL_SUBJECT + FRAMING_OFF_SCREEN,
     0.25},
    {"target_lost", "Target lost", "s", "target_losses", CHANNEL_TARGET + FRAMING_OFF_SCREEN, 0.25},
    {"wall", "In a wall", "s", "walls", CHANNEL_IN_GEOMETRY, 0.05},
    {"jitter", "Jitter", "deg", "jitters", CHANNEL_JITTER, 0.1},
    {"pinned_shake", "Shake pinned", "s", "pinned_shakes", CHANNEL_TRAUMA, 0.5},
    {"hitch", "Hitch", "s", "hitches", CHANNEL_TICK_INTERVAL, 0.05},
};

static const double SLACK = 1e-6; // channels are floats

// Ticks at fault that are no further apart than this many seconds make one finding.
static double bridge_of(const Trace *trace, FindingKind kind) {
    return kind == FINDING_JITTER  ? 0.25
           : kind == FINDING_HITCH ? 0
           : kind == FINDING_JUMP  ? 1.5 * trace->tick_seconds
                                   : 0.1;
}

// From within a wall nothing can be seen, and that is the wall's finding.
static bool is_out_of_sight(const Tick *tick, int seen) {
    return tick->values[seen + FRAMING_OFF_SCREEN] == 1 ||
           (tick->values[seen + FRAMING_HIDDEN] == 1 && tick->values[CHANNEL_IN_GEOMETRY] != 1);
}

static bool is_at_fault(const Trace *trace, const Tick *tick, FindingKind kind) {
    const ReviewSettings *settings = &trace->settings;
    double value = tick->values[finding_kinds[kind].channel];
    switch (kind) {
    case FINDING_JUMP:
        return value > settings->jump_degrees * (1 + SLACK);
    case FINDING_SUBJECT_LOST:
        return is_out_of_sight(tick, CHANNEL_SUBJECT);
    case FINDING_TARGET_LOST:
        return is_out_of_sight(tick, CHANNEL_TARGET);
    case FINDING_PINNED_SHAKE:
        return value >= settings->full_trauma - SLACK;
    case FINDING_HITCH:
        return value > settings->hitch_ticks * trace->tick_seconds * (1 + SLACK);
    default:
        return value > 0;
    }
}

static double least_seconds(const Trace *trace, const Finding *finding) {
    const ReviewSettings *settings = &trace->settings;
    switch (finding->kind) {
    case FINDING_SUBJECT_LOST:
        return settings->lost_seconds;
    case FINDING_TARGET_LOST:
        return settings->lost_seconds +
               (tick_switches_target(&trace->ticks.items[finding->ticks.first])
                    ? settings->grace_seconds
                    : 0);
    case FINDING_WALL:
        return settings->wall_seconds;
    case FINDING_PINNED_SHAKE:
        return settings->pinned_seconds;
    default:
        return 0;
    }
}

static const char *entity_of(const Tick *tick, FindingKind kind) {
    return kind == FINDING_TARGET_LOST ? tick->target_name
           : kind == FINDING_SUBJECT_LOST || (kind == FINDING_JITTER && tick->is_subject_jitter)
               ? tick->subject_name
               : NULL;
}

// The finding that begins on a tick at fault.
static Finding finding_from(const Trace *trace, size_t first, FindingKind kind) {
    const Tick *ticks = trace->ticks.items;
    const struct FindingKindInfo *type = &finding_kinds[kind];
    Finding finding = {kind, {first, first}, first, .entity = entity_of(&ticks[first], kind)};
    size_t worst = first;
    for (size_t i = first; i < trace->ticks.count; i++) {
        bool is_bridged =
            i == finding.ticks.end ||
            ticks[i].film_time - ticks[finding.ticks.end].film_time < bridge_of(trace, kind);
        if (!is_bridged || (kind != FINDING_JITTER && entity_of(&ticks[i], kind) != finding.entity))
            break;
        if (!is_at_fault(trace, &ticks[i], kind))
            continue;
        finding.ticks.end = i + 1;
        finding.seconds += ticks[i].duration;
        worst = ticks[i].values[type->channel] > ticks[worst].values[type->channel] ? i : worst;
    }
    bool is_peak = kind == FINDING_JUMP || kind == FINDING_JITTER || kind == FINDING_HITCH;
    finding.key_tick = kind == FINDING_JUMP ? worst : first;
    finding.entity = entity_of(&ticks[worst], kind);
    finding.size = is_peak ? ticks[worst].values[type->channel] : finding.seconds;
    finding.severity = finding.size / type->size_at_severity_one;
    return finding;
}

static char *jump_text(const Trace *trace, const Finding *finding) {
    const Tick *tick = &trace->ticks.items[finding->key_tick];
    if (tick->jump_kind == JUMP_ZOOM && tick->ortho_depth > 0)
        return rt_format("The picture zooms in one tick, as by %.0f degrees, with no cut.",
                         finding->size);
    if (tick->jump_kind == JUMP_ZOOM)
        return rt_format(
            "The field of view goes from %.0f to %.0f degrees in one tick, with no cut.",
            tick[-1].unshaken_view.fov_degrees, tick->unshaken_view.fov_degrees);
    if (tick->jump_kind == JUMP_STEP)
        return rt_format(
            "The camera moves %.2f m in one tick, which looks like a turn of %.0f "
            "degrees, with no cut.",
            vec_distance(tick[-1].unshaken_view.position, tick->unshaken_view.position),
            finding->size);
    return rt_format(trace->features & HAS_LOOK_INPUT
                         ? "The camera turns %.1f degrees in one tick that neither look input nor "
                           "a cut explains."
                         : "The camera turns %.1f degrees in one tick, with no cut. No look input "
                           "was recorded that could explain it.",
                     finding->size);
}

static char *lost_text(const Trace *trace, const Finding *finding) {
    int seen = finding->kind == FINDING_TARGET_LOST ? CHANNEL_TARGET : CHANNEL_SUBJECT;
    bool is_off = false, is_hidden = false;
    for (size_t i = finding->ticks.first; i < finding->ticks.end; i++) {
        is_off |= trace->ticks.items[i].values[seen + FRAMING_OFF_SCREEN] == 1;
        is_hidden |= trace->ticks.items[i].values[seen + FRAMING_HIDDEN] == 1;
    }
    return rt_format("The %s \"%s\" is %s for %.2f s.",
                     seen == CHANNEL_TARGET ? "target" : "subject", finding->entity,
                     !is_hidden ? "off screen"
                     : is_off   ? "off screen or hidden"
                                : "hidden behind something",
                     finding->size);
}

static char *text_of(const Trace *trace, const Finding *finding) {
    const Tick *first = &trace->ticks.items[finding->ticks.first],
               *last = &trace->ticks.items[finding->ticks.end - 1];
    double span = last->film_time + last->duration - first->film_time;
    switch (finding->kind) {
    case FINDING_JUMP:
        return jump_text(trace, finding);
    case FINDING_WALL:
        return finding->ticks.end - finding->ticks.first == 1
                   ? rt_copy_text("The camera is inside geometry for one tick.")
                   : rt_format("The camera is inside geometry for %.2f s.", finding->size);
    case FINDING_JITTER:
        return finding->entity
                   ? rt_format("The subject \"%s\" jitters on screen for %.2f s, by up to %.2f "
                               "degrees each way.",
                               finding->entity, span, finding->size)
                   : rt_format("The camera jitters for %.2f s, by up to %.2f degrees each way.",
                               span, finding->size);
    case FINDING_PINNED_SHAKE:
        return rt_format("Trauma stays at %g or more for %.2f s, so one hit feels like the next.",
                         trace->settings.full_trauma, finding->size);
    case FINDING_HITCH:
        if (span > 2 * finding->size)
            return rt_format("For %.2f s the recording's samples are up to %.0f ms apart, where a "
                             "tick usually takes %.1f ms.",
                             span, 1000 * finding->size, 1000 * trace->tick_seconds);
        return rt_format(
            "The recording has no sample for %.0f ms, where a tick usually takes %.1f ms.",
            1000 * finding->size, 1000 * trace->tick_seconds);
    default:
        return lost_text(trace, finding);
    }
}

static int most_severe_first(const void *first, const void *second) {
    const Finding *a = first, *b = second;
    if ((float)a->severity != (float)b->severity)
        return a->severity < b->severity ? 1 : -1;
    return a->key_tick != b->key_tick ? (a->key_tick > b->key_tick) - (a->key_tick < b->key_tick)
                                      : (int)a->kind - (int)b->kind;
}

Findings findings_detect(const Trace *trace) {
    Findings findings = {0};
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        for (size_t i = 0; i < trace->ticks.count; i++) {
            if (!is_at_fault(trace, &trace->ticks.items[i], kind))
                continue;
            Finding finding = finding_from(trace, i, kind);
            i = finding.ticks.end - 1;
            if (finding.seconds < least_seconds(trace, &finding) - SLACK)
                continue;
            finding.text = text_of(trace, &finding);
            PUSH(findings, finding);
        }
    }
    if (findings.count)
        qsort(findings.items, findings.count, sizeof(Finding), most_severe_first);
    return findings;
}

void findings_free(Findings *findings) {
    EACH (finding, *findings)
        free(finding->text);
    free(findings->items);
    *findings = (Findings){0};
}
