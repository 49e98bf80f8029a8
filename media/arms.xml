<?xml version="1.0" encoding="UTF-8"?>
<!-- The built-in weapons and kinds. A game file's own of the same id replaces one. -->
<ares version="1">
  <weapon id="rifle" name="Rifle"/>
  <weapon id="carbine" name="Carbine" range="14" accuracy="0.4" looks="carbine"/>
  <weapon id="machine-gun" name="Machine gun" range="36" accuracy="0.45" damage="50" interval="3" suppression="0.15" spread="3" set-up="12" ammo="600"/>
  <weapon id="sniper-rifle" name="Sniper rifle" range="46" accuracy="0.9" damage="100" interval="45" suppression="0.25" set-up="15" ammo="60" looks="sniper-rifle"/>
  <weapon id="rocket" name="Rocket launcher" range="20" least-range="3" accuracy="0.6" damage="150" piercing="0.9" blast="1" interval="70" suppression="0.4" set-up="8" flight="3" ammo="4"/>
  <weapon id="grenade" name="Grenade" range="10" least-range="3" accuracy="0.9" damage="120" blast="2" interval="24" suppression="0.5" flight="10" ammo="2"/>
  <weapon id="smoke-grenade" name="Smoke grenade" range="8" accuracy="0.6" damage="0" smoke="4" suppression="0" flight="8" ammo="1"/>
  <weapon id="flare" name="Flare" range="26" accuracy="0.6" damage="0" light="9" suppression="0" flight="12" ammo="3" looks="grenade"/>
  <weapon id="mortar" name="Mortar" indirect="true" range="70" least-range="10" accuracy="0.25" damage="120" blast="3" interval="40" suppression="0.5" set-up="20" flight="25" ammo="16"/>
  <weapon id="mortar-smoke" name="Mortar smoke" indirect="true" range="70" least-range="10" damage="0" smoke="6" interval="40" suppression="0" set-up="20" flight="25" ammo="8"/>
  <weapon id="cannon" name="Tank gun" range="40" least-range="4" accuracy="0.7" damage="160" piercing="1" blast="1.2" interval="45" suppression="0.5" flight="1" ammo="30"/>
  <weapon id="mounted-gun" name="Mounted machine gun" range="28" accuracy="0.35" damage="50" interval="4" suppression="0.15" spread="3" ammo="900"/>
  <weapon id="howitzer" name="Howitzer" indirect="true" range="300" least-range="25" accuracy="0.15" damage="220" piercing="0.4" blast="4.5" interval="80" suppression="0.7" set-up="50" flight="45" ammo="24"/>
  <weapon id="air-rocket" name="Air rockets" range="40" least-range="6" accuracy="0.55" damage="150" piercing="0.9" blast="1.5" interval="25" suppression="0.5" flight="3" ammo="8"/>
  <weapon id="air-strike" name="Air strike" indirect="true" range="400" least-range="25" accuracy="0.5" damage="320" piercing="0.8" blast="6" interval="400" suppression="1" flight="300" ammo="2" looks="aircraft"/>
  <weapon id="mine" name="Mine" range="0" damage="100" piercing="0.9" blast="1.5" suppression="0.5"/>

  <kind id="rifleman" name="Rifleman" weapons="rifle grenade smoke-grenade flare"/>
  <kind id="gunner" name="Gunner" weapons="machine-gun carbine" sight="38"/>
  <kind id="sniper" name="Sniper" weapons="sniper-rifle" sight="48" fov="120" stealth="0.5"/>
  <kind id="mortar" name="Mortar man" weapons="mortar mortar-smoke carbine"/>
  <kind id="anti-tank" name="Anti-tank man" weapons="rocket carbine"/>
  <kind id="scout" name="Scout" weapons="carbine" sight="50" fov="220" stealth="0.5" looks="scout"/>
  <kind id="engineer" name="Engineer" weapons="carbine grenade smoke-grenade" clear-time="12" looks="engineer"/>
  <kind id="air-controller" name="Air controller" weapons="air-strike carbine" sight="44" looks="scout"/>
  <kind id="truck" name="Truck" drive="wheels" weapons="" speed="0.33" health="300" armor="0.2" seats="16" morale="1"/>
  <kind id="carrier" name="Carrier" drive="tracks" weapons="mounted-gun" speed="0.45" health="100" armor="0.95" front-armor="0.2" seats="10" sight="30" morale="1"/>
  <kind id="tank" name="Tank" drive="tracks" weapons="mounted-gun cannon" speed="0.35" health="130" armor="1" front-armor="0.45" sight="36" fov="100" morale="1" looks="tank"/>
  <kind id="howitzer" name="Howitzer" drive="tracks" weapons="howitzer" speed="0.3" health="150" armor="0.8" morale="1"/>
  <kind id="gunship" name="Gunship" drive="air" weapons="mounted-gun air-rocket" speed="0.9" health="200" armor="0.8" sight="45" morale="1"/>
</ares>
