import { pullRequestText } from "../behaviours/messages.ts";
import { once } from "../../base/collections.ts";
import { githubApi } from "../behaviours/network.ts";
import type { Table } from "../program.ts";

const DISCUSSION = `-t|--title= -b|--body= -F|--body-file=read -a|--assignee= -l|--label= -m|--milestone= -p|--project=
  -T|--template= --add-label= --remove-label= --add-assignee= --add-reviewer= -w|--web`;
const LISTING = "-s|--state= -L|--limit= -A|--author= -a|--assignee= -l|--label= -S|--search= -B|--base= -H|--head=";

export const GITHUB = once((): Table => ({
  gh: {
    usage: "-R|--repo= --json= -q|--jq= -h|--help +open",
    commands: {
      api: {
        usage: `-X|--method= -f|--raw-field= -F|--field= -H|--header= --input=read -t|--template= --hostname= --cache=
          --paginate -i|--include --silent`,
        does: githubApi,
      },
      pr: {
        commands: {
          "create|new": {
            usage: `${DISCUSSION} -B|--base= -H|--head= -r|--reviewer= -d|--draft -f|--fill`,
            does: pullRequestText,
          },
          edit: { usage: `${DISCUSSION} -B|--base=`, does: pullRequestText },
          comment: DISCUSSION,
          merge: `-m|--merge -s|--squash -r|--rebase -d|--delete-branch --admin --auto -t|--subject= -b|--body=
            -F|--body-file=read`,
          review: "-a|--approve -r|--request-changes -c|--comment -b|--body= -F|--body-file=read",
          close: "-c|--comment= -d|--delete-branch",
          "list|ls": LISTING,
          "checkout|co": "-b|--branch= -f|--force",
          view: "-c|--comments -w|--web",
          checks: "--watch -i|--interval=",
        },
      },
      issue: {
        commands: {
          "create|new": DISCUSSION,
          edit: DISCUSSION,
          comment: DISCUSSION,
          close: "-c|--comment= -r|--reason=",
          "list|ls": LISTING,
        },
      },
      gist: { commands: { "create|new": "-d|--desc= -f|--filename= -p|--public <read>..." } },
      release: "-t|--title= -n|--notes= -F|--notes-file=read --target= -d|--draft -p|--prerelease -y|--yes",
      repo: "-d|--description= --visibility= --public --private -y|--yes",
      run: "-w|--workflow= -b|--branch= -L|--limit= -j|--job= --log --log-failed",
      workflow: "-r|--ref= -f|--raw-field= -F|--field=",
      secret: "-b|--body=password -e|--env= -o|--org= -f|--env-file=read +password-input",
      auth: "+password-input:--with-token",
    },
  },
}));
