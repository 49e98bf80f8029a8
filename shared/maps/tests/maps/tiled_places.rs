//! Tiles and objects lie where Tiled draws them.

use ares_maps::{ImportOptions, Imported};

use crate::{drawing, import, obstacles};

const SQUARE: &str = r#"orientation="orthogonal" tilewidth="10" tileheight="10""#;
const ISOMETRIC: &str = r#"orientation="isometric" tilewidth="40" tileheight="20""#;

/// 1 is as large as a cell. 2 is three cells by two of the square grid, and 3 a house of three by three. 4 is as large
/// as that, with a pond in its south-west cell, and 5 a tree with its trunk there.
const TILES: &str = r#"<tile id="0" class="water"/>
    <tile id="1" class="rock"><image width="30" height="20"/></tile>
    <tile id="2" class="house" width="30" height="30"><image width="900" height="900"/></tile>
    <tile id="3"><image width="30" height="30"/>
      <objectgroup><object class="water" y="20" width="10" height="10"/></objectgroup></tile>
    <tile id="4" class="tree"><image width="30" height="30"/>
      <objectgroup><object x="3" y="22" width="4" height="8"/></objectgroup></tile>"#;

/// A map of four cells by four, with a tileset that has these attributes and these further children.
fn map(grid: &str, (attributes, children): (&str, &str), layers: &str) -> String {
    let tileset = format!(r#"<tileset firstgid="1" {attributes}>{TILES}{children}</tileset>"#);
    format!(r#"<map {grid} width="4" height="4">{tileset}{layers}</map>"#)
}

fn read(grid: &str, tileset: (&str, &str), layers: &str) -> Imported {
    import(&[("a.tmx", map(grid, tileset, layers).as_bytes())], &ImportOptions::default()).unwrap()
}

fn drawn(grid: &str, tileset: (&str, &str), layers: &str) -> String {
    drawing(&read(grid, tileset, layers).ground)
}

const PLAIN: (&str, &str) = ("", "");

/// A layer with one tile.
fn cell(x: usize, y: usize, bits: u32) -> String {
    let mut cells = vec!["0".to_owned(); 16];
    cells[y * 4 + x] = bits.to_string();
    format!(r#"<layer><data encoding="csv">{}</data></layer>"#, cells.join(","))
}

fn object(attributes: &str, shape: &str) -> String {
    format!("<objectgroup><object {attributes}>{shape}</object></objectgroup>")
}

const MIRRORED: u32 = 1 << 31;
const UPSIDE_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;

#[test]
fn a_large_tile_rises_from_the_bottom_left_of_its_cell() {
    assert_eq!(drawn(SQUARE, PLAIN, &cell(1, 2, 2)), ".... .### .### ....");
    assert_eq!(drawn(SQUARE, PLAIN, &cell(1, 2, 2 | TRANSPOSED)), ".##. .##. .##. ....");
    assert_eq!(drawn(SQUARE, (r#"tilerendersize="grid""#, ""), &cell(1, 2, 2)), ".... .... .#.. ....");
    assert_eq!(obstacles(&read(SQUARE, PLAIN, &cell(1, 3, 3))), ["house (1, 1) 0"]);
}

#[test]
fn the_offsets_of_tilesets_layers_and_groups_add_up() {
    let moved = ("", r#"<tileoffset x="10" y="-4"/>"#);
    assert_eq!(drawn(SQUARE, moved, &cell(0, 1, 1)), ".... .~.. .... ....");
    let layers =
        format!(r#"<group offsetx="6" offsety="9"><group offsety="9">{}</group></group>"#, cell(0, 1, 1));
    assert_eq!(drawn(SQUARE, moved, &layers), ".... .... ..~. ....");
    let shape = object(r#"class="rock" x="0" y="0" width="10" height="10""#, "");
    assert_eq!(
        drawn(SQUARE, PLAIN, &format!(r#"<group offsetx="30">{shape}</group>"#)),
        "...# .... .... ...."
    );
}

#[test]
fn a_tile_object_hangs_by_its_alignment_and_turns_about_it() {
    let picture =
        |attributes| object(&format!(r#"gid="1" x="20" y="20" width="20" height="20" {attributes}"#), "");
    for (alignment, expected) in [
        ("unspecified", "..~~ ..~~ .... ...."),
        ("topleft", ".... .... ..~~ ..~~"),
        ("top", ".... .... .~~. .~~."),
        ("center", ".... .~~. .~~. ...."),
        ("right", ".... ~~.. ~~.. ...."),
        ("bottomright", "~~.. ~~.. .... ...."),
    ] {
        assert_eq!(drawn(SQUARE, (&format!("objectalignment='{alignment}'"), ""), &picture("")), expected);
    }
    assert_eq!(drawn(SQUARE, PLAIN, &picture(r#"rotation="90""#)), ".... .... ..~~ ..~~");
    assert_eq!(drawn(SQUARE, PLAIN, &object(r#"gid="2" x="0" y="40""#, "")), ".... .... ###. ###.");
    let fitted = (r#"fillmode="preserve-aspect-fit""#, "");
    assert_eq!(
        drawn(SQUARE, fitted, &object(r#"gid="1" y="20" width="40" height="20""#, "")),
        ".~~. .~~. .... ...."
    );
}

#[test]
fn collision_shapes_move_with_their_tile() {
    assert_eq!(drawn(SQUARE, PLAIN, &cell(0, 2, 4)), ".... .... ~... ....");
    assert_eq!(drawn(SQUARE, PLAIN, &cell(0, 2, 4 | MIRRORED)), ".... .... ..~. ....");
    assert_eq!(drawn(SQUARE, PLAIN, &cell(0, 2, 4 | UPSIDE_DOWN)), "~... .... .... ....");
    assert_eq!(drawn(SQUARE, PLAIN, &cell(0, 2, 4 | TRANSPOSED)), "..~. .... .... ....");
    assert_eq!(obstacles(&read(SQUARE, PLAIN, &cell(1, 3, 5))), ["tree (1, 3) 0"]);
}

#[test]
fn shapes_are_filled_and_lines_are_followed() {
    let shape =
        |attributes, shape| drawn(SQUARE, PLAIN, &object(&format!("class='rock' {attributes}"), shape));
    assert_eq!(shape(r#"width="40" height="40""#, "<ellipse/>"), ".##. #### #### .##.");
    assert_eq!(shape(r#"width="40" height="40""#, "<capsule/>"), ".##. #### #### .##.");
    assert_eq!(shape(r#"y="10" width="40" height="20""#, "<capsule/>"), ".... #### #### ....");
    let notched = r#"<polygon points="0,0 10,0 10,20 20,20 20,0 30,0 30,30 0,30"/>"#;
    assert_eq!(shape(r#"x="10""#, notched), ".#.# .#.# .### ....");
    assert_eq!(shape(r#"x="40" y="10" rotation="90""#, notched), ".... .### .#.. .###");
    assert_eq!(shape(r#"x="5" y="5""#, r#"<polyline points="0,0 20,0 20,25"/>"#), "###. ..#. ..#. ....");
    assert_eq!(shape(r#"x="21" y="11""#, r#"<polygon points="0,0 2,0 0,2"/>"#), ".... ..#. .... ....");
    // However thin, a wall has no gaps.
    assert_eq!(shape(r#"width="56" height="1" rotation="45""#, ""), "#... .#.. ..#. ...#");
    assert_eq!(shape(r#"y="11""#, r#"<polygon points="0,0 40,0 40,2 0,2"/>"#), ".... #### .... ....");
}

#[test]
fn obstacles_stay_within_what_is_drawn() {
    let built = |attributes| obstacles(&read(SQUARE, PLAIN, &object(attributes, "")));
    assert_eq!(built(r#"class="hut" width="30" height="30""#), ["hut (0, 0) 0"]);
    assert_eq!(built(r#"class="hut" width="40" height="10""#), ["hut (0, 0) 0", "hut (2, 0) 0"]);
    assert_eq!(
        built(r#"class="wall" x="20" width="20" height="2" rotation="90""#),
        ["wall (1, 0) 90", "wall (1, 1) 90"]
    );
}

#[test]
fn the_lower_of_two_pictures_is_on_top_unless_the_layer_says() {
    let both = r#"<objectgroup><object gid="2" y="30"/><object gid="1" y="20"/></objectgroup>"#;
    assert_eq!(drawn(SQUARE, PLAIN, both), ".... ###. ###. ....");
    assert_eq!(
        drawn(SQUARE, PLAIN, &both.replace("<objectgroup", "<objectgroup draworder='index'")),
        ".... ~##. ###. ...."
    );
}

#[test]
fn on_an_isometric_grid_a_picture_stands_on_the_cells_under_its_foot() {
    let alone = ".... ..~. .... ....";
    assert_eq!(drawn(ISOMETRIC, PLAIN, &object(r#"gid="1" x="60" y="40""#, "")), alone);
    assert_eq!(
        drawn(ISOMETRIC, PLAIN, &object(r#"gid="1" x="60" y="40" width="40" height="90""#, "")),
        alone
    );
    assert_eq!(
        drawn(ISOMETRIC, ("objectalignment='top'", ""), &object(r#"gid="1" x="40" y="20""#, "")),
        alone
    );
    assert_eq!(
        drawn(ISOMETRIC, PLAIN, &object(r#"class="water" x="40" y="20" width="20" height="20""#, "")),
        alone
    );
    let blocks = (r#"tilewidth="40" tileheight="40""#, r#"<tileoffset y="10"/>"#);
    assert_eq!(drawn(ISOMETRIC, blocks, &cell(2, 1, 1)), alone);
    assert_eq!(
        drawn(ISOMETRIC, PLAIN, &format!("<group offsetx='20' offsety='10'>{}</group>", cell(1, 1, 1))),
        alone
    );
    let wide = object(r#"gid="1" x="60" y="60" width="80" height="70""#, "");
    assert_eq!(drawn(ISOMETRIC, PLAIN, &wide), ".... .~~. .~~. ....");
}

#[test]
fn staggered_cells_are_laid_like_bricks() {
    let diamonds =
        r#"orientation="staggered" tilewidth="40" tileheight="20" staggeraxis="y" staggerindex="odd""#;
    let brick = "....... ..~~... ....... .......";
    assert_eq!(drawn(diamonds, PLAIN, &cell(1, 1, 1)), brick);
    assert_eq!(drawn(diamonds, PLAIN, &object(r#"gid="1" x="60" y="30""#, "")), brick);
    assert_eq!(
        drawn(&diamonds.replace("odd", "even"), PLAIN, &cell(1, 1, 1)),
        "....... .~~.... ....... ......."
    );

    let hexagons =
        r#"orientation="hexagonal" tilewidth="40" tileheight="30" hexsidelength="20" staggeraxis="x""#;
    let brick = "........ ........ ..~~.... ..~~.... ........ ........ ........";
    assert_eq!(drawn(hexagons, PLAIN, &cell(1, 1, 1)), brick);
    assert_eq!(
        drawn(hexagons, PLAIN, &object(r#"class="water" x="35" y="45" width="30" height="30""#, "")),
        brick
    );
    // A river from edge to edge leaves no way round.
    let river = (0..4).map(|y| cell(1, y, 1)).collect::<String>();
    assert_eq!(drawn(hexagons, PLAIN, &river), ["..~~...."; 7].join(" "));
}

#[test]
fn an_object_takes_from_its_template_what_it_does_not_say() {
    let objects = r#"<objectgroup>
        <object template="pond.tx"/> <object template="pond.tx" y="10" width="10" class="mud"/>
        <object template="crag.tx" x="30" y="40"/> <object template="secret.tx" x="5" y="35"/>
        <object template="secret.tx" x="15" y="35" visible="1"/> <object template="lost.tx" x="5" y="25" class="road"/>
    </objectgroup>"#;
    let files = [
        ("a.tmx", &*map(SQUARE, PLAIN, objects)),
        ("pond.tx", r#"<template><object type="water" width="30" height="10"/></template>"#),
        ("crag.tx", r#"<template><tileset firstgid="1" source="crags.tsx"/><object gid="1"/></template>"#),
        (
            "crags.tsx",
            r#"<tileset name="Crags" tilewidth="10" tileheight="20"><tile id="0" type="cliff"/></tileset>"#,
        ),
        ("secret.tx", r#"<template><object name="forest" visible="0"><point/></object></template>"#),
    ];
    let (files, mut options) = (files.map(|(name, text)| (name, text.as_bytes())), ImportOptions::default());
    let imported = import(&files, &options).unwrap();
    assert_eq!(drawing(&imported.ground), "~~~. :... =..# .*.#");
    assert!(imported.notes[0].contains("nothing from the template `lost.tx`"));
    options.tiles.push("Crags:0=bridge".parse().unwrap());
    assert_eq!(drawing(&import(&files, &options).unwrap().ground), "~~~. :... =..+ .*.+");
}
