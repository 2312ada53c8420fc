// The system's default audio device, through SDL.
#pragma once

#include <SDL_audio.h>

#include "editor/audio_player.h"

// `device` must start as 0, and outlive the output. SDL_Quit closes it.
AudioOutput audio_device_output(SDL_AudioDeviceID *device);
