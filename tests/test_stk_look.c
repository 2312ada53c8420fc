// SuperTuxKart's tracks, against frames that the game itself drew.
#include "support.h"

enum { CELL_COLUMNS = 16, CELL_ROWS = 9, TRACK_COUNT = 5 };

static double cell_mean(const Image *image, int column, int row, int channel) {
    const int width = image->width / CELL_COLUMNS, height = image->height / CELL_ROWS;
    double sum = 0;
    for (int y = row * height; y < (row + 1) * height; y++) {
        for (int x = column * width; x < (column + 1) * width; x++)
            sum += image_pixel(image, x, y)[channel];
    }
    return sum / ((double)width * height);
}

// In sRGB levels. The pictures may differ in size.
static double mean_cell_difference(const Image *a, const Image *b) {
    const int count = CELL_COLUMNS * CELL_ROWS * 3;
    double sum = 0;
    for (int i = 0; i < count; i++) {
        const int column = i / 3 % CELL_COLUMNS, row = i / 3 / CELL_COLUMNS;
        sum += fabs(cell_mean(a, column, row, i % 3) - cell_mean(b, column, row, i % 3));
    }
    return sum / count;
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
