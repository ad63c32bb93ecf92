/** The small parts that every screen is made of. */

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { BufferGeometry } from "three";
import { type Amounts, type Catalogue, colorOf, type Entry, nameOf } from "../game/catalogue";
import { type IconName, iconPath } from "../game/icons";
import { portraitOf } from "../scene/figures";
import { pictureOf } from "../scene/portraits";

const PORTRAIT_PIXELS = 128;

function Drawing({ path, color }: { path?: string; color?: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} class={color && "tinted"} style={color && { "--tint": color }} />
    </svg>
  );
}

export function Icon({ name, color }: { name: IconName; color?: string }) {
  return <Drawing path={iconPath(name)} color={color} />;
}

export function Picture({ model, pixels }: { model: BufferGeometry; pixels: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const pen = canvas.current?.getContext("2d");
    const picture = pictureOf(model, pixels);
    pen?.clearRect(0, 0, pixels, pixels);
    if (picture) pen?.drawImage(picture, 0, 0, pixels, pixels);
  }, [model, pixels]);
  return <canvas class="icon picture" ref={canvas} width={pixels} height={pixels} />;
}

/** A piece's model, another entry's icon, or failing that its initials. */
export function Emblem({ entry, team = 0 }: { entry: Entry; team?: number }) {
  if (entry.class) return <Picture model={portraitOf(entry, team)} pixels={PORTRAIT_PIXELS} />;
  const path = iconPath(entry.art?.icon ?? entry.id);
  if (path) return <Drawing path={path} color={entry.art?.color ?? "#f7dc94"} />;
  // Half white, so that dark letters can be read on any colour.
  const background = `color-mix(in srgb, ${colorOf(entry)}, white)`;
  return (
    <span class="icon glyph" style={{ background }} aria-hidden="true">
      <span>{entry.art?.glyph ?? nameOf(entry).slice(0, 2)}</span>
    </span>
  );
}

/** With `stock`, which is by the place of a resource, it marks what the colony is short of. */
export function Cost(props: {
  catalogue: Catalogue;
  amounts?: Amounts;
  stock?: readonly number[];
  sign?: string;
}) {
  const { catalogue, amounts = {}, stock, sign = "" } = props;
  return (
    <span class="cost">
      {catalogue.resources.map(({ resource, slot }) => {
        const amount = amounts[resource.id];
        const short = stock && (stock[slot] ?? 0) < (amount ?? 0);
        return amount ? (
          <span
            key={resource.id}
            class={short ? "bad lacking" : ""}
            role="img"
            aria-label={`${sign}${amount} ${nameOf(resource)}`}
          >
            <Emblem entry={resource} />
            {`${sign}${amount}`}
          </span>
        ) : null;
      })}
    </span>
  );
}

export function Problem({ text }: { text: string | undefined }) {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child.
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Select(props: {
  label: string;
  value: string | number;
  choices: { id: string | number; name: string }[];
  onChange(id: string): void;
}) {
  return (
    <Field label={props.label}>
      <select value={props.value} onChange={(event) => props.onChange(event.currentTarget.value)}>
        {props.choices.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** A few choices side by side, of which one is on. */
export function Switcher<Id extends string>(props: {
  label: string;
  value: Id;
  choices: { id: Id; name: string }[];
  onChange(id: NoInfer<Id>): void;
}) {
  return (
    <fieldset class="switcher" aria-label={props.label}>
      {props.choices.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === props.value}
          onClick={() => props.onChange(id)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}

export function Check(props: { label: string; checked: boolean; onChange(on: boolean): void }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** It takes two presses, for what cannot be undone. */
export function SureButton(props: { label: string; sureLabel: string; onSure(): void }) {
  const [sure, setSure] = useState(false);
  return (
    <button
      type="button"
      class={sure ? "bad" : ""}
      onClick={() => (sure ? props.onSure() : setSure(true))}
      onBlur={() => setSure(false)}
    >
      {sure ? props.sureLabel : props.label}
    </button>
  );
}

/** A button that asks for a file. */
export function FileButton({ label, onFile }: { label: string; onFile(file: File): void }) {
  const field = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    if (file) onFile(file);
    // Otherwise the same file could not be chosen twice.
    currentTarget.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => field.current?.click()}>
        {label}
      </button>
      <input ref={field} type="file" hidden onChange={take} />
    </>
  );
}

export function Form(props: { class?: string; onSubmit(): void; children: ComponentChildren }) {
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit();
  };
  return (
    <form class={props.class} onSubmit={submit}>
      {props.children}
    </form>
  );
}

const FOCUSABLE =
  ":is(a[href], button, input, select, textarea, summary, [tabindex]):not(:disabled)";

/** A browser would let Tab go on from a dialog's last control into its own toolbar. */
function wrapFocus(event: KeyboardEvent & { currentTarget: HTMLDialogElement }): void {
  const { key, shiftKey, target, currentTarget: dialog } = event;
  if (key !== "Tab" || (target as Element).closest("dialog") !== dialog) return;
  const stops = [...dialog.querySelectorAll<HTMLElement>(FOCUSABLE)].filter((stop) =>
    stop.checkVisibility(),
  );
  if (shiftKey) stops.reverse();
  if (target !== stops.at(-1) && target !== dialog) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** It has the focus while it is on show, and then gives it back. `corner` goes beside the title. */
export function Modal(props: {
  title: string;
  class?: string;
  corner?: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Left to itself, the browser would focus the first control, and so bring up its tip.
    if (!element?.querySelector("[autofocus]") && !document.activeElement?.matches("input"))
      element?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`panel ${props.class ?? ""}`}
      aria-label={props.title}
      tabIndex={-1}
      // One that was closed by leaving the page must not close the one that has taken its place.
      onClose={({ currentTarget }) => currentTarget.isConnected && props.onClose()}
      onKeyDown={wrapFocus}
    >
      <header>
        <h2>{props.title}</h2>
        {props.corner}
      </header>
      {props.children}
    </dialog>
  );
}
