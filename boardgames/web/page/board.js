// The board. It knows no rules: the host is told of each tap, and says what to mark.

const MARKS = ["last", "line", "alert", "selected", "target"];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [LEAST_DRAG, LEAST_TUG] = [8, 20];
const FINGERTIP = 30;

const centreOf = ([left, top, width, height]) => [left + width / 2, top + height / 2];

/** As `placeAt`, but by a translation, which moves with no new layout or paint. */
function slide(node, [left, top, width, height]) {
  node.style.setProperty("--at", `translate(${(100 * left) / width}%, ${(100 * top) / height}%)`);
  Object.assign(node.style, { width: `${width}%`, height: `${height}%` });
  return node;
}

class Board {
  constructor(send) {
    this.send = send;
    this.places = [];
    this.buttons = [];
    this.sprites = [];
    this.grips = [];
    this.drag = null;
    this.hasDragged = false;
    const node = $("board");
    const firstFingerOnly = (handle) => (event) => event.isPrimary && handle(event);
    node.addEventListener("pointerdown", firstFingerOnly((event) => this.press(event)));
    node.addEventListener("pointermove", firstFingerOnly((event) => this.pull(event)));
    node.addEventListener("pointerup", firstFingerOnly((event) => this.release(this.placeUnder(event))));
    node.addEventListener("pointercancel", firstFingerOnly(() => this.release(-1)));
    node.onkeydown = (event) => this.key(event);
    node.onclick = (event) => this.tap(event);
  }

  show(state) {
    if (state.board) this.layOut(state.board);
    this.grips = state.grips;
    this.isYours = state.rules ? state.rules.awaits : state.yours;
    this.isLive = state.rules ? state.rules.awaits : state.you !== null && !state.mood;
    $("board").classList.toggle("live", this.isLive);
    this.isPicking = state.selected.length > 0;
    if (state.board || this.revision !== state.revision) this.aimAt(-1);
    this.revision = state.revision;
    const marked = MARKS.map((mark) => [mark, new Set(state[mark])]);
    this.buttons.forEach((node, place) => {
      for (const [mark, places] of marked) node.classList.toggle(mark, places.has(place));
      node.classList.toggle("filled", state.holds[place] !== "");
      node.classList.toggle("grip", this.grips.includes(place));
      const facts = [this.places[place].name, state.holds[place] || WORDS.empty];
      if (node.classList.contains("selected")) facts.push(WORDS.selected);
      if (node.classList.contains("target")) facts.push(WORDS.playable);
      const label = facts.join(WORDS.comma);
      if (node.getAttribute("aria-label") !== label) node.setAttribute("aria-label", label);
    });
    this.showPieces(state.pieces, !state.board);
    refill($("counts"), state.counts, () =>
      state.counts.map(([text, box]) => {
        const tag = placeAt(element("span", "", element("b", "", text)), [box[0], box[1], 0, 0]);
        tag.style.fontSize = `max(11px, ${box[2]}cqw)`;
        return tag;
      }),
    );
  }

  layOut(board) {
    this.places = board.places;
    this.falls = board.falls;
    this.ratio = board.ratio;
    document.documentElement.style.setProperty("--ratio", board.ratio);
    Object.assign($("picture"), { src: asSource(board.picture), hidden: false });
    $("board").classList.toggle("holes", Boolean(board.behind));
    placeAt($("behind"), board.behind?.box ?? [0, 0, 0, 0]).style.background = board.behind?.color;
    this.buttons = board.places.map(({ shape, box }, place) =>
      Object.assign(placeAt(element("button", shape), box), { tabIndex: place ? -1 : 0 }),
    );
    $("places").replaceChildren(...this.buttons);
    $("pieces").replaceChildren();
    this.sprites = [];
  }

  /** Motion comes from the difference: a piece that has gone slides to the nearest new one of its kind. */
  showPieces(pieces, isMove) {
    const gone = new Map(this.sprites.map((sprite) => [sprite, `${sprite.id} ${sprite.box}`]));
    const byLook = new Map([...gone].map(([sprite, look]) => [look, sprite]));
    const kept = pieces.map(([id, , box]) => {
      const sprite = byLook.get(`${id} ${box}`);
      return gone.delete(sprite) ? sprite : null;
    });
    this.sprites = pieces.map(([id, place, box], index) => {
      if (kept[index]) return kept[index];
      const distance = (sprite) => Math.hypot(sprite.box[0] - box[0], sprite.box[1] - box[1]);
      const [twin] = [...gone.keys()].filter((each) => each.id === id).sort((a, b) => distance(a) - distance(b));
      gone.delete(twin);
      const node = twin?.node ?? image(id, !isMove ? "" : this.falls ? "falling" : "arriving");
      node.style.setProperty("--fall", `${(-100 * box[1]) / box[3] - 100}%`);
      if (!twin) $("pieces").append(node);
      return { id, place, box, node: slide(node, box) };
    });
    for (const sprite of gone.keys()) sprite.node.remove();
    if (!this.drag) this.settle();
  }

  /** Puts back a piece that was dragged, unless it has moved on. */
  settle() {
    for (const { node, box } of this.sprites) {
      if (node.classList.contains("held")) slide(node, box).classList.remove("held");
    }
  }

  /** Until the host is heard again, no move is begun. */
  cutOff() {
    [this.isLive, this.grips, this.drag] = [false, [], null];
    this.aimAt(-1);
    this.settle();
  }

  /** In per cent of the board. */
  spot({ clientX, clientY }) {
    const box = $("board").getBoundingClientRect();
    return [(100 * (clientX - box.left)) / box.width, (100 * (clientY - box.top)) / box.height];
  }

  /** The nearest within reach, since a finger is no fine point; or -1. */
  placeUnder(event) {
    const [x, y] = this.spot(event);
    const distances = this.places.map(({ box }) => {
      const [across, down] = centreOf(box);
      return Math.hypot((x - across) / box[2], (y - down) / box[3]);
    });
    const least = Math.min(...distances);
    return least < 0.9 ? distances.indexOf(least) : -1;
  }

  tap(event) {
    const pressed = this.buttons.indexOf(event.target);
    if (this.hasDragged || !this.isLive) return;
    const place = pressed < 0 ? this.placeUnder(event) : pressed;
    const isFirst = this.isYours && !this.isPicking && this.buttons[place]?.matches(".target, :not(.filled, .up, .down)");
    const mustAim = isFirst && this.byFinger && place !== this.aim && this.isCrowded(place);
    this.aimAt(mustAim ? place : -1);
    if (!mustAim) this.send({ do: "tap", place });
  }

  isCrowded(place) {
    const [[x, y], pixels] = [centreOf(this.places[place].box), $("board").clientWidth / 100];
    const distance = ([across, down]) => pixels * Math.hypot(across - x, (down - y) / this.ratio);
    return this.places.some(({ box }, other) => other !== place && distance(centreOf(box)) < FINGERTIP);
  }

  /** Where places are smaller than a fingertip, one tap only aims, and a second plays. */
  aimAt(place) {
    this.buttons[this.aim]?.classList.remove("aim");
    this.buttons[(this.aim = place)]?.classList.add("aim");
    write($("aim"), place < 0 ? "" : this.places[place].aim);
  }

  /** Shows which pieces can move. */
  nudge() {
    const glow = { boxShadow: ["inset 0 0 0 4px #ffd23f", "inset 0 0 0 4px #ffd23f", "inset 0 0 0 4px #ffd23f00"] };
    for (const place of this.grips) this.buttons[place].animate(glow, 2500);
  }

  press(event) {
    const place = this.placeUnder(event);
    this.hasDragged = false;
    this.byFinger = event.pointerType === "touch";
    const isStuck = !this.grips.includes(place);
    if (this.isLive && (!isStuck || this.buttons[place]?.matches(".filled"))) this.drag = { place, start: event, isStuck };
  }

  pull(event) {
    const { place, start, isStuck } = this.drag ?? {};
    if (start?.pointerId !== event.pointerId) return;
    if (!this.hasDragged) {
      if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < (isStuck ? LEAST_TUG : LEAST_DRAG)) return;
      this.hasDragged = true;
      if (isStuck) {
        this.drag = null;
        return this.send({ do: "tug", place });
      }
      $("board").setPointerCapture(event.pointerId);
      this.send({ do: "grab", place });
    }
    const sprite = this.sprites.filter((each) => each.place === place).pop();
    if (!sprite) return;
    const [[x, y], [, , width, height]] = [this.spot(event), sprite.box];
    slide(sprite.node, [x - width / 2, y - height / 2, width, height]).classList.add("held");
  }

  release(place) {
    const { drag } = this;
    this.drag = null;
    if (!drag || !this.hasDragged) return;
    if (place === drag.place) this.settle();
    else this.send({ do: "drop", place });
  }

  key(event) {
    this.hasDragged = this.byFinger = false;
    const [here, way] = [this.buttons.indexOf(event.target), ARROWS[event.key]];
    if (event.key === "Escape" && this.isYours) this.send({ do: "let go", place: -1 });
    if (!way || here < 0) return;
    event.preventDefault();
    const [x, y] = centreOf(this.places[here].box);
    const distances = this.places.map(({ box }) => {
      const [across, down] = [(centreOf(box)[0] - x) * this.ratio, centreOf(box)[1] - y];
      const [forward, aside] = [across * way[0] + down * way[1], Math.abs(across * way[1] + down * way[0])];
      return forward > 0.5 && aside <= 2 * forward ? forward + 2 * aside : Infinity;
    });
    const least = Math.min(...distances);
    if (least === Infinity) return;
    for (const node of this.buttons) node.tabIndex = -1;
    Object.assign(this.buttons[distances.indexOf(least)], { tabIndex: 0 }).focus();
  }
}
