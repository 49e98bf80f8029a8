//! The arms editor, and kinds wherever else they show.

use ares_model::{Document, Role, Weapon};
use egui::{Event, Key, Modifiers};

use crate::driver::{Driver, FIELD};

const BOW: &str = r#"<weapon id="bow" name="Bow" range="31"/>"#;
const ARCHER: &str = r#"<kind id="archer" name="Archer" weapons="bow grenade" sight="33"/>"#;

/// [`FIELD`] with these items, and with `a1` of this kind.
fn field_with(items: &[&str], kind: &str) -> String {
    let items: String = items.iter().map(|item| format!("  {item}\n")).collect();
    let xml = FIELD.replacen("  <scenario", &format!("{items}  <scenario"), 1);
    xml.replace(r#"id="a1" x="8" y="5""#, &format!(r#"id="a1" x="8" y="5" kind="{kind}""#))
}

fn in_the_arms_editor(xml: &str) -> Driver {
    let mut studio = Driver::on(xml);
    studio.press(Modifiers::COMMAND, Key::Num6);
    studio
}

fn weapons_of(studio: &Driver, id: &str) -> Vec<String> {
    studio.unit(id).outfit.weapons.iter().map(|weapon| weapon.id.to_string()).collect()
}

fn built_in(id: &str) -> Weapon {
    Document::new([]).armoury().weapon(id, &Default::default()).unwrap()
}

#[test]
fn changing_a_built_in_weapon_writes_it_into_the_file_and_resetting_takes_it_out() {
    let before = field_with(&[], "gunner");
    let mut studio = in_the_arms_editor(&before);
    for item in ["Carbine", "Ammo", "Machine gun"] {
        studio.click(item);
    }
    assert_eq!(studio.xml(), before, "looking changes nothing");
    studio.enter("Range", "77");
    let mut expected = built_in("machine-gun");
    expected.range = 77.0;
    assert_eq!(studio.unit("a1").outfit.weapons[0], expected);
    assert!(studio.shows("Machine gun: to 77 tiles"));
    let changed = studio.xml();

    studio.click("Reset Range");
    assert_eq!(studio.xml(), before);
    studio.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(studio.xml(), changed);
    studio.enter("Name", "Lewis gun");
    assert_eq!(&*studio.unit("a1").outfit.weapons[0].name, "Lewis gun");
    studio.click("Restore");
    assert_eq!(studio.xml(), before);
}

#[test]
fn a_drag_that_first_changes_a_built_in_weapon_is_one_step() {
    let mut studio = in_the_arms_editor(FIELD);
    let start = studio.rect("Range").center();
    studio.drag(&[0.0, 20.0, 40.0, 60.0].map(|right| start + egui::vec2(right, 0.0)), Modifiers::NONE);
    assert!(studio.unit("a1").traits.range > 22.0, "{}", studio.xml());
    studio.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(studio.xml(), FIELD);
}

#[test]
fn a_new_weapon_goes_to_a_new_kind_and_that_to_the_selected_men() {
    let mut studio = Driver::on(FIELD);
    studio.on_map(&[(8, 5)]);
    studio.click("Arms");
    studio.click("New Weapon");
    studio.send(Event::Text("MORTAR".into()));
    studio.key(Key::Enter);
    studio.enter("Ammo", "5");
    studio.click("Kinds");
    studio.click("New Kind");
    studio.send(Event::Text("Raider".into()));
    studio.key(Key::Enter);
    for step in ["Weapon 2", "Grenade", "Weapon 1", "MORTAR"] {
        studio.push(step);
    }
    studio.menu("Give It To", "Selected units");
    assert_eq!(weapons_of(&studio, "a1"), ["mortar-2", "grenade"], "a built-in id is not free");
    assert_eq!(studio.unit("a1").outfit.weapons[0].ammo, Some(5));
    assert_eq!(weapons_of(&studio, "a2"), ["rifle"]);
}

#[test]
fn renaming_and_deleting_keep_references_right() {
    // The obstacle is a `hut` too, and names no kind.
    let hut = r#"<kind id="hut" name="Hut" weapons="bow grenade"/>"#;
    let mines = r#"<mines x="20" y="5" weapon="bow"/><captain id="carl""#;
    let mut studio =
        in_the_arms_editor(&field_with(&[BOW, hut], "hut").replace(r#"<captain id="carl""#, mines));
    studio.click("Bow");
    studio.enter("Id", "rifle");
    assert!(studio.shows("That is taken") && weapons_of(&studio, "a1")[0] != "rifle");
    studio.enter("Id", "longbow");
    assert_eq!(weapons_of(&studio, "a1"), ["longbow", "grenade"]);
    assert!(studio.xml().contains(r#"weapon="longbow""#));
    studio.click("Delete");
    assert!(studio.shows("The kind Hut") && studio.shows("A minefield, in Field"));
    studio.click("Delete Anyway");
    assert_eq!(weapons_of(&studio, "a1"), ["grenade"]);

    studio.click("Kinds");
    studio.click("Hut");
    studio.enter("Name", "Bomber");
    assert_eq!(studio.unit("a1").outfit.kind.as_deref(), Some("bomber"));
    studio.click("Delete");
    studio.click("Delete Anyway");
    assert!(studio.unit("a1").outfit.kind.is_none() && studio.xml().contains(r#"<obstacle kind="hut""#));
}

#[test]
fn a_kind_that_is_given_to_an_army_is_every_mans_and_leaves_orders_alone() {
    let order = r#"<order kind="hold"/><grunt id="b1""#;
    let mut studio = in_the_arms_editor(&field_with(&[], "gunner").replace(r#"<grunt id="b1""#, order));
    studio.click("Kinds");
    studio.click("Scout");
    studio.menu("Give It To", "Red army");
    assert_eq!(studio.unit("a1").outfit.kind.as_deref(), Some("scout"));
    assert_eq!(studio.unit("bert").orders.len(), 1);

    studio.click("Weapons");
    studio.click("Mortar smoke");
    studio.menu("Give It To", "Scout");
    assert_eq!(weapons_of(&studio, "a1").last().unwrap(), "mortar-smoke");
}

#[test]
fn the_plots_take_in_the_weapons_that_are_compared() {
    let mut studio = in_the_arms_editor(&field_with(&[BOW], "scout"));
    studio.click("Bow");
    assert!(studio.shows("Bow: to 31 tiles") && studio.shows("Rifle: to 16 tiles"));
    assert!(!studio.shows("Damage of one burst"));
    let at_the_muzzle = studio.rect("Chance that a shot hurts him").left_center() + egui::vec2(8.0, 0.0);
    studio.send(Event::PointerMoved(at_the_muzzle));
    studio.wait_until_it_shows("At 0 tiles");
    assert!(studio.shows("Bow: 50.0%"));
    studio.click("dug in");
    studio.send(Event::PointerMoved(at_the_muzzle));
    studio.wait_until_it_shows("At 0 tiles");
    assert!(studio.shows(&format!("Bow: {:.1}%", 50.0 * (1.0 - ares_model::Rules::default().dig_cover))));
    for step in ["Compare With", "Grenade", "Rifle"] {
        studio.click(step);
    }
    assert!(studio.shows("Grenade: ") && studio.shows("Damage of one burst") && !studio.shows("Rifle: to"));
}

#[test]
fn the_inspector_gives_a_kind_and_says_what_comes_from_it() {
    let mut studio = Driver::on(&field_with(&[BOW, ARCHER], "scout"));
    studio.on_map(&[(8, 16)]);
    assert!(!studio.shows("kind's") && !studio.shows("weapon's"));
    studio.click("Kind");
    studio.click("Archer");
    assert_eq!(studio.unit("b1").traits.sight, 33.0);
    assert!(studio.shows("kind's") && studio.shows("weapon's") && studio.shows("Bow, Grenade"));
    studio.click("Edit His Kind");
    assert!(studio.shows("Grunt b1, in Field") && studio.shows("Bow: to 31 tiles"));

    for step in ["Agents", "Armies", "Kind", "Sniper"] {
        studio.click(step);
    }
    assert_eq!(studio.unit("c1").outfit.kind.as_deref(), Some("sniper"));
}

#[test]
fn a_template_gives_a_squad_its_kinds() {
    let mut studio = Driver::on(&field_with(&[BOW, ARCHER], "scout"));
    studio.key(Key::S);
    for step in ["Template", "Weapons squad", "Kind of the others", "Archer"] {
        studio.click(step);
    }
    studio.on_map(&[(10, 25)]);
    let kind = |studio: &Driver, id: &str| studio.unit(id).outfit.kind.clone().unwrap_or_default();
    let kinds = [1, 2, 3, 4, 5, 6].map(|man| kind(&studio, &format!("red-grunt-{man}")));
    assert_eq!(kinds, ["gunner", "gunner", "anti-tank", "anti-tank", "archer", "archer"]);
    assert_eq!(kind(&studio, "red-captain-1"), "rifleman");

    for step in ["Soldier", "Kind to place", "Engineer"] {
        studio.click(step);
    }
    studio.on_map(&[(15, 3)]);
    assert_eq!(kind(&studio, "red-grunt-7"), "engineer");
}

#[test]
fn a_pasted_man_brings_his_kind_and_its_weapons_but_changes_nobody_else() {
    let changed = [BOW, ARCHER, r#"<weapon id="grenade" range="5"/>"#, r#"<weapon id="rifle" range="5"/>"#];
    let mut studio = Driver::on(
        &field_with(&changed, "x")
            .replace(r#" kind="x""#, "")
            .replace(r#"sight="18""#, r#"sight="18" kind="archer""#),
    );
    studio.on_map(&[(8, 5)]);
    studio.send(Event::Copy);
    let mut other = Driver::on(FIELD);
    other.send(Event::PointerMoved(other.point((15, 10))));
    other.send(Event::Paste(studio.clipboard.clone()));
    let (original, pasted) = (studio.unit("a1"), other.unit("red-grunt-1"));
    assert_eq!((pasted.traits, pasted.outfit), (original.traits, original.outfit));
    assert_eq!(other.unit("a1").traits.range, 16.0);
}

#[test]
fn an_imported_kind_keeps_its_own_weapon_though_the_id_is_taken() {
    let mut author = in_the_arms_editor(&field_with(&[BOW, ARCHER], "archer"));
    author.click("Kinds");
    author.click("Archer");
    author.send(Event::Copy);
    let mut studio = Driver::on(&field_with(&[r#"<weapon id="bow" range="9"/>"#], "archer"));
    studio.send(Event::Paste(author.clipboard.clone()));
    assert!(studio.shows("with the id bow-2"));
    assert_eq!((weapons_of(&studio, "a1")[0].as_str(), studio.unit("a1").traits.range), ("bow-2", 31.0));
}

#[test]
fn a_problem_in_a_kind_leads_to_it() {
    let mut studio = Driver::on(&field_with(&[ARCHER], "archer"));
    studio.click("Error");
    for step in ["Weapon 1", "Carbine"] {
        studio.click(step);
    }
    assert_eq!(weapons_of(&studio, "a1"), ["carbine", "grenade"]);
}

#[test]
fn each_route_has_a_role() {
    let mut studio = Driver::on(FIELD);
    studio.click("Tactics");
    studio.click("Add Base of Fire");
    let roles = |studio: &Driver| {
        studio.unit("anna").drill.tactics[0].routes.iter().map(|it| it.role).collect::<Vec<_>>()
    };
    assert_eq!(roles(&studio), [Role::Assault, Role::Support]);
    assert!(studio.shows("Party 2: 50% of the men, support"));
    studio.click("Role");
    studio.click("assault");
    assert_eq!(roles(&studio), [Role::Assault; 2]);
}
