//! Light, weather and flares.

use std::path::Path;

use ares_command::Happening;
use ares_model::{Side, Turn};
use ares_sim::{Battle, Dump};

use crate::{
    is,
    missions::{mission, squad},
    watch::{Watched, watch},
};

const STAY: &str = r#"<order kind="hold"/>"#;

/// Two men who face each other so many tiles apart. Red cannot fire, and so never shows himself.
fn face_to_face(tiles: i32, settings: &[&str]) -> Watched {
    let (red, blue) = (squad("r", (20, 20), 0, "", STAY), squad("b", (20 + tiles, 20), 0, "", STAY));
    let armies = format!(
        r#"<army side="red" facing="90" range="0" health="9000" morale="1">{red}</army><army side="blue" facing="270" range="0">{blue}</army>"#
    );
    watch(mission(&armies, settings), 0, 60)
}

fn red_has_seen(watched: &Watched) -> bool {
    watched.events.iter().any(|event| is!(Sighted)(&event.what) && event.unit == watched.id("r"))
}

#[test]
fn each_light_and_weather_shortens_sight_by_its_rule() {
    for (settings, furthest) in [
        (&[][..], 24),
        (&["scenario.light=dusk"], 16),
        (&["scenario.light=night"], 9),
        (&["scenario.weather=rain"], 19),
        (&["scenario.weather=snow"], 15),
        (&["scenario.weather=fog"], 9),
        (&["scenario.weather=sandstorm"], 7),
        (&["scenario.light=night", "scenario.weather=rain", "rules.night-sight=0.25"], 4),
    ] {
        let seen = [furthest, furthest + 1].map(|tiles| red_has_seen(&face_to_face(tiles, settings)));
        assert_eq!(seen, [true, false], "{settings:?}");
    }
}

#[test]
fn snow_slows_a_march() {
    let walker = squad("r", (5, 20), 0, "", r#"<order kind="move" x="95" y="20"/>"#);
    let way = |weather: &str| {
        let watched = watch(mission(&format!(r#"<army side="red">{walker}</army>"#), &[weather]), 0, 300);
        (watched.battle.unit(watched.id("r")).stance().tile.x - 5) as f32
    };
    assert!((way("scenario.weather=snow") / way("scenario.weather=clear") - 0.65).abs() < 0.03);
}

#[test]
fn a_muzzle_flash_shows_through_the_dark_but_not_through_fog() {
    let is_seen = |sky: &str| red_has_seen(&face_to_face(15, &[sky, "blue.range=16", "blue.sight=50"]));
    assert_eq!([is_seen("scenario.light=night"), is_seen("scenario.weather=fog")], [true, false]);
}

/// One blue marksman fires on a red squad, and his comrades stand silent beside him.
fn under_fire(settings: &[&str]) -> Watched {
    let (red, blue) =
        (squad("r", (20, 18), 4, "", STAY), squad("b", (38, 18), 3, r#"range="20" sight="60""#, STAY));
    let armies = format!(
        r#"<army side="red" facing="90" kind="rifleman" health="9000" morale="1">{red}</army><army side="blue" facing="270" range="0">{blue}</army>"#
    );
    watch(mission(&armies, &[&["scenario.light=night"], settings].concat()), 0, 150)
}

#[test]
fn a_captain_under_fire_puts_up_a_flare_and_his_men_see_by_it() {
    let silent_are_seen = |watched: &Watched| {
        let is_silent =
            |what: &Happening| matches!(what, Happening::Sighted { target, .. } if *target > watched.id("b"));
        watched.count(is_silent) > 0
    };
    let (lit, dark) = (under_fire(&[]), under_fire(&["weapon.flare.ammo=0"]));
    assert_eq!([silent_are_seen(&lit), silent_are_seen(&dark)], [true, false]);
    assert_eq!(lit.battle.world().flares().len(), 1, "one at a time");
    assert_eq!(lit.battle.losses(Side::Blue), 0);
    assert!(under_fire(&["scenario.light=day"]).battle.world().flares().is_empty());
}

#[test]
fn a_flare_burns_on_after_a_dump_and_then_goes_out() {
    let mut battle = under_fire(&["weapon.flare.ammo=1"]).battle;
    let mut xml = Vec::new();
    battle.write_dump(&mut xml).unwrap();
    let mut resumed: Battle = Dump::read(Path::new("dump.xml"), &xml[..]).unwrap().battle;
    assert_eq!(resumed.world().flares().len(), 1);
    while battle.turn() < Turn(400) {
        battle.step();
        resumed.step();
    }
    assert_eq!((resumed.hash(), resumed.world().flares().len()), (battle.hash(), 0));
}
