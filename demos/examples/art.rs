//! Shows a picture on the Amiga: one written in code, or `--file F` for a PNG, ILBM or Aseprite
//! file. Save the file again, and the window follows.

use beamtime_amiga::prelude::*;
use std::path::PathBuf;

#[derive(clap::Args, Resource)]
struct Options {
    /// The picture to show
    #[arg(long)]
    file: Option<PathBuf>,
}

fn main() -> AppExit {
    App::new()
        .add_plugins(Amiga::default().planes(5))
        .add_options::<Options>()
        .add_systems(Startup, show)
        .run()
}

fn show(mut commands: Commands, options: Res<Options>) -> Result {
    let image = options.file.as_ref().map_or_else(gem, Image::load)?;
    let animation = match image.tags().first() {
        Some(tag) => image.animation(&tag.name)?,
        None => Animation::looping(0..image.frames().len(), Ticks(10)),
    };
    commands.spawn((Bob::new(&image), animation, Position::new(160, 128)));
    Ok(())
}

fn gem() -> Result<Image, ArtError> {
    let rows = [
        "..32221..|..23221..|..22231..",
        ".3222221.|.2322221.|.2222321.",
        "111111111|111111111|111111111",
        ".3222221.|.2322221.|.2222321.",
        "...321...|...231...|...223...",
        "....1....|....1....|....1....",
    ];
    let colours = [[0, 0, 0], [0, 102, 170], [68, 187, 238], [255, 255, 255]];
    Image::from_rows("gem", &rows)?.with_palette(&colours)
}
