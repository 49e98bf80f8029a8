<?xml version="1.0" encoding="UTF-8"?>
<!-- Every element and attribute that has to do with arms. No number here is a built-in one. -->
<ares version="1">
  <tactic id="pin">
    <route role="support">
      <point x="0" y="0.5"/>
    </route>
    <route share="2">
      <point x="0.5" y="1"/>
    </route>
  </tactic>
  <doctrine id="wary" retreat-below="0.4"/>
  <weapon id="bow" name="Longbow" range="31" accuracy="0.35" ammo="20"/>
  <weapon id="bomb" range="7" least-range="2" damage="90" interval="33" blast="2" flight="6"/>
  <kind id="archer" name="Archer" weapons="bow bomb" sight="33" doctrine="wary"/>
  <kind id="marksman" weapons="bow bomb" accuracy="0.95" facing="180"/>
  <kind id="runner" speed="0.5"/>
  <kind id="porter" weapons=""/>
  <scenario id="field" width="30" height="20">
    <rules damage="55" fire-interval="9"/>
    <obstacle kind="house" x="20" y="2" garrison="true"/>
    <obstacle kind="trench" x="20" y="10"/>
    <obstacle kind="pillbox" x="24" y="10"/>
    <army side="red" sight="12" morale="0.9" range="11" facing="90">
      <mines x="10" y="10"/>
      <intel x="20" y="10"/>
      <captain id="anna" x="1" y="1">
        <order kind="move" x="5" y="5"/>
        <order kind="bombard" x="20" y="10"/>
        <order kind="hold" facing="45" fire-within="6"/>
        <grunt id="archer" x="2" y="1" kind="archer"/>
        <grunt id="own" x="3" y="1" kind="archer" sight="5" range="8"/>
        <grunt id="marksman" x="4" y="1" kind="marksman"/>
        <grunt id="runner" x="5" y="1" kind="runner"/>
        <grunt id="porter" x="6" y="1" kind="porter"/>
      </captain>
      <mines x="12" y="12" radius="2" density="0.9" weapon="bomb"/>
    </army>
    <army side="blue" kind="archer" dug-in="0.5">
      <captain id="zeno" x="21" y="3">
        <order kind="hold"/>
        <grunt id="gunner" x="20" y="10" kind="gunner"/>
        <grunt id="inside" x="24" y="10"/>
      </captain>
    </army>
  </scenario>
</ares>
