<?xml version="1.0" encoding="UTF-8"?>
<ares-dump version="1" rules-version="2" scenario="all-arms" seed="0" turn="60" hash="2a89f8ceb86061bf2b9e84b4311f0896">
  <summary turn="60" shots="0" unit-turns="780" red-alive="8" blue-alive="6">
    <field spent-mines="21,10">
      <bystanders>
        <bystander kind="civilian" tile="19,13" came-from="20,12" stepped="24" step-turns="12" home="20,12" calm="0"/>
        <bystander kind="animal" tile="17,4" came-from="18,5" stepped="47" step-turns="12" home="18,5" calm="0"/>
      </bystanders>
    </field>
    <cuttings>
      <cutting engineer="b2" tile="27,15" begun="13"/>
    </cuttings>
    <rulings settings="0">
      <flags>
        <flag holder="blue" is-open="true" since="0"/>
      </flags>
      <red points="0" has-won="false">
        <found>
          <item objective="0" holder="blue" is-open="true" as-of="0"/>
        </found>
        <sent>
          <item objective="0" holder="blue" is-open="true" as-of="0"/>
        </sent>
      </red>
      <blue points="0" has-won="false">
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
  <given-orders>
    <given-order turn="0" officer="r1" instruction="delegate"/>
    <given-order turn="0" officer="r2" instruction="delegate"/>
    <given-order turn="0" officer="r3" instruction="delegate"/>
    <given-order turn="0" officer="r1">
      <instruction>
        <decide remark="for the bridge">
          <dispatches>
            <dispatche to="r1">
              <order kind="attack" tile="26,9" not-before="0"/>
            </dispatche>
          </dispatches>
        </decide>
      </instruction>
    </given-order>
    <given-order turn="10" officer="r1">
      <instruction>
        <decide remark="for the bridge"/>
      </instruction>
    </given-order>
    <given-order turn="20" officer="r1">
      <instruction>
        <decide remark="for the bridge"/>
      </instruction>
    </given-order>
    <given-order turn="30" officer="r1">
      <instruction>
        <decide remark="for the bridge"/>
      </instruction>
    </given-order>
    <given-order turn="40" officer="r1">
      <instruction>
        <decide remark="for the bridge"/>
      </instruction>
    </given-order>
    <given-order turn="50" officer="r1">
      <instruction>
        <decide remark="for the bridge"/>
      </instruction>
    </given-order>
  </given-orders>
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
      <soldier retreats="0" fire-from="0" wary-until="0">
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="r" settled-at="0" is-alert="false" has-news="false" thought="55" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false"/>
        <plan course="march" name="take bridge" goal="26,9" since="55" cause="55:r:t1" ends="55" waited-until="55" waits="0"/>
        <troops>
          <members>
            <member name="r1" leader="r1" tile="15,8" men="4" most-men="4" officers="1" as-of="50" reported="50" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="attack" tile="26,9" turn="1"/>
            </member>
            <member name="r2" leader="r2" tile="10,13" men="2" most-men="2" officers="1" as-of="51" reported="51" is-fighting="false" is-dug-in="false" is-idle="true">
              <ordered kind="defend" tile="25,14" turn="55"/>
            </member>
            <member name="r3" leader="r3" tile="3,13" men="1" most-men="1" officers="1" as-of="60" reported="56" is-fighting="false" is-dug-in="false" is-idle="true">
              <ordered kind="support" tile="26,9" turn="55"/>
            </member>
          </members>
        </troops>
        <groups>
          <group presence="there" men="5" seen="0" grew="0" via="r" cause="1:r:t1" is-news="false" is-lone="false">
            <stance tile="31,9" facing="0" moving="false" dug-in="0" flat="false"/>
          </group>
        </groups>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
        <ledger>
          <item garrison="5">
            <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
          </item>
        </ledger>
        <postings>
          <posting troop="r1" objective="0" kind="attack" is-all-out="true"/>
          <posting troop="r2" objective="0" kind="defend" is-all-out="false"/>
          <posting troop="r3" objective="0" kind="attack" is-all-out="true"/>
        </postings>
      </officer>
    </mind>
  </unit>
  <unit id="r1" side="red" rank="captain" commander="r" x="16" y="8" facing="97" health="100">
    <order kind="attack" x="26" y="9" cause="1:r1:t3"/>
    <body health="100" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="16,8" facing="97" moving="false" dug-in="0.004" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="15,8" step-cost="0.8" owed="0" stepped="55" way="0" turning-to="97" is-digging="true" ready="0">
      <record shots="0" hits="0" kills="0" steps="6"/>
    </exertion>
    <mind rank="captain" serves="r">
      <link commander="r" followed="0" heard="58" ordered="1" seniors="0" reported="50" reported-from="15,8" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <findings>
        <finding learned="59" cause="59:r1:t1">
          <feature>
            <mine tile="21,10" heading="99"/>
          </feature>
        </finding>
      </findings>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="hold" route="16,8" post="16,8" watch="97" pace="0" depart="0" release="0" is-wherever-he-is="false" cause="59:r1:t2">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="16,8" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="r1" settled-at="0" is-alert="false" has-news="false" thought="60" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <outside source="outside" cause="1:r1:t3" is-begun="true" passed="0" is-done="false" has-failed="false" origin="10,7">
            <order kind="attack" tile="26,9" not-before="0"/>
          </outside>
          <received source="commander" cause="4:r1:t1" is-begun="false" passed="0" is-done="false" has-failed="false">
            <order kind="attack" tile="26,9" facing="90" not-before="0" phase="assault"/>
          </received>
        </duties>
        <plan course="march" name="breach" goal="26,9" since="59" cause="59:r1:t2" ends="1065" waited-until="59" waits="0">
          <parties>
            <party members="r1b" route="18,8 26,9" release="0" delay="0" role="assault"/>
          </parties>
        </plan>
        <troops>
          <members>
            <member name="r1a" leader="r1a" tile="17,7" men="1" most-men="1" officers="0" as-of="60" reported="50" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="hold" tile="16,7" turn="59"/>
            </member>
            <member name="r1b" leader="r1b" tile="19,8" men="1" most-men="1" officers="0" as-of="60" reported="53" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="move" tile="26,9" turn="59"/>
            </member>
            <member name="r1c" leader="r1c" tile="18,9" men="1" most-men="1" officers="0" as-of="60" reported="55" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="hold" tile="18,9" turn="59"/>
            </member>
          </members>
        </troops>
        <neighbours>
          <neighbour name="r2" leader="r2" tile="10,13" men="2" most-men="2" officers="1" as-of="51" reported="51" is-fighting="false" is-dug-in="false" is-idle="true"/>
          <neighbour name="r3" leader="r3" tile="3,13" men="1" most-men="1" officers="1" as-of="55" reported="46" is-fighting="false" is-dug-in="false" is-idle="true"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
        <ledger>
          <item garrison="0">
            <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
          </item>
        </ledger>
        <desk is-released="false" is-delegated="true" remarked="51:r1:t1" last-mine="59">
          <files>
            <file troop="r1" accounted="1" leader="r1" unsettled-until="1" men="4">
              <issued sent="1" due="1" awaits-signal="false" cause="1:r1:t2">
                <order kind="attack" tile="26,9" not-before="0"/>
              </issued>
              <account is-written="false" heard="1" conduct="under-way">
                <task kind="attack" tile="26,9"/>
              </account>
            </file>
          </files>
          <log>
            <item turn="1">
              <topic>
                <in-command man="r1"/>
              </topic>
            </item>
            <item turn="1">
              <topic>
                <sent troop="r1" start="0" on-signal="false">
                  <errand kind="attack" tile="26,9"/>
                </sent>
              </topic>
            </item>
            <item turn="1">
              <topic>
                <account troop="r1" is-an-answer="true">
                  <account is-written="false" heard="1" conduct="under-way">
                    <task kind="attack" tile="26,9"/>
                  </account>
                </account>
              </topic>
            </item>
            <item turn="4">
              <topic>
                <orders>
                  <errand kind="attack" tile="26,9"/>
                </orders>
              </topic>
            </item>
            <item turn="59">
              <topic>
                <found what="mine" tile="21,10"/>
              </topic>
            </item>
          </log>
          <orders kind="attack" tile="26,9"/>
          <holders>
            <holder side="blue"/>
          </holders>
        </desk>
        <liaison heard="1"/>
      </officer>
    </mind>
  </unit>
  <unit id="r1a" side="red" rank="grunt" commander="r1" x="18" y="7" facing="99" health="100">
    <order kind="attack" x="25" y="8" cause="4:r1a:t1"/>
    <body health="100" can-step="false" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="18,7" facing="99" moving="true" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="17,7" step-cost="1" owed="0.6225889" stepped="60" way="0" turning-to="99" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="10"/>
    </exertion>
    <mind rank="grunt" serves="r1">
      <link commander="r1" followed="0" heard="53" ordered="1" seniors="0" reported="30" reported-from="15,7" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="attack" route="10,7 11,8 13,8 26,9" post="25,8" watch="90" pace="0.19125" depart="19" release="0" is-wherever-he-is="false" cause="4:r1a:t1">
          <slot right="-1" ahead="-1"/>
          <progress beat="10" beat-cost="17343" aim="9" station="19,7" is-finished="false" called="36"/>
          <team fires-first="true" bound="12"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs tried-from="17,7" blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r1b" side="red" rank="grunt" commander="r1" x="19" y="8" facing="99" health="100">
    <order kind="attack" x="26" y="9" cause="4:r1b:t1"/>
    <body health="100" can-step="false" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="19,8" facing="99" moving="true" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="18,8" step-cost="0.8" owed="2.0749998" stepped="55" way="0" turning-to="99" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="10"/>
    </exertion>
    <mind rank="grunt" serves="r1">
      <link commander="r1" followed="0" heard="53" ordered="1" seniors="1" reported="53" reported-from="18,8" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <findings>
        <finding learned="56" cause="56:r1b:t1">
          <feature>
            <mine tile="21,10" heading="99"/>
          </feature>
        </finding>
      </findings>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="attack" route="10,7 11,8 13,8 26,9" post="26,9" watch="90" pace="0.19125" depart="19" release="0" is-wherever-he-is="false" cause="4:r1b:t1">
          <slot right="0" ahead="0"/>
          <progress beat="9" beat-cost="15115" aim="9" station="19,8" is-finished="false" called="0"/>
          <team fires-first="false" bound="12"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs tried-from="18,8" blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r1c" side="red" rank="grunt" commander="r1" x="19" y="9" facing="99" health="120">
    <order kind="attack" x="25" y="10" cause="4:r1c:t1"/>
    <body health="120" can-step="false" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="19,9" facing="99" moving="true" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="18,9" step-cost="0.9989848" owed="0.5739848" stepped="60" way="0" turning-to="99" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="13"/>
    </exertion>
    <mind rank="grunt" serves="r1">
      <link commander="r1" followed="0" heard="53" ordered="1" seniors="2" reported="55" reported-from="18,9" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="attack" route="10,7 11,8 13,8 26,9" post="25,10" watch="90" pace="0.19125" depart="19" release="0" is-wherever-he-is="false" cause="4:r1c:t1">
          <slot right="1" ahead="-1"/>
          <progress beat="10" beat-cost="17343" aim="9" station="19,9" is-finished="false" called="0"/>
          <team fires-first="true" bound="12"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs tried-from="18,9" blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r2" side="red" rank="captain" commander="r" x="14" y="12" facing="90" health="130">
    <order kind="hold" x="14" y="12" cause="1:r2:t1"/>
    <body health="130" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="14,12" facing="90" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="14,12" step-cost="0" owed="0" stepped="0" way="0" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="0"/>
    </exertion>
    <mind rank="captain" serves="r">
      <link commander="r" followed="0" heard="58" ordered="55" seniors="1" reported="51" reported-from="14,12" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="hold" route="14,12" post="14,12" pace="0" depart="0" release="0" is-wherever-he-is="false" cause="1:r2:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="14,12" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="r2" settled-at="0" is-alert="false" has-news="false" thought="51" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <outside source="outside" cause="1:r2:t1" is-begun="true" passed="0" is-done="true" has-failed="false" origin="14,12">
            <order kind="hold" tile="14,12" not-before="0"/>
          </outside>
          <received source="commander" cause="58:r2:t1" is-begun="false" passed="0" is-done="false" has-failed="false">
            <order kind="defend" tile="25,14" facing="86" not-before="0"/>
          </received>
        </duties>
        <plan course="march" name="hold" goal="14,12" since="1" cause="1:r2:t1" ends="1" waited-until="1" waits="0"/>
        <troops>
          <members>
            <member name="r2a" leader="r2a" tile="10,13" men="1" most-men="1" officers="0" as-of="39" reported="39" is-fighting="false" is-dug-in="false" is-idle="true">
              <ordered kind="hold" tile="10,13" turn="1"/>
            </member>
          </members>
        </troops>
        <neighbours>
          <neighbour name="r3" leader="r3" tile="3,13" men="1" most-men="1" officers="1" as-of="55" reported="46" is-fighting="false" is-dug-in="false" is-idle="true"/>
          <neighbour name="r1" leader="r1" tile="15,8" men="4" most-men="4" officers="1" as-of="50" reported="50" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
        <ledger>
          <item garrison="0">
            <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
          </item>
        </ledger>
        <desk is-released="false" is-delegated="true">
          <files>
            <file troop="r2" accounted="51" leader="r2" unsettled-until="1" men="2">
              <account is-written="false" conduct="done">
                <task kind="hold" tile="14,12"/>
              </account>
            </file>
          </files>
          <log>
            <item turn="1">
              <topic>
                <in-command man="r2"/>
              </topic>
            </item>
            <item turn="4">
              <topic>
                <orders>
                  <errand kind="attack" tile="25,14"/>
                </orders>
              </topic>
            </item>
            <item turn="51">
              <topic>
                <account troop="r2" is-an-answer="false">
                  <account is-written="false" conduct="done">
                    <task kind="hold" tile="14,12"/>
                  </account>
                </account>
              </topic>
            </item>
            <item turn="58">
              <topic>
                <orders>
                  <errand kind="defend" tile="25,14"/>
                </orders>
              </topic>
            </item>
          </log>
          <orders kind="defend" tile="25,14"/>
          <holders>
            <holder side="blue"/>
          </holders>
        </desk>
      </officer>
    </mind>
  </unit>
  <unit id="r2a" side="red" rank="grunt" commander="r2" x="10" y="13" facing="90" health="200">
    <order kind="hold" x="10" y="13" cause="4:r2a:t1"/>
    <body health="200" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="10,13" facing="90" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="10,13" step-cost="0" owed="0" stepped="0" way="0" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="0"/>
    </exertion>
    <mind rank="grunt" serves="r2">
      <link commander="r2" followed="0" heard="4" ordered="1" seniors="0" reported="39" reported-from="10,13" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="hold" route="10,13" post="10,13" pace="0" depart="0" release="0" is-wherever-he-is="false" cause="4:r2a:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="10,13" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="r3" side="red" rank="captain" commander="r" x="3" y="13" facing="90" health="100">
    <order kind="hold" x="3" y="13" cause="1:r3:t1"/>
    <body health="100" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="3,13" facing="90" moving="false" dug-in="0.23999982" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="3,13" step-cost="0" owed="0" stepped="0" way="0" is-digging="true" ready="0">
      <record shots="0" hits="0" kills="0" steps="0"/>
    </exertion>
    <mind rank="captain" serves="r">
      <link commander="r" followed="0" heard="58" ordered="55" seniors="2" reported="56" reported-from="3,13" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="hold" route="3,13" post="3,13" pace="0" depart="0" release="0" is-wherever-he-is="false" cause="1:r3:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="3,13" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="r3" settled-at="0" is-alert="false" has-news="false" thought="56" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <outside source="outside" cause="1:r3:t1" is-begun="true" passed="0" is-done="true" has-failed="false" origin="3,13">
            <order kind="hold" tile="3,13" not-before="0"/>
          </outside>
          <authored source="author" cause="1:r3:t2" is-begun="false" passed="0" is-done="false" has-failed="false">
            <order kind="bombard" tile="31,9" not-before="0"/>
          </authored>
          <received source="commander" cause="58:r3:t1" is-begun="false" passed="0" is-done="false" has-failed="false">
            <order kind="support" tile="26,9" not-before="0"/>
          </received>
        </duties>
        <plan course="march" name="hold" goal="3,13" since="1" cause="1:r3:t1" ends="1" waited-until="1" waits="0"/>
        <troops/>
        <neighbours>
          <neighbour name="r2" leader="r2" tile="10,13" men="2" most-men="2" officers="1" as-of="51" reported="51" is-fighting="false" is-dug-in="false" is-idle="true"/>
          <neighbour name="r1" leader="r1" tile="15,8" men="4" most-men="4" officers="1" as-of="50" reported="50" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
        <ledger>
          <item garrison="0">
            <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
          </item>
        </ledger>
        <desk is-released="false" is-delegated="true">
          <files>
            <file troop="r3" accounted="6" leader="r3" unsettled-until="1" men="1">
              <account is-written="false" conduct="done">
                <task kind="hold" tile="3,13"/>
              </account>
            </file>
          </files>
          <log>
            <item turn="1">
              <topic>
                <in-command man="r3"/>
              </topic>
            </item>
            <item turn="1">
              <topic>
                <orders>
                  <errand kind="bombard" tile="31,9"/>
                </orders>
              </topic>
            </item>
            <item turn="6">
              <topic>
                <account troop="r3" is-an-answer="false">
                  <account is-written="false" conduct="done">
                    <task kind="hold" tile="3,13"/>
                  </account>
                </account>
              </topic>
            </item>
          </log>
          <orders kind="bombard" tile="31,9"/>
          <holders>
            <holder side="blue"/>
          </holders>
        </desk>
      </officer>
    </mind>
  </unit>
  <unit id="b" side="blue" rank="colonel" commander="" x="36" y="10" facing="276" health="100">
    <body health="100" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="36,10" facing="276" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="37,9" step-cost="1.2725888" owed="0" stepped="18" way="0" turning-to="276" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="5"/>
    </exertion>
    <mind rank="colonel">
      <link followed="0" heard="0" ordered="0" seniors="0" reported="0" reported-from="41,9" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="move" route="41,9 37,9 36,10" post="36,10" watch="276" pace="0.2125" depart="1" release="0" is-wherever-he-is="false" cause="1:b:t1">
          <slot right="0" ahead="0"/>
          <progress beat="5" beat-cost="8811" aim="5" station="36,10" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="b" settled-at="0" is-alert="false" has-news="false" thought="33" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false"/>
        <plan course="march" name="guard bridge" goal="26,9" since="1" cause="1:b:t1" ends="1" waited-until="1" waits="0"/>
        <troops>
          <members>
            <member name="b1" leader="b1" tile="30,8" men="3" most-men="3" officers="1" as-of="43" reported="43" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="28,4" turn="1"/>
            </member>
            <member name="b2" leader="b2" tile="28,15" men="1" most-men="1" officers="1" as-of="53" reported="53" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="26,9" turn="1"/>
            </member>
          </members>
        </troops>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
        <ledger>
          <item garrison="0">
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
  <unit id="b1" side="blue" rank="captain" commander="b" x="31" y="9" facing="288" health="100">
    <order kind="defend" x="28" y="4" cause="4:b1:t1"/>
    <body health="100" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="31,9" facing="288" moving="false" dug-in="1" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="31,9" step-cost="0" owed="0" stepped="0" way="0" turning-to="288" is-digging="true" ready="0">
      <record shots="0" hits="0" kills="0" steps="0"/>
    </exertion>
    <mind rank="captain" serves="b">
      <link commander="b" followed="0" heard="36" ordered="1" seniors="0" reported="43" reported-from="31,9" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="defend" route="31,9" post="31,9" watch="288" pace="0.19125" depart="7" release="0" is-wherever-he-is="false" cause="4:b1:t1">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" aim="0" station="31,9" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="b1" settled-at="0" is-alert="false" has-news="false" thought="53" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <received source="commander" cause="4:b1:t1" is-begun="true" passed="0" is-done="false" has-failed="false" origin="31,9">
            <order kind="defend" tile="28,4" facing="288" not-before="0"/>
          </received>
        </duties>
        <plan course="march" name="defend" goal="28,4" since="4" cause="4:b1:t1" ends="37" waited-until="4" waits="0">
          <parties>
            <party members="b1 b1a b1b" route="31,9 29,7 28,4" release="0" delay="0" role="assault"/>
          </parties>
        </plan>
        <troops>
          <members>
            <member name="b1a" leader="b1a" tile="31,10" men="1" most-men="1" officers="0" as-of="6" reported="6" is-fighting="false" is-dug-in="false" is-idle="true">
              <ordered kind="defend" tile="31,10" turn="4"/>
            </member>
            <member name="b1b" leader="b1b" tile="31,4" men="1" most-men="1" officers="0" as-of="48" reported="29" is-fighting="false" is-dug-in="false" is-idle="false">
              <ordered kind="defend" tile="33,4" turn="4"/>
            </member>
          </members>
        </troops>
        <neighbours>
          <neighbour name="b2" leader="b2" tile="28,15" men="1" most-men="1" officers="1" as-of="13" reported="13" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <unit id="b1a" side="blue" rank="grunt" commander="b1" x="31" y="10" facing="288" health="100">
    <order kind="defend" x="31" y="10" cause="7:b1a:t1"/>
    <body health="100" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="31,10" facing="288" moving="false" dug-in="0.21599986" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="31,10" step-cost="0" owed="0" stepped="0" way="0" turning-to="288" is-digging="true" ready="0">
      <record shots="0" hits="0" kills="0" steps="0"/>
    </exertion>
    <mind rank="grunt" serves="b1">
      <link commander="b1" followed="0" heard="7" ordered="4" seniors="0" reported="6" reported-from="31,10" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="defend" route="31,10" post="31,10" watch="288" pace="0.19125" depart="7" release="0" is-wherever-he-is="false" cause="7:b1a:t1">
          <slot right="-1" ahead="-1"/>
          <progress beat="0" beat-cost="0" aim="-1" station="31,10" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="b1b" side="blue" rank="grunt" commander="b1" x="33" y="4" facing="318" health="100">
    <order kind="defend" x="33" y="4" cause="7:b1b:t1"/>
    <body health="100" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="33,4" facing="318" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="32,4" step-cost="1" owed="0" stepped="55" way="0" turning-to="288" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="10"/>
    </exertion>
    <mind rank="grunt" serves="b1">
      <link commander="b1" followed="0" heard="7" ordered="4" seniors="1" reported="29" reported-from="33,4" is-called="true">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="defend" route="31,9 29,7 28,4" post="33,4" watch="288" pace="0.19125" depart="7" release="0" is-wherever-he-is="false" cause="7:b1b:t1">
          <slot right="1" ahead="-1"/>
          <progress beat="5" beat-cost="11461" aim="4" station="29,5" is-finished="true" called="0"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
    </mind>
  </unit>
  <unit id="b2" side="blue" rank="captain" commander="b" x="28" y="15" facing="270" health="100">
    <order kind="demolish" x="26" y="15" cause="1:b2:t1"/>
    <body health="100" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="28,15" facing="270" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="29,15" step-cost="1" owed="0" stepped="7" way="0" turning-to="270" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="2"/>
    </exertion>
    <mind rank="captain" serves="b">
      <link commander="b" followed="0" heard="36" ordered="1" seniors="1" reported="53" reported-from="28,15" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <task kind="move" route="30,15 28,15" post="28,15" watch="270" pace="100" depart="1" release="0" is-wherever-he-is="false" cause="1:b2:t1">
          <slot right="0" ahead="0"/>
          <progress beat="2" beat-cost="3940" aim="2" station="28,15" is-finished="true" called="0"/>
          <detail cut="27,15" scouts="false" is-massed="false"/>
        </task>
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="b2" settled-at="0" is-alert="false" has-news="false" thought="53" sapper="b2" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false">
          <authored source="author" cause="1:b2:t1" is-begun="true" passed="0" is-done="false" has-failed="false" origin="30,15">
            <order kind="demolish" tile="26,15" not-before="0"/>
          </authored>
          <received source="commander" cause="4:b2:t1" is-begun="false" passed="0" is-done="false" has-failed="false">
            <order kind="defend" tile="26,9" facing="288" not-before="0"/>
          </received>
        </duties>
        <plan course="march" name="demolish" goal="27,15" since="1" cause="1:b2:t1" ends="5" waited-until="1" waits="0"/>
        <troops/>
        <neighbours>
          <neighbour name="b1" leader="b1" tile="31,9" men="3" most-men="3" officers="1" as-of="23" reported="23" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </neighbours>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <unit id="b3" side="blue" rank="captain" commander="b" x="41" y="2" facing="270" health="0">
    <body health="0" can-step="true" can-fire="true" suppression="0" pressure="free" spent="0 0 0 0">
      <stance tile="41,2" facing="270" moving="false" dug-in="0" flat="false"/>
      <felt shots="0" flanking-shots="0" wounds="0"/>
    </body>
    <exertion came-from="41,2" step-cost="0" owed="0" stepped="0" way="0" is-digging="false" ready="0">
      <record shots="0" hits="0" kills="0" steps="0"/>
    </exertion>
    <mind rank="captain" serves="b">
      <link commander="b" followed="0" heard="0" ordered="0" seniors="2" reported="0" reported-from="41,2" is-called="false">
        <script ended="0" passed="0"/>
      </link>
      <soldier retreats="0" fire-from="0" wary-until="0">
        <nerve stress="0" temper="steady"/>
        <legs blocked-turns="0"/>
      </soldier>
      <officer office="b3" settled-at="0" is-alert="true" has-news="false" thought="0" asked="0" bides="false">
        <duties authored-ended="0" passed-before="0" is-biding="false" has-changed="false"/>
        <troops/>
        <occupancy men="0" as-of="0"/>
        <announced ended="0" passed="0"/>
        <peers help-by="0" patrolled="0"/>
        <scouts/>
      </officer>
    </mind>
  </unit>
  <messages>
    <message from="r1" to="r" office="r1" sent="59" due="62" cause="59:r1:t1">
      <content>
        <found learned="59" cause="59:r1:t1">
          <feature>
            <mine tile="21,10" heading="99"/>
          </feature>
        </found>
      </content>
    </message>
    <message from="r1" to="r1a" office="r1" sent="59" due="62" cause="59:r1:t3">
      <content>
        <task kind="hold" route="16,7" post="16,7" watch="97" pace="0" depart="0" release="0" is-wherever-he-is="true">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" station="0,0" is-finished="false" called="0"/>
        </task>
      </content>
    </message>
    <message from="r1" to="r1c" office="r1" sent="59" due="62" cause="59:r1:t4">
      <content>
        <task kind="hold" route="18,9" post="18,9" watch="97" pace="0" depart="0" release="0" is-wherever-he-is="true">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" station="0,0" is-finished="false" called="0"/>
        </task>
      </content>
    </message>
    <message from="r1" to="r1b" office="r1" sent="59" due="62" cause="59:r1:t5">
      <content>
        <task kind="move" route="18,8 26,9" post="26,9" watch="97" pace="0.19125" depart="59" release="0" is-wherever-he-is="false">
          <slot right="0" ahead="0"/>
          <progress beat="0" beat-cost="0" station="0,0" is-finished="false" called="0"/>
        </task>
      </content>
    </message>
    <message from="b1b" to="b1" sent="60" due="63">
      <content>
        <report office="b1">
          <sender name="b1b" leader="b1b" tile="33,4" men="1" most-men="1" officers="0" as-of="60" reported="60" is-fighting="false" is-dug-in="false" is-idle="false"/>
        </report>
      </content>
    </message>
    <message from="r" to="r" sent="60" due="66">
      <content>
        <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
      </content>
    </message>
    <message from="b" to="b" sent="60" due="66">
      <content>
        <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
      </content>
    </message>
    <message from="r1" to="r1" sent="60" due="69">
      <content>
        <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
      </content>
    </message>
    <message from="r2" to="r2" sent="60" due="69">
      <content>
        <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
      </content>
    </message>
    <message from="r3" to="r3" sent="60" due="69">
      <content>
        <tenancy objective="0" holder="blue" is-open="true" as-of="0"/>
      </content>
    </message>
  </messages>
  <network delegated="r1 r2 r3">
    <offices>
      <office name="r" holder="r" vacancy-announced="false"/>
      <office name="r1" holder="r1" vacancy-announced="false"/>
      <office name="r2" holder="r2" vacancy-announced="false"/>
      <office name="r3" holder="r3" vacancy-announced="false"/>
      <office name="b" holder="b" vacancy-announced="false"/>
      <office name="b1" holder="b1" vacancy-announced="false"/>
      <office name="b2" holder="b2" vacancy-announced="false"/>
      <office name="b3" holder="b3" vacancy-announced="false"/>
    </offices>
  </network>
  <checksum value="efdd36f544b3a77c"/>
</ares-dump>
