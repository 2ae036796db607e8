// Reaches the state of React's components, which no variable holds for longer than one render.
"use strict";

const places = require("./places.cjs");

function rootIn(document) {
  for (const container of [document.body, ...document.body.children]) {
    const name = Object.keys(container).find((it) => it.startsWith("__reactContainer$"));
    if (name) return container[name].stateNode.current;
  }
  return null;
}

/** That of a class, or of each hook that holds one. */
function stateOf(fiber) {
  if (fiber.stateNode?.state) return fiber.stateNode.state;
  const state = {};
  for (let [hook, nth] = [fiber.memoizedState, 0]; hook; hook = hook.next, nth++) {
    if (hook.queue || "current" in Object(hook.memoizedState)) state[`hook${nth}`] = hook.memoizedState;
  }
  return state;
}

/** Of several components with one name, the first is taken. */
exports.noteStates = (document) => {
  const [waiting, names] = [[rootIn(document)], new Set()];
  while (waiting.length) {
    const fiber = waiting.pop();
    if (!fiber) continue;
    const type = fiber.type?.render ?? fiber.type;
    if (typeof type === "function" && fiber.memoizedState && !names.has(type.name)) {
      names.add(type.name);
      places.scopes.set(`state:${type.name}`, stateOf(fiber));
    }
    waiting.push(fiber.sibling, fiber.child);
  }
};

/** Older games call what React no longer has. */
exports.complete = (reactDom, require) => {
  reactDom.render ??= (element, container) => require("react-dom/client").createRoot(container).render(element);
};
