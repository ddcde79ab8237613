//! `glassmind trace` for a circuit.

use std::{io::Write, path::Path};

use serde_json::json;

use super::{Failure, accept};
use crate::{
    circuit::{Board, Role},
    document::{FileKind, Problems, Source, Span, files},
    project::{Loader, Project},
};

pub(super) fn run(
    circuit: &str,
    inputs: &Path,
    project: &Project,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let mut problems = Problems::default();
    let found = project.resolve(FileKind::Circuit, circuit, &mut problems);
    let circuit =
        found.and_then(|(project, document)| Loader::new(&project).circuit_file(&document, &mut problems));
    let lines = circuit.as_ref().and_then(|circuit| {
        let source = files::read_source(inputs, &mut problems)?;
        Some(read_lines(&source, circuit.inputs().count(), &mut problems))
    });
    let (circuit, lines) = accept(circuit.zip(lines), problems)?;

    let mut board = Board::new(circuit.clone());
    for (tick, line) in (1..).zip(lines) {
        for (input, on) in circuit.ports_of(Role::Input).zip(line) {
            board.give(input.node, on);
        }
        board.settle(tick, |_, _| {});
        let digit = |on| if on { '1' } else { '0' };
        let outputs: String =
            circuit.ports_of(Role::Output).map(|output| digit(board.value(output.node))).collect();
        writeln!(out, "{}", json!({ "tick": tick, "outputs": outputs }))?;
    }
    Ok(())
}

/// Spaces are ignored. So are blank lines, unless the circuit has no inputs and they are its ticks.
fn read_lines(source: &Source, inputs: usize, problems: &mut Problems) -> Vec<Vec<bool>> {
    let (mut report, mut lines, mut start) = (problems.about(source), Vec::new(), 0);
    let ending = if source.text.contains('\n') { '\n' } else { '\r' };
    for line in source.text.split_inclusive(ending) {
        let marks = || line.char_indices().filter(|(_, mark)| !mark.is_whitespace());
        let digits: Vec<bool> = marks().map(|(_, mark)| mark == '1').collect();
        if let Some((at, mark)) = marks().find(|(_, mark)| !matches!(mark, '0' | '1')) {
            let span = Span::new(start + at, start + at + mark.len_utf8());
            report.error(span, format!("an input cannot be {mark:?}"), "write 0 or 1");
        } else if digits.len() == inputs {
            lines.push(digits);
        } else if !digits.is_empty() {
            report.error(
                Span::new(start, start + line.trim_end().len()),
                format!(
                    "this line has {} of the digits 0 and 1, and the circuit needs {inputs}",
                    digits.len()
                ),
                "write one for each `input` node, in file order",
            );
        }
        start += line.len();
    }
    lines
}
