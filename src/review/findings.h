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
    FINDING_KINDS
} FindingKind;

extern const struct FindingType {
    const char *name, *title, *unit;
    const char *figure; // that counts them
    int channel;        // without which none can be found
    double slight;      // the size that has a severity of 1
} finding_types[FINDING_KINDS];

typedef struct {
    FindingKind kind;
    Run ticks;
    size_t tick; // that stands for it: the worst of a jump, and otherwise the first
    double seconds, size, severity;
    const char *entity; // or NULL
    char *text;         // a sentence
} Finding;

typedef ARRAY(Finding) Findings;

Findings findings_of(const Trace *trace); // the most severe first
void findings_free(Findings *findings);
