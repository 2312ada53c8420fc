#include "take/kinds.h"
#include "take/members.h"

#define ANY -VALUE_LIMIT, VALUE_LIMIT
#define FROM_ZERO 0, VALUE_LIMIT

#define AT(member) offsetof(RetakeRecording, member)
const Member rt_recording_members[] = {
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
    {0},
};
#undef AT

#define AT(member) offsetof(RetakeEntity, member)
const Member rt_entity_members[] = {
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
    {0},
};
#undef AT

#define AT(member) offsetof(RetakeShake, member)
const Member rt_shake_members[] = {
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
#define LENGTH 0, 1e6
#define OFFSET -1e6, 1e6
#define SECONDS 0, 1000
// clang-format off
#define TRANSITION(key, member)                                                                    \
    {key ".ease", AT(member.ease), MEMBER_CHOICE, .choices = "instant|linear|half_life"},          \
    {key ".seconds", AT(member.seconds), MEMBER_NUMBER, SECONDS}
#define STANCE(key, name)                                                                          \
    {key ".offset", AT(stances[name].offset), MEMBER_VECTOR, OFFSET},                              \
    {key ".length_a", AT(stances[name].length_a), MEMBER_NUMBER, LENGTH},                          \
    {key ".length_b", AT(stances[name].length_b), MEMBER_NUMBER, LENGTH},                          \
    {key ".eye", AT(stances[name].eye), MEMBER_VECTOR, OFFSET},                                    \
    {key ".neck", AT(stances[name].neck), MEMBER_NUMBER, LENGTH},                                  \
    {key ".fov", AT(stances[name].fov_degrees), MEMBER_NUMBER, 0.1, 179},                          \
    TRANSITION(key, stances[name].transition)
// clang-format on
const Member rt_rig_members[] = {
    STANCE("rig.stand", RETAKE_STAND),
    STANCE("rig.crouch", RETAKE_CROUCH),
    STANCE("rig.prone", RETAKE_PRONE),
    STANCE("rig.shoulder", RETAKE_SHOULDER),
    STANCE("rig.sights", RETAKE_SIGHTS),
    TRANSITION("rig.person", person),
    {"rig.follow.half_life", AT(follow.half_life), MEMBER_NUMBER, SECONDS},
    {"rig.follow.up_half_life", AT(follow.up_half_life), MEMBER_NUMBER, SECONDS},
    {"rig.follow.down_half_life", AT(follow.down_half_life), MEMBER_NUMBER, SECONDS},
    {"rig.follow.headroom", AT(follow.headroom), MEMBER_NUMBER, LENGTH},
    {"rig.min_pitch", AT(min_pitch), MEMBER_NUMBER, -90, 90},
    {"rig.max_pitch", AT(max_pitch), MEMBER_NUMBER, -90, 90},
    {"rig.mouse.rule", AT(mouse.rule), MEMBER_CHOICE, .choices = "linear|exponential"},
    {"rig.mouse.degrees_per_count", AT(mouse.degrees_per_count), MEMBER_NUMBER, 0, 360},
    {"rig.mouse.setting", AT(mouse.setting), MEMBER_NUMBER, -1000, 1000},
    {"rig.stick.dead_zone", AT(stick_dead_zone), MEMBER_NUMBER, 0, 1},
    {"rig.stick.yaw_speed", AT(stick_speed.x), MEMBER_NUMBER, -1e5, 1e5},
    {"rig.stick.pitch_speed", AT(stick_speed.y), MEMBER_NUMBER, -1e5, 1e5},
    {"rig.zoom", AT(zoom), MEMBER_CHOICE, .choices = "angle|tangent|none"},
    {"rig.aspect", AT(aspect), MEMBER_NUMBER, 0.01, 100},
    {"rig.peek.offset", AT(peek), MEMBER_VECTOR, OFFSET},
    {"rig.peek.half_life", AT(peek_half_life), MEMBER_NUMBER, SECONDS},
    {"rig.breath.zoom", AT(breath_zoom), MEMBER_NUMBER, 0.1, 1},
    {"rig.breath.half_life", AT(breath_half_life), MEMBER_NUMBER, SECONDS},
    {"rig.lock.offset", AT(lock_offset), MEMBER_VECTOR, OFFSET},
    {"rig.lock.distance", AT(lock_distance), MEMBER_NUMBER, LENGTH},
    {"rig.lock.half_life", AT(lock_half_life), MEMBER_NUMBER, SECONDS},
    {0},
};
