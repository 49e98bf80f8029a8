//! Tiled's JSON means what its XML does.

use ares_maps::{ImportOptions, Imported};
use serde_json::{Value, json};

use crate::{assert_refused, drawing, import};

fn tileset() -> Value {
    json!({
        "type": "tileset", "name": "Land <&>", "tilewidth": 10, "tileheight": 10, "image": "absent.png",
        "tiles": [
            {"id": 0, "type": "water"},
            {"id": 1, "properties": [{"name": "terrain", "type": "string", "value": "road"}]},
            {"id": 2, "objectgroup": {"type": "objectgroup", "objects": [{"type": "", "width": 10, "height": 10}]}},
            {"id": 4, "class": "mud", "image": "wide.png", "imagewidth": 20, "imageheight": 10},
        ],
        "wangsets": [{"colors": [{"name": "Woods"}], "wangtiles": [{"tileid": 3, "wangid": [0, 1, 0, 1, 0, 1, 0, 1]}]}],
    })
}

fn map(layers: Value) -> Value {
    json!({
        "type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,
        "tilesets": [{"firstgid": 1, "source": "land.tsj"}], "layers": layers,
    })
}

fn read_text(name: &str, map: &str) -> Result<Imported, String> {
    let template =
        json!({"type": "template", "tileset": {"firstgid": 7, "source": "land.tsj"}, "object": {"gid": 7}});
    let (tileset, template) = (tileset().to_string(), template.to_string());
    let files = [(name, map), ("land.tsj", &tileset), ("pond.tj", &template)];
    import(&files.map(|(name, text)| (name, text.as_bytes())), &ImportOptions::default())
}

fn drawn(map: &Value) -> String {
    drawing(&read_text("a.tmj", &map.to_string()).unwrap().ground)
}

#[test]
fn tiles_have_their_meanings_in_every_encoding() {
    let plain = map(json!([{"type": "tilelayer", "data": [1, 2.0, 3, 2147483652_u32, 5, 0]}]));
    let packed = json!([{"type": "tilelayer", "encoding": "base64", "compression": "", "data": "AQAAAAIAAAADAAAABAAAAAUAAAAAAAAA"}]);
    let chunks = json!([
        {"type": "tilelayer", "width": 16, "height": 16, "chunks": []},
        {"type": "tilelayer", "chunks": [{"x": -3, "y": 4, "width": 3, "height": 2, "data": [1, 2, 3, 4, 5, 0]}]},
    ]);
    let (mut infinite, mut embedded) = (map(chunks), plain.clone());
    infinite["infinite"] = true.into();
    embedded["tilesets"] = json!([tileset()]);
    embedded["tilesets"][0]["firstgid"] = 1.into();
    for map in [&plain, &map(packed), &infinite, &embedded] {
        assert_eq!(drawn(map), "~=# *::", "{map}");
    }
    let xml = r#"<map width="3" height="2" tilewidth="10" tileheight="10"><tileset firstgid="1" source="land.tsj"/>
        <layer><data encoding="csv">1,2,3,4,5,0</data></layer></map>"#;
    for (name, text) in
        [("a.tmx", xml.to_owned()), ("a.JSON", format!("\u{feff}{plain:#}").replace('\n', "\r\n"))]
    {
        assert_eq!(drawing(&read_text(name, &text).unwrap().ground), "~=# *::");
    }
}

#[test]
fn objects_groups_and_templates_are_read() {
    let corners = json!([{"x": 0, "y": 0}, {"x": 20, "y": 0}, {"x": 20, "y": 10}, {"x": 0, "y": 10}]);
    let objects = json!([
        {"name": "swamp", "type": "", "x": 0, "y": 0, "polygon": corners},
        {"template": "pond.tj", "x": 0, "y": 20},
        {"type": "rock", "x": 15, "y": 15, "point": true, "visible": false},
        {"type": "rock", "x": 10, "y": 10, "width": 10, "height": 10, "text": {"text": "\u{1}"}},
    ]);
    let layers =
        json!([{"type": "group", "offsetx": 10, "layers": [{"type": "objectgroup", "objects": objects}]}]);
    assert_eq!(drawn(&map(layers)), ".:: .~.");
}

#[test]
fn the_json_of_tiled_1_0_is_read() {
    let mut map =
        map(json!([{"type": "tilelayer", "data": [1, 2, 3, 0, 0, 4], "properties": {"terrain": "mud"}}]));
    map.as_object_mut().unwrap().remove("type");
    map["tilesets"] = json!([{
        "firstgid": 1, "terrains": [{"name": "Sea", "tile": -1}],
        "tiles": {"0": {"terrain": [0, 0, -1, -1]}, "2": {"type": "road"}},
        "tileproperties": {"1": {"collides": true}, "2": {"collides": false}},
    }]);
    assert_eq!(drawn(&map), "~#= ..:");
}

#[test]
fn broken_json_is_refused_with_its_cause() {
    let layer = |data: Value| read_text("a.tmj", &map(json!([{"name": "Base", "data": data}])).to_string());
    assert_refused(layer(json!([1, 2, 3])), "in the layer `Base`: the layer has 3 tiles, but needs 6");
    assert_refused(layer(json!([1, 2, null, 4, 5, 6])), "`null` is not a tile number");
    assert_refused(layer(json!([1, 2, -3, 4, 5, 6])), "`-3` is not a tile number");
    assert_refused(read_text("a.tmj", "{\"layers\": [\n"), "cut off or broken");
    assert_refused(read_text("a.tmj", "// mine\n{}"), "its JSON is cut off or broken");
    assert_refused(read_text("a.json", r#"{"name": "a package"}"#), "JSON, but not a Tiled map");
    assert_refused(read_text("a.json", &tileset().to_string()), "a Tiled tileset, and not a map");
    assert_refused(read_text("a.tmj", &"[".repeat(100_000)), "recursion limit");
}
