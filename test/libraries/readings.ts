// The whole of what an agent should read in each app, by the id of its section. `row` is the table's second row.
import { BAD_EMAIL } from "./apps/data.js";

const FORM = {
  Name: "Harbour",
  Email: "ops@harbour",
  "Email (error)": BAD_EMAIL,
  Password: "[withheld]",
  Region: "Europe",
  "Region (disabled)": true,
  Plan: "Team",
  Tags: ["API", "Export"],
  City: "Oslo",
  Alerts: true,
  Terms: false,
  Channels: { Phone: false, Post: true },
  Billing: "Monthly",
  View: "Board",
  Seats: "12",
  Volume: "40",
  Rating: "4 of 5",
  Start: "2027-03-14",
  Notes: "Call first",
};
/** A field that is undefined is not in that library's form. */
const form = (changes = {}) => JSON.parse(JSON.stringify([{ ...FORM, ...changes }, "Save"]));
const PRESSED_BUTTONS = { List: false, Board: true };

const COMMON = {
  table: {
    columns: ["selected", "Customer", "Status", "Q1 / Revenue", "Q1 / Cost"],
    rows: [
      [false, "Harbour Freightways", "Active", "1,200", "800"],
      [true, "Juniper Dental", "Trial", "310", "95"],
      [false, "Nordic Timber", "Paused", "499", "120"],
    ],
  },
  row: {
    selected: true,
    Customer: "Juniper Dental",
    Status: "Trial",
    "Q1 / Revenue": "310",
    "Q1 / Cost": "95",
  },
  tree: [
    {
      item: "Europe",
      checked: "mixed",
      expanded: true,
      items: [
        { item: "Germany", checked: true },
        { item: "France", checked: false },
      ],
    },
    { item: "Asia", checked: false, expanded: false },
  ],
  tabs: "Profile\nUsage (selected)\nWhat they use",
  accordion: "Shipping (expanded)\nThree days\nReturns (collapsed)",
  progress: "17%",
};

export const READINGS = {
  // Its steps, and MUI's, show which is current by colour alone.
  "element-plus": { ...COMMON, form: form(), stepper: "Basket\n2\nAddress\n3\nPayment" },
  primevue: {
    ...COMMON,
    form: form({ View: PRESSED_BUTTONS, Rating: "4 stars", Start: "03/14/2027" }),
    stepper: "1\nBasket\n2\nAddress (current)\n3\nPayment",
  },
  "angular-material": {
    ...COMMON,
    form: form({ Channels: "Post", Rating: undefined, Start: "3/14/2027", "Start (hint)": "MM/DD/YYYY" }),
    stepper: "1 Basket\n2 Address (selected)\n3 Payment",
  },
  mui: {
    ...COMMON,
    form: form({ View: PRESSED_BUTTONS, Rating: "4 Stars", Start: "03/14/2027" }),
    stepper: ["Basket", "2\nAddress", "3\nPayment"],
  },
  radix: {
    ...COMMON,
    form: form({ Tags: { API: true, Audit: false, Export: true }, City: undefined, Rating: undefined }),
    tree: [["Europe (expanded)", { Germany: true, France: false }], "Asia (collapsed)"],
  },
  // The browser shows its errors, and only on a submit.
  "web-awesome": {
    ...COMMON,
    form: form({ "Email (error)": undefined, City: undefined, "Notes (hint)": "For the driver" }),
    progress: { Upload: "17%" },
  },
  katex: {
    quadratic: "Take x = (−b±√(b²−4ac))/(2a), and stir.",
    avogadro: "Take 6.02×10²³, and stir.",
    recipe: "Take 2 3/4 cups, and stir.",
  },
};
