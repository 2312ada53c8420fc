// The commands of review mode: choosing side A or B, and going from finding to finding. B is the
// shot as it stands, and A an earlier state. A finding is a fault in the camera's motion, and a
// tick is an instant at which that was measured.
#include "editor/editor.h"

// A finding this close to the playhead is where the playhead is.
static const double SAME_TIME_SECONDS = 1e-6;
// The window is redrawn each time that measuring has come this much further.
enum { PROGRESS_STEP_PERCENT = 5 };

void editor_start_review(Editor *editor) {
    if (!ab_comparison_is_active(&editor->comparison))
        editor_report_result(editor,
                             ab_comparison_keep_as_a(&editor->comparison, editor->document));
}

void editor_stop_review(Editor *editor) {
    ab_comparison_free(&editor->comparison);
    editor->pending_finding_direction = 0;
}

void editor_keep_as_a(Editor *editor) {
    if (editor_report_result(editor,
                             ab_comparison_keep_as_a(&editor->comparison, editor->document)))
        editor_notify(editor, NOTICE_INFO, "This is now A. What you change next makes B");
}

void editor_show_side(Editor *editor, AbSide side) {
    AbComparison *comparison = &editor->comparison;
    editor_start_review(editor);
    comparison->visible_side = ab_comparison_can_show_a(comparison) ? side : SIDE_B;
    if (comparison->visible_side == side)
        editor_clear_notice(editor);
    else if (comparison->timing_difference)
        editor_notify(editor, NOTICE_INFO,
                      "A no longer shows the same instants, as \"%s\" has changed. Undo that, or "
                      "keep this as A",
                      comparison->timing_difference);
    else
        editor_notify(editor, NOTICE_INFO, "A and B are the same until you change a setting");
}

void editor_seek_tick(Editor *editor, const Tick *tick) {
    const Timeline *timeline = editor_timeline(editor);
    // The tick may be from the review of an earlier state, which had more clips.
    if (tick->clip_index < timeline->clips.count)
        playhead_pause_at(&editor->playhead, timeline, &timeline->clips.items[tick->clip_index],
                          tick->film_time);
    editor_update(editor, 0);
}

static void go_to_next_finding(Editor *editor, const Review *review, int direction) {
    if (!review->findings.count) {
        editor_notify(editor, NOTICE_INFO, "There is no finding");
        return;
    }
    const Tick *ticks = review->trace.ticks.items;
    const double film_time = editor_film_time(editor);
    const Finding *nearest = NULL;
    bool has_more_at_same_tick = false;
    EACH (finding, review->findings) {
        if (direction * (ticks[finding->key_tick].film_time - film_time) < SAME_TIME_SECONDS)
            continue;
        if (nearest && finding->key_tick == nearest->key_tick) {
            has_more_at_same_tick = true;
        } else if (!nearest || (direction > 0 ? finding->key_tick < nearest->key_tick
                                              : finding->key_tick > nearest->key_tick)) {
            nearest = finding;
            has_more_at_same_tick = false;
        }
    }
    if (!nearest) {
        editor_notify(editor, NOTICE_INFO, "There is no %s finding",
                      direction > 0 ? "later" : "earlier");
        return;
    }
    editor_seek_tick(editor, &ticks[nearest->key_tick]);
    editor_notify(editor, NOTICE_INFO, "%s%s", nearest->text,
                  has_more_at_same_tick ? " More begins here too." : "");
}

void editor_seek_finding(Editor *editor, int direction) {
    editor_start_review(editor);
    editor->pending_finding_direction = direction;
    editor_advance_review(editor, 0);
}

static int progress_step(const AbComparison *comparison) {
    return (int)(100 * ab_comparison_progress(comparison)) / PROGRESS_STEP_PERCENT;
}

bool editor_advance_review(Editor *editor, double budget_seconds) {
    AbComparison *comparison = &editor->comparison;
    const unsigned old_a_revision = comparison->reviews[SIDE_A].revision;
    const unsigned old_b_revision = comparison->reviews[SIDE_B].revision;
    const int old_progress_step = progress_step(comparison);
    if (ab_comparison_has_work(comparison) &&
        !ab_comparison_work(comparison, editor->document, budget_seconds))
        editor_report_result(editor, false);
    const int direction = editor->pending_finding_direction;
    if (direction != 0 && !ab_comparison_has_work(comparison)) {
        editor->pending_finding_direction = 0;
        const Review *review = ab_comparison_visible_review(comparison);
        if (review)
            go_to_next_finding(editor, review, direction);
        return true;
    }
    return comparison->reviews[SIDE_A].revision != old_a_revision ||
           comparison->reviews[SIDE_B].revision != old_b_revision ||
           progress_step(comparison) != old_progress_step;
}
