// The engines' recorders. Each has a driver in tests/engines/ that plays one scene, in its own axes
// and idioms, for 128 ticks of 1/64 s. The expected values are here, in glTF's axes.
#include "drawing.h"
#include "views.h"

#include <retake/retake.h>

#include "base/color.h"

#define HERO "Zoë's 勇者\\"
#define TICK_SECONDS (1 / 64.0)
#define DEFAULT_SHAKE "NOISE=perlin EXPONENT=2"

typedef struct {
    const char *name;
    RetakeAxes axes;
    // Lines of shell. The first succeeds if the engine is on this machine.
    const char *detect_command, *install_command, *run_command;
} EngineDriver;

// Each is installed as docs/engines.md says.
static const EngineDriver three = {
    .name = "three.js",
    .axes = RETAKE_AXES_GLTF,
    .detect_command = "command -v node && test -d \"$SOURCE/engines/node_modules/three\"",
    .install_command =
        "cp -r \"$SOURCE\"/engines/three \"$SOURCE\"/engines/package.json "
        "\"$SOURCE\"/tests/engines/three.mjs . && ln -sfn \"$SOURCE/engines/node_modules\" .",
    .run_command = "node three.mjs",
};
static const EngineDriver godot = {
    .name = "Godot 3",
    .axes = RETAKE_AXES_GODOT,
    .detect_command = "command -v godot3-server",
    .install_command = "mkdir -p game/retake && echo config_version=4 >game/project.godot && "
                       "cp \"$SOURCE\"/engines/godot/* \"$SOURCE\"/engines/godot3/* game/retake && "
                       "cp \"$SOURCE\"/tests/engines/godot3.gd game",
    .run_command = "XDG_DATA_HOME=\"$PWD\" godot3-server --path game --fixed-fps 64 -s godot3.gd",
};
static const EngineDriver unity = {
    .name = "Mono",
    .axes = RETAKE_AXES_UNITY,
    .detect_command = "command -v mcs && command -v mono",
    .install_command = "test -f game.exe || mcs -out:game.exe \"$SOURCE\"/tests/engines/Unity.cs "
                       "\"$SOURCE\"/engines/unity/Core/*.cs",
    .run_command = "mono game.exe",
};

// Returns the driver's status. `settings` are its environment variables, and it prints to
// "driver.log".
static int run_driver(const EngineDriver *driver, const char *settings) {
    return run_shell("timeout 60 env LC_ALL= LANG=en_US FOLDER=\"$PWD/out\" %s %s >driver.log 2>&1",
                     settings, driver->run_command);
}

// As run_driver, but in a new installation with no earlier recording.
static int install_and_run(const EngineDriver *driver, const char *settings) {
    if (run_shell("(%s) >/dev/null", driver->detect_command) != 0) {
        print_message("%s is not installed\n", driver->name);
        skip();
    }
    write_test_png("poster.png", 2, 2, "\xff\0\0\xff\0\xff\0\xff\0\0\xff\xff\xff\xff\0\xff");
    CHECK(run_shell("rm -rf out && (%s)", driver->install_command) == 0);
    return run_driver(driver, settings);
}

static void play_scene(const EngineDriver *driver, const char *settings) {
    if (install_and_run(driver, settings) != 0 || strstr(read_text("driver.log"), "SCRIPT ERROR"))
        fail_msg("%s", read_text("driver.log"));
}

// Reads the numbers that follow `label`, and returns the text after them.
static const char *read_numbers(const char *text, const char *label, double *numbers, int count) {
    CHECK_CONTAINS(text, label);
    text = strstr(text, label) + strlen(label);
    for (int i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        CHECK(end > text);
        text = end;
    }
    return text;
}

static Quat yaw_pitch_roll(double yaw, double pitch, double roll) {
    return quat_mul(quat_mul(rotation_from_degrees(0, yaw, 0), rotation_from_degrees(pitch, 0, 0)),
                    rotation_from_degrees(0, 0, roll));
}

static void check_poses(Take *take) {
    int camera = rt_take_find(take, KIND_CAMERA, "game");
    for (int tick = 0; tick <= 128; tick++) {
        const double t = tick * TICK_SECONDS;
        const double camera_t = fmin(t, 1.5); // the camera stops there
        EntityPose hero = pose_at(take, HERO, t);
        EntityPose hand = pose_at(take, "hand", t);
        CHECK_VEC(hero.position, 1 + 2 * t, 0.5 * t * t - 1, -t, 1e-6);
        CHECK_NEAR(degrees_between(hero.rotation, yaw_pitch_roll(40 * t, 25 * t, -15 * t)), 0,
                   1e-4);
        CHECK_VEC(hero.scale, 1, 1, 1, 1e-6);
        CHECK_VEC(hand.position, 0.7, 0.2, 0.4, 1e-6);
        CHECK_NEAR(degrees_between(hand.rotation, yaw_pitch_roll(0, 50 * t, 20 * t)), 0, 1e-4);
        CHECK_VEC(hand.scale, 1, 2, 3, 1e-6);
        View view = rt_sample_camera(take, camera, sample_time_at(t));
        CHECK_VEC(view.position, -camera_t, 0.5 * camera_t, 10 + camera_t, 1e-6);
        CHECK_NEAR(degrees_between(view.rotation,
                                   yaw_pitch_roll(10 * camera_t, -5 * camera_t, 3 * camera_t)),
                   0, 1e-4);
        CHECK_NEAR(view.fov_degrees, 83.974425, 1e-4);
    }
}

static const double *row_at(Take *take, DefinitionKind kind, const char *name, int tick) {
    const double *row =
        rt_sample_latest_row(take, rt_take_find(take, kind, name), tick * TICK_SECONDS);
    CHECK(row);
    return row;
}

static void check_events_and_inputs(Take *take) {
    // The bolt appears, rests, is teleported, rests, takes a step and goes.
    CHECK(!pose_at(take, "bolt", 15 * TICK_SECONDS).exists &&
          pose_at(take, "bolt", 16 * TICK_SECONDS).exists);
    CHECK_VEC(pose_at(take, "bolt", 47.5 * TICK_SECONDS).position, 0, 20, 0, 1e-6);
    CHECK_VEC(pose_at(take, "bolt", 78.5 * TICK_SECONDS).position, 5, 20, 0, 1e-6);
    CHECK_VEC(pose_at(take, "bolt", 79.5 * TICK_SECONDS).position, 5.5, 20, 0, 0.2);
    CHECK(pose_at(take, "bolt", 95 * TICK_SECONDS).exists &&
          !pose_at(take, "bolt", 96 * TICK_SECONDS).exists);
    for (int tick = 0; tick <= 128; tick++)
        CHECK((row_flags(row_at(take, KIND_CAMERA, "game", tick)) & ROW_FLAG_TELEPORT) ==
              (tick == 32));

    int hero = rt_take_find(take, KIND_ENTITY, HERO);
    const double *focus = row_at(take, KIND_FOCUS, "game", 63);
    CHECK(focus[FOCUS_SUBJECT] == hero && focus[FOCUS_TARGET] == -1);
    focus = row_at(take, KIND_FOCUS, "game", 64);
    CHECK(focus[FOCUS_TARGET] == rt_take_find(take, KIND_ENTITY, "hand"));
    CHECK(row_at(take, KIND_INPUT, "stick", 63)[INPUT_VALUE] == 0.25);
    CHECK(row_at(take, KIND_INPUT, "stick", 64)[INPUT_VALUE] == -0.5);
    CHECK(rt_sample_input_delta(take, rt_take_find(take, KIND_INPUT, "mouse"), 0, 1) == 64 * 1.5);
    CHECK(run_retake("dump out/replay.jsonl") == 0);
    CHECK_CONTAINS(read_text("stdout"), "{\"t\":1,\"event\":\"say \\\"hi\\\"\\n\\t😀\","
                                        "\"entity\":\"Zoë's 勇者\\\\\",\"value\":2.5}");
}

static void check_motion(const EngineDriver *driver, const char *settings) {
    play_scene(driver, settings);
    CHECK(!strstr(read_text("driver.log"), "Retake:"));
    Take *take = open_replay("out/replay.jsonl");
    CHECK(rt_take_start(take) == 0 && rt_take_end(take) == 2 && !test_warnings[0]);
    check_poses(take);
    check_events_and_inputs(take);
    rt_take_destroy(take);
}

static void moves_as_known(const EngineDriver *driver) {
    check_motion(driver, DEFAULT_SHAKE);
}

static void keeps_its_decimal_points(const EngineDriver *driver) {
    if (run_shell("test -d de_DE.UTF-8 || localedef -i de_DE -f UTF-8 ./de_DE.UTF-8") != 0) {
        print_message("locales is not installed\n");
        skip();
    }
#define GERMAN "LOCPATH=\"$PWD\" LANG=de_DE.UTF-8 LC_ALL=de_DE.UTF-8 "
    CHECK(run_shell("test \"$(" GERMAN "locale decimal_point)\" = ,") == 0);
    check_motion(driver, GERMAN DEFAULT_SHAKE);
    if (driver == &unity)
        CHECK_CONTAINS(read_text("driver.log"), "a half is 0,5");
}

// On the first frame a metre of the plane z = 0 is ten pixels, and its origin is in the middle.
static Vec3 color_at(const Image *picture, double x, double y) {
    return rgb_at(picture, (int)(160 + 10 * x), (int)(90 - 10 * y));
}

static void shows_the_level(const EngineDriver *driver) {
    const Vec3 background = {0x10, 0x20, 0x30};
    const Vec3 orange = {255, 0x80, 0x20};
    const Vec3 blue = {0x20, 0x80, 255};
    const struct {
        const char *description;
        double x, y;
        Vec3 color;
    } probes[] = {
        {"the poster's top left", -11, 6, {255, 0, 0}},
        {"its top right", -9, 6, {0, 255, 0}},
        {"its bottom left", -11, 4, {0, 0, 255}},
        {"its bottom right", -9, 4, {255, 255, 0}},
        {"a triangle's upright side", -3.5, 6, orange},
        {"its foot", -1, 3.5, orange},
        {"beyond its slope", -1, 6, background},
        {"one that faces away", 5, 4, background},
        {"a mirrored one", 11.5, 6, orange},
        {"beyond that one's slope", 9, 6, background},
        {"a hidden one", -5, -1, background},
        {"the hero", 4, -0.5, orange},
        {"one that its bone has raised and turned", 2.5, -4, orange},
        {"its other tip", 0, -6.5, orange},
        {"where it was bound", 4, -7.5, background},
        {"a tile", 9, -5, blue},
        {"between the tiles", 11, -5, background},
        {"the other tile", 13, -5, blue},
    };
    play_scene(driver, DEFAULT_SHAKE);
    CHECK(!strstr(read_text("out/replay.jsonl"), "unseen")); // masks, lines and shadow casters
    // A take needs nothing of the folder that it came from.
    CHECK(run_retake("import out/replay.jsonl -o a.take") == 0 && run_shell("rm -r out") == 0);
    const Image *picture = export_test_frame("a.take", 0, "--blur off");
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        Vec3 found = color_at(picture, probes[i].x, probes[i].y);
        if (vec_distance(found, probes[i].color) > 2)
            fail_msg("%s is %g, %g, %g", probes[i].description, found.x, found.y, found.z);
    }
    // The sun is to the right. One triangle's normals lean towards it, and its mirror image's away.
    CHECK(color_at(picture, -8, -6).y > color_at(picture, -11, -6).y + 60);

    ShotFixture fixture;
    fixture_open(&fixture, "a.take", "{'retake_shot':1}");
    CHECK_VEC(fixture.scene->environment.to_sun, 2 / sqrt(5), 0, 1 / sqrt(5), 1e-6);
    CHECK(fixture.scene->lights.count == 1);
    const SceneLight *light = &fixture.scene->lights.items[0];
    Affine body = scene_place_body(fixture.scene, light->body, sample_time_at(0)).world;
    Affine spot = affine_mul(&body, &light->local_transform);
    CHECK_VEC(spot.origin, 3, 30, 0, 1e-6);
    CHECK_VEC(spot.z, -1, 0, 0, 1e-6); // it shines down its -Z
    fixture_free(&fixture);
}

static void matches_the_vectors(const EngineDriver *driver) {
    // The page has a table of single values, and then a shaken position and rotation.
    enum {
        TABLE_COUNT = 8,
        POSITION_AT = TABLE_COUNT,
        ROTATION_AT = POSITION_AT + 3,
        VALUE_COUNT = ROTATION_AT + 4
    };
    double documented[VALUE_COUNT];
    double found[VALUE_COUNT];
    const char *page = read_numbers(read_text(SOURCE_ROOT "/docs/shake.md"), "## Test", NULL, 0);
    for (int i = 0; i < TABLE_COUNT; i++)
        page = read_numbers(page, ")` |", &documented[i], 1);
    page = read_numbers(page, "\nposition", documented + POSITION_AT, 3);
    read_numbers(page, "\nrotation", documented + ROTATION_AT, 4);
    play_scene(driver, DEFAULT_SHAKE);
    read_numbers(read_text("driver.log"), "vectors", found, VALUE_COUNT);
    for (int i = 0; i < VALUE_COUNT; i++)
        CHECK_NEAR(found[i], documented[i], 0);
}

static void shakes_as_retake_does(const EngineDriver *driver) {
    const char *const shakes[] = {DEFAULT_SHAKE, "NOISE=random EXPONENT=1.5",
                                  "NOISE=sign EXPONENT=0.75"};
    for (size_t i = 0; i < COUNT_OF(shakes); i++) {
        play_scene(driver, shakes[i]);
        // Trauma of 0.6 comes on tick 64 and of 0.3 on tick 100. Together they last 57.6 ticks.
        CHECK(run_retake("verify out/replay.jsonl") == 0);
        CHECK_CONTAINS(read_text("stdout"), "the shake matches bit for bit on all 58 ticks");
        // On tick 80, the game's shaken view is the same as an export's.
        double numbers[7];
        read_numbers(read_text("driver.log"), "seen", numbers, 7);
        View game_view =
            retake_view_from_axes(driver->axes, (View){.position = vec_load(numbers),
                                                       .rotation = quat_load(numbers + 3)});
        ShotFixture fixture;
        fixture_open(&fixture, "out/replay.jsonl", "{'retake_shot':1,'output':{'fps':64}}");
        View exported_view = view_at(&fixture, 80);
        CHECK_NEAR(vec_distance(game_view.position, exported_view.position), 0, 1e-5);
        CHECK_NEAR(degrees_between(game_view.rotation, exported_view.rotation), 0, 1e-4);
        CHECK(vec_distance(game_view.position, (Vec3){-1.25, 0.625, 11.25}) > 1e-3);
        fixture_free(&fixture);
    }
}

static void check_warned_once(const char *warning) {
    const char *rest = read_numbers(read_text("driver.log"), warning, NULL, 0);
    CHECK(!strstr(rest, warning));
}

static void says_what_is_wrong(const EngineDriver *driver) {
    play_scene(driver, DEFAULT_SHAKE " BAD_VALUES=1");
    check_warned_once("Retake: trauma must be a finite number from 0 up");
    check_warned_once("Retake: the input \"stick\" must be a finite number");
    check_warned_once("Retake: the pose of \"bolt\" is not finite");
    Take *take = open_replay("out/replay.jsonl");
    check_poses(take);
    CHECK(pose_at(take, "bolt", 64 * TICK_SECONDS).exists &&
          !pose_at(take, "bolt", 65 * TICK_SECONDS).exists);
    rt_take_destroy(take);

    play_scene(driver, DEFAULT_SHAKE " FOLDER=\"$PWD/poster.png/out\"");
    check_warned_once("Retake: cannot write");
    CHECK_CONTAINS(read_text("driver.log"), "vectors"); // the game played to its end

    install_and_run(driver, "NOISE=perlin EXPONENT=99");
    CHECK_CONTAINS(read_text("driver.log"), "Retake: the shake's exponent must be from 0.1 to 16");
}

// A recorder declares an entity for each look of a light or a material. This sums the lights and
// mesh parts of all entities whose names have one prefix.
typedef struct {
    int count, visible_count;
    Vec3 color; // the sum of the visible ones, in linear light
} LookSummary;

static void add_look(LookSummary *looks, const Scene *scene, int body, const char *name, int tick,
                     Vec3 color) {
    const char *body_name = scene->bodies.items[body].name;
    if (!body_name || strncmp(body_name, name, strlen(name)) != 0)
        return;
    looks->count++;
    if (scene_place_body(scene, body, sample_time_at(tick * TICK_SECONDS)).exists) {
        looks->visible_count++;
        looks->color = vec_add(looks->color, color);
    }
}

static LookSummary looks_at(const Scene *scene, const char *name, int tick) {
    LookSummary looks = {0};
    EACH (light, scene->lights)
        add_look(&looks, scene, light->body, name, tick, light->light.color);
    EACH (part, scene->parts)
        add_look(&looks, scene, part->body, name, tick, part->material.base_color);
    return looks;
}

// The lamp and the colours change on tick 16, fade from tick 32 to tick 80, and change again on
// tick 96.
static double fade_at(int tick) {
    return clamp((tick - 32) / 48.0, 0, 1);
}

static double flash_intensity_at(int tick) {
    if (tick < 16)
        return 0;
    return tick >= 96 ? 5 : 5 * (1 - fade_at(tick));
}

static void check_flash(const Scene *scene) {
    for (int tick = 0; tick <= 128; tick++) {
        double expected = flash_intensity_at(tick);
        LookSummary looks = looks_at(scene, "flash/", tick);
        CHECK(looks.visible_count == (expected > 0) && looks.count <= 20);
        CHECK_NEAR(looks.color.y, expected, expected == 5 ? 1e-6 : 0.19 * expected);
    }
}

static void check_colors(const Scene *scene, const char *name) {
    for (int tick = 0; tick <= 128; tick++) {
        double fade = fade_at(tick);
        Vec3 expected = tick < 16 || tick >= 96 ? (Vec3){1, 0, 0} : (Vec3){0, 1 - fade, fade};
        LookSummary looks = looks_at(scene, name, tick);
        CHECK(looks.visible_count == 1 && looks.count <= 34);
        Vec3 found = {rt_srgb_from_linear(looks.color.x), rt_srgb_from_linear(looks.color.y),
                      rt_srgb_from_linear(looks.color.z)};
        CHECK_VEC(found, expected.x, expected.y, expected.z,
                  fade > 0 && fade < 1 ? 1 / 16.0 : 1e-6);
    }
}

static void follows_changing_looks(const EngineDriver *driver) {
    play_scene(driver, DEFAULT_SHAKE " CHANGING=1");
    check_warned_once("Retake: \"sun\" came after the first frame");
    check_warned_once("Retake: a lamp or colour has had 100 looks");
    ShotFixture fixture;
    fixture_open(&fixture, "out/replay.jsonl", "{'retake_shot':1}");
    check_flash(fixture.scene);
    check_colors(fixture.scene, "chameleon/");
    // The disco light has another colour on every tick. In three.js it is also a spot that is too
    // wide.
    LookSummary disco = looks_at(fixture.scene, "disco/", 128);
    CHECK(disco.count == 100 && disco.visible_count == 1);
    if (driver == &three) {
        check_warned_once("Retake: \"fog\" came after the first frame");
        check_colors(fixture.scene, "swarm/");
        CHECK_CONTAINS(read_text("out/replay.jsonl"), "\"cone\":180}");
    }
    fixture_free(&fixture);
}

static void keeps_earlier_recordings(const EngineDriver *driver) {
    play_scene(driver, DEFAULT_SHAKE " CHANGING=1");
    CHECK(run_shell("rm -rf first second && cp -r out first && echo mine >out/notes.png") == 0);
    CHECK(run_driver(driver, DEFAULT_SHAKE) == 0 && !strstr(read_text("driver.log"), "Retake:"));
    CHECK(run_shell("mkdir second && cp out/[0-9]* out/replay.jsonl second") == 0);
    CHECK(run_driver(driver, DEFAULT_SHAKE) == 0);
    CHECK(run_shell("diff -r first out/earlier-1 && diff -r second out/earlier-2") == 0);
    CHECK(run_shell("! cmp -s first/replay.jsonl out/replay.jsonl") == 0);
    assert_string_equal(read_text("out/notes.png"), "mine\n");
    Take *take = open_replay("out");
    check_poses(take);
    rt_take_destroy(take);
}

// Defines a test case for each engine.
#define IN_EACH_ENGINE(check)                                                                      \
    TEST(three_##check) {                                                                          \
        check(&three);                                                                             \
    }                                                                                              \
    TEST(godot_##check) {                                                                          \
        check(&godot);                                                                             \
    }                                                                                              \
    TEST(unity_##check) {                                                                          \
        check(&unity);                                                                             \
    }
#define CASES(check) CASE(three_##check), CASE(godot_##check), CASE(unity_##check)

IN_EACH_ENGINE(moves_as_known)
IN_EACH_ENGINE(keeps_its_decimal_points)
IN_EACH_ENGINE(shows_the_level)
IN_EACH_ENGINE(matches_the_vectors)
IN_EACH_ENGINE(shakes_as_retake_does)
IN_EACH_ENGINE(says_what_is_wrong)
IN_EACH_ENGINE(follows_changing_looks)
IN_EACH_ENGINE(keeps_earlier_recordings)

RUN_TESTS(CASES(moves_as_known), CASES(keeps_its_decimal_points), CASES(shows_the_level),
          CASES(matches_the_vectors), CASES(shakes_as_retake_does), CASES(says_what_is_wrong),
          CASES(follows_changing_looks), CASES(keeps_earlier_recordings))
