//! What `--save-adapter` writes: how a game was bound, or a start for its user to finish.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::binding::BindError;
use super::host::Act;
use super::project::has_extension;
use super::seat::Controls;
use crate::source::line_at;
use crate::text::regex;

const LEGEND: &str = "\
# How a game is made to move. Change what is not as you would play it.
#   path     its folder or file, from this file's folder
#   program  the file that a player starts
#   opening  what leads through its menus, such as \"press Enter\" or \"click New game\"
#   keys     for left, right, up and down: Left, Right, Up, Down, or what is typed
#   entry    the function that moves, where no program is played
";

/// Extensions, what begins a comment, and an adapter that lacks only the call of a game.
const STARTERS: [(&str, &str, &str); 5] = [
    ("py", "#", include_str!("starters/starter.py")),
    ("js cjs", "//", include_str!("starters/starter.cjs")),
    ("java", "//", include_str!("starters/Starter.java")),
    ("c cpp cc", "//", include_str!("starters/starter.c")),
    ("rs", "//", include_str!("starters/starter.rs")),
];

/// What is left out of it is sought, as without it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameRecipe {
    pub path: PathBuf,
    pub program: Option<String>,
    pub opening: Option<Vec<MenuStep>>,
    pub keys: Option<[String; 4]>,
    pub entry: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct MenuStep(Act);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RecipeFile {
    game: GameRecipe,
}

impl GameRecipe {
    /// That of a program which is played with these controls.
    pub(super) fn of_program(program: &str, controls: &Controls) -> Self {
        let opening = Some(controls.opening.iter().cloned().map(MenuStep).collect());
        Self { program: Some(program.into()), opening, keys: controls.keys(), ..Self::default() }
    }

    /// It is known by its table, whatever its file is called. There is none in any other text.
    pub fn read(path: &Path, text: &str) -> Result<Option<Self>, BindError> {
        if !regex!(r"\A(\s*#.*\n)*\s*\[game\]").is_match(text) {
            return Ok(None);
        }
        let RecipeFile { game } = toml::from_str(text).map_err(|error| BindError::BadAdapter {
            line: line_at(text, error.span().map_or(0, |it| it.start)),
            reason: error.message().into(),
        })?;
        Ok(Some(Self { path: path.with_file_name("").join(&game.path), ..game }))
    }

    pub(super) fn opening(&self) -> Vec<Act> {
        self.opening.iter().flatten().map(|step| step.0.clone()).collect()
    }
}

/// The text of `file`, an adapter of the game at `game`. `command` is the one that runs it.
pub fn adapter(file: &Path, game: &Path, recipe: Option<&GameRecipe>, command: &str) -> String {
    let starter = STARTERS.iter().find(|it| recipe.is_none() && has_extension(file, it.0));
    if let Some((_, comment, code)) = starter {
        return format!("{comment} {command}\n{code}");
    }
    let [file, game] = [file, game].map(|it| std::path::absolute(it).unwrap_or(it.into()));
    let below = file.parent().and_then(|folder| game.strip_prefix(folder).ok());
    let path = below.map_or(game.to_string_lossy().into(), super::name_of).into();
    let game = GameRecipe { path, ..recipe.cloned().unwrap_or_default() };
    let table = toml::to_string(&RecipeFile { game }).expect("it holds only text");
    format!("# {command}\n{LEGEND}\n{table}")
}

impl TryFrom<String> for MenuStep {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.split_once(' ') {
            Some(("press", key)) => Ok(Self(Act::press(key))),
            Some(("click", button)) => Ok(Self(Act::click(button))),
            _ => Err("expected `press KEY` or `click BUTTON`"),
        }
    }
}

impl From<MenuStep> for String {
    fn from(MenuStep(act): MenuStep) -> Self {
        let (verb, words) = act.parts();
        format!("{verb} {}", words.concat())
    }
}
