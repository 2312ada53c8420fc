core_sources += files('audio_decoder.c', 'libav.c', 'music_file.c')
