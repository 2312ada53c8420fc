<scene>
<track model="a.spm"><static-object lod_instance="true" lod_group="g" x="1" y="2" z="3"/><animated-texture name="a.png" dx="1" dt="0.5" animByStep="true"/></track>
<lod><group name="g"><m lod_distance="5" model="a.spm"/></group></lod>
<library name="tree" xyz="10 0 0" hpr="90 90 0" scale="1 2 1" if="isNotReverse"/>
<object model="a.spm"><curve channel="RotY" interpolation="bezier" extend="cyclic"><p c="1 0" h2="2 1"/><p c="11 4" h1="9 3"/></curve></object>
<object type="billboard" texture="a.png" width="2" height="1"/>
<light xyz="5 6 7" distance="9" energy="0.5" color="255 0 0"/>
<banana x="2" y="0.3" z="5"/><item x="2" y="0.3" z="9"/>
<sun xyz="3 4 0" ambient="55 55 55" fog="true" fog-end="90"/>
<sky-box texture="a.png a.png a.png a.png a.png a.png"/><sky-color rgb="1 2 3"/>
</scene>
