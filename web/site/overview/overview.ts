import type { Finding } from '../../src/index.js';
import { element, fill } from '../dom.js';
import { downloadEdits } from '../effect/download.js';
import { counted, messageOf } from '../words.js';
import type { EffectEntry } from '../worker.js';
import type { Workspace } from '../workspace.js';
import { card } from './card.js';
import { convertAll } from './convert-all.js';
import { findingRow } from './finding-row.js';
import './overview.css';
import { showPaged } from './paged-list.js';
import { byPath, countOf, SEVERITIES } from './tally.js';
import { Thumbnails } from './thumbnails.js';

const UNLISTED = 'that another file names as an effect, but whose own name or text does not show it to be one.';

function section(name: string, title: string, tool: HTMLElement, ...content: HTMLElement[]): HTMLElement {
  const header = element('header', {}, element('h2', {}, title), tool);
  return element('section', { class: name, 'aria-label': title }, header, ...content);
}

function remark(text: string): HTMLElement {
  return element('p', { class: 'remark' }, text);
}

/** A workspace's gallery and findings. It lasts as long as the workspace, and so keeps its filter and its pictures. */
export class Overview {
  readonly root: HTMLElement;

  private readonly summary = element('p', { class: 'summary', role: 'status' });
  private readonly problems = element('ul', { class: 'problems', 'aria-label': 'Problems with the files' });
  private readonly filter = element('input', { type: 'search', placeholder: 'Filter', 'aria-label': 'Filter' });
  private readonly withNotes = element('input', { type: 'checkbox' });
  private readonly noteCount = element('span');
  private readonly effectCount = element('span', { class: 'muted', role: 'status' });
  private readonly download = element('button', { type: 'button' }, 'Download edited files');
  private readonly gallery = element('div', {}, remark('Listing the effects…'));
  private readonly unlisted = element('div');
  private readonly findingList = element('div');
  private readonly thumbnails: Thumbnails;
  private effects: EffectEntry[] | undefined;
  private isStale = true;

  constructor(private readonly workspace: Workspace, title: string) {
    const heading = element('div', {}, element('h1', { tabindex: -1 }, title), this.summary);
    const notes = element('label', {}, this.withNotes, this.noteCount);

    this.thumbnails = new Thumbnails(workspace);
    this.root = element(
      'div',
      { class: 'overview' },
      element('div', { class: 'overview-head' }, heading, this.download, this.filter),
      this.problems,
      section('findings', 'Findings', notes, this.findingList),
      section('gallery', 'Effects', this.effectCount, convertAll(workspace), this.unlisted, this.gallery),
    );
    this.filter.addEventListener('input', () => this.draw());
    this.withNotes.addEventListener('change', () => this.draw());
    this.download.addEventListener('click', () => downloadEdits(workspace));
    workspace.subscribe(() => {
      this.isStale = true;
      if (this.root.isConnected) void this.refresh();
    });
  }

  /** Catches up with the workspace. While the overview is off the page, it does no work. */
  async refresh(): Promise<void> {
    if (!this.isStale) return;
    this.isStale = false;
    this.draw();
    try {
      const effects = await this.workspace.effects();
      if (effects === this.effects) return;
      this.effects = effects;
      this.thumbnails.invalidate();
      this.draw();
    } catch (error) {
      fill(this.gallery, remark(`The effects could not be listed. ${messageOf(error)}`));
    }
  }

  dispose(): void {
    this.thumbnails.dispose();
  }

  private draw(): void {
    const findings = this.workspace.findings().filter(({ severity }) => severity !== 'note' || this.withNotes.checked);
    const focused = document.activeElement?.getAttribute('href');

    this.drawSummary();
    this.drawFindings(findings);
    if (this.effects) this.drawGallery(this.effects, byPath(findings));
    [...this.root.querySelectorAll('a')].find((link) => link.getAttribute('href') === focused)?.focus();
  }

  private drawSummary(): void {
    const { report, problems } = this.workspace;
    const counts = report && `${counted(report.errors, 'error')}, ${counted(report.warnings, 'warning')}`;

    this.summary.textContent = report ? `Checked ${counted(report.files, 'effect')}: ${counts}.` : 'Not checked.';
    this.noteCount.textContent = `Show notes (${countOf(this.workspace.findings(), 'note')})`;
    this.download.hidden = this.workspace.editedPaths().length === 0;
    fill(this.problems, ...[...problems, ...(report?.failures ?? [])].map((text) => element('li', {}, text)));
  }

  private drawFindings(findings: Finding[]): void {
    const shown = findings.filter(({ path, severity, rule, message }) => this.matches(path, severity, rule, message));

    shown.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    if (shown.length > 0) showPaged(this.findingList, shown, findingRow);
    else if (findings.length > 0) fill(this.findingList, remark('No finding matches the filter.'));
    else fill(this.findingList, remark(this.workspace.report ? 'No errors or warnings.' : 'Not checked.'));
  }

  private drawGallery(effects: EffectEntry[], findings: Map<string, Finding[]>): void {
    const edited = new Set(this.workspace.editedPaths());
    const shown = effects.filter(({ path, format }) => {
      const marks = (findings.get(path) ?? []).flatMap(({ severity, rule }) => [severity, rule]);
      return this.matches(path, format, ...marks);
    });
    // A search passes over a file such as spark.dat, but the check follows a reference to it.
    const unlisted = (this.workspace.report?.files ?? 0) - effects.length;

    fill(this.unlisted, unlisted > 0 && remark(`Not shown: ${counted(unlisted, 'checked file')} ${UNLISTED}`));
    this.effectCount.textContent = shown.length < effects.length ? `${shown.length} of ${effects.length}` : '';
    if (shown.length === 0) {
      fill(this.gallery, remark(effects.length > 0 ? 'No effect matches the filter.' : 'No effect could be read.'));
      return;
    }
    showPaged(this.gallery, shown, ({ path }) =>
      card(path, this.thumbnails.frameOf(path), findings.get(path) ?? [], edited.has(path)),
    );
  }

  /** Each word of the filter must be somewhere in the fields. */
  private matches(...fields: (string | undefined)[]): boolean {
    const text = fields.join(' ').toLowerCase();
    return this.filter.value.toLowerCase().split(/\s+/).every((word) => text.includes(word));
  }
}
