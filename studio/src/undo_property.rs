//! Any run of edits, undone, gives the same bytes, and redone, the same again.

use ares_model::{Document, NodePath, Side, Tile};
use ares_view::{Camera, place_of};
use egui::{Modifiers, Rect, pos2};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::{
    editor::Editor,
    edits::{
        army, clipboard, library,
        placed::{self, Load},
        scenarios::{self, Resize},
    },
    tools::{self, Hand},
};

const START: &str = r#"<ares version="1">
  <!-- Written by hand. -->
  <formation id="pair" name="Pair"><slot x="0" y="0"/><slot x="1" y="0"/></formation>
  <tactic id="rush" name="Rush"><route><point x="0" y="1"/></route></tactic>
  <weapon id="bow" name="Bow"/>
  <kind id="hut" name="Hut" weapons="bow grenade" tactics="rush"/>
  <scenario id="field" width="24" height="16">
    <army side="blue" sight="12"><captain id="b" x="20" y="8" tactics="rush"><grunt id="b1" x="20" y="9" kind="hut"/></captain></army>
    <obstacle kind="truck" x="10" y="2"/>
    <obstacle kind="hut" x="14" y="12" garrison="true"/>
    <army side="red" move-formation="pair" kind="scout">
      <mines x="9" y="9" weapon="bow"/>
      <colonel id="r" x="1" y="8"><captain id="rc" x="3" y="8"><order kind="hold"/><grunt id="r1" x="4" y="7"/></captain></colonel>
    </army>
  </scenario>
</ares>"#;

#[derive(Clone, Debug)]
struct Move {
    kind: usize,
    tiles: [Tile; 3],
    pick: usize,
    side: Side,
    modifiers: Modifiers,
}

fn any_move() -> impl Strategy<Value = Move> {
    let tile = || (-2..26, -2..18).prop_map(|(x, y)| Tile::new(x, y));
    let modifiers =
        prop::sample::select(vec![Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND]);
    (0..25_usize, [tile(), tile(), tile()], 0..1000_usize, prop::sample::select(Side::ALL), modifiers)
        .prop_map(|(kind, tiles, pick, side, modifiers)| Move { kind, tiles, pick, side, modifiers })
}

fn make(editor: &mut Editor, Move { kind, tiles, pick, mut side, modifiers }: Move) {
    let unit = pick.checked_rem(editor.stage().units().len());
    let path = unit.map(|unit| editor.stage().unit_paths()[unit].clone()).unwrap_or_default();
    let (load, selection) = (Load::of_selection(editor, true), editor.selection().clone());
    let item = library::items(editor.document(), library::KINDS[pick % 5]).next().map(|(path, _)| path);
    match kind {
        21 => editor.edit("Turn", |edit| load.turn(edit, side == Side::Red)),
        12 => editor.edit("Delete", |edit| placed::delete(edit, &selection)),
        13 | 14 => {
            let Some(text) = clipboard::copy(editor, kind == 14) else { return };
            let copied = Document::parse("copied", text.as_bytes()).unwrap();
            let around = editor.stage().ground().clamp(tiles[0]);
            editor.edit("Paste", |edit| clipboard::paste(edit, &copied, around));
        }
        15 => _ = editor.edit("Reassign", |edit| army::reassign(edit, &selection, &path)),
        16 => {
            let resize = Resize {
                size: (tiles[0].x + 12, tiles[0].y + 12),
                shift: Tile::new(tiles[1].x / 4 - 2, tiles[1].y / 4 - 2),
            };
            editor.edit("Resize", |edit| {
                edit.select = Some(Default::default());
                edit.stage.path().map(|path| resize.apply(&mut edit.document, path, &Default::default()))
            });
        }
        17 => {
            _ = editor.edit("Rename", |edit| {
                item.map(|path| library::set_name(&mut edit.document, &path, &format!("Name {pick}")))
            })
        }
        18 => {
            _ = editor.edit("Delete item", |edit| item.map(|path| library::delete(&mut edit.document, &path)))
        }
        19 => editor.edit("New", |edit| {
            edit.show_scenario = library::add(&mut edit.document, scenarios::blank(20, 20), "More")
        }),
        20 => editor.show_scenario(pick % 2),
        _ => {
            let mut tool = tools::all().swap_remove(if kind > 21 { 0 } else { kind });
            let flat = Camera::default().flat(Rect::from_min_max(pos2(0.0, 0.0), pos2(800.0, 600.0)));
            for (phase, tile) in [tiles[0], tiles[1], tiles[2], tiles[2]].into_iter().enumerate() {
                let (point, unit) =
                    (flat.to_screen(place_of(tile)), unit.filter(|_| phase == 0 && pick % 3 > 0));
                let hand = &mut Hand { editor, flat, point, tile, modifiers, unit, side: &mut side };
                match phase {
                    0 => tool.press(hand),
                    3 => tool.release(hand),
                    _ => tool.drag(hand),
                }
            }
            editor.end_gesture();
        }
    }
}

/// The stage patches itself, and must come to what a draft from nothing gives.
fn check_stage(editor: &Editor) {
    let stage = editor.stage();
    let draft = editor.document().draft(stage.path().unwrap()).unwrap();
    assert!(stage.ground() == draft.ground(), "the ground differs");
    assert_eq!(stage.unit_paths(), draft.unit_paths());
    assert_eq!(stage.objectives(), draft.objectives());
    assert!(
        stage
            .units()
            .iter()
            .map(|unit| (&unit.id, unit.tile, unit.facing))
            .eq(draft.units().iter().map(|unit| (&unit.id, unit.tile, unit.facing)))
    );
    let element = |path: &NodePath| editor.document().element(path).unwrap();
    assert!(
        (0..stage.ground().obstacles().len())
            .all(|obstacle| element(&stage.obstacle_path(obstacle)).name() == "obstacle")
    );
    editor.selection().iter().for_each(|path| _ = element(path));
    for problem in editor.document().compile().problems().iter() {
        let is_the_users_doing = ["stands", "cannot reach", "this order", "no officer"]
            .iter()
            .any(|words| problem.message.contains(words));
        assert!(is_the_users_doing, "an edit broke the file: {}", problem.message);
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn undo_and_redo_give_back_the_same_bytes(moves in prop::collection::vec(any_move(), 1..30)) {
        let mut editor = Editor::new(Document::parse("start", START.as_bytes()).unwrap());
        let mut versions = vec![editor.document().to_xml()];
        for next in moves {
            make(&mut editor, next);
            check_stage(&editor);
            versions.push(editor.document().to_xml());
        }
        versions.dedup();
        prop_assert_eq!(editor.history().undoable().count(), versions.len() - 1);
        prop_assert!(versions[versions.len() - 1].contains("<!-- Written by hand. -->"));
        for version in versions.iter().rev().skip(1) {
            editor.undo();
            prop_assert_eq!(&editor.document().to_xml(), version);
            check_stage(&editor);
        }
        prop_assert!(!editor.history().is_modified());
        for version in &versions[1..] {
            editor.redo();
            prop_assert_eq!(&editor.document().to_xml(), version);
        }
    }
}
