<materials><material name="a.png" shader="decal" mask="a.png" clampU="Y" backface-culling="N"/></materials>
