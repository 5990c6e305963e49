packages:
  # The umbrella is listed so that Changesets gives it the version of the others.
  - .
  - packages/*
engineStrict: true
allowBuilds:
  esbuild: false
