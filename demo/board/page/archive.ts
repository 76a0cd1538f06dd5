import { DatePipe } from "@angular/common";
import { Component, computed, CUSTOM_ELEMENTS_SCHEMA, inject } from "@angular/core";
import { injectKeepFocus } from "./keep-focus.js";
import { Tasks } from "./tasks.js";

@Component({
  selector: "slipway-archive",
  imports: [DatePipe],
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  templateUrl: "./archive.html",
})
export class Archive {
  readonly tasks = inject(Tasks);
  readonly keepFocus = injectKeepFocus();

  /** It names the tasks, so an approval lapses if the archive changes while the person decides. */
  readonly purgeDescription = computed(() => {
    const ids = this.tasks.archived().map(({ id }) => id);
    return `Deletes every archived task for good: ${ids.join(", ")}.`;
  });

  /** An agent's call has been approved already, so it skips the dialog that a click opens. */
  readonly purge = (): object => {
    const deleted = this.tasks.archived().length;
    this.tasks.purge();
    return { deleted };
  };
}
