export const loaderStrings = {
  loadFailed: "This could not be loaded. Try again, or reload the page.",
  retry: "Try again",
  needsReload: "Part of the agent tools could not be loaded. This site may have been updated.",
  reload: "Reload",
  dismiss: "Dismiss",
};
