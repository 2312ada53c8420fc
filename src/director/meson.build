core_sources += files(
  'candidates.c', 'climax.c', 'cuts.c', 'descriptions.c', 'director.c', 'evaluation.c', 'excerpts.c',
  'highlights.c', 'input_settings.c', 'motion_highlights.c', 'schedule.c', 'sequence.c',
  'subject_motion.c',
)
