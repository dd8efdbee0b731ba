// Appended to a report: uses it as a reader would, and logs what the page then shows.
addEventListener("load", () => setTimeout(() => {
  const part = (selector) => document.querySelector(selector);
  const tell = (what, text) => console.log(`seen ${what}: ${text}`);
  const row = (path) => [...document.querySelectorAll(".list button")].find((button) => button.firstChild.textContent === path);
  const state = () => `${part(".screen figcaption").textContent} / ${row("player.transform.x").lastChild.textContent}`;
  const last = part(".screen img").src;
  tell("title", document.title);
  tell("name", part(".name").textContent);
  tell("values", [...document.querySelectorAll(".difference td")].map((cell) => cell.textContent).join(" "));
  tell("difference", part("canvas + figcaption").textContent);
  tell("lanes", part(".lanes").textContent);
  tell("end", state());
  part("summary").dispatchEvent(new KeyboardEvent("keydown", { key: ",", bubbles: true }));
  tell("stepped", state());
  part("[type=range]").value = 3;
  part("[type=range]").dispatchEvent(new Event("input"));
  tell("scrubbed", state());
  tell("picture", `${part(".screen img").src !== last} ${part(".comparison img").naturalWidth}`);
  row("player.transform.x").click();
  tell("plot", `${part(".plotted").textContent} ${part(".low").textContent} ${part(".high").textContent}`);
  tell("elements", document.querySelectorAll("main b").length);
}, 500));
