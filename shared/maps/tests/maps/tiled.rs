use std::io::Read;

use ares_maps::{ImportOptions, Imported};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read};

use crate::{assert_refused, drawing, import, obstacles};

/// The map's tiles 1 to 5 have meanings, each said another way. 6 has a class with none, and 7 on have no class.
const TILESET: &str = r#"<tileset name="Land" tilecount="9">
  <image source="absent.png"/>
  <tile id="0" type="Water"/>
  <tile id="1" class="water"><properties><property name="terrain" value="road"/></properties></tile>
  <tile id="2"><properties><property name="collides" type="bool" value="true"/></properties>
    <objectgroup><object x="0" y="0"/></objectgroup></tile>
  <tile id="4" type="hut"/>
  <tile id="5" type="lava"/>
  <wangsets><wangset><wangcolor name="Grass"/><wangcolor name="Woods"/>
    <wangtile tileid="3" wangid="0,1,0,2,0,2,0,2"/></wangset></wangsets>
</tileset>"#;

fn map(layers: &str) -> String {
    let head = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">"#;
    format!("{head}\n<tileset firstgid=\"1\" source=\"land.tsx\"/>\n{layers}</map>")
}

fn layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let data = STANDARD.encode(bytes);
    format!("<layer><data encoding=\"base64\" compression=\"{compression}\">\n  {data}\n</data></layer>")
}

fn read_with(map: &str, tiles: &[&str], layers: &[&str]) -> Result<Imported, String> {
    let mut options = ImportOptions::default();
    [options.tiles, options.layers] =
        [tiles, layers].map(|list| list.iter().map(|it| it.parse().unwrap()).collect());
    import(&[("a.tmx", map.as_bytes()), ("land.tsx", TILESET.as_bytes())], &options)
}

fn read(layers: &str) -> Result<Imported, String> {
    read_with(&map(layers), &[], &[])
}

#[test]
fn classes_properties_and_terrain_sets_choose_the_terrain_and_the_rest_is_named() {
    let imported = read(&layer("Ground", "1,2,3,\n4,6,7")).unwrap();
    assert_eq!(drawing(&imported.ground), "~=# *..");
    assert_eq!(
        imported.notes,
        ["left out tiles with no meaning on the layer `Ground`: `Land:6` ×1, `lava` ×1"]
    );
}

#[test]
fn every_encoding_gives_the_same_map_and_flips_change_no_terrain() {
    let cells = [1, 2 | 0x8000_0000, 3, 4, 0, 1_u32];
    let raw = cells.map(u32::to_le_bytes).concat();
    let all = |reader: &mut dyn Read| {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map(|_| bytes).unwrap()
    };
    let elements = cells.map(|cell| format!("<tile gid=\"{cell}\"/>")).concat();
    for layer in [
        packed("", &raw),
        packed("zlib", &all(&mut read::ZlibEncoder::new(&raw[..], Compression::fast()))),
        packed("gzip", &all(&mut read::GzEncoder::new(&raw[..], Compression::fast()))),
        packed("zstd", &zstd::encode_all(&raw[..], 1).unwrap()),
        format!("<layer><data>{elements}</data></layer>"),
    ] {
        assert_eq!(drawing(&read(&layer).unwrap().ground), "~=# *.~");
    }
}

#[test]
fn the_users_word_comes_first() {
    let map = map(&format!(
        r#"{}<group name="Top">{}</group>"#,
        layer("A", "1,6,7,8,9,1"),
        layer("B", "0,0,0,0,0,2")
    ));
    let ground = |tiles: &[&str], layers: &[&str]| drawing(&read_with(&map, tiles, layers).unwrap().ground);
    assert_eq!(ground(&[], &[]), "~.. ..=");
    assert_eq!(ground(&["water=rough", "LAVA=rock", "Land:6-7=forest", "9=bridge"], &[]), ":#* *+:");
    assert_eq!(ground(&["1,7=road"], &["A=rock", "top=ignore"]), "=#= ##=");
    assert_refused(read_with(&map, &["magma=rock"], &[]), "`magma`");
    assert_refused(read_with(&map, &["Sea:1=rock"], &[]), "the map has: Land");
    assert_refused(read_with(&map, &[], &["C=rock"]), "the map has: A, Top, B");
}

#[test]
fn a_hidden_layer_counts_only_if_it_is_for_collision_or_the_user_names_it() {
    let hidden = |name, cells| layer(name, cells).replace("<layer", r#"<layer visible="0""#);
    let layers =
        hidden("Lake", "1,1,1,1,1,1") + &hidden("Collisions", "7,0,0,0,0,0") + r#"<imagelayer name="Sky"/>"#;
    let imported = read(&layers).unwrap();
    assert_eq!(drawing(&imported.ground), "#.. ...");
    assert_eq!(
        imported.notes,
        [
            "left out the hidden layer `Lake`",
            "the layer `Collisions` is hidden, but counts as it is a collision layer",
            "left out the image layer `Sky`"
        ]
    );
    assert_eq!(drawing(&read_with(&map(&layers), &[], &["Lake=water"]).unwrap().ground), "#~~ ~~~");
}

#[test]
fn whatever_else_is_hidden_is_left_out() {
    let flood = layer("A", "1,1,1,1,1,1");
    for layers in [
        format!(r#"<group visible="0"><group>{flood}</group></group>"#),
        format!(r#"<group opacity="0">{flood}</group>"#),
        r#"<objectgroup name="Water"><object x="5" y="5" visible="0"/></objectgroup>"#.into(),
        r#"<objectgroup><object gid="1" x="0" y="10" visible="0"/></objectgroup>"#.into(),
        r#"<objectgroup><object name="River" width="30" height="9"><text>Avon</text></object></objectgroup>"#
            .into(),
    ] {
        let imported = read(&layers).unwrap();
        assert_eq!(drawing(&imported.ground), "... ...", "{layers}");
        assert!(imported.notes[0].starts_with("left out"));
    }
}

#[test]
fn an_objects_name_gives_its_meaning_when_nothing_closer_does() {
    let map = map(r#"<objectgroup name="Forest">
        <object name="Lake 2" x="5" y="5"/> <object name="lake" class="road" x="15" y="5"/>
        <object name="player" x="25" y="5"/> <object name="mud" gid="1" x="0" y="20"/>
    </objectgroup>"#);
    assert_eq!(drawing(&read_with(&map, &[], &[]).unwrap().ground), "~=* ~..");
    assert_eq!(drawing(&read_with(&map, &["Player=rock", "mud=mud"], &[]).unwrap().ground), "~=# :..");
}

/// A map of the tiles 1 to 6 of a tileset with these contents.
fn of_tileset(contents: &str) -> String {
    map(&layer("A", "1,2,3,4,5,6")).replace(r#"source="land.tsx"/>"#, &format!(">{contents}</tileset>"))
}

#[test]
fn the_terrains_of_older_versions_of_tiled_count_too() {
    let types = r#"<terraintypes><terrain name="Sea"/><terrain name="Woods"/></terraintypes>
        <tile id="0" terrain="0,0,0,0"/><tile id="1" terrain="0,1,1,1"/><tile id="2" terrain=",,0,"/>"#;
    let corners = r#"<wangsets><wangset><wangedgecolor name="Path"/><wangcornercolor name="Sea"/>
        <wangcornercolor name="Mud"/><wangtile tileid="3" wangid="0x20202010"/><wangtile tileid="4" wangid="0x101"/>
        </wangset></wangsets>"#;
    let map = of_tileset(&format!("{types}{corners}"));
    assert_eq!(drawing(&read_with(&map, &[], &[]).unwrap().ground), "~*~ :=.");
    assert_eq!(drawing(&read_with(&map, &["sea=rock"], &[]).unwrap().ground), "#*# :=.");
}

#[test]
fn collision_shapes_give_a_meaning_where_the_tile_has_none() {
    let tile = |id, class, shape| {
        format!(r#"<tile id="{id}" class="{class}"><objectgroup><object {shape}/></objectgroup></tile>"#)
    };
    let whole = r#"width="10" height="10""#;
    let tiles = [
        tile(0, "", whole),
        tile(1, "", r#"class="water" y="8" width="10" height="2""#),
        tile(2, "bridge", whole),
        tile(3, "", r#"name="anchor" x="5" y="5""#),
        tile(4, "", r#"name="hitbox" width="4" height="4""#),
    ];
    let map = of_tileset(&tiles.concat());
    let imported = read_with(&map, &[], &[]).unwrap();
    assert_eq!(drawing(&imported.ground), "#~+ .#.");
    assert!(imported.notes.concat().contains("collision shapes with no meaning of their own became rock"));
    assert_eq!(drawing(&read_with(&map, &["hitbox=rough", "1=road"], &[]).unwrap().ground), "=~+ .:.");
}

#[test]
fn every_tileset_of_a_name_is_matched() {
    let sets = [(1, "fort"), (3, "land"), (5, "fort")]
        .map(|(first, name)| format!(r#"<tileset firstgid="{first}" name="{name}"/>"#));
    let map = map(&layer("A", "1,2,3,4,5,6"))
        .replace(r#"<tileset firstgid="1" source="land.tsx"/>"#, &sets.concat());
    assert_eq!(drawing(&read_with(&map, &["fort:0=rock"], &[]).unwrap().ground), "#.. .#.");
    assert_eq!(drawing(&read_with(&map, &["fort:1-9=rock"], &[]).unwrap().ground), ".#. ..#");
}

#[test]
fn a_short_file_cannot_ask_for_endless_work() {
    let corners = "0,0 5,40000 ".repeat(5000);
    let layers =
        format!(r#"<objectgroup name="Lake"><object><polyline points="{corners}"/></object></objectgroup>"#);
    let tall = map(&layers).replace(r#"height="2""#, r#"height="4096""#);
    assert_refused(read_with(&tall, &[], &[]), "limit of 536870912 tiles");
    let attributes: String = (0..201).map(|index| format!(" a{index}=\"\"")).collect();
    assert_refused(read(&format!("<group{attributes}/>")), "limit of 200 attributes");
}

#[test]
fn a_hut_drawn_with_four_tiles_is_one_hut() {
    let imported = read(&layer("A", "5,5,5,5,5,0")).unwrap();
    assert_eq!(obstacles(&imported), ["hut (0, 0) 0"]);
    assert!(imported.notes[0].contains("off the map") && imported.notes[0].contains("tiles: 1"));
}

#[test]
fn objects_become_obstacles_and_patches_of_terrain() {
    let imported = read(
        r#"<objectgroup name="Things">
          <object type="barrel" x="28" y="3"><point/></object>
          <object class="Burning Car" x="0" y="10" width="20" height="10"/>
          <object type="swamp" x="-1e30" y="0" width="1e31" height="9"/>
          <object gid="1" x="20" y="20" width="10" height="10"/>
          <object type="spawn" x="0" y="0"/>
        </objectgroup>"#,
    )
    .unwrap();
    assert_eq!(obstacles(&imported), ["barrel (2, 0) 0", "burning-car (0, 1) 90"]);
    assert_eq!(drawing(&imported.ground), "::: ..~");
    assert!(imported.notes[0].ends_with(": `spawn` ×1"), "{:?}", imported.notes);
}

#[test]
fn an_infinite_map_is_as_large_as_its_chunks() {
    let infinite = |x: i32| {
        let chunks = format!(
            r#"<chunk x="-2" y="-1" width="2" height="1">1,2</chunk><chunk x="{x}" y="0" width="2" height="1">3,4</chunk>"#
        );
        read_with(&map(&layer("A", &chunks)).replace("<map", r#"<map infinite="1""#), &[], &[])
    };
    assert_eq!(drawing(&infinite(0).unwrap().ground), "~=.. ..#*");
    assert_refused(infinite(i32::MAX), "limit of 4096");
}

#[test]
fn a_broken_map_is_refused_with_its_cause() {
    let changed = |from, to| read_with(&map("").replace(from, to), &[], &[]);
    assert_refused(read(&layer("A", "1,2,3")), "line 3: the layer has 3 tiles, but needs 6");
    assert_refused(read(&layer("A", "1,2,3,4,5,x")), "`x` is not a tile number");
    assert_refused(read(&packed("zlib", b"not zlib")), "cannot be unpacked");
    assert_refused(read(&packed("lzma", b"")), "`lzma`");
    assert_refused(
        read(&packed("zstd", &zstd::encode_all(&[0; 1 << 20][..], 1).unwrap())),
        "more than its 6 tiles",
    );
    assert_refused(read(&"<group>".repeat(100_000)), "nesting");
    assert_refused(changed("orthogonal", "spherical"), "`spherical`");
    assert_refused(read(r#"<objectgroup><object x="NaN"/></objectgroup>"#), "`x` is NaN");
    assert_refused(read(r#"<objectgroup><object><polygon points="1;2"/></object></objectgroup>"#), "`1;2`");
    assert_refused(changed(r#"width="3""#, r#"width="99999""#), "limit of 4096");
    assert_refused(changed("land.tsx", "lost.tsx"), "line 2: the map needs the tileset `lost.tsx`");
    assert_refused(changed("</map>", ""), "cut off");
    assert_refused(changed("map", "ares"), "not a Tiled map");
}
