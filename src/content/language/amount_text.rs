//! Parses the text of an [`Amount`].

use std::iter::Peekable;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::{Amount, Expression, Operator, Owner, Quantity};
use crate::content::suggest;

/// The most characters in an amount, which also limits how deeply it nests.
pub const LONGEST: usize = 200;
/// The largest number that can be written, and the most sides on a die.
const LARGEST: i32 = 10_000;

const OWNERS: [(&str, Owner); 6] = [
    ("me", Owner::Me),
    ("it", Owner::It),
    ("attacker", Owner::Attacker),
    ("target", Owner::Target),
    ("subject", Owner::Subject),
    ("source", Owner::Source),
];

/// Splits text into numbers, words and single signs.
fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        let goes_on = |it: char| match first {
            '0'..='9' => it.is_ascii_digit(),
            _ => first.is_alphabetic() && (it.is_alphanumeric() || it == '_'),
        };
        let length = rest.find(|it| !goes_on(it)).unwrap_or(rest.len()).max(first.len_utf8());
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

fn sides(token: &str) -> Option<&str> {
    token.strip_prefix('d').filter(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_digit()))
}

fn number(token: &str) -> Result<i32, String> {
    token.parse().ok().filter(|it| *it <= LARGEST).ok_or_else(|| format!("a number is at most {LARGEST}"))
}

fn operation(operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::Operation(operator, Box::new((left, right)))
}

struct Parser<'t>(Peekable<std::vec::IntoIter<&'t str>>);

impl Parser<'_> {
    fn skips(&mut self, sign: &str) -> bool {
        self.0.next_if_eq(&sign).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        if self.skips(sign) { Ok(()) } else { Err(format!("a \"{sign}\" is missing")) }
    }

    /// Parses parts that are joined by either of two operators.
    fn chain(
        &mut self,
        operators: [(&str, Operator); 2],
        part: fn(&mut Self) -> Result<Expression, String>,
    ) -> Result<Expression, String> {
        let mut whole = part(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|it| self.skips(it.0)) {
            whole = operation(operator, whole, part(self)?);
        }
        Ok(whole)
    }

    fn sum(&mut self) -> Result<Expression, String> {
        self.chain([("+", Operator::Add), ("-", Operator::Subtract)], |parser| {
            parser.chain([("*", Operator::Multiply), ("/", Operator::Divide)], Parser::factor)
        })
    }

    fn factor(&mut self) -> Result<Expression, String> {
        if self.skips("-") {
            return Ok(match self.factor()? {
                Expression::Number(number) => Expression::Number(-number),
                other => operation(Operator::Subtract, Expression::Number(0), other),
            });
        }
        self.skips("+");
        let is_bare_die = self.0.peek().is_some_and(|it| sides(it).is_some());
        let count = if is_bare_die { Expression::Number(1) } else { self.value()? };
        match self.0.next_if(|it| sides(it).is_some()).and_then(sides).map(number).transpose()? {
            Some(sides @ 1..=1000) => Ok(Expression::Dice(count.into(), sides as u32)),
            Some(_) => Err("a die has 1 to 1000 sides".into()),
            None => Ok(count),
        }
    }

    fn value(&mut self) -> Result<Expression, String> {
        let token = self.0.next().ok_or("a number or a word is missing at the end")?;
        if token == "(" {
            let inner = self.sum()?;
            return self.expect(")").map(|()| inner);
        } else if token.starts_with(|it: char| it.is_ascii_digit()) {
            return number(token).map(Expression::Number);
        } else if !token.starts_with(char::is_alphabetic) {
            return Err(format!("there is a \"{token}\" where a number or a word should be"));
        } else if self.skips("(") {
            return self.call(token);
        }
        let (owner, word) = if self.skips(".") {
            let unknown = || format!("there is no \"{token}.\"{}", suggest(token, OWNERS.map(|it| it.0)));
            let owner = OWNERS.iter().find(|it| it.0 == token).ok_or_else(unknown)?.1;
            (owner, self.0.next().ok_or("a word is missing after the dot")?)
        } else {
            (Owner::Me, token)
        };
        Ok(match Quantity::deserialize(StrDeserializer::<Error>::new(word)) {
            Ok(quantity) => Expression::Quantity(owner, quantity),
            Err(_) => Expression::Name(owner, word.to_string().into()),
        })
    }

    fn call(&mut self, function: &str) -> Result<Expression, String> {
        let operator = match function {
            "half" => Operator::Divide,
            "min" => Operator::Min,
            "max" => Operator::Max,
            _ => return Err(format!("there is no function \"{function}\"; it can be half, min or max")),
        };
        let first = self.sum()?;
        let second = match operator {
            Operator::Divide => Expression::Number(2),
            _ => self.expect(",").and_then(|()| self.sum())?,
        };
        self.expect(")").map(|()| operation(operator, first, second))
    }
}

impl FromStr for Amount {
    type Err = String;

    fn from_str(typed: &str) -> Result<Amount, String> {
        if typed.len() > LONGEST {
            return Err(format!("an amount has at most {LONGEST} characters"));
        }
        let text = typed.to_lowercase().replace(['−', '–'], "-").replace('×', "*");
        let mut parser = Parser(tokens(&text).into_iter().peekable());
        let whole = parser.sum().and_then(|whole| match parser.0.next() {
            Some(extra) => Err(format!("a sign is missing before \"{extra}\"")),
            None => Ok(whole),
        });
        match whole {
            Ok(expression) => Ok(Amount { text: typed.trim().into(), expression }),
            Err(cause) => Err(format!("in the amount \"{typed}\", {cause}")),
        }
    }
}
