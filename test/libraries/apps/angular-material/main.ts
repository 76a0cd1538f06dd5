import "@angular/compiler";
import "@angular/material/prebuilt-themes/azure-blue.css";
import "material-icons/iconfont/filled.css";
import { SelectionModel } from "@angular/cdk/collections";
import { Component } from "@angular/core";
import { FormControl, FormGroup, ReactiveFormsModule, Validators } from "@angular/forms";
import { MatAutocompleteModule } from "@angular/material/autocomplete";
import { MatButtonModule } from "@angular/material/button";
import { MatButtonToggleModule } from "@angular/material/button-toggle";
import { MatCheckboxModule } from "@angular/material/checkbox";
import { MatChipsModule } from "@angular/material/chips";
import { provideNativeDateAdapter } from "@angular/material/core";
import { MatDatepickerModule } from "@angular/material/datepicker";
import { MatExpansionModule } from "@angular/material/expansion";
import { MatIconModule } from "@angular/material/icon";
import { MatInputModule } from "@angular/material/input";
import { MatProgressBarModule } from "@angular/material/progress-bar";
import { MatRadioModule } from "@angular/material/radio";
import { MatSelectModule } from "@angular/material/select";
import { MatSlideToggleModule } from "@angular/material/slide-toggle";
import { MatSliderModule } from "@angular/material/slider";
import { MatSortModule } from "@angular/material/sort";
import { MatStepperModule } from "@angular/material/stepper";
import { MatTableModule } from "@angular/material/table";
import { MatTabsModule } from "@angular/material/tabs";
import { MatTreeModule } from "@angular/material/tree";
import { bootstrapApplication } from "@angular/platform-browser";
import * as data from "../data.js";
import template from "./app.html";

const account = data.account();
const controls = Object.entries(account).map(([name, value]) => [name, new FormControl(value)]);

@Component({
  selector: "#app",
  template,
  providers: [provideNativeDateAdapter()],
  imports: [
    ReactiveFormsModule,
    MatAutocompleteModule,
    MatButtonModule,
    MatButtonToggleModule,
    MatCheckboxModule,
    MatChipsModule,
    MatDatepickerModule,
    MatExpansionModule,
    MatIconModule,
    MatInputModule,
    MatProgressBarModule,
    MatRadioModule,
    MatSelectModule,
    MatSlideToggleModule,
    MatSliderModule,
    MatSortModule,
    MatStepperModule,
    MatTableModule,
    MatTabsModule,
    MatTreeModule,
  ],
})
class App {
  data = data;
  form = new FormGroup({
    ...Object.fromEntries(controls),
    name: new FormControl(account.name, Validators.required),
    email: new FormControl(account.email, Validators.pattern(data.EMAIL)),
    region: new FormControl({ value: account.region, disabled: true }),
    start: new FormControl(data.toDate(account.start)),
  });
  selection = new SelectionModel(true, [data.CUSTOMERS[1]]);
  childrenOf = (place) => place.children ?? [];
  hasChild = (_, place) => !!place.children;

  constructor() {
    this.form.controls.email.markAsTouched();
    data.app.model = () => ({ ...this.form.getRawValue(), start: data.toIso(this.form.value.start) });
  }

  setTags(tags) {
    this.form.controls.tags.setValue(tags);
  }

  addTag({ value, chipInput }) {
    if (value) this.setTags([...this.form.value.tags, value]);
    chipInput.clear();
  }

  removeTag(tag) {
    this.setTags(this.form.value.tags.filter((other) => other !== tag));
  }
}

bootstrapApplication(App);
