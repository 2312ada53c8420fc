// The keys that each kind of line in a log may have. docs/log-format.md describes them.
#pragma once

#include "io/settings_json.h"

enum { LOG_VERSION = 1 };

typedef enum {
    LOG_LINE_HEADER,
    LOG_LINE_ENTITY, // this and the next two declare
    LOG_LINE_CAMERA,
    LOG_LINE_INPUT,
    LOG_LINE_ENTITY_SAMPLE,
    LOG_LINE_CAMERA_SAMPLE,
    LOG_LINE_INPUT_SAMPLE,
    LOG_LINE_TRAUMA,
    LOG_LINE_EVENT,
} LogLineKind;

// A failure names the key.
bool log_check_keys(LogLineKind kind, json_t *line, Report *report);
