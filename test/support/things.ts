// Pointing at several things, at words and at what has no mark.
import { carry, markOf, SCRIPT } from "./pointing.js";
import { until } from "./until.js";

export const scriptWith = (settings) => SCRIPT.replace("<script", `<script ${settings}`);
export const ANY = scriptWith('data-pointing="any"');
export const part = (page, name) => page.locator(`[part~=${name}]:visible`);

const pinOf = (page, { grantId }) =>
  page
    .locator("apc-root")
    .evaluate(
      (root, id) => root.agents.flatMap(({ grants }) => grants).find((each) => each.id === id).pin,
      grantId,
    );

/** Does `act`, and waits until the page has heard of the new pin that it makes. */
export async function repin(page, agent, act) {
  const before = (await pinOf(page, agent))?.pinnedAt;
  await act();
  await until("a new pin", async () => (await pinOf(page, agent))?.pinnedAt !== before);
}

/** Drags the mark onto `target`, holding Shift if it is to be added. */
export const drag = (page, agent, target, { add = false } = {}) =>
  repin(page, agent, async () => {
    await carry(page, markOf(page, agent), target);
    if (add) await page.keyboard.down("Shift");
    await page.mouse.up();
    await page.keyboard.up("Shift");
  });

/** The same, and gives what the agent then reads. */
export const dropOn = (page, agent, ...rest) => drag(page, agent, ...rest).then(() => agent.read());

/** Waits until the outline of what would be pinned lies on `expected`. */
export function outlined(page, expected) {
  return until(`the outline of ${expected}`, async () => {
    const [drawn, wanted] = await Promise.all([
      part(page, "outline")
        .filter({ has: page.locator("[part=outline-label]") })
        .boundingBox(),
      expected.boundingBox(),
    ]);
    return drawn && ["x", "y", "width"].every((side) => Math.abs(drawn[side] - wanted[side]) < 2);
  });
}

/** The images of an answer, each with its size and the colour at a point given as shares of its width and height. */
export async function picturesOf(page, { client, call }, [across, down] = [0.5, 0.5]) {
  const { focus } = await call("get_current_view");
  const { content } = await client.callTool({ name: focus.next, arguments: focus.next_args });
  const look = async ([{ data }, across, down]) => {
    const bitmap = await createImageBitmap(
      new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]),
    );
    const { width, height } = bitmap;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(bitmap, 0, 0);
    const colour = [...pen.getImageData(width * across, height * down, 1, 1).data.slice(0, 3)].map((value) =>
      Math.round(value / 51),
    );
    return { width, height, colour: colour.join(""), length: data.length };
  };
  const images = await Promise.all(
    content.slice(1).map((block) => page.evaluate(look, [block, across, down])),
  );
  return { answer: JSON.parse(content[0].text), images };
}
