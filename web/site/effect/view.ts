/** The view of one file. It joins the text to the preview, the parameters and the conversion. */
import './effect.css';

import { type Child, element, fill } from '../dom.js';
import { createPreview, type Preview } from '../preview/preview.js';
import { type Place, placeLink } from '../route.js';
import { folderOf, messageOf, nameOf } from '../words.js';
import type { Workspace } from '../workspace.js';
import { ConversionView, type Target, targetPicker } from './conversion.js';
import { type IsStale, newest } from './newest.js';
import { panel } from './panel.js';
import { createParameters } from './parameters.js';
import { TextPanel } from './text-panel.js';
import { UsePicker } from './uses.js';

interface View {
  dispose(): void;
}

/** The parameters and the conversion need simulations, which would hold up the preview of the next keystroke. */
const PAUSE_MS = 200;

const LAGGING = 'The text cannot be played. This is the last good version.';

function headerOf(path: string, ...tools: Child[]): HTMLElement {
  const title = element('div', {}, element('h2', {}, nameOf(path)), element('p', { class: 'muted' }, folderOf(path)));
  return element('header', { class: 'effect-header' }, title, ...tools);
}

class EffectView implements View {
  readonly #workspace: Workspace;
  readonly #path: string;
  readonly #grid = element('div', { class: 'effect' });
  readonly #lag = element('p', { class: 'effect-lag', role: 'status' });
  readonly #parameters = createParameters();
  readonly #quickWork = newest((isStale) => this.#playAndCheck(isStale));
  readonly #slowWork = newest((isStale) => this.#convertAndDump(isStale));
  readonly #uses: UsePicker;
  readonly #header: HTMLElement;
  readonly #source: HTMLElement;
  readonly #preview: Preview;
  readonly #text: TextPanel;
  #conversion: ConversionView | undefined;
  #hasPlayed = false;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(parent: HTMLElement, workspace: Workspace, path: string, place: Place | undefined) {
    this.#workspace = workspace;
    this.#path = path;
    const stage = element('div', { class: 'effect-stage' }, this.#lag);
    const picker = targetPicker((target) => this.#chooseTarget(target));
    this.#uses = new UsePicker(path, () => this.#followEdit());
    this.#source = panel('source', 'Preview', [this.#uses.element], stage);
    this.#text = new TextPanel(workspace, path, () => this.#followEdit());
    fill(this.#grid, this.#source, this.#text.element, this.#parameters.element);
    this.#header = headerOf(path, picker);
    fill(parent, this.#header, this.#grid);
    this.#preview = createPreview(stage, 'Effect');
    if (place) this.#text.goTo(place);
    this.#quickWork.request();
    this.#slowWork.request();
  }

  dispose(): void {
    clearTimeout(this.#pause);
    this.#quickWork.stop();
    this.#slowWork.stop();
    this.#conversion?.dispose();
    this.#preview.dispose();
    this.#text.dispose();
  }

  #followEdit(): void {
    this.#quickWork.request();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#slowWork.request(), PAUSE_MS);
  }

  #chooseTarget(target: Target | undefined): void {
    this.#conversion?.dispose();
    this.#conversion = target && new ConversionView(this.#workspace, this.#path, target, this.#preview);
    if (this.#conversion) {
      const { downloads, outcome, result, losses } = this.#conversion.parts;
      this.#header.append(downloads, outcome);
      this.#source.after(result);
      this.#text.element.after(losses);
    }
    this.#grid.classList.toggle('effect-converting', target !== undefined);
    this.#slowWork.request();
  }

  async #playAndCheck(isStale: IsStale): Promise<void> {
    await this.#play(isStale);
    if (!isStale()) await this.#text.check(isStale);
  }

  async #play(isStale: IsStale): Promise<void> {
    try {
      void this.#preview.show(await this.#workspace.resolve(this.#uses.label));
      this.#hasPlayed = true;
      fill(this.#lag);
    } catch (failure) {
      if (isStale()) return;
      const [firstReason] = messageOf(failure).split('\n');
      if (!this.#hasPlayed) this.#preview.showMessage(`This cannot be played.\n\n${firstReason}`);
      else if (!this.#lag.textContent) fill(this.#lag, LAGGING);
    }
  }

  async #convertAndDump(isStale: IsStale): Promise<void> {
    await this.#conversion?.update(this.#uses.label, isStale);
    if (isStale()) return;
    try {
      const { effects, ok } = await this.#workspace.dump({ paths: [this.#path] });
      const effect = effects.find(({ info }) => info.path === this.#uses.label) ?? effects[0];
      if (!effect) return this.#parameters.showMessage('No parameters can be read from this text.');
      this.#parameters.show(effect, ok);
      this.#uses.offer(effects.map(({ info }) => info.path));
    } catch (failure) {
      this.#parameters.showMessage(messageOf(failure));
    }
  }
}

/** A unit, resource or tileset has nothing to play, so it gets links to its effects. */
function openReferrer(parent: HTMLElement, workspace: Workspace, path: string, place: Place | undefined): View {
  const links = element('ul');
  const work = newest(async (isStale) => {
    await text.check(isStale);
    const effects = await workspace.dump({ paths: [path] }).then((result) => result.effects, () => []);
    const used = workspace.paths().filter((file) => effects.some(({ info }) => `${info.path}#`.startsWith(`${file}#`)));
    const items = used.map((file) => element('li', {}, element('a', { href: placeLink(file) }, nameOf(file))));
    fill(links, ...items, items.length === 0 && element('li', { class: 'muted' }, 'None can be read.'));
  });
  const text = new TextPanel(workspace, path, work.request);
  const uses = panel('uses', 'Effects that it uses', [], links);
  const grid = element('div', { class: 'effect effect-referrer' }, text.element, uses);
  fill(parent, headerOf(path), grid);
  if (place) text.goTo(place);
  work.request();
  return {
    dispose() {
      work.stop();
      text.dispose();
    },
  };
}

/** It goes by the first tag alone, so that a broken file is known too. */
function isReferrer(bytes: Uint8Array | undefined): boolean {
  const tags = new TextDecoder().decode(bytes).replace(/<!--[^]*?(-->|$)/g, '');
  return /^<(unit|resource|tileset)$/.test(/<[A-Za-z][\w-]*/.exec(tags)?.[0] ?? '');
}

/** Fills `parent` with the view. With `place`, the cursor starts there. */
export function openEffect(parent: HTMLElement, workspace: Workspace, path: string, place?: Place): View {
  if (isReferrer(workspace.read(path))) return openReferrer(parent, workspace, path, place);
  return new EffectView(parent, workspace, path, place);
}
