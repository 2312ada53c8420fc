// Findings: the moments of a trace at which the camera misbehaves. docs/review.md defines each
// kind. A tick is one instant at which the camera is measured, usually one step of the game.
#pragma once

#include "measure/trace.h"

typedef enum {
    FINDING_JUMP,
    FINDING_SUBJECT_LOST,
    FINDING_TARGET_LOST,
    FINDING_WALL,
    FINDING_JITTER,
    FINDING_PINNED_SHAKE, // trauma stays near its maximum
    FINDING_HITCH,        // the recording lacks several ticks in a row
    FINDING_KIND_COUNT
} FindingKind;

typedef struct {
    const char *name;              // in files
    const char *title;             // for people
    const char *unit;              // of a finding's size
    const char *count_figure_name; // of the summary's figure that counts these findings
    int channel;                   // in which they are detected
    double size_at_severity_one;
} FindingKindInfo;

extern const FindingKindInfo finding_kinds[FINDING_KIND_COUNT];

typedef struct {
    FindingKind kind;
    TickRange ticks;
    size_t key_tick;    // the tick that is reported: a jump's worst, and otherwise the first
    double seconds;     // the total length of its faulty ticks
    double size;        // in the kind's unit: the channel's peak, or else `seconds`
    double severity;    // its size on a scale that all kinds share
    const char *entity; // the name of the body concerned, borrowed from the scene; or NULL
    char *text;         // a sentence that describes it
} Finding;

typedef ARRAY(Finding) Findings;

// The most severe comes first.
Findings findings_detect(const Trace *trace);
void findings_free(Findings *findings);
