//! What the bench is asked.

use anyhow::{Result, ensure};
use ares_lab::{Maps, Plan};
use ares_model::Document;

use super::varied::Choice;

/// More rows than this are past reading in a plot, and are work for `batch`.
pub const MOST_VARIATIONS: usize = 200;

/// What is fought on.
#[derive(PartialEq)]
pub enum Grounds {
    /// With no scenario but those that are fought, so that work in progress elsewhere stops nothing.
    File(Document),
    Generated(Maps),
}

/// An experiment, with the names by which the user knows its parts.
pub struct Question {
    pub title: String,
    pub grounds: Grounds,
    pub plan: Plan,
    /// On each map.
    pub seeds: usize,
    /// The title and the values of each of the plan's factors.
    pub factors: Vec<(String, Vec<Choice>)>,
    /// The values of each variation.
    variations: Vec<Vec<String>>,
}

impl Question {
    pub fn new(
        title: String,
        grounds: Grounds,
        plan: Plan,
        seeds: usize,
        factors: Vec<(String, Vec<Choice>)>,
    ) -> Result<Question> {
        let listed = plan.factors.iter().filter(|it| !it.is_range).map(|it| it.values.len());
        ensure!(
            listed.fold(plan.samples.unwrap_or(1), usize::saturating_mul) <= MOST_VARIATIONS,
            "That is more than the {MOST_VARIATIONS} variations that the bench shows. `ares-player batch` takes more."
        );
        Ok(Question { variations: plan.combinations()?, title, grounds, plan, seeds, factors })
    }

    pub fn battles(&self) -> usize {
        let maps = if let Grounds::Generated(maps) = &self.grounds { maps.seeds.clone().count() } else { 1 };
        self.variations.len() * maps * self.seeds * if self.plan.swap_sides { 2 } else { 1 }
    }

    /// Such as "Pincer, Line abreast".
    pub fn name_of(&self, variation: usize) -> String {
        let names = self.plan.factors.iter().zip(&self.variations[variation]).map(|(factor, value)| {
            let name = self.name_of_value(&factor.key, value);
            if name.parse::<f64>().is_ok() { format!("{} {name}", self.title_of(&factor.key)) } else { name }
        });
        Some(names.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty()).unwrap_or("As it is".into())
    }

    fn factor(&self, key: &str) -> Option<&(String, Vec<Choice>)> {
        self.factors.get(self.plan.factors.iter().position(|factor| factor.key == key)?)
    }

    pub fn title_of<'a>(&'a self, key: &'a str) -> &'a str {
        self.factor(key).map_or(key, |(title, _)| title)
    }

    pub fn name_of_value(&self, key: &str, value: &str) -> String {
        let choice = self.factor(key).and_then(|(_, choices)| choices.iter().find(|it| it.value == value));
        choice.map_or_else(|| value.replace("..", " to "), |choice| choice.name.clone())
    }

    pub fn is_after_an_edit_of(&self, earlier: &Question) -> bool {
        self.plan == earlier.plan
            && matches!((&self.grounds, &earlier.grounds), (Grounds::File(now), Grounds::File(then)) if now != then)
    }
}
