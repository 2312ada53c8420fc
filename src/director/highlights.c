// Rates a replay's events and trauma as highlights, and merges them with those found in its motion.
// Trauma is the strength of the game's camera shake, which a hit raises.
#include "director/highlights.h"

#include <string.h>

#include "base/names.h"
#include "base/sort.h"
#include "shot/trauma.h"
#include "take/decode.h"

const char *const detected_highlight_names[] = {
    [HIGHLIGHT_TRAUMA] = "trauma",
    [HIGHLIGHT_JUMP] = "jump",
    [HIGHLIGHT_SPEED] = "speed",
    [HIGHLIGHT_TURN] = "turn",
    [HIGHLIGHT_NEAR_MISS] = "near_miss",
    [HIGHLIGHT_OVERTAKE] = "overtake",
    NULL,
};

static const double MERGE_SECONDS = 0.7; // highlights this close become one
// A highlight of no more importance than this counts only if its kind is asked for.
static const double MINOR_IMPORTANCE = 0.1;

// ---- Events

// The first word in this table that is part of the event's name gives its importance.
static double event_importance(const char *name) {
    static const struct {
        const char *word;
        double importance;
    } words[] = {{"kill", 1.2},   {"frag", 1.2},    {"midair", 1.2}, {"destroy", 1.2},
                 {"goal", 1.1},   {"finish", 1},    {"win", 1},      {"death", 1},
                 {"crash", 1},    {"explo", 1},     {"eject", 0.8},  {"score", 0.8},
                 {"hit", 0.7},    {"launch", 0.7},  {"slam", 0.6},   {"guns", 0.5},
                 {"dodge", 0.5},  {"jump", 0.4},    {"land", 0.3},   {"pickup", 0.25},
                 {"flare", 0.25}, {"rescue", 0.05}, {"step", 0.02},  {"message", 0.05}};
    const double default_importance = 0.4;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strstr(name, words[i].word))
            return words[i].importance;
    }
    return default_importance;
}

// The fraction of its importance that another body's event keeps. It keeps most if it is a major
// event, and within some seconds' travel of the subject.
static double other_body_factor(const SubjectMotion *motion, const Highlight *highlight) {
    const double major_importance = 0.55;
    const double major_factor = 0.9, minor_factor = 0.3;
    const double distant_factor = 0.3;
    const double reach = 15; // in the subject's sizes, plus as many seconds of its travel
    const double speed = vec_length(subject_motion_velocity(motion, highlight->time));
    const Vec3 other_centre = scene_body_centre(motion->replay->scene, highlight->other_body,
                                                sample_time_at(highlight->time));
    const double distance =
        vec_distance(other_centre, subject_motion_position(motion, highlight->time));
    const bool is_near = distance < reach * (subject_motion_size(motion) + speed);
    return (highlight->importance > major_importance ? major_factor : minor_factor) *
           (is_near ? 1 : distant_factor);
}

// How many events have each name.
static NameMap count_events(const EventIndex *index) {
    NameMap counts = {0};
    EACH (event, index->events) {
        const int count = rt_name_map_find(&counts, event->name);
        rt_name_map_set(&counts, event->name, count < 0 ? 1 : count + 1);
    }
    return counts;
}

static void add_events(Highlights *highlights, const SubjectMotion *motion) {
    const double frequency_exponent = -0.12; // an event that happens often matters less
    const Scene *scene = motion->replay->scene;
    NameMap counts = count_events(&motion->replay->events);
    EACH (event, motion->replay->events.events) {
        const int track = rt_take_find(scene->take, KIND_ENTITY, event->entity);
        const int body = track < 0 ? -1 : scene->body_of_track[track];
        const int other_body = body == motion->subject.observed.body ? -1 : body;
        Highlight highlight = {
            .time = event->time,
            .importance = event_importance(event->name),
            .kind = event->name,
            .other_body = other_body,
            .is_about_other = other_body > LEVEL_BODY,
        };
        const double factor = highlight.is_about_other ? other_body_factor(motion, &highlight) : 1;
        highlight.importance *=
            factor * pow(rt_name_map_find(&counts, event->name), frequency_exponent);
        PUSH(*highlights, highlight);
    }
    rt_name_map_free(&counts);
}

// ---- Trauma

// Whether the recorded camera that goes with this entity is really that of another, the player.
static bool shares_players_camera(const Take *take, const char *entity) {
    const char *player = rt_recording_properties(rt_take_header(take)).subject;
    return player && strcmp(player, entity) != 0 &&
           strcmp(rt_entity_camera_name(take, entity), rt_entity_camera_name(take, player)) == 0;
}

static void add_trauma(Highlights *highlights, const SubjectMotion *motion) {
    const double rise_seconds = 0.3;
    const double min_rise = 0.15;
    const double importance_per_rise = 0.6;
    Take *take = motion->replay->take;
    if (shares_players_camera(take, motion->name))
        return;
    const RecordedCamera camera =
        rt_recorded_camera(take, rt_entity_camera_name(take, motion->name));
    TraumaHistory history = trauma_history_recorded(take, &camera);
    EACH (hit, history) {
        const double rise = hit->level - trauma_history_level_at(&history, camera.shake.decay,
                                                                 hit->time - rise_seconds);
        if (rise > min_rise)
            PUSH(*highlights, (Highlight){.time = hit->time,
                                          .importance = importance_per_rise * rise,
                                          .kind = detected_highlight_names[HIGHLIGHT_TRAUMA],
                                          .other_body = -1});
    }
    free(history.items);
}

// ---- Filtering and merging

static bool check_kind(const EventIndex *index, const char *kind, Report *report) {
    if (rt_choices_find(detected_highlight_names, kind) != NO_CHOICE)
        return true;
    NameSuggestions suggestions = {.query = kind};
    EACH (event, index->events) {
        if (strcmp(event->name, kind) == 0)
            return true;
        rt_suggestions_offer(&suggestions, event->name);
    }
    char *hint = suggestions.best ? rt_format(" (the nearest is \"%s\")", suggestions.best)
                                  : rt_copy_text("");
    rt_fail(report, "director.events: \"%s\" is no event of the replay%s, nor one of %s", kind,
            hint, rt_choices_join(detected_highlight_names).text);
    free(hint);
    return false;
}

static bool is_wanted(const SubjectMotion *motion, const json_t *kinds,
                      const Highlight *highlight) {
    bool is_listed = !name_list_count(kinds);
    for (size_t i = 0; i < name_list_count(kinds); i++)
        is_listed |= strcmp(name_list_at(kinds, i), highlight->kind) == 0;
    const size_t previous_sample =
        subject_motion_nearest_sample(motion, highlight->time - motion->step_seconds);
    return is_listed && (kinds || highlight->importance > MINOR_IMPORTANCE) &&
           highlight->time >= motion->range.start && highlight->time <= motion->range.end &&
           trajectory_exists(&motion->subject, previous_sample);
}

static int compare_earliest_first(const void *first, const void *second) {
    const Highlight *a = first, *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->importance != b->importance)
        return a->importance < b->importance ? 1 : -1;
    if (a->other_body != b->other_body)
        return a->other_body - b->other_body;
    return strcmp(a->kind, b->kind);
}

// How well a highlight stands for those that it is merged with. Trauma says only that something
// happened, and any other kind says what.
static double merge_priority(const Highlight *highlight) {
    const double trauma_factor = 0.3;
    const bool is_trauma = strcmp(highlight->kind, detected_highlight_names[HIGHLIGHT_TRAUMA]) == 0;
    return highlight->importance * (is_trauma ? trauma_factor : 1);
}

// The result is a little more important than the most important of them.
static Highlight merge(const Highlight *highlights, size_t count) {
    const double others_weight = 0.3;
    const double max_bonus_fraction = 0.5;
    Highlight merged = highlights[0];
    double greatest = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (merge_priority(&highlights[i]) > merge_priority(&merged))
            merged = highlights[i];
        greatest = fmax(greatest, highlights[i].importance);
        sum += highlights[i].importance;
    }
    merged.importance =
        greatest + fmin(others_weight * (sum - greatest), max_bonus_fraction * greatest);
    return merged;
}

static void add_merged(Highlights *merged, const Highlights *sorted) {
    size_t first = 0;
    while (first < sorted->count) {
        size_t end = first + 1;
        while (end < sorted->count &&
               sorted->items[end].time - sorted->items[first].time < MERGE_SECONDS)
            end++;
        PUSH(*merged, merge(&sorted->items[first], end - first));
        first = end;
    }
}

bool highlights_find(Highlights *highlights, const SubjectMotion *motion, const json_t *kinds,
                     Report *report) {
    event_index_load(&motion->replay->events);
    for (size_t i = 0; i < name_list_count(kinds); i++) {
        if (!check_kind(&motion->replay->events, name_list_at(kinds, i), report))
            return false;
    }
    Highlights found = {0};
    add_events(&found, motion);
    add_trauma(&found, motion);
    highlights_add_from_motion(&found, motion);
    Highlights wanted = {0};
    EACH (highlight, found) {
        if (is_wanted(motion, kinds, highlight))
            PUSH(wanted, *highlight);
    }
    stable_sort(wanted.items, wanted.count, sizeof *wanted.items, compare_earliest_first);
    add_merged(highlights, &wanted);
    free(wanted.items);
    free(found.items);
    return true;
}

const Highlight *highlights_best_in(const Highlights *highlights, TimeRange range) {
    const Highlight *best = NULL;
    EACH (highlight, *highlights) {
        if (highlight->time >= range.start && highlight->time <= range.end &&
            (!best || highlight->importance > best->importance))
            best = highlight;
    }
    return best;
}
