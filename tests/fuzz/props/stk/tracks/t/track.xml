<track is-during-day="N" shadows="N"/>
