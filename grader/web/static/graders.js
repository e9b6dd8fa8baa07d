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

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

if (document.getElementById("class")) {
  repeat(3000, async () => {
    const report = document.getElementById("class");
    // A new report would undo what the reader has sorted, searched for or opened.
    const isInUse = () => report.matches(":focus-within") || report.querySelector("[aria-sort], details[open]")
      || report.querySelector("[type=search]")?.value;
    if (!document.getElementById("follow").checked || isInUse()) return;
    if ((await (await fetch(report.dataset.pulse)).json()).state === report.dataset.state) return;
    const fresh = await fetched("class");
    if (!fresh || isInUse()) return;
    report.replaceWith(fresh);
    fresh.append(Object.assign(document.createElement("script"), { src: fresh.dataset.script }));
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
  };
  marking.addEventListener("change", showSum);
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
