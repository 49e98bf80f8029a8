//! The played man's log in words. It reads only his desk, those of the men whom he succeeded, and what is said to his side.

use ares_command::{Account, Conduct, Hazard, Note, Topic};
use ares_model::{OrderKind, Rank, Scenario, Side, Tile, Turn, UnitId, Wording};
use ares_sim::{Battle, UnitView};

pub(super) const UNORDERED: &str = "no orders, so he may act on his own";

/// More of an enemy who was reported within so many tiles and turns is no cause to pause again.
const SAME_CONTACT: f32 = 40.0;
const STILL_IN_CONTACT: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// What he has done himself.
    Own,
    Plain,
    Good,
    /// What may call for an order.
    Alert,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub turn: Turn,
    pub text: String,
    pub tone: Tone,
    pub tile: Option<Tile>,
}

/// Oldest first.
pub(super) fn entries(battle: &Battle, man: UnitView) -> Vec<Entry> {
    let (scenario, side) = (battle.scenario(), man.start().side);
    let played =
        battle.units().filter(|it| it.start().side == side && (it.id() == man.id() || it.died().is_some()));
    let logs = played.filter_map(|it| Some((&it.mind().desk()?.log[..], it.id())));
    let told = logs.flat_map(|(log, reader)| {
        (0..log.len()).filter_map(move |at| entry_after(&log[..at], &log[at], reader, scenario))
    });
    let mut entries: Vec<Entry> = told.chain(sayings(battle, man)).collect();
    entries.sort_by_key(|entry| entry.turn);
    entries
}

/// What has come in on this turn that the game may pause for.
pub fn alert(battle: &Battle) -> Option<String> {
    let (man, now) = (battle.unit(battle.played()?), battle.turn());
    if man.died() == Some(now) {
        return Some("You have fallen.".to_owned());
    }
    let log = man.mind().desk().map_or(&[][..], |desk| &desk.log[..]);
    let latest = (log.partition_point(|note| note.turn < now)..log.len()).rev();
    let entries = latest
        .filter_map(|at| entry_after(&log[..at], &log[at], man.id(), battle.scenario()))
        .chain(sayings(battle, man));
    entries
        .filter(|entry| entry.turn == now && now > Turn(1) && entry.tone == Tone::Alert)
        .map(|entry| entry.text)
        .next()
}

/// More of the same enemy is no alert, and a troop that only goes in and out of a fight at its post is not logged again.
fn entry_after(before: &[Note], note: &Note, reader: UnitId, scenario: &Scenario) -> Option<Entry> {
    let mut recent = before.iter().rev().take_while(|it| note.turn.since(it.turn) <= STILL_IN_CONTACT);
    match &note.topic {
        &Topic::Enemy { tile: place, .. }
            if recent.clone().any(
                |it| matches!(it.topic, Topic::Enemy { tile, .. } if tile.is_within(SAME_CONTACT, place)),
            ) =>
        {
            Some(Entry { tone: Tone::Plain, ..entry(note, reader, scenario)? })
        }
        Topic::Account { troop, account, is_an_answer: false }
            if matches!(account.conduct, Conduct::StandingFast | Conduct::Done)
                && recent.any(|it| {
                    matches!(&it.topic, Topic::Account { troop: same, account: said, .. }
                    if same == troop && said.conduct == account.conduct && said.task == account.task)
                }) =>
        {
            None
        }
        _ => entry(note, reader, scenario),
    }
}

fn sayings<'a>(battle: &'a Battle, man: UnitView<'a>) -> impl Iterator<Item = Entry> {
    let is_heard = move |&(turn, _, to): &(Turn, &str, Option<Side>)| {
        to.is_none_or(|to| to == man.start().side) && man.died().is_none_or(|died| turn <= died)
    };
    let heard = battle.sayings().into_iter().filter(is_heard);
    heard.map(|(turn, text, _)| Entry {
        turn,
        text: format!("Message: {text}"),
        tone: Tone::Alert,
        tile: None,
    })
}

/// Such as "attack the mill".
pub fn errand(kind: OrderKind, tile: Tile, words: Wording) -> String {
    let place = words.place(tile);
    match kind {
        OrderKind::Hold => "stay in place".to_owned(),
        OrderKind::Move | OrderKind::Patrol | OrderKind::Retreat => format!("{kind} to {place}"),
        OrderKind::Defend => format!("occupy and defend {place}"),
        OrderKind::Support => format!("keep {place} under fire"),
        OrderKind::Smoke => format!("lay smoke on {place}"),
        OrderKind::Demolish => format!("blow the bridge {}", words.at(tile)),
        _ => format!("{kind} {place}"),
    }
}

/// How a subordinate says that he is getting on.
pub(super) fn conduct(account: &Account) -> (String, Tone) {
    let kind = account.task.map(|task| task.kind);
    let plain = |text: &str| (text.to_owned(), Tone::Plain);
    match &account.conduct {
        Conduct::Idle if account.is_written => plain("waiting for the time in his written orders"),
        Conduct::Waiting => plain("waiting for the time to start"),
        Conduct::Attacking { tactic } if tactic == "straight" => plain("going straight at an enemy"),
        Conduct::AwaitsSignal => plain("ready, and waiting for your signal"),
        Conduct::UnderWay if kind.is_some_and(OrderKind::is_fire_order) => {
            plain("getting into range, or firing")
        }
        Conduct::UnderWay if kind == Some(OrderKind::Hold) => plain("staying in place"),
        Conduct::UnderWay => plain("on the way"),
        Conduct::Attacking { tactic } => {
            (format!("attacking an enemy, by the tactic \"{}\"", tactic.replace('-', " ")), Tone::Plain)
        }
        Conduct::StandingFast => plain("standing fast against an enemy"),
        Conduct::HoldingBack { friends, enemies } => (
            format!("holding back: with {friends} against {enemies} he would rather wait than attack"),
            Tone::Alert,
        ),
        Conduct::Retreating { friends, enemies } => {
            (format!("falling back, with {friends} against {enemies}"), Tone::Alert)
        }
        Conduct::Done if matches!(kind, Some(OrderKind::Defend | OrderKind::Hold)) => {
            ("in place".to_owned(), Tone::Good)
        }
        Conduct::Done => ("has done it".to_owned(), Tone::Good),
        Conduct::Failed => {
            let lack = match kind {
                Some(OrderKind::Demolish) => "he has no engineer who can get to a bridge there",
                Some(OrderKind::Bombard) => "he has no mortar or gun left",
                _ => "there is no way there, so he goes as near as he can",
            };
            (format!("cannot do it: {lack}"), Tone::Alert)
        }
        _ => plain(UNORDERED),
    }
}

/// A squad or a brigade, or for the head of a larger command than a squad, that man's own post.
pub(super) fn troop_name(troop: UnitId, is_own: bool, scenario: &Scenario) -> String {
    let start = scenario.unit(troop);
    match () {
        _ if is_own && start.rank > Rank::Captain => "Your headquarters".to_owned(),
        _ if start.command.is_none() && !scenario.is_a_mission() => {
            format!("{}'s {}", start.label(), if start.rank == Rank::Captain { "squad" } else { "brigade" })
        }
        _ => Wording::at_the_start(&scenario.wording().command(troop)),
    }
}

fn entry(note: &Note, reader: UnitId, scenario: &Scenario) -> Option<Entry> {
    let side = scenario.unit(reader).side;
    let words = scenario.wording();
    let name = |troop: &UnitId| troop_name(*troop, false, scenario);
    let man = |unit: &UnitId| words.unit(*unit, scenario.unit(*unit).rank);
    let (text, tone, tile) = match &note.topic {
        Topic::InCommand { man: unit } => {
            (format!("You are in command, as {}.", man(unit)), Tone::Alert, None)
        }
        Topic::Orders { errand: it } => {
            (format!("Your orders are to {}.", errand(it.kind, it.tile, words)), Tone::Alert, Some(it.tile))
        }
        Topic::Sent { troop, errand: it, start, on_signal } => {
            let start = match () {
                _ if *on_signal => ", on your signal".to_owned(),
                _ if *start > note.turn => format!(", starting at {}", start.clock()),
                _ => String::new(),
            };
            (
                format!(
                    "To {}: {}{start}.",
                    Wording::within_a_sentence(&name(troop)),
                    errand(it.kind, it.tile, words)
                ),
                Tone::Own,
                Some(it.tile),
            )
        }
        Topic::Signal => ("You gave the signal.".to_owned(), Tone::Own, None),
        Topic::Account { troop, account, is_an_answer } => {
            let (text, tone) = conduct(account);
            (
                format!("{}{}: {text}.", name(troop), if *is_an_answer { ", on your order" } else { "" }),
                tone,
                account.task.map(|task| task.tile),
            )
        }
        Topic::Enemy { men: count, tile, via, seen } => {
            let age = if note.turn.since(*seen) >= 2 * Turn::A_SECOND {
                format!(", as of {}", seen.clock())
            } else {
                String::new()
            };
            let source = if *via == reader { String::new() } else { format!(", says {}", man(via)) };
            (
                format!("Enemy {}: at least {}{age}{source}.", words.at(*tile), Wording::men(*count)),
                Tone::Alert,
                Some(*tile),
            )
        }
        Topic::Losses { troop, men: 0, tile } => (
            format!("No answer from {}, which is lost or has no leader.", name(troop)),
            Tone::Alert,
            Some(*tile),
        ),
        Topic::Losses { troop, men: count, tile } => {
            (format!("{}: down to {}.", name(troop), Wording::men(*count)), Tone::Plain, Some(*tile))
        }
        Topic::Joined { troop, men: count, tile } => {
            (format!("{}: reporting for orders, {} strong.", name(troop), count), Tone::Alert, Some(*tile))
        }
        Topic::NewLeader { troop, leader } => {
            (format!("{}: now led by {}.", name(troop), man(leader)), Tone::Plain, None)
        }
        Topic::Taken { objective, by } => {
            let (place, tile) =
                (words.objective(*objective), Some(scenario.objectives()[objective.index()].tile));
            match *by == side {
                true => (format!("We have taken {place}."), Tone::Good, tile),
                false => (format!("The enemy is in {place}."), Tone::Alert, tile),
            }
        }
        Topic::Found { what, tile } => {
            let (thing, tone) = match what {
                Hazard::Mine => ("Mines", Tone::Alert),
                Hazard::Bridge => ("A blown bridge", Tone::Alert),
                _ => ("A gap in the wire", Tone::Plain),
            };
            (format!("{thing} {}.", words.at(*tile)), tone, Some(*tile))
        }
        _ => return None,
    };
    Some(Entry { turn: note.turn, text, tone, tile })
}

/// A man's name by itself. An id keeps its spelling.
pub(super) fn heading(man: UnitView, scenario: &Scenario) -> String {
    let name = scenario.wording().unit(man.id(), man.rank());
    if scenario.is_a_mission() { Wording::at_the_start(&name) } else { name }
}

#[cfg(test)]
mod tests {
    use ares_command::Instruction;
    use ares_model::Document;

    use super::*;

    /// How many of each a Colonel gets, whose Captain walks east past enemies at these places.
    fn reports_and_alerts(places: [i32; 2]) -> [usize; 2] {
        let post = |x: i32| format!(r#"<captain id="b{x}" x="{x}" y="10"><order kind="hold"/></captain>"#);
        let xml = format!(
            r#"<ares version="1"><scenario id="s" width="200" height="30">
              <army side="red" range="0" facing="90"><colonel id="k" x="2" y="2"><captain id="a" x="5" y="20">
                <order kind="move" x="190" y="20"/></captain></colonel></army>
              <army side="blue" range="0" speed="0"><colonel id="c" x="199" y="0">{}</colonel></army></scenario></ares>"#,
            places.map(post).concat()
        );
        let game = Document::parse("game.xml", xml.as_bytes()).unwrap().compile().into_game().unwrap();
        let mut battle = Battle::new(game.scenario(None).unwrap(), 0);
        assert!(battle.instruct(UnitId::new(0), Instruction::TakeOver));
        let mut alerts = 0;
        for _ in 0..560 {
            battle.step();
            alerts += usize::from(alert(&battle).is_some_and(|text| text.starts_with("Enemy")));
        }
        let log = entries(&battle, battle.unit(UnitId::new(0)));
        let reports = || log.iter().filter(|entry| entry.text.starts_with("Enemy"));
        assert_eq!(reports().filter(|entry| entry.tone == Tone::Alert).count(), alerts);
        [reports().count(), alerts]
    }

    #[test]
    fn an_enemy_beside_one_just_reported_is_logged_without_an_alert() {
        assert_eq!(reports_and_alerts([50, 75]), [2, 1]);
        assert_eq!(reports_and_alerts([50, 110]), [2, 2]);
    }
}
