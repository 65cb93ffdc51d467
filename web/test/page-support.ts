// What the tests of the page share. Each test file gets one server and one browser, which close when it ends.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after } from 'node:test';
import { zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { placeLink, type Place } from '../site/route.js';
import { pick, startSite, waitForOverview } from './site.js';

export type TestFiles = Record<string, string | Uint8Array>;

export interface PageOptions {
  width?: number;
  height?: number;
  colorScheme?: 'light' | 'dark';
  /** Where to start, such as "#gallery". */
  hash?: string;
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

const site = await startSite();
const faults: string[] = [];

after(async () => {
  await site.close();
  assert.deepEqual(faults, [], 'the page threw, broke its own policy, or asked for something that is not its own');
});

/** A fresh page. It closes the one before, whose preview would go on using the processor. */
export async function openPage(options: PageOptions = {}): Promise<Page> {
  const { width = 1000, height = 700, colorScheme, hash = '', prepare } = options;

  await Promise.all(site.browser.contexts().map((context) => context.close()));
  const page = await site.browser.newPage({ viewport: { width, height }, colorScheme });
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) faults.push(message.text());
  });
  page.context().on('request', (request) => {
    const isOwn = request.url().startsWith(site.url) || /^(blob|data):/.test(request.url());
    if (!isOwn || request.method() !== 'GET') faults.push(`${request.method()} ${request.url()}`);
  });
  await prepare?.(page);
  await page.goto(site.url + hash);
  return page;
}

export function zipOf(files: TestFiles, level: 0 | 6 = 6): Buffer {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level }));
}

/** Does not wait for the page to take it. */
export async function pickFile(page: Page, name: string, content: string | Uint8Array): Promise<void> {
  await pick(page, { name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
}

let zipCount = 0;

/** Picks the files as a zip, and waits for their gallery. They keep their paths. */
export async function pickFiles(page: Page, files: TestFiles): Promise<void> {
  const name = `files-${++zipCount}.zip`;

  await pickFile(page, name, zipOf(files));
  await waitForOverview(page, name);
}

/** Picks a folder, and waits for its gallery. Paths start with the folder's name. */
export async function pickFolder(page: Page, folder: string): Promise<void> {
  await pick(page, folder, true);
  await waitForOverview(page, path.basename(folder));
}

/** Follows the link to a file, and waits for its editor. */
export async function openFile(page: Page, file: string, place?: Place): Promise<void> {
  await page.evaluate((link) => location.assign(link), placeLink(file, place));
  await page.waitForFunction((title) => document.title === title, `${path.basename(file)} · pskit`);
  await page.locator('.cm-content').first().waitFor();
}
