<?xml version="1.0" encoding="UTF-8"?>
<ares version="1">
  <scenario id="field" name="Field" width="40" height="30">
    <army side="red">
      <captain id="anna" x="8" y="8" facing="90">
        <order kind="attack" x="28" y="10"/>
        <grunt id="ben" x="7" y="9" facing="90"/>
        <grunt id="cy" x="7" y="7" facing="90"/>
      </captain>
    </army>
    <army side="blue">
      <captain id="dora" x="28" y="10" facing="270">
        <grunt id="ed" x="28" y="11" facing="270"/>
      </captain>
    </army>
  </scenario>
</ares>
