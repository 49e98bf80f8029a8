//! What men can do, as an officer reckons it.

use ares_model::{Drive, Rules, Traits, Weapon};
use ares_rules::{hit_chance_at, scatter};

/// Stands in for the toughness of armor that stops everything.
const INVULNERABLE: f32 = 1e9;
/// The sorts of weapon that are told apart in one body of men. Any more count with the nearest in range.
const SORTS: usize = 3;
/// A man goes by a weapon that has at least so many rounds. Fewer are spread over a fight of so many turns.
const PLENTY: u16 = 20;
const A_FIGHT: f32 = 200.0;
/// The others whom a shot suppresses, for each tile of its `spread` or `blast`.
const NEIGHBOURS_A_TILE: f32 = 0.7;
/// The men that a shell kills if all of its blast falls on a squad in the open, and the tiles that a squad covers.
const KILLS_A_SHELL: f32 = 0.8;
const SQUAD_RADIUS: f32 = 3.0;
/// A fight reaches so many tiles beyond its weapons' range, as a plain soldier's sight does.
const BEYOND_RANGE: f32 = 8.0;
const PLAIN_SIGHT: f32 = 24.0;
/// From further than so many tiles, the ground hides too much for a scout to count an enemy.
const FURTHEST_WATCH: f32 = 50.0;
/// In the reckoning of an enemy's menace, suppressing a man wholly counts as this share of killing him.
const SUPPRESSION_AS_KILLS: f32 = 0.1;

/// A vehicle that their weapons can hardly hurt counts as so many men, as long as it has men with it.
const HARDEST: f32 = 8.0;
/// A weapon is for use against armor if it pierces this share of it, and a vehicle with this much needs such a weapon.
const PIERCES: f32 = 0.5;
const PROOF: f32 = 0.9;

#[inline]
pub(crate) fn is_anti_armor(weapon: &Weapon) -> bool {
    weapon.is_direct() && weapon.piercing >= PIERCES
}

/// Whether bullets do little or nothing to one who has it.
#[inline]
pub(crate) fn is_bulletproof(armor: f32) -> bool {
    armor >= PROOF
}

/// Whether a man would carry on a fight with it, and not save it for a chosen moment.
pub(crate) fn is_staple(weapon: &Weapon) -> bool {
    weapon.is_direct() && weapon.ammo.is_none_or(|rounds| rounds >= PLENTY)
}

/// One sort of weapon that is aimed at men in sight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Arm {
    /// Shots a turn, for each man of the whole body.
    rate: f32,
    range: f32,
    accuracy: f32,
    damage: f32,
    piercing: f32,
    /// Of one shot, summed over those whom it touches.
    suppression: f32,
    /// The share of them that cannot be fired on the move.
    standing: f32,
}

/// Moves a mean toward a value. If they are the same it stays exactly so.
fn blend(mean: &mut f32, value: f32, share: f32) {
    *mean += (value - *mean) * share;
}

impl Arm {
    fn of(weapon: &Weapon) -> Arm {
        let most =
            weapon.ammo.filter(|_| !is_staple(weapon)).map_or(f32::MAX, |rounds| f32::from(rounds) / A_FIGHT);
        Arm {
            rate: (1.0 / weapon.interval as f32).min(most),
            range: weapon.range,
            accuracy: weapon.accuracy,
            damage: weapon.damage,
            piercing: weapon.piercing,
            suppression: weapon.suppression * (1.0 + NEIGHBOURS_A_TILE * weapon.spread.max(weapon.blast)),
            standing: f32::from(weapon.set_up > 0),
        }
    }

    fn add_to(self, arms: &mut [Arm]) {
        // The same range, or else an empty place, or else the nearest.
        let gap =
            |arm: &Arm| if arm.rate == 0.0 { f32::MIN_POSITIVE } else { (arm.range - self.range).abs() };
        let Some(arm) = arms.iter_mut().min_by(|a, b| gap(a).total_cmp(&gap(b))).filter(|_| self.rate > 0.0)
        else {
            return;
        };
        arm.rate += self.rate;
        let share = self.rate / arm.rate;
        blend(&mut arm.range, self.range, share);
        blend(&mut arm.accuracy, self.accuracy, share);
        blend(&mut arm.damage, self.damage, share);
        blend(&mut arm.piercing, self.piercing, share);
        blend(&mut arm.suppression, self.suppression, share);
        blend(&mut arm.standing, self.standing, share);
    }

    #[inline]
    fn shots(&self, distance: f32, is_moving: bool) -> f32 {
        if distance > self.range {
            0.0
        } else {
            self.rate * if is_moving { 1.0 - self.standing } else { 1.0 }
        }
    }

    /// The hits that kill one who has so much health and armor.
    #[inline]
    fn hits_to_kill(&self, health: f32, armor: f32) -> f32 {
        (health / (self.damage * (1.0 - armor * (1.0 - self.piercing)))).ceil().min(INVULNERABLE)
    }
}

/// The vehicles of a body of men. A mean with the men's would make a little harder to kill what cannot be killed at all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Vehicles {
    /// Their share of the body, and their seats for each of it.
    share: f32,
    seats: f32,
    speed: f32,
    health: f32,
    armor: f32,
}

/// One man's powers, or the mean of many men's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kit {
    /// Speed, health and armor are those of the men on foot, if there are any.
    pub speed: f32,
    pub sight: f32,
    /// Of the weapon that a man goes by, over those who have one.
    pub range: f32,
    pub health: f32,
    pub armor: f32,
    arms: [Arm; SORTS],
    /// All their weapons against armor, as one.
    anti_armor: [Arm; 1],
    vehicles: Vehicles,
    /// The furthest that any of them lobs a shell, and the men in the open that one of them kills by that in a turn.
    pub shell_range: f32,
    pub shelling: f32,
    /// That of their largest shell.
    pub shell_blast: f32,
    /// The shares of them who have mortars, who can throw smoke, and who are engineers.
    pub mortars: f32,
    pub smoke: f32,
    pub engineers: f32,
}

impl Kit {
    /// With one rifle, of his `range` and `accuracy`.
    pub fn of(traits: &Traits, rules: &Rules) -> Kit {
        /// That of the built-in rifle.
        const SUPPRESSION: f32 = 0.05;
        let mut kit = Kit { range: traits.range, ..Kit::armed(traits, &[], Drive::Foot, rules) };
        kit.arms[0] = Arm {
            rate: f32::from(traits.range > 0.0) / rules.fire_interval as f32,
            range: traits.range,
            accuracy: traits.accuracy,
            damage: rules.damage,
            suppression: SUPPRESSION,
            ..Arm::default()
        };
        kit
    }

    pub fn armed(traits: &Traits, weapons: &[Weapon], drive: Drive, rules: &Rules) -> Kit {
        let usable = || weapons.iter().filter(|weapon| weapon.range > 0.0 && weapon.ammo != Some(0));
        let main = usable().find(|it| is_staple(it)).or_else(|| usable().find(|it| it.is_direct()));
        let mut kit = Kit {
            speed: traits.speed,
            sight: traits.sight,
            range: main.map_or(0.0, |main| main.range),
            health: traits.health,
            armor: traits.armor,
            smoke: f32::from(usable().any(|it| it.is_harmless() && it.smoke > 0.0 && !it.is_indirect)),
            engineers: f32::from(traits.clear_time > 0),
            ..Kit::default()
        };
        // What is shorter than his main weapon is for emergencies.
        let is_extra = |it: &Weapon| !is_staple(it) || is_anti_armor(it);
        let reaching = usable()
            .filter(|it| it.is_direct() && is_extra(it) && Some(*it) != main && it.range >= kit.range);
        main.into_iter().chain(reaching).for_each(|weapon| Arm::of(weapon).add_to(&mut kit.arms));
        usable()
            .filter(|it| is_anti_armor(it))
            .for_each(|weapon| Arm::of(weapon).add_to(&mut kit.anti_armor));
        if drive.is_vehicle() {
            let Traits { seats, speed, health, armor, .. } = *traits;
            kit.vehicles = Vehicles { share: 1.0, seats: seats as f32, speed, health, armor };
        }
        if let Some(tube) = usable().filter(|it| it.is_indirect).min_by_key(|it| it.is_harmless()) {
            let beaten = SQUAD_RADIUS + scatter(rules, tube, tube.range / 2.0);
            let share = (tube.blast / beaten).min(1.0) * (tube.damage / Traits::default().health).min(1.0);
            (kit.shell_range, kit.shell_blast) = (tube.range, tube.blast);
            kit.shelling = KILLS_A_SHELL * share / tube.interval as f32;
            kit.mortars = 1.0;
        }
        kit
    }

    /// What shows of it is his weapons, his armor and how he gets about. In hit points and eyesight he is supposed to
    /// be like one's `own` men.
    pub fn as_seen_by(self, own: &Kit) -> Kit {
        let vehicles = Vehicles { health: own.vehicles.health.max(own.health), ..self.vehicles };
        Kit { health: own.health, sight: own.sight, vehicles, ..self }
    }

    /// The mean of some kits, each with the number of men who have it. None if that is nobody.
    pub fn mean(kits: impl IntoIterator<Item = (Kit, u32)>) -> Option<Kit> {
        let (mut mean, mut all, mut armed) = (Kit::default(), 0.0, 0.0);
        let (mut on_foot, mut driven) = (0.0, 0.0);
        for (kit, men) in kits.into_iter().filter(|&(_, men)| men > 0) {
            let men = men as f32;
            all += men;
            for (mean, value) in [
                (&mut mean.sight, kit.sight),
                (&mut mean.vehicles.share, kit.vehicles.share),
                (&mut mean.vehicles.seats, kit.vehicles.seats),
                (&mut mean.shelling, kit.shelling),
                (&mut mean.mortars, kit.mortars),
                (&mut mean.smoke, kit.smoke),
                (&mut mean.engineers, kit.engineers),
            ] {
                blend(mean, value, men / all);
            }
            let (vehicles, Vehicles { speed, health, armor, .. }) = (men * kit.vehicles.share, kit.vehicles);
            if vehicles < men {
                on_foot += men - vehicles;
                for (mean, value) in [
                    (&mut mean.speed, kit.speed),
                    (&mut mean.health, kit.health),
                    (&mut mean.armor, kit.armor),
                ] {
                    blend(mean, value, (men - vehicles) / on_foot);
                }
            }
            if vehicles > 0.0 {
                driven += vehicles;
                let mean = &mut mean.vehicles;
                for (mean, value) in
                    [(&mut mean.speed, speed), (&mut mean.health, health), (&mut mean.armor, armor)]
                {
                    blend(mean, value, vehicles / driven);
                }
            }
            Arm { rate: kit.anti_armor[0].rate * men, ..kit.anti_armor[0] }.add_to(&mut mean.anti_armor);
            if kit.range > 0.0 {
                armed += men;
                blend(&mut mean.range, kit.range, men / armed);
            }
            mean.shell_range = mean.shell_range.max(kit.shell_range);
            mean.shell_blast = mean.shell_blast.max(kit.shell_blast);
            kit.arms().for_each(|&arm| Arm { rate: arm.rate * men, ..arm }.add_to(&mut mean.arms));
        }
        mean.arms.iter_mut().chain(&mut mean.anti_armor).for_each(|arm| arm.rate /= f32::max(all, 1.0));
        if on_foot == 0.0 {
            Vehicles { speed: mean.speed, health: mean.health, armor: mean.armor, .. } = mean.vehicles;
        }
        (all > 0.0).then_some(mean)
    }

    #[inline]
    fn arms(&self) -> impl Iterator<Item = &Arm> {
        self.arms.iter().take_while(|arm| arm.rate > 0.0)
    }

    /// As much of their sight as an officer plans by. Keener eyes bring him news sooner, but make a fight no larger,
    /// and the ground hides much of what lies further off.
    pub fn near_sight(&self) -> f32 {
        self.sight.min((self.longest_range() + BEYOND_RANGE).max(PLAIN_SIGHT))
    }

    /// As much of it as a scout watches by.
    pub fn watching_sight(&self) -> f32 {
        self.sight.min(FURTHEST_WATCH.max(self.near_sight()))
    }

    /// How far from such men their fight extends. Darkness and fog do not make it smaller, for bullets carry as far.
    pub fn fighting_distance(&self) -> f32 {
        self.near_sight().max((self.range + BEYOND_RANGE).min(PLAIN_SIGHT))
    }

    /// How far off such men can do anything about an enemy, apart from shelling him.
    pub fn reach(&self) -> f32 {
        self.fighting_distance().max(self.longest_range())
    }

    /// That of the furthest-reaching of the weapons that are aimed at men.
    pub fn longest_range(&self) -> f32 {
        self.arms().map(|arm| arm.range).fold(0.0, f32::max)
    }

    /// The furthest from which they can bring most of their suppression to bear.
    pub fn supporting_range(&self) -> f32 {
        let bears = |range: &f32| 2.0 * self.suppression(*range, false) > self.suppression(0.0, false);
        self.arms().map(|arm| arm.range).filter(bears).reduce(f32::max).unwrap_or(self.range)
    }

    /// Their speed over a long way, which they ride if all have a seat.
    pub fn travelling_speed(&self) -> f32 {
        const ROUNDING: f32 = 1e-4;
        let Vehicles { share, seats, speed, .. } = self.vehicles;
        if seats + share + ROUNDING >= 1.0 { speed.max(self.speed) } else { self.speed }
    }

    /// Whether they have vehicles that are mostly proof against bullets.
    pub fn has_armor(&self) -> bool {
        is_bulletproof(self.vehicles.armor)
    }

    /// How far off they can pierce armor.
    pub fn anti_armor_range(&self) -> f32 {
        self.anti_armor[0].range
    }

    /// Whether they are there mainly to lob shells.
    pub fn is_battery(&self) -> bool {
        const MORTAR_MEN: f32 = 0.3;
        self.mortars >= MORTAR_MEN
    }

    /// The men like `target` that one of them kills in a turn, where the `circumstances` multiply each chance to hit.
    #[inline]
    pub fn kills(
        &self,
        target: &Kit,
        distance: f32,
        is_moving: bool,
        circumstances: f32,
        rules: &Rules,
    ) -> f32 {
        let by = |arm: &Arm, health: f32, armor: f32| {
            let chance = (hit_chance_at(rules, arm.accuracy, arm.range, distance) * circumstances).min(1.0);
            let hits = arm.hits_to_kill(health, armor);
            if hits < INVULNERABLE { arm.shots(distance, is_moving) * chance / hits } else { 0.0 }
        };
        let of_men = self.arms().map(|arm| by(arm, target.health, target.armor)).sum();
        let Vehicles { share, health, armor, .. } = target.vehicles;
        if share == 0.0 {
            return of_men;
        }
        let bullets = self.arms().map(|&arm| by(&Arm { piercing: 0.0, ..arm }, health, armor));
        let shells = self.anti_armor.iter().filter(|arm| arm.rate > 0.0).map(|arm| by(arm, health, armor));
        let of_vehicles = bullets.chain(shells).sum::<f32>().max(of_men * (1.0 - share) / HARDEST);
        // Each sort takes its own time to kill.
        let turns = |share: f32, kills: f32| if share > 0.0 { share / kills } else { 0.0 };
        1.0 / (turns(1.0 - share, of_men) + turns(share, of_vehicles))
    }

    /// The weapons' `suppression` that one of them deals in a turn.
    #[inline]
    pub fn suppression(&self, distance: f32, is_moving: bool) -> f32 {
        self.arms().map(|arm| arm.shots(distance, is_moving) * arm.suppression).sum()
    }

    /// How much harm he does at half his range, in plain soldiers. It goes only by what shows.
    pub fn menace(&self, rules: &Rules) -> f32 {
        let plain = Kit::of(&Traits::default(), rules);
        let harm = |kit: &Kit| {
            let distance = kit.range.min(plain.range) / 2.0;
            kit.kills(&plain, distance, false, 1.0, rules)
                + SUPPRESSION_AS_KILLS * rules.suppression * kit.suppression(distance, false)
                + kit.shelling
        };
        harm(self) / harm(&plain).max(f32::MIN_POSITIVE)
    }
}
