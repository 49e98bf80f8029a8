//! Kinds, weapons, mines and the orders that go with them, on `arms.xml`.

use ares_model::{
    Bearing, Element, KindLook, Role, Rules, Setting, SettingError, Traits, WeaponLook, stock_arms,
};

use super::*;

const ARMS: &str = include_str!("arms.xml");

fn field() -> Arc<Scenario> {
    first_scenario(&parse(ARMS))
}

fn with_item(item: &str) -> Arc<Scenario> {
    first_scenario(&parse(&ARMS.replace("<scenario ", &format!("{item}<scenario "))))
}

fn set(settings: &[&str]) -> Result<Document, SettingError> {
    let mut document = parse(ARMS);
    settings.iter().try_for_each(|setting| document.apply(None, &setting.parse()?))?;
    Ok(document)
}

/// The id and the range of each of his weapons.
fn arms_of<'a>(scenario: &'a Scenario, id: &str) -> Vec<(&'a str, f32)> {
    unit(scenario, id).outfit.weapons.iter().map(|weapon| (weapon.id.as_str(), weapon.range)).collect()
}

#[test]
fn a_value_is_his_own_else_his_kinds_else_his_armys_else_the_default() {
    let field = field();
    assert_eq!(["own", "archer", "runner"].map(|id| unit(&field, id).traits.sight), [5.0, 33.0, 12.0]);
    let archer = unit(&field, "archer");
    assert_eq!((archer.traits.morale, archer.traits.health), (0.9, Traits::default().health));
    assert_eq!(["archer", "marksman"].map(|id| unit(&field, id).facing.degrees()), [90, 180]);
    assert_eq!(["archer", "anna"].map(|id| unit(&field, id).drill.doctrine.retreat_below), [0.4, 0.2]);
}

#[test]
fn an_armys_kind_is_that_of_all_who_state_none() {
    let field = field();
    let kinds = ["zeno", "gunner", "anna"].map(|id| unit(&field, id).outfit.kind.as_deref());
    assert_eq!(kinds, [Some("archer"), Some("gunner"), None]);
    assert_eq!(unit(&field, "gunner").traits.dug_in, 0.5);
}

#[test]
fn a_stated_range_or_accuracy_is_that_of_the_first_weapon_alone() {
    let field = field();
    assert_eq!(arms_of(&field, "own"), [("bow", 8.0), ("bomb", 7.0)]);
    let accuracies: Vec<f32> = unit(&field, "marksman").outfit.weapons.iter().map(|it| it.accuracy).collect();
    assert_eq!(accuracies, [0.95, 0.5]);
    for man in field.units() {
        let first = man.outfit.weapons.first();
        assert_eq!(man.traits.range, first.map_or(0.0, |weapon| weapon.range), "{}", man.id);
    }
}

#[test]
fn an_armys_range_is_for_its_rifles_and_not_for_a_kinds_weapons() {
    let field = field();
    assert_eq!(arms_of(&field, "anna"), [("rifle", 11.0)]);
    assert_eq!(arms_of(&field, "runner"), [("rifle", 11.0)]);
    assert_eq!(arms_of(&field, "archer"), [("bow", 31.0), ("bomb", 7.0)]);
    assert_eq!(arms_of(&field, "porter"), []);
}

#[test]
fn a_range_does_not_arm_a_man_who_has_no_weapon() {
    for setting in ["porter.range=9", "kind.porter.range=9"] {
        assert_eq!(unit(&first_scenario(&set(&[setting]).unwrap()), "porter").traits.range, 0.0, "{setting}");
    }
}

#[test]
fn with_no_kind_he_is_the_released_soldier() {
    let scenario = first_scenario(&parse(CROSSING));
    let (zeno, rules) = (unit(&scenario, "zeno"), Rules::default());
    let [rifle] = &zeno.outfit.weapons[..] else { panic!("{:?}", zeno.outfit) };
    assert_eq!(zeno.traits, Traits::default());
    assert_eq!((rifle.range, rifle.accuracy, rifle.ammo), (16.0, 0.5, None));
    assert_eq!((rifle.damage, rifle.interval), (rules.damage, rules.fire_interval));
}

#[test]
fn a_weapon_takes_from_the_rules_what_it_does_not_state() {
    let field = field();
    let [bow, bomb] = &unit(&field, "archer").outfit.weapons[..] else { panic!() };
    assert_eq!(
        [bow, bomb].map(|it| (it.damage, it.interval, it.ammo)),
        [(55.0, 9, Some(20)), (90.0, 33, None)]
    );
    assert_eq!((&*bow.name, &*bomb.name, bomb.looks), ("Longbow", "bomb", WeaponLook::Grenade));
}

#[test]
fn a_files_own_replaces_the_built_in_one_whole() {
    let changed = with_item(r#"<weapon id="machine-gun" range="99"/>"#);
    let gun = &unit(&changed, "gunner").outfit.weapons[0];
    assert_eq!((gun.range, gun.set_up, gun.ammo), (99.0, 0, None));

    let changed = with_item(r#"<kind id="gunner" weapons="bow"/>"#);
    assert_eq!(arms_of(&changed, "gunner"), [("bow", 31.0)]);
    assert_eq!(unit(&changed, "gunner").outfit.looks, KindLook::Rifleman);

    let changed = with_item(r#"<weapon id="rifle" accuracy="0.75"/>"#);
    assert_eq!(unit(&changed, "anna").traits.accuracy, 0.75);
}

#[test]
fn the_built_in_arms_are_valid_and_have_every_promised_kind() {
    let stock = Document::new(stock_arms().cloned());
    assert!(stock.compile().problems().is_empty(), "{}", stock.compile().problems());
    xmllint(&stock.to_xml()).unwrap();
    let armoury = Document::new([]).armoury();
    for kind in ["rifleman", "gunner", "sniper", "mortar", "anti-tank", "scout", "engineer"] {
        let (outfit, _) = armoury.issue(Some(kind), None, &Rules::default());
        assert_eq!((outfit.kind.as_deref(), outfit.looks.word()), (Some(kind), kind));
    }
    assert!(armoury.issue(Some("mortar"), None, &Rules::default()).1.range >= 60.0);
}

#[test]
fn a_weapon_with_no_id_is_not_on_offer() {
    assert!(Document::new([Element::new("weapon")]).armoury().weapon_ids().all(|id| !id.is_empty()));
}

#[test]
fn a_man_holds_where_his_last_march_has_left_him() {
    let field = field();
    let hold = &unit(&field, "anna").orders[2];
    assert_eq!(
        (hold.tile, hold.facing, hold.fire_within),
        (Tile::new(5, 5), Some(Bearing::new(45)), Some(6.0))
    );
    let hold = &unit(&field, "zeno").orders[0];
    assert_eq!((hold.tile, hold.facing, hold.fire_within), (Tile::new(21, 3), None, None));
}

#[test]
fn mines_roles_and_works_compile_to_what_the_file_says() {
    let field = field();
    let mines = field.army(Side::Red).unwrap().mines.iter().map(|it| (it.radius, it.density, &*it.weapon.id));
    assert_eq!(mines.collect::<Vec<_>>(), [(5.0, 0.3, "mine"), (2.0, 0.9, "bomb")]);
    let roles = unit(&field, "anna").drill.tactics[0].routes.iter().map(|route| route.role);
    assert_eq!(roles.collect::<Vec<_>>(), [Role::Support, Role::Assault]);
    assert_eq!(first_scenario(&Document::new([field.ground().to_scenario("copy")])).ground(), field.ground());
    let locked = parse(&ARMS.replace(r#" garrison="true""#, "")).compile().problems().to_string();
    assert!(locked.contains("captain `zeno` stands inside an obstacle"), "{locked}");
}

#[test]
fn the_file_passes_the_schema_and_a_dump_of_it_keeps_its_arms() {
    assert!(parse(ARMS).compile().problems().is_empty());
    xmllint(ARMS).unwrap();
    let field = first_scenario(&set(&["weapon.machine-gun.range=99"]).unwrap());
    let again = first_scenario(&parse(&field.source().to_xml()));
    assert_eq!(format!("{:?}", again.units()), format!("{:?}", field.units()));
}

#[test]
fn each_new_key_acts_as_if_the_file_said_so() {
    for (setting, old, new) in [
        ("weapon.bow.range=9", r#"range="31""#, r#"range="9""#),
        ("kind.runner.weapons=bow mortar", r#"speed="0.5""#, r#"speed="0.5" weapons="bow mortar""#),
        ("runner.kind=scout", r#"kind="runner""#, r#"kind="scout""#),
        ("blue.kind=porter", r#""blue" kind="archer""#, r#""blue" kind="porter""#),
        ("anna.order.3.fire-within=2", r#"fire-within="6""#, r#"fire-within="2""#),
        ("zeno.order.facing=90", r#""hold"/>"#, r#""hold" facing="90"/>"#),
        ("red.mines.2.density=0", r#"density="0.9""#, r#"density="0""#),
        ("tactic.pin.route.1.role=assault", r#"role="support""#, r#"role="assault""#),
        ("scenario.obstacle.1.garrison=false", r#"garrison="true""#, r#"garrison="false""#),
    ] {
        assert_eq!(ARMS.matches(old).count(), 1, "{old}");
        assert_eq!(set(&[setting]).unwrap(), parse(&ARMS.replace(old, new)), "{setting}");
        assert!(Setting::kind_of(setting.split_once('=').unwrap().0).is_some(), "{setting}");
    }
    let all = first_scenario(&set(&["red.mines.radius=1"]).unwrap());
    assert!(all.army(Side::Red).unwrap().mines.iter().all(|mines| mines.radius == 1.0));
}

#[test]
fn a_setting_changes_one_value_of_a_built_in_weapon_and_keeps_the_rest() {
    let changed =
        first_scenario(&set(&["weapon.machine-gun.range=99", "weapon.machine-gun.ammo=7"]).unwrap());
    let mut expected = unit(&field(), "gunner").outfit.weapons[0].clone();
    expected.range = 99.0;
    expected.ammo = Some(7);
    assert_eq!(unit(&changed, "gunner").outfit.weapons[0], expected);
}

#[test]
fn a_bad_setting_of_arms_is_refused_with_the_cause() {
    for (setting, said) in [
        ("weapon.machinegun.range=9", "did you mean `machine-gun`?"),
        ("weapon.bow.sight=9", "<weapon> has no attribute `sight`"),
        ("anna.blast=1", "its key is weapon.ID.blast"),
        ("red.density=1", "its key is red.mines.density"),
        ("anna.kind=guner", "did you mean `gunner`?"),
        ("kind.archer.weapons=bow arrow", "no weapon `arrow`"),
        ("anna.order.4.x=1", "numbered 1 to 3"),
        ("anna.order.0.x=1", "numbered 1 to 3"),
        ("blue.mines.radius=1", "that <army> has no <mines>"),
        ("red.captain.speed=1", "a KEY is"),
    ] {
        let message = set(&[setting]).unwrap_err().to_string();
        assert!(message.contains(said), "{message}");
    }
    let message = set(&["weapon.carbine.range=9", "weapon.gun.range=9"]).unwrap_err().to_string();
    assert!(message.matches(" carbine,").count() <= 1, "{message}");
}
