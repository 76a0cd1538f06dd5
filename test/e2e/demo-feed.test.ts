import assert from "node:assert/strict";
import { test } from "node:test";
import { addAgent, newPerson, openPage, point } from "../support/browser.js";
import { idsOf, markedIds, readScreen, startDemos } from "../support/demos.js";
import { openSection } from "../support/notebook.js";
import { until } from "../support/until.js";

const shownPosts = (page) => markedIds(page, "post");

test("the feed", async (t) => {
  const { feed } = await startDemos(t, "feed");
  const page = await openPage(
    await newPerson(t, { viewport: { width: 1280, height: 1100 } }),
    `${feed}/?topic=nonesuch`,
  );
  const agent = await addAgent(t, page);
  const follow = async (target) => {
    const { next, next_args } = await point(page, agent, target);
    return agent.call(next, next_args);
  };
  const viewOn = (screen, count = 0) =>
    until(`the view of ${screen}`, async () => {
      const { view } = await agent.call("get_current_view");
      return view.screen === screen && Object.keys(view.params).length === count && view;
    });

  await t.test("an agent is told the posts that the filters and a bar show", async () => {
    assert.equal((await shownPosts(page)).length, 20);
    await page.getByLabel("Region").selectOption("europe");
    await page.getByRole("button", { name: "Offers" }).click();
    const view = await viewOn("feed", 2);
    assert.deepEqual(view.params, { region: "europe", topic: "offer" });
    assert.deepEqual(idsOf((await agent.call(view.next, view.next_args)).posts), await shownPosts(page));

    for (const row of await page.locator(".source").all()) {
      await row.scrollIntoViewIfNeeded();
      assert.equal((await follow(row)).post_ids.length, Number(await row.locator("> small").textContent()));
    }

    const may = page.getByRole("link", { name: "May: 1" });
    assert.deepEqual(idsOf((await follow(may)).posts), ["post_004"]);
    await may.click();
    await viewOn("feed", 3);
    assert.deepEqual(await shownPosts(page), ["post_004"]);
  });

  await t.test("a search that finds nothing leads back to all posts", async () => {
    await page.getByLabel("Search posts").fill("nonesuch");
    await page.getByRole("link", { name: "Show them all" }).click();
    await viewOn("feed");
    await page.getByLabel("Search posts").fill(" PAYROLL  tallyfern ");
    assert.deepEqual(await shownPosts(page), ["post_016"]);
    const { context } = await readScreen(agent, ({ screen }) => screen === "search");
    assert.deepEqual(idsOf(context.found_posts.value), ["post_016"]);
  });

  await t.test("a source and a post are read by their keys, and an unknown post is answered", async () => {
    assert.equal((await follow(page.locator("[data-focus='source:rotabeam']"))).post_ids.length, 4);
    await page.getByRole("link", { name: "Rotabeam’s August offer" }).click();
    assert.deepEqual((await viewOn("post")).selection, { kind: "post", id: "post_010" });
    assert.equal((await follow(page.locator("h1"))).headline, await page.locator("h1").innerText());

    const post = await readScreen(agent, ({ screen }) => screen === "post");
    assert.deepEqual(idsOf([post, ...post.related]), await shownPosts(page));

    await page.getByRole("link", { name: "Sources" }).click();
    const { sources } = await readScreen(agent, ({ screen }) => screen === "sources");
    assert.deepEqual(idsOf(sources), await markedIds(page, "source"));
    assert.deepEqual(
      sources.map(({ post_ids }) => `Read its ${post_ids.length} posts →`),
      await page.locator(".sources article > a").allInnerTexts(),
    );

    await page.goto(`${feed}/posts/post_999`);
    await page.getByRole("heading", { name: "No such post" }).waitFor();
    assert.equal(await readScreen(agent, ({ screen }) => screen === "not_found"), null);
    assert.equal((await agent.call("get_post", { id: "post_999" })).error, "not_found");
    assert.deepEqual(page.errors, []);
  });

  await t.test("the activity has titles for what is not on screen", async () => {
    await agent.call("get_source", { id: "rotabeam", region: "europe", topic: "offer" });
    const activity = await openSection(page, "Scout", "Activity");
    const entry = activity.locator("li", { hasText: "get_source" }).first();
    await entry.getByRole("button", { name: "Rotabeam", exact: true }).waitFor();
    await page.keyboard.press("Escape");
  });
});
