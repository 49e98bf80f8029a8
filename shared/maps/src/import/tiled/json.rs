//! Spells Tiled's JSON as the XML that it stands for, so that one reader knows what both mean.

use std::{
    cell::Cell,
    collections::BTreeMap,
    fmt::{self, Write},
};

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};

use super::xml::{FROM_JSON, NODES};
use crate::import::Cause;

/// `root` is what the file should be. Old versions of Tiled did not say what it is.
pub fn to_xml(text: &str, root: &str) -> Result<String, Cause> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let json = (Counted(&Cell::new(0)).deserialize(&mut parser))
        .and_then(|json| parser.end().map(|()| json))
        .map_err(|error| format!("its JSON is cut off or broken: {error}"))?;
    let is_a_map = matches!(json.get("layers"), Json::List(_));
    match json.get("type").text() {
        Some(kind @ ("map" | "tileset" | "template" | "world")) if kind != root => {
            Err(format!("it is a Tiled {kind}, and not a {root}"))
        }
        _ if is_a_map != (root == "map") => Err(format!("it is JSON, but not a Tiled {root}")),
        _ => {
            let mut xml = Xml(String::new());
            xml.element(root, &json, &[(FROM_JSON, Some(""))]);
            Ok(xml.0)
        }
    }
}

enum Json {
    Null,
    Text(String),
    /// One, or a list of them with commas between. As a tree, a large layer would take twenty times the memory.
    Numbers(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

impl Json {
    fn get(&self, key: &str) -> &Json {
        match self {
            Json::Object(fields) => fields.get(key).unwrap_or(&Json::Null),
            _ => &Json::Null,
        }
    }

    fn text(&self) -> Option<&str> {
        match self {
            Json::Text(text) | Json::Numbers(text) => Some(text),
            _ => None,
        }
    }

    fn fields(&self) -> impl Iterator<Item = (&str, &Json)> {
        let fields = if let Json::Object(fields) = self { Some(fields) } else { None };
        fields.into_iter().flatten().map(|(key, value)| (&**key, value))
    }

    fn items(&self) -> &[Json] {
        if let Json::List(items) = self { items } else { &[] }
    }
}

/// Reads a value, and counts those that are kept apart.
#[derive(Clone, Copy)]
struct Counted<'a>(&'a Cell<u32>);

impl Counted<'_> {
    fn count<E: Error>(self) -> Result<(), E> {
        self.0.set(self.0.get() + 1);
        if self.0.get() > NODES {
            return Err(E::custom(format!("it is past the limit of {NODES} values")));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Counted<'_> {
    type Value = Json;

    fn deserialize<D: serde::Deserializer<'de>>(self, deserializer: D) -> Result<Json, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Counted<'_> {
    type Value = Json;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Numbers(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Numbers(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        // A script may write the tile 3 as 3.0.
        Ok(Json::Numbers(format!("{value:?}").trim_end_matches(".0").to_owned()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            if let ([Json::Numbers(numbers)], Json::Numbers(number)) = (&mut items[..], &item) {
                numbers.extend([",", number]);
            } else {
                self.count()?;
                items.push(item);
            }
        }
        Ok(if matches!(items[..], [Json::Numbers(_)]) { items.remove(0) } else { Json::List(items) })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json, A::Error> {
        let mut fields = BTreeMap::new();
        while let Some(key) = object.next_key()? {
            self.count()?;
            fields.insert(key, object.next_value_seed(self)?);
        }
        Ok(Json::Object(fields))
    }
}

type Attribute<'a> = (&'a str, Option<&'a str>);

struct Xml(String);

impl Xml {
    fn text(&mut self, text: &str) {
        let is_barred = |c: char| c < ' ' || matches!(c, '\u{fffe}' | '\u{ffff}');
        self.0 += &quick_xml::escape::escape(text.replace(is_barred, " "));
    }

    fn tag(&mut self, name: &str, attributes: &[Attribute], contents: impl FnOnce(&mut Xml)) {
        _ = write!(self.0, "<{name}");
        for (key, value) in attributes.iter().filter_map(|&(key, value)| Some((key, value?))) {
            _ = write!(self.0, " {key}=\"");
            self.text(value);
            self.0.push('"');
        }
        self.0.push('>');
        contents(self);
        _ = write!(self.0, "</{name}>");
    }

    /// Plain fields become attributes, beside the `extra` ones, and the rest children.
    fn element(&mut self, name: &str, json: &Json, extra: &[Attribute]) {
        // Only for these is `type` the class, and not the kind of element.
        let has_class = matches!(name, "tile" | "object");
        let is_attribute = |key: &str| match key {
            "" | "data" | "xmlns" => false,
            "type" => has_class,
            _ => key.bytes().all(|byte| byte.is_ascii_lowercase()) && extra.iter().all(|it| it.0 != key),
        };
        let plain =
            json.fields().filter(|(key, _)| is_attribute(key)).map(|(key, value)| (key, value.text()));
        let attributes: Vec<Attribute> = plain.chain(extra.iter().copied()).collect();
        self.tag(name, &attributes, |xml| json.fields().for_each(|(key, value)| xml.child(key, value, json)));
    }

    fn elements(&mut self, name: &str, list: &Json) {
        list.items().iter().for_each(|item| self.element(name, item, &[]));
    }

    fn child(&mut self, key: &str, value: &Json, parent: &Json) {
        let of_parent = |key| parent.get(key).text();
        match (key, value) {
            ("layers", _) => value.items().iter().for_each(|layer| {
                let kinds = ["objectgroup", "imagelayer", "group"];
                let kind = layer.get("type").text().filter(|kind| kinds.contains(kind));
                self.element(kind.unwrap_or("layer"), layer, &[]);
            }),
            ("data" | "chunks", _) => {
                let encoding = ("encoding", of_parent("encoding").or(Some("csv")));
                self.tag("data", &[encoding, ("compression", of_parent("compression"))], |xml| {
                    xml.cells(value, key == "chunks")
                });
            }
            ("tilesets" | "objects" | "wangtiles" | "tiles", Json::List(_)) => {
                self.elements(key.trim_end_matches('s'), value)
            }
            ("colors" | "cornercolors" | "edgecolors", _) => {
                self.elements(&format!("wang{}", key.trim_end_matches('s')), value)
            }
            ("wangsets", _) => self.tag(key, &[], |xml| xml.elements("wangset", value)),
            ("terrains", _) => self.tag("terraintypes", &[], |xml| xml.elements("terrain", value)),
            ("properties", _) => self.properties(value),
            ("tileset" | "object" | "objectgroup" | "tileoffset" | "grid" | "text", Json::Object(_)) => {
                self.element(key, value, &[])
            }
            ("ellipse" | "point" | "capsule", _) if value.text() == Some("true") => {
                self.tag(key, &[], |_| {})
            }
            ("polygon" | "polyline", Json::List(points)) => {
                let pair =
                    |point: &Json| ["x", "y"].map(|axis| point.get(axis).text().unwrap_or("?")).join(",");
                let points: Vec<String> = points.iter().map(pair).collect();
                self.tag(key, &[("points", Some(&points.join(" ")))], |_| {});
            }
            ("image", _) => {
                let (width, height) = (of_parent("imagewidth"), of_parent("imageheight"));
                self.tag(key, &[("source", value.text()), ("width", width), ("height", height)], |_| {});
            }
            // Before Tiled 1.2, tiles and their properties were kept by id.
            ("tiles", _) => {
                value.fields().for_each(|(id, tile)| self.element("tile", tile, &[("id", Some(id))]))
            }
            ("tileproperties", _) => value.fields().for_each(|(id, properties)| {
                self.tag("tile", &[("id", Some(id))], |xml| xml.properties(properties))
            }),
            _ => {}
        }
    }

    fn cells(&mut self, json: &Json, are_chunks: bool) {
        if are_chunks {
            for chunk in json.items() {
                let bounds = ["x", "y", "width", "height"].map(|key| (key, chunk.get(key).text()));
                self.tag("chunk", &bounds, |xml| xml.cells(chunk.get("data"), false));
            }
        } else if let Some(cells) = json.text() {
            self.text(cells);
        } else {
            // A list with more than numbers in it, whose fault the reader will name.
            json.items().iter().for_each(|cell| self.text(&format!("{},", cell.text().unwrap_or("null"))));
        }
    }

    /// A list or, before Tiled 1.2, an object.
    fn properties(&mut self, json: &Json) {
        let listed = json.items().iter().map(|property| (property.get("name").text(), property.get("value")));
        self.tag("properties", &[], |xml| {
            for (name, value) in listed.chain(json.fields().map(|(name, value)| (Some(name), value))) {
                xml.tag("property", &[("name", name), ("value", value.text())], |_| {});
            }
        });
    }
}
