export const approvalStrings = {
  approvalsWaiting: {
    one: "{count} action waits for your approval",
    other: "{count} actions wait for your approval",
  },
  wantsToRun: "{name} wants to run {action}",
  approvalArguments: "Exact arguments",
  onThePage: "As the page shows it",
  emptyValue: "Empty",
  sendsEntry: "You entered this and have not sent it",
  replacesEntry: "Replaces what you entered: {entered}",
  filledByAgent: "{name} filled this in. Check it, then send it yourself.",
  reviewApproval: "Review",
  approveOrDeny: "Approve or deny",
  showAction: "Show me",
};
