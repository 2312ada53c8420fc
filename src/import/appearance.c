// Sets the properties that decide how entities look, and matches a user's models to entities.
#include "import/appearance.h"

#include <assert.h>
#include <string.h>

#include "base/color.h"
#include "import/wildcard.h"
#include "io/read.h"
#include "model/gltf.h"

// As in "car-d8322a.glb", with more before the dot for any but the usual form. For free().
static char *stand_in_asset_name(const StandInChoice *choice, const char *paint_text) {
    const char *kind = rt_stand_in_names[choice->kind];
    if (!choice->jet_form && !choice->is_burnt && vec_length(choice->size) == 0)
        return rt_format("%s-%s.glb", kind, paint_text + 1);
    return rt_format("%s-%s-%d%s-%gx%gx%g.glb", kind, paint_text + 1, choice->jet_form,
                     choice->is_burnt ? "-burnt" : "", choice->size.x, choice->size.y,
                     choice->size.z);
}

void appearance_set_stand_in(TakeBuilder *builder, int entity, StandInChoice choice) {
    char paint_text[COLOR_TEXT_SIZE];
    rt_color_format(choice.paint, paint_text);
    char *asset_name = stand_in_asset_name(&choice, paint_text);
    if (rt_name_map_find(&builder->items_by_name[KIND_ASSET], asset_name) < 0) {
        Model model = {0};
        stand_in_build(&model, choice);
        take_builder_add_model(builder, asset_name, &model);
        model_free(&model);
    }
    Bytes *props = take_builder_props(builder, entity);
    rt_properties_put_text(props, "model", asset_name);
    rt_properties_put_text(props, "stand_in", rt_stand_in_names[choice.kind]);
    rt_properties_put_text(props, "paint", paint_text);
    free(asset_name);
}

void appearance_set_painted_stand_in(TakeBuilder *builder, int entity, const char *stand_in_name,
                                     size_t palette_index) {
    const int stand_in = rt_choices_find(rt_stand_in_names, stand_in_name);
    assert(stand_in != NO_CHOICE);
    Vec3 paint = rt_color_from_palette(palette_index);
    rt_color_parse(rt_properties_get_text(take_builder_props(builder, entity), "paint"), &paint);
    appearance_set_stand_in(builder, entity,
                            (StandInChoice){.kind = (StandIn)stand_in, .paint = paint});
}

void appearance_set_effect(TakeBuilder *builder, int entity, EffectAppearance effect) {
    char color_text[COLOR_TEXT_SIZE];
    rt_color_format(effect.color, color_text);
    Bytes *props = take_builder_props(builder, entity);
    rt_properties_put_text(props, "effect.kind", rt_effect_names[effect.kind]);
    rt_properties_put_text(props, "effect.color", color_text);
    rt_properties_put_number(props, "effect.size", effect.size);
    rt_properties_put_number(props, "effect.seconds", effect.seconds);
}

// ---- A user's models and level

bool appearance_is_changed_by(const ImportMapping *mapping) {
    return json_object_size(mapping->models) || mapping->level || mapping->ground;
}

typedef struct {
    TakeBuilder *builder;
    NameMap assets_by_path; // so that each file is loaded once
    Report *report;
} ModelLoader;

// Stores a glTF file as an asset, and names that asset in the item's property `key`.
static bool assign_model_file(ModelLoader *loader, int item, const char *key, const char *path) {
    TakeBuilder *builder = loader->builder;
    int asset = rt_name_map_find(&loader->assets_by_path, path);
    if (asset < 0) {
        asset = take_builder_add_unique(builder, KIND_ASSET, os_path_base_name(path));
        rt_name_map_set(&loader->assets_by_path, path, asset);
        Model model = {0};
        const bool is_loaded = gltf_pack_and_read_metadata(
            path, NULL, &builder->items.items[asset].content, &model, loader->report);
        model_free(&model);
        if (!is_loaded)
            return false;
    }
    rt_properties_put_text(take_builder_props(builder, item), key,
                           take_builder_item_name(builder, asset));
    return true;
}

// `model` is a stand-in's name or a file's path.
static bool assign_model(ModelLoader *loader, int entity, const char *model, size_t palette_index) {
    if (rt_choices_find(rt_stand_in_names, model) != NO_CHOICE) {
        appearance_set_painted_stand_in(loader->builder, entity, model, palette_index);
        return true;
    }
    if (mapping_model_is_file(model))
        return assign_model_file(loader, entity, "model", model);
    // An importer that has found a model of this name in its game says so by the entity's type.
    const char *type = rt_properties_get_text(take_builder_props(loader->builder, entity), "type");
    if (type && strcmp(type, model) == 0)
        return true;
    return rt_fail(loader->report, "\"%s\" is no path, no model of the game's, nor one of %s",
                   model, rt_choices_join(rt_stand_in_names).text);
}

// Whether a wildcard may select the entity. It may not select one that is attached to another
// entity or to a joint, nor an effect that has no model.
static bool accepts_patterns(const Bytes *props) {
    const bool is_attached =
        rt_properties_get_text(props, "parent") || rt_properties_get_text(props, "joint");
    const bool is_bare_effect =
        rt_properties_get_text(props, "effect.kind") && !rt_properties_get_text(props, "model");
    return !is_attached && !is_bare_effect;
}

// How specifically a key of `import.models` selects an entity, or 0 if it does not. A name beats a
// type, which beats a stand-in. Any of those beats a pattern, and a longer pattern a shorter one.
static size_t selector_specificity(const char *selector, const BuilderItem *entity,
                                   NameSuggestions *suggestions) {
    const char *names[] = {entity->name, rt_properties_get_text(&entity->props, "type"),
                           rt_properties_get_text(&entity->props, "stand_in")};
    const bool may_match_pattern = accepts_patterns(&entity->props);
    size_t specificity = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!names[i])
            continue;
        if (strcmp(selector, names[i]) == 0)
            return SIZE_MAX - i;
        if (may_match_pattern && wildcard_matches(selector, names[i]))
            specificity = strlen(selector);
        rt_suggestions_offer(suggestions, names[i]);
    }
    return specificity;
}

// The model with the most specific selector for one entity.
typedef struct {
    size_t specificity;
    const char *model; // or NULL
} ModelMatch;

// `matches` has one element for each of the builder's items.
static void match_selector(const ModelLoader *loader, const char *selector, const char *model,
                           ModelMatch *matches) {
    NameSuggestions suggestions = {.query = selector};
    bool is_used = false;
    for (size_t i = 0; i < loader->builder->items.count; i++) {
        const BuilderItem *item = &loader->builder->items.items[i];
        if (item->kind != KIND_ENTITY)
            continue;
        const size_t specificity = selector_specificity(selector, item, &suggestions);
        is_used |= specificity > 0;
        if (specificity > matches[i].specificity)
            matches[i] = (ModelMatch){.specificity = specificity, .model = model};
    }
    if (is_used)
        return;
    if (suggestions.best)
        rt_warn(loader->report,
                "import.models: nothing is named \"%s\", or of that type; the nearest is \"%s\"",
                selector, suggestions.best);
    else
        rt_warn(loader->report, "import.models: nothing is named \"%s\", or of that type",
                selector);
}

static bool assign_models(ModelLoader *loader, json_t *models) {
    const size_t item_count = loader->builder->items.count; // before any asset is added
    ModelMatch *matches = rt_alloc(item_count, sizeof *matches);
    const char *selector;
    json_t *model;
    json_object_foreach (models, selector, model)
        match_selector(loader, selector, json_string_value(model), matches);
    bool is_valid = true;
    size_t assigned_count = 0;
    for (size_t i = 0; is_valid && i < item_count; i++) {
        if (!matches[i].model)
            continue;
        is_valid = assign_model(loader, (int)i, matches[i].model, assigned_count);
        assigned_count++;
    }
    free(matches);
    return is_valid || rt_fail_in(loader->report, "import.models");
}

static bool assign_level(ModelLoader *loader, const char *path) {
    return !path || assign_model_file(loader, HEADER_ITEM, "level", path) ||
           rt_fail_in(loader->report, "import.level");
}

bool appearance_apply_mapping(TakeBuilder *builder, const ImportMapping *mapping, Report *report) {
    ModelLoader loader = {.builder = builder, .report = report};
    const bool is_valid =
        assign_models(&loader, mapping->models) && assign_level(&loader, mapping->level);
    if (mapping->ground) {
        Bytes *header = take_builder_props(builder, HEADER_ITEM);
        // The mapping stores a GroundType plus one, so that 0 can mean that none was chosen.
        rt_properties_put_choice(header, "ground", rt_ground_names, mapping->ground - 1);
        rt_properties_put_boolean(header, "stage", true);
    }
    rt_name_map_free(&loader.assets_by_path);
    return is_valid;
}
