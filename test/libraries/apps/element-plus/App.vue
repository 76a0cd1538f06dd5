<script setup>
import { onMounted, reactive, ref } from "vue";
import * as data from "../data.js";

const form = reactive(data.account());
const formRef = ref();
const tableRef = ref();
const rules = {
  name: [{ required: true, message: data.NO_NAME, trigger: "blur" }],
  email: [{ pattern: data.EMAIL, message: data.BAD_EMAIL, trigger: "blur" }],
};
const suggest = (query, give) =>
  give(data.CITIES.filter((city) => city.startsWith(query)).map((value) => ({ value })));
const submit = () => formRef.value.validate((isValid) => void (isValid && data.send()));

data.app.model = () => form;
onMounted(() => {
  formRef.value.validateField("email", () => {});
  tableRef.value.toggleRowSelection(data.CUSTOMERS[1], true);
});
</script>

<template>
  <section id="form">
    <el-form ref="formRef" :model="form" :rules="rules" label-width="auto" @submit.prevent="submit">
      <el-form-item label="Name" prop="name"><el-input v-model="form.name" clearable /></el-form-item>
      <el-form-item label="Email" prop="email"><el-input v-model="form.email" /></el-form-item>
      <el-form-item label="Password"
        ><el-input v-model="form.password" type="password" show-password
      /></el-form-item>
      <el-form-item label="Region"><el-input v-model="form.region" disabled /></el-form-item>
      <el-form-item label="Plan">
        <el-select v-model="form.plan" placeholder="Choose a plan">
          <el-option v-for="plan in data.PLANS" :key="plan" :label="plan" :value="plan" />
        </el-select>
      </el-form-item>
      <el-form-item label="Tags">
        <el-select v-model="form.tags" multiple filterable>
          <el-option v-for="tag in data.TAGS" :key="tag" :label="tag" :value="tag" />
        </el-select>
      </el-form-item>
      <el-form-item label="City"
        ><el-autocomplete v-model="form.city" :fetch-suggestions="suggest"
      /></el-form-item>
      <el-form-item label="Alerts"><el-switch v-model="form.alerts" /></el-form-item>
      <el-form-item><el-checkbox v-model="form.terms" label="Terms" /></el-form-item>
      <el-form-item label="Channels">
        <el-checkbox-group v-model="form.channels">
          <el-checkbox v-for="each in data.CHANNELS" :key="each" :value="each">{{ each }}</el-checkbox>
        </el-checkbox-group>
      </el-form-item>
      <el-form-item label="Billing">
        <el-radio-group v-model="form.billing">
          <el-radio v-for="each in data.BILLING" :key="each" :value="each">{{ each }}</el-radio>
        </el-radio-group>
      </el-form-item>
      <el-form-item label="View"><el-segmented v-model="form.view" :options="data.VIEWS" /></el-form-item>
      <el-form-item label="Seats"><el-input-number v-model="form.seats" :min="1" :max="99" /></el-form-item>
      <el-form-item label="Volume"><el-slider v-model="form.volume" /></el-form-item>
      <el-form-item label="Rating"><el-rate v-model="form.rating" /></el-form-item>
      <el-form-item label="Start"
        ><el-date-picker v-model="form.start" type="date" value-format="YYYY-MM-DD"
      /></el-form-item>
      <el-form-item label="Notes"><el-input v-model="form.notes" type="textarea" /></el-form-item>
      <el-form-item><el-button type="primary" native-type="submit">Save</el-button></el-form-item>
    </el-form>
  </section>

  <section id="table">
    <el-table ref="tableRef" :data="data.CUSTOMERS" height="220">
      <el-table-column type="selection" width="55" />
      <el-table-column fixed prop="name" label="Customer" sortable />
      <el-table-column label="Status">
        <template #default="{ row }"
          ><el-tag>{{ row.status }}</el-tag></template
        >
      </el-table-column>
      <el-table-column label="Q1">
        <el-table-column prop="revenue" label="Revenue" />
        <el-table-column prop="cost" label="Cost" />
      </el-table-column>
    </el-table>
  </section>

  <section id="tree">
    <el-tree
      :data="data.PLACES"
      node-key="id"
      show-checkbox
      :default-expanded-keys="['europe']"
      :default-checked-keys="['germany']"
    />
  </section>

  <section id="tabs">
    <el-tabs model-value="usage">
      <el-tab-pane label="Profile" name="profile">Who they are</el-tab-pane>
      <el-tab-pane label="Usage" name="usage">What they use</el-tab-pane>
    </el-tabs>
  </section>

  <section id="accordion">
    <el-collapse :model-value="['shipping']">
      <el-collapse-item title="Shipping" name="shipping">Three days</el-collapse-item>
      <el-collapse-item title="Returns" name="returns">Thirty days</el-collapse-item>
    </el-collapse>
  </section>

  <section id="stepper">
    <el-steps :active="1" finish-status="success">
      <el-step v-for="step in data.STEPS" :key="step" :title="step" />
    </el-steps>
  </section>

  <section id="progress"><el-progress :percentage="17" /></section>
</template>
