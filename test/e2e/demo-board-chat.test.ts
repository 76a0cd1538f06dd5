import assert from "node:assert/strict";
import { test } from "node:test";
import { newPerson, openPage } from "../support/browser.js";
import { demosOf, launchDemos } from "../support/demos.js";
import { calls, says, startModel } from "../support/model.js";

test("the board's assistant changes screen, gets that screen's actions, and purges after a yes", async (t) => {
  const script = [
    calls("open_screen", { screen: "archive" }),
    calls("purge_archive"),
    says("It is empty now."),
  ];
  const { options, requests } = await startModel(t, ...script);
  const launched = launchDemos(t, ["board"], {
    LLM_BASE_URL: options.baseUrl,
    LLM_MODEL: options.model,
    LLM_KEY: options.key,
  });
  const { board } = await demosOf(launched);
  const person = await newPerson(t);
  const page = await openPage(person, board);
  const chat = page.locator("apc-chat");
  await chat.getByRole("button", { name: "Chat" }).click();
  await chat.getByRole("textbox").fill("Purge the archive");
  await chat.getByRole("button", { name: "Send" }).click();

  await chat.getByRole("link", { name: "Review" }).waitFor();
  const review = page.locator("[part~=approval] [part~=approval-link]");
  const [approvals] = await Promise.all([person.waitForEvent("page"), review.click()]);
  await approvals.getByRole("button", { name: /^Approve/ }).click();
  await chat.getByText("It is empty now.").waitFor();
  await page.getByText("The archive is empty").waitFor();
  assert.deepEqual(
    requests.slice(0, 2).map(({ tools }) => tools.slice(2).map((tool) => tool.function.name)),
    [
      ["open_screen", "add_task", "move_task", "archive_task"],
      ["open_screen", "purge_archive", "restore_task"],
    ],
  );
  assert.deepEqual(page.errors, []);
});
