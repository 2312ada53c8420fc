// Adds an entity for each object of a flight, and for its explosions and fires.
#include <string.h>

#include "base/color.h"
#include "base/sort.h"
#include "import/acmi/flight.h"
#include "import/appearance.h"
#include "import/ascii.h"

// ---- Poses

void flight_add_pose(TakeBuilder *builder, int entity, double time, unsigned flags, Vec3 position,
                     Quat rotation) {
    static const double POSITION_STEPS = 1e3, ROTATION_STEPS = 1e7; // per unit, for rounding
    double *row = take_builder_open_row(builder, entity, time, flags);
    row_set_vector(row, POSE_POSITION, position);
    row_set_rotation(row, rotation);
    for (size_t i = 0; i < 3; i++)
        row[POSE_POSITION + i] = round_to_decimals(row[POSE_POSITION + i], POSITION_STEPS);
    for (size_t i = 0; i < 4; i++)
        row[POSE_ROTATION + i] = round_to_decimals(row[POSE_ROTATION + i], ROTATION_STEPS);
}

static void add_path(TakeBuilder *builder, const AcmiObject *object) {
    static const double MAX_COAST_SECONDS = 1;
    bool is_shown = false;
    for (size_t i = 0; i < object_row_count(object); i++) {
        const double *row = object_row(object, i);
        const bool was_shown = is_shown;
        is_shown = !path_row_has_flag(row, ROW_FLAG_GONE);
        if (was_shown || is_shown)
            flight_add_pose(builder, object->entity, row[PATH_TIME], (unsigned)row[PATH_FLAGS],
                            path_row_position(row), quat_load(row + PATH_ROTATION));
    }
    if (!is_shown || object->removal_time == INFINITY)
        return;
    // The object coasts on to its removal. Otherwise it would hang in the air until then.
    const double *last_row = object_last_row(object);
    Vec3 position = path_row_position(last_row);
    if (object->removal_time - last_row[PATH_TIME] <= MAX_COAST_SECONDS)
        object_position_at(object, object->removal_time, &position);
    flight_add_pose(builder, object->entity, object->removal_time, ROW_FLAG_GONE, position,
                    quat_load(last_row + PATH_ROTATION));
}

// ---- Objects that have a model

static Vec3 paint_color(const AcmiObject *object) {
    // Loggers usually call the red side "Allies", and the blue side "Enemies".
    static const struct {
        const char *name, *color;
    } paints[] = {{"Red", "#d8322a"},    {"Blue", "#2a6fe0"},   {"Green", "#35a845"},
                  {"Orange", "#f08a1e"}, {"Yellow", "#e8cc28"}, {"Cyan", "#2cc0d0"},
                  {"Violet", "#9650d8"}, {"Grey", "#8a8f96"},   {"Allies", "#d8322a"},
                  {"Enemies", "#2a6fe0"}};
    const char *name = object->color ? object->color : object->coalition;
    Vec3 paint = rt_color_from_palette(0);
    for (size_t i = 0; name && i < COUNT_OF(paints); i++) {
        if (equals_ignoring_case(name, paints[i].name))
            rt_color_parse(paints[i].color, &paint);
    }
    return paint;
}

// A missile leaves smoke, and a ship a wake. An aircraft's vapour belongs to its model.
static void set_trail(TakeBuilder *builder, int entity, const AcmiObject *object) {
    static const EffectAppearance smoke = {
        .kind = EFFECT_PLUME, .color = {0.82, 0.81, 0.8}, .size = 1, .seconds = 10};
    static const EffectAppearance wake = {
        .kind = EFFECT_SKID, .color = {0.7, 0.8, 0.85}, .size = 16, .seconds = 50};
    if (object->category == CATEGORY_MISSILE)
        appearance_set_effect(builder, entity, smoke);
    else if (object->category == CATEGORY_SHIP)
        appearance_set_effect(builder, entity, wake);
}

StandInChoice object_stand_in_choice(const AcmiObject *object) {
    const StandIn kind = object_stand_in(object);
    return (StandInChoice){.kind = kind,
                           .jet_form = kind == STAND_IN_JET && object->name
                                           ? jet_form_for_name(object->name)
                                           : JET_TWIN_TAIL,
                           .paint = paint_color(object),
                           .size = object->size};
}

static int add_model_entity(TakeBuilder *builder, const AcmiObject *object) {
    const char *type = object->name ? object->name : object_class(object)->tag;
    // War Thunder's loggers write 0 for a pilot that they do not know.
    const bool has_pilot =
        object->category == CATEGORY_AIRCRAFT && object->pilot && strcmp(object->pilot, "0") != 0;
    const int entity =
        take_builder_add_unique(builder, KIND_ENTITY, has_pilot ? object->pilot : type);
    appearance_set_stand_in(builder, entity, object_stand_in_choice(object));
    rt_properties_put_text(take_builder_props(builder, entity), "type", type);
    if (has_pilot || object->call_sign) {
        char *label =
            rt_format("%s (%s)", object->call_sign ? object->call_sign : object->pilot, type);
        rt_properties_put_text(take_builder_props(builder, entity), "label", label);
        free(label);
    }
    set_trail(builder, entity, object);
    return entity;
}

// ---- Pooled entities

// Short-lived things come by the thousand, so each entity is reused for one after another.
typedef enum { POOLED_SHELL, POOLED_FLARE, POOLED_DEBRIS, POOLED_FIREBALL } PooledKind;

typedef struct {
    const char *name;
    EffectAppearance effect; // its size is unset for a fireball, since those vary
    double sphere_size;      // of its solid body, or 0 for none
    double glow;             // of that body
} PooledAppearance;

static const PooledAppearance pooled_appearances[] = {
    [POOLED_SHELL] =
        {.name = "shell",
         .effect = {.kind = EFFECT_TRAIL, .color = {1, 0.45, 0.08}, .size = 0.35, .seconds = 0.06}},
    [POOLED_FLARE] =
        {.name = "flare",
         .effect = {.kind = EFFECT_VAPOR, .color = {0.85, 0.83, 0.8}, .size = 1.2, .seconds = 3},
         .sphere_size = 0.6,
         .glow = 60},
    [POOLED_DEBRIS] = {.name = "debris",
                       .effect = {.kind = EFFECT_VAPOR,
                                  .color = {0.06, 0.055, 0.05},
                                  .size = 0.8,
                                  .seconds = 1.5},
                       .sphere_size = 0.7},
    [POOLED_FIREBALL] = {.name = "fireball",
                         .effect = {.kind = EFFECT_BLAST,
                                    .color = {1, 0.31, 0.006},
                                    .seconds = 1.3}},
};

typedef struct {
    int entity;
    PooledKind kind;
    double effect_size;
    double busy_until_time;
} PooledEntity;

typedef struct {
    TakeBuilder *builder;
    ARRAY(PooledEntity) entities;
} EntityPool;

static int add_pooled_entity(TakeBuilder *builder, PooledKind kind, double effect_size) {
    const PooledAppearance *appearance = &pooled_appearances[kind];
    const int entity = take_builder_add_unique(builder, KIND_ENTITY, appearance->name);
    EffectAppearance effect = appearance->effect;
    effect.size = effect_size;
    appearance_set_effect(builder, entity, effect);
    Bytes *props = take_builder_props(builder, entity);
    rt_properties_put_text(props, "type", appearance->name);
    if (appearance->sphere_size > 0) {
        rt_properties_put_text(props, "shape", rt_shape_names[SHAPE_SPHERE]);
        rt_properties_put_vector(props, "size", vec_scale(UNIT_SCALE, appearance->sphere_size));
        rt_properties_put_text(props, "color", appearance->glow > 0 ? "#ffc070" : "#26282c");
        rt_properties_put_number(props, "glow", appearance->glow);
    }
    return entity;
}

// Returns an entity that is free from `start_time`, and reserves it until `end_time`.
static int acquire_entity(EntityPool *pool, PooledKind kind, double effect_size, double start_time,
                          double end_time) {
    EACH (pooled, pool->entities) {
        if (pooled->kind == kind && pooled->effect_size == effect_size &&
            pooled->busy_until_time < start_time) {
            pooled->busy_until_time = end_time;
            return pooled->entity;
        }
    }
    const int entity = add_pooled_entity(pool->builder, kind, effect_size);
    PUSH(pool->entities, (PooledEntity){.entity = entity,
                                        .kind = kind,
                                        .effect_size = effect_size,
                                        .busy_until_time = end_time});
    return entity;
}

static int acquire_entity_for_object(EntityPool *pool, const AcmiObject *object) {
    PooledKind kind = POOLED_DEBRIS;
    if (object->category == CATEGORY_SHELL)
        kind = POOLED_SHELL;
    else if (object->category == CATEGORY_FLARE)
        kind = POOLED_FLARE;
    return acquire_entity(pool, kind, pooled_appearances[kind].effect.size,
                          object_row(object, 0)[PATH_TIME], object->removal_time);
}

// ---- Explosions and fires

// Its emitter carries on as what exploded was moving.
static void add_explosion(EntityPool *pool, const AcmiExplosion *explosion,
                          double flight_end_time) {
    static const double RELATIVE_SIZE = 0.5, BURNING_SECONDS = 0.3;
    if (!(explosion->time < flight_end_time))
        return;
    const double seconds = fmin(BURNING_SECONDS, flight_end_time - explosion->time);
    const int entity = acquire_entity(pool, POOLED_FIREBALL, explosion->size * RELATIVE_SIZE,
                                      explosion->time, explosion->time + seconds);
    flight_add_pose(pool->builder, entity, explosion->time, 0, explosion->position, QUAT_IDENTITY);
    flight_add_pose(pool->builder, entity, explosion->time + seconds, ROW_FLAG_GONE,
                    vec_add(explosion->position, vec_scale(explosion->velocity, seconds)),
                    QUAT_IDENTITY);
}

void flight_add_fire(TakeBuilder *builder, int parent, AcmiCategory category, double start_time) {
    const EffectAppearance fire = {.kind = EFFECT_FIRE,
                                   .color = {1, 0.31, 0.008},
                                   .size = category == CATEGORY_SHIP ? 9 : 3.5,
                                   .seconds = 6};
    const Vec3 offset = {0, category == CATEGORY_AIRCRAFT ? 0.3 : 2, -2};
    const char *parent_name = take_builder_item_name(builder, parent);
    char *name = rt_format("%s fire", parent_name);
    const int entity = take_builder_add_unique(builder, KIND_ENTITY, name);
    free(name);
    rt_properties_put_text(take_builder_props(builder, entity), "parent", parent_name);
    appearance_set_effect(builder, entity, fire);
    row_set_vector(take_builder_open_row(builder, entity, start_time, 0), POSE_POSITION, offset);
}

// By time. Size and position break ties, so that the order does not depend on qsort.
static int compare_explosions(const void *first, const void *second) {
    const AcmiExplosion *a = first;
    const AcmiExplosion *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return (a->position.x > b->position.x) - (a->position.x < b->position.x);
}

void flight_add_entities(AcmiFlight *flight, TakeBuilder *builder) {
    // Crewed objects come first, and so keep their names when another object has the same one.
    EACH (object, flight->objects) {
        if (category_is_crewed(object->category))
            object->entity = add_model_entity(builder, object);
    }
    EntityPool pool = {.builder = builder};
    EACH (object, flight->objects) {
        if (object->category == CATEGORY_NONE || object->category == CATEGORY_EXPLOSION)
            continue;
        if (object->entity < 0) {
            const bool has_model = object_class(object)->stand_in != NO_CHOICE;
            object->entity = has_model ? add_model_entity(builder, object)
                                       : acquire_entity_for_object(&pool, object);
        }
        add_path(builder, object);
    }
    stable_sort(flight->explosions.items, flight->explosions.count, sizeof(AcmiExplosion),
                compare_explosions);
    EACH (explosion, flight->explosions)
        add_explosion(&pool, explosion, flight->end_time);
    EACH (fire, flight->fires) {
        const AcmiObject *object = &flight->objects.items[fire->object];
        flight_add_fire(builder, object->entity, object->category, fire->start_time);
    }
    free(pool.entities.items);
}
