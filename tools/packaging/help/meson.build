# The manual page and the shells' completion. They come from running the program.
places = {
  'retake.1': get_option('mandir') / 'man1',
  'retake.bash': data_folder / 'bash-completion/completions',
  '_retake': data_folder / 'zsh/site-functions',
  'retake.fish': data_folder / 'fish/vendor_completions.d',
}
templates = []
folders = []
outputs = []
foreach name, folder : places
  templates += name + '.in'
  outputs += name
  folders += folder
endforeach
custom_target('help', input: templates, output: outputs, install: true, install_dir: folders,
  depend_files: files('interface.py', 'man.py', 'shells.py'),
  command: [python, '-B', files('generate.py'), retake,
            get_option('prefix') / data_folder, '@OUTDIR@', '@INPUT@'])
