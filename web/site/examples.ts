import { element } from './dom.js';
import type { Source } from './intake/source.js';
import { GALLERY_LINK, placeLink } from './route.js';

export const EXAMPLES_TITLE = 'Examples';
export const FIRST_EXAMPLE = 'glest/campfire.xml';

const FEATURED: Record<string, string> = {
  Campfire: FIRST_EXAMPLE,
  'Frost bolt': 'glest/frost_bolt.xml',
  Fireworks: 'empeld/fireworks.psys',
  Portal: 'cocos/portal.plist',
  Stars: 'pex/stars.pex',
  Fireflies: 'txt/fireflies.txt',
  Fountain: 'gamecrom/fountain.json',
};

/** The build packs the project's examples/ into this zip. */
export async function exampleSources(): Promise<Source[]> {
  const response = await fetch(new URL('./examples.zip', import.meta.url));

  if (!response.ok) throw new Error(`The examples could not be loaded (HTTP ${response.status}).`);
  return [{ path: 'examples.zip', blob: await response.blob() }];
}

export function exampleLinks(current: string): HTMLElement {
  const links = Object.entries(FEATURED).map(([title, path]) =>
    element('a', { href: placeLink(path), 'aria-current': path === current && 'page' }, title),
  );

  return element(
    'nav',
    { class: 'examples', 'aria-label': 'Examples' },
    ...links,
    element('a', { href: GALLERY_LINK }, 'All examples'),
  );
}
