//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::borrow::Cow;

/// The text, and the name of the encoding that gave it. `chosen` is such a name, and `country` is
/// the region of the user's language, such as "GB", which helps the guess.
pub fn decode<'a>(
    bytes: &'a [u8],
    chosen: Option<&str>,
    country: &str,
) -> (Cow<'a, str>, &'static str) {
    let encoding = chosen
        .and_then(|label| Encoding::for_label(label.as_bytes()))
        .unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(Some(domain(country).as_bytes()), Utf8Detection::Allow)
        });
    let (text, used, _) = encoding.decode(bytes);
    (text, used.name())
}

/// The detector takes its hint as a top-level domain.
fn domain(country: &str) -> String {
    match country {
        "GB" => "uk".into(),
        _ => country.to_ascii_lowercase(),
    }
}
