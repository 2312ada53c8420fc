// Shows a weapon's flash, and its light, at each shot.
#include "import/quake3/effects.h"
#include "import/quake3/figure.h"
#include "import/quake3/tracks.h"

static const double FLASH_SECONDS = 0.03;

// In the game's units. The quicker a gun fires, the less light it gets, so that slow motion does
// not strobe.
static double light_radius(int weapon) {
    if (weapon == WEAPON_MACHINE_GUN || weapon == WEAPON_CHAIN_GUN)
        return 120;
    return weapon == WEAPON_RAIL ? 300 : 200;
}

static void show_flash(QuakeImport *import, MuzzleFlashes *flashes, const QuakeEntityState *shooter,
                       int snapshot, double time, double seconds) {
    const int weapon = shooter->weapon;
    const char *color = quake_weapon(weapon)->flash_color;
    if (!color || flashes->parent == NO_ITEM)
        return;
    int *entity = &flashes->entities[weapon];
    if (*entity == NO_ITEM) {
        *entity =
            quake_add_child(import, flashes->parent, "flash", quake_flash_asset(import, weapon));
        if (flashes->gives_light)
            quake_put_light(import, *entity, color, light_radius(weapon));
    }
    quake_add_pose(import, *entity, time, 0,
                   md3_tag(quake_weapon_model(import, weapon, ""), "tag_flash", 0));
    if (weapon == WEAPON_RAIL)
        quake_set_appearance(import, *entity, time, APPEARANCE_COLOR,
                             quake_rail_color(import, shooter->client, snapshot, "c1"));
    quake_end_entity(import, *entity, time + seconds);
}

void muzzle_flashes_add(QuakeImport *import, MuzzleFlashes *flashes, int client, int snapshot) {
    const DemoSegment *demo = import->segment.demo;
    const QuakeEntityState *state = quake_living_player(import, client, snapshot);
    if (!state || snapshot == demo_last_snapshot(demo))
        return;
    if (quake_weapon(state->weapon)->fires_continuously) {
        const double time = quake_time(import, snapshot);
        if (state->flags & QUAKE_FLAG_FIRING)
            show_flash(import, flashes, state, snapshot, time,
                       quake_time(import, snapshot + 1) - time);
        return;
    }
    const DemoEventRange events = demo_events_at(demo, snapshot);
    EACH (event, events) {
        if (event->kind == QUAKE_EVENT_FIRE && event->entity == client)
            show_flash(import, flashes, state, snapshot, quake_event_details(import, event)->time,
                       FLASH_SECONDS);
    }
}
