import { type Child, element, fill } from './dom.js';
import { openEffect } from './effect/view.js';
import { exampleLinks, FIRST_EXAMPLE } from './examples.js';
import { Overview } from './overview/overview.js';
import { currentRoute, GALLERY_LINK, type Place } from './route.js';
import { texturePicker } from './texture-picker.js';
import { nameOf } from './words.js';
import type { Workspace } from './workspace.js';

export interface Opened {
  workspace: Workspace;
  title: string;
  isExamples: boolean;
}

/** Shows the part of one workspace that the URL names. */
export class Screens {
  private readonly overview: Overview;
  private view: { dispose(): void } | undefined;
  /** Opens the file's view afresh. The overview follows the workspace by itself. */
  private redraw: (() => void) | undefined;
  /** Where the user left the overview, for coming back. */
  private left: { scroll: number; focused: Element | null } | undefined;
  private visits = 0;

  constructor(private readonly parent: HTMLElement, readonly opened: Opened) {
    this.overview = new Overview(opened.workspace, opened.title);
  }

  async show(): Promise<void> {
    const route = currentRoute();
    const visit = ++this.visits;
    const file = route.view === 'file' ? route : undefined;
    const path = route.view === 'start' && this.opened.isExamples ? FIRST_EXAMPLE : file?.path;
    const exists = path !== undefined && (await this.opened.workspace.load(path));

    if (visit !== this.visits) return;
    if (this.overview.root.isConnected) this.left = { scroll: scrollY, focused: document.activeElement };
    this.closeView();
    if (exists) this.showFile(path, file?.place);
    else this.showOverview();
  }

  dispose(): void {
    this.visits++;
    this.closeView();
    this.overview.dispose();
    this.opened.workspace.close();
  }

  private closeView(): void {
    this.view?.dispose();
    this.view = undefined;
    this.redraw = undefined;
  }

  private texturePicker(): Child {
    return !this.opened.isExamples && texturePicker(this.opened.workspace, () => this.redraw?.());
  }

  private showOverview(): void {
    const focused = this.left?.focused;
    const isKept = focused instanceof HTMLElement && this.overview.root.contains(focused);

    document.title = `${this.opened.title} · pskit`;
    fill(this.parent, this.texturePicker(), this.overview.root);
    (isKept ? focused : this.overview.root.querySelector('h1'))?.focus({ preventScroll: true });
    void this.overview.refresh();
    scrollTo(0, this.left?.scroll ?? 0);
  }

  private showFile(path: string, place: Place | undefined): void {
    const { workspace, title, isExamples } = this.opened;
    const back = element('a', { href: GALLERY_LINK }, `← All effects in ${title}`);
    const bar = isExamples ? exampleLinks(path) : element('nav', { class: 'way-back', 'aria-label': 'Way back' }, back);
    const hadFocus = this.parent.contains(document.activeElement);
    const heading = !isExamples && element('h1', { class: 'visually-hidden' }, path);
    const host = element('div');

    document.title = `${nameOf(path)} · pskit`;
    fill(this.parent, heading, bar, this.texturePicker(), host);
    scrollTo(0, 0);
    if (hadFocus) (bar.querySelector<HTMLElement>('[aria-current]') ?? this.parent).focus({ preventScroll: true });
    this.view = openEffect(host, workspace, path, place);
    this.redraw = () => {
      this.view?.dispose();
      this.view = openEffect(host, workspace, path);
    };
  }
}
