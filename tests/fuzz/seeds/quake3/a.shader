scripts/a.shader
// seed
textures/wall
{
cull none
deformVertexes wave 100 sin 0 3 0 1
deformVertexes bulge 1 2 3
{
map $lightmap
rgbGen identity
}
{
animMap 2 textures/wall.tga textures/wall.tga
tcMod scroll 1 0
tcMod turb 0 0.1 0 1
tcMod transform 1 0 0 1 0 0
blendFunc GL_DST_COLOR GL_ZERO
alphaFunc GE128
depthWrite
}
{
clampMap textures/wall
tcGen vector ( 1 0 0 ) ( 0 1 0 )
blendFunc add
rgbGen wave square 0 1 0 1
alphaGen portal 256
}
}
textures/fog
{
fogParms ( 1 0 0 ) 300
}
models/players/sarge/head
{
deformVertexes autosprite2
polygonOffset
{
map textures/wall
tcGen environment
rgbGen lightingDiffuse
}
}
railCore
{
skyParms textures/wall 512 -
{
map textures/wall
}
}
rocketExplosion
{
deformVertexes autosprite
{
map textures/wall
blendFunc blend
}
}
