pub fn run() -> anyhow::Result<()> {
    super::output::line(chicane_pipeline::export::schema().trim_end())
}
