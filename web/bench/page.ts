// How long a user of the page waits. Times are taken inside the page, from the user's event to the change on screen.
import path from 'node:path';
import type { Page } from 'playwright-core';
import { pick, startSite, waitForOverview } from '../test/site.js';
import { median, type Result } from './result.js';

const DROPS = 5;
const EDITS = 11;
/** What a user takes to find the files, or between two edits. */
const PAUSE_MS = 1500;

async function withPage(measure: (page: Page, url: string) => Promise<Result>): Promise<Result> {
  const site = await startSite();

  try {
    return await measure(await site.browser.newPage({ viewport: { width: 1000, height: 700 } }), site.url);
  } finally {
    await site.close();
  }
}

function resultOf(name: string, times: number[], target: number): Result {
  const [middle, least, most] = [median(times), Math.min(...times), Math.max(...times)].map(Math.round);
  const measured = `${middle} ms, the median of ${times.length} (${least} to ${most})`;

  return { name, measured, target: `${target} ms`, isMet: median(times) <= target };
}

/** Runs in the page. Gives the time from the next pick of files to the summary of their check. */
function timeCheck(): { time: Promise<number> } {
  const time = new Promise<number>((resolve) => {
    addEventListener('change', ({ timeStamp }) => {
      new MutationObserver(() => {
        if (document.querySelector('.summary')?.textContent?.startsWith('Checked')) {
          resolve(performance.now() - timeStamp);
        }
      }).observe(document.body, { childList: true, subtree: true });
    }, { capture: true, once: true });
  });
  return { time };
}

/** Runs in the page. Gives the time from the next key to the next picture, which a paused preview draws only for it. */
function timePicture(): { time: Promise<number> } {
  const time = new Promise<number>((resolve) => {
    addEventListener('keydown', ({ timeStamp }) => {
      const { prototype } = ImageBitmapRenderingContext;
      const original = prototype.transferFromImageBitmap;

      prototype.transferFromImageBitmap = function (image) {
        prototype.transferFromImageBitmap = original;
        original.call(this, image);
        resolve(performance.now() - timeStamp);
      };
    }, { capture: true, once: true });
  });
  return { time };
}

async function timed(page: Page, timer: () => { time: Promise<number> }, act: () => Promise<void>): Promise<number> {
  await page.waitForTimeout(PAUSE_MS);
  const handle = await page.evaluateHandle(timer);
  await act();
  return handle.evaluate(({ time }) => time);
}

/** Each drop is on a fresh page, whose example is playing. */
export function dropToCheck(mod: string): Promise<Result> {
  return withPage(async (page, url) => {
    const times: number[] = [];

    while (times.length < DROPS) {
      await page.goto(url);
      await page.locator('.preview-count', { hasText: /^[1-9]/ }).waitFor();
      times.push(await timed(page, timeCheck, () => pick(page, mod, true)));
    }
    return resultOf(`From the drop of ${path.basename(mod)} to its findings`, times, 1000);
  });
}

/** Types over the first digit of the size of the mod's first effect. */
export function editToPicture(mod: string): Promise<Result> {
  return withPage(async (page, url) => {
    const times: number[] = [];

    await page.goto(url);
    await pick(page, mod, true);
    await waitForOverview(page, path.basename(mod));
    await page.locator('.card').first().click();
    await page.locator('.preview-count', { hasText: /^[1-9]/ }).waitFor();
    await page.getByRole('button', { name: 'Pause' }).click();
    const line = page.locator('.cm-line', { hasText: '<size value="' }).first();
    await line.click();
    await page.keyboard.press('Home');
    for (let left = '<size value="'.length; left > 0; left--) await page.keyboard.press('ArrowRight');
    while (times.length < EDITS) {
      await page.keyboard.press('Shift+ArrowRight');
      times.push(await timed(page, timePicture, () => page.keyboard.press(String(2 + (times.length % 2)))));
      await page.keyboard.press('ArrowLeft');
    }
    return resultOf(`From an edit in ${path.basename(mod)} to its picture`, times, 100);
  });
}
