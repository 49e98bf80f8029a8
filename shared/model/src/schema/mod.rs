//! The grammar of the game file, as data.
//!
//! Validation, `schemas/game.xsd`, the reference tables in the manual and Studio's forms all read these
//! tables, so they cannot disagree.

mod elements;
mod mission;
mod stray;
mod value;
mod xsd;

pub use elements::{ARMY_ATTRIBUTES, ROOT, UNIT_ATTRIBUTES, unit_element};
pub use mission::{ARMY_IN_A_MISSION, CONDITIONS, EFFECTS, OFFICER_IN_A_MISSION};
pub(crate) use stray::homes_of;
pub use stray::is_for_xml_tools;
pub use value::{Mistake, ValueKind};
pub(crate) use value::{Number, is_id, number};
pub use xsd::xsd;

/// What an element may hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct ElementSpec {
    pub name: &'static str,
    /// Tells apart the elements that share a name, such as a tactic's `point` and an order's.
    pub type_name: &'static str,
    pub doc: &'static str,
    attributes: &'static [&'static [AttributeSpec]],
    pub children: &'static [ChildSpec],
    pub holds_text: bool,
}

impl ElementSpec {
    pub fn attributes(&self) -> impl Iterator<Item = &'static AttributeSpec> + use<> {
        self.attributes.iter().copied().flatten()
    }

    pub fn attribute(&self, name: &str) -> Option<&'static AttributeSpec> {
        self.attributes().find(|attribute| attribute.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&'static ElementSpec> {
        self.children.iter().map(|child| child.element).find(|child| child.name == name)
    }

    /// This element and all that may stand below it, each once, parents first.
    pub fn family(&'static self) -> Vec<&'static ElementSpec> {
        let mut family = vec![self];
        for relative in self.children.iter().flat_map(|child| child.element.family()) {
            if family.iter().all(|known| known.type_name != relative.type_name) {
                family.push(relative);
            }
        }
        family
    }
}

/// An element that may stand inside another, and how often.
#[derive(Debug)]
#[non_exhaustive]
pub struct ChildSpec {
    pub element: &'static ElementSpec,
    pub at_least: usize,
    pub at_most: Option<usize>,
}

/// One attribute of an element.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttributeSpec {
    pub name: &'static str,
    pub kind: ValueKind,
    pub required: bool,
    /// What holds when it is omitted, where a value can say so.
    pub default: Option<&'static str>,
    /// The unit of measure; empty if there is none.
    pub unit: &'static str,
    pub doc: &'static str,
}

impl AttributeSpec {
    pub(crate) const fn optional(name: &'static str, kind: ValueKind, doc: &'static str) -> AttributeSpec {
        AttributeSpec { name, kind, required: false, default: None, unit: "", doc }
    }

    pub(crate) const fn required(name: &'static str, kind: ValueKind, doc: &'static str) -> AttributeSpec {
        AttributeSpec { required: true, ..AttributeSpec::optional(name, kind, doc) }
    }

    pub(crate) const fn or(self, default: &'static str) -> AttributeSpec {
        AttributeSpec { default: Some(default), ..self }
    }

    pub(crate) const fn of(self, unit: &'static str) -> AttributeSpec {
        AttributeSpec { unit, ..self }
    }
}

/// Defines a struct of numbers together with the attributes that set them.
macro_rules! numbers {
    ($(#[$meta:meta])* $name:ident { $(
        $(#[doc = $doc:literal])+
        $field:ident: $type:ty = $attribute:literal, $default:literal, $min:literal..=$max:expr, $unit:literal;
    )+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
        #[non_exhaustive]
        pub struct $name { $($(#[doc = $doc])+ pub $field: $type,)+ }

        impl Default for $name {
            fn default() -> $name {
                $name { $($field: $default as $type,)+ }
            }
        }

        impl $name {
            /// The attributes that set these numbers in a game file.
            pub const ATTRIBUTES: &'static [$crate::schema::AttributeSpec] = &[$(
                $crate::schema::AttributeSpec::optional(
                    $attribute,
                    $crate::schema::ValueKind::Number {
                        min: $min as f64,
                        max: $max as f64,
                        whole: <$type as $crate::schema::Number>::IS_WHOLE,
                    },
                    concat!($($doc),+).trim_ascii(),
                )
                .or(stringify!($default))
                .of($unit),
            )+];

            /// The value of each of [`Self::ATTRIBUTES`], in their order.
            pub fn values(&self) -> impl Iterator<Item = f64> + use<> {
                [$(f64::from(self.$field),)+].into_iter()
            }

            /// These numbers, overridden by each valid one that the element states.
            pub(crate) fn overridden_by(mut self, element: &$crate::Element) -> $name {
                for (name, text) in element.attributes() {
                    match name {
                        $($attribute => {
                            let stated = $crate::schema::number(text).filter(|n| ($min as f64..=$max as f64).contains(n));
                            self.$field = stated.map_or(self.$field, |n| n as $type);
                        })+
                        _ => {}
                    }
                }
                self
            }
        }
    };
}
pub(crate) use numbers;
