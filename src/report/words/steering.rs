//! What a pass has left unreached.

use itertools::Itertools;

use crate::pipeline::Steered;
use crate::steer::UnreachedLines;
use crate::text::{Text, counted, escape_path, list, text};

/// No more stretches of lines are named.
const MOST_STRETCHES: usize = 8;

/// A solution has one file, so only an engine's `names_files`.
pub fn unreached(Steered { cases, unreached, folder }: &Steered, names_files: bool) -> Text {
    let watched = counted(*cases, "watched case");
    if unreached.is_empty() {
        return Text {
            en: format!("no statement was left unreached by {watched}"),
            ko: format!("지켜본 케이스 {cases}개에서 실행되지 않은 문장 없음"),
        };
    }
    let stretches = unreached.iter().flat_map(|it| stretches(it).map(move |lines| (it, lines)));
    let (mut stretches, mut last_file) = (stretches.collect_vec(), None);
    let more = stretches.drain(MOST_STRETCHES.min(stretches.len())..).next().map_or("", |_| ", …");
    let name = |(own, lines): (&UnreachedLines, String)| {
        let path = folder.join(&own.file.path);
        let is_new = last_file.replace(path.clone()).as_ref() != Some(&path);
        if is_new && names_files { format!("{}:{lines}", escape_path(&path)) } else { lines }
    };
    let places = list(stretches.into_iter().map(name), ", ") + more;
    let places = match unreached[0].lines.len() {
        _ if names_files => Text::verbatim(places),
        1 => text!("line {places}", "{places}행"),
        _ => text!("lines {places}", "{places}행"),
    };
    let lead = Text {
        en: format!("never ran in {watched}, so not checked"),
        ko: format!("지켜본 케이스 {cases}개에서 한 번도 실행되지 않아 확인하지 못함"),
    };
    lead.join(": ", &places)
}

/// Lines that follow each other are given as the first and the last.
fn stretches(UnreachedLines { lines, .. }: &UnreachedLines) -> impl Iterator<Item = String> {
    lines.chunk_by(|one, next| one + 1 == *next).map(|stretch| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        _ => stretch[0].to_string(),
    })
}
