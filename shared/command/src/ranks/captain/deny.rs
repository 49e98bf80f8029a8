//! A defender blows the bridge that the enemy is coming by, if that serves his goal.

use ares_model::{Direction, OrderKind, Terrain, Tile};
use ares_terrain::{Cost, NoToll};

use super::deploy::Squad;
use crate::{
    appraisal::{Member, Mined, Routes},
    ranks::context::Context,
    vocabulary::{Group, Motive, Order, Task},
};

/// He minds a bridge within so many tiles of his post, and an enemy within so many.
const AT_HAND: f32 = 30.0;
const COMING_FROM: f32 = 120.0;
/// An engineer is not sent where an enemy is nearer than so many tiles.
const TOO_LATE: f32 = 10.0;

impl Squad<'_> {
    /// Sends an engineer to the bridge, again if another task has called him off, and has him back when it is down.
    pub fn deny_the_bridge(&mut self, cx: &mut Context) {
        let Some(duty) = self.officer.duties.current().filter(|duty| duty.order.kind == OrderKind::Defend)
        else {
            return;
        };
        let (post, cause, is_in_place) = (duty.order.tile, duty.cause, duty.is_done);
        let is_engineer = |man: &&Member| man.is_engineer();
        let Some(&engineer) = self.men[1..].iter().rfind(is_engineer) else { return };
        let is_wanted = is_in_place && self.view.doctrine.worth_blowing > 0.0 && self.view.minds_objectives();
        let plan = is_wanted.then(|| self.bridge_to_deny(post, cx)).flatten();
        let Some(man) = self.officer.troops.get_mut(engineer.name) else { return };
        let is_on_his_way = self.officer.sapper == Some(engineer.name)
            && man.ordered.is_some_and(|sent| sent.kind == OrderKind::Move);
        match plan {
            Some((bank, charge, enemy)) if !is_on_his_way => {
                let order = Order::new(OrderKind::Demolish, charge);
                let cause = cx.record_undertaking(Motive::Denial, &order, enemy.cause.or(cause));
                let route =
                    Routes::avoiding(&Mined::new(self.findings.all()), cx.map).through(engineer.tile, [bank]);
                self.send_sapper(
                    engineer.name,
                    Task { route, ..Task::stand(OrderKind::Move, bank, None) },
                    charge,
                    Some(cause),
                    cx,
                );
            }
            None if is_on_his_way && man.is_done(cx.briefing.worst_lag) => {
                // He is given a post as a newcomer is.
                (man.ordered, self.officer.sapper) = (None, None);
                self.brief_newcomers(cx);
            }
            _ => {}
        }
    }

    /// The near bank, the tile to mine from there, and the enemy who would cross.
    fn bridge_to_deny(&self, post: Tile, cx: &Context) -> Option<(Tile, Tile, Group)> {
        let (map, ground) = (cx.country, cx.country.ground());
        let known = || {
            self.officer.groups.there().filter(|it| !it.is_rumour() && it.tile().is_within(COMING_FROM, post))
        };
        let enemy = *known().min_by_key(|it| it.tile().distance_squared(post))?;
        let (post, from) = (map.nearest_reachable(cx.tile(), post), enemy.tile());
        let is_outnumbered = known().map(|it| it.men).sum::<u32>() as usize >= self.men.len();
        let way = map.areas().rough_route(post, from).filter(|_| is_outnumbered)?;
        let tiles = way.tiles();
        let first = tiles
            .iter()
            .position(|&tile| ground.terrain(tile) == Terrain::Bridge)
            .filter(|&first| first > 0)?;
        let (bank, charge) = (tiles[first - 1], tiles[first]);
        if !bank.is_within(AT_HAND, post)
            || from.is_within(TOO_LATE, bank)
            || Direction::between(bank, charge).is_none()
        {
            return None;
        }
        let span = ground.span(charge);
        let without_it = |tile: Tile| if span.binary_search(&tile).is_ok() { Cost::MOST } else { Cost(0) };
        let depends_on_it = |place: Tile| {
            let Some(before) = map.areas().estimate(post, place, &NoToll) else { return false };
            let after = map.areas().route(post, place, &without_it);
            after.is_none_or(|way| way.length() as f32 > before.tiles() + self.view.doctrine.worth_blowing)
        };
        let mut needed = (cx.briefing.objectives.iter().map(|it| map.nearest_reachable(post, it.tile)))
            .chain(self.officer.neighbours.iter().map(|friend| friend.tile))
            .chain(self.men.iter().map(|man| man.tile));
        let is_a_prize = cx.briefing.objectives.iter().any(|it| span.binary_search(&it.tile).is_ok());
        (!is_a_prize && depends_on_it(from) && !needed.any(depends_on_it)).then_some((bank, charge, enemy))
    }
}
