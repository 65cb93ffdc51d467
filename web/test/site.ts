// The built site on a loopback server, and a browser for it. The tests and the benchmark share this.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';

/** Compiled, this file lies in a folder beside the site's. */
const SITE = path.join(import.meta.dirname, '../site');
/** The page must work below any path. */
const PREFIX = '/some/where/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

export interface Site {
  url: string;
  browser: Browser;
  close(): Promise<void>;
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--enable-unsafe-swiftshader'],
  });
}

export async function startSite(): Promise<Site> {
  const server = createServer(({ url = '' }, response) => {
    const name = path.basename(url.slice(PREFIX.length)) || 'index.html';
    const type = TYPES[path.extname(name)] ?? 'application/octet-stream';

    if (!url.startsWith(PREFIX)) return void response.writeHead(404).end();
    readFile(path.join(SITE, name)).then(
      (bytes) => response.writeHead(200, { 'content-type': type }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const browser = await launchBrowser();

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}`,
    browser,
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Picks a folder, or files on disk or in memory, and does not wait for the page to take them. */
export async function pick(page: Page, files: Parameters<Page['setInputFiles']>[1], isFolder = false): Promise<void> {
  await page.getByLabel(isFolder ? /^Open( a)? folder/ : /^Open files/).setInputFiles(files);
}

/** Waits for the gallery and findings of what was picked under this name. */
export async function waitForOverview(page: Page, title: string): Promise<void> {
  await page.getByRole('heading', { name: title, level: 1, exact: true }).waitFor();
}
