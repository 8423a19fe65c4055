import { Timer } from 'three';
import { readModel } from './model/read.js';
import { bullets } from './scenes/bullets.js';
import { drive } from './scenes/drive.js';
import { furniture } from './scenes/furniture.js';
import { globe } from './scenes/globe.js';
import { model } from './scenes/model.js';
import { pile } from './scenes/pile.js';
import { roam } from './scenes/roam.js';
import { chooseFiles, onFiles } from './shell/files.js';
import { Menu } from './shell/menu.js';
import { hideProgress, showFault, showProgress } from './shell/notices.js';
import { Player } from './shell/player.js';

const scenes = { roam, drive, furniture, bullets, pile, globe };
const menu = new Menu();
let player;

function sceneInAddress() {
  const name = location.hash.slice(1);
  return Object.hasOwn(scenes, name) ? name : 'roam';
}

async function openScene(name) {
  await player.open(scenes[name]);
  menu.mark(name);
  history.replaceState(null, '', `#${name}`);
}

async function openModel(files) {
  try {
    const loaded = await readModel(await files, player.renderer, showProgress);
    showProgress(`Building the collision tree of ${loaded.name}`);
    await player.open((stage) => model(stage, loaded));
    menu.mark('your model');
  } finally {
    hideProgress();
  }
}

/** Runs requests in turn, so that the last one wins. One that fails leaves the scene as it is. */
function request(task) {
  window.demo.ready = window.demo.ready
    .then(() => showFault(null))
    .then(task)
    .catch(showFault);
}

function play() {
  const timer = new Timer();
  player.renderer.setAnimationLoop((time) => {
    player.simulate(Math.min(Math.max(timer.update(time).getDelta(), 0), 0.1));
    player.draw();
  });
}

// For the console and for tests. With ?paused, time passes only through `demo.player.simulate`.
window.demo = { ready: Promise.resolve() };

request(async () => {
  player = window.demo.player = new Player(document.querySelector('canvas'));
  for (const name of Object.keys(scenes)) menu.add(name, () => request(() => openScene(name)));
  menu.add('your model', chooseFiles);
  onFiles((files) => request(() => openModel(files)));
  addEventListener('hashchange', () => request(() => openScene(sceneInAddress())));
  if (!new URLSearchParams(location.search).has('paused')) play();
  await openScene(sceneInAddress());
});
