glad_header = custom_target('glad', output: 'gl.h',
  command: [find_program('../../../scripts/make-glad'), find_program('glad'), '@OUTPUT@'])
glad_source = configure_file(output: 'gl.c', capture: true,
  command: ['printf', '#define GLAD_GL_IMPLEMENTATION\n#include "gl.h"\n'])
glad = declare_dependency(sources: glad_header,
  include_directories: include_directories('..', is_system: true),
  link_with: static_library('glad', glad_header, glad_source, override_options: ['warning_level=0'],
                            c_args: '-w'))
