/** An effect in another format: the result playing, what was lost, and the downloads. */
import { type FormatInfo, formats } from '../../src/api/formats.js';
import type { Conversion, ConvertOptions } from '../../src/index.js';
import { button, type Child, element, fill } from '../dom.js';
import { createPreview, type Preview } from '../preview/preview.js';
import type { Packed } from '../worker.js';
import type { Workspace } from '../workspace.js';
import { download } from './download.js';
import { differenceOf, ledgerTally, lossesOf } from './ledger.js';
import type { IsStale } from './newest.js';
import { panel, remark } from './panel.js';
import { counted, messageOf, nameOf } from '../words.js';

export interface Target {
  /** For the list's option, and the zip's name. */
  id: string;
  title: string;
  options: ConvertOptions;
  canRead: boolean;
}

const UNPLAYABLE = 'This format cannot be played here. Download the zip, and open it in the engine to see it.';
const MOST_MESSAGES = 100;

function targetsOf(formats: FormatInfo[]): Target[] {
  return [
    ...formats.map(({ name, title, canRead }) => ({ id: name, title, options: { to: name }, canRead })),
    { id: 'resolved', title: 'Resolved psjson', options: { to: 'psjson', resolve: true }, canRead: true },
  ];
}

export function targetPicker(onChoice: (target: Target | undefined) => void): HTMLElement {
  const select = element('select', { id: 'effect-target' }, element('option', { value: '' }, 'No target'));
  void formats().then((known) => {
    const targets = targetsOf(known);
    select.append(...targets.map(({ id, title }) => element('option', { value: id }, title)));
    select.addEventListener('change', () => onChoice(targets.find(({ id }) => id === select.value)));
  });
  return element('div', { class: 'effect-target' }, element('label', { for: select.id }, 'Convert to'), select);
}

/** The folder that was opened, if that is what holds all the files. */
function topFolderOf(paths: string[]): string | undefined {
  const [folder] = paths[0]?.split('/') ?? [];
  return paths.every((path) => path.startsWith(`${folder}/`)) ? folder : undefined;
}

function convertedOf(result: Packed): Conversion[] {
  return result.conversions.filter(({ status }) => status === 'converted');
}

function outcomeOf(zip: string, result: Packed): Child[] {
  const converted = convertedOf(result);
  const messages = !result.ok && messageList(result.messages);
  if (converted.length === 0) return [remark('There is nothing to download.'), messages];
  const refused = result.conversions.length - converted.length;
  const holds = `${zip} holds ${counted(converted.length, 'effect')} in ${counted(result.fileCount, 'file')}.`;
  const summary = element('summary', {}, `All that it lost: ${ledgerTally(converted)}`);
  return [
    remark(refused > 0 ? `${holds} ${counted(refused, 'effect')} could not be converted.` : holds),
    messages,
    converted.length > 1 && element('details', {}, summary, ...lossesOf(converted)),
  ];
}

/** It leaves out the lines that quote the source, which the editor shows better. */
function messageList(messages: string[]): Child {
  const lines = messages.flatMap((message) => message.split('\n')).filter((line) => /^\S/.test(line));
  const rest = lines.length > MOST_MESSAGES ? [`and ${lines.length - MOST_MESSAGES} more`] : [];
  const items = [...lines.slice(0, MOST_MESSAGES), ...rest].map((line) => element('li', {}, line));
  return items.length > 0 && element('ul', { class: 'effect-messages', tabindex: 0 }, ...items);
}

/** Downloads conversions, and says in `outcome` how each went. */
export class ZipDownload {
  readonly outcome = element('div', { role: 'status' });
  readonly #workspace: Workspace;
  #isPacking = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  all(target: Target): Promise<void> {
    const mod = topFolderOf(this.#workspace.paths());
    return this.save(target, [mod ?? '.'], mod ?? 'effects');
  }

  /** It converts afresh, so that the zip holds the newest edit. */
  async save(target: Target, paths: string[], stem: string): Promise<void> {
    if (this.#isPacking) return;
    this.#isPacking = true;
    fill(this.outcome, remark('Converting…'));
    try {
      const result = await this.#workspace.convertToZip({ ...target.options, paths });
      const name = `${stem}-${target.id}.zip`;
      if (convertedOf(result).length > 0) download(name, result.zip);
      fill(this.outcome, ...outcomeOf(name, result));
    } catch (failure) {
      fill(this.outcome, remark(`There is nothing to download: ${messageOf(failure)}`));
    } finally {
      this.#isPacking = false;
    }
  }
}

export class ConversionView {
  /** The view gives each its own place. */
  readonly parts: Record<'downloads' | 'outcome' | 'result' | 'losses', HTMLElement>;
  readonly #workspace: Workspace;
  readonly #path: string;
  readonly #target: Target;
  /** There is none for a format that pskit cannot read back. */
  readonly #preview: Preview | undefined;
  readonly #tally = element('span', { class: 'muted', role: 'status' }, 'Converting…');
  readonly #ledger = element('div');

  constructor(workspace: Workspace, path: string, target: Target, source: Preview) {
    this.#workspace = workspace;
    this.#path = path;
    this.#target = target;
    const stage = element('div', { class: 'effect-stage' });
    const stem = nameOf(path).replace(/(?<=.)\..*/, '');
    const zip = new ZipDownload(workspace);
    const downloads = element(
      'div',
      { class: 'effect-downloads' },
      button('Download converted effect (zip)', () => void zip.save(target, [path], stem), 'primary'),
      button('Download converted mod (zip)', () => void zip.all(target)),
    );
    zip.outcome.classList.add('effect-panel', 'effect-outcome');
    this.parts = {
      downloads,
      outcome: zip.outcome,
      result: panel('result', `Converted to ${target.title}`, [], target.canRead ? stage : remark(UNPLAYABLE)),
      losses: panel('ledger', 'What was lost', [this.#tally], this.#ledger),
    };
    if (target.canRead) this.#preview = createPreview(stage, 'Converted effect', source);
  }

  /** `label` picks one of the file's uses or systems, as psdump names them. */
  async update(label: string, isStale: IsStale): Promise<void> {
    try {
      const { options, canRead } = this.#target;
      const result = await this.#workspace.convert({ ...options, paths: [this.#path], compare: canRead });
      if (isStale()) return;
      const { conversions } = result;
      const shown = conversions.find(({ input, system }) => label === (system ? `${input}#${system}` : input));
      const conversion = shown ?? conversions[0];
      const main = conversion?.outputs[0];
      if (!conversion || main === undefined) return this.#refuse(result.messages);
      fill(this.#tally, ledgerTally([conversion]));
      const messages = !result.ok && messageList(result.messages);
      fill(this.#ledger, messages, ...lossesOf([conversion]), differenceOf(conversion));
      await this.#play(main, result.files);
    } catch (failure) {
      this.#refuse([messageOf(failure)]);
    }
  }

  dispose(): void {
    this.#preview?.dispose();
    for (const part of Object.values(this.parts)) part.remove();
  }

  /** It reads the converted files back, so the picture shows what the zip holds. */
  async #play(main: string, files: Map<string, Uint8Array>): Promise<void> {
    if (!this.#preview) return;
    try {
      await this.#preview.show(await this.#workspace.resolve(main, files));
    } catch (failure) {
      this.#preview.showMessage(`The result cannot be played: ${messageOf(failure)}`);
    }
  }

  #refuse(messages: string[]): void {
    fill(this.#tally, 'Not converted');
    fill(this.#ledger, remark('The effect cannot be converted as it is.'), messageList(messages));
    this.#preview?.showMessage('Not converted.');
  }
}
