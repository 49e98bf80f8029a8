//! Turns any state into elements.
//!
//! A plain field becomes an attribute, and so does a list of plain values. A struct becomes an element, another list
//! an element with a child for each item, and a variant with data an element with that one field. What is absent or
//! empty is left out. A plain value that has to be an element is its `value`.

use std::fmt::Error;

use ares_model::Element;
use serde::{Serialize, Serializer, ser};
use smol_str::{SmolStr, StrExt, ToSmolStr};

pub(super) fn element(name: &str, state: &impl Serialize) -> Element {
    state.serialize(Encoder).expect("the state has no part that cannot be serialised").into_element(name)
}

enum Value {
    Absent,
    Word(SmolStr),
    List(Vec<Value>),
    Record(Vec<(&'static str, Value)>),
}

impl Value {
    /// As one attribute, if it can be read back from that.
    fn text(&self) -> Option<SmolStr> {
        match self {
            Value::Word(word) => Some(word.clone()),
            Value::List(items) => {
                let words = items.iter().map(|item| match item {
                    Value::Word(word) if !word.is_empty() && !word.contains(char::is_whitespace) => {
                        Some(word.as_str())
                    }
                    _ => None,
                });
                words.collect::<Option<Vec<_>>>().map(|words| words.join(" ").into())
            }
            _ => None,
        }
    }

    /// An empty list that must not be taken for a missing one.
    fn kept(self) -> Value {
        if matches!(&self, Value::List(items) if items.is_empty()) { Value::Record(Vec::new()) } else { self }
    }

    fn into_element(self, name: &str) -> Element {
        let mut element = Element::new(name);
        match (self.text().filter(|text| !text.is_empty()), self) {
            (Some(text), _) => element.set("value", text),
            (_, Value::Absent) => element.set("absent", true),
            (_, Value::Word(_)) => {}
            (_, Value::List(items)) => {
                let name = singular(name);
                items.into_iter().for_each(|item| element.push(item.into_element(&name)));
            }
            (_, Value::Record(fields)) => {
                for (name, value) in fields {
                    let name = name.replace_smolstr("_", "-");
                    match value {
                        Value::Absent => {}
                        Value::List(items) if items.is_empty() => {}
                        _ => match value.text() {
                            Some(text) => element.set(&name, text),
                            None => element.push(value.into_element(&name)),
                        },
                    }
                }
            }
        }
        element
    }
}

fn singular(plural: &str) -> String {
    match plural.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => plural.strip_suffix('s').filter(|stem| !stem.ends_with('u')).unwrap_or("item").to_owned(),
    }
}

fn variant_with(variant: &'static str, data: Value) -> Value {
    Value::Record(vec![(
        variant,
        if matches!(data, Value::Absent) {
            Value::Record(vec![("absent", Value::Word("true".into()))])
        } else {
            data.kept()
        },
    )])
}

struct Encoder;

/// A list or a record that is being filled, perhaps as the data of a variant.
struct Open<T> {
    variant: Option<&'static str>,
    items: Vec<T>,
}

type List = Open<Value>;
type Record = Open<(&'static str, Value)>;

impl<T> Open<T> {
    fn new(variant: Option<&'static str>, length: usize) -> Result<Open<T>, Error> {
        Ok(Open { variant, items: Vec::with_capacity(length) })
    }

    fn close(self, value: fn(Vec<T>) -> Value) -> Result<Value, Error> {
        let value = value(self.items);
        Ok(if let Some(variant) = self.variant { variant_with(variant, value) } else { value })
    }
}

macro_rules! words {
    ($($method:ident: $type:ty),+) => {$(
        fn $method(self, value: $type) -> Result<Value, Error> {
            Ok(Value::Word(value.to_smolstr()))
        }
    )+};
}

impl Serializer for Encoder {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = List;
    type SerializeTuple = List;
    type SerializeTupleStruct = List;
    type SerializeTupleVariant = List;
    type SerializeMap = List;
    type SerializeStruct = Record;
    type SerializeStructVariant = Record;

    words! {
        serialize_bool: bool, serialize_char: char, serialize_str: &str, serialize_f32: f32, serialize_f64: f64,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value, Error> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<Value, Error> {
        Ok(Value::Absent)
    }

    fn serialize_some<T: ?Sized + Serialize>(self, value: &T) -> Result<Value, Error> {
        value.serialize(self).map(Value::kept)
    }

    fn serialize_unit(self) -> Result<Value, Error> {
        Ok(Value::Record(Vec::new()))
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Value, Error> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Value, Error> {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: ?Sized + Serialize>(self, _: &str, value: &T) -> Result<Value, Error> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: ?Sized + Serialize>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Value, Error> {
        Ok(variant_with(variant, value.serialize(self)?))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<List, Error> {
        Open::new(None, length.unwrap_or(0))
    }

    fn serialize_tuple(self, length: usize) -> Result<List, Error> {
        Open::new(None, length)
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<List, Error> {
        Open::new(None, length)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<List, Error> {
        Open::new(Some(variant), length)
    }

    /// A map is a list of keys and values in turn.
    fn serialize_map(self, length: Option<usize>) -> Result<List, Error> {
        Open::new(None, 2 * length.unwrap_or(0))
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Record, Error> {
        Open::new(None, length)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        length: usize,
    ) -> Result<Record, Error> {
        Open::new(Some(variant), length)
    }
}

macro_rules! lists {
    ($($trait:ident: $($method:ident)+),+) => {$(
        impl ser::$trait for List {
            type Ok = Value;
            type Error = Error;

            $(fn $method<T: ?Sized + Serialize>(&mut self, value: &T) -> Result<(), Error> {
                value.serialize(Encoder).map(|value| self.items.push(value))
            })+

            fn end(self) -> Result<Value, Error> {
                self.close(Value::List)
            }
        }
    )+};
}

lists! {
    SerializeSeq: serialize_element, SerializeTuple: serialize_element, SerializeTupleStruct: serialize_field,
    SerializeTupleVariant: serialize_field, SerializeMap: serialize_key serialize_value
}

macro_rules! records {
    ($($trait:ident),+) => {$(
        impl ser::$trait for Record {
            type Ok = Value;
            type Error = Error;

            fn serialize_field<T: ?Sized + Serialize>(&mut self, name: &'static str, value: &T) -> Result<(), Error> {
                value.serialize(Encoder).map(|value| self.items.push((name, value)))
            }

            fn end(self) -> Result<Value, Error> {
                self.close(Value::Record)
            }
        }
    )+};
}

records!(SerializeStruct, SerializeStructVariant);
