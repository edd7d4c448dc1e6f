//! Where the cycles went. Everything here reads the ledger, and never writes it.

mod advice;
mod bases;
pub mod overlay;
mod peaks;
mod perfetto;
mod report;
mod stats;
mod summary;
mod table;
mod trace;

pub use report::AddReportKey;
pub use serde_json::{Value, json};

pub(crate) use advice::describe;
pub(crate) use perfetto::PerfettoFile;
pub(crate) use report::{Report, ReportFile};
pub(crate) use summary::Summary;
pub(crate) use table::{Table, count, counted};
pub(crate) use trace::TraceFile;

use overlay::{AddPage, MemoryPage};

pub(crate) fn plugin(app: &mut bevy_app::App) {
    app.add_page::<MemoryPage>();
}
