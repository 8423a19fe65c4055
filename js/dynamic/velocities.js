import { Vector3 } from 'three';
import { describe, writeVector } from '../checks.js';
import { AT_SPIN, AT_VECTOR } from '../engine/layout.js';
import { readVector } from '../world/reading.js';

/** @import { Body } from '../world/body.js' */

/** The vectors that a body hands out, and whether the application has written to them since. */
export class Velocities {
  linear = new Vector3();
  angular = new Vector3();
  #linearRead = new Vector3();
  #angularRead = new Vector3();

  get areEdited() {
    return !this.linear.equals(this.#linearRead) || !this.angular.equals(this.#angularRead);
  }

  /** @param {Body} body */
  read({ id, registry: { engine } }) {
    engine.exports.body_velocity(id);
    this.linear.copy(readVector(engine.block, AT_VECTOR, this.#linearRead));
    this.angular.copy(readVector(engine.block, AT_SPIN, this.#angularRead));
  }

  /**
   * Passes edits on to a dynamic body. If one is not finite, it undoes them and throws.
   * @param {Body} body
   */
  write(body) {
    if (!this.areEdited) return;
    const { block, exports } = body.registry.engine;
    try {
      writeVector(block, AT_VECTOR, this.linear, 'velocity');
      writeVector(block, AT_SPIN, this.angular, 'angularVelocity');
      exports.rigid_set_velocity(body.id);
    } catch (error) {
      const fault = /** @type {Error} */ (error);
      fault.message = `${describe(body.object)}: ${fault.message}`;
      throw fault;
    } finally {
      this.read(body);
    }
  }
}
