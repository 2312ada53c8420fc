// A kart's flames, sparks, smoke and skid marks. Each is two entities, one on each side of the
// kart, and some have a third for the lamp that the game lights behind it.
#include "import/stk/stk.h"

static bool shows_nitro_flame(const KartState *state) {
    return state->burns_nitro;
}

static bool shows_zipper_flame(const KartState *state) {
    return state->has_zipper_boost;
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
    bool starts_at_tyres; // and otherwise at the exhausts
    struct {
        Vec3 color;
        double energy;        // 0 for none
        double range, height; // metres; the second is above the road
    } lamp;
} KartEffect;

static const KartEffect kart_effects[] = {
    {.name = "nitro",
     .kind = "flame",
     .color = "#4090ff",
     .size = 0.16,
     .is_showing = shows_nitro_flame,
     .lamp = {.color = {0, 0.4, 1}, .energy = 0.4, .range = 5, .height = 0.5}},
    {.name = "boost",
     .kind = "flame",
     .color = "#ff9038",
     .size = 0.22,
     .is_showing = shows_zipper_flame},
    {.name = "marks",
     .kind = "skid",
     .size = 0.19,
     .is_showing = kart_is_skidding,
     .starts_at_tyres = true},
    {.name = "smoke",
     .kind = "smoke",
     .size = 0.3,
     .is_showing = kart_is_skidding,
     .starts_at_tyres = true},
    {.name = "sparks",
     .kind = "sparks",
     .color = "#ffd060",
     .size = 0.16,
     .is_showing = shows_yellow_sparks,
     .lamp = {.color = {1, 0.6, 0}, .energy = 0.3, .range = 3, .height = 0.15},
     .starts_at_tyres = true},
    {.name = "red-sparks",
     .kind = "sparks",
     .color = "#ff5030",
     .size = 0.2,
     .is_showing = shows_red_sparks,
     .lamp = {.color = {1, 0.1, 0}, .energy = 0.4, .range = 4, .height = 0.15},
     .starts_at_tyres = true},
};

static int declare_effect_entity(TakeBuilder *take, const StkKart *kart, const KartEffect *effect,
                                 int side) {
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
    return entity;
}

static int declare_lamp_entity(TakeBuilder *take, const StkKart *kart, const KartEffect *effect) {
    Model model = {0};
    model_adopt_node(&model, (Node){.parent = -1,
                                    .mesh = -1,
                                    .local_transform = AFFINE_IDENTITY,
                                    .light = stk_lamp(effect->lamp.color, effect->lamp.energy,
                                                      effect->lamp.range)});
    char *name = rt_format("%s-%s-lamp", kart->name, effect->name);
    const int entity = stk_declare_model_entity(take, name, &model);
    rt_properties_put_text(take_builder_props(take, entity), "parent", kart->name);
    free(name);
    model_free(&model);
    return entity;
}

static bool is_ever_showing(const StkKart *kart, const KartEffect *effect) {
    EACH (state, kart->states) {
        if (effect->is_showing(state))
            return true;
    }
    return false;
}

// The entity gets a row whenever the effect starts or stops.
static void add_rows(TakeBuilder *take, const StkKart *kart, const KartEffect *effect, int entity,
                     Vec3 origin) {
    bool was_showing = false;
    EACH (state, kart->states) {
        bool is_showing = effect->is_showing(state);
        if (is_showing && !was_showing)
            row_set_vector(take_builder_open_row(take, entity, state->time, 0), POSE_POSITION,
                           origin);
        else if (was_showing && !is_showing)
            take_builder_open_row(take, entity, state->time, ROW_FLAG_GONE);
        was_showing = is_showing;
    }
}

void stk_add_effects(TakeBuilder *take, const StkKart *kart, const KartEffectOrigins *origins) {
    const double lamp_behind_tyres = 0.35; // metres
    for (const KartEffect *effect = kart_effects; effect < kart_effects + COUNT_OF(kart_effects);
         effect++) {
        if (!is_ever_showing(kart, effect))
            continue;
        const Vec3 *positions = effect->starts_at_tyres ? origins->rear_tyres : origins->exhausts;
        for (int side = 0; side < KART_SIDE_COUNT; side++)
            add_rows(take, kart, effect, declare_effect_entity(take, kart, effect, side),
                     positions[side]);
        const Vec3 tyre = origins->rear_tyres[KART_SIDE_LEFT];
        if (effect->lamp.energy > 0)
            add_rows(take, kart, effect, declare_lamp_entity(take, kart, effect),
                     (Vec3){0, tyre.y + effect->lamp.height, tyre.z - lamp_behind_tyres});
    }
}
