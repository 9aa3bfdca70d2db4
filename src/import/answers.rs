//! The user's answers to the importer's questions.

/// What the user has said about a file that can be read in two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Answers {
    pub decimal_comma: Option<bool>,
    pub day_first: Option<bool>,
}

impl Answers {
    pub(super) fn with_decimal_comma(self, decimal_comma: bool) -> Answers {
        Answers {
            decimal_comma: Some(decimal_comma),
            ..self
        }
    }

    pub(super) fn with_day_first(self, day_first: bool) -> Answers {
        Answers {
            day_first: Some(day_first),
            ..self
        }
    }
}
