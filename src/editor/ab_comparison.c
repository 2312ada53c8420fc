// Keeps sides A and B, and their reviews, up to date with the document.
#include "editor/ab_comparison.h"

static void compare_sides(AbComparison *comparison, const Document *document) {
    const ShotSnapshot *a = comparison->a_snapshot;
    json_decref(comparison->b_json);
    comparison->b_json = json_incref(document->snapshot->json);
    comparison->b_revision = document_revision(document);
    comparison->sides_differ = !json_equal(a->json, comparison->b_json);
    comparison->timing_difference =
        timeline_timing_difference(&a->prepared_shot.timeline, document_timeline(document));
    comparison->visible_side = SIDE_B;
}

static bool replace_a(AbComparison *comparison, Document *document, json_t *json) {
    ShotSnapshot *snapshot = snapshot_create(&document->replay_cache, json);
    if (!snapshot)
        return false;
    document_adopt_retired_snapshot(document, comparison->a_snapshot);
    comparison->a_snapshot = snapshot;
    compare_sides(comparison, document);
    return true;
}

bool ab_comparison_keep_as_a(AbComparison *comparison, Document *document) {
    return replace_a(comparison, document, document->snapshot->json);
}

void ab_comparison_update(AbComparison *comparison, Document *document) {
    if (!ab_comparison_is_active(comparison) ||
        comparison->b_revision == document_revision(document))
        return;
    // A new revision of the same JSON means that a file has changed on disk, which A may use too.
    const bool was_refreshed = comparison->b_json == document->snapshot->json;
    if (was_refreshed && !replace_a(comparison, document, comparison->a_snapshot->json))
        ab_comparison_keep_as_a(comparison, document);
    // While the sides are the same, a change of timing goes into both, so they stay comparable.
    const bool were_same = !comparison->sides_differ;
    compare_sides(comparison, document);
    if (comparison->timing_difference && were_same)
        ab_comparison_keep_as_a(comparison, document);
}

static bool needs_review(const AbComparison *comparison, AbSide side) {
    const unsigned reviewed_revision = comparison->reviews[side].revision;
    if (side == SIDE_B)
        return ab_comparison_is_active(comparison) && reviewed_revision != comparison->b_revision;
    return ab_comparison_can_show_a(comparison) &&
           reviewed_revision != comparison->a_snapshot->revision;
}

bool ab_comparison_has_work(const AbComparison *comparison) {
    return needs_review(comparison, SIDE_A) || needs_review(comparison, SIDE_B);
}

bool ab_comparison_work(AbComparison *comparison, const Document *document, double budget_seconds) {
    if (needs_review(comparison, SIDE_A) && needs_review(comparison, SIDE_B))
        budget_seconds /= 2;
    const ShotSnapshot *const snapshots[SIDE_COUNT] = {
        [SIDE_A] = comparison->a_snapshot, [SIDE_B] = document->snapshot};
    bool has_succeeded = true;
    for (AbSide side = 0; side < SIDE_COUNT; side++) {
        if (needs_review(comparison, side))
            has_succeeded &= background_review_work(&comparison->reviews[side], snapshots[side],
                                                    budget_seconds, document_report(document));
    }
    return has_succeeded;
}

const Review *ab_comparison_review(const AbComparison *comparison, AbSide side) {
    if (side == SIDE_A &&
        (!ab_comparison_can_show_a(comparison) || needs_review(comparison, SIDE_A)))
        return NULL;
    const Review *review = &comparison->reviews[side].review;
    return review->trace.ticks.count ? review : NULL;
}

const Review *ab_comparison_visible_review(const AbComparison *comparison) {
    return ab_comparison_review(comparison, comparison->visible_side);
}

double ab_comparison_progress(const AbComparison *comparison) {
    return background_review_progress(&comparison->reviews[comparison->visible_side]);
}

void ab_comparison_free(AbComparison *comparison) {
    for (AbSide side = 0; side < SIDE_COUNT; side++)
        background_review_free(&comparison->reviews[side]);
    snapshot_destroy(comparison->a_snapshot);
    json_decref(comparison->b_json);
    *comparison = (AbComparison){0};
}
