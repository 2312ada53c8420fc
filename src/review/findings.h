// The moments of a trace that are worth a look.
#pragma once

#include "measure/trace.h"

typedef enum {
    FINDING_JUMP,
    FINDING_SUBJECT_LOST,
    FINDING_TARGET_LOST,
    FINDING_WALL,
    FINDING_JITTER,
    FINDING_PINNED_SHAKE,
    FINDING_HITCH,
    FINDING_KIND_COUNT
} FindingKind;

extern const struct FindingKindInfo {
    const char *name, *title, *unit;
    const char *count_figure_name; // that counts them
    int channel;                   // without which none can be found
    double size_at_severity_one;   // the size that has a severity of 1
} finding_kinds[FINDING_KIND_COUNT];

typedef struct {
    FindingKind kind;
    TickRange ticks;
    size_t key_tick; // that stands for it: the worst of a jump, and otherwise the first
    double seconds, size, severity;
    const char *entity; // or NULL
    char *text;         // a sentence
} Finding;

typedef ARRAY(Finding) Findings;

Findings findings_detect(const Trace *trace); // the most severe first
void findings_free(Findings *findings);
