// Checks and reads an effect's JSON, by the table of an entity's properties.
#include "model/effect_keys.h"

#include "io/settings_json.h"

bool effect_check_keys(json_t *effect, Report *report) {
    static const char *const keys_of_every_kind[] = {"kind", "color", "size", "seconds", NULL};
    if (!effect)
        return true;
    const char *kind_name = json_string_value(json_object_get(effect, "kind"));
    if (!kind_name)
        return rt_fail(report, "an effect needs its \"kind\"");
    const int kind = rt_choices_find(rt_effect_names, kind_name);
    if (kind == EFFECT_BEAM && !json_object_get(effect, "to"))
        return rt_fail(report, "a beam needs \"to\", the entity at its other end");
    const char *key;
    const json_t *value;
    json_object_foreach (effect, key, value) {
        if (kind != EFFECT_PARTICLES && kind != EFFECT_BEAM &&
            rt_choices_find(keys_of_every_kind, key) == NO_CHOICE)
            return rt_fail(report, "effect.%s is for the kinds particles and beam, not for %s", key,
                           kind_name);
    }
    return true;
}

bool effect_read_json(json_t *effect, EffectProperties *properties, Report *report) {
    EntityProperties entity = {0};
    rt_settings_store_defaults(rt_entity_settings, &entity);
    json_t *declaration = json_pack("{sO}", "effect", effect);
    const bool ok = settings_read_json(rt_entity_settings, declaration, &entity, report) &&
                    effect_check_keys(effect, report);
    json_decref(declaration);
    *properties = entity.effect;
    return ok;
}
