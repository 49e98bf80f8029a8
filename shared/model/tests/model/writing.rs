use std::fs;

use ares_model::{Element, save_whole};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use super::*;

/// What may stand between two tags, however oddly it is spelled.
fn any_xml() -> impl Strategy<Value = String> {
    let pieces = &[
        "a", " ", "\n", "\n\n", "\t", "é", "兵", "'", ">", "&amp;", "&lt;", "&#13;", "&#10;", "&quot;",
        "]]&gt;",
    ];
    let text = move || vec(select(pieces), 0..5).prop_map(|pieces| pieces.concat());
    let leaf = prop_oneof![
        3 => text(),
        1 => text().prop_map(|text| format!("<!--{text}-->")),
        1 => text().prop_map(|text| format!("<?note {text}?>")),
        1 => text().prop_map(|text| format!("<![CDATA[{text}]]>")),
    ];
    leaf.prop_recursive(5, 40, 6, move |inner| {
        let name = select(&["scenario", "row", "army", "captain", "description", "rules", "odd"]);
        let names =
            proptest::sample::subsequence(vec!["id", "x", "xmlns:odd", "width", "height", "side"], 0..5);
        (name, names.prop_shuffle(), vec(text(), 5), vec(inner, 0..6)).prop_map(
            |(name, names, values, inside)| {
                let attributes: String =
                    names.iter().zip(values).map(|(key, value)| format!(" {key}=\"{value}\"")).collect();
                format!("<{name}{attributes}>{}</{name}>", inside.concat())
            },
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn what_was_read_is_written_and_read_back_the_same(inside in vec(any_xml(), 0..4)) {
        let document = parse(&format!("<!--a--><ares>{}</ares><?b?>", inside.concat()));
        let again = parse(&document.to_xml());
        prop_assert_eq!(again.to_xml(), document.to_xml());
        prop_assert_eq!(again, document);
    }

    #[test]
    fn any_text_that_is_typed_survives_saving(name in any::<String>(), text in "(?s).*") {
        let document = Document::new([Element::new("description").with("name", name).with_text(&text)]);
        prop_assert_eq!(parse(&document.to_xml()), document);
    }

    #[test]
    fn no_slip_of_the_hand_makes_checking_panic(
        slips in vec((0..CROSSING.len(), 0..12_usize, select(&["", "0", "9", "-", "99999", "é", "\"", "\n", ".", " "])), 1..4),
    ) {
        let mut xml = CROSSING.to_owned();
        for (at, length, typed) in slips {
            xml.replace_range(xml.floor_char_boundary(at)..xml.floor_char_boundary(at + length.saturating_sub(8)), typed);
        }
        let report = match Document::parse("game.xml", xml.as_bytes()) {
            Ok(document) => {
                prop_assert!(document.scenarios().all(|(path, _)| document.draft(&path).is_some()));
                document.compile().problems().to_string()
            }
            Err(error) => error.to_string(),
        };
        prop_assert!(report.is_empty() || report.starts_with("game.xml:"), "{}", report);
    }
}

#[test]
fn a_tidy_file_is_written_as_it_was_read_even_with_mistakes() {
    for xml in [CROSSING.to_owned(), changed(r#"accuracy="0.7""#, r#"acuracy="lots""#)] {
        assert_eq!(parse(&xml).to_xml(), xml);
    }
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.xml");
    parse(CROSSING).save(&path).unwrap();
    let failure = save_whole(&path, |file| {
        file.write_all(&[b'x'; 100_000])?;
        Err(std::io::ErrorKind::StorageFull.into())
    });
    assert!(failure.unwrap_err().to_string().contains("game.xml"));
    assert_eq!(fs::read_to_string(&path).unwrap(), CROSSING);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("game.xml"), folder.path().join("link.xml"));
    fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    parse(CROSSING).save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&file).unwrap(), CROSSING);

    fs::remove_file(&file).unwrap();
    parse(CROSSING).save(&link).unwrap();
    assert!(link.is_symlink() && file.is_file());
}
