#include "base/file.h"
#include "import/acmi/acmi.h"

bool flight_unpack(const char *path, Bytes *text, Report *report) {
    return rt_read_file(path, text, report);
}
