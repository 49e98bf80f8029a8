//! Clicks, drags and types at random, on a sound file and on a broken one. Nothing may panic, and all of it undoes.

use egui::{Event, Key, Modifiers, Role, pos2};
use egui_kittest::kittest::{By, NodeT, Queryable};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::driver::{Driver, FIELD};

const BROKEN: &str = r#"<ares version="1" colour="green">
  <formation id="f"/><formation id="f"><slot x="1e9" y="-4"/><slot x="a"/><slot x="0" y="0"/><slot x="0" y="0"/></formation>
  <tactic><route share="0"/><route><point x="1e30" y="NaN"/><point x="1e30" y="2"/></route></tactic><weather/>
  <weapon range="far"/><weapon id="rifle" blast="99" least-range="50" indirect="maybe"/><weapon id="rifle"/>
  <kind id="k" weapons="a b c d e rifle" looks="odd"><weapon/></kind>
  <scenario id="a" width="12" height="9">
    <terrain><row>~~é</row><line/></terrain><elevation><row>1 x 1e9</row></elevation><rules memory="-1"/>
    <obstacle kind="ufo" x="1" y="1"/><obstacle kind="barn" x="11" y="8"/><objective x="99" y="0"/><objective/>
    <army side="green"><grunt id="g" x="1" y="1"/><captain id="c" x="-30000" y="32000" tactics="none">
      <order kind="dance" x="3" y="3"><point x="900" y="1"/></order><order kind="hold" facing="up"/><grunt id="c" kind="k"/><grunt x="2" y="2" speed="9"/><general id="x" x="5" y="5"/>
    </captain><colonel id="k" x="4" y="4"/></army>
    <army side="red"><captain id="d" x="4" y="4"/></army><army side="blue"><intel x="1" y="1"/><mines x="2" y="2" radius="1e9" weapon="?"/><mines/></army>
  </scenario>
  <scenario width="0" height="lots"><army side="blue"><captain id="c" x="3" y="3"/></army></scenario>
</ares>"#;

const KEYS: &[Key] = {
    use Key::*;
    &[V, V, V, T, H, B, U, S, A, O, G, I, M, E, R, X, F, Delete, Escape, Enter, ArrowLeft, ArrowDown, Home]
};
const CTRL_KEYS: &[Key] = &[
    Key::A,
    Key::D,
    Key::Z,
    Key::Y,
    Key::Num1,
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
];
/// What leads out of the document, or onto the disk.
const OFF_LIMITS: &[&str] = &["File", "Import", "Export", "Start", "Open", "Generate", "Zoom", "3D", "Run"];

fn act(studio: &mut Driver, (kind, pick, xs, ys): (u8, usize, [f32; 2], [f32; 2])) {
    match kind {
        0..=3 => {
            let is_fair = |node: &egui_kittest::Node| {
                let (node, label) =
                    (node.accesskit_node(), node.accesskit_node().label().unwrap_or_default());
                let is_control = matches!(
                    node.role(),
                    Role::Button
                        | Role::CheckBox
                        | Role::ComboBox
                        | Role::SpinButton
                        | Role::TextInput
                        | Role::TreeItem
                );
                is_control && !OFF_LIMITS.iter().any(|word| label.contains(word))
            };
            let controls: Vec<_> = studio.harness.query_all(By::new()).filter(is_fair).collect();
            controls[pick % controls.len()].click_accesskit();
            studio.settle();
        }
        4..=6 => {
            let canvases: Vec<_> =
                studio.harness.query_all_by_role(Role::Canvas).map(|canvas| canvas.rect()).collect();
            let is_clear = !studio.harness.ctx.any_popup_open()
                && studio.harness.ctx.memory(|memory| memory.top_modal_layer().is_none());
            if let Some(rect) = canvases.get(pick % 2).or(canvases.first()).filter(|_| is_clear) {
                let points = [0, 1].map(|end| {
                    pos2(egui::lerp(rect.x_range(), xs[end]), egui::lerp(rect.y_range(), ys[end]))
                });
                studio.drag(
                    &points[..if kind == 4 { 1 } else { 2 }],
                    if pick % 5 == 0 { Modifiers::SHIFT } else { Modifiers::NONE },
                );
            }
        }
        7 | 8 => studio.key(KEYS[pick % KEYS.len()]),
        9 => studio.press(Modifiers::COMMAND, CTRL_KEYS[pick % CTRL_KEYS.len()]),
        _ => studio.send(Event::Text(["7", "-", "<&", "é", ".5"][pick % 5].into())),
    }
}

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(8, |cases| cases.parse().unwrap()),
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn anything_at_all_can_be_done_and_undone(
        start in prop::sample::select(&[FIELD, BROKEN]),
        acts in prop::collection::vec((0..11_u8, 0..10_000_usize, [0.05_f32..0.95, 0.05..0.95], [0.05_f32..0.95, 0.05..0.95]), 80),
    ) {
        let mut studio = Driver::on(start);
        let before = studio.xml();
        acts.into_iter().for_each(|next| act(&mut studio, next));
        let after = ares_model::Document::parse("after", studio.xml().as_bytes()).unwrap();
        prop_assert_eq!(after.to_xml(), studio.xml());
        (0..3).for_each(|_| studio.key(Key::Escape));
        (0..100).for_each(|_| studio.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z));
        studio.settle();
        prop_assert_eq!(studio.xml(), before);
    }
}
