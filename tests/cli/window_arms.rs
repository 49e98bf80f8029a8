//! Weapons, mines and fire orders in the Player's window.

use ares_model::{KindLook, OrderKind, Side, Turn, UnitId, WeaponLook};
use ares_player::Vision;
use ares_view::Scene;
use egui::{Key, PointerButton, vec2};

use crate::{shot::breach, window::Window};

/// Red's gunner and bomber fire on blue. Far to the east is a man who sees none of it.
const ARMS: &str = r#"<ares version="1">
  <weapon id="bomb" range="30" accuracy="1" damage="1" blast="2" smoke="0.3" flight="6" interval="12" suppression="0.9"/>
  <kind id="bomber" weapons="bomb"/>
  <scenario id="arms" width="80" height="30">
    <army side="red" speed="0" facing="90">
      <mines x="30" y="26" radius="2" density="1"/>
      <captain id="r" x="6" y="8" range="0">
        <grunt id="gun" x="6" y="14" kind="gunner"/><grunt id="bomber" x="6" y="20" kind="bomber"/>
      </captain>
    </army>
    <army side="blue" speed="0" facing="270" range="0" health="100000" morale="1">
      <mines x="45" y="5" radius="2" density="1"/>
      <captain id="far" x="76" y="15" sight="5"><grunt id="mark" x="22" y="14"/></captain>
    </army>
  </scenario>
</ares>"#;

impl Window {
    fn scene(&self) -> &Scene {
        self.harness.state().scene()
    }

    fn selecting(index: usize) -> Window {
        let mut window = Window::on(ARMS, Vision::Cpu, "arms", 1.0);
        window.keys(&[Key::V, Key::Home]);
        window.click(window.locate(index), PointerButton::Primary);
        window.wait_for("health");
        window
    }

    /// Steps until the scene has something.
    #[track_caller]
    fn step_until(&mut self, turn: &mut u32, what: &str, holds: impl Fn(&Scene) -> bool) {
        while !holds(self.scene()) {
            *turn += 1;
            assert!(*turn < 150, "no {what}");
            self.keys(&[Key::Period]);
            self.wait_for(&format!("Turn {turn}"));
        }
    }
}

#[test]
fn the_scene_and_the_panel_follow_a_gun_a_shell_and_their_effects() {
    let (mut window, turn) = (Window::selecting(1), &mut 0);
    assert!(window.shows("Gunner") && window.shows("Machine gun") && window.shows("600 of 600 left"));
    assert_eq!(window.scene().figures[1].kind, KindLook::Gunner);
    assert_eq!((window.scene().fieldworks.minefields.len(), window.scene().fieldworks.mines.len()), (2, 26));
    window.step_until(turn, "shell", |scene| !scene.ordnance.shells.is_empty());
    window.step_until(turn, "burst", |scene| !scene.ordnance.bursts.is_empty());
    assert_eq!(window.scene().ordnance.smoke.len(), 1);
    window.step_until(turn, "gun", |scene| scene.shots.iter().any(|it| it.weapon == WeaponLook::MachineGun));
    assert!(!window.shows("600 of 600 left") && window.shows(" of 600 left"));
    window.step_until(turn, "pinned man", |scene| scene.figures[4].is_pinned);
    window.click(window.locate(4), PointerButton::Primary);
    window.wait_for("%, pinned");
}

#[test]
fn a_belief_has_neither_the_enemys_mines_nor_fire_that_he_cannot_see() {
    let (mut window, turn) = (Window::selecting(3), &mut 0);
    window.step_until(turn, "burst", |scene| !scene.ordnance.bursts.is_empty());
    window.step_until(turn, "shell", |scene| !scene.ordnance.shells.is_empty());
    assert!(!window.scene().ordnance.smoke.is_empty() && !window.scene().ordnance.bursts.is_empty());
    window.keys(&[Key::K]);
    window.wait_for("believes it");
    let Scene { fieldworks, ordnance, shots, .. } = window.scene();
    assert_eq!(fieldworks.minefields.iter().map(|field| field.side).collect::<Vec<_>>(), [Side::Blue]);
    assert!(fieldworks.mines.is_empty() && shots.is_empty());
    assert_eq!(*ordnance, Default::default());
}

#[test]
fn the_user_can_order_holding_support_a_bombardment_and_smoke() {
    let mut window = Window::selecting(0);
    for (label, kind) in [
        ("Hold where he is", OrderKind::Hold),
        ("Support: keep this place under fire", OrderKind::Support),
        ("Bombard here", OrderKind::Bombard),
        ("Lay smoke here", OrderKind::Smoke),
    ] {
        window.click(window.locate(0) + vec2(120.0, 0.0), PointerButton::Secondary);
        window.press(label);
        window.wait_for(&format!("Your order: {kind}"));
        assert!(window.scene().orders.iter().any(|order| order.kind == kind), "{kind}");
    }
}

#[test]
fn the_legend_has_every_kind_weapon_and_order() {
    let mut window = Window::open("alone", 1.0);
    window.keys(&[Key::L]);
    assert!(KindLook::ALL.iter().all(|kind| window.shows(kind.word())));
    assert!(WeaponLook::ALL.iter().all(|weapon| window.shows(weapon.word())));
    window.press("Orders and sight");
    assert!(OrderKind::ALL.iter().all(|&kind| kind == OrderKind::Flare || window.shows(kind.word())));
    window.press("Ground");
    assert!(["crater", "foxhole", "minefield", "pillbox"].iter().all(|word| window.shows(word)));
}

#[test]
fn a_belief_has_the_mines_and_gaps_that_he_has_found_and_no_others() {
    let mut window = Window::on(&breach(), Vision::Cpu, "breach", 1.0);
    let believe = |window: &mut Window, unit: usize, turn: u32| {
        window.harness.state_mut().open_at(Some(Turn(turn)), Some(UnitId::new(unit)));
        window.wait_for(&format!("Turn {turn}"));
        let truth = window.scene().fieldworks.clone();
        window.keys(&[Key::K]);
        window.wait_for("believes it");
        let belief = window.scene().fieldworks.clone();
        window.keys(&[Key::K]);
        window.wait_until("the truth", |window| window.scene().sketch.headlines.is_empty());
        (truth, belief)
    };
    let (truth, belief) = believe(&mut window, 1, 1);
    assert!(!truth.mines.is_empty() && belief == Default::default(), "{belief:?}");
    let (truth, belief) = believe(&mut window, 1, 250);
    assert!(!truth.cut.is_empty() && belief.cut == truth.cut);
    assert!(!belief.mines.is_empty() && belief.mines.iter().all(|mine| !truth.mines.contains(mine)));
    let (truth, belief) = believe(&mut window, 3, 251);
    assert!(belief.cut.is_empty() && belief.minefields == truth.minefields);
}
