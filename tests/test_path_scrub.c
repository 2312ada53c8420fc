// Removing folders from the paths in a take, so that it does not say where its files came from.
#include "malformed.h"

#include "model/glb.h"
#include "model/gltf.h"
#include "take/asset_scrub.h"
#include "take/framing.h"
#include "take/path_scrub.h"
#include "take/properties.h"
#include <retake/retake.h>

static bool contains_text(const Bytes *bytes, const char *text) {
    for (size_t offset = 0; offset + strlen(text) <= bytes->count; offset++) {
        if (memcmp(bytes->items + offset, text, strlen(text)) == 0)
            return true;
    }
    return false;
}

// Every folder in these tests has "maria" in its name.
static void check_no_record_names_a_folder(const char *path) {
    Bytes file = {0};
    Bytes payload = {0};
    CHECK(io_read_file(path, &file, &test_report));
    RecordHeader record;
    for (size_t offset = PREAMBLE_SIZE; offset < file.count;
         offset += RECORD_HEADER_SIZE + record.stored_size) {
        CHECK(rt_record_parse_header(file.items + offset, &record));
        ByteCursor stored = {.data = file.items + offset + RECORD_HEADER_SIZE,
                             .remaining = record.stored_size};
        CHECK(rt_record_decompress(&record, stored, &payload) && !contains_text(&payload, "maria"));
    }
    rt_bytes_free(&file);
    rt_bytes_free(&payload);
}

// A triangle that is `size` wide. It has paths where exporters leave them.
static void write_model(const char *path, int size) {
    write_text(
        path,
        "{'asset':{'version':'2.0','extras':{'source':'C:\\\\maria\\\\car.blend'}},"
        "'buffers':[{'uri':'data:;base64,AAAAAQAAAAEA'}],"
        "'bufferViews':[{'buffer':0,'byteLength':9}],"
        "'accessors':[{'bufferView':0,'count':3,'type':'VEC3','componentType':5121}],"
        "'meshes':[{'name':'/home/maria/body','primitives':[{'attributes':{'POSITION':0}}]}],"
        "'nodes':[{'name':'/home/maria/car.fbx','mesh':0,'scale':[%d,1,1]}]}",
        size);
}

static double body_width(const Scene *scene, const char *name) {
    return box_size(scene_body_bounds(scene, scene_find_body(scene, name, &test_report))).x;
}

// The widths show that two models with the same file name have not been confused.
static void check_widths(const char *take, const char *narrow_entity, const char *wide_entity) {
    check_no_record_names_a_folder(take);
    ShotFixture fixture;
    fixture_open(&fixture, take, "{'duration':1}");
    CHECK(body_width(fixture.scene, narrow_entity) == 1);
    CHECK(body_width(fixture.scene, wide_entity) == 5);
    fixture_free(&fixture);
}

// Writes two models with the same file name, 1 and 5 wide. Returns the working folder.
static const char *write_cars(void) {
    static char working_folder[512];
    char *folder = os_path_real(".");
    snprintf(working_folder, sizeof working_folder, "%s", folder);
    free(folder);
    CHECK(run_shell("mkdir -p maria1 maria2") == 0);
    write_model("maria1/car.gltf", 1);
    write_model("maria2/car.gltf", 5);
    return working_folder;
}

TEST(only_a_path_that_leaves_its_folder_loses_its_folders) {
    static const char *const names[][2] = {
        {"/home/ann/car.glb", "car.glb"},
        {"C:\\Users\\ann\\car.glb", "car (2).glb"},
        {"car.glb", "car (3).glb"},
        {"../../ann/car.glb", "car (4).glb"},
        {"/home/ann/car.glb", "car.glb"},
        {"\\\\server\\ann\\sky.png", "sky.png"},
        {"~ann/a/..\\b", "b"},
        {"models/car.glb", "models/car.glb"},
        {"res://models/a..b/car.glb", "res://models/a..b/car.glb"},
    };
    AssetNames stored = {0};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(rt_asset_names_get(&stored, names[i][0]), names[i][1]);
    rt_asset_names_free(&stored);
}

TEST(a_log_its_ghosts_and_its_options_leave_no_folder) {
    const char *working_folder = write_cars();
    write_text("a.jsonl",
               LOG_HEADER
               "{'entity':'a','model':'%s/maria1/car.gltf'}\n{'t':0,'entity':'a'}\n"
               "{'entity':'b','model':'maria1/../maria2/car.gltf'}\n{'t':1,'entity':'b'}\n",
               working_folder);
    CHECK(run_retake("import a.jsonl -o a.take") == 0);
    check_widths("a.take", "a", "b");
    CHECK(run_retake("import a.take a.jsonl -o b.take") == 0);
    check_widths("b.take", "a (2)", "b (2)");
    CHECK(run_retake("import a.take --model a=%s/maria2/car.gltf --model b=maria1/car.gltf --level "
                     "%s/maria1/car.gltf -o c.take",
                     working_folder, working_folder) == 0);
    check_widths("c.take", "b", "a");
    CHECK(run_retake("import %s/maria1/car.gltf -o d.take", working_folder) == 0);
    check_no_record_names_a_folder("d.take");
}

// A .glb of the JSON in the file `gltf` and the triangle's vertices, with its paths intact.
static Bytes unscrubbed_glb(const char *gltf) {
    json_t *json = json_load_file(gltf, 0, NULL);
    Bytes binary = {0};
    Bytes glb = {0};
    rt_bytes_put(&binary, "\0\0\0\1\0\0\0\1\0", 9);
    glb_assemble(json, &binary, &glb);
    json_decref(json);
    rt_bytes_free(&binary);
    return glb;
}

TEST(a_recorder_and_its_saved_seconds_leave_no_folder) {
    char *path = rt_format("%s/maria1/car.glb", write_cars());
    Bytes narrow = unscrubbed_glb("maria1/car.gltf");
    Bytes wide = unscrubbed_glb("maria2/car.gltf");
    write_and_free_bytes(path, &narrow);
    RetakeRecorder *recorder =
        retake_open(&(RetakeRecording){.path = "whole.take", .keep_seconds = 5});
    CHECK(retake_declare_asset(recorder, "D:\\maria\\car.glb", wide.items, wide.count) ==
          RETAKE_OK);
    RetakeId ids[] = {retake_declare_entity(recorder, &(RetakeEntity){.name = "a", .model = path}),
                      retake_declare_entity(
                          recorder, &(RetakeEntity){.name = "b", .model = "D:\\maria\\car.glb"})};
    for (int tick = 0; tick < 4; tick++) {
        retake_tick(recorder, tick);
        retake_record_pose(recorder, ids[tick % 2], (Vec3){0}, QUAT_IDENTITY);
    }
    CHECK(retake_save(recorder, "last.take") == RETAKE_OK);
    CHECK(retake_close(recorder, NULL, 0) == RETAKE_OK);
    check_widths("whole.take", "a", "b");
    check_widths("last.take", "a", "b");
    rt_bytes_free(&wide);
    free(path);
}

TEST(a_copy_of_an_old_take_loses_its_folders) {
    write_cars();
    Bytes glb = unscrubbed_glb("maria2/car.gltf");
    RawTake old = raw_take_start();
    raw_take_define(&old, KIND_ASSET, "/home/maria/car.glb", NULL, NULL);
    raw_take_define(&old, KIND_ENTITY, "a", "model", "/home/maria/car.glb");
    old.asset = rt_bytes_cursor(&glb);
    raw_take_add_rows(&old, 2, 1);
    raw_take_write(&old, "old.take");
    CHECK(run_retake("import old.take -o new.take") == 0);
    check_no_record_names_a_folder("new.take");
    ShotFixture fixture;
    fixture_open(&fixture, "new.take", "{'duration':1}");
    CHECK(box_size(scene_body_bounds(fixture.scene, 1)).x == 5);
    fixture_free(&fixture);
    rt_bytes_free(&glb);
}

TEST(a_gltf_keeps_the_text_that_is_no_path) {
#define KEPT "'url':'see https://a.example/b/c','pointer':'/cameras/0/x','and':'either/or / 1/2'"
    write_text("a.gltf",
               "{'asset':{'version':'2.0','copyright':'by "
               "/u/bob_art'},'nodes':[{'name':'/World/Car/Wheel'}],'extras':{" KEPT
               ",'a':'From \\\"C:\\\\Ann Lee\\\\caf\\u00e9.max\\\", by "
               "me','b':['//../ann/x.png','file:///ann/y','src:/ann/a.z','[/ann/b.z]']}}");
    write_text("b.gltf",
               "{" KEPT
               ",'a':'From \\\"caf\\u00e9.max\\\", by me','b':['x.png','y','src:a.z','[b.z]']}");
    Bytes glb = unscrubbed_glb("a.gltf");
    Bytes scrubbed = {0};
    rt_scrub_asset(rt_bytes_cursor(&glb), &scrubbed);
    Glb parsed;
    json_t *expected = json_load_file("b.gltf", 0, NULL);
    CHECK(scrubbed.count == glb.count &&
          glb_parse(rt_bytes_cursor(&scrubbed), &parsed, &test_report));
    CHECK(json_equal(json_object_get(parsed.json, "extras"), expected));
    CHECK(contains_text(&scrubbed, "/World/Car/Wheel") &&
          contains_text(&scrubbed, "by /u/bob_art"));
    json_decref(expected);
    json_decref(parsed.json);
    rt_bytes_free(&glb);
    rt_bytes_free(&scrubbed);
}

// The size of a PNG's signature and header chunk.
enum { PNG_HEADER_SIZE = 33 };

// Frees `picture`. FFmpeg verifies its checksums.
static void check_ffmpeg_decodes(Bytes *picture) {
    write_and_free_bytes("picture", picture);
    CHECK(run_shell("ffmpeg -v error -xerror -err_detect crccheck+explode -i picture -f null -") ==
          0);
}

// Inserts `metadata` into a picture at `offset`, and checks that only its folders are removed.
static void check_picture(const Bytes *plain, size_t offset, const void *metadata, size_t size) {
    Bytes with_metadata = {0};
    Bytes scrubbed = {0};
    rt_bytes_put(&with_metadata, plain->items, offset);
    rt_bytes_put(&with_metadata, metadata, size);
    rt_bytes_put(&with_metadata, plain->items + offset, plain->count - offset);
    rt_scrub_asset(rt_bytes_cursor(&with_metadata), &scrubbed);
    CHECK(scrubbed.count == with_metadata.count && !contains_text(&scrubbed, "maria") &&
          contains_text(&scrubbed, "s.blend"));
    CHECK(image_check_decodes(rt_bytes_cursor(&scrubbed), &test_report));
    assert_memory_equal(scrubbed.items + offset + size, plain->items + offset,
                        plain->count - offset);
    check_ffmpeg_decodes(&scrubbed);
    rt_bytes_free(&with_metadata);
}

TEST(a_picture_loses_the_folders_in_its_metadata) {
    Image image = image_allocate(8, 8);
    Bytes png = {0}, jpeg = {0};
    CHECK(image_encode_png(&image, &png, &test_report) &&
          image_encode_jpeg(&image, &jpeg, &test_report));
    static const char text[] = "\0\0\0\x18tEXtFile\0/home/maria/s.blend....";
    check_picture(&png, PNG_HEADER_SIZE, text, sizeof text - 1);
    static const char comment[] = "\xff\xfe\0\x15/home/maria/s.blend";
    check_picture(&jpeg, 2, comment, sizeof comment - 1);
    // Neither chance slashes nor a thumbnail's bytes are a path.
    static const char exif[] = "\xff\xd8\xff\xe1\0\x1e"
                               "Exif\0 /\x8a/x\0\xff\xd8\xff /home/x/\xff\xd9\0\0\0\xff";
    Bytes scrubbed = {0};
    rt_scrub_asset((ByteCursor){.data = (const uint8_t *)exif, .remaining = sizeof exif},
                   &scrubbed);
    CHECK(!scrubbed.count);
    Bytes with_compressed_text = {0};
    rt_bytes_put(&with_compressed_text, png.items, PNG_HEADER_SIZE);
    rt_bytes_put(&with_compressed_text, "\0\0\0\x0bzTXtFile\0\0maria....", 23);
    rt_bytes_put(&with_compressed_text, png.items + PNG_HEADER_SIZE, png.count - PNG_HEADER_SIZE);
    rt_scrub_asset(rt_bytes_cursor(&with_compressed_text), &scrubbed);
    CHECK(scrubbed.count == with_compressed_text.count && !contains_text(&scrubbed, "maria"));
    check_ffmpeg_decodes(&scrubbed);
    rt_bytes_free(&with_compressed_text);
    rt_bytes_free(&scrubbed);
    free(image.pixels);
    rt_bytes_free(&png);
    rt_bytes_free(&jpeg);
}

RUN_TESTS(CASE(only_a_path_that_leaves_its_folder_loses_its_folders),
          CASE(a_log_its_ghosts_and_its_options_leave_no_folder),
          CASE(a_recorder_and_its_saved_seconds_leave_no_folder),
          CASE(a_copy_of_an_old_take_loses_its_folders),
          CASE(a_gltf_keeps_the_text_that_is_no_path),
          CASE(a_picture_loses_the_folders_in_its_metadata))
