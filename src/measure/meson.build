core_sources += files(
  'channels.c', 'controls.c', 'jitter.c', 'jumps.c', 'locks.c', 'looks.c', 'motion.c', 'proof.c',
 'readings.c', 'response.c', 'settling.c', 'spectrum.c', 'ticker.c', 'tracer.c',
  'visibility.c',
)
