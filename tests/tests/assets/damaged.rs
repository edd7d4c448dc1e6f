//! Files with a few bytes changed load whole or are refused, and never panic.

use crate::files::bytes;
use beamtime::prelude::*;

const ROUNDS: usize = 300;

#[test]
fn damaged_pictures_never_panic() {
    let mut rng = Rng::new(1);
    for name in ["tiles.gif", "tiles.bmp", "tiles.jpg"] {
        for _ in 0..ROUNDS {
            let mut file = bytes(name);
            let at = rng.range(3..=file.len() as i32 - 1) as usize;
            file[at] = *rng.pick(&[0, 1, 2, 8, 32, 255]).unwrap();
            if let Ok(image) = Image::from_bytes(name, &file) {
                assert_eq!(image.frame(0).indices().len() as i32, image.size().element_product());
            }
        }
    }
}

#[test]
fn maps_with_wild_numbers_never_panic() {
    let (mut rng, tiles, red) = (Rng::new(2), bytes("tiles.png"), bytes("red.png"));
    let wild =
        ["0", "-1", "3", "0.5", "-17", "65535", "2147483647", "-2147483648", "4294967295", "1e30"];
    let names = [
        "json.tmj",
        "offset.tmx",
        "animated.tmx",
        "shapes.tmx",
        "turned-objects.tmx",
        "level.ldtk",
    ];
    for name in names {
        let text = bytes(name);
        for _ in 0..ROUNDS {
            let mut words: Vec<_> =
                text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect();
            for _ in 0..2 {
                let number = 2 * rng.range(0..=words.len() as i32 / 2 - 1) as usize + 1;
                words[number] = rng.pick(&wild).unwrap().as_bytes();
            }
            let files = [(name, &words.concat()[..]), ("tiles.png", &tiles), ("red.png", &red)];
            let Ok(map) = TileMap::from_bytes(&files) else { continue };
            assert!(
                map.kinds().iter().flat_map(Tile::frames).all(|it| it < map.tiles().frames().len())
            );
            map.objects().iter().for_each(|object| drop(object.image()));
        }
    }
}
