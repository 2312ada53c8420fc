#include "nature.h"

RetakeRecording afternoon(const char *path, const RetakeShake *shake, const char *subject) {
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

double hills(double x, double z) {
    return 0.5 + 0.3 * retake_sin(3.1 * x + 60 * retake_sin(1.7 * z)) +
           0.2 * retake_sin(4.3 * z + 50 * retake_sin(2.9 * x));
}

static Vec on_ground(Land land, double x, double z) {
    return (Vec){x, land.height(x, z), z};
}

void sculpt_ground(Sculpt *sculpt, Land land, double cell) {
    for (int row = 0; land.low.z + row * cell < land.high.z; row++) {
        for (int column = 0; land.low.x + column * cell < land.high.x; column++) {
            double x = land.low.x + column * cell, z = land.low.z + row * cell;
            sculpt_quad(sculpt, on_ground(land, x, z), on_ground(land, x, z + cell),
                        on_ground(land, x + cell, z + cell), on_ground(land, x + cell, z),
                        hills(3 * z, 3 * x) > 0.55 ? MEADOW : GRASS);
        }
    }
}

static void pine(Sculpt *sculpt, Color color) {
    sculpt_limb(sculpt, (Vec){0, -1, 0}, (Vec){0, 4, 0}, 0.3, 0, 4, WOOD);
    for (int tier = 0; tier < 3; tier++)
        sculpt_limb(sculpt, (Vec){0, 1.2 + 1.4 * tier, 0}, (Vec){0, 4 + 1.25 * tier, 0},
                    1.9 - 0.45 * tier, 0, 6, color);
}

static void broadleaf(Sculpt *sculpt, Color color) {
    sculpt_limb(sculpt, (Vec){0, -1, 0}, (Vec){0.2, 4.5, 0}, 0.36, 0, 5, WOOD);
    sculpt_blob(sculpt, (Vec){0.1, 4, 0}, (Vec){2, 1.7, 2}, 0.15, color);
    sculpt_blob(sculpt, (Vec){1.2, 3, 0.5}, (Vec){1.2, 1, 1.2}, 0.15, color);
}

static void tuft(Sculpt *sculpt, int number) {
    static const Color petals[] = {CREAM, GOLD, CORAL};
    for (int blade = 0; blade < 3; blade++)
        sculpt_limb(sculpt, times(facing(120 * blade), 0.08),
                    above(times(facing(120 * blade), 0.25), 0.36 + 0.07 * blade), 0.07, 0, 3,
                    0x6fa548);
    if (number % 3 == 0)
        sculpt_limb(sculpt, (Vec){0, 0.5, 0}, (Vec){0, 0.36, 0}, 0.12, 0, 5,
                    petals[number / 3 % 3]);
}

// Moves the sculpt to a spot whose clearance is within a range.
static void find_spot(Sculpt *sculpt, Land land, int *throws, double least, double most) {
    do {
        ++*throws;
        sculpt->at = on_ground(land, dice(3, *throws, land.low.x, land.high.x),
                               dice(4, *throws, land.low.z, land.high.z));
    } while (land.clearance(sculpt->at) < least || land.clearance(sculpt->at) > most);
    sculpt->yaw = dice(5, *throws, 0, 360);
    sculpt->growth = dice(6, *throws, -0.25, 0.4);
}

void sculpt_growth(Sculpt *sculpt, Land land, int trees, int tufts) {
    static const Color needles[] = {0x2f7d62, 0x3f9160, 0x2b6f66};
    static const Color leaves[] = {0xf2a63c, 0xe8763c, 0x9cc24e, 0xf3c64a};
    int throws = 0;
    for (int i = 0; i < trees; i++) {
        find_spot(sculpt, land, &throws, 4, i % 2 ? 20 : 1000);
        if (i % 7 == 0)
            sculpt_blob(sculpt, (Vec){0, 0.2, 0}, (Vec){1.6, 1.1, 1.2}, 0.25, STONE);
        else if (i % 3 == 0)
            broadleaf(sculpt, leaves[i / 3 % 4]);
        else
            pine(sculpt, needles[i / 3 % 3]);
    }
    for (int i = 0; i < tufts; i++) {
        find_spot(sculpt, land, &throws, 0.3, 6);
        tuft(sculpt, i);
    }
    sculpt->at = (Vec){0};
    sculpt->yaw = sculpt->growth = 0;
}

void sculpt_horizon(Sculpt *sculpt, Vec centre, double radius) {
    sculpt_ring(sculpt, above(centre, -6), 0.01, 3 * radius, 12, GRASS);
    for (int i = 0; i < 72; i++) {
        bool far = i % 2;
        double height = radius * (far ? dice(7, i, 0.16, 0.36) : dice(7, i, 0.05, 0.12));
        double width = height * (far ? 1.35 : 2.6);
        Vec foot = above(
            add(centre, times(facing(5 * i), radius * dice(8, i, 0.9, 1.15) * (far ? 1.5 : 1))),
            -6);
        sculpt->yaw = dice(9, i, 0, 360);
        sculpt->at = foot;
        sculpt_limb(sculpt, (Vec){0}, (Vec){0, height, 0}, width, 0, 5, far ? 0x6f7fb4 : 0x4d8f78);
        if (height > 0.25 * radius)
            sculpt_limb(sculpt, (Vec){0, 0.72 * height, 0}, (Vec){0, 1.01 * height, 0}, 0.3 * width,
                        0, 5, 0xffffff);
    }
    sculpt->finish = GLOWING;
    for (int i = 0; i < 22; i++) {
        sculpt->yaw = 360.0 * i / 22 + dice(10, i, -6, 6);
        sculpt->at = above(add(centre, times(facing(sculpt->yaw), 1.6 * radius)),
                           radius * dice(11, i, 0.36, 0.8));
        for (int puff = -1; puff <= 1; puff++)
            sculpt_blob(
                sculpt, (Vec){0.09 * radius * puff, puff ? 0 : 0.012 * radius, 0},
                times((Vec){1, puff ? 0.22 : 0.4, 0.6}, radius * dice(12, 3 * i + puff, 0.06, 0.1)),
                0.1, 0xffffff);
    }
    sculpt->finish = MATT;
    sculpt->at = (Vec){0};
    sculpt->yaw = 0;
}

void sculpt_banner(Sculpt *sculpt, Vec at, double yaw, Color color) {
    sculpt->at = at;
    sculpt->yaw = yaw;
    sculpt_limb(sculpt, (Vec){0, -0.5, 0}, (Vec){0, 4.2, 0}, 0.08, 0.06, 4, WOOD);
    sculpt_box(sculpt, (Vec){0.5, 3, 0}, (Vec){0.9, 2, 0.04}, color);
    sculpt_box(sculpt, (Vec){0.5, 2.4, 0}, (Vec){0.92, 0.22, 0.06}, CREAM);
    sculpt->at = (Vec){0};
    sculpt->yaw = 0;
}
