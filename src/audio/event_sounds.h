// The sounds that a shot attaches to events. They play on the world's clock, as a tape would: lower
// and longer in slow motion, silent in a freeze, and backwards in reverse.
#pragma once

#include "audio/block.h"
#include "shot/timeline.h"

typedef struct EventSounds EventSounds;

// Decodes the files of `list`, which is the setting `sound.events` and may be empty. The timeline
// must outlive the result.
EventSounds *event_sounds_load(const Timeline *timeline, SettingList list, Report *report);
void event_sounds_destroy(EventSounds *sounds);
// Adds the sounds to one block of the film's sound. Blocks may be asked for in any order.
void event_sounds_add_block(const EventSounds *sounds, int64_t first_sample,
                            AudioSample samples[AUDIO_BLOCK_SAMPLES]);
