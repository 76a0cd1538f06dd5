export const consentStrings = {
  consentHeading: "Let an agent from your dock use {app}?",
  consentHint:
    "It can see which screen you are on, read what you point at, and use the app's tools to read and change your data. You can revoke it at any time.",
  consentDock: "Dock",
  consentAccount: "Account",
  consentBrowser: "This browser",
  consentScope: "What it may see",
  consentScopeAll: "All that you can see",
  consentWarning: "Allow only if you have just pressed Connect in your own dock, at this address.",
  consentAllow: "Allow",
  consentDeny: "Deny",
};
