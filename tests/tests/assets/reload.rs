//! Files that change while a game runs.

use beamtime::art::Reloading;
use beamtime_vectrex::prelude::*;
use std::fs;
use std::time::Duration;

fn line(length: i32) -> String {
    let path = format!(r#"<path stroke="red" d="M50 50 h{length}"/>"#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{path}</svg>"#)
}

/// Runs a tick after long enough for files to be looked at again, and counts the errors that show.
fn later(app: &mut App) -> usize {
    std::thread::sleep(Duration::from_millis(210));
    app.update();
    app.world().get_resource::<Reloading>().map_or(0, |reloading| reloading.errors().count())
}

#[test]
fn a_failed_reload_keeps_the_old_art_until_the_file_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ship.svg");
    fs::write(&path, line(5)).unwrap();
    let (mut app, svg) = (App::new(), Svg::load(&path, 100).unwrap());
    let ship = app.add_plugins(Vectrex::default()).world_mut().spawn(svg.clone()).id();
    let length = |app: &App, ship| app.world().get::<VectorShape>(ship).unwrap().bounds().max.x;

    fs::write(&path, line(20)).unwrap();
    assert_eq!((later(&mut app), length(&app, ship)), (0, 5), "only a window reloads");
    app.init_resource::<Reloading>();
    assert_eq!((later(&mut app), length(&app, ship)), (0, 20));
    fs::write(&path, "<svg").unwrap();
    assert_eq!((later(&mut app), length(&app, ship)), (1, 20));
    fs::write(&path, line(30)).unwrap();
    let from_an_old_clone = app.world_mut().spawn(svg).id();
    assert_eq!((later(&mut app), length(&app, ship)), (0, 30));
    assert_eq!(length(&app, from_an_old_clone), 30);
}

#[test]
fn a_map_made_from_a_split_sheet_follows_the_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tiles.png");
    let save = |greys: &[u8]| {
        let encoder = png::Encoder::new(fs::File::create(&path).unwrap(), greys.len() as u32, 1);
        encoder.write_header().unwrap().write_image_data(greys).unwrap();
    };
    save(&[0, 255]);
    let tiles = Image::load(&path).unwrap().split(1, 1).unwrap();
    let map = TileMap::from_rows(&tiles, &[('#', Tile::solid(1))], &["#"]).unwrap();
    let mut app = App::new();
    let map = app.add_plugins(Unbudgeted).init_resource::<Reloading>().world_mut().spawn(map).id();
    save(&[0, 99, 0]);
    assert_eq!(later(&mut app), 0);
    assert_eq!(app.world().get::<TileMap>(map).unwrap().tiles().palette()[1], [99; 3]);
}
