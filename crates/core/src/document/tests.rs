use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::{record, seeded};

fn parsed(bytes: &[u8]) -> Json {
    let mut problems = Problems::default();
    let document = Document::from_bytes("f.json", bytes, &mut problems);
    assert!(problems.is_empty(), "{problems}");
    document.unwrap().root
}

fn places(problems: &Problems) -> Vec<String> {
    problems.iter().map(|p| format!("{}:{} {}", p.line, p.column, p.message)).collect()
}

fn faults(bytes: &[u8]) -> Vec<String> {
    let mut problems = Problems::default();
    Document::from_bytes("f.json", bytes, &mut problems);
    places(&problems)
}

#[test]
fn every_encoding_and_habit_gives_the_same_value() {
    let text = "// Über\r\n{ \"name\": \"月\", /* on */ \"on\": TRUE,\r\n \"at\": [1, 2,], }\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let marked = [
        [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
        [b"\xFF\xFE", &little[..]].concat(),
        [b"\xFE\xFF", &big[..]].concat(),
    ];
    for bytes in [text.into()].into_iter().chain(marked) {
        assert_eq!(parsed(&bytes).to_plain(), json!({"name": "月", "on": true, "at": [1, 2]}));
    }
}

#[test]
fn a_legacy_encoding_is_refused_at_its_first_bad_character() {
    assert_eq!(faults(b"{\n \"a\": \"caf\xE9\" }"), ["2:11 this character is not valid UTF-8"]);
}

#[test]
fn a_bad_byte_is_placed_in_any_encoding_and_after_a_true_replacement_character() {
    let after_replacement = ["\u{FEFF}\"\u{FFFD}a".as_bytes(), b"\xFF\""].concat();
    assert_eq!(faults(&after_replacement), ["1:4 this character is not valid UTF-8"]);
    assert_eq!(faults(b"\xFF\xFE[\0\n\0\0\xDC]\0"), ["2:1 this character is not valid UTF-16LE"]);
    assert_eq!(faults(b"\xFE\xFF\0[\0]\0"), ["1:3 this character is not valid UTF-16BE"]);
}

#[test]
fn utf16_with_no_mark_gets_one_message_that_says_so() {
    let cause = "this is a zero byte, so the file is not text or is UTF-16 with no byte-order mark";
    for text in ["{ \"a\": 1 }", "{ \"a\": \"café\" }"] {
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(faults(&little), [format!("1:2 {cause}")]);
        assert_eq!(faults(&big), [format!("1:1 {cause}")]);
    }
}

#[test]
fn one_pass_finds_every_small_slip() {
    let text = "{\n a: 1,\n \"b\": 'x'\n \"c\": .5,\n \"b\": NaN,,\n}";
    let expected = [
        "2:2 this key has no quotes",
        "3:7 JSON does not quote text with '",
        "4:2 a comma is missing before this",
        "4:7 \".5\" is not how JSON writes a number",
        "5:2 duplicate key \"b\"",
        "5:7 \"NaN\" is not a finite number",
        "5:11 there is a comma too many",
    ];
    assert_eq!(faults(text.as_bytes()), expected);
}

#[test]
fn a_cut_file_points_at_what_is_left_open() {
    assert_eq!(faults(b"{\n \"a\": [1, 2"), ["2:7 the file ends inside this list"]);
    assert_eq!(faults(b"{ \"a\": [1 }"), ["1:11 } cannot close the list from line 1"]);
    assert_eq!(faults(b" "), ["1:1 the file is empty"]);
}

#[test]
fn bottomless_nesting_is_refused() {
    assert_eq!(faults(&[b'['; 100_000]), ["1:322 lists and objects are nested more than 320 deep"]);
}

#[test]
fn a_problem_shows_the_offending_text_and_a_remedy() {
    let mut problems = Problems::default();
    Document::from_text("f.json", "{\n\t\"月\": nope }", &mut problems);
    let expected = "f.json:2:7: error: \"nope\" is not a JSON value\n  | \"月\": nope }\n  |       ^^^^\n  = put text in double quotes";
    assert_eq!(problems.to_string(), expected);
}

#[test]
fn formatting_keeps_comments_where_they_were() {
    let text = "// head\n{\n  // before\n  \"a\": [1, 2], // after\n  \"b\": {\n    // alone\n  }\n  // last\n}\n// foot\n";
    assert_eq!(parsed(text.as_bytes()).to_file_text(), text);
}

record! {
    struct Sample: Record {
        /// A count.
        count: u64 as (Shape::Integer { min: 1, max: 20 }),
        /// A keyword.
        mode: String as (Shape::Keyword(&["fast", "slow"])) = "slow",
        /// A point.
        at: Option<crate::geometry::Point>,
    }
}

fn read_sample(text: &str) -> (Option<Sample>, Problems) {
    let mut problems = Problems::default();
    let document = Document::from_text("f.json", text, &mut problems).unwrap();
    let sample = read(&document.root, &Sample::shape(), "the sample", &mut problems.about(&document.source));
    (sample, problems)
}

#[test]
fn whole_floats_and_any_letter_case_are_understood() {
    let (sample, problems) = read_sample(r#"{"Count": 12.0, "mode": "FAST", "note": "hi"}"#);
    assert!(problems.is_empty(), "{problems}");
    let sample = sample.unwrap();
    assert_eq!((sample.count, sample.mode.as_str(), sample.at), (12, "fast", None));
}

#[test]
fn every_bad_field_is_reported_with_its_remedy() {
    let (sample, problems) = read_sample(r#"{"count": 1.5, "mod": 1, "at": [1, "2"], "COUNT": 3}"#);
    assert!(sample.is_none());
    let remedies: Vec<_> = problems.iter().map(|problem| problem.remedy.as_str()).collect();
    let expected = [
        "write a whole number from 1 to 20",
        "did you mean \"mode\"?",
        "remove the quotes",
        "keep one of them: letter case does not tell fields apart",
    ];
    assert_eq!(remedies, expected);
}

/// Valid JSON with a comment or a line break possible between any two tokens.
fn commented_json() -> impl Strategy<Value = String> {
    let gap = || prop::sample::select(vec!["", "", " ", "\n", "/*c*/", "//c\n", "/*c\n*/", " //c\n//c\n"]);
    let scalar = prop::sample::select(vec!["1", "2.5", "null", "\"a\\n\""]).prop_map(str::to_owned);
    let value = scalar.prop_recursive(4, 40, 5, move |inner| {
        let entries = prop::collection::vec((gap(), gap(), inner, gap()), 0..5);
        (any::<bool>(), entries, gap()).prop_map(|(is_list, entries, last)| {
            let entry = |(index, (a, b, value, c)): (usize, &(&str, &str, String, &str))| match is_list {
                true => format!("{a}{value}{c},"),
                false => format!("{a}\"k{index}\"{b}:{a}{value}{c},"),
            };
            let body: String = entries.iter().enumerate().map(entry).collect();
            if is_list { format!("[{body}{last}]") } else { format!("{{{body}{last}}}") }
        })
    });
    (gap(), value, gap()).prop_map(|(before, value, after)| format!("{before}{value}{after}"))
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn formatting_loses_nothing_and_settles_at_once(text in commented_json()) {
        let original = parsed(text.as_bytes());
        let formatted = original.to_file_text();
        let again = parsed(formatted.as_bytes());
        prop_assert_eq!(again.to_plain(), original.to_plain());
        prop_assert_eq!(formatted.matches('c').count(), text.matches('c').count());
        prop_assert_eq!(again.to_file_text(), formatted);
    }

    #[test]
    fn the_parser_agrees_with_serde_json_or_says_why_not(text in r#"[\[\]{}:,"'\\/*a1. \né“-]{0,14}"#) {
        let mut problems = Problems::default();
        let ours = Document::from_text("f.json", &text, &mut problems);
        prop_assert!(ours.is_some() || problems.has_errors());
        if let Ok(theirs) = serde_json::from_str::<serde_json::Value>(&text) {
            prop_assert_eq!(ours.map(|document| document.root.to_plain()), Some(theirs));
        }
    }
}
