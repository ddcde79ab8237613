use std::sync::Arc;

use proptest::prelude::*;

use super::{compare::Comparison, *};
use crate::{geometry::Point, id::Id, seeded};

impl Names for KeyTable {
    fn resolve(&mut self, name: &str) -> Result<(Variable, ValueType), Fault> {
        Ok((Variable::Slot(self.intern(name)), ValueType::Any))
    }
}

impl Scope for Blackboard {
    fn blackboard(&self) -> Option<&Blackboard> {
        Some(self)
    }

    fn host_value(&self, index: u32) -> Value {
        self.slot(index).clone()
    }

    fn locate(&self, entity: &Id) -> Option<Point> {
        (entity.as_str() == "player").then_some(Point::new(3.0, 4.0))
    }
}

fn evaluate(text: &str) -> Result<Value, Fault> {
    let mut keys = KeyTable::default();
    let (expr, _) = compile(text, &mut keys)?;
    let mut blackboard = Blackboard::new(Arc::new(keys));
    blackboard.set("health", 20.0);
    blackboard.set("hit-count", 2.0);
    blackboard.set("post", Point::new(1.0, 2.0));
    Ok(expr.value(&blackboard))
}

#[test]
fn expressions_give_what_the_manual_says() {
    let cases = [
        ("health < 30 and not alerted", "true"),
        ("1 + 2 * 3 - -4 / 2", "9"),
        ("NOT 1 > 2 Or False", "true"),
        ("-1 % 4", "3"),
        ("`hit-count` * 1.5e-1", "0.3"),
        ("unset", "null"),
        ("unset < 1 or unset >= 1 or null <= null", "false"),
        ("unset == null and unset != 0", "true"),
        ("unset + 1", "null"),
        ("1 / 0", "null"),
        ("post * 2 + [1, health]", "[3, 24]"),
        ("post[1] + [5, 6, 7][-1]", "9"),
        ("post[2]", "null"),
        ("distance([0, 0], @player)", "5"),
        ("distance(post, @ghost)", "null"),
        ("angle([0, 0], direction(90))", "90"),
        ("min(3, 1, 2) + max(1, 9) + len([1, 2, 3]) + len('ab') + len(unset)", "15"),
        ("contains([@a, @player], @player)", "true"),
        ("if(health > 50, 'well', 'hu' + \"rt\")", "'hurt'"),
        ("first(unset, post)", "[1, 2]"),
        ("clamp(health, 0, 10) + abs(-1) + floor(1.9) + ceil(0.1) + round(2.5) + sqrt(4)", "18"),
    ];
    for (text, expected) in cases {
        assert_eq!(evaluate(text).unwrap().to_string(), expected, "{text}");
    }
}

#[test]
fn a_fault_marks_the_offending_part_and_gives_a_remedy() {
    let cases = [
        ("a && b", "&", "write `and`"),
        ("a = 1", "=", "compare with `==`"),
        ("1 < a < 3", "1 < a", "write `a < b and b < c`"),
        ("distanse(a, b)", "distanse", "did you mean \"distance\"?"),
        ("distance(a)", "distance", "write distance(a, b)"),
        ("len(3) > 1", "3", "give it a list or text"),
        ("a * 'b'", "a * 'b'", "use numbers, or points"),
        ("@a == 'a'", "@a == 'a'", "write an entity as @id, such as @player"),
        ("(a", "", "close the bracket"),
        ("a b", "b", "join the parts with an operator"),
    ];
    for (text, marked, remedy) in cases {
        let fault = evaluate(text).unwrap_err();
        assert_eq!((&text[fault.at], fault.remedy.as_str()), (marked, remedy), "{text}");
    }
}

#[test]
fn huge_expressions_are_refused_before_they_exhaust_the_stack() {
    assert!(evaluate(&"(".repeat(900)).unwrap_err().message.contains("nested"));
    assert!(evaluate(&"1+".repeat(100_000)).unwrap_err().message.contains("parts"));
    assert_eq!(evaluate(&("1+".repeat(499) + "1")), Ok(Value::Number(500.0)));
}

#[test]
fn a_list_that_keeps_wrapping_itself_becomes_null() {
    let wrapped =
        std::iter::successors(Some(Value::from(true)), |value| Some(Value::list(vec![value.clone()])));
    assert_eq!(wrapped.take(100).position(|value| value == Value::Null), Some(17));
}

/// Numbers at which a comparison could be off by the least step, and any others.
fn finite_number() -> impl Strategy<Value = f64> {
    let edges = vec![0.0, -0.0, 5e-324, -5e-324, 1.0, -1.0, 0.1, f64::MAX, f64::MIN];
    prop_oneof![
        prop::sample::select(edges),
        prop::num::f64::NORMAL | prop::num::f64::NEGATIVE | prop::num::f64::POSITIVE
    ]
}

proptest! {
    #![proptest_config(seeded(2048))]

    #[test]
    fn a_comparison_with_a_constant_agrees_with_the_general_one(limit in finite_number(), other in finite_number()) {
        let mut keys = KeyTable::default();
        let slot = keys.intern("key");
        let mut blackboard = Blackboard::new(Arc::new(keys));
        let numbers = [limit, -limit, limit.next_up(), limit.next_down(), other, f64::INFINITY, f64::NAN];
        let others = [Value::Null, true.into(), "1".into(), Point::splat(limit).into()];
        for value in numbers.map(Value::Number).into_iter().chain(others) {
            blackboard.set_slot(slot, value);
            for (_, comparison) in Comparison::ALL {
                for key in [Variable::Slot(slot), Variable::Host(slot)] {
                    let (left, right) = (Expr::Read(key), Expr::Constant(limit.into()));
                    let fast = Expr::comparison(comparison, left.clone(), right.clone());
                    prop_assert!(matches!(fast, Expr::CompareSlot(..) | Expr::CompareHost(..)));
                    let general = Expr::Compare(comparison, Box::new([left, right]));
                    prop_assert_eq!(fast.value(&blackboard), general.value(&blackboard));
                }
            }
        }
    }

    #[test]
    fn any_text_evaluates_or_has_a_fault_inside_it(text in r"([-+*/%<=()\[\],'`@. é]|1|e|post|min|not ){0,10}") {
        if let Err(fault) = evaluate(&text) {
            prop_assert!(text.get(fault.at).is_some());
        }
    }
}
