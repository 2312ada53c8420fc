// The keys that each kind of line in a log may have. docs/log-format.md describes them.
#pragma once

#include "base/schema.h"

enum { LOG_VERSION = 1 };

typedef enum {
    LINE_HEADER,
    LINE_ENTITY, // this and the next two declare
    LINE_CAMERA,
    LINE_INPUT,
    LINE_ENTITY_SAMPLE,
    LINE_CAMERA_SAMPLE,
    LINE_INPUT_SAMPLE,
    LINE_TRAUMA,
    LINE_EVENT,
} LineKind;

// A failure names the key.
bool log_check_keys(LineKind kind, json_t *line, Report *report);
