//! Small wrappers over the browser's interfaces.

use crate::pace;
use js_sys::{Array, Function, Promise, Reflect};
use leptos::prelude::{document, window};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, BlobPropertyBag, Element, Event, EventTarget, HtmlAnchorElement, HtmlElement, Url,
};

pub type Task<'a, T = ()> = Pin<Box<dyn Future<Output = T> + 'a>>;

pub fn now() -> f64 {
    thread_local! {
        static CLOCK: Option<web_sys::Performance> = window().performance();
    }
    CLOCK.with(|clock| clock.as_ref().map_or(0.0, |clock| clock.now()))
}

/// Polls `task` until it ends or the clock passes `deadline`.
pub fn advance<T>(task: &mut Task<T>, deadline: f64) -> Option<T> {
    loop {
        match task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(value) => return Some(value),
            Poll::Pending if now() > deadline => return None,
            Poll::Pending => {}
        }
    }
}

/// Runs long work in slices between which the page keeps answering. It stops if `report` returns false.
pub async fn in_slices<T>(mut task: Task<'_, T>, report: &dyn Fn(f64) -> bool) -> Option<T> {
    loop {
        if let Some(value) = advance(&mut task, now() + 20.0) {
            return Some(value);
        }
        settled(&mut |resolve, _| drop(window().set_timeout_with_callback(&resolve)))
            .await
            .ok();
        if !report(pace::progress()) {
            return None;
        }
    }
}

/// The outcome of a promise that `start` resolves or rejects.
pub fn settled(start: &mut dyn FnMut(Function, Function)) -> JsFuture {
    JsFuture::from(Promise::new(&mut |resolve, reject| start(resolve, reject)))
}

pub fn spawn(task: Task<'static>) {
    wasm_bindgen_futures::spawn_local(task);
}

fn once(callback: Box<dyn FnOnce()>) -> Function {
    Closure::once_into_js(callback).unchecked_into()
}

pub fn after(milliseconds: f64, callback: impl FnOnce() + 'static) {
    window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(
            &once(Box::new(callback)),
            milliseconds as i32,
        )
        .ok();
}

pub fn next_frame(callback: impl FnOnce() + 'static) {
    window()
        .request_animation_frame(&once(Box::new(callback)))
        .ok();
}

/// Listens for as long as the page lives.
pub fn listen(target: &EventTarget, name: &str, handler: Box<dyn FnMut(Event)>) {
    target
        .add_event_listener_with_callback(
            name,
            Closure::wrap(handler).into_js_value().unchecked_ref(),
        )
        .ok();
}

pub fn announce(name: &str) {
    Event::new(name)
        .and_then(|event| window().dispatch_event(&event))
        .ok();
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

/// Moves the focus once the page has been updated.
pub fn focus_soon(selector: String) {
    next_frame(move || drop(find(&selector).map(|element| element.focus())));
}

/// The nearest element at or above an event's target that matches `selector`.
pub fn source(event: &Event, selector: &str) -> Option<Element> {
    event
        .target()?
        .dyn_ref::<Element>()?
        .closest(selector)
        .ok()?
}

pub fn is_typing(event: &Event) -> bool {
    source(event, "input[type=text], textarea").is_some()
}

/// False where there is no clipboard, or it is refused.
pub async fn copy(text: &str) -> bool {
    let clipboard = Reflect::get(&window().navigator(), &"clipboard".into())
        .ok()
        .filter(JsValue::is_object);
    match clipboard {
        Some(clipboard) => JsFuture::from(
            clipboard
                .unchecked_into::<web_sys::Clipboard>()
                .write_text(text),
        )
        .await
        .is_ok(),
        None => false,
    }
}

pub fn download(name: &str, address: &str) {
    if let Ok(link) = document()
        .create_element("a")
        .map(JsCast::unchecked_into::<HtmlAnchorElement>)
    {
        link.set_href(address);
        link.set_download(name);
        link.click();
    }
}

pub fn download_text(name: &str, kind: &str, text: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options);
    if let Ok(address) = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)) {
        download(name, &address);
        after(60_000.0, move || drop(Url::revoke_object_url(&address)));
    }
}

/// The page's address, without its fragment.
pub fn page_address() -> String {
    window()
        .location()
        .href()
        .unwrap_or_default()
        .split('#')
        .next()
        .unwrap_or_default()
        .into()
}
