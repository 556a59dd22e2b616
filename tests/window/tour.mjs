// A walk through every screen, tab and dialog. Each leg calls `stop(name)` wherever there is something to look at.
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { eventually, listen, repository } from "./window.mjs";

// The window inherits this, and must reach the tour's server directly.
process.env.no_proxy = process.env.NO_PROXY = "127.0.0.1";

const sample = (path) => readFileSync(repository(`fixtures/sample/${path}`), "utf8");
const notes = (id) =>
  `<html lang=en><nav>Home Shop</nav><h1>Notes on ${id}</h1><p>The rain came first.<footer>Copyright`;

/** The steps that the legs are written in. */
export class Guide {
  constructor(window, stop) {
    Object.assign(this, { window, stop });
  }

  /** Takes steps, waits for the text, and stops there. A step is a control's label, or a function. */
  async show(name, steps, pattern, selector) {
    for (const step of steps) await (typeof step === "string" ? this.window.click(step) : step());
    await this.window.sees(pattern, selector);
    await eventually(() =>
      this.window.run(() => !document.querySelector("[aria-busy=true], iframe:not([data-ready=true])")),
    );
    await this.stop(name);
  }

  /** The same in a dialog, which it then closes. */
  async visit(name, steps, pattern) {
    await this.show(name, steps, pattern, "dialog");
    this.window.keys("Escape");
    await eventually(() => this.window.run(() => !document.querySelector("dialog")));
  }

  keys = (names) => () => this.window.keys(names);
  enter = (text) => () => this.window.enter(text);
  submit = this.keys("ctrl+Return");
}

async function start(scratch, open) {
  const guide = await open();
  const { window, keys, submit } = guide;
  await guide.show("start", [], /Try the sample/);
  await guide.visit("clean-alone", ["Clean a corpus"], /WARC files/);
  await guide.show("tutorial", ["Take the tutorial"], /^1 of 10/, "[aria-label=Tutorial]");
  await guide.show("practice", [submit], /9 of 10/);
  await guide.show("practice-score", [submit], /You scored/);
  await guide.show("practice-difference", [keys("n")], /Rule \d/, ".spot");
  await guide.show("tutorial-end", [submit], /That was the tutorial/);
  await guide.show("sample", ["End the tutorial", "Try the sample"], /12 pages/);
  await guide.show("name", ["Annotate"], /Who is annotating/);
  await window.enter("ann");
  await guide.show("annotate", [submit], /Draft by/);
  await guide.show("find", [keys("ctrl+f")], /match case/i);
  await guide.show("folded", [keys("Escape alt+d")], /is folded/);
  await guide.visit("help", [keys("question")], /Keep the running text/);
  await guide.visit("actions", [keys("ctrl+k")], /Keep only the selection/);
  await guide.visit("reject", [keys("alt+r")], /wrong language/);
  await guide.visit("comment", [keys("alt+c")], /stays with your annotation/);
  await guide.visit("details", [keys("alt+f")], /encoding/);
  await guide.visit("settings", ["Settings"], /Appearance/);
  await window.withFullDisk(() => guide.show("not-saved", [keys("space")], /are not saved/));
  await guide.show("saved", ["Try again"], /^Saved$/, ".saved");
  await guide.show("recent", ["Close the project Sample"], /Recent projects/);
}

async function pages(scratch, open) {
  cpSync(repository("fixtures/sample"), scratch.path("in"), { recursive: true });
  scratch.write("in/html/ferry-copy.html", sample("html/news-night-ferry.html").replace("ferry", "boat"));
  scratch.write("in/html/scan.html", "%PDF-1.4\n");
  scratch.write(
    "in/gold/recipe-lentil-soup.txt",
    `${sample("gold/recipe-lentil-soup.txt")}\n<p>Unicorns graze here.\n`,
  );
  scratch.write("genres.csv", "id,genre\nblog-compost,blog\nnobody,news\n");
  scratch.write("test-cleaneval/mine.txt", "");
  scratch.cli("import", scratch.write("old.html", notes("nothing")));
  const guide = await open(scratch.project);
  const { window, keys, enter, submit } = guide;
  await window.sees(/old/, "[data-index]");
  await guide.show("remove-new", [keys("space Delete")], /Remove 1 page/, "dialog");
  await guide.show("no-pages", [submit], /No pages yet/);
  await guide.visit("import", ["Add pages", "More options"], /At most/);
  await guide.visit("imported", ["Add pages", enter(scratch.path("in")), submit], /Added 13 pages[^]*Skipped/);
  await guide.show("pages", ["More"], /Verify and back up/);
  await guide.show("fields-file", ["Set fields from"], /A row for each page/, "dialog");
  await guide.visit("fields-set", [enter(scratch.path("genres.csv")), submit], /Set genre on 1 page/);
  await guide.show("export-taken", ["Export", () => window.sees(/marked gold/), submit], /exists already/, "dialog");
  await guide.show("export", [keys("h")], /Licence/, "dialog");
  await guide.visit("exported", [submit], /Exported \d+ pages/);
  await guide.visit("no-hints", ["More", "Check against"], /Nothing seems/);
  scratch.cli("import", "--gold", scratch.write("all/blog-compost.txt", scratch.cli("show", "blog-compost")));
  await guide.visit("hints", ["More", "Check against"], /\d+ hints on 1 page/);
  await guide.show("duplicates", ["More", "Find near"], /Nothing is removed/, "dialog");
  await guide.show("duplicates-found", [submit], /Found 1 near-duplicate/, "dialog");
  await guide.show("selected", ["Select them"], /1 selected/);
  await guide.visit("field", ["Set a field"], /empty value/);
  await window.run(() => document.querySelector("[role=grid]").focus());
  await guide.visit("remove", [keys("ctrl+a Delete")], /loses the gold or annotations of 9 pages/);
  await guide.show("train", ["More", "Train a cleaner"], /Model file/, "dialog");
  await guide.visit("trained", [submit], /Learned from/);
  await guide.show("verify", ["More", "Verify and"], /Reads the whole/, "dialog");
  await guide.visit("verified", [submit], /is sound[^]*Backups/);
  await guide.show(
    "clean",
    ["More", "Clean a corpus", enter(scratch.path("in/html")), "Keep only the first", "More options"],
    /N-gram/,
    "dialog",
  );
  await guide.visit("cleaned", [submit], /Cleaned 13 pages/);
  await guide.show(
    "correction",
    ["recipe-lentil-soup", () => window.sees(/Who is/), enter("ann"), submit],
    /not on the page/,
  );
  await guide.show("correction-loses", [submit], /won't have them/, "dialog");
  await window.click("Finish");
  await window.sees(/is done/);
  await guide.visit(
    "withdraw",
    [keys("ctrl+Prior"), () => window.sees(/Corrected gold/), () => window.choose("withdraw")],
    /becomes what it was/,
  );
  await guide.show(
    "no-match",
    ["Pages", () => window.sees(/13 pages/), keys("ctrl+f"), enter("unicorn")],
    /No page matches/,
  );
}

async function scores(scratch, open) {
  scratch.cli("import", repository("fixtures/sample"));
  const guide = await open(scratch.project);
  const { keys, submit } = guide;
  await guide.show("baseline", ["Scores"], /is the baseline/);
  await guide.show("no-runs", ["Runs"], /No runs yet/);
  await guide.show("no-pairs", ["Paired tests"], /Nothing to compare/);
  await guide.show("no-doubts", ["Doubtful gold"], /No gold is in doubt/);
  await guide.show("run-command", ["Run cleaners", "A command"], /Batch/, "dialog");
  await guide.show("run-model", ["A model"], /Model/, "dialog");
  await guide.show("run-files", ["Output in files"], /ID\.txt/, "dialog");
  await guide.show("run", ["Built-in", "sieve-main", "trafilatura", "rs-trafilatura"], /Give up/, "dialog");
  await guide.visit("ran", [submit], /readability@1[^]*Close/);
  scratch.cli("run", "mine", "--command", "grep -q ferry && echo No ferries >&2 && exit 3; echo Notes");
  await guide.show("leaderboard", ["Scores", "Leaderboard"], /mine[^]*Precision and recall/);
  await guide.visit("clean-command", ["Clean a corpus with mine"], /comes from the project file/);
  await guide.show("breakdown", ["Breakdown"], /Mean of groups/);
  await guide.show("paired-tests", ["Paired tests"], /Verdict/);
  await guide.show("causes", ["Leaderboard", "Causes of errors in justext"], /Show on the page/);
  await guide.show("worst-pages", ["Worst pages"], /tea/);
  await guide.show("errors", ["news-night-ferry", () => guide.window.ready(), keys("j")], /Wrongly dropped \d/);
  await guide.show("changes", ["Back", "Changes"], /unchanged[^]*Show on the page/);
  await guide.show("doubtful-gold", ["Doubtful gold"], /all cleaners agree against the gold, so/);
  await guide.show("runs", ["Runs", "mine@1"], /No ferries/);
  await guide.visit("remove-run", ["Remove"], /can't be undone/);
  await guide.show("save", ["Save"], /LaTeX/, "dialog");
  await guide.visit("saved-scores", [submit], /Saved to/);
  await guide.show("split", ["Split"], /Validation/, "dialog");
  await guide.visit("split-done", [submit], /train: /);
}

async function team(scratch, open) {
  for (const id of ["beans", "peas", "leeks", "kale"]) scratch.write(`html/${id}.html`, notes(id));
  scratch.cli("import", "html");
  const guide = await open(scratch.project, "--annotator", "lee");
  const { window, keys, enter, submit } = guide;
  await guide.show("no-gold", ["Scores"], /No gold to score/);
  await guide.show("no-team", ["Team"], /Nobody has pages/);
  await guide.show("no-agreement", ["Agreement"], /No agreement/);
  await guide.show("no-disputes", ["To review"], /No page waits/);
  await guide.show("assign", ["Assign", enter("ann\nbob: en\nkim"), "Add an overlap"], /Overlap/, "dialog");
  await guide.visit("assigned", ["Remove this overlap", submit], /Assigned 4 pages/);
  await guide.show("send", ["Send out"], /Packets/, "dialog");
  await guide.visit("sent", [submit], /Wrote 3 packets/);

  const text = (id, extra = "") => `${extra}<h>Notes on ${id}<p>The rain came first.`;
  for (const name of ["ann", "bob", "kim"]) {
    scratch.write(`back/beans-${name}.txt`, text("beans", name === "bob" ? "<p>Home Shop" : ""));
    scratch.write(`back/peas-${name}.txt`, text("peas"));
    scratch.write(`back/leeks-${name}.txt`, text("leeks"));
  }
  scratch.cli("import", "--annotations", "back");
  scratch.write("back/leeks-ann.txt", "<p>Copyright");
  scratch.cli("import", "--annotations", "back");
  const [{ annotator }] = JSON.parse(scratch.cli("progress", "--json")).annotators.filter(({ left }) => left > 0);
  scratch.cli("hand-back", "kale", "--annotator", annotator, "--reason", "Not my language");
  await guide.show("take", ["Merge…", "File or folder", enter(scratch.path("test-packets"))], /any order/, "dialog");
  await guide.visit("taken", [submit], /Merged 3 packets/);
  await guide.show("progress", ["Progress"], /Not my language/);
  await guide.visit("conflicts", ["Choose versions"], /Version 2/);
  await guide.visit("reassign", ["Reassign them"], /to nobody/);
  await guide.show("agreement", ["Agreement"], /ann and bob/);
  await guide.show("least-agreed", ["Worst pages"], /Disputed/);
  await guide.show("guidelines", ["Guidelines"], /pages chosen[^]*peas/);
  await guide.show("disputes", ["To review"], /2 pages to review/);
  await guide.visit("accept", ["Accept the majority"], /That settles/);
  await guide.show("review", ["beans", () => window.sees(/1 disagreement/), keys("n")], /deletes it/);
  await guide.visit("send-back", ["Send back to bob"], /what to look at/);
  await guide.show(
    "review-end",
    [keys("ctrl+Next"), () => window.sees(/2 of 2/), submit],
    /last page of the list[^]*Review 1 disputed page/,
  );
  await window.kill();

  const packet = await open(scratch.path("test-packets/test-ann.goldsieve"));
  await packet.window.ready();
  await packet.visit("hand-back", [() => packet.window.choose("hand the page")], /leaves your queue/);
  await packet.show("packet", ["Team"], /ann's packet/);
}

async function collect(scratch, open) {
  const page =
    "<p>The harvest went into the cellar, as each harvest does. <a href=/gone>More</a> <a href=/login>Log in</a>";
  const server = await listen(
    createServer(({ url }, response) =>
      response.writeHead(url === "/" ? 200 : 404, { "content-type": "text/html" }).end(page),
    ),
  );
  const site = `http://127.0.0.1:${server.address().port}/`;
  try {
    scratch.cli("import", scratch.write("old.html", notes("wine")));
    const guide = await open(scratch.project);
    const { keys, enter } = guide;
    await guide.show("collect", ["Collect"], /Nothing collected yet/);
    await guide.show("collect-filters", ["Filters"], /Deny words/);
    await guide.show(
      "collect-options",
      ["Filters", "Crawling", "Snapshots", "Manners", "Delay", enter("0")],
      /Retries/,
    );
    await guide.show("dry-run", ["Sites", enter(site), "Dry run"], /No page was fetched/);
    await guide.show("log", ["Collect pages"], /Round 1 collected 1 page/);
    await guide.visit("address", ["●"], /Headers/);
    await guide.show("collect-search", ["Sites", keys("shift+Tab Down Down Down Down")], /Put phrases in quotes/);
    await guide.visit("suggest", ["Suggest…"], /harvest/);
  } finally {
    server.close().closeAllConnections();
  }
}

/** Real datasets name their pages by hashes, and people name their runs by their settings. */
async function names(scratch, open) {
  const [bob, ...others] = ["Bartholomew_Vanderschoot", "Maximiliane_Oberhauser", "Wilhelmina_Featherstonehaugh"];
  const runs = ["resiliparse_main_content_without_links_v2", "trafilatura_favor_precision_no_comments"];
  const [menu, article] = ["Home Shop News Sport Weather Contact", "The rain came first, and then the wind."];
  const hash = "f6ac15a4d9851139".repeat(4);
  for (const number of [0, 1, 2, 3]) {
    const id = hash + number;
    const address = `https://www.the-allotment-and-leisure-gardener${number}.example/${id}/${id}`;
    const head = `<title>${article.repeat(5)}</title><link rel=canonical href="${address}">`;
    scratch.write(`in/html/${id}.html`, `${head}<nav>${menu}</nav><p>${article}`);
    if (number === 0) continue;
    for (const name of others) scratch.write(`in/annotators/${id}-${name}.txt`, `<p>${article}`);
    scratch.write(`in/annotators/${id}-${bob}.txt`, `<p>${number > 1 ? article : menu}`);
    scratch.write(`${runs[0]}/${id}.txt`, `${menu}\nThe rain came first`);
    scratch.write(`${runs[1]}/${id}.txt`, menu);
  }
  scratch.cli("import", "in");
  for (const run of runs) scratch.cli("run", run, "--from", run);
  const guide = await open(scratch.project, "--annotator", "Christabel_Montgomery_Smythe");
  const { keys } = guide;
  await guide.window.ready();
  await guide.show("long-pages", ["Pages"], /4 pages/);
  await guide.show("long-annotate", [`${hash}0`], /Draft by/);
  await guide.visit("long-details", [keys("alt+f")], /encoding/);
  await guide.show("long-leaderboard", ["Scores"], /Precision and recall/);
  await guide.show("long-breakdown", ["Breakdown"], /Mean of groups/);
  await guide.show("long-paired-tests", ["Paired tests"], /Verdict/);
  await guide.show("long-causes", ["Causes"], /Show on the page/);
  await guide.show("long-errors", ["Show on the page"], /Wrongly dropped/);
  await guide.show("long-worst-pages", ["Back", "Worst pages"], /f6ac/);
  await guide.show("long-changes", ["Changes"], /unchanged[^]*Show on the page/);
  await guide.show("long-doubtful-gold", ["Doubtful gold"], /that the gold drops/);
  await guide.show("long-runs", ["Runs"], /v2@1/);
  await guide.show("long-progress", ["Team"], /Wilhelmina/);
  await guide.show("long-agreement", ["Agreement"], /Vanderschoot and Wilhelmina/);
  await guide.show("long-least-agreed", ["Worst pages"], /Disputed/);
  await guide.show("long-guidelines", ["Guidelines"], /pages chosen/);
  await guide.show("long-disputes", ["To review"], /1 page to review/);
  await guide.show("long-review", ["f6ac", () => guide.window.sees(/disagreement/), keys("n")], /deletes it/);
}

export const legs = { start, pages, scores, team, collect, names };
