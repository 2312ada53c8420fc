// The keys that each kind of line in a log may have. docs/log-format.md describes them.
#pragma once

#include "base/json.h"

enum { LOG_VERSION = 1 };

typedef enum {
    LOG_LINE_HEADER,

    // Declarations, which have no time.
    LOG_LINE_ENTITY,
    LOG_LINE_CAMERA,
    LOG_LINE_INPUT,

    // Samples.
    LOG_LINE_ENTITY_SAMPLE,
    LOG_LINE_CAMERA_SAMPLE,
    LOG_LINE_INPUT_SAMPLE,
    LOG_LINE_VALUE,
    LOG_LINE_ONE_SHOT,
    LOG_LINE_SOUND_LOOP,
    LOG_LINE_TRAUMA,
    LOG_LINE_EVENT,
} LogLineKind;

// Checks every key and value of a line. A failure names the key.
bool log_check_keys(LogLineKind kind, json_t *line, Report *report);
