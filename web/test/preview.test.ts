// The live preview and the thumbnails, as a user meets them on the page.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { before, test } from 'node:test';
import type { Locator, Page } from 'playwright-core';
import { openFile, openPage, type PageOptions, pickFiles, type TestFiles } from './page-support.js';

function effect(more: object = {}): string {
  const groups = {
    emission: { rate: 40 },
    lifespan: { life: 0.5 },
    spawn: { shape: 'sphere', radius: 1 },
    sizing: { size: 0.5, size_end: 0.5 },
    coloring: { color: [0, 1, 0, 1], color_end: [0, 1, 0, 1] },
  };
  return JSON.stringify({ psjson: 2, ...groups, ...more }, null, 2);
}

/** The start of a PNG of 20,000 by 20,000 pixels. */
const HUGE_PNG = Buffer.from('89504e470d0a1a0a0000000d4948445200004e2000004e200806000000e3704639', 'hex');
const FILES: TestFiles = {
  'ball.ps.json': effect(),
  'burst.ps.json': effect({ emission: { rate: 200, duration: 0.1 } }),
  'team.ps.json': effect({ coloring: { team_color: true, team_color_end: true } }),
};

let page: Page;
const preview = (name = 'Effect'): Locator => page.getByRole('group', { name, exact: true });
const press = (name: string): Promise<void> => preview().getByRole('button', { name, exact: true }).click();
const time = async (of = preview()): Promise<number> => Number(await of.getByLabel('Time').inputValue());

async function until(what: string, holds: () => Promise<boolean>): Promise<void> {
  for (const end = Date.now() + 30_000; !(await holds()); await page.waitForTimeout(30)) {
    assert.ok(Date.now() < end, `gave up waiting until ${what}`);
  }
}

/** The picture, shrunk, with four numbers to a pixel. */
function pixels(of = preview().locator('canvas')): Promise<number[]> {
  return of.evaluate((picture: HTMLCanvasElement | HTMLImageElement) => {
    const context = new OffscreenCanvas(32, 24).getContext('2d');
    context?.drawImage(picture, 0, 0, 32, 24);
    return [...(context?.getImageData(0, 0, 32, 24).data ?? [])];
  });
}

/** The share of the picture in which one of red, green and blue stands out. */
async function shareOf(channel: 0 | 1 | 2, of?: Locator): Promise<number> {
  const all = await pixels(of);
  const standsOut = (value: number, at: number): boolean =>
    at % 4 === channel && value > 60 + (all[at - channel + ((channel + 1) % 3)] ?? 0);
  return (4 * all.filter(standsOut).length) / all.length;
}

const picture = async (of?: Locator): Promise<string> => (await pixels(of)).join();
const becomes = (wanted: string) => until('the picture is back', async () => (await picture()) === wanted);
const leaves = (old: string) => until('the picture changes', async () => (await picture()) !== old);

/** With reduced motion, nothing plays until it is asked to. */
async function start(files: TestFiles, options: PageOptions = {}): Promise<void> {
  const prepare = async (fresh: Page): Promise<void> => {
    await fresh.emulateMedia({ reducedMotion: 'reduce' });
    await options.prepare?.(fresh);
  };
  page = await openPage({ hash: '#gallery', ...options, prepare });
  await pickFiles(page, files);
}

async function open(file: string): Promise<void> {
  await openFile(page, file);
  await preview().getByText(/^[\d,]+ particles?$/).waitFor();
}

before(() => start(FILES));

test('a thumbnail shows a short burst while it is alive, and large', async () => {
  const image = page.locator('a[href*="burst"] img');
  await until('the burst shows', async () => (await shareOf(1, image)) > 0.03);
});

test('with reduced motion it opens paused, on a moment with something to see', async () => {
  await open('ball.ps.json');
  await preview().getByRole('button', { name: 'Play' }).waitFor();
  assert.ok((await shareOf(1)) > 0.03);
});

test('scrubbing back to a time gives the same picture', async () => {
  const first = await picture();
  const moment = String(await time());
  await preview().getByLabel('Time').fill('7');
  await leaves(first);
  await preview().getByLabel('Time').fill(moment);
  await becomes(first);
});

test('the keyboard and the mouse orbit, and the view can be reset', async () => {
  const first = await picture();
  const canvas = preview().locator('canvas');
  for (const move of [
    () => canvas.press('ArrowLeft'),
    () => canvas.press('+'),
    () => canvas.dragTo(canvas, { sourcePosition: { x: 50, y: 50 }, targetPosition: { x: 150, y: 90 } }),
  ]) {
    await move();
    await leaves(first);
    await press('Reset view');
    await becomes(first);
  }
});

test('one finger orbits, and two zoom', async () => {
  const first = await picture();
  const screen = await page.context().newCDPSession(page);
  const box = await preview().locator('canvas').boundingBox();
  assert.ok(box);
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', across: number[]) => {
    const touchPoints = across.map((x, id) => ({ x: box.x + x, y: box.y + 50, id }));
    return screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
  for (const { from, to } of [{ from: [100], to: [200] }, { from: [150, 200], to: [100, 250] }]) {
    await touch('touchStart', from);
    await touch('touchMove', to);
    await touch('touchEnd', []);
    await leaves(first);
    await press('Reset view');
    await becomes(first);
  }
});

test('a conversion beside its source has the same time, view and ground', async () => {
  await page.getByLabel(/convert/i).and(page.locator('select')).selectOption('psjson');
  const other = preview('Converted effect');
  await other.getByText(/^\d+ particles$/).waitFor();
  await other.getByLabel('Time').fill('3');
  await other.locator('canvas').press('ArrowDown');
  await other.getByLabel('Ground').selectOption('Snow');
  await until('there is snow', async () => ((await pixels())[0] ?? 0) > 200);
  await until('both look alike', async () => (await picture(other.locator('canvas'))) === (await picture()));
  assert.deepEqual([await time(), await time(other)], [3, 3]);
});

test('an edit shows at the same time and in the same frame, unless it outgrows that', async () => {
  const edit = async (size: number): Promise<void> => {
    await page.locator('.cm-content').first().fill(effect({ sizing: { size, size_end: size } }));
  };
  await preview().getByLabel('Ground').selectOption('Dark');
  await until('the ground is dark', async () => ((await pixels())[0] ?? 255) < 60);
  const share = await shareOf(1);
  await edit(0.9);
  await until('it has grown', async () => (await shareOf(1)) > 1.5 * share);
  await edit(100);
  await until('one blob is in the frame', async () => (await shareOf(1)) > 0.3 && (await shareOf(1)) < 0.7);
  assert.equal(await time(), 3);
  page.once('dialog', (dialog) => void dialog.accept());
  await page.getByRole('button', { name: 'Revert' }).click();
});

test('an edit compiles no shader', async () => {
  await open('burst.ps.json');
  const workers = page.workers().filter((worker) => worker.url().endsWith('/preview-worker.js'));
  const counters = await Promise.all(workers.map((worker) => worker.evaluateHandle(() => {
    const { prototype } = WebGL2RenderingContext;
    const { linkProgram } = prototype;
    const counter = { programs: 0 };
    prototype.linkProgram = function (program) {
      counter.programs++;
      linkProgram.call(this, program);
    };
    return counter;
  })));
  const red = { color: [1, 0, 0, 1], color_end: [1, 0, 0, 1] };
  await page.locator('.cm-content').fill(effect({ emission: { rate: 200, duration: 0.1 }, coloring: red }));
  await until('it is red', async () => (await shareOf(0)) > 0.03);
  assert.ok(counters.length > 0);
  for (const counter of counters) assert.equal(await counter.evaluate(({ programs }) => programs), 0);
  page.once('dialog', (dialog) => void dialog.accept());
  await page.getByRole('button', { name: 'Revert' }).click();
});

test("an effect takes the team's colour", async () => {
  await open('team.ps.json');
  assert.ok((await shareOf(0)) > 0.03);
  await preview().getByLabel('Team colour').selectOption('Blue');
  await until('it is blue', async () => (await shareOf(2)) > 0.03 && (await shareOf(0)) === 0);
});

test('a conversion that is ready only after it was closed is not played', async () => {
  // The target is cleared just as the converted files are sent to be read back.
  const watch = await page.getByLabel('Convert to').evaluateHandle((select: HTMLSelectElement) => {
    const { postMessage } = Worker.prototype;
    const seen = { isClosed: false, loads: 0, restore: () => void (Worker.prototype.postMessage = postMessage) };
    Worker.prototype.postMessage = function (request: { name: string }) {
      postMessage.call(this, request);
      if (request.name === 'load') seen.loads++;
      if (request.name !== 'resolve' || seen.isClosed) return;
      seen.isClosed = true;
      select.value = '';
      select.dispatchEvent(new Event('change'));
    };
    return seen;
  });
  await page.getByLabel('Convert to').selectOption('pex');
  await until('it is closed', () => watch.evaluate(({ isClosed }) => isClosed));
  await open('ball.ps.json');
  await watch.evaluate(({ restore }) => restore());
  assert.equal(await watch.evaluate(({ loads }) => loads), 1, 'only the effect that was opened next is loaded');
});

test('an effect that ends starts again, but stands still while it is out of sight', async () => {
  await open('burst.ps.json');
  await press('Restart');
  await until('it plays', async () => (await time()) > 0.4);
  await until('it loops', async () => (await time()) < 0.4);

  const hiding = await page.addStyleTag({ content: '.preview-screen { display: none }' });
  await until('it stops', async () => {
    const earlier = await time();
    await page.waitForTimeout(300);
    return earlier === (await time());
  });
  const stopped = await time();
  await hiding.evaluate((style: Element) => style.remove());
  await until('it goes on', async () => (await time()) !== stopped);
});

test('a texture that is missing or huge is named, and a URL is never fetched', async () => {
  const asked: string[] = [];
  page.context().on('request', (request) => asked.push(request.url()));
  await pickFiles(page, {
    'remote.ps.json': effect({ drawing: { texture: new URL('remote.png', page.url()).href } }),
    'huge.ps.json': effect({ drawing: { texture: 'huge.png' } }),
    'huge.png': HUGE_PNG,
  });
  await open('remote.ps.json');
  assert.match(await preview().innerText(), /remote\.png is missing/);
  assert.deepEqual(asked.filter((url) => url.includes('remote.png')), []);
  await open('huge.ps.json');
  assert.match(await preview().innerText(), /^huge\.png is missing, damaged or too large/m);
  assert.ok((await shareOf(1)) > 0.03);
});

test('an effect plays though the texture in it is damaged', async () => {
  const drawing = { texture_data: Buffer.from('1f8b0800000000000003ffffffff', 'hex').toString('base64') };
  await pickFiles(page, { 'packed.ps.json': effect({ psjson: 3, drawing }) });
  await open('packed.ps.json');
  assert.match(await preview().innerText(), /A soft dot stands in for the texture that is in the file/);
});

test('a Glest effect that comes without its texture plays, and says what it lacks', async () => {
  const embers = await readFile(new URL('../../examples/glest/embers.xml', import.meta.url));
  await pickFiles(page, { 'embers.xml': embers });
  await open('embers.xml');
  assert.match(await preview().innerText(), /star\.\w+ is missing/);
});

test('millions of large particles with a long prerun are capped, and it says so', async () => {
  const millions = effect({ emission: { rate: 10_000_000, prerun: 100_000 }, sizing: { size: 50 } });
  await pickFiles(page, { 'millions.ps.json': millions });
  await open('millions.ps.json');
  assert.match(await preview().innerText(), /capped at about 20,000 particles/);
});

test('without WebGL it says so, and the editor works', async () => {
  const prepare = (fresh: Page) =>
    fresh.context().route('**/preview-worker.js', async (route) => {
      const script = await (await route.fetch()).text();
      const body = `OffscreenCanvas.prototype.getContext = new Proxy(OffscreenCanvas.prototype.getContext, {
        apply: (get, canvas, args) => (args[0] === 'webgl2' ? null : get.apply(canvas, args)) }); ${script}`;
      await route.fulfill({ body, contentType: 'text/javascript' });
    });
  await start({ 'ball.ps.json': effect() }, { prepare });
  await openFile(page, 'ball.ps.json');
  await preview().getByText('This browser has no WebGL 2').waitFor();
});
