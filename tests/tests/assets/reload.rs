//! Files that change while a game runs.

use beamtime::art::Reloading;
use beamtime_vectrex::prelude::*;
use std::fs;
use std::path::Path;
use std::time::Duration;

fn line(length: i32) -> String {
    let path = format!(r#"<path stroke="red" d="M50 50 h{length}"/>"#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{path}</svg>"#)
}

fn save(path: &Path, greys: &[u8]) {
    let encoder = png::Encoder::new(fs::File::create(path).unwrap(), greys.len() as u32, 1);
    encoder.write_header().unwrap().write_image_data(greys).unwrap();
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
    save(&path, &[0, 255]);
    let tiles = Image::load(&path).unwrap().split(1, 1).unwrap();
    let map = TileMap::from_rows(&tiles, &[('#', Tile::solid(1))], &["#"]).unwrap();
    let mut app = App::new();
    let map = app.add_plugins(Unbudgeted).init_resource::<Reloading>().world_mut().spawn(map).id();
    save(&path, &[0, 99, 0]);
    assert_eq!(later(&mut app), 0);
    assert_eq!(app.world().get::<TileMap>(map).unwrap().tiles().palette()[1], [99; 3]);
}

#[test]
fn a_reload_that_the_machine_cannot_show_is_taken_back() {
    use beamtime_amiga::{Amiga, Playfield};
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sky.png");
    save(&path, &[255; 16]);
    let mut app = App::new();
    app.add_plugins(Amiga::default()).init_resource::<Reloading>();
    let sky = app.world_mut().spawn(Playfield::new(&Image::load(&path).unwrap()).repeat_x()).id();
    let image = |app: &App| app.world().get::<Playfield>(sky).unwrap().image.clone();
    let width = |app: &App| image(app).unwrap().size().x;
    app.update();

    // A playfield that repeats must be a multiple of 16 wide.
    save(&path, &[255; 20]);
    for _ in 0..2 {
        assert_eq!((later(&mut app), width(&app), app.should_exit()), (1, 16, None));
    }
    save(&path, &[255; 32]);
    assert_eq!((later(&mut app), width(&app), app.should_exit()), (0, 32, None));
}
