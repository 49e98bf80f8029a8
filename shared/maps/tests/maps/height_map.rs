use ares_maps::{Crop, ImportOptions, Imported};
use image::{DynamicImage, GrayImage, ImageBuffer, ImageFormat, Luma};

use crate::{assert_refused, drawing, encoded, heights, import};

/// Two rows of four pixels. With a height scale of 255, a level is a metre.
fn steps() -> GrayImage {
    GrayImage::from_vec(4, 2, vec![0, 10, 20, 30, 40, 50, 60, 255]).unwrap()
}

fn read(name: &str, bytes: &[u8], set: impl FnOnce(&mut ImportOptions)) -> Result<Imported, String> {
    let mut options = ImportOptions::default();
    options.height_scale = Some(255.0);
    set(&mut options);
    import(&[(name, bytes)], &options)
}

fn read_steps(set: impl FnOnce(&mut ImportOptions)) -> Result<Imported, String> {
    read("a.png", &encoded(steps(), ImageFormat::Png), set)
}

#[test]
fn every_kind_of_picture_gives_the_same_heights() {
    let grey = DynamicImage::from(steps());
    for picture in [grey.to_rgb8().into(), grey.to_rgba8().into(), grey.to_luma_alpha8().into(), grey] {
        for (name, format) in [("a.png", ImageFormat::Png), ("a.tga", ImageFormat::Tga)] {
            let imported = read(name, &encoded(picture.clone(), format), |_| {});
            assert!(!imported.as_ref().unwrap().notes.concat().contains("colour"));
            assert_eq!(heights(imported), [0.0, 10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 255.0]);
        }
    }
}

#[test]
fn sixteen_bits_are_all_used() {
    let levels = [1_u16, 258, 65535, 40000];
    let png = encoded(ImageBuffer::<Luma<u16>, _>::from_vec(2, 2, levels.into()).unwrap(), ImageFormat::Png);
    // As is usual in TGA, the bottom row comes first.
    let header = [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 16, 0];
    let tga: Vec<u8> =
        header.into_iter().chain([2, 3, 0, 1].into_iter().flat_map(|i| levels[i].to_le_bytes())).collect();
    for (name, bytes) in [("a.png", png), ("a.tga", tga)] {
        assert_eq!(
            heights(read(name, &bytes, |it| it.height_scale = Some(655.35))),
            [0.01, 2.58, 655.35, 400.0]
        );
    }
}

#[test]
fn water_fills_the_low_ground_to_a_level_surface() {
    let imported = read_steps(|it| it.water_level = Some(20.0));
    assert_eq!(drawing(&imported.as_ref().unwrap().ground), "~~~. ....");
    assert_eq!(heights(imported)[..4], [20.0, 20.0, 20.0, 30.0]);
}

#[test]
fn a_crop_is_taken_first_and_then_resampled() {
    let crop = Some(Crop { x: 1, y: 1, width: 2, height: 1 });
    assert_eq!(heights(read_steps(|it| it.crop = crop)), [50.0, 60.0]);
    assert_eq!(heights(read_steps(|it| it.size = Some((2, None)))), [25.0, 91.25]);
    assert_eq!(
        heights(read_steps(|it| (it.crop, it.size) = (crop, Some((4, Some(1)))))),
        [50.0, 52.5, 57.5, 60.0]
    );
}

#[test]
fn doubtful_results_get_a_note() {
    let notes = |imported: Result<Imported, String>| imported.unwrap().notes.concat();
    assert_eq!(notes(read_steps(|it| it.height_scale = Some(1.0))), "");
    assert!(notes(read_steps(|_| {})).contains("too steep"));
    assert!(notes(read_steps(|it| it.water_level = Some(300.0))).contains("under water"));
    let red = encoded(image::RgbImage::from_pixel(1, 1, [200, 0, 0].into()), ImageFormat::Png);
    assert!(notes(read("a.png", &red, |_| {})).contains("colour"));
}

#[test]
fn a_picture_too_wide_for_a_map_needs_a_size() {
    let wide = encoded(GrayImage::new(5000, 1), ImageFormat::Png);
    assert_refused(read("a.png", &wide, |_| {}), "limit of 4096");
    assert_eq!(heights(read("a.png", &wide, |it| it.size = Some((100, None)))).len(), 100);
}

#[test]
fn bad_pictures_and_options_are_refused_with_their_cause() {
    let vast = [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 8, 0];
    assert_refused(read("a.tga", &vast, |it| it.size = Some((10, None))), "limit of 512 MB");
    assert_refused(read("a.png", &encoded(steps(), ImageFormat::Png)[..50], |_| {}), "cut off");
    assert_refused(read("a.png", b"GIF89a, in fact", |_| {}), "not a PNG");
    assert_refused(read_steps(|it| it.height_scale = Some(f32::NAN)), "height scale");
    assert_refused(read_steps(|it| it.water_level = Some(1e9)), "water level");
    assert_refused(read_steps(|it| it.size = Some((0, None))), "no tiles");
    assert_refused(read_steps(|it| it.crop = Some(Crop { x: u32::MAX, y: 0, width: 2, height: 1 })), "4×2");
    assert_refused(read_steps(|it| it.layers.push("a=rock".parse().unwrap())), "only for a Tiled map");
}

#[test]
fn the_limit_is_on_the_picture_as_it_is_stored() {
    // Only headers: a picture that is within the limit gets as far as being found short.
    let tga = |side: u16, bits: u8| {
        let header =
            [&[0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &side.to_le_bytes(), &side.to_le_bytes(), &[bits, 0]];
        read("a.tga", &header.concat(), |it| it.size = Some((10, None)))
    };
    assert_refused(tga(23_170, 8), "cut off");
    assert_refused(tga(23_171, 8), "limit of 512 MB");
    assert_refused(tga(16_384, 16), "cut off");
    assert_refused(tga(16_385, 16), "limit of 512 MB");

    let mut png = encoded(steps(), ImageFormat::Png);
    png[16..24].copy_from_slice(&[16_384_u32; 2].map(u32::to_be_bytes).concat());
    let mut checksum = flate2::Crc::new();
    checksum.update(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    assert_refused(read("a.png", &png, |it| it.size = Some((10, None))), "cut off");
}
