#include "tables.h"

char told[4096];

Take *open_imported(const char *path, const char *options) {
    static Take *take;
    if (take)
        rt_take_close(take);
    take = NULL;
    int status = retake("import %s %s -o a.take", path, options);
    snprintf(told, sizeof told, "%s", read_text("stderr"));
    if (status != 0)
        fail_msg("%s\n%.300s", told, read_text(path));
    return take = open_replay("a.take");
}

Vec3 front_at(Take *take, const char *entity, double time) {
    return quat_rotate(pose_at(take, entity, time).rotation, (Vec3){0, 0, 1});
}

double input_at(Take *take, const char *input, double time) {
    int track = rt_take_find(take, KIND_INPUT, input);
    const double *row = track < 0 ? NULL : rt_sample_latest(take, track, time);
    CHECK(row);
    return row[INPUT_VALUE];
}

const char *prop_of(Take *take, const char *entity, const char *key) {
    int track = rt_take_find(take, KIND_ENTITY, entity);
    CHECK(track >= 0);
    return rt_props_text(&rt_take_referent(take, KIND_ENTITY, track)->props, key);
}
