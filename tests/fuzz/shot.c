// Fuzzes shots: lays each over a small replay, and asks for a few frames' cameras.
#include <string.h>

#include "mutate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Report report = {0};
    Shot *shot = shot_create();
    ReplayCache reels = {.report = &report};
    if (shot_load(shot, fuzz_write("input.json", (ByteCursor){data, size}), &report)) {
        replay_cache_adopt_mapping(&reels, shot_import_mapping(shot));
        EACH (replay, shot->replay_paths)
            PUSH(reels.default_paths, rt_copy_text(*replay));
        fuzz_film(shot, &reels);
    }
    replay_cache_free(&reels);
    shot_destroy(shot);
    return 0;
}

static const Setting *any_field(const Setting *fields, unsigned *seed) {
    size_t count = 1;
    while (fields[count].key)
        count++;
    return &fields[fuzz_below(seed, count)];
}

static json_t *any_choice(const char *choices, unsigned *seed) {
    const char *choice = choices + fuzz_below(seed, strlen(choices));
    while (choice > choices && choice[-1] != '|')
        choice--;
    return json_stringn(choice, strcspn(choice, "|"));
}

static json_t *any_number(const Setting *field, unsigned *seed) {
    double number = fuzz_awkward_number(seed);
    return json_real(field->min < field->max ? clamp(number, field->min, field->max) : number);
}

// Most often one that the setting accepts, at an end of its range.
static json_t *any_value(const Setting *field, unsigned *seed) {
    if (field->item_settings) {
        json_t *item = json_object();
        for (size_t keys = 1 + fuzz_below(seed, 3); keys > 0; keys--) {
            const Setting *inner = any_field(field->item_settings, seed);
            rt_json_set_path(item, inner->key, any_value(inner, seed));
        }
        return json_pack("[o]", item);
    }
    if (field->choices)
        return json_string(
            field->choices[fuzz_below(seed, (size_t)rt_choices_count(field->choices))]);
    if (field->type == SETTING_BOOLEAN)
        return json_boolean(fuzz_below(seed, 2));
    if (field->type == SETTING_NUMBER || field->type == SETTING_INTEGER || !fuzz_below(seed, 4))
        return any_number(field, seed);
    if (field->type == SETTING_VECTOR || !fuzz_below(seed, 3))
        return json_pack("[ooo]", any_number(field, seed), any_number(field, seed),
                         any_number(field, seed));
    return any_choice("hero|boss|hit|hit+1|game|a.cube|a.chan|#ff8000", seed);
}

static void change_shot(json_t *shot, unsigned *seed) {
    const Setting *field = any_field(shot_settings, seed);
    if (fuzz_below(seed, 3))
        rt_json_set_path(shot, field->key, any_value(field, seed));
    else
        mutate_value(shot, seed);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return mutate_json(data, size, room, seed, change_shot);
}
