/** What every screen must live up to. */
import assert from "node:assert/strict";
import axe from "axe-core";

/** The text and controls that cross a side of the window, and cannot be scrolled to. */
function cutOff() {
  const scrolls = (element) =>
    element !== document.body &&
    (element.matches(".scroller, .actions, .tools") || scrolls(element.parentElement));
  return [...document.querySelectorAll("h1, h2, p, li, a, button, input, select, table")]
    .filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return (left < -1 || right > innerWidth + 1) && !scrolls(element);
    })
    .map(({ outerHTML }) => outerHTML.slice(0, 120));
}

/** Fails on a serious finding of axe-core, on what is cut off, and on an unfilled piece of text. */
export async function audit({ page }) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(serious, []);
  assert.deepEqual(await page.evaluate(cutOff), []);
  assert.doesNotMatch(await page.locator("body").innerText(), /\{\w+\}|undefined|NaN/);
}
