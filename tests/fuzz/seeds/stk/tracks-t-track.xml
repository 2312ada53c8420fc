tracks/t/track.xml
<track is-during-day="N" shadows="N"/>
