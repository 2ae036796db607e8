//! Parses the command line, with help and errors in the user's language.

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, ValueEnum};

use super::Args;
use crate::cli::console::Console;
use crate::report::words::{commands, usage};
use crate::text::Locale;

/// The value of `--lang`, which has to be known before the rest can be refused in it.
pub fn chosen_locale() -> Option<Locale> {
    let words = std::env::args_os().take_while(|word| word != "--");
    let words: Vec<String> = words.map(|word| word.to_string_lossy().into_owned()).collect();
    let value = |nth: usize| match words[nth].strip_prefix("--lang")? {
        "" => words.get(nth + 1).map(String::as_str),
        joined => joined.strip_prefix('='),
    };
    (0..words.len()).rev().find_map(|nth| Locale::from_str(value(nth)?, false).ok())
}

/// Exits after printing help. Gives nothing after printing an error.
pub fn parse(console: &Console) -> Option<Args> {
    let is_korean = console.screen.locale == Locale::Ko;
    let command = if is_korean { usage::in_korean(Args::command()) } else { Args::command() };
    let parsed = command.try_get_matches().and_then(|matches| Args::from_arg_matches(&matches));
    let refuse = |error: clap::Error| {
        let is_help = error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
        if !is_korean || is_help || !error.use_stderr() {
            error.exit();
        }
        console.tell(&commands::error(&usage::error(&error)));
    };
    parsed.map_err(refuse).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_flag_has_help_in_korean() {
        let mut root = usage::in_korean(Args::command());
        root.build();
        let is_korean = |words: Option<&clap::builder::StyledStr>| {
            words.is_some_and(|words| !words.to_string().is_ascii())
        };
        for command in root.get_subcommands().filter(|it| it.get_name() != "help").chain([&root]) {
            assert!(is_korean(command.get_about()), "{command}");
            for arg in command.get_arguments().filter(|arg| !arg.is_hide_set()) {
                assert!(is_korean(arg.get_help()), "{command} {arg}");
            }
        }
    }
}
