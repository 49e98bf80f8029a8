use std::collections::BTreeSet;

use ares_model::Slot;
use ares_terrain::{assign, slots};

use super::*;

fn distinct<T: Ord>(items: &[T]) -> usize {
    items.iter().collect::<BTreeSet<_>>().len()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn places_differ_while_the_region_has_room(
        map in any_map(), centre in any_tile(), degrees in 0..360, count in 1..80_usize,
    ) {
        let room = map.ground().tiles().filter(|&tile| map.connects(centre, tile)).count();
        let places = map.places(centre, Bearing::new(degrees), &slots(None, count));
        prop_assert_eq!((places.len(), places[0], distinct(&places)), (count, centre, count.min(room.max(1))));
        prop_assert!(places.iter().all(|&place| place == centre || map.connects(centre, place)));
    }

    #[test]
    fn no_two_men_gain_by_swapping_places(pairs in vec((any_tile(), any_tile()), 0..20)) {
        let (men, places): (Vec<Tile>, Vec<Tile>) = pairs.into_iter().unzip();
        let chosen = assign(&men, &places);
        prop_assert_eq!(distinct(&chosen), men.len());
        let walk = |man: usize, like: usize| men[man].distance(places[chosen[like]]);
        for (a, b) in (0..men.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            prop_assert!(walk(a, a) + walk(b, b) <= walk(a, b) + walk(b, a) + 0.001);
        }
    }
}

#[test]
fn a_crowd_is_matched_nearly_as_well_as_a_squad() {
    let men: Vec<Tile> = Ground::new(50, 40).tiles().collect();
    let places: Vec<Tile> = men.iter().rev().map(|man| man.offset(0, 100)).collect();
    let chosen = assign(&men, &places);
    assert_eq!(distinct(&chosen), men.len());
    let walked: f32 = men.iter().zip(chosen).map(|(man, place)| man.distance(places[place])).sum();
    assert!(walked < 100.1 * men.len() as f32, "{walked}");
}

#[test]
fn a_large_squad_continues_its_pattern_behind_it() {
    let xml = r#"<ares version="1">
      <formation id="f"><slot x="0" y="0"/><slot x="1" y="-2"/></formation>
      <scenario id="s" width="1" height="1">
        <army side="red"><captain id="c" x="0" y="0" move-formation="f"/></army>
      </scenario>
    </ares>"#;
    let game = ares_model::Document::parse("f.xml", xml.as_bytes()).unwrap().compile().into_game().unwrap();
    let formation = game.scenarios()[0].units()[0].drill.move_formation.as_deref();
    let expected = [(0, 0), (1, -2), (0, -4), (1, -6), (0, -8)].map(|(right, ahead)| Slot { right, ahead });
    assert_eq!(slots(formation, 5), expected);
    assert_eq!(slots(formation, 1), expected[..1]);
}

#[test]
fn the_loose_cluster_has_room_for_anybody() {
    for count in [0, 1, 2, 14, 1000] {
        assert_eq!(distinct(&slots(None, count)), count);
    }
    assert!(slots(None, 14).iter().all(|slot| slot.right.abs() <= 2 && slot.ahead.abs() <= 3));
}

#[test]
fn a_formation_turns_and_keeps_to_its_side_of_a_wall() {
    let line = [0, -1, 1, 3].map(|right| Slot { right, ahead: 0 });
    let centre = Tile::new(1, 6);
    let turned = map_of(Ground::new(9, 12)).places(centre, Bearing::new(90), &line);
    assert_eq!(turned, [6, 5, 7, 9].map(|y| Tile::new(1, y)));

    let walled = drawn(&format!("..... {}", "...#. ".repeat(11)));
    assert!(walled.places(centre, Bearing::new(0), &line).iter().all(|place| place.x < 3));
    let mut ground = Ground::new(9, 12);
    put(&mut ground, ObstacleKind::Tree, 3, 6);
    assert_eq!(map_of(ground).places(centre, Bearing::new(0), &line)[3], Tile::new(4, 6));
}
