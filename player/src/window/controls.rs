//! What each action does, when it can be done, and its button.

use ares_command::Instruction;
use ares_model::{Turn, UnitId};
use egui::{Button, Context, RichText, Ui, vec2};

use super::{
    action::Action,
    links::{follow, neighbouring_mark, retrace},
    play::Condition,
    protocol::Request,
    session::{Departure, Session},
    stage::{Escort, View},
};
use crate::{inquiry::Page, link::Link, shell::host};

/// A labelled button for each action, with its key.
pub fn buttons(session: &mut Session, ui: &mut Ui, actions: &[Action]) {
    for &action in actions {
        let is_pause = action == Action::PlayOrPause && session.playing;
        let mut button = Button::new(if is_pause { "Pause" } else { action.label() })
            .shortcut_text(RichText::new(action.key_name()).small())
            .wrap_mode(egui::TextWrapMode::Extend)
            .selected(is_on(session, action));
        if action == Action::PlayOrPause {
            button = button.min_size(vec2(92.0, 0.0));
        }
        if ui.add_enabled(can(session, action), button).on_hover_text(action.hint()).clicked() {
            act(session, ui.ctx(), action);
        }
    }
}

/// The man whom the user would take by hand or take over, if he is there to be taken.
fn man_to_take(session: &Session) -> Option<UnitId> {
    let role = session.role().filter(|_| session.shows_debrief());
    let man = session.fight.post.as_ref().map(|post| post.man).or(role).or(session.stage.selected)?;
    let is_there = session.fight.post.as_ref().is_some_and(|post| post.condition == Condition::Present)
        || session.fight.scene.living().any(|figure| figure.id == man);
    (is_there && !session.fight.moment.is_last).then_some(man)
}

pub fn can(session: &Session, action: Action) -> bool {
    let post = session.fight.post.as_ref().filter(|_| session.game.is_some());
    match action {
        // A browser's saved games cannot be got at as files.
        Action::Dump if host::IS_A_BROWSER => true,
        _ if !is_allowed(session, action) => false,
        Action::Briefing => post.is_some(),
        Action::Link => host::IS_A_BROWSER,
        Action::Advise => post.is_some_and(|post| post.can_order()),
        Action::Signal => {
            post.is_some_and(|post| post.can_order() && post.rows.iter().any(|row| row.awaits_signal))
        }
        Action::Save => post.is_some() || session.report.is_some(),
        Action::ByHand => {
            session.hand.is_some() || man_to_take(session).is_some() && !session.shows_debrief()
        }
        Action::TakeOver => man_to_take(session).is_some(),
        Action::Debrief => session.report.is_some(),
        Action::Deselect if session.game.is_some() => true,
        Action::PlayOrPause | Action::Step | Action::ToTheEnd => !session.fight.moment.is_last,
        Action::StepBack => session.fight.moment.turn > session.fight.findings.earliest,
        Action::PreviousMark | Action::NextMark => {
            neighbouring_mark(session, action == Action::NextMark).is_some()
        }
        Action::Back => !session.trail.is_empty(),
        Action::Slower => session.speed.slower() != session.speed,
        Action::Faster => session.speed.faster() != session.speed,
        Action::Follow | Action::Eyes | Action::Deselect => session.stage.selected.is_some(),
        Action::Belief | Action::Sight | Action::Positions => session.outlook().subject().is_some(),
        Action::Ties => session.believer.is_some(),
        _ => true,
    }
}

/// Keys can be quicker than the picture, which may still show an end of the battle that they have stepped away from.
pub fn heeds_key(session: &Session, action: Action) -> bool {
    can(session, action) || matches!(action, Action::Step | Action::StepBack) && is_allowed(session, action)
}

fn is_allowed(session: &Session, action: Action) -> bool {
    session.game.is_none() || action.is_fair_play()
}

pub fn is_on(session: &Session, action: Action) -> bool {
    match action {
        Action::Chain => session.stage.chain_of_command,
        Action::Follow => session.stage.escort == Escort::Follow,
        Action::Eyes => session.stage.escort == Escort::Eyes,
        Action::Belief => session.believer.is_some(),
        Action::Ties => session.outlook().layers.ties,
        Action::Sight => session.outlook().layers.sight,
        Action::Positions => session.outlook().layers.positions,
        Action::Messages => session.outlook().layers.messages,
        Action::Orders => session.shows.orders[session.stage.view as usize],
        Action::StaffGrid => session.stage.staff_grid,
        Action::Areas => session.stage.areas.is_on,
        Action::Minimap => session.shows.minimap,
        Action::Legend => session.shows.legend,
        Action::Wireframe => session.stage.battle.look.wireframe,
        Action::Blood => session.stage.battle.look.blood,
        Action::Mute => session.muted,
        Action::Advise => session.game.as_ref().is_some_and(|game| game.wants_advice),
        Action::ByHand => session.hand.is_some(),
        Action::Debrief => session.shows_debrief(),
        _ => page(action).is_some_and(|page| session.inquiry.page == Some(page)),
    }
}

pub fn act(session: &mut Session, context: &Context, action: Action) {
    let on = !is_on(session, action);
    if !matches!(session.notice, Some(Err(_))) || matches!(action, Action::Dump | Action::Save) {
        session.notice = None;
    }
    match action {
        Action::PlayOrPause => {
            session.game.iter_mut().for_each(|game| (game.wants_advice, game.alert) = (false, None));
            session.run(!session.playing, session.speed);
        }
        Action::Step | Action::StepBack => {
            session.run(false, session.speed);
            session.fight.runner.send(if action == Action::Step { Request::Step } else { Request::StepBack });
        }
        Action::PreviousMark | Action::NextMark => neighbouring_mark(session, action == Action::NextMark)
            .into_iter()
            .for_each(|mark| follow(session, mark)),
        Action::ToTheEnd => session.go_to(Turn(u32::MAX)),
        Action::Why | Action::Events | Action::Breakpoints | Action::Branches => {
            session.inquiry.page = page(action).filter(|_| on)
        }
        Action::Back => retrace(session),
        Action::Slower => session.run(session.playing, session.speed.slower()),
        Action::Faster => session.run(session.playing, session.speed.faster()),
        Action::SwitchView => session.stage.switch_view(&session.fight.scene),
        Action::Chain => session.stage.chain_of_command = on,
        Action::Dump => session.fight.runner.send(Request::Dump(session.dump_folder.clone())),
        Action::Quit => session.ask_to_depart(context, Departure::Quit),
        Action::Restart | Action::NextSeed => {
            let seed = session.fight.seed.wrapping_add((action == Action::NextSeed).into());
            session.ask_to_depart(context, Departure::Start(session.fight.scenario.clone(), seed));
        }
        Action::WholeMap => session.stage.show_whole_map(&session.fight.scene.ground),
        Action::ToTheFight => match session.fight.moment.thick_of_the_fight() {
            Some(place) => session.stage.close_in_on(place),
            None if session.fight.moment.reckoning.is_some() => {
                session.notice = Some(Ok("He sees no firing.".to_owned()))
            }
            None => session.notice = Some(Ok("Nobody has fired yet.".to_owned())),
        },
        Action::Follow => session.stage.escort = if on { Escort::Follow } else { Escort::None },
        Action::Eyes if on => (session.stage.escort, session.stage.view) = (Escort::Eyes, View::Battle),
        Action::Eyes => {
            session.stage.escort = if session.hand.is_some() { Escort::Follow } else { Escort::None }
        }
        Action::Deselect | Action::ByHand if session.hand.is_some() => session.let_go(),
        Action::Deselect if let Some(game) = &mut session.game => match game.draft.kind.take() {
            Some(_) => game.draft.points.clear(),
            None => (game.selected, game.draft, game.wants_advice) = Default::default(),
        },
        Action::ByHand => man_to_take(session).into_iter().for_each(|man| session.take_by_hand(man)),
        Action::TakeOver => man_to_take(session).into_iter().for_each(|man| session.take_over(man)),
        Action::Briefing | Action::Advise => {
            session.run(false, session.speed);
            match (&mut session.game, action) {
                (Some(game), Action::Advise) => game.wants_advice = on,
                (Some(game), _) => game.shows_briefing = true,
                (None, _) => {}
            }
        }
        Action::Signal => {
            let man = session.fight.post.as_ref().map(|post| post.man);
            man.into_iter().for_each(|man| session.fight.instruct(man, Instruction::Signal));
        }
        Action::Save => session.fight.runner.send(Request::Save(session.games_folder.clone())),
        Action::Debrief => (session.shows.debrief, session.inquiry.page, session.believer) = (on, None, None),
        Action::StartScreen => session.ask_to_depart(context, Departure::StartScreen),
        Action::Deselect => session.select(None),
        Action::Belief => session.believer = session.stage.selected.filter(|_| on),
        Action::Ties => session.layers_mut().ties = on,
        Action::Sight => session.layers_mut().sight = on,
        Action::Positions => session.layers_mut().positions = on,
        Action::Messages => session.layers_mut().messages = on,
        Action::Orders => session.shows.orders[session.stage.view as usize] = on,
        Action::StaffGrid => session.stage.staff_grid = on,
        Action::Areas => {
            session.stage.areas.is_on = on;
            if on && session.stage.view == View::Battle {
                session.stage.switch_view(&session.fight.scene);
            }
        }
        Action::Minimap => session.shows.minimap = on,
        Action::Legend => session.shows.legend = on,
        Action::Wireframe => session.stage.battle.look.wireframe = on,
        Action::Blood => session.stage.battle.look.blood = on,
        Action::Mute => session.muted = on,
        Action::FullScreen => host::toggle_full_screen(context),
        Action::Link => {
            session.notice = Some(copy_a_link(session, context).map_err(|error| format!("{error:#}")))
        }
    }
}

fn copy_a_link(session: &Session, context: &Context) -> anyhow::Result<String> {
    let (fight, unit) = (&session.fight, session.stage.selected);
    let link = Link::to(&fight.scenario, fight.seed, Some(fight.moment.turn), unit)?;
    context.copy_text(link.address(&host::address().unwrap_or_default()));
    let but = fight.users_work().map(|work| format!(" It leaves out {work}.")).unwrap_or_default();
    Ok(format!("A link to this battle, turn and unit is on the clipboard.{but}"))
}

fn page(action: Action) -> Option<Page> {
    match action {
        Action::Why => Some(Page::Why),
        Action::Events => Some(Page::Events),
        Action::Breakpoints => Some(Page::Breakpoints),
        Action::Branches => Some(Page::Branches),
        _ => None,
    }
}
