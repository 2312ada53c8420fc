// A kart's flames, sparks, smoke and skid marks.
#include "import/stk/stk.h"

static bool burns_nitro(const KartState *state) {
    return state->nitro;
}

static bool is_boosted(const KartState *state) {
    return state->zipper;
}

static bool skids(const KartState *state) {
    return !state->jumping && (state->skid == 1 || state->skid == 2 || state->sparks);
}

static bool sparks_yellow(const KartState *state) {
    return !state->jumping && state->sparks && !state->red_sparks;
}

static bool sparks_red(const KartState *state) {
    return !state->jumping && state->sparks && state->red_sparks;
}

static const struct Effect {
    const char *name, *kind, *color;
    double size;
    bool (*shows)(const KartState *state);
    bool at_tyres;
    double light; // that each of the pair sheds
} effects[] = {
    {"nitro", "flame", "#4090ff", 0.16, burns_nitro, .light = 0.04},
    {"boost", "flame", "#ff9038", 0.22, is_boosted, .light = 0.06},
    {"marks", "skid", NULL, 0.19, skids, true},
    {"smoke", "smoke", NULL, 0.3, skids, true},
    {"sparks", "sparks", "#ffd060", 0.16, sparks_yellow, true},
    {"red-sparks", "sparks", "#ff5030", 0.2, sparks_red, true},
};

static int declare(TakeBuilder *draft, const StkKart *kart, const struct Effect *effect, int side) {
    char *name = rt_format("%s-%s-%s", kart->folder, effect->name, side ? "left" : "right");
    int entity = take_builder_find_or_add(draft, KIND_ENTITY, name);
    Bytes *props = take_builder_props(draft, entity);
    free(name);
    rt_properties_put_text(props, "parent", kart->folder);
    rt_properties_put_text(props, "effect.kind", effect->kind);
    rt_properties_put_number(props, "effect.size", effect->size);
    if (effect->color)
        rt_properties_put_text(props, "effect.color", effect->color);
    if (effect->light > 0) {
        rt_properties_put_text(props, "light.color", effect->color);
        rt_properties_put_number(props, "light.intensity", effect->light);
        rt_properties_put_number(props, "light.range", 4);
    }
    return entity;
}

static void add_effect(TakeBuilder *draft, const StkKart *kart, const struct Effect *effect,
                       int side, Vec3 place) {
    int entity = -1;
    bool is_on = false;
    EACH (state, kart->states) {
        if (effect->shows(state) == is_on)
            continue;
        is_on = !is_on;
        entity = entity < 0 ? declare(draft, kart, effect, side) : entity;
        double *row = take_builder_open_row(draft, entity, state->time, is_on ? 0 : ROW_FLAG_GONE);
        if (is_on)
            row_set_vector(row, POSE_POSITION, place);
    }
}

void stk_add_effects(TakeBuilder *draft, const StkKart *kart, const KartPlaces *places) {
    for (const struct Effect *effect = effects; effect < effects + COUNT_OF(effects); effect++) {
        for (int side = 0; side < 2; side++)
            add_effect(draft, kart, effect, side,
                       effect->at_tyres ? places->rear_tyres[side] : places->exhausts[side]);
    }
}
