name: bench

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: bench-${{ github.ref }}
  cancel-in-progress: true

jobs:
  bench:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the gate builds the merge base
          persist-credentials: false

      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod

      - name: Check answers and counts, then compare with the base branch
        env:
          BASE_BRANCH: ${{ github.base_ref }}
        run: make bench BASE="origin/$BASE_BRANCH" GATE_FLAGS="--summary $GITHUB_STEP_SUMMARY"

      - name: Upload the results
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v5
        with:
          name: bench-results
          path: results/local/
