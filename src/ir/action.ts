/** From the mildest to the most severe. A match with any action but `allow` is an objection. */
export const ACTIONS = ["allow", "warn", "rewrite", "require_approval", "block"] as const;

export type Action = (typeof ACTIONS)[number];

export function severity(action: Action): number {
  return ACTIONS.indexOf(action);
}

export function mostSevere(actions: readonly Action[]): Action {
  return actions.reduce((worst, action) => (severity(action) > severity(worst) ? action : worst), "allow");
}
