//! A map that the game changes, against a plain list of its changes.

use beamtime::prelude::*;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

#[test]
fn snapshots_and_hashes_agree_with_a_plain_list_of_changes() {
    let tiles = Image::from_rows("rock", &["#"]).unwrap();
    let mut map = TileMap::from_rows(&tiles, &[], &[&*".".repeat(40); 40]).unwrap();
    let (mut rng, mut plain) = (Rng::new(4), BTreeMap::new());
    assert!(map.is_same(&map.clone()) && !map.may_be_solid());
    for round in 0..200 {
        let (older, older_plain) = (map.clone(), plain.clone());
        for _ in 0..rng.range(1..=12) {
            let (cell, frame) = ([0, 1].map(|_| rng.range(0..=39)), rng.range(0..=3) as usize);
            map.set(cell.into(), Tile { solid: round == 3, ..Tile::scenery(frame) });
            // As format 1 of replays hashed a tile.
            plain.insert(cell, (Some(frame), round == 3, String::new()));
        }
        let differs = plain.iter().filter(|(cell, tile)| older_plain.get(*cell) != Some(tile));
        assert_eq!(map.changed_since(&older), Some(differs.map(|it| (*it.0).into()).collect()));
        assert!(!map.is_same(&older) && map.is_same(&map.clone()));
        assert_eq!(map.may_be_solid(), plain.values().any(|tile| tile.1));
        let hasher = BuildHasherDefault::<DefaultHasher>::new();
        assert_eq!(hasher.hash_one(&map), hasher.hash_one(&plain));
    }
}
