//! The reader's binary, which `web/reader.js` runs in a worker. See [`regression_lab::reader`].

fn main() {}

#[cfg(target_arch = "wasm32")]
mod worker {
    use js_sys::{Array, Float64Array, Function, Uint8Array};
    use regression_lab::import::{Language, MonthNames};
    use regression_lab::reader::{Locale, OpenFile, Request};
    use std::cell::{Cell, RefCell};
    use wasm_bindgen::prelude::*;

    /// The page hears of progress in steps of this size.
    const PROGRESS_STEP: f64 = 0.02;

    thread_local! {
        static FILE: RefCell<Option<OpenFile>> = const { RefCell::new(None) };
        static LOCALE: RefCell<Locale> = RefCell::default();
    }

    /// `months` has each month's names, with a tab between them.
    #[wasm_bindgen(js_name = setLocale)]
    pub fn set_locale(tag: String, country: String, decimal_comma: bool, months: Vec<String>) {
        let names = |month: &String| month.split('\t').map(String::from).collect();
        let language = Language {
            tag,
            decimal_comma,
            months: MonthNames(months.iter().map(names).collect()),
        };
        LOCALE.set(Locale { country, language });
    }

    /// Answers an encoded [`Request`] about `bytes`, or else about the file of the call before.
    /// Returns the encoded reply, followed by the values of each column.
    #[wasm_bindgen]
    pub fn read(
        bytes: Option<Vec<u8>>,
        request: &[u8],
        progress: &Function,
    ) -> Result<Array, JsError> {
        let request: Request = postcard::from_bytes(request)?;
        let reported = Cell::new(0.0);
        let report = |fraction: f64| {
            if fraction >= reported.get() + PROGRESS_STEP {
                reported.set(fraction);
                progress.call1(&JsValue::NULL, &fraction.into()).ok();
            }
        };
        if let Some(bytes) = bytes {
            FILE.set(Some(OpenFile::new(bytes)));
        }
        let mut file = FILE
            .take()
            .ok_or_else(|| JsError::new("No file is open."))?;
        let mut reply = LOCALE.with_borrow(|locale| file.read(&request, locale, &report));
        FILE.set(Some(file));
        let columns = reply.take_values();
        let parts = Array::of1(&Uint8Array::from(&postcard::to_allocvec(&reply)?[..]));
        for values in columns {
            parts.push(&Float64Array::from(&values[..]));
        }
        Ok(parts)
    }
}
