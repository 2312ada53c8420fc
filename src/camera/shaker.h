// A clip's shake: trauma on the world's clock, and a hand-held sway on the film's.
#pragma once

#include "camera/crew.h"
#include "shot/hits.h"

typedef struct {
    Take *take;
    Shake shake;
    Wobble handheld;
    int track;       // of the recorded trauma, where that is read as it is stored; or -1
    bool is_applied; // that trauma has shaken the recorded camera already
    Hits hits;       // otherwise, and of what the shot adds
    bool is_players; // view, which shakes as in the game whatever its lens
} Shaker;

// Its memory is the crew's.
bool shaker_set_up(Shaker *shaker, Crew *crew);
double shaker_trauma(const Shaker *shaker, double world_time);
View shaker_apply(const Shaker *shaker, double world_time, double film_time, View view);
