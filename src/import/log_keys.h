// The keys that each kind of line in a log may have. docs/log-format.md describes them.
#pragma once

#include "base/schema.h"

enum { LOG_VERSION = 1 };

extern const Field log_header_keys[], log_entity_keys[], log_input_keys[];
extern const Field log_entity_sample_keys[], log_camera_keys[], log_input_sample_keys[];
extern const Field log_trauma_keys[], log_event_keys[];
