//! Boots a disk on FS-UAE's cycle-exact Amiga 500, with the AROS ROM that comes with it.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// The emulator's window, which has four pixels for each of the Amiga's.
const WINDOW: [usize; 2] = [752, 572];
/// Where the standard display starts in it.
const CORNER: [usize; 2] = [74, 36];
const PATIENCE: Duration = Duration::from_secs(300);

/// One line of a disk's report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Its tick of the run.
    pub tick: u64,
    /// The time that it took, by the beam.
    pub cycles: u32,
    /// The hits that its rules found.
    pub hits: u32,
}

/// What the first pass of a disk has shown.
pub struct Pass {
    /// Each of its frames.
    pub frames: Vec<Frame>,
    /// Its last picture: the red, green and blue of 320 x 256 pixels.
    pub picture: Vec<[u8; 3]>,
}

/// A process that ends when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Runs `disk` to the end of its first pass.
pub fn run(disk: &Path) -> Pass {
    let (home, [width, height]) = (tempfile::tempdir().unwrap(), WINDOW);
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(
        format!("-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -fbdir").split(' '),
    );
    let xvfb = xvfb.arg(home.path()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut xvfb = Running(xvfb.expect("Xvfb is installed"));
    let display = BufReader::new(xvfb.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();

    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let flags = format!(
        "--amiga_model=A500 --kickstart_file=internal --accuracy=1 --floppy_drive_speed=0 \
         --floppy_drive_volume=0 --window_width={width} --window_height={height} --zoom=full \
         --texture_filter=nearest --serial_port=tcp://{port}"
    );
    let mut fs_uae = Command::new("fs-uae");
    fs_uae
        .args(flags.split_whitespace())
        .env("HOME", home.path())
        .env("DISPLAY", format!(":{display}"));
    fs_uae
        .arg(format!("--floppy_drive_0={}", disk.display()))
        .arg(format!("--base_dir={}", home.path().display()));
    fs_uae.envs([("ALSOFT_DRIVERS", "null"), ("SDL_AUDIODRIVER", "dummy")]);
    let fs_uae = fs_uae.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let _fs_uae = Running(fs_uae.expect("FS-UAE is installed"));

    let started = Instant::now();
    let serial = loop {
        match TcpStream::connect(port) {
            Ok(serial) => break serial,
            Err(error) => {
                assert!(started.elapsed() < PATIENCE, "FS-UAE has no serial port: {error}")
            }
        }
        std::thread::sleep(Duration::from_millis(200));
    };
    serial.set_read_timeout(Some(PATIENCE)).unwrap();
    let lines = BufReader::new(serial).split(b'\n').map(|line| {
        assert!(started.elapsed() < PATIENCE, "the disk has not ended its pass");
        String::from_utf8_lossy(&line.expect("the disk ends its pass")).into_owned()
    });
    let frames = lines
        .take_while(|line| line.trim() != "end of pass")
        .filter_map(|line| parse(&line))
        .collect();
    // The disk holds its last picture for three seconds, and the window is a little behind.
    std::thread::sleep(Duration::from_secs(1));
    Pass { frames, picture: picture(&std::fs::read(home.path().join("Xvfb_screen0")).unwrap()) }
}

fn parse(line: &str) -> Option<Frame> {
    let mut numbers = line.strip_prefix("frame ")?.split_whitespace();
    let tick = numbers.next()?.parse().ok()?;
    Some(Frame { tick, cycles: numbers.next()?.parse().ok()?, hits: numbers.next()?.parse().ok()? })
}

/// The Amiga's pixels in a dump of the X screen, which ends in four bytes for each of its own.
fn picture(dump: &[u8]) -> Vec<[u8; 3]> {
    let pixels = dump[dump.len() - 4 * WINDOW[0] * WINDOW[1]..].as_chunks().0;
    let places = (0..256)
        .flat_map(|y| (0..320).map(move |x| (CORNER[1] + 2 * y) * WINDOW[0] + CORNER[0] + 2 * x));
    places.map(|at| pixels[at]).map(|[blue, green, red, _]| [red, green, blue]).collect()
}
