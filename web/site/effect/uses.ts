/** The choice among the effects of one file: the systems of a scene, or the uses of a mod that differ. */
import { element, fill } from '../dom.js';

export class UsePicker {
  readonly element = element('select', { 'aria-label': 'Use or system to show', hidden: true });
  readonly #path: string;
  readonly #onChange: () => void;
  #labels: string[] = [];

  constructor(path: string, onChange: () => void) {
    this.#path = path;
    this.#onChange = onChange;
    this.element.addEventListener('change', onChange);
  }

  /** The file's path for the first, and "path#name" for another. */
  get label(): string {
    return this.element.selectedIndex > 0 ? this.element.value : this.#path;
  }

  /** `labels` are psdump's paths. The choice stays, unless an edit has removed it. */
  offer(labels: string[]): void {
    if (labels.join('\n') === this.#labels.join('\n')) return;
    const chosen = this.label;
    const titleOf = (label: string): string => label.slice(this.#path.length + 1) || 'With no overrides';
    this.#labels = labels;
    const options = labels.map((value) => element('option', { value, selected: value === chosen }, titleOf(value)));
    fill(this.element, ...options);
    this.element.hidden = labels.length < 2;
    if (this.label !== chosen) this.#onChange();
  }
}
