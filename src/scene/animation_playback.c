#include "scene/animation_playback.h"

// A clip that goes back faster than this between two samples was restarted.
static const double FASTEST_REWIND = 8;

static const Animation *clip_of(Take *take, AnimatedModel *puppet, const double *play) {
    const Definition *word = rt_take_definition(take, KIND_WORD, play[PLAYBACK_CLIP]);
    if (!word)
        return NULL;
    const Animation *clip = model_find_animation(&puppet->model, word->name);
    if (clip || rt_name_map_find(&puppet->missing_animations, word->name) >= 0)
        return clip;
    rt_name_map_set(&puppet->missing_animations, word->name, 0);
    NameSuggestions nearest = {word->name};
    EACH (animation, puppet->model.animations)
        rt_suggestions_offer(&nearest, animation->name);
    if (nearest.best)
        rt_warn(puppet->report, "%s has no clip \"%s\", so it rests; the nearest name is \"%s\"",
                puppet->name, word->name, nearest.best);
    else
        rt_warn(puppet->report, "%s has no clip \"%s\", nor any other", puppet->name, word->name);
    return NULL;
}

// One of a row's two clips on its way to the next row, or running on by itself.
typedef struct {
    const double *play;
    double time, rate; // the clip's, at the earlier row
} Run;

typedef struct {
    Take *take;
    AnimatedModel *puppet;
    double elapsed; // between the two rows
} Gap;

static Run run_on(const double *play) {
    return (Run){play, play[PLAYBACK_TIME], 1};
}

static Run run_up_to(const double *play, Gap gap) {
    return (Run){play, play[PLAYBACK_TIME] - gap.elapsed, 1};
}

// Whether `to` goes on from `from`. Games often wrap a looping clip's time themselves.
static bool continues(Gap gap, const double *from, const double *to, Run *run) {
    if (from[PLAYBACK_CLIP] != to[PLAYBACK_CLIP])
        return false;
    const Animation *clip = clip_of(gap.take, gap.puppet, from);
    double step = to[PLAYBACK_TIME] - from[PLAYBACK_TIME];
    if (clip && from[PLAYBACK_ONCE] == 0 && gap.elapsed < clip->duration_seconds / 2 &&
        fmax(from[PLAYBACK_TIME], to[PLAYBACK_TIME]) <= clip->duration_seconds * (1 + 1e-6))
        step = remainder(step, clip->duration_seconds);
    *run = (Run){from, from[PLAYBACK_TIME], step / gap.elapsed};
    return !clip || fabs(run->rate) <= FASTEST_REWIND ||
           (step > 0 && to[PLAYBACK_TIME] > from[PLAYBACK_TIME]);
}

typedef struct {
    Run now, from;
    double fade, fade_rate;
} Course;

static Course course_alone(const double *row) {
    return (Course){run_on(row + ANIMATION_CURRENT), run_on(row + ANIMATION_PREVIOUS),
                    row[ANIMATION_FADE]};
}

// How the pose gets from the row at `index` to the next. Fails if it jumps there.
static bool course_between(Take *take, AnimatedModel *puppet, RowSpan rows, size_t index,
                           Course *course) {
    if (!rt_rows_are_continuous(rows, index + 1))
        return false;
    const double *a = rows_at(rows, index), *b = rows_at(rows, index + 1);
    Gap gap = {take, puppet, b[ROW_TIME] - a[ROW_TIME]};
    Course joined = course_alone(a);
    if (continues(gap, a + ANIMATION_CURRENT, b + ANIMATION_CURRENT, &joined.now)) {
        if (a[ANIMATION_FADE] == 0)
            joined.from = run_up_to(b + ANIMATION_PREVIOUS, gap);
        else if (b[ANIMATION_FADE] > 0 &&
                 !continues(gap, a + ANIMATION_PREVIOUS, b + ANIMATION_PREVIOUS, &joined.from))
            return false;
    } else if (a[ANIMATION_FADE] == 0 && b[ANIMATION_FADE] > 0 &&
               continues(gap, a + ANIMATION_CURRENT, b + ANIMATION_PREVIOUS, &joined.from)) {
        joined.now = run_up_to(b + ANIMATION_CURRENT, gap);
        joined.fade = 1;
    } else {
        return false;
    }
    joined.fade_rate = (b[ANIMATION_FADE] - joined.fade) / gap.elapsed;
    *course = joined;
    return true;
}

static PlayingAnimation play_of(Take *take, AnimatedModel *puppet, Run run, double elapsed) {
    PlayingAnimation play = {clip_of(take, puppet, run.play), run.time + run.rate * elapsed};
    if (play.animation && run.play[PLAYBACK_ONCE] == 0 && play.animation->duration_seconds > 0)
        play.time -=
            play.animation->duration_seconds * floor(play.time / play.animation->duration_seconds);
    return play;
}

AnimationBlend animation_playback_at(Take *take, int track, AnimatedModel *puppet,
                                     SampleTime moment) {
    size_t passed = 0;
    RowSpan rows = track < 0 ? (RowSpan){0} : rt_sample_rows(take, track, moment, &passed);
    if (!passed || row_flags(rows_at(rows, passed - 1)) & ROW_FLAG_GONE)
        return (AnimationBlend){0};
    // As with a teleport, the anchor decides on which side of a jump the whole shutter is.
    size_t at = passed - 1;
    Course course;
    while (at > 0 && rows_at(rows, at)[ROW_TIME] > moment.time &&
           course_between(take, puppet, rows, at - 1, &course))
        at--;
    while (at + 1 < rows.count && rows_at(rows, at + 1)[ROW_TIME] <= moment.time &&
           course_between(take, puppet, rows, at, &course))
        at++;
    double elapsed = moment.time - rows_at(rows, at)[ROW_TIME];
    if (elapsed < 0 || !course_between(take, puppet, rows, at, &course))
        course = course_alone(rows_at(rows, at));
    AnimationBlend playback = {play_of(take, puppet, course.now, elapsed),
                               .previous_weight =
                                   clamp(course.fade + course.fade_rate * elapsed, 0, 1)};
    if (playback.previous_weight > 0)
        playback.previous = play_of(take, puppet, course.from, elapsed);
    return playback;
}
