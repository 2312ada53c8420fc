# What GLib and ISO C cannot do alike on every system is in the files *_posix.c and *_windows.c.
core_sources += files(
  'clock.c', 'environment.c', 'file.c', 'game_search.c', 'gl_device.c', 'path.c',
  'shared_file.c', 'thread.c', 'wildcards.c',
)
foreach name : ['data_folders', 'display', 'file', 'interrupt', 'lock', 'path', 'process',
                'program', 'resources', 'shared_file', 'shared_memory', 'shell']
  core_sources += files(name + (on_windows ? '_windows.c' : '_posix.c'))
endforeach
system_deps = []
if on_windows
  core_sources += files('common_windows.c', 'stream_windows.c')
  # A static meshoptimizer needs the second.
  system_deps += [cc.find_library('bcrypt'), cc.find_library('stdc++')]
endif

rendering_sources += files('fonts.c', 'gl_context.c')
if host_machine.system() in ['windows', 'darwin']
  rendering_sources += files('gl_platform_sdl.c')
  gl_platform_deps = [dependency('sdl2', include_type: 'system')]
else
  rendering_sources += files('gl_platform_egl.c')
  gl_platform_deps = [dependency('dl'), dependency('egl').partial_dependency(compile_args: true)]
endif
