//! `shot`, and opening the window where there is no display.

use image::RgbImage;

use crate::support::{Folder, Outcome};

/// Two squads within range of each other, of which red is sure to win.
pub const CLASH: &str = r#"<ares version="1">
  <scenario id="clash" name="The clash" width="40" height="30">
    <army side="red" accuracy="0.9" health="1000" facing="90">
      <captain id="ruby" name="Ruby" x="12" y="15"><grunt id="r1" x="13" y="13"/><grunt id="r2" x="13" y="17"/></captain>
    </army>
    <army side="blue" speed="0" facing="270">
      <captain id="navy" x="24" y="15"><grunt id="b1" x="23" y="13"/></captain>
    </army>
  </scenario>
  <scenario id="alone" name="All alone" width="30" height="30">
    <army side="blue"><captain id="solo" name="Solo" x="10" y="10"/></army>
  </scenario>
</ares>"#;

/// Engineers must cut wire and then come upon mines. Blue's man `blind` sees nothing of it.
pub fn breach() -> String {
    let wire: String = (0..12).map(|y| format!(r#"<obstacle kind="wire" x="12" y="{y}"/>"#)).collect();
    format!(
        r#"<ares version="1"><scenario id="breach" width="40" height="12" turn-limit="260">{wire}
  <army side="red" facing="90" range="0" sight="30" kind="engineer">
    <captain id="r" x="6" y="6"><order kind="move" x="26" y="6"/><grunt id="r1" x="8" y="6"/></captain>
  </army>
  <army side="blue" speed="0" facing="270" range="0" sight="1" health="100000">
    <mines x="20" y="6" radius="5" density="0.2"/>
    <captain id="b" x="36" y="4"><grunt id="blind" x="38" y="9"/></captain>
  </army>
</scenario></ares>"#
    )
}

fn picture(folder: &Folder, arguments: &str) -> RgbImage {
    folder.player(&format!("shot game.xml --out out.png {arguments}")).succeeds();
    image::open(folder.path("out.png")).unwrap().into_rgb8()
}

/// Pixels of each side's colour.
fn sides(picture: &RgbImage) -> [usize; 2] {
    [(0, 2), (2, 0)].map(|(own, other)| {
        picture
            .pixels()
            .filter(|pixel| pixel[own] > 120 && pixel[own] / 3 > pixel[other] && pixel[own] > pixel[1])
            .count()
    })
}

#[test]
fn both_views_show_both_sides_with_no_display() {
    let folder = Folder::with("game.xml", CLASH);
    for view in ["symbolic", "battle"] {
        let start = picture(&folder, &format!("--view {view} --size 501x333"));
        assert_eq!(start.dimensions(), (501, 333));
        assert!(sides(&start).iter().all(|&pixels| pixels > 20), "{view}: {:?}", sides(&start));
        assert!(picture(&folder, &format!("--view {view} --size 501x333 --turn 40")) != start, "{view}");
    }
    assert_eq!(sides(&picture(&folder, "--view symbolic --scenario alone"))[0], 0);
}

#[test]
fn a_dump_is_drawn_as_it_is_or_goes_on_as_if_never_stopped() {
    let folder = Folder::with("game.xml", CLASH);
    folder.player("run game.xml --turns 10 --dump ten.xml").succeeds();
    let shot = |arguments: &str| {
        folder.player(&format!("shot {arguments} --view symbolic --size 300x200 --out out.png"))
    };
    let bytes = |arguments: &str| {
        shot(arguments).succeeds();
        std::fs::read(folder.path("out.png")).unwrap()
    };
    let later = bytes("ten.xml --turn 25 --as ruby");
    assert!(later == bytes("game.xml --turn 25 --as ruby") && later != bytes("ten.xml --as ruby"));
    shot("ten.xml --turn 9").fails_saying(&["turn 10 already"]);
}

#[test]
fn a_turn_past_the_end_shows_the_end_and_says_so() {
    let folder = Folder::with("game.xml", CLASH);
    folder
        .player("shot game.xml --view symbolic --turn 99999 --at fight --out out.png")
        .exits(0, &["ended on turn"]);
}

#[test]
fn bad_input_is_refused_and_writes_nothing() {
    let folder = Folder::with("game.xml", CLASH);
    let shot = |arguments: &str| folder.player(&format!("shot game.xml --view battle {arguments}"));
    for size in ["0x10", "99999x10", "big"] {
        shot(&format!("--out out.png --size {size}")).exits(2, &["1280x720"]);
    }
    shot("--out out.png --at 40,0").fails_saying(&["off the map", "40 by 30"]);
    shot("--out out.png --ground-texture out.png").fails_saying(&["would replace", "texture"]);
    shot("--out out.png --at fight").fails_saying(&["nobody has fired"]);
    shot("--out out.png --ground-texture game.xml").fails_saying(&["game.xml", "PNG or TGA"]);
    shot("--out missing/out.png --size 20x20").fails_saying(&["cannot write"]);
    shot("--out ./game.xml").fails_saying(&["--out"]);
    assert!(!folder.path("out.png").exists());
    assert_eq!(folder.read("game.xml"), CLASH);
}

#[test]
fn with_no_adapter_shot_says_what_to_install() {
    let folder = Folder::with("game.xml", CLASH);
    // A backend that only browsers have.
    Outcome::of(folder.command("shot game.xml --view battle --out out.png").env("WGPU_BACKEND", "webgpu"))
        .fails_saying(&["no graphics adapter", "ares-player run"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_window_says_what_to_do_instead() {
    for arguments in ["", "game.xml --seed 3"] {
        let refusal = Folder::with("game.xml", CLASH).player(arguments);
        let refusal = refusal.fails_saying(&["no display", "ares-player run", "ares-player shot"]);
        assert!(!refusal.stderr.contains("panicked"), "{}", refusal.stderr);
    }
}

#[test]
fn areas_mark_a_bridge_as_a_defile_on_the_staff_map() {
    let row = |y| format!("<row>{0}{1}{0}</row>", ".".repeat(18), if y == 20 { "++++" } else { "~~~~" });
    let rows: String = (0..40).map(row).collect();
    let game = format!(
        r#"<ares version="1"><scenario id="river" width="40" height="40"><terrain>{rows}</terrain></scenario></ares>"#
    );
    let folder = Folder::with("game.xml", &game);
    let orange = |arguments: &str| {
        let picture = picture(&folder, &format!("--view symbolic --size 400x400 {arguments}"));
        let marked = picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [0xd9, 0x48, 0x0f]);
        marked.map(|(x, y, _)| x.abs_diff(200).max(y.abs_diff(200))).max()
    };
    assert_eq!(orange(""), None);
    assert!(orange("--areas").is_some_and(|furthest| furthest < 25));
    folder.player("shot game.xml --view battle --areas --out out.png").fails_saying(&["--view symbolic"]);
}
