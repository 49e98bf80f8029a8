//! A doctrine as numbers. Each is 0 where the attribute is as it was, and reaches from -1 to 1.

use ares_model::{
    Doctrine, Element,
    schema::{AttributeSpec, ValueKind},
};

use super::Space;

/// A number that is no share may become so many times as large, or as small.
const WIDEST: f64 = 6.0;
/// What one that is 0 may grow to, in turns and in anything else.
const FROM_NOTHING: [f64; 2] = [120.0, 4.0];
/// A rough shape changes about so many numbers.
const CHANGED_AT_ONCE: f64 = 3.0;

pub(super) fn check(only: &[String]) -> Result<(), String> {
    let names = || Doctrine::ATTRIBUTES.iter().map(|spec| spec.name);
    match only.iter().find(|name| names().all(|known| known != *name)) {
        Some(name) => Err(format!(
            "a doctrine has no number `{name}`; it has: {}",
            names().collect::<Vec<_>>().join(", ")
        )),
        None => Ok(()),
    }
}

pub(super) struct Numbers {
    original: Element,
    /// Those that may change, each with the original's value.
    attributes: Vec<(&'static AttributeSpec, f64)>,
}

impl Numbers {
    pub fn new(original: &Element, only: &[String]) -> Numbers {
        let specs = Doctrine::ATTRIBUTES
            .iter()
            .filter(|spec| only.is_empty() || only.iter().any(|it| it == spec.name));
        let value = |spec: &AttributeSpec| original.number(spec.name).or_else(|| spec.default?.parse().ok());
        let attributes = specs.map(|spec| (spec, value(spec).unwrap_or_default())).collect();
        Numbers { original: original.clone(), attributes }
    }

    /// For each number, the doctrine with that alone at its least and at its most.
    pub fn ends(&self) -> Vec<[Element; 2]> {
        let count = self.attributes.len();
        let with = |place, end| {
            self.candidate(&(0..count).map(|at| if at == place { end } else { 0.0 }).collect::<Vec<_>>())
        };
        (0..count).map(|place| [with(place, -1.0), with(place, 1.0)]).collect()
    }

    pub fn keeping(mut self, mut are_kept: impl Iterator<Item = bool>) -> Numbers {
        self.attributes.retain(|_| are_kept.next().unwrap_or(true));
        self
    }
}

/// Rounded to what an author would write.
fn value(spec: &AttributeSpec, original: f64, number: f64) -> f64 {
    let ValueKind::Number { min, max, whole } = spec.kind else { return original };
    let value = match original {
        _ if number == 0.0 => return original,
        _ if max <= 1.0 && original > 0.01 => {
            original + number * if number < 0.0 { original - min } else { max - original }
        }
        0.0 => number * FROM_NOTHING[usize::from(spec.unit != "turns")].min(max),
        _ => original * libm::pow(WIDEST, number),
    };
    let short = if whole { value.round() } else { format!("{value:.1e}").parse().unwrap_or(value) };
    short.clamp(min, max) + 0.0
}

impl Space for Numbers {
    fn bounds(&self) -> (Vec<f64>, Vec<f64>) {
        (vec![-1.0; self.attributes.len()], vec![1.0; self.attributes.len()])
    }

    fn starts(&self, count: usize, dice: &mut dyn FnMut() -> f64) -> Vec<Vec<f64>> {
        let numbers = self.attributes.len();
        let mut number = |start| {
            if start > 0 && dice() * (numbers as f64) < CHANGED_AT_ONCE { 2.0 * dice() - 1.0 } else { 0.0 }
        };
        (0..count).map(|start| (0..numbers).map(|_| number(start)).collect()).collect()
    }

    fn candidate(&self, numbers: &[f64]) -> Element {
        let mut doctrine = self.original.clone();
        for (&(spec, original), &number) in self.attributes.iter().zip(numbers) {
            let value = value(spec, original, number);
            if value != original {
                doctrine.set(spec.name, value);
            }
        }
        doctrine
    }
}

#[cfg(test)]
mod tests {
    use ares_model::Document;

    use super::*;

    #[test]
    fn every_number_can_change_and_stays_valid_at_both_ends() {
        let plain = Element::new("doctrine").with("id", "plain");
        for ends in Numbers::new(&plain, &[]).ends() {
            assert_ne!(ends[0], ends[1]);
            ends.into_iter().for_each(|end| _ = Document::new([end]).compile().into_game().unwrap());
        }
    }
}
