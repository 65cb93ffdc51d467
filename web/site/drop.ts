import { droppedSources } from './intake/gather.js';
import type { Source } from './intake/source.js';

/** Makes the whole window a target for files. It listens first, or the editor would take a file as text to insert. */
export function acceptDrops(onDrop: (sources: Promise<Source[]>) => void): void {
  let depth = 0;
  const listen = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', act: (data: DataTransfer) => void): void => {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      act(event.dataTransfer);
      document.body.classList.toggle('dragging', depth > 0);
    };
    addEventListener(type, listener, { capture: true });
  };

  listen('dragenter', () => depth++);
  listen('dragleave', () => (depth = Math.max(depth - 1, 0)));
  listen('dragover', (data) => (data.dropEffect = 'copy'));
  listen('drop', (data) => {
    depth = 0;
    onDrop(droppedSources(data));
  });
}
