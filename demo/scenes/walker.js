import { Vector3 } from 'three';
import { CharacterController, RoamControls } from 'three-collide';
import { Figure } from '../props/figure.js';
import { COLORS, group } from '../props/parts.js';

const help = {
  keys: {
    'W A S D': 'walk',
    Shift: 'run',
    Space: 'jump',
    'Click or drag': 'look',
    Esc: 'free mouse',
  },
  touch: { 'Left thumb': 'walk', 'Right thumb': 'look', Tap: 'jump' },
};

/** The player of the scenes that are walked. It starts at `feet`, in the space of `parent`. */
export function walker({ world, camera, canvas, settings, input }, parent, feet) {
  const figure = new Figure('you', COLORS.coral);
  const avatar = group('you', [figure], feet);
  avatar.rotation.y = Math.PI;
  parent.add(avatar);

  const character = new CharacterController(world, avatar);
  const controls = new RoamControls(character, camera, canvas, { view: 'third' });
  settings.add(controls, 'view', { 'First person': 'first', 'Third person': 'third' }).name('View');
  input.hasStick = true;

  const head = new Vector3();
  return {
    help,
    focus: avatar,
    character,
    controls,
    beforeStep(delta) {
      controls.update(delta);
      figure.walk(character.desiredVelocity.length(), delta);
    },
    afterStep() {
      controls.update(0); // Brings the camera up to where the step left the character.
      figure.visible = avatar.localToWorld(head.set(0, 1.6, 0)).distanceTo(camera.position) > 0.7;
    },
  };
}
