// The line to the host. It comes back by itself after a reload, a sleep or a lost network.

const DISMISSED = 4000;
const LONGEST_SILENCE = 10_000;
const [FIRST_WAIT, LONGEST_WAIT] = [250, 3_000];

/** What the host knows this browser by. Where nothing can be stored, it lasts as long as the page. */
function ownKey() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).reduce((key, n) => key + n.toString(16).padStart(8, "0"), "");
  try {
    if (!localStorage.getItem("key")) localStorage.setItem("key", fresh);
    return localStorage.getItem("key");
  } catch {
    return fresh;
  }
}

class Connection {
  constructor() {
    this.key = ownKey();
    this.revision = null;
    this.isLive = this.isOver = false;
    this.waiting = null;
    this.wait = FIRST_WAIT;
    const send = (message) => this.send(message);
    this.board = new Board(send);
    this.panel = new Panel(send);
    const wake = () => !document.hidden && (!this.isLive || Date.now() - this.heard > LONGEST_SILENCE / 2) && this.open();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    this.open();
  }

  open() {
    if (this.isOver) return;
    this.drop();
    const socket = (this.socket = new WebSocket(`ws://${location.host}${location.pathname}`));
    socket.onopen = () => socket.send(JSON.stringify({ do: "enter", key: this.key }));
    socket.onmessage = ({ data }) => this.hear(JSON.parse(data));
    socket.onclose = ({ code, reason }) => this.lose(code === DISMISSED ? reason : "");
    this.expect();
  }

  drop() {
    clearTimeout(this.timer);
    this.isLive = false;
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  /** The host speaks every few seconds, so a long silence is a lost connection. */
  expect() {
    clearTimeout(this.timer);
    this.heard = Date.now();
    this.timer = setTimeout(() => this.lose(""), LONGEST_SILENCE);
  }

  lose(farewell) {
    this.drop();
    this.isOver = farewell !== "";
    this.board.cutOff();
    if (!this.isOver) this.timer = setTimeout(() => this.retry(), this.wait);
    this.wait = Math.min(2 * this.wait, LONGEST_WAIT);
    this.panel.cutOff(farewell || "The host cannot be reached. Trying again…", this.isOver);
  }

  /** A socket does not say why it was refused, so the page is asked for too. */
  retry() {
    this.open();
    const check = ({ status }) => status === 404 && this.lose("This link is no longer good. Ask for a new one");
    fetch(location.href).then(check, () => {});
  }

  hear(message) {
    this.expect();
    if (message.nudge) this.board.nudge();
    if (message.refusal) return this.panel.refuse(message.refusal);
    for (const [id, svg] of Object.entries(message.pictures)) pictures.set(id, asSource(svg));
    [this.revision, this.isLive, this.wait] = [message.revision, true, FIRST_WAIT];
    this.board.show(message);
    this.panel.show(message);
    const { waiting } = this;
    this.waiting = null;
    if (waiting) this.send(waiting);
  }

  /** Each message names the position that it was meant for. With no line, the last one waits. */
  send(message) {
    const whole = this.revision === null ? message : { revision: this.revision, ...message };
    if (this.isLive) this.socket.send(JSON.stringify(whole));
    else this.waiting = whole;
  }
}

new Connection();
