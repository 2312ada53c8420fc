# What a Windows program is linked with: its icon, version and manifest, and a stack of Linux's size.
windows_program = declare_dependency()
if not on_windows
  subdir_done()
endif

icon_pictures = []
foreach size : ['16', '24', '32', '48', '256']
  icon_pictures += custom_target(input: '../desktop/retake.svg', output: 'icon-@0@.png'.format(size),
    command: [find_program('rsvg-convert'), '-w', size, '-h', size, '-o', '@OUTPUT@', '@INPUT@'])
endforeach
icon = custom_target(input: icon_pictures, output: 'retake.ico',
                     command: [find_program('icotool'), '--create', '-o', '@OUTPUT@', '@INPUT@'])
resource_script = configure_file(input: 'retake.rc.in', output: 'retake.rc', configuration: {
  'VERSION': meson.project_version(),
  'VERSION_NUMBERS': meson.project_version().replace('.', ','),
})
windows_program = declare_dependency(link_args: '-Wl,--stack,8388608',
  sources: import('windows').compile_resources(resource_script, depends: icon,
    depend_files: 'retake.manifest', include_directories: include_directories('.')))
