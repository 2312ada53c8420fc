// A control for any key in the table of settings, chosen by the kind of value that it takes.
#include <string.h>

#include "base/color.h"
#include "base/word_list.h"
#include "editor/edit/edits.h"
#include "editor/panels/panels.h"
#include "shot/settings_reference.h"

enum { MOST_NAMES = 300 };
static const double LABEL_WIDTH = 126, RESET_WIDTH = 22;

// A key of the shot, or of an item in one of its lists.
typedef struct {
    Editor *editor;
    const Clip *clip;
    const Setting *field, *list;
    size_t item;
    json_t *value; // that holds, or NULL
    bool is_own;   // and not inherited, nor a default
} Slot;

static bool try_value(Slot *slot, json_t *value) {
    Document *document = slot->editor->document;
    if (slot->list)
        return edit_set_item(document, slot->clip, slot->list->key, &slot->item, slot->field->key,
                             value);
    int type = strcmp(slot->field->key, "camera.type") == 0
                   ? rt_word_list_find(CAMERA_TYPE_NAMES, json_string_value(value))
                   : -1;
    if (type < 0)
        return edit_set(document, slot->clip, slot->field->key, value);
    json_decref(value);
    return edit_camera_type(document, slot->clip, (CameraType)type, editor_view(slot->editor));
}

static void set_value(Slot *slot, json_t *value) {
    editor_did(slot->editor, try_value(slot, value));
}

// As with --set, it is JSON if that suits the key, and otherwise plain text. Where the key is text,
// only a string with a line break in it needs JSON.
static void set_typed(Slot *slot, const char *text) {
    SettingType read = slot->field->type;
    json_t *parsed = rt_json_parse_user_input(text);
    bool is_json = read == SETTING_TEXT
                       ? json_is_string(parsed) && strchr(json_string_value(parsed), '\n')
                       : parsed && (setting_accepts_json(slot->field, parsed) ||
                                    json_is_array(parsed) || read == SETTING_NUMBER);
    if (*text && !is_json) {
        json_decref(parsed);
        parsed = json_string(text);
    }
    set_value(slot, parsed);
}

static void text_control(Slot *slot) {
    char text[4096] = "";
    const char *plain = json_string_value(slot->value);
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    if (stream && plain && !strchr(plain, '\n'))
        fputs(plain, stream);
    else if (stream && slot->value)
        rt_json_write(stream, slot->value);
    if (stream)
        fclose(stream);
    if (strlen(text) + 2 >= sizeof text)
        ui_text(INK_DIM, "Too long to edit here");
    else if (ui_text_field(text, sizeof text,
                           slot->field->type == SETTING_TEXT && slot->list ? "" : "auto"))
        set_typed(slot, text);
}

static bool names_entities(const Setting *field) {
    const char *dot = strrchr(field->key, '.');
    return rt_word_list_find(
               "subject|target|look_at|focus|entity|entities|relative_to|group|secondary|tags",
               dot ? dot + 1 : field->key) >= 0;
}

static void offers_control(Slot *slot) {
    const Scene *scene = (slot->clip ? slot->clip : editor_clip(slot->editor))->replay->scene;
    SettingType read = slot->field->type;
    if (!ui_combo_begin(NULL))
        return;
    for (int is_on = 0; read == SETTING_NAMES_OR_BOOLEAN && is_on < 2; is_on++) {
        if (ui_choice(is_on ? "true" : "false", json_equal(slot->value, json_boolean(is_on))))
            set_value(slot, json_boolean(is_on));
    }
    if (read == SETTING_ENTITY_OR_NULL && ui_choice("null", json_is_null(slot->value)))
        set_value(slot, json_null());
    size_t listed = 0;
    EACH (body, scene->bodies) {
        bool is_listed = body->track >= 0 && (body->parent == LEVEL_BODY || body->is_model_node) &&
                         names_entities(slot->field);
        if (is_listed && listed++ < MOST_NAMES && ui_choice(body->name, false))
            set_value(slot, json_string(body->name));
    }
    ui_combo_end();
}

static void choice_control(Slot *slot) {
    const char *present = json_string_value(slot->value);
    if (!ui_combo_begin(present ? present : "auto"))
        return;
    for (int place = 0; place < rt_choices_count(slot->field->choices); place++) {
        const char *name = slot->field->choices[place];
        bool is_on = present && strcmp(name, present) == 0;
        if (ui_choice(name, is_on) && !is_on)
            set_value(slot, json_string(name));
    }
    ui_combo_end();
}

static void color_control(Slot *slot, Vec3 linear) {
    float srgb[3] = {(float)rt_srgb_from_linear(linear.x), (float)rt_srgb_from_linear(linear.y),
                     (float)rt_srgb_from_linear(linear.z)};
    if (!ui_color(srgb))
        return;
    char text[8];
    rt_color_format((Vec3){rt_linear_from_srgb(srgb[0]), rt_linear_from_srgb(srgb[1]),
                           rt_linear_from_srgb(srgb[2])},
                    text);
    set_value(slot, json_string(text));
}

// A point of dragging moves a number by a share of its range or, if that is vast, of itself.
static void numbers_control(Slot *slot, double *values, size_t count) {
    const Setting *field = slot->field;
    bool is_whole = field->type == SETTING_INTEGER;
    double range = field->max - field->min;
    double step = is_whole               ? 0.2
                  : count == 3           ? 0.02
                  : range <= 2           ? range / 300
                  : field->min == -36000 ? 1
                                         : fmax(fabs(*values), 0.5) / 100;
    if (ui_numbers(values, (int)count, step, field->min, field->max,
                   is_whole             ? "%.0f"
                   : count > 1          ? "%.4g"
                   : fabs(*values) < 10 ? "%.4g"
                                        : "%.6g"))
        set_value(slot, count > 1 ? rt_json_number_array(values, count) : json_real(*values));
}

static void control(Slot *slot) {
    SettingType read = slot->field->type;
    bool has_offers = names_entities(slot->field) || read == SETTING_NAMES_OR_BOOLEAN;
    double values[3] = {json_number_value(slot->value)};
    size_t count = read == SETTING_VECTOR ? 3 : read == SETTING_SCREEN_POINT ? 2 : 0;
    Vec3 color;
    ui_next_width(-RESET_WIDTH - 4 - (has_offers ? 29 : 0));
    if (read == SETTING_BOOLEAN) {
        if (ui_check("", json_is_true(slot->value)))
            set_value(slot, json_boolean(!json_is_true(slot->value)));
    } else if (read == SETTING_CHOICE) {
        choice_control(slot);
    } else if (read == SETTING_COLOR && rt_color_parse(json_string_value(slot->value), &color)) {
        color_control(slot, color);
    } else if (json_is_number(slot->value) && (read == SETTING_NUMBER || read == SETTING_INTEGER)) {
        numbers_control(slot, values, 1);
    } else if (count && rt_json_get_numbers(slot->value, values, count)) {
        numbers_control(slot, values, count);
    } else {
        text_control(slot);
    }
    if (has_offers) {
        ui_same_line();
        offers_control(slot);
    }
}

// The help is Markdown.
void help_tip(const char *list, const Setting *field) {
    char text[640];
    size_t length =
        (size_t)snprintf(text, 128, "%s%s%s\n", list ? list : "", list ? "[]." : "", field->key);
    for (const char *help = field->help; help && *help && length + 1 < sizeof text; help++) {
        if (help[0] == ']' && help[1] == '(')
            help = strchr(help, ')');
        else if (*help != '`' && !(*help == '[' && strstr(help, "](")))
            text[length++] = *help;
    }
    text[length] = '\0';
    ui_tip(text);
}

static void label_draw(const char *list, const Setting *field, const char *label, bool is_own) {
    char words[64];
    snprintf(words, sizeof words, "%s", label);
    for (char *letter = words; *letter; letter++)
        *letter = *letter == '_' || *letter == '.' ? ' ' : *letter;
    ui_text(is_own ? INK_ACCENT : INK_TEXT, words);
    help_tip(list, field);
    ui_same_line_at(fmax(LABEL_WIDTH, ui_text_size(words).x + 24));
}

bool reset_button(const char *tip) {
    ui_same_line_at(-RESET_WIDTH);
    bool pressed = ui_button("\u00d7", RESET_WIDTH, false);
    ui_tip(tip);
    return pressed;
}

static void slot_draw(Slot *slot, const char *label) {
    json_t *initial = slot->value                               ? NULL
                      : slot->list && !slot->field->has_default ? NULL
                                                                : setting_default_json(slot->field);
    slot->value = slot->value ? slot->value : initial;
    ui_push(slot->field->key);
    label_draw(slot->list ? slot->list->key : NULL, slot->field, label, slot->is_own);
    control(slot);
    if (slot->is_own && reset_button("Leave it out"))
        set_value(slot, NULL);
    ui_pop();
    json_decref(initial);
}

size_t item_draw(Editor *editor, const Clip *clip, const Setting *list, const json_t *merged,
                 size_t item) {
    json_t *items = rt_json_get_path(merged, list->key),
           *object = json_is_array(items) ? json_array_get(items, item) : items;
    for (const Setting *field = list->item_settings; field->key; field++) {
        json_t *value = json_object_get(object, field->key);
        Slot slot = {editor, clip, field, list, item, value, value != NULL};
        slot_draw(&slot, field->key);
        item = slot.item;
    }
    return item;
}

static void add_item(Editor *editor, const Clip *clip, const Setting *list) {
    Standpoint here = {editor_clip(editor), editor_seconds(editor), editor_entity(editor),
                       editor_framing(editor).focus};
    if (strcmp(list->key, "camera.keys") == 0)
        action_run(action_named("Camera key"), editor);
    else
        editor_did(editor, edit_add_item(editor->document, clip, list->key, here));
}

static void list_draw(Slot *slot, const json_t *merged, const char *label) {
    size_t count = setting_list_count((SettingList){slot->value});
    ui_push(slot->field->key);
    label_draw(NULL, slot->field, label, slot->is_own);
    ui_disable(!slot->clip && strcmp(slot->field->key, "camera.keys") == 0);
    if (ui_button("Add", 0, false))
        add_item(slot->editor, slot->clip, slot->field);
    ui_enable();
    if (slot->is_own && reset_button("Leave the list out"))
        set_value(slot, NULL);
    for (size_t item = 0; item < count; item++) {
        char title[48];
        snprintf(title, sizeof title, "%zu of %zu", item + 1, count);
        ui_push_number(item);
        ui_rule();
        ui_text(INK_DIM, title);
        ui_same_line_at(LABEL_WIDTH);
        if (ui_button("Delete", 0, false))
            editor_did(slot->editor, edit_delete_item(slot->editor->document, slot->clip,
                                                      slot->field->key, item));
        item_draw(slot->editor, slot->clip, slot->field, merged, item);
        ui_pop();
    }
    if (count)
        ui_rule();
    ui_pop();
}

void field_draw(Editor *editor, const Clip *clip, const Setting *field, const json_t *merged,
                const char *label) {
    const json_t *scope = clip && clip->source_json && !(field->flags & SETTING_FLAG_WHOLE_FILM)
                              ? clip->source_json
                              : document_json(editor->document);
    Slot slot = {editor, clip, field, .value = rt_json_get_path(merged, field->key),
                 .is_own = rt_json_get_path(scope, field->key)};
    if (field->item_settings)
        list_draw(&slot, merged, label);
    else
        slot_draw(&slot, label);
}
