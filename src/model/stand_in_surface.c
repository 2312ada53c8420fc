// The stand-ins for people, and for what drives, floats or stands still.
#include "model/stand_in_design.h"

// clang-format off
static const StandInPart car[] = {
    SINGLE(PAINT, Z, SQUARE, {0, .62, -2.15, .8, .2}, {0, .56, -1.7, .9, .33}, {0, .53, .9, .9, .3}, {0, .45, 1.9, .84, .22}, {0, .38, 2.2, .7, .12}),
    SINGLE(GLASS, Y, SQUARE, {0, .82, -.3, .8, 1.25}, {0, 1.27, -.42, .62, .58}),
    SINGLE(PAINT, Y, SQUARE, {0, 1.27, -.42, .63, .6}, {0, 1.31, -.42, .58, .55}),
    SINGLE(DARK, X, DIAMOND, {-.85, 1.12, -1.98, .2, .03}, {.85, 1.12, -1.98, .2, .03}),
    PAIR(DARK, Y, SQUARE, {.55, .8, -1.9, .02, .08}, {.55, 1.12, -1.98, .02, .08}),
    PAIR(DARK, X, ROUND, {.68, .34, 1.35, .34, .34}, {.95, .34, 1.35, .34, .34}),
    PAIR(DARK, X, ROUND, {.68, .34, -1.3, .34, .34}, {.95, .34, -1.3, .34, .34}),
    PAIR(PALE, X, ROUND, {.95, .34, 1.35, .21, .21}, {.96, .34, 1.35, .19, .19}),
    PAIR(PALE, X, ROUND, {.95, .34, -1.3, .21, .21}, {.96, .34, -1.3, .19, .19}),
    PAIR(FIRE, Z, SQUARE, {.55, .68, -2.17, .18, .04}, {.55, .68, -2.1, .18, .04}),
};

static const StandInPart person[] = {
    PAIR(DARK, Y, ROUND, {.11, .05, 0, .06, .07}, {.11, .5, .01, .075, .08}, {.1, .95, 0, .1, .11}),
    PAIR(DARK, Z, SQUARE, {.11, .05, -.08, .055, .05}, {.11, .03, .19, .05, .03}),
    SINGLE(PAINT, Y, ROUND, {0, .88, 0, .2, .13}, {0, 1.1, 0, .18, .12}, {0, 1.42, 0, .24, .14}, {0, 1.52, 0, .1, .08}),
    PAIR(PAINT, Y, ROUND, {.3, .85, .08, .04, .04}, {.3, 1.15, 0, .055, .055}, {.25, 1.46, 0, .07, .07}),
    SINGLE(PALE, Y, ROUND, {0, 1.52, .01, .05, .05}, {0, 1.6, .01, .1, .11}, {0, 1.72, 0, .105, .12}, {0, 1.8, 0, .05, .06}),
    SINGLE(GLASS, Z, SQUARE, {0, 1.67, .04, .095, .03}, {0, 1.67, .13, .075, .025}),
};

static const StandInPart head[] = {
    SINGLE(PALE, Y, ROUND, {0, -.14, -.05, .035, .04}, {0, -.09, -.06, .07, .085}, {0, 0, -.07, .083, .1}, {0, .07, -.07, .07, .088}, {0, .11, -.07, .03, .04}),
    SINGLE(PAINT, Z, SQUARE, {0, 0, -.01, .088, .046}, {0, 0, .07, .085, .042}),
    SINGLE(GLASS, Z, SQUARE, {0, 0, .07, .08, .037}, {0, 0, .077, .072, .03}),
    SINGLE(DARK, Y, ROUND, {0, -.005, -.07, .087, .104}, {0, .025, -.07, .084, .102}),
};

static const StandInPart hand[] = {
    SINGLE(PAINT, Z, ROUND, {0, -.025, -.08, .012, .014}, {0, -.012, -.04, .02, .022}, {0, 0, .02, .024, .02}, {0, 0, .05, .012, .008}),
    SINGLE(DARK, Y, ROUND, {0, .012, .02, .03, .032}, {0, .022, .02, .028, .03}),
};

static const StandInPart ship[] = {
    SINGLE(PALE, Z, SQUARE, {0, 2, -70, 7, 3}, {0, 2, -30, 9, 3.5}, {0, 2.5, 30, 8.5, 4}, {0, 3.5, 58, 4, 5}, {0, 7.5, 76, .2, 2}),
    SINGLE(PAINT, Y, SQUARE, {0, 5, 12, 7.5, 17}, {0, 17, 14, 5.5, 10}),
    SINGLE(GLASS, Y, SQUARE, {0, 17, 17, 5.2, 6}, {0, 19, 17, 5.6, 6.5}),
    SINGLE(PALE, Y, SQUARE, {0, 17, 12, 2.2, 2.6}, {0, 38, 9, .3, .3}),
    SINGLE(PAINT, Y, SQUARE, {0, 5, -28, 7, 15}, {0, 12, -27, 6, 13}),
    SINGLE(DARK, Y, SQUARE, {0, 12, -22, 3.2, 5}, {0, 21, -23, 2.2, 3.2}),
    SINGLE(PAINT, Y, ROUND, {0, 7, 46, 3, 3.5}, {0, 11, 45.5, 2, 2.4}),
    SINGLE(DARK, Z, ROUND, {0, 9.8, 47, .3, .3}, {0, 11, 55, .2, .2}),
};

static const StandInPart carrier[] = {
    SINGLE(PALE, Z, SQUARE, {0, 9, -155, 17, 8}, {0, 7.5, -100, 20, 9.5}, {0, 7.5, 100, 19, 9.5}, {0, 13, 160, 3, 4}),
    SINGLE(DARK, Z, SQUARE, {0, 17.5, -165, 20, .6}, {3, 17.5, -110, 37, .6}, {3, 17.5, 60, 37, .6}, {0, 17.5, 95, 18, .6}, {0, 17.5, 167, 12, .6}),
    SINGLE(PAINT, Z, SQUARE, {-2, 18.1, -160, 1, .1}, {28, 18.1, 55, 1, .1}),
    SINGLE(PAINT, Y, SQUARE, {-27, 18, -35, 5, 16}, {-27, 38, -35, 6, 12}),
    SINGLE(PALE, Y, SQUARE, {-27, 38, -35, 2, 3}, {-27, 60, -35, .4, .4}),
};

static const StandInPart tank[] = {
    SINGLE(PAINT, Z, SQUARE, {0, 1.1, -3.4, 1.6, .35}, {0, 1, 2.4, 1.6, .5}, {0, .95, 3.5, 1.5, .12}),
    PAIR(DARK, Z, SQUARE, {1.45, .75, -3.5, .35, .2}, {1.45, .5, -2.7, .35, .5}, {1.45, .5, 2.6, .35, .5}, {1.45, .8, 3.5, .35, .2}),
    SINGLE(PAINT, Y, ROUND, {0, 1.45, -.3, 1.4, 1.8}, {0, 2.3, -.4, 1, 1.3}),
    SINGLE(DARK, Z, ROUND, {0, 1.9, 1, .13, .13}, {0, 2.05, 5.5, .08, .08}),
};

static const StandInPart parachute[] = {
    SINGLE(PAINT, Y, ROUND, {0, 6, 0, 3.6, 3.6}, {0, 7.3, 0, 3.1, 3.1}, {0, 8.3, 0, 1.8, 1.8}, {0, 8.7, 0, .1, .1}),
    PAIR(PALE, Y, SQUARE, {.15, 1.5, 0, .02, .02}, {2.5, 6, 2.5, .02, .02}),
    PAIR(PALE, Y, SQUARE, {.15, 1.5, 0, .02, .02}, {2.5, 6, -2.5, .02, .02}),
    SINGLE(DARK, Y, ROUND, {0, 0, 0, .14, .1}, {0, 1.4, 0, .25, .17}, {0, 1.5, 0, .1, .1}, {0, 1.8, 0, .1, .1}),
};

static const StandInPart building[] = {
    SINGLE(PALE, Y, SQUARE, {0, 0, 0, 6, 10}, {0, 6, 0, 6, 10}),
    SINGLE(PAINT, Y, SQUARE, {0, 6, 0, 6.5, 10.5}, {0, 9, 0, .1, 10.5}),
};

// clang-format on

StandInDesign surface_design(StandIn kind) {
    static const StandInDesign designs[STAND_IN_BUILDING + 1] = {
        [STAND_IN_CAR] = {PARTS(car)},           [STAND_IN_PERSON] = {PARTS(person)},
        [STAND_IN_HEAD] = {PARTS(head)},         [STAND_IN_HAND] = {PARTS(hand)},
        [STAND_IN_SHIP] = {PARTS(ship)},         [STAND_IN_CARRIER] = {PARTS(carrier)},
        [STAND_IN_TANK] = {PARTS(tank)},         [STAND_IN_PARACHUTE] = {PARTS(parachute)},
        [STAND_IN_BUILDING] = {PARTS(building)},
    };
    return designs[kind];
}
