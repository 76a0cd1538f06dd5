import { DatePipe } from "@angular/common";
import { Component, computed, CUSTOM_ELEMENTS_SCHEMA, inject, signal } from "@angular/core";
import { NonNullableFormBuilder, ReactiveFormsModule, Validators } from "@angular/forms";
import type { ActionHandler } from "apc-elements";
import { injectKeepFocus } from "./keep-focus.js";
import { type Column, COLUMNS, type Task, Tasks, TEAMS } from "./tasks.js";

@Component({
  selector: "slipway-board",
  imports: [DatePipe, ReactiveFormsModule],
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  templateUrl: "./board.html",
})
export class Board {
  readonly #keepFocus = injectKeepFocus();

  readonly tasks = inject(Tasks);
  readonly teams = TEAMS;
  readonly dragged = signal<Task | undefined>(undefined);
  readonly columns = computed(() =>
    COLUMNS.map((column, index) => ({
      ...column,
      tasks: this.tasks.open().filter(({ place }) => place === column.id),
      before: COLUMNS[index - 1] as (typeof COLUMNS)[number] | undefined,
      after: COLUMNS[index + 1] as (typeof COLUMNS)[number] | undefined,
    })),
  );

  readonly draft = inject(NonNullableFormBuilder).group({
    title: ["", Validators.pattern(/\S/)],
    team: "Engineering" as Task["team"],
    due: "",
    urgent: false,
  });

  readonly moveSchema = {
    type: "object",
    properties: { column: { type: "string", enum: COLUMNS.map(({ id }) => id) } },
    required: ["column"],
  };

  /** One handler serves every card: the call says which. */
  readonly moveTask: ActionHandler<{ column: Column }> = ({ column }, { target }) => {
    this.tasks.move(target!.id!, column);
    return { id: target!.id, column };
  };

  add(): void {
    const fields = this.draft.getRawValue();
    this.tasks.add({ ...fields, title: fields.title.trim() });
    this.draft.reset();
  }

  move(press: Event, { id }: Task, place: Task["place"]): void {
    this.#keepFocus(press, `[data-focus="${place === "archive" ? "column:done" : `task:${id}`}"]`);
    this.tasks.move(id, place);
  }

  allowDrop(event: DragEvent): void {
    if (this.dragged()) event.preventDefault();
  }

  drop(column: Column): void {
    const task = this.dragged();
    if (task) this.tasks.move(task.id, column);
    this.dragged.set(undefined);
  }
}
