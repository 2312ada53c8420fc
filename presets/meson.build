preset_files = custom_target('preset_files', output: 'preset_files.c',
  input: ['cinematic.json', 'draft.json', 'max-blur.json', 'plain.json', 'bullet-time.json',
          'lock-on.json', 'handheld.json', 'platformer.json', 'shoulder.json', 'vertical.json',
          'scope.json', 'highlights.json', 'broadcast.json', 'trailer.json',
          'youtube.json', 'prores.json', 'lossless.json', 'gif.json'],
  command: [embed, '--strip-suffix', '@OUTPUT@', '@INPUT@'])
loggers = []
foreach name : [
  'airdata', 'airsim', 'airsim-car', 'blackbox', 'columbus', 'counter-strike', 'dji', 'edgetx',
  'enu', 'euroc', 'flightradar24', 'flysight', 'garmin', 'godot', 'gpsbabel', 'motec', 'msfs',
  'ned', 'px4', 'ros', 'ros1', 'tum', 'unity', 'unreal', 'xplane']
  loggers += 'loggers' / name + '.json'
endforeach
logger_files = custom_target('logger_files', output: 'logger_files.c',
  input: loggers, command: [embed, '--strip-suffix', '@OUTPUT@', '@INPUT@'])
install_subdir('.', install_dir: data_folder / 'retake/presets', strip_directory: true,
               exclude_files: 'meson.build')
