// The stand-ins for aircraft and their weapons.
#include "model/stand_in_design.h"

// clang-format off
// A moving part's cue, the x, y and z of its turn in degrees, and those of its pivot.
#define DRIVE(by, tx, ty, tz, px, py, pz) .drive = {CUE_##by, {tx, ty, tz}}, .pivot = {px, py, pz}
// A leg, from its pivot down to a wheel of this radius on the ground.
#define GEAR(mirrored, x, top, z, ground, radius) \
    {DRIVE(LANDING, 0, 0, 0, x, top, z), LOFT(mirrored, METAL, Y, ROUND, {x, (ground) + (radius), z, .2 * (radius), .2 * (radius)}, {x, top, z, .3 * (radius), .3 * (radius)})}, \
    {DRIVE(LANDING, 0, 0, 0, x, top, z), LOFT(mirrored, DARK, X, ROUND, {(x) - .4 * (radius), (ground) + (radius), z, radius, radius}, {(x) + .4 * (radius), (ground) + (radius), z, radius, radius})}
// A missile under a wing, by its centre.
#define STORE(x, y, z) \
    PAIR(PALE, Z, ROUND, {x, y, (z) - 1.4, .07, .07}, {x, y, (z) + 1.1, .07, .07}, {x, y, (z) + 1.5, .01, .01}), \
    PAIR(GREY, X, DIAMOND, {(x) - .27, y, (z) - 1.3, .1, .01}, {x, y, (z) - 1.1, .3, .02}, {(x) + .27, y, (z) - 1.3, .1, .01})
// A jet pipe that ends at `z`, and the glow inside it.
#define NOZZLE(mirrored, x, y, z, radius) \
    {LOFT(mirrored, METAL, Z, ROUND, {x, y, z, .8 * (radius), .8 * (radius)}, {x, y, (z) + .7, radius, radius}, {x, y, (z) + 1.4, radius, radius})}, \
    {LOFT(mirrored, DARK, Z, ROUND, {x, y, (z) - .01, .72 * (radius), .72 * (radius)}, {x, y, z, .72 * (radius), .72 * (radius)})}, \
    {LOFT(mirrored, FIRE, Z, ROUND, {x, y, (z) - .02, .3 * (radius), .3 * (radius)}, {x, y, z, .3 * (radius), .3 * (radius)})}

static const StandInPart twin_tail_jet[] = {
    SINGLE(GREY, Z, ROUND, {0, 0, -6.9, 1.2, .42}, {0, .05, -3, 1.5, .66}, {0, .15, .6, 1.2, .72}, {0, .16, 2.8, .72, .7}, {0, .08, 4.8, .58, .58}, {0, -.05, 6.4, .42, .42}),
    SINGLE(PALE, Z, ROUND, {0, -.05, 6.4, .42, .42}, {0, -.12, 7.3, .29, .29}, {0, -.2, 8.1, .13, .13}, {0, -.25, 8.5, .01, .01}),
    SINGLE(GLASS, Z, ROUND, {0, .74, 1.7, .1, .1}, {0, .7, 2.6, .36, .42}, {0, .66, 3.6, .44, .56}, {0, .58, 4.6, .4, .48}, {0, .35, 5.8, .08, .08}),
    SINGLE(GREY, Z, ROUND, {0, .5, -4.5, .1, .1}, {0, .55, -1, .45, .36}, {0, .62, 2.2, .42, .42}),
    PAIR(GREY, X, DIAMOND, {.4, .18, .9, 4.2, .16}, {1.6, .16, -.9, 2.7, .16}, {2.3, .15, -1.8, 1.8, .13}, {5.1, .07, -3, .75, .05}),
    PAIR(PAINT, X, DIAMOND, {5.1, .07, -3.2, .95, .05}, {5.8, .05, -3.55, .65, .035}),
    {DRIVE(ROLL, -24, -1, -1.3, 3.3, .12, -3.62), LOFT(true, PALE, X, DIAMOND, {1.6, .15, -3.9, .5, .05}, {5.1, .07, -3.93, .26, .03})},
    {DRIVE(PITCH, 18, 0, 0, 1.2, 0, -6.4), LOFT(true, GREY, X, DIAMOND, {1.15, 0, -6.3, 1.35, .08}, {3.4, -.1, -7.4, .5, .03})},
    PAIR(PAINT, Y, DIAMOND, {1, .3, -4.9, .1, 1.3}, {1.75, 3.3, -6.55, .03, .42}),
    {DRIVE(YAW, 0, 20, -5, 1.3, 1.5, -6.5), LOFT(true, PALE, Y, DIAMOND, {1.04, .45, -6.5, .05, .4}, {1.66, 2.95, -7, .025, .22})},
    PAIR(GREY, Z, SQUARE, {.8, -.35, -4.5, .4, .22}, {1.05, -.35, -.5, .44, .42}, {1.1, -.35, 1.9, .42, .45}),
    PAIR(DARK, Z, SQUARE, {1.1, -.35, 1.9, .36, .39}, {1.1, -.35, 1.93, .36, .39}),
    NOZZLE(true, .6, 0, -7.9, .55), STORE(3.4, -.25, -2), GEAR(true, 1.3, -.5, -1.8, -1.9, .38), GEAR(false, 0, -.4, 4.2, -1.9, .28),
};

static const StandInPart single_engine_jet[] = {
    SINGLE(GREY, Z, ROUND, {0, 0, -5.9, .62, .62}, {0, 0, -2.5, .85, .78}, {0, .08, 1, .8, .72}, {0, .15, 3.4, .58, .56}, {0, .08, 5.4, .46, .4}),
    SINGLE(PALE, Z, ROUND, {0, .08, 5.4, .46, .4}, {0, -.02, 6.6, .28, .25}, {0, -.12, 7.6, .03, .03}, {0, -.12, 8.1, .01, .01}),
    SINGLE(GLASS, Z, ROUND, {0, .72, 1.5, .1, .1}, {0, .68, 2.4, .34, .4}, {0, .62, 3.4, .42, .58}, {0, .55, 4.3, .36, .46}, {0, .4, 5.2, .08, .08}),
    SINGLE(GREY, Z, ROUND, {0, -.4, -2, .6, .42}, {0, -.68, 1.2, .64, .42}, {0, -.74, 3, .62, .34}),
    SINGLE(DARK, Z, ROUND, {0, -.74, 3, .55, .28}, {0, -.74, 3.02, .55, .28}),
    PAIR(GREY, X, DIAMOND, {.4, .05, -.4, 5.2, .2}, {1.05, .03, -1.9, 3.8, .14}),
    PAIR(GREY, X, DIAMOND, {1, .03, -.8, 1.9, .13}, {4.1, 0, -2.15, .55, .04}),
    PAIR(PAINT, X, DIAMOND, {4.1, 0, -2.35, .75, .04}, {4.6, 0, -2.55, .55, .03}),
    {DRIVE(ROLL, -24, 0, 0, 2.6, 0, -2.65), LOFT(true, PALE, X, DIAMOND, {1.1, .03, -2.9, .35, .05}, {4.1, 0, -2.87, .24, .03})},
    {DRIVE(PITCH, 18, 0, 0, 1, 0, -5.7), LOFT(true, GREY, X, DIAMOND, {1.05, 0, -5.6, 1.15, .07}, {2.8, -.3, -6.3, .42, .03})},
    SINGLE(PAINT, Y, DIAMOND, {0, .5, -3.4, .14, 2.3}, {0, 1.2, -4.6, .09, 1.15}, {0, 3.4, -6.2, .03, .45}),
    {DRIVE(YAW, 0, 19, -7, 0, 2.2, -6.1), LOFT(false, PALE, Y, DIAMOND, {0, 1.2, -6, .05, .36}, {0, 3.3, -6.8, .025, .22})},
    PAIR(GREY, Y, DIAMOND, {.8, -1.25, -3.9, .02, .45}, {.55, -.55, -3.5, .04, .75}),
    NOZZLE(false, 0, 0, -7, .62), STORE(4.7, 0, -1.9), STORE(3, -.3, -1.3), GEAR(true, 1.1, -.5, -1.2, -1.9, .36), GEAR(false, 0, -.9, 2.4, -1.9, .24),
};

static const StandInPart delta_jet[] = {
    SINGLE(GREY, Z, ROUND, {0, 0, -5.9, .66, .64}, {0, .02, -2.5, .95, .76}, {0, .08, 1, .85, .72}, {0, .1, 3.4, .56, .6}, {0, 0, 5.4, .45, .45}),
    SINGLE(DARK, Z, ROUND, {0, 0, 5.4, .45, .45}, {0, -.1, 6.6, .27, .27}, {0, -.2, 7.7, .01, .01}),
    SINGLE(GLASS, Z, ROUND, {0, .72, 1.9, .14, .14}, {0, .66, 2.8, .36, .44}, {0, .58, 3.8, .4, .52}, {0, .35, 5.2, .08, .08}),
    PAIR(GREY, Z, ROUND, {.6, 0, -2.5, .3, .4}, {.85, 0, .5, .42, .48}, {.85, 0, 2.3, .36, .44}),
    PAIR(DARK, Z, ROUND, {.85, 0, 2.3, .3, .38}, {.85, 0, 2.32, .3, .38}),
    PAIR(GREY, X, DIAMOND, {.6, -.25, -1.3, 3.5, .2}, {4.2, -.4, -4.1, .7, .05}),
    PAIR(PAINT, X, DIAMOND, {4.2, -.4, -4.35, .95, .05}, {4.8, -.42, -4.85, .42, .03}),
    {DRIVE(PITCH, 20, 0, 0, 1.5, -.28, -4.75), LOFT(true, PALE, X, DIAMOND, {.7, -.25, -5.15, .48, .07}, {2.4, -.32, -5.1, .42, .05})},
    {DRIVE(ROLL, -24, 0, 0, 3.3, -.36, -4.75), LOFT(true, PALE, X, DIAMOND, {2.45, -.32, -5.1, .42, .05}, {4.2, -.4, -5.03, .3, .03})},
    {DRIVE(PITCH, -18, 0, 0, 1, .35, 1.6), LOFT(true, PAINT, X, DIAMOND, {1, .35, 1.6, .75, .05}, {2.4, .5, .75, .2, .02})},
    SINGLE(PAINT, Y, DIAMOND, {0, .5, -3.5, .13, 2}, {0, 3.2, -5.9, .03, .42}),
    {DRIVE(YAW, 0, 19, -6, 0, 1.9, -5.9), LOFT(false, PALE, Y, DIAMOND, {0, .8, -5.85, .05, .4}, {0, 3, -6.45, .025, .22})},
    NOZZLE(false, 0, 0, -7, .62), STORE(3.2, -.65, -2.9), GEAR(true, 1.5, -.35, -1.8, -1.9, .36), GEAR(false, 0, -.4, 3.4, -1.9, .24),
};

static const StandInPart straight_wing_jet[] = {
    SINGLE(GREY, Z, ROUND, {0, .3, -7.8, .2, .25}, {0, .15, -3.5, .62, .68}, {0, 0, 1, .74, .86}, {0, 0, 4.8, .68, .82}, {0, -.2, 6.9, .46, .5}, {0, -.35, 7.7, .15, .16}),
    SINGLE(GLASS, Z, ROUND, {0, .8, 3, .1, .1}, {0, .78, 4, .42, .56}, {0, .72, 5, .42, .6}, {0, .5, 6.1, .1, .1}),
    PAIR(GREY, X, DIAMOND, {.4, -.45, .3, 1.4, .24}, {2.8, -.45, .3, 1.35, .22}, {7.5, .05, .15, .8, .1}),
    PAIR(PAINT, X, DIAMOND, {7.5, .05, -.05, 1, .1}, {8.4, .1, -.05, .85, .06}),
    {DRIVE(ROLL, -24, -2.5, 2.3, 5.8, -.13, -.8), LOFT(true, PALE, X, DIAMOND, {4.2, -.3, -1.15, .36, .06}, {7.5, .05, -.85, .27, .04})},
    PAIR(GREY, X, DIAMOND, {0, .35, -6.6, .7, .09}, {2.8, .35, -6.6, .7, .08}),
    {DRIVE(PITCH, 22, 0, 0, 1.4, .35, -7.25), LOFT(true, PALE, X, DIAMOND, {.25, .35, -7.55, .34, .05}, {2.7, .35, -7.55, .34, .05})},
    PAIR(PAINT, Y, DIAMOND, {2.85, -.3, -6.7, .07, .75}, {2.85, 2.4, -6.85, .04, .5}),
    {DRIVE(YAW, 0, 22, 0, 2.85, 1, -7.35), LOFT(true, PALE, Y, DIAMOND, {2.85, -.2, -7.68, .04, .32}, {2.85, 2.3, -7.58, .03, .27})},
    PAIR(GREY, Z, ROUND, {1.4, 1.2, -4.7, .5, .5}, {1.4, 1.2, -3.2, .76, .76}, {1.4, 1.2, -1.7, .7, .7}),
    PAIR(DARK, Z, ROUND, {1.4, 1.2, -1.7, .6, .6}, {1.4, 1.2, -1.68, .6, .6}),
    PAIR(GREY, X, DIAMOND, {.3, .5, -3.2, .9, .12}, {1, 1, -3.2, .9, .12}),
    NOZZLE(true, 1.4, 1.2, -5.2, .42), STORE(4.2, -.7, .4), STORE(5.6, -.5, .4), GEAR(true, 2.6, -.5, .2, -1.9, .42), GEAR(false, 0, -.7, 5.2, -1.9, .3),
};

static const StandInPart plane[] = {
    SINGLE(PALE, Z, ROUND, {0, .25, -5.4, .08, .2}, {0, .1, -2, .42, .6}, {0, 0, 1, .58, .72}, {0, 0, 3, .52, .55}),
    SINGLE(PAINT, Z, ROUND, {0, 0, 3, .52, .55}, {0, 0, 3.4, .3, .3}, {0, 0, 3.9, .02, .02}),
    {DRIVE(TIME, 0, 0, 5300, 0, 0, 3.45), LOFT(false, DARK, X, DIAMOND, {-1.5, 0, 3.45, .02, .07}, {-.8, 0, 3.45, .03, .14}, {0, 0, 3.45, .04, .08}, {.8, 0, 3.45, .03, .14}, {1.5, 0, 3.45, .02, .07})},
    SINGLE(GLASS, Z, ROUND, {0, .6, -1.6, .08, .08}, {0, .62, -.4, .36, .48}, {0, .62, .4, .34, .45}, {0, .6, 1.1, .1, .1}),
    PAIR(PALE, X, DIAMOND, {.3, -.4, .8, 1.15, .18}, {4.6, -.02, .85, .62, .08}),
    PAIR(PAINT, X, DIAMOND, {4.6, -.02, .7, .77, .08}, {5.3, .05, .7, .58, .05}, {5.6, .08, .7, .25, .03}),
    {DRIVE(ROLL, -22, -2, -2.9, 3.5, -.12, .1), LOFT(true, PAINT, X, DIAMOND, {2.4, -.21, -.26, .25, .04}, {4.6, -.02, .08, .19, .03})},
    PAIR(PALE, X, DIAMOND, {0, .3, -4.6, .48, .06}, {2, .3, -4.8, .25, .03}),
    {DRIVE(PITCH, 22, 0, 0, 1, .3, -5.05), LOFT(true, PAINT, X, DIAMOND, {.15, .3, -5.28, .25, .03}, {1.95, .3, -5.2, .17, .02})},
    SINGLE(PAINT, Y, DIAMOND, {0, .3, -4.7, .07, .7}, {0, 1.9, -5.15, .03, .25}),
    {DRIVE(YAW, 0, 24, 0, 0, 1, -5.38), LOFT(false, PALE, Y, DIAMOND, {0, .1, -5.66, .04, .3}, {0, 1.85, -5.55, .02, .19})},
    GEAR(true, 1.5, -.35, .6, -1.9, .32), GEAR(false, 0, -.5, 2.6, -1.9, .24),
};

static const StandInPart transport[] = {
    SINGLE(PALE, Z, ROUND, {0, 1.2, -21, .3, .3}, {0, .4, -12, 1.7, 1.7}, {0, 0, -6, 2.1, 2.1}, {0, 0, 14, 2.1, 2.1}, {0, -.3, 17.5, 1.4, 1.4}, {0, -.6, 19.5, .2, .2}),
    SINGLE(GLASS, Z, ROUND, {0, .75, 15, 1.55, 1}, {0, .55, 17.6, .85, .55}),
    PAIR(PALE, X, DIAMOND, {1.5, -.8, 2, 4.2, .55}, {7, -.3, -.3, 2.6, .35}, {19, .9, -5.9, .9, .11}),
    PAIR(PAINT, X, DIAMOND, {19, .9, -6, 1, .11}, {20.4, 2.2, -7.4, .45, .05}),
    {DRIVE(ROLL, -19, -2, -6.2, 15.5, .55, -5.65), LOFT(true, GREY, X, DIAMOND, {12.5, .25, -5.1, .5, .07}, {18.5, .85, -6.9, .35, .04})},
    PAIR(PALE, X, DIAMOND, {.5, 1, -17.2, 1.7, .2}, {7, 1.6, -20.2, .6, .06}),
    {DRIVE(PITCH, 17, 1.5, 5, 3.8, 1.3, -19.85), LOFT(true, GREY, X, DIAMOND, {.9, 1.04, -19.5, .55, .08}, {6.9, 1.6, -21.05, .3, .04})},
    SINGLE(PAINT, Y, DIAMOND, {0, 1.5, -15.6, .3, 2.8}, {0, 8.5, -19.7, .08, .85}),
    {DRIVE(YAW, 0, 17, -5.2, 0, 5, -19.5), LOFT(false, GREY, Y, DIAMOND, {0, 2, -19.2, .12, .75}, {0, 8.4, -20.9, .05, .42})},
    PAIR(GREY, Z, ROUND, {6.8, -1.4, .5, .55, .55}, {6.8, -1.4, 2.5, .95, .95}, {6.8, -1.4, 5, .9, .9}),
    PAIR(DARK, Z, ROUND, {6.8, -1.4, 5, .78, .78}, {6.8, -1.4, 5.02, .78, .78}),
    PAIR(GREY, Z, ROUND, {12.3, -.9, -2.3, .55, .55}, {12.3, -.9, -.3, .95, .95}, {12.3, -.9, 2.2, .9, .9}),
    PAIR(DARK, Z, ROUND, {12.3, -.9, 2.2, .78, .78}, {12.3, -.9, 2.22, .78, .78}),
    GEAR(true, 2.8, -.8, -1, -3.4, .6), GEAR(false, 0, -1.8, 13.5, -3.4, .45),
};

static const StandInPart helicopter[] = {
    SINGLE(PAINT, Z, ROUND, {0, .6, -8.5, .15, .2}, {0, .45, -3, .4, .5}, {0, 0, -1.3, 1.05, 1.15}, {0, 0, 1.8, 1.05, 1.15}),
    SINGLE(GLASS, Z, ROUND, {0, 0, 1.8, 1.05, 1.15}, {0, -.2, 3, .8, .85}, {0, -.5, 3.8, .2, .25}),
    SINGLE(PALE, Z, ROUND, {0, 1.1, -2, .3, .25}, {0, 1.2, -.8, .65, .5}, {0, 1.1, 1.2, .4, .3}),
    SINGLE(DARK, Y, ROUND, {0, 1.4, 0, .15, .15}, {0, 2.2, 0, .2, .2}),
    {DRIVE(TIME, 0, 1700, 0, 0, 2.1, 0), LOFT(false, DARK, X, DIAMOND, {-4.9, 2.3, -4.9, .35, .03}, {0, 2.1, 0, .3, .04}, {4.9, 2.3, 4.9, .35, .03})},
    {DRIVE(TIME, 0, 1700, 0, 0, 2.1, 0), LOFT(false, DARK, X, DIAMOND, {-4.9, 2.3, 4.9, .35, .03}, {0, 2.1, 0, .3, .04}, {4.9, 2.3, -4.9, .35, .03})},
    {DRIVE(TIME, 5300, 0, 0, .25, 1.6, -8.6), LOFT(false, DARK, Y, DIAMOND, {.25, .4, -8.6, .02, .11}, {.25, 2.8, -8.6, .02, .11})},
    SINGLE(PALE, Y, DIAMOND, {0, .5, -8.1, .08, .6}, {0, 2.3, -8.9, .04, .35}),
    PAIR(PALE, X, DIAMOND, {0, .55, -6.8, .4, .05}, {1.4, .55, -6.9, .3, .03}),
    PAIR(DARK, Z, ROUND, {1.1, -1.6, -1.6, .07, .07}, {1.1, -1.6, 2.1, .07, .07}, {1.1, -1.35, 2.6, .06, .06}),
    PAIR(DARK, Y, DIAMOND, {1.1, -1.6, .3, .05, .5}, {.7, -.8, .3, .05, .7}),
};

static const StandInPart drone[] = {
    SINGLE(PAINT, Z, ROUND, {0, 0, -.13, .03, .02}, {0, 0, -.07, .06, .04}, {0, 0, .07, .06, .04}, {0, 0, .13, .035, .025}),
    SINGLE(GLASS, Z, ROUND, {0, -.01, .12, .022, .022}, {0, -.01, .16, .018, .018}),
    PAIR(DARK, X, SQUARE, {.03, 0, .04, .018, .008}, {.18, .01, .17, .014, .008}),
    PAIR(DARK, X, SQUARE, {.03, 0, -.04, .018, .008}, {.18, .01, -.17, .014, .008}),
    PAIR(PAINT, Y, ROUND, {.18, -.03, .17, .016, .016}, {.18, .03, .17, .018, .018}, {.18, .032, .17, .11, .11}, {.18, .036, .17, .11, .11}),
    PAIR(PALE, Y, ROUND, {.18, -.03, -.17, .016, .016}, {.18, .03, -.17, .018, .018}, {.18, .032, -.17, .11, .11}, {.18, .036, -.17, .11, .11}),
};

static const StandInPart missile[] = {
    SINGLE(PALE, Z, ROUND, {0, 0, -1.9, .13, .13}, {0, 0, 1.2, .13, .13}),
    SINGLE(PAINT, Z, ROUND, {0, 0, 1.2, .13, .13}, {0, 0, 1.6, .09, .09}, {0, 0, 1.95, .005, .005}),
    SINGLE(PAINT, X, DIAMOND, {-.48, 0, -1.75, .12, .01}, {0, 0, -1.5, .4, .02}, {.48, 0, -1.75, .12, .01}),
    SINGLE(PAINT, Y, DIAMOND, {0, -.48, -1.75, .01, .12}, {0, 0, -1.5, .02, .4}, {0, .48, -1.75, .01, .12}),
    SINGLE(FIRE, Z, ROUND, {0, 0, -1.92, .1, .1}, {0, 0, -1.9, .1, .1}),
};

static const StandInPart bomb[] = {
    SINGLE(DARK, Z, ROUND, {0, 0, -1.2, .06, .06}, {0, 0, -.1, .2, .2}, {0, 0, .6, .19, .19}, {0, 0, 1.2, .02, .02}),
    SINGLE(PAINT, X, DIAMOND, {-.3, 0, -1.05, .15, .01}, {0, 0, -.9, .3, .02}, {.3, 0, -1.05, .15, .01}),
    SINGLE(PAINT, Y, DIAMOND, {0, -.3, -1.05, .01, .15}, {0, 0, -.9, .02, .3}, {0, .3, -1.05, .01, .15}),
};

#define AFTERBURNER(x, y, z, size) {EFFECT_JET, CUE_AFTERBURNER, {x, y, z}, size, 0.03}
#define TIP_VAPOUR(x, y, z) {EFFECT_VAPOR, CUE_LOAD, {x, y, z}, 0.3, 3}
#define CONTRAIL(x, y, z) {EFFECT_VAPOR, CUE_ALTITUDE, {x, y, z}, 4, 25}

static const StandInDesign jets[] = {
    [JET_TWIN_TAIL] = {PARTS(twin_tail_jet), {AFTERBURNER(.6, 0, -7.9, .85), TIP_VAPOUR(5.8, .05, -4), CONTRAIL(0, 0, -8)}},
    [JET_SINGLE_ENGINE] = {PARTS(single_engine_jet), {AFTERBURNER(0, 0, -7, 1), TIP_VAPOUR(4.7, 0, -3.2), CONTRAIL(0, 0, -7)}},
    [JET_DELTA] = {PARTS(delta_jet), {AFTERBURNER(0, 0, -7, 1), TIP_VAPOUR(4.8, -.42, -5.2), CONTRAIL(0, 0, -7)}},
    [JET_STRAIGHT_WING] = {PARTS(straight_wing_jet), {TIP_VAPOUR(8.4, .1, -.8), CONTRAIL(0, 1.2, -6)}},
};

static const StandInDesign designs[STAND_IN_BUILDING + 1] = {
    [STAND_IN_DRONE] = {PARTS(drone)},
    [STAND_IN_PLANE] = {PARTS(plane), {TIP_VAPOUR(5.6, .08, .5), CONTRAIL(0, 0, -5)}},
    [STAND_IN_TRANSPORT] = {PARTS(transport), {TIP_VAPOUR(20.4, 2.2, -7.8), CONTRAIL(6.8, -1.4, 0), CONTRAIL(12.3, -.9, -3)}},
    [STAND_IN_HELICOPTER] = {PARTS(helicopter)},
    [STAND_IN_MISSILE] = {PARTS(missile), {{EFFECT_JET, CUE_NONE, {0, 0, -1.9}, .5, .03}}},
    [STAND_IN_BOMB] = {PARTS(bomb)},
};
// clang-format on

StandInDesign aircraft_design(StandIn kind, JetForm jet_form) {
    return kind == STAND_IN_JET ? jets[jet_form] : designs[kind];
}
