//! Surveys come in at their true height and size.

use std::io::Cursor;

use ares_maps::{Crop, Encoding, ImportOptions, Imported};
use ares_model::Tile;
use image::{ImageBuffer, ImageFormat, Luma, RgbImage, RgbaImage};
use tiff::{
    encoder::{Compression, TiffEncoder, colortype},
    tags::Predictor,
};

use crate::{
    assert_refused, encoded, heights, import,
    tiff_file::{Sample, TiffFile, Value},
};

fn read(name: &str, bytes: &[u8], set: impl FnOnce(&mut ImportOptions)) -> Result<Imported, String> {
    let mut options = ImportOptions::default();
    set(&mut options);
    import(&[(name, bytes)], &options)
}

fn read_tiff(file: &TiffFile) -> Result<Imported, String> {
    read("a.tif", &file.bytes(), |_| {})
}

fn notes(imported: Result<Imported, String>) -> String {
    imported.unwrap().notes.join("\n")
}

fn size(imported: Result<Imported, String>) -> (i32, i32) {
    let ground = imported.unwrap().ground;
    (ground.width(), ground.height())
}

fn wide_png(levels: &[u16]) -> Vec<u8> {
    encoded(
        ImageBuffer::<Luma<u16>, _>::from_vec(levels.len() as u32, 1, levels.into()).unwrap(),
        ImageFormat::Png,
    )
}

const PROJECTED: (u16, u16) = (1024, 1);
const NO_DATA: u16 = 42113;

#[test]
fn a_16_bit_picture_in_metres_is_noticed_and_read() {
    let png = wide_png(&[200, 201, 263]);
    let said = notes(read("a.png", &png, |_| {}));
    assert!(said.contains("--encoding metres") && said.contains("nearly flat"), "{said}");
    assert_eq!(
        heights(read("a.png", &png, |it| it.encoding = Some(Encoding::Metres))),
        [200.0, 201.0, 263.0]
    );
    let scaled = read("a.png", &png, |it| it.height_scale = Some(65535.0));
    assert!(!notes(scaled.clone()).contains("--encoding"));
    assert_eq!(heights(scaled), [200.0, 201.0, 263.0]);

    let bright = wide_png(&[0, 40_000]);
    assert!(!notes(read("a.png", &bright, |_| {})).contains("--encoding"));
    assert_refused(read("a.png", &bright, |it| it.height_scale = Some(65535.0)), "(1, 0) is 40000.0 m high");
    let tenths =
        |it: &mut ImportOptions| (it.encoding, it.exaggeration) = (Some(Encoding::Metres), Some(0.1));
    assert_eq!(heights(read("a.png", &bright, tenths)), [0.0, 4000.0]);
}

#[test]
fn heights_packed_in_colour_are_noticed_and_read() {
    for (encoding, pixels, other) in [
        (Encoding::Terrarium, [[127, 254, 128], [137, 219, 64]], Encoding::TerrainRgb),
        (Encoding::TerrainRgb, [[1, 134, 145], [1, 233, 48]], Encoding::Terrarium),
    ] {
        let png = encoded(RgbImage::from_vec(2, 1, pixels.concat()).unwrap(), ImageFormat::Png);
        let advice = format!("--encoding {encoding} reads");
        assert!(notes(read("a.png", &png, |_| {})).contains(&advice));
        assert_refused(read("a.png", &png, |it| it.encoding = Some(other)), &advice);
        assert_refused(read("a.png", &png, |it| it.encoding = Some(Encoding::Metres)), &advice);
        let right = read("a.png", &png, |it| it.encoding = Some(encoding));
        assert!(notes(right.clone()).contains("--water-level 0"));
        assert_eq!(heights(right), [-1.5, if encoding == Encoding::Terrarium { 2523.25 } else { 2523.2 }]);
    }
    assert_refused(
        read("a.png", &wide_png(&[1]), |it| it.encoding = Some(Encoding::Terrarium)),
        "needs a colour",
    );
}

#[test]
fn every_layout_of_a_tiff_gives_the_same_heights() {
    let values: Vec<f64> = (0..20 * 18).map(|index| f64::from(index % 251)).collect();
    let crop = Crop { x: 15, y: 14, width: 3, height: 4 };
    let cropped: Vec<f32> =
        (14..18).flat_map(|y| (15..18).map(move |x| ((y * 20 + x) % 251) as f32)).collect();
    let mut file = TiffFile::new(20, &values).placed(2.0, 0.0, &[PROJECTED]);
    let samples = [Sample::U8, Sample::U16, Sample::I16, Sample::I32, Sample::F32, Sample::F64];
    // Every form, and each kind of sample in both byte orders.
    for form in 0..64 {
        file.sample = samples[form / 2 % samples.len()];
        file.is_big_endian = form & 1 != 0;
        file.tile = (form & 2 != 0).then_some(16);
        file.is_planar = form & 4 != 0;
        file.bands.resize(1 + form / 8 % 2, vec![9.0; values.len()]);
        file.compression = [1, 5, 8, 50000][form / 16];
        let bytes = file.bytes();
        assert!(
            heights(read("a.tif", &bytes, |_| {})).into_iter().map(f64::from).eq(values.clone()),
            "{form}"
        );
        assert_eq!(heights(read("a.TIFF", &bytes, |it| it.crop = Some(crop))), cropped);
    }
    for compression in [Compression::Lzw, Compression::Packbits] {
        let mut bytes = Cursor::new(Vec::new());
        let encoder = TiffEncoder::new_big(&mut bytes).unwrap().with_compression(compression);
        let mut encoder = encoder.with_predictor(Predictor::Horizontal);
        encoder.write_image::<colortype::GrayI16>(3, 1, &[-400, 0, 8848]).unwrap();
        assert_eq!(heights(read("a.tif", bytes.get_ref(), |_| {})), [-400.0, 0.0, 8848.0]);
    }
}

#[test]
fn lzw_tiles_that_reach_past_the_edge_are_read_to_their_end() {
    for width in 1..16 {
        let values: Vec<f64> = (0..16 * width).map(|index| (300 + index * index % 89) as f64).collect();
        for sample in [Sample::I16, Sample::F32] {
            let file = TiffFile { sample, tile: Some(16), compression: 5, ..TiffFile::new(width, &values) };
            assert!(heights(read_tiff(&file)).into_iter().map(f64::from).eq(values.clone()));
        }
    }
}

#[test]
fn a_tiff_in_colour_can_hold_packed_heights() {
    let mut file = TiffFile { sample: Sample::U8, tile: Some(16), ..TiffFile::new(2, &[128.0, 129.0]) };
    file.bands.extend([vec![5.0, 0.0], vec![0.0, 128.0]]);
    for is_planar in [false, true] {
        let bytes = TiffFile { is_planar, ..file.clone() }.bytes();
        assert_eq!(
            heights(read("a.tif", &bytes, |it| it.encoding = Some(Encoding::Terrarium))),
            [5.0, 256.5]
        );
    }
}

#[test]
fn a_tiff_that_is_only_a_picture_is_read_as_one() {
    let plain = |sample, values: &[f64]| TiffFile { sample, ..TiffFile::new(2, values) };
    assert_eq!(heights(read_tiff(&plain(Sample::U8, &[51.0, 255.0]))), [8.0, 40.0]);
    assert_eq!(heights(read_tiff(&plain(Sample::U16, &[0.0, 52428.0]))), [0.0, 32.0]);
    assert_eq!(heights(read_tiff(&plain(Sample::U16, &[51.0, 255.0]))), [51.0, 255.0]);
    let scaled = |file: TiffFile| read("a.tif", &file.bytes(), |it| it.height_scale = Some(80.0));
    assert_eq!(heights(scaled(plain(Sample::F32, &[0.25, 1.0]))), [20.0, 80.0]);
    assert_refused(scaled(plain(Sample::F32, &[200.0, 263.0])), "--exaggeration scales true heights");
}

#[test]
fn the_ground_keeps_its_true_size_in_any_unit() {
    let square = || TiffFile::new(10, &[0.0; 100]);
    let sized = |step, north, keys: &[_]| size(read_tiff(&square().placed(step, north, keys)));
    assert_eq!(sized(30.0, 5e6, &[PROJECTED]), (150, 150));
    assert_eq!(sized(0.4, 5e6, &[PROJECTED]), (2, 2));
    assert_eq!(sized(100.0, 5e6, &[PROJECTED, (3076, 9002)]), (152, 152));
    // At 60°, a degree is 55,800 m across and 111,412 m down.
    for north in [60.0, -60.0] {
        assert_eq!(sized(0.001, north, &[(1024, 2)]), (279, 557));
    }
    assert_eq!(sized(0.001, 60.0, &[]), (279, 557));
    assert_eq!(sized(3.6, 60.0 * 3600.0, &[(1024, 2), (2054, 9104)]), (279, 557));
    assert_eq!(sized(40.0, 8_399_738.0, &[PROJECTED, (3072, 3857)]), (100, 100));
    let named = |name| {
        size(read_tiff(&square().placed(40.0, 8_399_738.0, &[PROJECTED]).with(34737, Value::Text(name))))
    };
    assert_eq!(named("NAD83 / Ohio North (ftUS) + NAVD88 height|"), (61, 61));
    assert_eq!(named("NAD83 / Ohio North + NAVD88 height (ftUS)|"), (200, 200));
    assert_eq!(named("WGS_1984_Web_Mercator_Auxiliary_Sphere|"), (100, 100));

    let bytes = square().placed(0.001, 60.0, &[(1024, 2)]).bytes();
    assert_eq!(size(read("a.tif", &bytes, |it| it.cell_size = Some(5.0))), (25, 25));
    let shrunk = read("a.tif", &bytes, |it| it.size = Some((100, None)));
    assert!(notes(shrunk.clone()).contains("slopes are 5.58 times the real ones"));
    assert_eq!(size(shrunk), (50, 100));
    assert!(notes(read_tiff(&square())).contains("--cell-size"));
}

#[test]
fn heights_are_metres_whatever_the_files_unit() {
    let file = |keys: &[_]| TiffFile::new(2, &[0.0, 100.0]).placed(2.0, 0.0, keys);
    assert_eq!(heights(read_tiff(&file(&[PROJECTED, (4099, 9002)]))), [0.0, 30.48]);
    assert_eq!(heights(read_tiff(&file(&[PROJECTED, (4096, 6360)]))), [0.0, 30.48]);
    let white_is_zero = file(&[PROJECTED]).with(262, Value::Shorts(vec![0]));
    assert_eq!(heights(read_tiff(&white_is_zero)), [0.0, 100.0]);
    let metadata = r#"<GDALMetadata><Item name="OFFSET" sample="0" role="offset">-5</Item>
        <Item name="SCALE" sample="1" role="scale">7</Item><Item name="SCALE" sample="0" role="scale">0.1</Item></GDALMetadata>"#;
    assert_eq!(heights(read_tiff(&file(&[PROJECTED]).with(42112, Value::Text(metadata)))), [-5.0, 5.0]);
    assert!(notes(read_tiff(&file(&[PROJECTED, (3076, 9003)]))).contains("--exaggeration 0.3048"));
}

#[test]
fn north_is_up_however_the_rows_are_stored() {
    let file = TiffFile::new(3, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let mut matrix = vec![0.0; 16];
    (matrix[0], matrix[5]) = (2.0, 2.0);
    assert_eq!(
        heights(read_tiff(&file.clone().with(34264, Value::Doubles(matrix)))),
        [4.0, 5.0, 6.0, 1.0, 2.0, 3.0]
    );
    let turned = file.with(274, Value::Shorts(vec![6]));
    assert_eq!(heights(read_tiff(&turned)), [4.0, 1.0, 5.0, 2.0, 6.0, 3.0]);
    let crop = Some(Crop { x: 1, y: 1, width: 1, height: 2 });
    assert_eq!(heights(read("a.tif", &turned.bytes(), |it| it.crop = crop)), [2.0, 3.0]);
}

#[test]
fn holes_are_filled_from_the_ground_around_them() {
    let slope = [10.0, 11.0, 12.0, 13.0, 11.0, 12.0, 13.0, 14.0, 12.0, 13.0, 14.0, 15.0];
    let holed = |void: f64| {
        let mut values = slope.map(f64::from);
        values[5..7].fill(void);
        TiffFile::new(4, &values)
    };
    for file in [
        holed(0.0).with(NO_DATA, Value::Text("0")),
        holed(f32::MIN.into()).with(NO_DATA, Value::Text("-3.4028234663852886e+38")),
        holed(f64::NAN).with(NO_DATA, Value::Text("nan")),
        holed(-9999.0),
        TiffFile { sample: Sample::I16, ..holed(-32768.0) },
        TiffFile { sparse: Some(1), ..holed(77.0) },
    ] {
        assert!(notes(read_tiff(&file)).contains("has no data"));
        assert_eq!(heights(read_tiff(&file)), slope);
    }
    assert_eq!(heights(read("a.tif", &holed(500.0).bytes(), |it| it.no_data = Some(500.0))), slope);
    assert_eq!(heights(read("a.tif", &holed(-9999.0).bytes(), |it| it.size = Some((1, None)))), [12.5]);
    assert_eq!(heights(read_tiff(&TiffFile::new(2, &[7.0, f64::NAN, f64::NAN, f64::NAN]))), [7.0; 4]);
    assert_refused(read_tiff(&TiffFile::new(1, &[f64::NAN])), "none of its pixels has a height");
    assert_refused(read_tiff(&holed(20_000.0)), "--no-data");

    let clear = RgbaImage::from_vec(3, 1, vec![128, 4, 0, 255, 128, 99, 0, 0, 128, 6, 0, 255]).unwrap();
    let terrarium = |it: &mut ImportOptions| it.encoding = Some(Encoding::Terrarium);
    assert_eq!(heights(read("a.png", &encoded(clear, ImageFormat::Png), terrarium)), [4.0, 5.0, 6.0]);
}

/// It rises a metre to each cell eastward and falls one southward, and has a void at (101, 201).
fn hgt() -> Vec<u8> {
    let height = |x: i16, y: i16| if (x, y) == (101, 201) { i16::MIN } else { x - y };
    (0..1201).flat_map(|y| (0..1201).flat_map(move |x| height(x, y).to_be_bytes())).collect()
}

#[test]
fn a_hgt_tile_has_its_latitude_from_its_name() {
    let (bytes, crop) = (hgt(), Some(Crop { x: 100, y: 200, width: 3, height: 3 }));
    let cropped = |name| read(name, &bytes, |it| it.crop = crop);
    // Three seconds of arc are 92 m, times the cosine of the latitude from west to east.
    assert_eq!(size(cropped("N59E007.hgt")), (70, 139));
    assert_eq!(size(cropped("NASADEM_s60w070.HGT")), (71, 139));
    assert_eq!(size(cropped("N00E007.hgt")), (139, 138));
    assert!(notes(cropped("alps.hgt")).contains("equator"));
    let ground = cropped("N59E007.hgt").unwrap().ground;
    assert_eq!(
        [(0, 0), (69, 0), (0, 138)].map(|(x, y)| ground.elevation(Tile::new(x, y))),
        [-100.0, -98.0, -102.0]
    );
    let unscaled = heights(read("N59E007.hgt", &bytes, |it| (it.crop, it.size) = (crop, Some((3, Some(3))))));
    assert_eq!(unscaled[3..6], [-101.0, -100.0, -99.0]);
    assert_refused(read("N59E007.hgt", &bytes[..99_999], |_| {}), "cut off");
}

#[test]
fn of_too_much_ground_the_middle_is_taken_unless_the_user_has_chosen() {
    let whole = read("N00E007.hgt", &hgt(), |_| {}).unwrap();
    assert_eq!(whole.crop, Some(Crop { x: 589, y: 589, width: 22, height: 22 }));
    assert!(whole.notes[0].contains("--crop 589,589,22,22"));
    let crop = Some(Crop { x: 0, y: 0, width: 100, height: 10 });
    assert_refused(read("N00E007.hgt", &hgt(), |it| it.crop = crop), "crop at most 88×88 pixels");
}

#[test]
fn a_tiff_that_is_broken_or_vast_is_refused_with_its_cause() {
    let file = TiffFile::new(2, &[1.0; 4]);
    assert_refused(read("a.tif", &file.bytes()[..30], |_| {}), "cut off");
    assert_refused(read("a.tif", b"GIF89a, in fact", |_| {}), "not a TIFF");
    assert_refused(read_tiff(&TiffFile { compression: 34887, ..file.clone() }), "Deflate");
    let long = |number| Value::Longs(vec![number]);
    let shrunk = |file: TiffFile| read("a.tif", &file.bytes(), |it| it.size = Some((9, None)));
    assert_refused(shrunk(file.clone().with(256, long(100_000_000))), "past the limit of 512 MB; crop it");
    assert_refused(
        shrunk(TiffFile { tile: Some(16), ..file }.with(322, long(u32::MAX))),
        "one strip or tile",
    );
}
