// SDL converts the samples to whatever the device takes.
#include "editor/audio_device.h"

#include <SDL.h>

static SDL_AudioDeviceID device_of(const void *user) {
    return *(const SDL_AudioDeviceID *)user;
}

static bool open_device(void *user, Report *report) {
    const SDL_AudioSpec format = {.freq = AUDIO_SAMPLE_RATE,
                                  .format = AUDIO_F32SYS,
                                  .channels = AUDIO_CHANNEL_COUNT,
                                  .samples = AUDIO_DEVICE_BUFFER_SAMPLES};
    SDL_AudioDeviceID *device = user;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        *device = SDL_OpenAudioDevice(NULL, /*iscapture=*/0, &format, NULL, 0);
    if (!*device)
        return rt_fail(report, "%s", SDL_GetError());
    SDL_PauseAudioDevice(*device, 0);
    return true;
}

static void enqueue(void *user, const AudioSample *samples, size_t count) {
    SDL_QueueAudio(device_of(user), samples, (Uint32)(count * sizeof *samples));
}

static size_t queued_count(void *user) {
    return SDL_GetQueuedAudioSize(device_of(user)) / sizeof(AudioSample);
}

static void clear(void *user) {
    SDL_ClearQueuedAudio(device_of(user));
}

AudioOutput audio_device_output(SDL_AudioDeviceID *device) {
    return (AudioOutput){.user = device,
                         .open = open_device,
                         .enqueue = enqueue,
                         .queued_count = queued_count,
                         .clear = clear};
}
