<?xml version="1.0" encoding="UTF-8"?>
<?xml-stylesheet type="text/xsl" href="game.xsl"?>
<!-- Every element of the game file, once or twice. -->
<ares version="1" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="game.xsd">
  <formation id="file" name="Single file">
    <slot x="1" y="1"/>
    <slot x="1" y="-1"/>
  </formation>
  <tactic id="hook">
    <route share="2">
      <point x="0.5" y="1"/>
    </route>
  </tactic>
  <tactic id="rush">
    <route>
      <point x="0" y="1"/>
    </route>
  </tactic>
  <doctrine id="wary" retreat-below="0.4"/>

  <scenario id="crossing" name="Übergang à l'aube" width="8" height="3" turn-limit="500">
    <description>Over the   bridge &amp; up the bank.</description>
    <rules climb-cost="2"/>
    <terrain>
      <row>*..~~..#</row>
      <row>===++===</row>
      <row>...~~:..</row>
    </terrain>
    <elevation>
      <row>0 0 0 0 0 0.5 1 1</row>
      <row>0 0 0 0 0 0.5 1 1.5</row>
      <row>0 0 0 -1 -1 0.5 1 1</row>
    </elevation>
    <obstacle kind="barrel" x="5" y="0"/>
    <objective x="6" y="1" radius="1"/>
    <army side="red" lag="2" sight="12" facing="90" doctrine="wary">
      <intel x="6" y="2" strength="2"/>
      <general id="anna" x="0" y="0" sight="30">
        <colonel id="bert" x="0" y="1">
          <captain id="carl" x="1" y="1" tactics="hook" move-formation="file">
            <grunt id="dora" x="1" y="0" accuracy="0.7"/>
            <grunt id="emil" x="1" y="2"/>
          </captain>
        </colonel>
      </general>
    </army>
    <army side="blue" goal="hold-ground">
      <captain id="zeno" x="7" y="1">
        <order kind="move" x="6" y="0" at-turn="5" until="contact">
          <point x="7" y="2"/>
        </order>
        <order kind="defend" x="6" y="1"/>
      </captain>
    </army>
  </scenario>
  <scenario id="empty" width="1" height="1"/>
</ares>
