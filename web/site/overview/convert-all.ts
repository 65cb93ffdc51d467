import { button, element, fill } from '../dom.js';
import { type Target, targetPicker, ZipDownload } from '../effect/conversion.js';
import type { Workspace } from '../workspace.js';

export function convertAll(workspace: Workspace): HTMLElement {
  const zip = new ZipDownload(workspace);
  let target: Target | undefined;
  const download = button('Download all as a zip', () => target && void zip.all(target), 'primary');
  const picker = targetPicker((chosen) => {
    target = chosen;
    download.disabled = !chosen;
    fill(zip.outcome);
  });

  download.disabled = true;
  return element('div', { class: 'convert-all' }, picker, download, zip.outcome);
}
