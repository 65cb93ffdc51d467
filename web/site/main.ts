// Starts the page, and replaces its workspace when the user brings other files.
import './style.css';
import './frame.css';
import { addAssets } from './assets.js';
import { Banner } from './banner.js';
import { acceptDrops } from './drop.js';
import { EXAMPLES_TITLE, exampleSources } from './examples.js';
import { pickedSources } from './intake/gather.js';
import type { Source } from './intake/source.js';
import { hasOnlyAssets, loneEffect, Opener, titleOf } from './opener.js';
import { currentRoute, GALLERY_LINK, placeLink } from './route.js';
import { Screens, type Opened } from './screens.js';
import { counted, messageOf } from './words.js';
import type { Workspace } from './workspace.js';

function part(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found;
}

const opener = new Opener();
const banner = new Banner(part('banner'), cancel);
let screens: Screens | undefined;
/** Counts the openings, so that one that is overtaken or cancelled can tell. */
let attempts = 0;

function cancel(): void {
  attempts++;
  opener.cancel();
  banner.clear();
}

function unsavedPaths(): string[] {
  return screens?.opened.workspace.unsavedPaths() ?? [];
}

function mayDiscardEdits(): boolean {
  const paths = unsavedPaths();
  const question = `You have not downloaded your edits to ${counted(paths.length, 'file')}:\n\n` +
    `${paths.slice(0, 10).join('\n')}\n\nDiscard them?`;

  return paths.length === 0 || confirm(question);
}

function showRoute(): void {
  // It outlasts a reload, which the files do not.
  if (screens) history.replaceState(screens.opened.isExamples ? null : screens.opened.title, '');
  screens?.show().catch((error: unknown) => banner.showError(messageOf(error)));
}

function replaceWorkspace(opened: Opened): void {
  screens?.dispose();
  screens = new Screens(part('screen'), opened);
  part('welcome').hidden = !opened.isExamples;
  part('show-examples').hidden = opened.isExamples;
  showRoute();
}

async function addTo({ workspace, title }: Opened, dropped: Workspace): Promise<void> {
  const paths = await addAssets(workspace, dropped).finally(() => dropped.close());

  await workspace.guessTexture();
  showRoute();
  banner.showNotice(`Added ${paths.length === 1 ? paths[0] : counted(paths.length, 'file')} to ${title}.`);
}

async function open(gathering: Source[] | Promise<Source[]>, isExamples = false): Promise<void> {
  cancel();
  const attempt = attempts;

  try {
    banner.showProgress('Listing the files…');
    const sources = await gathering;
    if (attempt !== attempts) return;
    if (sources.length === 0) throw new Error('That folder has no files in it.');
    const own = screens?.opened.isExamples ? undefined : screens?.opened;
    const workspace = await opener.open(sources, (step, progress) => banner.showProgress(step, progress), !!own);
    const lone = await loneEffect(workspace, sources);
    if (attempt !== attempts) return workspace.close();
    banner.clear();
    if (own && hasOnlyAssets(workspace)) {
      await addTo(own, workspace);
    } else if (mayDiscardEdits()) {
      // Asked last, so that it covers what was typed meanwhile, and is not asked for files that cannot be opened.
      const link = lone === undefined ? GALLERY_LINK : placeLink(lone);
      history.pushState(null, '', isExamples ? '#' : link);
      replaceWorkspace({ workspace, title: isExamples ? EXAMPLES_TITLE : titleOf(sources), isExamples });
    } else {
      workspace.close();
    }
  } catch (error) {
    if (attempt === attempts) banner.showError(messageOf(error));
  }
  if (attempt === attempts) opener.prepare();
}

/** After a reload, or by a link, the address may be that of files which are not open. */
function explainAbsence(examples: Workspace): void {
  const route = currentRoute();
  const absent = route.view === 'file' && !examples.paths().includes(route.path) ? route.path : undefined;
  const name = typeof history.state === 'string' ? history.state : absent;

  if (name === undefined) return;
  history.replaceState(null, '', GALLERY_LINK);
  banner.showNotice(`Open ${name} again to go on: the page keeps no files over a reload. Below are the examples.`);
}

/** It has an opener of its own, so that an early drop that fails still leaves something to see. */
async function start(): Promise<void> {
  const workspace = await new Opener().open(await exampleSources(), () => undefined);

  if (screens) {
    workspace.close();
  } else {
    if (attempts === 0) explainAbsence(workspace);
    replaceWorkspace({ workspace, title: EXAMPLES_TITLE, isExamples: true });
  }
  opener.prepare();
}

for (const input of document.querySelectorAll<HTMLInputElement>('.site-header input')) {
  input.addEventListener('change', () => {
    void open(pickedSources(input.files ?? []));
    // Or picking the same files again would be no change.
    input.value = '';
  });
}
acceptDrops((sources) => void open(sources));
part('show-examples').addEventListener('click', () => void open(exampleSources(), true));
addEventListener('hashchange', showRoute);
addEventListener('beforeunload', (event) => {
  if (unsavedPaths().length > 0) event.preventDefault();
});
history.scrollRestoration = 'manual';
start().catch((error: unknown) => banner.showError(messageOf(error)));
