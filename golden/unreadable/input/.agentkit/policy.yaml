schema_version: 2
rules: []
