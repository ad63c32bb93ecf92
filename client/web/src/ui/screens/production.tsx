/** The colony's recipes, step by step: what each takes and gives, and what it lacks. */

import { type Entry, nameOf } from "../../game/catalogue";
import { type Production, productionsOf, type Step } from "../../game/chains";
import type { Controller } from "../../game/controller";
import { subjectOf } from "../../game/offers";
import type { Offer } from "../../net/messages";
import { t } from "../../text/text";
import { usePlay } from "../hud/context";
import { OfferTip } from "../hud/offer";
import { Tip } from "../hud/tip";
import { Cost, Emblem, Icon } from "../widgets";

const serves = (kind: Entry, { station }: Step): boolean => !!kind.tags?.includes(station.id);

function offerToBuild(controller: Controller, step: Step): Offer | undefined {
  return controller
    .offersOf("build")
    .find((offer) => serves(subjectOf(controller.colony, offer), step));
}

function StepCard({ step, blamed }: { step: Step; blamed: boolean }) {
  const { catalogue, colony, seat } = usePlay();
  const { link, station, takes, gives, state } = step;
  const kinds = [
    ...colony.buildings.map((own) => catalogue.kindOf(own)),
    ...catalogue.all("pieces"),
  ];
  const kind = kinds.find((one) => serves(one, step));
  return (
    <li class={`station ${link.stall === "none" ? "running" : "halted"} ${blamed ? "blamed" : ""}`}>
      {kind && <Emblem entry={kind} team={seat.team} />}
      <b>{nameOf(station)}</b>
      <span class="trade">
        {takes && <Cost catalogue={catalogue} amounts={takes} sign="−" />}
        {gives && <Cost catalogue={catalogue} amounts={gives} sign="+" />}
      </span>
      <small>{state}</small>
      <Tip title={nameOf(station)}>
        {t("chain.stepAbout")}
        {link.waiting > 0 && <small>{t("chain.waiting", { count: link.waiting })}</small>}
      </Tip>
    </li>
  );
}

function Remedy({ step }: { step: Step }) {
  const { controller, colony, catalogue, show } = usePlay();
  const { stall } = step.link;
  const station = nameOf(step.station);
  if (stall === "none") return null;
  const isComing =
    stall === "no_station" && colony.buildings.some((own) => serves(catalogue.kindOf(own), step));
  const offer = stall === "no_station" && !isComing && offerToBuild(controller, step);
  const build = (chosen: Offer): void => {
    if (!chosen.refusal) show();
    controller.choose(chosen);
  };
  return (
    <p class="remedy">
      <Icon name={isComing ? "hammer" : "warning"} />
      <span>{t(isComing ? "remedy.coming" : `remedy.${stall}`, { station })}</span>
      {offer && (
        <button type="button" aria-disabled={!!offer.refusal} onClick={() => build(offer)}>
          {nameOf(catalogue.find("commands", "build"))}
          <OfferTip offer={offer} />
        </button>
      )}
    </p>
  );
}

export function Productions() {
  const { controller, colony } = usePlay();
  const isInReach = ({ begun, steps }: Production): boolean =>
    begun ||
    steps.every((step) => {
      const offer = offerToBuild(controller, step);
      return offer && offer.refusal?.code !== "locked";
    });
  return (
    <section class="productions">
      <h3>{t("hud.chains")}</h3>
      {productionsOf(colony).length === 0 && <p>{t("jobs.noChains")}</p>}
      {productionsOf(colony)
        .filter(isInReach)
        .map(({ recipe, steps, cause }) => (
          <article key={recipe.id} class="tray" data-recipe={recipe.id}>
            <h4>
              <Emblem entry={recipe} /> {nameOf(recipe)} <small>{recipe.about}</small>
            </h4>
            <ol class="stations">
              {steps.map((step) => (
                <StepCard key={step.link.id} step={step} blamed={step === cause} />
              ))}
            </ol>
            {cause && <Remedy step={cause} />}
          </article>
        ))}
    </section>
  );
}
