#include "review/finding_text.h"

static char *describe_jump(const Trace *trace, const Finding *finding) {
    const Tick *tick = &trace->ticks.items[finding->key_tick];
    const View before = tick[-1].unshaken_view;
    const View after = tick->unshaken_view;
    if (tick->jump_kind == JUMP_ZOOM && tick->ortho_depth > 0)
        return rt_format("The picture zooms in one tick, as by %.0f degrees, with no cut.",
                         finding->size);
    if (tick->jump_kind == JUMP_ZOOM)
        return rt_format(
            "The field of view goes from %.0f to %.0f degrees in one tick, with no cut.",
            before.fov_degrees, after.fov_degrees);
    if (tick->jump_kind == JUMP_STEP)
        return rt_format("The camera moves %.2f m in one tick, which looks like a turn of %.0f "
                         "degrees, with no cut.",
                         vec_distance(before.position, after.position), finding->size);
    if (trace->features & HAS_LOOK_INPUT)
        return rt_format("The camera turns %.1f degrees in one tick that neither look input nor "
                         "a cut explains.",
                         finding->size);
    return rt_format("The camera turns %.1f degrees in one tick, with no cut. No look input "
                     "was recorded that could explain it.",
                     finding->size);
}

static char *describe_loss(const Trace *trace, const Finding *finding) {
    const bool is_target = finding->kind == FINDING_TARGET_LOST;
    bool is_ever_off_screen = false;
    bool is_ever_hidden = false;
    for (size_t i = finding->ticks.first; i < finding->ticks.end; i++) {
        const float *framing =
            trace->ticks.items[i].values + (is_target ? CHANNEL_TARGET : CHANNEL_SUBJECT);
        is_ever_off_screen |= framing[FRAMING_OFF_SCREEN] == 1;
        is_ever_hidden |= framing[FRAMING_HIDDEN] == 1;
    }
    const char *cause = "off screen";
    if (is_ever_hidden)
        cause = is_ever_off_screen ? "off screen or hidden" : "hidden behind something";
    return rt_format("The %s \"%s\" is %s for %.2f s.", is_target ? "target" : "subject",
                     finding->entity, cause, finding->size);
}

static char *describe_wall(const Finding *finding) {
    if (finding->ticks.end - finding->ticks.first == 1)
        return rt_copy_text("The camera is inside geometry for one tick.");
    return rt_format("The camera is inside geometry for %.2f s.", finding->size);
}

static char *describe_jitter(const Finding *finding, double span_seconds) {
    if (finding->entity)
        return rt_format("The subject \"%s\" jitters on screen for %.2f s, by up to %.2f "
                         "degrees each way.",
                         finding->entity, span_seconds, finding->size);
    return rt_format("The camera jitters for %.2f s, by up to %.2f degrees each way.", span_seconds,
                     finding->size);
}

static char *describe_hitch(const Trace *trace, const Finding *finding, double span_seconds) {
    const double gap_ms = 1000 * finding->size;
    const double usual_ms = 1000 * trace->tick_seconds;
    const bool has_several_gaps = span_seconds > 2 * finding->size;
    if (has_several_gaps)
        return rt_format("For %.2f s the recording's samples are up to %.0f ms apart, where a "
                         "tick usually takes %.1f ms.",
                         span_seconds, gap_ms, usual_ms);
    return rt_format("The recording has no sample for %.0f ms, where a tick usually takes %.1f ms.",
                     gap_ms, usual_ms);
}

char *finding_describe(const Trace *trace, const Finding *finding) {
    const Tick *first = &trace->ticks.items[finding->ticks.first];
    const Tick *last = &trace->ticks.items[finding->ticks.end - 1];
    const double span_seconds = last->film_time + last->duration - first->film_time;
    switch (finding->kind) {
    case FINDING_JUMP:
        return describe_jump(trace, finding);
    case FINDING_WALL:
        return describe_wall(finding);
    case FINDING_JITTER:
        return describe_jitter(finding, span_seconds);
    case FINDING_PINNED_SHAKE:
        return rt_format("Trauma stays at %g or more for %.2f s, so one hit feels like the next.",
                         trace->settings.full_trauma, finding->size);
    case FINDING_HITCH:
        return describe_hitch(trace, finding, span_seconds);
    default:
        return describe_loss(trace, finding);
    }
}
