# Copy to .github/workflows/audit.yml in the paper's repository.
name: audit
on: [push, pull_request]
jobs:
  audit:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # VERIFY_SOURCE is a repository variable: git+URL@COMMIT of your copy of this project.
      - run: pip install "$VERIFY_SOURCE"
        env:
          VERIFY_SOURCE: ${{ vars.VERIFY_SOURCE }}
      - run: verify audit my-paper.toml -o evidence --time-limit 600
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: evidence
          path: evidence
