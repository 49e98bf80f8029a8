//! How an officer who is his own master plays for the score: he shares his troops out among the objectives.

use ares_model::{ObjectiveId, OrderKind, Rank, Tile};
use smol_str::SmolStr;

use super::{
    Context, Plan,
    choice::{Chooser, Verdict},
    officer::{Duty, Officer, Posting, Source},
    staff::Staff,
};
use crate::{
    appraisal::{Enemy, Prize, PrizeBoard, Sharing, Viewpoint, abreast, catch_up},
    vocabulary::{
        Allotment, Choice, Course, EventId, Matter, Method, Office, OperationPhase, Order, Prospect, Purpose,
        Troop,
    },
};

/// Troops within so many tiles of an objective's edge have got there.
const THERE: f32 = 6.0;
/// Troops who wait for a better chance keep so many times their reach from an objective's edge.
const WAITING: f32 = 1.8;

/// What is left for his rank's own way of leading.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Play {
    /// He has given his troops their orders.
    Directed,
    /// He has set himself an order, and leads them all in it.
    Together,
    /// He does not play for the score, or is not ahead and no objective can change that. He goes for the enemy.
    Nothing,
    /// A General has an army before him, and the time to beat it first. He fights as he would to hold the ground.
    Battle,
}

pub(super) struct Scorer<'a> {
    pub officer: &'a mut Officer,
    pub role: Rank,
    pub chooser: &'a Chooser<'a>,
    pub view: Viewpoint<'a>,
}

/// Such as "take the mill and guard the ford", with what gets most men first.
fn name(board: &PrizeBoard, sharing: &Sharing, view: &Viewpoint) -> SmolStr {
    let part = |prize: usize| {
        let Prize { purpose, objective, .. } = board.prizes[prize];
        let verb = match purpose {
            Purpose::Take => "take",
            Purpose::Guard => "guard",
            _ => "wait at",
        };
        format!("{verb} {}", view.briefing.rewards.names[objective.index()])
    };
    match board.served(sharing)[..] {
        [only] => part(only).into(),
        [first, second] => format!("{} and {}", part(first), part(second)).into(),
        [first, second, ..] => format!("{}, {} and more", part(first), part(second)).into(),
        [] => SmolStr::default(),
    }
}

impl Posting {
    fn order(&self, place: Tile) -> Order {
        Order { phase: self.is_all_out.then_some(OperationPhase::Assault), ..Order::new(self.kind, place) }
    }
}

impl Scorer<'_> {
    pub fn play(mut self, cx: &mut Context) -> Play {
        let (view, [troops, posted]) = (self.view, self.troops(cx));
        let officer = &mut *self.officer;
        // One who has just taken over waits for the next roll call to tell him who has what.
        let word_due = officer.settled_at
            + cx.rules.roll_call_interval
            + cx.briefing.worst_lag.saturating_mul(self.role as u32);
        if officer.appointment.is_some()
            && officer.ledger.entries().is_empty()
            && cx.turn <= word_due
            && self.role > Rank::Captain
        {
            return Play::Directed;
        }
        catch_up(&mut officer.ledger, &officer.groups, &[&troops[..], &posted].concat(), &view);
        let now: Vec<_> = troops.iter().map(|troop| Some(officer.posting(troop.name)?.objective)).collect();
        let sector = officer.duties.sector().map_or(&[][..], |duty| &duty.order.sector);
        let enemy = Enemy { groups: &officer.groups, men: officer.enemy_strength() };
        let board = PrizeBoard::new(&officer.ledger, sector, enemy, [&troops, &posted], &now, &view);
        if self.role == Rank::General && board.calls_for_a_battle(officer.operation.is_some()) {
            (officer.postings, officer.bides) = (Vec::new(), false);
            return Play::Battle;
        }
        let mut sharings: Vec<(SmolStr, Sharing)> = (0..board.prizes.len())
            .filter_map(|first| board.share(first))
            .map(|it| (name(&board, &it, &view), it))
            .collect();
        sharings.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.value.total_cmp(&a.1.value)));
        sharings.dedup_by(|a, b| a.0 == b.0);
        let (options, sharings): (Vec<Choice>, Vec<Sharing>) =
            sharings.into_iter().map(|(name, it)| (Choice::new(name, it.value), it)).unzip();
        let Some(best) =
            (0..options.len()).rev().max_by(|&a, &b| options[a].score.total_cmp(&options[b].score))
        else {
            return self.bide(&board, &troops, cx);
        };
        let chosen = self.chooser.choose(Matter::Score, &options, best, cx);
        let sharing = &sharings[chosen];
        let first = &board.prizes[board.served(sharing)[0]];

        let posting =
            |(troop, prize): (&Troop, &Option<usize>)| Some(self.posting(troop, &board.prizes[(*prize)?]));
        let postings: Vec<Posting> = troops.iter().zip(&sharing.prizes).filter_map(posting).collect();
        let is_one_attack = postings.len() == troops.len()
            && posted.is_empty()
            && postings
                .iter()
                .all(|it| (it.objective, it.kind) == (first.objective, OrderKind::Attack) && !it.is_all_out);
        let play = if self.role == Rank::Captain || self.role == Rank::Colonel && is_one_attack {
            Play::Together
        } else {
            Play::Directed
        };
        let was_together = self.officer.duties.own.is_some();
        let has_forgotten = play == Play::Directed
            && troops.iter().any(|it| {
                it.ordered.is_none()
                    && postings.iter().any(|post| post.troop == it.name)
                    && it.leader != cx.me
            });
        if postings == self.officer.postings && was_together == (play == Play::Together) && !has_forgotten {
            return play;
        }

        let decision = self.record(&board, &troops, &options, &sharings, chosen, cx);
        self.officer.bides = false;
        let before = std::mem::replace(&mut self.officer.postings, postings);

        if play == Play::Together {
            let order = self.officer.postings[0]
                .order(self.intruder(first).filter(|_| is_one_attack).unwrap_or(first.tile));
            if self.officer.duties.own.as_ref().is_none_or(|duty| duty.order != order) {
                self.officer.duties.own = Some(Duty::new(Source::Own, order, Some(decision)));
            }
            return play;
        }

        // A brigade's sector changes with the posts of the others.
        let standing = if was_together || self.role == Rank::General { &[][..] } else { &before };
        board.prizes.iter().for_each(|prize| self.send(prize, &troops, standing, decision, cx));
        self.halt_the_spared(&troops, &before, decision, cx);
        self.adopt(Plan::new(
            Course::March,
            options[chosen].name.clone(),
            first.tile,
            Some(decision),
            cx.turn,
        ));
        play
    }

    fn adopt(&mut self, plan: Plan) {
        (self.officer.duties.own, self.officer.operation, self.officer.plan) = (None, None, Some(plan));
    }

    /// Those that he can send, and those whom the author has posted for good.
    fn troops(&self, cx: &Context) -> [Vec<Troop>; 2] {
        if self.role == Rank::Captain {
            let (office, men) = (self.officer.office.0, &self.officer.troops);
            let squad = Troop::new(office, cx.me, self.officer.centre(cx), cx.turn);
            return [
                vec![Troop { men: 1 + men.men(), is_fighting: men.are_fighting(), ..squad }],
                Vec::new(),
            ];
        }
        let is_free =
            |troop: &Troop| !cx.briefing.script(Office(troop.name)).iter().any(|order| order.is_for_good());
        let (free, posted) = self.officer.at_his_disposal(cx.briefing).into_iter().partition(is_free);
        [free, posted]
    }

    /// They attack as long as they have a garrison between them and it. In place they turn out intruders by themselves.
    fn posting(&self, troop: &Troop, prize: &Prize) -> Posting {
        let before =
            self.officer.posting(troop.name).filter(|it| it.objective == prize.objective).map(|it| it.kind);
        let is_there = troop.tile.is_within(prize.radius + THERE, prize.tile);
        let has_finished = match &self.officer.duties.own {
            Some(duty) => duty.is_done,
            None => troop.is_done(self.view.briefing.worst_lag),
        };
        let attacks = prize.purpose != Purpose::Guard
            && match before {
                Some(OrderKind::Attack) => !has_finished && (troop.is_fighting || prize.garrison > 0),
                _ => prize.garrison > 0 && (!is_there || self.intruder(prize).is_some()),
            };
        Posting {
            troop: troop.name,
            objective: prize.objective,
            kind: if attacks { OrderKind::Attack } else { OrderKind::Defend },
            is_all_out: attacks && prize.is_last_chance,
        }
    }

    /// Where an enemy is who keeps an objective from being taken.
    fn intruder(&self, prize: &Prize) -> Option<Tile> {
        let tile = self.officer.groups.nearest(prize.tile).filter(|it| !it.is_rumour())?.tile();
        tile.is_within(prize.radius, prize.tile).then_some(tile)
    }

    fn staff<'a>(&'a mut self, cause: EventId) -> Staff<'a> {
        let doctrine = self.view.doctrine;
        let spacing =
            if self.role == Rank::General { doctrine.brigade_spacing } else { doctrine.squad_spacing };
        Staff { officer: self.officer, view: &self.view, spacing, cause: Some(cause) }
    }

    /// Gives orders to those for a prize whose posting is new, and sees that somebody is to stand on the very place.
    fn send(
        &mut self,
        prize: &Prize,
        troops: &[Troop],
        before: &[Posting],
        decision: EventId,
        cx: &mut Context,
    ) {
        let posting = |troop: &Troop| {
            Some((*troop, self.officer.posting(troop.name).filter(|it| it.objective == prize.objective)?))
        };
        let is_battery = |troop: &Troop| cx.briefing.troops_kit(Office(troop.name)).is_battery();
        let (mut batteries, mut line): (Vec<_>, Vec<_>) =
            troops.iter().filter_map(posting).partition(|(troop, _)| is_battery(troop));
        if line.is_empty() {
            std::mem::swap(&mut line, &mut batteries);
        }
        let (line, postings): (Vec<Troop>, Vec<Posting>) = line.into_iter().unzip();
        let Some(centre) = Tile::centre_of(line.iter().map(|troop| (troop.tile, troop.men))) else { return };
        let threat = self
            .officer
            .groups
            .nearest(prize.tile)
            .map(|group| group.tile())
            .filter(|_| prize.purpose == Purpose::Guard);
        let facing = threat.map_or_else(
            || self.view.heading(centre, prize.tile),
            |threat| self.view.heading(prize.tile, threat),
        );
        let sector = if self.role == Rank::General { self.sector_round(prize.objective) } else { Vec::new() };
        let mark = self
            .intruder(prize)
            .filter(|_| postings.iter().all(|it| it.kind == OrderKind::Attack))
            .unwrap_or(prize.tile);
        let mut staff = self.staff(decision);
        let places = abreast(&line, mark, facing, staff.spacing, staff.view);
        let middle = places.iter().copied().min_by_key(|place| place.distance_squared(prize.tile));
        let order = |(posting, &place): (&Posting, &Tile)| posting.order(place).facing(Some(facing));
        let mut orders: Vec<Order> = postings.iter().zip(&places).map(order).collect();
        let is_an_attack = postings.iter().all(|posting| posting.kind == OrderKind::Attack);
        if is_an_attack {
            staff.time_together(&line, &mut orders);
        }
        // Brigades that attack together do just that.
        if !is_an_attack || line.len() == 1 {
            orders.iter_mut().for_each(|order| order.sector.clone_from(&sector));
        }
        let is_new = |troop: &Troop, posting: &Posting| troop.ordered.is_none() || !before.contains(posting);
        let keeps_the_middle = |(troop, posting): (&Troop, &Posting)| {
            !is_new(troop, posting) && troop.ordered.is_some_and(|sent| Some(sent.tile) == middle)
        };
        let is_middle_kept = line.iter().zip(&postings).any(keeps_the_middle);
        for ((troop, posting), order) in line.iter().zip(&postings).zip(orders) {
            if is_new(troop, posting) || !is_middle_kept && Some(order.tile) == middle {
                staff.insist(troop, order, cx);
            }
        }
        for (battery, posting) in batteries.iter().filter(|(troop, posting)| is_new(troop, posting)) {
            let order = match posting.kind {
                OrderKind::Attack => Order::new(OrderKind::Support, prize.tile),
                _ => Order::new(
                    OrderKind::Defend,
                    staff.view.reachable(prize.tile.relative(facing, 0.0, -staff.view.kit.range)),
                ),
            };
            staff.insist(battery, order, cx);
        }
    }

    /// The objectives to which no brigade's post is nearer than this one.
    fn sector_round(&self, post: ObjectiveId) -> Vec<ObjectiveId> {
        let objectives = &self.view.briefing.rewards.objectives;
        let way = |a: ObjectiveId, b: ObjectiveId| {
            objectives[a.index()].tile.distance_squared(objectives[b.index()].tile)
        };
        let is_his = |&id: &ObjectiveId| {
            self.officer.postings.iter().all(|other| way(id, other.objective) >= way(id, post))
        };
        (0..objectives.len()).map(ObjectiveId::new).filter(is_his).collect()
    }

    /// Troops who were on their way to something that he has given up stay where they are.
    fn halt_the_spared(&mut self, troops: &[Troop], before: &[Posting], decision: EventId, cx: &mut Context) {
        for troop in troops.iter().filter(|troop| before.iter().any(|it| it.troop == troop.name)) {
            if self.officer.posting(troop.name).is_none() && !troop.is_done(cx.briefing.worst_lag) {
                self.staff(decision).insist(troop, Order::new(OrderKind::Defend, troop.tile), cx);
            }
        }
    }

    /// Nothing is worth going for now. Ahead, he stays. Behind, he waits within a short march of what time will make worth it.
    fn bide(&mut self, board: &PrizeBoard, troops: &[Troop], cx: &mut Context) -> Play {
        const WAIT: &str = "wait";
        let (view, centre, lead) =
            (self.view, self.officer.centre(cx), self.officer.ledger.lead(cx.briefing));
        let dear = board.prizes.iter().filter(|prize| prize.excuse(troops) == Purpose::TooDear);
        let target =
            dear.min_by_key(|prize| prize.tile.distance_squared(centre)).filter(|_| lead.own <= lead.enemy);
        let play = if self.role == Rank::Captain { Play::Together } else { Play::Directed };
        if target.is_none()
            && lead.own <= lead.enemy
            && !troops.is_empty()
            && self.officer.duties.sector().is_none()
        {
            if !std::mem::take(&mut self.officer.postings).is_empty()
                | std::mem::take(&mut self.officer.bides)
            {
                self.officer.duties.own = None;
            }
            return Play::Nothing;
        }
        if self.officer.bides && self.officer.postings.is_empty() {
            return play;
        }
        let distance =
            |prize: &Prize| (prize.radius + WAITING * view.kit.reach()).min(prize.tile.distance(centre));
        let place = target.map_or(centre, |prize| view.reachable(prize.tile.toward(centre, distance(prize))));
        let nobody = Sharing { prizes: vec![None; troops.len()], value: 0.0 };
        let decision = self.record(board, troops, &[Choice::new(WAIT, 0.0)], &[nobody], 0, cx);
        let order =
            Order::new(OrderKind::Defend, place).facing(target.map(|prize| view.heading(place, prize.tile)));
        let before = std::mem::take(&mut self.officer.postings);
        self.officer.bides = true;
        if play == Play::Together {
            self.officer.duties.own = Some(Duty::new(Source::Own, order, Some(decision)));
            return play;
        }
        match target {
            Some(_) => self.staff(decision).pass_down(&order, true, cx),
            None => self.halt_the_spared(troops, &before, decision, cx),
        }
        self.adopt(Plan::new(Course::Hold, WAIT, place, Some(decision), cx.turn));
        play
    }

    fn record(
        &self,
        board: &PrizeBoard,
        troops: &[Troop],
        options: &[Choice],
        sharings: &[Sharing],
        chosen: usize,
        cx: &mut Context,
    ) -> EventId {
        let (officer, view) = (&*self.officer, &self.view);
        let explain = || {
            let allotment = |(place, prize): (usize, &Prize)| {
                let men = board.men(place, &sharings[chosen]);
                let purpose = if men > 0 { prize.purpose } else { prize.excuse(troops) };
                Allotment {
                    objective: prize.objective,
                    tile: prize.tile,
                    purpose,
                    men,
                    enemies: prize.garrison,
                }
            };
            let prospect = |sharing: &Sharing| {
                let ways = troops
                    .iter()
                    .zip(&sharing.prizes)
                    .filter_map(|(troop, &prize)| Some(vec![troop.tile, board.prizes[prize?].tile]));
                Prospect::new(Course::March, ways.collect())
            };
            let method = Method::Score {
                lead: officer.ledger.lead(view.briefing),
                turns_left: view.briefing.deadline.since(view.turn),
                friends: troops.iter().map(|troop| troop.men).sum(),
                allotments: board.prizes.iter().enumerate().map(allotment).collect(),
            };
            (method, sharings.iter().map(prospect).collect())
        };
        let rulings = officer.ledger.entries().iter().filter_map(|entry| entry.tenancy.cause);
        let causes = officer.groups.there().filter_map(|group| group.cause).chain(rulings);
        let mut grounds = officer.grounds();
        // His last decision is no reason for this one.
        grounds.order = officer.duties.sector().and_then(|duty| duty.cause);
        Verdict { options, chosen, kept: false, grounds }.record(causes, explain, cx)
    }
}
