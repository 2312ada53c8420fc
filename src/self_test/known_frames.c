// The table of known frames. In sRGB, light of 0.25, 0.5 and 0.75 is 137, 188 and 225.
#include "self_test/known_frames.h"

#include "base/memory.h"

// An unlit rectangle that faces the camera.
#define CARD(color, width, height)                                                                 \
    "'shape':'quad','unlit':true,'color':'" color "','size':[" #width "," #height ",0]"
#define LIT_CARD(width, height) "'shape':'quad','color':'#ffffff','size':[" #width "," #height ",0]"
#define IMAGE_CARD(image, side) CARD("#ffffff", side, side) ",'image':'" image "'"

// The card's left edge is at the centre of pixel 160, and sweeps 40 pixels. So its light rises
// evenly from pixel 140 to pixel 180.
#define STREAK_ENTITIES                                                                            \
    { {CARD("#ffffff", 12, 30), {6.05, 0, 0}, 4}, }
#define STREAK_PIXELS(margin)                                                                      \
    {                                                                                              \
        {137, 90, {0, 0, 0}, 0}, {150, 5, {137, 137, 137}, margin},                                \
            {160, 60, {188, 188, 188}, margin}, {160, 120, {188, 188, 188}, margin},               \
            {170, 175, {225, 225, 225}, margin}, {183, 90, {255, 255, 255}, 0},                    \
    }

const KnownFrame known_frames[] = {
    {
        .name = "flat colour and sRGB",
        .entities = {{CARD("#808080", 4, 2), {5, 3, 0}}, {CARD("#ff4010", 4, 2), {-5, -3, 0}}},
        .pixels = {{190, 50, {128, 128, 128}, 1},
                   {229, 69, {128, 128, 128}, 1},
                   {189, 60, {0, 0, 0}, 0},
                   {210, 70, {0, 0, 0}, 0},
                   {110, 120, {255, 64, 16}, 1}},
    },
    {
        // On the left the nearer card is declared first, and on the right last.
        .name = "depth order, 1 mm apart at 10 m",
        .entities = {{CARD("#00ff00", 4, 4), {-5, 0, 0.001}},
                     {CARD("#ff0000", 20, 8), {0, 0, 0}},
                     {CARD("#0000ff", 4, 4), {5, 0, 0.001}}},
        .pixels = {{110, 90, {0, 255, 0}, 0}, {160, 90, {255, 0, 0}, 0}, {210, 90, {0, 0, 255}, 0}},
    },
    {
        .name = "depth order, 1 m apart at 50 km",
        .need = NEEDS_PRECISE_DEPTH,
        .entities = {{CARD("#00ff00", 20000, 20000), {-25000, 0, -49999}},
                     {CARD("#ff0000", 100000, 40000), {0, 0, -50000}},
                     {CARD("#0000ff", 20000, 20000), {25000, 0, -49999}}},
        .pixels = {{110, 90, {0, 255, 0}, 0}, {160, 90, {255, 0, 0}, 0}, {210, 90, {0, 0, 255}, 0}},
    },
    {
        // The stripes are a quarter of a pixel wide, and so merge into half of full light.
        .name = "textures and their mip levels",
        .entities = {{IMAGE_CARD(QUARTERS_IMAGE, 8) ",'pixelated':true", {0, 0, 0}},
                     {IMAGE_CARD(STRIPES_IMAGE, 0.4), {10, 0, 0}}},
        .pixels = {{158, 88, {255, 0, 0}, 1},
                   {161, 88, {0, 255, 0}, 1},
                   {158, 91, {0, 0, 255}, 1},
                   {161, 91, {128, 128, 128}, 1},
                   {260, 90, {188, 188, 188}, 3}},
    },
    {
        // The stripes run away from the camera, on a floor 1 m under it. At row 100 they are four
        // pixels wide, and a pixel shows ten times as much of their length as of their width. So
        // plain mip levels would make them all 188.
        .name = "anisotropic filtering",
        .need = NEEDS_ANISOTROPY,
        .entities = {{"'shape':'plane','unlit':true,'color':'#ffffff','size':[6.4,0,6.4],"
                      "'image':'" STRIPES_IMAGE "'",
                      {-0.05, -1, 0}}},
        .settings = {"look.anisotropy=on"},
        .pixels = {{157, 100, {0, 0, 0}, 64}, {161, 100, {255, 255, 255}, 8}},
    },
    {
        // The wall gets the cosine of 45 degrees. The card is 4 m in front of it, and so its shadow
        // is 4 m to the left.
        .name = "sunlight and a shadow",
        .entities = {{LIT_CARD(40, 20), {0, 0, 0}}, {LIT_CARD(2, 4), {0, 0, 4}}},
        .pixels = {{120, 90, {0, 0, 0}, 1},
                   {100, 90, {219, 219, 219}, 1},
                   {120, 60, {219, 219, 219}, 1},
                   {160, 90, {219, 219, 219}, 1}},
    },
    {
        // 2^20 at 4 m gives 2^16, which is more than a half float holds. 17 stops less is 0.5. At
        // 3 m aside, the distance is 5 m and the cosine 0.8, which leaves 0.256.
        .name = "a very bright lamp, in bands",
        .entities = {{LIT_CARD(40, 20), {0.05, -0.05, 0}},
                     {"'light':{'intensity':1048576,'range':20}", {0.05, -0.05, 4}}},
        .settings = {"look.exposure=-17", "output.band_megapixels=0.05"},
        .pixels = {{160, 90, {188, 188, 188}, 2}, {190, 90, {138, 138, 138}, 2}},
    },
    {
        .name = "transparency",
        .entities = {{CARD("#0000ff", 8, 8), {-4, 0, -1}},
                     {CARD("#ff0000", 8, 4) ",'opacity':0.5", {0, 0, 0}},
                     {CARD("#00ff00", 2, 1), {0, 0, 1}}},
        .pixels = {{135, 90, {188, 0, 188}, 1},
                   {185, 90, {188, 0, 0}, 1},
                   {160, 90, {0, 255, 0}, 0}},
    },
    {
        .name = "fog",
        .entities = {{CARD("#000000", 8, 8), {0, 0, 0}}},
        .settings = {"look.fog=true", "look.mist.distance=10", "look.mist.color=#ffffff"},
        .pixels = {{160, 90, {188, 188, 188}, 1}},
    },
    {
        // The edge may be out of place by up to a pixel and a half.
        .name = "motion blur, fast",
        .entities = STREAK_ENTITIES,
        .pixels = STREAK_PIXELS(10),
    },
    {
        .name = "motion blur, max",
        .entities = STREAK_ENTITIES,
        .settings = {"blur.quality=max"},
        .pixels = STREAK_PIXELS(4),
    },
    {
        .name = "motion blur of transparency",
        .entities = {{CARD("#ff0000", 12, 30) ",'opacity':0.5", {6.05, 0, 0}, 4},
                     {CARD("#0000ff", 40, 30), {0, 0, -1}}},
        .settings = {"blur.quality=max"},
        .pixels = {{137, 90, {0, 0, 255}, 0},
                   {160, 90, {137, 0, 225}, 5},
                   {183, 90, {188, 0, 188}, 1}},
    },
    {
        .name = "motion blur across bands",
        .entities = STREAK_ENTITIES,
        .settings = {"output.band_megapixels=0.03"},
        .pixels = STREAK_PIXELS(10),
    },
    {
        // The aperture is 4 m across, and the card is twice as far away as the focus. So its edge,
        // at the centre of pixel 160, is blurred by a disc with a radius of 10 pixels. Half a
        // radius from the edge, a segment of 0.196 of that disc is across it.
        .name = "depth of field",
        .entities = {{CARD("#ffffff", 24, 60), {12.1, 0, -10}}},
        .settings = {"blur.quality=max", "lens.f_stop=0.0033333", "lens.focus=10"},
        .pixels = {{147, 90, {0, 0, 0}, 0},
                   {155, 90, {122, 122, 122}, 16},
                   {160, 90, {188, 188, 188}, 12},
                   {165, 90, {232, 232, 232}, 10},
                   {173, 90, {255, 255, 255}, 0}},
    },
    {
        .name = "a LUT",
        .entities = {{CARD("#ff8020", 8, 8), {-5, 0, 0}}, {CARD("#00c0ff", 8, 8), {5, 0, 0}}},
        .uses_lut = true,
        .pixels = {{110, 90, {32, 255, 128}, 1}, {210, 90, {255, 0, 192}, 1}},
    },
    {
        // Each half has a camera that aims at one of the two balls.
        .name = "a split screen",
        .entities = {{"'shape':'sphere','unlit':true,'color':'#ff0000','size':2",
                      {-50, 0, 0},
                      .name = "red"},
                     {"'shape':'sphere','unlit':true,'color':'#00ff00','size':2",
                      {50, 0, 0},
                      .name = "green"}},
        .settings = {"camera.type=split", "camera.layout=grid", "camera.subject=red",
                     "camera.group=[\"green\"]"},
        .pixels = {{80, 90, {255, 0, 0}, 0}, {240, 90, {0, 255, 0}, 0}, {80, 5, {0, 0, 0}, 0}},
    },
};

const int known_frame_count = COUNT_OF(known_frames);
