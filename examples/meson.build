minimal = executable('minimal', 'minimal.c', dependencies: libretake)

common = static_library('common', 'common/debris.c', 'common/landscape.c', 'common/characters.c',
                        'common/low_poly.c', 'common/low_poly_glb.c', dependencies: libretake)
examples = [minimal]
foreach name, more : {'arena': ['arena/bot.c'], 'rally': [], 'coop': []}
  examples += executable(name + '-game', name / 'game.c', name / 'art.c', more, link_with: common,
                         dependencies: libretake)
endforeach
