// What the export dialog lets a user choose. The choices become options of the export command, and
// never change the shot.
#pragma once

#include "shot/timeline.h"

// The first entry of each list of choices leaves it to the shot.
typedef enum {
    EXPORT_CHOICE_FORMAT,
    EXPORT_CHOICE_SHAPE,
    EXPORT_CHOICE_SIZE,
    EXPORT_CHOICE_FRAME_RATE,
    EXPORT_CHOICE_BLUR,
    EXPORT_CHOICE_COUNT
} ExportChoice;

typedef enum { EXPORT_WHOLE_FILM, EXPORT_ONE_FRAME, EXPORT_SECONDS } ExportRange;

// All zeroes exports the shot as it is.
typedef struct {
    size_t chosen[EXPORT_CHOICE_COUNT];
    ExportRange range;
    int64_t frame;     // for EXPORT_ONE_FRAME
    double seconds[2]; // for EXPORT_SECONDS: the film times of its start and its end
    bool writes_stems;
} ExportChoices;

// The label of an entry in a list of choices, or NULL past its end.
const char *export_choice_label(ExportChoice choice, size_t index);
// Choosing a format may choose a size and a frame rate that suit it.
void export_choices_choose(ExportChoices *choices, ExportChoice choice, size_t index);
// What a suggested name ends in, such as "-9x16.mp4", for free().
char *export_choices_suffix(const ExportChoices *choices);
OutputSettings export_choices_output(const ExportChoices *choices, const Timeline *timeline);
// Finds the mistakes that the user can put right while the dialog is still open.
bool export_choices_check(const ExportChoices *choices, const Timeline *timeline, const char *path,
                          Report *report);
// Whether the first of the numbered pictures, or either stem, is there already.
bool export_choices_replace_files(const ExportChoices *choices, const Timeline *timeline,
                                  const char *path);
void export_choices_append_options(const ExportChoices *choices, const Timeline *timeline,
                                   StringList *words);
