//! A calculator for sums as the page writes them, which shares no code with the lab.

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

type Function = fn(f64) -> f64;
const FUNCTIONS: [(&str, Function); 6] = [
    ("exp", f64::exp),
    ("tanh", f64::tanh),
    ("sin", f64::sin),
    ("cos", f64::cos),
    ("ln", f64::ln),
    ("√", f64::sqrt),
];

pub fn evaluate(text: &str) -> f64 {
    let plain = text.replace([' ', '…'], "");
    let mut reader = Reader(&plain);
    let value = reader.sum();
    assert!(reader.0.is_empty(), "{text} has {} left over", reader.0);
    value
}

struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn take(&mut self, mark: &str) -> bool {
        self.0
            .strip_prefix(mark)
            .map(|rest| self.0 = rest)
            .is_some()
    }

    fn run_of(&mut self, marks: &str) -> &str {
        let rest = self.0.trim_start_matches(|mark| marks.contains(mark));
        let run = &self.0[..self.0.len() - rest.len()];
        self.0 = rest;
        run
    }

    fn sum(&mut self) -> f64 {
        let mut value = self.product();
        loop {
            if self.take("+") {
                value += self.product();
            } else if self.take("−") {
                value -= self.product();
            } else {
                return value;
            }
        }
    }

    fn product(&mut self) -> f64 {
        let sign = if self.take("−") { -1.0 } else { 1.0 };
        let mut value = sign * self.power();
        loop {
            if self.take("·") || self.take("×") {
                value *= self.power();
            } else if self.take("/") {
                value /= self.power();
            } else {
                return value;
            }
        }
    }

    fn power(&mut self) -> f64 {
        let base = self.atom();
        let sign = if self.take("⁻") { -1 } else { 1 };
        let digit = |mark| {
            SUPERSCRIPTS
                .chars()
                .position(|other| other == mark)
                .unwrap() as i32
        };
        let digits = self.run_of(SUPERSCRIPTS).chars().map(digit);
        let power = digits.reduce(|tens, units| 10 * tens + units);
        base.powi(sign * power.unwrap_or(1))
    }

    fn atom(&mut self) -> f64 {
        if let Some((_, function)) = FUNCTIONS.iter().find(|(name, _)| self.take(name)) {
            return function(self.atom());
        }
        if self.take("(") {
            let value = self.sum();
            assert!(self.take(")"));
            return value;
        }
        self.run_of("0123456789.").parse().unwrap()
    }
}
