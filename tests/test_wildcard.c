// Wildcard patterns, as `import.models`, the known loggers and the table of aircraft use them.
#include "import/wildcard.h"
#include "support.h"

TEST(a_star_is_any_text_and_a_question_mark_any_byte) {
    CHECK(wildcard_matches("*", ""));
    CHECK(wildcard_matches("car*", "car"));
    CHECK(wildcard_matches("*", ".a/b"));
    CHECK(wildcard_matches("*,lat,lon*,*", ",lat,alt,lat,longitude,"));
    CHECK(wildcard_matches("car ?", "car 2"));
    CHECK(!wildcard_matches("car ?", "car "));
    CHECK(!wildcard_matches("car", "cart"));
    CHECK(!wildcard_matches("*car", "cart"));
    CHECK(!wildcard_matches("car*", "Car"));
}

TEST(brackets_are_one_byte_of_a_set) {
    CHECK(wildcard_matches("[acu]h-[0-9]*", "uh-60"));
    CHECK(!wildcard_matches("[acu]h-[0-9]*", "mh-60"));
    CHECK(wildcard_matches("su-7[!0-9]*", "su-7b"));
    CHECK(!wildcard_matches("su-7[!0-9]*", "su-75"));
    CHECK(!wildcard_matches("su-7[^0-9]*", "su-75"));
    CHECK(wildcard_matches("[]-][]-]", "]-"));
}

TEST(a_backslash_or_an_unclosed_bracket_is_literal) {
    CHECK(wildcard_matches("\\[red\\] *", "[red] leader"));
    CHECK(!wildcard_matches("a\\*", "ab"));
    CHECK(wildcard_matches("[red *", "[red leader"));
}

RUN_TESTS(CASE(a_star_is_any_text_and_a_question_mark_any_byte),
          CASE(brackets_are_one_byte_of_a_set), CASE(a_backslash_or_an_unclosed_bracket_is_literal))
