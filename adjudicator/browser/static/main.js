// The program in one file starts here: the play page, with a worker behind it in place of a server.

import "../../page/static/main.js";
import { passphrases } from "../../page/static/lobby/backup.js";
import { call, carryBy } from "../../page/static/program.js";
import { route, screens } from "../../page/static/shell.js";
import { h } from "../../views/assets/draw.js";
import { Engine } from "./engine.js";
import { trusted } from "./launch.js";
import { backupReminder, keepKeyFirst, newPassphrase, provenance, recovered, tellLastSigned } from "./prompts.js";
import { head } from "./store.js";
import { showLocked } from "./unlocking.js";

/** The routes by which other people come to rely on the player's key. */
const BEGINNINGS = new Set(["games", "join", "continue", "pairing", "events"]);

let lasting = false;

/** @param {string} passphrase */
function opened(passphrase) {
  passphrases.ofHome = passphrase;
  navigator.storage?.persist?.().then(
    (granted) => (lasting = granted),
    () => {},
  );
}

const engine = new Engine({ newPassphrase, recovered, opened });

carryBy(async (path, query, sending) => {
  // The first screen does not wait for Python.
  if (path === "home" && !passphrases.ofHome) return Response.json({ identity: null, has_post: false });
  const begins = BEGINNINGS.has(path) && typeof sending.body === "string" && !JSON.parse(sending.body).bot;
  if (begins && !(await call("home")).key_saved) await keepKeyFirst();
  return engine.carry(path, query, sending);
});

/** @param {string} passphrase */
async function unlock(passphrase) {
  await engine.ask("unlock", passphrase);
  await route();
  await tellLastSigned();
}

const [welcome, home] = [screens.get("welcome"), screens.get("home")];
screens.set("welcome", async (...values) => {
  if (!passphrases.ofHome && (await head())) return showLocked(unlock);
  await welcome?.(...values);
  document.querySelector("main .page")?.append(provenance());
});
screens.set("home", async (name, about) => {
  await home?.(name, about);
  if (about.games.length) document.querySelector("main .page")?.append(backupReminder(lasting));
});

// From a web address it can be installed as an app, and then needs no network.
if (location.protocol !== "file:" && "serviceWorker" in navigator) {
  document.head.append(
    h("link", { rel: "manifest", href: "app.webmanifest" }),
    h("link", { rel: "apple-touch-icon", href: "icon-192.png" }),
  );
  navigator.serviceWorker.register(trusted("offline.js")).catch(() => {}); // the file may be hosted by itself
}
