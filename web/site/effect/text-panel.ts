/** A file's text and its findings: the part of the view that every file has, effect or not. */
import type { Finding } from '../../src/index.js';
import { button, element, fill } from '../dom.js';
import type { Place } from '../route.js';
import type { Workspace } from '../workspace.js';
import { downloadEdits, downloadFile } from './download.js';
import { Editor } from './editor.js';
import { findingList, fixAllButton, tallyOf } from './findings.js';
import type { IsStale } from './newest.js';
import { panel, remark } from './panel.js';
import { decode, whyNotText } from './text.js';
import { messageOf, nameOf } from '../words.js';

const STRAY_BYTES = 'This file is not all UTF-8. The other bytes show as \\x and two digits, and stay as they are.';

export class TextPanel {
  readonly element: HTMLElement;
  readonly #workspace: Workspace;
  readonly #path: string;
  readonly #onEdit: () => void;
  readonly #code = element('div', { class: 'effect-code' });
  readonly #tally = element('span', { class: 'muted', role: 'status' }, 'Checking…');
  readonly #fixAll = element('span');
  readonly #findings = element('div');
  readonly #undo = button('Undo', () => this.#editor?.undo());
  readonly #revert = button('Revert', () => this.#askToRevert());
  readonly #downloadEdits = button('Download edited files', () => downloadEdits(this.#workspace));
  #editor: Editor | undefined;

  constructor(workspace: Workspace, path: string, onEdit: () => void) {
    this.#workspace = workspace;
    this.#path = path;
    this.#onEdit = onEdit;
    const download = button('Download source', () => downloadFile(workspace, path));
    this.element = element(
      'div',
      { class: 'effect-column effect-editing' },
      panel('text', 'Text', [this.#undo, this.#revert, download, this.#downloadEdits], this.#code),
      panel('findings', 'Findings', [this.#tally, this.#fixAll], this.#findings),
    );
    this.#load();
  }

  goTo(place: Place): void {
    this.#editor?.goTo(place);
  }

  async check(isStale: IsStale): Promise<void> {
    try {
      const report = await this.#workspace.lint({ paths: [this.#path], severity: 'note' });
      if (!isStale()) this.#show(report.findings, report.failures);
    } catch (failure) {
      if (!isStale()) this.#show([], [messageOf(failure)]);
    }
  }

  dispose(): void {
    this.#editor?.dispose();
  }

  #load(): void {
    this.#editor?.dispose();
    this.#editor = undefined;
    const bytes = this.#workspace.read(this.#path) ?? new Uint8Array();
    const obstacle = whyNotText(bytes);
    if (obstacle === undefined) {
      const file = decode(bytes);
      fill(this.#code, file.hasStrayBytes && remark(STRAY_BYTES));
      this.#editor = new Editor(this.#code, file, `Text of ${nameOf(this.#path)}`, (edited) => this.#write(edited));
    } else {
      fill(this.#code, remark(obstacle));
    }
    this.#updateTools();
  }

  #write(bytes: Uint8Array): void {
    this.#workspace.write(this.#path, bytes);
    this.#updateTools();
    this.#onEdit();
  }

  #askToRevert(): void {
    if (!confirm(`Discard all your edits to ${nameOf(this.#path)}?`)) return;
    this.#workspace.revert(this.#path);
    fill(this.#findings);
    fill(this.#fixAll);
    this.#load();
    this.goTo({ line: 1, column: 1 });
    this.#onEdit();
  }

  #updateTools(): void {
    const edited = this.#workspace.editedPaths();
    this.#undo.disabled = !this.#editor?.canUndo;
    this.#revert.disabled = !edited.includes(this.#path);
    this.#downloadEdits.disabled = edited.length === 0;
  }

  #show(findings: Finding[], failures: string[]): void {
    const own = findings.filter(({ path }) => path === this.#path);
    this.#editor?.mark(own);
    const tally = failures.length > 0 ? 'The check is incomplete' : tallyOf(findings);
    if (this.#tally.textContent !== tally) fill(this.#tally, tally);
    fill(this.#fixAll, this.#editor && fixAllButton(own, this.#editor));
    fill(this.#findings, ...failures.map(remark), ...findingList(findings, this.#path, this.#editor));
  }
}
