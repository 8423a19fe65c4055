const { BoxGeometry, Mesh, Vector3 } = require('three');
const { CollisionWorld } = require('three-collide');

CollisionWorld.create().then((world) => {
  world.add(new Mesh(new BoxGeometry(2, 2, 2)));
  console.log(world.castRay(new Vector3(0, 5, 0), new Vector3(0, -1, 0)).distance);
});
