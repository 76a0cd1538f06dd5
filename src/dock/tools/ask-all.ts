import { afterSilence, type Core, failureOf } from "../../engine/index.js";
import type { Failure } from "../../protocol/errors.js";
import type { Hub } from "../hub.js";
import type { Pairing } from "../record.js";

/** How long the apps that have answered wait for the rest. */
const STRAGGLER_MS = 1_500;
const LONGEST_MS = 8_000;

/**
 * Asks every app at once, and gives the answers that come in time, by pairing. An app that was late
 * before is asked too, but not waited for until it has answered again.
 */
export function askAll<Answer>(
  { core: { clock }, apps: { lagging } }: Pick<Hub, "core" | "apps">,
  pairings: Pairing[],
  ask: (pairing: Pairing) => Promise<Answer>,
): Promise<Map<string, PromiseSettledResult<Answer>>> {
  const answers = new Map<string, PromiseSettledResult<Answer>>();
  const prompt = pairings.filter(({ id }) => !lagging.has(id));
  const awaited = prompt.length > 0 ? prompt : pairings;
  return new Promise((resolve) => {
    const timers: (() => void)[] = [];
    let over = false;
    const finish = (): void => {
      over = true;
      for (const cancel of timers) cancel();
      resolve(new Map(answers));
    };
    const giveUp = (): void => {
      for (const { id } of pairings) if (!answers.has(id)) lagging.add(id);
      finish();
    };
    if (pairings.length === 0) return finish();
    const startedAt = clock.steady();
    timers.push(afterSilence(clock, LONGEST_MS, giveUp));
    for (const pairing of pairings) {
      void Promise.allSettled([ask(pairing)]).then(([answer]) => {
        answers.set(pairing.id, answer);
        if (clock.steady() - startedAt < STRAGGLER_MS) lagging.delete(pairing.id);
        if (over) return;
        if (awaited.every(({ id }) => answers.has(id))) finish();
        else if (answer.status === "fulfilled") timers.push(afterSilence(clock, STRAGGLER_MS, giveUp));
      });
    }
  });
}

/** Why an app gave no answer. */
export function failureIn(core: Core, answer?: PromiseRejectedResult): Failure {
  if (answer) return failureOf(core, answer.reason, "asking an app");
  return { error: "app_unreachable", message: "The app did not answer in time." };
}
