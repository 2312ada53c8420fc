// Properties that hold for any shot, tried on seeded random ones.
#include "views.h"

enum { SHOT_COUNT = 150 };

static const double FRAME_SECONDS = 1 / 20.0;
// A view that changes by more than this in no time, as view_change measures it, has jumped.
static const double MAX_CONTINUOUS_CHANGE = 0.5;

static uint64_t random_state;

// A linear congruential generator, so that the shots are the same on every system.
static double random_between(double low, double high) {
    random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (high - low) * (double)(random_state >> 11) / 0x1p53;
}

static bool one_in_three(void) {
    return random_between(0, 3) < 1;
}

// Each of these functions writes members of a JSON object, with a comma before each.
static void write_number(FILE *shot, const char *key, double low, double high) {
    fprintf(shot, ",'%s':%g", key, random_between(low, high));
}

static void maybe_write_number(FILE *shot, const char *key, double low, double high) {
    if (one_in_three())
        write_number(shot, key, low, high);
}

static void maybe_write(FILE *shot, const char *text) {
    if (one_in_three())
        fprintf(shot, ",%s", text);
}

static void write_position(FILE *shot) {
    double x = random_between(-12, 12);
    double y = random_between(0, 8);
    double z = random_between(-12, 12);
    fprintf(shot, ",'pos':[%g,%g,%g]", x, y, z);
}

static void write_arm(FILE *shot) {
    if (one_in_three())
        maybe_write_number(shot, "coverage", 0.01, 0.3);
    else
        maybe_write_number(shot, "distance", 1, 15);
    maybe_write_number(shot, "height", -2, 9);
    maybe_write_number(shot, "half_life", 0, 0.5);
    maybe_write_number(shot, "turn_half_life", 0.05, 0.5);
    maybe_write(shot, "'screen':[0.7,0.6]");
    maybe_write(shot, "'heading':'travel'");
}

static void write_keys(FILE *shot) {
    maybe_write(shot, "'relative_to':'hero'");
    maybe_write(shot, "'dolly_zoom':true");
    maybe_write(shot, "'eased':true");
    fputs(",'keys':[", shot);
    const int count = (int)random_between(1, 6);
    for (int key = 0; key < count; key++) {
        static const char *const aims[] = {"'look_at':'hero'",        "'look_at':'boss'",
                                           "'look_at':[0,1,0]",       "'rot':[0,0.6,0,-0.8]",
                                           "'rot':[0.5,0.5,0.5,0.5]", "'fov':70"};
        fprintf(shot, "%s{%s", key ? "," : "", aims[(int)random_between(0, 6)]);
        if (key == 0 || !one_in_three())
            write_position(shot);
        if (key + 1 == count || one_in_three())
            write_number(shot, "at", key, key + 0.5);
        maybe_write_number(shot, "roll", -200, 200);
        fputc('}', shot);
    }
    fputc(']', shot);
}

static void write_camera(FILE *shot) {
    CameraType type = (CameraType)random_between(1, CAMERA_FILE);
    fprintf(shot, ",'camera':{'type':'%s'", camera_type_names[type]);
    maybe_write_number(shot, "fov", 15, 110);
    maybe_write_number(shot, "smoothing", 0, 1);
    if (type == CAMERA_FOLLOW || type == CAMERA_ORBIT || type == CAMERA_LOCK_ON)
        write_arm(shot);
    if (type == CAMERA_FOLLOW || type == CAMERA_ORBIT) {
        maybe_write_number(shot, "angle", -180, 180);
        maybe_write_number(shot, "jump_height", 0, 3);
        if (type == CAMERA_ORBIT)
            maybe_write_number(shot, "orbit", 0, 720);
        else
            maybe_write_number(shot, "dead_zone", 0, 0.5);
    }
    if (type == CAMERA_FOLLOW) {
        maybe_write_number(shot, "lead", 0, 0.3);
        maybe_write(shot, one_in_three() ? "'group':['boss']" : "'secondary':['boss']");
    } else if (type == CAMERA_LOCK_ON) {
        fputs(",'target':'boss'", shot);
        maybe_write(shot, "'method':'classic'");
        maybe_write(shot, "'targets':[{'at':3,'target':'chest'},{'at':3.5,'target':null},"
                          "{'at':6,'target':'boss'}]");
    } else if (type == CAMERA_FIXED || type == CAMERA_MOUNTED) {
        write_position(shot);
        maybe_write(shot, "'look_at':'boss'");
        maybe_write(shot, type == CAMERA_FIXED ? "'coverage':0.05" : "'level_horizon':true");
    } else if (type == CAMERA_PATH) {
        write_keys(shot);
    }
    fputc('}', shot);
}

static void write_clip(FILE *shot) {
    double from = random_between(0, 10);
    double to = fmod(from + random_between(0.5, 3), 10);
    fprintf(shot, "{'from':%g,'to':%g", from, to);
    maybe_write_number(shot, "speed", 0.3, 3);
    maybe_write_number(shot, "blend", 0.3, 2);
    maybe_write(shot, "'waver':{'amount':0.8,'frequency':2}");
    maybe_write(shot, "'slow_motion':[{'every':'hit'}]");
    maybe_write(shot, "'hit_stop':[{'every':'hit'}]");
    maybe_write(shot, "'shake':{'scale':2,'handheld':{'amount':2}}");
    if (one_in_three())
        fprintf(shot, ",'ramps':[{'at':%g,'speed':%g}]", (2 * from + to) / 3,
                random_between(0.3, 3));
    if (one_in_three()) {
        fprintf(shot, ",'bullet_time':[{'at':%g", (from + to) / 2);
        write_number(shot, "hold", 0.5, 1.5);
        write_number(shot, "orbit", -360, 360);
        maybe_write_number(shot, "speed", 0, 0.2);
        fputs("}]", shot);
    }
    write_camera(shot);
    fputc('}', shot);
}

static char *random_shot(int number) {
    FILE *shot = fopen("random.json", "w");
    random_state = (uint64_t)number * 0x9e3779b97f4a7c15ULL;
    fputs("{'output':{'fps':20}", shot);
    maybe_write(shot, "'presets':['vertical']");
    fputs(",'clips':[", shot);
    for (int clip = 0; clip < 3; clip++) {
        write_clip(shot);
        fputs(clip < 2 ? "," : "]}", shot);
    }
    fclose(shot);
    return os_file_read_text("random.json");
}

static Vec3 hero_at(double t) {
    return (Vec3){6 * sin(0.9 * t), 1 + fmax(0, 1.5 * sin(3 * t)), 5 * sin(1.3 * t)};
}

static Vec3 boss_at(double t) {
    return (Vec3){5 * sin(0.7 * t + 1), 1.5 + 5 * pow(sin(0.5 * t), 8), 4 * sin(1.1 * t)};
}

// The boss passes over and through the hero, beside a wall. Trauma only decays, as a hit is a jump.
static void write_replay(void) {
    start_log(",'subject':'hero','start':0,'shake':{'decay':0.05}",
              "{'entity':'hero','shape':'box','size':[1,2,1]}\n"
              "{'entity':'boss','shape':'box','size':[2,3,2]}\n"
              "{'entity':'chest','shape':'box','interest':{'inner':2}}\n"
              "{'t':0,'entity':'chest','pos':[-8,0.5,2]}\n"
              "{'entity':'floor','shape':'plane','size':200}\n"
              "{'t':0,'entity':'floor'}\n"
              "{'entity':'wall','shape':'box','size':[1,6,9]}\n"
              "{'t':0,'entity':'wall','pos':[8,3,0]}\n"
              "{'t':0,'camera':'game','pos':[0,3,12]}\n"
              "{'t':10,'camera':'game','pos':[9,3,0],'rot':[0,0.6,0,0.8]}\n"
              "{'t':-1,'trauma':0.5}\n"
              "{'t':2,'event':'hit'}\n"
              "{'t':2.2,'event':'hit'}\n"
              "{'t':7,'event':'hit'}\n");
    add_motion("hero", 10, hero_at);
    add_motion("boss", 10, boss_at);
}

// The sum of the changes in position (metres), rotation and field of view (degrees).
static double view_change(View a, View b) {
    return vec_distance(a.position, b.position) + degrees_between(a.rotation, b.rotation) +
           fabs(a.fov_degrees - b.fov_degrees);
}

// Bisects the time to the next frame, and keeps the half with more change. Only a jump stays large.
static double largest_jump_after(const ShotFixture *fixture, int64_t frame) {
    double low = 0, high = FRAME_SECONDS;
    View first = view_at(fixture, frame);
    View last = prepared_shot_evaluate(&fixture->prepared, frame, high).view;
    while (view_change(first, last) > MAX_CONTINUOUS_CHANGE && high - low > 1e-6) {
        double middle = (low + high) / 2;
        View view = prepared_shot_evaluate(&fixture->prepared, frame, middle).view;
        if (view_change(first, view) > view_change(view, last)) {
            last = view;
            high = middle;
        } else {
            first = view;
            low = middle;
        }
    }
    return view_change(first, last);
}

static void check_shot(int number) {
    char *shot = random_shot(number);
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl", shot);
    for (int frame = 0; frame < frame_count(&fixture); frame++) {
        View view = view_at(&fixture, frame);
        bool is_valid = isfinite(vec_length(view.position)) && view.fov_degrees > 0 &&
                        view.fov_degrees < 180 &&
                        fabs(quat_dot(view.rotation, view.rotation) - 1) < 1e-9;
        bool matches_previous_frame =
            frame == timeline_clip_at_frame(&fixture.prepared.timeline, frame)->first_frame ||
            view_change(prepared_shot_evaluate(&fixture.prepared, frame - 1, FRAME_SECONDS).view,
                        view) < 1e-3;
        if (!is_valid || !matches_previous_frame ||
            !(largest_jump_after(&fixture, frame) <= MAX_CONTINUOUS_CHANGE))
            fail_msg("frame %d of shot %d: %s", frame, number, shot);
    }
    fixture_free(&fixture);
    free(shot);
}

TEST(every_view_is_finite_and_continuous_except_at_cuts) {
    // These blend from upside down, pass close to what they look at, or blend out of an unfinished
    // path.
    static const int difficult_shots[] = {220, 323, 598, 615, 632, 1110, 2656, 2665, 2939};
    write_replay();
    for (int number = 0; number < SHOT_COUNT; number++)
        check_shot(number);
    for (size_t i = 0; i < COUNT_OF(difficult_shots); i++)
        check_shot(difficult_shots[i]);
}

TEST(frames_in_a_shuffled_order_have_the_same_bits) {
    write_replay();
    append_text("a.jsonl", "{'t':10.5,'entity':'hero','pos':[500,1,0],'teleport':true}\n"
                           "{'t':40,'entity':'hero'}\n");
    for (int number = SHOT_COUNT; number < SHOT_COUNT + 40; number++) {
        char *shot = random_shot(number);
        ShotFixture ordered, shuffled;
        fixture_open(&ordered, "a.jsonl", shot);
        fixture_open(&shuffled, "a.jsonl", shot);
        int64_t count = frame_count(&ordered);
        View *views = rt_alloc((size_t)count, sizeof(View));
        for (int64_t frame = 0; frame < count; frame++)
            views[frame] = view_at(&ordered, frame);
        for (int i = 0; i < 40; i++) {
            int64_t frame = (int64_t)random_between(0, (double)count);
            View view = view_at(&shuffled, frame);
            assert_memory_equal(&view, &views[frame], sizeof view);
        }
        free(views);
        free(shot);
        fixture_free(&ordered);
        fixture_free(&shuffled);
    }
}

RUN_TESTS(CASE(every_view_is_finite_and_continuous_except_at_cuts),
          CASE(frames_in_a_shuffled_order_have_the_same_bits))
