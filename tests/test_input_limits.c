// Files that are malformed, or past the limits in docs/limits.md, are refused in little memory.
#include "malformed.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

// Accessor 0 is one triangle, all of zeroes.
#define TRIANGLE "'accessors':[{'componentType':5126,'type':'VEC3','count':3}],"
#define PRIMITIVE "{'attributes':{'POSITION':0}}"

// Appends `text` so many times. Each # in it becomes the repeat's index from 0, and each + that
// index plus one.
static void append_repeated(const char *path, const char *text, int count) {
    FILE *file = fopen(path, "a");
    CHECK(file);
    for (int i = 0; i < count; i++) {
        for (const char *c = text; *c; c++) {
            if (*c == '#')
                fprintf(file, "%d", i);
            else if (*c == '+')
                fprintf(file, "%d", i + 1);
            else
                putc_unlocked(*c == '\'' ? '"' : *c, file);
        }
    }
    CHECK(fclose(file) == 0);
}

static void write_list(const char *path, const char *before, const char *item, int count,
                       const char *after) {
    write_text(path, "%s", before);
    append_repeated(path, item, count);
    append_text(path, "%s", after);
}

// The file starts with `start`. The rest is a hole, which takes no room on disk.
static void write_sparse_file(const char *path, const char *start, uint64_t mib) {
    write_text(path, "%s", start);
    FILE *file = os_stream_open(path, OS_OPEN_UPDATE);
    CHECK(file && os_stream_truncate(file, mib << 20) && fclose(file) == 0);
}

TEST(a_take_that_unpacks_to_too_much_is_refused) {
    RawTake large_asset = raw_take_start();
    raw_take_define(&large_asset, KIND_ASSET, "a.glb", NULL, NULL);
    void *zeroes = rt_alloc(200 << 20, 1);
    large_asset.asset = (ByteCursor){.data = zeroes, .remaining = 200 << 20};
    raw_take_write(&large_asset, "a.take");
    free(zeroes);
    check_fails_in_limited_memory("import a.take -o b.take",
                                  "a.take: it unpacks to 200 MiB; the limit");

    RawTake many_rows = raw_take_start();
    for (size_t track = 1; track <= 100; track++) {
        raw_take_define(&many_rows, KIND_ENTITY, (char[]){(char)track, 0}, NULL, NULL);
        raw_take_add_rows(&many_rows, track, 1 << 18);
    }
    raw_take_write(&many_rows, "a.take");
    check_fails_in_limited_memory("dump a.take", "hold 393216000 numbers; the limit is 67108864");
}

TEST(the_parents_and_times_in_a_take_are_bounded) {
    RawTake loop = raw_take_start();
    raw_take_define(&loop, KIND_ENTITY, "a", "parent", "b");
    raw_take_define(&loop, KIND_ENTITY, "b", "parent", "a");
    raw_take_add_rows(&loop, 1, 1);
    raw_take_write(&loop, "a.take");
    check_fails_in_limited_memory("camera a.take -o a.csv", "the parents of \"a\" form a loop");

    RawTake endless = raw_take_start();
    raw_take_define(&endless, KIND_ENTITY, "a", NULL, NULL);
    raw_take_add_rows(&endless, 1, 1);
    endless.end = 1e15;
    raw_take_write(&endless, "a.take");
    check_fails_in_limited_memory("review a.take -o a.json", "a sample at 1e+15 s; the limit");
}

TEST(a_take_cannot_skip_millions_of_definitions) {
    Bytes payload = {0};
    rt_bytes_put_varint(&payload, MAX_DEFINITIONS - 1);
    rt_bytes_put(&payload, "\1\4a\0\0", 5); // one entity, named "a"
    Catalog catalog = {0};
    ByteCursor cursor = rt_bytes_cursor(&payload);
    CHECK(!rt_catalog_decode_definitions(&catalog, &cursor) && !catalog.definitions.count);
    rt_bytes_free(&payload);
}

TEST(a_property_that_is_cut_short_does_not_swallow_later_ones) {
    RawTake cut = raw_take_start();
    raw_take_define(&cut, KIND_ENTITY, "a", "label", "kept");
    // This text property claims 127 bytes, and has none.
    rt_bytes_put(&cut.catalog.definitions.items[1].properties, "type\0\2\x7f", 7);
    raw_take_add_rows(&cut, 1, 1);
    raw_take_write(&cut, "a.take");
    CHECK(run_retake("dump a.take a.take") == 0);
    CHECK_CONTAINS(read_text("stdout"), "\"label\":\"kept\",\"camera\":\"game (2)\",\"ghost\":1}");
}

TEST(a_key_of_a_million_dots_is_left_out_of_a_dump) {
    enum { LENGTH = 1000000 };
    char *key = rt_alloc(LENGTH + 1, 1);
    memset(key, '.', LENGTH);
    RawTake deep = raw_take_start();
    raw_take_define(&deep, KIND_ENTITY, "a", key, "b");
    raw_take_add_rows(&deep, 1, 1);
    raw_take_write(&deep, "a.take");
    free(key);
    CHECK(run_retake("dump a.take") == 0);
    CHECK_CONTAINS(read_text("stdout"), "\n{\"entity\":\"a\"}\n");
}

TEST(logs_past_the_limits_are_refused) {
    write_text("a.jsonl", ONE_ENTITY_LOG "{'t':1e15,'entity':'a'}\n");
    check_fails_in_limited_memory("direct a.jsonl -o a.json",
                                  "a.jsonl: it has a sample at 1e+15 s");
    write_text("a.jsonl", ONE_ENTITY_LOG "{'t':8640001,'entity':'a'}\n");
    check_fails_in_limited_memory("info a.jsonl", "the limit is 100 days");
    write_text("a.jsonl", LOG_HEADER
               "{'entity':'a'}\n{'t':1.8e9,'entity':'a'}\n{'t':1808640000,'entity':'a'}\n");
    CHECK(run_retake("info a.jsonl") == 0);
    check_refused("review a.jsonl -o a.json", 2, "too long to review; the limit is a day");
    write_list("a.jsonl", LOG_HEADER "{'entity':", "[", 100000, "\n");
    check_fails_in_limited_memory("info a.jsonl", "a.jsonl:2: its brackets are nested too deep");
    write_sparse_file("a.jsonl", LOG_HEADER "{'entity':'", 4096);
    check_fails_in_limited_memory("info a.jsonl", "a.jsonl:2: the line is too long");
    write_list("a.jsonl", ONE_ENTITY_LOG, "{'entity':'e#','parent':'e+'}\n", 300,
               "{'entity':'e300'}\n");
    check_fails_in_limited_memory("info a.jsonl", "go over 256 deep");
}

TEST(replays_of_too_many_entities_are_refused) {
    write_list("a.jsonl", ONE_ENTITY_LOG, "{'entity':'#'}\n", 1 << 20, "");
    check_fails_in_limited_memory("info a.jsonl",
                                  "a take holds at most 1048576 entities and names");
    write_list("a.csv", "time_s,name,x,y,z\n", "0,e#,0,0,0\n1,e#,1,0,0\n", 300000, "");
    check_fails_in_limited_memory("info a.csv",
                                  "line 524290, column 2 (\"name\"): there are too many names");
    write_list("a.acmi", "FileType=text/acmi/tacview\n", "+,T=0|0|9\n", 300000, "");
    check_fails_in_limited_memory("info a.acmi",
                                  "the flight has too many objects; the limit is 262144");
}

TEST(other_replays_past_the_limits_are_refused) {
    write_text("a.csv", "time_s,x,y,z\n0,0,0,0\n1,1,0,0\n9e10,2,0,0\n");
    check_fails_in_limited_memory("info a.csv", "the limit is 100 days");
    write_list("a.csv", "time,x,y,z\n0,0,0,0\n1,1,0,0\n'", "0123456789", 500000, "");
    check_fails_in_limited_memory("info a.csv", "the row never ends");
    write_text("a.chan", "0 0 0 0 0 0 0\n9e11 0 0 0 0 0 0\n");
    check_fails_in_limited_memory("info a.chan", "the limit is 100 days");
    write_text("a.acmi", "FileType=text/acmi/tacview\n#0\n1,T=0|0|9\n#9e11\n1,T=0|0|9\n");
    check_fails_in_limited_memory("info a.acmi", "a sample at 9e+11 s");
    static const struct {
        const char *path;
        const char *start;
    } huge_files[] = {{"a.acmi", "FileType=text/acmi/tacview\n"},
                      {"a.chan", "0 0 0 0 0 0 0\n"},
                      {"a.glb", "glTF"},
                      {"a.replay", STK_REPLAY}};
    for (size_t i = 0; i < COUNT_OF(huge_files); i++) {
        write_sparse_file(huge_files[i].path, huge_files[i].start, 2048);
        char *arguments = rt_format("info %s", huge_files[i].path);
        check_fails_in_limited_memory(arguments, "it has 2147483648 bytes; the limit is 1024 MiB");
        free(arguments);
    }
}

TEST(of_several_fixes_in_one_microsecond_the_last_counts) {
    write_text("a.acmi", "FileType=text/acmi/tacview\n#0\n1,T=0|0|900,Type=Air+FixedWing,Name=a\n"
                         "#1e-9\n1,T=0|0|950\n#2e-9\n1,T=0.002|0|1000\n#2\n1,T=0.004|0|1000\n");
    Take *take = open_replay("a.acmi");
    CHECK_NEAR(pose_at(take, "a", 0).position.y, 1000, 0.01);
    rt_take_destroy(take);
}

TEST(zip_bombs_are_refused_whatever_size_they_declare) {
    enum { SIZE = 100 << 20 };
    zip_t *zip = zip_open("a.zip", ZIP_CREATE | ZIP_TRUNCATE, NULL);
    CHECK(zip &&
          zip_file_add(zip, "a.acmi", zip_source_buffer(zip, rt_alloc(SIZE, 1), SIZE, 1), 0) == 0);
    CHECK(zip_close(zip) == 0);
    check_fails_in_limited_memory(
        "info a.zip", "a.zip: it unpacks to too much; the limit for its size is 68 MiB");
    Bytes file = {0};
    CHECK(io_read_file("a.zip", &file, &test_report));
    // Shrinks the size that is declared in the entry's header, and in the directory.
    for (size_t at = 0; at + 4 <= file.count; at++) {
        if (memcmp(file.items + at, "\0\0\x40\6", 4) == 0)
            file.items[at + 3] = 0;
    }
    write_and_free_bytes("a.zip", &file);
    check_fails_in_limited_memory("info a.zip", "it is not of the size that it declares");
}

TEST(images_that_declare_too_many_pixels_are_refused) {
    write_text("a.jsonl", ONE_ENTITY_LOG "{'entity':'b','image':'picture'}\n");
    write_png_with_false_size("picture", 100000, 1);
    check_fails_in_limited_memory("info a.jsonl",
                                  "the picture is 100000x1; the limit is 16384 a side");
    write_png_with_false_size("picture", 16384, 16384);
    check_fails_in_limited_memory("info a.jsonl", "and 128 megapixels");
    write_png_with_false_size("picture", 8192, 8192);
    check_fails_in_limited_memory("info a.jsonl", "damaged PNG");

    write_list("a.gltf", GLTF_START "'images':[", "{'uri':'picture'},", 65, "{}],'textures':[");
    append_repeated("a.gltf", "{'source':#},", 65);
    append_text("a.gltf", "{}],'materials':[");
    append_repeated("a.gltf", "{'normalTexture':{'index':#}},", 65);
    append_text("a.gltf", "{}]}");
    check_fails_in_limited_memory("info a.gltf", "the limit is 4096 megapixels");

    Bytes jpeg = {0};
    CHECK(image_encode_jpeg(&(Image){.width = 1, .height = 1, .pixels = (uint8_t[4]){0}}, &jpeg,
                            &test_report));
    // Overwrites the height and the width that follow the marker for the start of the frame.
    for (size_t at = 0; at + 9 < jpeg.count; at++) {
        if (memcmp(jpeg.items + at, "\xff\xc0", 2) == 0)
            memset(jpeg.items + at + 5, 0xf0, 4);
    }
    write_and_free_bytes("picture", &jpeg);
    check_fails_in_limited_memory("info a.jsonl", "the picture is 61680x61680");
}

TEST(models_with_false_or_excessive_sizes_are_refused) {
    static const struct {
        const char *keys;
        const char *cause;
    } accessors[] = {{"'type':'VEC3','count':4e9", "count must be a whole number up to 16777216"},
                     {"'type':'MAT4','count':16777216", "the model unpacks to too much"},
                     {"'type':'VEC3','count':1000,'bufferView':0", "runs past its buffer view"}};
    for (size_t i = 0; i < COUNT_OF(accessors); i++) {
        write_text(
            "a.gltf",
            GLTF_START
            "'buffers':[{'uri':'data:;base64,AAAA'}],'bufferViews':[{'buffer':0,'byteLength':3}],"
            "'accessors':[{'componentType':5126,%s}],'meshes':[{'primitives':[" PRIMITIVE "]}]}",
            accessors[i].keys);
        check_fails_in_limited_memory("info a.gltf", accessors[i].cause);
    }
#define LARGE_GLTF_START                                                                           \
    GLTF_START "'accessors':[{'componentType':5126,'type':'VEC3','count':90000}],"
    write_list("a.gltf", LARGE_GLTF_START "'meshes':[{'primitives':[", PRIMITIVE ",", 1000,
               "{}]}]}");
    check_fails_in_limited_memory("info a.gltf", "the model unpacks to too much");
    write_list("a.gltf",
               LARGE_GLTF_START "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[",
               "{},", 10000, "{}]}]}]}");
    check_fails_in_limited_memory("info a.gltf", "the model unpacks to too much");
    write_list("a.gltf", LARGE_GLTF_START "'meshes':[{'primitives':[" PRIMITIVE "]}],'nodes':[",
               "{'mesh':0},", 4000, "{}]}");
    check_fails_in_limited_memory("info a.gltf", "too many triangles; the limit is 100000000");
    write_sparse_file("a.bin", "", 600);
    write_text("a.gltf", GLTF_START "'buffers':[{'uri':'a.bin'},{'uri':'a.bin'}]}");
    check_fails_in_limited_memory("info a.gltf", "too large with the files that it names");
    write_list("a.gltf", GLTF_START "'nodes':[", "{},", 4200000, "{}]}");
    check_fails_in_limited_memory("info a.gltf", "its JSON has too many values");
    write_list("a.gltf", GLTF_START "'nodes':", "[", 100000, "");
    check_fails_in_limited_memory("info a.gltf", "maximum parsing depth");
}

static void write_instances(int nodes, int primitives) {
    write_list("a.gltf", GLTF_START TRIANGLE "'nodes':[", "{'mesh':0},", nodes,
               "{}],'meshes':[{'primitives':[");
    append_repeated("a.gltf", PRIMITIVE ",", primitives);
    append_text("a.gltf", "{}]}]}");
}

TEST(nodes_cannot_loop_nest_or_be_placed_without_bound) {
    write_text("a.gltf",
               GLTF_START "'scenes':[{'nodes':[0]}],'nodes':[{'children':[1]},{'children':[0]}]}");
    check_fails_in_limited_memory("info a.gltf",
                                  "nodes[0] has two parents, or is its own ancestor");
    write_list("a.gltf", GLTF_START "'nodes':[", "{'children':[+,+]},", 60, "{}]}");
    check_fails_in_limited_memory("info a.gltf", "nodes[1] has two parents");
    write_list("a.gltf", GLTF_START "'nodes':[", "{'children':[+]},", 1024, "{}]}");
    check_fails_in_limited_memory("info a.gltf",
                                  "its nodes are nested too deep; the limit is 1024");
    write_instances(2000, 2000);
    check_fails_in_limited_memory("info a.gltf", "too many primitives; the limit is 1048576");
    write_instances(100, 100);
    write_list("a.jsonl", ONE_ENTITY_LOG,
               "{'entity':'e#','model':'a.gltf'}\n{'t':0,'entity':'e#'}\n", 1000, "");
    check_fails_in_limited_memory("camera a.jsonl -o a.csv", "come to 10101000 nodes and parts");
}

TEST(shots_past_the_limits_are_refused) {
    static const char *const arguments = "camera a.jsonl --shot a.json -o a.csv";
    write_text("a.jsonl", ONE_ENTITY_LOG);
    write_text("a.json", "{'presets':'b.json'}");
    write_text("b.json", "{'presets':'a.json'}");
    check_fails_in_limited_memory(arguments, "presets form a loop");
    // Each of six files names the next a hundred times, which makes 10^12 presets and no loop.
    for (int letter = 'a'; letter < 'g'; letter++) {
        char path[16], item[16];
        snprintf(path, sizeof path, "%c.json", letter);
        snprintf(item, sizeof item, "'%c.json',", letter + 1);
        write_list(path, "{'presets':[", item, 100, "'plain']}");
    }
    write_text("g.json", "{}");
    check_fails_in_limited_memory(arguments, "and 256 in all");
    write_list("a.json", "{'clips':", "[", 100000, "");
    check_fails_in_limited_memory(arguments, "nested too deep");
    write_sparse_file("a.json", "{", 9);
    check_fails_in_limited_memory(arguments, "the limit is 8 MiB");
    write_list("a.json", "{'clips':[", "{},", 10000, "{}]}");
    check_fails_in_limited_memory(arguments, "clips: there are too many");
    write_list("a.json", "{'clips':[{'replay':[", "'a.jsonl',", 1024, "'a.jsonl']}]}");
    check_fails_in_limited_memory(arguments, "too many play together");
    write_text("a.json", "{'duration':1e6,'output':{'fps':1000}}");
    check_fails_in_limited_memory(arguments, "too many frames; the limit is 1000000000");
    write_text("a.json", "{'output':{'size':'100000x100000'}}");
    check_fails_in_limited_memory(arguments, "at most 8192 a side");
    write_text("a.json", "{'look':{'lut':'a.cube'}}");
    write_text("a.cube", "LUT_3D_SIZE 100000\n");
    check_fails_in_limited_memory(arguments, "from 2 to 256");
    write_text("a.cube", "LUT_3D_SIZE 256\n0 0 0\n");
    check_fails_in_limited_memory(arguments, "needs 16777216 rows of colours, but it has 1");
}

#define TRACK_FOLDER "game/tracks/t/"
#define IMPORT_RACE "info game/replay/a.replay"

static void install_game(void) {
    CHECK(run_shell("rm -rf game && mkdir -p game/replay " TRACK_FOLDER
                    " game/library/a game/library/b") == 0);
    write_text("game/replay/a.replay", STK_REPLAY);
}

TEST(tracks_past_the_limits_are_refused) {
    install_game();
    write_list(TRACK_FOLDER "scene.xml", "<!DOCTYPE s [<!ENTITY e0 'lol'>",
               "<!ENTITY e+ '&e#;&e#;&e#;&e#;'>", 20, "]><scene a='&e20;'/>");
    check_fails_in_limited_memory(IMPORT_RACE, "scene.xml: line 1: it declares entities");
    write_list(TRACK_FOLDER "scene.xml", "", "<a>", 100000, "");
    check_fails_in_limited_memory(IMPORT_RACE, "its elements are nested too deep; the limit is 64");
    write_sparse_file(TRACK_FOLDER "scene.xml", "<scene>", 17);
    check_fails_in_limited_memory(IMPORT_RACE, "the limit is 16 MiB");
    write_list(TRACK_FOLDER "scene.xml", "<scene>", "<library name='a'/>", 1000, "</scene>");
    write_text("game/library/a/node.xml", "<scene><library name='a'/></scene>");
    check_fails_in_limited_memory(IMPORT_RACE, "library objects include each other without end");
    write_list("game/library/a/node.xml", "<scene>", "<library name='b'/>", 1000, "</scene>");
    write_list("game/library/b/node.xml", "<scene>", "<object if='false'/>", 1000, "</scene>");
    check_fails_in_limited_memory(IMPORT_RACE, "the track has too many objects");
    write_text("game/library/b/node.xml", "<scene><light color='9 9 9'><curve channel='LocX'><p "
                                          "c='1 0'/><p c='1e6 1'/></curve></light></scene>");
    check_fails_in_limited_memory(IMPORT_RACE, "the track has too many keys of animation");
    write_list("game/replay/a.replay", "version: 4\n", "kart: bee\n", 257, "");
    check_fails_in_limited_memory(IMPORT_RACE, "too many karts");
}

// Opening one could wait for ever, or never reach an end.
TEST(pipes_and_devices_are_not_opened) {
    CHECK(mkfifo("pipe", 0666) == 0);
    check_fails_in_limited_memory("info pipe", "pipe: is not a regular file");
    check_fails_in_limited_memory("info /dev/zero", "/dev/zero: is not a regular file");
    write_text("a.jsonl", ONE_ENTITY_LOG "{'entity':'b','model':'pipe'}\n");
    check_fails_in_limited_memory("info a.jsonl", "pipe: is not a regular file");
    write_text("a.gltf", GLTF_START "'buffers':[{'uri':'pipe'}]}");
    check_fails_in_limited_memory("info a.gltf", "pipe: is not a regular file");
    write_text("a.json", "{'replay':'pipe'}");
    check_fails_in_limited_memory("info a.json", "pipe: is not a regular file");
}

RUN_TESTS(CASE(a_take_that_unpacks_to_too_much_is_refused),
          CASE(the_parents_and_times_in_a_take_are_bounded),
          CASE(a_take_cannot_skip_millions_of_definitions),
          CASE(a_property_that_is_cut_short_does_not_swallow_later_ones),
          CASE(a_key_of_a_million_dots_is_left_out_of_a_dump),
          CASE(logs_past_the_limits_are_refused), CASE(replays_of_too_many_entities_are_refused),
          CASE(other_replays_past_the_limits_are_refused),
          CASE(of_several_fixes_in_one_microsecond_the_last_counts),
          CASE(zip_bombs_are_refused_whatever_size_they_declare),
          CASE(images_that_declare_too_many_pixels_are_refused),
          CASE(models_with_false_or_excessive_sizes_are_refused),
          CASE(nodes_cannot_loop_nest_or_be_placed_without_bound),
          CASE(shots_past_the_limits_are_refused), CASE(tracks_past_the_limits_are_refused),
          CASE(pipes_and_devices_are_not_opened))
