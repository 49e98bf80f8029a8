use crate::{limits::TURNS, schema::numbers};

numbers! {
    /// How an officer thinks. The default is the built-in doctrine.
    Doctrine {
        /// The utility below which a Captain or a Colonel retreats.
        retreat_below: f32 = "retreat-below", 0.2, 0..=1, "";
        /// How much better another plan must be before an officer drops the one he has.
        stickiness: f32 = "stickiness", 0.1, 0..=1, "utility";
        /// How often a Captain thinks.
        captain_interval: u32 = "captain-interval", 10, 1..=TURNS, "turns";
        /// How often a Colonel thinks.
        colonel_interval: u32 = "colonel-interval", 30, 1..=TURNS, "turns";
        /// How often a General thinks.
        general_interval: u32 = "general-interval", 60, 1..=TURNS, "turns";
        /// How long an officer waits for the enemy to come before waiting has lost all its appeal.
        patience: u32 = "patience", 300, 1..=TURNS, "turns";
        /// The chance of winning below which a Captain calls his neighbours for help.
        call_below: f32 = "call-below", 0.6, 0..=1, "";
        /// How far a Captain goes to help a neighbour; 0 is never.
        help_radius: f32 = "help-radius", 45, 0..=10000, "tiles";
        /// How often a Captain who holds quiet ground sends out a patrol; 0 is never.
        patrol_interval: u32 = "patrol-interval", 400, 0..=TURNS, "turns";
        /// The share of his squads, rounded down, that a Colonel holds back until the others are fighting.
        reserve: f32 = "reserve", 0.2, 0..=0.9, "";
        /// The share of its first strength below which a Colonel merges or fills up a squad; 0 is never.
        merge_below: f32 = "merge-below", 0.45, 0..=1, "";
        /// The brigades that a General commits until they make contact; 0 is all.
        vanguard: u32 = "vanguard", 0, 0..=1000, "brigades";
        /// What a General counts each of his own men.
        friend_weight: f32 = "friend-weight", 1, 0..=1000, "men";
        /// What he counts each enemy killed.
        enemy_weight: f32 = "enemy-weight", 1, 0..=1000, "men";
        /// What he counts a Captain. A Colonel counts twice that, and a General four times.
        officer_weight: f32 = "officer-weight", 2, 0..=1000, "men";
        /// What he counts the enemy's top officer when his goal is `kill-general`.
        general_weight: f32 = "general-weight", 1, 0..=1000, "armies";
        /// What he counts holding a cell with a bridge.
        bridge_weight: f32 = "bridge-weight", 0.01, 0..=1000, "armies";
        /// What he counts holding a cell with a road.
        road_weight: f32 = "road-weight", 0.002, 0..=1000, "armies";
        /// What he counts holding the highest cell.
        hill_weight: f32 = "hill-weight", 0.01, 0..=1000, "armies";
        /// What he counts holding all objectives. When his goal is `hold-ground` it is twenty times that.
        objective_weight: f32 = "objective-weight", 0.04, 0..=1000, "armies";
        /// What he counts a move spent in waiting, or a long march. It grows with his aggressiveness, and for waiting with his odds and as his patience ends.
        attack_lean: f32 = "attack-lean", 0.02, 0..=1000, "armies";
        /// The share of what a General's first move gains at once that he counts again, so that he does not put it off.
        urgency: f32 = "urgency", 0.1, 0..=10, "";
        /// How often a General decides to pull back before he stands and fights.
        most_withdrawals: u32 = "most-withdrawals", 6, 0..=TURNS, "times";
        /// How often a Captain or a Colonel retreats before he stands and fights. `retreat-below` falls to 0 over them.
        most_retreats: u32 = "most-retreats", 2, 0..=1000, "times";
        /// How long troops rest after a retreat, as a share of `patience`.
        rest: f32 = "rest", 0.5, 0..=10, "";
        /// The enemies to each of his own men and his neighbours' past which an officer may leave his neighbours.
        hopeless_odds: f32 = "hopeless-odds", 2, 0..=1000, "times";
        /// The men for each defender up to which an officer who attacks counts his neighbours' in full.
        assault_odds: f32 = "assault-odds", 1.5, 0..=1000, "times";
        /// How unsure an officer is of the enemy's firepower. He weighs it lower and higher by this much, as a logarithm.
        doubt: f32 = "doubt", 0.25, 0..=10, "";
        /// The share of an attack's utility that each turn of its march costs, up to a half.
        haste: f32 = "haste", 0.0002, 0..=1, "";
        /// The share of its distance at which an officer counts the foe that he has, when he looks for the nearest.
        loyalty: f32 = "loyalty", 0.7, 0.01..=1, "";
        /// How far one party of a tactic may march while another waits.
        longest_lead: f32 = "longest-lead", 55, 0..=10000, "tiles";
        /// The longest that a squad waits at a time for a man who has fallen behind.
        longest_wait: u32 = "longest-wait", 80, 0..=TURNS, "turns";
        /// The men of a patrol. A squad sends one only if it has three times as many.
        patrol_men: u32 = "patrol-men", 2, 1..=1000, "men";
        /// How far apart a Colonel sets squads that stand side by side.
        squad_spacing: f32 = "squad-spacing", 10, 1..=1000, "tiles";
        /// How far apart a General sets brigades that stand side by side.
        brigade_spacing: f32 = "brigade-spacing", 18, 1..=1000, "tiles";
        /// How near two squads must be for a Colonel to pass men between them.
        merge_within: f32 = "merge-within", 16, 0..=10000, "tiles";
        /// The march that going round by another bridge must save, against the queue, before an officer parts his troops.
        worth_parting: f32 = "worth-parting", 20, 0..=100_000, "tiles";
        /// How far from his place in the formation a man may be posted for cover and a line of fire; 0 is not at all.
        cover_within: u32 = "cover-within", 8, 0..=12, "tiles";
        /// How long half of an assault moves while the other half fires; 0 is all at once.
        bound: u32 = "bound", 12, 0..=TURNS, "turns";
        /// What an officer counts each tile of a route that lies under a known enemy's fire, besides the march.
        wariness: f32 = "wariness", 3, 0..=100, "tiles";
        /// How many times as far apart his men stand when he fears shells; 1 is as their formation has it.
        dispersal: f32 = "dispersal", 3, 1..=10, "times";
        /// The most men that a General sends out to find the enemy and watch him. He spares one in twenty at most.
        scouts: u32 = "scouts", 5, 0..=20, "men";
        /// How long an officer may spend on a better plan. He then tries more, and his orders go out that much later.
        planning_time: u32 = "planning-time", 0, 0..=TURNS, "turns";
        /// How far out of his way it must put the enemy, for a squad that holds an objective to blow a bridge; 0 is never.
        worth_blowing: f32 = "worth-blowing", 60, 0..=100_000, "tiles";
    }
}
