// The files that we read and write in a project, relative to its root.

export const POLICY_FILE = "POLICY.md";
export const TEAM_FILE = "akili-code.toml";
export const PACKS_FOLDER = ".policies";

export const OUR_FOLDER = ".agentkit";
export const POLICY_DOCUMENT = `${OUR_FOLDER}/policy.yaml`;
export const CANDIDATES = `${OUR_FOLDER}/policy-candidates.yaml`;
export const PROPOSALS = `${OUR_FOLDER}/proposals.yaml`;
export const MANIFEST = `${OUR_FOLDER}/generated.json`;
export const PACKS_LOCK = `${OUR_FOLDER}/packs.lock`;
/** The script that every wired hook starts. It finds the installed program. */
export const LAUNCHER = `${OUR_FOLDER}/run.cjs`;
export const GITIGNORE = `${OUR_FOLDER}/.gitignore`;

export const AGENTS_FILE = "AGENTS.md";
export const GUARDIAN_PROMPT = `${OUR_FOLDER}/guardian.md`;

/** Everything in our folder but the files that are reviewed stays out of git. */
export const GITIGNORE_TEXT = `# Candidates, logs and state stay out of git.
/*
!/.gitignore
!/config.yaml
!/generated.json
!/guardian.md
!/packs.lock
!/policy.yaml
!/run.cjs
`;

// What the controls keep in a project, relative to its root.

export const AUDIT_LOG = `${OUR_FOLDER}/audit.log`;
export const REPORT_PAGE = `${OUR_FOLDER}/report.html`;
/** Where the first release kept spend. */
export const FIRST_RELEASE_STATE = `${OUR_FOLDER}/state`;

export const OPERATING_SYSTEMS = ["linux", "macos", "windows"] as const;
export type OperatingSystem = (typeof OPERATING_SYSTEMS)[number];

/** Where an administrator installs the `org` layer. */
export function orgPolicyPath(os: OperatingSystem, programData = "C:\\ProgramData"): string {
  return os === "windows" ? `${programData}\\agentkit\\${POLICY_FILE}` : `/etc/agentkit/${POLICY_FILE}`;
}
