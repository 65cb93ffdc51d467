import type { Finding, Severity } from '../../src/index.js';
import { element } from '../dom.js';
import { counted } from '../words.js';

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'note'];

export function countOf(findings: Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

export function badge(severity: Severity, text: string): HTMLElement {
  return element('span', { class: `badge ${severity}` }, text);
}

/** One for each severity that there is. */
export function countBadges(findings: Finding[]): HTMLElement[] {
  return SEVERITIES.flatMap((severity) => {
    const count = countOf(findings, severity);
    return count > 0 ? [badge(severity, counted(count, severity))] : [];
  });
}

export function byPath(findings: Finding[]): Map<string, Finding[]> {
  const groups = new Map<string, Finding[]>();

  for (const finding of findings) {
    const group = groups.get(finding.path) ?? [];
    group.push(finding);
    groups.set(finding.path, group);
  }
  return groups;
}
