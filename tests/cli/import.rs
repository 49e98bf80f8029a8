use ares_model::{Terrain, Tile};

use crate::support::Folder;

const MAP: &str = "type octile\nheight 3\nwidth 6\nmap\n...@..\n.T.@..\n...@WW\n";

#[test]
fn a_map_becomes_a_valid_game_with_armies_if_asked() {
    let folder = Folder::with("yard.map", MAP);
    folder.player("import yard.map --out a.xml").exits(0, &["6×3 tiles, 0 units"]);
    assert_eq!(folder.scenario("a.xml").id(), "yard");
    folder.player("import yard.map --units 8 --seed 5 --out b.xml").succeeds();
    assert_eq!(folder.scenario("b.xml").units().iter().filter(|unit| unit.tile.x < 3).count(), 8);
    assert_eq!(folder.player("check a.xml b.xml").succeeds().stderr, "");
    folder.player("import yard.map --units 9 --out b.xml").fails_saying(&["no room for 9", "8 tiles"]);
}

#[test]
fn a_height_map_takes_its_flags() {
    let folder = Folder::new();
    image::GrayImage::from_fn(8, 8, |x, _| [x as u8 * 10].into()).save(folder.path("hill.png")).unwrap();
    folder
        .player("import hill.png --height-scale 25.5 --water-level 3 --crop 2,0,6,4 --size 3x1 --out a.xml")
        .succeeds();
    let ground = folder.scenario("a.xml").ground().clone();
    let tiles: Vec<_> = ground.tiles().map(|tile| (ground.terrain(tile), ground.elevation(tile))).collect();
    assert_eq!(tiles, [(Terrain::Water, 3.0), (Terrain::Open, 4.5), (Terrain::Open, 6.5)]);
    folder.player("import hill.png --crop 1,2,3 --out a.xml").exits(2, &["--crop"]);
    folder.player("import hill.png --height-scale -4 --out a.xml").fails_saying(&["height scale is -4"]);
}

#[test]
fn a_tiled_map_says_what_was_left_out_and_how_to_keep_it() {
    let tmx = r#"<map width="2" height="1"><tileset firstgid="1" name="Set"/>
      <layer name="Base"><data encoding="csv">1,2</data></layer></map>"#;
    let folder = Folder::with("a.tmx", tmx);
    folder.player("import a.tmx --out a.xml").exits(0, &["left out", "`Base`", "`Set:1`", "--tile"]);
    let outcome = folder.player("import a.tmx --tile Set:1=water --layer Base=road --out a.xml").succeeds();
    assert!(!outcome.stderr.contains("left out"));
    let terrain = |x| folder.scenario("a.xml").ground().terrain(Tile::new(x, 0));
    assert_eq!([0, 1].map(terrain), [Terrain::Road, Terrain::Water]);
    folder.player("import a.tmx --tile 1=lava --out a.xml").fails_saying(&["`lava`", "forest", "sandbags"]);
}

#[test]
fn a_bad_source_names_its_cause_and_loses_nothing() {
    let folder = Folder::with("a.xml", "precious");
    for (name, contents) in
        [("empty.png", ""), ("cut.map", &MAP[..40]), ("photo.jpg", "?"), ("yard.map", MAP)]
    {
        folder.write(name, contents);
    }
    folder.player("import absent.map --out a.xml").fails_saying(&["cannot import absent.map"]);
    folder.player("import empty.png --out a.xml").fails_saying(&["empty.png", "the file is empty"]);
    folder.player("import cut.map --out a.xml").fails_saying(&["cut.map", "cut off"]);
    folder.player("import photo.jpg --out a.xml").fails_saying(&[".map", ".tmx", ".png"]);
    folder.player("import yard.map --size 9 --out a.xml").fails_saying(&["only to height maps"]);
    folder.player("import yard.map --out ./yard.map").fails_saying(&["would replace", "the map to import"]);
    assert_eq!((&*folder.read("a.xml"), &*folder.read("yard.map")), ("precious", MAP));
}

#[test]
fn a_route_through_swamp_keeps_its_moving_ai_length() {
    let folder = Folder::with("bog.map", "type octile\nheight 2\nwidth 5\nmap\n.SSS.\n.....\n");
    folder.write("bog.scen", "version 1\n0\tbog.map\t5\t2\t0\t0\t4\t0\t4\n");
    folder.player("import bog.map --out a.xml").succeeds();
    assert_eq!(folder.player("paths a.xml bog.scen").succeeds().stdout, "4.0000\n");
}

#[test]
fn no_file_of_the_map_is_replaced() {
    let files = [
        (
            "a.tmx",
            r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="a.tsx"/>
            <objectgroup><object template="a.tx"/></objectgroup></map>"#,
        ),
        ("a.tsx", r#"<tileset><image source="a.png"/></tileset>"#),
        ("a.tx", r#"<template><tileset firstgid="1" source="b.tsj"/><object gid="1"/></template>"#),
        ("b.tsj", r#"{"type": "tileset"}"#),
        ("a.png", "art"),
    ];
    let folder = Folder::new();
    files.iter().for_each(|(name, contents)| folder.write(name, contents));
    for (name, contents) in files {
        folder.player(&format!("import a.tmx --out ./{name}")).fails_saying(&["would replace", name]);
        assert_eq!(folder.read(name), contents);
    }
    folder.player("import a.tmx --out a.xml").succeeds();
}

#[test]
fn real_ground_is_named_by_a_note_and_read_by_its_flags() {
    let folder = Folder::new();
    image::RgbImage::from_fn(3, 1, |x, _| [128, [10, 99, 14][x as usize], 0].into())
        .save(folder.path("a.png"))
        .unwrap();
    folder.player("import a.png --out a.xml").exits(0, &["note:", "--encoding terrarium"]);
    let flags = "--encoding Terrarium --no-data 99 --exaggeration 0.5 --cell-size 4";
    folder.player(&format!("import a.png {flags} --out a.xml")).exits(0, &["6×2 tiles", "no data"]);
    assert!(folder.read("a.xml").contains("<row>5 5.25 5.75 6.25 6.75 7</row>"));
    folder
        .player("import a.png --no-data -3.4e+38 --cell-size -1 --out a.xml")
        .fails_saying(&["cell size is -1"]);
    folder.player("import a.png --encoding feet --out a.xml").exits(2, &["`feet`", "terrain-rgb"]);
}
