rendering_sources += files('known_frames.c', 'self_test.c', 'test_scenes.c')
