import { button, element, fill } from './dom.js';
import type { Progress } from './worker-jobs.js';

/** The strip under the header, which says how opening goes, or why it failed. */
export class Banner {
  private readonly step = element('span', { role: 'status' });
  private readonly bar = element('progress', { 'aria-label': 'Progress' });
  private readonly working: HTMLElement;
  private readonly alert = element('div', { role: 'alert' });

  constructor(parent: HTMLElement, onCancel: () => void) {
    const cancel = button('Cancel', onCancel);

    this.working = element('div', { class: 'banner working', hidden: true }, this.step, this.bar, cancel);
    fill(parent, this.working, this.alert);
  }

  showProgress(step: string, progress?: Progress): void {
    fill(this.alert);
    this.working.hidden = false;
    if (this.step.textContent !== step) this.step.textContent = step;
    if (progress) this.bar.value = progress.done / progress.total;
    else this.bar.removeAttribute('value');
  }

  showError(message: string): void {
    this.show(message, 'banner failed');
  }

  showNotice(message: string): void {
    this.show(message, 'banner');
  }

  clear(): void {
    this.working.hidden = true;
    fill(this.alert);
  }

  private show(message: string, className: string): void {
    const lines = message.split('\n').map((line) => element('p', {}, line));
    const dismiss = button('Dismiss', () => this.clear());

    this.working.hidden = true;
    fill(this.alert, element('div', { class: className }, element('div', {}, ...lines), dismiss));
    scrollTo(0, 0);
  }
}
