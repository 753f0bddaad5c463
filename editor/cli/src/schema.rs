use chicane_pipeline::export;

use crate::output;

pub fn run() -> anyhow::Result<()> {
    output::verbatim(export::schema().trim_end())
}
