//! Shows an SVG drawing on the Vectrex, with its price: a built-in one, or `--file F.svg`.
//! Save the file again, and the picture and the price follow.

use beamtime_vectrex::prelude::*;
use std::path::PathBuf;

const SAUCER: &[u8] =
    br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" stroke="black">
  <ellipse cx="12" cy="13" rx="11" ry="3"/>
  <path d="M7 10.4 C8 4 16 4 17 10.4 M7 16 l-2 4 M17 16 l2 4"/>
</svg>"#;

#[derive(clap::Args, Resource)]
struct Options {
    /// The drawing to show
    #[arg(long)]
    file: Option<PathBuf>,
    /// The longer side of its page, in game units
    #[arg(long, default_value_t = 100)]
    size: i32,
}

#[derive(Component)]
struct Caption;

fn main() -> AppExit {
    App::new()
        .add_plugins(Vectrex::default())
        .add_options::<Options>()
        .add_systems(Startup, show)
        .add_systems(Update, show_price.costs(Cycles(0)))
        .run()
}

fn show(mut commands: Commands, options: Res<Options>) -> Result {
    let svg = match &options.file {
        Some(file) => Svg::load(file, options.size)?,
        None => Svg::from_bytes("saucer", SAUCER, options.size)?,
    };
    commands.spawn((svg, Position::new(0, 20)));
    commands.spawn((Caption, Text::new("").size(10).centred(), Position::new(0, -100)));
    Ok(())
}

fn show_price(svg: Single<&Svg, Changed<Svg>>, mut caption: Single<&mut Text, With<Caption>>) {
    let strokes = svg.shape().lit_strokes();
    match svg.shape().price(DrawMethod::Tuned) {
        Ok(cycles) => caption.set(format!("{strokes} STROKES\n{cycles} CYCLES")),
        Err(_) => caption.set("TOO LARGE"),
    }
}
