import assert from "node:assert/strict";
import { test } from "node:test";

// The little of a browser that the page's modules use as they load.
const listening = { addEventListener() {} };
Object.assign(globalThis, { location: { search: "" }, document: listening, window: listening });
const { Composer } = await import("../../adjudicator/page/static/table/composer.js");
const { Turn } = await import("../../adjudicator/page/static/table/turn.js");

const ATTACK = "attack 0403 with Rifles";

/** Whether adding an order, while an attack is being put together, counts as a click on "Roll the dice". */
async function confirms(order, preview) {
  const draft = { view: { options: [] }, change: async () => null };
  const turn = new Turn({}, draft, null);
  turn.tool = Object.create(Composer.prototype, { order: { value: ATTACK }, preview: { value: preview } });
  let confirmed;
  turn.onchange = (it) => (confirmed = it);
  await turn.add(order);
  return confirmed;
}

test("only the button that says it rolls the dice has a move signed and sent at once", async () => {
  assert.equal(await confirms(ATTACK, { rolls: true }), true);
  assert.equal(await confirms(ATTACK, { rolls: false }), false);
  assert.equal(await confirms("say One moment", { rolls: true }), false);
  assert.equal(await confirms(`override ${ATTACK}`, { reason: { text: "Too far." } }), false);
});
