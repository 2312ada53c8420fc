// How a voice sounds from a clip's camera: its gain by distance, its direction, its Doppler shift,
// and how much walls muffle it. Every result depends only on the arguments.
#pragma once

#include "audio/voices.h"
#include "camera/prepared_shot.h"
#include "dsp/resampler.h"

typedef struct Spatializer Spatializer;

// The shot must outlive it.
Spatializer *spatializer_create(const PreparedShot *shot);
void spatializer_destroy(Spatializer *spatializer);

// The camera of a clip, where a block starts.
typedef struct {
    const Clip *clip;
    int64_t block;
    double world_time;
    Vec3 position, right;
} Listener;

// The block may lie outside the clip. Without `is_placed`, only the clip and the times are set,
// which is enough for voices that are not spatial.
Listener spatializer_listener(const Spatializer *spatializer, const Clip *clip, int64_t block,
                              bool is_placed);

typedef struct {
    PlaybackPoint playback;
    double occlusion; // from 0 to 1
} SpatializedVoice;

SpatializedVoice spatializer_evaluate(Spatializer *spatializer, const Listener *listener,
                                      const Voice *voice);
// Whether the voice teleports, or the camera cuts, between two listeners of one clip.
bool spatializer_has_jumped(const Spatializer *spatializer, const Listener *before,
                            const Listener *after, const Voice *voice);
