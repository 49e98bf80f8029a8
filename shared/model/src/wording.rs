//! Times, places and men as people speak of them.

use crate::{Bearing, METRES_PER_TILE, ObjectiveId, Rank, Scenario, Side, Tile, Turn, UnitId};

/// Distances are told to so many metres.
const ROUNDED_TO: f32 = 10.0;

/// A mission is told by the clock, its names and metres. A plain battle is told in turns, ids and tiles, as its file is.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    scenario: &'a Scenario,
    is_a_mission: bool,
}

impl Scenario {
    pub fn wording(&self) -> Wording<'_> {
        Wording { scenario: self, is_a_mission: self.is_a_mission() }
    }

    /// A Grunt's number in his squad, and an officer's among those of his rank in the army.
    fn ordinal(&self, unit: UnitId) -> u32 {
        let number = || {
            let mut counts = [[0; 4]; 2];
            let next = |unit: &crate::Unit| {
                let counts = &mut counts[unit.side.index()];
                if unit.rank == Rank::Captain {
                    counts[Rank::Grunt as usize] = 0;
                }
                counts[unit.rank as usize] += 1;
                counts[unit.rank as usize]
            };
            self.units.iter().map(next).collect()
        };
        self.ordinals.get_or_init(number)[unit.index()]
    }
}

impl<'a> Wording<'a> {
    /// "turn 950", or "1:35".
    pub fn time(self, turn: Turn) -> String {
        if self.is_a_mission { turn.clock() } else { format!("turn {turn}") }
    }

    /// "on turn 950", or "at 1:35".
    pub fn when(self, turn: Turn) -> String {
        format!("{} {}", if self.is_a_mission { "at" } else { "on" }, self.time(turn))
    }

    /// "300 turns", or "30 s".
    pub fn span(self, turns: u32) -> String {
        if self.is_a_mission { Wording::duration(turns) } else { format!("{turns} turns") }
    }

    /// "30 s", or "2 min 5 s".
    pub fn duration(turns: u32) -> String {
        const A_MINUTE: u32 = 60 * Turn::A_SECOND;
        let seconds = f64::from(turns % A_MINUTE) / f64::from(Turn::A_SECOND);
        match (turns / A_MINUTE, turns % A_MINUTE) {
            (0, _) => format!("{seconds} s"),
            (minutes, 0) => format!("{minutes} min"),
            (minutes, _) => format!("{minutes} min {seconds} s"),
        }
    }

    /// "(84, 46)", "the mill", or "a point 40 m north of the mill".
    pub fn place(self, tile: Tile) -> String {
        match self.landmark(tile) {
            None => tile.to_string(),
            Some((name, None)) => name,
            Some((name, Some(way))) => format!("a point {way} of {name}"),
        }
    }

    /// "at (84, 46)", "at the mill", or "40 m north of the mill".
    pub fn at(self, tile: Tile) -> String {
        match self.landmark(tile) {
            Some((name, Some(way))) => format!("{way} of {name}"),
            _ => format!("at {}", self.place(tile)),
        }
    }

    /// The nearest named place and, unless the tile is in it, how far and which way from it the tile lies.
    fn landmark(self, tile: Tile) -> Option<(String, Option<String>)> {
        let mission = self.scenario.mission();
        let places = mission.places.iter().map(|place| (place.label.text(), place.tile, place.radius));
        let objectives = mission.objectives.iter().zip(self.scenario.objectives());
        let objectives =
            objectives.filter_map(|(label, it)| Some((label.name.as_deref()?, it.tile, it.radius)));
        // Of two that hold the tile, the smaller says more.
        let remoteness = |&(_, centre, radius): &(&str, Tile, f32)| match tile.is_within(radius, centre) {
            true => (false, radius as i32),
            false => (true, tile.distance_squared(centre)),
        };
        let (name, centre, radius) = places.chain(objectives).min_by_key(remoteness)?;
        let way = (!tile.is_within(radius, centre)).then(|| {
            let metres = (tile.distance(centre) * METRES_PER_TILE / ROUNDED_TO).round().max(1.0) * ROUNDED_TO;
            format!("{metres} m {}", Bearing::between(centre, tile).compass_point())
        });
        Some((Wording::within_a_sentence(name), way))
    }

    /// "The mill" as "the mill".
    pub fn within_a_sentence(name: &str) -> String {
        name.strip_prefix("The ").map_or_else(|| name.to_owned(), |rest| format!("the {rest}"))
    }

    /// "1 man", or "3 men".
    pub fn men(count: u32) -> String {
        if count == 1 { "1 man".to_owned() } else { format!("{count} men") }
    }

    /// With its first letter a capital.
    pub fn at_the_start(text: &str) -> String {
        let mut letters = text.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    /// Its name or its id, or else its number.
    pub fn objective(self, objective: ObjectiveId) -> String {
        match self.scenario.mission().objectives[objective.index()].text() {
            "" => format!("objective {}", objective.index() + 1),
            name => Wording::within_a_sentence(name),
        }
    }

    /// The army's name, or else its colour.
    pub fn side(self, side: Side) -> &'a str {
        self.scenario.army(side).and_then(|army| army.name.as_deref()).unwrap_or(side.title())
    }

    /// What that army calls a rank.
    pub fn title(self, side: Side, rank: Rank) -> &'a str {
        self.scenario
            .army(side)
            .and_then(|army| army.titles[rank as usize].as_deref())
            .unwrap_or(rank.title())
    }

    /// The squad, the brigade or the army that an officer starts at the head of.
    pub fn command(self, officer: UnitId) -> String {
        let unit = self.scenario.unit(officer);
        match (&unit.command, unit.commander) {
            (Some(name), _) => Wording::within_a_sentence(name),
            (None, None) => Wording::within_a_sentence(self.side(unit.side)),
            (None, Some(_)) => {
                let size = if unit.rank == Rank::Colonel { "brigade" } else { "squad" };
                format!("{} {size} {}", unit.side, self.scenario.ordinal(officer))
            }
        }
    }

    /// A man by the rank that he has now, as within a sentence.
    pub fn unit(self, id: UnitId, rank: Rank) -> String {
        let unit = self.scenario.unit(id);
        if !self.is_a_mission {
            return unit.label().to_owned();
        }
        let title = self.title(unit.side, rank);
        if let Some(name) = &unit.name {
            let first_title = format!("{} ", self.title(unit.side, unit.rank));
            return format!("{title} {}", name.strip_prefix(&first_title).unwrap_or(name));
        }
        let leads = |officer: &UnitId| self.scenario.unit(*officer).rank >= rank.max(Rank::Captain);
        let command = self.command(self.scenario.chain_of(id).find(leads).unwrap_or(id));
        match rank {
            Rank::Grunt if unit.rank == rank => format!("{title} {} of {command}", self.scenario.ordinal(id)),
            _ if unit.rank == rank => format!("the {title} of {command}"),
            _ if unit.rank < rank => format!("the acting {title} of {command}"),
            _ => format!("the former {} of {command}", self.title(unit.side, unit.rank)),
        }
    }
}
