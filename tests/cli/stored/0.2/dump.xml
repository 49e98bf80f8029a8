<?xml version="1.0" encoding="UTF-8"?>
<ares-dump version="1" rules-version="2" scenario="all-arms" seed="1" turn="110" hash="11676ccc36b79f377ce457f941cacb03">
  <summary turn="110" shots="69" unit-turns="1340" first-contact="28" red-alive="8" blue-alive="2">
    <field spent-mines="20,9 22,7 22,8 24,9">
      <shells>
        <shell shooter="r3" weapon="0" from="3,13" to="33,11" fired="100" lands="125"/>
      </shells>
      <flares>
        <flare tile="17,10" radius="9" lit="58"/>
        <flare tile="32,8" radius="9" lit="72"/>
      </flares>
      <holes>
        <hole tile="31,9" depth="1" is-crater="false"/>
        <hole tile="31,10" depth="0.62400025" is-crater="false"/>
        <hole tile="32,9" depth="0.5" is-crater="true"/>
        <hole tile="34,3" depth="0.8" is-crater="true"/>
      </holes>
      <bystanders>
        <bystander kind="civilian" tile="25,0" came-from="24,1" stepped="108" step-turns="4" home="20,12" fright="17,7" calm="228"/>
        <bystander kind="animal" tile="23,0" came-from="24,0" stepped="107" step-turns="4" home="18,5" fright="17,7" calm="228"/>
      </bystanders>
    </field>
    <rulings arrivals="59:b3:u1" settings="1">
      <flags>
        <flag holder="blue" is-open="true" since="0"/>
      </flags>
      <firings>
        <firing trigger="0" turn="29" event="29:b2:u1"/>
        <firing trigger="1" turn="69" event="69:b2:u1"/>
      </firings>
      <red points="0" has-won="false" contact="r2a">
        <found>
          <item objective="0" holder="blue" is-open="true" as-of="0"/>
        </found>
        <sent>
          <item objective="0" holder="blue" is-open="true" as-of="0"/>
        </sent>
      </red>
      <blue points="5" has-won="false" contact="b2">
        <found>
          <item objective="0" holder="blue" is-open="true" as-of="0"/>
        </found>
        <sent>
          <item objective="0" holder="blue" is-open="true" as-of="0"/>
        </sent>
      </blue>
    </rulings>
  </summary>
  <ares version="1">
    <weapon id="carbine" range="14" accuracy="0.5" damage="35" interval="8" ammo="40"/>
    <kind id="trooper" weapons="carbine grenade smoke-grenade flare" stealth="0.2"/>
    <kind id="jeep" drive="wheels" weapons="mounted-gun" speed="0.5" seats="3" health="120"/>
    <doctrine id="hasty" patience="20"/>
    <scenario id="all-arms" width="44" height="18" light="night" weather="rain" turn-limit="400">
      <terrain>
        <row>..........*******.........~~................</row>
        <row>..........*******.........~~................</row>
        <row>..........*******.........~~................</row>
        <row>..........*******.........~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>==========================++================</row>
        <row>==========================++================</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................++................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
      </terrain>
      <obstacle kind="wire" x="24" y="15"/>
      <obstacle kind="fence" x="12" y="9"/>
      <obstacle kind="wall" x="30" y="6"/>
      <obstacle kind="trench" x="31" y="10"/>
      <obstacle kind="pillbox" x="33" y="4"/>
      <civilian x="20" y="12"/>
      <animal x="18" y="5"/>
      <place id="bank" name="The near bank" x="20" y="9" radius="5"/>
      <objective id="bridge" x="26" y="9" radius="3" points="30" hold-for="20" held-by="blue"/>
      <trigger id="alarm">
        <when contact="blue"/>
        <then say="Stand to!" side="blue"/>
        <then points="5" side="blue"/>
      </trigger>
      <trigger id="panic">
        <when after="alarm" delay="40"/>
        <then set="rules.flank-bonus=3"/>
      </trigger>
      <army side="red" goal="score" facing="90" doctrine="hasty" break-at="0.9">
        <briefing>Take the bridge.</briefing>
        <intel x="31" y="9" strength="5"/>
        <colonel id="r" x="2" y="8">
          <captain id="r1" x="10" y="7" kind="trooper">
            <grunt id="r1a" x="9" y="6" kind="gunner"/>
            <grunt id="r1b" x="9" y="5" kind="engineer"/>
            <grunt id="r1c" x="8" y="9" kind="jeep"/>
          </captain>
          <captain id="r2" x="14" y="12" kind="tank">
            <grunt id="r2a" x="10" y="13" kind="gunship"/>
          </captain>
          <captain id="r3" x="3" y="13" kind="mortar">
            <order kind="bombard" x="31" y="9"/>
          </captain>
        </colonel>
      </army>
      <army side="blue" goal="score" facing="270">
        <mines x="22" y="9" radius="2" density="0.5"/>
        <colonel id="b" x="41" y="9">
          <captain id="b1" x="31" y="9" kind="trooper" dug-in="1">
            <grunt id="b1a" x="31" y="10" kind="anti-tank"/>
            <grunt id="b1b" x="32" y="7" kind="sniper"/>
          </captain>
          <captain id="b2" x="30" y="15" kind="engineer">
            <order kind="demolish" x="26" y="15"/>
          </captain>
          <captain id="b3" x="41" y="2" kind="carrier" arrives="alarm" arrival-delay="30"/>
        </colonel>
      </army>
      <expect measure="alarm.fired" at-least="1" seeds="2"/>
    </scenario>
  </ares>
  <changed after-turn="69" after-orders="0" by="trigger"/>
  <ares version="1">
    <weapon id="carbine" range="14" accuracy="0.5" damage="35" interval="8" ammo="40"/>
    <kind id="trooper" weapons="carbine grenade smoke-grenade flare" stealth="0.2"/>
    <kind id="jeep" drive="wheels" weapons="mounted-gun" speed="0.5" seats="3" health="120"/>
    <doctrine id="hasty" patience="20"/>
    <scenario id="all-arms" width="44" height="18" light="night" weather="rain" turn-limit="400">
      <terrain>
        <row>..........*******.........~~................</row>
        <row>..........*******.........~~................</row>
        <row>..........*******.........~~................</row>
        <row>..........*******.........~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>==========================++================</row>
        <row>==========================++================</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
        <row>..........................++................</row>
        <row>..........................~~................</row>
        <row>..........................~~................</row>
      </terrain>
      <obstacle kind="wire" x="24" y="15"/>
      <obstacle kind="fence" x="12" y="9"/>
      <obstacle kind="wall" x="30" y="6"/>
      <obstacle kind="trench" x="31" y="10"/>
      <obstacle kind="pillbox" x="33" y="4"/>
      <civilian x="20" y="12"/>
      <animal x="18" y="5"/>
      <place id="bank" name="The near bank" x="20" y="9" radius="5"/>
      <objective id="bridge" x="26" y="9" radius="3" points="30" hold-for="20" held-by="blue"/>
      <trigger id="alarm">
        <when contact="blue"/>
        <then say="Stand to!" side="blue"/>
        <then points="5" side="blue"/>
      </trigger>
      <trigger id="panic">
        <when after="alarm" delay="40"/>
        <then set="rules.flank-bonus=3"/>
      </trigger>
      <army side="red" goal="score" facing="90" doctrine="hasty" break-at="0.9">
        <briefing>Take the bridge.</briefing>
        <intel x="31" y="9" strength="5"/>
        <colonel id="r" x="2" y="8">
          <captain id="r1" x="10" y="7" kind="trooper">
            <grunt id="r1a" x="9" y="6" kind="gunner"/>
            <grunt id="r1b" x="9" y="5" kind="engineer"/>
            <grunt id="r1c" x="8" y="9" kind="jeep"/>
          </captain>
          <captain id="r2" x="14" y="12" kind="tank">
            <grunt id="r2a" x="10" y="13" kind="gunship"/>
          </captain>
          <captain id="r3" x="3" y="13" kind="mortar">
            <order kind="bombard" x="31" y="9"/>
          </captain>
        </colonel>
      </army>
      <army side="blue" goal="score" facing="270">
        <mines x="22" y="9" radius="2" density="0.5"/>
        <colonel id="b" x="41" y="9">
          <captain id="b1" x="31" y="9" kind="trooper" dug-in="1">
            <grunt id="b1a" x="31" y="10" kind="anti-tank"/>
            <grunt id="b1b" x="32" y="7" kind="sniper"/>
          </captain>
          <captain id="b2" x="30" y="15" kind="engineer">
            <order kind="demolish" x="26" y="15"/>
          </captain>
          <captain id="b3" x="41" y="2" kind="carrier" arrives="alarm" arrival-delay="30"/>
        </colonel>
      </army>
      <expect measure="alarm.fired" at-least="1" seeds="2"/>
      <rules flank-bonus="3"/>
    </scenario>
  </ares>
  <given-orders/>
  <unit id="r" side="red" rank="colonel" commander="" x="2" y="8" facing="90" health="100">
    <body health="100" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="2,8" facing="90" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="2,8" step-cost="0" owed="0" stepped="0" way="0" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="0"/>
    </exertion>
    <mind rank="colonel">
      <link followed="0" heard="0" ordered="0" seniors="0" reported="0" reported-from="2,8" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <findings>
        <finding learned="61" cause="61:r:t1">
          <feature>
            <mine tile="20,9" heading="90"/>
          </feature>
        </finding>
      </findings>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="r" settled-at="0" is-alert="false" has-news="false" thought="107" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false"/>
        <plan course="march" name="take bridge" goal="26,9" since="1" cause="1:r:t2" ends="1" waited-until="1" waits="0"/>
        <troops>
          <members>
            <member name="r1" leader="r1" tile="17,9" men="4" most-men="4" officers="1" as-of="105" reported="105" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="attack" tile="26,9" turn="1"/>
            </member>
            <member name="r2" leader="r2" tile="17,8" men="2" most-men="2" officers="1" as-of="106" reported="106" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="attack" tile="25,14" turn="1"/>
            </member>
            <member name="r3" leader="r3" tile="3,13" men="1" most-men="1" officers="1" as-of="107" reported="107" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="support" tile="26,9" turn="1"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="b" presence="there" men="1" seen="73" grew="79" via="r2" cause="79:r:t1" is-news="true" is-lone="true">
            <stance tile="41,8" facing="27" moving="true" dug-in="0" flat="false"/>
          </group>
          <group squad="b1" presence="there" men="1" seen="96" grew="48" via="r2" cause="34:r:t1" is-news="true" is-lone="false">
            <stance tile="32,7" facing="275" moving="false" dug-in="0.36400014" flat="false"/>
          </group>
          <group squad="b2" presence="dead" men="0" seen="56" grew="34" via="r2" cause="56:r2:t1" is-news="true" is-lone="true">
            <stance tile="26,15" facing="293" moving="false" dug-in="0.012" flat="false"/>
          </group>
          <group squad="b3" presence="there" men="1" seen="97" grew="84" via="r1" cause="84:r:t1" is-news="true" is-lone="true">
            <stance tile="36,2" facing="253" moving="true" dug-in="0" flat="false"/>
          </group>
        </groups>
        <census>
          <item squad="b" page="0" seen="1" dead="0" is-news="true"/>
          <item squad="b1" page="0" seen="7" dead="3" is-news="true"/>
          <item squad="b2" page="0" seen="1" dead="1" is-news="true"/>
          <item squad="b3" page="0" seen="1" dead="0" is-news="true"/>
        </census>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <calls>
          <call to="r3">
            <mission kind="bombard" tile="31,9" until="203" cause="77:r:t1"/>
          </call>
        </calls>
        <scouts/>
        <ledger>
          <item garrison="3">
            <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
          </item>
        </ledger>
        <postings>
          <posting troop="r1" objective="0" kind="attack" is-all-out="true"/>
          <posting troop="r2" objective="0" kind="attack" is-all-out="true"/>
          <posting troop="r3" objective="0" kind="attack" is-all-out="true"/>
        </postings>
      </officer>
    </mind>
  </unit>
  <unit id="r1" side="red" rank="captain" commander="r" x="15" y="9" facing="80" health="100">
    <order kind="attack" x="26" y="9" cause="4:r1:t1"/>
    <body health="100" can-step="true" can-fire="true" suppression="0.3187025" pressure="under-fire" spent="1 0 0 1">
      <stance tile="15,9" facing="80" moving="false" dug-in="0.19999988" flat="true"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="14,9" step-cost="0.8" owed="0" stepped="56" way="0" turning-to="80" is-digging="true" fired="60" ready="72">
      <record shots="2" hits="0" kills="0" steps="5"/>
    </exertion>
    <mind rank="captain" serves="r">
      <link commander="r" followed="0" heard="110" ordered="1" seniors="0" reported="105" reported-from="15,9" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="b1" presence="dead" seen="97" via="r1a" cause="50:r1:s2" in-sight="false" is-news="true">
          <stance tile="31,10" facing="275" moving="false" dug-in="0.6040002" flat="true"/>
        </contact>
        <contact unit="b1a" presence="dead" seen="46" via="r1c" cause="45:r1:s1" in-sight="false" is-news="true">
          <stance tile="31,10" facing="258" moving="false" dug-in="0.15199997" flat="false"/>
        </contact>
        <contact unit="b1b" presence="there" seen="89" via="r1b" cause="75:r1:s1" in-sight="false" is-news="true">
          <stance tile="33,4" facing="252" moving="false" dug-in="0.11200001" flat="false"/>
        </contact>
        <contact unit="b2" presence="dead" seen="53" via="r1a" cause="50:r1:s1" in-sight="false" is-news="true">
          <stance tile="26,15" facing="293" moving="false" dug-in="0.016" flat="true"/>
        </contact>
        <contact unit="b3" presence="there" seen="97" via="r1a" cause="85:r1:t1" in-sight="false" is-news="false">
          <stance tile="36,2" facing="253" moving="true" dug-in="0" flat="false"/>
        </contact>
      </contacts>
      <findings>
        <finding learned="58" cause="58:r1:t1">
          <feature>
            <mine tile="20,9" heading="90"/>
          </feature>
        </finding>
      </findings>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="hold" route="15,9" post="15,9" watch="80" pace="0" depart="0" release="0" is-wherever-he-is="false" cause="110:r1:t2">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="15,9" is-finished="true" called="0"/>
          <detail scouts="false" is-massed="true"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="r1" settled-at="0" is-alert="false" has-news="false" thought="110" lit-until="260" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <received source="commander" cause="4:r1:t1" is-begun="false" passed="0" is-done="false" has-failed="false" origin="10,7">
            <order kind="attack" tile="26,9" facing="90" not-before="0" phase="assault"/>
          </received>
        </duties>
        <plan course="march" name="breach" goal="32,7" since="110" cause="110:r1:t2" ends="1416" waited-until="110" waits="0">
          <parties>
            <party members="r1b" route="21,9 31,8 32,7" release="0" delay="0" role="assault"/>
          </parties>
        </plan>
        <troops>
          <members>
            <member name="r1a" leader="r1a" tile="17,7" men="1" most-men="1" officers="0" as-of="110" reported="97" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="hold" tile="17,7" turn="110"/>
            </member>
            <member name="r1b" leader="r1b" tile="21,9" men="1" most-men="1" officers="0" as-of="110" reported="99" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="move" tile="32,7" turn="110"/>
            </member>
            <member name="r1c" leader="r1c" tile="14,10" men="1" most-men="1" officers="0" as-of="100" reported="100" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="hold" tile="14,10" turn="110"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="b" presence="there" men="1" seen="73" grew="95" via="r" cause="95:r1:t1" is-news="false" is-lone="true">
            <stance tile="41,8" facing="27" moving="true" dug-in="0" flat="false"/>
          </group>
          <group squad="b1" presence="there" men="1" seen="96" grew="50" via="r" cause="37:r1:t1" is-news="true" is-lone="false">
            <stance tile="32,7" facing="275" moving="false" dug-in="0.36400014" flat="false"/>
          </group>
          <group squad="b2" presence="dead" men="0" seen="56" grew="37" via="r" cause="56:r2:t1" is-news="false" is-lone="true">
            <stance tile="26,15" facing="293" moving="false" dug-in="0.012" flat="false"/>
          </group>
          <group squad="b3" presence="there" men="1" seen="97" grew="85" via="r1" cause="85:r1:t1" is-news="false" is-lone="true">
            <stance tile="36,2" facing="253" moving="true" dug-in="0" flat="false"/>
          </group>
        </groups>
        <census>
          <item squad="b" page="0" seen="1" dead="0" is-news="false"/>
          <item squad="b1" page="0" seen="7" dead="3" is-news="false"/>
          <item squad="b2" page="0" seen="1" dead="1" is-news="false"/>
          <item squad="b3" page="0" seen="1" dead="0" is-news="false"/>
        </census>
        <neighbours>
          <neighbour name="r2" leader="r2" tile="17,8" men="2" most-men="2" officers="1" as-of="97" reported="97" is-fighting="true" is-dug-in="false" is-idle="false"/>
          <neighbour name="r3" leader="r3" tile="3,13" men="1" most-men="1" officers="1" as-of="107" reported="87" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <unit id="r1a" side="red" rank="grunt" commander="r1" x="17" y="7" facing="79" health="100">
    <order kind="hold" x="17" y="7" cause="103:r1a:t1"/>
    <body health="100" can-step="true" can-fire="true" suppression="0.46806133" pressure="under-fire" spent="13 1 0 0">
      <stance tile="17,7" facing="79" moving="false" dug-in="0.17999992" flat="true"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="16,7" step-cost="1" owed="0" stepped="60" way="0" turning-to="79" is-digging="true" fired="108" ready="111">
      <record shots="14" hits="1" kills="1" steps="10"/>
    </exertion>
    <mind rank="grunt" serves="r1">
      <link commander="r1" followed="0" heard="103" ordered="100" seniors="0" reported="97" reported-from="17,7" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="b1" presence="dead" seen="97" via="r1a" cause="47:r1a:s1" in-sight="false" is-news="false">
          <stance tile="31,10" facing="275" moving="false" dug-in="0.6040002" flat="true"/>
        </contact>
        <contact unit="b1a" presence="dead" seen="47" via="r1a" cause="42:r1a:s1" in-sight="false" is-news="false">
          <stance tile="31,10" facing="273" moving="false" dug-in="0.13999999" flat="false"/>
        </contact>
        <contact unit="b1b" presence="there" seen="87" via="r1a" cause="72:r1a:s1" in-sight="false" is-news="false">
          <stance tile="33,4" facing="252" moving="false" dug-in="0.10400001" flat="false"/>
        </contact>
        <contact unit="b2" presence="dead" seen="53" via="r1a" cause="52:r1a:s1" in-sight="false" is-news="false">
          <stance tile="26,15" facing="293" moving="false" dug-in="0.016" flat="true"/>
        </contact>
        <contact unit="b3" presence="there" seen="97" via="r1a" cause="82:r1a:s1" in-sight="false" is-news="false">
          <stance tile="36,2" facing="253" moving="true" dug-in="0" flat="false"/>
        </contact>
      </contacts>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="hold" route="17,7" post="17,7" watch="81" pace="0" depart="0" release="0" is-wherever-he-is="false" cause="103:r1a:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="17,7" is-finished="true" called="0"/>
          <detail scouts="false" is-massed="true"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
        <spot tile="19,8" against="31,9" until="81"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r1b" side="red" rank="grunt" commander="r1" x="22" y="9" facing="95" health="65">
    <order kind="move" x="32" y="7" cause="103:r1b:t1"/>
    <body health="65" can-step="false" can-fire="true" suppression="0.14669526" pressure="free" spent="4 0 0 0">
      <stance tile="22,9" facing="95" moving="true" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0">
        <sign of="mine" east="2" south="0"/>
      </felt>
    </body>
    <exertion came-from="21,9" step-cost="0.8" owed="2.9660523" stepped="110" way="0" turning-to="95" is-digging="false" fired="95" ready="103">
      <record shots="4" hits="0" kills="0" steps="13"/>
    </exertion>
    <mind rank="grunt" serves="r1">
      <link commander="r1" followed="0" heard="103" ordered="100" seniors="1" reported="99" reported-from="20,9" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="b1" presence="there" seen="94" via="r1b" cause="49:r1b:s1" in-sight="false" is-news="false">
          <stance tile="31,10" facing="275" moving="false" dug-in="0.6120002" flat="true"/>
        </contact>
        <contact unit="b1a" presence="there" seen="44" via="r1b" cause="44:r1b:s1" in-sight="false" is-news="false">
          <stance tile="31,10" facing="258" moving="false" dug-in="0.14799997" flat="false"/>
        </contact>
        <contact unit="b1b" presence="there" seen="89" via="r1b" cause="74:r1b:s1" in-sight="false" is-news="false">
          <stance tile="33,4" facing="252" moving="false" dug-in="0.11200001" flat="false"/>
        </contact>
      </contacts>
      <findings>
        <finding learned="55" cause="55:r1b:t1">
          <feature>
            <mine tile="20,9" heading="90"/>
          </feature>
        </finding>
      </findings>
      <soldier retreats="0" fire-from="95" wary-until="113">
        <task kind="move" route="20,9 31,8 32,7" post="32,7" watch="81" pace="0.19125" depart="100" release="0" is-wherever-he-is="false" cause="103:r1b:t1">
          <slot right="0" ahead="0"/>
          <progress beat="3" beat-cost="4728" aim="3" station="23,9" is-finished="false" called="0"/>
        </task>
        <nerve stress="0.088000014" temper="steady"/>
        <legs tried-from="21,9" blocked-turns="0"/>
        <frights shot="92:b1:f0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r1c" side="red" rank="grunt" commander="r1" x="14" y="10" facing="81" health="20">
    <order kind="hold" x="14" y="10" cause="103:r1c:t1"/>
    <body health="20" can-step="true" can-fire="true" suppression="0" pressure="free" spent="13 0 0 0">
      <stance tile="14,10" facing="81" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="15,10" step-cost="3" owed="0" stepped="60" way="0" turning-to="81" is-digging="false" fired="95" ready="99">
      <record shots="13" hits="1" kills="0" steps="12"/>
    </exertion>
    <mind rank="grunt" serves="r1">
      <link commander="r1" followed="0" heard="103" ordered="100" seniors="2" reported="90" reported-from="14,10" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="b1" presence="dead" seen="100" via="r1c" cause="50:r1c:s2" in-sight="false" is-news="false">
          <stance tile="31,10" facing="275" moving="false" dug-in="0.61600024" flat="true"/>
        </contact>
        <contact unit="b1a" presence="dead" seen="46" via="r1c" cause="45:r1c:s1" in-sight="false" is-news="false">
          <stance tile="31,10" facing="258" moving="false" dug-in="0.15199997" flat="false"/>
        </contact>
        <contact unit="b2" presence="dead" seen="55" via="r1c" cause="50:r1c:s1" in-sight="false" is-news="false">
          <stance tile="26,15" facing="293" moving="false" dug-in="0.008" flat="true"/>
        </contact>
      </contacts>
      <soldier retreats="0" fire-from="72" wary-until="91">
        <task kind="hold" route="14,10" post="14,10" watch="81" pace="0" depart="0" release="0" is-wherever-he-is="false" cause="103:r1c:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="14,10" is-finished="true" called="0"/>
          <detail scouts="false" is-massed="true"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
        <spot tile="11,10" against="31,9"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r2" side="red" rank="captain" commander="r" x="21" y="12" facing="56" health="130">
    <order kind="attack" x="25" y="14" cause="4:r2:t1"/>
    <body health="130" can-step="false" can-fire="true" suppression="0" pressure="free" spent="7 1 0 0">
      <stance tile="21,12" facing="56" moving="true" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="20,13" step-cost="4.2426395" owed="0.07763851" stepped="97" way="0" turning-to="56" is-digging="false" fired="100" ready="104">
      <record shots="8" hits="1" kills="0" steps="7"/>
    </exertion>
    <mind rank="captain" serves="r">
      <link commander="r" followed="0" heard="110" ordered="1" seniors="1" reported="106" reported-from="21,12" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="b" presence="there" seen="73" via="r2a" cause="76:r2:t1" in-sight="false" is-news="false">
          <stance tile="41,8" facing="27" moving="true" dug-in="0" flat="false"/>
        </contact>
        <contact unit="b1" presence="dead" seen="97" via="r2" cause="51:r2:s1" in-sight="false" is-news="true">
          <stance tile="31,10" facing="275" moving="false" dug-in="0.62000024" flat="true"/>
        </contact>
        <contact unit="b1a" presence="dead" seen="73" via="r2a" cause="46:r2:t1" in-sight="false" is-news="false">
          <stance tile="31,10" facing="258" moving="false" dug-in="0.14399998" flat="false"/>
        </contact>
        <contact unit="b1b" presence="there" seen="88" via="r2a" cause="76:r2:t2" in-sight="false" is-news="false">
          <stance tile="33,4" facing="252" moving="false" dug-in="0.10800001" flat="false"/>
        </contact>
        <contact unit="b2" presence="dead" seen="56" via="r2" cause="36:r2:s1" in-sight="false" is-news="true">
          <stance tile="26,15" facing="293" moving="false" dug-in="0.012" flat="true"/>
        </contact>
        <contact unit="b3" presence="there" seen="88" via="r2a" cause="81:r2:t1" in-sight="false" is-news="false">
          <stance tile="38,2" facing="254" moving="true" dug-in="0" flat="false"/>
        </contact>
      </contacts>
      <findings>
        <finding learned="64" cause="64:r2:t1">
          <feature>
            <mine tile="20,9" heading="90"/>
          </feature>
        </finding>
      </findings>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="attack" route="18,13 20,14 26,8 29,8 31,10" post="31,10" watch="112" pace="0.26775" depart="72" release="0" is-wherever-he-is="false" cause="64:r2:t2">
          <slot right="0" ahead="0"/>
          <progress beat="6" beat-cost="15900" aim="5" station="23,11" is-finished="false" called="0"/>
          <detail scouts="false" is-massed="true"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs tried-from="20,13" blocked-turns="0"/>
        <spot tile="23,8" against="33,4" until="127"/>
      </soldier>
      <officer office="r2" settled-at="0" is-alert="false" has-news="false" thought="106" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <received source="commander" cause="4:r2:t1" is-begun="false" passed="0" is-done="false" has-failed="false" origin="14,12">
            <order kind="attack" tile="25,14" facing="90" not-before="0" phase="assault"/>
          </received>
        </duties>
        <plan course="attack" name="straight" goal="31,10" since="64" cause="64:r2:t2" ends="129" waited-until="64" waits="0">
          <foe tile="31,10" enemies="3" friends="2" weighed="64"/>
          <parties>
            <party members="r2 r2a" route="18,13 20,14 26,8 29,8 31,10" release="0" delay="0" role="assault"/>
          </parties>
        </plan>
        <troops>
          <members>
            <member name="r2a" leader="r2a" tile="17,8" men="1" most-men="1" officers="0" as-of="98" reported="98" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="attack" tile="29,6" turn="64"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="b" presence="there" men="1" seen="73" grew="76" via="r2" cause="76:r2:t1" is-news="false" is-lone="true">
            <stance tile="41,8" facing="27" moving="true" dug-in="0" flat="false"/>
          </group>
          <group squad="b1" presence="there" men="1" seen="96" grew="51" via="r2" cause="31:r2:t1" is-news="false" is-lone="false">
            <stance tile="32,7" facing="275" moving="false" dug-in="0.36400014" flat="false"/>
          </group>
          <group squad="b2" presence="dead" men="0" seen="56" grew="31" via="r2" cause="36:r2:s1" is-news="false" is-lone="true">
            <stance tile="26,15" facing="293" moving="false" dug-in="0.012" flat="false"/>
          </group>
          <group squad="b3" presence="there" men="1" seen="88" grew="81" via="r2" cause="81:r2:t1" is-news="false" is-lone="true">
            <stance tile="38,2" facing="254" moving="true" dug-in="0" flat="false"/>
          </group>
        </groups>
        <census>
          <item squad="b" page="0" seen="1" dead="0" is-news="false"/>
          <item squad="b1" page="0" seen="7" dead="3" is-news="false"/>
          <item squad="b2" page="0" seen="1" dead="1" is-news="false"/>
          <item squad="b3" page="0" seen="1" dead="0" is-news="false"/>
        </census>
        <neighbours>
          <neighbour name="r1" leader="r1" tile="17,9" men="4" most-men="4" officers="1" as-of="85" reported="85" is-fighting="true" is-dug-in="false" is-idle="false"/>
          <neighbour name="r3" leader="r3" tile="3,13" men="1" most-men="1" officers="1" as-of="107" reported="87" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <unit id="r2a" side="red" rank="grunt" commander="r2" x="18" y="7" facing="79" health="180">
    <order kind="attack" x="29" y="6" cause="67:r2a:t1"/>
    <body health="180" can-step="false" can-fire="false" suppression="0" pressure="free" spent="4 3 0 0">
      <stance tile="18,7" facing="79" moving="true" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="17,8" step-cost="4.2426395" owed="1.9476398" stepped="108" way="0" turning-to="79" is-digging="false" fired="103" ready="128">
      <record shots="7" hits="4" kills="2" steps="15"/>
    </exertion>
    <mind rank="grunt" serves="r2">
      <link commander="r2" followed="0" heard="109" ordered="64" seniors="0" reported="108" reported-from="17,8" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="b" presence="there" seen="73" via="r2a" cause="73:r2a:s2" in-sight="false" is-news="false">
          <stance tile="41,8" facing="27" moving="true" dug-in="0" flat="false"/>
        </contact>
        <contact unit="b1" presence="dead" seen="98" via="r2a" cause="48:r2a:s1" in-sight="false" is-news="false">
          <stance tile="31,10" facing="275" moving="false" dug-in="0.6080002" flat="true"/>
        </contact>
        <contact unit="b1a" presence="dead" seen="73" via="r2a" cause="43:r2a:s1" in-sight="false" is-news="false">
          <stance tile="31,10" facing="258" moving="false" dug-in="0.14399998" flat="false"/>
        </contact>
        <contact unit="b1b" presence="there" seen="88" via="r2a" cause="73:r2a:s1" in-sight="false" is-news="false">
          <stance tile="33,4" facing="252" moving="false" dug-in="0.10800001" flat="false"/>
        </contact>
        <contact unit="b2" presence="dead" seen="53" via="r2a" cause="28:r2a:s2" in-sight="false" is-news="false">
          <stance tile="26,15" facing="297" moving="false" dug-in="0" flat="true"/>
        </contact>
        <contact unit="b3" presence="there" seen="103" via="r2a" cause="78:r2a:s1" in-sight="false" is-news="false">
          <stance tile="35,3" facing="254" moving="true" dug-in="0" flat="false"/>
        </contact>
      </contacts>
      <soldier retreats="0" fire-from="74" wary-until="126">
        <task kind="attack" route="18,13 20,14 26,8 29,8 31,10" post="29,6" watch="112" pace="0.26775" depart="67" release="0" is-wherever-he-is="false" cause="67:r2a:t1">
          <slot right="0" ahead="0"/>
          <progress beat="10" beat-cost="22370" aim="0" station="18,13" is-finished="false" called="0"/>
          <detail scouts="false" is-massed="true"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs tried-from="17,8" blocked-turns="0"/>
        <spot tile="19,7" against="33,4" until="138"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r3" side="red" rank="captain" commander="r" x="3" y="13" facing="82" health="100">
    <order kind="bombard" x="31" y="9" cause="1:r3:t1"/>
    <body health="100" can-step="true" can-fire="false" suppression="0" pressure="free" spent="3 0 0 0">
      <stance tile="3,13" facing="82" moving="false" dug-in="0.44000018" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="3,13" step-cost="0" owed="0" stepped="0" way="0" turning-to="82" is-digging="true" fired="100" ready="140">
      <record shots="3" hits="1" kills="1" steps="0"/>
    </exertion>
    <mind rank="captain" serves="r">
      <link commander="r" followed="0" heard="110" ordered="1" seniors="2" reported="107" reported-from="3,13" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <findings>
        <finding learned="64" cause="64:r3:t1">
          <feature>
            <mine tile="20,9" heading="90"/>
          </feature>
        </finding>
      </findings>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="bombard" route="3,13" post="3,13" watch="82" pace="0.19125" depart="1" release="0" is-wherever-he-is="false" cause="1:r3:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="3,13" is-finished="true" called="0"/>
          <detail fire-on="31,9" scouts="false" is-massed="false"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
        <mission kind="bombard" tile="31,9" until="223" cause="97:r3:t1"/>
      </soldier>
      <officer office="r3" settled-at="0" is-alert="false" has-news="false" thought="107" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <authored source="author" cause="1:r3:t1" is-begun="true" passed="0" is-done="false" has-failed="false" origin="3,13">
            <order kind="bombard" tile="31,9" not-before="0"/>
          </authored>
          <received source="commander" cause="4:r3:t1" is-begun="false" passed="0" is-done="false" has-failed="false">
            <order kind="support" tile="26,9" not-before="0"/>
          </received>
        </duties>
        <plan course="march" name="bombard" goal="31,9" since="1" cause="1:r3:t1" ends="5" waited-until="1" waits="0">
          <parties>
            <party members="r3" route="3,13" release="0" delay="0" role="support"/>
          </parties>
        </plan>
        <troops/>
        <groups>
          <group squad="b" presence="there" men="1" seen="73" grew="95" via="r" cause="95:r3:t2" is-news="false" is-lone="true">
            <stance tile="41,8" facing="27" moving="true" dug-in="0" flat="false"/>
          </group>
          <group squad="b1" presence="there" men="1" seen="96" grew="80" via="r" cause="37:r3:t2" is-news="true" is-lone="false">
            <stance tile="32,7" facing="275" moving="false" dug-in="0.36400014" flat="false"/>
          </group>
          <group squad="b2" presence="dead" men="0" seen="56" grew="37" via="r" cause="56:r2:t1" is-news="false" is-lone="true">
            <stance tile="26,15" facing="293" moving="false" dug-in="0.012" flat="false"/>
          </group>
          <group squad="b3" presence="there" men="1" seen="88" grew="95" via="r" cause="95:r3:t1" is-news="true" is-lone="true">
            <stance tile="38,2" facing="254" moving="true" dug-in="0" flat="false"/>
          </group>
        </groups>
        <census>
          <item squad="b" page="0" seen="1" dead="0" is-news="false"/>
          <item squad="b1" page="0" seen="7" dead="3" is-news="false"/>
          <item squad="b2" page="0" seen="1" dead="1" is-news="false"/>
          <item squad="b3" page="0" seen="1" dead="0" is-news="false"/>
        </census>
        <neighbours>
          <neighbour name="r1" leader="r1" tile="17,9" men="4" most-men="4" officers="1" as-of="85" reported="85" is-fighting="true" is-dug-in="false" is-idle="false"/>
          <neighbour name="r2" leader="r2" tile="17,8" men="2" most-men="2" officers="1" as-of="97" reported="97" is-fighting="true" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <mission kind="bombard" tile="31,9" until="203" cause="80:r3:t1"/>
        <calls>
          <call to="r3">
            <mission kind="bombard" tile="31,9" until="223" cause="97:r3:t1"/>
          </call>
        </calls>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <unit id="b" side="blue" rank="colonel" commander="" x="41" y="6" facing="259" health="100">
    <body health="100" can-step="true" can-fire="true" suppression="0.12832637" pressure="free" spent="0 0 0 0">
      <stance tile="41,6" facing="259" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="41,7" step-cost="1" owed="0" stepped="79" way="0" turning-to="259" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="14"/>
    </exertion>
    <mind rank="colonel">
      <link followed="0" heard="0" ordered="0" seniors="0" reported="0" reported-from="41,9" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="270" wary-until="95">
        <task kind="move" route="39,12 39,9 41,7 41,6" post="41,6" watch="259" pace="0.2125" depart="50" release="0" is-wherever-he-is="false" cause="1:b:t1">
          <slot right="0" ahead="0"/>
          <progress beat="6" beat-cost="12418" aim="6" station="41,6" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="b" settled-at="0" is-alert="false" has-news="false" thought="110" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false"/>
        <plan course="march" name="guard bridge" goal="26,9" since="110" cause="110:b:t1" ends="110" waited-until="110" waits="0"/>
        <troops loss="110:b:s1">
          <members>
            <member name="b1" leader="b1" tile="33,4" men="2" most-men="3" officers="1" as-of="96" reported="96" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="28,4" turn="1"/>
            </member>
            <member name="b2" leader="b2" tile="26,15" men="1" most-men="1" officers="1" as-of="49" reported="49" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="26,9" turn="1"/>
            </member>
            <member name="b3" leader="b3" tile="35,3" men="0" most-men="1" officers="1" as-of="110" reported="110" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="24,0" turn="65"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="r1" presence="there" men="4" seen="95" grew="79" via="b1" cause="52:b:t1" is-news="true" is-lone="false">
            <stance tile="17,9" facing="95" moving="false" dug-in="0.051000006" flat="false"/>
          </group>
          <group squad="r2" presence="there" men="2" seen="95" grew="37" via="b1" cause="32:b:t1" is-news="true" is-lone="false">
            <stance tile="19,11" facing="73" moving="false" dug-in="0" flat="false"/>
          </group>
          <group squad="r3" presence="there" men="1" seen="78" grew="39" via="b1" cause="39:b:t1" is-news="true" is-lone="true">
            <stance tile="3,13" facing="82" moving="false" dug-in="0.3079999" flat="false"/>
          </group>
        </groups>
        <census>
          <item squad="r1" page="0" seen="15" dead="0" is-news="true"/>
          <item squad="r2" page="0" seen="3" dead="0" is-news="true"/>
          <item squad="r3" page="0" seen="1" dead="0" is-news="true"/>
        </census>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
        <ledger>
          <item garrison="7">
            <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
          </item>
        </ledger>
        <postings>
          <posting troop="b1" objective="0" kind="defend" is-all-out="false"/>
          <posting troop="b2" objective="0" kind="defend" is-all-out="false"/>
        </postings>
      </officer>
    </mind>
  </unit>
  <unit id="b1" side="blue" rank="captain" commander="b" x="31" y="10" facing="275" health="0">
    <order kind="defend" x="28" y="4" cause="4:b1:t1"/>
    <body health="0" can-step="true" can-fire="false" suppression="0.88678056" pressure="pinned" spent="5 0 0 1">
      <stance tile="31,10" facing="275" moving="false" dug-in="0.62400025" flat="true"/>
      <felt shots="2" flanking-shots="0" wounds="1" fire-from="255" shot-by="r2"/>
    </body>
    <exertion came-from="31,9" step-cost="0.9" owed="0" stepped="60" way="0" turning-to="275" is-digging="true" fired="92" ready="100" died="96">
      <record shots="6" hits="1" kills="0" steps="1"/>
    </exertion>
    <mind rank="captain" serves="b">
      <link commander="b" followed="0" heard="83" ordered="1" seniors="0" reported="96" reported-from="31,10" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="r1" presence="there" seen="83" via="b1b" cause="56:b1:t1" in-sight="false" is-news="false">
          <stance tile="15,9" facing="81" moving="false" dug-in="0.08800001" flat="false"/>
        </contact>
        <contact unit="r1a" presence="there" seen="95" via="b1" cause="95:b1:s1" in-sight="true" is-news="false">
          <stance tile="17,7" facing="102" moving="false" dug-in="0.11600001" flat="true"/>
        </contact>
        <contact unit="r1b" presence="there" seen="95" via="b1" cause="60:b1:s1" in-sight="true" is-news="true">
          <stance tile="20,9" facing="95" moving="true" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r1c" presence="there" seen="83" via="b1b" cause="51:b1:t1" in-sight="false" is-news="false">
          <stance tile="14,10" facing="90" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r2" presence="there" seen="95" via="b1" cause="35:b1:s1" in-sight="true" is-news="true">
          <stance tile="20,13" facing="75" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r2a" presence="there" seen="95" via="b1" cause="70:b1:s1" in-sight="true" is-news="true">
          <stance tile="17,8" facing="73" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r3" presence="there" seen="78" via="b1b" cause="36:b1:t1" in-sight="false" is-news="false">
          <stance tile="3,13" facing="82" moving="false" dug-in="0.3079999" flat="false"/>
        </contact>
      </contacts>
      <soldier target="r1b" retreats="0" refuge="31,10" fire-from="270" wary-until="116" pinned="76:b1:t2">
        <task kind="defend" route="31,9" post="31,9" watch="262" pace="0.19125" depart="48" release="0" is-wherever-he-is="false" cause="45:b1:t2">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="31,9" is-finished="true" called="0"/>
        </task>
        <nerve stress="0.776" temper="shaken"/>
        <legs blocked-turns="0"/>
        <frights shot="95:r1c:f0" loss="46:b1:t1" change="88:b1:t1"/>
        <spot tile="31,10" against="18,7"/>
      </soldier>
      <officer office="b1" settled-at="0" is-alert="false" has-news="false" thought="90" shelled="486" lit-until="246" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <received source="commander" cause="4:b1:t1" is-begun="false" passed="0" is-done="false" has-failed="false" origin="31,9">
            <order kind="defend" tile="28,4" facing="288" not-before="0"/>
          </received>
        </duties>
        <plan course="hold" name="hold" goal="31,9" since="45" cause="45:b1:t2" confirmed="60:b1:t1" ends="52" waited-until="45" waits="0">
          <foe tile="19,11" enemies="6" friends="2" weighed="90"/>
          <parties>
            <party members="b1 b1a b1b" route="31,9" release="0" delay="0" role="assault"/>
          </parties>
        </plan>
        <troops loss="46:b1:t1">
          <members>
            <member name="b1a" leader="b1a" tile="31,10" men="0" most-men="1" officers="0" as-of="46" reported="46" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="31,10" turn="45"/>
            </member>
            <member name="b1b" leader="b1b" tile="33,4" men="1" most-men="1" officers="0" as-of="83" reported="83" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="33,5" turn="45"/>
            </member>
          </members>
        </troops>
        <groups>
          <group squad="r1" presence="there" men="4" seen="95" grew="60" via="b1" cause="51:b1:t1" is-news="false" is-lone="false">
            <stance tile="17,9" facing="95" moving="false" dug-in="0.051000006" flat="false"/>
          </group>
          <group squad="r2" presence="there" men="2" seen="95" grew="35" via="b1" cause="30:b1:s1" is-news="false" is-lone="false">
            <stance tile="19,11" facing="73" moving="false" dug-in="0" flat="false"/>
          </group>
          <group squad="r3" presence="there" men="1" seen="78" grew="36" via="b1" cause="36:b1:t1" is-news="false" is-lone="true">
            <stance tile="3,13" facing="82" moving="false" dug-in="0.3079999" flat="false"/>
          </group>
        </groups>
        <census>
          <item squad="r1" page="0" seen="15" dead="0" is-news="false"/>
          <item squad="r2" page="0" seen="3" dead="0" is-news="false"/>
          <item squad="r3" page="0" seen="1" dead="0" is-news="false"/>
        </census>
        <neighbours>
          <neighbour name="b3" leader="b3" tile="39,2" men="1" most-men="1" officers="1" as-of="80" reported="68" is-fighting="false" is-dug-in="false" is-idle="false"/>
          <neighbour name="b2" leader="b2" tile="26,15" men="1" most-men="1" officers="1" as-of="49" reported="49" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers called="45" help-by="0" patrolled="0">
          <answering tile="16,11" until="121" cause="42:b1:t1"/>
        </peers>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <unit id="b1a" side="blue" rank="grunt" commander="b1" x="31" y="10" facing="258" health="0">
    <order kind="defend" x="31" y="10" cause="7:b1a:t1"/>
    <body health="0" can-step="true" can-fire="false" suppression="0.57500005" pressure="under-fire" spent="1 0 0 0">
      <stance tile="31,10" facing="258" moving="false" dug-in="0.15599996" flat="false"/>
      <felt shots="1" flanking-shots="0" wounds="1" fire-from="270" shot-by="r1c">
        <sign of="shell" east="0" south="0"/>
      </felt>
    </body>
    <exertion came-from="31,10" step-cost="0" owed="0" stepped="0" way="0" turning-to="258" is-digging="true" fired="41" ready="111" died="45">
      <record shots="1" hits="0" kills="0" steps="0"/>
    </exertion>
    <mind rank="grunt" serves="b1">
      <link commander="b1" followed="0" heard="7" ordered="4" seniors="0" reported="31" reported-from="31,10" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="r2" presence="there" seen="41" via="b1a" cause="36:b1a:s1" in-sight="true" is-news="false">
          <stance tile="17,13" facing="100" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r2a" presence="there" seen="41" via="b1a" cause="31:b1a:s1" in-sight="true" is-news="false">
          <stance tile="15,9" facing="115" moving="false" dug-in="0" flat="false"/>
        </contact>
      </contacts>
      <soldier target="r2" retreats="0" fire-from="0" wary-until="0">
        <task kind="defend" route="31,10" post="31,10" watch="288" pace="0.19125" depart="7" release="0" is-wherever-he-is="false" cause="7:b1a:t1">
          <slot right="-1" ahead="-1"/>
          <progress beat="0" beat-cost="0" aim="-1" station="31,10" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="b1b" side="blue" rank="grunt" commander="b1" x="33" y="4" facing="252" health="50">
    <order kind="defend" x="33" y="5" cause="48:b1b:t1"/>
    <body health="50" can-step="true" can-fire="false" suppression="0.47413725" pressure="under-fire" spent="1 0 0 0">
      <stance tile="33,4" facing="252" moving="false" dug-in="0.19999988" flat="true"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="32,4" step-cost="1" owed="0" stepped="55" way="0" turning-to="252" is-digging="true" fired="70" ready="115">
      <record shots="1" hits="1" kills="0" steps="10"/>
    </exertion>
    <mind rank="grunt" serves="b1">
      <link followed="0" heard="53" ordered="45" seniors="0" reported="103" reported-from="33,4" is-called="false">
        <script ended="0" passed="0"/>
        <vacancy disorder="true" left-by="b1" claim-at="128" cause="98:b1b:s1"/>
      </link>
      <contacts>
        <contact unit="r1" presence="there" seen="108" via="b1b" cause="53:b1b:s2" in-sight="true" is-news="false">
          <stance tile="15,9" facing="81" moving="false" dug-in="0.1879999" flat="true"/>
        </contact>
        <contact unit="r1a" presence="there" seen="108" via="b1b" cause="53:b1b:s1" in-sight="true" is-news="false">
          <stance tile="17,7" facing="75" moving="false" dug-in="0.16799994" flat="true"/>
        </contact>
        <contact unit="r1b" presence="there" seen="108" via="b1b" cause="63:b1b:s1" in-sight="true" is-news="false">
          <stance tile="21,9" facing="95" moving="true" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r1c" presence="there" seen="108" via="b1b" cause="48:b1b:s1" in-sight="true" is-news="false">
          <stance tile="14,10" facing="81" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r2" presence="there" seen="50" via="b1" cause="33:b1b:s1" in-sight="false" is-news="false">
          <stance tile="17,13" facing="103" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r2a" presence="there" seen="108" via="b1b" cause="33:b1b:s2" in-sight="true" is-news="false">
          <stance tile="17,8" facing="74" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r3" presence="there" seen="108" via="b1b" cause="103:b1b:s1" in-sight="true" is-news="false">
          <stance tile="3,13" facing="82" moving="false" dug-in="0.42800015" flat="false"/>
        </contact>
      </contacts>
      <soldier target="r1c" retreats="0" fire-from="259" wary-until="126">
        <task kind="defend" route="33,5" post="33,5" watch="262" pace="0.19125" depart="48" release="0" is-wherever-he-is="false" cause="48:b1b:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="33,5" is-finished="false" called="0"/>
        </task>
        <nerve stress="0.40399995" temper="steady"/>
        <legs blocked-turns="0"/>
        <frights shot="105:r1a:f0" loss="107:b1b:t1"/>
        <spot tile="33,4" against="15,9"/>
      </soldier>
    </mind>
  </unit>
  <unit id="b2" side="blue" rank="captain" commander="b" x="26" y="15" facing="293" health="0">
    <order kind="demolish" x="26" y="15" cause="1:b2:t1"/>
    <body health="0" can-step="true" can-fire="false" suppression="0.7594735" pressure="pinned" spent="1 0 0 0">
      <stance tile="26,15" facing="293" moving="false" dug-in="0.020000001" flat="true"/>
      <felt shots="1" flanking-shots="0" wounds="1" fire-from="306" shot-by="r1a"/>
    </body>
    <exertion came-from="27,15" step-cost="0.8" owed="0" stepped="44" way="0" turning-to="293" is-digging="true" fired="49" ready="57" died="52">
      <record shots="1" hits="0" kills="0" steps="4"/>
    </exertion>
    <mind rank="captain" serves="b">
      <link commander="b" followed="0" heard="38" ordered="1" seniors="1" reported="49" reported-from="26,15" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="r1c" presence="there" seen="49" via="b2" cause="49:b2:s1" in-sight="true" is-news="true">
          <stance tile="14,10" facing="90" moving="true" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r2" presence="there" seen="49" via="b2" cause="34:b2:s1" in-sight="true" is-news="true">
          <stance tile="17,13" facing="103" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r2a" presence="there" seen="49" via="b2" cause="34:b2:s2" in-sight="false" is-news="true">
          <stance tile="13,9" facing="117" moving="true" dug-in="0" flat="false"/>
        </contact>
      </contacts>
      <soldier target="r1c" retreats="0" fire-from="297" wary-until="72">
        <task kind="support" route="26,15" post="26,15" watch="292" pace="0.19125" depart="46" release="0" is-wherever-he-is="false" cause="46:b2:t2">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="26,15" is-finished="true" called="0"/>
        </task>
        <nerve stress="0.296" temper="steady"/>
        <legs blocked-turns="0"/>
        <frights shot="51:r1:f0"/>
        <spot tile="26,15" against="14,10"/>
      </soldier>
      <officer office="b2" settled-at="0" is-alert="false" has-news="false" thought="49" waiting-since="49" shelled="446" sapper="b2" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <authored source="author" cause="1:b2:t1" is-begun="false" passed="0" is-done="false" has-failed="false" origin="30,15">
            <order kind="demolish" tile="26,15" not-before="0"/>
          </authored>
          <received source="commander" cause="4:b2:t1" is-begun="false" passed="0" is-done="false" has-failed="false">
            <order kind="defend" tile="26,9" facing="288" not-before="0"/>
          </received>
        </duties>
        <plan course="hold" name="pin" goal="26,15" since="46" cause="46:b2:t2" confirmed="49:b2:t1" ends="50" waited-until="46" waits="0">
          <foe tile="15,11" enemies="3" friends="1" weighed="49"/>
          <parties>
            <party members="b2" route="26,15" release="0" delay="0" role="support"/>
          </parties>
        </plan>
        <troops/>
        <groups>
          <group squad="r1" presence="there" men="1" seen="49" grew="49" via="b2" cause="49:b2:s1" is-news="false" is-lone="true">
            <stance tile="14,10" facing="90" moving="true" dug-in="0" flat="false"/>
          </group>
          <group squad="r2" presence="there" men="2" seen="49" grew="34" via="b2" cause="29:b2:s1" is-news="false" is-lone="false">
            <stance tile="15,11" facing="117" moving="false" dug-in="0" flat="false"/>
          </group>
        </groups>
        <census>
          <item squad="r1" page="0" seen="8" dead="0" is-news="false"/>
          <item squad="r2" page="0" seen="3" dead="0" is-news="false"/>
        </census>
        <neighbours>
          <neighbour name="b1" leader="b1" tile="30,9" men="3" most-men="3" officers="1" as-of="30" reported="30" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers called="39" help-by="42" patrolled="0"/>
        <suspect tile="17,13" heard="39" until="157" cause="39:b2:t1"/>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <unit id="b3" side="blue" rank="captain" commander="b" x="34" y="3" facing="254" health="0">
    <order kind="defend" x="24" y="0" cause="68:b3:t4"/>
    <body health="0" can-step="false" can-fire="false" suppression="0" pressure="free" spent="9 0 0 0">
      <stance tile="34,3" facing="254" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="1"/>
    </body>
    <exertion came-from="35,3" step-cost="1" owed="0.017285228" stepped="105" way="6" turning-to="254" is-digging="false" fired="105" ready="109" died="106">
      <record shots="9" hits="2" kills="0" steps="7"/>
    </exertion>
    <mind rank="captain" serves="b">
      <link commander="b" followed="0" heard="83" ordered="65" seniors="2" reported="88" reported-from="38,2" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <contacts>
        <contact unit="r1a" presence="there" seen="98" via="b3" cause="78:b3:s1" in-sight="false" is-news="true">
          <stance tile="17,7" facing="87" moving="false" dug-in="0.128" flat="true"/>
        </contact>
        <contact unit="r1c" presence="there" seen="98" via="b3" cause="98:b3:s1" in-sight="false" is-news="true">
          <stance tile="14,10" facing="90" moving="false" dug-in="0" flat="false"/>
        </contact>
        <contact unit="r2a" presence="there" seen="103" via="b3" cause="73:b3:s1" in-sight="true" is-news="true">
          <stance tile="17,8" facing="72" moving="false" dug-in="0" flat="false"/>
        </contact>
      </contacts>
      <soldier target="r2a" retreats="0" fire-from="255" wary-until="120">
        <task kind="defend" route="38,2 35,6 32,6 30,8 25,8 24,7 24,0" post="16,3" watch="225" pace="0.34425" depart="86" release="0" is-wherever-he-is="false" cause="68:b3:t4">
          <slot right="0" ahead="0"/>
          <progress beat="6" beat-cost="14268" aim="4" station="35,6" is-finished="false" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs tried-from="35,3" blocked-turns="0"/>
        <spot tile="34,3" against="17,8"/>
      </soldier>
      <officer office="b3" settled-at="0" is-alert="false" has-news="false" thought="98" shelled="486" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <received source="commander" cause="68:b3:t4" is-begun="true" passed="0" is-done="false" has-failed="false" origin="41,2">
            <order kind="defend" tile="24,0" facing="259" not-before="0"/>
          </received>
        </duties>
        <plan course="march" name="defend" goal="24,0" since="86" cause="68:b3:t4" ends="150" waited-until="86" waits="0">
          <parties>
            <party members="b3" route="38,2 35,6 32,6 30,8 25,8 24,7 24,0" release="0" delay="0" role="assault"/>
          </parties>
        </plan>
        <troops/>
        <groups>
          <group squad="r1" presence="there" men="4" seen="98" grew="83" via="b3" cause="68:b3:t2" is-news="true" is-lone="false">
            <stance tile="16,9" facing="90" moving="false" dug-in="0.064" flat="false"/>
          </group>
          <group squad="r2" presence="there" men="2" seen="98" grew="68" via="b3" cause="68:b3:t1" is-news="true" is-lone="true">
            <stance tile="17,8" facing="73" moving="false" dug-in="0" flat="false"/>
          </group>
          <group squad="r3" presence="there" men="1" seen="63" grew="68" via="b" cause="68:b3:t3" is-news="false" is-lone="true">
            <stance tile="3,13" facing="82" moving="false" dug-in="0.2479998" flat="false"/>
          </group>
        </groups>
        <census>
          <item squad="r1" page="0" seen="15" dead="0" is-news="false"/>
          <item squad="r2" page="0" seen="3" dead="0" is-news="false"/>
          <item squad="r3" page="0" seen="1" dead="0" is-news="false"/>
        </census>
        <neighbours>
          <neighbour name="b1" leader="b1" tile="33,4" men="2" most-men="3" officers="1" as-of="76" reported="76" is-fighting="true" is-dug-in="false" is-idle="false"/>
          <neighbour name="b2" leader="b2" tile="26,15" men="1" most-men="1" officers="1" as-of="49" reported="49" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <messages>
    <message from="r2a" to="r2" sent="108" due="111" cause="108:r2a:t1">
      <content>
        <report office="r2">
          <sender name="r2a" leader="r2a" tile="17,8" men="1" most-men="1" officers="0" as-of="108" reported="108" is-fighting="true" is-dug-in="false" is-idle="false"/>
          <contacts>
            <contact unit="b1" presence="dead" seen="98" via="r2a" cause="48:r2a:s1" in-sight="false" is-news="false">
              <stance tile="31,10" facing="275" moving="false" dug-in="0.6080002" flat="true"/>
            </contact>
            <contact unit="b3" presence="there" seen="103" via="r2a" cause="78:r2a:s1" in-sight="false" is-news="false">
              <stance tile="35,3" facing="254" moving="true" dug-in="0" flat="false"/>
            </contact>
          </contacts>
        </report>
      </content>
    </message>
    <message from="r1" to="r1a" office="r1" sent="110" due="113" cause="110:r1:t3">
      <content>
        <task kind="hold" route="17,7" post="17,7" watch="80" pace="0" depart="0" release="0" is-wherever-he-is="true">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" station="0,0" is-finished="false" called="0"/>
          <detail scouts="false" is-massed="true"/>
        </task>
      </content>
    </message>
    <message from="r1" to="r1c" office="r1" sent="110" due="113" cause="110:r1:t4">
      <content>
        <task kind="hold" route="14,10" post="14,10" watch="80" pace="0" depart="0" release="0" is-wherever-he-is="true">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" station="0,0" is-finished="false" called="0"/>
          <detail scouts="false" is-massed="true"/>
        </task>
      </content>
    </message>
    <message from="r1" to="r1b" office="r1" sent="110" due="113" cause="110:r1:t5">
      <content>
        <task kind="move" route="21,9 31,8 32,7" post="32,7" watch="80" pace="0.19125" depart="110" release="0" is-wherever-he-is="false">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" station="0,0" is-finished="false" called="0"/>
        </task>
      </content>
    </message>
    <message from="b" to="b1" office="b" sent="110" due="113">
      <content>
        <digest seniors="0">
          <script ended="0" passed="0"/>
          <neighbours>
            <neighbour name="b2" leader="b2" tile="26,15" men="1" most-men="1" officers="1" as-of="49" reported="49" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="26,9" turn="1"/>
            </neighbour>
          </neighbours>
        </digest>
      </content>
    </message>
    <message from="b" to="b2" office="b" sent="110" due="113">
      <content>
        <digest seniors="1">
          <script ended="0" passed="0"/>
          <groups>
            <group squad="r2" presence="there" men="2" seen="95" grew="37" via="b1" cause="32:b:t1" is-news="true" is-lone="false">
              <stance tile="19,11" facing="73" moving="false" dug-in="0" flat="false"/>
            </group>
            <group squad="r1" presence="there" men="4" seen="95" grew="79" via="b1" cause="52:b:t1" is-news="true" is-lone="false">
              <stance tile="17,9" facing="95" moving="false" dug-in="0.051000006" flat="false"/>
            </group>
            <group squad="r3" presence="there" men="1" seen="78" grew="39" via="b1" cause="39:b:t1" is-news="true" is-lone="true">
              <stance tile="3,13" facing="82" moving="false" dug-in="0.3079999" flat="false"/>
            </group>
          </groups>
          <tallies>
            <tally squad="r2" page="0" seen="3" dead="0" is-news="true"/>
            <tally squad="r1" page="0" seen="15" dead="0" is-news="true"/>
            <tally squad="r3" page="0" seen="1" dead="0" is-news="true"/>
          </tallies>
          <neighbours>
            <neighbour name="b1" leader="b1" tile="33,4" men="2" most-men="3" officers="1" as-of="96" reported="96" is-fighting="true" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="28,4" turn="1"/>
            </neighbour>
          </neighbours>
        </digest>
      </content>
    </message>
  </messages>
  <network>
    <offices>
      <office name="r" holder="r" vacancy-announced="false"/>
      <office name="r1" holder="r1" vacancy-announced="false"/>
      <office name="r2" holder="r2" vacancy-announced="false"/>
      <office name="r3" holder="r3" vacancy-announced="false"/>
      <office name="b" holder="b" vacancy-announced="false"/>
      <office name="b1" holder="b1" vacancy-announced="true"/>
      <office name="b2" holder="b2" vacancy-announced="false"/>
      <office name="b3" holder="b3" vacancy-announced="false"/>
    </offices>
  </network>
  <checksum value="1a178afa83afceb6"/>
</ares-dump>
