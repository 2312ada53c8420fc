// The run's models: a wood with four trails through it, and the players. The plain numbers in this
// file are the art's sizes in metres, and its angles in degrees.
#include "../common/characters.h"
#include "../common/landscape.h"
#include "coop.h"

enum { VIOLET = 0x9468e0 };
enum { TRAIL_START_Z = -30 };

const char *const player_models[PLAYER_COUNT] = {"coral.glb", "gold.glb", "teal.glb", "violet.glb"};
static const HexColor player_colors[PLAYER_COUNT] = {CORAL, GOLD, TEAL, VIOLET};

double ground_height(double x, double z) {
    return 1.2 * hill_height(x, z) + 12 * hill_height(z, x) * smooth_ramp(fabs(x), 28, 80);
}

GameVector trail_point(int player, double z) {
    const double pair_side = player < 2 ? 1 : -1;
    const double side_in_pair = player == 0 || player == 3 ? 1 : -1; // 1 is the outer trail
    // Each of these rises to 1 where the trails part, and falls again where they meet.
    const double pairs_apart = smooth_ramp(z, 10, 38) - smooth_ramp(z, 78, 104);
    const double partners_apart = smooth_ramp(z, 36, 56) - smooth_ramp(z, 64, 86);
    const double x =
        pair_side * (1.2 + 12 * pairs_apart + side_in_pair * (0.6 + 6.5 * partners_apart));
    return vec3(x, ground_height(x, z), z);
}

double fallen_log_z(int player, int log_index) {
    const double z[LOGS_PER_TRAIL] = {8, 59 + player, 35};
    return z[log_index];
}

static double distance_off_trails(GameVector point) {
    double distance = horizontal_distance(point, vec3(0, 0, GOAL_Z)) - 6;
    // The camera flies down the middle, so that is kept clear too.
    if (point.z < GOAL_Z)
        distance = fmin(distance, fabs(point.x) - 1);
    const double trail_z = clamp_between(point.z, TRAIL_START_Z, GOAL_Z);
    for (int player = 0; player < PLAYER_COUNT; player++)
        distance = fmin(distance, horizontal_distance(point, trail_point(player, trail_z)) - 1.4);
    return distance;
}

// The point that is `left` of another (along +X), and `up` from the ground there.
static GameVector ground_point_beside(GameVector point, double left, double up) {
    return vec3(point.x + left, ground_height(point.x + left, point.z) + up, point.z);
}

static void add_trail(LowPolyModel *model, int player) {
    // Where trails overlap, their different heights prevent z-fighting.
    const double up = 0.04 + 0.008 * player;
    const double half_width = 1.1;
    for (int z = TRAIL_START_Z; z < GOAL_Z; z += 2) {
        const GameVector start = trail_point(player, z);
        const GameVector end = trail_point(player, z + 2);
        add_quad(model, ground_point_beside(start, -half_width, up),
                 ground_point_beside(end, -half_width, up),
                 ground_point_beside(end, half_width, up),
                 ground_point_beside(start, half_width, up), SAND);
    }
    for (int i = 0; i < LOGS_PER_TRAIL; i++) {
        const GameVector middle = trail_point(player, fallen_log_z(player, i));
        add_cone(model, ground_point_beside(middle, -1.2, 0.3),
                 ground_point_beside(middle, 1.2, 0.3), 0.34 + 0.01 * player, 0.32, 7, WOOD);
    }
    const bool is_banner_on_right = player % 2;
    const GameVector banner_position =
        ground_point_beside(trail_point(player, 54), is_banner_on_right ? -2 : 2, 0);
    landscape_add_banner(model, banner_position, is_banner_on_right ? 180 : 0,
                         player_colors[player]);
}

static GameVector around_goal(double yaw, double distance, double up) {
    const GameVector point = vector_add_scaled(vec3(0, 0, GOAL_Z), direction_of_yaw(yaw), distance);
    return ground_point_beside(point, 0, up);
}

// A pedestal for the beacon, with standing stones and the players' banners behind it.
static void add_shrine(LowPolyModel *model) {
    const GameVector centre = {0, ground_height(0, GOAL_Z), GOAL_Z};
    add_cone(model, centre, raised_by(centre, 0.4), 1.4, 1.3, 8, STONE);
    add_cone(model, centre, raised_by(centre, 1.1), 0.8, 0.55, 8, CREAM);
    for (int stone = -3; stone <= 3; stone++) {
        const GameVector foot = around_goal(30 * stone, 6, -0.3);
        add_cone(model, foot, raised_by(foot, stone % 2 ? 4 : 2.6), 0.75, 0.5, 5, STONE);
    }
    for (int player = 0; player < PLAYER_COUNT; player++)
        landscape_add_banner(model, around_goal(45 - 30 * player, 7, 0), 0, player_colors[player]);
}

static void declare_level(RetakeRecorder *recorder) {
    const Terrain terrain = {.min = {-80, 0, -48},
                             .max = {80, 0, 176},
                             .height = ground_height,
                             .clearance = distance_off_trails};
    LowPolyModel model = {0};
    landscape_add_ground(&model, &terrain, 4);
    for (int player = 0; player < PLAYER_COUNT; player++)
        add_trail(&model, player);
    add_shrine(&model);
    landscape_add_vegetation(&model, &terrain, 260, 260);
    landscape_add_horizon(&model, vec3(0, 0, 60), 420);
    declare_model(&model, recorder, "level.glb");
}

static void declare_gem(RetakeRecorder *recorder) {
    LowPolyModel model = {0};
    add_cone(&model, ZERO_VECTOR, vec3(0, -0.36, 0), 0.26, 0, 5, GOLD);
    add_cone(&model, ZERO_VECTOR, vec3(0, 0.36, 0), 0.26, 0, 5, GOLD);
    declare_model(&model, recorder, "gem.glb");
}

void declare_art(RetakeRecorder *recorder) {
    declare_level(recorder);
    declare_gem(recorder);
    for (int player = 0; player < PLAYER_COUNT; player++)
        declare_knight(recorder, player_models[player], player_colors[player]);
}
