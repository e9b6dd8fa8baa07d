/* The graders' pages: confirmations, the live class report, a regrade's progress and the marking keys. */
"use strict";
const fetched = async (id) => {
  const html = await (await fetch(location.href)).text();
  return new DOMParser().parseFromString(html, "text/html").getElementById(id);
};

async function repeat(milliseconds, step) {
  for (;;) {
    await new Promise((resume) => setTimeout(resume, milliseconds));
    if (!document.hidden) await step().catch(() => { /* The server may be restarting. */ });
  }
}

/* A browser follows `autofocus` only at its next frame, and on a busy computer a quick key would be lost before that. */
if (document.activeElement === document.body && !location.hash) document.querySelector("[autofocus]")?.focus();

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

/* Notes what the reader has opened, sorted, searched for and focused. Gives a function that does the same to a new report. */
function habitsIn(report) {
  // Counts change from one report to the next, so an element is known by its words and those around it.
  const nameOf = (element) => [element.closest("section")?.id, element.closest("li")?.querySelector("p")?.textContent,
    element.tagName, element.getAttribute("href") ?? element.ariaLabel ?? element.textContent.replace(/\d+/g, "")].join("|");
  const opened = [...report.querySelectorAll("details[open] > summary")].map(nameOf);
  const sorted = [...report.querySelectorAll("[aria-sort]")].map((header) => [nameOf(header.firstChild), header.ariaSort]);
  const scrolled = [...report.querySelectorAll(".scroll")].map((one) => [nameOf(one), one.scrollLeft, one.scrollTop]);
  const searched = report.querySelector("[type=search]")?.value;
  const rows = report.querySelectorAll("#students tbody tr").length;
  const focused = report.contains(document.activeElement) && nameOf(document.activeElement);
  const position = [scrollX, scrollY];
  return (fresh) => {
    const elements = new Map([...fresh.querySelectorAll("summary, button, a, input, .scroll")].map((one) => [nameOf(one), one]));
    for (const name of opened) elements.get(name)?.parentElement.setAttribute("open", "");
    for (const [name, order] of sorted) {
      elements.get(name)?.click();
      if (order === "descending") elements.get(name)?.click();
    }
    const search = fresh.querySelector("[type=search]");
    if (search && searched) Object.assign(search, { value: searched }).dispatchEvent(new Event("input"));
    const more = fresh.querySelector("#students .tools button");
    while (more && !more.hidden && fresh.querySelectorAll("#students tbody tr").length < rows) more.click();
    for (const [name, left, top] of scrolled) elements.get(name)?.scrollTo(left, top);
    elements.get(focused)?.focus({ preventScroll: true });
    scrollTo(...position);
  };
}

if (document.getElementById("class")) {
  repeat(3000, async () => {
    const report = document.getElementById("class");
    if (!document.getElementById("follow").checked) return;
    if ((await (await fetch(report.dataset.pulse)).json()).state === report.dataset.state) return;
    const fresh = await fetched("class");
    if (!fresh) return;
    const restore = habitsIn(report);
    report.replaceWith(fresh);
    fresh.append(Object.assign(document.createElement("script"), { src: fresh.dataset.script, onload: () => restore(fresh) }));
  });
}

if (document.querySelector("[data-running]")) {
  repeat(1000, async () => {
    const running = document.querySelector("[data-running]");
    if (running) running.replaceWith(await fetched("regrade") ?? running);
  });
}

const marking = document.getElementById("marking");
if (marking) {
  const points = marking.elements.points;
  const most = Number(marking.dataset.max);

  /* As Rubric.points_for works it out. */
  const showSum = () => {
    const chosen = [...marking.querySelectorAll("[name=line]:checked")].map((line) => Number(line.dataset.points));
    const start = Math.min(...chosen) < 0 && Math.max(...chosen) <= 0 ? most : 0;
    const sum = Math.min(Math.max(chosen.reduce((total, one) => total + one, start), 0), most);
    points.placeholder = chosen.length ? Number(sum.toFixed(6)) : "";
    const note = document.getElementById("typed-points");
    note.hidden = !chosen.length || !points.value || Number(points.value.replace(",", ".")) === Number(points.placeholder);
    note.textContent = `The typed points count, not the rubric's ${points.placeholder}.`;
  };

  /* What is entered and not saved waits in this tab, for these students' answer, until the grader returns to it. */
  const fields = [...marking.querySelectorAll("input:not([type=hidden], [name=replace]), textarea")];
  const students = Object.keys(JSON.parse(marking.elements.seen.value || "{}"));
  const place = [marking.dataset.grader, location.pathname, new URLSearchParams(location.search).get("answer"), ...students].join();
  const nameOf = (field) => (field.type === "checkbox" ? `line ${field.value}` : field.name);
  const propertyOf = (field) => (field.type === "checkbox" ? "checked" : "value");
  const keep = () => {
    sessionStorage.setItem(place, JSON.stringify(Object.fromEntries(fields.map((one) => [nameOf(one), one[propertyOf(one)]]))));
    showSum();
  };
  const kept = JSON.parse(sessionStorage.getItem(place));
  if (marking.querySelector(".problems")) {
    if (!marking.elements.replace) keep();
  } else if (kept) {
    for (const field of fields.filter((one) => nameOf(one) in kept)) field[propertyOf(field)] = kept[nameOf(field)];
    if (kept["new-text"] || kept["new-points"]) marking.querySelector("details").open = true;
    document.getElementById("restored").hidden = false;
  }
  marking.addEventListener("submit", () => sessionStorage.removeItem(place));

  /* `f` and `0` are a choice like a line of the rubric, so a line that is chosen after them takes their place. */
  let isShortcut = false;
  marking.addEventListener("input", ({ target }) => {
    if (target.name === "line" && isShortcut) points.value = "";
    if (target.name === "line" || target === points) isShortcut = false;
    keep();
  });
  showSum();

  /* Single keys act only while the focus is in this form, so they get in no screen reader's way elsewhere. */
  marking.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isChord = event.ctrlKey || event.metaKey;
    if (key === "Escape") return marking.focus({ preventScroll: true });
    if (key === "Enter" && (isChord || target === marking)) {
      if (!event.repeat) marking.requestSubmit();
    } else if (isChord || event.altKey || target.matches("textarea, input:not([type=checkbox])")) {
      return;
    } else if (key === "f" || key === "0") {
      points.value = key === "f" ? most : 0;
      isShortcut = true;
      keep();
    } else {
      const control = [...marking.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key);
      if (!control) return;
      control.closest("details")?.setAttribute("open", "");
      control.focus();
      if (control.matches("a, [type=checkbox]")) control.click();
      else control.select();
    }
    event.preventDefault();
  });
}

if (document.getElementById("seats")) {
  repeat(5000, async () => {
    const [seats, fresh] = [document.getElementById("seats"), await fetched("seats")];
    if (!fresh || seats.querySelector(":is(a, button):focus")) return;
    const left = seats.querySelector(".scroll").scrollLeft;
    seats.replaceWith(fresh);
    fresh.querySelector(".scroll").scrollLeft = left;
  });
}
