// A stand-in for the few globals of Foundry that the module uses. It is no copy of Foundry.
const query = new URLSearchParams(location.search);
const generation = Number(query.get("generation"));
const manifest = await (await fetch("/modules/rollwright/module.json")).json();
const language = manifest.languages.find(({ lang }) => lang === query.get("lang"));
const words = await (await fetch(`/modules/rollwright/${language.path}`)).json();
const [notifications, log] = document.querySelectorAll("ol");
const randomID = (length = 16) =>
  Array.from({ length }, () => "abcdefghijklmnopqrstuvwxyz0123456789"[Math.floor(Math.random() * 36)]).join("");

const hooks = {};
const on = (name, hook) => (hooks[name] ??= []).push(hook);
const call = (name, ...values) => (hooks[name] ?? []).every((hook) => hook(...values) !== false);
globalThis.Hooks = { on, once: on, call };

// A change takes effect when the world's server sends it back, as it does to every browser.
const waiting = new Map();
function write(change) {
  const request = randomID();
  fetch("/changes", { method: "POST", body: JSON.stringify({ ...change, request, by: game.user.id }) });
  return new Promise((resolve) => waiting.set(request, resolve));
}

class User {
  flags = {};
  active = false;
  constructor(name) {
    Object.assign(this, { id: name, name, isGM: name.startsWith("GM"), role: name.startsWith("GM") ? 4 : 1 });
  }
  getFlag = (scope, key) => this.flags[`${scope}.${key}`];
  setFlag(scope, key, value) {
    if (this !== game.user) throw new Error("A user may change only itself");
    return write({ flag: `${scope}.${key}`, value });
  }
}

const [registered, stored, menus] = [{}, {}, []];
const mode = generation < 14 ? ["core.rollMode", "publicroll"] : ["core.messageMode", "public"];
registered[mode[0]] = { scope: "client", default: mode[1] };
const settings = {
  register: (scope, key, setting) => (registered[`${scope}.${key}`] = setting),
  registerMenu: (_scope, _key, menu) => menus.push(menu),
  get(scope, key) {
    const name = `${scope}.${key}`;
    const value = registered[name].scope === "client" ? JSON.parse(localStorage.getItem(name)) : stored[name];
    return value ?? registered[name].default;
  },
  async set(scope, key, value) {
    const name = `${scope}.${key}`;
    if (registered[name].scope === "client") {
      localStorage.setItem(name, JSON.stringify(value));
      return registered[name].onChange?.(value);
    }
    if (!game.user.isGM) throw new Error("Only a GM may change a world setting");
    await write({ setting: name, value });
  },
};

class Die {
  constructor({ faces, number, results }) {
    if (number !== results.length || number > 999) throw new Error("A wrong number of dice");
    Object.assign(this, { faces, results });
  }
}
globalThis.Roll = class Roll {
  static fromTerms(terms) {
    if (!terms.every((term) => term instanceof Die)) throw new Error("Not a term");
    return Object.assign(new Roll(), { terms });
  }
};

globalThis.ChatMessage = class ChatMessage {
  static implementation = ChatMessage;
  constructor(data) {
    Object.assign(this, { flags: {}, rolls: [], whisper: [], ...data, id: data._id });
  }
  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || this.author === game.user.id;
  }
  // A roll that is whispered to others stays in the log, masked.
  get visible() {
    return this.isContentVisible || this.rolls.length > 0;
  }
  static async create(data, { keepId } = {}) {
    const _id = keepId ? data._id : randomID();
    if (!/^[a-zA-Z0-9]{16}$/.test(_id)) throw new Error(`Not an id: ${_id}`);
    if (!(data.rolls ?? []).every((roll) => roll instanceof Roll)) throw new Error("Not a Roll");
    const sound = data.rolls?.length ? "dice.wav" : null;
    await write({ message: { sound, author: game.user.id, ...data, _id } });
  }
};

class ApplicationV2 {
  async render() {
    this._replaceHTML(await this._renderHTML(), document.querySelector("aside"));
  }
}
globalThis.foundry = { utils: { randomID }, dice: { terms: { Die } }, applications: { api: { ApplicationV2 } } };

// Content is HTML, in whose text nodes inline rolls and links to documents are replaced.
function render(message) {
  const html = document.createElement("li");
  html.className = "chat-message message";
  html.dataset.messageId = message.id;
  html.innerHTML = `<time class="message-timestamp"></time><a class="message-delete"></a>
    <div class="message-content">${message.isContentVisible ? message.content : "???"}</div>`;
  for (const texts = document.createTreeWalker(html, NodeFilter.SHOW_TEXT); texts.nextNode(); )
    texts.currentNode.data = texts.currentNode.data.replace(/\[\[.*?\]\]|@\w+\[.*?\]/g, "ENRICHED");
  call("renderChatMessageHTML", message, html);
  return html;
}
const cardIn = (list, id) => list.querySelector(`.message[data-message-id="${id}"]`);

// The context menu's entries read the message with no check that there is one.
log.oncontextmenu = ({ target }) => {
  const html = target.closest(".message[data-message-id]");
  if (html) log.dataset.menu = game.messages.get(html.dataset.messageId).whisper.length ? "Reveal" : "Make Private";
};

globalThis.sounds = [];
const chat = {
  // The sidebar starts collapsed. A card then shows only as a notification, which is found again by its id.
  async postOne(message, { notify = false } = {}) {
    if (!message.visible) return;
    log.append(render(message));
    if (notify && message.sound) sounds.push(message.sound);
    if (!notify || !log.hidden) return;
    notifications.append(Object.assign(render(message), { hidden: true }));
    setTimeout(() => (cardIn(notifications, message.id).hidden = false), 100);
  },
  updateMessage(message) {
    cardIn(log, message.id).replaceWith(...(message.visible ? [render(message)] : []));
  },
  // It stops at the first card whose message is not in the world.
  updateTimestamps() {
    for (const html of document.querySelectorAll(".chat-message[data-message-id]")) {
      if (!game.messages.has(html.dataset.messageId)) return;
      html.querySelector(".message-timestamp").dateTime = new Date().toISOString();
    }
  },
  async processMessage(line) {
    if (call("chatMessage", chat, line, {})) await ChatMessage.create({ content: `Foundry: ${line}` });
  },
};
globalThis.ui = { chat };

const users = query.getAll("users").map((name) => new User(name));
globalThis.thrown = [];
globalThis.game = {
  users,
  user: users.find(({ name }) => name === query.get("user")),
  messages: new Map(),
  settings,
  socket: { connected: true },
  world: { id: "world", title: "Friday night" },
  release: { generation },
  modules: new Map([[manifest.id, manifest]]),
  dice3d: { showForRoll: (roll, _user, synchronize) => thrown.push({ ...roll, synchronize }) },
  i18n: {
    lang: language.lang,
    format: (key, facts) =>
      key
        .split(".")
        .reduce((part, name) => part[name], words)
        .replace(/\{(\w+)\}/g, (_, name) => facts[name]),
  },
};

log.hidden = query.get("sidebar") !== "open";
let isReady = false;
function apply({ request, by, active, flag, setting, value, message, conceal, clear }) {
  const user = users.find(({ id }) => id === by);
  if (active !== undefined) user.active = active;
  if (flag) user.flags[flag] = value;
  if (setting) stored[setting] = value;
  if (setting && isReady) registered[setting].onChange?.(value);
  if (clear) game.messages.clear(), log.replaceChildren();
  if (message) game.messages.set(message._id, new ChatMessage(message));
  // What Foundry does with an id that it has already is not documented. Here the message shows twice.
  if (message && isReady) chat.postOne(game.messages.get(message._id), { notify: true });
  if (message && isReady) call("createChatMessage", game.messages.get(message._id));
  if (conceal) game.messages.get(conceal).whisper = users.filter(({ isGM }) => isGM).map(({ id }) => id);
  if (conceal && isReady) chat.updateMessage(game.messages.get(conceal));
  waiting.get(request)?.();
}

for (const href of manifest.styles)
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/modules/rollwright/${href}` }),
  );
for (const path of manifest.esmodules) await import(`/modules/rollwright/${path}`);
new EventSource("/changes").onmessage = ({ data }) => apply(JSON.parse(data));
await write({ active: true });
call("init");
for (const message of game.messages.values()) chat.postOne(message);
isReady = true;
call("ready");

globalThis.openSettings = () => new menus[0].type().render();
globalThis.say = (typed) => {
  const paragraphs = typed.split("\n").map((textContent) => Object.assign(document.createElement("p"), { textContent }));
  return chat.processMessage(generation < 14 ? typed : paragraphs.map((each) => each.outerHTML).join(""));
};
