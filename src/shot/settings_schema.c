#include <string.h>

#include "base/memory.h"
#include "shot/settings_reference.h"

#define NUMBERS(count)                                                                             \
    "{'type':'array','items':{'type':'number'},'minItems':" #count ",'maxItems':" #count "}"
#define COLOR "#[0-9a-fA-F]{6}"
#define TEXT "{'type':'string','minLength':1}"

// Each ' stands for ".
static const struct {
    FieldReader *read;
    const char *schema;
} KINDS[] = {
    {SETTING_NUMBER, "{'type':'number'}"},
    {SETTING_INTEGER, "{'type':'integer'}"},
    {SETTING_BOOLEAN, "{'type':'boolean'}"},
    {SETTING_TEXT, TEXT},
    {SETTING_CHOICE, "{'enum':[]}"},
    {SETTING_VECTOR, NUMBERS(3)},
    {SETTING_ROTATION, NUMBERS(4)},
    {SETTING_LIST, "{}"},
    {SETTING_SCREEN_POINT, NUMBERS(2)},
    {SETTING_IMAGE_SIZE, "{'type':'string','pattern':'^[0-9]+[xX][0-9]+$'}"},
    {SETTING_FRAME_RATE, "{'type':['number','string'],'pattern':'^[0-9.]+(/[0-9]+)?$'}"},
    {SETTING_ENTITY_OR_POINT, "{'anyOf':[" TEXT "," NUMBERS(3) "]}"},
    {SETTING_WORLD_TIME, "{'type':['number','string'],'minLength':1}"},
    {SETTING_ENTITY_OR_NULL, "{'type':['string','null'],'minLength':1}"},
    {SETTING_NAMES, "{'type':['string','array'],'items':" TEXT "}"},
    {SETTING_CLIPS, "{'type':'array','items':{'$ref':'#/definitions/clip'}}"},
    {SETTING_COLOR, "{'type':'string','pattern':'^" COLOR "$'}"},
    {SETTING_COLORS, "{'type':['string','array','null'],'pattern':'^(each|" COLOR ")$',"
                     "'items':{'type':'string','pattern':'^" COLOR "$'}}"},
    {SETTING_FOCUS_TARGET,
     "{'anyOf':[" TEXT "," NUMBERS(3) ",{'type':'number','exclusiveMinimum':0}]}"},
    {SETTING_FILE, "{'type':['string','null'],'minLength':1}"},
    {SETTING_NAMES_OR_BOOLEAN, "{'type':['boolean','string','array'],'items':" TEXT "}"},
    {SETTING_TABLE_COLUMN, "{'type':['string','integer'],'minimum':1}"},
    {SETTING_MODEL_MAP, "{'type':'object','additionalProperties':" TEXT "}"},
    {SETTING_VERSION, "{'const':1}"},
};

static json_t *parse(const char *quoted) {
    char *text = rt_copy_text(quoted);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    json_t *json = json_loads(text, 0, NULL);
    free(text);
    return json;
}

static json_t *number(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *closed_object(void) {
    return parse("{'type':'object','additionalProperties':false,'properties':{}}");
}

static json_t *properties(json_t *object) {
    return json_object_get(object, "properties");
}

static json_t *schema_of_table(const Setting *fields);

static json_t *schema_of_field(const Setting *field) {
    size_t kind = 0;
    while (KINDS[kind].read != field->type)
        kind++;
    json_t *schema = parse(KINDS[kind].schema);
    if (field->min < field->max && field->type != SETTING_ENTITY_OR_POINT &&
        field->type != SETTING_FOCUS_TARGET) {
        json_t *limited =
            json_object_get(schema, "items") ? json_object_get(schema, "items") : schema;
        json_object_set_new(limited, "minimum", number(field->min));
        json_object_set_new(limited, "maximum", number(field->max));
    }
    for (const char *choice = field->choices; choice && *choice;) {
        size_t length = strcspn(choice, "|");
        json_array_append_new(json_object_get(schema, "enum"), json_stringn(choice, length));
        choice += length + (choice[length] != '\0');
    }
    if (field->item_settings) { // one item may stand for the list, and these keywords suit both
        json_decref(schema);
        schema = schema_of_table(field->item_settings);
        json_object_set_new(schema, "items", json_deep_copy(schema));
        json_object_set_new(schema, "type", json_pack("[ss]", "array", "object"));
    }
    if (field->help)
        json_object_set_new(schema, "description", json_string(field->help));
    json_object_set_new(schema, "default", setting_default_json(field));
    return schema;
}

static json_t *schema_of_table(const Setting *fields) {
    json_t *root = closed_object();
    for (const Setting *field = fields; field->key; field++) {
        json_t *owner = properties(root);
        const char *key = field->key;
        for (size_t length; key[length = strcspn(key, ".")]; key += length + 1) {
            if (!json_object_getn(owner, key, length))
                json_object_setn_new(owner, key, length, closed_object());
            owner = properties(json_object_getn(owner, key, length));
        }
        json_object_set_new(owner, key, schema_of_field(field));
    }
    return root;
}

json_t *settings_json_schema(void) {
    json_t *schema =
        parse("{'$schema':'http://json-schema.org/draft-07/schema#','title':'Retake shot'}");
    json_object_update_new(schema, schema_of_table(shot_settings));
    json_t *clip = closed_object();
    for (const Setting *field = shot_settings; field->key; field++) {
        int length = (int)strcspn(field->key, ".");
        if (!(field->flags & SETTING_FLAG_WHOLE_FILM))
            json_object_setn_new(
                properties(clip), field->key, (size_t)length,
                json_pack("{so}", "$ref", json_sprintf("#/properties/%.*s", length, field->key)));
    }
    json_object_set_new(schema, "definitions", json_pack("{so}", "clip", clip));
    return schema;
}
