// The state of the Annotate screen, and the steps that change it.
import * as api from "../api";
import type { FromFrame } from "../frame/messages";
import { watched } from "../shell/jobs.svelte";
import { preferences } from "../shell/preferences.svelte";
import { type Route, shell } from "../shell/shell.svelte";
import { within } from "../spans";
import { TextPane } from "../text/pane";
import type { Action } from "../types/Action";
import type { ActionResult } from "../types/ActionResult";
import type { Edit } from "../types/Edit";
import type { Mark } from "../types/Mark";
import type { OpenPage } from "../types/OpenPage";
import type { PageId } from "../types/PageId";
import type { Provenance } from "../types/Provenance";
import type { Reselect } from "../types/Reselect";
import type { Role } from "../types/Role";
import type { Span } from "../types/Span";
import type { Splice } from "../types/Splice";
import type { ViewMode } from "../types/ViewMode";
import { count } from "../words";
import { Attention } from "./attention.svelte";
import { catchUp } from "./background";
import { Clock } from "./clock";
import { showFeedback } from "./guidance";
import { Itinerary } from "./itinerary.svelte";
import { describe, narrate, type Notice } from "./narration";
import { Saver } from "./saver.svelte";

export type DialogName =
  "palette" | "help" | "reject" | "comment" | "details" | "lose" | "withdraw" | "handBack" | { sendBack: string };

/** What the workbench asks of the page pane. */
export interface PagePane {
  show(offset: number, height?: number): void;
  focus(): void;
}

const spliced = <T>(list: T[], { at, old, new: added }: Splice<T>): T[] =>
  old.length + added.length === 0 ? list : [...list.slice(0, at), ...added, ...list.slice(at + old.length)];

export class Workbench {
  page: OpenPage | undefined = $state.raw();
  itinerary: Itinerary | undefined = $state.raw();
  provenance: Provenance | undefined = $state.raw();
  started = $state(false);
  kept: Span[] = $state.raw([]);
  marks: Mark[] = $state.raw([]);
  selected: Span[] = $state.raw([]);
  hovered: Span[] = $state.raw([]);
  mode: ViewMode = $state("styled");
  dialog: DialogName | undefined = $state();
  notice: Notice = $state.raw({ text: "" });
  /** What a screen reader is told of the caret. */
  spoken = $state("");
  frame: PagePane | undefined = $state.raw();
  /** The page that was left last. */
  lastPage: PageId | undefined = $state();
  /** In a review, whether the annotators' versions are in sight instead of the result. */
  showsVersions = $state(true);
  /** The keys that have been tried, for the tutorial. */
  used: string[] = $state.raw([]);
  readonly attention = new Attention();
  readonly saver = new Saver();
  readonly clock = new Clock();
  readonly pane = new TextPane({
    selected: (byUser) => this.follow(byUser),
    hovered: (block) => {
      if (block?.[0] !== this.hovered[0]?.[0]) this.hovered = block ? [block] : [];
    },
    scrolled: (offset, height) => this.frame?.show(offset, height),
  });

  private steps: Promise<unknown> = Promise.resolve();
  private narrower: Span[][] = [];
  private clicked: { block: Span; edit: Edit } | undefined;
  private modeWasChosen = false;
  private spokenBlock = -1;

  constructor(
    readonly annotator: string,
    private readonly route?: Route,
  ) {}

  /** Steps run one after another, each on the result of the last, however fast keys arrive. */
  enqueue(step: () => unknown): Promise<unknown> {
    return (this.steps = this.steps.then(() => shell.attempt(async () => step())));
  }

  async begin(): Promise<void> {
    const { pages, finished, next } = this.route
      ? { pages: this.route.pages, finished: [], next: this.route.first }
      : await watched((job) => api.queue({ job, annotator: this.annotator }));
    if (next !== null) await this.open(next);
    this.itinerary = new Itinerary(pages, finished, !this.route);
    catchUp();
  }

  async open(id: PageId, role: Role | null = this.route?.role ?? null): Promise<void> {
    if (!(await this.saver.flush())) return;
    const page = await api.openPage({ id, annotator: this.annotator, role });
    const { text, kept, marks, hidden, unplaced } = page;
    Object.assign(this, { page, kept, marks, selected: [], hovered: [], narrower: [], clicked: undefined });
    [this.provenance, this.started, this.mode, this.modeWasChosen] = [page.provenance, page.started, page.mode, false];
    this.pane.load(text, { kept, marks, hidden, unplaced, folded: preferences.folded });
    this.pane.view.focus();
    this.say(page.draft_failure ? `No draft, so all text is kept: ${page.draft_failure}` : "");
    this.spoken = `${page.page.title}. ${count(marks.length, "segment")} kept.`;
    this.clock.take();
    this.attention.changed(id);
    await showFeedback(this);
  }

  async step(direction: 1 | -1): Promise<void> {
    const next = this.page && this.itinerary?.neighbour(this.page.page.id, direction);
    if (next === undefined) this.say(direction > 0 ? "This is the last page" : "This is the first page");
    else await this.open(next);
  }

  /** Finishes or rejects the page, and moves on once that is saved. */
  async conclude(action: Action): Promise<void> {
    const id = this.page?.page.id;
    const owesFeedback = this.provenance?.role === "practice" && !this.attention.feedback;
    await this.act(action);
    if (id === undefined || !(await this.saver.flush())) return;
    if (owesFeedback) return showFeedback(this);
    await this.leave(`Page ${id} ${action.do === "finish" ? "is done" : "was rejected"}`);
    catchUp();
  }

  /** Goes on to the next page that waits. */
  async leave(farewell: string): Promise<void> {
    this.lastPage = this.page?.page.id;
    const next = this.lastPage === undefined ? undefined : this.itinerary?.after(this.lastPage);
    if (next === undefined) this.page = undefined;
    else await this.open(next);
    if (next === undefined || !this.notice.text) this.say(farewell);
  }

  async act(action: Action): Promise<ActionResult | undefined> {
    if (!this.page) return;
    const { id } = this.page.page;
    const result = await api.act({ id, action, activeMs: this.clock.take() });
    if (result.change) {
      [this.kept, this.marks] = [spliced(this.kept, result.change.kept), spliced(this.marks, result.change.marks)];
      this.pane.draw({ kept: this.kept, marks: this.marks });
    }
    if (result.change || action.do === "dismiss" || action.do === "take") this.attention.changed(id);
    this.notice = narrate(action, result, this.provenance);
    this.provenance = result.provenance;
    this.itinerary?.finished[result.provenance.status === "in_progress" ? "delete" : "add"](id);
    this.started = result.started;
    if (result.unsaved) this.saver.request(id);
    return result;
  }

  async edit(edit: Edit): Promise<void> {
    const selection = this.pane.selection;
    const [from, to] = selection[0] ?? [0, 0];
    const result = await this.act({ do: "edit", edit, selection });
    if (edit === "delete" || edit === "backspace") {
      // The caret passes over what it deleted, as it would if the text were gone.
      const [start, end] = from === to && result?.place && result.change?.kept.old.length ? result.place : [from, to];
      this.pane.moveTo(edit === "delete" ? end : start);
    } else if (from !== to && (edit === "keep_only" || edit === "join")) {
      this.pane.moveTo(from);
    }
  }

  async travel(action: Action): Promise<void> {
    const result = await this.act(action);
    if (result?.place) this.pane.moveTo(result.place[0]);
  }

  async reselect(how: Reselect): Promise<void> {
    if (!this.page) return;
    const { selection, caret } = this.pane;
    const narrower = how === "widen" ? [...this.narrower, selection] : this.narrower.slice(0, -1);
    const spans =
      (how === "narrow" && this.narrower.at(-1)) || (await api.reselect({ id: this.page.page.id, how, selection }));
    if (spans.length === 0) return this.say(`The selection can't get any ${how === "widen" ? "wider" : "narrower"}`);
    this.pane.select(spans, caret);
    this.narrower = how === "alike" ? [] : narrower;
    const blocks = spans.reduce((sum, span) => sum + (this.page?.text.slice(...span).split("\n").length ?? 0), 0);
    this.say(
      how === "alike"
        ? `Selected ${count(blocks, "block")} like this one`
        : `${how === "widen" ? "Widened" : "Narrowed"} to ${count(blocks, "block")}`,
    );
  }

  setMode(mode: ViewMode): void {
    [this.mode, this.modeWasChosen] = [mode, true];
  }

  say(text: string): void {
    this.notice = { text };
  }

  /** Follows what the annotator does in the page. Keys and pasting are the screen's business. */
  hear(message: FromFrame): void {
    this.clock.tick();
    if (message.is === "hover") {
      this.hovered = message.offset === null ? [] : [this.pane.blockAt(message.offset)];
      this.pane.draw({ hovered: message.offset });
    } else if (message.is === "scroll") {
      this.pane.show(message.offset, message.height);
    } else if (message.is === "drag") {
      void this.enqueue(() => this.quietly(() => this.pane.select([message.span])));
    } else if (message.is === "click") {
      void this.enqueue(() => this.click(this.pane.blockAt(message.offset), message.shift));
    } else if (message.is === "ready" && message.unseen > 0.6 && this.mode === "styled" && !this.modeWasChosen) {
      this.mode = "plain";
      this.say("The page's styles hide most of its text, so this is the Plain view");
    } else if (message.is === "ready" && this.modeWasChosen && this.pane.view.scrollDOM.scrollTop > 0) {
      // The other view opens where the annotator was reading, which may be far from the caret.
      this.pane.reportScroll();
    } else if (message.is === "ready" && this.pane.caret > 0) {
      this.frame?.show(this.pane.caret);
    }
  }

  /** A click toggles a block. With Shift, all from the last click get what that block got. */
  private async click(block: Span, range: boolean): Promise<void> {
    const last = range ? this.clicked : undefined;
    const edit = last?.edit ?? (within(this.kept, ...block).length > 0 ? "delete" : "restore");
    const [from, to] = last?.block ?? block;
    this.clicked = { block, edit };
    await this.act({ do: "edit", edit, selection: [[Math.min(from, block[0]), Math.max(to, block[1])]] });
    this.quietly(() => this.pane.moveTo(block[0]));
  }

  /** Moves the selection without scrolling the page from under the pointer. */
  private quietly(move: () => void): void {
    const { frame } = this;
    this.frame = undefined;
    move();
    this.frame = frame;
  }

  private follow(byUser: boolean): void {
    const { selection, caret } = this.pane;
    const block = this.pane.blockAt(caret);
    const selected = selection.filter(([from, to]) => from < to).sort((a, b) => a[0] - b[0]);
    if (selected.length + this.selected.length > 0) this.selected = selected;
    if (this.hovered[0]?.[0] !== block[0]) this.hovered = [block];
    this.narrower = [];
    this.attention.current = undefined;
    this.frame?.show(Math.min(caret, block[1] - 1));
    if (this.page && (byUser || block[0] !== this.spokenBlock)) {
      this.spoken = describe(this.page.text, this, selection[0], block[0] === this.spokenBlock ? undefined : block);
    }
    this.spokenBlock = block[0];
  }
}
