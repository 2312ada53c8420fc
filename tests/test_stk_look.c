// SuperTuxKart's tracks, against frames that the game itself drew.
#include "drawing.h"

enum { CELL_COLUMNS = 16, CELL_ROWS = 9, TRACK_COUNT = 5 };

// In sRGB levels. The pictures may differ in size.
static double mean_cell_difference(const Image *a, const Image *b) {
    double sum = 0;
    for (int i = 0; i < CELL_COLUMNS * CELL_ROWS; i++)
        sum += mean_channel_difference(cell_mean_color(a, CELL_COLUMNS, CELL_ROWS, i),
                                       cell_mean_color(b, CELL_COLUMNS, CELL_ROWS, i));
    return sum / (CELL_COLUMNS * CELL_ROWS);
}

static double difference_from_game(const char *track, const char *replay) {
    char *replays = rt_copy_text(stk_file("replay"));
    const char *frames = shared_file("data/supertuxkart");
    char *reference_path = rt_format("%s/%s.png", frames, track);
    CHECK(run_retake("export %s/%s --shot %s/%s.json --size 320x180 --frames 0 -o a.png", replays,
                     replay, frames, track) == 0);
    Image ours = load_image_file("a.png"), theirs = load_image_file(reference_path);
    const double difference = mean_cell_difference(&ours, &theirs);
    image_free(&ours);
    image_free(&theirs);
    free(reference_path);
    free(replays);
    return difference;
}

TEST(five_tracks_match_the_game_s_own_frames) {
    stk_file("replay");
    char *index = rt_copy_text(read_text(shared_file("data/supertuxkart/index.tsv")));
    double total = 0;
    const char *line = index;
    for (int i = 0; i < TRACK_COUNT; i++) {
        char track[64], replay[128];
        line = strchr(line, '\n');
        CHECK(line && sscanf(++line, "%63s %127s", track, replay) == 2);
        const double difference = difference_from_game(track, replay);
        CHECK_NEAR(difference, 0, 8);
        total += difference;
    }
    CHECK_NEAR(total / TRACK_COUNT, 0, 5);
    free(index);
}

RUN_TESTS(CASE(five_tracks_match_the_game_s_own_frames))
