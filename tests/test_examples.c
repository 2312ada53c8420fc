// The programs in examples/, and the replays that they record.
#include "support.h"

TEST(the_shipped_replays_are_what_the_example_games_record) {
    static const char *const games[] = {"arena", "rally", "coop"};
    for (size_t i = 0; i < COUNT_OF(games); i++)
        CHECK(run_shell("game=%s; mkdir -p new old; \"$BUILD/examples/$game-game\" new.take && "
                        "$RETAKE dump new.take -o new/$game.jsonl && "
                        "$RETAKE dump \"$SOURCE/replays/$game.take\" -o old/$game.jsonl && "
                        "diff -rq new old && $RETAKE verify new.take",
                        games[i]) == 0);
    CHECK(count_files("old") == 6 && count_files("old/arena.jsonl.files") == 18);
    CHECK(run_shell("test $(cat \"$SOURCE\"/replays/*.take | wc -c) -lt 3000000") == 0);
}

TEST(the_manual_quotes_the_minimal_example_and_it_records) {
    char *example = rt_copy_text(read_text(SOURCE_ROOT "/examples/minimal.c"));
    CHECK_CONTAINS(read_text(SOURCE_ROOT "/docs/recording.md"), example);
    free(example);
    CHECK(run_shell("\"$BUILD/examples/minimal\"") == 0);
    Take *take = open_replay("ball.take");
    CHECK_VEC(pose_at(take, "ball", 1.5).position, 0, 2.5, 6, 1e-12);
    rt_take_destroy(take);
}

RUN_TESTS(CASE(the_shipped_replays_are_what_the_example_games_record),
          CASE(the_manual_quotes_the_minimal_example_and_it_records))
