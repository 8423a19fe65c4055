const fault = document.querySelector('#fault');
const loading = document.querySelector('#loading');

fault.querySelector('button').addEventListener('click', () => showFault(null));

export function showFault(error) {
  fault.hidden = !error;
  fault.querySelector('p').textContent = error?.message ?? '';
}

/** Without a `fraction`, the bar only shows that work is going on. */
export function showProgress(text, fraction) {
  loading.hidden = false;
  loading.querySelector('p').textContent = text;
  const bar = loading.querySelector('progress');
  if (fraction === undefined) bar.removeAttribute('value');
  else bar.value = fraction;
}

export function hideProgress() {
  loading.hidden = true;
}
