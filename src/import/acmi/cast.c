// What each object of a flight looks like, and the entity that plays it.
#include <string.h>
#include <strings.h>

#include "base/color.h"
#include "import/acmi/acmi.h"
#include "import/appearance.h"

static bool has_tag(const AcmiObject *craft, const char *tag) {
    for (const char *at = craft->type; at && *at; at += strspn(at, "+ ")) {
        size_t length = strcspn(at, "+ ");
        if (length == strlen(tag) && strncasecmp(at, tag, length) == 0)
            return true;
        at += length;
    }
    return false;
}

// The first tag that an object has decides.
static const struct Part {
    const char *tag;
    AcmiCategory cast;
    const char *stand_in;
} parts[] = {
    {"Navaid"},
    {"Bullseye"},
    {"Waypoint"},
    {"Aerodrome"},
    {"Chaff"},
    {"Beam"},
    {"SmokeGrenade"},
    {"Explosion", CAST_BLAST},
    {"Flare", CAST_FLARE},
    {"Shrapnel", CAST_DEBRIS},
    {"Container", CAST_DEBRIS, "bomb"},
    {"Parachutist", CAST_PARACHUTE, "parachute"},
    {"Bomb", CAST_BOMB, "bomb"},
    {"Missile", CAST_MISSILE, "missile"},
    {"Rocket", CAST_MISSILE, "missile"},
    {"Torpedo", CAST_MISSILE, "missile"},
    {"Projectile", CAST_SHELL},
    {"Shell", CAST_SHELL},
    {"Bullet", CAST_SHELL},
    {"Weapon", CAST_MISSILE, "missile"},
    {"Misc"},
    {"Sensor"},
    {"Rotorcraft", CAST_AIRCRAFT, "helicopter"},
    {"FixedWing", CAST_AIRCRAFT},
    {"Air", CAST_AIRCRAFT},
    {"AircraftCarrier", CAST_SHIP, "carrier"},
    {"Watercraft", CAST_SHIP, "ship"},
    {"Sea", CAST_SHIP, "ship"},
    {"Human", CAST_GROUND, "person"},
    {"Infantry", CAST_GROUND, "person"},
    {"Building", CAST_GROUND, "building"},
    {"Static", CAST_GROUND, "building"},
    {"Tank", CAST_GROUND, "tank"},
    {"Armor", CAST_GROUND, "tank"},
    {"AntiAircraft", CAST_GROUND, "tank"},
    {"Vehicle", CAST_GROUND, "car"},
    {"Ground", CAST_GROUND, "car"},
};

static bool is_named_as(const AcmiObject *craft, const char *stand_in) {
    return craft->stand_in_by_name && strcmp(craft->stand_in_by_name, stand_in) == 0;
}

// Some loggers give no type. Those are mostly of one aircraft.
static const struct Part *part_of(const AcmiObject *craft) {
    static const struct Part aircraft = {"Aircraft", CAST_AIRCRAFT},
                             missile = {"Missile", CAST_MISSILE, "missile"},
                             bomb = {"Bomb", CAST_BOMB, "bomb"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (has_tag(craft, parts[i].tag))
            return &parts[i];
    }
    return is_named_as(craft, "missile") ? &missile
           : is_named_as(craft, "bomb")  ? &bomb
                                         : &aircraft;
}

AcmiCategory cast_of(const AcmiObject *craft) {
    return craft->fixes.count ? part_of(craft)->cast : CAST_NONE;
}

// Of an aircraft whose type does not say. NULL if its name and weight do not either.
static const char *known_airframe(const AcmiObject *craft) {
    bool contradicts_type = is_named_as(craft, "missile") || is_named_as(craft, "bomb") ||
                            (is_named_as(craft, "helicopter") && has_tag(craft, "FixedWing"));
    if (craft->stand_in_by_name && !contradicts_type)
        return craft->stand_in_by_name;
    return has_tag(craft, "Heavy") ? "transport" : NULL;
}

static const char *airframe_of(const AcmiObject *craft) {
    static const double JET_SPEED = 215;
    const char *known = known_airframe(craft);
    return known ? known : craft->top_speed > JET_SPEED ? "jet" : "plane";
}

bool craft_model_is_guessed(const AcmiObject *craft) {
    return craft->cast == CAST_AIRCRAFT && !part_of(craft)->stand_in && !known_airframe(craft);
}

static Vec3 paint_of(const AcmiObject *craft) {
    static const char *const paints[][2] = {
        {"Red", "#d8322a"},    {"Blue", "#2a6fe0"},   {"Green", "#35a845"},  {"Orange", "#f08a1e"},
        {"Yellow", "#e8cc28"}, {"Cyan", "#2cc0d0"},   {"Violet", "#9650d8"}, {"Grey", "#8a8f96"},
        {"Allies", "#d8322a"}, {"Enemies", "#2a6fe0"}};
    const char *name = craft->color ? craft->color : craft->coalition;
    Vec3 paint = rt_color_from_palette(0);
    for (size_t i = 0; name && i < COUNT_OF(paints); i++) {
        if (strcasecmp(name, paints[i][0]) == 0)
            rt_color_parse(paints[i][1], &paint);
    }
    return paint;
}

// Things that come by the thousand share entities, each in its turn.
typedef enum {
    EXTRA_SHELL,
    EXTRA_FLARE,
    EXTRA_DEBRIS,
    EXTRA_FIRE,
    EXTRA_SPARKS,
    EXTRA_SMOKE
} Extra;
static const struct Look {
    const char *name, *effect;
    Vec3 color;
    double size, seconds;
    double ball, glow; // the size of its body, if it has one
} looks[] = {
    [EXTRA_SHELL] = {"shell", "trail", {1, 0.45, 0.08}, 0.35, 0.06},
    [EXTRA_FLARE] = {"flare", "trail", {0.75, 0.7, 0.62}, 0.7, 1.5, 1.1, 12},
    [EXTRA_DEBRIS] = {"debris", "trail", {0.06, 0.055, 0.05}, 0.8, 1.5, 0.7},
    [EXTRA_FIRE] = {"fireball", "blast", {1, 0.22, 0.02}, 0, 1.3},
    [EXTRA_SPARKS] = {"embers", "sparks", {1, 0.5, 0.12}, 0, 1.3},
    [EXTRA_SMOKE] = {"smoke", "smoke", {0.03, 0.028, 0.026}, 0, 6},
};

typedef struct {
    int entity;
    Extra extra;
    double size, free_from;
} Understudy;

typedef struct {
    const AcmiFlight *flight;
    TakeBuilder *draft;
    ARRAY(Understudy) pool;
} Company;

static int call_extra(Company *company, Extra extra, double size, double from, double to) {
    const struct Look *look = &looks[extra];
    EACH (idle, company->pool) {
        if (idle->extra == extra && idle->size == size && idle->free_from < from) {
            idle->free_from = to;
            return idle->entity;
        }
    }
    int entity = take_builder_add_unique(company->draft, KIND_ENTITY, look->name);
    PUSH(company->pool, (Understudy){entity, extra, size, to});
    appearance_set_effect(
        company->draft, entity,
        (EffectAppearance){(EffectKind)rt_choices_find(rt_effect_names, look->effect), look->color,
                           size, look->seconds});
    Bytes *props = take_builder_props(company->draft, entity);
    rt_properties_put_text(props, "type", look->name);
    if (look->ball > 0) {
        rt_properties_put_text(props, "shape", "sphere");
        rt_properties_put_vector(props, "size", vec_scale(UNIT_SCALE, look->ball));
        rt_properties_put_text(props, "color", look->glow > 0 ? "#ffc070" : "#26282c");
        rt_properties_put_number(props, "glow", look->glow);
    }
    return entity;
}

static void put_pose(TakeBuilder *draft, int entity, double time, unsigned flags, Vec3 place,
                     Quat turn) {
    double *row = take_builder_open_row(draft, entity, time, flags);
    row_set_vector(row, POSE_POSITION, place);
    row_set_rotation(row, turn);
    for (size_t i = POSE_POSITION; i < ENTITY_SCALE; i++)
        row[i] = round_to_decimals(row[i], i < POSE_ROTATION ? 1e3 : 1e7);
}

// It flies on to its removal, where it would otherwise hang in the air.
static void put_path(TakeBuilder *draft, int entity, const AcmiObject *craft) {
    bool is_shown = false;
    for (const double *own = craft->path.items; own <= craft_last(craft); own += PATH_WIDTH) {
        unsigned flags = (unsigned)own[PATH_FLAGS];
        if (is_shown || !(flags & ROW_FLAG_GONE))
            put_pose(draft, entity, own[PATH_TIME], flags, vec_load(own + PATH_PLACE),
                     quat_load(own + PATH_TURN));
        is_shown = !(flags & ROW_FLAG_GONE);
    }
    Vec3 place = vec_load(craft_last(craft) + PATH_PLACE);
    if (!is_shown || craft->removed == INFINITY)
        return;
    if (craft->removed - craft_last(craft)[PATH_TIME] <= 1)
        craft_place_at(craft, craft->removed, &place);
    put_pose(draft, entity, craft->removed, ROW_FLAG_GONE, place,
             quat_load(craft_last(craft) + PATH_TURN));
}

static int declare(TakeBuilder *draft, const AcmiObject *craft, const struct Part *part) {
    const char *type = craft->name ? craft->name : part->tag;
    // War Thunder's loggers write 0 for a pilot that they do not know.
    const char *pilot =
        craft->cast == CAST_AIRCRAFT && craft->pilot && strcmp(craft->pilot, "0") != 0
            ? craft->pilot
            : NULL;
    int entity = take_builder_add_unique(draft, KIND_ENTITY, pilot ? pilot : type);
    appearance_set_stand_in(draft, entity,
                            (StandIn)rt_choices_find(rt_stand_in_names, part->stand_in
                                                                            ? part->stand_in
                                                                            : airframe_of(craft)),
                            paint_of(craft));
    rt_properties_put_text(take_builder_props(draft, entity), "type", type);
    if (pilot) {
        char *label = rt_format("%s (%s)", pilot, type);
        rt_properties_put_text(take_builder_props(draft, entity), "label", label);
        free(label);
    }
    if (craft->cast == CAST_AIRCRAFT)
        appearance_set_effect(
            draft, entity,
            (EffectAppearance){(EffectKind)rt_choices_find(rt_effect_names, "trail"),
                               vec_lerp(paint_of(craft), UNIT_SCALE, 0.08), 0.8, 10});
    else if (craft->cast == CAST_MISSILE)
        appearance_set_effect(
            draft, entity,
            (EffectAppearance){(EffectKind)rt_choices_find(rt_effect_names, "trail"),
                               (Vec3){0.8, 0.8, 0.8}, 1.4, 7});
    else if (craft->cast == CAST_SHIP)
        appearance_set_effect(
            draft, entity,
            (EffectAppearance){(EffectKind)rt_choices_find(rt_effect_names, "skid"),
                               (Vec3){0.7, 0.8, 0.85}, 16, 50});
    return entity;
}

static void add_blast(Company *company, const AcmiExplosion *blast) {
    for (Extra extra = EXTRA_FIRE; extra <= (blast->size > 5 ? EXTRA_SMOKE : EXTRA_SPARKS) &&
                                   blast->time < company->flight->end;
         extra++) {
        double end = fmin(blast->time + (extra == EXTRA_SMOKE ? 2.5 : 0.5), company->flight->end);
        int entity = call_extra(company, extra, blast->size * (extra == EXTRA_FIRE ? 0.8 : 0.45),
                                blast->time, end);
        put_pose(company->draft, entity, blast->time, 0, blast->place, QUAT_IDENTITY);
        take_builder_open_row(company->draft, entity, end, ROW_FLAG_GONE);
    }
}

static void add_fire(TakeBuilder *draft, const AcmiObject *craft, double from) {
    bool flies = craft->cast == CAST_AIRCRAFT;
    for (int is_smoke = 0; is_smoke < 2; is_smoke++) {
        char *name =
            rt_format("%s %s", draft->items.items[craft->entity].name, is_smoke ? "smoke" : "fire");
        int entity = take_builder_add_unique(draft, KIND_ENTITY, name);
        free(name);
        rt_properties_put_text(take_builder_props(draft, entity), "parent",
                               draft->items.items[craft->entity].name);
        if (is_smoke)
            appearance_set_effect(
                draft, entity,
                (EffectAppearance){
                    (EffectKind)rt_choices_find(rt_effect_names, flies ? "trail" : "smoke"),
                    looks[EXTRA_SMOKE].color, flies ? 4 : 12, 9});
        else
            appearance_set_effect(
                draft, entity,
                (EffectAppearance){(EffectKind)rt_choices_find(rt_effect_names, "flame"),
                                   looks[EXTRA_FIRE].color, 3.5, 0.2});
        row_set_vector(take_builder_open_row(draft, entity, from, 0), POSE_POSITION,
                       (Vec3){0, flies ? 0.3 : 2, -2});
    }
}

static int earlier_first(const void *first, const void *second) {
    const AcmiExplosion *a = first, *b = second;
    double order = a->time != b->time   ? a->time - b->time
                   : a->size != b->size ? a->size - b->size
                                        : a->place.x - b->place.x;
    return (order > 0) - (order < 0);
}

void flight_add_cast(AcmiFlight *flight, TakeBuilder *draft) {
    Company company = {flight, draft};
    // Crewed things come first, and so keep their names.
    EACH (craft, flight->crafts) {
        if (craft_is_crewed(craft))
            craft->entity = declare(draft, craft, part_of(craft));
    }
    EACH (craft, flight->crafts) {
        const struct Part *part = part_of(craft);
        if (!craft->cast || craft->cast == CAST_BLAST)
            continue;
        Extra extra = craft->cast == CAST_SHELL   ? EXTRA_SHELL
                      : craft->cast == CAST_FLARE ? EXTRA_FLARE
                                                  : EXTRA_DEBRIS;
        if (craft->entity < 0)
            craft->entity = part->stand_in
                                ? declare(draft, craft, part)
                                : call_extra(&company, extra, looks[extra].size,
                                             craft->path.items[PATH_TIME], craft->removed);
        put_path(draft, craft->entity, craft);
    }
    if (flight->blasts.count)
        qsort(flight->blasts.items, flight->blasts.count, sizeof(AcmiExplosion), earlier_first);
    EACH (blast, flight->blasts)
        add_blast(&company, blast);
    EACH (fire, flight->fires)
        add_fire(draft, &flight->crafts.items[fire->craft], fire->from);
    free(company.pool.items);
}
