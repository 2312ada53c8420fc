// The duel's declarations, camera and main loop. They show the rig (the feel kit's third-person
// camera), lock-on, points of interest, and the two cameras that `retake verify` compares: the
// game's view before its shake, and after it. A camera's name of NULL means the main one.
#include "../common/landscape.h"
#include "../common/sounds.h"
#include "arena.h"

enum { GAME_SECONDS = 22, SHAKE_SEED = 11 };

static double floor_height(double x, double z) {
    (void)x;
    (void)z;
    return 0;
}

// Declares a prop that faces the middle of the arena, and the moving part that is its child.
static ArenaProp declare_prop(RetakeRecorder *recorder, RetakeEntity body, RetakeEntity moving_part,
                              GameVector position) {
    ArenaProp prop = {.id = retake_declare_entity(recorder, &body), .position = position};
    // The body never moves, so one pose is enough.
    record_transform(recorder, prop.id, position,
                     rotation_of_yaw(yaw_of_direction(vector_scale(position, -1))));
    moving_part.parent = prop.id;
    prop.moving_part = retake_declare_entity(recorder, &moving_part);
    return prop;
}

static void declare_props(ArenaGame *game) {
    const GameVector chest_positions[CHEST_COUNT] = {{-8, 0, -3}, {8.5, 0, 5}};
    const RetakeEntity chest = {
        .name = "chest",
        .model = "chest.glb",
        .interest = {.inner = 2, .outer = 7, .importance = 0.6},
    };
    const RetakeEntity lid = {.name = "lid", .model = "lid.glb"};
    for (int i = 0; i < CHEST_COUNT; i++)
        game->chests[i] = declare_prop(game->recorder, chest, lid, chest_positions[i]);

    const GameVector trap_positions[TRAP_COUNT] = {{-3.6, 0, -8.4}, {6, 0, -6}, {-7, 0, 6}};
    const RetakeEntity trap = {
        .name = "trap",
        .model = "trap.glb",
        .interest = {.inner = 1.5, .outer = 5, .importance = 0.4},
    };
    const RetakeEntity spikes = {.name = "spikes", .model = "spikes.glb"};
    for (int i = 0; i < TRAP_COUNT; i++)
        game->traps[i] = declare_prop(game->recorder, trap, spikes, trap_positions[i]);
}

static void declare_entities(ArenaGame *game) {
    RetakeRecorder *recorder = game->recorder;
    const RetakeEntity hero = {.name = "hero", .model = "hero.glb"};
    game->hero.id = retake_declare_entity(recorder, &hero);

    const RetakeEntity boss = {
        .name = "boss",
        .model = "golem.glb",
        .interest = {.inner = 5, .outer = 14, .importance = 1},
    };
    game->boss.id = retake_declare_entity(recorder, &boss);
    retake_record_scale(recorder, game->boss.id, vec3(2.3, 2.3, 2.3));

    // These do not appear until they get a pose.
    const RetakeEntity shockwave = {.name = "shockwave", .model = "wave.glb", .glow = 3};
    game->shockwave.id = retake_declare_entity(recorder, &shockwave);
    const RetakeEntity flame = {
        .name = "flame",
        .light = {.color = "#ffa040", .intensity = 0.3, .range = 1.6},
        .effect = {.kind = RETAKE_EFFECT_FLAME, .size = 0.5, .seconds = 0.22},
    };
    for (int i = 0; i < SHOCKWAVE_FLAME_COUNT; i++)
        game->shockwave.flames[i] = retake_declare_entity(recorder, &flame);
    const RetakeEntity bolt = {
        .name = "bolt",
        .shape = RETAKE_SHAPE_SPHERE,
        .size = {0.4, 0.4, 0.4},
        .color = "#50d8ff",
        .glow = 5,
        .light = {.color = "#50d8ff", .intensity = 4, .range = 7},
        .effect = {.kind = RETAKE_EFFECT_TRAIL, .color = "#50d8ff", .size = 0.2, .seconds = 0.25},
    };
    game->bolt.id = retake_declare_entity(recorder, &bolt);
    // A loop on an entity is heard while that entity exists.
    const RetakeSound hum = {.file = "hum.wav", .entity = game->bolt.id};
    retake_record_loop(recorder, "bolt", &hum, 0.25, 1);
    declare_props(game);
}

// The rig records the look stick and the mouse itself.
static void record_input(RetakeRecorder *recorder, const ArenaInput *input) {
    retake_record_input(recorder, "move_x", input->move_stick.x);
    retake_record_input(recorder, "move_y", input->move_stick.y);
    retake_record_input(recorder, "jump", input->jump);
    retake_record_input(recorder, "dodge", input->dodge);
    retake_record_input(recorder, "attack", input->attack);
}

static RetakeStanceName choose_stance(const ArenaInput *input) {
    if (input->aim)
        return RETAKE_SHOULDER;
    return input->crouch ? RETAKE_CROUCH : RETAKE_STAND;
}

static void step_camera(ArenaGame *game, const ArenaInput *input) {
    const RetakeRigInput rig_input = {
        .seconds = TICK_SECONDS,
        .subject = game->hero.position,
        .target = raised_by(game->boss.position, 1.9),
        .mouse = input->mouse_counts,
        .stick = input->look_stick,
        .stance = choose_stance(input),
        .airborne = game->hero.position.y > 0,
        .locked = input->lock_on,
    };
    const RetakeView view = retake_rig_step(&game->rig, &game->camera, &rig_input);
    const double trauma = retake_trauma_at(game->trauma, game->shake.decay, game->time);
    // A game would draw its frame with this view.
    const RetakeView shaken_view = retake_shake_apply(&game->shake, trauma, game->time, view);

    retake_record_rig(game->recorder, NULL, &game->rig, &game->camera, &rig_input);
    retake_record_camera(game->recorder, NULL, shaken_view, RETAKE_SHAKEN);
    retake_record_focus(game->recorder, NULL, game->hero.id, input->lock_on ? game->boss.id : 0);
}

static RetakeRecording at_sunset(RetakeRecording recording) {
    recording.zenith = "#2c4c9c";
    recording.horizon = "#ffb070";
    recording.sun_direction = vec3(0.78, 0.36, -0.5);
    recording.sun_color = "#ffcc98";
    recording.sun_intensity = 1.45;
    recording.ambient = "#7080b0";
    recording.fog_color = "#e0a488";
    return recording;
}

int main(int argc, char **argv) {
    ArenaGame game = {
        .hero = {.position = {0.5, 0, -13.5}},
        .boss = {.position = {1, 0, 5}, .yaw = 180, .health = 7},
        .debris = {.ground_height = floor_height},
        .rig = retake_rig_default(),
        .camera = {.pitch = -8},
        .shake = retake_shake_default(SHAKE_SEED),
    };
    game.rig.lock_offset = vec3(-1.3, 2.3, 0);

    const char *path = argc > 1 ? argv[1] : "arena.take";
    const RetakeRecording recording = at_sunset(afternoon_recording(path, &game.shake, "hero"));
    game.recorder = retake_open(&recording);
    declare_art(game.recorder);
    declare_sounds(game.recorder,
                   (const char *[]){"clang.wav", "splinter.wav", "thud.wav", "zap.wav",
                                    "whoosh.wav", "slam.wav", "chime.wav", "hum.wav", NULL});
    start_wind(game.recorder);
    retake_declare_camera(game.recorder, &(RetakeCamera){.rig = &game.rig});
    declare_entities(&game);

    for (int tick = 0; tick <= GAME_SECONDS * TICK_RATE; tick++) {
        game.time = tick / (double)TICK_RATE;
        retake_tick(game.recorder, game.time);
        const ArenaInput input = bot_play(&game);
        record_input(game.recorder, &input);
        step_world(&game, &input);
        retake_record_value(game.recorder, "boss health", fmax(game.boss.health, 0));
        step_camera(&game, &input);
    }
    return finish_recording(game.recorder);
}
