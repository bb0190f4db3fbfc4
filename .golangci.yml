version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, nolintlint, unconvert, usetesting]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
