// Fills in a transition's defaults, and fits it between its two clips.
#include "shot/transitions.h"

static Transition choose_transition(const Clip *previous, const Clip *clip, Report *report) {
    const Settings *settings = &clip->settings;
    if (settings_is_given(settings, "transition"))
        return settings->transition;
    if (settings->blend_seconds == 0 || previous->replay == clip->replay)
        return (Transition){0};
    if (clip_is_first_time_for_key(clip, NULL, "blend from another replay"))
        rt_note(report, "a camera cannot blend from another replay, so that is a dissolve");
    return (Transition){.type = TRANSITION_DISSOLVE, .seconds = settings->blend_seconds};
}

void transition_join_clips(Clip *previous, Clip *clip, Report *report) {
    previous->blends_into_next =
        clip->settings.blend_seconds > 0 && previous->replay == clip->replay;
    Transition transition = choose_transition(previous, clip, report);
    transition.seconds =
        fmin(transition.seconds, fmin(previous->length_seconds, clip->length_seconds));
    if (transition.type == TRANSITION_CUT || transition.seconds == 0)
        return;
    if (isnan(transition.color.x))
        transition.color = transition.type == TRANSITION_FLASH ? (Vec3){1, 1, 1} : (Vec3){0};
    clip->transition = transition;
}

TransitionState transition_at(const Timeline *timeline, double film_time) {
    const Clip *clip = timeline_clip_at_time(timeline, film_time);
    const Clip *end = timeline->clips.items + timeline->clips.count;
    for (const Clip *incoming = clip; incoming <= clip + 1 && incoming < end; incoming++) {
        if (incoming->transition.type == TRANSITION_CUT)
            continue;
        const double progress =
            0.5 + (film_time - incoming->film_start) / incoming->transition.seconds;
        if (progress > 0 && progress < 1)
            return (TransitionState){
                .outgoing = incoming - 1, .incoming = incoming, .progress = progress};
    }
    return (TransitionState){0};
}
