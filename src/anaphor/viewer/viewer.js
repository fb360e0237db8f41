"use strict";

const LONGEST_QUOTE = 100;
const indexes = new WeakMap();
let outlined = null;

// A section's mentions, in all and by entity. Built when the section is first used.
function indexOf(element) {
  const section = element.closest("section");
  if (!indexes.has(section)) {
    const marks = [...section.querySelectorAll("mark")];
    const buttons = [...section.querySelectorAll("button")];
    const chains = new Map(buttons.map((button) => [button.dataset.entity, { button, marks: [] }]));
    for (const mark of marks) chains.get(mark.dataset.entity).marks.push(mark);
    indexes.set(section, { section, marks, buttons, chains, chosen: null });
  }
  return indexes.get(section);
}

const chainOf = (element) => indexOf(element).chains.get(element.dataset.entity);
const antecedentOf = (mark) => indexOf(mark).marks[mark.dataset.antecedent];

function hideTip() {
  document.getElementById("tip").hidden = true;
  outlined?.classList.remove("antecedent");
}

function showTip(mark) {
  hideTip();
  const { button, marks } = chainOf(mark);
  outlined = antecedentOf(mark);
  outlined?.classList.add("antecedent");
  const quote = outlined?.textContent.replace(/\s+/g, " ").slice(0, LONGEST_QUOTE);
  const lines = [
    button.querySelector("b").textContent,
    `Mention ${marks.indexOf(mark) + 1} of ${marks.length}`,
    `Antecedent: ${outlined ? `“${quote}”` : "none"}`,
    `Confidence: ${mark.dataset.confidence}`,
  ];
  if (mark.dataset.replacement) lines.push(`Rewritten as: ${mark.dataset.replacement}`);
  const tip = document.getElementById("tip");
  tip.textContent = lines.join("\n");
  tip.hidden = false;
  const box = mark.getBoundingClientRect();
  const above = box.top - tip.offsetHeight - 6;
  const fitsBelow = box.bottom + tip.offsetHeight + 6 < innerHeight;
  const left = Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth - 8);
  tip.style.left = `${scrollX + Math.max(0, left)}px`;
  tip.style.top = `${scrollY + (fitsBelow || above < 0 ? box.bottom + 6 : above)}px`;
}

// Show one entity alone, or all of them for null.
function choose(index, chain) {
  for (const [one, on] of [[index.chosen, false], [chain, true]]) {
    one?.button.setAttribute("aria-pressed", on);
    one?.marks.forEach((mark) => mark.classList.toggle("chosen", on));
  }
  index.chosen = chain;
  index.section.classList.toggle("choosing", chain !== null);
}

function toggle(element) {
  const [index, chain] = [indexOf(element), chainOf(element)];
  choose(index, index.chosen === chain ? null : chain);
  return index.chosen;
}

// The text and the list are one Tab stop each, since a novel has thousands of mentions.
function makeTabStop(element) {
  const previous = element.closest("article, ul").querySelector("[tabindex='0']");
  previous.tabIndex = -1;
  previous.removeAttribute("aria-describedby");
  element.tabIndex = 0;
}

function step(items, current, key, back, forward) {
  const place = items.indexOf(current);
  return items[{ [back]: place - 1, [forward]: place + 1, Home: 0, End: items.length - 1 }[key]];
}

function destination(element, key) {
  const { marks, buttons } = indexOf(element);
  if (element.matches("button")) {
    const shown = buttons.filter((button) => !button.parentElement.hidden);
    return step(shown, element, key, "ArrowUp", "ArrowDown");
  }
  if (key === "Enter") return antecedentOf(element);
  return (
    step(marks, element, key, "ArrowLeft", "ArrowRight") ??
    step(chainOf(element).marks, element, key, "ArrowUp", "ArrowDown")
  );
}

addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "Escape") {
    hideTip();
    document.querySelectorAll(".choosing").forEach((section) => choose(indexOf(section), null));
  } else if (key === " " && target.matches("mark")) {
    event.preventDefault();
    toggle(target);
  } else if (target.matches("mark, button")) {
    const next = destination(target, key);
    if (next || key.startsWith("Arrow")) event.preventDefault();
    next?.focus();
  }
});

addEventListener("click", ({ target }) => {
  const element = target.closest("mark, button");
  if (element && toggle(element) && element.matches("button")) chainOf(element).marks[0].focus();
});

addEventListener("focusin", ({ target }) => {
  if (target.matches("mark, button")) makeTabStop(target);
  if (!target.matches("mark")) return hideTip();
  target.setAttribute("aria-describedby", "tip");
  target.scrollIntoView({ block: "nearest" });
  showTip(target);
});

// Not mouseover, which also fires when the keyboard scrolls the text under a resting pointer.
let hovered = null;
addEventListener("mousemove", ({ target }) => {
  const mark = target.closest?.("mark") ?? null;
  if (mark === hovered) return;
  hovered = mark;
  if (mark) showTip(mark);
  else hideTip();
});

addEventListener("input", ({ target }) => {
  if (target.id === "names") return document.body.classList.toggle("names", target.checked);
  const wanted = target.value.toLowerCase();
  const { buttons } = indexOf(target);
  for (const button of buttons) {
    button.parentElement.hidden = !button.textContent.toLowerCase().includes(wanted);
  }
  const first = buttons.find((button) => !button.parentElement.hidden);
  if (first) makeTabStop(first);
});
