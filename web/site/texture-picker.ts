import { isImage, missingPaths } from './assets.js';
import { element, fill } from './dom.js';
import type { Workspace } from './workspace.js';

async function hasPixi(workspace: Workspace): Promise<boolean> {
  return (await workspace.effects()).some(({ format }) => format === 'pixi');
}

/** It stays hidden unless there is an image to pick, and an effect that may lack one. */
export function texturePicker(workspace: Workspace, onChoice: () => void): HTMLElement {
  const images = workspace.paths().filter(isImage);
  const select = element('select', { id: 'spare-texture' });
  const label = element('label', { for: select.id }, 'Texture for effects that have none');
  const picker = element('div', { class: 'texture-picker', hidden: true }, label, select);

  async function offer(): Promise<void> {
    const isMissing = missingPaths(workspace.findings()).some(isImage);
    // A PixiJS game supplies the textures, so no finding says that one is missing.
    if (!isMissing && !workspace.texture && !(await hasPixi(workspace))) return;
    const options = images.map((path) => element('option', { value: path }, path));
    fill(select, element('option', { value: '' }, 'None'), ...options);
    select.value = workspace.texture ?? '';
    picker.hidden = false;
  }

  select.addEventListener('change', () => {
    workspace.useTexture(select.value || undefined);
    onChoice();
  });
  // The gallery says why the effects could not be listed.
  if (images.length > 0) offer().catch(() => undefined);
  return picker;
}
