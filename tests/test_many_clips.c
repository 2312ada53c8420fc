// Clips share their work and give up their caches, and neither may change a frame.
#include "camera/pool.h"
#include "views.h"

// A hero that wanders for a minute, looks about, teleports at 31 s, and is hit every other second.
static void write_wander(void) {
    start_log(",'seed':5", "{'entity':'hero','shape':'box'}\n"
                           "{'entity':'boss','shape':'box'}\n"
                           "{'t':0,'entity':'boss','pos':[3,0,-2]}\n");
    for (int i = 0; i <= 300; i++) {
        double t = i / 5.0;
        append_text("a.jsonl",
                    "{'t':%g,'entity':'hero','pos':[%f,%f,%f],'rot':[0,%f,0,%f],'teleport':%s}\n",
                    t, 9 * sin(t / 2) + (i >= 155 ? 40 : 0), fmax(sin(2 * t), 0), 7 * cos(t / 3),
                    sin(t / 4), cos(t / 4), i == 155 ? "true" : "false");
        if (i % 10 == 5)
            append_text("a.jsonl", "{'t':%g,'event':'hit','entity':'hero'}\n", t);
    }
}

// Clip `number` of a shot whose clips are half a second long, and in no order.
static char *clip_json(int number, const char *camera) {
    int from = number * 37 % 59;
    return rt_format("{'from':%d,'to':%d.5,'camera':{%s}}", from, from, camera);
}

// Each clip must give the views that it gives as the only clip of a film.
static void check_clips_are_independent(const char *const *cameras, size_t camera_count,
                                        int count) {
    char *clips = clip_json(0, cameras[0]);
    for (int i = 1; i < count; i++) {
        char *clip = clip_json(i, cameras[(size_t)i % camera_count]);
        char *joined = rt_format("%s,%s", clips, clip);
        free(clip);
        free(clips);
        clips = joined;
    }
    char *shot = rt_format("{'output':{'fps':4},'clips':[%s]}", clips);
    ShotFixture film;
    fixture_open(&film, "a.jsonl", shot);
    free(shot);
    free(clips);
    for (int64_t frame = 0; frame < frame_count(&film); frame += 2)
        view_at(&film, frame);
    for (int i = 0; i < count; i += 5) {
        char *clip = clip_json(i, cameras[(size_t)i % camera_count]);
        shot = rt_format("{'output':{'fps':4},'clips':[%s]}", clip);
        ShotFixture alone;
        fixture_open(&alone, "a.jsonl", shot);
        for (int frame = 1; frame >= 0; frame--) {
            View expected = view_at(&alone, frame);
            View view = view_at(&film, 2 * i + frame);
            assert_memory_equal(&view, &expected, sizeof view);
        }
        fixture_free(&alone);
        free(shot);
        free(clip);
    }
    fixture_free(&film);
}

TEST(a_camera_that_lost_its_caches_gives_the_same_views) {
    static const char *const cameras[] = {"'angle':40", "'type':'lock_on','target':'boss'",
                                          "'type':'mounted','smoothing':0.3",
                                          "'group':['boss'],'lead':0.1,'smoothing':0.2"};
    write_wander();
    check_clips_are_independent(cameras, COUNT_OF(cameras), MAX_RECENT_POOLS + 12);
}

TEST(clips_share_a_rig_only_if_they_would_run_it_alike) {
    static const char *const cameras[] = {"'type':'third_person'",
                                          "'type':'third_person','fov':30",
                                          "'type':'third_person','subject':'boss'",
                                          "'type':'third_person','stance':'crouch'",
                                          "'type':'third_person','rig':{'follow':{'half_life':3}}",
                                          "'type':'first_person','smoothing':0.2"};
    write_wander();
    check_clips_are_independent(cameras, COUNT_OF(cameras), 56);
}

TEST(a_rig_gives_the_same_views_forwards_and_backwards) {
    write_wander();
    const char *shot = "{'output':{'fps':2},'camera':{'type':'third_person','avoid':false,"
                       "'rig':{'follow':{'half_life':3}}}}";
    ShotFixture forwards, backwards;
    fixture_open(&forwards, "a.jsonl", shot);
    fixture_open(&backwards, "a.jsonl", shot);
    View views[120];
    for (int frame = 0; frame < 120; frame++)
        views[frame] = view_at(&forwards, frame);
    for (int frame = 119; frame >= 0; frame--) {
        View view = view_at(&backwards, frame);
        assert_memory_equal(&view, &views[frame], sizeof view);
    }
    fixture_free(&forwards);
    fixture_free(&backwards);
}

TEST(only_the_most_recently_used_pools_keep_their_caches) {
    RecentPools recent = {0};
    Pool pools[MAX_RECENT_POOLS + 1] = {0};
    double *caches[MAX_RECENT_POOLS + 1] = {0};
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        recent_pools_use(&recent, &pools[0]);
        recent_pools_use(&recent, &pools[i]);
        POOL_ENSURE_CACHE(&pools[i], caches[i], 10);
    }
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        CHECK((caches[i] == NULL) == (i == 1));
        pool_free(&pools[i]);
    }
}

// The hits at 9 s and 13 s are outside the clip, but their slow motion reaches a quarter of a
// second into it.
TEST(a_clip_holds_only_the_inherited_slow_motion_near_it) {
    write_wander();
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'slow_motion':[{'every':'hit','before':0.5,'after':0.5,'speed':0.5}],"
                 "'speed':2,'clips':[{'from':9.25,'to':12.75}]}");
    const Clip *clip = fixture.prepared.timeline.clips.items;
    CHECK_NEAR(clip->length_seconds, 1.5 / 0.5 + 2.0 / 2, 1e-12);
    CHECK(clip->time_effects.slow_motion.count <= 5);
    fixture_free(&fixture);
}

TEST(clips_share_a_lut_and_keep_their_own_tags) {
    write_wander();
    write_text("a.cube", "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n");
    ShotFixture fixture;
    fixture_open(&fixture, "a.jsonl",
                 "{'look':{'lut':'a.cube'},'clips':[{'overlays':{'tags':'boss'}},{},"
                 "{'overlays':{'tags':'hero'}}]}");
    const PreparedClip *clips = fixture.prepared.clips;
    CHECK(clips[0].decorations.lut && clips[0].decorations.lut == clips[2].decorations.lut);
    assert_string_equal(clips[0].decorations.name_tags.items[0].text, "boss");
    CHECK(clips[1].decorations.name_tags.count == 0);
    assert_string_equal(clips[2].decorations.name_tags.items[0].text, "hero");
    fixture_free(&fixture);
}

TEST(every_setting_of_trails_and_ghosts_is_in_the_key_of_shared_decorations) {
    for (const Setting *setting = shot_settings; setting->key; setting++) {
        if (rt_setting_is_within(setting, "trails") || rt_setting_is_within(setting, "ghosts"))
            CHECK(setting->flags & SETTING_FLAG_DECORATIONS_INPUT);
    }
}

RUN_TESTS(CASE(a_camera_that_lost_its_caches_gives_the_same_views),
          CASE(clips_share_a_rig_only_if_they_would_run_it_alike),
          CASE(a_rig_gives_the_same_views_forwards_and_backwards),
          CASE(only_the_most_recently_used_pools_keep_their_caches),
          CASE(a_clip_holds_only_the_inherited_slow_motion_near_it),
          CASE(clips_share_a_lut_and_keep_their_own_tags),
          CASE(every_setting_of_trails_and_ghosts_is_in_the_key_of_shared_decorations))
