use clap_complete::Shell;

use crate::output;

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args, mut program: clap::Command) -> anyhow::Result<()> {
    let name = program.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, &name, &mut script);
    // For Bash, clap_complete spells a hyphen in the program's name in two ways, and then no subcommand matches.
    let misspelt = name.replace('-', "__subcmd__");
    let script = String::from_utf8_lossy(&script).replace(&misspelt, &name.replace('-', "__"));
    output::verbatim(script.trim_end())
}
