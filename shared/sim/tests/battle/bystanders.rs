//! Civilians and animals.

use std::sync::Arc;

use ares_model::{Scenario, Side, Tile, Turn};
use ares_sim::Battle;

use crate::{
    is,
    missions::{mission, squad},
    waking::fight_both_ways,
    watch::watch,
};

const STAY: &str = r#"<order kind="hold"/>"#;

/// One red man, and one blue man ten tiles east of him who cannot fire or die.
fn range(contents: &str, red: &str) -> Arc<Scenario> {
    let armies = format!(
        r#"<army side="red" facing="90" civilian-points="7">{red}</army><army side="blue" range="0" health="1e9" morale="1">{}</army>"#,
        squad("b", (50, 20), 0, "", STAY)
    );
    mission(&(contents.to_owned() + &armies), &[])
}

/// It is fenced in between the two.
fn penned(kind: &str) -> String {
    let round = (44..=46).flat_map(|x| (19..=21).map(move |y| (x, y))).filter(|&tile| tile != (45, 20));
    let fence: String = round.map(|(x, y)| format!(r#"<obstacle kind="fence" x="{x}" y="{y}"/>"#)).collect();
    format!(r#"{fence}<{kind} x="45" y="20"/>"#)
}

#[test]
fn a_man_holds_his_fire_for_a_civilian_but_not_for_an_animal() {
    let [civilian, animal] = ["civilian", "animal"]
        .map(|kind| watch(range(&penned(kind), &squad("r", (40, 20), 0, "", STAY)), 0, 200));
    assert!(civilian.battle.shots_fired() == 0 && civilian.count(is!(HeldFire)) > 0);
    assert_eq!(
        (
            animal.count(is!(HeldFire)),
            animal.count(is!(KilledBystander)),
            animal.battle.score(Side::Red).total()
        ),
        (0, 1, 0)
    );
}

#[test]
fn shells_on_a_civilian_whom_nobody_sees_count_against_the_side() {
    let mortar =
        squad("r", (5, 20), 0, r#"kind="mortar""#, r#"<order kind="bombard" x="45" y="20" until="900"/>"#);
    let watched = watch(range(&penned("civilian"), &mortar), 0, 900);
    assert_eq!((watched.count(is!(KilledBystander)), watched.battle.score(Side::Red).total()), (1, -7));
}

#[test]
fn they_wander_near_home_and_run_from_fire() {
    let way_gone = |range_of_red: &str| {
        let scenario = range(r#"<civilian x="45" y="28"/>"#, &squad("r", (40, 20), 0, range_of_red, STAY));
        watch(scenario, 0, 300).battle.world().bystanders()[0].tile.distance(Tile::new(45, 28))
    };
    let (at_peace, under_fire) = (way_gone(r#"range="0""#), way_gone(""));
    assert!(at_peace > 0.0 && at_peace <= 6.0 && under_fire > 12.0, "{at_peace} {under_fire}");
}

#[test]
fn a_squad_gets_through_a_crowd_without_treading_on_anybody_and_fairly() {
    let crowd: String =
        (0..120).map(|it| format!(r#"<civilian x="{}" y="{}"/>"#, 22 + it % 6, 10 + it / 6)).collect();
    let scenario = range(&crowd, &squad("r", (10, 17), 6, "", r#"<order kind="attack" x="48" y="20"/>"#));
    assert!(fight_both_ways(scenario.clone(), 0, 400) > 0);
    let mut battle = Battle::new(scenario, 0);
    assert!(battle.clone().check_fairness(Turn(250)).iter().all(|trial| trial.leak.is_none()));
    while battle.turn() < Turn(400) {
        battle.step();
        assert!(
            battle
                .world()
                .bystanders()
                .iter()
                .all(|it| it.died.is_some() || battle.world().occupant(it.tile).is_none())
        );
    }
}
