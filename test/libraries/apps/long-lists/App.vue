<script setup>
import { reactive, ref } from "vue";
import * as data from "../data.js";

const depots = Array.from({ length: 400 }, (_, at) => ({ value: at, label: `Depot ${at}` }));
const form = reactive({ depot: 3, spares: [], city: "" });
const cities = ref([]);
function search(query) {
  cities.value = [];
  setTimeout(() => (cities.value = data.CITIES.filter((city) => city.startsWith(query))), 300);
}
data.app.model = () => form;
</script>

<template>
  <section id="form">
    <el-form :model="form" label-width="auto" @submit.prevent="data.send">
      <el-form-item label="Depot"><el-select-v2 v-model="form.depot" :options="depots" /></el-form-item>
      <el-form-item label="Spares">
        <el-select-v2 v-model="form.spares" :options="depots" multiple filterable />
      </el-form-item>
      <el-form-item label="City">
        <el-select v-model="form.city" filterable remote :remote-method="search">
          <el-option v-for="city in cities" :key="city" :label="city" :value="city" />
        </el-select>
      </el-form-item>
      <el-button native-type="submit">Save</el-button>
    </el-form>
  </section>
</template>
