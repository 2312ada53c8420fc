core_sources += files(
  'armature.c', 'curves.c', 'effects.c', 'events.c', 'folders.c', 'items.c', 'kart.c',
  'kart_model.c', 'look.c', 'materials.c', 'model_builder.c', 'particles.c', 'race.c', 'sky.c',
  'sounds.c', 'spm.c', 'stk.c', 'textures.c', 'track.c', 'xml.c',
)
