// A wood with four trails through it, and their runners.
#include "common/nature.h"
#include "common/people.h"
#include "coop.h"

static const Color COLORS[PLAYERS] = {CORAL, GOLD, TEAL, 0x9468e0};

double ground_height(double x, double z) {
    return 1.2 * hills(x, z) + 12 * hills(z, x) * ramp(fabs(x), 28, 80);
}

Vec trail_at(int player, double z) {
    double pair = player < 2 ? 1 : -1, outer = player == 0 || player == 3 ? 1 : -1;
    double x = pair * (1.2 + 12 * (ramp(z, 10, 38) - ramp(z, 78, 104)) +
                       outer * (0.6 + 6.5 * (ramp(z, 36, 56) - ramp(z, 64, 86))));
    return (Vec){x, ground_height(x, z), z};
}

double log_z(int player, int number) {
    return number == 1 ? 59 + player : number == 0 ? 8 : 35;
}

static double clearance(Vec at) {
    double nearest = distance(at, (Vec){0, 0, GOAL_Z}) - 6;
    if (at.z < GOAL_Z) // the camera flies down the middle
        nearest = fmin(nearest, fabs(at.x) - 1);
    for (int player = 0; player < PLAYERS; player++)
        nearest = fmin(nearest, distance(at, trail_at(player, limit(at.z, -30, GOAL_Z))) - 1.4);
    return nearest;
}

static Vec on_ground(Vec at, double left, double up) {
    return (Vec){at.x + left, ground_height(at.x + left, at.z) + up, at.z};
}

static void trail(Sculpt *s, int player) {
    double up = 0.04 + 0.008 * player;
    for (int z = -30; z < GOAL_Z; z += 2) {
        Vec a = trail_at(player, z), b = trail_at(player, z + 2);
        sculpt_quad(s, on_ground(a, -1.1, up), on_ground(b, -1.1, up), on_ground(b, 1.1, up),
                    on_ground(a, 1.1, up), SAND);
    }
    for (int i = 0; i < LOGS; i++) {
        Vec at = trail_at(player, log_z(player, i));
        sculpt_limb(s, on_ground(at, -1.2, 0.3), on_ground(at, 1.2, 0.3), 0.34 + 0.01 * player,
                    0.32, 7, WOOD);
    }
    sculpt_banner(s, on_ground(trail_at(player, 54), player % 2 ? -2 : 2, 0), player % 2 ? 180 : 0,
                  COLORS[player]);
}

static void shrine(Sculpt *s) {
    Vec centre = on_ground((Vec){0, 0, GOAL_Z}, 0, 0);
    sculpt_limb(s, centre, above(centre, 0.4), 1.4, 1.3, 8, STONE);
    sculpt_limb(s, centre, above(centre, 1.1), 0.8, 0.55, 8, CREAM);
    for (int i = 0; i < 7; i++) {
        Vec foot = on_ground(add(centre, times(facing(30 * (i - 3)), 6)), 0, -0.3);
        sculpt_limb(s, foot, above(foot, i % 2 ? 2.6 : 4), 0.75, 0.5, 5, STONE);
    }
    for (int player = 0; player < PLAYERS; player++)
        sculpt_banner(s, on_ground(add(centre, times(facing(45 - 30 * player), 7)), 0, 0), 0,
                      COLORS[player]);
}

void declare_art(RetakeRecorder *recorder) {
    Land land = {{-80, 0, -48}, {80, 0, 176}, ground_height, clearance};
    Sculpt model = {0}, *s = &model;
    sculpt_ground(s, land, 4);
    for (int player = 0; player < PLAYERS; player++)
        trail(s, player);
    shrine(s);
    sculpt_growth(s, land, 260, 260);
    sculpt_horizon(s, (Vec){0, 0, 60}, 420);
    sculpt_declare(s, recorder, "level.glb");

    for (int side = -1; side <= 1; side += 2)
        sculpt_limb(s, (Vec){0}, (Vec){0, 0.36 * side, 0}, 0.26, 0, 5, GOLD);
    sculpt_declare(s, recorder, "gem.glb");

    static const char *const models[PLAYERS] = {"coral.glb", "gold.glb", "teal.glb", "violet.glb"};
    for (int player = 0; player < PLAYERS; player++)
        declare_knight(recorder, models[player], COLORS[player]);
}
