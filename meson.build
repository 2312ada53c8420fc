project('retake', 'c', version: '0.1.0', license: 'MIT', meson_version: '>=1.0',
        default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_FILE_OFFSET_BITS=64', '-DCGLM_ALL_UNALIGNED',
  '-DRETAKE_VERSION="@0@"'.format(meson.project_version()),
  # A fused multiply-add rounds differently, and the shake must be the same to the bit everywhere.
  '-ffp-contract=off',
  '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wformat=2', '-Wvla',
  '-Wimplicit-fallthrough', '-Wfloat-conversion',
  # Zero is the default of every struct.
  '-Wno-missing-field-initializers', '-Wno-missing-braces',
  language: 'c')

on_windows = host_machine.system() == 'windows'
if on_windows
  # MinGW's isnan and its kin trip the warning.
  add_project_arguments('-D__USE_MINGW_ANSI_STDIO=1', '-Wno-float-conversion', language: 'c')
endif

if get_option('tool')
  add_languages('cpp', native: false) # for Draco and Dear ImGui
  data_folder = get_option('datadir')
  python = find_program('python3', 'python', native: true)
  embed = [python, files('tools/embed.py')]
  make_glad = [python, files('tools/make_glad.py')]
  subdir('presets')
  subdir('shaders')
endif
subdir('src')

install_subdir('include/retake', install_dir: get_option('includedir'))
import('pkgconfig').generate(shared_retake, subdirs: '.', libraries_private: library_deps,
  description: 'Records gameplay for Retake, and computes cameras as Retake does')

if get_option('tool')
  subdir('tools/packaging/windows')
  retake = executable('retake', cli_sources, install: true,
                      dependencies: [rendering, editor, dependency('popt'), windows_program])
  if on_windows
    executable('retake-editor', 'src/os/launcher_windows.c', dependencies: [core, windows_program],
               win_subsystem: 'windows', install: true)
  endif
  subdir('tools/packaging')
  subdir('examples')
  subdir('tests')
endif
