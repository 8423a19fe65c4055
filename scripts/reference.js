// Writes the API reference from the public declarations and their comments.
import { writeFileSync } from 'node:fs';
import { membersOf, readPublicApi, sourceOf, whenRun } from './declarations.js';

const INTRODUCTION = `# API reference

<!-- Made by \`make reference\` from the comments in js/. Edit those, not this page. -->

Units are metres, seconds and radians. Vectors and quaternions are three.js's, in the scene's space.`;

/** What follows a tag's type, whose braces may nest. */
function afterType(tag) {
  let depth = 0;
  for (let i = tag.indexOf('{'); i < tag.length; i++) {
    if (tag[i] === '{') depth++;
    if (tag[i] === '}' && --depth === 0) return tag.slice(i + 1).trim();
  }
  return '';
}

function tagProse(tag) {
  if (/^(returns|type) /.test(tag)) return afterType(tag);
  const [, name, prose] =
    (tag.startsWith('param ') && afterType(tag).match(/^\[?([\w.]+)\S* (.+)/)) || [];
  return prose ? `\`${name}\`: ${prose}` : '';
}

function proseOf(comment) {
  const text = (comment?.value ?? '').replace(/^\s*\*/gm, '').replace(/\s+/g, ' ');
  const [summary, ...tags] = text.split(/ @(?=\w)/).map((part) => part.trim());
  return [summary, ...tags.map(tagProse)].filter(Boolean).join(' ');
}

function memberTable(file, members) {
  if (members.length === 0) return '';
  const cell = (text) => text.replaceAll('|', '\\|');
  const meaningOf = (member) =>
    proseOf(file.commentOf(member)) || (member.kind === 'set' ? 'Sets it.' : '');
  const lines = members.map(
    (member) => `| \`${cell(sourceOf(file, member))}\` | ${cell(meaningOf(member))} |`,
  );
  return ['| Member | Meaning |', '|---|---|', ...lines].join('\n');
}

/** An object type is a table, after any types that it extends; other types are one line. */
function describeAlias(file, type) {
  const parts = type.type === 'TSIntersectionType' ? type.types : [type];
  const isTable = ({ members }) => members?.some(file.commentOf);
  if (!parts.some(isTable)) return [`\`${sourceOf(file, type)}\``];
  return parts.map((part) =>
    isTable(part) ? memberTable(file, part.members) : `All of \`${sourceOf(file, part)}\`, and:`,
  );
}

function describeBody({ node, file }) {
  if (node.params) return [`\`${sourceOf(file, node)}\``];
  if (node.typeAnnotation) return describeAlias(file, node.typeAnnotation);
  const heading = sourceOf(file, { start: node.start, end: node.body.start });
  return [`\`${heading}\``, memberTable(file, membersOf(node))];
}

export function renderReference(api) {
  const describe = (level) => (declaration) => [
    `${level} ${declaration.name}`,
    proseOf(declaration.comment),
    ...describeBody(declaration),
  ];
  const isValue = ({ node, isExported }) => isExported && !node.typeAnnotation;
  const values = api.filter(isValue);
  const types = api.filter((item) => !isValue(item)).sort((a, b) => (a.name < b.name ? -1 : 1));
  const contents = values.map(({ name }) => `[${name}](#${name.toLowerCase()})`).join(' · ');
  const blocks = [
    INTRODUCTION,
    `${contents} · [Types](#types)`,
    ...values.flatMap(describe('##')),
    '## Types',
    ...types.flatMap(describe('###')),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

whenRun(import.meta.url, (path) => writeFileSync(path, renderReference(readPublicApi())));
