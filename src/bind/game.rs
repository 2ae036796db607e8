//! A game that has been bound and verified. A copy of it can be worked in the same way.

use std::path::PathBuf;

use super::binding::{BindError, Miss};
use super::drivers::{Playable, Tongue};
use super::engines::{Player, Slider};
use super::project::Project;
use super::seat::{Credit, Seat};
use super::study::{self, Lore};
use crate::build::Options;
use crate::cases::engine::Scope;
use crate::protocol::Mode;
use crate::verify::VerifyError;
use crate::verify::engine::Engine;

pub struct BoundGame {
    pub(super) tongue: &'static Tongue,
    /// The program that is played, unless its functions are called.
    pub(super) program: Option<Playable>,
    pub(super) workings: Workings,
    pub scope: Scope,
}

pub(super) enum Workings {
    Played(Box<(Seat, Lore)>),
    Slid(Box<Slider>),
}

impl BoundGame {
    /// Those of its sources.
    pub fn extensions(&self) -> &'static str {
        self.tongue.extensions
    }

    pub fn mode(&self) -> Mode {
        if let Workings::Played(_) = self.workings { Mode::Play } else { Mode::Moves }
    }

    /// Builds it again with these options, which is the game from now on. Gives its scratch folder.
    pub fn rebuild(
        &mut self,
        project: &Project,
        options: &Options,
    ) -> Result<Result<PathBuf, Miss>, BindError> {
        let mut tools = (self.tongue.open)(project, options)?;
        let hosted = match &self.program {
            Some(program) => tools.host_program(program)?,
            None => tools.host_functions()?,
        };
        let host = match hosted {
            Ok((host, _)) => host,
            Err(miss) => return Ok(Err(miss)),
        };
        let scratch = host.program().scratch.path().to_owned();
        match &mut self.workings {
            Workings::Slid(slider) => slider.host = host,
            Workings::Played(game) => {
                game.0.host = host;
                // A script shows only as it is loaded that it does not compile, and a page goes on without it.
                let error = (!self.tongue.is_compiled).then(|| game.0.launch()).transpose()?;
                let said = error.and_then(|it| it.error()).map(|it| it.message);
                if let Some(said) = said.filter(|it| it.contains("SyntaxError")) {
                    return Ok(Err(Miss::DoesNotBuild(said)));
                }
            }
        }
        Ok(Ok(scratch))
    }

    /// Lends it as an engine on which experiments are made.
    pub fn experiment<T>(
        &mut self,
        seed: u64,
        work: impl FnOnce(&mut dyn Engine) -> Result<T, VerifyError>,
    ) -> Result<T, VerifyError> {
        match &mut self.workings {
            Workings::Played(game) => {
                let (seat, lore) = &mut **game;
                let is_first_enough =
                    seat.credit.get() == Credit::FirstSoFar && !seat.writers.is_empty();
                study::open_for_experiments(seat)?;
                if is_first_enough && !seat.host.shows_its_memory() {
                    seat.credit.set(Credit::First);
                }
                let mut player = Player::new(seat, lore, &self.scope, seed, false);
                player.is_under_experiment = true;
                work(&mut player)
            }
            Workings::Slid(slider) => {
                slider.start_afresh(seed);
                work(&mut **slider)
            }
        }
    }
}
