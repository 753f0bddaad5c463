pub fn run() -> anyhow::Result<()> {
    crate::output::line(chicane_pipeline::export::schema().trim_end())
}
