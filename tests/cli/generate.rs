use ares_model::{Document, Rank, Side};

use crate::support::Folder;

#[test]
fn it_writes_a_valid_game_of_the_size_asked_for() {
    let folder = Folder::new();
    folder.player("generate --size 80 --units 45 --out a.xml").exits(0, &["80×80 tiles, 45 units"]);
    assert_eq!(folder.player("check a.xml").succeeds().stdout, "a.xml: ok, 1 scenario\n");
    let scenario = folder.scenario("a.xml");
    assert_eq!((scenario.ground().width(), scenario.ground().height(), scenario.units().len()), (80, 80, 45));
    assert_eq!(scenario.units()[0].drill.tactics.len(), 6);
}

#[test]
fn the_seed_decides_the_file() {
    let folder = Folder::new();
    let file = |seed: u64| {
        folder.player(&format!("generate --size 64 --seed {seed} --out a.xml")).succeeds();
        folder.read("a.xml")
    };
    assert_eq!(file(u64::MAX), file(u64::MAX));
    assert_ne!(file(1), file(2));
}

#[test]
fn what_cannot_be_made_is_refused_and_leaves_the_old_file() {
    let folder = Folder::with("a.xml", "precious");
    folder.player("generate --size 4097 --out a.xml").fails_saying(&["4096"]);
    folder.player("generate --units 1000001 --out a.xml").fails_saying(&["1000000"]);
    folder.player("generate --units 1 --out a.xml").fails_saying(&["at least 2"]);
    folder.player("generate --size 16 --units 250 --out a.xml").fails_saying(&["no room for 250"]);
    folder.player("generate --size big --out a.xml").exits(2, &["--size"]);
    folder.player("generate --size 16 --out nowhere/a.xml").fails_saying(&["cannot write nowhere/a.xml"]);
    assert_eq!(folder.read("a.xml"), "precious");
}

#[test]
fn the_samples_hold_the_stock_library_and_open_on_the_full_village_battle() {
    let samples = Document::parse("samples", ares_player::SAMPLES.as_bytes()).unwrap();
    let library = samples.root().children().filter(|item| ["formation", "tactic"].contains(&item.name()));
    assert!(library.eq(&ares_maps::library()), "media/game.xml and media/library.xml differ");

    let game = samples.compile().into_game().unwrap();
    assert!(game.scenarios().iter().all(|scenario| !scenario.description().is_empty()));
    let village = game.scenario(None).unwrap();
    assert_eq!(village.id(), "village");
    assert_eq!((village.ground().width(), village.ground().height()), (300, 300));
    for side in [Side::Red, Side::Blue] {
        let count =
            |rank| village.units().iter().filter(|unit| (unit.side, unit.rank) == (side, rank)).count();
        assert_eq!([Rank::General, Rank::Colonel, Rank::Captain, Rank::Grunt].map(count), [1, 5, 10, 130]);
    }
}

#[test]
fn infantry_has_every_kind_on_the_same_ground_and_is_fair() {
    let folder = Folder::with("notes.txt", "");
    let made = |forces: &str| {
        folder
            .player(&format!("generate --size 120 --units 120 --seed 3 --forces {forces} --out {forces}.xml"))
            .succeeds();
        let text = folder.read(&format!("{forces}.xml"));
        let game =
            ares_model::Document::parse("game", text.as_bytes()).unwrap().compile().into_game().unwrap();
        game.scenario(None).unwrap()
    };
    let (rifles, infantry) = (made("rifles"), made("infantry"));
    assert!(
        rifles.ground() == infantry.ground() && rifles.units().iter().all(|unit| unit.outfit.kind.is_none())
    );
    let has = |scenario: &ares_model::Scenario, kind| {
        scenario.units().iter().any(|unit| unit.outfit.kind.as_deref() == Some(kind))
    };
    for kind in infantry.armoury().kind_ids() {
        let (outfit, _) = infantry.armoury().issue(Some(kind), None, infantry.rules());
        assert_eq!(has(&infantry, kind), !outfit.drive.is_vehicle() && kind != "air-controller", "{kind}");
    }
    let combined = made("combined");
    assert!(has(&combined, "tank") && has(&combined, "carrier"));
    assert_eq!(folder.player("check combined.xml").succeeds().stderr, "");
    folder.player("fair infantry.xml --turns 300").succeeds();
}
