// The sources that the form offers, and where each one's text goes in a plan.
import { lines } from "../lists";
import type { CollectPlan } from "../types/CollectPlan";

interface Source {
  name: string;
  label: string;
  example: string;
  hint: string;
  fill: (plan: CollectPlan, text: string) => void;
}

export const sources = {
  site: {
    name: "A site",
    label: "Sites, one on each line",
    example: "https://example.org/news/",
    hint: "Its links, sitemaps and feeds are followed, within the address's folder.",
    fill: (plan, text) => (plan.sources.sites = lines(text)),
  },
  list: {
    name: "A list of addresses",
    label: "Addresses, or any text with links",
    example: "https://example.org/a-page",
    hint: "Short links are resolved.",
    fill: (plan, text) => (plan.sources.urls = lines(text)),
  },
  crawl: {
    name: "A crawl outward",
    label: "Addresses to start from, one on each line",
    example: "https://example.org/",
    hint: "Links are followed to any site, the best-linked first.",
    fill: (plan, text) => (plan.sources.crawl = lines(text)),
  },
  feed: {
    name: "Feeds and sitemaps",
    label: "Feeds or sitemaps, one on each line",
    example: "https://example.org/feed.xml",
    hint: "A page's address will do if the page or its site has one.",
    fill: (plan, text) => (plan.sources.feeds = lines(text)),
  },
  seeds: {
    name: "A search for seed words",
    label: "Seed words",
    example: 'vineyard tannin "red wine" cellar',
    hint: "Put phrases in quotes. Each query is a few of these, drawn at random.",
    fill: (plan, text) => (plan.search.seeds = text),
  },
  queries: {
    name: "A search for given queries",
    label: "Queries, one on each line",
    example: '"one of the"',
    hint: "Frequent n-grams give a sample that leans to no topic.",
    fill: (plan, text) => (plan.search.queries = text),
  },
  wayback: {
    name: "The Wayback Machine",
    label: "Domains, one on each line",
    example: "example.org",
    hint: "The first capture of each address is taken, with its style sheets and images.",
    fill: (plan, text) => (plan.sources.wayback = lines(text)),
  },
  commonCrawl: {
    name: "Common Crawl",
    label: "Domains, one on each line",
    example: "example.org",
    hint: "It holds pages without their style sheets and images.",
    fill: (plan, text) => (plan.sources.common_crawl = lines(text)),
  },
} satisfies Record<string, Source>;

export type SourceKind = keyof typeof sources;
