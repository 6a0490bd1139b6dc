// Small parts that several views share.

import type { ComponentChildren, JSX } from "preact";
import type { PuzzleFields } from "../engine";

const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  restart: "M5 4v5h5M5.5 9a7.5 7.5 0 1 1-1 4",
  hint: "M9.5 21h5M9 17v-2a6 6 0 1 1 6 0v2z",
  review: "m15 15 6 6M10 17a7 7 0 1 1 0-14 7 7 0 0 1 0 14",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  ladder: "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
  more: "M4 7h16M4 12h16M4 17h16",
  close: "m6 6 12 12M18 6 6 18",
  play: "M8 5v14l11-7z",
  pause: "M9 5v14M15 5v14",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  over: "M4 15a8 8 0 0 1 15.5-2M20 7v6h-6M12 19v.01",
  ask: "M8.5 8.5a3.5 3.5 0 1 1 5.5 3c-1.3.9-2 1.5-2 3M12 19v.01",
  dots: "M4.5 12h1M11.5 12h1M18.5 12h1",
};

interface ButtonProps {
  label: string;
  /** A shorter word to show, which is part of the label. */
  caption?: string;
  icon?: keyof typeof ICONS;
  isIconOnly?: boolean;
  isPrimary?: boolean;
  /** For a button that turns something on and off. */
  isPressed?: boolean;
  onClick: () => void;
}

export function Button({
  label,
  caption,
  icon,
  isIconOnly,
  isPrimary,
  isPressed,
  onClick,
}: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={isPrimary ? "button primary" : "button"}
      title={isIconOnly || caption ? label : undefined}
      aria-label={caption && label}
      aria-pressed={isPressed}
      onClick={onClick}
    >
      {icon && (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      <span class={isIconOnly ? "unseen" : undefined}>{caption ?? label}</span>
    </button>
  );
}

interface FieldProps {
  label: string;
  value: string | undefined;
  onInput: (value: string) => void;
  placeholder?: string;
  isNumber?: boolean;
  /** Values and their names, if there is a fixed choice. */
  choices?: [string, string][];
}

export function Field({
  label,
  value = "",
  onInput,
  placeholder,
  isNumber,
  choices,
}: FieldProps): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it has one of two
    <label class="field">
      <span>{label}</span>
      {choices ? (
        <select value={value} onChange={(event) => onInput(event.currentTarget.value)}>
          {choices.map(([choice, name]) => (
            <option key={choice} value={choice}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        <input
          value={value}
          placeholder={placeholder}
          inputMode={isNumber ? "numeric" : "text"}
          autocomplete="off"
          spellcheck={false}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      )}
    </label>
  );
}

export function Tick({
  label,
  isOn,
  onInput,
}: {
  label: string;
  isOn: boolean;
  onInput: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" checked={isOn} onChange={(event) => onInput(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

interface PuzzleFormProps {
  fields: PuzzleFields;
  onInput: (fields: PuzzleFields) => void;
  hasStart?: boolean;
  /** Further fields. */
  children: ComponentChildren;
}

export function PuzzleForm({ fields, onInput, hasStart = true, children }: PuzzleFormProps): JSX.Element {
  const bind = (name: keyof PuzzleFields): Pick<FieldProps, "value" | "onInput"> => ({
    value: fields[name],
    onInput: (value) => onInput({ ...fields, [name]: value }),
  });
  const rules: [string, string][] = [
    ["standard", "Any peg"],
    ["cyclic", "Cyclic"],
    ["adjacent", "Adjacent"],
  ];
  return (
    <div class="fields">
      <Field label="Disks" isNumber {...bind("disks")} />
      <Field label="Pegs" choices={[..."3456789"].map((pegs) => [pegs, pegs])} {...bind("pegs")} />
      <Field label="Rules" choices={rules} {...bind("rules")} />
      {hasStart && <Field label="Start" placeholder="A, or ACC" {...bind("start")} />}
      <Field label="Goal" placeholder="Last peg" {...bind("goal")} />
      {children}
    </div>
  );
}

export function FileButton({
  label,
  takes = "file",
  onFiles,
}: {
  label: string;
  takes?: "file" | "files" | "folder";
  onFiles: (files: File[]) => void;
}): JSX.Element {
  const take = (input: HTMLInputElement): void => {
    onFiles([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input
        type="file"
        class="unseen"
        multiple={takes === "files"}
        {...(takes === "folder" && { webkitdirectory: true })}
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}

/** A part that scrolls, which the keyboard has to be able to reach. */
export function Scroller({
  label,
  class: name,
  children,
}: {
  label: string;
  class: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <section class={`scroller ${name}`} aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

/** A sandboxed frame may not submit a form, so Enter in a field is heard as a key. */
export function onEnter(act: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    act();
  };
}

/** A frame that forbids saving or printing does not tell the page. */
export function FrameNote(): JSX.Element | null {
  return self !== top ? (
    <p class="warning">
      This page is in a frame that may forbid saving files and printing. If nothing happens, open it in a tab
      of its own.
    </p>
  ) : null;
}
