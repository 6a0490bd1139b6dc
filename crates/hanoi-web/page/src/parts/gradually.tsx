// What is new to the page is slow to make and to lay out, and input waits meanwhile. So a large part
// comes in steps, each in a task of its own. A fast machine takes several of them within a frame.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isHurrying, onHurry } from "../hurry";

/** Counts from 0 to `last`, and lays out what each step drew before it takes the next. */
export function useSteps(last: number): number {
  const [step, setStep] = useState(0);
  useLayoutEffect(() => {
    if (step >= last) return setStep(last);
    let timer = setTimeout(() => {
      document.body.getBoundingClientRect();
      timer = setTimeout(() => setStep(step + 1));
    });
    // Paper gets no later step.
    const finish = (): void => setStep(last);
    addEventListener("beforeprint", finish);
    return () => {
      clearTimeout(timer);
      removeEventListener("beforeprint", finish);
    };
  }, [step, last]);
  return Math.min(step, last);
}

/** Called from a script, `print` would not wait for what `beforeprint` draws. */
export function printWhole(): void {
  dispatchEvent(new Event("beforeprint"));
  setTimeout(() => print());
}

interface Props {
  children: ComponentChildren[];
  atOnce?: number;
}

/** Shows its children a few at a step, the first few without delay, and all in a hurry. */
export function Gradually({ children, atOnce = 1 }: Props): JSX.Element {
  const [isHurried, setHurried] = useState(isHurrying);
  useLayoutEffect(() => onHurry(() => setHurried(true)), []);
  const step = useSteps(isHurried ? 0 : Math.max(0, Math.ceil(children.length / atOnce) - 1));
  return <>{isHurried ? children : children.slice(0, (step + 1) * atOnce)}</>;
}
