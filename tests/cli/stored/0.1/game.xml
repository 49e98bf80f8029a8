<?xml version="1.0" encoding="UTF-8"?>
<ares version="1">
  <formation id="pair" name="Pair">
    <slot x="0" y="0"/>
    <slot x="2" y="0"/>
  </formation>
  <tactic id="hook" name="Hook">
    <route>
      <point x="0.5" y="0.5"/>
      <point x="0.2" y="1"/>
    </route>
  </tactic>
  <doctrine id="bold" retreat-below="0.05"/>
  <scenario id="lane" name="The lane" width="44" height="5" turn-limit="900">
    <description>Every rank of red comes up a lane that two of blue hold.</description>
    <rules flank-bonus="1.5"/>
    <terrain>
      <row>......****..........::::....................</row>
      <row>.......**............::.....................</row>
      <row>==============+=============================</row>
      <row>.............~~~...............#............</row>
      <row>............~~~~~..............##...........</row>
    </terrain>
    <obstacle kind="sandbags" x="37" y="1"/>
    <objective x="38" y="2" radius="2"/>
    <army side="red" facing="90" lag-per-tile="0.1" doctrine="bold" move-formation="pair">
      <intel x="38" y="2" strength="2"/>
      <general id="rg" x="0" y="2">
        <colonel id="rk" x="3" y="2">
          <captain id="rc" name="Ruby" x="8" y="2" aggressiveness="0.8">
            <grunt id="r1" x="9" y="2"/>
            <grunt id="r2" x="10" y="2" armor="0.2"/>
          </captain>
        </colonel>
      </general>
    </army>
    <army side="blue" facing="270" goal="hold-ground" knowledge="shared">
      <captain id="bc" x="39" y="2">
        <order kind="defend" x="38" y="2"/>
        <grunt id="b1" x="38" y="1"/>
      </captain>
    </army>
  </scenario>
</ares>
