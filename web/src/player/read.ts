// Reads what a URL names, in a page, a worker or Node.

/** The name is a variable, so that a bundler for browsers does not look for the module. */
function importFromNode<Module>(name: string): Promise<Module> {
  return import(/* webpackIgnore: true */ /* @vite-ignore */ name);
}

/** A relative one starts from the page, or in Node from the working directory. */
export async function absoluteUrl(url: string | URL): Promise<URL> {
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;

  // A scheme of one letter is a drive of Windows.
  if (base !== undefined || url instanceof URL || /^[a-z][\w+.-]+:/i.test(url)) {
    return new URL(url, base);
  }
  return (await importFromNode<typeof import('node:url')>('node:url')).pathToFileURL(url);
}

export async function readUrl(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  try {
    if (url.protocol === 'file:' && globalThis.process?.versions?.node) {
      const fs = await importFromNode<typeof import('node:fs/promises')>('node:fs/promises');
      return new Uint8Array(await fs.readFile(url));
    }

    const response = await fetch(url);
    if (!response.ok) {
      throw new Error(`the server answered ${response.status}`);
    }
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot load ${url}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
