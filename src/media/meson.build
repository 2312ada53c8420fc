rendering_sources += files(
  'audio_encoder.c', 'digest.c', 'encoder.c', 'film_part.c', 'frame_pattern.c', 'join.c', 'muxer.c',
  'output_format.c', 'part_file.c', 'pixel_converter.c', 'spherical.c', 'video_codec.c',
  'wav_writer.c',
)
