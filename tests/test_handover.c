// Cameras and scenes that are handed to other programs agree with what Retake draws.
#include "drawing.h"
#include "skinned_model.h"
#include "views.h"

#include "model/gltf.h"

static const Vec3 SPOT = {1.5, 2.5, -1};
static const char *const SHAPES[] = {"--size 320x180", "--size 180x320",
                                     "--size 240x240 --set output.letterbox=1.5"};
enum { FRAME = 7 };

// A small white ball, seen off centre by a camera that is tilted, moving and shaken.
static void write_spot(void) {
    start_log(
        ",'background':'#000000'",
        "{'entity':'spot','shape':'sphere','size':[0.3,0.3,0.3],'unlit':true,'color':'#ffffff'}\n"
        "{'t':0,'entity':'spot','pos':[1.5,2.5,-1]}\n{'t':0,'trauma':1}\n"
        "{'t':0,'camera':'game','pos':[6,4,8],'rot':[-0.1,0.3,0.15,0.93],'fov':50}\n"
        "{'t':1,'camera':'game','pos':[7,3,8]}\n");
}

static FramePosition drawn_spot(const char *shape, ImageSize *size) {
    char *options = rt_format("--blur off %s", shape);
    const Image *picture = export_test_frame("a.jsonl", FRAME, options);
    free(options);
    double x = 0, y = 0, sum = 0;
    for (int row = 0; row < picture->height; row++) {
        for (int column = 0; column < picture->width; column++) {
            double light = linear_green_at(picture, column, row);
            x += light * (column + 0.5);
            y += light * (row + 0.5);
            sum += light;
        }
    }
    CHECK(sum > 3);
    *size = (ImageSize){picture->width, picture->height};
    return (FramePosition){x / sum, y / sum};
}

static void read_numbers(const char *text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        CHECK(end != text);
        text = end;
    }
}

static void last_row(const char *path, double row[8]) {
    CHECK(run_shell("tail -1 %s >row", path) == 0);
    read_numbers(read_text("row"), row, 8);
}

// Undoes a turn from axis `a` towards axis `b`.
static void unturn(double *a, double *b, double degrees) {
    double c = cos(degrees * PI / 180), s = sin(degrees * PI / 180), was = *a;
    *a = c * was + s * *b;
    *b = c * *b - s * was;
}

static FramePosition through_chan(const double row[8], ImageSize size) {
    Vec3 p = vec_sub(SPOT, vec_load(row + 1));
    unturn(&p.z, &p.x, row[5]);
    unturn(&p.y, &p.z, row[4]);
    unturn(&p.x, &p.y, row[6]);
    double pixels = size.height / 2.0 / tan(row[7] * PI / 360) / -p.z;
    return (FramePosition){size.width / 2.0 + p.x * pixels, size.height / 2.0 - p.y * pixels};
}

static FramePosition through_cam(const double row[8], ImageSize size) {
    Vec3 p = vec_sub((Vec3){-100 * SPOT.z, -100 * SPOT.x, 100 * SPOT.y}, vec_load(row + 1));
    unturn(&p.x, &p.y, row[6]);
    unturn(&p.z, &p.x, row[5]);
    unturn(&p.y, &p.z, row[4]);
    double pixels = size.width / 2.0 / tan(row[7] * PI / 360) / p.x;
    return (FramePosition){size.width / 2.0 - p.y * pixels, size.height / 2.0 - p.z * pixels};
}

static void check_close(const char *what, FramePosition a, FramePosition b) {
    double pixels = hypot(a.x - b.x, a.y - b.y);
    print_message("%s: %.3f px\n", what, pixels);
    CHECK_NEAR(pixels, 0, 0.5);
}

static void write_camera(const char *shape, const char *path) {
    CHECK(run_retake("camera a.jsonl --preset plain %s --frames 0-%d -o %s", shape, FRAME, path) ==
          0);
}

TEST(a_point_projects_through_the_text_files_to_where_it_is_drawn) {
    write_spot();
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        ImageSize size;
        FramePosition drawn = drawn_spot(SHAPES[i], &size);
        double row[8];
        write_camera(SHAPES[i], "a.chan");
        last_row("a.chan", row);
        check_close("chan", through_chan(row, size), drawn);
        write_camera(SHAPES[i], "a.cam");
        last_row("a.cam", row);
        check_close("cam", through_cam(row, size), drawn);
    }
}

static FramePosition probe(const char *path, int frame, ImageSize size) {
    if (run_shell("command -v blender >/dev/null") != 0) {
        print_message("Blender is not installed\n");
        skip();
    }
    CHECK(run_shell(
              "blender -b --python-exit-code 1 -P \"$SOURCE/tests/blender_probe.py\" -- %s %d %d "
              "%d %g %g %g >blender.log",
              path, frame, size.width, size.height, SPOT.x, SPOT.y, SPOT.z) == 0);
    double pixel[2];
    read_numbers(read_text("probe"), pixel, 2);
    return (FramePosition){pixel[0], pixel[1]};
}

TEST(blender_sees_the_point_where_it_is_drawn) {
    write_spot();
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        ImageSize size;
        FramePosition drawn = drawn_spot(SHAPES[i], &size);
        write_camera(SHAPES[i], "a.glb");
        check_close("glb in Blender", probe("a.glb", FRAME, size), drawn);
        write_camera(SHAPES[i], "a.chan");
        check_close("chan in Blender", probe("a.chan", FRAME, size), drawn);
    }
}

// At half speed: a cart with a fast wheel, a crate that comes and goes, and two puppets.
static void write_yard(void) {
    write_skinned_model("'skin':0");
    start_log(",'background':'#000000'",
              "{'entity':'cart','shape':'box','size':[2,1,1],'unlit':true,'color':'#ff8000'}\n"
              "{'entity':'wheel','shape':'box','size':[3,0.4,0.4],'parent':'cart','unlit':true}\n"
              "{'entity':'crate','shape':'box','size':[2,2,2],'unlit':true,'color':'#0080ff'}\n"
              "{'entity':'skinned','model':'puppet.gltf'}\n{'entity':'morphed','model':'puppet."
              "gltf'}\n" CARD_SCENE_CAMERA "{'t':0,'entity':'cart','pos':[-10,5,0]}\n"
              "{'t':0,'entity':'wheel','pos':[0,0,1],'rot':[0,0,0,1],'spin':[0,0,14400]}\n"
              "{'t':0,'entity':'skinned','pos':[-10,-5,0],'anim':'linear','anim_time':0}\n"
              "{'t':0,'entity':'morphed','pos':[10,-5,0],'anim':'swell','anim_time':0}\n"
              "{'t':0.41,'entity':'crate','pos':[0,0,0]}\n{'t':0.71,'entity':'crate','gone':true}\n"
              "{'t':1,'entity':'cart','pos':[10,5,0]}\n"
              "{'t':1,'entity':'wheel','rot':[0,0,0,1],'spin':[0,0,14400]}\n");
    CHECK(run_retake("export a.jsonl --preset plain --size 320x180 --speed 0.5 -o a.glb") == 0);
}

TEST(the_scene_file_plays_as_the_film_does) {
    write_yard();
    write_text("b.jsonl",
               "{'retake_log':1,'background':'#000000','level':'a.glb'}\n" CARD_SCENE_CAMERA
               "{'t':2,'event':'end'}\n");
    static const int frames[] = {1, 24, 25, 42, 43, 58};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        const Image *film =
            export_test_frame("a.jsonl", frames[i], "--speed 0.5 --blur reference --samples 16");
        CHECK(psnr(film, export_test_frame("b.jsonl", frames[i], "--blur reference --samples 16")) >
              45);
    }
}

TEST(what_is_still_has_no_keys_and_replays_take_turns) {
    write_spot();
    CHECK(run_shell("sed 's/spot/other/' a.jsonl >b.jsonl") == 0);
    write_text("a.json", "{'retake_shot':1,'clips':[{'replay':'a.jsonl'},{'replay':'b.jsonl'}]}");
    CHECK(run_retake("export a.json -o a.glb") == 0);
    Bytes packed = {0};
    Model model;
    CHECK(gltf_pack_and_read_metadata("a.glb", NULL, &packed, &model, &test_report));
    int spot = model_find_node(&model, "spot"), other = model_find_node(&model, "other");
    CHECK(spot >= 0 && other >= 0);
    EACH (channel, model.animations.items[0].channels)
        CHECK(channel->node != spot && channel->node != other);
    Transform *nodes = rt_alloc(model.nodes.count, sizeof *nodes);
    for (int frame = 29; frame <= 30; frame++) {
        animation_sample_transforms(model.animations.items, frame / 30.0, nodes);
        CHECK_NEAR(nodes[model.nodes.items[spot].parent].scale.x, frame == 29, 1e-6);
        CHECK_NEAR(nodes[model.nodes.items[other].parent].scale.x, frame == 30, 1e-6);
    }
    free(nodes);
    model_free(&model);
    rt_bytes_free(&packed);
}

static bool blender_found(Box box) {
    return run_shell(
               "awk 'function off(i, v) { return ($(NF - i) - v) ^ 2 } NR > 1 && off(5, %g) + "
               "off(4, %g) + off(3, %g) + "
               "off(2, %g) + off(1, %g) + off(0, %g) < 1e-5 { found = 1 } END { exit !found }' "
               "probe",
               box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z) == 0;
}

TEST(blender_poses_the_scene_as_the_film_does) {
    write_yard();
    probe("a.glb", 30, (ImageSize){320, 180});
    CHECK(blender_found((Box){{-1, 4.5, -0.5}, {1, 5.5, 0.5}}));
    CHECK(blender_found((Box){{-1, -1, -1}, {1, 1, 1}}));
    CHECK(blender_found((Box){{-12, -6, 0}, {-6, -4, 0}}));
    probe("a.glb", 12, (ImageSize){320, 180}); // Blender takes no weight over 1
    CHECK(blender_found((Box){{8, -6, 0}, {12, -3.2, 0}}));
    probe("a.glb", 45, (ImageSize){320, 180});
    CHECK(blender_found((Box){{0}, {0}}));
}

RUN_TESTS(CASE(a_point_projects_through_the_text_files_to_where_it_is_drawn),
          CASE(blender_sees_the_point_where_it_is_drawn),
          CASE(the_scene_file_plays_as_the_film_does),
          CASE(what_is_still_has_no_keys_and_replays_take_turns),
          CASE(blender_poses_the_scene_as_the_film_does))
