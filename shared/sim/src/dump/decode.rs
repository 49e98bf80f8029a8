//! Reads any state back from the elements that [`encode`](super::encode) made of it.

use std::str::FromStr;

use ares_model::Element;
use serde::{
    Deserialize, Deserializer,
    de::{
        self, DeserializeSeed, Error as _, IntoDeserializer, Visitor,
        value::{Error, MapDeserializer, SeqDeserializer},
    },
};

use super::brief;

pub(super) fn state<'a, T: Deserialize<'a>>(element: &'a Element) -> Result<T, Error> {
    T::deserialize(Source::Element(element))
}

/// The attribute or child of this name.
pub(super) fn field<'a, T: Deserialize<'a>>(element: &'a Element, name: &'a str) -> Result<T, Error> {
    T::deserialize(Source::Element(element).field(name))
}

/// Where a value is read from.
#[derive(Clone, Copy)]
enum Source<'a> {
    /// An attribute's name and value.
    Text(&'a str, &'a str),
    Element(&'a Element),
    /// The name of what is not there. It reads as none or empty, and otherwise is an error.
    Missing(&'a str),
}

/// A dump has `-` where a field's name has `_`.
fn names_field(name: &str, field: &str) -> bool {
    name.len() == field.len()
        && name.bytes().zip(field.bytes()).all(|pair| pair.0 == pair.1 || pair == (b'-', b'_'))
}

impl<'a> Source<'a> {
    fn missing(self) -> Error {
        let name = match self {
            Source::Text(name, _) | Source::Missing(name) => name,
            Source::Element(element) => element.name(),
        };
        Error::custom(format!("`{}` has no value", brief(name).replace('_', "-")))
    }

    fn field(self, wanted: &'a str) -> Source<'a> {
        let Source::Element(element) = self else { return Source::Missing(wanted) };
        let is_wanted = |name: &str| names_field(name, wanted);
        let attribute = element.attributes().find(|(name, _)| is_wanted(name));
        let child = || element.children().find(|child| is_wanted(child.name())).map(Source::Element);
        attribute
            .map(|(name, text)| Source::Text(name, text))
            .or_else(child)
            .unwrap_or(Source::Missing(wanted))
    }

    /// The name and the text of a plain value.
    fn text(self) -> Option<(&'a str, &'a str)> {
        match self {
            Source::Text(name, text) => Some((name, text)),
            Source::Element(element) => Some((element.name(), element.get("value")?)),
            Source::Missing(_) => None,
        }
    }

    fn parse<T: FromStr + PartialOrd>(self) -> Result<T, Error> {
        let (name, text) = self.text().ok_or_else(|| self.missing())?;
        let is_not_nan = |value: &T| value.partial_cmp(value).is_some();
        text.parse()
            .ok()
            .filter(is_not_nan)
            .ok_or_else(|| Error::custom(format!("`{name}` cannot be `{}`", brief(text))))
    }

    fn items(self) -> impl Iterator<Item = Source<'a>> {
        let words = self
            .text()
            .into_iter()
            .flat_map(|(name, text)| text.split_ascii_whitespace().map(move |word| Source::Text(name, word)));
        let children = if let Source::Element(element) = self { Some(element.children()) } else { None };
        words.chain(children.into_iter().flatten().map(Source::Element))
    }
}

macro_rules! plain {
    ($($method:ident: $visit:ident),+) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.parse()?)
        }
    )+};
}

impl<'a> Deserializer<'a> for Source<'a> {
    type Error = Error;

    plain! {
        deserialize_bool: visit_bool, deserialize_char: visit_char, deserialize_f32: visit_f32, deserialize_f64: visit_f64,
        deserialize_i8: visit_i8, deserialize_i16: visit_i16, deserialize_i32: visit_i32, deserialize_i64: visit_i64,
        deserialize_u8: visit_u8, deserialize_u16: visit_u16, deserialize_u32: visit_u32, deserialize_u64: visit_u64,
        deserialize_i128: visit_i128, deserialize_u128: visit_u128
    }

    serde::forward_to_deserialize_any!(<V: Visitor<'a>> str string identifier ignored_any bytes byte_buf);

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if let Source::Missing(_) = self {
            return Err(self.missing());
        }
        visitor.visit_borrowed_str(self.text().map_or("", |(_, text)| text))
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Source::Missing(_) => visitor.visit_none(),
            Source::Element(element) if element.get("absent").is_some() => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        // Collected, so that the list that is built takes no more room than it needs.
        visitor.visit_seq(SeqDeserializer::new(self.items().collect::<Vec<_>>().into_iter()))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new(
            self.items().chain(std::iter::repeat(Source::Missing("item"))).take(length),
        ))
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let mut items = self.items();
        visitor.visit_map(MapDeserializer::new(std::iter::from_fn(|| items.next().zip(items.next()))))
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Source::Element(element) = self else { return Err(self.missing()) };
        let mut names =
            element.attributes().map(|(name, _)| name).chain(element.children().map(Element::name));
        if let Some(unknown) = names.find(|name| !fields.iter().any(|field| names_field(name, field))) {
            return Err(Error::custom(format!(
                "<{}> cannot have `{}`",
                brief(element.name()),
                brief(unknown)
            )));
        }
        visitor.visit_map(MapDeserializer::new(fields.iter().map(|&name| (name, self.field(name)))))
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        variants: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let variant = match (self, self.text()) {
            (Source::Missing(_), _) => return Err(self.missing()),
            (_, Some((_, word))) => Some(Variant(word, Source::Missing(word))),
            _ => (variants.iter().map(|&name| Variant(name, self.field(name))))
                .find(|Variant(_, data)| !matches!(data, Source::Missing(_))),
        };
        visitor.visit_enum(
            variant.ok_or_else(|| Error::custom(format!("expected one of: {}", variants.join(", "))))?,
        )
    }
}

impl<'a> IntoDeserializer<'a> for Source<'a> {
    type Deserializer = Source<'a>;

    fn into_deserializer(self) -> Source<'a> {
        self
    }
}

/// A variant's name and its data.
struct Variant<'a>(&'a str, Source<'a>);

impl<'a> de::EnumAccess<'a> for Variant<'a> {
    type Error = Error;
    type Variant = Source<'a>;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Source<'a>), Error> {
        Ok((seed.deserialize(Source::Text("", self.0))?, self.1))
    }
}

impl<'a> de::VariantAccess<'a> for Source<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'a>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'a>>(self, fields: &'static [&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ares_model::Tile;
    use serde::Serialize;

    use super::{super::encode, *};

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    enum Shape {
        #[default]
        Plain,
        Wrapped(Option<Vec<u8>>),
        Pair(i8, String),
        Named {
            far_side: f32,
        },
    }

    #[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Sampler {
        tile: Tile,
        shape: Shape,
        shapes: Vec<Shape>,
        names: Vec<String>,
        gaps: [Option<u128>; 2],
        rows: Vec<Vec<f64>>,
        maybe_empty: Option<Vec<u32>>,
        by_tile: BTreeMap<Tile, (bool, Option<char>)>,
    }

    #[test]
    fn every_shape_of_state_comes_back_as_it_was() {
        let sampler = Sampler {
            tile: Tile::new(-3, 7),
            shape: Shape::Named { far_side: f32::INFINITY },
            shapes: vec![
                Shape::Plain,
                Shape::Wrapped(None),
                Shape::Wrapped(Some(vec![])),
                Shape::Wrapped(Some(vec![4])),
                Shape::Pair(-1, "a b".into()),
            ],
            names: vec![String::new(), "two words".into()],
            gaps: [None, Some(u128::MAX)],
            rows: vec![vec![], vec![0.1, 1e-300]],
            maybe_empty: Some(Vec::new()),
            by_tile: [(Tile::new(1, 2), (true, None)), (Tile::new(2, 1), (false, Some('x')))].into(),
        };
        assert_eq!(state::<Sampler>(&encode::element("sampler", &sampler)).unwrap(), sampler);
    }

    #[test]
    fn a_field_that_is_missing_or_unknown_is_an_error() {
        let whole = encode::element("sampler", &Sampler::default());
        let refusal = |element: &Element| state::<Sampler>(element).unwrap_err().to_string();
        assert_eq!(refusal(&whole.clone().with("long-gone", 5)), "<sampler> cannot have `long-gone`");
        for name in ["tile", "shape"] {
            let mut lacking = whole.clone();
            lacking.remove(name);
            assert_eq!(refusal(&lacking), format!("`{name}` has no value"));
        }
    }
}
