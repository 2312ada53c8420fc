shader_files = custom_target('shader_files', output: 'shader_files.c', capture: true,
  input: ['add.frag', 'common.glsl', 'develop.frag', 'screen.vert', 'shadow.frag', 'shadow.vert',
          'sky.frag', 'smear.frag', 'smear.vert', 'surface.frag', 'surface.vert', 'tiles.frag'],
  command: [embed, 'shader_files', '.none', '@INPUT@'])
