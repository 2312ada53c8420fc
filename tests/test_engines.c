#include "support.h"
TEST(a){}
RUN_TESTS(CASE(a))
