//! Sound files of every kind that can be imported.

use std::{
    fs,
    io::Cursor,
    path::{Path, PathBuf},
};

use ares_maps::{Encoding, ImportOptions, MapKind};
use image::{DynamicImage, ImageFormat, RgbImage};
use tiff::{
    encoder::{Compression, DeflateLevel, TiffEncoder, colortype},
    tags::Tag,
};

use crate::target::Sample;

const MOVING_AI: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@T\n.SW.\nO...\n";

const TSX: &str = r#"<tileset firstgid="1" name="Land" tilewidth="10" tileheight="10" objectalignment="center">
 <tileoffset x="2" y="-3"/>
 <grid orientation="isometric" width="10" height="5"/>
 <terraintypes>
  <terrain name="mud"/>
 </terraintypes>
 <tile id="0" class="water" terrain="0,0,,0"/>
 <tile id="1" class="hut">
  <image width="20" height="30"/>
 </tile>
 <tile id="2" width="30" height="20">
  <objectgroup>
   <object x="1" y="2" width="14" height="16" rotation="30"/>
  </objectgroup>
 </tile>
 <wangsets>
  <wangset>
   <wangcolor name="woods"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,0"/>
  </wangset>
 </wangsets>
</tileset>
"#;

const TMX: &str = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10" infinite="0"
 hexsidelength="4" staggeraxis="x" staggerindex="odd">
TILESET
 <group offsetx="3" offsety="0">
  <layer name="ground" x="0" width="3">
   <data encoding="csv">1,0,2,4,2684354563,3</data>
  </layer>
 </group>
 <objectgroup name="things" visible="1">
  <object class="wall" x="0" y="10" width="20" height="10" rotation="0"/>
  <object gid="2" x="10" y="20" width="10" height="10" rotation="45"/>
  <object name="lake" x="0" y="0" width="25" height="15">
   <ellipse/>
  </object>
  <object name="house" x="5" y="5">
   <polygon points="0,0 20,3 10,14"/>
  </object>
  <object name="fence" x="5" y="5">
   <polyline points="0,0 20,3 10,14"/>
  </object>
 </objectgroup>
</map>
"#;

const CHUNK: &str = r#""base64" compression="">
    <chunk x="-1" y="0" width="2" height="1">AQAAAAIAAAA=</chunk>
   "#;

const TSJ: &str = r#"{"firstgid": 1, "name": "Land", "tilewidth": 10, "tileheight": 10,
 "tileoffset": {"x": 2, "y": 3},
 "terrains": [{"name": "mud"}],
 "tileproperties": {"3": {"collides": true}},
 "tiles": [
  {"id": 0, "type": "water", "terrain": [0, 0, -1, 0]},
  {"id": 1, "image": "a.png", "imagewidth": 20, "imageheight": 30, "objectgroup": {"objects": [{"width": 9, "height": 9}]}},
  {"id": 2, "properties": [{"name": "terrain", "value": "road"}]}]}"#;

const TMJ: &str = r#"{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 10, "tileheight": 10,
 "tilesets": [TILESET],
 "layers": [
  {"type": "tilelayer", "name": "ground", "data": [1, 0, 2, 4, 0, 3], "offsetx": 3},
  {"type": "tilelayer", "encoding": "base64", "chunks": [{"x": 0, "y": 0, "width": 2, "height": 1, "data": "AQAAAAIAAAA="}]},
  {"type": "objectgroup", "visible": true, "objects": [
   {"name": "lake", "x": 0, "y": 0, "width": 25, "height": 15, "ellipse": true, "rotation": 20},
   {"name": "wall", "x": 5, "y": 5, "polygon": [{"x": 0, "y": 0}, {"x": 20, "y": 3}, {"x": 10, "y": 14}]},
   {"gid": 2, "x": 10, "y": 20}]}]}"#;

pub fn samples() -> Vec<Sample> {
    let (tmx, tmj) = (TMX.replace("TILESET", TSX), TMJ.replace("TILESET", TSJ));
    let terrarium = RgbImage::from_fn(4, 3, |x, y| [128, (x * y) as u8, 9].into());
    let grey = DynamicImage::from(terrarium.clone());
    let mut samples = vec![
        Sample::new("map", MOVING_AI),
        Sample::new("map", MOVING_AI.replace('\n', "\r\n")),
        Sample::new("tmx", tmx.replace(r#""csv">1,0,2,4,2684354563,3"#, CHUNK)),
        Sample::new("tmj", tmj),
        Sample::new("tsx", TSX),
        Sample::new("tsj", TSJ),
        Sample::new("tx", format!("<template>\n{TSX} <object gid=\"2\" width=\"20\"/>\n</template>")),
        Sample::new("tj", format!("{{\"tileset\": {TSJ},\n \"object\": {{\"gid\": 2, \"width\": 20}}}}")),
        Sample::new("png", picture(&terrarium.clone().into(), ImageFormat::Png)),
        Sample::new("png", picture(&grey.to_luma16().into(), ImageFormat::Png)),
        Sample::new("tga", picture(&grey.to_luma8().into(), ImageFormat::Tga)),
        Sample::new("tga", picture(&terrarium.into(), ImageFormat::Tga)),
        Sample::new("hgt", [1, 2, 3, 4, i16::MIN, 6, 7, 8, 9].map(i16::to_be_bytes).concat()),
    ];
    for orientation in ["orthogonal", "isometric", "staggered", "hexagonal"] {
        samples.push(Sample::new("tmx", tmx.replace("orthogonal", orientation)));
    }
    let deflate = Compression::Deflate(DeflateLevel::Fast);
    for compression in [Compression::Uncompressed, Compression::Lzw, deflate, Compression::Packbits] {
        let striped = geotiff(compression);
        samples.extend([Sample::new("tif", tiled(&striped)), Sample::new("tif", striped)]);
    }
    samples
}

fn picture(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Four pixels by four, in two strips.
fn geotiff(compression: Compression) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut file = TiffEncoder::new(&mut bytes).unwrap().with_compression(compression);
    let mut image = file.new_image::<colortype::Gray32Float>(4, 4).unwrap();
    image.rows_per_strip(2).unwrap();
    let tags = image.encoder();
    tags.write_tag(Tag::ModelPixelScaleTag, &[1e-4, 1e-4, 1.0][..]).unwrap();
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 7.0, 46.0, 0.0][..]).unwrap();
    tags.write_tag(Tag::GeoKeyDirectoryTag, &[1_u16, 1, 0, 2, 1024, 0, 1, 2, 4096, 0, 1, 6360][..]).unwrap();
    tags.write_tag(Tag::GdalNodata, "5").unwrap();
    tags.write_tag(Tag::Unknown(42112), r#"<Item sample="0" role="scale">0.5</Item>"#).unwrap();
    tags.write_tag(Tag::Orientation, 1_u16).unwrap();
    tags.write_tag(Tag::TileWidth, 4_u32).unwrap();
    tags.write_tag(Tag::TileLength, 2_u32).unwrap();
    image.write_data(&Vec::from_iter((0..16_u8).map(f32::from))).unwrap();
    bytes.into_inner()
}

/// The same file with its strips called tiles, which the encoder cannot write.
fn tiled(striped: &[u8]) -> Vec<u8> {
    let mut bytes = striped.to_vec();
    let directory = u32::from_ne_bytes(*bytes[4..].first_chunk().unwrap()) as usize;
    let count = u16::from_ne_bytes(*bytes[directory..].first_chunk().unwrap());
    for entry in bytes[directory + 2..].chunks_mut(12).take(count.into()) {
        let tag = match Tag::from_u16_exhaustive(u16::from_ne_bytes([entry[0], entry[1]])) {
            Tag::StripOffsets => Tag::TileOffsets,
            Tag::StripByteCounts => Tag::TileByteCounts,
            other => other,
        };
        entry[..2].copy_from_slice(&tag.to_u16().to_ne_bytes());
    }
    bytes
}

/// The file itself or, for a tileset or a template, a sound map beside it that needs it.
pub fn map_that_uses(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap().to_string_lossy();
    let parts = match name.rsplit('.').next() {
        Some("tsx" | "tsj") => format!(r#"<tileset firstgid="1" source="{name}"/>"#),
        Some("tx" | "tj") => {
            format!(r#"<objectgroup><object template="{name}" x="5" y="15"/></objectgroup>"#)
        }
        _ => return path.to_owned(),
    };
    let map = path.with_file_name("user.tmx");
    // Writing over a file would wait for the disk.
    _ = fs::remove_file(&map);
    fs::write(&map, TMX.replace("TILESET", &parts)).unwrap();
    map
}

/// The ways in which to read a map.
pub fn options_for(path: &Path) -> Vec<ImportOptions> {
    let mut ways = vec![ImportOptions::default()];
    if MapKind::of(path) == Some(MapKind::Heights) {
        ways.extend(Encoding::ALL.iter().map(|&encoding| {
            let mut options = ImportOptions::default();
            options.encoding = Some(encoding);
            options.size = Some((3, None));
            options
        }));
    }
    ways
}
