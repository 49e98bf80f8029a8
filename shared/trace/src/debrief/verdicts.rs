//! Finds the few moments that turned a battle.
//!
//! A squad's deaths fall into *episodes*. Each weighs as many men as it cost, and is put down to every cause that the
//! facts bear out. An objective weighs its share of the points, in men. The weightiest are told.

use std::cmp::Reverse;

use ares_model::{METRES_PER_TILE, ObjectiveId, Rank, Scenario, Tile, Turn, UnitId, Wording};
use ares_sim::Battle;

use super::{
    Body, Cause, Frame, TurningPoint,
    survey::{Death, Manner, Survey},
};
use crate::Link;

const MOST_POINTS: usize = 4;
/// Deaths more than so many turns apart are of different episodes.
const LULL: u32 = 120;
/// A report is late that takes so many turns.
const LATE: u32 = 20;
/// Fewer men are no squad that could have helped.
const FEWEST_TO_COUNT: u32 = 3;
/// What the death of the commander weighs, in men, and a man who never fired.
const COMMANDER: f32 = 3.0;
const IDLE_MAN: f32 = 0.5;
/// What weighs less than this share of the weightiest turned nothing.
const LEAST_SHARE: f32 = 0.12;

struct Inquest<'a> {
    survey: &'a Survey,
    end: &'a Battle,
    scenario: &'a Scenario,
}

/// With its weight, and the other causes that it has.
struct Candidate {
    point: TurningPoint,
    weight: f32,
    causes: Vec<Cause>,
}

pub(super) fn turning_points(survey: &Survey, end: &Battle) -> Vec<TurningPoint> {
    let inquest = Inquest { survey, end, scenario: end.scenario() };
    let episodes = survey.deaths.iter().flat_map(|(&squad, deaths)| {
        deaths
            .chunk_by(|a, b| b.event.turn().since(a.event.turn()) <= LULL)
            .map(move |deaths| (squad, deaths))
    });
    let mut episodes: Vec<_> =
        episodes.filter(|&(squad, _)| inquest.scenario.unit(squad).rank == Rank::Captain).collect();
    episodes.sort_by_key(|(_, deaths)| Reverse(deaths.len()));
    let mut candidates: Vec<Candidate> =
        episodes.iter().take(MOST_POINTS).map(|&(squad, deaths)| inquest.episode(squad, deaths)).collect();
    candidates.extend(
        (0..inquest.scenario.objectives().len())
            .filter_map(|place| inquest.objective(ObjectiveId::new(place))),
    );
    candidates.extend(inquest.idle().into_iter().chain(inquest.commander()));
    candidates.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let least = LEAST_SHARE * candidates.first().map_or(0.0, |it| it.weight);
    let mut points: Vec<TurningPoint> = Vec::new();
    for Candidate { mut point, causes, .. } in
        candidates.into_iter().filter(|it| it.weight >= least).take(MOST_POINTS)
    {
        point.cause = causes
            .into_iter()
            .find(|&cause| points.iter().all(|it| it.cause != cause))
            .unwrap_or(point.cause);
        points.push(point);
    }
    points.sort_by_key(|point| point.turn);
    points
}

fn metres(tiles: f32) -> String {
    format!("{} m", ((tiles * METRES_PER_TILE / 10.0).round() * 10.0).max(10.0))
}

fn frontal(deaths: &[Death]) -> Option<(Cause, String)> {
    let is_frontal = |it: &&Death| {
        it.manner == Manner::Front && it.killer_was_dug_in && (it.was_attacking || it.was_moving)
    };
    let count = deaths.iter().filter(is_frontal).count();
    (2 * count >= deaths.len() && count > 1).then(|| {
        (
            Cause::DugIn,
            format!(
                "{count} were shot as they advanced on men in holes, who are hard to hit from the front."
            ),
        )
    })
}

impl Inquest<'_> {
    fn name(&self, squad: UnitId) -> String {
        let (words, rank) = (self.scenario.wording(), self.scenario.unit(squad).rank);
        if rank == Rank::Captain { words.command(squad) } else { words.unit(squad, rank) }
    }

    fn frame(&self, turn: Turn) -> &Frame {
        &self.survey.frames[self.survey.frames.partition_point(|frame| frame.turn < turn).saturating_sub(1)]
    }

    /// The loser's.
    fn squads<'a>(&self, frame: &'a Frame) -> impl Iterator<Item = (UnitId, &'a Body)> {
        let is_a_squad = |&(name, _): &(UnitId, &Body)| self.scenario.unit(name).rank == Rank::Captain;
        frame
            .truth
            .iter()
            .filter(|it| it.side == self.survey.loser)
            .filter_map(|it| Some((it.name?, it)))
            .filter(is_a_squad)
    }

    fn commander_as(&self, subject: bool) -> &'static str {
        match (self.survey.loser == self.survey.side, subject) {
            (true, true) => "You",
            (true, false) => "you",
            (false, true) => "Their commander",
            (false, false) => "their commander",
        }
    }

    fn episode(&self, squad: UnitId, deaths: &[Death]) -> Candidate {
        let (first, last) = (&deaths[0], deaths[deaths.len() - 1].event.turn());
        let (turn, lost) = (first.event.turn(), deaths.len() as u32);
        let tile = Tile::centre_of(deaths.iter().map(|death| (death.tile, 1))).unwrap_or(first.tile);
        let kills = |by: UnitId| deaths.iter().filter(|it| it.by == by && it.manner != Manner::Mine).count();
        let worst =
            deaths.iter().filter(|it| it.manner != Manner::Mine).min_by_key(|it| Reverse(kills(it.by)));
        let span = if last.since(turn) < Turn::A_SECOND {
            format!("at {}", turn.clock())
        } else {
            format!("from {} to {}", turn.clock(), last.clock())
        };
        let mut text = format!(
            "{} lost {} {span}, {}.",
            Wording::at_the_start(&self.name(squad)),
            Wording::men(lost),
            self.scenario.wording().at(tile)
        );
        let by_manner = |manner: Manner, cause: Cause, how: &str| {
            let count = deaths.iter().filter(|it| it.manner == manner).count() as u32;
            (2 * count >= lost && count > 1).then(|| {
                (
                    cause,
                    format!(
                        "{} {how}.",
                        if count == lost {
                            "All of them".to_owned()
                        } else {
                            format!("Of the {lost}, {count}")
                        }
                    ),
                )
            })
        };
        if let Some(worst) = worst {
            let strength =
                |name| self.frame(turn).truth.iter().find(|it| it.name == Some(name)).map_or(1, |it| it.men);
            let (deed, holes) = (
                if worst.was_attacking { "attacking" } else { "facing" },
                if worst.killer_was_dug_in { " and dug in" } else { "" },
            );
            text += &format!(
                " With {} it was {deed} {}, which was {} strong{holes} and killed {} of them.",
                Wording::men(strength(squad)),
                self.name(worst.by),
                strength(worst.by),
                kills(worst.by)
            );
        }
        let reasons = [
            by_manner(Manner::Mine, Cause::Mines, "were killed by mines"),
            worst.and_then(|worst| self.surprise(worst)),
            self.piecemeal(squad, deaths),
            by_manner(Manner::Flank, Cause::OpenFlank, "were shot from the side or from behind"),
            frontal(deaths),
            worst.and_then(|worst| self.underestimate(worst)),
            by_manner(Manner::Shell, Cause::Shells, "were killed by bursts"),
        ];
        let (causes, sentences): (Vec<Cause>, Vec<String>) = reasons.into_iter().flatten().take(2).unzip();
        sentences.iter().for_each(|sentence| text += &format!(" {sentence}"));
        let cause = causes.first().copied().unwrap_or(Cause::FireFight);
        Candidate {
            point: TurningPoint { cause, turn, tile, text, link: Some(first.event) },
            weight: lost as f32,
            causes,
        }
    }

    /// The commander did not know of the squad when it killed its first.
    fn surprise(&self, death: &Death) -> Option<(Cause, String)> {
        let (turn, known) = (death.event.turn(), self.survey.known.get(&death.by));
        let sighting = self.survey.sighted.get(&death.by);
        let is_late = |sighting: &&Link| {
            sighting.turn() < turn && known.is_none_or(|known| known.since(sighting.turn()) >= LATE)
        };
        if known.is_some_and(|&known| known <= turn) {
            return None;
        }
        let whom = self.commander_as(false);
        let word = known.map_or(format!("word never reached {whom}"), |known| {
            format!("word reached {whom} only at {}", known.clock())
        });
        Some(match sighting.filter(is_late) {
            Some(sighting) => {
                let who =
                    self.scenario.wording().unit(sighting.unit(), self.scenario.unit(sighting.unit()).rank);
                (
                    Cause::LateReport,
                    format!(
                        "{} had seen them at {}, but {word}.",
                        Wording::at_the_start(&who),
                        sighting.turn().clock()
                    ),
                )
            }
            None => {
                let since = sighting.map_or("Nobody ever saw them.".to_owned(), |it| {
                    format!("Nobody had seen them until {}.", it.turn().clock())
                });
                (Cause::Unseen, since)
            }
        })
    }

    /// Most of the army's other squads fired no shot until half of these were dead.
    fn piecemeal(&self, squad: UnitId, deaths: &[Death]) -> Option<(Cause, String)> {
        let (start, middle) = (deaths[0].event.turn(), deaths[deaths.len() / 2].event.turn());
        let next_shot =
            |name: UnitId| self.survey.fire.get(&name)?.iter().copied().find(|&turn| turn + LULL >= start);
        let others: Vec<_> = self
            .squads(self.frame(start))
            .filter(|&(name, it)| name != squad && it.men >= FEWEST_TO_COUNT)
            .collect();
        let absent: Vec<_> =
            others.iter().filter(|&&(name, _)| next_shot(name).is_none_or(|turn| turn > middle)).collect();
        let is_attacking = 2 * deaths.iter().filter(|death| death.was_attacking).count() > deaths.len();
        if !is_attacking || deaths.len() < 2 || 2 * absent.len() <= others.len() {
            return None;
        }
        let &&(name, nearest) =
            absent.iter().min_by_key(|(_, it)| it.tile.distance_squared(deaths[0].tile))?;
        let joined = next_shot(name).map_or("fired no shot after that".to_owned(), |turn| {
            format!("opened fire only at {}", turn.clock())
        });
        let share = if absent.len() == others.len() {
            "no other squad was".to_owned()
        } else {
            format!("{} of the {} other squads were not", absent.len(), others.len())
        };
        let away = metres(nearest.tile.distance(deaths[0].tile));
        Some((
            Cause::Piecemeal,
            format!("It attacked while {share} firing: {}, {away} away, {joined}.", self.name(name)),
        ))
    }

    fn underestimate(&self, death: &Death) -> Option<(Cause, String)> {
        let truth = self.frame(death.event.turn()).truth.iter().find(|it| it.name == Some(death.by))?.men;
        (death.believed > 0 && truth >= 2 * death.believed && truth >= FEWEST_TO_COUNT).then(|| {
            (
                Cause::Underestimate,
                format!(
                    "{} knew of {} there, and they were {truth}.",
                    self.commander_as(true),
                    Wording::men(death.believed)
                ),
            )
        })
    }

    fn objective(&self, id: ObjectiveId) -> Option<Candidate> {
        let (objective, flag, loser) =
            (self.scenario.objectives()[id.index()], self.end.flags().get(id.index())?, self.survey.loser);
        let taken = self.survey.taken.get(&id);
        if objective.points <= 0
            || flag.holder == Some(loser)
            || taken.is_none() && !(objective.is_for(loser) && flag.is_open)
        {
            return None;
        }
        let name = format!("{}, worth {} points,", self.scenario.wording().objective(id), objective.points);
        let nearest = |frame: &Frame| {
            let (name, it) =
                self.squads(frame).min_by_key(|(_, it)| it.tile.distance_squared(objective.tile))?;
            Some((frame.turn, self.name(name), it.tile))
        };
        let way = |tile: Tile| {
            if objective.contains(tile) {
                "at it".to_owned()
            } else {
                format!("{} from it", metres(tile.distance(objective.tile)))
            }
        };
        let (cause, turn, text) = match taken {
            Some(event) => {
                let guard = nearest(self.frame(event.turn()))
                    .map_or("No squad was left.".to_owned(), |(_, name, tile)| {
                        format!("The nearest squad, {name}, was {}.", way(tile))
                    });
                (
                    Cause::ObjectiveLost,
                    event.turn(),
                    format!("{} fell at {}. {guard}", Wording::at_the_start(&name), event.turn().clock()),
                )
            }
            None => {
                let (turn, squad, tile) = self
                    .survey
                    .frames
                    .iter()
                    .filter_map(nearest)
                    .min_by_key(|it| it.2.distance_squared(objective.tile))?;
                let rule = if objective.contains(tile) {
                    format!(" It had to be held alone for {}.", Wording::duration(objective.hold_for.max(1)))
                } else {
                    String::new()
                };
                (
                    Cause::ObjectiveMissed,
                    turn,
                    format!(
                        "{} was never taken. The closest that any squad came was {squad}, {} at {}.{rule}",
                        Wording::at_the_start(&name),
                        way(tile),
                        turn.clock()
                    ),
                )
            }
        };
        let all: f32 = self.scenario.objectives().iter().map(|it| it.points.max(0) as f32).sum();
        let army = self.scenario.units().iter().filter(|unit| unit.side == loser).count() as f32;
        let point = TurningPoint { cause, turn, tile: objective.tile, text, link: taken.copied() };
        Some(Candidate { point, weight: army / 2.0 * objective.points as f32 / all, causes: Vec::new() })
    }

    fn idle(&self) -> Option<Candidate> {
        let last = self.survey.frames.last()?;
        let idle: Vec<_> = self
            .squads(last)
            .filter(|(name, it)| it.men >= FEWEST_TO_COUNT && !self.survey.fire.contains_key(name))
            .collect();
        let strength: u32 = idle.iter().map(|(_, it)| it.men).sum();
        let names = match idle[..] {
            [] => return None,
            [(only, _)] => self.name(only),
            [(first, _), (second, _)] => format!("{} and {}", self.name(first), self.name(second)),
            [(first, _), ..] => format!("{} and {} other squads", self.name(first), idle.len() - 1),
        };
        let text = format!(
            "{}, with {} at the end, never fired a shot.",
            Wording::at_the_start(&names),
            Wording::men(strength)
        );
        let point =
            TurningPoint { cause: Cause::Idle, turn: last.turn, tile: idle[0].1.tile, text, link: None };
        Some(Candidate { point, weight: IDLE_MAN * strength as f32, causes: Vec::new() })
    }

    fn commander(&self) -> Option<Candidate> {
        let &(event, tile) = self.survey.fallen_commanders.first()?;
        let (words, man) = (self.scenario.wording(), event.unit());
        let name = Wording::at_the_start(&words.unit(man, self.scenario.unit(man).rank));
        let text = format!("{name} was killed at {}, {}.", event.turn().clock(), words.at(tile));
        let point =
            TurningPoint { cause: Cause::CommanderKilled, turn: event.turn(), tile, text, link: Some(event) };
        let ended_it = event.turn() == self.end.turn()
            && self.end.outcome().is_some_and(|it| it.reason == ares_sim::Reason::GeneralKilled);
        Some(Candidate {
            point,
            weight: if ended_it { self.scenario.units().len() as f32 / 2.0 } else { COMMANDER },
            causes: Vec::new(),
        })
    }
}
