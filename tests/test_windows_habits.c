// What people and programs on Windows do, and every system must cope with: backslashes in files,
// wildcards that no shell has expanded, and games in Steam's libraries.
#include "drawing.h"

#include "base/sort.h"
#include "io/json_file.h"
#include "os/game_search.h"
#include "os/wildcards.h"
#include "shot/file_references.h"
#include "shot/shot_file.h"

// Compares a list with the names that are expected, joined by spaces, and frees it.
static void check_list(StringList list, const char *expected) {
    char joined[1024] = "";
    EACH (item, list)
        snprintf(joined + strlen(joined), sizeof joined - strlen(joined), "%s%s",
                 *joined ? " " : "", *item);
    string_list_free(&list);
    assert_string_equal(joined, expected);
}

TEST(wildcards_expand_in_order_and_in_any_letter_case) {
    CHECK(run_shell("mkdir -p parts/a parts/b && cd parts && "
                    "touch p10.mkv P2.MKV p1.mkv p1.mkv.txt .p3.mkv a/x.take b/x.take b/y") == 0);
    check_list(os_expand_wildcards("parts/*.mkv"), "parts/p1.mkv parts/P2.MKV parts/p10.mkv");
    check_list(os_expand_wildcards("parts/p?.mkv"), "parts/p1.mkv parts/P2.MKV");
    check_list(os_expand_wildcards("par*/*/x.take"), "parts/a/x.take parts/b/x.take");
    check_list(os_expand_wildcards("parts/*/y"), "parts/b/y");
    check_list(os_expand_wildcards("parts/*.mp4"), "parts/*.mp4");
    check_list(os_expand_wildcards("parts/[ab]"), "parts/[ab]");
}

TEST(a_game_is_found_in_each_of_steam_s_libraries_with_its_highest_version_first) {
    CHECK(run_shell("mkdir -p steam/steamapps/common/Other 'far/steamapps/common/Kart 1.9' "
                    "'far/steamapps/common/kart 1.10' steam/steamapps/common/Kart") == 0);
    StringList folders = {0};
    game_search_in_steam(&folders, "steam", "kart");
    check_list(folders, "steam/steamapps/common/Kart");
    write_text("steam/steamapps/libraryfolders.vdf",
               "'libraryfolders'\r\n{\r\n\t'0'\r\n\t{\r\n\t\t'path'\t\t'steam'\r\n\t}\r\n"
               "\t'1'\r\n\t{\r\n\t\t'path'\t\t'far'\r\n\t\t'label'\t\t''\r\n\t}\r\n}\r\n");
    folders = (StringList){0};
    game_search_in_steam(&folders, "steam", "kart");
    check_list(folders, "steam/steamapps/common/Kart far/steamapps/common/kart 1.10 "
                        "far/steamapps/common/Kart 1.9");
}

TEST(backslashes_in_a_shot_a_preset_and_a_model_lead_to_the_same_files) {
    CHECK(run_shell("mkdir -p film/replays/art film/presets") == 0);
    write_square_gltf("", "", "");
    CHECK(run_shell("mv a.bin a.png film/replays/art && "
                    "sed 's|\"a\\.|\"art\\\\\\\\a.|g' a.gltf >film/replays/a.gltf") == 0);
    CHECK_CONTAINS(read_text("film/replays/a.gltf"), "art\\\\a.bin");
    write_text("film/replays/a.jsonl", "{'retake_log':1}\n{'entity':'a','model':'a.gltf'}\n"
                                       "{'t':0,'entity':'a'}\n{'t':1,'entity':'a'}\n");
    write_text("film/presets/slow.json", "{'output':{'fps':4}}");
    write_text("film/shot.json",
               "{'replay':'replays\\\\a.jsonl','presets':['presets\\\\slow.json']}");
    CHECK(run_retake("camera film/shot.json -o a.csv") == 0);
    CHECK(run_shell("test $(wc -l <a.csv) = 5") == 0);

    write_text("film/replays/far.json", "{'replay':'..\\\\..\\\\a.gltf'}");
    check_refused("info film/replays/far.json", 1, "outside the folders");
}

// On Linux this is one folder, and its name must never be taken for a path.
TEST(backslashes_in_a_folder_s_name_do_not_lead_out_of_it) {
    CHECK(os_folder_create("private") && os_folder_create("sent") &&
          os_folder_create("sent/..\\private"));
    write_text("private/a.json", "{'output':{'fps':4}}");
    write_text("sent/..\\private/shot.json", "{'presets':['a.json']}");
    json_t *layer = json_file_load("sent/..\\private/shot.json", &test_report);
    CHECK(layer && file_references_check(layer, "sent/..\\private/shot.json", &test_report));
    shot_make_paths_absolute(layer, "sent/..\\private/shot.json", NULL); // as the editor does
    Shot *shot = shot_create();
    CHECK(!shot_add_json(shot, layer, &test_report));
    CHECK_CONTAINS(test_report.message, "No such file");
    shot_destroy(shot);
    json_decref(layer);
}

TEST(assets_are_dumped_under_names_that_windows_keeps_apart) {
    CHECK(os_folder_create("one") && os_folder_create("two"));
    write_test_png("one/Wall.png", 1, 1, "\xff\0\0\xff");
    write_test_png("two/wall.png", 1, 1, "\0\xff\0\xff");
    write_text("walls.jsonl", "{'retake_log':1}\n{'entity':'a','image':'one/Wall.png'}\n"
                              "{'entity':'b','image':'two/wall.png'}\n{'t':0,'entity':'a'}\n");
    CHECK(run_retake("dump walls.jsonl -o out.jsonl") == 0);
    check_list(os_expand_wildcards("out.jsonl.files/*"),
               "out.jsonl.files/wall-2.png out.jsonl.files/Wall.png");
}

static int compare_tens(const void *a, const void *b) {
    return *(const int *)a / 10 - *(const int *)b / 10;
}

// Microsoft's qsort reorders equal items, and glibc's does not.
TEST(equal_items_keep_their_order_in_a_sort) {
    int items[] = {31, 12, 35, 10, 24, 33, 17, 20, 30, 11, 29, 38};
    stable_sort(items, COUNT_OF(items), sizeof *items, compare_tens);
    static const int sorted[] = {12, 10, 17, 11, 24, 20, 29, 31, 35, 33, 30, 38};
    assert_memory_equal(items, sorted, sizeof items);
}

RUN_TESTS(CASE(wildcards_expand_in_order_and_in_any_letter_case),
          CASE(a_game_is_found_in_each_of_steam_s_libraries_with_its_highest_version_first),
          CASE(backslashes_in_a_shot_a_preset_and_a_model_lead_to_the_same_files),
          CASE(backslashes_in_a_folder_s_name_do_not_lead_out_of_it),
          CASE(assets_are_dumped_under_names_that_windows_keeps_apart),
          CASE(equal_items_keep_their_order_in_a_sort))
