core_sources += files(
  'animation_set.c', 'art.c', 'assets.c', 'beams.c', 'bit_reader.c', 'bsp.c', 'character.c',
  'delta.c', 'demo.c', 'demo_read.c', 'directions.c', 'effects.c', 'events.c', 'figure.c',
  'game_files.c', 'gibs.c', 'item_table.c', 'items.c', 'level.c', 'light_grid.c', 'marks.c',
  'materials.c', 'md3.c', 'missiles.c', 'model_builder.c', 'movers.c', 'muzzle_flashes.c',
  'opponents.c', 'player_path.c', 'player_queries.c', 'players.c', 'posture.c', 'quake3.c',
  'roster.c', 'shader_script.c', 'sounds.c', 'tokens.c', 'trace.c', 'tracks.c', 'view.c',
  'weapon_models.c', 'weapons.c',
)
