// The terrain that a flight gets, against the paths that it must fit.
#include "importing.h"

#include "scene/default_stage.h"

#define ACMI_HEADER "FileType=text/acmi/tacview\nFileVersion=2.2\n"

typedef struct {
    Take *take; // not owned
    Scene *scene;
    DefaultStage stage;
} Landscape;

static Landscape open_landscape(void) {
    Landscape landscape = {.take = import_and_open("a.acmi", "")};
    landscape.scene = scene_create(landscape.take, &test_report);
    landscape.stage = default_stage_fit(landscape.scene);
    CHECK(landscape.stage.terrain);
    return landscape;
}

static void free_landscape(Landscape *landscape) {
    default_stage_free(&landscape->stage);
    scene_destroy(landscape->scene);
}

static TerrainPoint point_under(const Landscape *landscape, Vec3 position) {
    TerrainPoint point;
    terrain_sample(
        landscape->stage.terrain,
        (TerrainGrid){.first_x = position.x, .first_z = position.z, .spacing = 1, .side = 1},
        &point);
    return point;
}

static double clearance_at(const Landscape *landscape, const char *entity, double time) {
    const Vec3 position = pose_at(landscape->take, entity, time).position;
    return position.y - landscape->stage.ground_height - point_under(landscape, position).height;
}

TEST(hills_stay_under_a_low_flight) {
    write_text("a.acmi", ACMI_HEADER);
    for (int second = 0; second <= 400; second++)
        append_text("a.acmi", "#%d\n1,T=||%g|%d|%g,Type=Air+FixedWing,Name=F-16,Pilot=a\n", second,
                    200 + 120 * sin(second / 9.0), 250 * second, 3000 * sin(second / 30.0));
    Landscape landscape = open_landscape();
    double highest = 0, lowest = 0;
    for (int step = 0; step < 1600; step++) {
        CHECK(clearance_at(&landscape, "a", step / 4.0) > 10);
        const double aside = point_under(&landscape, (Vec3){step * 200 - 1e5, 0, 15000}).height;
        highest = fmax(highest, aside);
        lowest = fmin(lowest, aside);
    }
    CHECK(highest > 400 && lowest < 0); // there are hills, and there is sea
    free_landscape(&landscape);
}

// It comes down at 3 degrees, touches down at 60 s on an airfield 700 m up, and rolls to a stop.
TEST(the_ground_meets_a_landing_and_is_paved_there) {
    write_text("a.acmi", ACMI_HEADER);
    for (int second = 0; second <= 100; second++) {
        const double rolled = clamp(second - 60, 0, 35);
        append_text("a.acmi", "#%d\n1,T=||%g|%g|0,Type=Air+FixedWing,Name=F-16,Pilot=a\n", second,
                    700 + 3.7 * fmax(60 - second, 0),
                    70 * fmin(second, 60) + 70 * rolled - rolled * rolled);
    }
    Landscape landscape = open_landscape();
    for (int second = 0; second < 58; second++)
        CHECK(clearance_at(&landscape, "a", second) > 3);
    for (int second = 62; second < 100; second++) {
        CHECK_NEAR(clearance_at(&landscape, "a", second), 2, 1); // its wheels are under it
        CHECK(point_under(&landscape, pose_at(landscape.take, "a", second).position).runway_mask >
              0.5);
    }
    free_landscape(&landscape);
}

TEST(a_ship_has_sea_under_it_and_a_tank_has_land) {
    write_text("a.acmi", ACMI_HEADER);
    for (int second = 0; second <= 100; second++)
        append_text("a.acmi",
                    "#%d\n1,T=||0|%d|0,Type=Sea+Watercraft+Warship,Name=ship\n"
                    "2,T=||%g|%d|20000,Type=Ground+Heavy+Armor+Vehicle+Tank,Name=tank\n",
                    second, 12 * second, 300 + 0.4 * second, 8 * second);
    Landscape landscape = open_landscape();
    for (int second = 0; second < 100; second++) {
        CHECK(point_under(&landscape, pose_at(landscape.take, "ship", second).position).height < 0);
        CHECK_NEAR(clearance_at(&landscape, "tank", second), 0, 0.6);
    }
    free_landscape(&landscape);
}

RUN_TESTS(CASE(hills_stay_under_a_low_flight), CASE(the_ground_meets_a_landing_and_is_paved_there),
          CASE(a_ship_has_sea_under_it_and_a_tank_has_land))
