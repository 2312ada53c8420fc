// Reading colour look-up tables from .cube files.
#include "support.h"

#include "shot/lut.h"

TEST(a_cube_file_is_read_however_people_save_it) {
    static const char untidy_text[] = "\xef\xbb\xbf# graded\r\n"
                                      "TITLE 'a # b'\r\n"
                                      "\r\n"
                                      " lut_1d_size\t2 \r\n"
                                      "0 0 2.5e-1 # black\r\n"
                                      "1.0\t1\t1";
    const char *const texts[] = {"LUT_1D_SIZE 2\n0 0 0.25\n1 1 1\n", untidy_text,
                                 "LUT_1D_SIZE 2\r0 0 .25\r1 1 1\r"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_text("a.cube", "%s", texts[i]);
        Lut lut;
        CHECK(lut_init_from_file("a.cube", &lut, &test_report));
        CHECK(lut.curves.size == 2);
        CHECK(lut.curves.colors[2] == 0.25F);
        lut_free(&lut);
    }
}

TEST(a_bad_cube_file_is_refused_with_its_cause) {
    static const struct {
        const char *text, *cause;
    } cases[] = {
        {"LUT_3D_SIZE 2\n0 0 0\n", "its size needs 8 rows of colours, but it has 1"},
        {"LUT_1D_SIZE 2\n0 0 0,25\n1 1 1\n", "a.cube:2: expected 3 numbers, with a point"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 nan 1\n", "a.cube:3: expected 3 numbers"},
        {"LUT_3D_SIZE 900\n", "a.cube:1: the size must be a whole number from 2 to 256"},
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 1 0 1\n0 0 0\n1 1 1\n", "its domain's end is not above"},
        {"hello\n", "not a .cube file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("a.cube", "%s", cases[i].text);
        Lut lut;
        CHECK(!lut_init_from_file("a.cube", &lut, &test_report));
        CHECK_CONTAINS(test_report.message, cases[i].cause);
        lut_free(&lut);
    }
}

RUN_TESTS(CASE(a_cube_file_is_read_however_people_save_it),
          CASE(a_bad_cube_file_is_refused_with_its_cause))
