// The free edition has no combobox, data grid or stepper, so its table is a styled native one.
import "@awesome.me/webawesome/dist/styles/webawesome.css";
import "@awesome.me/webawesome/dist/components/badge/badge.js";
import "@awesome.me/webawesome/dist/components/button/button.js";
import "@awesome.me/webawesome/dist/components/checkbox/checkbox.js";
import "@awesome.me/webawesome/dist/components/details/details.js";
import "@awesome.me/webawesome/dist/components/input/input.js";
import "@awesome.me/webawesome/dist/components/number-input/number-input.js";
import "@awesome.me/webawesome/dist/components/option/option.js";
import "@awesome.me/webawesome/dist/components/progress-bar/progress-bar.js";
import "@awesome.me/webawesome/dist/components/radio/radio.js";
import "@awesome.me/webawesome/dist/components/radio-group/radio-group.js";
import "@awesome.me/webawesome/dist/components/rating/rating.js";
import "@awesome.me/webawesome/dist/components/select/select.js";
import "@awesome.me/webawesome/dist/components/slider/slider.js";
import "@awesome.me/webawesome/dist/components/switch/switch.js";
import "@awesome.me/webawesome/dist/components/tab/tab.js";
import "@awesome.me/webawesome/dist/components/tab-group/tab-group.js";
import "@awesome.me/webawesome/dist/components/tab-panel/tab-panel.js";
import "@awesome.me/webawesome/dist/components/textarea/textarea.js";
import "@awesome.me/webawesome/dist/components/tree/tree.js";
import "@awesome.me/webawesome/dist/components/tree-item/tree-item.js";
import * as data from "../data.js";
import markup from "./app.html";

document.querySelector("#app").innerHTML = markup;
const form = document.querySelector("form");

data.app.model = () => {
  const entries = new FormData(form);
  return {
    ...Object.fromEntries(entries),
    tags: entries.getAll("tags"),
    channels: entries.getAll("channels"),
    alerts: entries.has("alerts"),
    terms: entries.has("terms"),
    seats: Number(entries.get("seats")),
    volume: Number(entries.get("volume")),
    rating: form.querySelector("wa-rating").value,
  };
};

const email = form.querySelector("[name=email]");
const checkEmail = () => email.setCustomValidity(data.EMAIL.test(email.value) ? "" : data.BAD_EMAIL);
email.addEventListener("input", checkEmail);
email.updateComplete.then(checkEmail);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  data.send();
});
