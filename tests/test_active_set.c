// Finding the bodies that exist at a time, without looking at the others.
#include "support.h"

#include "scene/active_set.h"
#include "scene/collision.h"

enum { BULLET_COUNT = 200, FIRST_BULLET_FACE_X = 10 };

static const double BULLET_LIFETIME_SECONDS = 0.25;

static double bullet_spawn_time(int bullet) {
    return bullet / 2.0;
}

// Each bullet is a wall across the x axis, a metre beyond the one before, and leaves smoke for 4 s.
// Each carries a light, which is never removed.
static void open_bullets_replay(ShotFixture *fixture) {
    write_text("a.jsonl", "{'retake_log':1}\n"
                          "{'entity':'hero','size':0.1}\n"
                          "{'t':0,'entity':'hero'}\n"
                          "{'t':110,'entity':'hero'}\n");
    for (int i = 0; i < BULLET_COUNT; i++) {
        double spawn_time = bullet_spawn_time(i);
        int centre_x = FIRST_BULLET_FACE_X + 1 + i;
        append_text("a.jsonl",
                    "{'entity':'b%d','size':[2,9,9],'effect':{'kind':'smoke','seconds':2}}\n", i);
        append_text("a.jsonl", "{'t':%g,'entity':'b%d','pos':[%d,0,0]}\n", spawn_time, i, centre_x);
        append_text("a.jsonl", "{'t':%g,'entity':'b%d','gone':true}\n",
                    spawn_time + BULLET_LIFETIME_SECONDS, i);
        append_text("a.jsonl", "{'entity':'l%d','parent':'b%d','light':{'intensity':1}}\n", i, i);
        append_text("a.jsonl", "{'t':%g,'entity':'l%d'}\n", spawn_time, i);
    }
    fixture_open(fixture, "a.jsonl", "{}");
}

static bool is_listed(const BodyList *bodies, int body) {
    EACH (listed_body, *bodies) {
        if (*listed_body == body)
            return true;
    }
    return false;
}

TEST(every_body_that_exists_is_listed_with_few_others) {
    // The level and the hero, and a bullet and its light for each bullet in about two seconds.
    const size_t max_listed_count = 2 + 2 * 6;
    ShotFixture fixture;
    open_bullets_replay(&fixture);
    const Scene *scene = fixture.scene;
    BodyList bodies = {0};
    for (int step = 0; step < 840; step += 3) {
        double time = step / 8.0;
        scene_list_existing_bodies(scene, time, time, &bodies);
        for (int body = 0; body < (int)scene->bodies.count; body++)
            CHECK(is_listed(&bodies, body) ||
                  !scene_place_body(scene, body, sample_time_at(time)).exists);
        CHECK(bodies.count <= max_listed_count);
    }
    free(bodies.items);
    fixture_free(&fixture);
}

TEST(a_frame_keeps_a_body_while_its_smoke_lasts) {
    ShotFixture fixture;
    open_bullets_replay(&fixture);
    const Scene *scene = fixture.scene;
    int bullet = scene_find_body(scene, "b100", &test_report); // it spawns at 50 s
    ActiveSet active = {0};

    active_set_fill(&active, scene, sample_time_at(54));
    CHECK(is_listed(&active.bodies, bullet));
    CHECK(active.emitters.count < BULLET_COUNT / 4);
    size_t bullet_part_count = 0;
    EACH (part_index, active.parts) {
        int body = scene->parts.items[*part_index].body;
        CHECK(is_listed(&active.bodies, body));
        if (body == bullet)
            bullet_part_count++;
    }
    CHECK(bullet_part_count == 1);

    active_set_fill(&active, scene, sample_time_at(80));
    CHECK(!is_listed(&active.bodies, bullet));
    active_set_free(&active);
    fixture_free(&fixture);
}

TEST(a_cast_hits_a_body_only_while_that_exists) {
    const double cast_length = 1000;
    ShotFixture fixture;
    open_bullets_replay(&fixture);
    CollisionWorld *world = collision_world_create(fixture.scene);
    int hero = scene_find_body(fixture.scene, "hero", &test_report);
    for (int i = 0; i < BULLET_COUNT; i += 7) {
        CollisionQuery query = {.sphere_cast.to = {cast_length, 0.3, 0.2},
                                .world_time = bullet_spawn_time(i) + 0.1,
                                .subject_body = hero,
                                .subject_size = 0.1};
        CHECK_NEAR(collision_free_fraction(world, &query), (FIRST_BULLET_FACE_X + i) / cast_length,
                   1e-6);
        query.world_time += BULLET_LIFETIME_SECONDS;
        CHECK(collision_free_fraction(world, &query) == 1);
    }
    collision_world_destroy(world);
    fixture_free(&fixture);
}

RUN_TESTS(CASE(every_body_that_exists_is_listed_with_few_others),
          CASE(a_frame_keeps_a_body_while_its_smoke_lasts),
          CASE(a_cast_hits_a_body_only_while_that_exists))
