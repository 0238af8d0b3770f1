//! Reading the faces of real dice, as people type them.

use crate::content::Dice;
use crate::engine::commands::Answer;

/// Returns the numbers in a typed line.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '+']).filter(|word| !word.is_empty())
}

/// Parses a line of numbers as the faces of dice. A 0 on a d10 means 10.
pub fn faces(text: &str, dice: &Dice) -> Result<Answer, String> {
    let face = |(word, sides): (&str, Option<u32>)| match word.parse() {
        Ok(0) if sides == Some(10) => Ok(10),
        read => read.map_err(|_| format!("No die shows {word}.")),
    };
    let faces: Vec<u32> = words(text)
        .zip(dice.each().map(Some).chain(std::iter::repeat(None)))
        .map(face)
        .collect::<Result<_, _>>()?;
    Ok(if faces.is_empty() { Answer::Roll } else { Answer::Faces(faces) })
}

/// Returns the faces that one number stands for: the d20 that counts or else, with no advantage, the sum of the dice.
pub fn faces_for(number: i32, dice: &Dice, edge: Option<i32>) -> Result<Answer, String> {
    let (bare, is_d20) = (dice.bare(), edge.is_some() && dice.each().all(|it| it == 20));
    let faces = u32::try_from(number).ok().and_then(|number| match edge {
        _ if is_d20 => (1..=20).contains(&number).then(|| dice.each().map(|_| number).collect()),
        None | Some(0) => bare.faces_for(number),
        Some(_) => None,
    });
    faces.map(Answer::Faces).ok_or_else(|| format!("{bare} cannot come to {number}."))
}

/// Reads a face for each die or, for several dice, one number that stands for them all.
pub fn read(text: &str, dice: &Dice, edge: Option<i32>) -> Result<Answer, String> {
    match text.trim().parse() {
        Ok(number) if dice.each().count() > 1 => faces_for(number, dice, edge),
        _ => faces(text, dice),
    }
}

/// Returns the ways to change a roll before it is made, each with its name. The game allows only some for any one roll.
pub fn changes() -> impl Iterator<Item = (String, Answer)> {
    let edges = [("Advantage", true), ("Disadvantage", false)]
        .map(|(name, is_good)| (name.into(), Answer::Edge(is_good)));
    let dice =
        [(4, true), (6, true), (8, true), (10, true), (12, true), (4, false)].map(|(sides, is_added)| {
            (
                format!("{}d{sides}", if is_added { '+' } else { '−' }),
                Answer::MoreDice(Dice::new(1, sides), is_added),
            )
        });
    edges.into_iter().chain(dice)
}

#[cfg(test)]
mod tests {
    use super::{faces, faces_for};
    use crate::engine::commands::Answer;

    #[test]
    fn a_total_stands_for_faces_that_could_have_made_it() {
        let read = |number, dice: &str, edge| faces_for(number, &dice.parse().unwrap(), edge);
        assert_eq!(read(8, "2d6+3", None), Ok(Answer::Faces(vec![4, 4])));
        assert_eq!(read(14, "1d10+1d4", None), Ok(Answer::Faces(vec![10, 4])));
        assert_eq!(read(17, "2d20+5", Some(1)), Ok(Answer::Faces(vec![17, 17])));
        assert_eq!(read(13, "2d6", None), Err("2d6 cannot come to 13.".into()));
        assert!(read(1, "2d6", None).is_err() && read(21, "2d20", Some(-1)).is_err());
    }

    #[test]
    fn faces_read_as_people_type_them() {
        let read = |text: &str, dice: &str| faces(text, &dice.parse().unwrap());
        assert_eq!(read(" 3,  6 ", "2d6"), Ok(Answer::Faces(vec![3, 6])));
        assert_eq!(read("0+0", "1d10+1d6"), Ok(Answer::Faces(vec![10, 0])));
        assert_eq!(read(" ", "1d20"), Ok(Answer::Roll));
        assert_eq!(read("-3", "1d20"), Err("No die shows -3.".into()));
    }
}
