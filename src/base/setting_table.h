// Shorthand for the rows of a table of settings. Only files that define a table include this.
#pragma once

#include "base/setting.h"

#define SETTING_IN(struct_type, setting_key, member, setting_type)                                 \
    .key = (setting_key), .offset = offsetof(struct_type, member), .type = (setting_type)
#define PUBLIC_IN(struct_type, member)                                                             \
    .is_public = true, .public_offset = offsetof(struct_type, member)

#define RANGE(lowest, highest) .min = (lowest), .max = (highest)
#define SEED_RANGE RANGE(-0x1p53, 0x1p53) // the integers that a JSON number holds exactly
#define DEFAULT(...) .has_default = true, .default_value = {__VA_ARGS__}

#define SECTION(...) .section = (&(const SettingSection){__VA_ARGS__})
// The arguments after the range are the labels.
#define SLIDER(slider_group, slider_order, lowest, highest, ...)                                   \
    .slider = (&(const SettingSlider){.group = (slider_group),                                     \
                                      .order = (slider_order),                                     \
                                      .labels = {__VA_ARGS__},                                     \
                                      RANGE(lowest, highest)})
