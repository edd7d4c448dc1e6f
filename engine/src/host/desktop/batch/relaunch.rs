//! Runs of the same game in other processes. An `App` cannot be cloned, so each starts afresh.

use crate::host::RunError;
use crate::host::plan::Plan;
use crate::profile::Report;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// How often to look for runs that have ended.
const POLL: Duration = Duration::from_millis(1);

/// Starts the game again with the options of a [`Plan`], and reads the reports.
pub(crate) struct Relauncher {
    /// The option that is being served, for messages.
    option: &'static str,
    launch: Vec<OsString>,
    shared: Vec<OsString>,
}

/// A run in another process, which is stopped if it is dropped.
struct Job {
    index: u64,
    words: Vec<String>,
    child: Child,
    stderr: std::fs::File,
    folder: tempfile::TempDir,
}

impl Relauncher {
    /// The runs will have the plan's length, budget, input and game options.
    pub(crate) fn new(option: &'static str, plan: &Plan) -> Result<Self, RunError> {
        let Some(launch) = plan.line.launch.clone() else {
            let cause = "starts the game again, which needs the process's own command line";
            return Err(RunError::Failed(format!("{option} {cause}")));
        };
        let options = &plan.options;
        let mut shared: Vec<OsString> = vec!["--headless".into()];
        shared.extend(plan.ticks.map(|ticks| format!("--ticks={ticks}").into()));
        shared.extend(options.budget.map(|budget| format!("--budget={budget}").into()));
        shared.extend(options.random_input.then(|| "--random-input".into()));
        if let Some(path) = &options.replay {
            if path == "-" || !path.is_file() {
                let cause = format!("{option} reads it again for each run, so it must be a file");
                return Err(RunError::of_file("replay", path, cause));
            }
            // In one word, since the name may start with a dash.
            let replay = OsString::from_iter(["--replay=".as_ref(), path.as_os_str()]);
            shared.extend(["--input-only".into(), replay]);
        }
        shared.extend(plan.setup.options.iter().map(OsString::from));
        Ok(Self { option, launch, shared })
    }

    /// Plays `count` runs, one on each core, with the further `words` for each. Reports arrive
    /// in any order.
    pub(crate) fn play(
        &self,
        count: u64,
        words: impl Fn(u64) -> Vec<String>,
        mut take: impl FnMut(u64, Report),
    ) -> Result<(), RunError> {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left");
        let bar = ProgressBar::new(count).with_style(style.expect("the template is valid"));
        let bar = bar.with_finish(ProgressFinish::AndClear);
        let failed = |cause: io::Error| RunError::Failed(format!("{}: {cause}", self.option));
        let (mut waiting, mut jobs) = (0..count, Vec::new());
        while bar.position() < count {
            for index in waiting.by_ref().take(cores - jobs.len()) {
                jobs.push(self.start(index, words(index)).map_err(failed)?);
            }
            std::thread::sleep(POLL);
            let ended = |job: &mut Job| !matches!(job.child.try_wait(), Ok(None));
            for mut job in jobs.extract_if(.., ended) {
                RunError::unless_interrupted()?;
                take(job.index, job.report().map_err(failed)?);
                bar.inc(1);
            }
            RunError::unless_interrupted()?;
        }
        Ok(())
    }

    fn start(&self, index: u64, words: Vec<String>) -> io::Result<Job> {
        let (folder, stderr) = (tempfile::tempdir()?, tempfile::tempfile()?);
        let child = Command::new(this_program()?)
            .args(&self.launch)
            .arg("--report")
            .arg(report_in(folder.path()))
            .args(&words)
            .args(&self.shared)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(stderr.try_clone()?)
            .spawn()?;
        Ok(Job { index, words, child, stderr, folder })
    }
}

/// On Linux, this is the running program even once its file has been replaced by a new build.
fn this_program() -> io::Result<PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

fn report_in(folder: &Path) -> PathBuf {
    folder.join("report.json")
}

impl Job {
    fn report(&mut self) -> io::Result<Report> {
        if let Ok(report) = std::fs::read(report_in(self.folder.path())) {
            return Ok(serde_json::from_slice(&report)?);
        }
        let (status, mut said) = (self.child.wait()?, String::new());
        self.stderr.rewind()?;
        self.stderr.read_to_string(&mut said)?;
        let words = self.words.join(" ");
        Err(io::Error::other(format!("the run with {words} failed ({status})\n{said}")))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
