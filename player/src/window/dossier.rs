//! What the window says of the selected unit.

use ares_command::{Choice, Course, Event, Happening, Order};
use ares_model::{OrderKind, Rank, Scenario, Side, Tile, Traits, Unit, UnitId, Wording};
use ares_rules::{Pressure, hit_chance};
use ares_sim::{Battle, UnitView};
use ares_view::theme;
use egui::{Grid, Label, RichText, TextureHandle, Ui};

use super::{moment::Belief, outlook::Outlook, strength};

/// One unit's status, taken on the battle's thread.
pub struct Dossier {
    pub unit: UnitId,
    pub name: String,
    pub takes_orders: bool,
    /// His side and his rank.
    title: String,
    side: Side,
    /// What is left and what he started with, unless that is not known.
    health: Option<(f32, f32)>,
    /// What he sees, when he sees by GPU vision.
    picture: Option<TextureHandle>,
    sections: Vec<(&'static str, Vec<Entry>)>,
}

struct Entry {
    heading: String,
    text: String,
    /// The unit that the text names, which a click selects.
    link: Option<UnitId>,
}

fn entry(heading: &str, text: impl ToString) -> Entry {
    Entry { heading: heading.to_owned(), text: text.to_string(), link: None }
}

fn naming(heading: &str, unit: UnitId, name: String) -> Entry {
    Entry { link: Some(unit), ..entry(heading, name) }
}

/// A man's name as a heading, and his side and rank.
fn headings(scenario: &Scenario, unit: UnitId, rank: Rank) -> (String, String) {
    let (words, side) = (scenario.wording(), scenario.unit(unit).side);
    let (name, title) = (words.unit(unit, rank), words.title(side, rank));
    match scenario.is_a_mission() {
        true => (
            Wording::at_the_start(&name),
            format!("{title}, {}", Wording::within_a_sentence(words.side(side))),
        ),
        false => (name, format!("{} {title}", side.title())),
    }
}

impl Dossier {
    /// A unit of the true battle, or the believer himself.
    pub fn of(
        battle: &Battle,
        unit: UnitId,
        outlook: &Outlook,
        decision: Option<&Event>,
        picture: Option<TextureHandle>,
    ) -> Dossier {
        let view = battle.unit(unit);
        let (start, words) = (view.start(), battle.scenario().wording());
        let (name, title) = headings(battle.scenario(), unit, view.rank());
        Dossier {
            unit,
            picture,
            name,
            title,
            takes_orders: view.is_alive() && view.rank().is_officer(),
            side: start.side,
            health: (!view.is_waiting() && !view.is_a_prisoner())
                .then(|| (view.health().max(0.0), start.traits.health)),
            sections: vec![
                ("Now", situation(battle, view, outlook.believer.is_some())),
                ("Arms", arms(view)),
                ("Last decision", decision.map(|it| options(it, words)).unwrap_or_default()),
                ("Statistics", statistics(view)),
                ("Attributes", attributes(&start.traits, view.rank())),
            ],
        }
    }

    /// What a believer knows of somebody else.
    pub fn as_known(scenario: &Scenario, belief: &Belief, unit: UnitId) -> Dossier {
        let mut entries = Vec::new();
        if let Some(word) = belief.known.get(&unit) {
            entries.push(entry("State", if word.is_dead { "dead" } else { "alive" }));
            entries.extend(kind(scenario.unit(unit)));
            entries.push(entry("Place", place(word.stance.tile, scenario.wording())));
            entries.extend(word.men.map(|men| entry("Men", men)));
            entries.push(entry(
                "As of",
                format!("{}, {}", scenario.wording().time(word.as_of), belief.age(word.as_of)),
            ));
            entries.push(if word.is_in_sight {
                entry("Source", "in sight")
            } else {
                naming("Source", word.via, belief.name(word.via))
            });
        } else {
            entries.push(entry("Place", "not known"));
        }
        let (start, (name, title)) = (scenario.unit(unit), headings(scenario, unit, belief.rank(unit)));
        Dossier {
            unit,
            name,
            title,
            takes_orders: belief.rank(unit).is_officer() && belief.is_a_living_friend(unit),
            side: start.side,
            health: None,
            picture: None,
            sections: vec![("As believed", entries)],
        }
    }

    pub fn is_dead(&self) -> bool {
        self.health.is_some_and(|(left, _)| left <= 0.0)
    }

    pub fn show_heading(&self, ui: &mut Ui) {
        let colour = theme::side_text_colour(self.side, ui.visuals());
        ui.add(Label::new(RichText::new(&self.name).heading().color(colour)).wrap());
        let title = &self.title;
        let Some((left, full)) = self.health else {
            ui.label(title);
            return;
        };
        ui.label(format!("{title}, health {} of {full}", left.ceil().min(full)));
        strength::bar(ui, left / full, theme::rgb(0x5fb254));
    }

    /// Gives the unit whose name was clicked.
    pub fn show_details(&self, ui: &mut Ui) -> Option<UnitId> {
        let mut clicked = None;
        if let Some(picture) = &self.picture {
            ui.add(egui::Image::new(picture).max_width(ui.available_width()).alt_text("What he sees"));
        }
        for (title, entries) in self.sections.iter().filter(|(_, entries)| !entries.is_empty()) {
            ui.add_space(4.0);
            ui.strong(*title);
            Grid::new(title)
                .max_col_width(140.0)
                .num_columns(2)
                .min_col_width(96.0)
                .min_row_height(15.0)
                .spacing([6.0, 2.0])
                .show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
                    ui.spacing_mut().interact_size.y = 15.0;
                    for Entry { heading, text, link } in entries {
                        ui.weak(heading);
                        match link {
                            Some(unit) if ui.link(text).clicked() => clicked = Some(*unit),
                            Some(_) => {}
                            None => _ = ui.label(text),
                        }
                        ui.end_row();
                    }
                });
        }
        clicked
    }
}

fn situation(battle: &Battle, view: UnitView, as_believed: bool) -> Vec<Entry> {
    let (mind, stance) = (view.mind(), view.stance());
    let words = battle.scenario().wording();
    if view.is_waiting() {
        return vec![entry("State", "yet to arrive")];
    }
    let rank_of =
        |unit| if as_believed { battle.scenario().unit(unit).rank } else { battle.unit(unit).rank() };
    let naming = |heading, unit| naming(heading, unit, words.unit(unit, rank_of(unit)));
    let mut entries =
        vec![entry("Place", format!("{}, facing {}°", place(stance.tile, words), stance.facing.degrees()))];
    entries.extend(
        (view.start().name.is_some() || battle.scenario().is_a_mission())
            .then(|| entry("Id", &view.start().id)),
    );
    if let Some(turn) = view.died() {
        entries.push(entry(
            "State",
            format!("{} {}", if view.is_a_prisoner() { "gave up" } else { "killed" }, words.when(turn)),
        ));
        return entries;
    }
    let state = match () {
        _ if mind.is_in_disorder() => "in disorder",
        _ if view.aboard().is_some() => "riding",
        _ if stance.moving => "moving",
        _ if stance.dug_in >= 1.0 => "dug in",
        _ if stance.flat => "lying flat",
        _ if stance.dug_in > 0.0 => "digging in",
        _ => "standing",
    };
    entries.push(entry("State", state));
    entries.push(entry("Suppression", suppression(view)));
    entries.push(entry(
        "Order",
        mind.order().map_or("none".to_owned(), |(order, _)| {
            match order.kind.is_fire_order() && !mind.rank().is_officer() {
                // A man in the ranks is given his post, and not the mark.
                true => format!("{} from {}", order.kind, words.place(order.tile)),
                false => order_in_short(&order, words),
            }
        }),
    ));
    entries.extend(
        mind.mission()
            .map(|mission| entry("Called on to", format!("{} {}", mission.kind, words.place(mission.tile)))),
    );
    if let Some(plan) = mind.plan() {
        let by = if plan.course == Course::Attack && view.rank() != Rank::General { "attack: " } else { "" };
        entries.push(entry("Plan", format!("{by}{}, since {}", plan.name, words.time(plan.since))));
    }
    let commander = if as_believed { mind.commander() } else { view.commander() };
    entries.extend(commander.map(|commander| naming("Commander", commander)));
    if let Some(target) = mind.target() {
        entries.push(naming("Target", target));
        let chance = if as_believed {
            let contact = mind.contacts().iter().find(|contact| contact.unit == target);
            contact.map(|contact| {
                hit_chance(battle.world().map(), &view.start().traits, &stance, &contact.stance)
            })
        } else {
            Some(battle.hit_chance(view.id(), target))
        };
        entries.extend(chance.map(|chance| entry("Chance to hit", percent(chance))));
    }
    entries.push(entry("Contacts", mind.contacts().iter().filter(|contact| contact.is_there()).count()));
    entries
}

/// Such as "attack (12, 7)". An order to hold has no place.
pub fn order_in_short(order: &Order, words: Wording) -> String {
    if order.kind == OrderKind::Hold {
        order.kind.to_string()
    } else {
        format!("{} {}", order.kind, words.place(order.tile))
    }
}

fn place(tile: Tile, words: Wording) -> String {
    words.at(tile).trim_start_matches("at ").to_owned()
}

fn suppression(view: UnitView) -> String {
    let share = percent(view.suppression().into());
    match view.pressure() {
        Pressure::Pinned => format!("{share}, pinned"),
        Pressure::UnderFire => format!("{share}, under fire"),
        _ => share,
    }
}

fn kind(start: &Unit) -> Option<Entry> {
    start.outfit.kind_name.as_ref().map(|name| entry("Kind", name))
}

fn arms(view: UnitView) -> Vec<Entry> {
    let weapons = view.weapons().filter(|(weapon, _)| weapon.range > 0.0).map(|(weapon, left)| {
        let rounds = left.zip(weapon.ammo).map(|(left, all)| format!("{left} of {all} left, "));
        entry(&weapon.name, format!("{}{} tiles", rounds.unwrap_or_default(), weapon.range))
    });
    let mut weapons: Vec<Entry> = weapons.collect();
    if weapons.is_empty() {
        weapons.push(entry("Weapons", "none"));
    }
    kind(view.start()).into_iter().chain(weapons).collect()
}

/// What an officer weighed, the best first.
fn options(decision: &Event, words: Wording) -> Vec<Entry> {
    const MOST: usize = 8;
    let Happening::Decided { chosen, options, .. } = &decision.what else { return Vec::new() };
    let mut options: Vec<&Choice> = options.iter().collect();
    options.sort_by(|a, b| b.score.total_cmp(&a.score));
    let scores = options.into_iter().take(MOST).map(|option| {
        let odds = option.win_chance.map(|chance| format!(", wins {}", percent(chance))).unwrap_or_default();
        entry(&option.name, format!("{:.2}{odds}", option.score))
    });
    [entry("Chose", format!("{chosen}, {}", words.when(decision.turn)))].into_iter().chain(scores).collect()
}

fn statistics(view: UnitView) -> Vec<Entry> {
    let record = view.record();
    let rate = if record.shots > 0 {
        format!(" ({})", percent(record.hits as f32 / record.shots as f32))
    } else {
        String::new()
    };
    vec![
        entry("Shots", record.shots),
        entry("Hits", format!("{}{rate}", record.hits)),
        entry("Kills", record.kills),
        entry("Tiles moved", record.steps),
    ]
}

fn attributes(traits: &Traits, rank: Rank) -> Vec<Entry> {
    let mut entries = vec![
        entry("Armor", traits.armor),
        entry("Speed", format!("{} tiles a turn", traits.speed)),
        entry("Sight", format!("{} tiles, {}° wide", traits.sight, traits.fov)),
        entry("Range", format!("{} tiles", traits.range)),
        entry("Accuracy", traits.accuracy),
        entry("Aggressiveness", traits.aggressiveness),
        entry("Morale", traits.morale),
    ];
    entries.extend((traits.stealth > 0.0).then(|| entry("Stealth", traits.stealth)));
    entries.extend(
        (traits.clear_time > 0).then(|| entry("Lifts a mine in", format!("{} turns", traits.clear_time))),
    );
    entries.extend((rank == Rank::General).then(|| entry("Search depth", traits.search_depth)));
    entries
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}
