use ares_model::SettingError;

use super::*;

fn with(setting: &str) -> Result<Document, SettingError> {
    let mut document = parse(CROSSING);
    let outcome = setting.parse().and_then(|setting| document.apply(None, &setting));
    assert!(outcome.is_ok() || document == parse(CROSSING), "the refused {setting} changed the document");
    outcome.map(|()| document)
}

#[test]
fn a_setting_acts_as_if_the_file_said_so() {
    for (setting, old, new) in [
        ("rules.climb-cost=9", r#"climb-cost="2""#, r#"climb-cost="9""#),
        ("scenario.turn-limit=9", r#""500""#, r#""9""#),
        ("red.lag=10", r#"lag="2""#, r#"lag="10""#),
        ("blue.speed=0", r#""hold-ground""#, r#""hold-ground" speed="0""#),
        ("doctrine.wary.retreat-below=1", "0.4", "1"),
        ("dora.accuracy=1", "0.7", "1"),
        ("dora.name=a=b", r#""0.7""#, r#""0.7" name="a=b""#),
        ("carl.tactics=rush hook", r#"tactics="hook""#, r#"tactics="rush hook""#),
        (
            "carl.men=1",
            r#"<grunt id="emil" x="1" y="2"/>
          "#,
            "",
        ),
    ] {
        assert_eq!(with(setting).unwrap(), parse(&changed(old, new)), "{setting}");
    }
}

#[test]
fn a_rule_is_set_in_the_chosen_scenario_even_if_it_has_no_rules() {
    let mut document = parse(CROSSING);
    document.apply(Some("empty"), &"rules.climb-cost=7".parse().unwrap()).unwrap();
    let game = document.compile().into_game().unwrap();
    assert_eq!(
        game.scenarios().iter().map(|scenario| scenario.rules().climb_cost).collect::<Vec<_>>(),
        [2.0, 7.0]
    );
}

#[test]
fn a_squad_is_filled_on_free_ground_near_its_captain() {
    let scenario = first_scenario(&with("carl.men=6").unwrap());
    let men: Vec<&Unit> =
        scenario.units().iter().filter(|man| man.commander == scenario.find_unit("carl")).collect();
    assert_eq!(men.len(), 6);
    assert!(men.iter().all(|man| man.tile.steps_to(Tile::new(1, 1)) == 1));
}

#[test]
fn a_bad_setting_is_refused_with_the_cause() {
    for (setting, said) in [
        ("red.lag", "write KEY=VALUE"),
        ("lag=3", "a KEY is"),
        ("doctrine.a.b.c=1", "a KEY is"),
        ("turn-limit=9", "its key is scenario.turn-limit"),
        ("rules.turn-limit=9", "its key is scenario.turn-limit"),
        ("red.patience=9", "its key is doctrine.patience"),
        ("carl.lag=9", "its key is red.lag"),
        ("scenario.id=other", "cannot be changed"),
        ("carl.men=1.000", "write 1000 or 1"),
        ("red.lagg=3", "did you mean `lag`?"),
        ("red.lag=soon", "is not a number"),
        ("rules.flank-bonus=0,5", "as in 0.5"),
        ("doctrine.bold.retreat-below=1", "no doctrine `bold`"),
        ("karl.speed=1", "did you mean `carl`?"),
        ("carl.tactics=hook pincer", "no tactic `pincer`"),
        ("bert.men=3", "only a Captain"),
        ("carl.men=-1", "below the limit"),
        ("carl.men=100", "room for only 14 men"),
    ] {
        let message = with(setting).unwrap_err().to_string();
        println!("{message}");
        assert!(message.contains(said) && message.contains(setting), "{message}");
    }
}

#[test]
fn a_setting_that_breaks_the_scenario_fails_its_check() {
    assert!(
        with("emil.x=3").unwrap().compile().into_game().unwrap_err().to_string().contains("stands in water")
    );
}

#[test]
fn the_built_in_doctrine_is_changed_for_all_who_have_no_other() {
    let mut document = with("doctrine.patience=7").unwrap();
    document.apply(None, &"doctrine.retreat-below=0.9".parse().unwrap()).unwrap();
    // As a dump holds it.
    let scenario = first_scenario(&parse(&first_scenario(&document).source().to_xml()));
    let [zeno, carl] = ["zeno", "carl"].map(|id| unit(&scenario, id).drill.doctrine);
    assert_eq!((zeno.patience, zeno.retreat_below), (7, 0.9));
    assert_eq!(carl, unit(&first_scenario(&parse(CROSSING)), "carl").drill.doctrine);

    let mut document = with("blue.doctrine=wary").unwrap();
    document.apply(None, &"red.doctrine=wary".parse().unwrap()).unwrap();
    let refusal = document.apply(None, &"doctrine.patience=7".parse().unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("no army goes by the built-in doctrine"));
}
