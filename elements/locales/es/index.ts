import type { Messages } from "../locale.js";
import activity from "./activity.js";
import approvals from "./approvals.js";
import chat from "./chat.js";
import common from "./common.js";
import connect from "./connect.js";
import dock from "./dock.js";
import errors from "./errors.js";
import pairing from "./pairing.js";
import permissions from "./permissions.js";
import pets from "./pets.js";

const messages: Messages = {
  ...activity,
  ...approvals,
  ...chat,
  ...common,
  ...connect,
  ...dock,
  ...errors,
  ...pairing,
  ...permissions,
  ...pets,
};
export default messages;
