import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { type TextField, textOf, typeInto, valueOf } from "../notebook/edits.js";
import type { Item } from "../notebook/model.js";
import { changeBetween } from "../notebook/text-change.js";
import { useWorkspace } from "./workspace.js";

interface FieldProps {
  item: Item;
  field: TextField;
  label: string;
  placeholder?: string;
}

/** Saves each keystroke, and shows what anyone else writes at once, with the cursor left where it was. */
export function Field({ item, field, label, placeholder = label }: FieldProps): ReactNode {
  const { notebook } = useWorkspace();
  const stored = textOf(item[field]);
  const [initial] = useState(stored);
  const [problem, setProblem] = useState<string>();
  const [, settle] = useState({});
  const control = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  /** `saved` is the last text that was sent to be saved, and `untouched` the one from before this edit. */
  const edit = useRef({ saved: stored, untouched: stored, saving: 0 }).current;
  const isLong = field === "body";
  const Control = isLong ? "textarea" : "input";

  function show(text: string): void {
    const change = changeBetween(control.current!.value, text);
    control.current!.setRangeText(change.text, change.start, change.end, "preserve");
    edit.saved = edit.untouched = text;
    setProblem(undefined);
  }

  useLayoutEffect(() => {
    if (edit.saving === 0 && stored !== textOf(valueOf(field, edit.saved))) show(stored);
  });

  async function type(typed: string): Promise<void> {
    const fail = (error: unknown): void => setProblem(`Not saved. ${(error as Error).message}`);
    const before = edit.saved;
    try {
      valueOf(field, typed);
      edit.saved = typed;
      setProblem(undefined);
    } catch (error) {
      fail(error);
      // What was saved on the way here, such as an emptied title's first letter, is nothing that anyone meant.
      if (!isLong) edit.saved = edit.untouched;
    }
    if (edit.saved === before) return;
    edit.saving++;
    await typeInto(notebook, item.id, field, before, edit.saved).catch((error: unknown) => {
      fail(error);
      edit.saved = textOf(notebook.snapshot.items.get(item.id)?.[field] ?? before);
    });
    edit.saving--;
    settle({});
  }

  /** Text that could not be saved stays, for the person to mend. */
  function leave(): void {
    if (!problem || !control.current!.value.trim()) show(textOf(valueOf(field, edit.saved)));
  }

  return (
    <div className={`field ${label.toLowerCase()}`}>
      <Control
        ref={control}
        aria-label={label}
        placeholder={placeholder}
        aria-invalid={!!problem}
        defaultValue={initial}
        onInput={({ currentTarget }) => void type(currentTarget.value)}
        onBlur={leave}
      />
      {problem && <small role="alert">{problem}</small>}
    </div>
  );
}
