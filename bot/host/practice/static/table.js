// What a player needs that simcord's page lacks. It runs before simcord's own script.

const $ = (selector) => document.querySelector(selector);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const [seats, timeline, messages, box] =
  ["#viewer-picker", "#channel-timeline", "#channel-message-list", "#channel-composer-input"].map($);

const guide = make("p", { id: "guide" });
const notice = make("p", { id: "notice", role: "alert" });
const shortcuts = make("nav", { id: "shortcuts", ariaLabel: "Commands" });
$("#toolbar").append(guide);
$("#channel-composer").before(notice, shortcuts);

// The seat outlives a reload, and each tab has its own.
const seatKey = `seat${location.hash}`;
const plainFetch = window.fetch;
window.fetch = (path, request) => plainFetch(path, path === "/api/pages"
  ? { ...request, body: JSON.stringify({ viewer_id: sessionStorage.getItem(seatKey) }) }
  : request);
seats.addEventListener("change", () => sessionStorage.setItem(seatKey, seats.value));

function explain() {
  const seat = seats.selectedOptions[0]?.textContent;
  if (!seat || seat === guide.dataset.seat) return;
  guide.dataset.seat = seat;
  const gm = seat.startsWith("GM");
  guide.textContent = gm
    ? "Run the table from your screen. The story so far is above it. Take a player's seat to make a move."
    : "The story so far is above. Pick a move from your sheet. If a card asks someone else, take their seat.";
  const own = gm ? [["/draw", run], ["/screen", run]] : [["/move", begin], ["/sheet", run]];
  shortcuts.replaceChildren(...[["/", type], ...own, ["/pending", run], ["/help", run]].map(
    ([command, act]) => make("button", { type: "button", textContent: command, onclick: () => act(command) })));
}
new MutationObserver(explain).observe(seats, { childList: true });

// Commands

function type(text) {
  $(".command-context-close")?.click();
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function begin(command) {
  type(command);
  [...document.querySelectorAll(".command-entry strong")].find((name) => name.textContent === command)?.click();
}

function run(command) {
  type(command);
  $("#channel-composer").requestSubmit();
}

// Discord suggests values before anything is typed.
document.addEventListener("focusin", ({ target }) => {
  if (!target.matches(".command-option-input[role=combobox]") || target.value) return;
  if (window.simcordPreview.commandPicker.autocomplete.option !== target.dataset.option) {
    target.dispatchEvent(new Event("input", { bubbles: true }));
  }
});

// simcord says why it refused something only in its inspector, which is hidden.
new MutationObserver(() => {
  const last = window.simcordPreview?.lastAction;
  const code = last?.rejected && last.diagnostics?.[0]?.code;
  if ($("#action-status").textContent.startsWith("Connection interrupted")) {
    notice.textContent = "The table isn't answering. If you stopped it, run the practice command again.";
  } else if (!code) notice.textContent = "";
  else if (code.startsWith("command-")) notice.textContent = "That isn't a whole command. Tap / and pick it from the list.";
  else notice.textContent = "The table changed just then, so nothing was done. Try again.";
}).observe($("#action-status"), { childList: true });

// Messages

function scrollTo(top) {
  timeline.scrollTop = top;
  timeline.dispatchEvent(new Event("scroll")); // Or simcord puts it back before it hears of it.
}

function goTo(id) {
  const card = $(`.channel-message[data-message-id="${id}"]`);
  if (card) {
    scrollTo(timeline.scrollTop + card.getBoundingClientRect().top - timeline.getBoundingClientRect().top);
    card.animate({ backgroundColor: ["#5865f255", "transparent"] }, 1500);
  } else {
    $("#message-exact-id").value = id;
    $("#message-exact-form").requestSubmit();
  }
}

messages.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-card]");
  if (link) {
    event.preventDefault();
    goTo(link.dataset.card);
  } else if (event.target.matches(".command-mention")) begin(event.target.textContent);
});

let newest = 0n;
new MutationObserver(() => {
  for (const link of messages.querySelectorAll('a[href^="https://discord.com/channels/"]')) {
    link.dataset.card = link.href.split("/").pop();
    link.href = location.href;
  }
  const last = BigInt(messages.lastElementChild?.dataset.messageId ?? 0);
  if (last > newest || !last) {
    newest = last;
    scrollTo(timeline.scrollHeight);
  }
}).observe(messages, { childList: true, subtree: true });

// simcord words a relative time once. Discord counts it down.
const relative = new Intl.RelativeTimeFormat("en-US");
const UNITS = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
setInterval(() => {
  const { publication, profile } = window.simcordPreview ?? {};
  if (!publication) return;
  const now = Date.parse(profile.presentationTime) + Date.now() - Date.parse(publication.publishedAt);
  for (const time of messages.querySelectorAll("time.discord-timestamp")) {
    if (/\d[:/]\d|, \d{4}/.test(time.textContent)) continue; // A date, or a time of day.
    const seconds = (Date.parse(time.dateTime) - now) / 1000;
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    const text = relative.format(Math.round(seconds / size), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}, 500);
