// A browser drops the focus on the body when its element leaves the page, and a keyboard's user
// then starts again from the top.

/** Keeps the focus on its element's successor by id, or else on the nearest thing around it. */
export function keepFocus(root: HTMLElement): void {
  let chain: HTMLElement[] = [];
  root.addEventListener('focusin', (event) => {
    chain = event.composedPath().filter((it) => it instanceof HTMLElement);
  });
  new MutationObserver((changes) => {
    const [lost] = chain;
    if (!lost || document.activeElement !== document.body) return;
    const wasRemoved = changes.some((it) => [...it.removedNodes].some((n) => n.contains(lost)));
    if (!wasRemoved) return;
    const heir = document.getElementById(lost.id) ?? chain.find((it) => it.isConnected);
    if (heir) lendFocus(heir);
  }).observe(root, { childList: true, subtree: true });
}

function lendFocus(element: HTMLElement): void {
  if (element.tabIndex < 0 && !element.hasAttribute('tabindex')) {
    element.tabIndex = -1;
    element.addEventListener('blur', () => element.removeAttribute('tabindex'), { once: true });
  }
  element.focus({ preventScroll: true });
}
