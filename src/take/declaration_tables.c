#include "take/declarations.h"
#include "take/rig_settings.h"
#include "take/track_layout.h"

#define ANY -MAX_STORED_VALUE, MAX_STORED_VALUE
#define FROM_ZERO 0, MAX_STORED_VALUE

#define AT(member) offsetof(RetakeRecording, member)
const Member rt_recording_settings[] = {
    {"subject", AT(subject), MEMBER_TEXT},
    {"level", AT(level), MEMBER_TEXT},
    {"credit", AT(credit), MEMBER_TEXT},
    {"background", AT(background), MEMBER_COLOR},
    {"zenith", AT(zenith), MEMBER_COLOR},
    {"horizon", AT(horizon), MEMBER_COLOR},
    {"sky.right", AT(sky[0]), MEMBER_TEXT},
    {"sky.left", AT(sky[1]), MEMBER_TEXT},
    {"sky.up", AT(sky[2]), MEMBER_TEXT},
    {"sky.down", AT(sky[3]), MEMBER_TEXT},
    {"sky.front", AT(sky[4]), MEMBER_TEXT},
    {"sky.back", AT(sky[5]), MEMBER_TEXT},
    {"sun.direction", AT(sun_direction), MEMBER_VECTOR, ANY},
    {"sun.color", AT(sun_color), MEMBER_COLOR},
    {"sun.intensity", AT(sun_intensity), MEMBER_NUMBER, 0, 1000},
    {"ambient", AT(ambient), MEMBER_COLOR},
    {"fog.color", AT(fog_color), MEMBER_COLOR},
    {"fog.start", AT(fog_start), MEMBER_NUMBER, FROM_ZERO},
    {"fog.end", AT(fog_end), MEMBER_NUMBER, FROM_ZERO},
    {"fog.max", AT(fog_max), MEMBER_NUMBER, 0, 1},
    {"fog.height", AT(fog_height), MEMBER_NUMBER, FROM_ZERO},
    {"fog.base", AT(fog_base), MEMBER_NUMBER, ANY},
    {0},
};
#undef AT

#define AT(member) offsetof(RetakeEntity, member)
const Member rt_entity_settings[] = {
    {"model", AT(model), MEMBER_TEXT},
    {"size", AT(size), MEMBER_VECTOR, FROM_ZERO},
    {"color", AT(color), MEMBER_COLOR},
    {"unlit", AT(unlit), MEMBER_FLAG},
    {"socket", AT(socket), MEMBER_TEXT},
    {"joint", AT(joint), MEMBER_TEXT},
    {"label", AT(label), MEMBER_TEXT},
    {"camera", AT(camera), MEMBER_TEXT},
    {"interest.inner", AT(interest.inner), MEMBER_NUMBER, FROM_ZERO},
    {"interest.outer", AT(interest.outer), MEMBER_NUMBER, FROM_ZERO},
    {"interest.importance", AT(interest.importance), MEMBER_NUMBER, FROM_ZERO},
    {"glow", AT(glow), MEMBER_NUMBER, 0, 1e4},
    {"metallic", AT(metallic), MEMBER_NUMBER, 0, 1},
    {"roughness", AT(roughness), MEMBER_NUMBER, 0, 1},
    {"image", AT(image), MEMBER_TEXT},
    {"pixelated", AT(pixelated), MEMBER_FLAG},
    {"billboard", AT(billboard), MEMBER_FLAG},
    {"sheet.columns", AT(sheet.columns), MEMBER_NUMBER, 1, 4096},
    {"sheet.rows", AT(sheet.rows), MEMBER_NUMBER, 1, 4096},
    {"sheet.fps", AT(sheet.fps), MEMBER_NUMBER, 0, 1000},
    {"light.color", AT(light.color), MEMBER_COLOR},
    {"light.intensity", AT(light.intensity), MEMBER_NUMBER, 0, 1e9},
    {"light.range", AT(light.range), MEMBER_NUMBER, FROM_ZERO},
    {"light.cone", AT(light.cone), MEMBER_NUMBER, 0, 180},
    {"effect.color", AT(effect.color), MEMBER_COLOR},
    {"effect.size", AT(effect.size), MEMBER_NUMBER, FROM_ZERO},
    {"effect.seconds", AT(effect.seconds), MEMBER_NUMBER, 0, MAX_EFFECT_SECONDS},
    {0},
};
#undef AT

#define AT(member) offsetof(RetakeShake, member)
const Member rt_shake_settings[] = {
    {"tick_rate", AT(tick_rate), MEMBER_NUMBER, 0.001, 1e6},
    {"shake.decay", AT(decay), MEMBER_NUMBER, 0, 1000},
    {"shake.exponent", AT(exponent), MEMBER_NUMBER, 0.1, 16},
    {"shake.frequency", AT(frequency), MEMBER_NUMBER, 0, 1000},
    {"shake.noise", AT(noise), MEMBER_CHOICE, .choices = NOISE_NAMES},
    {"shake.max_angle", AT(max_angle), MEMBER_VECTOR, 0, 180},
    {"shake.max_offset", AT(max_offset), MEMBER_VECTOR, FROM_ZERO},
    {0},
};
#undef AT

#define AT(member) offsetof(RetakeRig, member)
#define RIG_NUMBER(key, member, low, high, help)                                                   \
    { key, AT(member), MEMBER_NUMBER, low, high }
#define RIG_VECTOR(key, member, help)                                                              \
    { key, AT(member), MEMBER_VECTOR, -RIG_REACH, RIG_REACH }
#define RIG_CHOICE(key, member, names, help)                                                       \
    { key, AT(member), MEMBER_CHOICE, .choices = (names) }
const Member rt_rig_settings[] = {RIG_KEYS, {0}};
