//! `KEY=VALUE` settings, which act as if the file said so.

mod key;
mod part;

use std::{collections::HashSet, fmt, str::FromStr};

use key::{Holder, KEYS, Key, MEN, right_key};

use crate::{
    Document, Element, Node, NodePath, Rank, ScenarioError, limits,
    problem::{brief, suggestion},
    schema::{self, ElementSpec, ValueKind},
    stock_arms,
};

/// The first words of keys, which no unit may have as his id.
pub(crate) const RESERVED_IDS: [&str; 5] = ["rules", "red", "blue", "doctrine", "scenario"];

/// The id under which the built-in doctrine is written into a file, once it is changed.
const BUILT_IN_DOCTRINE: &str = "built-in-doctrine";

/// One change to a scenario, such as `red.lag=10`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    key: String,
    value: String,
}

/// A setting names nothing in the file, or has a value that cannot stand there.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    #[error("cannot set `{setting}`: {reason}")]
    Refused { setting: String, reason: String },
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
}

impl Setting {
    pub fn new(key: &str, value: &str) -> Setting {
        Setting { key: key.trim().to_owned(), value: value.to_owned() }
    }

    /// Whether a key names something that can change during a battle.
    pub fn can_change_under_way(key: &str) -> bool {
        Key::of(key).is_some_and(|key| !key.is_of_the_start())
    }

    /// What a key's numbers measure, such as "turns". It is empty for most.
    pub fn unit_of(key: &str) -> &'static str {
        Key::of(key).and_then(|key| key.spec()?.attribute(key.attribute)).map_or("", |spec| spec.unit)
    }

    /// The values that a key takes; none if it could be a key in no game file.
    pub fn kind_of(key: &str) -> Option<ValueKind> {
        key::kind_of(key)
    }
}

impl FromStr for Setting {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Setting, SettingError> {
        let (key, value) = text.split_once('=').ok_or_else(|| SettingError::Refused {
            setting: brief(text),
            reason: "write KEY=VALUE, such as red.lag=10".to_owned(),
        })?;
        Ok(Setting::new(key, value))
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

impl Document {
    /// Applies a setting to the scenario with this id, or to the first. A refused one changes nothing.
    pub fn apply(&mut self, scenario: Option<&str>, setting: &Setting) -> Result<(), SettingError> {
        let all = self.scenarios().map(|(path, element)| (element.id().unwrap_or_default().to_owned(), path));
        let scenario = ScenarioError::choose(scenario, all)?;
        let mut changed = self.clone();
        (changed.apply_to(&scenario, setting))
            .map_err(|reason| SettingError::Refused { setting: brief(&setting.to_string()), reason })?;
        *self = changed;
        Ok(())
    }

    /// Says why a trigger could not make this setting in the scenario, if it could not.
    pub(crate) fn try_under_way(&self, scenario: &NodePath, text: &str) -> Result<(), String> {
        let setting: Setting = text.parse().map_err(|_| "write KEY=VALUE, such as red.lag=10")?;
        if Key::of(&setting.key).is_some_and(Key::is_of_the_start) {
            return Err("the ground, places at the start, arrivals, orders and triggers cannot change during a battle".to_owned());
        }
        self.clone().apply_to(scenario, &setting)
    }

    fn apply_to(&mut self, scenario: &NodePath, Setting { key, value }: &Setting) -> Result<(), String> {
        let misshapen = || right_key(key).map_or_else(|| KEYS.to_owned(), |help| format!("{help}\n{KEYS}"));
        let Key { holder, part, attribute } = Key::of(key).ok_or_else(misshapen)?;
        let path = match holder {
            Holder::Scenario | Holder::BuiltInDoctrine if attribute == "id" => {
                return Err("that id cannot be changed; --scenario chooses a scenario".to_owned());
            }
            Holder::Scenario => scenario.clone(),
            Holder::Rules => self.rules_of(scenario),
            Holder::BuiltInDoctrine => self.built_in_doctrine(scenario)?,
            Holder::Item(name, id) => self.item(name, id)?,
            Holder::Feature(name, id) => self.find(scenario, name, "id", id)?,
            Holder::Army(side) => self.find(scenario, "army", "side", side.word())?,
            Holder::Unit(id) => self.find_unit(scenario, id)?,
        };
        let paths = match part {
            Some(part) => part.paths(self.at(&path), &path)?,
            None => vec![path],
        };
        let spec = self.spec_at(&paths[0]).ok_or("it stands in the wrong place in the file")?;
        if attribute == "men" && Rank::from_word(spec.name).is_some() {
            return self.resize_squad(scenario, &paths[0], value);
        }
        let Some(known) = spec.attribute(attribute) else {
            let names: Vec<&str> = spec.attributes().map(|known| known.name).collect();
            let help = right_key(attribute).or_else(|| suggestion(attribute, &names)).unwrap_or_default();
            return Err(format!("<{}> has no attribute `{}`; {help}", spec.name, brief(attribute)));
        };
        check_value(known.kind, value)?;
        if let ValueKind::Reference(kind) | ValueKind::References(kind) = known.kind {
            for id in value.split_ascii_whitespace() {
                self.clone().item(kind, id)?;
            }
        }
        paths.iter().for_each(|path| self.at(path).set(attribute, value));
        Ok(())
    }

    /// A top-level element. A built-in one is first written into the file.
    fn item(&mut self, name: &str, id: &str) -> Result<NodePath, String> {
        let root = NodePath::default();
        let own = self.root().indexed_children().map(|(index, item)| (item, Ok(root.child(index))));
        let is_replaced = |stock: &Element| {
            self.root().children().any(|own| (own.name(), own.id()) == (stock.name(), stock.id()))
        };
        let all = own.chain(stock_arms().filter(|item| !is_replaced(item)).map(|item| (item, Err(item))));
        let named = all.filter(|(item, _)| item.name() == name);
        let found = choose(name, id, named.filter_map(|(item, place)| Some((item.get("id")?, place))))?;
        Ok(found.unwrap_or_else(|stock| {
            self.root_mut()
                .push(stock.attributes().fold(Element::new(name), |it, (name, value)| it.with(name, value)));
            root.child(self.root().nodes().len() - 1)
        }))
    }

    fn at(&mut self, path: &NodePath) -> &mut Element {
        self.element_mut(path).expect("the path was just found in this document")
    }

    fn spec_at(&self, path: &NodePath) -> Option<&'static ElementSpec> {
        let (mut spec, mut element) = (&schema::ROOT, self.root());
        for &index in &path.0 {
            element = element.nodes().get(index)?.element()?;
            spec = spec.child(element.name())?;
        }
        Some(spec)
    }

    fn rules_of(&mut self, scenario: &NodePath) -> NodePath {
        let element = self.at(scenario);
        let existing =
            element.indexed_children().find(|(_, child)| child.name() == "rules").map(|(index, _)| index);
        scenario.child(existing.unwrap_or_else(|| {
            element.push(Element::new("rules"));
            element.nodes().len() - 1
        }))
    }

    /// Writes the built-in doctrine into the file, and gives it to the scenario's armies that name no other.
    fn built_in_doctrine(&mut self, scenario: &NodePath) -> Result<NodePath, String> {
        let mut is_used = false;
        let children = self.at(scenario).nodes_mut().iter_mut();
        for army in children
            .filter(|node| node.element().is_some_and(|it| it.name() == "army"))
            .filter_map(Node::element_mut)
        {
            if army.get("doctrine").is_none() {
                army.set("doctrine", BUILT_IN_DOCTRINE);
            }
            is_used |= army.get("doctrine") == Some(BUILT_IN_DOCTRINE);
        }
        if !is_used {
            return Err(
                "no army goes by the built-in doctrine; doctrine.ID.ATTRIBUTE changes one of the file's"
                    .to_owned(),
            );
        }
        let root = NodePath::default();
        Ok(self.find(&root, "doctrine", "id", BUILT_IN_DOCTRINE).unwrap_or_else(|_| {
            self.root_mut().push(Element::new("doctrine").with("id", BUILT_IN_DOCTRINE));
            root.child(self.root().nodes().len() - 1)
        }))
    }

    fn find(&self, parent: &NodePath, name: &str, attribute: &str, wanted: &str) -> Result<NodePath, String> {
        let children = self.element(parent).into_iter().flat_map(Element::indexed_children);
        let candidates = children.filter(|(_, child)| child.name() == name);
        choose(
            name,
            wanted,
            candidates.filter_map(|(index, child)| Some((child.get(attribute)?, parent.child(index)))),
        )
    }

    fn find_unit(&self, scenario: &NodePath, id: &str) -> Result<NodePath, String> {
        fn gather<'a>(element: &'a Element, path: &NodePath, units: &mut Vec<(&'a str, NodePath)>) {
            for (index, child) in element.indexed_children() {
                let is_unit = Rank::from_word(child.name()).is_some();
                if is_unit || child.name() == "army" {
                    units.extend(child.id().filter(|_| is_unit).map(|id| (id, path.child(index))));
                    gather(child, &path.child(index), units);
                }
            }
        }
        let mut units = Vec::new();
        self.element(scenario).inspect(|element| gather(element, scenario, &mut units));
        choose("unit", id, units).map_err(|reason| format!("{reason}\n{KEYS}"))
    }

    /// Trims a squad from its end, or fills it with men on the free tiles nearest to its Captain.
    fn resize_squad(&mut self, scenario: &NodePath, path: &NodePath, men: &str) -> Result<(), String> {
        check_value(MEN, men)?;
        // The number is not kept in the document, so no check of that would warn of it.
        if let Some(doubt) = MEN.doubt(men) {
            return Err(format!("`{men}` is ambiguous; {}", doubt.help));
        }
        let men = schema::number(men).unwrap_or_default() as usize;
        let draft = self.draft(scenario).ok_or("the scenario cannot be read")?;
        let captain =
            draft.unit_paths().iter().position(|other| other == path).map(|index| &draft.units()[index]);
        let captain = captain.filter(|unit| unit.rank == Rank::Captain).ok_or("only a Captain has `men`")?;

        let squad = self.at(path);
        let mut count = 0;
        squad.nodes_mut().retain(|node| {
            let is_grunt = node.element().is_some_and(|child| child.name() == "grunt");
            count += usize::from(is_grunt);
            !is_grunt || count <= men
        });
        let missing = men.saturating_sub(count);
        if draft.units().len() + missing > limits::UNITS {
            return Err(format!("that is past the limit of {} units", limits::UNITS));
        }
        let (ids, tiles): (HashSet<_>, HashSet<_>) =
            draft.units().iter().map(|unit| (unit.id.as_str(), unit.tile)).unzip();
        let new_ids =
            (1..).map(|number| format!("{}-{number}", captain.id)).filter(|id| !ids.contains(id.as_str()));
        let free =
            draft.ground().flood(captain.tile, draft.rules().max_slope).filter(|tile| !tiles.contains(tile));
        let recruits =
            new_ids.zip(free).take(missing).map(|(id, tile)| Element::new("grunt").with("id", id).at(tile));
        let recruits: Vec<Node> = recruits.map(Node::from).collect();
        if recruits.len() < missing {
            return Err(format!("there is room for only {} men where he stands", count + recruits.len()));
        }
        squad.nodes_mut().extend(recruits);
        Ok(())
    }
}

fn check_value(kind: ValueKind, value: &str) -> Result<(), String> {
    kind.check(value).map_err(|mistake| format!("`{}` {}; {}", brief(value), mistake.complaint, mistake.help))
}

fn choose<'a, T>(
    kind: &str,
    wanted: &str,
    candidates: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T, String> {
    let mut known = Vec::new();
    for (name, path) in candidates {
        if name.trim() == wanted {
            return Ok(path);
        }
        known.push(name);
    }
    let help = suggestion(wanted, &known).map(|help| format!("; {help}")).unwrap_or_default();
    Err(format!("there is no {kind} `{}`{help}", brief(wanted)))
}
