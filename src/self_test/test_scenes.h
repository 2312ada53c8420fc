// The replays and shots that the self-test draws. Their files are made in a temporary folder, so
// that they are read as a user's would be.
#pragma once

#include "shot/shot.h"

// Of each known frame's shot: the frame that has the known pixels.
enum { KNOWN_FRAME_NUMBER = 15 };

typedef struct {
    char *folder;
    // The known frames are all in one replay, a second each, so that they share compiled shaders.
    char *known_frames_replay;
    char *speed_replay;
} TestScenes;

bool test_scenes_init(TestScenes *scenes, Report *report);
// Removes the folder too.
void test_scenes_free(TestScenes *scenes);

// `index` is in known_frames. Both return NULL on failure.
Shot *test_scenes_create_known_shot(const TestScenes *scenes, int index, Report *report);
// `size` is as in "640x360". All else has its default.
Shot *test_scenes_create_speed_shot(const char *size, Report *report);
