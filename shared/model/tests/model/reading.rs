//! Files as people save them, and files that give no document.

use ares_model::{ReadError, limits};

use super::*;

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let message = Document::parse("game.xml", bytes.as_ref()).unwrap_err().to_string();
    println!("{message}\n");
    message
}

fn in_encoding(name: &str) -> String {
    changed("UTF-8", name)
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let utf16 = format!("\u{feff}{}", in_encoding("UTF-16"));
    for bytes in [
        format!("\u{feff}{CROSSING}").into_bytes(),
        CROSSING.replace('\n', "\r\n").into_bytes(),
        CROSSING.replace('\n', "\r").into_bytes(),
        CROSSING.replace("  <", "\t<").into_bytes(),
        changed(r#"id="emil""#, "id = 'emil'").into_bytes(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        utf16.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        latin1(&in_encoding("ISO-8859-1")),
        latin1(&in_encoding("Windows-1252")),
    ] {
        assert_eq!(Document::parse("other.xml", &bytes).unwrap(), parse(CROSSING));
    }
}

#[test]
fn what_xml_tools_add_is_accepted_and_kept() {
    const INSTANCE: &str = "http://www.w3.org/2001/XMLSchema-instance";
    let plain = format!("{:?}", first_scenario(&parse(CROSSING)).units());
    for (old, new) in [
        ("<ares ", "<!DOCTYPE ares>\n<ares ".to_owned()),
        ("<ares ", "<!DOCTYPE ares SYSTEM \"ares.dtd\">\n<ares ".to_owned()),
        (
            "<ares ",
            "<!DOCTYPE ares [<!ELEMENT ares ANY><!ATTLIST ares version CDATA #REQUIRED>]>\n<ares ".to_owned(),
        ),
        ("<ares ", r#"<ares xmlns:xsd="http://www.w3.org/2001/XMLSchema" xmlns="" "#.to_owned()),
        ("<terrain>", format!(r#"<terrain xmlns:s="{INSTANCE}" s:noNamespaceSchemaLocation="game.xsd">"#)),
        ("<terrain>", format!(r#"<terrain xmlns:i="{INSTANCE}" i:type="terrain">"#)),
    ] {
        let xml = changed(old, &new);
        xmllint(&xml).unwrap();
        let document = parse(&xml);
        assert!(document.compile().problems().is_empty(), "{}", document.compile().problems());
        assert_eq!(format!("{:?}", first_scenario(&document).units()), plain);
        assert!(document.to_xml().contains(&new), "{new}");
    }
}

#[test]
fn a_description_keeps_its_paragraphs() {
    let scenario = first_scenario(&parse(&changed("up the bank.", "up\n   the bank.\n \n\n   Then on.\n")));
    assert_eq!(scenario.description(), "Over the bridge & up the bank.\n\nThen on.");
}

#[test]
fn a_file_that_is_no_game_file_is_refused_with_the_cause() {
    let utf32 = || "\u{feff}".chars().chain(CROSSING.chars()).map(u32::from);
    let cases: [(Vec<u8>, &str); _] = [
        (b" \n".into(), "the file is empty"),
        (b"type octile\nheight 3".into(), "it is not XML"),
        (b"\x89PNG\r\n\x1a\n\0\0".into(), "it is not XML"),
        (b"<map version=\"1.10\"/>".into(), "its root is <map>"),
        (b"<ares-dump version=\"1\"/>".into(), "this is a dump, and not a game file"),
        (latin1(CROSSING), "game.xml:21:33: error: this is not UTF-8 text"),
        (changed("&amp;", "&").into(), "write & as &amp;"),
        (changed("</terrain>", "").into(), "<terrain>"),
        (changed(r#"lag="2""#, r#"lag="2" lag="3""#).into(), "remove one of the two"),
        (changed(r#"lag="2""#, "lag=“2”").into(), "'“' cannot stand here"),
        (changed("<ares ", "<!DOCTYPE ares [<!ENTITY a 'b'>]><ares ").into(), "declares an entity"),
        (
            changed("<ares ", "<!DOCTYPE ares [<!ATTLIST army lag CDATA '9'>]><ares ").into(),
            "a default value",
        ),
        (changed("<terrain>", "<!DOCTYPE ares><terrain>").into(), "a DOCTYPE cannot stand here"),
        (latin1(&in_encoding("IBM437")), "game.xml:1:31: error: the encoding `IBM437` is not known"),
        (latin1(&in_encoding("ISO-2022-KR")), "the encoding `ISO-2022-KR` is not known"),
        (CROSSING.encode_utf16().flat_map(u16::to_le_bytes).collect(), "UTF-16 with no byte-order mark"),
        (CROSSING.encode_utf16().flat_map(u16::to_be_bytes).collect(), "UTF-16 with no byte-order mark"),
        (utf32().flat_map(u32::to_le_bytes).collect(), "UTF-32"),
        (utf32().flat_map(u32::to_be_bytes).collect(), "UTF-32"),
        (format!("{CROSSING}<ares/>").into(), "nothing after </ares>"),
        (format!("{CROSSING}</ares>").into(), "</ares> closes nothing"),
        (format!("{CROSSING}the end").into(), "nothing after </ares>"),
        (format!("\n{CROSSING}").into(), "not even an empty line"),
        (changed(r#"lag="2""#, r#"lag="2"#).into(), "close each value with a quote"),
        (changed(r#"lag="2""#, r#"lag="<2""#).into(), "write < as &lt;"),
        (changed(r#"lag="2""#, r#"lag="&#1;""#).into(), "this & starts nothing"),
        (changed(r#"lag="2""#, r#"lag="2"fov="9""#).into(), "put a space between attributes"),
        (changed(r#"lag="2""#, r#"lag,="2""#).into(), "',' cannot stand here"),
        (changed("<terrain>", "<terrain").into(), "each tag with >"),
        (changed("<terrain>", "< terrain>").into(), "' ' cannot stand here"),
        (changed("<terrain>", "<terrain>\x1a").into(), "XML has no way to write it"),
        (changed("<terrain>", "<terrain>]]>").into(), "write > as &gt;"),
        (changed("<terrain>", "<terrain>&nbsp;").into(), "this & starts nothing"),
        (changed("<terrain>", "<terrain><!-- a -- b -->").into(), "cannot hold --"),
        (changed("<terrain>", "<terrain><?1?>").into(), "'1' cannot stand here"),
    ];
    for (bytes, said) in cases {
        assert!(refusal(bytes).contains(said), "{said}");
    }
}

#[test]
fn a_file_cut_off_anywhere_says_so() {
    for end in (CROSSING.find("<ares").unwrap() + 1..CROSSING.trim_end().len())
        .filter(|&end| CROSSING.is_char_boundary(end))
    {
        let message = Document::parse("game.xml", &CROSSING.as_bytes()[..end]).unwrap_err().to_string();
        assert!(message.contains("ends too soon"), "{message}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let message = Document::open(&folder.path().join("absent.xml")).unwrap_err().to_string();
    assert!(message.starts_with("cannot read ") && message.contains("absent.xml"), "{message}");
}

#[test]
fn input_past_a_limit_is_refused_by_that_limit() {
    let within_root = |xml: String| format!(r#"<ares version="1">{xml}</ares>"#);
    let nested = |levels: usize| within_root("<a>".repeat(levels - 1) + &"</a>".repeat(levels - 1));
    parse(&nested(limits::NESTING));
    assert!(refusal(nested(limits::NESTING + 1)).contains("32 levels of nesting"));
    assert!(refusal(within_root("<grunt/>".repeat(limits::UNITS + 1))).contains("1000000 units"));
    assert!(refusal(within_root("<a/>".repeat(limits::NODES))).contains("3000000 elements"));
    let attributes: String = (0..=limits::ATTRIBUTES).map(|number| format!(" a{number}=''")).collect();
    assert!(refusal(format!("<ares{attributes}/>")).contains("200 attributes"));

    let maps = (0..17).map(|id| format!(r#"<scenario id="{id}" width="4096" height="4096"/>"#)).collect();
    assert!(parse(&within_root(maps)).compile().problems().to_string().contains("tiles in all its maps"));

    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len(limits::FILE_BYTES + 1).unwrap();
    assert!(matches!(Document::open(huge.path()), Err(ReadError::TooLarge { .. })));
}
