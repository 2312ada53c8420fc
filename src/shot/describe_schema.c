#include <string.h>

#include "base/memory.h"
#include "shot/describe.h"

#define NUMBERS(count)                                                                             \
    "{'type':'array','items':{'type':'number'},'minItems':" #count ",'maxItems':" #count "}"
#define COLOR "#[0-9a-fA-F]{6}"
#define TEXT "{'type':'string','minLength':1}"

// Each ' stands for ".
static const struct {
    FieldReader *read;
    const char *schema;
} KINDS[] = {
    {rt_read_number, "{'type':'number'}"},
    {rt_read_integer, "{'type':'integer'}"},
    {rt_read_flag, "{'type':'boolean'}"},
    {rt_read_text, TEXT},
    {rt_read_choice, "{'enum':[]}"},
    {rt_read_vector, NUMBERS(3)},
    {rt_read_rotation, NUMBERS(4)},
    {rt_read_list, "{}"},
    {read_screen, NUMBERS(2)},
    {read_size, "{'type':'string','pattern':'^[0-9]+[xX][0-9]+$'}"},
    {read_rate, "{'type':['number','string'],'pattern':'^[0-9.]+(/[0-9]+)?$'}"},
    {read_aim, "{'anyOf':[" TEXT "," NUMBERS(3) "]}"},
    {read_when, "{'type':['number','string'],'minLength':1}"},
    {read_target, "{'type':['string','null'],'minLength':1}"},
    {read_names, "{'type':['string','array'],'items':" TEXT "}"},
    {read_clips, "{'type':'array','items':{'$ref':'#/definitions/clip'}}"},
    {rt_read_color, "{'type':'string','pattern':'^" COLOR "$'}"},
    {read_colors, "{'type':['string','array','null'],'pattern':'^(each|" COLOR ")$',"
                  "'items':{'type':'string','pattern':'^" COLOR "$'}}"},
    {read_focal, "{'anyOf':[" TEXT "," NUMBERS(3) ",{'type':'number','exclusiveMinimum':0}]}"},
    {read_file, "{'type':['string','null'],'minLength':1}"},
    {read_some, "{'type':['boolean','string','array'],'items':" TEXT "}"},
    {read_column, "{'type':['string','integer'],'minimum':1}"},
    {read_models, "{'type':'object','additionalProperties':" TEXT "}"},
    {read_version, "{'const':1}"},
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

static json_t *schema_of_table(const Field *fields);

static json_t *schema_of_field(const Field *field) {
    size_t kind = 0;
    while (KINDS[kind].read != field->read)
        kind++;
    json_t *schema = parse(KINDS[kind].schema);
    if (field->low < field->high && field->read != read_aim && field->read != read_focal) {
        json_t *limited =
            json_object_get(schema, "items") ? json_object_get(schema, "items") : schema;
        json_object_set_new(limited, "minimum", number(field->low));
        json_object_set_new(limited, "maximum", number(field->high));
    }
    for (const char *choice = field->choices; choice && *choice;) {
        size_t length = strcspn(choice, "|");
        json_array_append_new(json_object_get(schema, "enum"), json_stringn(choice, length));
        choice += length + (choice[length] != '\0');
    }
    if (field->items) { // one item may stand for the list, and these keywords suit both
        json_decref(schema);
        schema = schema_of_table(field->items);
        json_object_set_new(schema, "items", json_deep_copy(schema));
        json_object_set_new(schema, "type", json_pack("[ss]", "array", "object"));
    }
    if (field->help)
        json_object_set_new(schema, "description", json_string(field->help));
    json_object_set_new(schema, "default", describe_default(field));
    return schema;
}

static json_t *schema_of_table(const Field *fields) {
    json_t *root = closed_object();
    for (const Field *field = fields; field->path; field++) {
        json_t *owner = properties(root);
        const char *key = field->path;
        for (size_t length; key[length = strcspn(key, ".")]; key += length + 1) {
            if (!json_object_getn(owner, key, length))
                json_object_setn_new(owner, key, length, closed_object());
            owner = properties(json_object_getn(owner, key, length));
        }
        json_object_set_new(owner, key, schema_of_field(field));
    }
    return root;
}

json_t *describe_as_schema(void) {
    json_t *schema =
        parse("{'$schema':'http://json-schema.org/draft-07/schema#','title':'Retake shot'}");
    json_object_update_new(schema, schema_of_table(settings_table));
    json_t *clip = closed_object();
    for (const Field *field = settings_table; field->path; field++) {
        int length = (int)strcspn(field->path, ".");
        if (!(field->tags & TAG_WHOLE_FILM))
            json_object_setn_new(
                properties(clip), field->path, (size_t)length,
                json_pack("{so}", "$ref", json_sprintf("#/properties/%.*s", length, field->path)));
    }
    json_object_set_new(schema, "definitions", json_pack("{so}", "clip", clip));
    return schema;
}
