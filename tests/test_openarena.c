// Real matches with OpenArena's own art, against frames that the game itself drew.
#include <zlib.h>

#include "base/statistics.h"
#include "drawing.h"
#include "importing.h"

enum { CELL_COLUMNS = 32, CELL_ROWS = 18, CELL_COUNT = CELL_COLUMNS * CELL_ROWS };

static const struct {
    const char *map;
    int first_server_time, frag_count;
} matches[] = {{"aggressor", 21850, 25}, {"wrackdm17", 21825, 19}};

// Leaves it in "a.take".
static Take *import_match(size_t index) {
    openarena_file("baseoa");
    char *name = rt_format("data/openarena/%s.dm_71", matches[index].map);
    Take *take = import_and_open(shared_file(name), "");
    free(name);
    return take;
}

static int count_frags(Take *take) {
    EventIndex events = {.take = take};
    event_index_load(&events);
    int count = 0;
    EACH (event, events.events)
        count += strcmp(event->name, "frag") == 0;
    event_index_free(&events);
    return count;
}

// The camera leaves a dead player's eye, as the game's does.
static void check_views(Take *take, size_t match) {
    char *name = rt_format("data/openarena/%s.snapshots.tsv.gz", matches[match].map);
    gzFile file = gzopen(shared_file(name), "rb");
    const int camera = rt_take_find(take, KIND_CAMERA, "game");
    int count = 0;
    for (char line[256]; gzgets(file, line, sizeof line);) {
        char *at;
        const double time = (strtod(line, &at) - matches[match].first_server_time) / 1000;
        const char kind = at[1];
        struct {
            double client, x, y, z, pitch, yaw, roll, view_height, weapon, health;
        } row;
        double values[sizeof row / sizeof(double)];
        at += 2;
        for (size_t i = 0; i < COUNT_OF(values); i++)
            values[i] = strtod(at, &at);
        memcpy(&row, values, sizeof row);
        if (kind != 'P' || row.health <= 0)
            continue;
        const View view = rt_sample_camera(take, camera, sample_time_at(time));
        const double pitch = row.pitch * RADIANS_PER_DEGREE, yaw = row.yaw * RADIANS_PER_DEGREE;
        CHECK_VEC(view.position, row.y / 32, (row.z + row.view_height) / 32, row.x / 32, 1e-4);
        CHECK_VEC(quat_rotate(view.rotation, (Vec3){0, 0, -1}), cos(pitch) * sin(yaw), -sin(pitch),
                  cos(pitch) * cos(yaw), 1e-4);
        count++;
    }
    CHECK(count > 700);
    gzclose(file);
    free(name);
}

// Returns the median error over the cells, which must be under half of a flat picture's.
static double check_frame(const char *reference_name, double time) {
    CHECK(run_retake("export a.take --from %.3f --frames 0 --shutter 0 --size 320x180 -o a.png",
                     time) == 0);
    Image ours = load_image_file("a.png"), theirs = load_image_file(shared_file(reference_name));
    Vec3 flat = {0}, cells[CELL_COUNT];
    double errors[CELL_COUNT], flat_errors[CELL_COUNT];
    for (int i = 0; i < CELL_COUNT; i++) {
        cells[i] = cell_mean_color(&theirs, CELL_COLUMNS, CELL_ROWS, i);
        flat = vec_add(flat, vec_scale(cells[i], 1.0 / CELL_COUNT));
    }
    for (int i = 0; i < CELL_COUNT; i++) {
        errors[i] =
            mean_channel_difference(cells[i], cell_mean_color(&ours, CELL_COLUMNS, CELL_ROWS, i));
        flat_errors[i] = mean_channel_difference(cells[i], flat);
    }
    image_free(&ours);
    image_free(&theirs);
    const double error = median(errors, CELL_COUNT), flat_error = median(flat_errors, CELL_COUNT);
    print_message("%s: %.1f, and a flat picture %.1f\n", reference_name, error, flat_error);
    CHECK_NEAR(error, 0, flat_error / 2);
    return error;
}

static void check_frames(size_t match) {
    static const char *const frames[][5] = {
        {"24100-plain", "29200-plain", "35050-plain", "22850-game", "51200-game"},
        {"25025-plain", "30575-plain", "55575-plain", "24225-game", "54475-game"}};
    for (size_t i = 0; i < COUNT_OF(frames[match]); i++) {
        char *name = rt_format("data/openarena/%s-%s.png", matches[match].map, frames[match][i]);
        const double time = (strtod(frames[match][i], NULL) - matches[match].first_server_time);
        CHECK_NEAR(check_frame(name, time / 1000), 0, 5);
        free(name);
    }
}

TEST(two_matches_have_the_game_s_views_frags_and_frames) {
    for (size_t match = 0; match < COUNT_OF(matches); match++) {
        Take *take = import_match(match);
        CHECK(count_frags(take) == matches[match].frag_count);
        check_views(take, match);
        check_frames(match);
    }
}

RUN_TESTS(CASE(two_matches_have_the_game_s_views_frags_and_frames))
