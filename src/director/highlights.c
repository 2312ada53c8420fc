#include "director/highlights.h"

#include "base/names.h"
#include "base/word_list.h"
#include "shot/trauma.h"
#include "take/properties.h"

static const double TOGETHER = 0.7; // seconds within which moments are one

static const double SLIGHT = 0.1; // a worth that counts only if it is asked for

// By a word in its name.
static double worth_of(const char *name) {
    static const struct {
        const char *word;
        double worth;
    } known[] = {{"kill", 1.2},  {"destroy", 1.2}, {"goal", 1.1},   {"finish", 1},
                 {"win", 1},     {"death", 1},     {"crash", 1},    {"explo", 1},
                 {"eject", 0.8}, {"score", 0.8},   {"hit", 0.7},    {"launch", 0.7},
                 {"slam", 0.6},  {"guns", 0.5},    {"dodge", 0.5},  {"jump", 0.4},
                 {"land", 0.3},  {"pickup", 0.25}, {"flare", 0.25}, {"rescue", 0.05},
                 {"step", 0.02}, {"message", 0.05}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strstr(name, known[i].word))
            return known[i].worth;
    }
    return 0.4;
}

// What happens to another counts if it is great, and within some seconds' travel.
static double share_for_other(const SubjectMotion *course, const Highlight *highlight) {
    size_t sample = course_sample(course, highlight->time);
    double reach = 15 * (course->subject.watched.size + vec_length(course->velocities[sample])),
           distance = vec_distance(scene_body_centre(course->reel->scene, highlight->other,
                                                     sample_time_at(highlight->time)),
                                   course_place(course, highlight->time));
    return (highlight->worth > 0.55 ? 0.9 : 0.3) * (distance < reach ? 1 : 0.3);
}

// What happens all the time is worth less each time.
static void add_events(Highlights *highlights, const SubjectMotion *course) {
    const Scene *scene = course->reel->scene;
    EventIndex *events = &course->reel->events;
    NameMap counts = {0};
    event_index_load(events);
    EACH (event, events->events)
        rt_name_map_set(&counts, event->name,
                        (int)fmax(rt_name_map_find(&counts, event->name), 0) + 1);
    EACH (event, events->events) {
        int track = rt_take_find(scene->take, KIND_ENTITY, event->entity),
            body = track < 0 ? -1 : scene->body_of_track[track];
        Highlight own = {event->time, worth_of(event->name), event->name,
                         body == course->subject.watched.body ? -1 : body};
        own.is_others = own.other > 0;
        own.worth *= (own.is_others ? share_for_other(course, &own) : 1) *
                     pow(rt_name_map_find(&counts, event->name), -0.12);
        PUSH(*highlights, own);
    }
    rt_name_map_free(&counts);
}

static void add_trauma(Highlights *highlights, const SubjectMotion *course) {
    Take *take = course->reel->take;
    const char *player = rt_properties_get_text(rt_take_header(take), "subject");
    if (player && strcmp(player, course->name) != 0 &&
        strcmp(rt_entity_camera_name(take, course->name), rt_entity_camera_name(take, player)) == 0)
        return; // it is the player's
    RecordedCamera recorded = rt_recorded_camera(take, rt_entity_camera_name(take, course->name));
    const Settings usual = settings_defaults();
    TraumaHistory hits = {0};
    trauma_history_build(&hits, &course->reel->events, &recorded, &usual.shake, false,
                         &(Report){0});
    EACH (hit, hits) {
        double rise =
            hit->level - trauma_history_level_at(&hits, recorded.shake.decay, hit->time - 0.3);
        if (rise > 0.15)
            PUSH(*highlights, (Highlight){hit->time, 0.6 * rise, "trauma", -1});
    }
    free(hits.items);
}

static bool check_kinds(const SubjectMotion *course, const json_t *kinds, Report *report) {
    for (size_t i = 0; i < name_list_count(kinds); i++) {
        NameSuggestions nearest = {name_list_at(kinds, i)};
        bool is_known = rt_word_list_find(HIGHLIGHT_KINDS, nearest.query) >= 0;
        EACH (event, course->reel->events.events) {
            is_known |= strcmp(event->name, nearest.query) == 0;
            rt_suggestions_offer(&nearest, event->name);
        }
        if (!is_known)
            return rt_fail(
                report, "director.events: \"%s\" is no event of the replay%s%s%s, nor one of %s",
                nearest.query, nearest.best ? " (the nearest is \"" : "",
                nearest.best ? nearest.best : "", nearest.best ? "\")" : "", HIGHLIGHT_KINDS);
    }
    return true;
}

static bool is_wanted(const SubjectMotion *course, const json_t *kinds,
                      const Highlight *highlight) {
    bool is_listed = !name_list_count(kinds);
    for (size_t i = 0; i < name_list_count(kinds); i++)
        is_listed |= strcmp(name_list_at(kinds, i), highlight->kind) == 0;
    return is_listed && (kinds || highlight->worth > SLIGHT) &&
           highlight->time >= course->span.from && highlight->time <= course->span.to &&
           runner_exists(&course->subject, course_sample(course, highlight->time - course->step));
}

static int earlier_first(const void *first, const void *second) {
    const Highlight *a = first, *b = second;
    return a->time != b->time     ? (a->time < b->time ? -1 : 1)
           : a->worth != b->worth ? (a->worth < b->worth ? 1 : -1)
           : a->other != b->other ? a->other - b->other
                                  : strcmp(a->kind, b->kind);
}

// Trauma only says that something happened, and anything beside it says what.
static bool leads(const Highlight *a, const Highlight *b) {
    return a->worth * (strcmp(a->kind, "trauma") ? 1 : 0.3) >
           b->worth * (strcmp(b->kind, "trauma") ? 1 : 0.3);
}

static Highlight merge(const Highlight *first, const Highlight *end) {
    Highlight merged = *first;
    double most = 0, sum = 0;
    for (const Highlight *own = first; own < end; own++) {
        merged = leads(own, &merged) ? *own : merged;
        most = fmax(most, own->worth);
        sum += own->worth;
    }
    merged.worth = most + fmin(0.3 * (sum - most), 0.5 * most);
    return merged;
}

bool highlights_find(Highlights *highlights, const SubjectMotion *course, const json_t *kinds,
                     Report *report) {
    Highlights all = {0};
    add_events(&all, course);
    add_trauma(&all, course);
    feats_find(&all, course);
    size_t kept = 0;
    EACH (own, all) {
        if (is_wanted(course, kinds, own))
            all.items[kept++] = *own;
    }
    if (kept)
        qsort(all.items, kept, sizeof *all.items, earlier_first);
    for (size_t first = 0, end; first < kept; first = end) {
        for (end = first + 1; end < kept && all.items[end].time - all.items[first].time < TOGETHER;)
            end++;
        PUSH(*highlights, merge(all.items + first, all.items + end));
    }
    free(all.items);
    return check_kinds(course, kinds, report);
}
