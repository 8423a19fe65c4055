// The real models in the folder MODELS_DIR, which its manifest.json describes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vector3 } from 'three';
import { parseModel } from './parse-model.js';

const folder = process.env.MODELS_DIR;

export const hasModels = Boolean(folder);

/** For the title of a suite, so that a skipped one says why. */
export const modelsNote = hasModels ? '' : ' (skipped: MODELS_DIR is not set)';

/** The manifest's entries, each with `file`, `kind` and `triangles`. Empty without models. */
export const models = hasModels
  ? JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8')).assets
  : [];

/** The entries that have a place to stand. */
export const levels = models.filter((entry) => entry.spawn);

export const pathOfModel = (file) => join(folder, file);

/** A fresh copy in metres: `{ scene, animations, spawn, entry }`. `spawn` is a point on the floor. */
export async function loadModel(file) {
  const entry = models.find((candidate) => candidate.file === file);
  if (!entry) throw new Error(`${file} is not in the manifest of MODELS_DIR`);
  const { scene, animations } = await parseModel(file, readFileSync(pathOfModel(file)));
  const scale = entry.spawn?.metresPerUnitAssumed ?? 1;
  scene.scale.multiplyScalar(scale);
  scene.updateMatrixWorld(true);
  const spawn = entry.spawn && new Vector3(...entry.spawn.feet).multiplyScalar(scale);
  return { scene, animations, spawn, entry };
}
