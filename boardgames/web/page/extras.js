// What the board can show besides the game in play: How to play, and a finished game's moves.

class Rules {
  constructor(send) {
    this.state = null;
    const go = (step) => send({ do: "rules", step });
    const close = () => send({ do: "close rules" });
    $("explain").onclick = () => (this.state ? close() : go(0));
    $("previous").onclick = () => go(this.state.step - 1);
    $("next").onclick = () => (this.state.step + 1 < this.state.steps ? go(this.state.step + 1) : close());
    $("close").onclick = close;
  }

  show({ rules = null, prompt }) {
    const wasOpen = Boolean(this.state);
    this.state = rules;
    $("explain").hidden = false;
    $("rules").hidden = !rules;
    document.body.classList.toggle("explaining", Boolean(rules));
    if (!rules) return wasOpen && $("explain").focus({ preventScroll: true });
    write($("step"), rules.heading);
    write($("rule"), rules.text);
    write($("task"), prompt || rules.task);
    write($("next"), rules.step + 1 < rules.steps ? WORDS.next : WORDS.finish);
    $("task").classList.toggle("done", !rules.awaits);
    $("previous").disabled = rules.step === 0;
    if (!wasOpen) $("step").focus({ preventScroll: true });
  }
}

class Afterwards {
  constructor(send) {
    this.ply = this.last = 0;
    this.file = null;
    this.steps = document.querySelectorAll("[data-by]");
    const go = (ply) => send({ do: "browse", ply: Math.min(Math.max(ply, 0), this.last) });
    for (const node of this.steps) node.onclick = () => go(this.ply + Number(node.dataset.by));
    $("log").onclick = ({ target }) => {
      const index = [...$("log").querySelectorAll("span")].indexOf(target);
      if (index >= 0 && !$("afterwards").hidden) go(index + 1);
    };
    $("copy").onclick = () => this.copy();
    $("download").onclick = () => this.download();
  }

  show({ mood, moves, ply, download }) {
    this.last = moves.length;
    this.ply = ply ?? this.last;
    this.file = mood ? (download ?? this.file) : null;
    $("afterwards").hidden = !mood || !this.last;
    $("copy").hidden = $("download").hidden = !this.file;
    if (!mood) write($("copy"), WORDS.copy);
    for (const node of this.steps) node.disabled = this.ply === (node.dataset.by < 0 ? 0 : this.last);
    $("log").classList.toggle("browsed", this.ply < this.last);
    $("log").querySelector(".shown")?.classList.remove("shown");
    if (this.ply < this.last) $("log").querySelectorAll("span")[this.ply - 1]?.classList.add("shown");
  }

  /** The game can still be kept once the host has left. */
  cutOff() {
    for (const node of this.steps) node.disabled = true;
  }

  /** `navigator.clipboard` is only for HTTPS, so this copies a selection. */
  copy() {
    const field = Object.assign(element("textarea", "unseen"), { value: this.file.text, readOnly: true });
    $("afterwards").append(field);
    field.select();
    write($("copy"), document.execCommand("copy") ? WORDS.copied : WORDS.cannot_copy);
    field.remove();
    $("copy").focus();
  }

  download() {
    const href = URL.createObjectURL(new Blob([this.file.text], { type: "application/octet-stream" }));
    Object.assign(element("a"), { href, download: this.file.name }).click();
  }
}
