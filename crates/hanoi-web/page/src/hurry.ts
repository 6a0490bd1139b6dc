// A key that acts on the controls, as Tab does, needs those that have not been drawn yet.

const listeners = new Set<() => void>();
let isOn = false;

/** Has all controls drawn as soon as the running script ends. */
export function hurry(): void {
  isOn = true;
  setTimeout(() => {
    isOn = false;
  });
  for (const listener of listeners) listener();
}

/** For the parts that come into being during a hurry. */
export function isHurrying(): boolean {
  return isOn;
}

/** Returns the function that ends the listening. */
export function onHurry(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
