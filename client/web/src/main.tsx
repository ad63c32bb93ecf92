import { render } from "preact";
import { Connection } from "./net/connection";
import { Identity } from "./net/identity";
import { messageOf } from "./net/messages";
import { t } from "./text/text";
import { App } from "./ui/app";
import { Problem } from "./ui/widgets";

try {
  const identity = new Identity();
  const connection = new Connection(identity);
  if (identity.name || identity.copied) connection.open(identity.name);
  render(<App connection={connection} />, document.body);
} catch (error) {
  render(<Problem text={t("error.start", { reason: messageOf(error) })} />, document.body);
}
