// Mounts the manual's example under StrictMode, waits for its character to land, and unmounts it.
import { Canvas } from '@react-three/fiber';
import { StrictMode, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { CollisionWorld } from 'three-collide';
import { Game } from './example.jsx';

const created = [];
const disposed = new Set();
const { create, prototype } = CollisionWorld;
const { dispose } = prototype;
CollisionWorld.create = () => {
  created.push(create.call(CollisionWorld));
  return created.at(-1);
};
prototype.dispose = function () {
  disposed.add(this);
  dispose.call(this);
};

/** StrictMode does not repeat the effects of a canvas's first render, only those of later ones. */
function Later({ children }) {
  const [isShown, setShown] = useState(false);
  useEffect(() => setShown(true), []);
  return isShown && children;
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 50));

async function until(isDone) {
  for (let tries = 0; tries < 1200 && !isDone(); tries++) await pause();
}

async function mountAndUnmount() {
  const root = createRoot(document.body.appendChild(document.createElement('div')));
  const touches = [];
  const onTouch = ({ objectB, point }) => touches.push({ name: objectB.name, y: point.y });
  root.render(
    <StrictMode>
      <Canvas>
        <Later>
          <Game onTouch={onTouch} />
        </Later>
      </Canvas>
    </StrictMode>,
  );
  await until(() => touches.length > 0);
  const { bodies } = (await created.at(-1)).stats;
  root.unmount();
  await until(() => disposed.size === created.length);
  return { touches, bodies, created: created.length, disposed: disposed.size };
}

globalThis.outcome = mountAndUnmount();
