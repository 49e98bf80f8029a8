//! The options of one decision, and why the chosen one won.

use crate::{
    umpiring::points,
    words::{Words, unquoted},
};
use ares_command::{Allotment, Choice, Course, Event, Happening, Method, Prospect, Purpose};
use ares_model::Wording;

use super::operation;
/// How an officer came to a decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weighing {
    /// What went into the scores.
    pub method: Method,
    /// The best first.
    pub options: Vec<(Choice, Prospect)>,
    /// The place of his choice among the options.
    pub chosen: usize,
    /// How he saw things, in sentences.
    pub outlook: String,
    /// Why he took that option, in sentences.
    pub verdict: String,
}

fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

impl Weighing {
    pub(super) fn of(event: &Event, words: Words) -> Option<Weighing> {
        let Happening::Decided { chosen, options, reasoning, .. } = &event.what else { return None };
        let mut options: Vec<_> = options.iter().cloned().zip(reasoning.prospects.iter().cloned()).collect();
        options.sort_by(|a, b| b.0.score.total_cmp(&a.0.score));
        let chosen = options.iter().position(|(option, _)| option.name == *chosen)?;
        let (method, outlook, verdict) = (reasoning.method.clone(), String::new(), String::new());
        let weighing = Weighing { method, options, chosen, outlook, verdict };
        Some(Weighing {
            outlook: unquoted(&weighing.outlook(event, words)),
            verdict: weighing.verdict(reasoning.kept) + &unquoted(&weighing.operation(event, words)),
            ..weighing
        })
    }

    /// The headings of the columns of [`Weighing::row`].
    pub fn columns(&self) -> &'static [&'static str] {
        match self.method {
            Method::Odds { .. } => &["option", "wins", "feels like", "utility"],
            Method::Search { .. } => &["move", "worth, in men"],
            Method::Score { .. } => &["plan", "worth"],
            _ => &["option", "score"],
        }
    }

    /// One of the options, as a row of a table.
    pub fn row(&self, option: usize) -> Vec<String> {
        let (choice, prospect) = &self.options[option];
        let (name, score) = (choice.name.to_string(), choice.score);
        let chance = |chance: Option<f32>| chance.map(percent).unwrap_or_default();
        match self.method {
            Method::Odds { .. } if prospect.course == Course::Retreat => {
                vec![name, String::new(), "threshold".into(), format!("{score:.2}")]
            }
            Method::Odds { .. } => {
                vec![name, chance(choice.win_chance), chance(prospect.felt_chance), format!("{score:.2}")]
            }
            Method::Search { .. } | Method::Score { .. } => vec![name, format!("{score:+.1}")],
            _ => vec![name, format!("{score:.2}")],
        }
    }

    fn outlook(&self, event: &Event, words: Words) -> String {
        // Fire from an unseen enemy makes a rumour of him too.
        let army = words.scenario.army(words.scenario.unit(event.unit).side);
        let hearsay = if army.is_some_and(|army| !army.intel.is_empty()) {
            "known only from the intel"
        } else {
            "only suspected"
        };
        let of_whom = |rumoured: u32, enemies: u32| match rumoured {
            0 => String::new(),
            _ if rumoured >= enemies => format!(", {hearsay}"),
            _ => format!(", {rumoured} of them {hearsay}"),
        };
        match self.method {
            Method::Odds { aggressiveness, friends, allies, enemies, rumoured, enemy_at, seen, .. } => {
                let allies = if allies > 0 { format!(", with {allies} more nearby,") } else { String::new() };
                let age = match event.turn.since(seen) {
                    0..=10 => String::new(),
                    _ if rumoured >= enemies => String::new(),
                    turns => format!(" They had last been seen {} before.", words.wording.span(turns)),
                };
                let temper = match aggressiveness {
                    ..0.5 => "cautious, and takes his chances as worse than they are",
                    0.5 => "level-headed, and takes his chances as they are",
                    _ => "bold, and takes his chances as better than they are",
                };
                format!(
                    "He believed that he had {} at hand{allies} against {enemies}{comma} {at_enemy_at}{}.{age} \
                     With aggressiveness {aggressiveness} he is {temper}.",
                    Wording::men(friends),
                    of_whom(rumoured, enemies),
                    comma =
                        if words.at(enemy_at).starts_with(|it: char| it.is_ascii_digit()) { "," } else { "" },
                    at_enemy_at = words.at(enemy_at)
                )
            }
            Method::Search {
                depth,
                friends,
                enemies,
                rumoured,
                unplaced,
                posture,
                expects_attack,
                scouts,
                ..
            } => {
                let search = match depth {
                    0 => "He did not look ahead.".into(),
                    1 => "He looked one move ahead, with the enemy's best reply.".into(),
                    _ => format!("He looked {depth} moves ahead, with the enemy's best reply to each."),
                };
                let rumour = of_whom(rumoured, enemies);
                let lost = if unplaced > 0 {
                    format!(" He could not place {unplaced} of the enemy.")
                } else {
                    String::new()
                };
                let enemy = if depth > 0 {
                    format!(" {}", operation::enemy(posture, expects_attack, scouts))
                } else {
                    String::new()
                };
                format!(
                    "He believed that he had {} against {enemies}{rumour}.{lost}{enemy} {search}",
                    Wording::men(friends + scouts)
                )
            }
            Method::Score { lead, turns_left, friends, .. } => format!(
                "He plays for the score. By the objectives he believed that he had {} to the enemy's {}, with {} left and {} to send.",
                points(lead.own),
                lead.enemy,
                words.wording.span(turns_left - turns_left % ares_model::Turn::A_SECOND),
                Wording::men(friends)
            ),
            Method::Mending { weak_men, other_men, .. } => {
                format!("One squad was down to {}, and the other had {other_men}.", Wording::men(weak_men))
            }
            _ => "He knew of no enemy, and his goal is to find one. He looks where one is likeliest: \
                  near where any were lost from sight, and where his troops have not been."
                .into(),
        }
    }

    fn verdict(&self, kept: bool) -> String {
        let ((choice, prospect), best) = (&self.options[self.chosen], &self.options[0].0);
        let reason = match self.method {
            Method::Mending { .. } => return String::new(),
            _ if best.score > choice.score && kept => {
                format!("\"{}\" scored higher, but not by enough to make him change his plan.", best.name)
            }
            _ if best.score > choice.score => {
                format!("\"{}\" scored higher, but a decider from outside chose for him.", best.name)
            }
            Method::Odds { threshold, .. } if prospect.course == Course::Retreat => {
                format!("No option reached his threshold of {threshold:.2}.")
            }
            Method::Odds { threshold, retreats, has_retreated_enough, .. } => {
                let can_retreat = self.options.iter().any(|(_, other)| other.course == Course::Retreat);
                match (can_retreat, retreats) {
                    (true, _) => {
                        format!("That had the best utility, and reached his threshold of {threshold:.2}.")
                    }
                    (false, 1..) if has_retreated_enough => format!(
                        "That had the best utility. After {retreats} {} he stands.",
                        if retreats == 1 { "retreat" } else { "retreats" }
                    ),
                    (false, _) => "That had the best utility, and retreat was not open to him.".into(),
                }
            }
            Method::Score { .. } if choice.score == 0.0 => "Nothing was worth going for.".into(),
            Method::Score { .. } if self.options.len() == 1 => {
                "He found no other way to share them out.".into()
            }
            _ if self.options.len() == 1 => "It was the only move that he considered.".into(),
            _ => "That scored best.".into(),
        };
        format!("{reason}{}{}{}", self.straits(), self.unfit(), self.line())
    }

    /// One sentence for each reason that kept a tactic from him.
    fn unfit(&self) -> String {
        let Method::Odds { unfit, .. } = &self.method else { return String::new() };
        let mut by_reason = std::collections::BTreeMap::<&str, Vec<String>>::new();
        for (tactic, reason) in unfit {
            by_reason.entry(reason).or_default().push(format!("\"{tactic}\""));
        }
        by_reason
            .iter()
            .map(|(reason, tactics)| format!(" He left out {}: {reason}.", tactics.join(", ")))
            .collect()
    }

    /// What a General's choice comes to, and what he left out.
    fn operation(&self, event: &Event, words: Words) -> String {
        if let Method::Score { allotments, .. } = &self.method {
            return allotments.iter().map(|it| allotment(it, words)).collect();
        }
        let Method::Search { operation: Some(plan), awaited, closed, .. } = &self.method else {
            return String::new();
        };
        let closed = operation::closed(closed);
        format!(
            "{closed} {}{}",
            operation::plan(plan, event.turn, words),
            operation::awaited(plan, awaited.len())
        )
    }

    /// Why the options were few, if they were.
    fn straits(&self) -> &'static str {
        let has = |course| self.options.iter().any(|(_, prospect)| prospect.course == course);
        match self.method {
            Method::Odds { is_prescribed: true, .. } => " His order named the tactic, so no other was open.",
            Method::Odds { is_committed: true, .. } => {
                " The attack was an all-out one, so it was not for him to hang back."
            }
            Method::Odds { .. } if !has(Course::Hold) => {
                " His men were locked in the fight, so no other tactic was open."
            }
            Method::Odds { .. } if !has(Course::Attack) => " His order did not let him attack.",
            _ => "",
        }
    }

    fn line(&self) -> String {
        let line = &self.options[self.chosen].1.line;
        let Some(last) = line.last() else { return String::new() };
        let pairs = line.chunks(2).map(|pair| match pair {
            [own, reply] => format!("{} (the enemy: {})", own.name, reply.name),
            _ => pair[0].name.to_string(),
        });
        let is_quick = self.options[self.chosen].0.score > last.evaluation + 0.1;
        let sooner = if is_quick { ", and added a little for what it gains at once" } else { "" };
        let moves = pairs.collect::<Vec<_>>().join(", then ");
        format!(" His best line was: {moves}. He valued its end at {:+.1} men{sooner}.", last.evaluation)
    }
}

fn allotment(allotment: &Allotment, words: Words) -> String {
    let is_a_place = allotment.objective.index() >= words.scenario.objectives().len();
    let name = if is_a_place { words.place(allotment.tile) } else { words.objective(allotment.objective) };
    let (name, sent) = (name, Wording::men(allotment.men));
    let against = if allotment.enemies > 0 {
        format!(", where he knew of {}", Wording::men(allotment.enemies))
    } else {
        String::new()
    };
    match allotment.purpose {
        Purpose::Take => format!(" He sent {sent} to take {name}{against}."),
        Purpose::Guard => format!(" He had {sent} guard {name}{against}."),
        Purpose::Await => format!(" He sent {sent} to be at {name} when it opens."),
        Purpose::TooLate => format!(" Nobody could have got to {name} in time."),
        Purpose::TooDear => format!(
            " He thought {name}{against}{} not worth the price.",
            if against.is_empty() { "" } else { "," }
        ),
        _ => format!(" He had nobody to spare for {name}."),
    }
}
