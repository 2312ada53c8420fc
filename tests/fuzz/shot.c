// Fuzzes shot files: applies each to the small replay that it names, and asks for a few frames'
// cameras.
#include "mutate.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Report report = {0};
    Shot *shot = shot_create();
    ReplayCache replays = {.report = &report};
    if (shot_add_file(shot, fuzz_write_file("input.json", (ByteCursor){data, size}), &report)) {
        replay_cache_adopt_mapping(&replays, shot_import_mapping(shot));
        EACH (path, shot->replay_paths)
            PUSH(replays.default_paths, rt_copy_text(*path));
        fuzz_evaluate_shot(shot, &replays);
    }
    replay_cache_free(&replays);
    shot_destroy(shot);
    return 0;
}

static const Setting *random_setting(const Setting *table, unsigned *seed) {
    size_t count = 1;
    while (table[count].key)
        count++;
    return &table[fuzz_random_below(seed, count)];
}

// Text that means something with the fixtures: names, times, files and a colour.
static json_t *random_text(unsigned *seed) {
    static const char *const texts[] = {"hero", "boss",   "hit",    "hit+1",
                                        "game", "a.cube", "a.chan", "#ff8000"};
    return json_string(texts[fuzz_random_below(seed, COUNT_OF(texts))]);
}

static json_t *random_number(const Setting *setting, unsigned *seed) {
    double number = fuzz_edge_case_number(seed);
    return json_real(setting->min < setting->max ? clamp(number, setting->min, setting->max)
                                                 : number);
}

// Most often a value that the setting accepts, at an end of its range.
static json_t *random_value(const Setting *setting, unsigned *seed) {
    if (setting->item_settings) {
        json_t *item = json_object();
        for (size_t keys = 1 + fuzz_random_below(seed, 3); keys > 0; keys--) {
            const Setting *inner = random_setting(setting->item_settings, seed);
            rt_json_set_path(item, inner->key, random_value(inner, seed));
        }
        return json_pack("[o]", item);
    }
    if (setting->choices)
        return json_string(
            setting->choices[fuzz_random_below(seed, (size_t)rt_choices_count(setting->choices))]);
    if (setting->type == SETTING_BOOLEAN)
        return json_boolean(fuzz_random_below(seed, 2));
    if (setting->type == SETTING_NUMBER || setting->type == SETTING_INTEGER ||
        !fuzz_random_below(seed, 4))
        return random_number(setting, seed);
    if (setting->type == SETTING_VECTOR || !fuzz_random_below(seed, 3))
        return json_pack("[ooo]", random_number(setting, seed), random_number(setting, seed),
                         random_number(setting, seed));
    return random_text(seed);
}

static void change_shot(json_t *shot, unsigned *seed) {
    const Setting *setting = random_setting(shot_settings, seed);
    if (fuzz_random_below(seed, 3))
        rt_json_set_path(shot, setting->key, random_value(setting, seed));
    else
        mutate_value(shot, seed);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    return mutate_json(data, size, max_size, seed, change_shot);
}
