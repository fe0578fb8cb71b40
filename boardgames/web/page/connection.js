// The line to the host. It comes back by itself after a reload, a sleep or a lost network.

const DISMISSED = 4000;
const LONGEST_SILENCE = 10_000;
const LONG_ABSENCE = 20_000;
const LONGEST_DELAY = 1_000;
const [FIRST_WAIT, LONGEST_WAIT] = [250, 3_000];

/** What the host knows this browser by. Where nothing can be stored, the tab's history keeps it. */
function ownKey() {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).reduce((key, n) => key + n.toString(16).padStart(8, "0"), "");
  let key = history.state?.key ?? fresh;
  try {
    key = localStorage.getItem("key") ?? key;
    localStorage.setItem("key", key);
  } catch {
    history.replaceState({ key }, "");
  }
  return key;
}

class Connection {
  constructor() {
    this.key = ownKey();
    this.revision = null;
    this.isLive = this.isOver = false;
    this.waiting = null;
    this.wait = FIRST_WAIT;
    this.lostAt = null;
    const send = (message) => this.send(message);
    this.board = new Board(send);
    this.panel = new Panel(send, () => this.sendName());
    this.rules = new Rules(send);
    this.afterwards = new Afterwards(send);
    const wake = () => !document.hidden && (!this.isLive || Date.now() - this.heard > LONGEST_SILENCE / 2) && this.open();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    this.open();
  }

  open() {
    if (this.isOver) return;
    this.drop();
    const socket = (this.socket = new WebSocket(`ws://${location.host}${location.pathname}?language=${document.documentElement.lang}`));
    socket.onopen = () => {
      [this.enteredAt, this.delay, this.sentName] = [performance.now(), null, null];
      socket.send(JSON.stringify({ do: "enter", key: this.key }));
    };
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
    this.afterwards.cutOff();
    this.rules.show({});
    if (!this.isOver) this.timer = setTimeout(() => this.retry(), this.wait);
    this.wait = Math.min(2 * this.wait, LONGEST_WAIT);
    this.lostAt ??= Date.now();
    const isLong = navigator.onLine && Date.now() - this.lostAt > LONG_ABSENCE;
    const guess = isLong ? WORDS.host_left : WORDS.unreachable;
    this.panel.cutOff(farewell || guess, this.isOver, this.isOver || isLong);
  }

  /** A socket does not say why it was refused, so the page is asked for too. */
  retry() {
    this.open();
    const check = ({ status }) => status === 404 && this.lose(WORDS.link_is_gone);
    fetch(location.href).then(check, () => {});
  }

  hear(message) {
    this.expect();
    this.delay ??= Math.min((performance.now() - this.enteredAt) / 2, LONGEST_DELAY);
    if (message.stays) return this.panel.explainSeating(message.refusal);
    if (message.nudge) this.board.nudge();
    if (message.refusal) return this.panel.refuse(message.refusal);
    for (const [id, svg] of Object.entries(message.pictures)) pictures.set(id, asSource(svg));
    const wasLive = this.isLive;
    [this.revision, this.isLive, this.wait, this.lostAt] = [message.revision, true, FIRST_WAIT, null];
    this.board.show(message);
    this.panel.show(message, this.delay);
    this.rules.show(message);
    this.afterwards.show(message);
    if (!wasLive) this.sendName();
    const { waiting } = this;
    this.waiting = null;
    if (waiting) this.send(waiting);
  }

  /** Each message names the position that it was meant for. With no line, the last one waits. */
  send(message) {
    const whole = this.revision === null ? message : { revision: this.revision, "in rules": Boolean(this.rules.state), ...message };
    this.sendName();
    if (this.isLive) this.socket.send(JSON.stringify(whole));
    else this.waiting = whole;
  }

  /** Whatever has been typed. Each new line is told again, since the last one may have lost it. */
  sendName() {
    const { name } = this.panel;
    if (!this.isLive || name === null || name === this.sentName) return;
    this.sentName = name;
    this.socket.send(JSON.stringify({ do: "name", text: name }));
  }
}

new Connection();
