project('retake', 'c', version: '0.1.0', license: 'MIT', meson_version: '>=1.0',
        default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_POSIX_C_SOURCE=200809L', '-D_FILE_OFFSET_BITS=64', '-DCGLM_ALL_UNALIGNED',
  '-DRETAKE_VERSION="@0@"'.format(meson.project_version()),
  # A fused multiply-add rounds differently, and the shake must be the same to the bit everywhere.
  '-ffp-contract=off',
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wvla',
  '-Wimplicit-fallthrough', '-Wfloat-conversion',
  # Zero is the default of every struct.
  '-Wno-missing-field-initializers', '-Wno-missing-braces',
  language: 'c')

embed = find_program('scripts/embed')

subdir('presets')
subdir('shaders')
subdir('src')
retake = executable('retake', cli_sources, dependencies: [picture, dependency('popt')])

subdir('examples')
subdir('bench')
subdir('tests')
