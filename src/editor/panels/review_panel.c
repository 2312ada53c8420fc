// The panel of a review: A and B, the sliders, and the findings.
#include <string.h>

#include "editor/edit/edits.h"
#include "editor/panels/panels.h"
#include "editor/tuning.h"
#include "measure/readout.h"

enum { MOST_FINDINGS = 200, PLOTS_AT_FIRST = 3 };
static const double ROW_HEIGHT = 33, LABEL_WIDTH = 112;

static void sides_draw(Editor *editor, UiRect place) {
    const AbComparison *trial = &editor->trial;
    ui_panel_begin("sides", place, PANEL_ROW);
    for (int side = 0; side < SIDES; side++) {
        if (ui_button(side == SIDE_A ? "A" : "B", 36, side == trial_side(trial)))
            editor_show_a(editor, side == SIDE_A);
        ui_tip(side == SIDE_A ? "The shot as it was kept  (Y)" : "The shot as it stands  (Y)");
        ui_same_line();
    }
    action_button(editor, "Keep as A", NULL);
    action_button(editor, "Onion skin", NULL);
    char text[16];
    snprintf(text, sizeof text, "%.0f%%",
             100 * survey_share_done(&trial->surveys[trial_side(trial)]));
    if (trial_is_busy(trial)) {
        ui_text(INK_DIM, text);
        ui_tip("Of the film, measured");
    }
    ui_panel_end();
}

static void tabs_draw(Feel *feel, const Review *review, UiRect place) {
    char findings[40] = "Findings";
    if (review)
        snprintf(findings, sizeof findings, "%zu finding%s###findings", review->findings.count,
                 review->findings.count == 1 ? "" : "s");
    const char *const names[TABS] = {"Tune", "This tick", findings, "Settings"};
    ui_panel_begin("tabs", place, PANEL_ROW);
    for (int tab = 0; tab < TABS; tab++) {
        if (ui_button(names[tab], 0, (int)feel->tab == tab))
            feel->tab = tab;
        ui_same_line();
    }
    ui_panel_end();
}

static void knob_draw(Editor *editor, const Clip *clip, const TuningSlider *knob) {
    bool is_own = rt_json_get_path(
        clip->source_json ? clip->source_json : document_json(editor->document), knob->path);
    double value = knob->value;
    ui_text(is_own ? INK_ACCENT : INK_TEXT, knob->label);
    help_tip(NULL, shot_setting_find(knob->path));
    ui_same_line_at(LABEL_WIDTH);
    ui_next_width(-26);
    if (ui_slider(&value, knob->low, knob->high))
        editor_did(editor, knob_turn(editor->document, clip, knob, value));
    if (is_own && reset_button("Leave it out"))
        editor_did(editor, edit_set(editor->document, clip, knob->path, NULL));
}

// A slider that is held while the film plays keeps to the clip that it started in.
static void knobs_draw(Feel *feel, Editor *editor) {
    const Timeline *timeline = editor_timeline(editor);
    if (!ui_is_held() || feel->clip >= timeline->clips.count)
        feel->clip = editor_clip(editor)->index;
    const Clip *clip = &timeline->clips.items[feel->clip];
    TuningSliders knobs = knobs_of(editor_cut(editor), feel->clip);
    ui_disable(editor->trial.shows_a);
    bool is_open = false;
    EACH (knob, knobs) {
        if (knob == knobs.items || knob->group != knob[-1].group)
            is_open = ui_section(knob->group, true, false);
        ui_push(knob->path);
        ui_push(knob->label);
        if (is_open)
            knob_draw(editor, clip, knob);
        ui_pop();
        ui_pop();
    }
    ui_enable();
    free(knobs.items);
}

unsigned feel_plots(const Feel *feel) {
    return feel->toggled ^ ((1U << PLOTS_AT_FIRST) - 1);
}

static void curves_choose(Feel *feel) {
    if (!ui_section("Curves under the timeline", false, false))
        return;
    for (int plot = 0; plot < PLOT_COUNT; plot++) {
        if (ui_check(plot_table[plot].title, feel_plots(feel) >> plot & 1))
            feel->toggled ^= 1U << plot;
    }
}

static void findings_draw(Editor *editor, const Review *review) {
    const Tick *present = present_tick(editor, trial_side(&editor->trial));
    if (!review->findings.count)
        ui_paragraph(INK_DIM, "Nothing was found.");
    for (size_t i = 0; i < review->findings.count && i < MOST_FINDINGS; i++) {
        const Finding *finding = &review->findings.items[i];
        const Tick *tick = &review->trace.ticks.items[finding->key_tick];
        char time[READOUT_TEXT_SIZE], title[2 * READOUT_TEXT_SIZE];
        readout_format_time(tick->world_time, time);
        snprintf(title, sizeof title, "%s  %s", time, finding_kinds[finding->kind].title);
        if (ui_choice(title, tick == present))
            editor_seek_tick(editor, tick);
        ui_paragraph(INK_DIM, finding->text);
    }
    if (review->findings.count > MOST_FINDINGS)
        ui_paragraph(INK_DIM, "These are the worst. N goes to every one.");
    figures_draw(editor);
}

void feel_draw(Feel *feel, Viewport *viewport, Editor *editor, UiRect *rest) {
    sides_draw(editor, cut_top(rest, ROW_HEIGHT));
    const Review *review = trial_review(&editor->trial, trial_side(&editor->trial));
    tabs_draw(feel, review, cut_top(rest, ROW_HEIGHT - 4));
    if (feel->tab == TAB_SETTINGS)
        return;
    ui_panel_begin((const char *[]){"tune", "tick", "findings"}[feel->tab],
                   cut_top(rest, rest->height), PANEL_SCROLLING);
    if (feel->tab == TAB_TUNE) {
        knobs_draw(feel, editor);
    } else if (!review) {
        ui_paragraph(INK_DIM,
                     trial_is_busy(&editor->trial) ? "Measuring" : "It cannot be measured.");
    } else if (feel->tab == TAB_TICK) {
        curves_choose(feel);
        tick_numbers_draw(viewport, editor);
    } else {
        findings_draw(editor, review);
    }
    ui_panel_end();
}
