version: "2"
linters:
  default: standard
  enable: [copyloopvar, errorlint, intrange, lll, nolintlint, unconvert, usetesting]
  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush.
      exclude-functions: [(*bufio.Writer).Write, (*bufio.Writer).WriteString, (*bufio.Writer).WriteByte]
    lll: {line-length: 120, tab-width: 4}
  exclusions:
    presets: [std-error-handling]
    rules:
      # These return the *diag.Diagnostic that they have recorded, so that notes can be added.
      - linters: [errcheck]
        source: '\b((errs|list|warnings|messages)\.Add|[gG]uess|Offer|refuse|didYouMean|[eE]rrorf|mismatch|declaredHere|Helpf|[nN]otef|NoteAtf|suspecting|helpf|habitf|WithEdits)\('
formatters:
  enable: [gofmt]
