#include "import/dress.h"

#include <fnmatch.h>
#include <string.h>

#include "base/choice.h"
#include "base/color.h"
#include "base/file.h"
#include "import/stand_ins.h"
#include "model/gltf.h"

void dress_as(Draft *draft, int entity, const char *stand_in, Vec3 paint) {
    char color[8];
    rt_color_format(paint, color);
    char *name = rt_format("%s-%s.glb", stand_in, color + 1);
    if (rt_names_find(&draft->names[KIND_ASSET], name) < 0) {
        Model model = {0};
        stand_in_build(&model, rt_choice_place(STAND_IN_NAMES, stand_in), paint);
        draft_add_model(draft, name, &model);
        model_free(&model);
    }
    Bytes *props = draft_props(draft, entity);
    rt_props_put_text(props, "model", name);
    rt_props_put_text(props, "stand_in", stand_in);
    rt_props_put_text(props, "paint", color);
    free(name);
}

void dress_as_painted(Draft *draft, int entity, const char *stand_in, size_t number) {
    Vec3 paint = rt_color_numbered(number);
    rt_color_parse(rt_props_text(draft_props(draft, entity), "paint"), &paint);
    dress_as(draft, entity, stand_in, paint);
}

void dress_effect(Draft *draft, int entity, const char *kind, Vec3 color, double size,
                  double seconds) {
    char text[8];
    rt_color_format(color, text);
    Bytes *props = draft_props(draft, entity);
    rt_props_put_text(props, "effect.kind", kind);
    rt_props_put_text(props, "effect.color", text);
    rt_props_put_number(props, "effect.size", size);
    rt_props_put_number(props, "effect.seconds", seconds);
}

bool mapping_dresses(const Mapping *mapping) {
    return json_object_size(mapping->models) || mapping->level || mapping->ground;
}

typedef struct {
    Draft *draft;
    Names loaded; // assets, by path
    Report *report;
} Dresser;

static bool wear_file(Dresser *dresser, int item, const char *key, const char *path) {
    Draft *draft = dresser->draft;
    int asset = rt_names_find(&dresser->loaded, path);
    if (asset < 0) {
        asset = draft_new_item(draft, KIND_ASSET, rt_base_name(path));
        rt_names_set(&dresser->loaded, path, asset);
        Model model;
        bool valid =
            gltf_load(path, NULL, &draft->items.items[asset].content, &model, dresser->report);
        model_free(&model);
        if (!valid)
            return false;
    }
    rt_props_put_text(draft_props(draft, item), key, draft->items.items[asset].name);
    return true;
}

static bool wear(Dresser *dresser, int entity, const char *model, size_t number) {
    if (rt_choice_place(STAND_IN_NAMES, model) < 0)
        return strpbrk(model, "./") || rt_is_file(model)
                   ? wear_file(dresser, entity, "model", model)
                   : rt_fail(dresser->report, "\"%s\" is no file, nor one of %s", model,
                             STAND_IN_NAMES);
    dress_as_painted(dresser->draft, entity, model, number);
    return true;
}

// 0 if the key is not for this entity. A name beats a type, which beats a stand-in, and any of
// those beats a pattern, of which the longer wins. Patterns pass over what another entity carries,
// and bare effects.
static size_t fit_of(const char *key, const DraftItem *entity, Nearest *nearest) {
    const Bytes *props = &entity->props;
    const char *names[] = {entity->name, rt_props_text(props, "type"),
                           rt_props_text(props, "stand_in")};
    bool is_fitting = rt_props_text(props, "parent") || rt_props_text(props, "joint") ||
                      (rt_props_text(props, "effect.kind") && !rt_props_text(props, "model"));
    size_t fit = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!names[i])
            continue;
        if (strcmp(key, names[i]) == 0)
            return SIZE_MAX - i;
        fit = !is_fitting && fnmatch(key, names[i], 0) == 0 ? strlen(key) : fit;
        rt_nearest_offer(nearest, names[i]);
    }
    return fit;
}

static bool wear_models(Dresser *dresser, json_t *models) {
    const size_t count = dresser->draft->items.count;
    struct {
        size_t fit;
        const char *model;
    } *best = rt_alloc(count, sizeof *best);
    const char *key;
    json_t *model;
    bool valid = true;
    json_object_foreach (models, key, model) {
        Nearest nearest = {key};
        bool is_used = false;
        for (size_t i = 0; i < count; i++) {
            const DraftItem *item = &dresser->draft->items.items[i];
            size_t fit = item->kind == KIND_ENTITY ? fit_of(key, item, &nearest) : 0;
            is_used |= fit > 0;
            if (fit > best[i].fit) {
                best[i].fit = fit;
                best[i].model = json_string_value(model);
            }
        }
        if (!is_used)
            rt_warn(dresser->report,
                    "import.models: nothing is named \"%s\", or of that type%s%s%s", key,
                    nearest.best ? "; the nearest is \"" : "", nearest.best ? nearest.best : "",
                    nearest.best ? "\"" : "");
    }
    for (size_t i = 0, number = 0; valid && i < count; i++)
        valid = !best[i].model || wear(dresser, (int)i, best[i].model, number++);
    free(best);
    return valid;
}

bool dress_by_mapping(Draft *draft, const Mapping *mapping, Report *report) {
    Dresser dresser = {draft, .report = report};
    bool valid = (wear_models(&dresser, mapping->models) || rt_fail_in(report, "import.models")) &&
                 (!mapping->level || wear_file(&dresser, DRAFT_HEADER, "level", mapping->level) ||
                  rt_fail_in(report, "import.level"));
    if (mapping->ground) {
        rt_props_put_choice(draft_props(draft, DRAFT_HEADER), "ground", GROUND_NAMES,
                            (int)mapping->ground - 1);
        rt_props_put_flag(draft_props(draft, DRAFT_HEADER), "stage", true);
    }
    rt_names_free(&dresser.loaded);
    return valid;
}
