//! Joins sections of the templates and a few generated lines. All the syntax that is not in the
//! templates is here.

use super::Language;
use crate::data::transform::Transform;
use crate::export::spelling::Spelling;
use crate::regression::Term;
use crate::text::number::exact;

/// Starts the line that names a section.
const MARKER: &str = "\n# --- ";
/// A list is wrapped at about this many characters.
const LIST_WIDTH: usize = 80;

impl Language {
    fn templates(self) -> &'static [&'static str] {
        match self {
            Language::Python => &[
                include_str!("basis.py"),
                include_str!("lwr.py"),
                include_str!("formula.py"),
                include_str!("neighbours.py"),
                include_str!("spline.py"),
            ],
            Language::R => &[
                include_str!("basis.R"),
                include_str!("lwr.R"),
                include_str!("formula.R"),
                include_str!("neighbours.R"),
                include_str!("spline.R"),
            ],
        }
    }

    /// The index of what Rust would index with `position`.
    pub(super) fn index(self, position: usize) -> usize {
        match self {
            Language::Python => position,
            Language::R => position + 1,
        }
    }

    pub(super) fn item(self, list: &str, position: usize) -> String {
        let index = self.index(position);
        match self {
            Language::Python => format!("{list}[{index}]"),
            Language::R => format!("{list}[[{index}]]"),
        }
    }

    /// One column of X.
    pub(super) fn input(self, position: usize) -> String {
        let index = self.index(position);
        match self {
            Language::Python => format!("X[:, {index}]"),
            Language::R => format!("X[, {index}]"),
        }
    }

    /// A matrix with the rows of X, and no columns.
    pub(super) fn no_columns(self) -> &'static str {
        match self {
            Language::Python => "X[:, :0]",
            Language::R => "X[, 0, drop = FALSE]",
        }
    }

    pub(super) fn vector(self, values: &str) -> String {
        match self {
            Language::Python => format!("np.array([{values}])"),
            Language::R => format!("c({values})"),
        }
    }

    pub(super) fn matrix(self, columns: &str) -> String {
        match self {
            Language::Python => format!("np.column_stack([{columns}])"),
            Language::R => format!("cbind({columns})"),
        }
    }

    /// Named `arguments`, kept for a later call.
    pub(super) fn record(self, arguments: &str) -> String {
        match self {
            Language::Python => format!("dict({arguments})"),
            Language::R => format!("list({arguments})"),
        }
    }

    /// The function of X that gives `body`.
    pub(super) fn function_of_x(self, body: &str) -> String {
        match self {
            Language::Python => format!("lambda X: {body}"),
            Language::R => format!("function(X) {body}"),
        }
    }

    /// The function that leaves a vector as it is.
    pub(super) fn identity(self) -> &'static str {
        match self {
            Language::Python => "np.copy",
            Language::R => "identity",
        }
    }

    pub(super) fn boolean(self, value: bool) -> &'static str {
        match (self, value) {
            (Language::Python, true) => "True",
            (Language::Python, false) => "False",
            (Language::R, true) => "TRUE",
            (Language::R, false) => "FALSE",
        }
    }

    /// A call of a mathematical function that the language provides.
    pub(super) fn built_in(self, call: &str) -> String {
        match self {
            Language::Python => format!("np.{call}"),
            Language::R => call.into(),
        }
    }

    /// The call that transforms the vector `name`, if there is anything to do.
    pub(super) fn transformed(self, transform: Transform, name: &str) -> Option<String> {
        let function = match transform {
            Transform::None => return None,
            Transform::Ln => "log",
            Transform::Log10 => "log10",
            Transform::Sqrt => "sqrt",
        };
        Some(self.built_in(&format!("{function}({name})")))
    }

    pub(super) fn term(self, term: Term, x: &str) -> String {
        let code = Spelling::of(term).code;
        let code = match self {
            _ if code.starts_with(char::is_alphabetic) => self.built_in(code),
            Language::Python => code.replace('^', " ** "),
            Language::R => code.into(),
        };
        code.replace('@', x)
    }
}

/// Always a float, so that NumPy does not fall back to integers that overflow.
pub fn float(value: f64) -> String {
    let text = exact(value);
    if text.contains(['.', 'e']) {
        text
    } else {
        text + ".0"
    }
}

/// The items with commas between them, in lines of a readable length.
pub fn wrapped(items: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    let mut line_start = 0;
    for item in items {
        if text.len() > line_start && text.len() - line_start + item.len() > LIST_WIDTH {
            line_start = text.len();
            text += ",\n    ";
        } else if !text.is_empty() {
            text += ", ";
        }
        text += &item;
    }
    text
}

pub struct Writer {
    pub language: Language,
    text: String,
}

impl Writer {
    pub fn new(language: Language) -> Writer {
        Writer {
            language,
            text: String::new(),
        }
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.text.trim_end())
    }

    /// The user's text appears only in comments, and none can leave its line.
    pub fn comment(&mut self, line: &str) {
        let line = line.replace(
            |letter: char| letter.is_control() || letter.is_whitespace(),
            " ",
        );
        self.text += &format!("# {line}\n");
    }

    pub fn assign(&mut self, name: &str, value: &str) {
        self.text += &match self.language {
            Language::Python => format!("{name} = {value}\n"),
            Language::R => format!("{name} <- {value}\n"),
        };
    }

    pub fn list(&mut self, name: &str, values: &[f64]) {
        let values = wrapped(values.iter().copied().map(float));
        self.assign(name, &self.language.vector(&values));
    }

    pub fn section(&mut self, name: &str) {
        self.paragraph(self.template(name));
    }

    /// A section with `value` in place of its `placeholder`.
    pub fn filled(&mut self, name: &str, placeholder: &str, value: &str) {
        self.paragraph(&self.template(name).replace(placeholder, value));
    }

    fn template(&self, name: &str) -> &'static str {
        self.language
            .templates()
            .iter()
            .flat_map(|template| template.split(MARKER))
            .filter_map(|section| section.split_once('\n'))
            .find_map(|(heading, body)| (heading.trim_end() == name).then_some(body.trim()))
            .expect("every language has every section")
    }

    /// Adds `text` between blank lines.
    fn paragraph(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
        self.text.extend([text, "\n\n"]);
    }
}
