executable('psnr', 'psnr.c', dependencies: core)
