core_sources += files(
  'armature.c', 'curves.c', 'effects.c', 'events.c', 'folders.c', 'items.c', 'kart.c',
  'kart_model.c', 'model_builder.c', 'race.c', 'sky.c', 'spm.c', 'stk.c', 'track.c', 'xml.c',
)
