gl_extensions = ['GL_ARB_clip_control', 'GL_ARB_texture_filter_anisotropic',
                 'GL_EXT_texture_filter_anisotropic', 'GL_NVX_gpu_memory_info']
glad_files = custom_target('glad', output: ['gl.h', 'gl.c'],
  command: [make_glad, '--extensions', ','.join(gl_extensions), find_program('glad'), '@OUTPUT@'])
glad = declare_dependency(sources: glad_files[0],
  include_directories: include_directories('..', is_system: true),
  link_with: static_library('glad', glad_files, override_options: ['warning_level=0'], c_args: '-w'))
