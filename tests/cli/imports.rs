//! Modules import downward, never in a circle.
//!
//! A name that is imported through a parent's `pub use` counts as coming from the module that defines it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

type Module = Vec<String>;

/// A name that a module imports, as a path from its crate's root.
struct Import {
    path: Module,
    is_passed_on: bool,
}

/// `a::{b, c::{d, e}}` is three paths.
fn expand(tree: &str) -> Vec<String> {
    let Some((prefix, rest)) = tree.split_once('{') else { return vec![tree.trim().to_owned()] };
    let mut depth = 0;
    let is_between_items = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ',' && depth == 0
    };
    let items = rest.trim_end().strip_suffix('}').unwrap().split(is_between_items);
    items
        .flat_map(expand)
        .filter(|item| !item.is_empty())
        .map(|item| format!("{}{item}", prefix.trim()))
        .collect()
}

fn imports(module: &Module, source: &str) -> Vec<Import> {
    let code = source.split("#[cfg(test)]").next().unwrap();
    let code: Vec<&str> = code.lines().filter(|line| !line.trim_start().starts_with(['/', '#'])).collect();
    let mut found = Vec::new();
    for statement in code.join(" ").split(';').map(str::trim) {
        let Some((visibility, tree)) = statement.split_once("use ") else { continue };
        if !["", "pub ", "pub(crate) ", "pub(super) "].contains(&visibility) {
            continue;
        }
        for written in expand(tree) {
            let mut path = module.clone();
            for word in written.split(" as ").next().unwrap().split("::") {
                match word {
                    "crate" => path.clear(),
                    "super" => _ = path.pop(),
                    "self" => {}
                    _ => path.push(word.to_owned()),
                }
            }
            found.push(Import { path, is_passed_on: !visibility.is_empty() });
        }
    }
    found
}

fn read(folder: &Path, module: &Module, modules: &mut BTreeMap<Module, Vec<Import>>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut inner = module.clone();
        inner.extend((!["mod", "lib"].contains(&name)).then(|| name.to_owned()));
        if path.is_dir() {
            read(&path, &inner, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(inner.clone(), imports(&inner, &fs::read_to_string(&path).unwrap()));
        }
    }
}

/// The module that defines what a path names. What is of another crate comes out as the importer's own.
fn definer(path: &[String], modules: &BTreeMap<Module, Vec<Import>>) -> Module {
    let depth = (0..=path.len()).rfind(|&depth| modules.contains_key(&path[..depth])).unwrap();
    let passes_it_on = |import: &&Import| {
        import.is_passed_on && import.path.last() == path.get(depth) && import.path != path
    };
    match modules[&path[..depth]].iter().find(passes_it_on) {
        Some(import) => definer(&import.path, modules),
        None => path[..depth].to_vec(),
    }
}

/// The modules that are left when those that import nothing are taken away again and again.
fn in_or_above_a_circle(modules: &BTreeMap<Module, Vec<Import>>) -> Vec<String> {
    let used = |module: &Module| -> BTreeSet<Module> {
        let own = modules[module].iter().filter(|import| !import.is_passed_on);
        own.map(|import| definer(&import.path, modules)).filter(|other| other != module).collect()
    };
    let mut left: BTreeMap<&Module, BTreeSet<Module>> =
        modules.keys().map(|module| (module, used(module))).collect();
    while let Some(&bottom) =
        left.keys().find(|module| left[*module].iter().all(|other| !left.contains_key(other)))
    {
        left.remove(bottom);
    }
    left.keys().map(|module| module.join("::")).collect()
}

#[test]
fn the_chain_of_command_and_the_player_have_no_circle() {
    for folder in ["../shared/command/src", "src"] {
        let mut modules = BTreeMap::new();
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &Module::new(), &mut modules);
        assert!(modules.len() > 50);
        assert_eq!(in_or_above_a_circle(&modules), [""; 0], "in {folder}");
    }
}

#[test]
fn a_circle_through_a_parent_is_found() {
    let sources = [
        ("", "mod a; mod b; mod c;\npub use a::A;\npub(crate) use b::{B, Other};"),
        ("a", "use crate::{B, c::{C, D}};"),
        ("b", "//! A note; use nothing;\nuse std::fmt;\nuse super::A;"),
        ("c", "use std::fmt;"),
    ];
    let module = |(name, source): (&str, &str)| {
        let module: Module = name.split_whitespace().map(str::to_owned).collect();
        (module.clone(), imports(&module, source))
    };
    assert_eq!(in_or_above_a_circle(&sources.map(module).into()), ["a", "b"]);
}
