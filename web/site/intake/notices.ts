const NAMES_SHOWN = 5;
const LONGEST_NAME = 200;

/** What the user should know about files that were not taken as they came, with one sentence for each reason. */
export class Notices {
  private readonly paths = new Map<string, Set<string>>();

  add(reason: string, path: string): void {
    this.paths.set(reason, (this.paths.get(reason) ?? new Set<string>()).add(path.slice(0, LONGEST_NAME)));
  }

  sentences(): string[] {
    return [...this.paths].map(([reason, paths]) => {
      const rest = paths.size > NAMES_SHOWN ? ` and ${paths.size - NAMES_SHOWN} more` : '';
      return `${reason}: ${[...paths].slice(0, NAMES_SHOWN).join(', ')}${rest}.`;
    });
  }
}
