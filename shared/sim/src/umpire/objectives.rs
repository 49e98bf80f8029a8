//! Who takes each objective, what that opens, and what each side is told of it.

use ares_command::{EventId, Happening};
use ares_model::{Gate, Knowledge, ObjectiveId, Side, Tile, UnitId};

use super::Umpire;
use crate::{World, harm::tiles_around};

impl World {
    /// By side, the senior of the living who are within a circle.
    pub(super) fn seniors_within(&self, centre: Tile, radius: f32) -> [Option<UnitId>; 2] {
        let mut seniors = [None; 2];
        let mut note = |unit: UnitId| {
            let senior = &mut seniors[self.side(unit).index()];
            *senior = Some(senior.map_or(unit, |other: UnitId| other.min(unit)));
        };
        // Whichever is fewer: the tiles, or the men.
        if 4.0 * radius * radius < self.bodies().len() as f32 {
            tiles_around(centre, radius).filter_map(|tile| self.occupant(tile)).for_each(&mut note);
        } else {
            let all = (0..).map(UnitId::new).zip(self.bodies());
            all.filter(|(_, body)| body.is_alive() && body.stance.tile.is_within(radius, centre))
                .for_each(|(unit, _)| note(unit));
        }
        seniors
    }
}

impl Umpire<'_> {
    /// Says whether any has changed hands.
    pub(super) fn award_objectives(&mut self) -> bool {
        let kits = self.world.kits.clone();
        kits.agenda.objectives.iter().fold(false, |has_taken, &id| self.award(id) | has_taken)
    }

    fn award(&mut self, id: ObjectiveId) -> bool {
        let (scenario, turn) = (self.scenario, self.world.truth.turn);
        let (objective, mut flag) = (scenario.objectives()[id.index()], self.rulings().flags[id.index()]);
        let inside = self.world.seniors_within(objective.tile, objective.radius);
        let alone = Side::ALL.iter().find_map(|&side| {
            Some((side, inside[side.index()].filter(|_| inside[side.enemy().index()].is_none())?))
        });
        let claim =
            alone.filter(|&(side, _)| flag.is_open && objective.is_for(side) && flag.holder != Some(side));
        if flag.claimant != claim.map(|(side, _)| side) {
            (flag.claimant, flag.since) = (claim.map(|(side, _)| side), turn);
        }
        let taker = claim.filter(|_| turn.since(flag.since) >= objective.hold_for);
        if let Some((side, man)) = taker {
            flag.taken = self.record(man, flag.opened, || Happening::taken(id, side, scenario));
            (flag.holder, flag.claimant) = (Some(side), None);
        }
        self.rulings().flags[id.index()] = flag;
        if taker.is_some() {
            self.open(Gate::Objective(id), flag.taken);
        }
        for army in scenario
            .armies()
            .iter()
            .filter(|it| inside[it.side.index()].is_some() || it.knowledge == Knowledge::All)
        {
            self.show(id, army.side);
        }
        taker.is_some()
    }

    /// Opens the objectives that wait for this. Both sides see a trigger's signal.
    pub(super) fn open(&mut self, gate: Gate, cause: Option<EventId>) {
        let scenario = self.scenario;
        for (id, _) in
            (0..).map(ObjectiveId::new).zip(scenario.objectives()).filter(|(_, it)| it.after == Some(gate))
        {
            if !self.rulings().flags[id.index()].is_open {
                let opened = self.record(cause.map_or(UnitId::new(0), EventId::unit), cause, || {
                    Happening::opened(id, scenario)
                });
                let flag = &mut self.rulings().flags[id.index()];
                (flag.is_open, flag.opened) = (true, opened);
            }
        }
        if let Gate::Trigger(_) = gate {
            Side::ALL.iter().for_each(|&side| self.tell_of_opening(gate, side));
        }
    }

    fn tell_of_opening(&mut self, gate: Gate, side: Side) {
        for (place, _) in
            self.scenario.objectives().iter().enumerate().filter(|(_, it)| it.after == Some(gate))
        {
            let opened = self.rulings().flags[place].opened;
            let found = &mut self.rulings().account_mut(side).found[place];
            if !found.is_open {
                (found.is_open, found.cause) = (true, opened);
            }
        }
    }

    /// A side's men see how things stand with an objective that they are in.
    fn show(&mut self, id: ObjectiveId, side: Side) {
        let (flag, turn) = (self.rulings().flags[id.index()], self.world.truth.turn);
        let found = &mut self.rulings().account_mut(side).found[id.index()];
        let is_newly_taken = flag.taken.is_some() && found.cause != flag.taken;
        (found.holder, found.is_open, found.as_of, found.cause) =
            (flag.holder, flag.is_open, turn, flag.taken.or(flag.opened));
        if is_newly_taken {
            self.tell_of_opening(Gate::Objective(id), side);
        }
    }

    /// What is new goes up the chain at once, and all of it at each roll call, for the sake of a successor.
    pub(super) fn report_objectives(&mut self) {
        let (kits, scenario, turn) = (self.world.kits.clone(), self.scenario, self.world.truth.turn);
        let is_roll_call = turn.0.is_multiple_of(scenario.rules().roll_call_interval);
        let played = self.command.played().and_then(|man| self.command.mind(man).command());
        let played = played.into_iter().chain(self.command.delegated());
        let played: Vec<_> = played.filter(|officer| !kits.agenda.scorers.contains(officer)).collect();
        let scorers = kits.agenda.scorers.iter().map(|&officer| (officer, false));
        for (officer, is_played) in scorers.chain(played.iter().map(|&officer| (officer, true))) {
            let start = scenario.unit(officer);
            let Some(army) = scenario.army(start.side) else { continue };
            let account = self.world.truth.rulings.account(start.side);
            for (found, sent) in account.found.iter().zip(&account.sent) {
                if is_roll_call || (found.holder, found.is_open) != (sent.holder, sent.is_open) {
                    let way = scenario.objectives()[found.objective.index()]
                        .tile
                        .distance(self.world.body(officer).stance.tile);
                    // To any but a scorer it goes by way of the top officer.
                    let detour = if is_played {
                        2 * (scenario.unit(army.top).rank as u32 - start.rank as u32)
                    } else {
                        0
                    };
                    let links =
                        if army.knowledge == Knowledge::Chain { start.rank as u32 + detour } else { 0 };
                    self.command.report_objective(
                        turn,
                        officer,
                        *found,
                        army.lag_over(way / links.max(1) as f32).saturating_mul(links),
                    );
                }
            }
        }
        if !kits.agenda.scorers.is_empty() || !played.is_empty() {
            let rulings = self.rulings();
            [&mut rulings.red, &mut rulings.blue]
                .into_iter()
                .for_each(|account| account.sent.clone_from(&account.found));
        }
    }
}
