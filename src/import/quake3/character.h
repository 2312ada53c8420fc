// A player model in one skin: its legs, its torso and its animations. Their assets hold only the
// animations that the demo plays.
#pragma once

#include "import/quake3/animation_set.h"
#include "import/quake3/quake3.h"

typedef enum { PART_LEGS, PART_TORSO, ANIMATED_PART_COUNT } AnimatedPart;
// A power-up draws a model again, a little larger.
typedef enum { SHELL_NONE, SHELL_QUAD, SHELL_BATTLE_SUIT, SHELL_COUNT } PowerupShell;

typedef struct {
    const Md3 *md3;
    Bytes skin;
    int assets[SHELL_COUNT];               // NO_ITEM until it is used
    uint64_t used_animations[SHELL_COUNT]; // a bit for each
} CharacterPart;

#define DEFAULT_PLAYER_MODEL "sarge"

struct Character {
    char *model_name, *skin_name;
    AnimationSet animation_set;
    CharacterPart parts[ANIMATED_PART_COUNT];
};

// NULL if the game has neither the client's model nor the default one.
Character *character_of_client(QuakeImport *import, int client, int snapshot);
void character_destroy(Character *character);
// Notes that the part plays the animation, and returns its asset, which quake_finish_characters
// fills.
int character_use_part(QuakeImport *import, Character *character, AnimatedPart part,
                       PowerupShell shell, int animation);

// These two are NO_ITEM if the game lacks the model.
int quake_head_asset(QuakeImport *import, int client, int snapshot, PowerupShell shell);
int quake_weapon_asset(QuakeImport *import, int weapon, PowerupShell shell);
// A weapon's model with that suffix, such as "_flash"; or NULL.
const Md3 *quake_weapon_model(QuakeImport *import, int weapon, const char *suffix);
int quake_flash_asset(QuakeImport *import, int weapon);
extern const char *const shell_suffixes[SHELL_COUNT]; // of the assets' names
PowerupShell quake_shell_of(int powerups);
