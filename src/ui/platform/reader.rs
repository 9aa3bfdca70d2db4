//! The page's end of the reader's worker, which `web/reader.js` keeps.

use super::browser::{PageClock, SLICE, sleep};
use crate::reader::{Reply, Request};
use crate::schedule::Clock;
use js_sys::{Array, Float64Array, Promise, Uint8Array};
use std::fmt::{self, Display, Formatter};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

#[wasm_bindgen(js_namespace = readerWorker)]
extern "C" {
    #[wasm_bindgen(js_name = read)]
    fn start(file: &Blob, request: Uint8Array, report: &JsValue) -> Promise;
    /// Ends the reading in hand, if there is one, with [`Failure::Stopped`].
    pub fn stop();
}

/// Why there is no reply.
#[derive(Clone, Copy)]
pub enum Failure {
    Unloaded,
    Unreadable,
    Crashed,
    Stopped,
}

impl Display for Failure {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(match self {
            Failure::Unloaded => "The part of the lab that reads files did not load. Check your connection and try again. If that fails, reload the page.",
            Failure::Unreadable => "This file could not be read. If it has been moved or changed, open it again.",
            Failure::Crashed => "Reading this file failed. It may be damaged, or too large for this device’s memory.",
            Failure::Stopped => "The reading was stopped.",
        })
    }
}

/// Stops any earlier reading. `report` hears how far this one has come, from 0 to 1.
pub async fn read(
    file: &Blob,
    request: &Request,
    report: impl Fn(f64) + 'static,
) -> Result<Reply, Failure> {
    let request = postcard::to_allocvec(request).map_err(|_| Failure::Crashed)?;
    let report = Closure::<dyn Fn(f64)>::new(report);
    let reading = start(file, Uint8Array::from(&request[..]), report.as_ref());
    let result = JsFuture::from(reading).await.unwrap_or_default();
    let parts: Array = result
        .dyn_into()
        .map_err(|name| match name.as_string().as_deref() {
            Some("unloaded") => Failure::Unloaded,
            Some("unreadable") => Failure::Unreadable,
            Some("stopped") => Failure::Stopped,
            _ => Failure::Crashed,
        })?;
    let encoded = parts.shift().unchecked_into::<Uint8Array>().to_vec();
    let mut reply: Reply = postcard::from_bytes(&encoded).map_err(|_| Failure::Crashed)?;
    let mut since = PageClock.now();
    for values in reply.values_mut() {
        *values = parts.shift().unchecked_into::<Float64Array>().to_vec();
        if PageClock.now() - since > SLICE {
            sleep(0.0).await;
            since = PageClock.now();
        }
    }
    Ok(reply)
}
