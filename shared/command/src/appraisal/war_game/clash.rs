//! What comes of one army attacking another, a bite at a time.
//!
//! The attackers go for the nearest piece. Only those of either side who can bring their fire to bear there take part,
//! and they fight it out by Lanchester's square law. So the end of a line is weaker than its middle, and those who come
//! one after another are beaten one after another.

use ares_model::{Bearing, Tile};
use ares_terrain::Map;

use super::position::{Each, MOST_PIECES, Piece, Pieces, Player};
use crate::appraisal::{position::cover_about, turns_over};

/// One move is so many bites.
const BITES: u32 = 3;
/// The share that each side loses of those who fight a bite on equal terms.
const EVEN_LOSS: f32 = 0.7;
/// The men of a piece stand so many tiles from its middle, times the root of their number, and so many besides.
const SPREAD: f32 = 0.5;
const LEAST_SPREAD: f32 = 4.0;
/// The attackers stand on an arc that reaches so many degrees to each side, at this share of their range.
const WINGS: i32 = 70;
const WING_RANGE: f32 = 0.8;
/// Men who have so many tiles further to go than the first are too late for a bite.
const TOO_LATE: f32 = 45.0;
/// Attackers without a common starting time bring only this share of their fire to bear at once.
const RAGGED: f32 = 0.65;
/// An attack that has formed up picks the outermost defenders off, so that only this share of them can answer at a time.
const ANSWERING: f32 = 0.8;
/// Defenders who are free to leave their posts are worth this share of that.
const RALLYING: f32 = 0.7;
/// So few men are as good as none.
const FEWEST_MEN: f32 = 0.3;

/// How one side's men march and shoot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arms {
    pub speed: f32,
    pub range: f32,
    /// The men in the open that one of them kills in a turn.
    pub kills: f32,
}

pub(super) struct Clash<'a> {
    pub attacker: Player,
    /// The place whose defenders he goes for, if not the nearest.
    pub aim: Option<Tile>,
    pub is_assembled: bool,
    /// Whether the defenders come on too, and if not, whether they go to each other's help.
    pub is_meeting: bool,
    pub defenders_rally: bool,
    pub arms: Each<Arms>,
    pub map: &'a Map,
}

/// The share of each piece that takes part.
type Shares = [f32; MOST_PIECES];

fn living(pieces: &Pieces) -> impl Iterator<Item = &Piece> + Clone {
    pieces.iter().filter(|piece| piece.men > 0.0)
}

fn shares(pieces: &Pieces, share: impl Fn(&Piece) -> f32) -> Shares {
    std::array::from_fn(|number| pieces.get(number).map_or(0.0, |piece| share(piece).clamp(0.0, 1.0)))
}

impl Clash<'_> {
    /// Gives the turns that the attackers march.
    pub fn play(&self, pieces: &mut Each<Pieces>) -> f32 {
        (0..BITES).map_while(|_| self.bite(pieces)).sum()
    }

    fn bite(&self, pieces: &mut Each<Pieces>) -> Option<f32> {
        let (attacker, defender, rules) = (self.attacker, self.attacker.opponent(), self.map.rules());
        let (attackers, defenders, arms) = (&pieces[attacker], &pieces[defender], self.arms[attacker]);
        let from = Tile::centre_of(living(attackers).map(|piece| (piece.tile, piece.men.ceil() as u32)))?;
        let target = living(defenders)
            .map(|piece| piece.tile)
            .min_by_key(|tile| tile.distance_squared(self.aim.unwrap_or(from)))?;
        let firing = self.map.ground().clamp(target.toward(from, rules.assault_range * arms.range));
        let way = |piece: &Piece| (piece.tile.distance(target) - arms.range).max(0.0);
        let first = living(attackers).map(way).fold(f32::MAX, f32::min);
        if arms.speed == 0.0 && first > 0.0 {
            return None;
        }
        let turns = turns_over(first, arms.speed);

        let order = if self.is_assembled { 1.0 } else { RAGGED };
        let attacking = shares(attackers, |piece| 1.0 - (way(piece) - first) / TOO_LATE);
        let wings = [-WINGS, WINGS].map(|degrees| {
            target.relative(Bearing::between(target, from).turned(degrees), 0.0, WING_RANGE * arms.range)
        });
        let defending = shares(defenders, |piece| {
            wings.into_iter().map(|wing| self.share_in_defence(piece, target, wing)).fold(0.0, f32::max)
        });
        let dug_in =
            |piece: &Piece| (piece.dug_in + (turns - piece.delay).max(0.0) / rules.dig_time as f32).min(1.0);
        let sum = |pieces: &Pieces, shares: &Shares, each: &dyn Fn(&Piece) -> f32| {
            pieces.iter().zip(shares).map(|(piece, share)| piece.men * share * each(piece)).sum::<f32>()
        };
        let (coming, waiting) = (sum(attackers, &attacking, &|_| 1.0), sum(defenders, &defending, &|_| 1.0));
        let holes = if self.is_meeting { 0.0 } else { sum(defenders, &defending, &dug_in) / waiting };
        let holes = rules.dig_cover * holes;
        let answering = if self.is_meeting {
            RAGGED
        } else if self.is_assembled {
            ANSWERING
        } else {
            1.0
        };
        let exposure = |of: Tile, to: Tile| 1.0 - cover_about(of, to, self.map);
        let (coming, waiting) = (order * coming, answering * waiting);
        let dealt = coming * coming * arms.kills * (1.0 - holes) * exposure(target, firing);
        let taken = waiting * waiting * self.arms[defender].kills * exposure(firing, target);
        let loss = |suffered: f32, inflicted: f32| {
            (EVEN_LOSS * suffered / inflicted.max(f32::MIN_POSITIVE)).min(1.0)
        };

        for (side, shares, loss) in
            [(attacker, attacking, loss(taken, dealt)), (defender, defending, loss(dealt, taken))]
        {
            for (piece, share) in pieces[side].iter_mut().zip(shares) {
                piece.men *= 1.0 - share * loss;
                piece.men *= f32::from(piece.men > FEWEST_MEN);
                if side == attacker {
                    let stride = piece.tile.distance(firing).min(first + share * TOO_LATE);
                    (piece.tile, piece.dug_in) = (piece.tile.toward(firing, stride), 0.0);
                } else {
                    (piece.dug_in, piece.delay) =
                        (if self.is_meeting { 0.0 } else { dug_in(piece) }, (piece.delay - turns).max(0.0));
                }
            }
        }
        Some(turns)
    }

    /// The share of a piece that fights attackers who fire on the `target` from there.
    fn share_in_defence(&self, piece: &Piece, target: Tile, firing: Tile) -> f32 {
        let (range, distance) = (self.arms[self.attacker.opponent()].range, piece.tile.distance(firing));
        let spread = LEAST_SPREAD + SPREAD * piece.men.sqrt();
        let rallies = if self.is_meeting { 1.0 } else { RALLYING * f32::from(self.defenders_rally) };
        let in_range = if piece.tile == target { 1.0 } else { (range + spread - distance) / (2.0 * spread) };
        in_range.max(rallies * (1.0 - (distance - range).max(0.0) / TOO_LATE))
    }
}
