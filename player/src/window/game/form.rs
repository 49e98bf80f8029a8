//! The order for the selected troops: its kind, and how it is to be carried out.

use ares_command::Instruction;
use ares_model::{Bearing, OrderKind, Rank, Scenario, Tile, UnitId, Wording};
use egui::{Button, ComboBox, DragValue, Grid, Ui};

use crate::{
    shell::widgets::title_case,
    window::{
        play::{Draft, Row, Start, formations},
        session::Session,
    },
};

/// Each with its button and what it means.
pub(super) const KINDS: [(OrderKind, &str, &str); 9] = [
    (OrderKind::Attack, "Attack", "Go there, and fight whoever is in the way"),
    (OrderKind::Move, "Move", "Go there without stopping to fight"),
    (OrderKind::Defend, "Defend", "Take cover there and dig in. This is how an objective is kept"),
    (OrderKind::Retreat, "Retreat", "Fall back to there, facing the enemy"),
    (OrderKind::Patrol, "Patrol", "Go to there and back, and fight whoever is met"),
    (OrderKind::Support, "Support", "Find a firing position, and keep that place under fire"),
    (OrderKind::Bombard, "Bombard", "Shell that place"),
    (OrderKind::Smoke, "Smoke", "Lay smoke on that place"),
    (OrderKind::Demolish, "Blow bridge", "Have an engineer blow the bridge at that place"),
];

/// Whether any of the selected troops has the means.
pub(super) fn is_open(session: &Session, kind: OrderKind) -> bool {
    let Some((game, post)) = session.game.as_ref().zip(session.fight.post.as_ref()) else { return false };
    game.selected.iter().filter_map(|&troop| post.row(troop)).any(|row| can_do(row, kind, post.rank))
}

fn can_do(row: &Row, kind: OrderKind, rank: Rank) -> bool {
    match kind {
        OrderKind::Move | OrderKind::Hold => true,
        _ if row.is_own && rank > Rank::Captain => false,
        OrderKind::Bombard => row.has_shells,
        OrderKind::Smoke => row.has_smoke,
        OrderKind::Demolish => row.has_engineers,
        _ => true,
    }
}

/// Gives the drafted order to those of the selected troops who can carry it out.
pub(super) fn send(session: &mut Session, kind: OrderKind, tile: Tile) {
    let Some((game, post)) = session.game.as_mut().zip(session.fight.post.as_ref()) else { return };
    let (able, unable): (Vec<&Row>, Vec<&Row>) =
        game.selected.iter().filter_map(|&it| post.row(it)).partition(|row| can_do(row, kind, post.rank));
    let names = |rows: &[&Row]| rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>().join(", ");
    if able.is_empty() {
        game.draft.kind = None;
        return session.notice = Some(Err(format!("{} cannot do that.", names(&unable))));
    }
    let left_out = if unable.is_empty() {
        String::new()
    } else {
        format!(" {} cannot, and is left out.", names(&unable))
    };
    let errand = crate::window::play::errand(kind, tile, session.fight.scenario.wording());
    session.notice = Some(Ok(format!("{}: {errand}.{left_out}", names(&able))));
    let to: Vec<UnitId> = able.iter().map(|row| row.troop).collect();
    let instruction = std::mem::take(&mut game.draft).finish(to, kind, tile, session.fight.moment.turn);
    session.fight.instruct(post.man, instruction);
}

pub fn show(session: &mut Session, ui: &mut Ui) {
    let open: Vec<_> = KINDS.into_iter().filter(|&(kind, ..)| is_open(session, kind)).collect();
    let Some((game, post)) = session.game.as_mut().zip(session.fight.post.as_ref()) else { return };
    let rows: Vec<&Row> = game.selected.iter().filter_map(|&troop| post.row(troop)).collect();
    ui.strong(match rows[..] {
        [only] => format!("Order to {}", Wording::within_a_sentence(&only.name)),
        _ => format!("Order to {} together", rows.len()),
    });
    let (mut holds, mut releases) = (false, false);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        for (kind, label, hint) in open {
            if ui.add(Button::new(label).selected(game.draft.kind == Some(kind))).on_hover_text(hint).clicked() {
                (game.draft.kind, session.notice) = (Some(kind).filter(|_| game.draft.kind != Some(kind)), None);
            }
        }
        holds = ui.button("Halt").on_hover_text("Every man stays where he is, and digs in").clicked();
        let hint = "Take back your order. He goes by his written orders or his own judgment, and a headquarters follows its troops";
        releases = ui.button("As he sees fit").on_hover_text(hint).clicked();
    });
    let leader = rows.iter().find(|row| can_do(row, OrderKind::Attack, post.rank)).map(|row| row.leader);
    options(&mut game.draft, &session.fight.scenario, leader, ui);
    let (man, here, selected) = (post.man, post.tile, game.selected.clone());
    if holds {
        send(session, OrderKind::Hold, here);
    }
    for to in selected.into_iter().filter(|_| releases) {
        session.fight.instruct(man, Instruction::Release { to });
    }
}

/// A headquarters has no `leader` of troops.
fn options(draft: &mut Draft, scenario: &Scenario, leader: Option<UnitId>, ui: &mut Ui) {
    const HIS_CHOICE: &str = "As he chooses";
    Grid::new("options").num_columns(3).spacing([8.0, 3.0]).show(ui, |ui| {
        let delay = if let Start::After(seconds) = draft.start { seconds } else { 15 };
        let starts = [
            (Start::AtOnce, "At once"),
            (Start::After(delay), "After a time"),
            (Start::OnSignal, "On my signal"),
        ];
        choose(ui, "Start", &mut draft.start, starts.map(|(start, name)| (start, name.to_owned())));
        if let Start::After(seconds) = &mut draft.start {
            ui.add(DragValue::new(seconds).range(1..=3600).suffix(" s")).on_hover_text("From now");
        }
        ui.end_row();
        let bearings = (0..8)
            .map(|eighth| Bearing::new(45 * eighth))
            .map(|it| (Some(it), Wording::at_the_start(it.compass_point())));
        choose(ui, "Facing", &mut draft.facing, [(None, HIS_CHOICE.to_owned())].into_iter().chain(bearings));
        ui.end_row();
        let Some(leader) = leader else { return };
        let all = formations(scenario).map(|it| (Some(it.clone()), title_case(&it.id)));
        choose(ui, "Formation", &mut draft.formation, [(None, HIS_CHOICE.to_owned())].into_iter().chain(all));
        ui.end_row();
        let tactics = scenario
            .unit(leader)
            .drill
            .tactics
            .iter()
            .map(|it| (Some(it.id.to_string()), title_case(&it.id)));
        choose(ui, "Tactic", &mut draft.tactic, [(None, HIS_CHOICE.to_owned())].into_iter().chain(tactics));
        ui.end_row();
    });
    if leader.is_some() {
        ui.checkbox(&mut draft.is_all_out, "Attack whatever the odds")
            .on_hover_text("He may neither hold back nor retreat");
    }
}

fn choose<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    chosen: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) {
    let (id, options): (_, Vec<_>) = (ui.label(label).id, options.into_iter().collect());
    let shown =
        options.iter().find(|(option, _)| option == chosen).map(|(_, name)| name.clone()).unwrap_or_default();
    let list =
        ComboBox::from_id_salt(label).selected_text(shown).width(138.0).height(320.0).truncate().show_ui(
            ui,
            |ui| {
                options.into_iter().for_each(|(option, name)| _ = ui.selectable_value(chosen, option, name));
            },
        );
    list.response.labelled_by(id);
}
