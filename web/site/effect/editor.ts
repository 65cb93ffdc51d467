/** The text of one file in CodeMirror, with its findings marked. */
import { defaultKeymap, history, historyKeymap, isolateHistory, undo, undoDepth } from '@codemirror/commands';
import { bracketMatching, indentUnit } from '@codemirror/language';
import { type Diagnostic, lintGutter, nextDiagnostic, previousDiagnostic, setDiagnostics } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { type ChangeDesc, ChangeSet, type Extension, type Text } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from '@codemirror/view';

import type { Finding, Fix, Span } from '../../src/index.js';
import { element } from '../dom.js';
import type { Place } from '../route.js';
import { syntaxOf } from './syntax.js';
import { encode, positionOf, STRAY_BASE, STRAY_BYTE, type TextFile } from './text.js';

interface Range {
  from: number;
  to: number;
}

/** How much shows above and below a place that the cursor is sent to. */
const MARGIN_PX = 80;

/** Tab is not bound, so it moves on to the next control. */
const KEYS = [
  ...defaultKeymap,
  ...historyKeymap,
  ...searchKeymap,
  { key: 'F8', run: nextDiagnostic, shift: previousDiagnostic },
];

function showSpecialCharacter(code: number, description: string | null, placeholder: string): HTMLElement {
  const isByte = STRAY_BYTE.test(String.fromCharCode(code));
  const title = isByte ? 'A byte that is not UTF-8' : (description ?? undefined);
  const text = isByte ? `\\x${(code - STRAY_BASE).toString(16).toUpperCase()}` : placeholder;
  return element('span', { class: 'cm-specialChar', title }, text);
}

function extensionsFor(file: TextFile, label: string): Extension {
  const start = file.doc.sliceString(0, 1000);
  return [
    lineNumbers(),
    lintGutter(),
    history(),
    search(),
    bracketMatching(),
    highlightActiveLine(),
    highlightSpecialChars({ addSpecialChars: STRAY_BYTE, render: showSpecialCharacter }),
    keymap.of(KEYS),
    syntaxOf(start),
    indentUnit.of(/^\t/m.test(start) ? '\t' : '  '),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}

export function fixLabel(fix: Fix): string {
  return fix.safe ? 'Fix' : 'Apply guess';
}

export class Editor {
  readonly #file: TextFile;
  readonly #view: EditorView;
  readonly #onEdit: (bytes: Uint8Array) => void;
  #sinceOpened: ChangeDesc;
  /** The text that the findings are about. Typing goes on after a check, so their places are mapped from it. */
  #checked: Text;
  #sinceChecked: ChangeDesc;

  constructor(parent: HTMLElement, file: TextFile, label: string, onEdit: (bytes: Uint8Array) => void) {
    this.#file = file;
    this.#onEdit = onEdit;
    this.#checked = file.doc;
    this.#sinceOpened = this.#sinceChecked = ChangeSet.empty(file.doc.length);
    this.#view = new EditorView({
      parent,
      doc: file.doc,
      extensions: [extensionsFor(file, label), EditorView.updateListener.of((update) => this.#follow(update))],
    });
  }

  get canUndo(): boolean {
    return undoDepth(this.#view.state) > 0;
  }

  undo(): void {
    undo(this.#view);
    this.#view.focus();
  }

  /** `findings` must be those of the text as it is now. */
  mark(findings: Finding[]): void {
    const { state } = this.#view;
    this.#checked = state.doc;
    this.#sinceChecked = ChangeSet.empty(state.doc.length);
    this.#view.dispatch(setDiagnostics(state, findings.map((finding) => this.#diagnosticOf(finding))));
  }

  goTo(place: Place): void {
    const anchor = this.#sinceChecked.mapPos(positionOf(this.#checked, place));
    this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: MARGIN_PX }) });
    this.#view.focus();
  }

  /** A fix's text comes as JSON, which cannot bring back a byte that is not UTF-8. */
  canApply(fix: Fix): boolean {
    return !(this.#file.hasStrayBytes && fix.text.includes('\ufffd'));
  }

  /** One step to undo. It leaves out a fix that overlaps an earlier one, or whose text was edited since the check. */
  apply(fixes: Fix[]): void {
    const wanted = fixes
      .map((fix) => ({ ...this.#rangeOf(fix), insert: fix.text }))
      .filter(({ from, to }) => !this.#sinceChecked.touchesRange(from, to))
      .sort((a, b) => a.from - b.from);
    const apart: typeof wanted = [];
    for (const change of wanted) if (change.from > (apart.at(-1)?.to ?? -1)) apart.push(change);
    const changes = ChangeSet.of(apart, this.#checked.length).map(this.#sinceChecked);
    if (apart[0]) {
      const anchor = this.#sinceChecked.mapPos(apart[0].from);
      const annotations = isolateHistory.of('full');
      this.#view.dispatch({ changes, selection: { anchor }, annotations, scrollIntoView: true });
    }
    this.#view.focus();
  }

  dispose(): void {
    this.#view.destroy();
  }

  #follow(update: ViewUpdate): void {
    if (!update.docChanged) return;
    this.#sinceOpened = this.#sinceOpened.composeDesc(update.changes.desc);
    this.#sinceChecked = this.#sinceChecked.composeDesc(update.changes.desc);
    this.#onEdit(encode(this.#file, update.state.doc, this.#sinceOpened));
  }

  #rangeOf(span: Span): Range {
    const from = positionOf(this.#checked, span);
    return { from, to: Math.max(from, positionOf(this.#checked, { line: span.end_line, column: span.end_column })) };
  }

  #diagnosticOf(finding: Finding): Diagnostic {
    const { fix, severity, message, help, rule } = finding;
    return {
      ...this.#rangeOf(finding),
      severity: severity === 'note' ? 'info' : severity,
      message: help ? `${message}\n${help}` : message,
      source: rule,
      actions: fix && this.canApply(fix) ? [{ name: fixLabel(fix), apply: () => this.apply([fix]) }] : [],
    };
  }
}
