#include "setting.h"

#include <string.h>

bool set_up(ReplayCache *reels, Shot *shot, const char *replay, char **settings) {
    PUSH(reels->default_paths, rt_copy_text(replay));
    bool valid = replay_cache_open(reels, NULL) != NULL;
    for (; valid && *settings; settings++) {
        char *value = strchr(*settings, '=');
        if (value)
            *value++ = '\0';
        valid = shot_set(shot, *settings, value ? value : "", reels->report);
    }
    return valid;
}
