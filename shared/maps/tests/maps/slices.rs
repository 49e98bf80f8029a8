//! Work that shares its thread gives way often, and comes to the same.

use std::{
    pin::pin,
    task::{Context, Poll, Waker},
};

use ares_maps::{Generation, ImportOptions, Progress};
use image::{GrayImage, ImageFormat, Luma};

use crate::encoded;

const ROWS: usize = 64;

/// Runs work whose slice is always over, and checks that it gave way for every row at least.
fn in_slices<T>(work: impl AsyncFnOnce(&Progress) -> T) -> T {
    let progress = Progress::sliced(|| true);
    let mut work = pin!(work(&progress));
    let mut slices = 0;
    loop {
        slices += 1;
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            assert!(slices > ROWS, "only {slices} slices");
            return result;
        }
    }
}

#[test]
fn country_is_generated_in_slices() {
    let generation = Generation::new(ROWS as i32, 20, 4);
    let sliced = in_slices(async |progress| ares_maps::generate_sliced(&generation, progress).await);
    assert_eq!(sliced.unwrap(), ares_maps::generate(&generation).unwrap());
}

#[test]
fn maps_are_imported_in_slices() {
    let slope = GrayImage::from_fn(8, ROWS as u32, |x, y| Luma([(x + y) as u8]));
    let lake = format!(
        r#"<map orientation="orthogonal" width="2" height="{ROWS}">
             <tileset firstgid="1" name="ground"><tile id="0" class="water"/></tileset>
             <layer width="2" height="{ROWS}"><data encoding="csv">{}</data></layer>
           </map>"#,
        ["0,1"; ROWS].join(",")
    );
    let (folder, options) = (tempfile::tempdir().unwrap(), ImportOptions::default());
    for (name, bytes) in [("slope.png", encoded(slope, ImageFormat::Png)), ("lake.tmx", lake.into())] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let sliced = in_slices(async |progress| ares_maps::import_sliced(&path, &options, progress).await);
        assert_eq!(sliced.unwrap().scenario(), ares_maps::import(&path, &options).unwrap().scenario());
    }
}
