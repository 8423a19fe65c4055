const input = document.querySelector('#files');
const target = document.querySelector('#drop-target');

export function chooseFiles() {
  input.click();
}

/** Calls `receive` with the files that are dropped on the page or picked in the dialog. */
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
    if (event.dataTransfer.files.length > 0) receive([...event.dataTransfer.files]);
  });
}
