//! What the player reads before he begins.

use ares_model::{Effect, Goal, Scenario, Side, Wording};
use egui::{Context, RichText, ScrollArea};

use crate::{
    shell::widgets::{choices_or_enter, dialog},
    window::{mission::in_colour, session::Session},
};

const AS_AN_OFFICER: &str = "The map shows only what you have seen or been told, and pale symbols are old news. Click one of your \
    troops, choose an order, and click the map. Orders take time to arrive, and your officers use their own judgment, the more so if they have no order. \
    Space runs or stops the clock. If in doubt, press \"What do you advise?\".";
const AS_A_SOLDIER: &str = "You see only what he has seen or been told. Space runs or stops the clock. By hand, W, A, S and D \
    walk, the arrows or the right button turn, and the left button fires.";

/// How that side wins, by the rules.
fn aim(scenario: &Scenario, side: Side) -> String {
    let limit = scenario.turn_limit().clock();
    let aim = match scenario.army(side).map(|army| army.goal) {
        Some(Goal::Score) => format!(
            "The higher score at {limit} wins. An objective counts for the side that last had men alone in it for long enough."
        ),
        Some(Goal::HoldGround) => format!(
            "You win if at {limit} you alone have men in every objective, or if you destroy the enemy."
        ),
        Some(Goal::KillGeneral) => format!("Kill the enemy's commander by {limit}."),
        _ => format!("Destroy the enemy by {limit}."),
    };
    let (mut rules, words) = (vec![aim], scenario.wording());
    for army in scenario.armies() {
        let who = Wording::at_the_start(words.side(army.side));
        rules.extend(
            army.break_at
                .map(|share| format!("{who} gives up when it has lost {:.0}% of its men.", 100.0 * share)),
        );
        let endings =
            scenario.mission().triggers.iter().filter(|it| it.effects.contains(&Effect::Win(army.side)));
        rules.extend(endings.map(|it| format!("{who} wins at once on \"{}\".", it.label.text())));
    }
    rules.join(" ")
}

pub fn show(session: &mut Session, context: &Context) {
    let Some((game, post)) =
        session.game.as_mut().zip(session.fight.post.as_ref()).filter(|(game, _)| game.shows_briefing)
    else {
        return;
    };
    let scenario = &session.fight.scenario;
    let is_read = dialog(context, scenario.label(), |ui| {
        ui.set_width(480.0);
        let (name, side) = (
            Wording::within_a_sentence(&post.name),
            Wording::within_a_sentence(scenario.wording().side(post.side)),
        );
        let role = match scenario.is_a_mission() {
            true if name.ends_with(&side) => format!("You are {name}."),
            true => format!("You are {name}, of {side}."),
            false => format!("You are a {} {}.", post.side, post.rank.title()),
        };
        ui.label(in_colour(ui, Some(post.side), role).size(15.0));
        ScrollArea::vertical().max_height(context.content_rect().height() - 220.0).show(ui, |ui| {
            let briefing =
                scenario.army(post.side).map(|army| army.briefing.as_str()).filter(|text| !text.is_empty());
            ui.label(RichText::new(briefing.unwrap_or(scenario.description())).size(14.0));
            ui.add_space(4.0);
            ui.strong(aim(scenario, post.side));
            ui.separator();
            ui.weak(if post.rank.is_officer() { AS_AN_OFFICER } else { AS_A_SOLDIER });
        });
        choices_or_enter(ui, &["To the map"]).is_some()
    });
    game.shows_briefing = is_read == Some(false);
    if !game.shows_briefing && !post.rank.is_officer() && session.hand.is_none() {
        session.take_by_hand(post.man);
    }
}
