// Whether a page took a form or refused it, by all that it said and did.
import { ApcError } from "../../protocol/errors.js";
import { bareFailure } from "../../protocol/faults.js";
import type { JsonObject } from "../../protocol/json.js";
import type { PersonalField } from "../forms/fields.js";
import { matches } from "../tree.js";
import {
  asksForValue,
  type Complaint,
  complaintsOf,
  holdsNothing,
  rejection,
  wordsOf,
} from "./complaints.js";
import { type Notice, type Notices, noticesOf, noticesSince, type Tone, toneOf } from "./notices.js";
import type { Submission } from "./submission.js";

const MAX_MESSAGE_LENGTH = 1_000;

export interface Evidence {
  submission: Submission;
  hasMovedOn: boolean;
  isCleared: boolean;
  /** The notices that came after the submit, and all that there were before the fill. */
  fresh: Notice[];
  atStart: Notices;
  wereMarked: string[];
  fields: PersonalField[];
}

/** What each form said when it last refused an agent. To say it again, a page may change nothing. */
const lastRefusals = new WeakMap<Element, string[]>();

const inDoubt = (reason: string): ApcError =>
  new ApcError(
    "outcome_unknown",
    `The form was sent, but may have been refused. Check before you repeat it. ${reason}`,
  );

/** Parts what the page objects to into what surely answers this submit, and what may. */
function weigh(
  form: Element,
  evidence: Evidence,
  failures: Notice[],
  isTaken: boolean,
): [Complaint[], Complaint[]] {
  const { hasMovedOn, isCleared, fresh, atStart, wereMarked, fields } = evidence;
  const now: Notices = hasMovedOn ? new Map() : noticesOf(form);
  const sinceFill = noticesSince(atStart, now);
  const repeated = lastRefusals.get(form) ?? [];
  const standing = [...now.values()].filter(
    (notice) =>
      !fresh.some(({ text }) => text === notice.text) &&
      (repeated.includes(notice.text) ||
        (notice.isBad && notice.isInForm && (notice.isDrawn || sinceFill.includes(notice)))),
  );
  const certain: Complaint[] = [];
  const doubtful: Complaint[] = [];
  for (const complaint of complaintsOf(fields, [...failures, ...standing])) {
    const { field, text, notice, isMarked } = complaint;
    const isFresh = notice ? failures.includes(notice) : !wereMarked.includes(field!.name);
    if (isCleared && field && holdsNothing(field)) {
      // A form that was emptied for the next entry may already be asking for that.
      if (!asksForValue(complaint)) (field.control.isRequired ? doubtful : certain).push(complaint);
    } else if (isCleared && isFresh && !field && !notice?.isBad) {
      // "Order placed" may be an alert too, and a second try would place another.
      doubtful.push(complaint);
    } else if (isFresh || (!isTaken && (isMarked || sinceFill.includes(notice!) || repeated.includes(text))))
      certain.push(complaint);
    else if (!isTaken && (!asksForValue(complaint) || (field && holdsNothing(field))))
      doubtful.push(complaint);
  }
  return [certain, doubtful];
}

/** Gives the call's result, or throws its error. */
export function verdictOn(form: Element, evidence: Evidence): JsonObject {
  const { submission, hasMovedOn, isCleared, fresh } = evidence;
  const { declined, button, event, isClickTaken, requests } = submission;
  const question = fresh.find(({ tone }) => tone === "question");
  if (declined) throw new ApcError("rejected", `The page asked the person, who said no: ${declined}`);
  if (question && !hasMovedOn && !isCleared)
    throw new ApcError(
      "needs_person",
      `The form is filled, and the page now asks the person: ${question.text}`,
    );

  // A router announces the next screen as an alert.
  const isFailure = ({ tone, isBad }: Tone): boolean => tone === "failure" && (isBad || !hasMovedOn);
  const alerts = submission.alerts.map((text) => ({ text, ...toneOf(text, true) }));
  const statuses = [...fresh, ...alerts].filter((notice) => !isFailure(notice));
  const isConfirmed = hasMovedOn || statuses.some(({ isGood }) => isGood);
  const [certain, doubtful] = weigh(form, evidence, fresh.filter(isFailure), isConfirmed || isCleared);
  for (const { text, isBad } of alerts.filter(isFailure))
    (isCleared && !isBad ? doubtful : certain).push({ text, isMarked: true });
  lastRefusals.set(
    form,
    certain.map(({ text }) => text),
  );
  if (certain.length > 0) throw rejection(certain);
  if (doubtful.length > 0) throw inDoubt(`The page says: ${wordsOf(doubtful)}`);

  const message = statuses
    .map(({ text }) => text)
    .join(" ")
    .slice(0, MAX_MESSAGE_LENGTH);
  const writes = requests.filter(({ isWrite }) => isWrite);
  const failed = writes.find(({ status = 200 }) => status >= 400 || (status === 0 && !isCleared));
  if (failed && !isConfirmed)
    throw inDoubt(`Its server answered ${failed.status || "nothing"}. ${message}`.trim());
  const wasIgnored =
    button && matches(button, "form [type=submit],form button:not([type])") && !event && !isClickTaken;
  if (wasIgnored && !isConfirmed && !isCleared && !message && requests.length === 0)
    throw bareFailure("not_submitted");
  return { submitted: true, ...(message && { message }), ...(hasMovedOn && { page_moved_on: true }) };
}
