shader_files = custom_target('shader_files', output: 'shader_files.c',
  input: ['add.frag', 'bloom.frag', 'common.glsl', 'compare.frag', 'develop.frag',
          'farthest.frag', 'keep.frag', 'light.frag',
          'lighting.glsl', 'occlusion.frag', 'screen.vert', 'shadow.frag', 'sky.frag', 'smear.frag',
          'smear.vert', 'square.vert', 'stage.frag', 'surface.frag', 'surface.vert', 'tiles.frag',
          'wipe.frag', 'wisp.frag', 'wisp.vert'],
  command: [embed, '@OUTPUT@', '@INPUT@'])
