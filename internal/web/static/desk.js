// Conveniences only: every page works without this file.
"use strict";

const all = (selector) => document.querySelectorAll(selector);

async function copy(button) {
  const source = button.parentElement.querySelector("textarea");
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    // There is no clipboard API over plain HTTP, except on this computer.
    source.closest("details").open = true;
    source.select();
    if (!document.execCommand("copy")) return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = document.getElementById("spoken").textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}
all("[data-copy]").forEach((button) => button.addEventListener("click", () => copy(button)));

function timeLeft(seconds) {
  const minutes = Math.floor(seconds / 60), hours = Math.floor(minutes / 60);
  if (seconds <= 0) return "Time is up: reload";
  if (minutes < 1) return "under a minute left";
  if (hours < 1) return `${minutes} min left`;
  if (hours < 48) return `${hours} h ${minutes % 60} min left`;
  return `${Math.floor(hours / 24)} days ${hours % 24} h left`;
}
// Count from the server's figure, since this device's clock may be wrong.
const loaded = Date.now();
setInterval(() => all("[data-seconds]").forEach((clock) => {
  clock.textContent = timeLeft(clock.dataset.seconds - (Date.now() - loaded) / 1000);
}), 10000);

all("[data-drop]").forEach((form) => {
  const withFiles = (handle) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", event.type === "dragover");
    handle?.(event.dataTransfer.files);
  };
  // The whole page takes a drop: a miss would open the file and lose the paste.
  document.addEventListener("dragover", withFiles());
  document.addEventListener("dragleave", withFiles());
  document.addEventListener("drop", withFiles((files) => {
    form.elements.files.files = files;
    form.requestSubmit();
  }));
  // "Today" on a saved page is the day on which it was saved.
  form.addEventListener("submit", () => {
    form.elements.saved.value = [...form.elements.files.files].map((file) => file.lastModified).join(" ");
  });
});

// An entry that has been edited is reviewed again before it is applied.
document.getElementById("review")?.addEventListener("input", (event) => {
  const apply = document.getElementById("apply");
  if (apply && !["force", "meant"].includes(event.target.name)) {
    apply.textContent = "Check again";
    apply.value = "";
  }
});

// The server acts once anyway, but a second press would hide the first one's answer.
all("form[method=post]").forEach((form) => form.addEventListener("submit", (event) => {
  if (form.ariaBusy) event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), form.dataset.patience ?? 5000);
}));
addEventListener("pageshow", () => all("form").forEach((form) => (form.ariaBusy = null)));

// A page that was left open in a tab must not say that all is well.
if (document.querySelector("[data-fresh]")) {
  document.addEventListener("visibilitychange", () => document.hidden || location.reload());
}

all("[data-zone]").forEach((input) => (input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone));

// Of the groups of fields that depend on a choice, only the chosen one is shown.
all("fieldset[data-when]").forEach((group) => {
  const choice = group.form.elements[group.dataset.when];
  const follow = () => (group.hidden = group.disabled = choice.value !== group.dataset.is);
  choice.addEventListener("change", follow);
  addEventListener("pageshow", follow);
  follow();
});

const isTyping = (event) => event.target.closest?.("input, select, textarea:not([readonly])");

// A page that was copied whole is sent with its HTML, which keeps its authors, bold and quotes.
// The HTML is only ever the value of a field.
all("form#paste").forEach((form) => document.addEventListener("paste", (event) => {
  const { text, page, as } = form.elements, inBox = event.target === text;
  const html = event.clipboardData.getData("text/html"), isPage = /<(div|table|article)\b/i.test(html);
  if (text.value || as.value || (inBox ? !isPage : isTyping(event))) return;
  event.preventDefault();
  text.value = event.clipboardData.getData("text/plain");
  page.value = isPage ? html : "";
  form.requestSubmit();
}));
addEventListener("pageshow", () => all("form#paste [name=page]").forEach((page) => (page.value = "")));

// The clipboard is claimed before the text has come, since Safari allows it only within the press.
async function copyWhenReady(text, box) {
  try {
    const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    box.value = await text;
    box.hidden = false;
    box.select();
    return (box.hidden = document.execCommand("copy"));
  }
}

all("#next").forEach((card) => {
  const button = card.querySelector("button"), status = card.querySelector("[role=status]");
  let last = "";
  const show = (clip, copied) => {
    card.querySelector("h2").textContent = clip.title || "All is pasted";
    button.firstChild.textContent = clip.left ? "Pasted: copy the next" : "Pasted: finish";
    status.textContent = `${copied ? "Copied" : "Copy it from the box"}. ${clip.left ? `${clip.left} more after it.` : "It is the last."}`;
    card.querySelectorAll("[data-show]").forEach((line) => (line.hidden = !(line.querySelector("bdi").textContent = clip[line.dataset.show])));
    card.querySelectorAll("[data-link]").forEach((link) => (link.parentElement.hidden = !(link.href = clip[link.dataset.link])));
    all("article.post, .needs, .tabs .count").forEach((stale) => (stale.hidden = true));
    if (clip.link && copied) open(clip.link, "_blank", "noopener");
  };
  const press = async () => {
    if (card.ariaBusy) return;
    card.ariaBusy = "true";
    const asked = fetch(card.dataset.action, { method: "POST", body: new URLSearchParams({ pasted: last }) }).then((answer) => answer.json());
    try {
      const copied = await copyWhenReady(asked.then((clip) => clip.text), card.querySelector("textarea")), clip = await asked;
      if (!(last = clip.id)) return location.assign(location.pathname);
      show(clip, copied);
    } catch {
      status.textContent = "umpire did not answer, so nothing new was copied. Try again, or reload the page.";
    }
    card.ariaBusy = null;
  };
  card.hidden = false;
  button.addEventListener("click", press);
  document.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "n" && !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping(event))) press();
  });
});
