core_sources += files(
  'armature.c', 'model_builder.c', 'curves.c', 'driving.c', 'effects.c', 'folders.c', 'items.c', 'kart.c',
  'race.c', 'sky.c', 'spm.c', 'stk.c', 'track.c', 'xml.c',
)
