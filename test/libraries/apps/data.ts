// What every app shows, so that their readings can be compared.

/** The form as it opens. Its email is wrong, so each library shows an error from the start. */
export const account = () => ({
  name: "Harbour",
  email: "ops@harbour",
  password: "tr0mbone!",
  region: "Europe",
  plan: "Team",
  tags: ["API", "Export"],
  city: "Oslo",
  alerts: true,
  terms: false,
  channels: ["Post"],
  billing: "Monthly",
  view: "Board",
  seats: 12,
  volume: 40,
  rating: 4,
  start: "2027-03-14",
  notes: "Call first",
});

export const PLANS = ["Free", "Team", "Enterprise"];
export const TAGS = ["API", "Audit", "Export"];
export const CITIES = ["Bergen", "Lisbon", "Oslo"];
export const CHANNELS = ["Phone", "Post"];
export const BILLING = ["Monthly", "Yearly"];
export const VIEWS = ["List", "Board"];
export const STEPS = ["Basket", "Address", "Payment"];

export const EMAIL = /^\S+@\S+\.\S+$/;
export const NO_NAME = "Enter a name";
export const BAD_EMAIL = "Enter a valid email address";

/** The second is selected. */
export const CUSTOMERS = [
  { id: 1, name: "Harbour Freightways", status: "Active", revenue: "1,200", cost: "800" },
  { id: 2, name: "Juniper Dental", status: "Trial", revenue: "310", cost: "95" },
  { id: 3, name: "Nordic Timber", status: "Paused", revenue: "499", cost: "120" },
];

/** Europe is open, Asia is closed, and Germany is chosen. */
export const PLACES = [
  {
    id: "europe",
    label: "Europe",
    children: [
      { id: "germany", label: "Germany" },
      { id: "france", label: "France" },
    ],
  },
  { id: "asia", label: "Asia", children: [{ id: "japan", label: "Japan" }] },
];

/** Shows tests the app's own state: `app.model()` now, and `app.sent` for each submit that passed validation. */
export const app = (globalThis.app = { model: () => ({}), sent: [] });
export const send = () => app.sent.push(JSON.parse(JSON.stringify(app.model())));

export const toDate = (iso) => new Date(`${iso}T00:00`);
export const toIso = (date) => (date ? date.toLocaleDateString("sv") : null);
