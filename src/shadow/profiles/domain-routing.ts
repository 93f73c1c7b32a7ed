import { list, nonEmptyText, object, text, withUniqueIds } from "../request/validators.ts";
import { catalogId, catalogOptions, opaqueOption, type Profile } from "./profile.ts";

const domain = object({ id: catalogId(/^[a-z][a-z0-9-]{0,63}$/), description: text(500) });
const facts = object({ summary: nonEmptyText(2000), catalog: withUniqueIds(list(1, 15, domain)) });

const INSTRUCTIONS =
  "The state has the summary of a task and a catalog of fields of work. Which one does the task belong to?";

export const domainRouting: Profile = {
  buildQuery(state) {
    const { summary, catalog } = facts(state, "state");
    return {
      state: { summary, catalog: catalog.map(({ description }, index) => ({ id: opaqueOption(index), description })) },
      questions: [{ id: "domain", instructions: INSTRUCTIONS, options: catalogOptions(catalog) }],
    };
  },
};
