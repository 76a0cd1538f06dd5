export const DEFAULT_BASE_PATH = "/apc";
