// A table of places on the globe, which is held in memory and rewritten in Retake's axes.
#include <string.h>

#include "import/conventions.h"
#include "import/geo.h"
#include "import/mend.h"
#include "import/table/table.h"

// A receiver writes zeroes until it has a fix.
static void drop_zeroes(Mover *mover) {
    Spool *spool = mover->samples;
    if (vec_length(vec_times(box_size(mover->reach), (Vec3){1, 1, 0})) < 5)
        return;
    size_t kept = 0;
    for (size_t at = 0; at < spool->held.count; at += spool->width) {
        const double *sample = spool->held.items + at;
        if (sample[SAMPLE_PLACE] != 0 || sample[SAMPLE_PLACE + 1] != 0)
            memmove(spool->held.items + spool->width * kept++, sample,
                    spool->width * sizeof *sample);
    }
    spool->held.count = (spool->count = kept) * spool->width;
}

// The mending wants seconds.
static void mend(const Table *table, Spool *spool) {
    double *times = rt_alloc(spool->count, sizeof *times);
    for (size_t i = 0; i < spool->count; i++) {
        times[i] = spool->held.items[i * spool->width];
        spool->held.items[i * spool->width] = (times[i] - table->start) * table->units.seconds;
    }
    mend_stairs(&spool->held, spool->width, metres_in(table->units.length_unit));
    mend_stale(&spool->held, spool->width);
    for (size_t i = 0; i < spool->count; i++)
        spool->held.items[i * spool->width] = times[i];
    free(times);
}

bool table_flatten(Table *table, Report *report) {
    Site middle = {NAN};
    EACH_MOVER (mover, table) {
        Spool *spool = mover->samples;
        if (spool->count && (mover->reach.low.y < -90 || mover->reach.high.y > 90))
            return rt_fail(report, "a latitude is %g, which is not degrees",
                           mover->reach.low.y < -90 ? mover->reach.low.y : mover->reach.high.y);
        spool_hold(spool);
        drop_zeroes(mover);
        mover->norths = rt_alloc(spool->count, sizeof *mover->norths);
        for (size_t i = 0; i < spool->count; i++) {
            double *place = spool->held.items + i * spool->width + SAMPLE_PLACE;
            middle = isnan(middle.longitude) ? (Site){place[0], place[1]} : middle;
            Projected flat = geo_project(middle, (Site){place[0], place[1]},
                                         place[2] * metres_in(table->units.length_unit));
            vec_store(flat.place, place);
            mover->norths[i] = (float)flat.north;
        }
        mend(table, spool);
    }
    table->units.is_flat = true;
    table_survey(table);
    return spooler_check(&table->spooler, report);
}

// That is a turn about the vertical, which is the last of the angles, or the quaternion's z.
void table_turn_to_north(Table *table) {
    EACH_MOVER (mover, table) {
        ColumnRole turn = group_turn(mover->group);
        for (size_t i = 0; turn != ROLES && i < mover->samples->count; i++) {
            double *own = mover->samples->held.items + i * mover->samples->width + SAMPLE_TURN;
            double radians = mover->norths[i] * RADIANS_PER_DEGREE;
            if (turn == ROLE_QX)
                quat_store(quat_mul(rt_quat_from_turn((Vec3){0, 0, radians}), quat_load(own)), own);
            else
                own[turn == ROLE_YAW ? 0 : 2] +=
                    table->units.angle_unit == ANGLE_RAD ? radians : mover->norths[i];
        }
    }
}
