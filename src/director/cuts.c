// Where to cut within a passage: the cheapest way through it, in tenths of a second.
#include <retake/feel.h>

#include "director/schedule.h"

static const double STEP = 0.1;

// A cut goes just before a moment, as the action for it starts, and never over it.
static double cost_of_cut(const SubjectMotion *course, const Highlights *highlights, Span whole,
                          double time) {
    if (time > whole.from && time < whole.to)
        return 1000;
    Vec3 before = course->velocities[course_sample(course, time - 0.15)],
         after = course->velocities[course_sample(course, time + 0.15)];
    double cost = -0.3 * vec_distance(before, after) /
                  (vec_length(before) + vec_length(after) + course->subject.watched.size);
    EACH (highlight, *highlights) {
        double since = time - highlight->time;
        cost += highlight->worth * (since > -0.45 && since < 0.7 ? 2.5
                                    : since > -1.3 && since < 0  ? -0.5
                                                                 : 0);
    }
    return cost;
}

static void divide_evenly(PlannedClips *slots, const SubjectMotion *course,
                          const Highlights *highlights, const DirectorSettings *style, Span passage,
                          Span whole) {
    const size_t count = (size_t)fmax(round((passage.to - passage.from) / STEP), 1);
    struct {
        double time, cost;
        size_t next;
    } *cuts = rt_alloc(count + 1, sizeof *cuts);
    cuts[count].time = passage.to;
    for (size_t i = count; i-- > 0;) {
        cuts[i].time = i ? round((passage.from + (double)i * STEP) * 100) / 100 : passage.from;
        cuts[i].cost = 1e6; // for one shot to the end, whatever its length
        cuts[i].next = count;
        // The opening needs time to be taken in.
        double least = i || slots->count ? style->min_clip_seconds : style->typical_clip_seconds;
        double wanted = style->typical_clip_seconds *
                        (1 + 0.3 * retake_noise((uint32_t)style->seed + 1,
                                                cuts[i].time / style->typical_clip_seconds / 1.7));
        for (size_t j = i + 1;
             j <= count && cuts[j - 1].time - cuts[i].time <
                               4 * style->typical_clip_seconds + whole.to - whole.from;
             j++) {
            double seconds = cuts[j].time - cuts[i].time,
                   cost = cuts[j].cost + 3 * pow(seconds / wanted - 1, 2);
            if (seconds >= least && cost < cuts[i].cost) {
                cuts[i].cost = cost;
                cuts[i].next = j;
            }
        }
        cuts[i].cost += cost_of_cut(course, highlights, whole, cuts[i].time);
    }
    for (size_t i = 0; i < count; i = cuts[i].next)
        PUSH(*slots, (PlannedClip){{cuts[i].time, cuts[cuts[i].next].time}, NAN});
    free(cuts);
}

// A teleport is a cut already.
void cuts_divide(PlannedClips *slots, const SubjectMotion *course, const Highlights *highlights,
                 const DirectorSettings *style, Span passage, Span whole) {
    EACH (teleport, course->teleports) {
        if (*teleport - passage.from < style->min_clip_seconds ||
            passage.to - *teleport < style->min_clip_seconds ||
            (*teleport > whole.from && *teleport < whole.to))
            continue;
        divide_evenly(slots, course, highlights, style, (Span){passage.from, *teleport}, whole);
        passage.from = *teleport;
    }
    divide_evenly(slots, course, highlights, style, passage, whole);
}
