#include "bench_support.h"

#include <string.h>

bool bench_open_replay(ReplayCache *replays, Shot *shot, const char *path, char **settings) {
    PUSH(replays->default_paths, rt_copy_text(path));
    if (!replay_cache_open(replays, NULL))
        return false;
    for (; *settings; settings++) {
        const char *value = "";
        char *equals = strchr(*settings, '=');
        if (equals) {
            *equals = '\0';
            value = equals + 1;
        }
        if (!shot_set(shot, *settings, value, replays->report))
            return false;
    }
    return true;
}
