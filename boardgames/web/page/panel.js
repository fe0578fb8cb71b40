// All that stands beside the board.

const PRESENCES = { awaited: "Not here yet", here: "Here", away: "Away" };
const REFUSAL_SECONDS = 7;

function clockText(seconds) {
  if (seconds < 10) return `0:0${(Math.floor(seconds * 10) / 10).toFixed(1)}`;
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}

class Panel {
  constructor(send) {
    this.send = send;
    this.state = null;
    this.typed = "";
    for (const node of document.querySelectorAll("[data-do]")) {
      node.onclick = () => send({ do: node.dataset.do, terms: this.state.offer?.terms });
    }
    $("resign").onclick = () => {
      const yes = button(() => send({ do: "resign" }), "Yes, resign");
      yes.className = "danger";
      ask("Resign this game?", [yes]);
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
    $("name").onchange = () => send({ do: "name", text: $("name").value });
    new ResizeObserver(() => this.showLastMove()).observe($("record"));
    setInterval(() => this.showClocks(), 100);
  }

  show(state) {
    const before = this.state;
    this.state = state;
    this.heard = performance.now();
    document.title = `${state.yours ? "Your move · " : ""}${state.title}`;
    write($("title"), state.title);
    const below = state.you ?? 0;
    this.showSide($("above"), state.sides[1 - below], false);
    this.showSide($("below"), state.sides[below], state.you !== null);
    this.showClocks();
    this.showState(state);
    this.showControls(state);
    this.showLog(state);
    this.showChoices(state, before);
    if (before && before.revision !== state.revision) write($("refusal"), "");
    if (before?.mood && !state.mood) scrollTo(0, 0);
    const other = state.sides[1 - below];
    const news = [state.said, state.headline, $("detail").textContent, other.presence === "away" && `${other.name} is away`];
    write($("announcer"), `${news.filter(Boolean).join(". ")}.`);
  }

  showSide(card, side, isYou) {
    card.hidden = false;
    card.classList.toggle("lit", side.lit);
    const { seconds, runs, lit, ...facts } = side;
    refill(card, [facts, isYou], () => {
      const presence = side.presence && !isYou ? [element("span", `presence ${side.presence}`, PRESENCES[side.presence])] : [];
      const tray = side.tray.length ? [element("span", "tray", ...side.tray.map((id) => image(id)))] : [];
      const score = String(side.score).replace(/^0\.5|\.5/, "½");
      return [
        image(side.badge, "badge"),
        element(
          "div",
          "who",
          element("div", "", element("strong", "", side.name), ...presence),
          element("div", "", element("span", tray.length ? "unseen" : "", side.side), ...tray, element("b", "", side.counter)),
        ),
        ...(side.score === null ? [] : [element("div", "score", element("b", "", score), "score")]),
        ...(seconds === null ? [] : [Object.assign(element("div", "clock"), { role: "timer" })]),
      ];
    });
    card.side = side;
  }

  showClocks() {
    for (const card of [$("above"), $("below")]) {
      const clock = card.querySelector(".clock");
      if (!clock) continue;
      const { seconds, runs, short } = card.side;
      const left = Math.max(0, seconds - (runs ? (performance.now() - this.heard) / 1000 : 0));
      write(clock, clockText(left));
      clock.classList.toggle("runs", runs);
      clock.classList.toggle("short", left < short);
    }
  }

  showState(state) {
    const isAsked = state.may.includes("accept");
    $("state").className = isAsked ? "offer" : state.mood || (state.yours ? "yours" : "");
    $("board").classList.toggle("still", state.paused);
    write($("headline"), state.headline);
    write($("detail"), state.offer?.words || state.prompt || state.detail);
    $("answers").hidden = !isAsked;
    $("requests").hidden = isAsked;
    $("rematch").hidden = isAsked || !state.may.includes("rematch");
    refill($("buttons"), state.buttons, () =>
      state.buttons.map(({ move, label }) => button(() => this.send({ do: "move", text: move }), label)),
    );
  }

  showControls(state) {
    const isSeated = state.you !== null;
    $("controls").hidden = $("naming").hidden = !isSeated;
    $("watching").hidden = isSeated;
    $("typing").hidden = state.mood !== "";
    if (document.activeElement !== $("name")) $("name").value = state.name;
    for (const node of document.querySelectorAll("#controls button")) {
      const action = node.dataset.do ?? node.id;
      node.disabled = !state.may.includes(action);
      node.hidden = action !== "takeback" && state.mood !== "";
    }
  }

  /** The rows that are as they were stay, so that a long game is as quick as a short one. */
  showLog({ moves, opening, rules }) {
    write($("opening"), moves.length ? opening : rules);
    const [log, rows] = [$("log"), new Map()];
    for (const [number, ...ply] of moves) rows.set(number, [...(rows.get(number) ?? []), ply]);
    while (log.children.length > rows.size) log.lastChild.remove();
    const changes = [...rows].filter(([number, plies], index) =>
      refill(log.children[index] ?? log.appendChild(element("li")), [number, plies], () => [
        element("i", "", String(number)),
        ...plies.map(([side, text]) => element("span", `side${side}`, text)),
      ]),
    );
    if (changes.length) this.showLastMove();
  }

  showLastMove() {
    $("record").scrollTop = this.state?.moves.length ? $("record").scrollHeight : 0;
  }

  showChoices({ choices, mood }, before) {
    if (JSON.stringify(choices) === JSON.stringify(before?.choices ?? []) && !mood) return;
    if (!choices.length) return $("question").close();
    const options = choices.map(({ move, label, picture }) =>
      button(() => this.send({ do: "move", text: move }), ...(picture ? [image(picture)] : []), label),
    );
    ask("Choose one", options, () => this.send({ do: "let go", place: -1 }));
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
    if (this.state) this.timer = setTimeout(() => write($("refusal"), ""), 1000 * REFUSAL_SECONDS);
  }

  /** While there is no connection. Once it is `final`, the clocks stop and nothing can be done. */
  cutOff(words, isFinal) {
    const result = isFinal && this.state?.mood ? this.state.headline : "";
    write($("headline"), result || words);
    write($("detail"), result ? `${this.state.detail}. ${words}` : "");
    write($("announcer"), [result, words].filter(Boolean).join(". "));
    if (!result) $("state").className = "offer";
    $("question").close();
    $("answers").hidden = $("rematch").hidden = $("requests").hidden = true;
    $("board").classList.toggle("still", !result);
    for (const card of [$("above"), $("below")]) {
      card.querySelector(".presence")?.remove();
      card.mark = null;
      if (card.side && isFinal) card.side.runs = false;
    }
    if (isFinal) $("controls").hidden = $("naming").hidden = $("buttons").hidden = true;
  }
}
