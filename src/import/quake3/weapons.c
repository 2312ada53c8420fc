// The tables of weapons and of means of death.
#include "import/quake3/weapons.h"

#include "base/memory.h"

#define BULLET_IMPACT                                                                              \
    .impact_shader = "bulletExplosion", .impact_model = "models/weaphits/bullet.md3",              \
    .impact_seconds = 0.6, .mark_shader = "gfx/damage/bullet_mrk"
#define ENERGY_IMPACT                                                                              \
    .impact_model = "models/weaphits/ring02.md3", .impact_seconds = 0.6,                           \
    .impact_sound = "plasma/plasmx1a.wav", .mark_shader = "gfx/damage/plasma_mrk"
#define BLAST_IMPACT .impact_sound = "rocket/rocklx1a.wav", .mark_shader = "gfx/damage/burn_med_mrk"

static const QuakeWeapon weapons[WEAPON_COUNT] = {
    {.name = "unknown"},
    [WEAPON_GAUNTLET] = {.name = "gauntlet",
                         .model_stem = "models/weapons2/gauntlet/gauntlet",
                         .flash_color = "#9999ff",
                         .fire_sound = "melee/fstatck.wav",
                         .firing_loop = "melee/fstrun.wav",
                         .fires_continuously = true},
    [WEAPON_MACHINE_GUN] = {.name = "machinegun",
                            .model_stem = "models/weapons2/machinegun/machinegun",
                            .flash_color = "#ffe060",
                            .fire_sound = "machinegun/machgf1b.wav",
                            BULLET_IMPACT,
                            .impact_sound = "machinegun/ric1.wav",
                            .mark_radius = 8},
    [WEAPON_SHOTGUN] = {.name = "shotgun",
                        .model_stem = "models/weapons2/shotgun/shotgun",
                        .flash_color = "#ffe060",
                        .fire_sound = "shotgun/sshotf1b.wav",
                        BULLET_IMPACT,
                        .mark_radius = 4},
    [WEAPON_GRENADE] = {.name = "grenade",
                        .model_stem = "models/weapons2/grenadel/grenadel",
                        .flash_color = "#ffb340",
                        .fire_sound = "grenade/grenlf1a.wav",
                        .missile_model = "models/ammo/grenade1.md3",
                        .smoke_radius = 32,
                        .smoke_seconds = 0.7,
                        .impact_shader = "grenadeExplosion",
                        .impact_light_color = "#ffe060",
                        .impact_seconds = 0.6,
                        BLAST_IMPACT,
                        .mark_radius = 64},
    [WEAPON_ROCKET] = {.name = "rocket",
                       .model_stem = "models/weapons2/rocketl/rocketl",
                       .flash_color = "#ffbf40",
                       .fire_sound = "rocket/rocklf1a.wav",
                       .missile_model = "models/ammo/rocket/rocket.md3",
                       .missile_light_color = "#ffbf40",
                       .missile_loop = "rocket/rockfly.wav",
                       .smoke_radius = 64,
                       .smoke_seconds = 2,
                       .impact_shader = "rocketExplosion",
                       .impact_light_color = "#ffbf40",
                       .impact_seconds = 1,
                       BLAST_IMPACT,
                       .mark_radius = 64},
    [WEAPON_LIGHTNING] = {.name = "lightning",
                          .model_stem = "models/weapons2/lightning/lightning",
                          .flash_color = "#9999ff",
                          .fire_sound = "lightning/lg_fire.wav",
                          .firing_loop = "lightning/lg_hum.wav",
                          .fires_continuously = true,
                          .impact_model = "models/weaphits/crackle.md3",
                          .impact_seconds = 0.1,
                          .impact_sound = "lightning/lg_hit.wav",
                          .mark_shader = "gfx/damage/hole_lg_mrk",
                          .mark_radius = 12},
    [WEAPON_RAIL] = {.name = "railgun",
                     .model_stem = "models/weapons2/railgun/railgun",
                     .flash_color = "#ff8010",
                     .fire_sound = "railgun/railgf1a.wav",
                     .impact_shader = "railExplosion",
                     ENERGY_IMPACT,
                     .mark_radius = 24},
    [WEAPON_PLASMA] = {.name = "plasma",
                       .model_stem = "models/weapons2/plasma/plasma",
                       .flash_color = "#9999ff",
                       .fire_sound = "plasma/hyprbf1a.wav",
                       .missile_sprite = "sprites/plasma1",
                       .missile_loop = "plasma/lasfly.wav",
                       .impact_shader = "plasmaExplosion",
                       ENERGY_IMPACT,
                       .mark_radius = 16},
    [WEAPON_BFG] = {.name = "bfg",
                    .model_stem = "models/weapons2/bfg/bfg",
                    .flash_color = "#ffb3ff",
                    .fire_sound = "bfg/bfg_fire.wav",
                    .missile_model = "models/weaphits/bfg.md3",
                    .missile_loop = "rocket/rockfly.wav",
                    .impact_shader = "bfgExplosion",
                    .impact_seconds = 0.6,
                    BLAST_IMPACT,
                    .mark_radius = 32},
    [WEAPON_GRAPPLE] = {.name = "grapple",
                        .model_stem = "models/weapons2/grapple/grapple",
                        .missile_model = "models/ammo/rocket/rocket.md3"},
    [WEAPON_NAIL_GUN] = {.name = "nailgun",
                         .model_stem = "models/weapons/nailgun/nailgun",
                         .flash_color = "#ffbf40",
                         .fire_sound = "nailgun/wnalfire.wav",
                         .missile_model = "models/weaphits/nail.md3",
                         .impact_sound = "nailgun/wnalimpd.wav",
                         .mark_shader = "gfx/damage/hole_lg_mrk",
                         .mark_radius = 12},
    [WEAPON_MINE] = {.name = "mine",
                     .model_stem = "models/weapons/proxmine/proxmine",
                     .flash_color = "#ffb340",
                     .fire_sound = "proxmine/wstbfire.wav",
                     .missile_model = "models/weaphits/proxmine.md3",
                     .impact_shader = "grenadeExplosion",
                     .impact_light_color = "#ffe060",
                     .impact_seconds = 0.6,
                     BLAST_IMPACT,
                     .mark_radius = 64},
    [WEAPON_CHAIN_GUN] = {.name = "chaingun",
                          .model_stem = "models/weapons/vulcan/vulcan",
                          .flash_color = "#ffe060",
                          .fire_sound = "vulcan/vulcanf1b.wav",
                          BULLET_IMPACT,
                          .mark_radius = 8},
};

const QuakeWeapon *quake_weapon(int number) {
    return &weapons[number > 0 && number < WEAPON_COUNT ? number : 0];
}

const char *quake_means_of_death_name(int means, bool uses_openarena_rules) {
    enum { QUAKE3_GRAPPLE = 23 };
    static const char *const names[] = {
        "unknown",  "shotgun", "gauntlet", "machinegun", "grenade", "grenade", "rocket", "rocket",
        "plasma",   "plasma",  "railgun",  "lightning",  "bfg",     "bfg",     "water",  "slime",
        "lava",     "crushed", "telefrag", "falling",    "suicide", "laser",   "hazard", "nailgun",
        "chaingun", "mine",    "kamikaze", "mine",       "grapple"};
    if (!uses_openarena_rules && means >= QUAKE3_GRAPPLE)
        return means == QUAKE3_GRAPPLE ? "grapple" : names[0];
    return names[means > 0 && (size_t)means < COUNT_OF(names) ? means : 0];
}
