use crate::{limits::TURNS, schema::numbers};

numbers! {
    /// The constants of a battle, which a scenario sets in its `rules` element.
    Rules {
        /// How often a unit looks round.
        scan_interval: u32 = "scan-interval", 5, 1..=TURNS, "turns";
        /// Enemies that a Grunt keeps in mind: the greatest threats.
        memory: u32 = "memory", 16, 1..=4096, "contacts";
        /// Enemies that an officer keeps in mind.
        officer_memory: u32 = "officer-memory", 48, 1..=4096, "contacts";
        /// How long an observation lasts. Word of a whole squad lasts twice as long.
        forget_after: u32 = "forget-after", 300, 1..=TURNS, "turns";
        /// How often a unit in contact reports when he has nothing new.
        report_interval: u32 = "report-interval", 20, 1..=TURNS, "turns";
        /// How often every link of the chain is used when all is quiet. Two missed in a row mean that a man is lost.
        roll_call_interval: u32 = "roll-call-interval", 60, 1..=TURNS, "turns";
        /// How far off a man hears a comrade fall.
        earshot: u32 = "earshot", 3, 0..=16, "tiles";
        /// Where sight lines start.
        eye_height: f32 = "eye-height", 1.6, 0..=100, "metres";
        /// The point of a man that must show for him to be seen.
        target_height: f32 = "target-height", 1.6, 0..=100, "metres";
        /// How much forest a sight line passes through before it ends.
        forest_depth: f32 = "forest-depth", 4, 0..=4096, "tiles";
        /// How tall a forest is. Sight lines above it are free.
        forest_height: f32 = "forest-height", 8, 0..=1000, "metres";

        /// What a metre climbed costs.
        climb_cost: f32 = "climb-cost", 4, 0..=1000, "tiles";
        /// The steepest slope that can be walked, up or down, as rise over run.
        max_slope: f32 = "max-slope", 1, 0..=10000, "";
        /// Speed on roads and bridges, against open ground.
        road_speed: f32 = "road-speed", 1.25, 0.01..=10, "times";
        /// Speed on rough ground, against open ground.
        rough_speed: f32 = "rough-speed", 0.6, 0.01..=10, "times";
        /// Speed in forest, against open ground.
        forest_speed: f32 = "forest-speed", 0.7, 0.01..=10, "times";
        /// How fast a man turns.
        turn_rate: u32 = "turn-rate", 15, 1..=180, "degrees a turn";

        /// From one shot to the next.
        fire_interval: u32 = "fire-interval", 12, 1..=TURNS, "turns";
        /// What a hit takes from a man with no armor.
        damage: f32 = "damage", 40, 0..=1e6, "hit points";
        /// The share of his accuracy that a man loses at the end of his range.
        range_falloff: f32 = "range-falloff", 0.8, 0..=1, "";
        /// The share of his range to which an attacker closes before he stops to fire.
        assault_range: f32 = "assault-range", 0.7, 0..=1, "";
        /// The share of his accuracy that a man loses while he moves.
        moving_penalty: f32 = "moving-penalty", 0.3, 0..=1, "";
        /// The share of hits that a man saves by being on the move.
        moving_cover: f32 = "moving-cover", 0.4, 0..=1, "";
        /// The gain in the chance to hit for each metre above the target, and the loss below it, up to 8 metres.
        height_bonus: f32 = "height-bonus", 0.04, 0..=0.125, "";
        /// The gain in the chance to hit from the flank: 2 triples it, and 0 turns flanking off.
        flank_bonus: f32 = "flank-bonus", 2, 0..=100, "";
        /// How much more the rear is worth than the flank.
        rear_factor: f32 = "rear-factor", 1.5, 0..=100, "times";
        /// How far to each side of his facing a man's front reaches. His rear is as wide.
        front_arc: u32 = "front-arc", 45, 0..=90, "degrees";
        /// The share of hits that forest saves a man in it.
        forest_cover: f32 = "forest-cover", 0.35, 0..=1, "";
        /// The share of hits that rough ground saves a man on it.
        rough_cover: f32 = "rough-cover", 0.2, 0..=1, "";
        /// The share of hits that a man saves by being fully dug in.
        dig_cover: f32 = "dig-cover", 0.45, 0..=1, "";
        /// The share of the flank and rear bonus that is lost against a man who is fully dug in.
        dig_flank_cover: f32 = "dig-flank-cover", 0.5, 0..=1, "";
        /// How long digging in takes.
        dig_time: u32 = "dig-time", 250, 1..=60000, "turns";

        /// Scales every shock to a man's nerve: 0 turns morale off.
        shock: f32 = "shock", 1, 0..=100, "times";
        /// The stress of being shot at. From the flank or the rear it is twice that.
        shock_of_fire: f32 = "shock-of-fire", 0.04, 0..=10, "";
        /// The further stress of being hit.
        shock_of_wound: f32 = "shock-of-wound", 0.15, 0..=10, "";
        /// The stress of a comrade falling within earshot.
        shock_of_loss: f32 = "shock-of-loss", 0.15, 0..=10, "";
        /// The stress of learning that his commander is lost.
        shock_of_lost_leader: f32 = "shock-of-lost-leader", 0.35, 0..=10, "";
        /// The stress that fades each turn.
        recovery: f32 = "recovery", 0.004, 0..=1, "";
        /// The stress at which a man takes cover. At 1 he flees.
        shaken_at: f32 = "shaken-at", 0.6, 0.01..=1, "";
        /// The stress at which a man who took cover or fled rallies.
        rally_at: f32 = "rally-at", 0.35, 0..=1, "";
        /// How long men are in disorder after they learn that their officer is lost.
        promotion_delay: u32 = "promotion-delay", 30, 0..=TURNS, "turns";

        /// Scales every weapon's `suppression`: 0 turns it off.
        suppression: f32 = "suppression", 1, 0..=100, "times";
        /// The share of a man's suppression that fades each turn.
        suppression_fade: f32 = "suppression-fade", 0.02, 0.0001..=1, "";
        /// The share of his accuracy that a man loses when he is wholly suppressed.
        suppressed_aim: f32 = "suppressed-aim", 0.9, 0..=1, "";
        /// The share of his sight that he loses then.
        suppressed_sight: f32 = "suppressed-sight", 0.3, 0..=1, "";
        /// The suppression at which a man who is not moving lies flat.
        flat_at: f32 = "flat-at", 0.25, 0.01..=1, "";
        /// The suppression at which he is pinned down, and advances no further.
        pinned_at: f32 = "pinned-at", 0.7, 0.01..=1, "";
        /// The share of hits that a man saves by lying flat. It counts in place of digging in, if it is more.
        flat_cover: f32 = "flat-cover", 0.3, 0..=1, "";
        /// The share of its chance that a shot keeps when it is fired at a place, against a man who is there.
        blind_fire: f32 = "blind-fire", 0.2, 0..=1, "";
        /// How far a shell of no `accuracy` may fall from its mark, as a share of its flight.
        scatter: f32 = "scatter", 0.2, 0..=1, "";
        /// The share of a blast that a man is saved by being fully dug in.
        dig_blast_cover: f32 = "dig-blast-cover", 0.6, 0..=1, "";
        /// How far a man who steps into a crater is dug in.
        crater_depth: f32 = "crater-depth", 0.5, 0..=1, "";
        /// How long smoke lasts. It thins all the while.
        smoke_time: u32 = "smoke-time", 200, 1..=60000, "turns";
        /// How much fresh smoke a sight line passes through before it ends.
        smoke_depth: f32 = "smoke-depth", 1.5, 0..=4096, "tiles";
        /// The compass bearing that the wind blows from.
        wind_from: u32 = "wind-from", 0, 0..=360, "degrees";
        /// How fast smoke drifts.
        wind_speed: f32 = "wind-speed", 0.015, 0..=1, "tiles a turn";
        /// How many times his `clear-time` an engineer needs to cut a gap in wire.
        wire_work: u32 = "wire-work", 5, 1..=1000, "times";
        /// A man with no steady comrade this near is cut off.
        cut_off: f32 = "cut-off", 10, 0..=32, "tiles";
        /// How near an enemy must be for a man who is shaken and cut off to give up, if his army `surrenders`.
        surrender_range: f32 = "surrender-range", 8, 0..=32, "tiles";
        /// The margin from which a victory is clear and no longer narrow.
        clear_margin: f32 = "clear-margin", 0.25, 0..=1, "";
        /// The margin from which it is decisive.
        decisive_margin: f32 = "decisive-margin", 0.6, 0..=1, "";
        /// The share of his sight that a man has at dusk, for those who are not lit up.
        dusk_sight: f32 = "dusk-sight", 0.7, 0.01..=1, "";
        /// The share of his sight that he has at night, for those who are not lit up.
        night_sight: f32 = "night-sight", 0.4, 0.01..=1, "";
        /// How long a flare burns.
        flare_time: u32 = "flare-time", 200, 1..=60000, "turns";
        /// The share of his sight that he has in rain.
        rain_sight: f32 = "rain-sight", 0.8, 0..=1, "";
        /// The share of his sight that he has in snow.
        snow_sight: f32 = "snow-sight", 0.65, 0..=1, "";
        /// The share of his sight that he has in fog.
        fog_sight: f32 = "fog-sight", 0.4, 0..=1, "";
        /// The share of his sight that he has in a sandstorm.
        sandstorm_sight: f32 = "sandstorm-sight", 0.3, 0..=1, "";
        /// The share of his speed that he has in rain.
        rain_speed: f32 = "rain-speed", 0.85, 0..=1, "";
        /// The share of his speed that he has in snow.
        snow_speed: f32 = "snow-speed", 0.65, 0..=1, "";
        /// The share of his speed that he has in a sandstorm.
        sandstorm_speed: f32 = "sandstorm-speed", 0.75, 0..=1, "";
        /// How many times faster wheels go on a road than on open ground.
        wheels_road_speed: f32 = "wheels-road-speed", 3, 0.01..=10, "";
        /// How many times faster wheels go on rough ground than on open ground.
        wheels_rough_speed: f32 = "wheels-rough-speed", 0.3, 0.01..=10, "";
        /// The steepest slope that wheels can take, as rise over run.
        wheels_slope: f32 = "wheels-slope", 0.5, 0..=100, "";
        /// How many times faster tracks go on a road than on open ground.
        tracks_road_speed: f32 = "tracks-road-speed", 1.6, 0.01..=10, "";
        /// How many times faster tracks go on rough ground than on open ground.
        tracks_rough_speed: f32 = "tracks-rough-speed", 0.85, 0.01..=10, "";
        /// The tiles over which a vehicle gathers its speed.
        run_up: u32 = "run-up", 6, 1..=255, "tiles";
        /// The share of its sight within which a vehicle notices a man who keeps still in a wood or a building, and holds his fire.
        buttoned_sight: f32 = "buttoned-sight", 0.25, 0..=1, "";
        /// The share of its passengers who die with a vehicle.
        wreck_deaths: f32 = "wreck-deaths", 0.5, 0..=1, "";
        /// How many times as long as for a mine an engineer needs to blow a bridge.
        bridge_work: u32 = "bridge-work", 12, 0..=1000, "times";
        /// A shell of more damage than this may bring down a bridge that it falls on, and one of twice as much does.
 bridge_strength: f32 = "bridge-strength", 160, 0.001..=1e9, "hit points";
        /// A shell of this much damage leaves rubble of a wall or a building that it falls on or beside.
        wall_strength: f32 = "wall-strength", 200, 0.001..=1e9, "hit points";
    }
}

impl Rules {
    /// [`Rules::ATTRIBUTES`] by name, under the headings that people look for them by.
    #[rustfmt::skip]
    const SUBJECTS: [(&str, &str); 12] = [
        ("Seeing", "scan-interval eye-height target-height forest-depth forest-height earshot"),
        ("Light and weather", "dusk-sight night-sight flare-time rain-sight snow-sight fog-sight sandstorm-sight rain-speed snow-speed sandstorm-speed"),
        ("Knowing and telling", "memory officer-memory forget-after report-interval roll-call-interval promotion-delay"),
        ("Moving", "road-speed rough-speed forest-speed climb-cost max-slope turn-rate wire-work"),
        ("Vehicles", "wheels-road-speed wheels-rough-speed wheels-slope tracks-road-speed tracks-rough-speed run-up buttoned-sight wreck-deaths"),
        ("Firing", "fire-interval damage range-falloff assault-range moving-penalty height-bonus blind-fire"),
        ("Flanks", "flank-bonus rear-factor front-arc"),
        ("Cover", "moving-cover forest-cover rough-cover flat-cover dig-cover dig-flank-cover dig-time"),
        ("Suppression", "suppression suppression-fade suppressed-aim suppressed-sight flat-at pinned-at"),
        ("Shells and smoke", "bridge-work bridge-strength wall-strength scatter dig-blast-cover crater-depth smoke-time smoke-depth wind-from wind-speed"),
        ("Nerve", "shock shock-of-fire shock-of-wound shock-of-loss shock-of-lost-leader recovery shaken-at rally-at"),
        ("Giving up and winning", "cut-off surrender-range clear-margin decisive-margin"),
    ];

    /// Every one of [`Rules::ATTRIBUTES`], under a heading.
    pub fn by_subject() -> impl Iterator<Item = (&'static str, Vec<&'static crate::schema::AttributeSpec>)> {
        let find = |name| Rules::ATTRIBUTES.iter().find(|spec| spec.name == name);
        Rules::SUBJECTS
            .into_iter()
            .map(move |(subject, names)| (subject, names.split(' ').filter_map(find).collect()))
    }
}
