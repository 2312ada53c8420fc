rendering_sources += files(
  'audio_decoder.c', 'audio_encoder.c', 'digest.c', 'encoder.c', 'film_part.c', 'frame_pattern.c',
  'join.c', 'libav.c', 'muxer.c', 'output_format.c', 'part_file.c', 'pixel_converter.c',
  'spherical.c', 'video_codec.c',
)
