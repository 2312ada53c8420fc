// Reading a file that holds one JSON object.
#include "io/json_file.h"

#include "io/read.h"

json_t *json_file_load(const char *path, Report *report) {
    Bytes text = {0};
    if (!io_read_text_file(path, JSON_MAX_MIB, &text, report))
        return NULL;
    json_t *json = rt_json_parse((const char *)text.items, text.count, report);
    if (!json)
        rt_add_context(report, "%s", path);
    rt_bytes_free(&text);
    return json;
}
