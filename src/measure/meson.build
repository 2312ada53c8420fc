core_sources += files(
  'channels.c', 'input_controls.c', 'jitter.c', 'jumps.c', 'lock_on_stats.c', 'look_input.c',
  'look_response.c', 'motion.c', 'readout.c', 'settling.c', 'spectrum.c', 'tick_iterator.c',
  'trace.c', 'trace_builder.c', 'verification.c', 'visibility.c',
)
