// Says what each object of a flight is, and which stand-in shows it.
#include <assert.h>
#include <glib.h>
#include <string.h>

#include "import/acmi/flight.h"

#define CLASS(type_tag, object_category, model)                                                    \
    { .tag = (type_tag), .category = (object_category), .stand_in = (model) }

// The first of these tags that an object has decides.
static const AcmiClass classes[] = {
    CLASS("Navaid", CATEGORY_NONE, NO_CHOICE),
    CLASS("Bullseye", CATEGORY_NONE, NO_CHOICE),
    CLASS("Waypoint", CATEGORY_NONE, NO_CHOICE),
    CLASS("Aerodrome", CATEGORY_NONE, NO_CHOICE),
    CLASS("Chaff", CATEGORY_NONE, NO_CHOICE),
    CLASS("Beam", CATEGORY_NONE, NO_CHOICE),
    CLASS("SmokeGrenade", CATEGORY_NONE, NO_CHOICE),
    CLASS("Explosion", CATEGORY_EXPLOSION, NO_CHOICE),
    CLASS("Flare", CATEGORY_FLARE, NO_CHOICE),
    CLASS("Shrapnel", CATEGORY_DEBRIS, NO_CHOICE),
    CLASS("Container", CATEGORY_DEBRIS, STAND_IN_BOMB),
    CLASS("Parachutist", CATEGORY_PARACHUTE, STAND_IN_PARACHUTE),
    CLASS("Bomb", CATEGORY_BOMB, STAND_IN_BOMB),
    CLASS("Missile", CATEGORY_MISSILE, STAND_IN_MISSILE),
    CLASS("Rocket", CATEGORY_MISSILE, STAND_IN_MISSILE),
    CLASS("Torpedo", CATEGORY_MISSILE, STAND_IN_MISSILE),
    CLASS("Projectile", CATEGORY_SHELL, NO_CHOICE),
    CLASS("Shell", CATEGORY_SHELL, NO_CHOICE),
    CLASS("Bullet", CATEGORY_SHELL, NO_CHOICE),
    CLASS("Weapon", CATEGORY_MISSILE, STAND_IN_MISSILE),
    CLASS("Misc", CATEGORY_NONE, NO_CHOICE),
    CLASS("Sensor", CATEGORY_NONE, NO_CHOICE),
    CLASS("Rotorcraft", CATEGORY_AIRCRAFT, STAND_IN_HELICOPTER),
    CLASS("FixedWing", CATEGORY_AIRCRAFT, NO_CHOICE),
    CLASS("Air", CATEGORY_AIRCRAFT, NO_CHOICE),
    CLASS("AircraftCarrier", CATEGORY_SHIP, STAND_IN_CARRIER),
    CLASS("Watercraft", CATEGORY_SHIP, STAND_IN_SHIP),
    CLASS("Sea", CATEGORY_SHIP, STAND_IN_SHIP),
    CLASS("Human", CATEGORY_GROUND, STAND_IN_PERSON),
    CLASS("Infantry", CATEGORY_GROUND, STAND_IN_PERSON),
    CLASS("Building", CATEGORY_GROUND, STAND_IN_BUILDING),
    CLASS("Static", CATEGORY_GROUND, STAND_IN_BUILDING),
    CLASS("Tank", CATEGORY_GROUND, STAND_IN_TANK),
    CLASS("Armor", CATEGORY_GROUND, STAND_IN_TANK),
    CLASS("AntiAircraft", CATEGORY_GROUND, STAND_IN_TANK),
    CLASS("Vehicle", CATEGORY_GROUND, STAND_IN_CAR),
    CLASS("Ground", CATEGORY_GROUND, STAND_IN_CAR),
};

// An object's Type is a list of tags, as in "Air+FixedWing".
static bool has_tag(const AcmiObject *object, const char *tag) {
    const size_t tag_length = strlen(tag);
    const char *at = object->type;
    while (at && *at) {
        const size_t length = strcspn(at, "+ ");
        if (length == tag_length && g_ascii_strncasecmp(at, tag, length) == 0)
            return true;
        at += length;
        at += strspn(at, "+ ");
    }
    return false;
}

const AcmiClass *object_class(const AcmiObject *object) {
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (has_tag(object, classes[i].tag))
            return &classes[i];
    }
    // Some loggers write no Type. Most of those record one aircraft.
    static const AcmiClass missile = CLASS("Missile", CATEGORY_MISSILE, STAND_IN_MISSILE);
    static const AcmiClass bomb = CLASS("Bomb", CATEGORY_BOMB, STAND_IN_BOMB);
    static const AcmiClass aircraft = CLASS("Aircraft", CATEGORY_AIRCRAFT, NO_CHOICE);
    if (object->stand_in_by_name == STAND_IN_MISSILE)
        return &missile;
    return object->stand_in_by_name == STAND_IN_BOMB ? &bomb : &aircraft;
}

AcmiCategory object_category(const AcmiObject *object) {
    return object->samples.count ? object_class(object)->category : CATEGORY_NONE;
}

// The stand-in that the object's class, name or weight implies, or NO_CHOICE.
static int known_stand_in(const AcmiObject *object) {
    const int by_class = object_class(object)->stand_in;
    if (by_class != NO_CHOICE)
        return by_class;
    const int by_name = object->stand_in_by_name;
    const bool contradicts_type = by_name == STAND_IN_MISSILE || by_name == STAND_IN_BOMB ||
                                  (by_name == STAND_IN_HELICOPTER && has_tag(object, "FixedWing"));
    if (by_name != NO_CHOICE && !contradicts_type)
        return by_name;
    return has_tag(object, "Heavy") ? STAND_IN_TRANSPORT : NO_CHOICE;
}

StandIn object_stand_in(const AcmiObject *object) {
    static const double MAX_PROPELLER_SPEED = 215; // metres a second
    const int known = known_stand_in(object);
    if (known != NO_CHOICE)
        return (StandIn)known;
    assert(object->category == CATEGORY_AIRCRAFT);
    return object->top_speed > MAX_PROPELLER_SPEED ? STAND_IN_JET : STAND_IN_PLANE;
}

bool object_stand_in_is_guessed(const AcmiObject *object) {
    return object->category == CATEGORY_AIRCRAFT && known_stand_in(object) == NO_CHOICE;
}
