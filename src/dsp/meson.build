core_sources += files(
  'beat_tracker.c', 'onsets.c', 'resampler.c', 'sound_buffer.c', 'synthesizer.c',
)
