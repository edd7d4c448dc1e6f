//! Megablast, judged by its reports and traces, and played from a script.

mod measuring;
mod playing;
mod trace;

use beamtime::host::{Run, RunError};
use beamtime::prelude::*;
use beamtime_demos::megablast::Megablast;
use serde_json::Value;

fn megablast() -> App {
    let mut app = App::new();
    app.add_plugins(Megablast);
    app
}

/// Runs the demo headless with `args`, and reads the file that the option `output` wrote.
fn run_for(output: &str, args: &str) -> (String, Result<AppExit, RunError>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("output");
    let args = args.split(' ').chain(["--headless", output, path.to_str().unwrap()]);
    let end = Run::with_args(megablast(), args).unwrap().finish();
    (std::fs::read_to_string(path).unwrap_or_else(|_| panic!("no file after {end:?}")), end)
}

fn report(args: &str) -> Value {
    serde_json::from_str(&run_for("--report", args).0).unwrap()
}

/// The count called `key` of the rule called `name`.
fn count(report: &Value, name: &str, key: &str) -> u64 {
    let rule = report["rules"].as_array().unwrap().iter().find(|rule| rule["name"] == name);
    rule.unwrap()[key].as_u64().unwrap()
}

fn cycles(report: &Value, category: &str, statistic: &str) -> f64 {
    report["cycles"][category][statistic].as_f64().unwrap()
}
