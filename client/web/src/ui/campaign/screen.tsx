/** A campaign under one address. The server says whether that is its hub or a mission just now. */

import { useEffect, useState } from "preact/hooks";
import type { Connection } from "../../net/connection";
import { isRefusal, messageOf } from "../../net/messages";
import { t } from "../../text/text";
import { Antechamber, MatchScreen } from "../match";
import { Problem } from "../widgets";
import { Onward } from "./onward";

export function CampaignScreen({ connection, hub }: { connection: Connection; hub: string }) {
  const [leg, setLeg] = useState<{ match?: string; problem?: string }>({});
  const isLost = !leg.match && !leg.problem;
  useEffect(() => {
    if (!isLost || connection.status !== "online") return;
    let wanted = true;
    connection.request("continue", { match: hub }).then(
      ({ match }) => wanted && setLeg({ match }),
      (error) => wanted && !isRefusal(error, "offline") && setLeg({ problem: messageOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [isLost, connection.status]);
  const onward = (): void => setLeg({});
  if (leg.problem)
    return (
      <Antechamber>
        <Problem text={leg.problem} />
        <button type="button" class="primary" onClick={onward}>
          {t("campaign.retry")}
        </button>
      </Antechamber>
    );
  if (!leg.match) return <p class="page loading">{t("app.loading")}</p>;
  return (
    <Onward.Provider value={onward}>
      <MatchScreen connection={connection} admission={{ match: leg.match }} inCampaign />
    </Onward.Provider>
  );
}
