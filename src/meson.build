include_folders = include_directories('.', '../include')
maths = cc.find_library('m', required: false)

# What games link.
library_sources = files(
  'base/array.c', 'base/bytes.c', 'base/choices.c', 'base/setting.c',
  'base/names.c', 'base/report.c',
  'feel/follow.c', 'feel/input.c', 'feel/noise.c', 'feel/portable_math.c', 'feel/rig.c', 'feel/shake.c',
  'take/axes.c', 'take/block.c', 'take/catalog.c', 'take/chunker.c', 'take/column.c',
  'take/track_layout.c', 'take/declaration_tables.c', 'take/declarations.c', 'take/properties.c', 'take/framing.c',
  'take/size_limits.c', 'take/rig_rows.c', 'take/rows.c', 'take/path_scrub.c', 'take/asset_scrub.c',
  'take/sound_format.c', 'take/writer.c',
  'record/appearance.c', 'record/asset.c', 'record/cameras.c', 'record/definitions.c', 'record/backup.c',
  'record/entities.c', 'record/entity_samples.c', 'record/events.c', 'record/inputs.c', 'record/queue.c',
  'record/recorder.c', 'record/rig.c', 'record/ring_buffer.c', 'record/samples.c', 'record/sink.c',
  'record/sounds.c', 'record/values.c',
)
library_deps = [maths, dependency('libzstd'), on_windows ? [] : dependency('threads')]
library_options = {
  'sources': [library_sources, on_windows ? 'record/platform_windows.c' : 'record/platform_posix.c'],
  'include_directories': include_folders, 'dependencies': library_deps,
  'gnu_symbol_visibility': 'hidden', 'install': true,
}
static_retake = static_library('retake', pic: true, kwargs: library_options)
shared_retake = shared_library('retake', version: '1.0.0', c_args: '-DRETAKE_BUILDING_SHARED',
                               kwargs: library_options)
# For a game that has Retake as a Meson subproject, and for the examples.
libretake = declare_dependency(include_directories: '../include', link_with: static_retake,
                               dependencies: library_deps)
meson.override_dependency('retake', libretake)

if not get_option('tool')
  subdir_done()
endif

# Each folder adds its files to these two libraries. The core needs no OpenGL.
core_sources = []
rendering_sources = []
foreach folder : ['base', 'os', 'io', 'take', 'av', 'dsp', 'model', 'import', 'scene', 'shot',
                  'camera', 'measure', 'director', 'render', 'overlay', 'film', 'self_test',
                  'worker', 'media', 'audio', 'export', 'review']
  subdir(folder)
endforeach

core_deps = [libretake, system_deps, dependency('jansson', version: '>=2.14'),
              dependency('glib-2.0', include_type: 'system'),
              dependency('cglm').partial_dependency(compile_args: true),
              dependency('libpng'), dependency('libturbojpeg'), dependency('expat'),
              dependency('libzip'), dependency('zlib'), dependency('draco'),
              dependency('libavcodec'), dependency('libavutil'), dependency('libswscale'),
              dependency('libavformat'), dependency('libswresample'),
              cc.find_library('csv'), cc.find_library('meshoptimizer')]
core = declare_dependency(include_directories: include_folders, dependencies: core_deps,
  link_with: static_library('core', core_sources, preset_files, dependencies: core_deps,
                            include_directories: include_folders))

rendering_deps = [core, glad, gl_platform_deps, dependency('threads'), dependency('fontconfig'),
                 dependency('pangocairo', include_type: 'system'),
                 dependency('libavfilter')]
rendering = declare_dependency(sources: shader_bindings[0], dependencies: rendering_deps,
  link_with: static_library('rendering', rendering_sources, shader_bindings, page_files,
                            dependencies: rendering_deps))

subdir('editor')
subdir('cli')
