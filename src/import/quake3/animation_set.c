// Reads an animation.cfg.
#include "import/quake3/animation_set.h"

#include <glib.h>
#include <math.h>

#include "base/memory.h"
#include "import/quake3/tokens.h"

enum { REQUIRED_ROWS = 25, OPTIONAL_ROWS = 6, MAX_ANIMATION_FRAMES = 1024 };

const char *player_animation_name(int number) {
    static const char *const names[PLAYER_ANIMATION_COUNT] = {
        "death1",      "dead1",         "death2",        "dead2",     "death3",    "dead3",
        "gesture",     "attack",        "melee attack",  "drop",      "raise",     "stand",
        "melee stand", "walk crouched", "walk",          "run",       "back",      "swim",
        "jump",        "land",          "jump back",     "land back", "idle",      "idle crouched",
        "turn",        "get flag",      "guard base",    "patrol",    "follow me", "affirmative",
        "negative",    "unused",        "back crouched", "walk back"};
    return names[number];
}

int player_animation_frame(const PlayerAnimation *animation, int step) {
    const int index =
        animation->loops ? step % animation->frame_count : MIN(step, animation->frame_count - 1);
    return animation->first_frame +
           (animation->is_reversed ? animation->frame_count - 1 - index : index);
}

static const char *read_footsteps(Tokenizer *tokens) {
    static const char *const kinds[] = {"boot", "flesh", "mech", "energy"};
    tokenizer_next(tokens);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (token_is(tokens, kinds[i]))
            return kinds[i];
    }
    return "step";
}

// Leaves the tokenizer before the first row.
static void read_options(Tokenizer *tokens, AnimationSet *set) {
    for (Tokenizer ahead = *tokens; tokenizer_next(&ahead) && !g_ascii_isdigit(ahead.token[0]);
         *tokens = ahead) {
        set->has_fixed_legs |= token_is(&ahead, "fixedlegs");
        set->has_fixed_torso |= token_is(&ahead, "fixedtorso");
        if (token_is(&ahead, "footsteps"))
            set->footsteps = read_footsteps(&ahead);
        tokenizer_skip_line(&ahead);
    }
}

// One that loops only its last frames is taken to be those alone.
static bool read_row(Tokenizer *tokens, PlayerAnimation *animation) {
    double numbers[4];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (!tokenizer_next(tokens))
            return false;
        numbers[i] = fmax(fmin(g_ascii_strtod(tokens->token, NULL), MAX_ANIMATION_FRAMES),
                          -MAX_ANIMATION_FRAMES);
    }
    const int count = MAX((int)fabs(numbers[1]), 1), loop_count = CLAMP((int)numbers[2], 0, count);
    *animation =
        (PlayerAnimation){.first_frame = (int)numbers[0],
                          .frame_count = loop_count ? loop_count : count,
                          .loops = loop_count > 0,
                          .is_reversed = numbers[1] < 0,
                          .frame_seconds = fmax(floor(1000 / fmax(numbers[3], 1)), 1) / 1000};
    if (!animation->is_reversed)
        animation->first_frame += count - animation->frame_count;
    return true;
}

bool animation_set_parse(const char *text, AnimationSet *set, Report *report) {
    *set = (AnimationSet){.footsteps = "step"};
    Tokenizer tokens = tokenizer_start(text);
    read_options(&tokens, set);
    PlayerAnimation *animations = set->animations;
    for (int i = 0; i < PLAYER_ANIMATION_COUNT; i++) {
        if (i < REQUIRED_ROWS + OPTIONAL_ROWS && read_row(&tokens, &animations[i]))
            continue;
        if (i < REQUIRED_ROWS)
            return rt_fail(report, "it has %d animations, and needs %d", i, REQUIRED_ROWS);
        animations[i] = animations[TORSO_GESTURE];
    }
    // The legs' model leaves out the torso's frames.
    const int torso_frame_count =
        animations[LEGS_WALK_CROUCHED].first_frame - animations[TORSO_GESTURE].first_frame;
    for (int i = LEGS_WALK_CROUCHED; i <= LEGS_TURN; i++)
        animations[i].first_frame -= torso_frame_count;
    for (int i = 0; i < 2; i++) {
        animations[LEGS_BACK_CROUCHED + i] = animations[LEGS_WALK_CROUCHED + i];
        animations[LEGS_BACK_CROUCHED + i].is_reversed = true;
    }
    return true;
}
