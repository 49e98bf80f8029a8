<?xml version="1.0" encoding="UTF-8"?>
<ares-dump version="1" rules-version="1" scenario="lane" seed="0" turn="170" hash="4bd9102fd35843e008deb7d0f9125de8">
  <summary turn="170" shots="20" unit-turns="1181" first-contact="38" red-alive="5" blue-alive="1"/>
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
  <changed after-turn="40" after-orders="0"/>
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
      <army side="blue" facing="270" goal="hold-ground" knowledge="shared" lag="5">
        <captain id="bc" x="39" y="2">
          <order kind="defend" x="38" y="2"/>
          <grunt id="b1" x="38" y="1"/>
        </captain>
      </army>
    </scenario>
  </ares>
  <given-orders/>
  <unit id="rg" side="red" rank="general" commander="" x="7" y="3" facing="90" health="100">
    <body health="100" can-step="true" can-fire="true">
      <stance tile="7,3" facing="90" moving="false" dug-in="0"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="6,2" step-cost="1.2725888" owed="0" stepped="134" turning-to="90" is-digging="false">
      <record shots="0" hits="0" kills="0" steps="7"/>
    </exertion>
    <mind rank="general">
      <link followed="0" heard="0" ordered="0" seniors="0" reported="0" reported-from="0,2" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <attention acted="168" acts-by="188" wants-to-step="false" is-at-ease="true" busy-at="203"/>
        <task kind="move" route="0,2 6,2 7,3" post="7,3" watch="90" pace="0.25" depart="113" release="0" is-wherever-he-is="false" cause="113:rg:t1">
          <slot right="0" ahead="0"/>
          <progress beat="7" beat-cost="11963" aim="7" station="7,3" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="rg" settled-at="0" is-alert="false" has-news="false" thought="143">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false"/>
        <plan course="attack" name="attack" goal="43,3" since="1" cause="143:rg:t1" ends="1" waited-until="1" waits="0"/>
        <troops>
          <members>
            <member name="rk" leader="rk" tile="31,2" men="4" most-men="4" officers="2" as-of="163" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="attack" tile="38,2" turn="1"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="bc" presence="there" men="2" seen="157" counted="157" grew="92" via="rk" cause="106:rg:t1" is-news="true">
            <stance tile="43,4" facing="270" moving="false" dug-in="0.26999983"/>
          </group>
        </groups>
        <search trail="43,3" trail-from="117"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
      </officer>
    </mind>
  </unit>
  <unit id="rk" side="red" rank="colonel" commander="rg" x="16" y="2" facing="90" health="100">
    <order kind="attack" x="38" y="2" cause="5:rk:t1"/>
    <body health="100" can-step="false" can-fire="true">
      <stance tile="16,2" facing="90" moving="true" dug-in="0"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="15,2" step-cost="0.8" owed="0.3" stepped="169" turning-to="90" is-digging="false">
      <record shots="0" hits="0" kills="0" steps="13"/>
    </exertion>
    <mind rank="colonel" serves="rg">
      <link commander="rg" followed="0" heard="147" ordered="1" seniors="0" reported="168" reported-from="15,2" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <attention acted="169" acts-by="189" wants-to-step="true" is-at-ease="true" busy-at="198"/>
        <task kind="move" route="15,2 22,2 23,1" post="23,1" watch="99" pace="0.25" depart="168" release="0" is-wherever-he-is="false" cause="48:rk:t2">
          <slot right="0" ahead="0"/>
          <progress beat="1" beat-cost="1576" aim="1" station="16,2" is-finished="false" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs tried-from="15,2" blocked-turns="0"/>
      </soldier>
      <officer office="rk" settled-at="0" is-alert="false" has-news="false" thought="168">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <received source="commander" cause="5:rk:t1" is-begun="true" passed="0" is-done="false" has-failed="false">
            <order kind="attack" tile="38,2" not-before="0"/>
          </received>
        </duties>
        <plan course="attack" name="hook" goal="38,2" since="48" cause="48:rk:t2" confirmed="168:rk:t1" ends="156" waited-until="48" waits="0">
          <foe tile="43,4" enemies="1" friends="3" weighed="168"/>
          <parties>
            <party members="rc" route="14,2 24,2 26,4 28,2 36,2 38,4 38,2" points="26,4 38,4" release="12" delay="0"/>
          </parties>
        </plan>
        <troops>
          <members>
            <member name="rc" leader="rc" tile="31,2" men="3" most-men="3" officers="1" as-of="162" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="attack" tile="38,2" turn="5"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="bc" presence="there" men="1" seen="162" counted="162" grew="69" via="rc" cause="102:rk:t1" is-news="false">
            <stance tile="43,4" facing="276" moving="false" dug-in="0.28399986"/>
          </group>
        </groups>
        <search trail="43,4" trail-from="162"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
      </officer>
    </mind>
  </unit>
  <unit id="rc" name="Ruby" side="red" rank="captain" commander="rk" x="33" y="3" facing="96" health="20">
    <order kind="attack" x="38" y="2" cause="9:rc:t1"/>
    <body health="20" can-step="true" can-fire="false">
      <stance tile="33,3" facing="96" moving="false" dug-in="0"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="32,2" step-cost="1.2725888" owed="0" stepped="135" turning-to="96" is-digging="false" fired="169">
      <record shots="5" hits="0" kills="0" steps="25"/>
    </exertion>
    <mind rank="captain" serves="rk">
      <link commander="rk" followed="0" heard="143" ordered="5" seniors="0" reported="162" reported-from="33,3" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="bc" presence="there" seen="167" via="rc" cause="122:rc:s1" in-sight="true" is-news="true">
          <stance tile="43,4" facing="276" moving="false" dug-in="0.3039999"/>
        </contact>
        <contact unit="b1" presence="dead" seen="162" via="rc" cause="87:rc:s1" in-sight="false" is-news="true">
          <stance tile="43,3" facing="270" moving="false" dug-in="0.27599984"/>
        </contact>
      </contacts>
      <soldier target="bc" retreats="0" fire-from="90" wary-until="180">
        <attention acted="169" acts-by="174" wants-to-step="false" is-at-ease="false" busy-at="177"/>
        <task kind="attack" route="21,4 23,2 32,2 33,4 43,4 43,3" post="43,3" watch="76" pace="0.225" depart="91" release="13" is-wherever-he-is="false" cause="87:rc:t1">
          <slot right="0" ahead="0"/>
          <progress beat="19" beat-cost="35774" aim="16" station="36,4" is-finished="false" called="0"/>
        </task>
        <nerve stress="0.312" temper="steady"/>
        <legs blocked-turns="0"/>
        <frights shot="159:b1:f0"/>
      </soldier>
      <officer office="rc" settled-at="0" is-alert="false" has-news="false" thought="167">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <received source="commander" cause="9:rc:t1" is-begun="true" passed="0" is-done="false" has-failed="false">
            <order kind="attack" tile="38,2" facing="90" not-before="0"/>
          </received>
        </duties>
        <plan course="attack" name="hook" goal="43,3" since="87" cause="87:rc:t1" confirmed="167:rc:t1" ends="193" waited-until="87" waits="0">
          <foe tile="43,4" enemies="1" friends="3" weighed="167"/>
          <parties>
            <party members="rc r1 r2" route="21,4 23,2 32,2 33,4 43,4 43,3" points="33,4 43,4" release="13" delay="0"/>
          </parties>
        </plan>
        <troops>
          <members>
            <member name="r1" leader="r1" tile="32,1" men="1" most-men="1" officers="0" as-of="162" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="attack" tile="42,2" turn="87"/>
            </member>
            <member name="r2" leader="r2" tile="32,2" men="1" most-men="1" officers="0" as-of="166" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="attack" tile="42,4" turn="87"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="bc" presence="there" men="1" seen="167" counted="167" grew="64" via="rc" cause="87:rc:s1" is-news="true">
            <stance tile="43,4" facing="276" moving="false" dug-in="0.3039999"/>
          </group>
        </groups>
        <search trail="43,4" trail-from="167"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
      </officer>
    </mind>
  </unit>
  <unit id="r1" side="red" rank="grunt" commander="rc" x="33" y="1" facing="107" health="100">
    <order kind="attack" x="42" y="2" cause="91:r1:t1"/>
    <body health="100" can-step="true" can-fire="false">
      <stance tile="33,1" facing="107" moving="false" dug-in="0"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="32,1" step-cost="1" owed="0" stepped="162" turning-to="107" is-digging="false" fired="161">
      <record shots="4" hits="2" kills="1" steps="29"/>
    </exertion>
    <mind rank="grunt" serves="rc">
      <link commander="rc" followed="0" heard="161" ordered="87" seniors="0" reported="170" reported-from="33,1" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="bc" presence="there" seen="170" via="r1" cause="125:r1:s1" in-sight="true" is-news="false">
          <stance tile="43,4" facing="276" moving="false" dug-in="0.31599993"/>
        </contact>
        <contact unit="b1" presence="dead" seen="162" via="r1" cause="110:r1:s1" in-sight="false" is-news="false">
          <stance tile="43,3" facing="270" moving="false" dug-in="0.28799987"/>
        </contact>
      </contacts>
      <soldier target="bc" retreats="0" fire-from="0" wary-until="0">
        <attention acted="170" acts-by="175" wants-to-step="false" is-at-ease="false" busy-at="230"/>
        <task kind="attack" route="21,4 23,2 32,2 33,4 43,4 43,3" post="42,2" watch="76" pace="0.225" depart="91" release="13" is-wherever-he-is="false" cause="91:r1:t1">
          <slot right="0" ahead="-1"/>
          <progress beat="19" beat-cost="35774" aim="13" station="33,4" is-finished="false" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r2" side="red" rank="grunt" commander="rc" x="32" y="2" facing="100" health="100">
    <order kind="attack" x="42" y="4" cause="91:r2:t1"/>
    <body health="100" can-step="true" can-fire="false">
      <stance tile="32,2" facing="100" moving="false" dug-in="0"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="31,2" step-cost="0.8" owed="0" stepped="145" turning-to="100" is-digging="false" fired="160">
      <record shots="3" hits="1" kills="0" steps="31"/>
    </exertion>
    <mind rank="grunt" serves="rc">
      <link commander="rc" followed="0" heard="161" ordered="87" seniors="1" reported="161" reported-from="32,2" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="bc" presence="there" seen="166" via="r2" cause="136:r2:s2" in-sight="true" is-news="false">
          <stance tile="43,4" facing="276" moving="false" dug-in="0.2999999"/>
        </contact>
        <contact unit="b1" presence="dead" seen="166" via="r2" cause="136:r2:s1" in-sight="false" is-news="false">
          <stance tile="43,3" facing="270" moving="false" dug-in="0.29199988"/>
        </contact>
      </contacts>
      <soldier target="bc" retreats="0" fire-from="0" wary-until="0">
        <attention acted="166" acts-by="171" wants-to-step="false" is-at-ease="false" busy-at="181"/>
        <task kind="attack" route="21,4 23,2 32,2 33,4 43,4 43,3" post="42,4" watch="76" pace="0.225" depart="91" release="13" is-wherever-he-is="false" cause="91:r2:t1">
          <slot right="2" ahead="0"/>
          <progress beat="18" beat-cost="33804" aim="15" station="35,4" is-finished="false" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="bc" side="blue" rank="captain" commander="" x="43" y="4" facing="276" health="100">
    <order kind="defend" x="38" y="2" cause="1:bc:t1"/>
    <body health="100" can-step="true" can-fire="true">
      <stance tile="43,4" facing="276" moving="false" dug-in="0.31999993"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="42,4" step-cost="1" owed="0" stepped="87" turning-to="276" is-digging="true" fired="159">
      <record shots="4" hits="1" kills="0" steps="6"/>
    </exertion>
    <mind rank="captain">
      <link followed="0" heard="0" ordered="0" seniors="0" reported="0" reported-from="39,2" is-called="true">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="rc" presence="there" seen="168" via="bc" cause="123:bc:s1" in-sight="true" is-news="true">
          <stance tile="33,3" facing="96" moving="false" dug-in="0"/>
        </contact>
        <contact unit="r1" presence="there" seen="168" via="bc" cause="128:bc:s1" in-sight="true" is-news="true">
          <stance tile="33,1" facing="107" moving="false" dug-in="0"/>
        </contact>
        <contact unit="r2" presence="there" seen="168" via="bc" cause="138:bc:s1" in-sight="true" is-news="true">
          <stance tile="32,2" facing="100" moving="false" dug-in="0"/>
        </contact>
      </contacts>
      <soldier target="rc" retreats="2" fire-from="276" wary-until="190">
        <attention acted="170" acts-by="175" wants-to-step="false" is-at-ease="false" busy-at="171"/>
        <task kind="retreat" route="43,4" post="43,4" watch="281" pace="0.225" depart="163" release="0" is-wherever-he-is="false" cause="163:bc:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="43,4" is-finished="true" called="0"/>
        </task>
        <nerve stress="0.11599999" temper="steady"/>
        <legs blocked-turns="0"/>
        <frights shot="169:rc:f0" loss="162:bc:t1"/>
      </soldier>
      <officer office="bc" settled-at="0" is-alert="false" has-news="false" thought="163">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <authored source="author" cause="1:bc:t1" is-begun="true" passed="0" is-done="true" has-failed="false">
            <order kind="defend" tile="38,2" not-before="0"/>
          </authored>
        </duties>
        <plan course="retreat" name="retreat" goal="43,4" since="163" cause="163:bc:t1" ends="169" waited-until="163" waits="0">
          <foe tile="33,2" enemies="3" friends="1" weighed="163"/>
          <parties>
            <party members="bc" route="43,4" release="0" delay="0"/>
          </parties>
        </plan>
        <troops loss="162:bc:t1">
          <members>
            <member name="b1" leader="b1" tile="43,3" men="0" most-men="1" officers="0" as-of="162" is-fighting="true" is-dug-in="false" is-idle="true">
              <ordered kind="defend" tile="43,3" turn="133"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="rc" presence="there" men="3" seen="168" counted="168" grew="138" via="bc" cause="38:bc:t1" is-news="true">
            <stance tile="33,2" facing="100" moving="false" dug-in="0"/>
          </group>
        </groups>
        <search trail="9,0" trail-from="163"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
      </officer>
    </mind>
  </unit>
  <unit id="b1" side="blue" rank="grunt" commander="bc" x="43" y="3" facing="270" health="0">
    <order kind="defend" x="43" y="3" cause="138:b1:t1"/>
    <body health="0" can-step="true" can-fire="false">
      <stance tile="43,3" facing="270" moving="false" dug-in="0.29599988"/>
      <felt shots="1" flanking-shots="0" wounds="1" fire-from="280" shot-by="r1"/>
    </body>
    <exertion came-from="42,3" step-cost="1" owed="0" stepped="84" turning-to="270" is-digging="true" fired="159" died="161">
      <record shots="4" hits="1" kills="0" steps="7"/>
    </exertion>
    <mind rank="grunt" serves="bc">
      <link commander="bc" followed="0" heard="138" ordered="133" seniors="0" reported="143" reported-from="43,3" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="rc" presence="there" seen="158" via="b1" cause="98:b1:s1" in-sight="true" is-news="false">
          <stance tile="33,3" facing="90" moving="false" dug-in="0"/>
        </contact>
        <contact unit="r1" presence="there" seen="158" via="b1" cause="108:b1:s1" in-sight="true" is-news="true">
          <stance tile="32,1" facing="100" moving="false" dug-in="0"/>
        </contact>
        <contact unit="r2" presence="there" seen="158" via="b1" cause="138:b1:s1" in-sight="true" is-news="true">
          <stance tile="32,2" facing="95" moving="false" dug-in="0"/>
        </contact>
      </contacts>
      <soldier target="rc" retreats="1" fire-from="275" wary-until="181">
        <attention acted="161" acts-by="166" wants-to-step="false" is-at-ease="false" busy-at="183"/>
        <task kind="defend" route="43,3" post="43,3" watch="279" pace="0" depart="0" release="0" is-wherever-he-is="false" cause="138:b1:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="43,3" is-finished="true" called="0"/>
        </task>
        <nerve stress="0.39999995" temper="steady"/>
        <legs blocked-turns="0"/>
        <frights shot="160:r2:f0"/>
      </soldier>
    </mind>
  </unit>
  <messages>
    <message from="rk" to="rg" office="rk" sent="168" due="172" cause="168:rk:t2">
      <content>
        <report office="rg">
          <sender name="rk" leader="rk" tile="31,2" men="4" most-men="1" officers="2" as-of="168" is-fighting="true" is-dug-in="false" is-idle="false"/>
          <groups>
            <group squad="bc" presence="there" men="1" seen="162" counted="162" grew="69" via="rc" cause="102:rk:t1" is-news="true">
              <stance tile="43,4" facing="276" moving="false" dug-in="0.28399986"/>
            </group>
          </groups>
        </report>
      </content>
    </message>
    <message from="rk" to="rc" office="rk" sent="168" due="173">
      <content>
        <digest seniors="0">
          <script ended="0" passed="0"/>
        </digest>
      </content>
    </message>
    <message from="r1" to="rc" sent="170" due="174" cause="170:r1:t1">
      <content>
        <report office="rc">
          <sender name="r1" leader="r1" tile="33,1" men="1" most-men="1" officers="0" as-of="170" is-fighting="true" is-dug-in="false" is-idle="false"/>
          <contacts>
            <contact unit="bc" presence="there" seen="170" via="r1" cause="125:r1:s1" in-sight="true" is-news="false">
              <stance tile="43,4" facing="276" moving="false" dug-in="0.31599993"/>
            </contact>
            <contact unit="b1" presence="dead" seen="162" via="r1" cause="110:r1:s1" in-sight="false" is-news="false">
              <stance tile="43,3" facing="270" moving="false" dug-in="0.28799987"/>
            </contact>
          </contacts>
        </report>
      </content>
    </message>
  </messages>
  <network>
    <offices>
      <office name="rg" holder="rg" vacancy-announced="false"/>
      <office name="rk" holder="rk" vacancy-announced="false"/>
      <office name="rc" holder="rc" vacancy-announced="false"/>
      <office name="bc" holder="bc" vacancy-announced="false"/>
    </offices>
    <blue-knowledge>
      <contacts>
        <contact unit="rc" presence="there" seen="168" via="bc" cause="48:bc:s1" in-sight="false" is-news="false">
          <stance tile="33,3" facing="96" moving="false" dug-in="0"/>
        </contact>
        <contact unit="r1" presence="there" seen="168" via="bc" cause="108:b1:s1" in-sight="false" is-news="false">
          <stance tile="33,1" facing="107" moving="false" dug-in="0"/>
        </contact>
        <contact unit="r2" presence="there" seen="168" via="bc" cause="138:bc:s1" in-sight="false" is-news="false">
          <stance tile="32,2" facing="100" moving="false" dug-in="0"/>
        </contact>
      </contacts>
    </blue-knowledge>
  </network>
  <checksum value="8e2ec9d64d0ddf2c"/>
</ares-dump>
