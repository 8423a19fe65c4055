import { parseSync } from 'vite';

/** The top-level statements of a module, as ESTree nodes. */
export function statementsOf(code, name = 'module.js') {
  const { program, errors } = parseSync(name, code);
  if (errors.length) throw new SyntaxError(`${name}: ${errors[0].message}`);
  return program.body;
}

/** A node, or a list of nodes, and all that is within. */
export function nodesIn(node, found = []) {
  if (node.type) found.push(node);
  for (const child of Object.values(node)) {
    if (typeof child === 'object' && child !== null) nodesIn(child, found);
  }
  return found;
}

/** The name and the value that a statement declares. */
export function declaredBy(statement) {
  const declarator = statement.declarations?.[0];
  return { name: (declarator ?? statement).id?.name, value: declarator?.init ?? statement };
}
