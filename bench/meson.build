executable('psnr', 'psnr.c', dependencies: core)
executable('recording', 'recording.c', dependencies: core)
