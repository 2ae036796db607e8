//! An engine's own cases: read from `--inputs`, and written by `--save`.

use std::path::{Path, PathBuf};

use super::{files, inputs};
use crate::board::{self, Direction};
use crate::protocol::{Bounds, Mode, Request, TurnKind, script, wire};
use crate::report::errors::CommandError;
use crate::report::{Notice, Remarks, Unreplayable};
use crate::verify::Verification;
use crate::verify::engine::WrongTurn;

/// The requests in these files, as they are asked in `mode`. A bare board is moved every way.
pub fn read(paths: &[PathBuf], mode: Mode, bounds: Bounds) -> Result<Vec<Request>, CommandError> {
    let mut requests = Vec::new();
    for path in paths {
        for file in inputs::files_of(path)? {
            for request in of_file(&file)? {
                match (request.mode(), mode) {
                    (Mode::Games, Mode::Games) => requests.push(request),
                    (_, Mode::Games) => return Err(CommandError::NotAGame(file)),
                    _ => requests.extend(
                        request
                            .turns(bounds)?
                            .into_iter()
                            .filter_map(|turn| Some(mode.request(turn.before, turn.direction?))),
                    ),
                }
            }
        }
    }
    Ok(requests)
}

fn of_file(file: &Path) -> Result<Vec<Request>, CommandError> {
    let text = files::read_text(file)?;
    if script::holds_requests(&text) {
        return script::requests(&text).map_err(|it| CommandError::NotAScript(file.to_owned(), it));
    }
    let list =
        board::read_list(&text).map_err(|it| CommandError::NotABoard(file.to_owned(), it))?;
    let moves =
        list.iter().flat_map(|it| Direction::ALL.map(|way| Request::Move(it.board.clone(), way)));
    Ok(moves.collect())
}

/// Why `--inputs` cannot be relied on to give a failure again, if it cannot.
fn obstacle(found: &WrongTurn, can_load: bool) -> Option<Unreplayable> {
    match found.turn.kind {
        _ if found.request.is_some() => None,
        TurnKind::Reset => Some(Unreplayable::NewGame),
        TurnKind::Key if can_load => Some(Unreplayable::OnlyInPlay),
        TurnKind::Key => Some(Unreplayable::NoLoad),
        TurnKind::Load | TurnKind::Move | TurnKind::Play => None,
    }
}

/// Saves the requests of each defect as `NAME.in`, and the reply that is due to the last as `NAME.out`.
pub fn write_all(
    folder: &Path,
    verification: &Verification,
    mode: Mode,
    remarks: &mut Remarks,
) -> Result<(), CommandError> {
    let can_load = verification.engine_coverage().is_some_and(|met| met.tally.loads > 0);
    for found in verification.defects().iter().filter_map(|defect| defect.example.as_ref()) {
        let requests = WrongTurn { request: found.replay(), ..found.clone() }.requests();
        let path = files::save_case(folder, &requests, &wire::line_of(&found.expected(), mode))?;
        remarks
            .notices
            .extend(obstacle(found, can_load).map(|it| Notice::NotReplayable(path.clone(), it)));
        remarks.saved.push(path);
    }
    Ok(())
}
