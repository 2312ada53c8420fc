// How many stages a material with staged shading (src/model/stages.h) has. Any spare ones change
// nothing.
//
// Option HAS_TWO_STAGES: it has two, and not one.
// Option HAS_THREE_STAGES: it has three.
// Option HAS_FIVE_STAGES: it has four or five.
// Option HAS_EIGHT_STAGES: it has six to eight.
#if defined(HAS_EIGHT_STAGES)
const int STAGE_COUNT = 8;
#elif defined(HAS_FIVE_STAGES)
const int STAGE_COUNT = 5;
#elif defined(HAS_THREE_STAGES)
const int STAGE_COUNT = 3;
#elif defined(HAS_TWO_STAGES)
const int STAGE_COUNT = 2;
#else
const int STAGE_COUNT = 1;
#endif
