// Properties that hold for any shot, tried on seeded random ones.
#include "views.h"

enum { SHOTS = 150 };

static uint64_t seed;

static double any(double low, double high) {
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return low + (high - low) * (double)(seed >> 11) / 0x1p53;
}

static bool sometimes(void) {
    return any(0, 3) < 1;
}

// Each of these starts with a comma.
static void put(FILE *shot, const char *key, double low, double high) {
    fprintf(shot, ",'%s':%g", key, any(low, high));
}

static void maybe(FILE *shot, const char *key, double low, double high) {
    if (sometimes())
        put(shot, key, low, high);
}

static void maybe_text(FILE *shot, const char *text) {
    if (sometimes())
        fprintf(shot, ",%s", text);
}

static void put_place(FILE *shot) {
    double x = any(-12, 12), y = any(0, 8), z = any(-12, 12);
    fprintf(shot, ",'pos':[%g,%g,%g]", x, y, z);
}

static void put_arm(FILE *shot) {
    bool by_size = sometimes();
    maybe(shot, by_size ? "coverage" : "distance", by_size ? 0.01 : 1, by_size ? 0.3 : 15);
    maybe(shot, "height", -2, 9);
    maybe(shot, "half_life", 0, 0.5);
    maybe(shot, "turn_half_life", 0.05, 0.5);
    maybe_text(shot, "'screen':[0.7,0.6]");
    maybe_text(shot, "'heading':'travel'");
}

static void put_keys(FILE *shot) {
    maybe_text(shot, "'relative_to':'hero'");
    maybe_text(shot, "'dolly_zoom':true");
    maybe_text(shot, "'eased':true");
    fputs(",'keys':[", shot);
    for (int key = 0, count = (int)any(1, 6); key < count; key++) {
        static const char *const aims[] = {"'look_at':'hero'",        "'look_at':'boss'",
                                           "'look_at':[0,1,0]",       "'rot':[0,0.6,0,-0.8]",
                                           "'rot':[0.5,0.5,0.5,0.5]", "'fov':70"};
        fprintf(shot, "%s{%s", key ? "," : "", aims[(int)any(0, 6)]);
        if (key == 0 || !sometimes())
            put_place(shot);
        if (key + 1 == count || sometimes())
            put(shot, "at", key, key + 0.5);
        maybe(shot, "roll", -200, 200);
        fputc('}', shot);
    }
    fputc(']', shot);
}

static void put_camera(FILE *shot) {
    static const char *const types[] = {"auto",         "game",    "fixed",   "follow",
                                        "orbit",        "lock_on", "mounted", "first_person",
                                        "third_person", "path"};
    CameraType type = (CameraType)any(1, CAMERA_FILE);
    fprintf(shot, ",'camera':{'type':'%s'", types[type]);
    maybe(shot, "fov", 15, 110);
    maybe(shot, "smoothing", 0, 1);
    if (type == CAMERA_FOLLOW || type == CAMERA_ORBIT || type == CAMERA_LOCK_ON)
        put_arm(shot);
    if (type == CAMERA_FOLLOW || type == CAMERA_ORBIT) {
        maybe(shot, "angle", -180, 180);
        maybe(shot, "jump_height", 0, 3);
        maybe(shot, type == CAMERA_ORBIT ? "orbit" : "dead_zone", 0,
              type == CAMERA_ORBIT ? 720 : 0.5);
    }
    if (type == CAMERA_FOLLOW) {
        maybe(shot, "lead", 0, 0.3);
        maybe_text(shot, sometimes() ? "'group':['boss']" : "'secondary':['boss']");
    } else if (type == CAMERA_LOCK_ON) {
        fputs(",'target':'boss'", shot);
        maybe_text(shot, "'method':'classic'");
        maybe_text(shot, "'targets':[{'at':3,'target':'chest'},{'at':3.5,'target':null},{'at':6,'"
                         "target':'boss'}]");
    } else if (type == CAMERA_FIXED || type == CAMERA_MOUNTED) {
        put_place(shot);
        maybe_text(shot, "'look_at':'boss'");
        maybe_text(shot, type == CAMERA_FIXED ? "'coverage':0.05" : "'level_horizon':true");
    } else if (type == CAMERA_PATH) {
        put_keys(shot);
    }
    fputc('}', shot);
}

static void put_clip(FILE *shot) {
    double from = any(0, 10), to = fmod(from + any(0.5, 3), 10);
    fprintf(shot, "{'from':%g,'to':%g", from, to);
    maybe(shot, "speed", 0.3, 3);
    maybe(shot, "blend", 0.3, 2);
    maybe_text(shot, "'waver':{'amount':0.8,'frequency':2}");
    maybe_text(shot, "'slow_motion':[{'every':'hit'}]");
    maybe_text(shot, "'hit_stop':[{'every':'hit'}]");
    maybe_text(shot, "'shake':{'scale':2,'handheld':{'amount':2}}");
    if (sometimes())
        fprintf(shot, ",'ramps':[{'at':%g,'speed':%g}]", (2 * from + to) / 3, any(0.3, 3));
    if (sometimes()) {
        fprintf(shot, ",'bullet_time':[{'at':%g", (from + to) / 2);
        put(shot, "hold", 0.5, 1.5);
        put(shot, "orbit", -360, 360);
        maybe(shot, "speed", 0, 0.2);
        fputs("}]", shot);
    }
    put_camera(shot);
    fputc('}', shot);
}

static char *random_shot(int number) {
    char *text;
    size_t size;
    FILE *shot = open_memstream(&text, &size);
    seed = (uint64_t)number * 0x9e3779b97f4a7c15ULL;
    fputs("{'output':{'fps':20}", shot);
    maybe_text(shot, "'presets':['vertical']");
    fputs(",'clips':[", shot);
    for (int clip = 0; clip < 3; clip++) {
        put_clip(shot);
        fputs(clip < 2 ? "," : "]}", shot);
    }
    fclose(shot);
    return text;
}

static Vec3 hero_at(double t) {
    return (Vec3){6 * sin(0.9 * t), 1 + fmax(0, 1.5 * sin(3 * t)), 5 * sin(1.3 * t)};
}

static Vec3 boss_at(double t) {
    return (Vec3){5 * sin(0.7 * t + 1), 1.5 + 5 * pow(sin(0.5 * t), 8), 4 * sin(1.1 * t)};
}

// The boss passes over and through the hero, beside a wall. Trauma only decays, as a hit is a jump.
static void write_replay(void) {
    start_log(
        ",'subject':'hero','start':0,'shake':{'decay':0.05}",
        "{'entity':'hero','shape':'box','size':[1,2,1]}\n{'entity':'boss','shape':'box','size':[2,"
        "3,2]}\n"
        "{'entity':'chest','shape':'box','interest':{'inner':2}}\n{'t':0,'entity':'chest','pos':[-"
        "8,0.5,2]}\n"
        "{'entity':'floor','shape':'plane','size':200}\n{'t':0,'entity':'floor'}\n"
        "{'entity':'wall','shape':'box','size':[1,6,9]}\n{'t':0,'entity':'wall','pos':[8,3,0]}\n"
        "{'t':0,'camera':'game','pos':[0,3,12]}\n{'t':10,'camera':'game','pos':[9,3,0],'rot':[0,0."
        "6,0,0.8]}\n"
        "{'t':-1,'trauma':0.5}\n{'t':2,'event':'hit'}\n{'t':2.2,'event':'hit'}\n{'t':7,'event':'"
        "hit'}\n");
    add_motion("hero", 10, hero_at);
    add_motion("boss", 10, boss_at);
}

// Metres, degrees and degrees, added up.
static double change(View a, View b) {
    return vec_distance(a.position, b.position) + degrees_between(a.rotation, b.rotation) +
           fabs(a.fov_degrees - b.fov_degrees);
}

// Halves the time again and again, and keeps the half with more change. Only a jump survives that.
static double jump_after(const ShotFixture *set, int64_t frame) {
    double low = 0, high = 1 / 20.0;
    View first = view_at(set, frame),
         last = prepared_shot_evaluate(&set->prepared, frame, high).view;
    while (change(first, last) > 0.5 && high - low > 1e-6) {
        double middle = (low + high) / 2;
        View view = prepared_shot_evaluate(&set->prepared, frame, middle).view;
        bool is_early = change(first, view) > change(view, last);
        *(is_early ? &last : &first) = view;
        *(is_early ? &high : &low) = middle;
    }
    return change(first, last);
}

static void check_shot(int number) {
    char *shot = random_shot(number);
    ShotFixture set;
    fixture_open(&set, "a.jsonl", shot);
    for (int frame = 0; frame < frame_count(&set); frame++) {
        View view = view_at(&set, frame);
        bool is_sound = isfinite(vec_length(view.position)) && view.fov_degrees > 0 &&
                        view.fov_degrees < 180 &&
                        fabs(quat_dot(view.rotation, view.rotation) - 1) < 1e-9;
        bool is_joined =
            frame == timeline_clip_at_frame(&set.prepared.timeline, frame)->first_frame ||
            change(prepared_shot_evaluate(&set.prepared, frame - 1, 1 / 20.0).view, view) < 1e-3;
        if (!is_sound || !is_joined || !(jump_after(&set, frame) <= 0.5))
            fail_msg("frame %d of shot %d: %s", frame, number, shot);
    }
    fixture_free(&set);
    free(shot);
}

TEST(every_pose_is_finite_and_continuous_but_at_cuts) {
    // These blend from upside down, fly close by an aim, or blend out of an unfinished path.
    static const int hard[] = {220, 323, 598, 615, 632, 1110, 2656, 2665, 2939};
    write_replay();
    for (int number = 0; number < SHOTS; number++)
        check_shot(number);
    for (size_t i = 0; i < COUNT_OF(hard); i++)
        check_shot(hard[i]);
}

TEST(frames_in_a_shuffled_order_have_the_same_bits) {
    write_replay();
    append_text(
        "a.jsonl",
        "{'t':10.5,'entity':'hero','pos':[500,1,0],'teleport':true}\n{'t':40,'entity':'hero'}\n");
    for (int number = SHOTS; number < SHOTS + 40; number++) {
        char *shot = random_shot(number);
        ShotFixture ordered, shuffled;
        fixture_open(&ordered, "a.jsonl", shot);
        fixture_open(&shuffled, "a.jsonl", shot);
        int64_t count = frame_count(&ordered);
        View *views = rt_alloc((size_t)count, sizeof(View));
        for (int64_t frame = 0; frame < count; frame++)
            views[frame] = view_at(&ordered, frame);
        for (int i = 0; i < 40; i++) {
            int64_t frame = (int64_t)any(0, (double)count);
            View view = view_at(&shuffled, frame);
            assert_memory_equal(&view, &views[frame], sizeof view);
        }
        free(views);
        free(shot);
        fixture_free(&ordered);
        fixture_free(&shuffled);
    }
}

RUN_TESTS(CASE(every_pose_is_finite_and_continuous_but_at_cuts),
          CASE(frames_in_a_shuffled_order_have_the_same_bits))
