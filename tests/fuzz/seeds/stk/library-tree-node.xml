library/tree/node.xml
<scene><light xyz="2 0 0"/><library name="bush"/></scene>
