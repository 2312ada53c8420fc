// What reviewing draws: the page, in a browser, and two films side by side.
#include "browser.h"
#include "scripted_game.h"

#define CHECK_PAGE(expression, expected) CHECK_CONTAINS(browser_evaluate(expression), expected)
#define TEXT_OF(selector) "document.querySelector('" selector "').textContent"

static double page_number(const char *expression) {
    return strtod(browser_evaluate(expression), NULL);
}

TEST(the_page_steps_and_zooms_with_no_errors) {
    write_scripted_game(WITH_DEFAULTS | WITH_MOUSE | WITH_BOSS, FAULTS_WALL, 20, step_with_faults);
    CHECK(run_retake("review a.jsonl -o r.html --set review.pictures=3 --limit walls=0") == 3);
    browser_open("r.html");
    CHECK_PAGE(TEXT_OF("#limits"), "Broken: walls is 1");
    CHECK(page_number("document.querySelectorAll('#list li').length") == 7);
    CHECK(page_number("[...document.images].filter(image => image.naturalWidth === 416).length") ==
          3 + 1 + 7);
    CHECK_PAGE(TEXT_OF("#list [aria-current=true]"), "inside geometry");
    browser_press_key("ArrowDown");
    CHECK_PAGE(TEXT_OF("#list [aria-current=true]"), "jitters");
    double tick = page_number(TEXT_OF("#caption") ".split('tick')[1]");
    char *picture = rt_copy_text(browser_evaluate("document.querySelector('#pictures img').src"));
    browser_press_key("ArrowRight");
    CHECK(page_number(TEXT_OF("#now") ".split('tick')[1]") == tick + 1);
    CHECK(strcmp(picture, browser_evaluate("document.querySelector('#pictures img').src")) != 0);
    browser_press_key("ArrowLeft");
    CHECK(strcmp(picture, browser_evaluate("document.querySelector('#pictures img').src")) == 0);
    free(picture);
    for (int i = 0; i < 9; i++)
        browser_press_key("ArrowDown");
    CHECK_PAGE(TEXT_OF("#caption"), "--from 1.0 --to 4.0"); // the jump, which has no pictures
    CHECK_PAGE(TEXT_OF("#now"), "0:02.000, tick 120");
    CHECK_NEAR(page_number(TEXT_OF(".legend output")), 60 * 15.5, 1);
    browser_press_key(".");
    CHECK_PAGE(TEXT_OF("#now"), "tick 121");
    browser_press_key("+");
    CHECK(page_number("view.to - view.from") == 10);
    browser_press_key("0");
    double left = page_number("lanes[1].canvas.getBoundingClientRect().left"),
           width = page_number("lanes[1].canvas.clientWidth");
    browser_drag(left + width / 4, left + width / 2,
                 page_number("lanes[1].canvas.getBoundingClientRect().top") + 9);
    CHECK_NEAR(page_number("view.from"), 5, 0.05);
    CHECK_NEAR(page_number("view.to"), 10, 0.05);
    CHECK_NEAR(page_number("curves.film_time[view.index]"), 10, 0.05);
    browser_evaluate("byId('more').click()");
    CHECK(page_number("lanes.filter(lane => lane.canvas.clientHeight).length") ==
          19); // there is no stick
    browser_close();
}

TEST(names_stay_text_in_the_page) {
    const char *name = "</script><img src=x onerror=console.log(1)><!--{{data}}&amp;";
    write_text("<b>.jsonl",
               "{'retake_log':1,'subject':'%s'}\n{'entity':'%s','shape':'box'}\n{'t':0,'entity':'%"
               "s','pos':[0,0,9]}\n{'t':1,'camera':'game'}\n",
               name, name, name);
    write_text("<i>.json", "{'camera':{'fov':30}}");
    CHECK(run_retake("review <b>.jsonl --vs <i>.json -o r.html") == 0);
    CHECK(!strstr(read_text("r.html"), "<img src=x"));
    browser_open("r.html");
    CHECK_PAGE(TEXT_OF("#list"), name);
    CHECK_PAGE(TEXT_OF("h1"), "<b>.jsonl");
    CHECK_PAGE(TEXT_OF("#pictures"), "A: as recordedB: <i>.json");
    browser_close();
}

TEST(a_page_with_nothing_to_show_says_why_and_needs_no_gl) {
    write_scripted_game(0, "", 1, NULL);
    CHECK(run_retake("__EGL_VENDOR_LIBRARY_FILENAMES=/none review a.jsonl -o r.html") == 0);
    browser_open("r.html");
    CHECK_PAGE(TEXT_OF("#findings-note"), "not checked: the replay has no camera");
    CHECK(page_number(TEXT_OF("#tiles") ".match(/unavailable/g).length") == 8);
    browser_press_key("ArrowRight");
    CHECK_PAGE(TEXT_OF("#now"), "tick 1");
    browser_close();
    write_scripted_game(WITH_DEFAULTS | WITH_MOUSE | WITH_BOSS, "", 3, step_with_faults);
    check_refused("__EGL_VENDOR_LIBRARY_FILENAMES=/none review a.jsonl -o none.html", 1,
                  "review.pictures=0");
    CHECK(!os_is_file("none.html") &&
          run_retake("__EGL_VENDOR_LIBRARY_FILENAMES=/none review a.jsonl "
                     "-o none.html --set review.pictures=0") == 0);
}

static void jump_twice(ScriptedTick *game) {
    game->yaw =
        5 * sin(game->time) + (game->number >= 9001 ? 20 : 0) + (game->number >= 20001 ? 15 : 0);
    game->trauma = game->number % 100 ? 0 : 0.3;
}

TEST(a_long_film_keeps_its_peaks_and_the_ticks_of_its_filmstrips) {
    write_scripted_game(WITH_DEFAULTS, "", 400, jump_twice);
    CHECK(run_retake("review a.jsonl -o r.html --set review.pictures=1") == 0);
    browser_open("r.html");
    CHECK(page_number("curves.tick.length") < 12000);
    CHECK_PAGE(TEXT_OF("#now"), "tick 9001");
    browser_press_key("ArrowDown");
    CHECK_PAGE(TEXT_OF("#now"), "ticks ");
    CHECK_NEAR(page_number(TEXT_OF(".legend output") ".split(' to ')[1]"), 900, 6);
    browser_close();
}

// Whether the picture in `path` appears in `whole` at (x, y), apart from `margin` columns each
// side.
static bool contains_picture(const Image *whole, int x, int y, const char *path, int margin) {
    Image part = load_image_file(path);
    bool is_same = true;
    for (int row = 0; row < part.height; row++)
        is_same &= memcmp(image_pixel(whole, x + margin, y + row), image_pixel(&part, margin, row),
                          4 * (size_t)(part.width - 2 * margin)) == 0;
    free(part.pixels);
    return is_same;
}

TEST(export_shows_both_films_as_they_are_alone) {
    const char *export_command =
        "export " SOURCE_ROOT "/replays/arena.take --from 7 --frames 1-2 --blur fast";
    CHECK(run_retake("%s --size 320x180 --vs lock-on -o both%%d.png", export_command) == 0);
    CHECK(run_retake("%s --size 160x90 -o a%%d.png", export_command) == 0 &&
          run_retake("%s --size 160x90 --preset lock-on -o b%%d.png", export_command) == 0);
    Image both = load_image_file("both2.png");
    CHECK(both.width == 320 && both.height == 180);
    CHECK(contains_picture(&both, 0, 45, "a2.png", 1) &&
          contains_picture(&both, 160, 45, "b2.png", 1) &&
          !contains_picture(&both, 160, 45, "a2.png", 1));
    int lit_pixel_counts[2] = {0};
    for (int i = 0; i < 320 * 45; i++)
        lit_pixel_counts[i % 320 / 160] += both.pixels[4 * (size_t)i] > 128;
    CHECK(lit_pixel_counts[0] > lit_pixel_counts[1] &&
          lit_pixel_counts[1] > 20); // "A: as recorded", and the shorter "B: lock-on"
    free(both.pixels);
}

RUN_TESTS(CASE(the_page_steps_and_zooms_with_no_errors), CASE(names_stay_text_in_the_page),
          CASE(a_page_with_nothing_to_show_says_why_and_needs_no_gl),
          CASE(a_long_film_keeps_its_peaks_and_the_ticks_of_its_filmstrips),
          CASE(export_shows_both_films_as_they_are_alone))
