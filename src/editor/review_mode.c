// What the keys of the Review menu do.
#include "editor/editor.h"

void editor_review(Editor *editor, bool is_on) {
    if (is_on && !editor->trial.a)
        editor_did(editor, trial_keep(&editor->trial, editor->document));
    if (!is_on) {
        trial_free(&editor->trial);
        editor->seeks_finding = 0;
    }
}

void editor_keep_as_a(Editor *editor) {
    if (editor_did(editor, trial_keep(&editor->trial, editor->document)))
        editor_tell(editor, NOTICE_INFO, "This is now A. What you change next makes B");
}

void editor_show_a(Editor *editor, bool shows_a) {
    AbComparison *trial = &editor->trial;
    editor_review(editor, true);
    trial->shows_a = shows_a && trial_can_compare(trial);
    if (trial->shows_a == shows_a)
        *editor->notice = '\0';
    else if (trial->mismatch)
        editor_tell(editor, NOTICE_INFO,
                    "A no longer shows the same instants, as \"%s\" has changed. Undo that, or "
                    "keep this as A",
                    trial->mismatch);
    else
        editor_tell(editor, NOTICE_INFO, "A and B are the same until you change a setting");
}

void editor_seek_tick(Editor *editor, const Tick *tick) {
    const Timeline *timeline = editor_timeline(editor);
    if (tick->clip_index < timeline->clips.count)
        playhead_stand(&editor->playhead, timeline, &timeline->clips.items[tick->clip_index],
                       tick->film_time);
    editor_update(editor, 0);
}

// Findings that begin together are told together.
static void go_to_finding(Editor *editor, const Review *review, int way) {
    const double now = playhead_time(&editor->playhead, editor_timeline(editor));
    const Finding *next = NULL;
    size_t others = 0;
    EACH (finding, review->findings) {
        if (way * (review->trace.ticks.items[finding->key_tick].film_time - now) < 1e-6)
            continue;
        if (next && finding->key_tick == next->key_tick) {
            others++;
        } else if (!next || (finding->key_tick < next->key_tick) == (way > 0)) {
            next = finding;
            others = 0;
        }
    }
    if (!next) {
        editor_tell(editor, NOTICE_INFO, "There is no %sfinding",
                    !review->findings.count ? ""
                    : way > 0               ? "later "
                                            : "earlier ");
        return;
    }
    editor_seek_tick(editor, &review->trace.ticks.items[next->key_tick]);
    editor_tell(editor, NOTICE_INFO, "%s%s", next->text, others ? " More begins here too." : "");
}

void editor_seek_finding(Editor *editor, int way) {
    editor_review(editor, true);
    editor->seeks_finding = way;
    editor_tend_review(editor, 0);
}

static int percent_done(const AbComparison *trial) {
    return (int)(100 * survey_share_done(&trial->surveys[trial_side(trial)]));
}

bool editor_tend_review(Editor *editor, double seconds) {
    AbComparison *trial = &editor->trial;
    const unsigned a = trial->surveys[SIDE_A].revision, b = trial->surveys[SIDE_B].revision;
    const int percent = percent_done(trial), way = editor->seeks_finding;
    if (trial_is_busy(trial) && !trial_work(trial, editor->document, seconds))
        editor_did(editor, false);
    if (way && !trial_is_busy(trial)) {
        const Review *review = trial_review(trial, trial_side(trial));
        editor->seeks_finding = 0;
        if (review)
            go_to_finding(editor, review, way);
    }
    return a != trial->surveys[SIDE_A].revision || b != trial->surveys[SIDE_B].revision ||
           way != editor->seeks_finding || percent / 5 != percent_done(trial) / 5;
}
