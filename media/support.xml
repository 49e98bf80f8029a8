<?xml version="1.0" encoding="UTF-8"?>
<ares version="1">
  <tactic id="base-and-left" name="Base of fire, assault on the left">
    <route share="1" role="support">
      <point x="0" y="0.6"/>
    </route>
    <route share="2">
      <point x="-0.7" y="0.45"/>
      <point x="-0.7" y="0.95"/>
      <point x="-0.3" y="1.15"/>
    </route>
  </tactic>
  <tactic id="base-and-right" name="Base of fire, assault on the right">
    <route share="1" role="support">
      <point x="0" y="0.6"/>
    </route>
    <route share="2">
      <point x="0.7" y="0.45"/>
      <point x="0.7" y="0.95"/>
      <point x="0.3" y="1.15"/>
    </route>
  </tactic>
</ares>
