// A lap of a toy circuit, printed as a log. It needs no library: any game can record this way.
//
//     circuit > circuit.jsonl && retake import circuit.jsonl -o circuit.take
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

#define PI 3.14159265358979323846

static const double RADIUS = 60, SPEED = 24, GRAVITY = 14; // metres and seconds
static const double WHEEL_RADIUS = 0.42, ROAD_WIDTH = 9;
static const double BOOST_AT = 36, RAMP_START = 66, RAMP_END = 75,
                    RAMP_HEIGHT = 1.8; // along the road
enum { TICK_RATE = 60, TICKS = 8 * TICK_RATE };

typedef struct {
    double x, y, z;
} Point;

// The road is a circle that bends to the left.
static Point on_road(double along, double left, double up) {
    double angle = along / RADIUS, radius = RADIUS - left;
    return (Point){RADIUS - radius * cos(angle), up, radius * sin(angle)};
}

static void declare(const char *name, const char *parent, const char *shape, Point size,
                    const char *color, const char *more) {
    printf("{\"entity\":\"%s\",\"shape\":\"%s\",\"size\":[%.3f,%.3f,%.3f],\"color\":\"%s\"%s", name,
           shape, size.x, size.y, size.z, color, more);
    if (parent)
        printf(",\"parent\":\"%s\"", parent);
    puts("}");
}

// Turns by yaw about Y, then pitch about X, then roll about Z, all in radians.
static void pose(double time, const char *name, Point at, Point turn, const char *more) {
    double sy = sin(turn.x / 2), cy = cos(turn.x / 2), sp = sin(turn.y / 2), cp = cos(turn.y / 2);
    double sr = sin(turn.z / 2), cr = cos(turn.z / 2);
    printf(
        "{\"t\":%.6f,\"entity\":\"%s\",\"pos\":[%.4f,%.4f,%.4f],\"rot\":[%.5f,%.5f,%.5f,%.5f]%s}\n",
        time, name, at.x, at.y, at.z, cy * sp * cr + sy * cp * sr, sy * cp * cr - cy * sp * sr,
        cy * cp * sr - sy * sp * cr, cy * cp * cr + sy * sp * sr, more);
}

// Something that never moves within its parent needs one sample.
static void fixture(const char *parent, const char *shape, Point size, const char *color, Point at,
                    Point turn) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "part-%d", ++count);
    declare(name, parent, shape, size, color, "");
    pose(0, name, at, turn, "");
}

static void beside_road(Point size, const char *color, double along, double left, double up) {
    fixture(NULL, "box", size, color, on_road(along, left, up), (Point){along / RADIUS});
}

static double dice(void) {
    static unsigned state = 7;
    state = state * 1664525U + 1013904223U;
    return (state >> 8) / 16777216.0;
}

static void build_road(void) {
    fixture(NULL, "plane", (Point){4000, 0, 4000}, "#6fa04a", (Point){0, -0.06, 0}, (Point){0});
    for (int i = -4; i < 66; i++) {
        double along = 4.0 * i;
        beside_road((Point){ROAD_WIDTH, 0.1, 4.4}, "#55565e", along, 0, -0.05);
        beside_road((Point){0.18, 0.02, 1.6}, "#f0ead8", along, 0, 0.005);
        for (int side = -1; side <= 1; side += 2) {
            beside_road((Point){0.7, 0.14, 4 - side * 0.3}, i % 2 ? "#e8452c" : "#f4f0e6", along,
                        side * (ROAD_WIDTH / 2 + 0.2), 0);
            beside_road((Point){0.16, 1, 0.16}, "#f4f0e6", along, side * 7, 0.5);
        }
    }
    for (int i = 0; i < 3; i++)
        beside_road((Point){3.6, 0.03, 0.6}, "#30d8f0", BOOST_AT + 1.2 * i, 0, 0.01);
    double middle = (RAMP_START + RAMP_END) / 2, length = RAMP_END - RAMP_START;
    fixture(NULL, "box", (Point){5, 0.2, hypot(length, RAMP_HEIGHT)}, "#f0a830",
            on_road(middle, 0, RAMP_HEIGHT / 2 - 0.1),
            (Point){middle / RADIUS, -atan2(RAMP_HEIGHT, length)});
    beside_road((Point){4.6, RAMP_HEIGHT - 0.3, 0.3}, "#8a5a28", RAMP_END - 0.5, 0, 0.75);
}

static void build_scenery(void) {
    static const char *const leaves[] = {"#3d7a3a", "#56923c", "#d9a032", "#c4622d"};
    for (int i = 0; i < 90; i++) {
        double along = 3.0 * i - 10, left = (i % 2 ? 1 : -1) * (11 + 22 * dice());
        double height = 3 + 3 * dice();
        const char *color = leaves[(int)(4 * dice())];
        beside_road((Point){0.5, height, 0.5}, "#6b4a30", along, left, height / 2);
        for (int tier = 0; tier < 3; tier++) {
            double width = height * (0.8 - 0.23 * tier);
            fixture(NULL, "box", (Point){width, height / 3, width}, color,
                    on_road(along, left, height * (0.7 + tier / 3.0)), (Point){i + 0.6 * tier});
        }
    }
    for (int i = 0; i < 28; i++) { // hills: cubes sunk corner up
        double size = 70 + 80 * dice(), left = -260 - 120 * dice();
        fixture(NULL, "box", (Point){size, size, size}, i % 2 ? "#5f8a62" : "#7a9468",
                on_road(i * 2 * PI * RADIUS / 28, left, -0.38 * size), (Point){i, 0.6, 0.7});
    }
}

static const char *const wheels[] = {"front-left", "front-right", "rear-left", "rear-right"};

static void build_car(void) {
    const char *paint = "#2f7be8", *trim = "#f4f0e6", *dark = "#202228";
    declare("car", NULL, "box", (Point){1.4, 0.4, 3.6}, paint, "");
    fixture("car", "box", (Point){0.3, 0.41, 3.61}, trim, (Point){0}, (Point){0});
    fixture("car", "box", (Point){2, 0.07, 0.5}, "#f0a830", (Point){0, 0.7, -1.6}, (Point){0, 0.2});
    fixture("car", "sphere", (Point){0.42, 0.42, 0.42}, "#e8452c", (Point){0, 0.36, 0}, (Point){0});
    for (int side = -1; side <= 1; side += 2) {
        fixture("car", "box", (Point){0.06, 0.5, 0.3}, dark, (Point){0.5 * side, 0.44, -1.55},
                (Point){0});
        fixture("car", "box", (Point){0.34, 0.12, 0.04}, "#ff3020",
                (Point){0.46 * side, 0.05, -1.8}, (Point){0});
    }
    declare("canopy", "car", "sphere", (Point){1.1, 0.9, 1.9}, "#b8e4ff", ",\"opacity\":0.35");
    pose(0, "canopy", (Point){0, 0.26, 0.1}, (Point){0}, "");
    for (int i = 0; i < 4; i++) {
        // A wheel is its hub; the tyre and the spokes turn with it.
        declare(wheels[i], "car", "box", (Point){0.4, 0.14, 0.14}, "#f0a830", "");
        fixture(wheels[i], "cylinder", (Point){2 * WHEEL_RADIUS, 0.32, 2 * WHEEL_RADIUS}, dark,
                (Point){0}, (Point){0, 0, PI / 2});
        for (int spoke = 0; spoke < 3; spoke++)
            fixture(wheels[i], "box", (Point){0.35, 0.07, 0.62}, trim, (Point){0},
                    (Point){0, spoke * PI / 3});
    }
}

static void hit(double time, const char *event, double trauma) {
    printf("{\"t\":%.6f,\"event\":\"%s\",\"entity\":\"car\"}\n", time, event);
    printf("{\"t\":%.6f,\"trauma\":%.2f}\n", time, trauma);
}

static void drive(void) {
    const double step = 1.0 / TICK_RATE;
    double along = 0, speed = SPEED, height = 0, climb = 0, pitch = 0;
    bool boosted = false, flying = false;
    for (int tick = 0; tick <= TICKS; tick++) {
        double time = tick * step;
        pose(time, "car", on_road(along, 0, height + WHEEL_RADIUS + 0.12),
             (Point){along / RADIUS, pitch, 0.03}, "");
        char spin[48]; // how many turns lie between two samples
        snprintf(spin, sizeof spin, ",\"spin\":[%.0f,0,0]", speed / WHEEL_RADIUS * 180 / PI);
        for (int i = 0; i < 4; i++)
            pose(time, wheels[i], (Point){i % 2 ? -0.88 : 0.88, -0.12, i < 2 ? 1.2 : -1.15},
                 (Point){i < 2 ? 0.08 : 0, along / WHEEL_RADIUS}, spin);

        along += speed * step;
        speed += (SPEED - speed) * 0.4 * step;
        if (!boosted && along > BOOST_AT) {
            boosted = true;
            speed += 7;
            hit(time, "boost", 0.6);
        }
        bool on_ramp = along > RAMP_START && along < RAMP_END;
        double ground = on_ramp ? RAMP_HEIGHT * (along - RAMP_START) / (RAMP_END - RAMP_START) : 0;
        double falling_to = height + (climb - GRAVITY * step) * step;
        if (flying && falling_to <= ground)
            hit(time, "landing", 0.8);
        flying = falling_to > ground;
        climb = (fmax(falling_to, ground) - height) / step;
        height += climb * step;
        pitch += (-atan2(climb, speed) * (flying ? 0.6 : 1) - pitch) * 0.3;
    }
}

int main(void) {
    puts("{\"retake_log\":1,\"seed\":7,\"tick_rate\":60,\"subject\":\"car\","
         "\"shake\":{\"frequency\":9,\"max_angle\":[2,2.5,3]},"
         "\"sun\":{\"direction\":[-0.3,0.68,0.65],\"color\":\"#fff0d8\"},"
         "\"fog\":{\"color\":\"#cedcea\",\"start\":30,\"end\":700,\"max\":1}}");
    build_road();
    build_scenery();
    build_car();
    drive();
    return 0;
}
