//! Steering one man with keys and mouse.

use ares_command::Steering;
use ares_model::{Bearing, Tile};
use ares_view::{Pose, theme};
use egui::{Align2, Area, Button, CursorIcon, Frame, Id, Key, PointerButton, Response, Ui, vec2};
use glam::Vec2;

use crate::window::{
    protocol::Request,
    session::Session,
    stage::{Escort, View},
    strength,
};

pub const HINT: &str = "W A S D walk. The arrows or a drag with the right button turn. The left button fires. E is through his eyes, and Esc lets go.";

/// In degrees: a second of a key, and a point of a drag.
const KEY_TURN: f32 = 130.0;
const DRAG_TURN: f32 = 0.3;

pub fn steer(session: &mut Session, response: &Response) {
    let (Some(hand), stage, scene) = (&mut session.hand, &mut session.stage, &session.fight.scene) else {
        return;
    };
    let figure = scene.figure(hand.unit);
    let is_another = session.fight.post.as_ref().is_some_and(|post| post.man != hand.unit);
    if is_another
        || session.fight.moment.is_last
        || figure.is_some_and(|it| matches!(it.pose, Pose::Fallen { .. }))
    {
        return session.let_go();
    }
    let (walk, turn, wheel, number, seconds) = response.ctx.input(|input| {
        let axis = |less: Key, more: Key| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        let number =
            (0..).zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4]).find(|&(_, key)| input.key_pressed(key));
        let walk = Vec2::new(axis(Key::A, Key::D), axis(Key::S, Key::W) + axis(Key::ArrowDown, Key::ArrowUp));
        (
            walk,
            axis(Key::ArrowLeft, Key::ArrowRight),
            input.smooth_scroll_delta().y,
            number,
            input.stable_dt.min(0.2),
        )
    });
    let dragged = if response.dragged_by(PointerButton::Secondary) { response.drag_delta().x } else { 0.0 };
    hand.heading += KEY_TURN * turn * seconds + DRAG_TURN * dragged;
    hand.weapon = number.map_or(hand.weapon, |(number, _)| number);
    stage.camera.yaw = hand.heading.to_radians();
    if response.hovered() {
        stage.camera.zoom = (stage.camera.zoom * (wheel / 240.0).exp()).clamp(8.0, 120.0);
        response.ctx.set_cursor_icon(CursorIcon::Crosshair);
    }
    if turn != 0.0 {
        response.ctx.request_repaint();
    }

    // A man who is pointed at is meant, and not the ground behind him.
    let pointer = response.hover_pos().or(response.interact_pointer_pos());
    let man =
        pointer.and_then(|point| scene.figure(stage.unit_at(scene, point)?)).filter(|it| it.id != hand.unit);
    let mark = man
        .map(|it| it.position)
        .or(pointer.map(|point| stage.aim(scene, point)))
        .map(|it| Tile::nearest(it.x, it.y));
    let is_pulled = response.clicked()
        || response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
    let now = session.fight.moment.turn;
    hand.trigger = mark
        .filter(|_| is_pulled)
        .map(|mark| (mark, now + 4))
        .or(hand.trigger.filter(|&(_, until)| now < until));

    let here = figure.map(|it| Tile::nearest(it.position.x, it.position.y));
    let toward = |mark: Option<Tile>| Some(Bearing::between(here?, mark.filter(|&mark| Some(mark) != here)?));
    let (ahead, mut steering) = (Bearing::new(hand.heading.round() as i32), Steering::default());
    steering.fire_on = hand.trigger.map(|(mark, _)| mark);
    steering.weapon = hand.weapon;
    let up = if stage.view == View::Battle { ahead } else { Bearing::new(0) };
    steering.step = (walk != Vec2::ZERO).then(|| up.turned(walk.x.atan2(walk.y).to_degrees().round() as i32));
    steering.face = match (stage.view, stage.escort) {
        (View::Symbolic, _) => toward(mark).or(steering.step),
        (_, Escort::Eyes) => Some(ahead),
        _ => toward(steering.fire_on).or(Some(ahead)),
    };
    if hand.sent.replace(steering) != Some(steering) {
        session.fight.runner.send(Request::Steer(Some((hand.unit, steering))));
    }
}

/// His health and his weapons, at the foot of the view.
pub fn gear(session: &mut Session, ui: &Ui) {
    let (Some(hand), Some(gear), viewport) = (&mut session.hand, &session.fight.gear, session.stage.viewport)
    else {
        return;
    };
    let area = Area::new(Id::unique("gear"))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(viewport.left_bottom() + vec2(10.0, -10.0));
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(200.0);
            if !session.playing {
                ui.strong("Paused. Space runs the clock.");
            }
            gear.hindrance.into_iter().for_each(|it| _ = ui.colored_label(ui.visuals().warn_fg_color, it));
            strength::bar(ui, gear.health, theme::rgb(0x5fb254));
            for (number, name, left) in &gear.weapons {
                let rounds = left.map(|left| format!(", {left} left")).unwrap_or_default();
                if ui
                    .add(Button::selectable(
                        hand.weapon == *number,
                        format!("{}  {name}{rounds}", number + 1),
                    ))
                    .clicked()
                {
                    hand.weapon = *number;
                }
            }
        })
    });
}
