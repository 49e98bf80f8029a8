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
        /// What he counts being one cell nearer to the enemy. It grows with his aggressiveness and as his patience ends.
        attack_lean: f32 = "attack-lean", 0.02, 0..=1000, "armies";
    }
}
