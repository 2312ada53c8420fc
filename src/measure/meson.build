core_sources += files(
  'channels.c', 'input_controls.c', 'jitter.c', 'jumps.c', 'lock_on_stats.c', 'look_input.c', 'motion.c', 'verification.c',
 'readout.c', 'look_response.c', 'settling.c', 'spectrum.c', 'tick_iterator.c', 'trace_builder.c',
  'visibility.c',
)
