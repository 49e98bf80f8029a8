//! What men can do, as an officer reckons it.

use ares_model::{Rules, Traits, Weapon};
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
/// In the reckoning of an enemy's menace, suppressing a man wholly counts as this share of killing him.
const SUPPRESSION_AS_KILLS: f32 = 0.1;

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

    fn add_to(self, arms: &mut [Arm; SORTS]) {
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

    /// The hits that kill such a man.
    #[inline]
    fn hits_to_kill(&self, target: &Kit) -> f32 {
        (target.health / (self.damage * (1.0 - target.armor * (1.0 - self.piercing))))
            .ceil()
            .min(INVULNERABLE)
    }
}

/// One man's powers, or the mean of many men's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kit {
    pub speed: f32,
    pub sight: f32,
    /// Of the weapon that a man goes by, over those who have one.
    pub range: f32,
    pub health: f32,
    pub armor: f32,
    arms: [Arm; SORTS],
    /// The furthest that any of them lobs a shell, and the men in the open that one of them kills by that in a turn.
    pub shell_range: f32,
    pub shelling: f32,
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
        let mut kit = Kit { range: traits.range, ..Kit::armed(traits, &[], rules) };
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

    pub fn armed(traits: &Traits, weapons: &[Weapon], rules: &Rules) -> Kit {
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
        let reaching = usable()
            .filter(|it| it.is_direct() && !is_staple(it) && Some(*it) != main && it.range >= kit.range);
        main.into_iter().chain(reaching).for_each(|weapon| Arm::of(weapon).add_to(&mut kit.arms));
        if let Some(tube) = usable().filter(|it| it.is_indirect).min_by_key(|it| it.is_harmless()) {
            let beaten = SQUAD_RADIUS + scatter(rules, tube, tube.range / 2.0);
            let share = (tube.blast / beaten).min(1.0) * (tube.damage / Traits::default().health).min(1.0);
            kit.shell_range = tube.range;
            kit.shelling = KILLS_A_SHELL * share / tube.interval as f32;
            kit.mortars = 1.0;
        }
        kit
    }

    /// What shows of it is his weapons, his armor and how he gets about. In hit points and eyesight he is supposed to
    /// be like one's `own` men.
    pub fn as_seen_by(self, own: &Kit) -> Kit {
        Kit { health: own.health, sight: own.sight, ..self }
    }

    /// The mean of some kits, each with the number of men who have it. None if that is nobody.
    pub fn mean(kits: impl IntoIterator<Item = (Kit, u32)>) -> Option<Kit> {
        let (mut mean, mut all, mut armed) = (Kit::default(), 0.0, 0.0);
        for (kit, men) in kits.into_iter().filter(|&(_, men)| men > 0) {
            let men = men as f32;
            all += men;
            for (mean, value) in [
                (&mut mean.speed, kit.speed),
                (&mut mean.sight, kit.sight),
                (&mut mean.health, kit.health),
                (&mut mean.armor, kit.armor),
                (&mut mean.shelling, kit.shelling),
                (&mut mean.mortars, kit.mortars),
                (&mut mean.smoke, kit.smoke),
                (&mut mean.engineers, kit.engineers),
            ] {
                blend(mean, value, men / all);
            }
            if kit.range > 0.0 {
                armed += men;
                blend(&mut mean.range, kit.range, men / armed);
            }
            mean.shell_range = mean.shell_range.max(kit.shell_range);
            kit.arms().for_each(|&arm| Arm { rate: arm.rate * men, ..arm }.add_to(&mut mean.arms));
        }
        mean.arms.iter_mut().for_each(|arm| arm.rate /= f32::max(all, 1.0));
        (all > 0.0).then_some(mean)
    }

    #[inline]
    fn arms(&self) -> impl Iterator<Item = &Arm> {
        self.arms.iter().take_while(|arm| arm.rate > 0.0)
    }

    /// How far off such men can do anything about an enemy, apart from shelling him.
    pub fn reach(&self) -> f32 {
        self.sight.max(self.longest_range())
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
        let by = |arm: &Arm| {
            let chance = (hit_chance_at(rules, arm.accuracy, arm.range, distance) * circumstances).min(1.0);
            let hits = arm.hits_to_kill(target);
            if hits < INVULNERABLE { arm.shots(distance, is_moving) * chance / hits } else { 0.0 }
        };
        self.arms().map(by).sum()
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
