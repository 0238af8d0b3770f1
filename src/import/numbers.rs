//! Numbers in other tools' JSON, which may be written as `30`, `30.0` or `"30"`.

use serde_json::Value;

/// Reads a JSON value as a number, however it is written.
pub trait AnyNumber {
    fn number(&self) -> Option<f64>;

    fn integer(&self) -> Option<i64> {
        self.number().filter(|it| it.fract() == 0.0).map(|it| it as i64)
    }

    fn count(&self) -> Option<u64> {
        self.integer()?.try_into().ok()
    }
}

impl AnyNumber for Value {
    fn number(&self) -> Option<f64> {
        self.as_f64().or_else(|| self.as_str()?.trim().parse().ok()).filter(|it| it.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::AnyNumber;

    #[test]
    fn a_whole_number_reads_alike_with_a_point_or_as_text() {
        assert_eq!([json!(30), json!(30.0), json!(" 30")].map(|it| it.integer()), [Some(30); 3]);
        assert_eq!([json!(2.5), json!("feet"), json!("NaN"), json!(-1)].map(|it| it.count()), [None; 4]);
    }
}
