# What is installed beside the program.
root = meson.project_source_root()
manual_folder = data_folder / 'doc/retake'

# The editor looks for the replays here, from where the program is.
install_subdir(root / 'replays', install_dir: data_folder / 'retake')
foreach engine : ['godot', 'godot3', 'godot4', 'three', 'unity']
  install_subdir(root / 'engines' / engine, install_dir: data_folder / 'retake/engines')
endforeach
shipped = ['engines', 'presets', 'replays']
if import('fs').is_dir(root / 'recipes')
  install_subdir(root / 'recipes', install_dir: data_folder / 'retake')
  shipped += 'recipes'
endif

# Laid out as in the source tree, so that the manual's links hold.
install_data(root / 'README.md', root / 'CHANGELOG.md', root / 'LICENSE', install_dir: manual_folder)
foreach folder : ['docs', 'examples', 'include']
  install_subdir(root / folder, install_dir: manual_folder, exclude_files: 'meson.build')
endforeach
foreach folder : shipped
  install_symlink(folder, pointing_to: '../../retake' / folder, install_dir: manual_folder)
endforeach

if not meson.is_cross_build()
  subdir('help')
endif

if has_editor
  install_data('desktop/retake.desktop', install_dir: data_folder / 'applications')
  install_data('desktop/retake.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
  install_data('desktop/retake.xml', install_dir: data_folder / 'mime/packages')
  meson.add_install_script('desktop/refresh', get_option('prefix') / data_folder)
endif
