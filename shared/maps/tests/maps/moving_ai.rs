use ares_maps::{ImportOptions, Imported};

use crate::{assert_refused, drawing, flawless, import};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GSW\n@OT.\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<Imported, String> {
    import(&[("a.map", bytes.as_ref())], &ImportOptions::default())
}

#[test]
fn all_that_can_be_crossed_is_open_ground() {
    let imported = read(MAP).unwrap();
    assert_eq!(drawing(&imported.ground), "...~ ###.");
    assert!(imported.notes[0].contains("swamp"));
}

#[test]
fn the_way_it_was_saved_makes_no_difference() {
    let utf16: Vec<u8> = format!("\u{feff}{MAP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        MAP.replace('\n', "\r\n"),
        MAP.replace('\n', "\r"),
        MAP.replace('\n', " \n\n"),
        MAP.replace(' ', "\t"),
        MAP.replace("height 2\nwidth 4", "width 4\nheight 2"),
        MAP.trim_end().to_owned(),
        format!("\u{feff}{MAP}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(drawing(&read(bytes).unwrap().ground), "...~ ###.");
    }
}

#[test]
fn a_broken_map_is_refused_with_its_cause() {
    assert_refused(read(""), "empty");
    assert_refused(read("<ares/>"), "line 1 is `<ares/>`");
    assert_refused(read("type octile\n"), "ends before its map");
    assert_refused(read(MAP.replace("octile", "hex")), "`hex`");
    assert_refused(read(MAP.replace("width 4\n", "")), "no width");
    assert_refused(read(MAP.replace('4', "four")), "line 3: `four`");
    assert_refused(read(MAP.replace('4', "0")), "no tiles");
    assert_refused(read(MAP.replace('4', "4000000000")), "limit of 4096");
    assert_refused(read(MAP.replace("@OT.\n", "")), "cut off");
    assert_refused(read(MAP.replace("@OT.", "@O")), "line 6 has 2 tiles");
    assert_refused(read(MAP.replace('G', "é")), "line 5, column 2: 'é'");
    assert_refused(read(format!("{MAP}....")), "line 7 is a row too many");
}

#[test]
fn any_file_name_gives_a_valid_id() {
    for (name, id) in
        [("Berlin_0 (бой & co).MAP", "Berlin_0-бой-co"), ("16room.map", "16room"), ("&.map", "imported")]
    {
        let imported = import(&[(name, MAP.as_bytes())], &ImportOptions::default()).unwrap();
        assert_eq!(flawless(imported.scenario()).id(), id);
    }
}
