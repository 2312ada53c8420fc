// Describes the table of settings in JSON: each setting's default, and a JSON Schema for shots.
#include <assert.h>
#include <string.h>

#include "base/color.h"
#include "base/memory.h"
#include "shot/settings_reference.h"
#include "shot/shot.h"

// In the schemas of this file, each ' stands for ".
#define NUMBERS_SCHEMA(count)                                                                      \
    "{'type':'array','items':{'type':'number'},'minItems':" #count ",'maxItems':" #count "}"
#define TEXT_SCHEMA "{'type':'string','minLength':1}"
#define COLOR_PATTERN "#[0-9a-fA-F]{6}"

// A list has no entry, since its items' table describes it. Nor have types that only logs use.
static const char *const type_schemas[SETTING_TYPE_COUNT] = {
    [SETTING_NUMBER] = "{'type':'number'}",
    [SETTING_INTEGER] = "{'type':'integer'}",
    [SETTING_BOOLEAN] = "{'type':'boolean'}",
    [SETTING_TEXT] = TEXT_SCHEMA,
    [SETTING_CHOICE] = "{'enum':[]}",
    [SETTING_VECTOR] = NUMBERS_SCHEMA(3),
    [SETTING_EXTENTS] = "{'oneOf':[{'type':'number'}," NUMBERS_SCHEMA(3) "]}",
    [SETTING_ROTATION] = NUMBERS_SCHEMA(4),
    [SETTING_COLOR] = "{'type':'string','pattern':'^" COLOR_PATTERN "$'}",
    [SETTING_IMAGE_SIZE] = "{'type':'string','pattern':'^[0-9]+[xX][0-9]+$'}",
    [SETTING_FRAME_RATE] = "{'type':['number','string'],'pattern':'^[0-9.]+(/[0-9]+)?$'}",
    [SETTING_WORLD_TIME] = "{'type':['number','string'],'minLength':1}",
    [SETTING_SCREEN_POINT] = NUMBERS_SCHEMA(2),
    [SETTING_ENTITY_OR_POINT] = "{'anyOf':[" TEXT_SCHEMA "," NUMBERS_SCHEMA(3) "]}",
    [SETTING_ENTITY_OR_NULL] = "{'type':['string','null'],'minLength':1}",
    [SETTING_FOCUS_TARGET] =
        "{'anyOf':[" TEXT_SCHEMA "," NUMBERS_SCHEMA(3) ",{'type':'number','exclusiveMinimum':0}]}",
    [SETTING_FILE] = "{'type':['string','null'],'minLength':1}",
    [SETTING_NAMES] = "{'type':['string','array'],'items':" TEXT_SCHEMA "}",
    [SETTING_NAMES_OR_BOOLEAN] = "{'type':['boolean','string','array'],'items':" TEXT_SCHEMA "}",
    [SETTING_TIMES] = "{'type':'array','items':{'type':'number'},'minItems':2}",
    [SETTING_COLORS] = "{'type':['string','array','null'],'pattern':'^(each|" COLOR_PATTERN ")$',"
                       "'items':{'type':'string','pattern':'^" COLOR_PATTERN "$'}}",
    [SETTING_TABLE_COLUMN] = "{'type':['string','integer'],'minimum':1}",
    [SETTING_MODEL_MAP] = "{'type':'object','additionalProperties':" TEXT_SCHEMA "}",
    [SETTING_CLIPS] = "{'type':'array','items':{'$ref':'#/definitions/clip'}}",
    [SETTING_VERSION] = "{'const':1}",
};

static json_t *parse_single_quoted(const char *single_quoted) {
    char *text = rt_copy_text(single_quoted);
    for (char *character = text; *character; character++) {
        if (*character == '\'')
            *character = '"';
    }
    json_t *json = json_loads(text, 0, NULL);
    assert(json);
    free(text);
    return json;
}

// A whole number becomes an integer, so that it is written without a point.
static json_t *number_json(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *declared_default_json(const Setting *setting) {
    const double *value = setting->default_value;
    switch (setting->type) {
    case SETTING_BOOLEAN:
        return json_boolean(value[0] != 0);
    case SETTING_CHOICE:
        return json_string(setting->choices[(int)value[0]]);
    case SETTING_COLOR: {
        char text[sizeof "#rrggbb"];
        rt_color_format(vec_load(value), text);
        return json_string(text);
    }
    case SETTING_VECTOR:
    case SETTING_EXTENTS:
        return rt_json_number_array(value, 3);
    default:
        return rt_setting_allows(setting, value) ? number_json(value[0]) : NULL;
    }
}

json_t *setting_default_json(const Setting *setting) {
    if (setting->has_default)
        return declared_default_json(setting);
    // The preset's top-level keys, such as its description, are about the preset itself.
    if (!strchr(setting->key, '.'))
        return NULL;
    json_t *preset = json_loads(rt_embedded_find(preset_files, BASE_PRESET_NAME), 0, NULL);
    json_t *value = json_incref(rt_json_get_path(preset, setting->key));
    json_decref(preset);
    return value;
}

// The schema of an object that allows only its listed properties, of which it has none yet.
static json_t *new_object_schema(void) {
    return parse_single_quoted("{'type':'object','additionalProperties':false,'properties':{}}");
}

static json_t *properties_of(json_t *object_schema) {
    return json_object_get(object_schema, "properties");
}

static json_t *table_schema(const Setting *table);

// One item may stand for the whole list, and these keywords suit both forms.
static json_t *list_schema(const Setting *list) {
    json_t *schema = table_schema(list->item_settings);
    json_object_set_new(schema, "items", json_deep_copy(schema));
    json_object_set_new(schema, "type", json_pack("[ss]", "array", "object"));
    return schema;
}

static json_t *value_schema(const Setting *setting) {
    json_t *schema = parse_single_quoted(type_schemas[setting->type]);
    if (setting->min < setting->max && !json_object_get(schema, "anyOf")) {
        json_t *items = json_object_get(schema, "items");
        json_t *number_schema = items ? items : schema;
        json_object_set_new(number_schema, "minimum", number_json(setting->min));
        json_object_set_new(number_schema, "maximum", number_json(setting->max));
    }
    for (const char *const *name = setting->choices; name && *name; name++)
        json_array_append_new(json_object_get(schema, "enum"), json_string(*name));
    return schema;
}

static json_t *setting_schema(const Setting *setting) {
    json_t *schema = setting->type == SETTING_LIST ? list_schema(setting) : value_schema(setting);
    if (setting->help)
        json_object_set_new(schema, "description", json_string(setting->help));
    json_t *default_json = setting_default_json(setting);
    if (default_json)
        json_object_set_new(schema, "default", default_json);
    return schema;
}

static json_t *table_schema(const Setting *table) {
    json_t *root = new_object_schema();
    for (const Setting *setting = table; setting->key; setting++) {
        json_t *properties = properties_of(root);
        const char *key = setting->key;
        while (strchr(key, '.')) {
            size_t length = strcspn(key, ".");
            if (!json_object_getn(properties, key, length))
                json_object_setn_new(properties, key, length, new_object_schema());
            properties = properties_of(json_object_getn(properties, key, length));
            key += length + 1;
        }
        json_object_set_new(properties, key, setting_schema(setting));
    }
    return root;
}

// A clip has the top level's keys, less those that are for the whole film.
static json_t *clip_schema(void) {
    json_t *schema = new_object_schema();
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (setting->flags & SETTING_FLAG_WHOLE_FILM)
            continue;
        const size_t length = strcspn(setting->key, ".");
        json_t *pointer = json_sprintf("#/properties/%.*s", (int)length, setting->key);
        json_object_setn_new(properties_of(schema), setting->key, length,
                             json_pack("{so}", "$ref", pointer));
    }
    return schema;
}

json_t *settings_json_schema(void) {
    json_t *schema = parse_single_quoted(
        "{'$schema':'http://json-schema.org/draft-07/schema#','title':'Retake shot'}");
    json_object_update_new(schema, table_schema(shot_settings));
    json_object_set_new(schema, "definitions", json_pack("{so}", "clip", clip_schema()));
    return schema;
}
