// Finding the bodies that are alive, without looking at the others.
#include "support.h"

#include "scene/living.h"
#include "scene/solids.h"

enum { BULLETS = 200 };

// Bullet n is a wall across the x axis from n / 2 s for a quarter of a second, and leaves smoke for
// 4 s. Each carries a lamp, which is never removed.
static void open_bullets(Set *set) {
    write_text("a.jsonl", "{'retake_log':1}\n{'entity':'hero','size':0.1}\n"
                          "{'t':0,'entity':'hero'}\n{'t':110,'entity':'hero'}\n");
    for (int i = 0; i < BULLETS; i++)
        append_text(
            "a.jsonl",
            "{'entity':'b%d','size':[2,9,9],'effect':{'kind':'smoke','seconds':4}}\n"
            "{'t':%g,'entity':'b%d','pos':[%d,0,0]}\n{'t':%g,'entity':'b%d','gone':true}\n"
            "{'entity':'l%d','parent':'b%d','light':{'intensity':1}}\n{'t':%g,'entity':'l%d'}\n",
            i, i / 2.0, i, 11 + i, i / 2.0 + 0.25, i, i, i, i / 2.0, i);
    set_open(set, "a.jsonl", "{}");
}

static bool is_listed(const BodyList *bodies, int body) {
    EACH (listed, *bodies) {
        if (*listed == body)
            return true;
    }
    return false;
}

TEST(every_body_that_exists_is_listed_with_few_others) {
    Set set;
    open_bullets(&set);
    BodyList living = {0};
    for (int step = 0; step < 840; step += 3) {
        double time = step / 8.0;
        scene_list_living(set.scene, time, time, &living);
        for (int body = 0; body < (int)set.scene->bodies.count; body++)
            CHECK(is_listed(&living, body) ||
                  !scene_place(set.scene, body, moment_at(time)).exists);
        CHECK(living.count <= 2 + 2 * 6); // two seconds hold no more bullets
    }
    free(living.items);
    set_close(&set);
}

TEST(a_frame_keeps_a_body_while_its_smoke_lasts) {
    Set set;
    open_bullets(&set);
    ActiveSet active = {0};
    int bullet = scene_find(set.scene, "b100", &heard);
    active_set_fill(&active, set.scene, moment_at(54));
    CHECK(is_listed(&active.bodies, bullet) && active.emitters.count < BULLETS / 4);
    size_t own_parts = 0;
    EACH (part, active.parts) {
        CHECK(is_listed(&active.bodies, set.scene->parts.items[*part].body));
        own_parts += set.scene->parts.items[*part].body == bullet;
    }
    CHECK(own_parts == 1);
    active_set_fill(&active, set.scene, moment_at(80));
    CHECK(!is_listed(&active.bodies, bullet));
    active_set_free(&active);
    set_close(&set);
}

TEST(a_cast_meets_a_solid_only_while_it_lives) {
    Set set;
    open_bullets(&set);
    Solids *solids = solids_create(set.scene);
    for (int i = 0; i < BULLETS; i += 7) {
        Cast cast = {.glide.to = {1000, 0.3, 0.2},
                     .world_time = i / 2.0 + 0.1,
                     .subject = 1,
                     .subject_size = 0.1};
        CHECK_NEAR(solids_cast(solids, &cast), (10 + i) / 1000.0, 1e-6);
        cast.world_time += 0.25;
        CHECK(solids_cast(solids, &cast) == 1);
    }
    solids_destroy(solids);
    set_close(&set);
}

RUN_TESTS(CASE(every_body_that_exists_is_listed_with_few_others),
          CASE(a_frame_keeps_a_body_while_its_smoke_lasts),
          CASE(a_cast_meets_a_solid_only_while_it_lives))
