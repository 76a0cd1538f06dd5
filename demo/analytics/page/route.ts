export interface Route {
  path: string;
  query: Record<string, string>;
}

/** What a screen draws, and how it describes itself to agents: in keys only. */
export interface Screen {
  name: string;
  title: string;
  params?: Record<string, string | undefined>;
  selection?: string;
  content: Node[];
}

export function currentRoute(): Route {
  const [path, search] = location.hash.slice(1).split("?");
  return { path: path || "/", query: Object.fromEntries(new URLSearchParams(search)) };
}

export function linkTo(path: string, params: Record<string, string | undefined> = {}): string {
  const query = new URLSearchParams(definedOf(params)).toString();
  return `#${path}${query && `?${query}`}`;
}

/** The current address with one parameter changed. */
export function linkWith(name: string, value: string | undefined): string {
  const { path, query } = currentRoute();
  return linkTo(path, { ...query, [name]: value });
}

export const definedOf = (params: Record<string, string | undefined>): Record<string, string> =>
  Object.fromEntries(Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1])));
