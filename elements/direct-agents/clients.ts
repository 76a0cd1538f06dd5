export interface ClientSetup {
  /** Null for any other client. */
  client: string | null;
  /** A line for a terminal. */
  command?: string;
  /** For a client that takes its token only from the environment: the line that puts it there. */
  variable?: string;
  /** A link that opens the client and offers to install. */
  link?: string;
}

/** How a client reaches an agent's server. */
export interface Endpoint {
  url: string;
  /** Set if the secret goes in a header, and not in `url`. */
  token?: string;
}

/** Clients put it before each tool's name, and allow the two 64 characters. */
const MAX_STEM_LENGTH = 16;

function stemOf(text: string): string | undefined {
  const words = text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const stem = words?.join("-").slice(0, MAX_STEM_LENGTH).replace(/-$/, "");
  return stem && /[a-z]/.test(stem) ? stem : undefined;
}

/**
 * A name that every client takes, and that no shell reads anything into. Gemini CLI refuses `_`. Claude Code refuses
 * a name that it has, and the others replace that server, so `suffix` must be new for each address.
 */
export function serverName(appName: string, url: string, suffix: string): string {
  const { hostname, port } = new URL(url);
  return `${stemOf(appName) ?? stemOf(hostname.replace(/^www\./, "")) ?? stemOf(`app ${port}`)}-${suffix}`;
}

/** The URL that all agents share, and the secret apart. Undefined if the address does not end in one. */
export function withBearer(mcpUrl: string): Endpoint | undefined {
  const [, url, token] = /^([^?#]+)\/([\w-]{16,128})$/.exec(mcpUrl) ?? [];
  return url ? { url, token } : undefined;
}

/** Plain URLs stay bare, which every shell reads alike. Single quotes serve POSIX shells and PowerShell. */
function shellUrl(url: string): string {
  return /^[\w:/.-]+$/.test(url) ? url : `'${url.replaceAll("'", "%27").replaceAll("\\", "%5C")}'`;
}

/** How each client is told of an MCP server. */
export function clientSetups(name: string, { url: written, token }: Endpoint): ClientSetup[] {
  const url = new URL(written).href;
  const header = token ? ` --header "Authorization: Bearer ${token}"` : "";
  const variable = `APC_${name.toUpperCase().replaceAll("-", "_")}`;
  const config = { url, headers: token && { Authorization: `Bearer ${token}` } };
  return [
    {
      client: "Claude Code",
      command: `claude mcp add -s user --transport http ${name} ${shellUrl(url)}${header}`,
    },
    {
      client: "Codex",
      command: `codex mcp add ${name} --url ${shellUrl(url)}${token ? ` --bearer-token-env-var ${variable}` : ""}`,
      variable: token && `export ${variable}=${token}`,
    },
    { client: "Gemini CLI", command: `gemini mcp add -s user -t http ${name} ${shellUrl(url)}${header}` },
    {
      client: "Cursor",
      link: `cursor://anysphere.cursor-deeplink/mcp/install?name=${name}&config=${encodeURIComponent(btoa(JSON.stringify(config)))}`,
    },
    {
      client: "VS Code",
      link: `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name, type: "http", ...config }))}`,
    },
    { client: null },
  ];
}

/** Whether a client that runs in the cloud could not reach this address. */
export function isLocal(url: string): boolean {
  const { protocol, hostname } = new URL(url);
  return (
    protocol !== "https:" ||
    /^[^.]*$|\.(localhost|local|internal|test)$|^(10|127|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$/.test(
      hostname,
    )
  );
}
