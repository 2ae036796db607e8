//! A bound game, as an engine that can be verified.

mod player;
mod slider;

pub use player::Player;
pub use slider::{Slider, Slides};
