// Four runners, their bots, and everything that the run records. It shows labels, inputs for
// several players, entities that go, and a shared camera that only Retake shakes.
#include "../common/characters.h"
#include "../common/landscape.h"
#include "coop.h"

enum { GEMS = 5 }; // on each trail

typedef struct {
    RetakeId id, gems[GEMS];
    int number, gems_taken;
    GameVector at, velocity;
    double yaw;
    bool airborne;
    RetakeAnimation animation;
} Player;

typedef struct {
    RetakeVec2 move; // in the world's axes
    bool jump;
} Pad;

static Pad bot_play(const Player *player, double time) {
    GameVector goal =
        player->at.z < GOAL_Z - 7
            ? trail_at(player->number, player->at.z + 3)
            : vector_add((GameVector){0, 0, GOAL_Z},
                         vector_scale(direction_of_yaw(105 + 50 * player->number), 2.6));
    double effort = 0.9 + 0.1 * retake_noise((uint32_t)player->number, 0.5 * time + 0.5);
    GameVector wish =
        vector_scale(vector_normalize(horizontal_part(vector_between(player->at, goal))),
                     effort * smooth_ramp(horizontal_distance(player->at, goal), 0.1, 1.2));
    Pad pad = {{floor(wish.x * 128 + 0.5) / 128, floor(wish.z * 128 + 0.5) / 128}};
    for (int i = 0; i < LOGS_PER_TRAIL; i++)
        pad.jump |= fabs(log_z(player->number, i) - 2 - player->at.z) < 0.2;
    return pad;
}

static void step_player(RetakeRecorder *recorder, Player *player, const Player *all, Pad pad,
                        bool won) {
    GameVector goal = {6.8 * pad.move.x, 0, 6.8 * pad.move.y};
    for (const Player *other = all; other < all + PLAYER_COUNT;
         other++) // they make room for each other
        goal = vector_add(
            goal,
            vector_scale(vector_normalize(horizontal_part(vector_between(other->at, player->at))),
                         4 * smooth_ramp(horizontal_distance(other->at, player->at), 1.2, 0.5)));
    if (pad.jump && !player->airborne) {
        player->velocity.y = 7;
        player->airborne = true;
        retake_record_event(recorder, "jump", player->id, 0, NULL);
    }
    player->velocity = (GameVector){retake_damp(player->velocity.x, goal.x, 0.1, TICK_SECONDS),
                                    player->velocity.y - 20 * TICK_SECONDS,
                                    retake_damp(player->velocity.z, goal.z, 0.1, TICK_SECONDS)};
    player->at = vector_add(player->at, vector_scale(player->velocity, TICK_SECONDS));
    double ground = ground_height(player->at.x, player->at.z),
           speed = vector_length(horizontal_part(player->velocity));
    if (!player->airborne || player->at.y <= ground) {
        player->at.y = ground;
        player->velocity.y = 0;
        player->airborne = false;
    }
    GameVector heading =
        speed > 1.5 ? player->velocity : vector_between(player->at, (GameVector){0, 0, GOAL_Z});
    player->yaw = damp_yaw(player->yaw, yaw_of_direction(heading), 0.06);
    advance_animation(&player->animation,
                      player->airborne ? "jump"
                      : speed > 1.5    ? "run"
                      : won            ? "cheer"
                                       : "idle",
                      false, speed > 1.5 ? speed / 6 : 1);
    record_transform(recorder, player->id, player->at, retake_rotation(player->yaw, 0, 0));
    retake_record_animation(recorder, player->id, &player->animation);
}

static GameVector gem_place(int player, int number) {
    return raised_by(trail_at(player, 24 + 16 * number), 1);
}

static void step_gems(RetakeRecorder *recorder, Player *player, Debris *debris, double time) {
    int next = player->gems_taken;
    if (next < GEMS && horizontal_distance(player->at, gem_place(player->number, next)) < 1.3) {
        GameVector at = gem_place(player->number, next);
        RetakeEntity glint = {"glint", .shape = RETAKE_SHAPE_BOX, .size = {0.16, 0.16, 0.16},
                              .color = "#ffd860", .glow = 4};
        debris_spawn(debris, recorder, glint, 4, at, (GameVector){0, 4, 3}, 2.5, 0.45);
        retake_record_event(recorder, "pickup", player->id, ++player->gems_taken, &at);
        retake_record_gone(recorder, player->gems[next]);
    }
    for (int i = player->gems_taken; i < GEMS; i++)
        record_transform(recorder, player->gems[i], gem_place(player->number, i),
                         retake_rotation(120 * time, 0, 0));
}

// One view for all, from further away the more they spread. Returns that distance, eased.
static double step_camera(RetakeRecorder *recorder, const Player *players, RetakeFollowState *focus,
                          double away) {
    GameVector middle = {0};
    double spread = 0;
    for (int i = 0; i < PLAYER_COUNT; i++)
        middle = vector_add(middle, vector_scale(players[i].at, 1.0 / PLAYER_COUNT));
    for (int i = 0; i < PLAYER_COUNT; i++)
        spread = fmax(spread, horizontal_distance(middle, players[i].at));
    *focus = retake_follow_step(&(RetakeFollow){0.12, 0.5, 0.5}, *focus, raised_by(middle, 1.4),
                                false, TICK_SECONDS);
    away = retake_damp(away, 4.5 + 1.75 * spread, 0.25, TICK_SECONDS);
    RetakeOrbit orbit = {0, 8 + 0.9 * away, away, 10, 70};
    retake_record_camera(recorder, NULL, retake_orbit_view(orbit, focus->position, 50), 0);
    return away;
}

static Player add_player(RetakeRecorder *recorder, int number) {
    static const char *const names[][3] = {{"p1", "Coral", "coral.glb"},
                                           {"p2", "Gold", "gold.glb"},
                                           {"p3", "Teal", "teal.glb"},
                                           {"p4", "Violet", "violet.glb"}};
    RetakeEntity runner = {names[number][0], .label = names[number][1], .model = names[number][2]};
    Player player = {retake_declare_entity(recorder, &runner), .number = number,
                     .at = trail_at(number, number % 2)};
    for (int i = 0; i < GEMS; i++)
        player.gems[i] =
            retake_declare_entity(recorder, &(RetakeEntity){"gem", .model = "gem.glb"});
    return player;
}

static void record_pad(RetakeRecorder *recorder, int player, Pad pad) {
    static const char *const inputs[] = {"move_x", "move_y", "jump"};
    const double levels[] = {-pad.move.x, pad.move.y, pad.jump};
    for (int i = 0; i < COUNT(inputs); i++) {
        char name[32];
        snprintf(name, sizeof name, "p%d.%s", player + 1, inputs[i]);
        retake_record_input(recorder, name, levels[i]);
    }
}

int main(int argc, char **argv) {
    RetakeShake shake = retake_shake_default(37);
    RetakeRecording recording = afternoon_recording(argc > 1 ? argv[1] : "coop.take", &shake, "p1");
    RetakeRecorder *recorder = retake_open(&recording);
    declare_art(recorder);
    Player players[PLAYER_COUNT];
    for (int i = 0; i < PLAYER_COUNT; i++)
        players[i] = add_player(recorder, i);
    RetakeId beacon = retake_declare_entity(
        recorder, &(RetakeEntity){"beacon", .model = "gem.glb", .interest = {4, 20, 1}});
    Debris debris = {ground_height};
    RetakeFollowState focus = retake_follow_start((GameVector){0, ground_height(0, 0) + 1.4, 0});
    double away = 7.5, won = 0; // when the last of them arrived
    for (int tick = 0; tick <= 23 * TICK_RATE; tick++) {
        double time = tick / (double)TICK_RATE;
        retake_tick(recorder, time);
        GameVector goal = {0, ground_height(0, GOAL_Z), GOAL_Z};
        int arrived = 0;
        for (Player *player = players; player < players + PLAYER_COUNT; player++) {
            Pad pad = bot_play(player, time);
            record_pad(recorder, player->number, pad);
            step_player(recorder, player, players, pad, won > 0);
            step_gems(recorder, player, &debris, time);
            arrived += horizontal_distance(player->at, goal) < 3.4;
        }
        if (arrived == PLAYER_COUNT && won == 0) {
            won = time;
            debris_spawn(&debris, recorder, (RetakeEntity){"prize", .model = "gem.glb"}, 14,
                         raised_by(goal, 2.4), (GameVector){0, 7, 0}, 3.5, 1.6);
            retake_record_event(recorder, "goal", beacon, 0, NULL);
            retake_record_trauma(recorder, NULL, 0.7); // the game need not shake its own camera
        }
        double lit = won > 0 ? smooth_ramp(time - won, 0, 0.8) : 0, size = 1.6 + lit;
        record_transform(recorder, beacon, raised_by(goal, 1.9 + lit),
                         retake_rotation(60 * time + 540 * lit, 0, 0));
        retake_record_scale(recorder, beacon, (GameVector){size, size, size});
        debris_step(&debris, recorder);
        away = step_camera(recorder, players, &focus, away);
    }
    return finish_recording(recorder);
}
