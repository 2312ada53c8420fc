// What each weapon looks and sounds like, and what an obituary's means of death is called.
#pragma once

#include <stdbool.h>

enum {
    WEAPON_GAUNTLET = 1,
    WEAPON_MACHINE_GUN,
    WEAPON_SHOTGUN,
    WEAPON_GRENADE,
    WEAPON_ROCKET,
    WEAPON_LIGHTNING,
    WEAPON_RAIL,
    WEAPON_PLASMA,
    WEAPON_BFG,
    WEAPON_GRAPPLE,
    WEAPON_NAIL_GUN,
    WEAPON_MINE,
    WEAPON_CHAIN_GUN,
    WEAPON_COUNT
};

// Any text may be NULL but the name. Lengths are in the game's units, and sounds are under
// sound/weapons/.
typedef struct {
    const char *name;
    const char *model_stem; // its files add .md3, _barrel.md3, _flash.md3 and _hand.md3
    const char *flash_color;
    const char *fire_sound, *firing_loop;
    bool fires_continuously;

    const char *missile_model, *missile_sprite, *missile_light_color, *missile_loop;
    double smoke_radius, smoke_seconds;

    // An impact with a shader and no model is a growing sprite.
    const char *impact_shader, *impact_model, *impact_light_color, *impact_sound;
    double impact_seconds;
    const char *mark_shader;
    double mark_radius;
} QuakeWeapon;

// One that is unknown has only a name.
const QuakeWeapon *quake_weapon(int number);

static inline bool weapon_has_missile(const QuakeWeapon *weapon) {
    return weapon->missile_model || weapon->missile_sprite;
}

static inline bool weapon_explodes(const QuakeWeapon *weapon) {
    return weapon->impact_shader && !weapon->impact_model;
}

// The weapon's name, or another cause such as "lava".
const char *quake_means_of_death_name(int means, bool uses_openarena_rules);
