// A wood with four trails through it, and their runners.
#include "../common/characters.h"
#include "../common/landscape.h"
#include "coop.h"

static const HexColor COLORS[PLAYER_COUNT] = {CORAL, GOLD, TEAL, 0x9468e0};

double ground_height(double x, double z) {
    return 1.2 * hill_height(x, z) + 12 * hill_height(z, x) * smooth_ramp(fabs(x), 28, 80);
}

GameVector trail_at(int player, double z) {
    double pair = player < 2 ? 1 : -1, outer = player == 0 || player == 3 ? 1 : -1;
    double x = pair * (1.2 + 12 * (smooth_ramp(z, 10, 38) - smooth_ramp(z, 78, 104)) +
                       outer * (0.6 + 6.5 * (smooth_ramp(z, 36, 56) - smooth_ramp(z, 64, 86))));
    return (GameVector){x, ground_height(x, z), z};
}

double log_z(int player, int number) {
    return number == 1 ? 59 + player : number == 0 ? 8 : 35;
}

static double clearance(GameVector at) {
    double nearest = horizontal_distance(at, (GameVector){0, 0, GOAL_Z}) - 6;
    if (at.z < GOAL_Z) // the camera flies down the middle
        nearest = fmin(nearest, fabs(at.x) - 1);
    for (int player = 0; player < PLAYER_COUNT; player++)
        nearest =
            fmin(nearest,
                 horizontal_distance(at, trail_at(player, clamp_between(at.z, -30, GOAL_Z))) - 1.4);
    return nearest;
}

static GameVector on_ground(GameVector at, double left, double up) {
    return (GameVector){at.x + left, ground_height(at.x + left, at.z) + up, at.z};
}

static void trail(LowPolyModel *s, int player) {
    double up = 0.04 + 0.008 * player;
    for (int z = -30; z < GOAL_Z; z += 2) {
        GameVector a = trail_at(player, z), b = trail_at(player, z + 2);
        add_quad(s, on_ground(a, -1.1, up), on_ground(b, -1.1, up), on_ground(b, 1.1, up),
                 on_ground(a, 1.1, up), SAND);
    }
    for (int i = 0; i < LOGS_PER_TRAIL; i++) {
        GameVector at = trail_at(player, log_z(player, i));
        add_cone(s, on_ground(at, -1.2, 0.3), on_ground(at, 1.2, 0.3), 0.34 + 0.01 * player, 0.32,
                 7, WOOD);
    }
    landscape_add_banner(s, on_ground(trail_at(player, 54), player % 2 ? -2 : 2, 0),
                         player % 2 ? 180 : 0, COLORS[player]);
}

static void shrine(LowPolyModel *s) {
    GameVector centre = on_ground((GameVector){0, 0, GOAL_Z}, 0, 0);
    add_cone(s, centre, raised_by(centre, 0.4), 1.4, 1.3, 8, STONE);
    add_cone(s, centre, raised_by(centre, 1.1), 0.8, 0.55, 8, CREAM);
    for (int i = 0; i < 7; i++) {
        GameVector foot =
            on_ground(vector_add(centre, vector_scale(direction_of_yaw(30 * (i - 3)), 6)), 0, -0.3);
        add_cone(s, foot, raised_by(foot, i % 2 ? 2.6 : 4), 0.75, 0.5, 5, STONE);
    }
    for (int player = 0; player < PLAYER_COUNT; player++)
        landscape_add_banner(
            s,
            on_ground(vector_add(centre, vector_scale(direction_of_yaw(45 - 30 * player), 7)), 0,
                      0),
            0, COLORS[player]);
}

void declare_art(RetakeRecorder *recorder) {
    Terrain land = {{-80, 0, -48}, {80, 0, 176}, ground_height, clearance};
    LowPolyModel model = {0}, *s = &model;
    landscape_add_ground(s, land, 4);
    for (int player = 0; player < PLAYER_COUNT; player++)
        trail(s, player);
    shrine(s);
    landscape_add_vegetation(s, land, 260, 260);
    landscape_add_horizon(s, (GameVector){0, 0, 60}, 420);
    declare_model(s, recorder, "level.glb");

    for (int side = -1; side <= 1; side += 2)
        add_cone(s, (GameVector){0}, (GameVector){0, 0.36 * side, 0}, 0.26, 0, 5, GOLD);
    declare_model(s, recorder, "gem.glb");

    static const char *const models[PLAYER_COUNT] = {"coral.glb", "gold.glb", "teal.glb",
                                                     "violet.glb"};
    for (int player = 0; player < PLAYER_COUNT; player++)
        declare_knight(recorder, models[player], COLORS[player]);
}
