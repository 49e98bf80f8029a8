//! What one army knows before the battle: the map, the rules, and its own order of battle.
//!
//! Nobody's position is in it. Of the enemy it has only the uniforms, which say what seeing a man would tell.

use std::sync::{Arc, OnceLock};

use ares_model::{
    Army, AuthoredOrder, Drill, Drive, Goal, Objective, Outfit, Rank, Scenario, Sorts, Traits, Turn, Unit,
    UnitId, limits,
};
use ares_rules::{Lot, Luck};
use ares_terrain::Map;

use super::{
    Contact, Enemies, Finding, Grid, Group, Kit, Message, Office, Presence, Tally, Troop, rewards::Rewards,
    visibility::Visibility,
};

/// Men who change squads are counted twice for a while, so a sound count can be more than there are.
const MOST_COUNTED: u32 = 4 * limits::UNITS as u32;

/// A friend, as the scenario describes him.
pub(crate) struct Profile {
    /// The rank and the commander that he starts with.
    pub rank: Rank,
    pub commander: Option<UnitId>,
    pub traits: Arc<Traits>,
    pub outfit: Arc<Outfit>,
    pub luck: Luck,
    /// Spreads work that recurs over the turns, differently for each seed.
    rhythm: u32,
    pub drill: Arc<Drill>,
    pub orders: Box<[AuthoredOrder]>,
    /// That of his Colonel or else of his army, and whether he is a Colonel who has his own.
    pub goal: Goal,
    pub is_independent: bool,
    /// Whether he comes onto the map after his commander.
    pub comes_later: bool,
    /// That by which his first squad's routes are planned: on foot, unless all of it are vehicles.
    pub squad_drive: Drive,
}

fn rhythm(luck: Luck) -> u32 {
    (luck.bits(Lot::Rhythm, Turn(0)) >> 36) as u32
}

impl Profile {
    fn new(unit: &Unit, traits: Arc<Traits>, goal: Goal, seed: u64) -> Profile {
        let luck = Luck::new(seed, &unit.id);
        Profile {
            rank: unit.rank,
            commander: unit.commander,
            traits,
            outfit: unit.outfit.clone(),
            luck,
            rhythm: rhythm(luck),
            drill: unit.drill.clone(),
            orders: unit.orders.clone().into(),
            goal,
            is_independent: unit.goal.is_some(),
            comes_later: unit.arrival.is_some(),
            squad_drive: Drive::Foot,
        }
    }

    /// Whether something that he does every `interval` turns falls on this one.
    #[inline]
    pub fn is_due(&self, turn: Turn, interval: u32) -> bool {
        (turn.0 + self.rhythm).is_multiple_of(interval)
    }

    /// The first turn after this one on which it does.
    #[inline]
    pub fn next_due(&self, turn: Turn, interval: u32) -> Turn {
        turn + (interval - (turn.0 + self.rhythm) % interval)
    }
}

/// What is read of one man by many others, packed close.
#[derive(Clone, Copy)]
pub(crate) struct Badge {
    /// His first Captain's id, or his own if he started as an officer.
    pub squad: UnitId,
    /// Tells him from the others, whatever his place in the file.
    pub face: u32,
    /// The place of his [sort](Sorts) among them all.
    sort: u32,
}

/// The rest of what shows.
#[derive(Clone, Copy)]
pub(crate) struct Uniform {
    pub rank: Rank,
    pub is_top_officer: bool,
    pub armor: f32,
    /// Of the weapon that he goes by.
    pub range: f32,
    /// [`Kit::anti_armor_range`], and whether he is a vehicle whose front is thicker.
    pub anti_armor_range: f32,
    pub has_a_front: bool,
    /// [`Kit::menace`].
    pub menace: f32,
}

/// How everybody in the battle looks.
struct Uniforms {
    badges: Vec<Badge>,
    /// By sort, as are the kits.
    uniforms: Vec<Uniform>,
    /// Of an enemy's only what shows may leave this file.
    kits: Vec<Kit>,
}

impl Uniforms {
    fn new(scenario: &Scenario, sorts: &Sorts, seed: u64) -> Uniforms {
        let badge = |((id, unit), &sort): ((UnitId, &Unit), &u32)| Badge {
            squad: if unit.rank == Rank::Grunt { unit.commander.unwrap_or(id) } else { id },
            face: rhythm(Luck::new(seed, &unit.id)),
            sort,
        };
        let sort = |&example: &UnitId| {
            let unit = scenario.unit(example);
            let kit = Kit::armed(&unit.traits, &unit.outfit.weapons, unit.outfit.drive, scenario.rules());
            let uniform = Uniform {
                rank: unit.rank,
                is_top_officer: unit.commander.is_none(),
                armor: unit.traits.armor,
                range: kit.range,
                anti_armor_range: kit.anti_armor_range(),
                has_a_front: unit.outfit.drive.is_vehicle() && unit.traits.front_armor > 0.0,
                menace: kit.menace(scenario.rules()),
            };
            (uniform, kit)
        };
        let (uniforms, kits) = sorts.examples.iter().map(sort).unzip();
        let units = (0..).map(UnitId::new).zip(scenario.units());
        Uniforms { badges: units.zip(&sorts.of_each).map(badge).collect(), uniforms, kits }
    }

    #[inline]
    fn sort(&self, unit: UnitId) -> usize {
        self.badges[unit.index()].sort as usize
    }

    #[inline]
    fn kit(&self, unit: UnitId) -> Kit {
        self.kits[self.sort(unit)]
    }
}

pub(crate) struct Briefing {
    pub map: Arc<Map>,
    pub objectives: Vec<Objective>,
    pub rewards: Rewards,
    pub army: Army,
    pub has_enemy: bool,
    pub visibility: Visibility,
    /// The last turn of the battle.
    pub deadline: Turn,
    /// The longest that a message can take, though no longer than any battle, so that sums of it fit.
    pub worst_lag: u32,
    /// From the top officer on, in the order of their ids.
    profiles: Vec<Profile>,
    /// For each of those, what [`Briefing::troops_kit`] gives.
    troops_kits: Vec<Option<Box<Kit>>>,
    uniforms: Arc<Uniforms>,
    /// Both armies share it.
    grid: Arc<OnceLock<Grid>>,
}

/// `profiles` starts with the leader, who has the index `first` and is followed by all under him. None if he has nobody.
fn troops_kit(profiles: &[Profile], first: usize, uniforms: &Uniforms) -> Option<Box<Kit>> {
    let (leader, kit) = (&profiles[0], |(index, _): (usize, &Profile)| (uniforms.kit(UnitId::new(index)), 1));
    let under_him = (first + 1..).zip(&profiles[1..]).take_while(|(_, man)| man.rank < leader.rank);
    under_him.clone().next()?;
    let in_squads =
        [(first, leader)].into_iter().chain(under_him.clone()).filter(|(_, man)| man.rank <= Rank::Captain);
    Kit::mean(in_squads.map(kit)).or_else(|| Kit::mean(under_him.map(kit))).map(Box::new)
}

impl Briefing {
    /// One for each of the scenario's armies.
    pub fn for_each_army(scenario: &Scenario, map: &Arc<Map>, seed: u64) -> Vec<Briefing> {
        let sorts = Sorts::of(scenario.units());
        let uniforms = Arc::new(Uniforms::new(scenario, &sorts, seed));
        let traits = Vec::from_iter(sorts.examples.iter().map(|&unit| Arc::new(scenario.unit(unit).traits)));
        let grid = Arc::new(OnceLock::new());
        let across = libm::hypotf(map.ground().width() as f32, map.ground().height() as f32);
        let goal_of = |unit| {
            std::iter::successors(Some(unit), |unit: &&Unit| Some(scenario.unit(unit.commander?)))
                .find_map(|it| it.goal)
        };

        let briefing = |army: &Army| {
            let own = scenario.units().iter().zip(&sorts.of_each).filter(|(unit, _)| unit.side == army.side);
            let mut profiles = Vec::with_capacity(own.clone().count());
            profiles.extend(own.map(|(unit, &sort)| {
                Profile::new(unit, traits[sort as usize].clone(), goal_of(unit).unwrap_or(army.goal), seed)
            }));
            for squad in profiles.chunk_by_mut(|_, next| next.rank == Rank::Grunt) {
                let drives = || squad.iter().map(|man| man.outfit.drive);
                if squad[0].rank == Rank::Captain && drives().all(Drive::is_vehicle) {
                    let drive = drives().min().unwrap_or(Drive::Foot);
                    squad.iter_mut().for_each(|man| man.squad_drive = drive);
                }
            }
            let in_squads = (army.top.index()..).zip(&profiles).filter(|(_, man)| man.rank <= Rank::Captain);
            let kits = in_squads.map(|(index, _)| &uniforms.kits[uniforms.sort(UnitId::new(index))]);
            let range_and_sight = kits.map(|kit| (kit.range, kit.sight));
            Briefing {
                map: map.clone(),
                objectives: scenario.objectives().to_vec(),
                rewards: Rewards::of(army, scenario),
                army: army.clone(),
                has_enemy: scenario.armies().len() > 1,
                visibility: Visibility::new(scenario.sky(), scenario.rules(), range_and_sight),
                deadline: scenario.turn_limit(),
                worst_lag: army.lag_over(across).min(limits::TURNS),
                troops_kits: (0..profiles.len())
                    .map(|leader| troops_kit(&profiles[leader..], army.top.index() + leader, &uniforms))
                    .collect(),
                profiles,
                uniforms: uniforms.clone(),
                grid: grid.clone(),
            }
        };
        scenario.armies().iter().map(briefing).collect()
    }

    /// Whether that goal is to hold objectives, and there are any.
    pub fn holds_ground(&self, goal: Goal) -> bool {
        goal == Goal::HoldGround && !self.objectives.is_empty()
    }

    /// Whether any who serve directly under an office come onto the map after its holder.
    pub fn has_latecomers(&self, office: Office) -> bool {
        let first = office.0.index() - self.army.top.index();
        let mut under_it =
            self.profiles[first + 1..].iter().take_while(|man| man.rank < self.profiles[first].rank);
        under_it.any(|man| man.comes_later && man.commander == Some(office.0))
    }

    /// Everybody in the army.
    pub fn friends(&self) -> impl Iterator<Item = (UnitId, &Profile)> {
        (self.army.top.index()..).map(UnitId::new).zip(&self.profiles)
    }

    #[inline]
    pub fn is_friend(&self, unit: UnitId) -> bool {
        unit.index().wrapping_sub(self.army.top.index()) < self.profiles.len()
    }

    /// Panics if he is an enemy.
    #[inline]
    pub fn profile(&self, friend: UnitId) -> &Profile {
        &self.profiles[friend.index().wrapping_sub(self.army.top.index())]
    }

    /// Whether a man in the ranks who serves this office is a scout, for it is above any squad.
    #[inline]
    pub fn is_staff(&self, office: Office) -> bool {
        self.profile(office.0).rank > Rank::Captain
    }

    /// What the author has ordered whoever holds an office to do.
    pub fn script(&self, office: Office) -> &[AuthoredOrder] {
        &self.profile(office.0).orders
    }

    /// A friend's own.
    pub fn kit(&self, friend: UnitId) -> Kit {
        debug_assert!(self.is_friend(friend));
        self.uniforms.kit(friend)
    }

    /// The mean over the squads that an office starts with. A Captain fights as one of his squad, and higher officers
    /// keep back.
    pub fn troops_kit(&self, office: Office) -> Kit {
        let kit = &self.troops_kits[office.0.index().wrapping_sub(self.army.top.index())];
        kit.as_deref().copied().unwrap_or_else(|| self.kit(office.0))
    }

    /// The mean over some enemies who have been seen, supposing them like one's `own` men in what does not show.
    pub fn enemy_kit(&self, seen: impl Iterator<Item = UnitId>, own: &Kit) -> Kit {
        let kit = |enemy| (self.uniforms.kit(enemy).as_seen_by(own), 1);
        Kit::mean(seen.map(kit)).unwrap_or(*own)
    }

    /// That a man has been seen, and whether dead.
    #[inline]
    pub fn tally(&self, contact: &Contact) -> Tally {
        Tally::of_man(contact.unit, self.squad(contact.unit), contact.presence == Presence::Dead)
    }

    #[inline]
    pub fn badge(&self, unit: UnitId) -> Badge {
        self.uniforms.badges[unit.index()]
    }

    #[inline]
    pub fn squad(&self, unit: UnitId) -> UnitId {
        self.badge(unit).squad
    }

    #[inline]
    pub fn uniform(&self, unit: UnitId) -> &Uniform {
        &self.uniforms.uniforms[self.uniforms.sort(unit)]
    }

    pub fn grid(&self) -> &Grid {
        self.grid.get_or_init(|| Grid::new(&self.map, &self.objectives))
    }
}

/// What saved state may say. Thinking takes all of it for granted.
impl Briefing {
    pub fn has_office(&self, office: Office) -> bool {
        self.is_friend(office.0) && self.profile(office.0).rank.is_officer()
    }

    fn is_enemy(&self, unit: UnitId) -> bool {
        !self.is_friend(unit) && unit.index() < self.uniforms.badges.len()
    }

    pub fn allows_contact(&self, contact: &Contact) -> bool {
        self.is_enemy(contact.unit)
    }

    pub fn allows_group(&self, group: &Group) -> bool {
        group.men <= MOST_COUNTED
            && group.squad.is_none_or(|squad| self.is_enemy(squad) && self.squad(squad) == squad)
    }

    pub fn allows_tally(&self, tally: &Tally) -> bool {
        let is_of_it = |man| self.is_enemy(man) && self.squad(man) == tally.squad;
        is_of_it(tally.squad) && tally.page as usize <= limits::UNITS && tally.living().all(is_of_it)
    }

    pub fn allows_finding(&self, finding: &Finding) -> bool {
        finding.feature.tiles().into_iter().all(|tile| self.map.ground().contains(tile))
    }

    pub fn allows_troop(&self, troop: &Troop) -> bool {
        self.is_friend(troop.name)
            && self.is_friend(troop.leader)
            && troop.men.max(troop.most_men).max(troop.officers) <= MOST_COUNTED
    }

    pub fn allows_message(&self, message: &Message) -> bool {
        let Enemies { contacts, groups, tallies } = message.enemies();
        contacts.iter().all(|contact| self.allows_contact(contact))
            && groups.iter().all(|group| self.allows_group(group))
            && tallies.iter().all(|tally| self.allows_tally(tally))
            && match message {
                Message::Task(task) => task.is_sound(),
                Message::Found(finding) => self.allows_finding(finding),
                Message::Tenancy(word) => word.objective.index() < self.objectives.len(),
                Message::Report(report) => self.allows_troop(&report.sender),
                Message::Digest(digest) => digest.neighbours.iter().all(|troop| self.allows_troop(troop)),
                Message::Transfer { squad, .. } | Message::Join { squad, .. } => self.has_office(*squad),
                Message::Detach { man, to, .. } => self.is_friend(*man) && self.has_office(*to),
                _ => true,
            }
    }
}
