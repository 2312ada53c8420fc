// Finds the spans of time in which each player exists.
#include "shot/presence.h"

typedef struct {
    Presence *presence;
    PresenceSpan span;
    bool exists;
    int span_count;
} SpanFinder;

static void end_span(SpanFinder *finder, double time) {
    if (!finder->exists)
        return;
    finder->exists = false;
    finder->span.range.end = time;
    finder->span_count++;
    PUSH(finder->presence->spans, finder->span);
}

static void visit_row(void *user, int track, const double *row) {
    (void)track;
    SpanFinder *finder = user;
    if (row_flags(row) & ROW_FLAG_GONE) {
        end_span(finder, row[ROW_TIME]);
    } else if (!finder->exists) {
        finder->exists = true;
        finder->span.range.start = row[ROW_TIME];
    }
}

void presence_load(Presence *presence, const Scene *scene) {
    if (presence->is_loaded)
        return;
    presence->is_loaded = true;
    EACH (body, scene->bodies) {
        if (!scene_body_is_player(scene, body))
            continue;
        SpanFinder finder = {.presence = presence,
                             .span = {.body = (int)(body - scene->bodies.items),
                                      .player = presence->player_count++}};
        rt_take_visit_rows(scene->take, body->track, visit_row, &finder);
        end_span(&finder, rt_take_end(scene->take));
        presence->has_absences |= finder.span_count > 1;
    }
}
