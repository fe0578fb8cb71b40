// What the page's parts share. Text is only ever set as text, and SVG only ever shown as an image.

const DOUBLE_TAP = 500;

/** The fixed words, in the page's language. The host words all else, and sends it ready to show. */
const WORDS = JSON.parse(document.body.dataset.words);

/** A sentence that has a final mark of its own gets no full stop. */
function ended(sentence) {
  return sentence + WORDS.stop.slice(/[.!?…。！？]$/.test(sentence) ? 1 : 0);
}

function sentences(...parts) {
  const said = parts.filter(Boolean);
  return said.map((part, index) => (index + 1 < said.length ? ended(part) : part)).join("");
}

const $ = (id) => document.getElementById(id);

/** The sources of the pictures that the host has sent, by id. */
const pictures = new Map();

const asSource = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function image(id, className = "") {
  return Object.assign(element("img", className), { src: pictures.get(id), alt: "", draggable: false });
}

function button(action, ...children) {
  return Object.assign(element("button", "", ...children), { onclick: action });
}

function placeAt(node, [left, top, width, height]) {
  Object.assign(node.style, { left: `${left}%`, top: `${top}%`, width: `${width}%`, height: `${height}%` });
  return node;
}

/** Fills a node anew only if `data` has changed, so that the focus and a screen reader keep their place. */
function refill(node, data, children) {
  const mark = JSON.stringify(data);
  if (node.mark === mark) return false;
  node.mark = mark;
  node.replaceChildren(...children());
  return true;
}

const write = (node, text) => refill(node, text, () => [text]);

/** A button changes what lies under the finger, so the second half of a double tap must do nothing. */
function shield({ clientX, clientY }) {
  const node = element("div", "shield");
  Object.assign(node.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(node);
  setTimeout(() => node.remove(), DOUBLE_TAP);
}

/** Asks a question, with buttons for its answers. `cancelled` is called if it is dismissed. */
function ask(title, options, cancelled = () => {}) {
  const dialog = $("question");
  write($("asked"), title);
  $("options").replaceChildren(...options);
  dialog.oncancel = cancelled;
  dialog.onclick = ({ target }) => {
    if (target === $("cancel")) cancelled();
    if (target.closest("button")) dialog.close();
  };
  if (!dialog.open) dialog.showModal();
}
