//! One thing that can be varied.

use ares_model::{
    Element, Rank, Setting, Side, limits,
    schema::{self, ARMY_ATTRIBUTES, AttributeSpec, ROOT, UNIT_ATTRIBUTES, ValueKind},
};
use serde::{Deserialize, Serialize};

use crate::{edits::label_of, widgets::title_case};

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Knob {
    /// As `batch --vary` spells it.
    pub key: String,
    pub title: String,
    pub kind: ValueKind,
    /// The number that holds unless it is varied.
    pub usual: f64,
}

/// Its key, its title and its usual number.
type Stored = (String, String, f64);

impl From<Knob> for Stored {
    fn from(knob: Knob) -> Stored {
        (knob.key, knob.title, knob.usual)
    }
}

impl TryFrom<Stored> for Knob {
    type Error = &'static str;

    fn try_from((key, title, usual): Stored) -> Result<Knob, &'static str> {
        let kind =
            if key == Knob::scenario().key { Some(Knob::scenario().kind) } else { Setting::kind_of(&key) };
        Ok(Knob { kind: kind.ok_or("it is no key")?, key, title, usual })
    }
}

impl Knob {
    pub fn of(prefix: &str, owner: &str, spec: &AttributeSpec) -> Knob {
        Knob {
            key: format!("{prefix}.{}", spec.name),
            title: format!("{owner} {}", title_case(spec.name).to_lowercase()),
            kind: spec.kind,
            usual: spec.default.and_then(|text| text.parse().ok()).unwrap_or_default(),
        }
    }

    pub fn attribute(&self) -> &str {
        self.key.rsplit('.').next().unwrap_or_default()
    }

    /// With the number that the file has for it, if it has one.
    pub fn now_at(self, value: Option<&str>) -> Knob {
        Knob { usual: value.and_then(|text| text.trim().parse().ok()).unwrap_or(self.usual), ..self }
    }

    pub fn of_army(side: Side, attribute: &str) -> Option<Knob> {
        let spec = army_attributes().find(|spec| spec.name == attribute)?;
        Some(Knob::of(side.word(), side.title(), spec))
    }

    pub fn men(captain: &Element) -> Knob {
        Knob {
            key: format!("{}.men", captain.id().unwrap_or_default()),
            title: format!("{}'s Grunts", label_of(captain)),
            kind: ValueKind::Number { min: 0.0, max: limits::UNITS as f64, whole: true },
            usual: captain.children().filter(|child| child.name() == "grunt").count() as f64,
        }
    }

    pub fn turn_limit() -> Option<Knob> {
        let spec = ROOT.child("scenario")?.attribute("turn-limit")?;
        Some(Knob { title: "Turn limit".into(), ..Knob::of("scenario", "", spec) })
    }

    pub fn scenario() -> Knob {
        Knob {
            key: "scenario".into(),
            title: "Scenario".into(),
            kind: ValueKind::Reference("scenario"),
            usual: 0.0,
        }
    }
}

pub fn unit_attributes() -> impl Iterator<Item = &'static AttributeSpec> {
    let kind = schema::unit_element(Rank::Grunt).attribute("kind");
    kind.into_iter().chain(UNIT_ATTRIBUTES.into_iter().flatten())
}

pub fn army_attributes() -> impl Iterator<Item = &'static AttributeSpec> {
    ARMY_ATTRIBUTES.iter().filter(|spec| !spec.required).chain(unit_attributes())
}
