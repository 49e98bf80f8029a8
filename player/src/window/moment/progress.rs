//! How the mission stands: in truth, or as far as one man knows.

use ares_model::{Scenario, Side, Turn};
use ares_sim::{Battle, Score, UnitView};
use ares_view::{Banner, Drawing, place_of};

/// The turns for which it is lettered that a man has given up.
const LETTERED: u32 = 50;

#[derive(Debug, Default)]
pub struct Progress {
    pub banners: Vec<Banner>,
    /// By side. A believer knows neither.
    pub scores: Option<[Score; 2]>,
    pub prisoners: [u32; 2],
    /// The side whose briefing and messages alone are shown.
    pub side: Option<Side>,
    /// What triggers have said, oldest first.
    pub sayings: Vec<(Turn, String, Option<Side>)>,
    pub verdict: Option<String>,
}

fn banners(scenario: &Scenario) -> Vec<Banner> {
    Banner::at_the_start(scenario.objectives(), scenario.mission())
}

fn sayings(battle: &Battle, side: Option<Side>) -> Vec<(Turn, String, Option<Side>)> {
    let heard = battle.sayings().into_iter().filter(|(.., to)| side.is_none() || to.is_none() || *to == side);
    heard.map(|(turn, text, to)| (turn, text.to_owned(), to)).collect()
}

impl Progress {
    pub fn truth(battle: &Battle) -> Progress {
        let (scenario, sides) = (battle.scenario(), [Side::Red, Side::Blue]);
        let mut banners = banners(scenario);
        for ((banner, flag), objective) in banners.iter_mut().zip(battle.flags()).zip(scenario.objectives()) {
            let share = battle.turn().since(flag.since) as f32 / objective.hold_for.max(1) as f32;
            (banner.holder, banner.is_open, banner.claim) =
                (flag.holder, flag.is_open, flag.claimant.map(|side| (side, share)));
        }
        Progress {
            banners,
            scores: scenario.has_a_score().then(|| sides.map(|side| battle.score(side))),
            prisoners: sides.map(|side| battle.prisoners(side)),
            side: None,
            sayings: sayings(battle, None),
            verdict: battle.verdict(),
        }
    }

    pub(super) fn believed(battle: &Battle, believer: UnitView) -> Progress {
        let (mut banners, side) = (banners(battle.scenario()), Some(believer.start().side));
        for (banner, tenancy) in banners.iter_mut().zip(believer.mind().tenancies()) {
            (banner.holder, banner.is_open) = (tenancy.holder, tenancy.is_open);
        }
        let mut sayings = sayings(battle, side);
        sayings.retain(|&(turn, ..)| believer.died().is_none_or(|died| turn <= died));
        Progress { banners, side, sayings, ..Progress::default() }
    }
}

/// A prisoner is led off at once, so for a while the map says what became of him.
pub(super) fn surrenders(battle: &Battle) -> Vec<Drawing> {
    let is_fresh = |man: &UnitView| {
        man.died().is_some_and(|turn| battle.turn().since(turn) < LETTERED) && man.is_a_prisoner()
    };
    let label = |man: UnitView| Drawing::Label {
        place: place_of(man.stance().tile),
        text: "gives up".into(),
        fade: 0.0,
    };
    match Side::ALL.iter().any(|&side| battle.prisoners(side) > 0) {
        true => battle.units().filter(is_fresh).map(label).collect(),
        false => Vec::new(),
    }
}
