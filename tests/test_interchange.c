// Cameras and scenes that are exported for other programs agree with what Retake draws.
#include "drawing.h"
#include "skinned_model.h"
#include "views.h"

#include "model/gltf.h"

static const Vec3 BALL_POSITION = {1.5, 2.5, -1};
static const char *const SIZE_OPTIONS[] = {"--size 320x180", "--size 180x320",
                                           "--size 240x240 --set output.letterbox=1.5"};
enum { FRAME = 7 };

// A small white ball, seen off centre by a camera that is tilted, moving and shaken.
static void write_ball_replay(void) {
    start_log(
        ",'background':'#000000'",
        "{'entity':'ball','shape':'sphere','size':[0.3,0.3,0.3],'unlit':true,'color':'#ffffff'}\n"
        "{'t':0,'entity':'ball','pos':[1.5,2.5,-1]}\n{'t':0,'trauma':1}\n"
        "{'t':0,'camera':'game','pos':[6,4,8],'rot':[-0.1,0.3,0.15,0.93],'fov':50}\n"
        "{'t':1,'camera':'game','pos':[7,3,8]}\n");
}

// A position in a frame, in pixels from its top left.
typedef struct {
    double x, y;
} PixelPosition;

// The centroid of the ball's light in the frame that Retake draws. Also gives the frame's size.
static PixelPosition drawn_ball_position(const char *size_options, ImageSize *size) {
    char *options = rt_format("--blur off %s", size_options);
    const Image *picture = export_test_frame("a.jsonl", FRAME, options);
    free(options);
    PixelPosition weighted_sum = {0};
    double total_light = 0;
    for (int row = 0; row < picture->height; row++) {
        for (int column = 0; column < picture->width; column++) {
            const double light = linear_green_at(picture, column, row);
            weighted_sum.x += light * (column + 0.5);
            weighted_sum.y += light * (row + 0.5);
            total_light += light;
        }
    }
    CHECK(total_light > 3);
    *size = (ImageSize){picture->width, picture->height};
    return (PixelPosition){weighted_sum.x / total_light, weighted_sum.y / total_light};
}

static void read_numbers(const char *text, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        CHECK(end != text);
        text = end;
    }
}

// The columns of a .chan or a .cam.
enum {
    COLUMN_POSITION = 1,
    COLUMN_ANGLE_X = 4,
    COLUMN_ANGLE_Y,
    COLUMN_ANGLE_Z,
    COLUMN_FOV,
    COLUMN_COUNT
};

static void read_last_row(const char *path, double row[COLUMN_COUNT]) {
    CHECK(run_shell("tail -1 %s >row", path) == 0);
    read_numbers(read_text("row"), row, COLUMN_COUNT);
}

// Undoes a rotation from axis `a` towards axis `b`.
static void undo_rotation(double *a, double *b, double degrees) {
    const double cosine = cos(degrees * PI / 180);
    const double sine = sin(degrees * PI / 180);
    const double old_a = *a;
    *a = cosine * old_a + sine * *b;
    *b = cosine * *b - sine * old_a;
}

// A .chan has Retake's axes and a vertical field of view.
static PixelPosition project_through_chan(const double row[COLUMN_COUNT], ImageSize size) {
    Vec3 point = vec_sub(BALL_POSITION, vec_load(row + COLUMN_POSITION));
    undo_rotation(&point.z, &point.x, row[COLUMN_ANGLE_Y]);
    undo_rotation(&point.y, &point.z, row[COLUMN_ANGLE_X]);
    undo_rotation(&point.x, &point.y, row[COLUMN_ANGLE_Z]);
    const double scale = size.height / 2.0 / tan(row[COLUMN_FOV] * PI / 360) / -point.z;
    return (PixelPosition){size.width / 2.0 + point.x * scale, size.height / 2.0 - point.y * scale};
}

// A .cam is in centimetres, with X forward, Y left and Z up, and has a horizontal field of view.
static PixelPosition project_through_cam(const double row[COLUMN_COUNT], ImageSize size) {
    const Vec3 ball = {-100 * BALL_POSITION.z, -100 * BALL_POSITION.x, 100 * BALL_POSITION.y};
    Vec3 point = vec_sub(ball, vec_load(row + COLUMN_POSITION));
    undo_rotation(&point.x, &point.y, row[COLUMN_ANGLE_Z]);
    undo_rotation(&point.z, &point.x, row[COLUMN_ANGLE_Y]);
    undo_rotation(&point.y, &point.z, row[COLUMN_ANGLE_X]);
    const double scale = size.width / 2.0 / tan(row[COLUMN_FOV] * PI / 360) / point.x;
    return (PixelPosition){size.width / 2.0 - point.y * scale, size.height / 2.0 - point.z * scale};
}

static void check_close(const char *label, PixelPosition a, PixelPosition b) {
    double pixels = hypot(a.x - b.x, a.y - b.y);
    print_message("%s: %.3f px\n", label, pixels);
    CHECK_NEAR(pixels, 0, 0.5);
}

static void write_camera(const char *size_options, const char *path) {
    CHECK(run_retake("camera a.jsonl --preset plain %s --frames 0-%d -o %s", size_options, FRAME,
                     path) == 0);
}

TEST(a_point_projects_through_the_text_files_to_where_it_is_drawn) {
    write_ball_replay();
    for (size_t i = 0; i < COUNT_OF(SIZE_OPTIONS); i++) {
        ImageSize size;
        PixelPosition drawn = drawn_ball_position(SIZE_OPTIONS[i], &size);
        double row[COLUMN_COUNT];
        write_camera(SIZE_OPTIONS[i], "a.chan");
        read_last_row("a.chan", row);
        check_close("chan", project_through_chan(row, size), drawn);
        write_camera(SIZE_OPTIONS[i], "a.cam");
        read_last_row("a.cam", row);
        check_close("cam", project_through_cam(row, size), drawn);
    }
}

// Returns where Blender projects the ball. The file "probe" then lists the bounds of each mesh too.
static PixelPosition probe_in_blender(const char *path, int frame, ImageSize size) {
    if (run_shell("command -v blender >/dev/null") != 0) {
        print_message("Blender is not installed\n");
        skip();
    }
    CHECK(run_shell(
              "blender -b --python-exit-code 1 -P \"$SOURCE/tests/blender_probe.py\" -- %s %d %d "
              "%d %g %g %g >blender.log",
              path, frame, size.width, size.height, BALL_POSITION.x, BALL_POSITION.y,
              BALL_POSITION.z) == 0);
    double pixel[2];
    read_numbers(read_text("probe"), pixel, 2);
    return (PixelPosition){pixel[0], pixel[1]};
}

TEST(blender_sees_the_point_where_it_is_drawn) {
    write_ball_replay();
    for (size_t i = 0; i < COUNT_OF(SIZE_OPTIONS); i++) {
        ImageSize size;
        PixelPosition drawn = drawn_ball_position(SIZE_OPTIONS[i], &size);
        write_camera(SIZE_OPTIONS[i], "a.glb");
        check_close("glb in Blender", probe_in_blender("a.glb", FRAME, size), drawn);
        write_camera(SIZE_OPTIONS[i], "a.chan");
        check_close("chan in Blender", probe_in_blender("a.chan", FRAME, size), drawn);
    }
}

// At half speed: a cart with a fast wheel, a crate that comes and goes, a skinned model and a
// morphed one.
static void export_animated_scene(void) {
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
    export_animated_scene();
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

TEST(a_still_entity_has_no_keys_and_a_replay_is_hidden_outside_its_clips) {
    write_ball_replay();
    CHECK(run_shell("sed 's/ball/other/' a.jsonl >b.jsonl") == 0);
    write_text("a.json", "{'retake_shot':1,'clips':[{'replay':'a.jsonl'},{'replay':'b.jsonl'}]}");
    CHECK(run_retake("export a.json -o a.glb") == 0);
    Bytes packed = {0};
    Model model;
    CHECK(gltf_pack_and_read_metadata("a.glb", NULL, &packed, &model, &test_report));
    const int ball = model_find_node(&model, "ball");
    const int other = model_find_node(&model, "other");
    CHECK(ball >= 0 && other >= 0);
    EACH (channel, model.animations.items[0].channels)
        CHECK(channel->node != ball && channel->node != other);
    Transform *nodes = rt_alloc(model.nodes.count, sizeof *nodes);
    for (int frame = 29; frame <= 30; frame++) {
        animation_sample_transforms(model.animations.items, frame / 30.0, nodes);
        CHECK_NEAR(nodes[model.nodes.items[ball].parent].scale.x, frame == 29, 1e-6);
        CHECK_NEAR(nodes[model.nodes.items[other].parent].scale.x, frame == 30, 1e-6);
    }
    free(nodes);
    model_free(&model);
    rt_bytes_free(&packed);
}

// Whether the latest probe_in_blender found a mesh with these bounds.
static bool blender_found(Box box) {
    return run_shell(
               "awk 'function off(i, v) { return ($(NF - i) - v) ^ 2 } NR > 1 && off(5, %g) + "
               "off(4, %g) + off(3, %g) + "
               "off(2, %g) + off(1, %g) + off(0, %g) < 1e-5 { found = 1 } END { exit !found }' "
               "probe",
               box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z) == 0;
}

TEST(blender_poses_the_scene_as_the_film_does) {
    export_animated_scene();
    probe_in_blender("a.glb", 30, (ImageSize){320, 180});
    CHECK(blender_found((Box){{-1, 4.5, -0.5}, {1, 5.5, 0.5}}));
    CHECK(blender_found((Box){{-1, -1, -1}, {1, 1, 1}}));
    CHECK(blender_found((Box){{-12, -6, 0}, {-6, -4, 0}}));
    probe_in_blender("a.glb", 12, (ImageSize){320, 180}); // Blender takes no weight over 1
    CHECK(blender_found((Box){{8, -6, 0}, {12, -3.2, 0}}));
    probe_in_blender("a.glb", 45, (ImageSize){320, 180});
    CHECK(blender_found((Box){{0}, {0}}));
}

RUN_TESTS(CASE(a_point_projects_through_the_text_files_to_where_it_is_drawn),
          CASE(blender_sees_the_point_where_it_is_drawn),
          CASE(the_scene_file_plays_as_the_film_does),
          CASE(a_still_entity_has_no_keys_and_a_replay_is_hidden_outside_its_clips),
          CASE(blender_poses_the_scene_as_the_film_does))
