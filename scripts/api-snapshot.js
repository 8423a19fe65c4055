// The public API as one small promise a line. An addition only adds lines, whereas a removal or a
// change takes one away.
import { writeFileSync } from 'node:fs';
import { membersOf, readPublicApi, sourceOf, whenRun } from './declarations.js';

/** A union may grow where it is taken, but not where it is given: `isInput` tells which. */
function describeType(file, path, type, isInput) {
  if (type.type === 'TSTypeLiteral') {
    return type.members.flatMap((member) => describeMember(file, path, member, isInput));
  }
  if (type.type === 'TSIntersectionType' || (type.type === 'TSUnionType' && isInput)) {
    const mark = type.type === 'TSUnionType' ? '|' : '&';
    return type.types.flatMap((part, i) =>
      describeType(file, `${path}${mark}${part.members ? i : ''}`, part, isInput),
    );
  }
  return [`${path}: ${sourceOf(file, type)}`];
}

function describeFunction(file, path, { params, returnType }) {
  return [
    `${path}() requires ${params.filter(({ optional }) => !optional).length}`,
    ...params.flatMap(({ typeAnnotation }, i) =>
      describeType(file, `${path}(${i})`, typeAnnotation.typeAnnotation, true),
    ),
    ...(returnType ? describeType(file, `${path}()`, returnType.typeAnnotation, false) : []),
  ];
}

function describeMember(file, owner, member, isInput) {
  if (!member.key) return [`${owner}: ${sourceOf(file, member)}`];
  const marks = ['static', 'readonly', 'optional'].filter((mark) => member[mark]);
  if (member.kind === 'get' || member.kind === 'set') marks.push(member.kind);
  const path = `${owner}.${sourceOf(file, member.key)}${marks.map((mark) => `[${mark}]`).join('')}`;
  const callable = member.params ? member : member.value;
  if (callable?.params) return describeFunction(file, path, callable);
  if (!member.typeAnnotation) return [sourceOf(file, member).replace(/^/, `${owner}.`)];
  return describeType(file, path, member.typeAnnotation.typeAnnotation, isInput && member.optional);
}

function describeDeclaration({ name, node, file }) {
  if (node.params) return describeFunction(file, name, node);
  if (node.typeAnnotation) return describeType(file, name, node.typeAnnotation, true);
  const members = membersOf(node).flatMap((member) => describeMember(file, name, member, false));
  return [sourceOf(file, { start: node.start, end: node.body.start }), ...members];
}

export const describeApi = (api) =>
  api.flatMap((declaration) => [
    ...(declaration.isExported ? [`export ${declaration.name}`] : []),
    ...describeDeclaration(declaration),
  ]);

whenRun(import.meta.url, (path) =>
  writeFileSync(path, `${describeApi(readPublicApi()).join('\n')}\n`),
);
