executable('psnr', 'psnr.c', dependencies: core)
executable('recording', 'recording.c', dependencies: core)
executable('solving', 'solving.c', dependencies: core)
