<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-retake-take">
    <comment>Retake recording</comment>
    <icon name="retake"/>
    <glob pattern="*.take"/>
    <magic priority="60">
      <match type="string" offset="0" value="\x89TAKE\r\n\x1a"/>
    </magic>
  </mime-type>
  <!-- It has no glob, since most .jsonl files are something else. -->
  <mime-type type="application/x-retake-log">
    <comment>Retake log</comment>
    <sub-class-of type="text/plain"/>
    <icon name="retake"/>
    <magic priority="60">
      <match type="string" offset="1:4" value="&quot;retake_log&quot;"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-quake3-demo">
    <comment>Quake III demo</comment>
    <icon name="retake"/>
    <glob pattern="*.dm_6[678]"/>
    <glob pattern="*.dm_7[01]"/>
  </mime-type>
</mime-info>
