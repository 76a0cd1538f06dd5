import { Component, CUSTOM_ELEMENTS_SCHEMA, inject } from "@angular/core";
import { Router, RouterLink, RouterLinkActive, RouterOutlet } from "@angular/router";
import type { Target } from "apc-elements";
import { OfferedActions } from "./offered-actions.js";
import { Tasks } from "./tasks.js";

@Component({
  selector: "slipway-app",
  imports: [RouterLink, RouterLinkActive, RouterOutlet, OfferedActions],
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  templateUrl: "./shell.html",
})
export class Shell {
  #router = inject(Router);

  readonly tasks = inject(Tasks);
  readonly screenSchema = {
    type: "object",
    properties: { screen: { type: "string", enum: ["board", "archive"] } },
    required: ["screen"],
  };

  /** So that the activity names a task that is on the other screen too. */
  readonly titleOf = ({ id }: Target): string | undefined =>
    [...this.tasks.open(), ...this.tasks.archived()].find((task) => task.id === id)?.title;

  readonly openScreen = async ({ screen }: { screen: string }): Promise<object> => {
    await this.#router.navigateByUrl(screen === "board" ? "/" : "/archive");
    return { screen };
  };
}
