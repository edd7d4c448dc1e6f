//! Writes the front page of the demos' site into a folder, with a picture of each demo at play,
//! and prints the demos' names. `demos/web/build` runs it.

use beamtime_demos::{DEMOS, Demo};
use beamtime_vectrex::prelude::Run;
use std::error::Error;
use std::path::PathBuf;

/// Long enough for each demo to have left its title behind.
const TICKS: &str = "900";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write in")?);
    std::fs::create_dir_all(&folder)?;
    for demo in DEMOS {
        let picture = folder.join(demo.name).with_extension("png");
        let args = ["--headless", "--ticks", TICKS, "--screenshot", &picture.to_string_lossy()];
        Run::with_args(demo.app(), args)?.finish()?;
        println!("{}", demo.name);
    }
    let cards: String = DEMOS.iter().map(card).collect();
    let page = include_str!("front_page.html").replace("{{cards}}", &cards);
    Ok(std::fs::write(folder.join("index.html"), page)?)
}

fn card(Demo { name, about, keys, .. }: &Demo) -> String {
    let row = |(keys, effect): &(&str, &str)| {
        let keys: String = keys.split(' ').map(|key| format!("<kbd>{}</kbd>", text(key))).collect();
        format!("<dt>{keys}<dd>{}", text(effect))
    };
    format!(
        "<a class=demo href={name}.html><img src={name}.png alt=''>\
         <h2>{title}</h2><p>{about}<dl>{keys}</dl></a>\n",
        title = name.replace('-', " "),
        about = text(about),
        keys = keys.iter().map(row).collect::<String>(),
    )
}

fn text(plain: &str) -> String {
    plain.replace('&', "&amp;").replace('<', "&lt;")
}
