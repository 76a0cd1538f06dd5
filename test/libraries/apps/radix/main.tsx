// Radix has no combobox, rating, date picker, tree or stepper. Nested collapsibles stand for the tree.
import "@radix-ui/themes/styles.css";
import {
  Badge,
  Button,
  Checkbox,
  CheckboxGroup,
  Flex,
  Progress,
  RadioGroup,
  SegmentedControl,
  Select,
  Slider,
  Switch,
  Table,
  Tabs,
  Text,
  TextArea,
  TextField,
  Theme,
} from "@radix-ui/themes";
import { Accordion, Collapsible, Form, ToggleGroup } from "radix-ui";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import * as data from "../data.js";

function AccountForm() {
  const [form, setForm] = useState(data.account);
  data.app.model = () => form;
  const set = (name, value) => setForm((before) => ({ ...before, [name]: value }));
  const typed = (name) => ({ value: form[name], onChange: (event) => set(name, event.target.value) });
  const chosen = (name) => ({ value: form[name], onValueChange: (value) => set(name, value) });
  const ticked = (name) => ({ checked: form[name], onCheckedChange: (isOn) => set(name, isOn) });
  const isBadEmail = !data.EMAIL.test(form.email);
  function submit(event) {
    event.preventDefault();
    if (!isBadEmail) data.send();
  }

  return (
    <Form.Root className="stack" onSubmit={submit}>
      <Form.Field name="name">
        <Flex justify="between">
          <Form.Label>Name</Form.Label>
          <Form.Message match="valueMissing">{data.NO_NAME}</Form.Message>
        </Flex>
        <Form.Control asChild>
          <TextField.Root required {...typed("name")} />
        </Form.Control>
      </Form.Field>
      <Form.Field name="email" serverInvalid={isBadEmail}>
        <Flex justify="between">
          <Form.Label>Email</Form.Label>
          <Form.Message match="typeMismatch" forceMatch={isBadEmail}>
            {data.BAD_EMAIL}
          </Form.Message>
        </Flex>
        <Form.Control asChild>
          <TextField.Root type="email" {...typed("email")} />
        </Form.Control>
      </Form.Field>
      <label>
        <Text as="div">Password</Text>
        <TextField.Root type="password" {...typed("password")} />
      </label>
      <label>
        <Text as="div">Region</Text>
        <TextField.Root disabled {...typed("region")} />
      </label>
      <Flex gap="2" align="center">
        <Text>Plan</Text>
        <Select.Root {...chosen("plan")}>
          <Select.Trigger placeholder="Choose a plan" />
          <Select.Content>
            {data.PLANS.map((plan) => (
              <Select.Item key={plan} value={plan}>
                {plan}
              </Select.Item>
            ))}
          </Select.Content>
        </Select.Root>
      </Flex>
      <ToggleGroup.Root type="multiple" aria-label="Tags" {...chosen("tags")}>
        {data.TAGS.map((tag) => (
          <ToggleGroup.Item key={tag} value={tag} asChild>
            <Button variant={form.tags.includes(tag) ? "solid" : "soft"}>{tag}</Button>
          </ToggleGroup.Item>
        ))}
      </ToggleGroup.Root>
      <Text as="label">
        <Flex gap="2">
          <Switch {...ticked("alerts")} /> Alerts
        </Flex>
      </Text>
      <Text as="label">
        <Flex gap="2">
          <Checkbox {...ticked("terms")} /> Terms
        </Flex>
      </Text>
      <div>
        <Text as="div">Channels</Text>
        <CheckboxGroup.Root name="channels" {...chosen("channels")}>
          {data.CHANNELS.map((each) => (
            <CheckboxGroup.Item key={each} value={each}>
              {each}
            </CheckboxGroup.Item>
          ))}
        </CheckboxGroup.Root>
      </div>
      <div>
        <Text as="div">Billing</Text>
        <RadioGroup.Root name="billing" {...chosen("billing")}>
          {data.BILLING.map((each) => (
            <RadioGroup.Item key={each} value={each}>
              {each}
            </RadioGroup.Item>
          ))}
        </RadioGroup.Root>
      </div>
      <SegmentedControl.Root aria-label="View" {...chosen("view")}>
        {data.VIEWS.map((each) => (
          <SegmentedControl.Item key={each} value={each}>
            {each}
          </SegmentedControl.Item>
        ))}
      </SegmentedControl.Root>
      <label>
        <Text as="div">Seats</Text>
        <TextField.Root
          type="number"
          value={form.seats}
          onChange={(event) => set("seats", Number(event.target.value))}
        />
      </label>
      <Flex gap="2" align="center">
        <Text>Volume</Text>
        <Slider
          value={[form.volume]}
          onValueChange={([volume]) => set("volume", volume)}
          style={{ width: 200 }}
        />
      </Flex>
      <label>
        <Text as="div">Start</Text>
        <TextField.Root type="date" {...typed("start")} />
      </label>
      <label>
        <Text as="div">Notes</Text>
        <TextArea {...typed("notes")} />
      </label>
      <Form.Submit asChild>
        <Button>Save</Button>
      </Form.Submit>
    </Form.Root>
  );
}

const Places = ({ places }) => (
  <ul>
    {places.map(({ id, label, children }) => (
      <li key={id}>
        {children ? (
          <Collapsible.Root defaultOpen={id === "europe"}>
            <Collapsible.Trigger>{label}</Collapsible.Trigger>
            <Collapsible.Content>
              <Places places={children} />
            </Collapsible.Content>
          </Collapsible.Root>
        ) : (
          <Text as="label">
            <Checkbox defaultChecked={id === "germany"} /> {label}
          </Text>
        )}
      </li>
    ))}
  </ul>
);

createRoot(document.querySelector("#app")).render(
  <Theme>
    <section id="form">
      <AccountForm />
    </section>
    <section id="table">
      <Table.Root>
        <Table.Header>
          <Table.Row>
            <Table.ColumnHeaderCell rowSpan={2}>
              <Checkbox aria-label="Select all" checked="indeterminate" />
            </Table.ColumnHeaderCell>
            <Table.ColumnHeaderCell rowSpan={2}>Customer</Table.ColumnHeaderCell>
            <Table.ColumnHeaderCell rowSpan={2}>Status</Table.ColumnHeaderCell>
            <Table.ColumnHeaderCell colSpan={2}>Q1</Table.ColumnHeaderCell>
          </Table.Row>
          <Table.Row>
            <Table.ColumnHeaderCell>Revenue</Table.ColumnHeaderCell>
            <Table.ColumnHeaderCell>Cost</Table.ColumnHeaderCell>
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {data.CUSTOMERS.map(({ id, name, status, revenue, cost }) => (
            <Table.Row key={id}>
              <Table.Cell>
                <Checkbox aria-label="Select row" defaultChecked={id === 2} />
              </Table.Cell>
              <Table.RowHeaderCell>{name}</Table.RowHeaderCell>
              <Table.Cell>
                <Badge>{status}</Badge>
              </Table.Cell>
              <Table.Cell>{revenue}</Table.Cell>
              <Table.Cell>{cost}</Table.Cell>
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </section>
    <section id="tree">
      <Places places={data.PLACES} />
    </section>
    <section id="tabs">
      <Tabs.Root defaultValue="usage">
        <Tabs.List>
          <Tabs.Trigger value="profile">Profile</Tabs.Trigger>
          <Tabs.Trigger value="usage">Usage</Tabs.Trigger>
        </Tabs.List>
        <Tabs.Content value="profile">Who they are</Tabs.Content>
        <Tabs.Content value="usage">What they use</Tabs.Content>
      </Tabs.Root>
    </section>
    <section id="accordion">
      <Accordion.Root type="single" defaultValue="shipping">
        <Accordion.Item value="shipping">
          <Accordion.Header>
            <Accordion.Trigger>Shipping</Accordion.Trigger>
          </Accordion.Header>
          <Accordion.Content>Three days</Accordion.Content>
        </Accordion.Item>
        <Accordion.Item value="returns">
          <Accordion.Header>
            <Accordion.Trigger>Returns</Accordion.Trigger>
          </Accordion.Header>
          <Accordion.Content>Thirty days</Accordion.Content>
        </Accordion.Item>
      </Accordion.Root>
    </section>
    <section id="progress">
      <Progress value={17} />
    </section>
  </Theme>,
);
