name: bench

on:
  pull_request:
  # A pull request reads the caches of the main branch, but never those of another pull request.
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: bench-${{ github.ref }}
  cancel-in-progress: true

jobs:
  bench:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod

      - name: Check the answers and the counts
        run: make bench

      - name: Compare with the base
        uses: ./
        env:
          SOLVEBENCH_CHECKED: 1 # make bench has just checked the answers
        with:
          packages: ./bench
          bench: ./game=(can-i-win|predict-the-winner)$
          comment: true

      - name: Upload the results
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: bench-results
          path: results/local/
