// Stands in for what a page takes from the network, and that only adorns it.
"use strict";

const stage = require("./stage.cjs");

const inert = (...names) => Object.fromEntries(names.map((name) => [name, stage.inert]));
const orInert = (own) => new Proxy(own, { get: (_, name) => own[name] ?? stage.inert });

/** An animation that jumps to its end, a moment after it has begun. */
function tween(targets, ends, ...callbacks) {
  const isPlain = (it) => typeof it === "object" && it !== null && !it.nodeType;
  const end = () => {
    for (const target of [targets].flat().filter(isPlain)) {
      for (const name of Object.keys(ends)) if (name in target && typeof ends[name] === "number") target[name] = ends[name];
    }
    callbacks.forEach((name) => ends[name]?.());
  };
  const finished = new Promise((resolve) => stage.after(() => (end(), resolve()), 100));
  return orInert({ finished, then: (next) => finished.then(next) });
}

const greenSock = (targets, ...steps) => tween(targets, steps.at(-1), "onStart", "onUpdate", "onComplete");

/** No question is ever answered. */
function sweetAlert(...said) {
  const texts = said.flatMap((it) => (typeof it === "string" ? it : [it.title, it.text, it.html]));
  texts.filter(Boolean).forEach(stage.say);
  return new Promise(() => {});
}

// By a word of the script's address.
const LIBRARIES = {
  gsap: { gsap: orInert({ to: greenSock, from: greenSock, fromTo: greenSock, set: greenSock }) },
  anime: { anime: orInert((ends) => tween(ends.targets, ends, "begin", "update", "complete")) },
  sweetalert: { swal: sweetAlert, Swal: orInert({ fire: sweetAlert }) },
  bootstrap: inert("bootstrap"),
  confetti: inert("confetti", "JSConfetti"),
  feather: inert("feather"),
  firebase: inert("firebase"),
  howler: inert("Howl", "Howler"),
  lucide: inert("lucide"),
  particles: inert("particlesJS", "tsParticles"),
  tailwind: inert("tailwind"),
};

/** `address` is that of a script which is not fetched. */
exports.standIn = (window, address) => {
  for (const [word, globals] of Object.entries(LIBRARIES)) if (address.toLowerCase().includes(word)) Object.assign(window, globals);
};
