//! `noughts completions` and `noughts man`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;

pub fn completions(shell: Shell) -> io::Result<()> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "noughts", &mut script);
    io::stdout().write_all(&script)
}

/// One page for everything, since no pages are installed for the subcommands.
pub fn man_page() -> io::Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let out = &mut io::stdout().lock();
    let page = Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    for command in root.get_subcommands() {
        let page = Man::new(command.clone());
        let mut text = Vec::new();
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        writeln!(out, ".SH \"NOUGHTS {}\"", command.get_name().to_uppercase())?;
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    writeln!(out, ".SH EXAMPLES\n.nf")?;
    let examples = root.get_after_help().map(ToString::to_string);
    for line in examples.unwrap_or_default().lines().skip(1) {
        writeln!(out, "{}", line.trim_start().replace('-', "\\-"))?;
    }
    writeln!(out, ".fi\n.SH \"EXIT STATUS\"")?;
    writeln!(out, "0 done, 1 failed, 2 wrong arguments or a command that cannot start.")
}
