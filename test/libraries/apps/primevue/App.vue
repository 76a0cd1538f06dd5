<script setup>
import { Form } from "@primevue/forms";
import Accordion from "primevue/accordion";
import AccordionContent from "primevue/accordioncontent";
import AccordionHeader from "primevue/accordionheader";
import AccordionPanel from "primevue/accordionpanel";
import AutoComplete from "primevue/autocomplete";
import Button from "primevue/button";
import Checkbox from "primevue/checkbox";
import Column from "primevue/column";
import ColumnGroup from "primevue/columngroup";
import DataTable from "primevue/datatable";
import DatePicker from "primevue/datepicker";
import FloatLabel from "primevue/floatlabel";
import InputNumber from "primevue/inputnumber";
import InputText from "primevue/inputtext";
import Message from "primevue/message";
import MultiSelect from "primevue/multiselect";
import Password from "primevue/password";
import ProgressBar from "primevue/progressbar";
import RadioButton from "primevue/radiobutton";
import Rating from "primevue/rating";
import Row from "primevue/row";
import Select from "primevue/select";
import SelectButton from "primevue/selectbutton";
import Slider from "primevue/slider";
import Step from "primevue/step";
import StepList from "primevue/steplist";
import Stepper from "primevue/stepper";
import Tab from "primevue/tab";
import TabList from "primevue/tablist";
import TabPanel from "primevue/tabpanel";
import TabPanels from "primevue/tabpanels";
import Tabs from "primevue/tabs";
import Tag from "primevue/tag";
import Textarea from "primevue/textarea";
import ToggleSwitch from "primevue/toggleswitch";
import Tree from "primevue/tree";
import { reactive, ref } from "vue";
import * as data from "../data.js";

const form = reactive({ ...data.account(), start: data.toDate(data.account().start) });
const cities = ref([]);
const selected = ref([data.CUSTOMERS[1]]);
const keyed = ({ id, label, children }) => ({ key: id, label, children: children?.map(keyed) });
const checked = ref({ europe: { partialChecked: true }, germany: { checked: true } });
const resolver = ({ values }) => ({
  errors: {
    name: values.name ? [] : [{ message: data.NO_NAME }],
    email: data.EMAIL.test(values.email) ? [] : [{ message: data.BAD_EMAIL }],
  },
});
const search = ({ query }) => (cities.value = data.CITIES.filter((city) => city.startsWith(query)));

data.app.model = () => ({ ...form, start: data.toIso(form.start) });
</script>

<template>
  <section id="form">
    <Form
      v-slot="$form"
      :initial-values="form"
      :resolver
      validate-on-mount
      class="stack"
      @submit="({ valid }) => valid && data.send()"
    >
      <FloatLabel variant="on">
        <InputText id="name" v-model="form.name" name="name" />
        <label for="name">Name</label>
        <Message v-if="$form.name?.invalid" severity="error" size="small" variant="simple">{{
          $form.name.error?.message
        }}</Message>
      </FloatLabel>
      <div class="stack">
        <label for="email">Email</label>
        <InputText id="email" v-model="form.email" name="email" />
        <Message v-if="$form.email?.invalid" severity="error" size="small" variant="simple">{{
          $form.email.error?.message
        }}</Message>
      </div>
      <div class="line">
        <label for="password">Password</label>
        <Password v-model="form.password" input-id="password" toggle-mask :feedback="false" />
      </div>
      <div class="line">
        <label for="region">Region</label><InputText id="region" v-model="form.region" disabled />
      </div>
      <div class="line">
        <label for="plan">Plan</label>
        <Select v-model="form.plan" input-id="plan" :options="data.PLANS" placeholder="Choose a plan" />
      </div>
      <div class="line">
        <label for="tags">Tags</label>
        <MultiSelect id="tags" v-model="form.tags" display="chip" :options="data.TAGS" filter />
      </div>
      <div class="line">
        <label for="city">City</label>
        <AutoComplete v-model="form.city" input-id="city" dropdown :suggestions="cities" @complete="search" />
      </div>
      <div class="line">
        <label for="alerts">Alerts</label><ToggleSwitch v-model="form.alerts" input-id="alerts" />
      </div>
      <div class="line">
        <Checkbox v-model="form.terms" input-id="terms" binary /><label for="terms">Terms</label>
      </div>
      <div class="line">
        <span>Channels</span>
        <div v-for="each in data.CHANNELS" :key="each" class="line">
          <Checkbox v-model="form.channels" :input-id="each" name="channels" :value="each" />
          <label :for="each">{{ each }}</label>
        </div>
      </div>
      <div class="line">
        <span>Billing</span>
        <div v-for="each in data.BILLING" :key="each" class="line">
          <RadioButton v-model="form.billing" :input-id="each" name="billing" :value="each" />
          <label :for="each">{{ each }}</label>
        </div>
      </div>
      <div class="line">
        <span id="view">View</span>
        <SelectButton v-model="form.view" :options="data.VIEWS" aria-labelledby="view" />
      </div>
      <div class="line">
        <label for="seats">Seats</label>
        <InputNumber v-model="form.seats" input-id="seats" show-buttons :min="1" :max="99" />
      </div>
      <div class="line"><label>Volume</label><Slider v-model="form.volume" style="width: 14rem" /></div>
      <div class="line"><label>Rating</label><Rating v-model="form.rating" /></div>
      <div class="line">
        <label for="start">Start</label><DatePicker v-model="form.start" input-id="start" show-icon />
      </div>
      <div class="line"><label for="notes">Notes</label><Textarea id="notes" v-model="form.notes" /></div>
      <Button type="submit" label="Save" />
    </Form>
  </section>

  <section id="table">
    <DataTable
      v-model:selection="selected"
      :value="data.CUSTOMERS"
      data-key="id"
      scrollable
      scroll-height="300px"
    >
      <ColumnGroup type="header">
        <Row>
          <Column selection-mode="multiple" :rowspan="2" />
          <Column header="Customer" field="name" sortable frozen :rowspan="2" />
          <Column header="Status" :rowspan="2" />
          <Column header="Q1" :colspan="2" />
        </Row>
        <Row><Column header="Revenue" /><Column header="Cost" /></Row>
      </ColumnGroup>
      <Column selection-mode="multiple" />
      <Column field="name" frozen />
      <Column
        ><template #body="{ data: row }"><Tag :value="row.status" /></template
      ></Column>
      <Column field="revenue" />
      <Column field="cost" />
    </DataTable>
  </section>

  <section id="tree">
    <Tree
      v-model:selection-keys="checked"
      :value="data.PLACES.map(keyed)"
      :expanded-keys="{ europe: true }"
      selection-mode="checkbox"
    />
  </section>

  <section id="tabs">
    <Tabs value="usage">
      <TabList><Tab value="profile">Profile</Tab><Tab value="usage">Usage</Tab></TabList>
      <TabPanels>
        <TabPanel value="profile">Who they are</TabPanel>
        <TabPanel value="usage">What they use</TabPanel>
      </TabPanels>
    </Tabs>
  </section>

  <section id="accordion">
    <Accordion value="shipping">
      <AccordionPanel value="shipping"
        ><AccordionHeader>Shipping</AccordionHeader
        ><AccordionContent>Three days</AccordionContent></AccordionPanel
      >
      <AccordionPanel value="returns"
        ><AccordionHeader>Returns</AccordionHeader
        ><AccordionContent>Thirty days</AccordionContent></AccordionPanel
      >
    </Accordion>
  </section>

  <section id="stepper">
    <Stepper :value="2">
      <StepList
        ><Step v-for="(step, at) in data.STEPS" :key="step" :value="at + 1">{{ step }}</Step></StepList
      >
    </Stepper>
  </section>

  <section id="progress"><ProgressBar :value="17" /></section>
</template>
