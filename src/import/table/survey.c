// Goes over a table's samples for what its units are judged by, and its gaps measured against.
#include "import/table/table.h"

enum { STEPS = 1001 };

static int least_first(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void survey(Table *table, Mover *mover) {
    SpoolReader reader = {mover->samples};
    const size_t count = mover->samples->count, stride = count / STEPS + 1;
    double steps[STEPS], before = NAN, travelled = 0;
    size_t found = 0;
    Vec3 last = {0};
    *mover = (Mover){mover->name, mover->group, mover->samples, .reach = BOX_EMPTY,
                     .norths = mover->norths};
    for (size_t i = 0; i < count; i++) {
        const double *sample = spool_read(&reader, i);
        Vec3 place = vec_load(sample + SAMPLE_PLACE);
        if (sample[SAMPLE_TIME] > before && found < STEPS && i >= found * stride)
            steps[found++] = sample[SAMPLE_TIME] - before;
        mover->duplicates += sample[SAMPLE_TIME] == before;
        travelled += i ? vec_distance(place, last) : 0;
        mover->reach = rt_box_union(mover->reach, (Box){place, place});
        for (size_t part = SAMPLE_TURN;
             mover->samples->width == SAMPLE_TURN + 3 && part < SAMPLE_TURN + 3; part++)
            mover->largest_angle = fmax(mover->largest_angle, fabs(sample[part]));
        table->start = i ? table->start : fmin(table->start, sample[SAMPLE_TIME]);
        before = sample[SAMPLE_TIME];
        last = place;
    }
    table->end = fmax(table->end, before);
    qsort(steps, found, sizeof *steps, least_first);
    mover->usual_step = found ? steps[(found - 1) / 2] : 0;
    mover->mean_stride = count > 1 ? travelled / (double)(count - 1) : 0;
    free(reader.page);
}

void table_survey(Table *table) {
    table->start = INFINITY;
    table->end = -INFINITY;
    EACH_MOVER (mover, table)
        survey(table, mover);
}

const Mover *table_lead(const Table *table) {
    for (size_t least = 2; least > 0; least--) {
        EACH_MOVER (mover, table) {
            if (mover->samples->count >= least)
                return mover;
        }
    }
    return NULL;
}
