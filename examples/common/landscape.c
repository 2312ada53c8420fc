#include "landscape.h"

RetakeRecording afternoon_recording(const char *path, const RetakeShake *shake,
                                    const char *subject) {
    return (RetakeRecording){
        .path = path,
        .shake = shake,
        .subject = subject,
        .level = "level.glb",
        .zenith = "#4f93dd",
        .horizon = "#fbe3c4",
        .sun_direction = {0.66, 0.56, -0.42},
        .sun_color = "#ffe9c8",
        .sun_intensity = 1.1,
        .ambient = "#9fadd0",
        .fog_color = "#d9dcdf",
        .fog_start = 30,
        .fog_end = 900,
        .fog_max = 0.75,
    };
}

double hill_height(double x, double z) {
    return 0.5 + 0.3 * retake_sin(3.1 * x + 60 * retake_sin(1.7 * z)) +
           0.2 * retake_sin(4.3 * z + 50 * retake_sin(2.9 * x));
}

static GameVector on_ground(Terrain land, double x, double z) {
    return (GameVector){x, land.height(x, z), z};
}

void landscape_add_ground(LowPolyModel *sculpt, Terrain land, double cell) {
    for (int row = 0; land.min.z + row * cell < land.max.z; row++) {
        for (int column = 0; land.min.x + column * cell < land.max.x; column++) {
            double x = land.min.x + column * cell, z = land.min.z + row * cell;
            add_quad(sculpt, on_ground(land, x, z), on_ground(land, x, z + cell),
                     on_ground(land, x + cell, z + cell), on_ground(land, x + cell, z),
                     hill_height(3 * z, 3 * x) > 0.55 ? MEADOW : GRASS);
        }
    }
}

static void pine(LowPolyModel *sculpt, HexColor color) {
    add_cone(sculpt, (GameVector){0, -1, 0}, (GameVector){0, 4, 0}, 0.3, 0, 4, WOOD);
    for (int tier = 0; tier < 3; tier++)
        add_cone(sculpt, (GameVector){0, 1.2 + 1.4 * tier, 0}, (GameVector){0, 4 + 1.25 * tier, 0},
                 1.9 - 0.45 * tier, 0, 6, color);
}

static void broadleaf(LowPolyModel *sculpt, HexColor color) {
    add_cone(sculpt, (GameVector){0, -1, 0}, (GameVector){0.2, 4.5, 0}, 0.36, 0, 5, WOOD);
    add_ellipsoid(sculpt, (GameVector){0.1, 4, 0}, (GameVector){2, 1.7, 2}, 0.15, color);
    add_ellipsoid(sculpt, (GameVector){1.2, 3, 0.5}, (GameVector){1.2, 1, 1.2}, 0.15, color);
}

static void tuft(LowPolyModel *sculpt, int number) {
    static const HexColor petals[] = {CREAM, GOLD, CORAL};
    for (int blade = 0; blade < 3; blade++)
        add_cone(sculpt, vector_scale(direction_of_yaw(120 * blade), 0.08),
                 raised_by(vector_scale(direction_of_yaw(120 * blade), 0.25), 0.36 + 0.07 * blade),
                 0.07, 0, 3, 0x6fa548);
    if (number % 3 == 0)
        add_cone(sculpt, (GameVector){0, 0.5, 0}, (GameVector){0, 0.36, 0}, 0.12, 0, 5,
                 petals[number / 3 % 3]);
}

// Moves the sculpt to a spot whose clearance is within a range.
static void find_spot(LowPolyModel *sculpt, Terrain land, int *throws, double least, double most) {
    do {
        ++*throws;
        sculpt->origin = on_ground(land, random_between(3, *throws, land.min.x, land.max.x),
                                   random_between(4, *throws, land.min.z, land.max.z));
    } while (land.clearance(sculpt->origin) < least || land.clearance(sculpt->origin) > most);
    sculpt->yaw = random_between(5, *throws, 0, 360);
    sculpt->extra_scale = random_between(6, *throws, -0.25, 0.4);
}

void landscape_add_vegetation(LowPolyModel *sculpt, Terrain land, int trees, int tufts) {
    static const HexColor needles[] = {0x2f7d62, 0x3f9160, 0x2b6f66};
    static const HexColor leaves[] = {0xf2a63c, 0xe8763c, 0x9cc24e, 0xf3c64a};
    int throws = 0;
    for (int i = 0; i < trees; i++) {
        find_spot(sculpt, land, &throws, 4, i % 2 ? 20 : 1000);
        if (i % 7 == 0)
            add_ellipsoid(sculpt, (GameVector){0, 0.2, 0}, (GameVector){1.6, 1.1, 1.2}, 0.25,
                          STONE);
        else if (i % 3 == 0)
            broadleaf(sculpt, leaves[i / 3 % 4]);
        else
            pine(sculpt, needles[i / 3 % 3]);
    }
    for (int i = 0; i < tufts; i++) {
        find_spot(sculpt, land, &throws, 0.3, 6);
        tuft(sculpt, i);
    }
    sculpt->origin = (GameVector){0};
    sculpt->yaw = sculpt->extra_scale = 0;
}

void landscape_add_horizon(LowPolyModel *sculpt, GameVector centre, double radius) {
    add_ring(sculpt, raised_by(centre, -6), 0.01, 3 * radius, 12, GRASS);
    for (int i = 0; i < 72; i++) {
        bool far = i % 2;
        double height =
            radius * (far ? random_between(7, i, 0.16, 0.36) : random_between(7, i, 0.05, 0.12));
        double width = height * (far ? 1.35 : 2.6);
        GameVector foot =
            raised_by(vector_add(centre, vector_scale(direction_of_yaw(5 * i),
                                                      radius * random_between(8, i, 0.9, 1.15) *
                                                          (far ? 1.5 : 1))),
                      -6);
        sculpt->yaw = random_between(9, i, 0, 360);
        sculpt->origin = foot;
        add_cone(sculpt, (GameVector){0}, (GameVector){0, height, 0}, width, 0, 5,
                 far ? 0x6f7fb4 : 0x4d8f78);
        if (height > 0.25 * radius)
            add_cone(sculpt, (GameVector){0, 0.72 * height, 0}, (GameVector){0, 1.01 * height, 0},
                     0.3 * width, 0, 5, 0xffffff);
    }
    sculpt->material = MATERIAL_UNLIT;
    for (int i = 0; i < 22; i++) {
        sculpt->yaw = 360.0 * i / 22 + random_between(10, i, -6, 6);
        sculpt->origin =
            raised_by(vector_add(centre, vector_scale(direction_of_yaw(sculpt->yaw), 1.6 * radius)),
                      radius * random_between(11, i, 0.36, 0.8));
        for (int puff = -1; puff <= 1; puff++)
            add_ellipsoid(sculpt, (GameVector){0.09 * radius * puff, puff ? 0 : 0.012 * radius, 0},
                          vector_scale((GameVector){1, puff ? 0.22 : 0.4, 0.6},
                                       radius * random_between(12, 3 * i + puff, 0.06, 0.1)),
                          0.1, 0xffffff);
    }
    sculpt->material = MATERIAL_MATTE;
    sculpt->origin = (GameVector){0};
    sculpt->yaw = 0;
}

void landscape_add_banner(LowPolyModel *sculpt, GameVector at, double yaw, HexColor color) {
    sculpt->origin = at;
    sculpt->yaw = yaw;
    add_cone(sculpt, (GameVector){0, -0.5, 0}, (GameVector){0, 4.2, 0}, 0.08, 0.06, 4, WOOD);
    add_box(sculpt, (GameVector){0.5, 3, 0}, (GameVector){0.9, 2, 0.04}, color);
    add_box(sculpt, (GameVector){0.5, 2.4, 0}, (GameVector){0.92, 0.22, 0.06}, CREAM);
    sculpt->origin = (GameVector){0};
    sculpt->yaw = 0;
}
