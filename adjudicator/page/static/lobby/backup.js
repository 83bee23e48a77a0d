// One file with the key and all the games: saving it, and restoring it here or on another computer.

import { h, plural } from "../../../views/assets/draw.js";
import { Fault, call, file } from "../program.js";
import { action, complain, confirming, field, filePicker, go, input, row, save } from "../shell.js";

/** @import { Upload } from "../controls.js" */

const SHORTEST = 10; // as desk/backup.py has it

export const LEFT_OUT = "It leaves out your VASSAL modules and your own pictures, so keep those files yourself.";

/** In the one-file program the home has a passphrase, which is that of its backups too. */
export const passphrases = {
  /** @type {string | undefined} */
  ofHome: undefined,
  /** @type {string | undefined} That of the backup which is being restored. */
  ofBackup: undefined,
};

/** @param {string} label @param {any} [help] */
export const passphraseField = (label, help, name = "passphrase", autocomplete = "current-password") =>
  field(label, input({ type: "password", name, autocomplete, required: true }), help);

/** @param {string} title @param {string} words @param {string} label @param {(passphrase: string) => unknown} use */
export function choosePassphrase(title, words, label, use) {
  const help = `Use at least ${SHORTEST} characters. Four unrelated words make a good one.`;
  const fields = [
    h("p", {}, words, " Write it down, because nobody can reset it."),
    passphraseField("Passphrase", help, "passphrase", "new-password"),
    passphraseField("The same again", null, "again", "new-password"),
  ];
  return confirming(title, fields, label, ({ passphrase, again }) => {
    if ([...passphrase].length < SHORTEST) throw new Fault(`That is too short. Use at least ${SHORTEST} characters.`);
    if (passphrase !== again) throw new Fault("The two are not the same. Type them again.");
    return use(passphrase);
  });
}

export async function saveBackup() {
  const saveUnder = async (/** @type {string} */ passphrase) => save(await file("backup", { passphrase }));
  if (passphrases.ofHome) return saveUnder(passphrases.ofHome);
  choosePassphrase(
    "Save a backup",
    "The backup holds your key, so it is locked with a passphrase.",
    "Save it",
    saveUnder,
  );
}

/** @param {Upload} backup */
export function restoreBackup(backup) {
  const fields = [
    passphraseField("The backup’s passphrase"),
    h(
      "p",
      {},
      "Play each game on one device at a time. If you answer the same move from two, you have signed two different " +
        "moves, and that looks just like cheating. So you will be asked to check each game before you move in it.",
    ),
  ];
  confirming("Restore a backup", fields, "Restore it", async ({ passphrase }) => {
    passphrases.ofBackup = passphrase;
    const found = await call("backup/restore", { file: backup, passphrase }).finally(() => {
      passphrases.ofBackup = undefined;
    });
    const counts = `${plural(found.added.length, "game")} added, and ${found.updated.length} brought up to date.`;
    const again = "A game that used a VASSAL module or your own pictures will ask for them again.";
    return async () => {
      await go("#/");
      complain([`The backup of ${found.name} is restored: ${counts}`, again, ...found.problems].join("\n"), "news");
    };
  });
}

const backupPicker = () => filePicker("Restore a backup…", ([backup]) => restoreBackup(backup), { multiple: false });

export const backupControls = () => [
  h("p", {}, "One file holds your key and all your games. It also carries them to another computer or browser."),
  h("p", {}, LEFT_OUT),
  row(action("Save a backup", saveBackup), backupPicker()),
];
