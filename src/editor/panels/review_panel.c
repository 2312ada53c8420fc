// The side panel of review mode: the choice of A or B, the sliders, and the findings. B is the shot
// as it stands, and A an earlier state. A finding is a fault in the camera's motion.
#include "editor/edit/edits.h"
#include "editor/panels/panels.h"
#include "editor/tuning.h"
#include "measure/readout.h"

enum { MAX_LISTED_FINDINGS = 200 };
enum { DEFAULT_PLOT_COUNT = 3 }; // the first entries of plot_table
static const double TAB_BAR_HEIGHT = 29, SIDE_BUTTON_WIDTH = 36;
static const double SLIDER_LABEL_WIDTH = 112, RESET_BUTTON_SPACE = 26;

static void draw_side_button(Editor *editor, AbSide side, const char *label, const char *tooltip) {
    if (ui_button(label, SIDE_BUTTON_WIDTH, side == editor->comparison.visible_side))
        editor_show_side(editor, side);
    ui_tooltip(tooltip);
    ui_same_line();
}

static void draw_toolbar(Editor *editor, UiRect rect) {
    ui_panel_begin("review toolbar", rect, UI_PANEL_ROW);
    draw_side_button(editor, SIDE_A, "A", "The shot as it was kept  (Y)");
    draw_side_button(editor, SIDE_B, "B", "The shot as it stands  (Y)");
    action_button_draw(editor, ACTION_KEEP_AS_A, NULL);
    action_button_draw(editor, ACTION_TOGGLE_ONION_SKIN, NULL);
    if (ab_comparison_has_work(&editor->comparison)) {
        char text[16];
        snprintf(text, sizeof text, "%.0f%%", 100 * ab_comparison_progress(&editor->comparison));
        ui_text(UI_COLOR_DIM_TEXT, text);
        ui_tooltip("Of the film, measured");
    }
    ui_panel_end();
}

// `review` may be NULL.
static void draw_tab_bar(ReviewPanel *panel, const Review *review, UiRect rect) {
    char findings_label[48] = "Findings";
    // What follows ### is the button's id, which stays the same as the count changes.
    if (review)
        snprintf(findings_label, sizeof findings_label, "%zu finding%s###findings",
                 review->findings.count, review->findings.count == 1 ? "" : "s");
    const char *const labels[REVIEW_TAB_COUNT] = {[REVIEW_TAB_TUNE] = "Tune",
                                                  [REVIEW_TAB_TICK] = "This tick",
                                                  [REVIEW_TAB_FINDINGS] = findings_label,
                                                  [REVIEW_TAB_SETTINGS] = "Settings"};
    ui_panel_begin("review tabs", rect, UI_PANEL_ROW);
    for (ReviewTab tab = 0; tab < REVIEW_TAB_COUNT; tab++) {
        if (ui_button(labels[tab], 0, panel->tab == tab))
            panel->tab = tab;
        ui_same_line();
    }
    ui_panel_end();
}

static void draw_slider(Editor *editor, const Clip *clip, const TuningSlider *slider) {
    Document *document = editor->document;
    const char *key = slider->setting->key;
    const json_t *scope = clip->source_json ? clip->source_json : document_json(document);
    const bool is_explicit = rt_json_get_path(scope, key) != NULL;
    ui_push_id(key);
    ui_push_index(slider->component);
    ui_text(is_explicit ? UI_COLOR_ACCENT : UI_COLOR_TEXT, tuning_slider_label(slider));
    setting_tooltip_draw(NULL, slider->setting);
    ui_same_line_at(SLIDER_LABEL_WIDTH);
    ui_set_next_width(-RESET_BUTTON_SPACE);
    double value = tuning_slider_value(slider);
    if (ui_slider(&value, slider->min, slider->max))
        editor_report_result(editor, tuning_slider_set(document, clip, slider, value));
    if (is_explicit && reset_button_draw("Leave it out"))
        editor_report_result(editor, edit_set_setting(document, clip, key, NULL));
    ui_pop_id();
    ui_pop_id();
}

static void draw_tune_tab(ReviewPanel *panel, Editor *editor) {
    // A slider that is held while the film plays keeps to the clip that it started in.
    if (!ui_is_any_control_active() ||
        panel->tuned_clip_index >= editor_timeline(editor)->clips.count)
        panel->tuned_clip_index = editor_clip(editor)->index;
    const Clip *clip = document_clip(editor->document, panel->tuned_clip_index);
    TuningSliders sliders = tuning_sliders_for_clip(editor_visible_snapshot(editor), clip->index);
    ui_disabled_begin(ab_comparison_is_showing_a(&editor->comparison));
    const char *group_title = NULL;
    bool is_group_open = false;
    EACH (slider, sliders) {
        if (slider->group_title != group_title) {
            group_title = slider->group_title;
            is_group_open = ui_section(group_title, true, false);
        }
        if (is_group_open)
            draw_slider(editor, clip, slider);
    }
    ui_disabled_end();
    free(sliders.items);
}

unsigned review_panel_visible_plots(const ReviewPanel *panel) {
    const unsigned default_plots = (1U << DEFAULT_PLOT_COUNT) - 1;
    return default_plots ^ panel->toggled_plots;
}

static void draw_plot_checkboxes(ReviewPanel *panel) {
    if (!ui_section("Curves under the timeline", false, false))
        return;
    for (int plot = 0; plot < PLOT_COUNT; plot++) {
        const unsigned bit = 1U << plot;
        if (ui_checkbox(plot_table[plot].title, review_panel_visible_plots(panel) & bit))
            panel->toggled_plots ^= bit;
    }
}

static void draw_findings(Editor *editor, const Review *review) {
    const Tick *current_tick = tick_at_playhead(editor, editor->comparison.visible_side);
    if (!review->findings.count)
        ui_paragraph(UI_COLOR_DIM_TEXT, "Nothing was found.");
    for (size_t i = 0; i < review->findings.count && i < MAX_LISTED_FINDINGS; i++) {
        const Finding *finding = &review->findings.items[i];
        const Tick *tick = &review->trace.ticks.items[finding->key_tick];
        char time[READOUT_TEXT_SIZE], title[2 * READOUT_TEXT_SIZE];
        readout_format_time(tick->world_time, time);
        snprintf(title, sizeof title, "%s  %s", time, finding_kinds[finding->kind].title);
        if (ui_selectable(title, tick == current_tick))
            editor_seek_tick(editor, tick);
        ui_paragraph(UI_COLOR_DIM_TEXT, finding->text);
    }
    if (review->findings.count > MAX_LISTED_FINDINGS)
        ui_paragraph(UI_COLOR_DIM_TEXT, "These are the worst. N goes to every one.");
}

void review_panel_draw(ReviewPanel *panel, Viewport *viewport, Editor *editor, UiRect *rect) {
    draw_toolbar(editor, rect_cut_top(rect, TOOLBAR_HEIGHT));
    const Review *review = ab_comparison_visible_review(&editor->comparison);
    draw_tab_bar(panel, review, rect_cut_top(rect, TAB_BAR_HEIGHT));
    if (panel->tab == REVIEW_TAB_SETTINGS)
        return;
    // With an id of its own, each tab keeps its scroll position.
    char id[32];
    snprintf(id, sizeof id, "review tab %d", (int)panel->tab);
    ui_panel_begin(id, rect_cut_top(rect, rect->height), UI_PANEL_SCROLLING);
    if (panel->tab == REVIEW_TAB_TUNE) {
        draw_tune_tab(panel, editor);
    } else if (!review) {
        const bool is_measuring = ab_comparison_has_work(&editor->comparison);
        ui_paragraph(UI_COLOR_DIM_TEXT, is_measuring ? "Measuring" : "It cannot be measured.");
    } else if (panel->tab == REVIEW_TAB_TICK) {
        draw_plot_checkboxes(panel);
        tick_table_draw(viewport, editor);
    } else {
        draw_findings(editor, review);
        summary_table_draw(editor);
    }
    ui_panel_end();
}
