//! The browser's program: what `App::run` does on a web page.
//!
//! The scripts beside this file listen to the page, and call the methods of [`Game`].

mod game;

use super::viewer::{Audience, Viewer};
use super::{Run, RunError};
use crate::os;
use bevy_app::{App, AppExit};
use game::Game;
use wasm_bindgen::prelude::*;

/// Binds the function that each script exports under its own name.
macro_rules! scripts {
    ($($function:ident: $file:literal,)*) => {
        $(#[wasm_bindgen(module = $file)]
        extern "C" {
            fn $function(game: &JsValue);
        })*
        const SCRIPTS: &[fn(&JsValue)] = &[$($function),*];
    };
}

scripts! {
    screen: "/src/host/browser/screen.js",
    keyboard: "/src/host/browser/keyboard.js",
    gamepads: "/src/host/browser/gamepads.js",
    touch: "/src/host/browser/touch.js",
    speakers: "/src/host/browser/speakers.js",
}

/// Returns at once, and leaves the game to the page.
pub(super) fn launch(app: App) -> AppExit {
    std::panic::set_hook(Box::new(|panic| end_with(&format!("The game {panic}"))));
    if let Err(error) = play(app) {
        end_with(&error.to_string());
    }
    AppExit::Success
}

fn play(mut app: App) -> Result<(), RunError> {
    let mut plan = Run::plan(&mut app)?;
    match plan.options.without_window() {
        None => {
            plan.open_saves(app.world_mut());
            let mut run = Run::start(app, plan)?;
            run.keep_replay();
            let viewer = Viewer::new(run, Audience::Author).map_err(RunError::Failed)?;
            let game = JsValue::from(Game::new(viewer));
            SCRIPTS.iter().for_each(|script| script(&game));
        }
        Some("--headless") => {
            let mut run = Run::start(app, plan)?;
            run.finish()?;
            end_with(&run.summary());
        }
        Some(option) => {
            return Err(RunError::Failed(format!("{option} needs a desktop, to start many runs")));
        }
    }
    Ok(())
}

fn end_with(message: &str) {
    os::complain(message);
    os::refuse_to_run(message);
}
