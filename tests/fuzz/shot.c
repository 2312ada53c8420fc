// Fuzzes shots: lays each over a small replay, and asks for a few frames' cameras.
#include <string.h>

#include "mutate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Report report = {0};
    Shot *shot = shot_create();
    Reels reels = {.report = &report};
    if (shot_load(shot, fuzz_write("input.json", (Cursor){data, size}), &report)) {
        reels_map(&reels, shot_mapping(shot));
        EACH (replay, shot->replays)
            PUSH(reels.usual, rt_copy_text(*replay));
        fuzz_film(shot, &reels);
    }
    reels_free(&reels);
    shot_destroy(shot);
    return 0;
}

static const Field *any_field(const Field *fields, unsigned *seed) {
    size_t count = 1;
    while (fields[count].path)
        count++;
    return &fields[fuzz_below(seed, count)];
}

static json_t *any_choice(const char *choices, unsigned *seed) {
    const char *choice = choices + fuzz_below(seed, strlen(choices));
    while (choice > choices && choice[-1] != '|')
        choice--;
    return json_stringn(choice, strcspn(choice, "|"));
}

static json_t *any_number(const Field *field, unsigned *seed) {
    double number = fuzz_awkward_number(seed);
    return json_real(field->low < field->high ? clamp(number, field->low, field->high) : number);
}

// Most often one that the setting accepts, at an end of its range.
static json_t *any_value(const Field *field, unsigned *seed) {
    if (field->items) {
        json_t *item = json_object();
        for (size_t keys = 1 + fuzz_below(seed, 3); keys > 0; keys--) {
            const Field *inner = any_field(field->items, seed);
            rt_json_set_path(item, inner->path, any_value(inner, seed));
        }
        return json_pack("[o]", item);
    }
    if (field->choices)
        return any_choice(field->choices, seed);
    if (field->read == rt_read_flag)
        return json_boolean(fuzz_below(seed, 2));
    if (field->read == rt_read_number || field->read == rt_read_integer || !fuzz_below(seed, 4))
        return any_number(field, seed);
    if (field->read == rt_read_vector || !fuzz_below(seed, 3))
        return json_pack("[ooo]", any_number(field, seed), any_number(field, seed),
                         any_number(field, seed));
    return any_choice("hero|boss|hit|hit+1|game|a.cube|a.chan|#ff8000", seed);
}

static void change_shot(json_t *shot, unsigned *seed) {
    const Field *field = any_field(settings_table, seed);
    if (fuzz_below(seed, 3))
        rt_json_set_path(shot, field->path, any_value(field, seed));
    else
        mutate_value(shot, seed);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return mutate_json(data, size, room, seed, change_shot);
}
