export const dockingStrings = {
  dockAsking: "Asking your dock…",
  dockConfirm: "Confirm in your dock: press Connect there for {app}.",
  dockNoTarget: "Your agent is paired. Drop it on something that can be pointed at.",
  dockInvalid: "That drag could not be read. Drag the agent from your dock again.",
  dockDirectOnly: "This app connects agents directly, and not through a dock.",
  dockConnectDirectly: "Connect an agent",
  dockNoServer: "This page cannot pair with a dock: it has no server for agents.",
  dockOnLaptop:
    "Your dock runs on your own computer, where this app's server cannot reach it. Use a dock at a public HTTPS address that the app lists, or connect your agent directly.",
  dockLinkExpired: "This link expired. Drop the agent again, or use Connect an app in your dock.",
  dockSignIn: "Open the app in this tab, and sign in if it asks. The pairing goes on there.",
  dockOpenApp: "Open the app",
  dockDenied: "Nothing was paired. You can close this tab.",
  dockDismiss: "Dismiss",
};
