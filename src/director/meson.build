core_sources += files(
  'angles.c', 'audition.c', 'course.c', 'cuts.c', 'director.c', 'feats.c', 'highlights.c',
  'passages.c', 'reasons.c', 'schedule.c', 'sequence.c', 'wishes.c',
)
