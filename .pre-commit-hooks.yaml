# Each hook looks at the whole project, and always runs: deleting a file can matter as much as changing one.
- id: policy-validate
  name: policy validate
  description: Checks the policy's sources and runs their tests.
  entry: policy validate
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: policy-sync
  name: policy sync
  description: Fails where a generated file is out of date or a rule is stale.
  entry: policy sync --check
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: policy-check
  name: policy check
  description: Refuses staged changes that the policy objects to.
  entry: policy check --staged
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
