/** How the editor colours each format. The colours themselves are in effect.css. */
import { json } from '@codemirror/lang-json';
import { xml } from '@codemirror/lang-xml';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';

/** Enough for the txt syntax and for Empeld's scripts. The first pattern that matches wins. */
const SCRIPT_TOKENS: [RegExp, string | null][] = [
  [/^(\/\/|#).*/, 'comment'],
  [/^("[^"]*"?|'[^']*'?)/, 'string'],
  [/^(class|def|return|import|if|elif|else|as|and|or|not)\b/, 'keyword'],
  [/^[A-Za-z_]\w*(?=\s*[-+*/]?=(?!=))/, 'propertyName'],
  [/^-?\d[\w.]*/, 'number'],
  [/^(\w+|[^])/, null],
];

const script = StreamLanguage.define({
  token: (stream) => SCRIPT_TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
});

const colours = HighlightStyle.define([
  { tag: [tags.tagName, tags.propertyName, tags.keyword], class: 'syntax-name' },
  { tag: [tags.attributeName, tags.angleBracket, tags.processingInstruction], class: 'syntax-quiet' },
  { tag: [tags.string, tags.attributeValue, tags.number, tags.bool, tags.null], class: 'syntax-value' },
  { tag: tags.comment, class: 'syntax-comment' },
]);

/** It goes by the text, as pslint does, since an extension may be absent or misleading. */
function languageOf(text: string): Extension {
  if (/^\s*</.test(text)) return xml({ autoCloseTags: false });
  return /^\s*[{[]/.test(text) ? json() : script;
}

export function syntaxOf(text: string): Extension {
  return [languageOf(text), syntaxHighlighting(colours)];
}
