picture_sources += files(
  'video_codec.c', 'pixel_converter.c', 'digest.c', 'encoder.c', 'output_format.c', 'join.c', 'libav.c',
  'muxer.c', 'film_part.c', 'part_file.c', 'frame_pattern.c', 'audio_decoder.c', 'audio_encoder.c',
)
