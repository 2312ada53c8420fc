#include "director/descriptions.h"

#include "director/sequence.h"

static FILE *open_text(char **text, size_t *size) {
    FILE *stream = open_memstream(text, size);
    if (!stream)
        rt_out_of_memory();
    return stream;
}

static void write_occasion(FILE *stream, const DirectedClipContext *brief) {
    static const char *const slowings[] = {
        [CLIMAX_EFFECT_SLOW_MOTION] = ", the best beat, in slow motion",
        [CLIMAX_EFFECT_BULLET_TIME] = ", the best beat, in bullet time"};
    const PlannedClip *slot = brief->slot;
    const Highlight *highlight = slot->highlight;
    fputs(brief->is_first     ? "Opens on "
          : slot->is_repeat   ? "Repeats, slowly, "
          : brief->is_cutaway ? "Cuts away to "
                              : "Shows ",
          stream);
    if (!highlight) {
        fputs(brief->is_first ? "the scene"
              : !brief->is_last && slot[1].highlight && slot[1].span.from == slot->span.to
                  ? "the lead-up"
                  : "the subject",
              stream);
        return;
    }
    fprintf(stream, "'%s'", highlight->kind);
    if (highlight->other > 0)
        fprintf(stream, " (%s%s)", highlight->is_others ? "" : "with ",
                brief->course->reel->scene->bodies.items[highlight->other].name);
    fprintf(stream, " at %.1f s%s", highlight->time, slot->beat ? slowings[slot->beat] : "");
}

char *reason_for_clip(const DirectedClipContext *brief, const CameraCandidate *before,
                      const CameraCandidate *angle, size_t tried) {
    static const char *const sizes[] = {"wide", "medium", "close"};
    const CandidateEvaluation *verdict = &angle->verdict;
    char *text;
    size_t size;
    FILE *stream = open_text(&text, &size);
    write_occasion(stream, brief);
    fprintf(stream, ": %s, %s%s. ", angle->name, sizes[verdict->size],
            brief->is_first && !brief->is_last && verdict->size != SIZE_WIDE
                ? " for want of a wide one"
                : "");
    if (verdict->is_absent)
        fputs("The subject is not there", stream);
    else
        fprintf(stream, "Of %zu tried: seen %.0f%% of the time%s%s", tried,
                floor(100 * verdict->seen), verdict->thirds < 0.06 ? ", on a third" : "",
                verdict->shows_other ? ", with the other in frame" : "");
    unsigned breaks = before ? cut_breaks(before, angle) : 0;
    if (before && vec_length(brief->flat_arm) == 0)
        fprintf(stream, ", %.0f degrees from the last%s%s", cut_degrees(before, angle),
                breaks & BREAKS_LINE ? " and across the line" : "",
                breaks ? ", for want of a better" : "");
    fclose(stream);
    return text;
}

char *reason_for_film(const SubjectMotion *course, const Highlights *highlights,
                      const PlannedClips *slots, double length) {
    char *text;
    size_t size, repeats = 0;
    FILE *stream = open_text(&text, &size);
    EACH (slot, *slots)
        repeats += slot->is_repeat;
    fprintf(stream, "%g s of %s, in %zu clip%s. ", round(100 * length) / 100, course->name,
            slots->count, slots->count == 1 ? "" : "s");
    if (highlights->count)
        fprintf(stream, "%zu moment%s found", highlights->count,
                highlights->count == 1 ? " was" : "s were");
    else
        fputs("Nothing happens in the replay, so the clips only sample it", stream);
    if (repeats)
        fputs(". The replay is shorter than the film, so the best are shown again", stream);
    else if (!isnan(slots->items->duration))
        fputs(". It is slowed to fill the film", stream);
    fclose(stream);
    return text;
}
