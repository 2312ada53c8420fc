// Moving the edges of clips. A trim moves one edge. A roll moves a cut, and so an edge of each of
// two clips. A slip moves both edges of one clip through its replay.
#include "editor/edit/scope.h"

// Moving an edge past an ease or a stop changes the rest of the clip, so it is moved again.
enum { MAX_RESIZE_ATTEMPTS = 4 };
static const double RESIZE_TOLERANCE_SECONDS = 1e-9;
// Times are rounded for the file, which matters more the slower a clip plays.
static const double LENGTH_TOLERANCE_SECONDS = 1e-3;

// Keeps an edge within the replay, and on its own side of the clip's other edge.
static double limit_edge_time(const Clip *clip, ClipEdge edge, double world_time) {
    const double from = clip->time_map.from, to = clip->time_map.to;
    // Times that are multiplied by the direction grow as the clip plays, even backwards.
    const double direction = to < from ? -1 : 1;
    const double directed_time =
        edge == CLIP_EDGE_END ? fmax(direction * world_time, direction * from + MIN_CLIP_SECONDS)
                              : fmin(direction * world_time, direction * to - MIN_CLIP_SECONDS);
    return clamp(round_for_file(direction * directed_time), rt_take_start(clip->replay->take),
                 rt_take_end(clip->replay->take));
}

// The clip must not be frozen.
static bool move_edge(Document *document, const Clip *clip, ClipEdge edge, double world_time) {
    json_t *shot = document_copy_json(document);
    json_t *scope = scope_for_clip(shot, clip);
    scope_make_timing_explicit(shot, document, clip);
    const double edge_time = limit_edge_time(clip, edge, world_time);
    PlayedRange range = {.from = clip->time_map.from, .to = clip->time_map.to};
    *(edge == CLIP_EDGE_END ? &range.to : &range.from) = edge_time;
    set_json_number(scope, edge == CLIP_EDGE_END ? "to" : "from", edge_time);
    if (clip_has_own_json(clip))
        scope_fit_time_effects(scope, clip, range);
    if (edge == CLIP_EDGE_START)
        scope_shift_clip_start(scope, clip, clip_extended_seconds(clip, edge_time));
    return document_adopt_change(document, shot, "Trim");
}

static bool resize_frozen_clip(Document *document, const Clip *clip, double length_seconds) {
    json_t *shot = document_copy_json(document);
    scope_make_timing_explicit(shot, document, clip);
    scope_set_duration(scope_for_clip(shot, clip), length_seconds);
    return document_adopt_change(document, shot, "Trim");
}

bool resize_clip(Document *document, size_t index, ClipEdge edge, double length_seconds) {
    for (int attempt = 0; attempt < MAX_RESIZE_ATTEMPTS; attempt++) {
        const Clip *clip = document_clip(document, index);
        const double added_seconds = length_seconds - clip->length_seconds;
        if (fabs(added_seconds) < RESIZE_TOLERANCE_SECONDS)
            break;
        if (clip_is_frozen(clip))
            return resize_frozen_clip(document, clip, length_seconds);
        const double seconds = edge == CLIP_EDGE_END ? length_seconds : -added_seconds;
        // Rounding inwards keeps a cut that is exactly on a frame from coming a frame late.
        const double inwards =
            (edge == CLIP_EDGE_END ? -1 : 1) * copysign(ROUND_DOWN_SECONDS, clip_base_speed(clip));
        if (!check_cut_is_outside_bullet_time(document, clip, seconds) ||
            !move_edge(document, clip, edge, clip_extended_world_time(clip, seconds) + inwards))
            return false;
    }
    return true;
}

static double length_of(const Document *document, size_t index) {
    return document_clip(document, index)->length_seconds;
}

bool compensate_length(Document *document, size_t clip_index, ClipEdge edge, double added_seconds) {
    const double length_seconds = length_of(document, clip_index) + added_seconds;
    Report *report = document_report(document);
    if (length_seconds < timeline_frame_seconds(document_timeline(document)))
        return rt_fail(report, "later cuts cannot stay where they are: clip %zu is too short",
                       clip_index + 1);
    if (!resize_clip(document, clip_index, edge, length_seconds))
        return rt_fail_in(report, "later cuts cannot stay where they are");
    return fabs(length_of(document, clip_index) - length_seconds) < LENGTH_TOLERANCE_SECONDS ||
           rt_fail(report,
                   "later cuts cannot stay where they are: clip %zu has no more of its replay",
                   clip_index + 1);
}

static bool plays_all_items(const Clip *clip, const Clip *whole_clip, const TimedItems *items) {
    EACH (item, *items) {
        if (clip_plays_world_time(whole_clip, item->at.seconds) &&
            !clip_plays_world_time(clip, item->at.seconds))
            return false;
    }
    return true;
}

static bool plays_all_time_effects(const Clip *clip, const Clip *whole_clip) {
    const TimeEffects *effects = &whole_clip->time_effects;
    return plays_all_items(clip, whole_clip, &effects->ramps) &&
           plays_all_items(clip, whole_clip, &effects->slow_motion) &&
           plays_all_items(clip, whole_clip, &effects->hit_stop) &&
           plays_all_items(clip, whole_clip, &effects->bullet_time);
}

// Moves the clip's end, or its start if that would cut off the moment of a time effect.
static bool compensate_for_speed(Document *document, size_t index, double added_seconds) {
    const Clip *whole_clip = document_clip(document, index);
    const ClipEdge edges[] = {CLIP_EDGE_END, CLIP_EDGE_START};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const DocumentTransaction attempt = document_begin_transaction(document);
        const bool is_kept = compensate_length(document, index, edges[i], added_seconds) &&
                             (plays_all_time_effects(document_clip(document, index), whole_clip) ||
                              rt_fail(document_report(document),
                                      "later cuts cannot stay where they are: clip %zu is too "
                                      "short for its time effects",
                                      index + 1));
        if (document_end_transaction(document, attempt, is_kept, "Trim"))
            return true;
    }
    return false;
}

bool keep_later_cuts(Document *document, const Clip *old_clip, ClipChange change) {
    const size_t index = old_clip->index;
    const double lost_seconds = old_clip->length_seconds - length_of(document, index);
    if (!document->keeps_later_cuts || fabs(lost_seconds) < RESIZE_TOLERANCE_SECONDS)
        return true;
    if (change == CLIP_CHANGE_START && index > 0)
        return compensate_length(document, index - 1, CLIP_EDGE_END, lost_seconds);
    const size_t clip_count = document_timeline(document)->clips.count;
    if (clip_count == 1)
        return true;
    if (change == CLIP_CHANGE_SPEED)
        return compensate_for_speed(document, index, lost_seconds);
    if (change == CLIP_CHANGE_START)
        return compensate_length(document, index, CLIP_EDGE_END, lost_seconds);
    return index + 1 == clip_count ||
           compensate_length(document, index + 1, CLIP_EDGE_START, lost_seconds);
}

static bool end_trim(Document *document, DocumentTransaction transaction, const Clip *old_clip,
                     ClipEdge edge, bool is_trimmed) {
    const ClipChange change = edge == CLIP_EDGE_END ? CLIP_CHANGE_END : CLIP_CHANGE_START;
    return document_end_transaction(
        document, transaction, is_trimmed && keep_later_cuts(document, old_clip, change), "Trim");
}

bool edit_resize_clip(Document *document, const Clip *clip, ClipEdge edge, double length_seconds) {
    const DocumentTransaction transaction = document_begin_transaction(document);
    const double frame_seconds = timeline_frame_seconds(document_timeline(document));
    return end_trim(document, transaction, clip, edge,
                    resize_clip(document, clip->index, edge, fmax(length_seconds, frame_seconds)));
}

bool edit_trim_clip_at(Document *document, const Clip *clip, ClipEdge edge, double clip_seconds) {
    if (clip_is_frozen(clip))
        return edit_resize_clip(document, clip, edge,
                                edge == CLIP_EDGE_END ? clip_seconds
                                                      : clip->length_seconds - clip_seconds);
    const DocumentTransaction transaction = document_begin_transaction(document);
    return end_trim(document, transaction, clip, edge,
                    check_cut_is_outside_bullet_time(document, clip, clip_seconds) &&
                        move_edge(document, clip, edge, clip_world_time(clip, clip_seconds)));
}

// One edge of one clip.
typedef struct {
    size_t clip_index;
    ClipEdge edge;
} EdgeId;

// Lengthens at one edge, as far as the replay allows, and shortens at another by as much.
static bool extend_and_shorten(Document *document, EdgeId growing, EdgeId shrinking, double seconds,
                               const char *label) {
    const DocumentTransaction transaction = document_begin_transaction(document);
    const double old_seconds = length_of(document, growing.clip_index);
    bool is_done = resize_clip(document, growing.clip_index, growing.edge, old_seconds + seconds);
    const double added_seconds = length_of(document, growing.clip_index) - old_seconds;
    is_done = is_done && resize_clip(document, shrinking.clip_index, shrinking.edge,
                                     length_of(document, shrinking.clip_index) - added_seconds);
    return document_end_transaction(document, transaction, is_done, label);
}

bool edit_roll_cut(Document *document, const Clip *clip, double film_seconds) {
    if (clip->index == 0)
        return rt_fail(document_report(document), "there is no cut to roll");
    const EdgeId before = {clip->index - 1, CLIP_EDGE_END}, after = {clip->index, CLIP_EDGE_START};
    const EdgeId shrinking = film_seconds > 0 ? after : before;
    const double spare_seconds = length_of(document, shrinking.clip_index) -
                                 timeline_frame_seconds(document_timeline(document));
    return extend_and_shorten(document, film_seconds > 0 ? before : after, shrinking,
                              fmin(fabs(film_seconds), fmax(spare_seconds, 0)), "Roll");
}

bool edit_slip_clip(Document *document, const Clip *clip, double film_seconds) {
    if (clip_is_frozen(clip))
        return rt_fail(document_report(document), "a frozen clip cannot be slipped");
    const EdgeId start = {clip->index, CLIP_EDGE_START}, end = {clip->index, CLIP_EDGE_END};
    return extend_and_shorten(document, film_seconds > 0 ? start : end,
                              film_seconds > 0 ? end : start, fabs(film_seconds), "Slip");
}
