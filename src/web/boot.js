// @ts-check
// Admits a browser that has every feature in use, and tells any other what it needs. Trunk inlines this file.
// It is ES5, and a script of its own, so that it runs where load.js cannot even be parsed.
/* global load, Uint8Array */
/* exported boot */

/** The smallest module that uses a SIMD instruction. */
var SIMD_MODULE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

/** @param {string} id The template in index.html that takes the page's place. */
function explain(id) {
  var template = /** @type {HTMLElement} */ (document.getElementById(id));
  var shown = document.querySelectorAll("#splash, .lab");
  for (var i = 0; i < shown.length; i++) document.body.removeChild(shown[i]);
  document.body.insertAdjacentHTML("beforeend", template.innerHTML);
}

/** The newest features in use, each with the first Chrome, Firefox and Safari to have it.
 * index.html names the highest version of each. */
function isSupported() {
  return (
    typeof load === "function" && // Private methods: 84, 90, 15
    typeof WebAssembly === "object" &&
    WebAssembly.validate(new Uint8Array(SIMD_MODULE)) && // 91, 89, 16.4
    typeof MathMLElement === "function" && // 109, 71, 13.1
    "inert" in HTMLElement.prototype && // 102, 112, 15.5
    CSS.supports("selector(:has(*))") && // 105, 121, 15.4
    CSS.supports("container-type: size") && // 105, 110, 16
    CSS.supports("height: 1dvh") && // 108, 101, 15.4
    matchMedia("(0px <= width < 1000000px)").matches // 104, 102, 16.4
  );
}

/** Called by the script that Trunk adds, and in the one-file edition with data: addresses.
 * @param {string} script @param {string} binary */
function boot(script, binary) {
  if (isSupported()) load(script, binary);
  else explain("unsupported");
}
