#include "import/log_keys.h"

#include "feel/shake.h"
#include "model/shape.h"
#include "take/axes.h"
#include "take/kinds.h"

#define ANY .low = -VALUE_LIMIT, .high = VALUE_LIMIT
#define FROM_ZERO .low = 0, .high = VALUE_LIMIT

static bool read_name_or_null(const Field *field, json_t *value, void *out, Report *report) {
    return json_is_null(value) || rt_read_text(field, value, out, report);
}

static bool read_size(const Field *field, json_t *value, void *out, Report *report) {
    return (json_is_number(value) ? rt_read_number : rt_read_vector)(field, value, out, report);
}

const Field log_header_keys[] = {
    {"retake_log", rt_read_integer, .low = LOG_VERSION, .high = LOG_VERSION},
    {"axes", rt_read_choice, .choices = AXES_NAMES},
    {"seed", rt_read_integer, .low = -0x1p53, .high = 0x1p53},
    {"tick_rate", rt_read_number, .low = 0.001, .high = 1e6},
    {"subject", rt_read_text},
    {"credit", rt_read_text},
    {"shake.decay", rt_read_number, .low = 0, .high = 1000},
    {"shake.exponent", rt_read_number, .low = 0.1, .high = 16},
    {"shake.frequency", rt_read_number, .low = 0, .high = 1000},
    {"shake.noise", rt_read_choice, .choices = SHAKE_NOISE_NAMES},
    {"shake.max_angle", rt_read_vector, .low = 0, .high = 180},
    {"shake.max_offset", rt_read_vector, FROM_ZERO},
    {"level", rt_read_text},
    {"background", rt_read_color},
    {"sky.right", rt_read_text},
    {"sky.left", rt_read_text},
    {"sky.up", rt_read_text},
    {"sky.down", rt_read_text},
    {"sky.front", rt_read_text},
    {"sky.back", rt_read_text},
    {"sun.direction", rt_read_vector, ANY},
    {"sun.color", rt_read_color},
    {"sun.intensity", rt_read_number, .low = 0, .high = 1000},
    {"sun.shadows", rt_read_flag},
    {"ambient", rt_read_color},
    {"fog.color", rt_read_color},
    {"fog.start", rt_read_number, FROM_ZERO},
    {"fog.end", rt_read_number, FROM_ZERO},
    {"fog.max", rt_read_number, .low = 0, .high = 1},
    {0},
};

const Field log_entity_keys[] = {
    {"entity", rt_read_text},
    {"parent", read_name_or_null},
    {"label", rt_read_text},
    {"camera", rt_read_text},
    {"model", rt_read_text},
    {"shape", rt_read_choice, .choices = SHAPE_NAMES},
    {"size", read_size, FROM_ZERO},
    {"color", rt_read_color},
    {"opacity", rt_read_number, .low = 0, .high = 1},
    {"unlit", rt_read_flag},
    {"interest.inner", rt_read_number, FROM_ZERO},
    {"interest.outer", rt_read_number, FROM_ZERO},
    {"interest.importance", rt_read_number, FROM_ZERO},
    {0},
};

const Field log_input_keys[] = {
    {"input", rt_read_text},
    {"kind", rt_read_choice, .choices = "level|delta"},
    {0},
};

const Field log_entity_sample_keys[] = {
    {"t", rt_read_number, ANY},
    {"entity", rt_read_text},
    {"pos", rt_read_vector, ANY},
    {"rot", rt_read_rotation},
    {"scale", rt_read_vector, ANY},
    {"spin", rt_read_vector, ANY},
    {"anim", read_name_or_null},
    {"anim_time", rt_read_number, ANY},
    {"teleport", rt_read_flag},
    {"gone", rt_read_flag},
    {0},
};

const Field log_camera_keys[] = {
    {"t", rt_read_number, ANY},
    {"camera", rt_read_text},
    {"pos", rt_read_vector, ANY},
    {"rot", rt_read_rotation},
    {"fov", rt_read_number, .low = 0.01, .high = 179},
    {"subject", read_name_or_null},
    {"target", read_name_or_null},
    {"teleport", rt_read_flag},
    {"shaken", rt_read_flag},
    {0},
};

const Field log_input_sample_keys[] = {
    {"t", rt_read_number, ANY},
    {"input", rt_read_text},
    {"value", rt_read_number, ANY},
    {0},
};

const Field log_trauma_keys[] = {
    {"t", rt_read_number, ANY},
    {"trauma", rt_read_number, FROM_ZERO},
    {"camera", rt_read_text},
    {0},
};

const Field log_event_keys[] = {
    {"t", rt_read_number, ANY},     {"event", rt_read_text},      {"entity", read_name_or_null},
    {"value", rt_read_number, ANY}, {"pos", rt_read_vector, ANY}, {0},
};
