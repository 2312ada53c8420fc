<kart model-file="a.spm">
<animations straight="1" left="0" right="9"/>
<wheels><front-right position="0.3 0.25 0.4" model="a.spm"/></wheels>
<nitro-emitter><nitro-emitter-a position="0 1 0"/></nitro-emitter>
<speed-weighted-objects><object model="a.spm" position="0 1 0"/></speed-weighted-objects>
</kart>
