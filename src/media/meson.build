picture_sources += files(
  'base64.c', 'codec.c', 'converter.c', 'digest.c', 'encoder.c', 'format.c', 'join.c', 'libav.c',
  'muxer.c', 'part.c', 'part_file.c', 'pattern.c', 'sound.c', 'soundtrack.c',
)
