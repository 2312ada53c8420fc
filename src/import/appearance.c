#include "import/appearance.h"

#include <fnmatch.h>
#include <string.h>

#include "base/color.h"
#include "base/word_list.h"
#include "import/stand_ins.h"
#include "io/read.h"
#include "model/gltf.h"

void appearance_set_stand_in(TakeBuilder *draft, int entity, const char *stand_in, Vec3 paint) {
    char color[8];
    rt_color_format(paint, color);
    char *name = rt_format("%s-%s.glb", stand_in, color + 1);
    if (rt_name_map_find(&draft->items_by_name[KIND_ASSET], name) < 0) {
        Model model = {0};
        stand_in_build(&model, rt_word_list_find(STAND_IN_NAMES, stand_in), paint);
        take_builder_add_model(draft, name, &model);
        model_free(&model);
    }
    Bytes *props = take_builder_props(draft, entity);
    rt_properties_put_text(props, "model", name);
    rt_properties_put_text(props, "stand_in", stand_in);
    rt_properties_put_text(props, "paint", color);
    free(name);
}

void appearance_set_painted_stand_in(TakeBuilder *draft, int entity, const char *stand_in,
                                     size_t number) {
    Vec3 paint = rt_color_from_palette(number);
    rt_color_parse(rt_properties_get_text(take_builder_props(draft, entity), "paint"), &paint);
    appearance_set_stand_in(draft, entity, stand_in, paint);
}

void appearance_set_effect(TakeBuilder *draft, int entity, const char *kind, Vec3 color,
                           double size, double seconds) {
    char text[8];
    rt_color_format(color, text);
    Bytes *props = take_builder_props(draft, entity);
    rt_properties_put_text(props, "effect.kind", kind);
    rt_properties_put_text(props, "effect.color", text);
    rt_properties_put_number(props, "effect.size", size);
    rt_properties_put_number(props, "effect.seconds", seconds);
}

bool appearance_is_changed_by(const ImportMapping *mapping) {
    return json_object_size(mapping->models) || mapping->level || mapping->ground;
}

typedef struct {
    TakeBuilder *draft;
    NameMap loaded; // assets, by path
    Report *report;
} Dresser;

static bool wear_file(Dresser *dresser, int item, const char *key, const char *path) {
    TakeBuilder *draft = dresser->draft;
    int asset = rt_name_map_find(&dresser->loaded, path);
    if (asset < 0) {
        asset = take_builder_add_unique(draft, KIND_ASSET, os_path_base_name(path));
        rt_name_map_set(&dresser->loaded, path, asset);
        Model model;
        bool valid = gltf_pack_and_read_metadata(path, NULL, &draft->items.items[asset].content,
                                                 &model, dresser->report);
        model_free(&model);
        if (!valid)
            return false;
    }
    rt_properties_put_text(take_builder_props(draft, item), key, draft->items.items[asset].name);
    return true;
}

static bool wear(Dresser *dresser, int entity, const char *model, size_t number) {
    if (rt_word_list_find(STAND_IN_NAMES, model) < 0)
        return strpbrk(model, "./") || os_is_file(model)
                   ? wear_file(dresser, entity, "model", model)
                   : rt_fail(dresser->report, "\"%s\" is no file, nor one of %s", model,
                             STAND_IN_NAMES);
    appearance_set_painted_stand_in(dresser->draft, entity, model, number);
    return true;
}

// 0 if the key is not for this entity. A name beats a type, which beats a stand-in, and any of
// those beats a pattern, of which the longer wins. Patterns pass over what another entity carries,
// and bare effects.
static size_t fit_of(const char *key, const BuilderItem *entity, NameSuggestions *nearest) {
    const Bytes *props = &entity->props;
    const char *names[] = {entity->name, rt_properties_get_text(props, "type"),
                           rt_properties_get_text(props, "stand_in")};
    bool is_fitting =
        rt_properties_get_text(props, "parent") || rt_properties_get_text(props, "joint") ||
        (rt_properties_get_text(props, "effect.kind") && !rt_properties_get_text(props, "model"));
    size_t fit = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!names[i])
            continue;
        if (strcmp(key, names[i]) == 0)
            return SIZE_MAX - i;
        fit = !is_fitting && fnmatch(key, names[i], 0) == 0 ? strlen(key) : fit;
        rt_suggestions_offer(nearest, names[i]);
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
        NameSuggestions nearest = {key};
        bool is_used = false;
        for (size_t i = 0; i < count; i++) {
            const BuilderItem *item = &dresser->draft->items.items[i];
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

bool appearance_apply_mapping(TakeBuilder *draft, const ImportMapping *mapping, Report *report) {
    Dresser dresser = {draft, .report = report};
    bool valid = (wear_models(&dresser, mapping->models) || rt_fail_in(report, "import.models")) &&
                 (!mapping->level || wear_file(&dresser, HEADER_ITEM, "level", mapping->level) ||
                  rt_fail_in(report, "import.level"));
    if (mapping->ground) {
        rt_properties_put_choice(take_builder_props(draft, HEADER_ITEM), "ground", rt_ground_names,
                                 (int)mapping->ground - 1);
        rt_properties_put_boolean(take_builder_props(draft, HEADER_ITEM), "stage", true);
    }
    rt_name_map_free(&dresser.loaded);
    return valid;
}
