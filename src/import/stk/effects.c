// A kart's flames, sparks, smoke and skid marks. Each is two entities, one on each side of the
// kart.
#include "import/stk/stk.h"

static bool shows_nitro_flame(const KartState *state) {
    return state->burns_nitro;
}

static bool shows_zipper_flame(const KartState *state) {
    return state->has_zipper_boost;
}

static bool shows_skid(const KartState *state) {
    return !state->is_jumping && (kart_is_charging_skid(state) || state->has_sparks);
}

static bool shows_yellow_sparks(const KartState *state) {
    return !state->is_jumping && state->has_sparks && !state->has_red_sparks;
}

static bool shows_red_sparks(const KartState *state) {
    return !state->is_jumping && state->has_sparks && state->has_red_sparks;
}

typedef struct {
    const char *name;  // part of its entities' names
    const char *kind;  // a value of the property "effect.kind"
    const char *color; // NULL for that kind's default
    double size;       // metres
    bool (*is_showing)(const KartState *state);
    bool starts_at_tyres;   // and otherwise at the exhausts
    double light_intensity; // on each side; 0 for no light
} KartEffect;

static const KartEffect kart_effects[] = {
    {.name = "nitro",
     .kind = "flame",
     .color = "#4090ff",
     .size = 0.16,
     .is_showing = shows_nitro_flame,
     .light_intensity = 0.04},
    {.name = "boost",
     .kind = "flame",
     .color = "#ff9038",
     .size = 0.22,
     .is_showing = shows_zipper_flame,
     .light_intensity = 0.06},
    {.name = "marks",
     .kind = "skid",
     .size = 0.19,
     .is_showing = shows_skid,
     .starts_at_tyres = true},
    {.name = "smoke",
     .kind = "smoke",
     .size = 0.3,
     .is_showing = shows_skid,
     .starts_at_tyres = true},
    {.name = "sparks",
     .kind = "sparks",
     .color = "#ffd060",
     .size = 0.16,
     .is_showing = shows_yellow_sparks,
     .starts_at_tyres = true},
    {.name = "red-sparks",
     .kind = "sparks",
     .color = "#ff5030",
     .size = 0.2,
     .is_showing = shows_red_sparks,
     .starts_at_tyres = true},
};

static int declare_effect_entity(TakeBuilder *take, const StkKart *kart, const KartEffect *effect,
                                 int side) {
    const double light_range_metres = 4;
    const char *side_name = side == KART_SIDE_LEFT ? "left" : "right";
    char *name = rt_format("%s-%s-%s", kart->name, effect->name, side_name);
    int entity = take_builder_find_or_add(take, KIND_ENTITY, name);
    free(name);
    Bytes *properties = take_builder_props(take, entity);
    rt_properties_put_text(properties, "parent", kart->name);
    rt_properties_put_text(properties, "effect.kind", effect->kind);
    rt_properties_put_number(properties, "effect.size", effect->size);
    if (effect->color)
        rt_properties_put_text(properties, "effect.color", effect->color);
    if (effect->light_intensity > 0) {
        rt_properties_put_text(properties, "light.color", effect->color);
        rt_properties_put_number(properties, "light.intensity", effect->light_intensity);
        rt_properties_put_number(properties, "light.range", light_range_metres);
    }
    return entity;
}

// The entity gets a row whenever the effect starts or stops. One that never starts is not declared.
static void add_effect(TakeBuilder *take, const StkKart *kart, const KartEffect *effect, int side,
                       Vec3 origin) {
    int entity = -1;
    bool was_showing = false;
    EACH (state, kart->states) {
        bool is_showing = effect->is_showing(state);
        if (is_showing && !was_showing) {
            if (entity < 0)
                entity = declare_effect_entity(take, kart, effect, side);
            double *row = take_builder_open_row(take, entity, state->time, 0);
            row_set_vector(row, POSE_POSITION, origin);
        } else if (was_showing && !is_showing) {
            take_builder_open_row(take, entity, state->time, ROW_FLAG_GONE);
        }
        was_showing = is_showing;
    }
}

void stk_add_effects(TakeBuilder *take, const StkKart *kart, const KartEffectOrigins *origins) {
    for (size_t i = 0; i < COUNT_OF(kart_effects); i++) {
        const KartEffect *effect = &kart_effects[i];
        const Vec3 *positions = effect->starts_at_tyres ? origins->rear_tyres : origins->exhausts;
        for (int side = 0; side < KART_SIDE_COUNT; side++)
            add_effect(take, kart, effect, side, positions[side]);
    }
}
