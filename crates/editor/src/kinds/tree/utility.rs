//! A utility selector's card, with a bar for each option's score, and its options', with one for each consideration.

use crate::{
    canvas::{Bar, Row},
    document::Json,
    graph_edit::{children, id_of},
    kinds::cards::figure,
    link::{NodeState, Outcome, ScoreState},
    theme,
};

pub const WIDTH: f32 = 320.0;
const SCORES: &str = "Scores";

/// The selector's, with no scores yet.
pub fn rows(selector: &Json) -> Vec<Row> {
    let bars = children(selector).map(|option| Row::bar(id_of(option), String::new()));
    [Row::Heading(SCORES, "the highest runs".to_owned())].into_iter().chain(bars).collect()
}

/// An option's, with no values yet.
pub fn option_rows(node: &Json) -> Vec<Row> {
    let bar = |consideration: &Json| {
        let input = consideration.text_of("input").map(|input| input.trim_start_matches(['$', '=']));
        Row::bar(consideration.text_of("name").or(input).unwrap_or("constant"), String::new())
    };
    node.items_of("considerations").iter().map(bar).collect()
}

fn bars(rows: &mut [Row]) -> impl Iterator<Item = &mut Bar> {
    rows.iter_mut().filter_map(|row| if let Row::Bar(bar) = row { Some(bar) } else { None })
}

/// Whether these are a selector's rows.
pub fn has_scores(rows: &[Row]) -> bool {
    rows.iter().any(|row| matches!(row, Row::Heading(SCORES, _)))
}

/// Whether an option was tried when it was last scored, and gave way to the next.
fn has_failed(option: &NodeState) -> bool {
    let last = option.result.as_ref().zip(option.score.as_ref()).filter(|_| option.running == 0);
    last.is_some_and(|(result, score)| {
        result.tick == score.tick && matches!(result.outcome, Outcome::Failed | Outcome::Closed)
    })
}

/// Fills in a selector's bars. `option` gives the state of each by its id.
pub fn live_rows<'a>(rows: &mut [Row], is_paused: bool, option: impl Fn(&str) -> Option<&'a NodeState>) {
    let start = rows.iter().position(|row| matches!(row, Row::Heading(SCORES, _))).unwrap_or(rows.len());
    let rows = &mut rows[start..];
    // They are the scores that made the choice on show, so an edit in a pause leaves them as they are.
    if let (Some(Row::Heading(_, remark)), true) = (rows.first_mut(), is_paused) {
        *remark = "on this tick; Step to score again".to_owned();
    }
    // Against the most that any could score, so that a bar shortens as it is held down.
    let scores = bars(rows).filter_map(|bar| option(&bar.label)?.score.as_ref());
    let highest =
        scores.flat_map(|score| [score.weight, score.value]).flatten().fold(f64::MIN_POSITIVE, f64::max);
    let contenders = bars(rows).filter_map(|bar| option(&bar.label)).filter(|state| !has_failed(state));
    let best = contenders.filter_map(|state| state.score.as_ref()?.value).reduce(f64::max);
    for bar in bars(rows) {
        let Some((state, score)) = option(&bar.label).and_then(|it| Some((it, it.score.as_ref()?))) else {
            continue;
        };
        bar.value = score.value.map_or(figure(None), |value| format!("{value:.2}"));
        bar.share = (score.value.unwrap_or(0.0) / highest) as f32;
        bar.color = if state.running > 0 { theme::RUNNING } else { theme::kind::UTILITY };
        bar.remark = match score.held_down_by() {
            _ if has_failed(state) => "could not run".to_owned(),
            _ if state.running > 0 && score.value < best => "kept by stickiness".to_owned(),
            Some(weakest) => format!("held down by {}", weakest.name),
            None => String::new(),
        };
    }
}

/// Fills in an option's bars, which come before any heading.
pub fn live_option_rows(rows: &mut [Row], score: &ScoreState) {
    let end = rows.iter().position(|row| matches!(row, Row::Heading(..))).unwrap_or(rows.len());
    for (bar, part) in bars(&mut rows[..end]).zip(&score.considerations) {
        let is_weakest = score.held_down_by().is_some_and(|weakest| std::ptr::eq(weakest, part));
        bar.remark = format!("is {}", figure(part.input));
        bar.value = format!("×{:.2}", part.output);
        bar.share = part.output as f32;
        bar.color = if is_weakest { theme::kind::UTILITY } else { theme::FAINT };
    }
}
