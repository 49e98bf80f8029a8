use std::io::Read;

use ares_maps::{ImportOptions, Imported};
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, read};

use crate::{assert_refused, drawing, import};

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

fn obstacles(imported: &Imported) -> Vec<String> {
    imported
        .ground
        .obstacles()
        .iter()
        .map(|it| format!("{} {} {}", it.kind, it.tile, it.facing.degrees()))
        .collect()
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
fn a_hidden_layer_counts_only_if_it_has_a_meaning() {
    let hidden = |name, cells| layer(name, cells).replace("<layer", r#"<layer visible="0""#);
    let layers = hidden("Sketch", "1,1,1,1,1,1")
        + &hidden("Collisions", "7,0,0,0,0,0")
        + r#"<imagelayer name="Sky"/>"#;
    let imported = read(&layers).unwrap();
    assert_eq!(drawing(&imported.ground), "#.. ...");
    assert_eq!(imported.notes, ["left out the hidden layer `Sketch`", "left out the image layer `Sky`"]);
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
          <object type="water" x="0" y="0"><polygon points="0,0 9,9 0,9"/></object>
          <object type="spawn" x="0" y="0"/>
        </objectgroup>"#,
    )
    .unwrap();
    assert_eq!(obstacles(&imported), ["barrel (2, 0) 0", "burning-car (0, 1) 90"]);
    assert_eq!(drawing(&imported.ground), "::: ..~");
    assert!(imported.notes[0].ends_with("`not an upright rectangle` ×1, `spawn` ×1"), "{:?}", imported.notes);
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
    assert_refused(changed("orthogonal", "hexagonal"), "`hexagonal`");
    assert_refused(changed(r#"width="3""#, r#"width="99999""#), "limit of 4096");
    assert_refused(changed("land.tsx", "lost.tsx"), "line 2: the map needs the tileset `lost.tsx`");
    assert_refused(changed("</map>", ""), "cut off");
    assert_refused(changed("map", "ares"), "not a Tiled map");
}
