//! Megablast under Xvfb, with keys from `xdotool` and pictures from `xwd`.

use super::{PANEL, Process, SOFTWARE_NOTE, game, wait_for};
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const SHAPE: [u8; 3] = [0x5C, 0xE1, 0xE6];

/// What a window shows.
#[derive(PartialEq)]
struct Shot {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Shot {
    /// Reads the dump that `xwd` makes of a 24-bit display.
    fn from_xwd(dump: &[u8]) -> Option<Self> {
        let field =
            |index: usize| Some(u32::from_be_bytes(*dump.as_chunks().0.get(index)?) as usize);
        let (header, width, row_bytes, colours) = (field(0)?, field(4)?, field(12)?, field(19)?);
        let rows = dump[header + colours * 12..].chunks(row_bytes);
        let pixels = rows.flat_map(|row| row.chunks(row_bytes / width).take(width));
        Some(Self { width, pixels: pixels.map(|bgr| [bgr[2], bgr[1], bgr[0]]).collect() })
    }

    fn count(&self, colour: [u8; 3]) -> usize {
        self.pixels.iter().filter(|pixel| **pixel == colour).count()
    }

    /// The middle of what is lit at the fighter's height, from 0 at the left to 1 at the right.
    fn fighter(&self) -> Option<f32> {
        let height = self.pixels.len() / self.width;
        let band = &self.pixels[height * 83 / 100 * self.width..height * 85 / 100 * self.width];
        let lit = band.iter().enumerate().filter(|(_, pixel)| pixel[2] > 150);
        let mut columns: Vec<_> = lit.map(|(index, _)| index % self.width).collect();
        columns.sort_unstable();
        (columns.len() > 50).then(|| columns[columns.len() / 2] as f32 / self.width as f32)
    }
}

pub struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    window: String,
    folder: TempDir,
}

impl Desktop {
    pub fn open(args: &[&str], environment: &[(&str, &str)]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped());
        let mut server = Process(xvfb.spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap();
        let (display, folder) = (format!(":{}", number.unwrap()), tempfile::tempdir().unwrap());

        let mut game = game(&folder);
        game.args(args).env("DISPLAY", &display);
        let game = game.envs(environment.iter().copied()).stderr(Stdio::piped()).spawn().unwrap();
        let mut desktop =
            Self { game: Process(game), _server: server, display, window: String::new(), folder };
        desktop.window = wait_for("the window", || {
            let found = desktop.run("xdotool", "search --onlyvisible --name megablast");
            Some(String::from_utf8(found).ok()?.lines().next()?.into())
        });
        desktop.act("windowfocus --sync WINDOW");
        desktop
    }

    fn run(&self, program: &str, words: &str) -> Vec<u8> {
        let mut command = Command::new(program);
        command
            .args(words.replace("WINDOW", &self.window).split(' '))
            .env("DISPLAY", &self.display);
        command.output().unwrap_or_else(|cause| panic!("cannot run {program}: {cause}")).stdout
    }

    fn act(&self, words: &str) {
        self.run("xdotool", words);
    }

    fn see(&self, what: &str, test: impl Fn(&Shot) -> bool) -> Shot {
        wait_for(what, || Shot::from_xwd(&self.run("xwd", "-silent -id WINDOW")).filter(&test))
    }

    /// Presses Escape, and returns what the game wrote to standard error.
    pub fn quit(mut self) -> String {
        self.act("key Escape");
        let status = wait_for("the game to end", || self.game.0.try_wait().unwrap());
        let mut errors = String::new();
        self.game.0.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert!(status.success(), "{status}: {errors}");
        errors
    }
}

fn the_picture_answers_the_keys(desktop: &Desktop) {
    desktop.see("the title", |shot| shot.count([0; 3]) < shot.pixels.len());
    desktop.act("key Return keydown Left");
    desktop.see("the fighter on the left", |shot| shot.fighter().is_some_and(|x| x < 0.35));
    desktop.act("keyup Left keydown Right");
    desktop.see("the fighter on the right", |shot| shot.fighter().is_some_and(|x| x > 0.65));
    desktop.act("keyup Right key F2");
    desktop.see("hit boxes", |shot| shot.count(SHAPE) > 50);
    desktop.act("key F5 key F1");
    desktop.see("the panel", |shot| shot.count(PANEL) > shot.pixels.len() / 8);
}

/// As when a corner is dragged, the size changes while a frame is being drawn.
fn the_picture_outlasts_a_drag(desktop: &Desktop) {
    (0..100).for_each(|step| desktop.act(&format!("windowsize WINDOW {} 500", 500 + 3 * step)));
    desktop.see("the last size", |shot| shot.width == 797 && shot.pixels.last() == Some(&PANEL));
}

fn the_picture_returns_after_minimising_and_1x1(desktop: &Desktop) {
    desktop.act("windowsize --sync WINDOW 1000 640");
    let is_whole = |shot: &Shot| shot.width == 1000 && shot.pixels.last() == Some(&PANEL);
    desktop.see("the new size", is_whole);
    desktop.act("windowsize --sync WINDOW 1 1");
    desktop.see("one pixel", |shot| shot.pixels.len() == 1);
    desktop.act("windowunmap --sync WINDOW windowsize WINDOW 1000 640 windowmap --sync WINDOW");
    desktop.act("windowfocus --sync WINDOW");
    desktop.see("the picture to return", |shot| is_whole(shot) && shot.count(SHAPE) > 50);
}

/// The panel's second tab, as it lies in a window of 1000x640.
fn a_click_turns_the_page(desktop: &Desktop) {
    let before = desktop.see("a still", |_| true);
    desktop.act("mousemove --window WINDOW 720 14 click 1");
    let changed =
        |shot: &Shot| shot.pixels.iter().zip(&before.pixels).filter(|(a, b)| a != b).count();
    desktop.see("another page", |shot| changed(shot) > 10_000);
}

fn f12_saves_a_screenshot(desktop: &Desktop) {
    desktop.act("key F12");
    let saved = wait_for("a PNG file", || {
        let mut paths =
            desktop.folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.find(|path| path.extension().is_some_and(|extension| extension == "png"))
    });
    let size = [1000u32, 640].map(u32::to_be_bytes);
    assert_eq!(&std::fs::read(saved).unwrap()[16..24], size.as_flattened());
}

fn play(environment: &[(&str, &str)]) -> String {
    let desktop = Desktop::open(&[], environment);
    the_picture_answers_the_keys(&desktop);
    the_picture_outlasts_a_drag(&desktop);
    the_picture_returns_after_minimising_and_1x1(&desktop);
    a_click_turns_the_page(&desktop);
    f12_saves_a_screenshot(&desktop);
    desktop.quit()
}

#[test]
#[ignore = "needs Xvfb"]
fn megablast_plays_through_a_graphics_adapter() {
    let errors = play(&[("WGPU_BACKEND", "vulkan")]);
    assert!(!errors.contains(SOFTWARE_NOTE), "{errors}");
}

#[test]
#[ignore = "needs Xvfb"]
fn megablast_plays_in_a_software_window_with_no_graphics_adapter() {
    let errors = play(&[("WGPU_BACKEND", "vulkan"), ("VK_ICD_FILENAMES", "/no/driver.json")]);
    assert!(errors.contains(SOFTWARE_NOTE), "{errors}");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_note_on_drawing_in_software_says_what_is_missing() {
    let errors = Desktop::open(&[], &[("VK_ICD_FILENAMES", "/no/driver.json")]).quit();
    assert!(errors.contains("software: no Vulkan driver can draw in this window\n"), "{errors}");
}

#[test]
#[ignore = "needs Xvfb"]
fn ctrl_c_saves_what_was_played_in_a_window() {
    let mut desktop = Desktop::open(&["megablast", "--record", "played"], &[]);
    desktop.see("the title", |shot| shot.count([0; 3]) < shot.pixels.len());

    let kill = format!("kill -INT {}", desktop.game.0.id());
    Command::new("sh").args(["-c", &kill]).status().unwrap();

    assert_eq!(desktop.game.0.wait().unwrap().code(), Some(130));
    let again = game(&desktop.folder).args(["--headless", "--replay", "played"]).output().unwrap();
    assert!(again.status.success(), "{again:?}");
}
