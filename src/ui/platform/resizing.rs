//! Following the size of an element.

use leptos::html::ElementType;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

/// It stops when it is dropped.
struct Watch {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Calls `changed` when the element is first laid out, and whenever its size changes.
pub fn on_resize<Tag>(element: NodeRef<Tag>, changed: impl Fn() + Clone + 'static)
where
    Tag: ElementType + 'static,
    Tag::Output: JsCast + Clone + 'static,
{
    let watch = StoredValue::new_local(None);
    Effect::new(move |_| {
        let element = element.get()?;
        let callback = Closure::<dyn Fn()>::new(changed.clone());
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(element.unchecked_ref());
        watch.set_value(Some(Watch {
            observer,
            _callback: callback,
        }));
        Some(())
    });
}
