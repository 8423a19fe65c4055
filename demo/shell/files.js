const input = document.querySelector('#files');
const target = document.querySelector('#drop-target');

export function chooseFiles() {
  input.click();
}

/** Every file at or under a dropped entry, each with its `path`. */
async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [Object.assign(file, { path: entry.fullPath })];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesOf))).flat());
  }
}

async function droppedFiles({ items, files }) {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  try {
    return (await Promise.all(entries.map(filesOf))).flat();
  } catch (cause) {
    // Chromium lists no folder for a page that was opened from disk.
    throw new Error('Cannot read that folder. Drop the files in it instead.', { cause });
  }
}

/** Calls `receive` with the files that are picked in the dialog, or a promise of those dropped. */
export function onFiles(receive) {
  input.addEventListener('change', () => {
    if (input.files.length > 0) receive([...input.files]);
    input.value = '';
  });
  addEventListener('dragover', (event) => {
    event.preventDefault();
    target.hidden = !event.dataTransfer.types.includes('Files');
  });
  addEventListener('dragleave', () => {
    target.hidden = true;
  });
  addEventListener('drop', (event) => {
    event.preventDefault();
    target.hidden = true;
    if (event.dataTransfer.files.length > 0) receive(droppedFiles(event.dataTransfer));
  });
}
