// Writing the log of a scripted game, and two scripts that several tests share.
#include "scripted_game.h"

typedef struct {
    FILE *file;
    unsigned flags;
    int decimals; // of times and positions
} ScriptedLog;

// Starts a line, which the caller finishes.
static void write_time(const ScriptedLog *log, const ScriptedTick *game) {
    fprintf(log->file, "{\"t\":%.*f", log->decimals, game->time);
}

static void write_position(const ScriptedLog *log, Vec3 position) {
    fprintf(log->file, ",\"pos\":[%.*f,%.*f,%.*f]", log->decimals, position.x, log->decimals,
            position.y, log->decimals, position.z);
}

static void write_entity(const ScriptedLog *log, const ScriptedTick *game, const char *name,
                         Vec3 position) {
    write_time(log, game);
    fprintf(log->file, ",\"entity\":\"%s\"", name);
    write_position(log, position);
    fputs("}\n", log->file);
}

static void write_camera(const ScriptedLog *log, const ScriptedTick *game, bool is_shaken) {
    const double yaw = is_shaken ? game->yaw + game->shake_degrees : game->yaw;
    const Quat rotation =
        quat_mul(rotation_from_degrees(0, yaw, 0), rotation_from_degrees(game->pitch, 0, 0));
    write_time(log, game);
    fputs(",\"camera\":\"game\"", log->file);
    write_position(log, game->camera);
    fprintf(log->file, ",\"rot\":[%.17g,%.17g,%.17g,%.17g]", rotation.x, rotation.y, rotation.z,
            rotation.w);
    fprintf(log->file, ",\"fov\":%.17g,\"teleport\":%s%s}\n", game->fov,
            game->is_cut ? "true" : "false", is_shaken ? ",\"shaken\":true" : "");
}

static void write_target(const ScriptedLog *log, const ScriptedTick *game) {
    write_time(log, game);
    if (game->target)
        fprintf(log->file, ",\"camera\":\"game\",\"target\":\"%s\"}\n", game->target);
    else
        fputs(",\"camera\":\"game\",\"target\":null}\n", log->file);
}

static void write_input(const ScriptedLog *log, const ScriptedTick *game, const char *name,
                        double value) {
    write_time(log, game);
    fprintf(log->file, ",\"input\":\"%s\",\"value\":%.17g}\n", name, value);
}

static void write_tick(const ScriptedLog *log, const ScriptedTick *game) {
    write_entity(log, game, "hero", game->hero);
    if (log->flags & WITH_BOSS)
        write_entity(log, game, "boss", game->boss);
    if ((log->flags & WITH_CAMERA) && !(log->flags & ONLY_SHAKEN))
        write_camera(log, game, false);
    if (log->flags & (WITH_OWN_SHAKE | ONLY_SHAKEN))
        write_camera(log, game, true);
    if (log->flags & WITH_BOSS)
        write_target(log, game);
    if ((log->flags & WITH_MOUSE) && game->mouse != 0)
        write_input(log, game, "look_x", game->mouse);
    if (log->flags & WITH_STICK) {
        write_input(log, game, "stick_x", game->stick.x);
        write_input(log, game, "stick_y", game->stick.y);
    }
    if (game->trauma > 0) {
        write_time(log, game);
        fprintf(log->file, ",\"trauma\":%.17g}\n", game->trauma);
    }
}

void write_scripted_game(unsigned flags, const char *lines, double seconds,
                         void (*step)(ScriptedTick *game)) {
    write_text("a.jsonl",
               "{'retake_log':1%s}\n{'entity':'hero','shape':'box','size':[1,2,1]}\n%s%s%s",
               flags & WITH_SUBJECT ? ",'subject':'hero'" : "",
               flags & WITH_BOSS ? "{'entity':'boss','shape':'box','color':'#d04040'}\n" : "",
               flags & WITH_MOUSE ? "{'input':'look_x','kind':'delta'}\n" : "", lines);
    const ScriptedLog log = {
        .file = fopen("a.jsonl", "a"), .flags = flags, .decimals = flags & WITH_ROUNDING ? 3 : 15};
    CHECK(log.file);
    const double tick_rate = flags & AT_30_HZ ? 30 : 60;
    ScriptedTick game = {.camera = {0, 1, 10}, .hero = {0, 1, 0}, .boss = {2, 1, -5}, .fov = 60};
    for (; game.number <= seconds * tick_rate; game.number++) {
        game.time = game.number / tick_rate;
        game.trauma = 0;
        game.mouse = 0;
        game.is_cut = false;
        game.is_dropped = false;
        if (step)
            step(&game);
        if (!game.is_dropped)
            write_tick(&log, &game);
    }
    fclose(log.file);
}

// The player looks about all the time, with a flick of 20 degrees and back. There is a declared
// cut, and a hit every two seconds.
void step_without_faults(ScriptedTick *game) {
    enum { FLICK_TICK = 30, FLICK_BACK_TICK = 45, FLICK_COUNTS = 200, CUT_TICK = 1140 };
    const int tick = game->number;
    game->mouse = round(5 * cos(game->time * 3));
    if (tick == FLICK_TICK)
        game->mouse += FLICK_COUNTS;
    if (tick == FLICK_BACK_TICK)
        game->mouse -= FLICK_COUNTS;
    game->yaw -= 0.1 * game->mouse;
    game->hero.x = sin(game->time);
    game->is_cut = tick == CUT_TICK;
    game->camera = (Vec3){tick >= CUT_TICK ? 4 : 0, 1, 10};
    game->target = "boss";
    game->trauma = tick % 120 == 60 ? 0.95 : 0;
}

static bool is_during(const ScriptedTick *game, int first_tick, int tick_count) {
    return game->number >= first_tick && game->number < first_tick + tick_count;
}

// Eases from 0 to 1 and back in the two seconds from `start_time`.
static double smooth_pulse(const ScriptedTick *game, double start_time) {
    if (game->time <= start_time || game->time >= start_time + 2)
        return 0;
    return pow(sin((game->time - start_time) * PI / 2), 2);
}

void step_with_faults(ScriptedTick *game) {
    step_without_faults(game);
    // The camera snaps round with no input, and then drifts back.
    if (game->number == 120)
        game->yaw += 16;
    if (is_during(game, 130, 40))
        game->yaw -= 0.4;
    // The subject leaves the frame, and later the target does.
    game->hero.y = is_during(game, 240, 60) ? 31 : 1;
    game->boss.y = is_during(game, 360, 30) ? 31 : 1;
    // The camera backs into the wall, and later jitters.
    game->camera.z += 4 * smooth_pulse(game, 7);
    const double jitter_degrees = game->number % 2 ? 0.5 : -0.5;
    game->pitch = is_during(game, 660, 45) ? jitter_degrees : 0;
    // Trauma stays at its maximum for a second.
    if (is_during(game, 780, 60))
        game->trauma += 1;
    game->is_dropped = is_during(game, 961, 11);
}
