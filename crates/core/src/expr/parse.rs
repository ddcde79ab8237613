//! Compiles an expression, resolving its names and checking the types that are known at load.

use std::ops::Range;

use super::{
    Die, Expr, Value, ValueType, Variable,
    compare::Comparison,
    eval::Arithmetic,
    function::FUNCTIONS,
    lex::{Token, tokens},
};
use crate::document::{Json, Report, Span, did_you_mean, limits};

const RANDOM: &str = "random";

/// What is wrong with an expression, and where in its text.
#[derive(Debug, PartialEq)]
pub struct Fault {
    /// In bytes.
    pub at: Range<usize>,
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub remedy: String,
}

impl Fault {
    /// A fault at these bytes of the text.
    pub fn new(at: Range<usize>, message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { at, message: message.into(), remedy: remedy.into() }
    }

    /// The same fault, in a text with `by` more bytes in front.
    pub fn shifted(self, by: usize) -> Self {
        Self { at: self.at.start + by..self.at.end + by, ..self }
    }

    /// Reports this against the JSON string that holds the expression.
    pub fn report(self, json: &Json, report: &mut Report) {
        // An escape shifts the offsets, and then the whole string is marked.
        let is_verbatim = json.as_str().is_some_and(|text| text.len() + 2 == json.span.len());
        let start = json.span.start as usize + 1;
        let span =
            if is_verbatim { Span::new(start + self.at.start, start + self.at.end) } else { json.span };
        report.error(span, self.message, self.remedy);
    }
}

/// Tells the compiler what names mean.
pub trait Names {
    /// A fault's range is within `name`.
    fn resolve(&mut self, name: &str) -> Result<(Variable, ValueType), Fault>;

    /// Checks an `@id`. A tree serves many levels, so it cannot.
    fn check_entity(&mut self, _id: &str) -> Result<(), Fault> {
        Ok(())
    }

    /// For one call of `random`. Only a tree has a source of chance.
    fn die(&mut self) -> Option<Die> {
        None
    }
}

pub(crate) fn compile(text: &str, names: &mut dyn Names) -> Result<(Expr, ValueType), Fault> {
    let mut parser = Parser { tokens: tokens(text)?, next: 0, depth: 0, names };
    let term = parser.or()?;
    match parser.peek() {
        Token::End => Ok((term.expr, term.value_type)),
        _ => Err(Fault::new(
            parser.place(),
            "the expression should end before this",
            "join the parts with an operator",
        )),
    }
}

struct Term {
    expr: Expr,
    value_type: ValueType,
    at: Range<usize>,
}

impl Term {
    fn require(&self, wanted: &[ValueType], user: &str) -> Result<(), Fault> {
        if self.value_type.may_be(wanted) {
            return Ok(());
        }
        let wanted: Vec<_> = wanted.iter().map(ValueType::to_string).collect();
        let message = format!("`{user}` cannot take {}", self.value_type);
        Err(Fault::new(self.at.clone(), message, format!("give it {}", wanted.join(" or "))))
    }
}

struct Parser<'a> {
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    names: &'a mut dyn Names,
}

type Parsed = Result<Term, Fault>;

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn place(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn eat(&mut self, symbol: &'static str) -> bool {
        let found = self.peek() == Token::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    fn eat_operator<T: Copy>(&mut self, operators: &[(&'static str, T)]) -> Option<(&'static str, T)> {
        operators.iter().copied().find(|(symbol, _)| self.eat(symbol))
    }

    fn close(&mut self, symbol: &'static str) -> Result<(), Fault> {
        match self.eat(symbol) {
            true => Ok(()),
            false => {
                Err(Fault::new(self.place(), format!("`{symbol}` is missing here"), "close the bracket"))
            }
        }
    }

    /// A term that runs from `start` to the last token read.
    fn term(&self, start: usize, expr: Expr, value_type: ValueType) -> Term {
        Term { expr, value_type, at: start..self.tokens[self.next - 1].1.end }
    }

    fn nested(&mut self, rule: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == limits::EXPRESSION_NESTING {
            let message = format!("the expression is nested more than {} deep", limits::EXPRESSION_NESTING);
            return Err(Fault::new(self.place(), message, "compute parts of it into keys with `set`"));
        }
        self.depth += 1;
        let term = rule(self);
        self.depth -= 1;
        term
    }

    fn or(&mut self) -> Parsed {
        self.logic("or", Self::and, Expr::Or)
    }

    fn and(&mut self) -> Parsed {
        self.logic("and", Self::not, Expr::And)
    }

    fn logic(
        &mut self,
        word: &'static str,
        operand: fn(&mut Self) -> Parsed,
        join: fn(Box<[Expr; 2]>) -> Expr,
    ) -> Parsed {
        let mut left = operand(self)?;
        while self.eat(word) {
            let right = operand(self)?;
            left = self.term(left.at.start, join(Box::new([left.expr, right.expr])), ValueType::Bool);
        }
        Ok(left)
    }

    fn not(&mut self) -> Parsed {
        let start = self.place().start;
        if !self.eat("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::not)?;
        Ok(self.term(start, Expr::Not(Box::new(operand.expr)), ValueType::Bool))
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let Some((symbol, comparison)) = self.eat_operator(&Comparison::ALL) else { return Ok(left) };
        let right = self.sum()?;
        let at = left.at.start..right.at.end;
        if self.eat_operator(&Comparison::ALL).is_some() {
            return Err(Fault::new(at, "comparisons cannot be chained", "write `a < b and b < c`"));
        }
        if comparison.is_ordering() {
            left.require(&[ValueType::Number, ValueType::Text], symbol)?;
            right.require(&[ValueType::Number, ValueType::Text], symbol)?;
        }
        if !left.value_type.may_be(&[right.value_type]) && !right.value_type.may_be(&[left.value_type]) {
            let message = format!("this compares {} with {}", left.value_type, right.value_type);
            let has_entity = left.value_type == ValueType::Entity || right.value_type == ValueType::Entity;
            let remedy =
                if has_entity { "write an entity as @id, such as @player" } else { "compare like with like" };
            return Err(Fault::new(at, message, remedy));
        }
        Ok(self.term(at.start, Expr::comparison(comparison, left.expr, right.expr), ValueType::Bool))
    }

    fn sum(&mut self) -> Parsed {
        self.arithmetic(&[("+", Arithmetic::Add), ("-", Arithmetic::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        let operators =
            [("*", Arithmetic::Multiply), ("/", Arithmetic::Divide), ("%", Arithmetic::Remainder)];
        self.arithmetic(&operators, Self::negation)
    }

    fn arithmetic(
        &mut self,
        operators: &[(&'static str, Arithmetic)],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut left = operand(self)?;
        while let Some((symbol, operator)) = self.eat_operator(operators) {
            let right = operand(self)?;
            let Some(value_type) = operator.result_type(left.value_type, right.value_type) else {
                let message =
                    format!("`{symbol}` cannot combine {} and {}", left.value_type, right.value_type);
                return Err(Fault::new(left.at.start..right.at.end, message, "use numbers, or points"));
            };
            left = self.term(
                left.at.start,
                Expr::Arithmetic(operator, Box::new([left.expr, right.expr])),
                value_type,
            );
        }
        Ok(left)
    }

    fn negation(&mut self) -> Parsed {
        let start = self.place().start;
        if !self.eat("-") {
            return self.indexed();
        }
        let operand = self.nested(Self::negation)?;
        operand.require(&[ValueType::Number, ValueType::Point], "-")?;
        let expr = match operand.expr {
            Expr::Constant(Value::Number(number)) => Expr::Constant(Value::Number(-number)),
            expr => {
                Expr::Arithmetic(Arithmetic::Multiply, Box::new([expr, Expr::Constant(Value::Number(-1.0))]))
            }
        };
        Ok(self.term(start, expr, operand.value_type))
    }

    fn indexed(&mut self) -> Parsed {
        let mut list = self.atom()?;
        while self.eat("[") {
            let index = self.nested(Self::or)?;
            self.close("]")?;
            list.require(&[ValueType::List, ValueType::Point], "[ ]")?;
            index.require(&[ValueType::Number], "[ ]")?;
            list = self.term(list.at.start, Expr::Index(Box::new([list.expr, index.expr])), ValueType::Any);
        }
        Ok(list)
    }

    fn atom(&mut self) -> Parsed {
        let (token, at) = (self.peek(), self.place());
        self.next += usize::from(token != Token::End);
        let constant = |value: Value| (value.value_type(), Expr::Constant(value));
        let (value_type, expr) = match token {
            Token::Number(number) => constant(number.into()),
            Token::Text(text) => constant(text.into()),
            Token::Entity(id) => {
                self.names.check_entity(id).map_err(|fault| Fault { at: at.clone(), ..fault })?;
                constant(Value::Entity(id.into()))
            }
            Token::Symbol(word @ ("true" | "false")) => constant((word == "true").into()),
            Token::Symbol("null") => constant(Value::Null),
            Token::Symbol("(") => {
                let inner = self.nested(Self::or)?;
                self.close(")")?;
                (inner.value_type, inner.expr)
            }
            Token::Symbol("[") => {
                let items = self.arguments("]")?;
                let value_type = match &items[..] {
                    [x, y] if [x.value_type, y.value_type] == [ValueType::Number; 2] => ValueType::Point,
                    [_, _] => ValueType::Any,
                    _ => ValueType::List,
                };
                (value_type, Expr::list(items.into_iter().map(|item| item.expr).collect()))
            }
            Token::Name(name) if self.eat("(") => match name.eq_ignore_ascii_case(RANDOM) {
                true => (ValueType::Number, self.random(at.clone())?),
                false => self.call(name, at.clone())?,
            },
            Token::Name(name) => {
                let (variable, value_type) =
                    self.names.resolve(name).map_err(|fault| Fault { at: at.clone(), ..fault })?;
                (value_type, Expr::Read(variable))
            }
            Token::Symbol(_) | Token::End => {
                return Err(Fault::new(at, "a value is missing here", "write a number, a key or 'text'"));
            }
        };
        Ok(self.term(at.start, expr, value_type))
    }

    fn arguments(&mut self, closer: &'static str) -> Result<Vec<Term>, Fault> {
        let mut terms = Vec::new();
        while !self.eat(closer) {
            terms.push(self.nested(Self::or)?);
            if !self.eat(",") {
                self.close(closer)?;
                break;
            }
        }
        Ok(terms)
    }

    fn random(&mut self, at: Range<usize>) -> Result<Expr, Fault> {
        let Some(die) = self.names.die() else {
            return Err(Fault::new(
                at,
                "`random` works only in a tree",
                "have a tree write the number to a key",
            ));
        };
        let bounds = self.arguments(")")?;
        if bounds.is_empty() {
            return Ok(Expr::Random(die));
        }
        if bounds.len() != 2 {
            return Err(Fault::new(
                at,
                "`random` takes two bounds, or none",
                "write random() or random(low, high)",
            ));
        }
        for bound in &bounds {
            bound.require(&[ValueType::Number], RANDOM)?;
        }
        let lerp = FUNCTIONS.iter().find(|function| function.name == "lerp").expect("it is in the list");
        Ok(Expr::Call(lerp, bounds.into_iter().map(|bound| bound.expr).chain([Expr::Random(die)]).collect()))
    }

    fn call(&mut self, name: &str, at: Range<usize>) -> Result<(ValueType, Expr), Fault> {
        let Some(function) = FUNCTIONS.iter().find(|function| function.name.eq_ignore_ascii_case(name))
        else {
            let remedy = did_you_mean(name, FUNCTIONS.iter().map(|function| function.name).chain([RANDOM]));
            return Err(Fault::new(at, format!("unknown function `{name}`"), remedy));
        };
        let arguments = self.arguments(")")?;
        let wanted = function.takes.len();
        if arguments.len() < wanted || (arguments.len() > wanted && !function.folds) {
            let message = format!(
                "`{}` is given too {} values",
                function.name,
                if arguments.len() < wanted { "few" } else { "many" }
            );
            return Err(Fault::new(at, message, format!("write {}", function.usage)));
        }
        for (index, argument) in arguments.iter().enumerate() {
            argument.require(function.takes[index.min(wanted - 1)], function.name)?;
        }
        Ok((
            function.gives,
            Expr::Call(function, arguments.into_iter().map(|argument| argument.expr).collect()),
        ))
    }
}
