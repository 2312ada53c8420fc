// The stand-in models, as tables of lofted parts. A loft is a surface through a row of
// cross-sections. Lengths are in metres.
#include "import/stand_ins.h"

#include <assert.h>

#include "model/loft.h"

typedef enum { PAINT, PALE, DARK, GLASS, FIRE, STAND_IN_MATERIAL_COUNT } StandInMaterial;

typedef struct {
    StandInMaterial material;
    bool is_mirrored; // it has a second copy, reflected in X
    Loft loft;
} StandInPart;

typedef struct {
    const StandInPart *parts;
    size_t part_count;
} StandInDesign;

// A part's material, axis and profile, and then its sections: x, y, z, half width and half height.
// clang-format off
#define PART(mirrored, part_material, loft_axis, loft_profile, ...) \
    {.material = (part_material), .is_mirrored = (mirrored), \
     .loft = {.axis = LOFT_##loft_axis, .profile = LOFT_##loft_profile, .sections = {__VA_ARGS__}}}
#define SINGLE(...) PART(false, __VA_ARGS__)
#define PAIR(...) PART(true, __VA_ARGS__)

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

static const StandInPart drone[] = {
    SINGLE(PAINT, Z, ROUND, {0, 0, -.13, .03, .02}, {0, 0, -.07, .06, .04}, {0, 0, .07, .06, .04}, {0, 0, .13, .035, .025}),
    SINGLE(GLASS, Z, ROUND, {0, -.01, .12, .022, .022}, {0, -.01, .16, .018, .018}),
    PAIR(DARK, X, SQUARE, {.03, 0, .04, .018, .008}, {.18, .01, .17, .014, .008}),
    PAIR(DARK, X, SQUARE, {.03, 0, -.04, .018, .008}, {.18, .01, -.17, .014, .008}),
    PAIR(PAINT, Y, ROUND, {.18, -.03, .17, .016, .016}, {.18, .03, .17, .018, .018}, {.18, .032, .17, .11, .11}, {.18, .036, .17, .11, .11}),
    PAIR(PALE, Y, ROUND, {.18, -.03, -.17, .016, .016}, {.18, .03, -.17, .018, .018}, {.18, .032, -.17, .11, .11}, {.18, .036, -.17, .11, .11}),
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

static const StandInPart jet[] = {
    SINGLE(PALE, Z, ROUND, {0, 0, -7, 1.25, .5}, {0, .05, -3, 1.5, .72}, {0, .1, 1, 1.15, .8}, {0, .1, 4.4, .62, .62}, {0, -.05, 6.4, .42, .42}),
    SINGLE(DARK, Z, ROUND, {0, -.05, 6.4, .42, .42}, {0, -.14, 7.5, .24, .24}, {0, -.25, 8.5, .01, .01}),
    SINGLE(GLASS, Z, ROUND, {0, .7, 1.6, .1, .1}, {0, .68, 3.2, .45, .52}, {0, .6, 4.4, .42, .5}, {0, .35, 5.8, .08, .08}),
    PAIR(PAINT, X, DIAMOND, {.9, .15, -1.4, 3.3, .2}, {2.2, .15, -2.3, 2.2, .14}, {5.8, .05, -3.9, .65, .04}),
    PAIR(PAINT, X, DIAMOND, {1, 0, -6.2, 1.35, .08}, {3.4, -.1, -7.4, .5, .03}),
    PAIR(PAINT, Y, DIAMOND, {1, .3, -5.3, .1, 1.6}, {1.75, 3.3, -6.8, .03, .55}),
    PAIR(PALE, Z, SQUARE, {.8, -.35, -3.5, .4, .3}, {1.1, -.35, 1.9, .42, .45}),
    PAIR(DARK, Z, SQUARE, {1.1, -.35, 1.9, .36, .39}, {1.1, -.35, 1.93, .36, .39}),
    PAIR(DARK, Z, ROUND, {.6, 0, -7.9, .42, .42}, {.6, 0, -6.6, .56, .56}),
    PAIR(FIRE, Z, ROUND, {.6, 0, -8.3, .1, .1}, {.6, 0, -7.9, .32, .32}),
};

static const StandInPart plane[] = {
    SINGLE(PALE, Z, ROUND, {0, .25, -5.6, .08, .2}, {0, .1, -2, .42, .6}, {0, 0, 1, .58, .72}, {0, 0, 3, .52, .55}),
    SINGLE(PAINT, Z, ROUND, {0, 0, 3, .52, .55}, {0, 0, 3.4, .3, .3}, {0, 0, 3.9, .02, .02}),
    SINGLE(DARK, X, DIAMOND, {-1.5, 0, 3.45, .02, .09}, {0, 0, 3.45, .04, .15}, {1.5, 0, 3.45, .02, .09}),
    SINGLE(GLASS, Z, ROUND, {0, .6, -1.6, .08, .08}, {0, .62, -.4, .36, .48}, {0, .62, .4, .34, .45}, {0, .6, 1.1, .1, .1}),
    PAIR(PAINT, X, DIAMOND, {.3, -.4, .7, 1.25, .18}, {4.8, 0, .7, .75, .08}, {5.6, .08, .7, .35, .03}),
    PAIR(PAINT, X, DIAMOND, {0, .3, -4.8, .65, .06}, {2, .3, -5, .35, .03}),
    SINGLE(PAINT, Y, DIAMOND, {0, .3, -4.9, .07, .85}, {0, 1.9, -5.3, .03, .35}),
};

static const StandInPart transport[] = {
    SINGLE(PALE, Z, ROUND, {0, 1.2, -21, .3, .3}, {0, .4, -12, 1.7, 1.7}, {0, 0, -6, 2.1, 2.1}, {0, 0, 14, 2.1, 2.1}, {0, -.3, 17.5, 1.4, 1.4}, {0, -.6, 19.5, .2, .2}),
    SINGLE(GLASS, Z, ROUND, {0, .75, 15, 1.55, 1}, {0, .55, 17.6, .85, .55}),
    PAIR(PAINT, X, DIAMOND, {1.5, -.8, 2, 4.2, .55}, {7, -.3, -.3, 2.6, .35}, {20, 1, -6.5, .9, .1}),
    PAIR(PAINT, X, DIAMOND, {.5, 1, -17.5, 2, .2}, {7, 1.6, -20.5, .8, .06}),
    SINGLE(PAINT, Y, DIAMOND, {0, 1.5, -16, .3, 3.2}, {0, 8.5, -20, .08, 1.1}),
    PAIR(DARK, Z, ROUND, {6.8, -1.4, .5, .55, .55}, {6.8, -1.4, 2.5, .95, .95}, {6.8, -1.4, 5, .9, .9}),
    PAIR(DARK, Z, ROUND, {12.3, -.9, -2.3, .55, .55}, {12.3, -.9, -.3, .95, .95}, {12.3, -.9, 2.2, .9, .9}),
};

static const StandInPart helicopter[] = {
    SINGLE(PAINT, Z, ROUND, {0, .6, -8.5, .15, .2}, {0, .45, -3, .4, .5}, {0, 0, -1.3, 1.05, 1.15}, {0, 0, 1.8, 1.05, 1.15}),
    SINGLE(GLASS, Z, ROUND, {0, 0, 1.8, 1.05, 1.15}, {0, -.2, 3, .8, .85}, {0, -.5, 3.8, .2, .25}),
    SINGLE(PALE, Z, ROUND, {0, 1.1, -2, .3, .25}, {0, 1.2, -.8, .65, .5}, {0, 1.1, 1.2, .4, .3}),
    SINGLE(DARK, Y, ROUND, {0, 1.4, 0, .15, .15}, {0, 2.2, 0, .2, .2}),
    PAIR(DARK, X, DIAMOND, {0, 2.1, 0, .3, .04}, {4.9, 2.3, 4.9, .35, .03}),
    PAIR(DARK, X, DIAMOND, {0, 2.1, 0, .3, .04}, {4.9, 2.3, -4.9, .35, .03}),
    SINGLE(PALE, Y, DIAMOND, {0, .5, -8.1, .08, .6}, {0, 2.3, -8.9, .04, .35}),
    PAIR(PALE, X, DIAMOND, {0, .55, -6.8, .4, .05}, {1.4, .55, -6.9, .3, .03}),
    PAIR(DARK, Z, ROUND, {1.1, -1.6, -1.6, .07, .07}, {1.1, -1.6, 2.1, .07, .07}, {1.1, -1.35, 2.6, .06, .06}),
    PAIR(DARK, Y, DIAMOND, {1.1, -1.6, .3, .05, .5}, {.7, -.8, .3, .05, .7}),
};

static const StandInPart missile[] = {
    SINGLE(PALE, Z, ROUND, {0, 0, -1.9, .13, .13}, {0, 0, 1.2, .13, .13}),
    SINGLE(PAINT, Z, ROUND, {0, 0, 1.2, .13, .13}, {0, 0, 1.6, .09, .09}, {0, 0, 1.95, .005, .005}),
    SINGLE(PAINT, X, DIAMOND, {-.48, 0, -1.75, .12, .01}, {0, 0, -1.5, .4, .02}, {.48, 0, -1.75, .12, .01}),
    SINGLE(PAINT, Y, DIAMOND, {0, -.48, -1.75, .01, .12}, {0, 0, -1.5, .02, .4}, {0, .48, -1.75, .01, .12}),
    SINGLE(FIRE, Z, ROUND, {0, 0, -3.4, .01, .01}, {0, 0, -2.3, .17, .17}, {0, 0, -1.9, .1, .1}),
};

static const StandInPart bomb[] = {
    SINGLE(DARK, Z, ROUND, {0, 0, -1.2, .06, .06}, {0, 0, -.1, .2, .2}, {0, 0, .6, .19, .19}, {0, 0, 1.2, .02, .02}),
    SINGLE(PAINT, X, DIAMOND, {-.3, 0, -1.05, .15, .01}, {0, 0, -.9, .3, .02}, {.3, 0, -1.05, .15, .01}),
    SINGLE(PAINT, Y, DIAMOND, {0, -.3, -1.05, .01, .15}, {0, 0, -.9, .02, .3}, {0, .3, -1.05, .01, .15}),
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

#define DESIGN(part_array) {.parts = (part_array), .part_count = COUNT_OF(part_array)}
// clang-format on

static const StandInDesign designs[] = {
    [STAND_IN_CAR] = DESIGN(car),
    [STAND_IN_DRONE] = DESIGN(drone),
    [STAND_IN_PERSON] = DESIGN(person),
    [STAND_IN_HEAD] = DESIGN(head),
    [STAND_IN_HAND] = DESIGN(hand),
    [STAND_IN_JET] = DESIGN(jet),
    [STAND_IN_PLANE] = DESIGN(plane),
    [STAND_IN_TRANSPORT] = DESIGN(transport),
    [STAND_IN_HELICOPTER] = DESIGN(helicopter),
    [STAND_IN_MISSILE] = DESIGN(missile),
    [STAND_IN_BOMB] = DESIGN(bomb),
    [STAND_IN_SHIP] = DESIGN(ship),
    [STAND_IN_CARRIER] = DESIGN(carrier),
    [STAND_IN_TANK] = DESIGN(tank),
    [STAND_IN_PARACHUTE] = DESIGN(parachute),
    [STAND_IN_BUILDING] = DESIGN(building),
};

static Material build_material(StandInMaterial kind, Vec3 paint) {
    const Vec3 colors[] = {[PAINT] = paint,
                           [PALE] = {0.46, 0.48, 0.52},
                           [DARK] = {0.03, 0.032, 0.037},
                           [GLASS] = {0.01, 0.02, 0.035},
                           [FIRE] = {0.1, 0.02, 0}};
    Material material = MATERIAL_DEFAULT;
    material.base_color = colors[kind];
    material.emissive = kind == FIRE ? (Vec3){3, 0.7, 0.12} : (Vec3){0};
    material.roughness = kind == GLASS ? 0.15 : 0.5;
    material.specular = 1;
    return material;
}

// The triangles of all the parts that have this material. There may be none.
static Primitive build_primitive(const StandInDesign *design, StandInMaterial material) {
    Primitive primitive = {0};
    for (size_t i = 0; i < design->part_count; i++) {
        const StandInPart *part = &design->parts[i];
        if (part->material != material)
            continue;
        loft_add_triangles(&primitive, &part->loft, false);
        if (part->is_mirrored) // the reflected copy
            loft_add_triangles(&primitive, &part->loft, true);
    }
    return primitive;
}

void stand_in_build(Model *model, StandIn stand_in, Vec3 paint) {
    assert((size_t)stand_in < COUNT_OF(designs));
    const int mesh = model_add_mesh(model);
    model_adopt_node(model, (Node){.parent = -1, .mesh = mesh, .local_transform = AFFINE_IDENTITY});
    for (StandInMaterial material = 0; material < STAND_IN_MATERIAL_COUNT; material++) {
        Primitive primitive = build_primitive(&designs[stand_in], material);
        if (primitive.indices.count) {
            primitive.material = model_add_material(model, build_material(material, paint));
            model_adopt_primitive(model, primitive);
        }
    }
}
