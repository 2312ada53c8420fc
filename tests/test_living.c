// Finding the bodies that are alive, without looking at the others.
#include "support.h"

#include "scene/active_set.h"
#include "scene/collision.h"

enum { BULLETS = 200 };

// Bullet n is a wall across the x axis from n / 2 s for a quarter of a second, and leaves smoke for
// 4 s. Each carries a lamp, which is never removed.
static void open_bullets(ShotFixture *set) {
    write_text("a.jsonl", "{'retake_log':1}\n{'entity':'hero','size':0.1}\n"
                          "{'t':0,'entity':'hero'}\n{'t':110,'entity':'hero'}\n");
    for (int i = 0; i < BULLETS; i++)
        append_text(
            "a.jsonl",
            "{'entity':'b%d','size':[2,9,9],'effect':{'kind':'smoke','seconds':4}}\n"
            "{'t':%g,'entity':'b%d','pos':[%d,0,0]}\n{'t':%g,'entity':'b%d','gone':true}\n"
            "{'entity':'l%d','parent':'b%d','light':{'intensity':1}}\n{'t':%g,'entity':'l%d'}\n",
            i, i / 2.0, i, 11 + i, i / 2.0 + 0.25, i, i, i, i / 2.0, i);
    fixture_open(set, "a.jsonl", "{}");
}

static bool is_listed(const BodyList *bodies, int body) {
    EACH (listed, *bodies) {
        if (*listed == body)
            return true;
    }
    return false;
}

TEST(every_body_that_exists_is_listed_with_few_others) {
    ShotFixture set;
    open_bullets(&set);
    BodyList living = {0};
    for (int step = 0; step < 840; step += 3) {
        double time = step / 8.0;
        scene_list_existing_bodies(set.scene, time, time, &living);
        for (int body = 0; body < (int)set.scene->bodies.count; body++)
            CHECK(is_listed(&living, body) ||
                  !scene_place_body(set.scene, body, sample_time_at(time)).exists);
        CHECK(living.count <= 2 + 2 * 6); // two seconds hold no more bullets
    }
    free(living.items);
    fixture_free(&set);
}

TEST(a_frame_keeps_a_body_while_its_smoke_lasts) {
    ShotFixture set;
    open_bullets(&set);
    ActiveSet active = {0};
    int bullet = scene_find_body(set.scene, "b100", &test_report);
    active_set_fill(&active, set.scene, sample_time_at(54));
    CHECK(is_listed(&active.bodies, bullet) && active.emitters.count < BULLETS / 4);
    size_t own_parts = 0;
    EACH (part, active.parts) {
        CHECK(is_listed(&active.bodies, set.scene->parts.items[*part].body));
        own_parts += set.scene->parts.items[*part].body == bullet;
    }
    CHECK(own_parts == 1);
    active_set_fill(&active, set.scene, sample_time_at(80));
    CHECK(!is_listed(&active.bodies, bullet));
    active_set_free(&active);
    fixture_free(&set);
}

TEST(a_cast_meets_a_solid_only_while_it_lives) {
    ShotFixture set;
    open_bullets(&set);
    CollisionWorld *solids = collision_world_create(set.scene);
    for (int i = 0; i < BULLETS; i += 7) {
        CollisionQuery cast = {.sphere_cast.to = {1000, 0.3, 0.2},
                               .world_time = i / 2.0 + 0.1,
                               .subject_body = 1,
                               .subject_size = 0.1};
        CHECK_NEAR(collision_free_fraction(solids, &cast), (10 + i) / 1000.0, 1e-6);
        cast.world_time += 0.25;
        CHECK(collision_free_fraction(solids, &cast) == 1);
    }
    collision_world_destroy(solids);
    fixture_free(&set);
}

RUN_TESTS(CASE(every_body_that_exists_is_listed_with_few_others),
          CASE(a_frame_keeps_a_body_while_its_smoke_lasts),
          CASE(a_cast_meets_a_solid_only_while_it_lives))
