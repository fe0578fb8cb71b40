// All that stands beside the board.

const PRESENCES = { awaited: WORDS.awaited, here: WORDS.here, away: WORDS.away };
const REFUSAL_SECONDS = 7;

function clockText(seconds) {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}

function clock() {
  const node = element("div", "clock");
  node.setAttribute("role", "timer");
  return node;
}

class Panel {
  constructor(send, sendName) {
    this.send = send;
    this.state = null;
    this.typed = "";
    this.name = null;
    document.addEventListener("click", (event) => event.target.closest("button:not(#places *, [data-by])") && shield(event), true);
    for (const node of document.querySelectorAll("[data-do]")) {
      node.onclick = () => send({ do: node.dataset.do, terms: this.state.offer?.terms });
    }
    $("resign").onclick = () => {
      const yes = button(() => send({ do: "resign" }), WORDS.really_resign);
      yes.className = "danger";
      ask(WORDS.ask_to_resign, [yes]);
      $("cancel").focus();
    };
    $("typing").onsubmit = (event) => {
      event.preventDefault();
      this.typed = $("move").value.trim();
      if (this.typed) send({ do: "move", text: this.typed });
      $("move").value = "";
    };
    $("naming").onsubmit = (event) => {
      event.preventDefault();
      $("name").blur();
    };
    $("name").oninput = () => (this.name = $("name").value);
    $("name").onchange = sendName;
    new ResizeObserver(() => this.showLastMove()).observe($("record"));
    setInterval(() => this.showClocks(), 100);
  }

  /** The state is `age` milliseconds old. */
  show(state, age) {
    const before = this.state;
    this.state = state;
    this.heard = performance.now() - age;
    document.title = state.tab;
    write($("title"), state.title);
    const below = state.you ?? 0;
    const sides = state.sides.map((side, index) => ({ ...side, counter: state.counters?.[index] ?? side.counter }));
    this.showSide($("above"), sides[1 - below], false);
    this.showSide($("below"), sides[below], state.you !== null);
    this.showClocks();
    this.showState(state);
    this.showControls(state);
    this.showLog(state);
    this.showChoices(state, before);
    if (before && (before.revision !== state.revision || before.rules?.step !== state.rules?.step)) write($("refusal"), "");
    if (before?.mood && !state.mood) scrollTo(0, 0);
    const news = sentences(state.said, state.headline, state.warning, $("detail").textContent, state.sides[1 - below].absence);
    write($("announcer"), ended(news).trimEnd());
  }

  showSide(card, side, isYou) {
    card.hidden = false;
    card.classList.toggle("lit", side.lit);
    const { seconds, runs, lit, ...facts } = side;
    refill(card, [facts, isYou], () => {
      const presence = side.presence && !isYou ? [element("span", `presence ${side.presence}`, PRESENCES[side.presence])] : [];
      const tray = side.tray.length ? [element("span", "tray", ...side.tray.map((id) => image(id)))] : [];
      return [
        image(side.badge, "badge"),
        element(
          "div",
          "who",
          element("div", "", element("strong", "", side.name), ...presence),
          element("div", "", element("span", tray.length ? "unseen" : "", side.side), ...tray, element("b", "", side.counter)),
        ),
        ...(side.wins === null ? [] : [element("div", "wins", element("b", "", String(side.wins)), side.won)]),
        ...(seconds === null ? [] : [clock()]),
      ];
    });
    card.side = side;
  }

  secondsLeft({ seconds, runs }) {
    return Math.max(0, seconds - (runs ? (performance.now() - this.heard) / 1000 : 0));
  }

  showClocks() {
    for (const card of [$("above"), $("below")]) {
      const face = card.querySelector(".clock");
      if (!face) continue;
      const [{ runs, short }, left] = [card.side, this.secondsLeft(card.side)];
      write(face, clockText(left));
      face.classList.toggle("runs", runs);
      face.classList.toggle("short", left < short);
    }
  }

  showState(state) {
    $("state").className = state.offer ? "offer" : state.mood || (state.yours ? "yours" : "");
    $("state").classList.toggle("asked", state.may.includes("accept") && !state.mood);
    $("words").classList.toggle("roomy", state.dice && !state.mood && !state.offer && !state.rules);
    $("board").classList.toggle("still", state.paused);
    write($("headline"), state.rules ? state.meanwhile : state.headline);
    write($("detail"), state.offer?.words || (!state.rules && state.prompt) || state.detail);
    write($("warning"), state.rules ? "" : state.warning);
    $("requests").hidden = state.may.includes("accept");
    for (const node of document.querySelectorAll("#answers button")) {
      node.hidden = !state.may.includes(node.dataset.do) || (node.dataset.do === "rematch" && Boolean(state.offer));
    }
    this.showButtons(state);
  }

  /** Between turns, buttons such as Pass keep their place. */
  showButtons({ buttons, yours, mood, rules }) {
    const isBetweenTurns = !(yours || mood || rules || this.wasInRules);
    this.wasInRules = Boolean(rules);
    if (!isBetweenTurns) {
      refill($("buttons"), buttons.map(({ move, label }) => [move, label]), () => buttons.map(({ move, label }) =>
        Object.assign(button(() => this.send({ do: "move", text: move }), label), { className: move === "take back" ? "" : "accent" }),
      ));
    }
    [...$("buttons").children].forEach((node, index) => (node.disabled = isBetweenTurns || Boolean(buttons[index].off)));
  }

  showControls(state) {
    const isSeated = state.you !== null;
    $("controls").hidden = $("naming").hidden = !isSeated;
    $("watching").hidden = isSeated;
    $("controls").classList.toggle("over", state.mood !== "");
    $("typing").hidden = state.mood !== "";
    write($("takeback"), state.parts ? WORDS.undo_turn : WORDS.takeback); // "Take back" is for one part.
    if (isSeated) $("seating").hidden = true;
    if (this.name === null && document.activeElement !== $("name")) $("name").value = state.name;
    for (const node of document.querySelectorAll("#controls button")) {
      const action = node.dataset.do ?? node.id;
      node.disabled = !state.may.includes(action);
      node.hidden = (action !== "takeback" && state.mood !== "") || (action === "draw" && !state.draws);
    }
  }

  /** The rows that are as they were stay, so that a long game is as quick as a short one. */
  showLog({ moves, opening, summary }) {
    write($("opening"), moves.length ? opening : summary);
    const [log, rows] = [$("log"), new Map()];
    for (const [number, ...ply] of moves) rows.set(number, [...(rows.get(number) ?? []), ply]);
    while (log.children.length > rows.size) log.lastChild.remove();
    const changes = [...rows].filter(([number, plies], index) =>
      refill(log.children[index] ?? log.appendChild(element("li")), [number, plies], () => [
        element("i", "", String(number)),
        ...[0, 1].map((column) => element("div", "", ...plies.filter(([side]) => side === column).map(([, text]) => element("span", "", text)))),
      ]),
    );
    if (changes.length) this.showLastMove();
  }

  showLastMove() {
    $("record").scrollTop = this.state?.moves.length ? $("record").scrollHeight : 0;
  }

  showChoices({ choices, mood, rules }, before) {
    if (JSON.stringify(choices) === JSON.stringify(before?.choices ?? []) && (!mood || rules)) return;
    if (!choices.length) return $("question").close();
    const options = choices.map(({ move, label, picture }) =>
      button(() => this.send({ do: "move", text: move }), ...(picture ? [image(picture)] : []), label),
    );
    ask(WORDS.choose, options, () => this.send({ do: "let go", place: -1 }));
  }

  explainSeating(words) {
    write($("seating"), words);
    $("seating").hidden = false;
  }

  /** A typed move that is refused comes back, to be mended. */
  refuse(words) {
    $("refusal").replaceChildren(words);
    $("refusal").mark = null;
    if (this.typed && !$("move").value && document.activeElement === $("move")) {
      $("move").value = this.typed;
      $("move").select();
    }
    this.typed = "";
    clearTimeout(this.timer);
    this.timer = setTimeout(() => write($("refusal"), ""), 1000 * REFUSAL_SECONDS);
  }

  /** While there is no connection. Once it `isFinal` nothing can be done, and once it `isLong` the clocks stop. */
  cutOff(words, isFinal, isLong) {
    const result = isLong && this.state?.mood ? this.state.headline : "";
    write($("headline"), result || words);
    write($("detail"), result ? sentences(this.state.detail, words) : "");
    write($("announcer"), sentences(result, words));
    if (!result) $("state").className = "offer";
    $("question").close();
    for (const node of document.querySelectorAll("#answers button, #requests")) node.hidden = true;
    $("board").classList.toggle("still", !result);
    for (const card of [$("above"), $("below")]) {
      card.querySelector(".presence")?.remove();
      card.mark = null;
      if (card.side?.runs && isLong) card.side = { ...card.side, seconds: this.secondsLeft(card.side), runs: false };
    }
    if (isFinal) $("controls").hidden = $("naming").hidden = $("buttons").hidden = $("explain").hidden = true;
  }
}
