#include "scripted_game.h"

static void write_camera(FILE *log, const ScriptedTick *game, int digits, double yaw,
                         const char *more) {
    Quat q = quat_mul(rotation_from_degrees(0, yaw, 0), rotation_from_degrees(game->pitch, 0, 0));
    fprintf(log,
            "{\"t\":%.*f,\"camera\":\"game\",\"pos\":[%.*f,%.*f,%.*f],\"rot\":[%.17g,%.17g,%.17g,%."
            "17g],\"fov\":%.17g,\"teleport\":%s%s}\n",
            digits, game->time, digits, game->camera.x, digits, game->camera.y, digits,
            game->camera.z, q.x, q.y, q.z, q.w, game->fov, game->is_cut ? "true" : "false", more);
}

static void write_tick(FILE *log, unsigned parts, const ScriptedTick *game) {
    int digits = parts & WITH_ROUNDING ? 3 : 15;
    char start[48];
    snprintf(start, sizeof start, "{\"t\":%.*f", digits, game->time);
    for (int boss = 0; boss <= !!(parts & WITH_BOSS); boss++) {
        Vec3 at = boss ? game->boss : game->hero;
        fprintf(log, "%s,\"entity\":\"%s\",\"pos\":[%.*f,%.*f,%.*f]}\n", start,
                boss ? "boss" : "hero", digits, at.x, digits, at.y, digits, at.z);
    }
    if (parts & WITH_CAMERA && !(parts & ONLY_SHAKEN))
        write_camera(log, game, digits, game->yaw, "");
    if (parts & (WITH_OWN_SHAKE | ONLY_SHAKEN))
        write_camera(log, game, digits, game->yaw + game->shake_degrees, ",\"shaken\":true");
    if (parts & WITH_BOSS)
        fprintf(log, "%s,\"camera\":\"game\",\"target\":%s%s%s}\n", start, game->target ? "\"" : "",
                game->target ? game->target : "null", game->target ? "\"" : "");
    if (parts & WITH_MOUSE && game->mouse != 0)
        fprintf(log, "%s,\"input\":\"look_x\",\"value\":%.17g}\n", start, game->mouse);
    for (int axis = 0; parts & WITH_STICK && axis < 2; axis++)
        fprintf(log, "%s,\"input\":\"stick_%c\",\"value\":%.17g}\n", start, "xy"[axis],
                axis ? game->stick.y : game->stick.x);
    if (game->trauma > 0)
        fprintf(log, "%s,\"trauma\":%.17g}\n", start, game->trauma);
}

void write_scripted_game(unsigned parts, const char *lines, double seconds,
                         void (*step)(ScriptedTick *game)) {
    write_text("a.jsonl",
               "{'retake_log':1%s}\n{'entity':'hero','shape':'box','size':[1,2,1]}\n%s%s%s",
               parts & WITH_SUBJECT ? ",'subject':'hero'" : "",
               parts & WITH_BOSS ? "{'entity':'boss','shape':'box','color':'#d04040'}\n" : "",
               parts & WITH_MOUSE ? "{'input':'look_x','kind':'delta'}\n" : "", lines);
    FILE *log = fopen("a.jsonl", "a");
    CHECK(log);
    double rate = parts & AT_30_HZ ? 30 : 60;
    for (ScriptedTick game = {.camera = {0, 1, 10}, {0, 1, 0}, {2, 1, -5}, .fov = 60};
         game.number <= seconds * rate; game.number++) {
        game.time = game.number / rate;
        game.trauma = game.mouse = 0;
        game.is_cut = game.is_dropped = false;
        if (step)
            step(&game);
        if (!game.is_dropped)
            write_tick(log, parts, &game);
    }
    fclose(log);
}

// The player looks about all the time, with a flick of 20 degrees and back; there is a declared
// cut, and a hit every two seconds.
void step_without_faults(ScriptedTick *game) {
    int tick = game->number;
    game->mouse = round(5 * cos(game->time * 3)) + (tick == 30 ? 200 : tick == 45 ? -200 : 0);
    game->yaw -= 0.1 * game->mouse;
    game->hero.x = sin(game->time);
    game->is_cut = tick == 1140;
    game->camera = (Vec3){tick >= 1140 ? 4 : 0, 1, 10};
    game->target = "boss";
    game->trauma = tick % 120 == 60 ? 0.95 : 0;
}

static double during(const ScriptedTick *game, int first, int count) {
    return game->number >= first && game->number < first + count;
}

// From a second on, it eases out and back over two.
static double excursion(const ScriptedTick *game, double start) {
    return game->time > start && game->time < start + 2 ? pow(sin((game->time - start) * PI / 2), 2)
                                                        : 0;
}

void step_with_faults(ScriptedTick *game) {
    step_without_faults(game);
    game->yaw += game->number == 120 ? 16 : -0.4 * during(game, 130, 40);
    game->hero.y = 1 + 30 * during(game, 240, 60);
    game->boss.y = 1 + 30 * during(game, 360, 30);
    game->camera.z += 4 * excursion(game, 7);
    game->pitch = during(game, 660, 45) * (game->number % 2 ? 0.5 : -0.5);
    game->trauma += during(game, 780, 60);
    game->is_dropped = during(game, 961, 11) != 0;
}

static json_t *report;

void run_review(const char *options) {
    int status = run_retake("review a.jsonl -o r.json %s", options);
    if (status != 0)
        fail_msg("status %d: %s", status, read_text("stderr"));
    json_decref(report);
    CHECK((report = json_file_load("r.json", &test_report)));
}

json_t *review_json(const char *path) {
    return rt_json_get_path(report, path);
}

// A name may begin "vs.".
static json_t *member(const char *section, const char *name) {
    bool is_second = strncmp(name, "vs.", 3) == 0;
    return json_object_get(json_object_get(is_second ? review_json("vs") : report, section),
                           name + (is_second ? 3 : 0));
}

double review_figure(const char *name) {
    if (!json_is_number(member("summary", name)))
        fail_msg("%s is unavailable: %s", name, unavailable_reason(name));
    return json_number_value(member("summary", name));
}

const char *unavailable_reason(const char *name) {
    if (!json_is_null(member("summary", name)) || !member("unavailable", name))
        fail_msg("%s is %g, or is no figure", name, json_number_value(member("summary", name)));
    return json_string_value(member("unavailable", name));
}

double tick_value(const char *column, size_t tick) {
    json_t *value = json_array_get(member("ticks", column), tick);
    CHECK(value);
    return json_is_null(value) ? NAN : json_number_value(value);
}

double finding_value(const char *kind, const char *key) {
    size_t i, count = 0;
    json_t *finding, *value = NULL;
    json_array_foreach (review_json("findings"), i, finding) {
        if (strcmp(json_string_value(json_object_get(finding, "kind")), kind) == 0 && ++count)
            value = json_object_get(finding, key);
    }
    if (count != 1)
        fail_msg("%zu findings of the kind %s in: %s", count, kind, read_text("stdout"));
    return json_number_value(value);
}
