// The example games' sounds, which are synthesised. A real game would name its own sound files.
#pragma once

#include <retake/retake.h>

// Declares the sounds with these names, as "hit.wav". The list ends with NULL.
void declare_sounds(RetakeRecorder *recorder, const char *const *names);
// Plays a sound once on an entity.
void play_sound(RetakeRecorder *recorder, const char *name, RetakeId entity, double gain,
                double pitch);
// Starts the wind, which is heard everywhere.
void start_wind(RetakeRecorder *recorder);
