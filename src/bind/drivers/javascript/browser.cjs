// What a browser has, and jsdom leaves out: dialogs, canvases, sounds and the ends of animations.
"use strict";

const fs = require("fs");
const path = require("path");
const stage = require("./stage.cjs");

/** It paints nothing, and keeps its texts until something is painted over them. */
function paintingContext(canvas, labels) {
  const cover = (x, y, width, height) => {
    const isUnder = ([across, down]) => across >= x && across <= x + width && down >= y && down <= y + height;
    labels.forEach((label, key) => isUnder(label.at) && labels.delete(key));
  };
  const own = {
    canvas,
    fillRect: cover,
    clearRect: cover,
    measureText: (text) => ({ width: 10 * String(text).length }),
    fillText(text, x, y) {
      stage.picture += `${text} ${x} ${y} `;
      if (Number.isFinite(x + y) && labels.size < 500) labels.set(`${x} ${y}`, { text: String(text), at: [+x, +y] });
    },
  };
  return new Proxy(own, { get: (_, name) => own[name] ?? stage.inert });
}

/**
 * Nothing moves in jsdom. So an element's animation is over a moment after it is listened for; and
 * where a container listens, a transition is over a moment after a style within it has changed.
 */
function animations(window) {
  const due = [];
  const send = (type, target) => {
    if (due.length === 0) stage.after(() => due.splice(0).forEach((it) => fire(...it)), 100);
    if (!due.some((it) => it[0] === type && it[1] === target)) due.push([type, target]);
  };
  const fire = (type, target) => target.dispatchEvent(Object.assign(new window.Event(type, { bubbles: true }), { propertyName: "transform" }));
  const observer = new window.MutationObserver((changes) => {
    const moved = changes.filter((it) => it.oldValue && it.oldValue !== it.target.getAttribute("style"));
    moved.forEach((it) => send("transitionend", it.target));
  });
  return (type, target) => {
    const isContainer = type === "transitionend" && !(target.childElementCount < 2);
    if (!isContainer) return send(type, target);
    observer.observe(target.nodeType ? target : window.document, { subtree: true, attributeFilter: ["style"], attributeOldValue: true });
  };
}

/** Gives what is seen of the page as it runs. */
exports.complete = (window, folder) => {
  const labels = new Map();
  const seen = { clickable: new WeakSet(), grasping: new Map(), painted: () => labels.values() };
  stage.inhabit(window);
  const dialog = (answer) => (text) => (stage.say(text), answer);
  Object.assign(window, { alert: dialog(), confirm: dialog(false), prompt: (_, usual) => usual ?? "4" });
  for (const name of ["Audio", "AudioContext", "Hammer", "ResizeObserver", "scrollTo", "focus"]) window[name] = stage.inert;
  window.matchMedia = () => ({ matches: false, addListener() {}, addEventListener() {} });
  window.structuredClone = structuredClone;
  window.crypto.randomUUID ??= () => require("crypto").randomUUID();
  window.fetch = async (name) => new Response(fs.readFileSync(path.join(folder, String(name))));
  Object.assign(window.HTMLMediaElement.prototype, { play: async () => {}, pause() {}, load() {} });
  Object.assign(window.HTMLDialogElement.prototype, {
    showModal() {
      this.open = true;
    },
    show() {
      this.open = true;
    },
    close(value = this.returnValue) {
      if (this.open) stage.after(() => this.dispatchEvent(new window.Event("close")), 0);
      Object.assign(this, { open: false, returnValue: value });
    },
  });
  window.HTMLCanvasElement.prototype.getContext = function () {
    return (this.oracle2048 ??= paintingContext(this, labels));
  };
  Object.defineProperty(window.HTMLElement.prototype, "innerText", {
    get() {
      return this.textContent.trim();
    },
    set(text) {
      this.textContent = text === undefined ? "undefined" : text;
    },
  });
  window.Element.prototype.animate = () => {
    const animation = new window.EventTarget();
    animation.finished = new Promise((resolve) => stage.after(resolve, 100));
    animation.finished.then(() => (animation.onfinish?.(), animation.dispatchEvent(new window.Event("finish"))));
    return Object.assign(animation, { cancel() {}, play() {}, finish() {} });
  };

  const awaited = animations(window);
  const note = (target, type, listener) => {
    // React listens for everything, at its root.
    if (target.nodeType === 1 && Object.keys(target).some((it) => it.startsWith("__reactContainer$"))) return;
    if (type === "click") seen.clickable.add(target);
    if (/^(mousedown|pointerdown|touchstart)$/.test(type)) seen.grasping.set(type, target);
    if (/^key/.test(type)) {
      seen.entry ??= stage.whereAmI(listener?.name?.replace("bound ", "") || `${type} listener`);
      seen.listening = target.nodeType === 1 ? target : seen.listening;
    }
    if (/^(transition|animation)(start|end)$/.test(type)) awaited(type, target);
  };
  const listen = window.EventTarget.prototype.addEventListener;
  window.EventTarget.prototype.addEventListener = function (type, listener, options) {
    note(this ?? window, type, listener);
    return listen.call(this ?? window, type, listener, options);
  };
  for (const owner of [window, window.Document.prototype, window.HTMLElement.prototype]) {
    for (const type of ["keydown", "keyup"]) {
      const { set } = Object.getOwnPropertyDescriptor(owner, `on${type}`);
      Object.defineProperty(owner, `on${type}`, {
        set(listener) {
          note(this, type, listener);
          set.call(this, listener);
        },
      });
    }
  }
  return seen;
};
