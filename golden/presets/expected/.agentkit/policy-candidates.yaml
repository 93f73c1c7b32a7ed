# Written by `policy compile`. Nothing here is enforced until `policy adopt` moves it into policy.yaml.
schema_version: 1
candidates: []
