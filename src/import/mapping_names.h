// The names of the values of the enums in import/mapping.h and import/camera_file.h, as
// base/choices.h describes them.
#pragma once

extern const char *const column_role_names[];
extern const char *const engine_names[];
extern const char *const euler_order_names[];
extern const char *const time_unit_names[];
extern const char *const length_unit_names[];
extern const char *const angle_unit_names[];
extern const char *const geo_unit_names[];
extern const char *const decimal_mark_names[];
extern const char *const facing_mode_names[];
extern const char *const backwards_time_names[];
extern const char *const camera_axes_names[];
extern const char *const mapping_ground_names[]; // "auto", and then each GroundType
