version: "2"

run:
  build-tags: [lab, ansible, browser, shellcheck]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      # Nothing can be done about a terminal that cannot be written to.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    rules:
      # Within one stage, a name is exported only to cross a folder, and gets a comment only if it needs one.
      - linters: [revive]
        path: ^(diagnose|remediate)/internal/
        text: should have comment
      # Close matters after a write, and there it is checked rather than deferred.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)'
      - linters: [errcheck]
        path: _test\.go
        text: '\.Close` is not checked'

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
