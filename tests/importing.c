// Imports files with the program, and samples the takes that it writes.
#include "importing.h"

char import_messages[4096];

bool import_had_warning(void) {
    return strstr(import_messages, "warning") != NULL;
}

Take *import_and_open(const char *path, const char *options) {
    static Take *take;
    if (take)
        rt_take_destroy(take);
    take = NULL;
    int status = run_retake("import %s %s -o a.take", path, options);
    snprintf(import_messages, sizeof import_messages, "%s", read_text("stderr"));
    if (status != 0)
        fail_msg("%s\n%.300s", import_messages, read_text(path));
    take = open_replay("a.take");
    return take;
}

Vec3 entity_forward_at(Take *take, const char *entity, double time) {
    return quat_rotate(pose_at(take, entity, time).rotation, (Vec3){0, 0, 1});
}

Vec3 entity_left_at(Take *take, const char *entity, double time) {
    return quat_rotate(pose_at(take, entity, time).rotation, (Vec3){1, 0, 0});
}

double input_value_at(Take *take, const char *input, double time) {
    int track = rt_take_find(take, KIND_INPUT, input);
    const double *row = track < 0 ? NULL : rt_sample_latest_row(take, track, time);
    CHECK(row);
    return row[INPUT_VALUE];
}

const char *entity_text_property(Take *take, const char *entity, const char *key) {
    int track = rt_take_find(take, KIND_ENTITY, entity);
    CHECK(track >= 0);
    return rt_properties_get_text(&rt_take_definition(take, KIND_ENTITY, track)->properties, key);
}
