// What an agent gives each app's form. Every value differs from the one that the form opens with.
const ALL = {
  name: "Juniper",
  email: "kim@juniper.example",
  plan: "Enterprise",
  tags: ["Audit", "Export"],
  city: "Lisbon",
  alerts: false,
  terms: true,
  channels: ["Phone"],
  billing: "Yearly",
  view: "List",
  seats: 31,
  volume: 73,
  rating: 2,
  start: "2028-05-04",
  notes: "Ring twice\nThen wait",
};
const without = (...names) =>
  Object.fromEntries(Object.entries(ALL).filter(([name]) => !names.includes(name)));

export const FILLS = {
  "element-plus": ALL,
  primevue: ALL,
  "angular-material": without("rating"),
  mui: ALL,
  radix: without("city", "rating"),
  "web-awesome": without("city"),
};

export const POLICY = { "apc.policy.json": '{ "tools": { "save": "write" } }' };

/** Makes the app's form an action by WebMCP's attributes, which move no node that a framework owns. */
export const offerForm = (page) =>
  page.locator("#form form").evaluate((form) => {
    form.setAttribute("toolname", "save");
    form.setAttribute("toolautosubmit", "");
    document.body.append(Object.assign(document.createElement("input"), { id: "outside" }));
  });
