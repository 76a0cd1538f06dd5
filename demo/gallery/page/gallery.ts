import { html, render, type TemplateResult } from "lit";
import { Editor } from "./editor.js";
import { applyLook } from "./look.js";
import type { Section, State } from "./scene.js";
import { SECTIONS } from "./states/index.js";

const DEFAULT_HEIGHT = 180;

const anchorOf = ({ title }: Section): string => title.toLowerCase().replaceAll(/\W+/g, "-");

/** `loading="lazy"` reaches several screens ahead, so a dozen frames would hold up the ones in sight. */
function loadWhenNear(frames: Iterable<HTMLIFrameElement>): void {
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (!isIntersecting) continue;
        observer.unobserve(target);
        target.setAttribute("src", `?state=${target.getAttribute("name")}`);
      }
    },
    { rootMargin: "150px" },
  );
  for (const frame of frames) observer.observe(frame);
}

export function showGallery(): void {
  const frames = (): Iterable<HTMLIFrameElement> => document.querySelectorAll("main iframe");
  const editor = new Editor(() => {
    draw();
    for (const frame of frames()) dress(frame);
  });

  function dress({ contentDocument }: HTMLIFrameElement): void {
    if (contentDocument?.head) applyLook(contentDocument, editor.look);
  }

  function card([id, state]: [string, State]): TemplateResult {
    const replay = (): void => {
      const frame = document.querySelector<HTMLIFrameElement>(`iframe[name="${id}"]`)!;
      frame.inert = true;
      frame.contentWindow!.location.reload();
    };
    return html`<article class="card ${state.wide ? "wide" : ""}">
      <header>
        <h3>${state.title}</h3>
        <button aria-label="Replay: ${state.title}" @click=${replay}>Replay</button>
      </header>
      <iframe
        name=${id}
        title=${state.title}
        height=${state.height ?? DEFAULT_HEIGHT}
        inert
        @load=${({ target }: Event) => dress(target as HTMLIFrameElement)}
      ></iframe>
    </article>`;
  }

  const section = (each: Section): TemplateResult =>
    html`<section id=${anchorOf(each)}>
      <h2>${each.title} ${each.tags.map((tag) => html`<code>&lt;${tag}&gt;</code> `)}</h2>
      <div class="cards">${Object.entries(each.states).map(card)}</div>
    </section>`;

  function draw(): void {
    document.documentElement.style.colorScheme = editor.look.scheme;
    render(
      html`<header class="intro">
          <h1>Gallery</h1>
          <p>
            Every element in every state. Each one is live, and runs with no server. The customers are
            invented.
          </p>
          <nav aria-label="Elements">
            ${SECTIONS.map((each) => html`<a class="chip" href="#${anchorOf(each)}">${each.title}</a>`)}
          </nav>
        </header>
        <aside aria-label="Theme editor">${editor.render()}</aside>
        <main>${SECTIONS.map(section)}</main>`,
      document.body,
    );
  }

  document.body.className = "gallery";
  draw();
  loadWhenNear(frames());
}
