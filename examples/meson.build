minimal = executable('minimal', 'minimal.c', dependencies: libretake)

common = static_library('common', 'common/characters.c', 'common/debris.c', 'common/landscape.c',
                        'common/low_poly.c', 'common/low_poly_glb.c', 'common/sounds.c',
                        '../src/dsp/synthesizer.c', include_directories: '../src', dependencies: libretake)
games = {
  'arena': files('arena/art.c', 'arena/bot.c', 'arena/game.c', 'arena/rules.c'),
  'rally': files('rally/art.c', 'rally/game.c'),
  'coop': files('coop/art.c', 'coop/game.c'),
}
examples = [minimal]
foreach name, sources : games
  examples += executable(name + '-game', sources, link_with: common, dependencies: libretake)
endforeach
