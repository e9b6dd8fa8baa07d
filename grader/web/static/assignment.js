/* Hands in without leaving the page. The server renders everything; without this script the form works too. */
"use strict";
const byId = (id) => document.getElementById(id);
const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const announce = () => { byId("announcer").textContent = byId("news").textContent; };
let turn = 0; // a newer hand-in ends the wait for an older one
let isEdited = false;

function tell(text, isBad) {
  byId("news").textContent = text;
  byId("news").className = isBad ? "bad" : "";
  announce();
}

/* A formula that is wider than a phone scrolls, which must work by keyboard too. */
function reachWideFormulas() {
  for (const box of document.querySelectorAll(".prompt, math[display=block]")) {
    if (box.scrollWidth > box.clientWidth) box.setAttribute("tabindex", 0);
  }
}

/* Feedback changes the height of what lies above, and the question being read must stay where it is. */
function keepingPlace(change) {
  const anchor = [...document.querySelectorAll(".files, .task")].find((card) => card.getBoundingClientRect().bottom > 0);
  const [top, focus] = [anchor?.getBoundingClientRect().top, document.activeElement.id];
  const isAtStart = byId("outcome").getBoundingClientRect().bottom > 0;
  change();
  reachWideFormulas();
  if (anchor && !isAtStart) scrollBy(0, byId(anchor.id).getBoundingClientRect().top - top);
  byId(focus)?.focus({ preventScroll: true });
}

async function awaitFeedback() {
  const mine = ++turn;
  for (let pause = 150; mine === turn && "waiting" in byId("outcome").dataset; pause = Math.min(pause * 1.4, 3000)) {
    try {
      if ((await (await fetch(byId("work").dataset.progress)).json()).graded) {
        const page = await parsed(await fetch(byId("work").action));
        if (mine !== turn) return;
        keepingPlace(() => {
          // The last attempt turned out to be free, so the fields are back.
          if (page.getElementById("hand-in") && !byId("hand-in")) return byId("work").replaceWith(page.getElementById("work"));
          for (const region of page.querySelectorAll("[data-live]")) byId(region.id)?.replaceWith(region);
        });
        announce();
      }
    } catch { /* The server may be restarting. The work is stored, so ask again. */ }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

async function send(form, button) {
  const body = new FormData(form, button);
  if (button?.name === "save") body.delete("files");
  const size = body.getAll("files").reduce((sum, file) => sum + file.size, 0);
  if (size > form.dataset.mostBytes) return tell(form.dataset.tooLarge, true);
  tell(form.dataset.sending);
  turn++;
  const response = await fetch(form.action, { method: "POST", body });
  const page = await parsed(response);
  const [fresh, problem] = [page.getElementById("work"), page.getElementById("problem")];
  if (!fresh) {
    // Signing in again changes the form's token, so take the new one for the next try.
    const token = page.querySelector("[name=csrfmiddlewaretoken]");
    if (token) form.elements.csrfmiddlewaretoken.value = token.value;
    if (response.status === 403 && token && !form.dataset.retried) {
      form.dataset.retried = "yes";
      return send(form, button);
    }
    return tell(problem?.textContent ?? (response.ok ? form.dataset.signedOut : form.dataset.offline), true);
  }
  if (response.status === 403) return tell(problem.textContent, true); // closed: what they typed stays in sight
  if (!response.ok || button?.name) fresh.querySelector("#files")?.replaceWith(byId("files")); // still to hand in
  keepingPlace(() => form.replaceWith(fresh));
  isEdited = !response.ok;
  announce();
  const locked = button?.name === "lock" && byId(`part-${button.value}`);
  const target = fresh.querySelector("[aria-invalid]") || locked || (document.activeElement === document.body && byId("outcome"));
  if (target) {
    if (!target.matches("input, textarea")) target.tabIndex = -1;
    target.focus();
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "work") return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    await send(form, event.submitter);
  } catch {
    tell(form.dataset.offline, true);
  }
  form.ariaBusy = null;
  awaitFeedback();
});

/* The form is about to be replaced, and what is typed meanwhile would be lost with it. */
document.addEventListener("beforeinput", (event) => { if (event.target.form?.ariaBusy) event.preventDefault(); });
document.addEventListener("input", () => { isEdited = true; });
addEventListener("beforeunload", (event) => { if (isEdited) event.preventDefault(); });

document.addEventListener("keydown", (event) => {
  const field = event.target;
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && field.form?.id === "work") {
    field.form.querySelector("button").click();
  } else if (event.key === "Enter" && field.matches("textarea.code") && !event.isComposing) {
    const line = field.value.slice(0, field.selectionStart).split("\n").pop();
    // Tab must still leave the field, so the indentation comes by itself. This call keeps undo working.
    if (document.execCommand("insertText", false, `\n${line.match(/^ */)[0]}${line.endsWith(":") ? "    " : ""}`)) {
      event.preventDefault();
    }
  } else if (field.matches(".cells input") && ["ArrowUp", "ArrowDown"].includes(event.key)) {
    const row = field.parentElement;
    const next = event.key === "ArrowUp" ? row.previousElementSibling : row.nextElementSibling;
    next?.children[[...row.children].indexOf(field)].focus();
    event.preventDefault();
  }
});

/* A whole matrix, pasted into a grid, fills it. */
document.addEventListener("paste", (event) => {
  const cells = event.target.closest?.(".cells")?.querySelectorAll("input") ?? [];
  const entries = event.clipboardData.getData("text").split(/,?[\s;[\]]+,?|,$/).filter(Boolean);
  if (cells.length > 1 && entries.length === cells.length) {
    cells.forEach((cell, index) => { cell.value = entries[index]; });
    isEdited = true;
    event.preventDefault();
  }
});

reachWideFormulas();
awaitFeedback();
