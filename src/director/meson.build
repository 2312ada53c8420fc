core_sources += files(
  'candidates.c', 'evaluation.c', 'subject_motion.c', 'cuts.c', 'director.c', 'motion_highlights.c', 'highlights.c',
  'excerpts.c', 'descriptions.c', 'schedule.c', 'sequence.c', 'input_settings.c',
)
