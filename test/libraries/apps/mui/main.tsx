import {
  Accordion,
  AccordionDetails,
  AccordionSummary,
  Autocomplete,
  Button,
  Checkbox,
  Chip,
  FormControl,
  FormControlLabel,
  FormGroup,
  FormLabel,
  InputLabel,
  LinearProgress,
  MenuItem,
  Radio,
  RadioGroup,
  Rating,
  Select,
  Slider,
  Stack,
  Step,
  StepLabel,
  Stepper,
  Switch,
  Tab,
  Tabs,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
  Typography,
} from "@mui/material";
import { DataGrid } from "@mui/x-data-grid";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { RichTreeView } from "@mui/x-tree-view/RichTreeView";
import dayjs from "dayjs";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import * as data from "../data.js";

function AccountForm() {
  const [form, setForm] = useState(data.account);
  data.app.model = () => form;
  const set = (name, value) => setForm((before) => ({ ...before, [name]: value }));
  const typed = (name) => ({ value: form[name], onChange: (event) => set(name, event.target.value) });
  const chosen = (name) => ({ value: form[name], onChange: (_, value) => set(name, value) });
  const ticked = (name) => ({ checked: form[name], onChange: (_, isOn) => set(name, isOn) });
  const errors = { name: !form.name && data.NO_NAME, email: !data.EMAIL.test(form.email) && data.BAD_EMAIL };
  const setChannel = (channel, isOn) =>
    set(
      "channels",
      data.CHANNELS.filter((each) => (each === channel ? isOn : form.channels.includes(each))),
    );
  function submit(event) {
    event.preventDefault();
    if (!errors.name && !errors.email) data.send();
  }

  return (
    <Stack component="form" spacing={2} noValidate onSubmit={submit}>
      <TextField label="Name" required error={!!errors.name} helperText={errors.name} {...typed("name")} />
      <TextField label="Email" error={!!errors.email} helperText={errors.email} {...typed("email")} />
      <TextField label="Password" type="password" {...typed("password")} />
      <TextField label="Region" disabled {...typed("region")} />
      <FormControl>
        <InputLabel id="plan-label">Plan</InputLabel>
        <Select labelId="plan-label" id="plan" label="Plan" {...typed("plan")}>
          {data.PLANS.map((plan) => (
            <MenuItem key={plan} value={plan}>
              {plan}
            </MenuItem>
          ))}
        </Select>
      </FormControl>
      <Autocomplete
        multiple
        options={data.TAGS}
        {...chosen("tags")}
        renderInput={(params) => <TextField {...params} label="Tags" />}
      />
      <Autocomplete
        options={data.CITIES}
        {...chosen("city")}
        renderInput={(params) => <TextField {...params} label="City" />}
      />
      <FormControlLabel control={<Switch {...ticked("alerts")} />} label="Alerts" />
      <FormControlLabel control={<Checkbox {...ticked("terms")} />} label="Terms" />
      <FormControl component="fieldset">
        <FormLabel component="legend">Channels</FormLabel>
        <FormGroup row>
          {data.CHANNELS.map((each) => (
            <FormControlLabel
              key={each}
              label={each}
              control={
                <Checkbox
                  checked={form.channels.includes(each)}
                  onChange={(_, isOn) => setChannel(each, isOn)}
                />
              }
            />
          ))}
        </FormGroup>
      </FormControl>
      <FormControl>
        <FormLabel id="billing-label">Billing</FormLabel>
        <RadioGroup row aria-labelledby="billing-label" {...chosen("billing")}>
          {data.BILLING.map((each) => (
            <FormControlLabel key={each} value={each} control={<Radio />} label={each} />
          ))}
        </RadioGroup>
      </FormControl>
      <ToggleButtonGroup exclusive aria-label="View" {...chosen("view")}>
        {data.VIEWS.map((each) => (
          <ToggleButton key={each} value={each}>
            {each}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      <TextField
        label="Seats"
        type="number"
        value={form.seats}
        onChange={(event) => set("seats", Number(event.target.value))}
      />
      <div>
        <Typography id="volume-label">Volume</Typography>
        <Slider aria-labelledby="volume-label" valueLabelDisplay="auto" {...chosen("volume")} />
      </div>
      <div>
        <Typography component="legend">Rating</Typography>
        <Rating name="rating" {...chosen("rating")} />
      </div>
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker
          label="Start"
          value={dayjs(form.start)}
          onChange={(day) => set("start", day?.format("YYYY-MM-DD"))}
        />
      </LocalizationProvider>
      <TextField label="Notes" multiline {...typed("notes")} />
      <Button type="submit" variant="contained">
        Save
      </Button>
    </Stack>
  );
}

const COLUMNS = [
  { field: "name", headerName: "Customer", width: 200 },
  { field: "status", headerName: "Status", renderCell: ({ value }) => <Chip label={value} /> },
  { field: "revenue", headerName: "Revenue" },
  { field: "cost", headerName: "Cost" },
];
const GROUPS = [{ groupId: "Q1", children: [{ field: "revenue" }, { field: "cost" }] }];
const SELECTION = { type: "include", ids: new Set([2]) };

createRoot(document.querySelector("#app")).render(
  <>
    <section id="form">
      <AccountForm />
    </section>
    <section id="table">
      <DataGrid
        rows={data.CUSTOMERS}
        columns={COLUMNS}
        columnGroupingModel={GROUPS}
        rowSelectionModel={SELECTION}
        checkboxSelection
        hideFooter
      />
    </section>
    <section id="tree">
      <RichTreeView
        items={data.PLACES}
        checkboxSelection
        multiSelect
        defaultExpandedItems={["europe"]}
        defaultSelectedItems={["germany"]}
      />
    </section>
    <section id="tabs">
      <Tabs value={1}>
        <Tab label="Profile" />
        <Tab label="Usage" />
      </Tabs>
      <div role="tabpanel" hidden>
        Who they are
      </div>
      <div role="tabpanel">What they use</div>
    </section>
    <section id="accordion">
      <Accordion defaultExpanded>
        <AccordionSummary>Shipping</AccordionSummary>
        <AccordionDetails>Three days</AccordionDetails>
      </Accordion>
      <Accordion>
        <AccordionSummary>Returns</AccordionSummary>
        <AccordionDetails>Thirty days</AccordionDetails>
      </Accordion>
    </section>
    <section id="stepper">
      <Stepper activeStep={1}>
        {data.STEPS.map((step) => (
          <Step key={step}>
            <StepLabel>{step}</StepLabel>
          </Step>
        ))}
      </Stepper>
    </section>
    <section id="progress">
      <LinearProgress variant="determinate" value={17} />
    </section>
  </>,
);
