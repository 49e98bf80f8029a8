<?xml version="1.0" encoding="UTF-8"?>
<ares version="1">
  <formation id="line" name="Line abreast">
    <slot x="0" y="0"/>
    <slot x="-1" y="0"/>
    <slot x="1" y="0"/>
    <slot x="-2" y="0"/>
    <slot x="2" y="0"/>
    <slot x="-3" y="0"/>
    <slot x="3" y="0"/>
    <slot x="-4" y="0"/>
    <slot x="4" y="0"/>
    <slot x="-5" y="0"/>
    <slot x="5" y="0"/>
    <slot x="-6" y="0"/>
    <slot x="6" y="0"/>
    <slot x="-7" y="0"/>
    <slot x="7" y="0"/>
  </formation>
  <formation id="column" name="Column of twos">
    <slot x="0" y="0"/>
    <slot x="0" y="-1"/>
    <slot x="1" y="-1"/>
    <slot x="0" y="-2"/>
    <slot x="1" y="-2"/>
    <slot x="0" y="-3"/>
    <slot x="1" y="-3"/>
    <slot x="0" y="-4"/>
    <slot x="1" y="-4"/>
    <slot x="0" y="-5"/>
    <slot x="1" y="-5"/>
    <slot x="0" y="-6"/>
    <slot x="1" y="-6"/>
    <slot x="0" y="-7"/>
    <slot x="1" y="-7"/>
  </formation>
  <formation id="wedge" name="Wedge">
    <slot x="0" y="0"/>
    <slot x="-1" y="-1"/>
    <slot x="1" y="-1"/>
    <slot x="-2" y="-2"/>
    <slot x="2" y="-2"/>
    <slot x="-3" y="-3"/>
    <slot x="3" y="-3"/>
    <slot x="-4" y="-4"/>
    <slot x="4" y="-4"/>
    <slot x="-5" y="-5"/>
    <slot x="5" y="-5"/>
    <slot x="0" y="-3"/>
    <slot x="-1" y="-4"/>
    <slot x="1" y="-4"/>
    <slot x="0" y="-5"/>
  </formation>
  <formation id="vee" name="Vee">
    <slot x="0" y="0"/>
    <slot x="-1" y="1"/>
    <slot x="1" y="1"/>
    <slot x="-2" y="2"/>
    <slot x="2" y="2"/>
    <slot x="-3" y="3"/>
    <slot x="3" y="3"/>
    <slot x="-4" y="4"/>
    <slot x="4" y="4"/>
    <slot x="-5" y="5"/>
    <slot x="5" y="5"/>
    <slot x="-2" y="0"/>
    <slot x="2" y="0"/>
    <slot x="-1" y="-1"/>
    <slot x="1" y="-1"/>
  </formation>
  <formation id="box" name="Box">
    <slot x="0" y="0"/>
    <slot x="-1" y="1"/>
    <slot x="1" y="1"/>
    <slot x="-1" y="-1"/>
    <slot x="1" y="-1"/>
    <slot x="0" y="1"/>
    <slot x="-1" y="0"/>
    <slot x="1" y="0"/>
    <slot x="0" y="-1"/>
    <slot x="-2" y="1"/>
    <slot x="2" y="1"/>
    <slot x="-2" y="0"/>
    <slot x="2" y="0"/>
    <slot x="-2" y="-1"/>
    <slot x="2" y="-1"/>
  </formation>
  <formation id="ring" name="Ring">
    <slot x="0" y="0"/>
    <slot x="0" y="3"/>
    <slot x="0" y="-3"/>
    <slot x="-3" y="1"/>
    <slot x="3" y="1"/>
    <slot x="-2" y="-2"/>
    <slot x="2" y="-2"/>
    <slot x="-2" y="2"/>
    <slot x="2" y="2"/>
    <slot x="-3" y="-1"/>
    <slot x="3" y="-1"/>
    <slot x="-1" y="3"/>
    <slot x="1" y="3"/>
    <slot x="-1" y="-3"/>
    <slot x="1" y="-3"/>
  </formation>
  <tactic id="frontal" name="Frontal assault">
    <route>
      <point x="0" y="1"/>
    </route>
  </tactic>
  <tactic id="left-hook" name="Left hook">
    <route share="1">
      <point x="0" y="0.65"/>
    </route>
    <route share="2">
      <point x="-0.7" y="0.45"/>
      <point x="-0.7" y="0.95"/>
      <point x="-0.3" y="1.15"/>
    </route>
  </tactic>
  <tactic id="right-hook" name="Right hook">
    <route share="1">
      <point x="0" y="0.65"/>
    </route>
    <route share="2">
      <point x="0.7" y="0.45"/>
      <point x="0.7" y="0.95"/>
      <point x="0.3" y="1.15"/>
    </route>
  </tactic>
  <tactic id="pincer" name="Pincer">
    <route>
      <point x="-0.7" y="0.45"/>
      <point x="-0.7" y="0.85"/>
      <point x="-0.35" y="1.05"/>
    </route>
    <route>
      <point x="0.7" y="0.45"/>
      <point x="0.7" y="0.85"/>
      <point x="0.35" y="1.05"/>
    </route>
  </tactic>
  <tactic id="trident" name="Trident">
    <route>
      <point x="-0.7" y="0.45"/>
      <point x="-0.7" y="0.85"/>
      <point x="-0.35" y="1.05"/>
    </route>
    <route>
      <point x="0" y="0.7"/>
    </route>
    <route>
      <point x="0.7" y="0.45"/>
      <point x="0.7" y="0.85"/>
      <point x="0.35" y="1.05"/>
    </route>
  </tactic>
  <tactic id="envelopment" name="Envelopment">
    <route share="2">
      <point x="-0.7" y="0.4"/>
      <point x="-0.75" y="1.1"/>
      <point x="-0.2" y="1.4"/>
    </route>
    <route share="1">
      <point x="0" y="0.6"/>
    </route>
    <route share="2">
      <point x="0.7" y="0.4"/>
      <point x="0.75" y="1.1"/>
      <point x="0.2" y="1.4"/>
    </route>
  </tactic>
  <scenario id="duel" name="Squad duel" width="64" height="40">
    <army side="red" facing="90" move-formation="wedge" defend-formation="line">
      <intel x="55" y="20" strength="9"/>
      <captain id="rc1" x="8" y="20">
        <grunt id="r1" x="8" y="16"/>
        <grunt id="r2" x="8" y="17"/>
        <grunt id="r3" x="8" y="18"/>
        <grunt id="r4" x="8" y="19"/>
        <grunt id="r5" x="8" y="21"/>
        <grunt id="r6" x="8" y="22"/>
        <grunt id="r7" x="8" y="23"/>
        <grunt id="r8" x="8" y="24"/>
      </captain>
    </army>
    <army side="blue" facing="270" move-formation="wedge" defend-formation="line">
      <intel x="8" y="20" strength="9"/>
      <captain id="bc1" x="55" y="20">
        <grunt id="b1" x="55" y="16"/>
        <grunt id="b2" x="55" y="17"/>
        <grunt id="b3" x="55" y="18"/>
        <grunt id="b4" x="55" y="19"/>
        <grunt id="b5" x="55" y="21"/>
        <grunt id="b6" x="55" y="22"/>
        <grunt id="b7" x="55" y="23"/>
        <grunt id="b8" x="55" y="24"/>
      </captain>
    </army>
  </scenario>
</ares>
