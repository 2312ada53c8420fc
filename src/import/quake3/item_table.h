// What can be picked up.
#pragma once

typedef enum {
    ITEM_ARMOR,
    ITEM_HEALTH,
    ITEM_WEAPON,
    ITEM_AMMO,
    ITEM_HOLDABLE,
    ITEM_POWERUP,
    ITEM_TEAM // flags and the like, which follow rules of their own
} QuakeItemKind;

typedef struct {
    const char *name;
    QuakeItemKind kind;
    const char *model;
    const char *second_model, *pickup_sound; // each may be NULL
} QuakeItem;

enum { QUAKE_ITEM_RED_FLAG = 34, QUAKE_ITEM_BLUE_FLAG, QUAKE_ITEM_NEUTRAL_FLAG = 46 };

// NULL for an unknown number.
const QuakeItem *quake_item(int number);
